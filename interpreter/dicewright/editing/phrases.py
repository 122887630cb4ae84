"""Kinds, defaults and rows in plain words."""

from itertools import islice

from dicewright.core.display import brief, show
from dicewright.core.text import fold
from dicewright.core.values import TRUE, Record, Value
from dicewright.core.wording import listed, plural, shorten
from dicewright.language import types
from dicewright.language.comparisons import ascending
from dicewright.language.kinds import SORT_NAMES, Kind
from dicewright.language.ladders import Rung
from dicewright.language.types import Field

LONGEST_FACT = 160
_MOST_CELLS = 24


def kind_in_words(kind: Kind, is_inner: bool = False) -> str:
    if kind.unknown or not kind.sorts():
        return "anything"
    parts = []
    if kind.numbers:
        low, high, whole = kind.numbers
        parts.append(str(low) if low == high else types.NumberType(low, high, whole=whole).description)
    if kind.truths:
        parts.append(SORT_NAMES["truth"] if len(kind.truths) > 1 else "true" if TRUE in kind.truths else "false")
    if kind.any_text:
        parts.append("text")
    elif words := sorted(kind.words, key=show):
        parts.append("one of " * (len(words) > 1) + listed((brief(words[at]) for at in ascending(words)), most=8))
    if kind.items is not None:
        size = f" of {plural(int(kind.sizes[0]), 'item')}" if kind.sizes[0] == kind.sizes[1] else ""
        says_more = not is_inner and not kind.items.unknown and kind.sizes[1]
        each = f" (each {kind_in_words(kind.items, is_inner=True)})" if says_more else ""
        parts.append(f"a list{size}{each}")
    if kind.fields is not None:
        parts.append(f"a record of {listed(map(brief, kind.fields), 'and', 8)}" if kind.fields else "a record")
    others = Kind(sheets=kind.sheets, dice=kind.dice, none=kind.none).describe()
    return ", or ".join(filter(None, [*parts, others]))


def is_named(key: Value, folded: str) -> bool:
    return fold(show(key)) == folded


def default_in_words(field: Field) -> str:
    if field.default_from:
        return shorten(field.default_from.span.text, 40)
    if field.required:
        return ""
    is_per = isinstance(field.type, types.RecordType) and field.type.per
    if is_per and type(field.default) is Record and len(set(field.default.values)) == 1:
        return f"{brief(field.default.values[0], 40)} for each"
    return brief(field.default, 40)


def changes_in_words(value: Value, default: Value) -> str:
    """Of a record, only what is not as it starts."""
    if type(value) is Record and type(default) is Record and value.has_keys_of(default):
        return cells_in_words(Record.of((key, item) for key, item in value.items() if item != default.get(key)))
    return brief(value, LONGEST_FACT)


def cells_in_words(row: Value) -> str:
    if type(row) is not Record:
        return brief(row, LONGEST_FACT)
    return ", ".join(f"{brief(key)} {brief(cell, 30)}" for key, cell in islice(row.items(), _MOST_CELLS))


def rung_in_words(rung: Rung) -> str:
    columns = Record.of((key, cell) for key, cell in rung.record.items() if not is_named(key, "name"))
    return ", ".join(filter(None, [rung.name.shown, cells_in_words(columns)]))
