"""Which functions the page may call, and what they are given."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple, TypeVar

from dicewright.browser.desk import Desk

_Function = TypeVar("_Function", bound=Callable[..., object])
_functions: dict[str, Callable[..., object]] = {}


class Request(NamedTuple):
    """The first argument of a remote function. `report` sends the page some data while the work goes on."""

    desk: Desk
    report: Callable[[object], None]


def remote(function: _Function) -> _Function:
    _functions[f"{function.__module__}.{function.__name__}"] = function
    return function


def function_named(name: str) -> Callable[..., object]:
    """Its module is imported only now, so that the first answer waits for no other screen's code."""
    qualified = f"{__package__}.{name}"
    import_module(qualified.rpartition(".")[0])
    return _functions[qualified]
