"""How the nodes of the syntax tree and the checked tree are declared."""

from dataclasses import Field, dataclass, fields
from functools import cache
from types import CodeType, FunctionType
from typing import Any, TypeVar, dataclass_transform

_Node = TypeVar("_Node")


@dataclass_transform(frozen_default=True, eq_default=False)
def node(declared: type[_Node]) -> type[_Node]:
    """A slotted dataclass that is equal only to itself, so that a pass can keep notes on nodes in a dict.

    Making sixty dataclasses would add a third to the time of a roll from the command line. So mypy alone enforces that
    a node is frozen, and its fields and `__init__` are worked out when they are first used.
    """
    names = tuple(declared.__annotations__)
    members = {name: each for name, each in vars(declared).items() if name not in (*names, "__dict__", "__weakref__")}
    members |= {"__slots__": names, "__match_args__": names, "__dataclass_fields__": _LazyFields()}
    members["_defaults"] = {name: vars(declared)[name] for name in names if name in vars(declared)}
    members |= {"__init__": _first_init, "__repr__": _repr, "__reduce__": _reduce}
    return type(declared.__name__, (), members)


class _LazyFields:
    """Stands in for the attribute that `dataclasses.replace` reads, and then gives way to it."""

    def __get__(self, instance: object, owner: Any) -> dict[str, Field[Any]]:
        """`dataclass` would be slow to work out a doc, or to read annotations that are strings."""
        bare = type("Bare", (), {"__doc__": "Bare", "__annotations__": dict.fromkeys(owner.__match_args__, object)})
        found = {each.name: each for each in fields(dataclass(init=False, eq=False, repr=False)(bare))}
        owner.__dataclass_fields__ = found
        return found


def _first_init(self: Any, *values: object, **named: object) -> None:
    names = self.__match_args__
    code = _init_code(len(names)).replace(co_varnames=("self", *names), co_names=names)
    type(self).__init__ = FunctionType(code, {}, "__init__", tuple(self._defaults.values()))
    self.__init__(*values, **named)


@cache
def _init_code(size: int) -> CodeType:
    """Of an `__init__` with so many fields. Compiling is slow, and renaming them is not."""
    names = [f"field_{place}" for place in range(size)]
    made: dict[str, FunctionType] = {}
    exec(f"def __init__(self, {', '.join(names)}): " + "; ".join(f"self.{name} = {name}" for name in names), made)
    return made["__init__"].__code__


def _reduce(self: Any) -> tuple[object, ...]:
    """Half the size of the usual form for slots, and twice as quick to load."""
    return type(self), tuple(map(self.__getattribute__, self.__match_args__))


def _repr(self: Any) -> str:
    parts = (repr(getattr(self, name)) for name in self.__match_args__ if name not in ("span", "reference"))
    return f"{type(self).__name__}({', '.join(parts)})"
