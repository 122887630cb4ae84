"""Takes one play's changes out of a game file's data, and keeps what was edited since: a three-way merge of trees.

The base is the file as the play left it. Values are plain data, as they are written. Declared types only help to
compare them, so a ruleset that has changed since does no harm. Records merge by key. Lists merge by item, once their
items are aligned as a save aligns them.
"""

from collections.abc import Hashable, Mapping
from enum import Enum
from typing import NamedTuple

from dicewright.core.catalogue.values import Misfit
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.text import Text
from dicewright.core.values import KeyMap, Record, Value, identity, is_number, match_key, read_data
from dicewright.game.deltas import aligned, as_data
from dicewright.language import types


class Absent(Enum):
    ABSENT = 0


ABSENT = Absent.ABSENT
Data = Value | Absent
Path = tuple[Value, ...]  # a place in a list stands in it as a list of one number


class Slot(NamedTuple):
    """What a field may hold, and what it holds if it is left out. A sheet has no default."""

    type: types.Type = types.ANYTHING
    default: Data = ABSENT

    def field(self, key: Value) -> "Slot":
        record = types.required_part(self.type)
        if not isinstance(record, types.RecordType) or key not in record.fields:
            return Slot()
        declared = record.fields[key]
        if isinstance(self.default, Record) and self.default.has(key):
            return Slot(declared.type, self.default.get(key))
        return Slot(declared.type, ABSENT if declared.required else as_data(declared.default))

    def item(self) -> "Slot":
        items = types.required_part(self.type)
        return Slot(items.item) if isinstance(items, types.ListType) else Slot()

    def filled(self, data: Data) -> Data:
        """What is left out or left empty, as what it stands for."""
        if data is None and isinstance(self.type, types.RecordType):
            return Record.of({})
        if data is None and isinstance(self.type, types.ListType):
            return ()
        return self.default if data is ABSENT else data

    def meaning(self, data: Data) -> Hashable:
        """Equal for data that is read as the same value."""
        checkpoint()
        data, declared = self.filled(data), types.required_part(self.type)
        if isinstance(data, Absent):
            return data
        if isinstance(data, Record):
            keys = [*data.keys(), *(declared.fields if isinstance(declared, types.RecordType) else ())]
            return frozenset((match_key(key), self.field(key).meaning(_part(data, key))) for key in keys)
        if isinstance(data, tuple):
            return tuple(map(self.item().meaning, data))
        if isinstance(declared, types.CharacterType):
            return match_key(data)
        if isinstance(declared, types.NumberType) and isinstance(data, Text):
            data = read_data(data.shown)
        try:
            return identity(declared.accept(data, ()))
        except Misfit:
            return identity(data)


class Section(NamedTuple):
    """A part of the file that only holds others: those that it names, and any `other`."""

    parts: Mapping[Value, "Section | Slot"]
    other: Slot = Slot()

    def field(self, key: Value) -> "Section | Slot":
        return self.parts.get(key, self.other)

    def filled(self, data: Data) -> Data:
        return Record.of({}) if data is None or data is ABSENT else data


class Conflict(Exception):
    """The play and an edit changed the same thing. It was `played`, and is `edited` now."""

    def __init__(self, path: Path, played: Data, edited: Data, lost: int | None = None) -> None:
        self.path, self.played, self.edited = path, played, edited
        self.lost = lost  # how much of the path leads to something that the edit deleted whole


def reverted(place: Section | Slot, before: Data, after: Data, now: Data, path: Path = ()) -> Data:
    """`now`, without the change from `before` to `after`. Raises Conflict."""
    checkpoint()
    if _form(before) == _form(after):
        return now
    if _form(now) == _form(after):
        return before
    old, played, edited = map(place.filled, (before, after, now))
    if isinstance(old, Record) and isinstance(played, Record) and isinstance(edited, Record):
        written = [each if isinstance(each, Record) else Record.of({}) for each in (before, after, now)]
        fields = _reverted_fields(place, written[0], written[1], written[2], path)
        was_bare = before is None or before is ABSENT
        return before if was_bare and not fields.keys() and now is not ABSENT else _unless_bare(fields, now)
    if isinstance(place, Section):
        raise Conflict(path, played, edited)
    is_declared = not isinstance(place.type, types.AnyType)
    if is_declared and place.meaning(now) == place.meaning(before):
        return now
    if place.meaning(now) == place.meaning(after):
        return before
    if isinstance(old, tuple) and isinstance(played, tuple) and isinstance(edited, tuple):
        return _reverted_items(place.item(), old, played, edited, path)
    if now is not ABSENT and _form(now) == _form(before):
        return now
    raise _conflict(place, old, played, edited, path)


def _unless_bare(fields: Record, now: Data) -> Data:
    return now if not fields.keys() and not isinstance(now, Record) else fields


def _conflict(slot: Slot, old: Data, played: Data, edited: Data, path: Path) -> Conflict:
    """At the first field that differs, if a whole record came or went."""
    is_deleted = edited is ABSENT
    other, depth = old if is_deleted else edited, len(path)
    while isinstance(played, Record) and isinstance(other, Record):
        for key in (*played.keys(), *other.keys()):
            inner, ours, theirs = slot.field(key), _part(played, key), _part(other, key)
            if inner.meaning(ours) != inner.meaning(theirs):
                slot, played, other, path = inner, inner.filled(ours), inner.filled(theirs), (*path, key)
                break
        else:
            break
    return Conflict(path, played, ABSENT, depth) if is_deleted else Conflict(path, played, other)


def _reverted_fields(place: Section | Slot, before: Record, after: Record, now: Record, path: Path) -> Record:
    fields: KeyMap[Value] = KeyMap()
    for key in KeyMap((key, None) for each in (now, before, after) for key, _ in each.items()):
        value = reverted(place.field(key), _part(before, key), _part(after, key), _part(now, key), (*path, key))
        if not isinstance(value, Absent):
            fields[key] = value
    return Record.of(fields)


def _reverted_items(slot: Slot, before: Path, after: Path, now: Path, path: Path) -> Value:
    olds, bases, news = ([slot.meaning(item) for item in items] for items in (before, after, now))
    by_place = len(before) == len(after) == len(now) and all(map(is_number, (*before, *after, *now)))
    in_before, in_now = ({n: n for n in range(len(after))} if by_place else aligned(bases, to) for to in (olds, news))
    added_by_hand = sorted(set(range(len(now))).difference(in_now.values()))
    items: dict[int, Value] = {n: now[n] for n in added_by_hand}  # by place in `now`
    twins: dict[int, int] = {}  # from places in `before` to those in `now`
    for base, item in enumerate(after):
        was, place = in_before.get(base), in_now.get(base)
        if was is not None and place is not None:
            value = reverted(slot, before[was], item, now[place], (*path, (place,)))
            assert not isinstance(value, Absent)
            items[place], twins[was] = value, place
        elif place is not None and news[place] != bases[base]:  # the play added it, and it was edited
            raise _conflict(slot, ABSENT, slot.filled(item), slot.filled(now[place]), (*path, (place,)))
        elif place is None and (bool(added_by_hand) if was is None else olds[was] != bases[base]):
            raise Conflict(path, after, now)  # the play touched it, and it is gone or cannot be told from a new one

    put_back: dict[Hashable, list[int]] = {}
    for place in reversed(added_by_hand):
        put_back.setdefault(news[place], []).append(place)
    returning = set()
    for was in sorted(set(range(len(before))).difference(in_before.values())):
        if put_back.get(olds[was]):
            put_back[olds[was]].pop()
        else:
            returning.add(was)

    order = sorted(items)
    common = [base for base in range(len(after)) if base in in_before and base in in_now]
    played_order, edited_order = (sorted(common, key=places.__getitem__) for places in (in_before, in_now))
    if played_order != common:
        if edited_order not in (common, played_order):
            raise Conflict(path, after, now)
        shared, turns = set(twins.values()), iter(played_order)
        order = [in_now[next(turns)] if place in shared else place for place in order]

    following: dict[int | None, list[Value]] = {}  # what returns goes behind the item that it stood behind
    anchor = None
    for was, item in enumerate(before):
        if was in returning:
            following.setdefault(anchor, []).append(item)
        anchor = twins.get(was, anchor)
    merged = following.get(None, [])
    for place in order:
        merged += [items[place], *following.get(place, [])]
    return tuple(merged)


def _part(record: Record, key: Value) -> Data:
    return record.get(key) if record.has(key) else ABSENT


def _form(data: Data) -> Hashable:
    return data if isinstance(data, Absent) else identity(data)


def path_text(path: Path) -> str:
    """As an expression would name it: `Ana.stats.Might`, `game.clocks[0]`."""
    skipped = {"characters": 1, "sheets": 2}.get(show(path[0]), 0) if path else 0
    keys = path[skipped:] or path
    return "".join(show(key) if isinstance(key, tuple) else f".{show(key)}" for key in keys).removeprefix(".")
