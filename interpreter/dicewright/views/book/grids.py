"""How a table, ladder or random table is laid out."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from markupsafe import Markup

from dicewright.api.definitions import Definition
from dicewright.loading.nodes import NOTE_KEYS
from dicewright.views.book.names import Names
from dicewright.views.labels import as_label, plain

_WIDEST = 40  # letters that a row cannot do without, which is what a phone or a printed column has room for


class Row(NamedTuple):
    """In a list, a cell that is None goes unsaid."""

    name: str
    cells: list[str | None]
    doc: str | None
    source: str | None
    users: Markup


class Grid(NamedTuple):
    """One that would be too wide, or that is only names and sentences, `is_list`."""

    corner: str  # the heading of the names
    columns: list[str]
    rows: list[Row]
    is_list: bool


def grid_of(table: Definition, is_numbered: bool, names: Names, users_of: Callable[[str], Markup]) -> Grid:
    rows, is_random = table.rows, table.section == "random_tables"
    columns = list(dict.fromkeys(column for row in rows for column in row if column not in ("name", *NOTE_KEYS)))
    columns = [column for column in columns if any(row.get(column) not in (None, {}) for row in rows)]
    titles = [as_label(column.removesuffix(" column")) for column in columns]
    heads = [str(place) if is_numbered else plain(row["name"]) for place, row in enumerate(rows, 1)]
    cells = [[plain(row[column]) if column in row else "" for column in columns] for row in rows]
    if is_random:
        cells = [[_random_cell(text, names) for text in own] for own in cells]
    width = sum(map(_width, (heads, *zip(titles, *cells, strict=True))))
    is_list = not columns or width > _WIDEST or (len(columns) > 2 and any("doc" in row for row in rows))
    mostly_blank = [sum(_is_blank(row.get(column)) for row in rows) > len(rows) / 2 for column in columns]
    body = []
    for row, head, own in zip(rows, heads, cells, strict=True):
        said = [
            None if is_list and _is_blank(row.get(column)) and (is_usual or row.get(column) != 0) else text
            for column, text, is_usual in zip(columns, own, mostly_blank, strict=True)
        ]
        body.append(Row(head, said, row.get("doc"), row.get("source"), Markup() if is_random else users_of(head)))
    return Grid(table.written["roll"] if is_random else "item" if is_numbered else "name", titles, body, is_list)


def _width(column: Iterable[str]) -> int:
    return 2 + max(len(word) for text in column for word in text.split(" "))


def _is_blank(cell: Any) -> bool:
    return not (any(cell.values()) if isinstance(cell, dict) else cell)


def _random_cell(written: str, names: Names) -> str:
    """What stands in braces is rolled, and may be another table."""

    def rolled(braces: re.Match[str]) -> str:
        return "[" + as_label(re.sub(r"(\w+)\(\)", r"a roll on \1", braces[1].removeprefix("=").strip())) + "]"

    return names.renamed(re.sub(r"\{([^{}]*)\}", rolled, written))
