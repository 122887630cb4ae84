"""Makes a file say what a grid should hold. What is as the base has it is left unsaid."""

from collections.abc import Hashable, Iterator
from pathlib import PurePath

from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.text import Text
from dicewright.core.values import Record, Value, read_data
from dicewright.editing.tuning.grids import BARE, EditableGrid, GridRow, is_same
from dicewright.editing.tuning.manuscripts import Keys, Manuscript
from dicewright.language.random_tables import joined, without
from dicewright.loading.nodes import Mapping, Scalar, Sequence
from dicewright.loading.totals import describe_totals

Parts = dict[Keys, Value]  # a row's single values and lists, by their paths from the row


def write_grid(
    file: Manuscript,
    before: EditableGrid,
    after: EditableGrid,
    base: EditableGrid | None,
    moved: dict[Hashable, Hashable],
) -> None:
    """`moved` leads from the `match` of each row whose key changes to the one that it had."""
    writer = _GridWriter(file, before, after, base)
    if before.is_list:
        writer.write_list()
    else:
        writer.write_rows(moved)


def row_value(grid: EditableGrid, row: GridRow) -> Value:
    """All of a row as it is written, but for the cells that are left to their defaults."""
    if grid.section == "ladders" and row.is_range_first:
        return Text(row.name)
    if BARE in row.cells:
        return row.cells[BARE]
    cells = {"range": _range(row)} if grid.section == "ladders" else {}
    for column, cell in row.cells.items():
        field = grid.columns[column]
        is_implied = cell is None if grid.section == "random_tables" else field and not field.required
        if not (is_implied and is_same(cell, field.default if field else None)):
            cells[column] = cell
    cells |= {"doc": Text(row.doc)} if row.doc else {}
    if list(cells) == ["range"] and grid.section == "ladders":
        return cells["range"]
    return Record.of((Text(column), cell) for column, cell in cells.items())


def parts_of(grid: EditableGrid, row: GridRow) -> Parts:
    checkpoint()
    if grid.section == "ladders" and row.is_range_first:
        return {(): Text(row.name)}
    parts: Parts = {("range",): _range(row)} if grid.section == "ladders" else {}
    for column, cell in row.cells.items():
        field, path = grid.columns.get(column), (column,) * (column != BARE)
        parts.update(_leaves(path, cell) if field else [(path, cell)])
    return parts


def is_alike(parts: Parts, others: Parts) -> bool:
    return all(path in others and is_same(value, others[path]) for path, value in parts.items())


def _leaves(path: Keys, value: Value) -> Iterator[tuple[Keys, Value]]:
    if isinstance(value, Record) and value.keys():
        for key, part in value.items():
            yield from _leaves((*path, show(key)), part)
    else:
        yield path, value


def _range(row: GridRow) -> Value:
    return read_data(describe_totals(row.totals))


class _GridWriter:
    def __init__(self, file: Manuscript, before: EditableGrid, after: EditableGrid, base: EditableGrid | None) -> None:
        self.file, self.before, self.after = file, before, after
        self.path: Keys = (before.section, before.name)
        self.home = file.home(*self.path)
        self.base = None if file.removals(*self.path) else base
        own = file.node(self.home)
        if before.section == "random_tables" and not isinstance(own, Sequence):
            self.home += ("rows",)
        self.path += ("rows",) * (before.section == "random_tables")

    def write_list(self) -> None:
        old, new = (tuple(row_value(side, row) for row in side.rows) for side in (self.before, self.after))
        inherited = tuple(row_value(self.base, row) for row in self.base.rows) if self.base else None
        is_numbered = self.before.section == "random_tables" and not isinstance(self.file.node(self.home), Sequence)
        if self.base and self.base.is_list and is_same(new, inherited):
            self.file.drop(self.home)
            self.file.keep(*self.path, and_within=True)
        elif is_numbered and len(old) == len(new) == len(inherited or ()):
            self.write_rows({})
        else:
            self.file.put(self.home[:-1], self.home[-1:], new)

    def write_rows(self, moved: dict[Hashable, Hashable]) -> None:
        olds = dict(self.before.by_match)
        in_place = {
            new: olds.pop(old)
            for new, old in moved.items()
            if not self._inherited(olds[old]) and not self._inherited(self.after.by_match[new])
            if self.file.entry((*self.home, olds[old].key))
        }
        gone = [row for match, row in olds.items() if match not in self.after.by_match]
        self.file.respell({(*self.home, old.key): self.after.by_match[new].key for new, old in in_place.items()})
        covered = joined(stretch for row in self.after.rows for stretch in row.totals)
        for row in gone:
            self.file.drop((*self.home, row.key))
        missed = []
        for row in self.base.rows if self.base else ():
            is_overlaid = self.before.section == "random_tables" and not any(without(s, covered) for s in row.totals)
            is_missed = row.match in olds or self.before.section == "random_tables"
            if row.match not in self.after.by_match and not is_overlaid and is_missed:
                missed.append(".".join((*self.path, row.key)))
        self.file.removed = list(dict.fromkeys([*self.file.removed, *missed]))
        above = None
        for row in self.after.rows:
            old = in_place.get(row.match) or olds.get(row.match)
            if old is not row:
                self._write_row(row, old, above)
            above = row.key if self.file.entry((*self.home, row.key)) else above

    def _inherited(self, row: GridRow) -> GridRow | None:
        """A row that is removed and defined again has started afresh."""
        found = self.base.by_match.get(row.match) if self.base else None
        is_afresh = found and self.file.entry((*self.home, row.key)) and self.file.removals(*self.path, row.key)
        return None if is_afresh else found

    def _write_row(self, row: GridRow, old: GridRow | None, above: str | None) -> None:
        file, parts, inherited = self.file, parts_of(self.after, row), self._inherited(row)
        key = row.key if row.is_range_first or not inherited else row.name
        place, behind = (*self.home, key), (above,) * self.after.has_ranges
        own = file.node(place)
        if inherited and self.base:
            file.keep(*self.path, inherited.key)
            unsaid = parts_of(self.base, inherited)
        elif own is None or old is None:
            return file.put(self.home, (key,), row_value(self.after, row), behind)
        else:
            unsaid = {}
        is_bare_rung = self.after.section == "ladders" and isinstance(own, Scalar) and not row.is_range_first
        was = parts_of(self.before, old) if old else unsaid
        changed = {path: value for path, value in parts.items() if not is_alike({path: value}, was)}
        if is_bare_rung and changed.keys() - {("range",)}:
            changed[("range",)], is_bare_rung = parts[("range",)], False
        for path, value in changed.items():
            inner = () if is_bare_rung else path
            if is_alike({path: value}, unsaid):
                file.drop((*place, *inner))
            else:
                file.put(self.home, (key, *inner), value, behind)


def names_its_file(file: Manuscript, grid: EditableGrid) -> bool:
    """It is this ruleset, and no base, that takes the rows from a file."""
    own = file.node(file.home(grid.section, grid.name))
    named = own.get("rows") if isinstance(own, Mapping) else own
    if not grid.file or not isinstance(named, Scalar):
        return False
    return PurePath(named.text.strip().replace("\\", "/")).name == PurePath(grid.file).name
