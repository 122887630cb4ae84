"""Reads tables and ladders: their keys first, and then their rows."""

from collections.abc import Iterable

from dicewright.core.catalogue import declarations as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.problems import AlreadyReported
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import KeyMap, Record, Shape, Value
from dicewright.core.wording import nearest
from dicewright.language import types
from dicewright.language.ladders import Ladder, Rung
from dicewright.language.operands import as_record
from dicewright.language.types import Field
from dicewright.loading.data import key_of, plain_data
from dicewright.loading.declared_types import TypeReader
from dicewright.loading.model import Table
from dicewright.loading.nodes import (
    NOTE_KEYS,
    TABLE_KEYWORDS,
    Entry,
    Heading,
    Mapping,
    Node,
    Scalar,
    Sequence,
    entries,
    is_broken,
    remembering,
)
from dicewright.loading.recovery import recovering, stop_if_flooded
from dicewright.loading.registry import Registry
from dicewright.loading.rungs import in_order, read_ranges, seams
from dicewright.loading.shape import notes

_NAME = Text("name")


class TableReader:
    def __init__(self, registry: Registry, type_reader: TypeReader, files: list[str]) -> None:
        """`files` are the sources' names, bases first."""
        self.registry, self.types, self.files = registry, type_reader, files
        self.faults, self.words = registry.faults, registry.words
        self._rungs: dict[str, list[Entry]] = {}

    def declare_keys(self) -> None:
        """Rungs come first, so that a word which is also a table's key has the ladder's order."""
        written, keys = self.registry.written, self.registry.keys
        for key, node in (*written["ladders"].values(), *written["tables"].values()):
            count = len(node.items) if isinstance(node, Sequence) else len(entries(node))
            self.registry.budget.spend_on_names(1 + count, key.span)
        for name, (_, node) in written["ladders"].items():
            self._rungs[name] = in_order(_rows(node))
            keys["ladders", name] = self.words.declare(_names(self._rungs[name]))
        for name, (_, node) in written["tables"].items():
            with recovering(self.faults):
                keys["tables", name] = self.words.declare(_keys(node))

    def table(self, name: str) -> Table:
        return self.registry.once("tables", name, self.registry.model.tables, self._read_table)

    def ladder(self, name: str) -> Ladder:
        return self.registry.once("ladders", name, self.registry.model.ladders, self._read_ladder)

    def _read_table(self, name: str, entry: Entry) -> Table:
        node, keys = entry.value, self.registry.keys.get(("tables", name))
        if keys is None or is_broken(node):
            raise AlreadyReported
        if isinstance(node, Sequence):
            return Table(name, self.words.cell(keys), KeyMap(), entry.key.span, None, None)
        rows = _rows(node)
        values: KeyMap[Value] = KeyMap()
        row_notes: KeyMap[tuple[str | None, str | None]] = KeyMap()
        for key, row, value in zip(keys, rows, self._row_values(name, node, rows), strict=True):
            checkpoint()
            values[key], row_notes[key] = value, notes(row.value)
        return Table(name, Record.of(values), row_notes, entry.key.span, *notes(node))

    def _read_ladder(self, name: str, entry: Entry) -> Ladder:
        rows = self._rungs[name]
        ranges = read_ranges(name, entry, rows, self.faults)
        records = self._row_values(name, entry.value, [_with_columns(row) for row in rows], reserved=["range"])
        shape = Shape(_rung_fields(_NAME, records[0]), name)
        rungs = []
        for word, bounds, cells, row in zip(self.registry.keys["ladders", name], ranges, records, rows, strict=True):
            checkpoint()
            assert isinstance(word, Text)
            record = shape.record(_rung_fields(word, cells).values())
            rungs.append(Rung(word, bounds.low, bounds.high, record, bounds.span, *notes(row.value)))
        for seam in seams(name, rungs, rows, self.files):
            self.faults.append(seam)
            self.registry.model.faulty.add(("ladders", name))
            stop_if_flooded(self.faults)
        doc, source = notes(entry.value)
        return Ladder(name, rungs, entry.key.span, doc, self.registry.model.source_of(source, "ladders", name))

    def _row_values(self, name: str, table: Node, rows: list[Entry], reserved: Iterable[str] = ()) -> list[Value]:
        """Each row's value: a record when the table has columns, declared or not."""
        columns = self.types.fields(entries(table, "columns"))
        skipped = {key for key in (*NOTE_KEYS, *reserved) if Text(key) not in columns}
        if not columns:
            _refuse_misspelt_columns(name, rows)
            records = [row for _, row in rows if isinstance(row, Mapping)]
            if not records:
                return [self._cell(plain_data(row), row.span) for _, row in rows]
            if 2 * len(records) < len(rows):
                raise catalogue.row_with_columns(name, records[0].span)
            columns = _usual_columns(records, skipped)
        else:
            columns.update(_undeclared_headings(rows, columns, skipped))
        self.registry.model.columns[name] = columns
        type, values = types.RecordType(columns), []
        is_untyped = all(column.type is types.ANYTHING and column.required for column in columns.values())
        usual_keys = [key.shown if isinstance(key, Text) else None for key in columns] if is_untyped else None
        for row in rows:
            with recovering(self.faults):
                if isinstance(row.value, Mapping) and list(row.value.entries) == usual_keys and _is_from_file(row):
                    values.append(self._untyped_record(row, type))
                else:
                    values.append(self._record(name, row, type, skipped))
        if len(values) < len(rows):
            raise AlreadyReported
        return values

    def _untyped_record(self, row: Entry, type: types.RecordType) -> Value:
        """What `_record` gives, in a third of the time, for a row that has just the usual columns."""
        self.registry.budget.spend(len(type.fields), row.key.span)
        return self._cell(type.shape.record(plain_data(cell) for _, cell in entries(row.value)), row.key.span)

    def _record(self, table: str, row: Entry, type: types.RecordType, skipped: set[str]) -> Value:
        key, node = row
        if isinstance(node, Sequence) or (isinstance(node, Scalar) and not node.is_empty):
            column = show(next(iter(type.fields), _NAME))
            raise catalogue.row_without_columns(key.text, table, column, node.span, isinstance(node, Scalar))
        given = (cell for cell in entries(node) if cell.key.text not in skipped and not _is_left_out(cell, type))
        cells = Mapping({cell.key.text: cell for cell in given}, True, node.span)
        return self._cell(self.registry.data.record(cells, type, f"{table[:100]}.{key.text}", key.span), key.span)

    def _cell(self, value: Value, span: Span) -> Value:
        """The value with its texts declared as words, which count against the budget."""
        known = len(self.words.known)
        value = self.words.cell(value)
        self.registry.budget.spend_on_names(len(self.words.known) - known, span)
        return value


def _rows(node: Node) -> list[Entry]:
    return [entry for entry in entries(node) if entry.key.text not in TABLE_KEYWORDS]


def _keys(table: Node) -> list[Value]:
    """The keys of a table with rows, or the items of a plain list."""
    if isinstance(table, Sequence):
        return [plain_data(item) for item in table.items]
    return [key_of(key) for key, _ in _rows(table)]


def _names(rungs: list[Entry]) -> Iterable[Text]:
    for key, _ in rungs:
        checkpoint()
        yield Text(key.text)


def _with_columns(rung: Entry) -> Entry:
    """A rung that is only its range has no cells."""
    checkpoint()
    return rung if isinstance(rung.value, Mapping) else Entry(rung.key, Mapping({}, True, rung.value.span))


def _rung_fields(name: Value, cells: Value) -> KeyMap[Value]:
    return KeyMap([(_NAME, name), *as_record(cells).items()])


def _refuse_misspelt_columns(table: str, rows: list[Entry]) -> None:
    for key, row in rows:
        checkpoint()
        could_be = isinstance(row, Mapping) and len(set(key.text[:10].lower()) & set("columns")) >= 6
        if could_be and nearest(key.text, ["columns"], cutoff=0.85):
            raise catalogue.misspelt_columns(key.text, table, key.span)


def _is_from_file(row: Entry) -> bool:
    return all(isinstance(key, Heading) and isinstance(cell, Scalar) for key, cell in entries(row.value))


def _undeclared_headings(rows: list[Entry], declared: KeyMap[Field], skipped: set[str]) -> KeyMap[Field]:
    """Only some of the columns of a file need be declared."""
    headings = dict.fromkeys(key for _, row in rows for key, _ in entries(row) if isinstance(key, Heading))
    others = (each for each in headings if each.text not in skipped and key_of(each) not in declared)
    return KeyMap((key_of(each), Field(types.ANYTHING, each.span, required=False)) for each in others)


def _is_left_out(cell: Entry, type: types.RecordType) -> bool:
    """An empty cell of a file takes its column's default. In a column of no declared type, it is none."""
    key, value = cell
    if not (isinstance(key, Heading) and isinstance(value, Scalar) and not value.text):
        return False
    column = type.fields.get(key_of(key))
    return column is None or column.type is not types.ANYTHING


def _usual_columns(rows: list[Mapping], skipped: set[str]) -> KeyMap[Field]:
    """The columns that most rows have, with the first row settling a tie."""
    votes: KeyMap[int] = KeyMap()
    last_written: KeyMap[Scalar] = KeyMap()
    column_of = remembering(key_of)
    for row in rows:
        for key, _ in row.entries.values():
            if key.text not in skipped:
                column = column_of(key)
                votes[column] = votes.get(column, 0) + (3 if row is rows[0] and column not in votes else 2)
                last_written[column] = key
    usual = ((column, key) for column, key in last_written.items() if votes[column] > len(rows))
    return KeyMap((column, Field(types.ANYTHING, key.span)) for column, key in usual)
