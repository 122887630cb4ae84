"""What differs between the definitions of two rulesets, in sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from dicewright.api.boundary import to_value
from dicewright.api.definitions import Definition
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.text import fold
from dicewright.core.wording import shorten

_NOUNS = {
    "random_tables": "random table",
    "sheet": "sheet field",
    "sheets": "kind of sheet",
    "groups": "group of parameters",
    "game": "game field",
    "always": "constraint",
    "game always": "constraint",
    "creation": "creation rule",
}
_NOTES = ("doc", "source")
_MOST_ALIGNED = 300  # items of a list. Aligning them can take cubic time
_Name = tuple[str, str]  # a section, and a folded name


class Edit(NamedTuple):
    """`kind` is added, removed, changed or reworded (only its doc or source)."""

    section: str
    name: str
    kind: str
    text: str


def edits_between(before: list[Definition], after: list[Definition]) -> list[Edit]:
    old, new = ({(d.section, fold(d.name)): d for d in side if d.section != "examples"} for side in (before, after))
    edits = []
    for key, definition in (new | {key: each for key, each in old.items() if key not in new}).items():
        checkpoint()
        section, name = definition.section, definition.name
        title = f'the {_NOUNS.get(section, section.removesuffix("s"))} "{name}"'
        if key not in old:
            about = f": {shorten(definition.doc, 120)}" if definition.doc else ""
            edits.append(Edit(section, name, "added", f"{title} is new{about}"))
        elif key not in new:
            edits.append(Edit(section, name, "removed", f"{title} is gone"))
        elif changes := list(_changes(old[key], definition)):
            edits += [Edit(section, name, "changed", f"in {title}, {change}") for change in changes]
        elif (old[key].doc, old[key].source) != (definition.doc, definition.source):
            edits.append(Edit(section, name, "reworded", f"{title} has a new doc or source"))
    heard = {key: dict.fromkeys(_heard(each)) for key, each in new.items()}
    listeners: dict[str, tuple[list[_Name], list[_Name]]] = {each: ([], []) for key in new for each in heard[key]}
    for place, side in enumerate((old, new)):
        for key in side:
            for moment in heard[key] if key in old and key in new else ():
                listeners[moment][place].append(key)
    for was, now in listeners.values():
        for key in [later for earlier, later in zip(was, now, strict=True) if earlier != later]:
            edits.append(
                Edit("triggers", new[key].name, "changed", f'the trigger "{new[key].name}" runs in another order')
            )
    return list(dict.fromkeys(edits))


def _heard(definition: Definition) -> list[str]:
    """The moments that a trigger listens to."""
    written = definition.written if definition.section == "triggers" else {}
    return [
        f"{when} {name}" for when in ("before", "after") for name in re.findall(r"\w+", _flat(written.get(when, "")))
    ]


def _changes(old: Definition, new: Definition) -> Iterator[str]:
    if new.section in ("tables", "ladders"):
        was, now = ({show(to_value(row["name"])): _cells(row) for row in side.rows} for side in (old, new))
        yield from _differences("", was, now)
    elif new.section == "random_tables":
        yield from _differences("", *({"the roll": side.written["roll"]} | _rows_by_range(side) for side in (old, new)))
    elif new.section == "options":
        (a,), (b,) = old.parameters, new.parameters
        yield from _differences("", *({"the value": show(to_value(p.default)), "the type": p.type} for p in (a, b)))
    elif written := list(_differences("", _plain(old.written), _plain(new.written))):
        yield from written
    else:  # written alike, but a type or table that it names has changed
        for a, b in zip(old.parameters, new.parameters, strict=False):
            if (a.type, a.values, a.default) != (b.type, b.values, b.default):
                yield f"{b.name} takes other values"


def _rows_by_range(table: Definition) -> dict[str, Any]:
    rows = {}
    for row in table.rows:
        checkpoint()
        cells = {column.removesuffix(" column"): cell for column, cell in row.items() if column != "name"}
        rows[f"row {row['name']}"] = cells["result"] if list(cells) == ["result"] else cells
    return rows


def _cells(row: dict[str, Any]) -> Any:
    checkpoint()
    cells = {column: show(to_value(cell)) for column, cell in row.items() if column not in ("name", *_NOTES)}
    return cells["value"] if list(cells) == ["value"] else cells


def _plain(written: Any, holds_names: bool = False) -> Any:
    """Without notes, spacing, or the long way of writing a bare type or constraint."""
    checkpoint()
    if isinstance(written, list):
        return list(map(_plain, written))
    if not isinstance(written, dict):
        return " ".join(written.split())
    kept = {
        key: _plain(value, key in ("params", "let", "result", "fields"))
        for key, value in written.items()
        if holds_names or key not in _NOTES
    }
    return next(iter(kept.values())) if not holds_names and list(kept) in (["type"], ["require"]) else kept


def _differences(path: str, old: Any, new: Any) -> Iterator[str]:
    checkpoint()
    if isinstance(old, dict) and isinstance(new, dict):
        was, now = ({fold(key): (key, value) for key, value in side.items()} for side in (old, new))
        for match, (key, value) in (was | now).items():
            inner = f"{path} {key}".strip()
            if match not in was:
                yield f"{inner} is new: {_flat(value)}"
            elif match not in now:
                yield f"{inner} is gone"
            else:
                yield from _differences(inner, was[match][1], value)
    elif isinstance(old, list) and isinstance(new, list):
        noun = (
            "case"
            if path.endswith("cases")
            else "step"
            if path.split()[-1:] in (["do"], ["then"], ["else"])
            else "item"
        )
        for gone, added in _unmatched([*map(repr, old)], [*map(repr, new)]):
            yield from (f"this {noun} is gone: {_flat(old[place])}" for place in gone)
            yield from (f"this {noun} is new: {_flat(new[place])}" for place in added)
    elif old != new:
        yield f"{path or 'it'} is now {_flat(new)} (was {_flat(old)})"


def _unmatched(old: list[str], new: list[str]) -> Iterator[tuple[Iterable[int], Iterable[int]]]:
    """The places of each stretch that differs, on both sides."""
    if max(len(old), len(new)) <= _MOST_ALIGNED:
        for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            if tag != "equal":
                yield range(start, end), range(new_start, new_end)
    elif Counter(old) != Counter(new):
        yield _beyond(old, new), _beyond(new, old)
    else:  # only the order differs
        moved = [place for place, item in enumerate(old) if item != new[place]]
        yield moved, moved


def _beyond(items: list[str], others: list[str]) -> Iterator[int]:
    """The places of the items that the others have no match for."""
    unused = Counter(others)
    for place, item in enumerate(items):
        unused[item] -= 1
        if unused[item] < 0:
            yield place


def _flat(written: Any) -> str:
    checkpoint()
    if isinstance(written, dict):
        return shorten(", ".join(f"{key} {_flat(value)}" for key, value in written.items()), 160)
    return shorten("; ".join(map(_flat, written)) if isinstance(written, list) else written, 160)
