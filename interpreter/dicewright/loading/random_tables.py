"""Reads a random table as a rule, whose one parameter is the total and is rolled unless it is given."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dicewright.core import limits
from dicewright.core.catalogue import random_tables as catalogue
from dicewright.core.catalogue.shape import too_much_code
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.text import Text, fold
from dicewright.core.values import Record, Shape, Value
from dicewright.core.wording import nearest, shorten
from dicewright.language.kinds import INF, Bound
from dicewright.language.ladders import Rung, describe_range
from dicewright.language.random_tables import RowLadder, Stretch, TotalType, joined, without
from dicewright.language.types import Field, OptionalType
from dicewright.loading import totals
from dicewright.loading.cells import Column, is_record
from dicewright.loading.model import Procedure, RandomTable
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, entries, is_broken
from dicewright.loading.recovery import recovering, stop_if_flooded
from dicewright.loading.registry import Registry
from dicewright.loading.shape import as_mapping, lacking, notes
from dicewright.loading.table_layers import ListKey
from dicewright.syntax import tree

_TOTAL = "total"
_LONG = 200  # rows, from which on cells share their formulas
_MOST_COMPARED = 50  # columns, for a misspelling


class _RowRange(NamedTuple):
    low: Bound
    high: Bound
    row: int
    key: Scalar


class RandomTableReader:
    def __init__(self, registry: Registry) -> None:
        self.registry, self.faults = registry, registry.faults
        self.code_length = 0

    def read(self, name: tree.Name, written: Node) -> Procedure:
        table = as_mapping(written)
        rows, roll_node = _rows(name, table), table.get("roll")
        self.registry.budget.spend_on_names(len(rows), name.span)
        ranges = self._ranges(rows)
        roll: tree.Expr = tree.Unreadable(name.span)
        die, is_covered = "", False
        noted = len(self.faults)
        with recovering(self.faults):
            if ranges:
                roll_node = roll_node or _implied_die(name, ranges)
                roll = totals.read_roll(roll_node, self.faults)
                die = roll_node.text.strip() if isinstance(roll_node, Scalar) else roll_node.span.text
                reached = totals.reachable(roll)
                for fault in _seams(name.name, ranges, die, reached):
                    self.faults.append(fault)
                    stop_if_flooded(self.faults)
                is_covered = reached is not None
        if any(fault.severity == "error" for fault in self.faults[noted:]):
            roll = tree.Unreadable(name.span)  # the cells are still checked, and the table is never run
        names = self._column_names(rows)
        columns = [Column(self.faults, sharing=len(rows) >= _LONG) for _ in names or [None]]
        records = self._records(name, rows, names, columns)
        if not ranges:
            raise AlreadyReported
        labels = [Text(shorten(_label(row))) for _, row in rows]
        rungs = [Rung(labels[row], low, high, records[row], key.span) for low, high, row, key in ranges]
        doc, source = notes(table)
        ladder = RowLadder(name.name, rungs, name.span, source)
        formulas = tuple(tuple(column.formulas) for column in columns)
        result = tree.TableRoll(
            tree.Name(_TOTAL, name.span), roll, is_covered, ladder, formulas, bool(names), name.span
        )
        total = Field(OptionalType(TotalType(ladder.covered)), name.span, required=False)
        self.registry.model.random_tables[name.name] = RandomTable(die, _in_order(rows, ranges))
        return Procedure(name.name, False, {_TOTAL: total}, {}, (), result, name.span, doc, source)

    def _ranges(self, rows: list[Entry]) -> list[_RowRange]:
        """Ascending. There are none if any cannot be read."""
        ranges: list[_RowRange] = []
        noted = len(self.faults)
        for place, (key, _) in enumerate(rows):
            with recovering(self.faults):
                ranges += [_RowRange(low, high, place, key) for low, high in totals.read_totals(key)]
        return sorted(ranges, key=lambda each: (each.low, each.row)) if len(self.faults) == noted else []

    def _column_names(self, rows: list[Entry]) -> dict[str, str]:
        """By their folded forms. There are none if most rows are text."""
        records = [row for _, row in rows if is_record(row)]
        if 2 * len(records) < len(rows) + (not is_record(rows[0].value)):
            return {}
        uses = Counter(key.text for row in records for key, _ in entries(row))
        names = {fold(name): as_name(name) for name in reversed(uses)}
        common = [name for name, count in uses.most_common(_MOST_COMPARED) if count > 1]
        for row in records if 1 in uses.values() else ():
            checkpoint()
            written = [key for key, _ in entries(row)]
            absent = [name for name in common if all(fold(key.text) != fold(name) for key in written)]
            for key in written:
                is_alone = uses[key.text] == 1 and fold(key.text) not in map(fold, common)
                if is_alone and (meant := nearest(key.text, absent, cutoff=0.8)):
                    raise catalogue.misspelt_column(key.text, meant, key.span)
        return {fold(name): names[fold(name)] for name in uses}

    def _records(
        self, name: tree.Name, rows: list[Entry], names: dict[str, str], columns: list[Column]
    ) -> list[Record]:
        self.registry.budget.spend(len(rows) * len(columns), name.span)
        cells: list[list[tuple[Value, ...]]] = []
        folded: dict[str, str] = {}
        for key, row in rows:
            with recovering(self.faults):
                if isinstance(row, Scalar) and row.is_empty:
                    raise catalogue.empty_row(key.text, key.span)
                if is_record(row) != bool(names):
                    raise catalogue.row_unlike_the_others(key.text, not names, row.span)
                given = {
                    folded.get(column.text) or folded.setdefault(column.text, fold(column.text)): cell
                    for column, cell in (entries(row) if names else ())
                }
                nodes = [given.get(each) for each in names] or [row]
                cells.append([column.read(node) for column, node in zip(columns, nodes, strict=True)])
            if self.code_length + sum(column.code_length for column in columns) > limits.RULESET_CODE:
                raise too_much_code(name.span)
        self.code_length += sum(column.code_length for column in columns)
        if len(cells) < len(rows):
            raise AlreadyReported
        by_column = [self._with_words(list(column)) for column in zip(*cells, strict=True)]
        shape = Shape(map(Text, names.values() or ["result"]))
        return [Record(shape, row) for row in zip(*by_column, strict=True)]

    def _with_words(self, cells: list[tuple[Value, ...]]) -> list[tuple[Value, ...]]:
        """Plain texts become words. Those that are new stand in the order of their rows."""
        words = self.registry.words
        texts = {cell[1].key: cell[1] for cell in cells if cell[0] == 0 and type(cell[1]) is Text}
        words.declare(text for key, text in texts.items() if key not in words.known)
        return [(0, words.cell(cell[1])) if cell[0] == 0 else cell for cell in cells]


def _rows(name: tree.Name, table: Mapping) -> list[Entry]:
    rows = entries(table, "rows")
    if not rows or is_broken(table.get("roll")):
        raise lacking(table, catalogue.no_rows(name.name, name.span))
    if "roll" not in table.entries and all(isinstance(key, ListKey) for key, _ in rows):
        return [Entry(ListKey(str(number), "", key.span), row) for number, (key, row) in enumerate(rows, 1)]
    return rows


def _label(row: Node) -> str:
    if isinstance(row, Scalar):
        return row.text
    return ", ".join(filter(None, (_label(cell) for _, cell in entries(row)))) if is_record(row) else row.span.text


def _in_order(rows: list[Entry], ranges: list[_RowRange]) -> list[tuple[str, Node]]:
    stretches: dict[int, list[Stretch]] = {}
    for low, high, row, _ in ranges:
        stretches.setdefault(row, []).append((low, high))
    return [(totals.describe_totals(each), rows[row].value) for row, each in stretches.items()]


def _implied_die(name: tree.Name, ranges: list[_RowRange]) -> Scalar:
    if die := totals.die_for([(each.low, each.high) for each in ranges]):
        return Scalar(die, "", name.span)
    low, high = ranges[0].low, max(each.high for each in ranges)
    is_sum = isinstance(low, int) and isinstance(high, int) and 1 < low < high and high % low == 0
    likely = f"{low}d{high // low}" if is_sum else None
    raise catalogue.die_unknown(name.name, describe_range(low, high), likely, name.span)


# ---- Gaps and overlaps


def _seams(table: str, ranges: list[_RowRange], die: str, reached: list[Stretch] | None) -> Iterator[Fault]:
    """If the totals that can be `reached` are not known, it is left to validation to find a roll that has no row."""
    furthest = ranges[0]
    for each in ranges[1:]:
        if each.low <= furthest.high:
            shared = describe_range(each.low, min(each.high, furthest.high))
            mended = _respelled(each, furthest.high + 1, each.high)
            yield catalogue.overlap(table, shared, furthest.key.span, mended, each.key.span)
        furthest = each if each.high > furthest.high else furthest
    covered, lows = joined((each.low, each.high) for each in ranges), [each.low for each in ranges]
    gaps: dict[int, list[Stretch]] = {}  # by the place of the range above them
    for stretch in reached or ():
        checkpoint()
        for missing in without(stretch, covered):
            gaps.setdefault(bisect_left(lows, missing[0]), []).append(missing)
    for place, stretches in gaps.items():
        near, low, high = ranges[min(place, len(ranges) - 1)], stretches[0][0], stretches[-1][1]
        mended = _respelled(near, min(low, near.low), max(high, near.high))
        yield catalogue.gap(table, describe_range(low, high), die, mended, near.key.span)
    if reached and (digits := totals.DIGIT_DICE.fullmatch(die)):
        missed = (each for each in ranges if without((each.low, each.high), reached) == [(each.low, each.high)])
        if stray := next((each for each in missed if each.high < reached[-1][1]), None):
            yield catalogue.row_between_digits(stray.key.text, die, digits[1], stray.key.span)


def _respelled(old: _RowRange, low: Bound, high: Bound) -> str | None:
    """A new range for a row, if the old one is all that stands at its key."""
    key = old.key
    is_written = not isinstance(key, ListKey) and key.span.text == key.text and len(totals.read_totals(key)) == 1
    return describe_range(low, high) if is_written and low <= high and low != INF else None
