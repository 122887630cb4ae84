"""What every call of the API does: it keeps to its time, and turns faults into one DicewrightError."""

import sys
from _thread import allocate_lock
from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

from dicewright.core import deadline
from dicewright.core.catalogue.api import bad_timeout, not_a_mapping, not_a_whole_number
from dicewright.core.catalogue.limits import argument_too_large, nested_too_deeply, out_of_memory, out_of_time
from dicewright.core.problems import AlreadyReported, DicewrightError, Fault, problems_of, refuse
from dicewright.core.wording import rationing_guesses

Timeout = float | None

_EXTRA_FRAMES = 5_000  # what the deepest ruleset within the limits needs


class _DeepStack:
    """Raises Python's recursion limit while a call is under way. The limit is the process's, so threads share this."""

    def __init__(self) -> None:
        self.lock = allocate_lock()
        self.calls = 0
        self.usual = 0

    def __enter__(self) -> None:
        with self.lock:
            if not self.calls:
                self.usual = sys.getrecursionlimit()
                sys.setrecursionlimit(self.usual + _EXTRA_FRAMES)
            self.calls += 1

    def __exit__(self, *exception: object) -> None:
        with self.lock:
            self.calls -= 1
            if not self.calls and sys.getrecursionlimit() == self.usual + _EXTRA_FRAMES:
                sys.setrecursionlimit(self.usual)


_deep_stack = _DeepStack()
_is_under_way = ContextVar("is_under_way", default=False)


def error_for(fault: Fault) -> DicewrightError:
    return DicewrightError(problems_of([fault]))


class api_call:  # it reads as a function where it is used
    """Gives a list for faults. Errors that are raised or noted in it leave as one DicewrightError.

    Calls nest, and the earliest deadline holds. A call inside another costs little.
    """

    __slots__ = ("faults", "rationing", "time_limit", "under_way")

    def __init__(self, timeout: Timeout = None) -> None:
        self.faults: list[Fault] = []
        self.time_limit = None if timeout is None else deadline.within(_seconds(timeout))

    def __enter__(self) -> list[Fault]:
        """An ExitStack would take as long as a small question does."""
        self.under_way = _is_under_way.set(True) if self.time_limit or not _is_under_way.get() else None
        if self.under_way:
            self.rationing = rationing_guesses()
            self.rationing.__enter__()
            _deep_stack.__enter__()
            if self.time_limit:
                self.time_limit.__enter__()
        return self.faults

    def __exit__(self, sort: object, trouble: BaseException | None, traceback: object) -> None:
        if self.under_way:
            if self.time_limit:
                self.time_limit.__exit__(None, None, None)
            _deep_stack.__exit__()
            self.rationing.__exit__()
            _is_under_way.reset(self.under_way)
        if trouble is None and not self.faults:
            return
        if isinstance(trouble, RecursionError):
            raise error_for(nested_too_deeply()) from None
        if isinstance(trouble, MemoryError):
            raise error_for(out_of_memory()) from None
        if isinstance(trouble, deadline.TimeIsUp):
            raise error_for(out_of_time()) from None
        if isinstance(trouble, Fault):
            self.faults.append(trouble)
        if self.faults and (trouble is None or isinstance(trouble, Fault | AlreadyReported)):
            refuse(self.faults)


def _seconds(timeout: object) -> float:
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not timeout >= 0:
        raise error_for(bad_timeout())
    return min(timeout, 1e9)


def mapping(name: str, given: object) -> dict[str, Any]:
    """An argument that maps names to values. None is an empty one."""
    if type(given) is dict and set(map(type, given)) <= {str}:
        return given.copy()
    if given is not None and not (isinstance(given, Mapping) and all(isinstance(key, str) for key in given)):
        raise not_a_mapping(name)
    return dict(given or {})


def whole_number(name: str, given: object, least: int, most: int) -> int:
    if type(given) is not int or given < least:
        raise not_a_whole_number(name, least)
    if given > most:
        raise argument_too_large(name, most)
    return given
