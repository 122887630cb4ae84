"""Reads a table's file as the nodes that the same table would have in YAML, each at its place in that file."""

import re
import unicodedata
from collections import Counter
from decimal import Decimal
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from dicewright.core.catalogue import table_files as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.spans import Source, Span
from dicewright.core.text import fold
from dicewright.core.values import Key, match_key, read_number
from dicewright.loading.decoding import decode
from dicewright.loading.filesystem import FileSystem
from dicewright.loading.grids import CellGrid, Row, read_markdown, read_separated
from dicewright.loading.mappings import key_value
from dicewright.loading.nodes import TABLE_KEYWORDS, Entry, Heading, Mapping, Node, Scalar, Sequence
from dicewright.loading.recovery import recovering
from dicewright.loading.totals import is_date, read_totals

MARKDOWN_SUFFIXES = (".md", ".markdown")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", *MARKDOWN_SUFFIXES)
_TERM = r"[0-9]*d(?:[0-9]+|%|f\b)(?:k[hl]?[0-9]*)?"
_DIE = re.compile(rf"(?<!\w){_TERM}(?:\s*[-+]\s*(?:{_TERM}|[0-9]+))*(?!\w)", re.IGNORECASE)
_USUAL_HEADINGS = ("name", "result", "item", "entry", "value", "text", "word", "outcome")
_MOST_TITLES = 10  # rows above the headings
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9]+,[0-9]+")
_WIDE_NUMBER = re.compile("[-－]?[０-９]+(?:[.．][０-９]+)?")
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,20})?E[-+][0-9]{2}")
_SPREADSHEET_ERRORS = frozenset({"#DIV/0!", "#REF!", "#NAME?", "#VALUE!", "#NUM!", "#N/A", "#ERROR!"})
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}([,.' \u202f’])[0-9]{3}(?:\1[0-9]{3})*([,.][0-9]+)?")


class FileRows(NamedTuple):
    """The rows, and the die that a random table's first heading names."""

    rows: Mapping | Sequence
    die: Scalar | None = None


def open_grid(files: FileSystem, folder: PurePath, named: Scalar) -> CellGrid:
    written = named.text.strip()
    if not written.lower().endswith(TABLE_SUFFIXES):
        raise catalogue.not_a_table_file(written, named.span)
    relative = PurePath(written.replace("\\", "/"))
    path = folder / relative
    try:
        data = files.read(path)
    except Fault:
        if files.is_file(path):
            raise
        names = [name for name in files.names_in(path.parent) or [] if name.lower().endswith(TABLE_SUFFIXES)]
        beside = [relative.with_name(name).as_posix() for name in names]
        raise catalogue.no_such_table_file(written, beside, named.span) from None
    source = Source(str(path), decode(data, str(path)).text)
    grid = read_markdown(source) if path.suffix.lower() in MARKDOWN_SUFFIXES else read_separated(source)
    if not grid.rows:
        raise catalogue.no_rows_in_file(Span(source, 0, 0))
    return grid


def plain_rows(grid: CellGrid, table: str, faults: list[Fault]) -> Mapping | Sequence:
    """Records by the keys in the first column, or a list if there is no other."""
    headings, rows = _split(grid, _heading_place(grid, table, faults))
    if len(headings) == 1:
        return Sequence([as_cell(row[0], grid.separator) for row in rows], False, rows[0][0].span)
    columns = _columns(headings[1:], [row[1:] for row in rows])
    keyed = _keyed(rows, "name", faults)
    for key, _ in keyed:
        if key.text in TABLE_KEYWORDS:  # as a row it is the same word, and no longer a key of the format
            key.text = key.text.title()
    entries = {key.text: Entry(key, _record(columns, cells, grid.separator)) for key, cells in keyed}
    return Mapping(entries, False, rows[0][0].span)


def random_rows(grid: CellGrid, table: str, faults: list[Fault]) -> FileRows:
    """Rows by the ranges in the first column, or a list if that has none."""
    grid = _with_ranges_first(grid)
    first = _first_ranged(grid)
    if first is None:
        headings, rows = _split(grid, _heading_place(grid, table, faults))
        results = _results(headings, rows, grid.separator)
        return FileRows(Sequence(results, False, rows[0][0].span), _die(headings[0]))
    headings, rows = _split(grid, first - 1)
    if width := _block_width(headings):  # a long table in several blocks, side by side
        blocks = [row[start : start + width] for start in range(0, len(headings), width) for row in rows]
        headings, rows = headings[:width], [row for row in blocks if any(cell.text for cell in row)]
    keyed = _keyed(rows, "range", faults)
    results = _results(headings[1:], [cells for _, cells in keyed], grid.separator)
    entries = {key.text: Entry(key, result) for (key, _), result in zip(keyed, results, strict=True)}
    return FileRows(Mapping(entries, False, rows[0][0].span), _die(headings[0]))


# ---- Finding the headings


def _filled(row: Row) -> int:
    return sum(bool(cell.text) for cell in row)


def is_range(cell: Scalar) -> bool:
    try:
        return is_date(cell.text) or bool(read_totals(cell))
    except Fault:
        return False


def _with_ranges_first(grid: CellGrid) -> CellGrid:
    """A column that has dice for its heading, and a range below that, may stand anywhere."""
    for headings, below in pairwise(grid.rows[:_MOST_TITLES]):
        for place, heading in enumerate(headings):
            if _DIE.fullmatch(heading.text) and is_range(below[place]):
                moved = [[row[place], *row[:place], *row[place + 1 :]] for row in grid.rows]
                return grid._replace(rows=moved)
        if _filled(headings) == len(headings):
            break
    return grid


def _first_ranged(grid: CellGrid) -> int | None:
    """The place of the first row below the headings, if the first column holds ranges."""
    rows = grid.rows[: 10 * _MOST_TITLES]
    if len(rows[0]) == 1:
        return None
    ranged = [place for place, row in enumerate(rows) if is_range(row[0]) and _filled(row) > 1]
    above = rows[: min(ranged[0] if ranged else _MOST_TITLES, _MOST_TITLES)]
    dice = [place for place, row in enumerate(above) if _filled(row) > 1 and _DIE.fullmatch(row[0].text)]
    if ranged and not dice and 2 * len(ranged) < len(rows) - min(ranged[0], _MOST_TITLES):
        return None
    if grid.separator == "|":
        return (0 if ranged[:1] == [0] else 1) if ranged or dice[:1] == [0] else None
    if dice and (ranged or dice[0] == 0):
        return dice[0] + 1
    if not ranged:
        return None
    numbered = (place for place, row in enumerate(above) if row[0].text[:1].isdigit() and not _DIE.search(row[0].text))
    return next((place for place in numbered if _filled(rows[place]) > 1), ranged[0])  # a broken range is no title


def _heading_place(grid: CellGrid, table: str, faults: list[Fault]) -> int:
    """A title above the headings fills few cells. With one column, it is told by an empty line below it."""
    top = grid.rows[:_MOST_TITLES]
    if grid.separator == "|":
        return 0
    if len(top[0]) > 1:
        [(usual, _)] = Counter(map(_filled, grid.rows)).most_common(1)
        is_wide = (_filled(row[1:]) > 0 and 2 * (1 + _filled(row[1:])) > usual for row in top)
        return next((place for place, wide in enumerate(is_wide) if wide), 0)
    file = PurePath(top[0][0].span.source.name or "").stem
    known = {fold(name).removesuffix("s") for name in (table, file, *_USUAL_HEADINGS)}
    for place, (cell,) in reversed(list(enumerate(top[:4]))):
        is_heading = fold(cell.text).removesuffix("s") in known or (not place and _DIE.fullmatch(cell.text))
        if is_heading and (not place or cell.span.line > top[place - 1][0].span.line + 1):
            return place
    faults.append(catalogue.doubtful_heading(top[0][0].text, table, top[0][0].span))
    return 0


def _split(grid: CellGrid, place: int) -> tuple[Row, list[Row]]:
    """The headings, which are blank for the place -1, and the rows. Headings may come again on each page."""
    headings = grid.rows[place] if place >= 0 else [Scalar("", "", cell.span) for cell in grid.rows[0]]
    texts = [cell.text for cell in headings]
    rows = [row for row in grid.rows[place + 1 :] if row[0].text != texts[0] or [c.text for c in row] != texts]
    if len(rows) > 2 and _is_total(rows[-1], rows[:-1], grid.separator):
        rows.pop()
    if not rows:
        raise catalogue.no_rows_in_file(headings[0].span)
    used = [at for at, heading in enumerate(texts) if heading or any(row[at].text for row in rows)]
    if len(used) < len(texts):  # only a title stood in the others
        headings, *rows = ([row[at] for at in used] for row in (headings, *rows))
    return headings, rows


def _is_total(last: Row, others: list[Row], separator: str) -> bool:
    """A spreadsheet's closing row of sums."""
    if fold(last[0].text).rstrip("s:") not in ("total", "sum"):
        return False
    for place in range(1, len(last)):
        total, *numbers = (read_number(as_cell(row[place], separator).text) for row in (last, *others))
        if total is not None and total == sum(filter(None, numbers)):
            return True
    return False


def _block_width(headings: Row) -> int | None:
    """After how many columns the headings start again, if they do."""
    texts = [cell.text for cell in headings]
    width = texts.index(texts[0], 2) if texts[0] and texts[0] in texts[2:] else None
    return width if width and texts == texts[:width] * (len(texts) // width) else None


def _die(heading: Scalar) -> Scalar | None:
    die = _DIE.search(heading.text[:200])
    if not die:
        return None
    source, start, end = heading.span
    start = max(start, source.text.find(die[0], start, end))
    return Scalar(die[0], "", Span(source, start, start + len(die[0])))


# ---- Rows


def _keyed(rows: list[Row], wanted: str, faults: list[Fault]) -> list[tuple[Scalar, Row]]:
    seen: dict[Key | str, Scalar] = {}
    keyed = []
    for key, *cells in rows:
        with recovering(faults):
            if not key.text:
                raise catalogue.row_without_key(wanted, next(cell for cell in cells if cell.text).span)
            first = seen.setdefault(match_key(key_value(key)) if wanted == "name" else key.text, key)
            if first is not key:
                raise catalogue.repeated_row(key.text, first.span.line, key.span)
            keyed.append((key, cells))
    if len(keyed) < len(rows):
        raise AlreadyReported
    return keyed


def _results(headings: Row, rows: list[Row], separator: str) -> list[Node]:
    if len(headings) == 1:
        return [as_cell(cell, separator) for (cell,) in rows]
    columns = _columns(headings, rows)
    return [_record(columns, row, separator) for row in rows]


def column_name(heading: str) -> str:
    """`Hit Points` is hit_points, and `Cost (gp)` is cost_gp."""
    return "_".join(re.findall(r"[\w\u0300-\u036f]+", heading.lower())) or heading


def _columns(headings: Row, rows: list[Row]) -> list[Heading]:
    columns: dict[str, Heading] = {}
    for place, heading in enumerate(headings):
        if not heading.text:
            cell = next((row[place] for row in rows if row[place].text), heading)
            raise catalogue.cell_without_heading(cell.text, cell.span)
        name = column_name(heading.text)
        if fold(name) in columns:
            raise catalogue.repeated_heading(heading.text, heading.span)
        columns[fold(name)] = Heading(name, "", heading.span)
    return list(columns.values())


def _record(columns: list[Heading], cells: Row, separator: str) -> Mapping:
    checkpoint()
    entries = {name.text: Entry(name, as_cell(cell, separator)) for name, cell in zip(columns, cells, strict=True)}
    return Mapping(entries, True, cells[0].span)


def as_cell(cell: Scalar, separator: str) -> Scalar:
    """Numbers as spreadsheets write them: 1,200 and, in a file with no commas between its cells, 1,5."""
    text = cell.text
    if text in _SPREADSHEET_ERRORS:
        raise catalogue.spreadsheet_error(text, cell.span)
    if not text[-1:].isdigit():
        return cell
    if _WIDE_NUMBER.fullmatch(text):
        return Scalar(unicodedata.normalize("NFKC", text), "", cell.span)
    if _SCIENTIFIC.fullmatch(text):
        return Scalar(format(Decimal(text.replace(",", ".")), "f"), "", cell.span)
    has_decimal_commas = separator in ";\t"
    if thousands := _THOUSANDS.fullmatch(text):
        mark, decimals = thousands.groups()
        may_be_decimal = mark in ",." and text.count(mark) == 1 and not decimals
        if may_be_decimal and (separator == ";" or (mark == "," and has_decimal_commas)):
            raise catalogue.doubtful_number(text, text.replace(mark, ""), cell.span)
        if not (may_be_decimal and mark == ".") and not (decimals or "").startswith(mark):
            return Scalar(text.replace(mark, "").replace(",", "."), "", cell.span)
    elif has_decimal_commas and _DECIMAL_COMMA.fullmatch(text):
        return Scalar(text.replace(",", "."), "", cell.span)
    return cell
