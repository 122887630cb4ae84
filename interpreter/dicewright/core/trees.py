"""How the nodes of the syntax tree and the checked tree are declared."""

from dataclasses import Field, dataclass, fields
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
    members["_defaults"] = {name: each for name, each in vars(declared).items() if name in names}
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
    defaults = dict(self._defaults)
    params = ", ".join(f"{name}={name}" if name in defaults else name for name in self.__match_args__)
    body = "; ".join(f"self.{name} = {name}" for name in self.__match_args__)
    exec(f"def __init__(self, {params}): {body}", defaults)  # as `dataclass` would, in a tenth of the time
    type(self).__init__ = defaults["__init__"]
    self.__init__(*values, **named)


def _reduce(self: Any) -> tuple[object, ...]:
    """Half the size of the usual form for slots, and twice as quick to load."""
    return type(self), tuple(map(self.__getattribute__, self.__match_args__))


def _repr(self: Any) -> str:
    parts = (repr(getattr(self, name)) for name in self.__match_args__ if name not in ("span", "reference"))
    return f"{type(self).__name__}({', '.join(parts)})"
