"""A ladder, table or random table as rows of cells, with house rules applied."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name, show
from dicewright.core.text import Text, fold
from dicewright.core.values import Record, Value, identity, read_number
from dicewright.game.deltas import aligned, as_data
from dicewright.language import types
from dicewright.language.operands import as_list
from dicewright.language.random_tables import Stretch
from dicewright.loading.cells import is_record
from dicewright.loading.data import plain_data
from dicewright.loading.model import Model
from dicewright.loading.nodes import TABLE_KEYWORDS, Mapping, Node, Scalar, entries
from dicewright.loading.rungs import in_order
from dicewright.loading.table_files import TABLE_SUFFIXES
from dicewright.loading.table_layers import ListKey
from dicewright.loading.totals import describe_totals, read_totals

GridSection = Literal["ladders", "tables", "random_tables"]
SECTIONS: tuple[GridSection, ...] = ("ladders", "tables", "random_tables")
BARE = ""  # the one column of a table whose rows are single values


class GridRow(NamedTuple):
    """`key` stands before its colon, and `match` is equal for the same row in a base and in its house rule."""

    key: str
    match: Hashable
    name: str
    totals: tuple[Stretch, ...]
    cells: dict[str, Value]
    doc: str | None = None

    @property
    def is_range_first(self) -> bool:
        return isinstance(self.match, tuple)


@dataclass(frozen=True)
class EditableGrid:
    """A column that declares no type has no field. `file` is the spreadsheet or page that some rows come from."""

    section: GridSection
    name: str
    columns: dict[str, types.Field | None]
    rows: list[GridRow]
    is_list: bool = False
    roll: str | None = None
    is_roll_implied: bool = False
    file: str | None = None

    @property
    def has_names(self) -> bool:
        return self.section != "random_tables" and not self.is_list

    @property
    def has_ranges(self) -> bool:
        return self.section != "tables" and not self.is_list

    @cached_property
    def by_match(self) -> dict[Hashable, GridRow]:
        return {row.match: row for row in self.rows}

    def with_rows(self, rows: list[GridRow]) -> "EditableGrid":
        return replace(self, rows=rows)


def matched_by(model: Model, name: str) -> Hashable:
    """Equal for every spelling of a key, and for the old and new names of a word."""
    number = read_number(name)
    return model.renames.key_of(name) if number is None else number


def with_totals(row: GridRow, totals: list[Stretch]) -> GridRow:
    moved = row._replace(totals=tuple(totals))
    return moved._replace(key=describe_totals(totals), match=moved.totals) if row.is_range_first else moved


def is_same(a: Value, b: Value) -> bool:
    return identity(a) == identity(b)


def in_words_of(model: Model, value: Value) -> Value:
    """As a file holds it, with renamed words by their latest names."""
    if isinstance(value, Record):
        return Record.of({in_words_of(model, key): in_words_of(model, item) for key, item in value.items()})
    if isinstance(value, tuple):
        return tuple(in_words_of(model, item) for item in value)
    return as_data(model.renamed(value) if model.renames else value)


def grid_names(model: Model) -> Iterator[tuple[GridSection, str]]:
    for section in SECTIONS:
        yield from ((section, as_name(key.text)) for key, _ in entries(model.written, section))


def read_grid(model: Model, section: GridSection, name: str, words: Model | None = None) -> EditableGrid | None:
    """A base's grid is read in the `words` of its house rule, so that a renamed word is no change to a cell."""
    for key, node in entries(model.written, section):
        if fold(key.text) == fold(name):
            read = {"ladders": _ladder, "tables": _table, "random_tables": _random_table}[section]
            grid = read(model, as_name(key.text), node, words or model)
            return replace(grid, file=_file_of(node))
    return None


def counterparts(grid: EditableGrid, base: EditableGrid) -> list[GridRow | None]:
    """The base's row for each row. Rows without names are lined up by what they hold."""
    if grid.has_names:
        return [base.by_match.get(row.match) for row in grid.rows]
    old, new = ([identity(tuple(row.cells.values())) for row in side.rows] for side in (base, grid))
    if len(old) == len(new) and [row.totals for row in base.rows] == [row.totals for row in grid.rows]:
        return list(base.rows)
    origins = {now: was for was, now in aligned(old, new).items()}
    return [base.rows[origins[place]] if place in origins else None for place in range(len(grid.rows))]


def _columns(model: Model, name: str) -> dict[str, types.Field | None]:
    if name not in model.columns:
        return {BARE: None}
    return {show(key): None if each.type is types.ANYTHING else each for key, each in model.columns[name].items()}


def _cells(value: Value, columns: dict[str, types.Field | None], words: Model) -> dict[str, Value]:
    checkpoint()
    if BARE in columns or not isinstance(value, Record):
        return {BARE: in_words_of(words, value)}
    return {show(key): in_words_of(words, cell) for key, cell in value.items() if show(key) in columns}


def _ladder(model: Model, name: str, node: Node, words: Model) -> EditableGrid:
    columns, rows = _columns(model, name), []
    written = in_order([each for each in entries(node) if each.key.text not in TABLE_KEYWORDS])
    keys = {id(key) for key, _ in entries(node)}
    for rung, (key, value) in zip(model.ladders[name].rungs, written, strict=True):
        totals, cells = ((rung.low, rung.high),), _cells(rung.record, columns, words)
        row = GridRow(key.text, matched_by(words, key.text), rung.name.shown, totals, cells, rung.doc)
        if id(key) not in keys and isinstance(value, Scalar):
            row = row._replace(key=value.text, match=totals)
        rows.append(row)
    return EditableGrid("ladders", name, columns, rows)


def _table(model: Model, name: str, node: Node, words: Model) -> EditableGrid:
    table, columns = model.tables[name], _columns(model, name)
    if not isinstance(table.value, Record):
        items = enumerate(as_list(table.value), 1)
        rows = [GridRow(str(number), number, "", (), _cells(item, columns, words)) for number, item in items]
        return EditableGrid("tables", name, columns, rows, is_list=True)
    keys = [key.text for key, _ in entries(node) if key.text not in TABLE_KEYWORDS]
    rows = [
        GridRow(key, matched_by(words, key), show(word), (), _cells(value, columns, words), table.notes[word][0])
        for key, (word, value) in zip(keys, table.value.items(), strict=True)
    ]
    return EditableGrid("tables", name, columns, rows)


def _random_table(model: Model, name: str, node: Node, _: Model) -> EditableGrid:
    written, rows = entries(node, "rows"), []
    spellings = {fold(key.text): key.text for _, row in written if is_record(row) for key, _ in entries(row)}
    columns: dict[str, types.Field | None] = dict.fromkeys(spellings.values() or [BARE])
    is_implied = isinstance(node, Mapping) and "roll" not in node.entries
    are_listed = [isinstance(key, ListKey) for key, _ in written]
    for number, (key, row) in enumerate(written, 1):
        totals = ((number, number),) if is_implied and all(are_listed) else tuple(read_totals(key))
        cells: dict[str, Value] = dict.fromkeys(columns)
        if spellings:
            cells |= {spellings[fold(column.text)]: random_cell(cell) for column, cell in entries(row)}
        else:
            cells[BARE] = random_cell(row)
        rows.append(GridRow(key.text, totals, "", totals, cells))
    rows.sort(key=lambda row: row.totals)
    is_list = any(are_listed) and all(row.totals == ((row.totals[0][0],) * 2,) for row in rows)
    return EditableGrid("random_tables", name, columns, rows, is_list, model.random_tables[name].roll, is_implied)


def random_cell(node: Node) -> Value:
    return Text(node.span.text) if isinstance(node, Mapping) and not is_record(node) else plain_data(node)


def _file_of(table: Node) -> str | None:
    parts = [table, *(row for _, row in (*entries(table), *entries(table, "rows")))]
    names = dict.fromkeys(part.span.source.name or "" for part in parts)
    return next((name for name in names if name.lower().endswith(TABLE_SUFFIXES)), None)
