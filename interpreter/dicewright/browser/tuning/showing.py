"""A ruleset's grids and options, each beside what its base has."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from dicewright.api.calls import api_call
from dicewright.api.docs import filled
from dicewright.api.rulesets import Ruleset
from dicewright.browser.desk import Desk
from dicewright.browser.forms import FormControl, MenuItem, control
from dicewright.browser.remote import Request, remote
from dicewright.browser.tuning.trials import base_of
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name, show
from dicewright.core.text import fold
from dicewright.core.values import Truth
from dicewright.editing.tuning.edits import option_value
from dicewright.editing.tuning.entering import Typed, as_typed
from dicewright.editing.tuning.grids import BARE, EditableGrid, GridRow, counterparts, grid_names, read_grid
from dicewright.editing.tuning.pasting import NAME, RANGE
from dicewright.editing.tuning.spreadsheets import can_be_edited
from dicewright.evaluation.world import World
from dicewright.language import types
from dicewright.loading.nodes import entries
from dicewright.loading.shape import notes
from dicewright.loading.totals import describe_totals
from dicewright.views.labels import as_label

PATIENCE = 60  # seconds, which a table of 10,000 rows may need on a phone
_TEXT = FormControl("text", "")


class ShownColumn(NamedTuple):
    name: str
    label: str
    doc: str | None
    control: FormControl
    initial: Typed = None


class ShownRow(NamedTuple):
    """`was` has the base's cells where they differ, by the places of their columns. It is None for a new row."""

    cells: list[Typed]
    was: dict[str, Typed] | None
    doc: str | None


class GoneRow(NamedTuple):
    place: int
    cells: list[Typed]


class ShownGrid(NamedTuple):
    """An option is a grid of one cell. `file` names the page in which the rows must be changed."""

    section: str
    name: str
    label: str
    chapter: str | None
    doc: str | None
    columns: list[ShownColumn]
    rows: list[ShownRow]
    is_new: bool
    gone: tuple[GoneRow, ...] = ()
    roll: str | None = None
    file: str | None = None


class ShownRules(NamedTuple):
    base: str | None
    files: list[str]
    grids: list[ShownGrid]


@remote
def read(request: Request, rules: str) -> ShownRules:
    with api_call(PATIENCE):
        return shown_rules(request.desk, request.desk.ruleset(rules))


def shown_rules(desk: Desk, ruleset: Ruleset) -> ShownRules:
    """In the order of the book."""
    base, model = base_of(desk, ruleset), ruleset._world.rules.model
    grids = [*_grids(ruleset, base), *_options(ruleset, base)]
    order = {place: number for number, place in enumerate(model.chapter_at)}
    grids.sort(key=lambda grid: order.get((grid.section, fold(grid.name)), len(order)))
    named = " and ".join(PurePath(each).name for each in ruleset.extends)
    return ShownRules(named or None, ruleset.files, grids)


def _chapter(world: World, section: str, name: str) -> str | None:
    chapter = world.rules.model.chapter_at.get((section, fold(name)))
    return chapter.title if chapter else None


def _options(ruleset: Ruleset, base: Ruleset | None) -> Iterator[ShownGrid]:
    world, model = ruleset._world, ruleset._world.rules.model
    for name, field in model.options.items():
        value, is_new = as_typed(field.type, option_value(ruleset, name, model)), False
        was = value
        if base and not (is_new := name not in base._world.rules.model.options):
            was = as_typed(field.type, option_value(base, name, model))
        column = ShownColumn(BARE, as_label(name), None, _control(world, field.type))
        row = ShownRow([value], {} if was == value else {"0": was}, None)
        doc = filled(world, field.doc)
        yield ShownGrid("options", name, as_label(name), _chapter(world, "options", name), doc, [column], [row], is_new)


def _grids(ruleset: Ruleset, base: Ruleset | None) -> Iterator[ShownGrid]:
    world, model = ruleset._world, ruleset._world.rules.model
    for section, name in grid_names(model):
        if not (grid := read_grid(model, section, name)):
            continue
        inherited = read_grid(base._world.rules.model, section, name, model) if base else None
        columns = list(_columns(world, grid))
        olds = counterparts(grid, inherited) if inherited else list(grid.rows)
        rows = [_row(world, grid, columns, row, old) for row, old in zip(grid.rows, olds, strict=True)]
        kept = set(map(id, olds))
        gone = tuple(
            GoneRow(place, _cells(grid, columns, row))
            for place, row in enumerate(inherited.rows if inherited else ())
            if id(row) not in kept
        )
        node = next(node for key, node in entries(model.written, section) if as_name(key.text) == name)
        doc, is_new = filled(world, notes(node)[0]), base is not None and inherited is None
        is_inherited = base is not None and grid.file in base.files
        file = None if is_inherited or can_be_edited(grid.file or "") else grid.file
        yield ShownGrid(
            section,
            name,
            as_label(name),
            _chapter(world, section, name),
            doc,
            columns,
            rows,
            is_new,
            gone,
            grid.roll,
            file,
        )


def _columns(world: World, grid: EditableGrid) -> Iterator[ShownColumn]:
    if grid.has_names:
        yield ShownColumn(NAME, "name", None, _TEXT)
    if grid.has_ranges:
        yield ShownColumn(RANGE, "range", None, _TEXT._replace(about="such as 7, 9-11, 8 or below, or 12+"))
    for name, field in grid.columns.items():
        label = as_label(name) or ("result" if grid.section == "random_tables" else "value")
        sorts = {type(row.cells.get(name)) for row in grid.rows} if grid.section != "random_tables" else set()
        if field:
            initial = None if field.required else as_typed(field.type, field.default)
            yield ShownColumn(name, label, filled(world, field.doc), _control(world, field.type), initial)
        elif sorts == {Truth}:
            yield ShownColumn(name, label, None, FormControl("switch", ""), "false")
        else:
            yield ShownColumn(name, label, None, FormControl("number", "") if sorts == {int} else _TEXT)


def _control(world: World, type: types.Type) -> FormControl:
    return _for_data(control(world, type), types.required_part(type))


def _for_data(form: FormControl, type: types.Type) -> FormControl:
    """A form's menus and fields go by expressions, and a cell's by the words themselves."""
    if form.widget == "choice":
        return form._replace(options=tuple(MenuItem(item.label, item.label) for item in form.options))
    if form.item and isinstance(type, types.ListType):
        return form._replace(item=_for_data(form.item, types.required_part(type.item)))
    if isinstance(type, types.RecordType):
        fields = (
            shown._replace(name=show(key), control=_for_data(shown.control, types.required_part(field.type)))
            for shown, (key, field) in zip(form.fields, type.fields.items(), strict=True)
        )
        return form._replace(fields=tuple(fields))
    return form


def _cells(grid: EditableGrid, columns: list[ShownColumn], row: GridRow) -> list[Typed]:
    checkpoint()
    heads: dict[str, Typed] = {NAME: row.name, RANGE: describe_totals(row.totals)}
    return [heads[each.name] if each.name in heads else _typed(grid, each.name, row) for each in columns]


def _typed(grid: EditableGrid, column: str, row: GridRow) -> Typed:
    field = grid.columns[column]
    value = row.cells.get(column, field.default if field else None)
    return as_typed(field.type if field else None, value)


def _row(world: World, grid: EditableGrid, columns: list[ShownColumn], row: GridRow, old: GridRow | None) -> ShownRow:
    cells = _cells(grid, columns, row)
    earlier = cells if old is None or old is row else _cells(grid, columns, old)
    was = {str(place): cell for place, cell in enumerate(earlier) if cell != cells[place]}
    return ShownRow(cells, was if old else None, filled(world, row.doc))
