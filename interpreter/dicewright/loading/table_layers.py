"""Brings the tables of one ruleset file into one form, which house rules can then change row by row.

The name of a file becomes its rows. A random table becomes a mapping whose `rows` are keyed by their ranges.
"""

from contextlib import suppress
from pathlib import PurePath

from dicewright.core.catalogue.random_tables import list_does_not_fit
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.language.random_tables import Stretch, joined, without
from dicewright.loading import totals
from dicewright.loading.filesystem import FileSystem
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, Sequence, entries, is_broken
from dicewright.loading.recovery import recovering
from dicewright.loading.shape import broken_entry
from dicewright.loading.sizes import BYTES_IN_A_VALUE
from dicewright.loading.table_files import FileRows, open_grid, plain_rows, random_rows


class ListKey(Scalar):
    """The key that a row of a list is given, which the next row takes over if this one is removed."""

    __slots__ = ()


class _Whole(Mapping):
    """A table or its rows, written as a list or a file. It takes the place of what was inherited."""

    __slots__ = ()


class TableExpander:
    """`values` counts the cells that files have brought in."""

    def __init__(self, files: FileSystem, folder: PurePath, faults: list[Fault]) -> None:
        self.files, self.folder, self.faults = files, folder, faults
        self.values = 0

    def expand(self, root: Mapping, most_values: int) -> None:
        """Changes the sections of `root`, but no node inside them, which an alias may share."""
        for section, expanded in (("tables", self._plain), ("random_tables", self._random)):
            if isinstance(tables := root.get(section), Mapping):
                changed = dict(tables.entries)
                for name, entry in tables.entries.items():
                    changed[name] = broken_entry(entry)
                    if self.values <= most_values:
                        with recovering(self.faults):
                            changed[name] = Entry(entry.key, expanded(name, entry.value))
                root.entries[section] = Entry(root.entries[section].key, Mapping(changed, tables.flow, tables.span))

    def _rows_of(self, name: str, file: Scalar, is_random: bool) -> FileRows:
        grid = open_grid(self.files, self.folder, file)
        self.values += max(
            len(grid.rows) * len(grid.rows[0]), len(grid.rows[0][0].span.source.text) // BYTES_IN_A_VALUE
        )
        return random_rows(grid, name, self.faults) if is_random else FileRows(plain_rows(grid, name, self.faults))

    def _plain(self, name: str, table: Node) -> Node:
        """Beside `columns`, a row cannot be one text. So only there does `rows` name a file."""
        if file := _text(table):
            return self._rows_of(name, file, is_random=False).rows
        if not isinstance(table, Mapping) or not entries(table, "columns") or not (file := _text(table.get("rows"))):
            return table
        rows = self._rows_of(name, file, is_random=False).rows
        if isinstance(rows, Sequence):
            return rows
        own = {key: entry for key, entry in table.entries.items() if key != "rows"}
        return Mapping(rows.entries | own, False, table.span)

    def _random(self, name: str, table: Node) -> Node:
        if isinstance(table, Mapping):
            expanded = Mapping(dict(table.entries), table.flow, table.span)
        elif isinstance(table, Sequence) or _text(table):
            expanded = _Whole({"rows": Entry(Scalar("rows", "", table.span), table)}, False, table.span)
        else:
            return table
        if "rows" not in expanded.entries:
            return expanded
        key, rows = expanded.entries["rows"]
        if file := _text(rows):
            rows, die = self._rows_of(name, file, is_random=True)
            rows = _Whole(rows.entries, False, rows.span) if isinstance(rows, Mapping) else rows
            if die and "roll" not in expanded.entries:
                expanded.entries["roll"] = Entry(Scalar("roll", "", die.span), die)
        if isinstance(rows, Sequence):
            rows = _numbered(rows, expanded.get("roll"))
        expanded.entries["rows"] = Entry(key, rows)
        return expanded


def _text(node: Node | None) -> Scalar | None:
    return node if isinstance(node, Scalar) and not node.is_empty and not is_broken(node) else None


def _numbered(rows: Sequence, roll: Node | None) -> Mapping:
    """The rows of a list take the totals of the roll in turn, or else their places."""
    numbers: range | list[int] = range(1, len(rows.items) + 1)
    if roll:
        reached = totals.reachable(totals.read_roll(roll, []))
        if not reached or totals.count(reached) != len(numbers):
            raise list_does_not_fit(roll.span.text, totals.count(reached or []), len(numbers), roll.span)
        numbers = totals.each_total(reached)
    keyed = {}
    for number, row in zip(map(str, numbers), rows.items, strict=True):
        checkpoint()
        keyed[number] = Entry(ListKey(number, "", row.span), row)
    return _Whole(keyed, False, rows.span)


# ---- House rules


def overlaid(below: Mapping, above: Mapping) -> Mapping:
    """A random table under a house rule, whose rows take their totals from whichever rows had them."""
    if isinstance(above, _Whole):
        return above
    merged = below.entries | above.entries
    old, new = below.get("rows"), above.get("rows")
    if isinstance(old, Mapping) and isinstance(new, Mapping) and not isinstance(new, _Whole):
        merged["rows"] = Entry(merged["rows"].key, _overlaid_rows(old, new))
    return Mapping(merged, above.flow, above.span)


def _overlaid_rows(old: Mapping, new: Mapping) -> Mapping:
    own = {text: _totals(key) for text, (key, _) in new.entries.items()}
    taken = joined(stretch for each in own.values() for stretch in each)
    rows: list[Entry] = []
    by_totals: dict[tuple[Stretch, ...], Node] = {}
    for key, row in old.entries.values():
        had = _totals(key)
        left = [part for stretch in had for part in without(stretch, taken)]
        by_totals[tuple(had)] = row
        if left == had:
            rows.append(Entry(key, row))
        elif left:
            rows.append(Entry(Scalar(totals.describe_totals(left), "", key.span), row))
    for text, (key, row) in new.entries.items():
        inherited = by_totals.get(tuple(own[text]))
        if isinstance(inherited, Mapping) and isinstance(row, Mapping) and ":" in row.span.text:
            row = Mapping(inherited.entries | row.entries, row.flow, row.span)
        rows.append(Entry(key, row))
    rows.sort(key=lambda entry: _totals(entry.key))
    return Mapping({entry.key.text: entry for entry in rows}, False, new.span)


def _totals(key: Scalar) -> list[Stretch]:
    """A range that cannot be read is reported when the table is."""
    with suppress(Fault):
        return totals.read_totals(key)
    return []
