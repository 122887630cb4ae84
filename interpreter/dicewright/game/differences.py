"""What differs between two states of one game."""

from collections.abc import Iterator
from typing import NamedTuple

from dicewright.checking.state import sheets_of
from dicewright.core.values import Character, Record, Value, identity
from dicewright.evaluation.world import World


class Difference(NamedTuple):
    """One changed value. `path` starts with a sheet, or with None for the shared state.

    A path that is only a sheet says that it arrived or left. Its fields are then one value, and the other is None.
    """

    path: tuple[Value, ...]
    old: Value
    new: Value


def differences(world: World, after: list[Value]) -> Iterator[Difference]:
    """The smallest parts that changed, and then the sheets that left and those that arrived.

    A place in a list stands in a path as a list of one number.
    """
    sheets = sheets_of(after)
    staying = set(world.sheets).intersection(sheets)
    for owner in (*(who for who in world.sheets if who in staying), None):
        for field, _, cell in world.rules.layout.fields_of(owner):
            yield from value_differences((owner, field), world.state[cell], after[cell], whole_lists=False)
    for who in world.sheets:
        if who not in staying:
            yield Difference((who,), Record.of(field_values(world, who)), None)
    if arrived := [who for who in sheets if who not in staying]:
        later = World(world.rules, after)
        yield from (Difference((who,), None, Record.of(field_values(later, who))) for who in arrived)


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


def field_values(world: World, who: Character | None) -> dict[Value, Value]:
    """Those of a character, or with None those of the game. Empty notes are left out."""
    fields = ((key, field, world.state[cell]) for key, field, cell in world.rules.layout.fields_of(who))
    return {key: value for key, field, value in fields if not field.is_built_in or value != field.default}
