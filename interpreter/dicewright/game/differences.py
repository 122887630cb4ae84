"""What differs between two states of one game."""

from collections.abc import Iterator
from typing import NamedTuple

from dicewright.core.values import Record, Value, identity
from dicewright.evaluation.world import World


class Difference(NamedTuple):
    """One changed value. `path` starts with a character, or with None for the shared state."""

    path: tuple[Value, ...]
    old: Value
    new: Value


def differences(world: World, after: list[Value], whole_lists: bool = False) -> Iterator[Difference]:
    """The smallest parts that changed. A place in a list stands in a path as a list of one number."""
    for owner in (*world.sheets, None):
        for field, _, cell in world.rules.layout.fields_of(owner):
            yield from value_differences((owner, field), world.state[cell], after[cell], whole_lists)


def value_differences(path: tuple[Value, ...], old: Value, new: Value, whole_lists: bool) -> Iterator[Difference]:
    if old is new:
        return
    if isinstance(old, Record) and isinstance(new, Record) and old.keys() == new.keys():
        for key, value in new.items():
            yield from value_differences((*path, key), old.get(key), value, whole_lists)
    elif (
        type(old) is tuple
        and type(new) is tuple
        and len(old) == len(new)
        and Record in map(type, old)
        and not whole_lists
    ):
        for place, value in enumerate(new):
            yield from value_differences((*path, (place,)), old[place], value, whole_lists)
    elif identity(old) != identity(new):
        yield Difference(path, old, new)
