"""Rows from a spreadsheet, read as a table's file is."""

from dicewright.core.catalogue import tuning as catalogue
from dicewright.core.display import as_name
from dicewright.core.problems import Fault
from dicewright.core.spans import Source
from dicewright.core.text import Text, fold
from dicewright.core.values import Value
from dicewright.editing.tuning.entering import Typed
from dicewright.editing.tuning.grids import BARE, EditableGrid
from dicewright.editing.tuning.manuscripts import Keys
from dicewright.loading.data import plain_data
from dicewright.loading.grids import CellGrid, Row, read_markdown, read_separated
from dicewright.loading.nodes import Scalar, Sequence, entries
from dicewright.loading.table_files import as_cell, column_name, is_range, plain_rows, random_rows

NAME, RANGE = "#name", "#range"  # stand for these among a row's cells
_HEADINGS = {NAME: ("name", "key", "rung"), RANGE: ("range", "roll", "total"), BARE: ("value", "result", "item")}


def pasted_rows(grid: EditableGrid, text: str) -> list[dict[str, Typed]]:
    """Each by its columns. Without headings, these are in the grid's order. An empty cell is left out."""
    columns = [*[NAME] * grid.has_names, *[RANGE] * grid.has_ranges, *grid.columns]
    cells = _cells(text, is_one_column=len(columns) == 1)
    first, rows = cells.rows[0], cells.rows
    if grid.section == "random_tables" and grid.is_list and len(first) > len(columns) and is_range(rows[-1][0]):
        columns.insert(0, RANGE)
    named = [_column_headed(grid, columns, cell) for cell in first]
    if any(named[len(first) > 1 :]) or BARE in named or (named[0] and len(rows) > 1):
        columns, rows = _by_headings(columns, named, first), rows[1:]
    elif len(first) > len(columns):
        raise catalogue.too_many_columns(len(first), _spelled(columns))
    elif columns[:2] == [NAME, RANGE] and len(first) > 1 and is_range(first[0]) and not is_range(first[1]):
        columns[:2] = RANGE, NAME
    if not rows:
        raise catalogue.nothing_pasted()
    return [
        {
            column: cell.text if column in (NAME, RANGE) else as_cell(cell, cells.separator).text
            for column, cell in zip(columns, row, strict=False)
            if cell.text
        }
        for row in rows
    ]


def pasted_table(name: str, text: str, is_random: bool, has_headings: bool) -> dict[Keys, Value]:
    """The entries of a new table, by their paths from it."""
    cells = _cells(text, is_one_column=False)
    if not has_headings:
        first = cells.rows[0]
        is_keyed = len(first) > 1 and (not is_random or is_range(first[0]))
        headings = ["name"] * is_keyed + [f"column {number}" for number in range(1, len(first) + 1 - is_keyed)]
        cells = CellGrid([[Scalar(each, "", first[0].span) for each in headings], *cells.rows], cells.separator)
    faults: list[Fault] = []
    try:
        rows = random_rows(cells, name, faults) if is_random else (plain_rows(cells, name, faults), None)
    finally:
        if errors := [each for each in faults if each.severity == "error"]:
            raise errors[0]
    node, die = rows
    found: dict[Keys, Value] = {("roll",): Text(die.text)} if die else {}
    holder = ("rows",) * is_random
    if isinstance(node, Sequence):
        return found | {holder if die else (): plain_data(node)}
    is_single = not is_random and not has_headings and len(cells.rows[0]) == 2
    return found | {
        (*holder, key.text): plain_data(entries(row)[0].value if is_single else row) for key, row in entries(node)
    }


def _cells(text: str, is_one_column: bool) -> CellGrid:
    """Where one column is wanted, a comma is part of a text."""
    declared = "sep=\t\n" if is_one_column or "\t" in text else ""
    is_markdown = text.lstrip().startswith("|")
    cells = read_markdown(Source(None, text)) if is_markdown else read_separated(Source(None, declared + text))
    if not cells.rows:
        raise catalogue.nothing_pasted()
    return cells


def _column_headed(grid: EditableGrid, columns: list[str], cell: Scalar) -> str | None:
    heading = fold(column_name(cell.text))
    own = next((column for column in grid.columns if column and fold(column) == heading), None)
    if own or (RANGE in columns and heading == fold(grid.roll or "-").removeprefix("1")):
        return own or RANGE
    if heading.removesuffix("s") == fold(as_name(grid.name)).removesuffix("s"):
        return NAME if NAME in columns else BARE if BARE in columns else None
    return next((column for column, words in _HEADINGS.items() if column in columns and heading in words), None)


def _by_headings(columns: list[str], named: list[str | None], headings: Row) -> list[str]:
    """A name, a range or a lone value may stand under any heading."""
    spare = [column for column in columns if column in _HEADINGS and column not in named]
    found = []
    for column, heading in zip(named, headings, strict=True):
        if column is None and not spare:
            raise catalogue.unknown_heading(heading.text, _spelled(columns))
        found.append(spare.pop(0) if column is None else column)
    return found


def _spelled(columns: list[str]) -> list[str]:
    return [_HEADINGS[column][0] if column in _HEADINGS else column for column in columns]
