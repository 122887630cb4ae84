"""Makes a table's CSV or TSV file say what its grid should hold. Only the lines that change are written again."""

import csv
from bisect import bisect_right
from collections.abc import Hashable
from io import StringIO
from pathlib import PurePath

from dicewright.core.catalogue import tuning as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.spans import Source
from dicewright.editing.tuning.entering import as_typed
from dicewright.editing.tuning.grids import BARE, EditableGrid, GridRow, is_same
from dicewright.loading.grids import read_separated
from dicewright.loading.nodes import Node, Sequence, entries
from dicewright.loading.table_files import MARKDOWN_SUFFIXES


def can_be_edited(file: str) -> bool:
    return not file.lower().endswith(MARKDOWN_SUFFIXES)


def spreadsheet_text(
    source: Source, table: Node, before: EditableGrid, after: EditableGrid, moved: dict[Hashable, Hashable]
) -> str:
    """`table` is what the file was loaded as, and `moved` is as for `write_grid`."""
    if not can_be_edited(str(source.name)):
        raise catalogue.kept_in_a_file(before.name, PurePath(str(source.name)).name)
    sheet = _Spreadsheet(source)
    holder = next(rows for key, rows in entries(table) if key.text == "rows") if before.roll else table
    if isinstance(holder, Sequence):
        written: dict[str, tuple[Node, Node]] = {str(n): (item, item) for n, item in enumerate(holder.items, 1)}
    else:
        written = {key.text: (key, row) for key, row in entries(holder)}
    first = before.rows[0]
    key, row = written[first.key]
    places = {cell.key.text: sheet.field_at(cell.key) for cell in entries(row)} or {BARE: sheet.field_at(row)}
    key_place = None if before.is_list else sheet.field_at(key)
    lines = {each.match: sheet.line_at(written[each.key][0]) for each in before.rows}
    unused, above = set(lines.values()), min(lines.values()) - 1
    for new in after.rows:
        checkpoint()
        old = before.by_match.get(moved.get(new.match, new.match))
        if old:
            unused.discard(above := lines[old.match])
        if new is not old:
            fields = _changed_fields(after, new, old, places)
            if key_place is not None and (not old or new.key != old.key):
                fields[key_place] = new.key
            sheet.write(above, fields, is_new=not old)
    return sheet.text(unused)


def _changed_fields(grid: EditableGrid, new: GridRow, old: GridRow | None, places: dict[str, int]) -> dict[int, str]:
    changed = [column for column, cell in new.cells.items() if not old or not is_same(cell, old.cells[column])]
    if old and any(column not in places for column in changed):
        raise catalogue.only_in_the_text(grid.name)
    return {places[column]: str(as_typed(None, new.cells[column]) or "") for column in changed if column in places}


class _Spreadsheet:
    """A line is a record, which may hold line ends between its quotes."""

    def __init__(self, source: Source) -> None:
        self.source, self.separator = source, read_separated(source).separator
        self.newline = next((each for each in ("\r\n", "\n", "\r") if each in source.text), "\n")
        ends = [*source.line_starts, len(source.text)]
        reader = csv.reader(StringIO(source.text, newline=""), delimiter=self.separator, skipinitialspace=True)
        self.records: list[list[str]] = []
        self.starts = [0]
        for fields in reader:
            checkpoint()
            self.records.append(fields)
            self.starts.append(ends[reader.line_num])
        self.changed: dict[int, str] = {}
        self.added: dict[int, list[str]] = {}

    def line_at(self, node: Node) -> int:
        return bisect_right(self.starts, node.span.start) - 1

    def field_at(self, node: Node) -> int:
        ahead = self.source.text[self.starts[self.line_at(node)] : node.span.start]
        fields = next(csv.reader(StringIO(ahead, newline=""), delimiter=self.separator, skipinitialspace=True), [])
        return max(0, len(fields) - 1)

    def write(self, line: int, changed: dict[int, str], is_new: bool) -> None:
        """A new line goes below this one."""
        fields = dict(enumerate([] if is_new else self.records[line])) | changed
        record = [fields.get(place, "") for place in range(max(fields, default=0) + 1)]
        separator = self.separator if self.separator.isprintable() or self.separator == "\t" else ","
        csv.writer(spelled := StringIO(), delimiter=separator).writerow(record)
        text = spelled.getvalue().removesuffix("\r\n") + self.newline
        if is_new:
            self.added.setdefault(line, []).append(text)
        elif changed:
            self.changed[line] = text

    def text(self, removed: set[int]) -> str:
        parts = list(self.added.get(-1, ()))
        for line in range(len(self.records)):
            own = self.changed.get(line) or self.source.text[self.starts[line] : self.starts[line + 1]]
            if line in self.added and not own.endswith(("\r", "\n")):
                own += self.newline
            parts += [own] * (line not in removed) + self.added.get(line, [])
        return "".join(parts)
