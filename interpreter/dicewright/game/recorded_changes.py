"""Reads the `changes` of a line of history back into a state. Their paths are text, and their values JSON."""

import re
from typing import Any

from dicewright.core.catalogue.values import Misfit
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Record, Value, read_data
from dicewright.evaluation.world import World
from dicewright.language import types

_PLACE = re.compile(r"\[([0-9]{1,9})\]")


def state_after(world: World, changes: list[Any]) -> list[Value] | None:
    """None if a change does not fit the world."""
    state = list(world.state)
    fields = {
        f"{show(owner) if owner else 'game'}.{show(key)}": (field.type, cell)
        for owner in (*world.sheets, None)
        for key, field, cell in world.rules.layout.fields_of(owner)
    }
    try:
        for change in changes:
            path = str(change["path"])
            name = _longest_start(path, list(fields))
            declared, cell = fields[name]
            changed = _with(state[cell], declared, path.removeprefix(name), change["after"])
            state[cell] = declared.accept(changed, world.sheets)
    except (LookupError, TypeError, Misfit):  # a history can be edited by hand, so an entry may hold anything
        return None
    return state


def _longest_start(path: str, names: list[str]) -> str:
    """A name may itself have a full stop in it."""
    checkpoint()
    fitting = [name for name in names if path.startswith(name) and path[len(name) :][:1] in ("", ".", "[")]
    return sorted(fitting, key=len)[-1]


def _with(holder: Value, declared: types.Type, path: str, new: object) -> Value:
    if not path:
        return _value(new, declared)
    if type(holder) is tuple and (match := _PLACE.match(path)):
        items, place = list(holder), int(match[1])
        items[place] = _with(items[place], declared.part(place), path[match.end() :], new)
        return tuple(items)
    if type(holder) is not Record:
        raise KeyError(path)
    keys = {f".{show(key)}": key for key, _ in holder.items()}
    name = _longest_start(path, list(keys))
    key = keys[name]
    return holder.replace(key, _with(holder.get(key), declared.part(key), path.removeprefix(name), new))


def _value(data: object, declared: types.Type) -> Value:
    checkpoint()
    if isinstance(data, bool):
        return TRUE if data else FALSE
    if isinstance(data, str):
        return read_data(data) if isinstance(types.required_part(declared), types.NumberType) else Text(data)
    if isinstance(data, list):
        return tuple(_value(item, declared.part(0)) for item in data)
    if isinstance(data, dict):
        fields = ((read_data(key), item) for key, item in data.items())
        return Record.of((key, _value(item, declared.part(key))) for key, item in fields)
    if data is None or isinstance(data, int):
        return data
    raise TypeError(data)
