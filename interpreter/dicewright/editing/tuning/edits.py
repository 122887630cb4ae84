"""Each change that a grid or an option offers, as the new contents of the files that it touches."""

from collections.abc import Callable, Hashable, Mapping
from pathlib import PurePath

from dicewright.api.rulesets import Ruleset
from dicewright.core.catalogue import tuning as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name
from dicewright.core.problems import DicewrightError
from dicewright.core.spans import Source
from dicewright.core.text import Text, fold
from dicewright.core.values import Record, Value
from dicewright.editing.tuning import rows
from dicewright.editing.tuning.entering import Typed, entered_value
from dicewright.editing.tuning.grids import (
    EditableGrid,
    GridRow,
    GridSection,
    counterparts,
    in_words_of,
    is_same,
    matched_by,
    read_grid,
    with_totals,
)
from dicewright.editing.tuning.manuscripts import Manuscript
from dicewright.editing.tuning.pasting import NAME, RANGE, pasted_rows, pasted_table
from dicewright.editing.tuning.spreadsheets import spreadsheet_text
from dicewright.editing.tuning.writing import is_alike, names_its_file, parts_of, write_grid
from dicewright.loading import nodes
from dicewright.loading.decoding import decode
from dicewright.loading.model import Model
from dicewright.loading.nodes import TABLE_KEYWORDS
from dicewright.loading.totals import describe_totals

Contents = dict[str, bytes]


def option_value(ruleset: Ruleset, name: str, words: Model) -> Value:
    world = ruleset._world
    return in_words_of(words, world.state[world.rules.layout.options[name]])


class Tuner:
    """Of the file at `path`. `load` gives the ruleset as it would be with other contents, or raises its errors."""

    def __init__(self, ruleset: Ruleset, base: Ruleset | None, path: str, load: Callable[[Contents], Ruleset]) -> None:
        self.ruleset, self.base, self.path, self.load = ruleset, base, path, load
        self.model = ruleset._world.rules.model
        self._stored = decode(ruleset._host.read(PurePath(self.path)), self.path)
        self.file = Manuscript(Source(self.path, self._stored.text), self.model)

    def checked(self) -> tuple[Contents, Ruleset]:
        text = self.file.text()
        contents = {self.path: self._stored.encode(text)}
        return contents, self.ruleset if text == self._stored.text else self.load(contents)

    def set_option(self, name: str, typed: Typed) -> Contents:
        if name not in self.model.options:
            raise catalogue.no_longer_there(name)
        value = entered_value(self.model, self.model.options[name], typed, name)
        home = self.file.home("options", name)
        own, is_inherited = self.file.node(home), self._inherits_option(name)
        is_bare_type = isinstance(own, nodes.Scalar) and not own.style and ".." in own.text
        if self.base and is_inherited and is_same(value, option_value(self.base, name, self.model)):
            if isinstance(own, nodes.Mapping):
                self.file.drop((*home, "default"))
            elif not is_bare_type:
                self.file.drop(home)
        elif isinstance(own, nodes.Mapping) or is_bare_type or isinstance(value, Record) or value is None:
            if isinstance(own, nodes.Scalar) and is_bare_type:
                self.file.put(home[:-1], (name, "type"), Text(own.text))
            self.file.put(home[:-1], (name, "default"), value)
        else:
            self.file.put(home[:-1], (name,), value)
        self.file.drop((*home, "default_from"))
        contents, changed = self.checked()
        if not is_same(option_value(changed, name, self.model), value):
            raise catalogue.only_in_the_text(name)
        return contents

    def _inherits_option(self, name: str) -> bool:
        is_declared = self.base is not None and name in self.base._world.rules.model.options
        return is_declared and not self.file.removals("options", name)

    def add_table(self, name: str, text: str, is_random: bool, has_headings: bool) -> Contents:
        name, model = as_name(name), self.model
        if not name:
            raise catalogue.needs_a_name()
        if fold(name) in map(fold, (*model.tables, *model.ladders, *model.procedures, *model.options, *model.types)):
            raise catalogue.name_in_use(name)
        for path, value in pasted_table(name, text, is_random, has_headings).items():
            place = ("random_tables" if is_random else "tables", name, *path)
            self.file.put(place[:-1], place[-1:], value)
        return self.checked()[0]


class GridTuner:
    """A row is given by its place. Among its cells, `NAME` and `RANGE` stand for its name and its totals."""

    def __init__(self, tuner: Tuner, section: GridSection, name: str) -> None:
        self.tuner, self.model, self.file = tuner, tuner.model, tuner.file
        if not (grid := read_grid(self.model, section, name)):
            raise catalogue.no_longer_there(name)
        self.grid = grid
        self.base = read_grid(tuner.base._world.rules.model, section, name, self.model) if tuner.base else None

    def place_of(self, place: int, label: str) -> int:
        """Where the row now stands that was seen at this place, with this name or range."""
        labels = [row.name or describe_totals(row.totals) for row in self.grid.rows]
        if place < len(labels) and (not label or fold(labels[place]) == fold(label)):
            return place
        if not label or label not in labels:
            raise catalogue.no_longer_there(label or f"row {place + 1}")
        return labels.index(label)

    def set_cells(self, place: int, typed: Mapping[str, Typed]) -> Contents:
        row, after = self.grid.rows[place], self.grid
        if RANGE in typed:
            after = rows.with_range(after, place, rows.typed_totals(after, str(typed[RANGE] or "")))
        changed = after.rows[place]._replace(cells=row.cells | self._cells(typed, row))
        return self._written(_with(after, place, changed), keeps_places=True)

    def rename(self, place: int, name: str) -> Contents:
        """An inherited word gets an entry under `rename`. One of the file's own is changed wherever it is used."""
        row = self.grid.rows[place]
        name, match = self._new_name(name, row)
        inherited = self.base.by_match.get(row.match) if self.base else None
        if row.is_range_first:
            return self._written(_with(self.grid, place, row._replace(name=name)), keeps_places=True)
        if not isinstance(row.match, str) or not isinstance(match, str) or names_its_file(self.file, self.grid):
            return self._written(_with(self.grid, place, row._replace(key=name, match=match, name=name)), True)
        base_word = self.tuner.base._world.rules.model.word(Text(row.key)) if self.tuner.base else None
        if not (former := inherited.name if inherited else base_word.shown if base_word else None):
            from dicewright.editing.tuning.renaming import renamed_everywhere

            declared = self.file.entry((*self.file.home(self.grid.section, self.grid.name), row.key))
            if not declared:
                raise catalogue.only_in_the_text(self.grid.name)
            return renamed_everywhere(self.tuner.ruleset._host, self.tuner.path, declared.key.span, name)
        self._respell_own_row(row, name)
        if name == former:
            self.file.drop(("rename", former))
        else:
            self.file.put(("rename",), (former,), Text(name))
        return self.tuner.checked()[0]

    def _respell_own_row(self, row: GridRow, name: str) -> None:
        place = (*self.file.home(self.grid.section, self.grid.name), row.key)
        if (own := self.file.entry(place)) and fold(own.key.text) != row.match:
            self.file.respell({place: name})

    def add(self, typed: Mapping[str, Typed]) -> Contents:
        return self._written(rows.with_row(self.grid, self._new_row(typed)))

    def remove(self, place: int) -> Contents:
        """A new name for the row goes with it, unless something else has that word."""
        after, renamed = rows.without_row(self.grid, place, self.base), ("rename", self.grid.rows[place].key)
        try:
            return self._written(after)
        except DicewrightError:
            if not self.file.entry(renamed):
                raise
        self.file.drop(renamed)
        return self.tuner.checked()[0]

    def bring_back(self, base_place: int) -> Contents:
        """Of a row that only the base has."""
        if not self.base or base_place >= len(self.base.rows):
            raise catalogue.no_longer_there(f"row {base_place + 1}")
        row, earlier = self.base.rows[base_place], set(map(id, self.base.rows[:base_place]))
        if self.grid.has_names and row.match in self.grid.by_match:
            raise catalogue.name_in_use(row.name)
        ahead = [place + 1 for place, each in enumerate(counterparts(self.grid, self.base)) if id(each) in earlier]
        row = row._replace(cells={column: row.cells[column] for column in self.grid.columns if column in row.cells})
        return self._written(rows.with_row(self.grid, row, max(ahead, default=0)))

    def put_back(self) -> Contents:
        """Takes all that the file says of the grid out of it."""
        if not self.base:
            raise catalogue.only_in_the_text(self.grid.name)
        self.file.drop(self.file.home(self.grid.section, self.grid.name))
        self.file.keep(self.grid.section, self.grid.name, and_within=True)
        for row in self.base.rows if self.base.has_names else ():
            self.file.drop(("rename", row.name))
        return self.tuner.checked()[0]

    def paste(self, text: str, replaces: bool) -> Contents:
        """A row with a name or a range that the grid has changes that row."""
        grid = self.grid
        pasted: dict[Hashable, GridRow] = {}
        for number, typed in enumerate(pasted_rows(grid, text)):
            checkpoint()
            row = self._pasted_row(typed)
            if pasted.setdefault(number if grid.is_list else row.match, row) is not row:
                raise catalogue.pasted_twice(row.name or row.key)
        new = list(pasted.values())
        if grid.is_list:
            return self._written(grid.with_rows(new if replaces else [*grid.rows, *new]))
        kept = {} if replaces else grid.by_match | pasted
        after = list((kept or pasted).values())
        if grid.has_ranges:
            after = rows.around(grid, [row for row in after if row.match not in pasted], new)
        return self._written(grid.with_rows(after))

    def _pasted_row(self, typed: Mapping[str, Typed]) -> GridRow:
        grid, name = self.grid, str(typed.get(NAME) or "")
        totals = rows.typed_totals(grid, str(typed[RANGE])) if RANGE in typed and grid.has_ranges else None
        old = grid.by_match.get(matched_by(self.model, name)) if name else None
        if not (old := old or grid.by_match.get(tuple(totals or ()))):
            return self._new_row(typed)
        row = old._replace(cells=old.cells | self._cells(typed, old), name=name if old.is_range_first else old.name)
        return with_totals(row, totals) if totals and tuple(totals) != old.totals else row

    def _new_name(self, typed: str, row: GridRow | None) -> tuple[str, Hashable]:
        name = " ".join(typed.split())
        match = matched_by(self.model, name)
        if not name:
            raise catalogue.needs_a_name()
        if name in TABLE_KEYWORDS:
            raise catalogue.name_is_a_key(name)
        if match in self.grid.by_match and not (row and row.match == match):
            raise catalogue.name_in_use(name)
        return name, match

    def _new_row(self, typed: Mapping[str, Typed]) -> GridRow:
        grid = self.grid
        given = {column: typed.get(column) for column in grid.columns}
        cells = self._cells(given, grid.rows[0] if grid.rows else None)
        name, match = self._new_name(str(typed.get(NAME) or ""), None) if grid.has_names else ("", ())
        is_range_first = grid.section == "ladders" and all(row.is_range_first for row in grid.rows)
        row = GridRow(name, () if is_range_first else match, name, (), cells)
        return with_totals(row, rows.typed_totals(grid, str(typed.get(RANGE) or ""))) if grid.has_ranges else row

    def _cells(self, typed: Mapping[str, Typed], like: GridRow | None) -> dict[str, Value]:
        cells = {}
        for column in (each for each in typed if each not in (NAME, RANGE)):
            if column not in self.grid.columns:
                raise catalogue.no_longer_there(column)
            field, old = self.grid.columns[column], like.cells.get(column) if like else None
            what = column or ("result" if self.grid.section == "random_tables" else "value")
            cells[column] = entered_value(self.model, field, typed[column], what, old)
            if cells[column] is None and not column and not typed[column]:
                raise catalogue.needs_a_value(what)
        return cells

    def _written(self, after: EditableGrid, keeps_places: bool = False) -> Contents:
        """It is refused unless the file then loads as the grid that was meant."""
        moved = _moved(self.grid, after, keeps_places)
        if self.grid.file and names_its_file(self.file, self.grid):
            contents = self._spreadsheet(self.grid.file, after, moved)
            changed = self.tuner.load(contents)
        else:
            write_grid(self.file, self.grid, after, self.base, moved)
            contents, changed = self.tuner.checked()
        found = read_grid(changed._world.rules.model, after.section, after.name)
        if not found or not self._holds(found, after):
            raise catalogue.only_in_the_text(after.name)
        return contents

    def _spreadsheet(self, path: str, after: EditableGrid, moved: dict[Hashable, Hashable]) -> Contents:
        host = self.tuner.ruleset._host
        stored = decode(host.read(PurePath(path)), path)
        tables = nodes.entries(self.model.written, after.section)
        table = next(node for key, node in tables if as_name(key.text) == after.name)
        text = spreadsheet_text(Source(path, stored.text), table, self.grid, after, moved)
        return {str(host.real_path(PurePath(path))): stored.encode(text)}

    def _holds(self, found: EditableGrid, meant: EditableGrid) -> bool:
        others = found.rows if meant.is_list else [found.by_match.get(row.match) for row in meant.rows]
        return len(found.rows) == len(meant.rows) and all(
            other is not None and is_alike(_said(meant, row), _said(found, other))
            for row, other in zip(meant.rows, others, strict=True)
        )


def _said(grid: EditableGrid, row: GridRow) -> dict[tuple[str, ...], Value]:
    """A word is shown as it was declared, however it was typed."""
    parts = parts_of(grid, row).items()
    return {path: Text(part.key) if isinstance(part, Text) else part for path, part in parts if part is not None}


def _with(grid: EditableGrid, place: int, row: GridRow) -> EditableGrid:
    return grid.with_rows([*grid.rows[:place], row, *grid.rows[place + 1 :]])


def _moved(before: EditableGrid, after: EditableGrid, keeps_places: bool) -> dict[Hashable, Hashable]:
    """A row whose totals have changed still has the very same cells."""
    by_cells = {id(row.cells): row for row in before.rows}
    olds = before.rows if keeps_places else [by_cells.get(id(row.cells)) for row in after.rows]
    return {
        new.match: old.match
        for old, new in zip(olds, after.rows, strict=True)
        if old and old.match not in after.by_match and new.match not in before.by_match
    }
