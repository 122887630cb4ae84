"""Tables in CSV, TSV and Markdown files."""

from dicewright.core import limits
from dicewright.core.catalogue.limits import exceeded
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.wording import guess, shorten

_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")


def not_a_table_file(written: str, span: Span) -> Fault:
    if written.lower().endswith(_SPREADSHEETS):
        hint = "Save the sheet as CSV, and name that file."
    else:
        hint = "Name a .csv, .tsv or .md file, or write the rows here: a list such as [a, b], or one on each line."
    return Fault("shape", f'"{shorten(written)}" is neither rows nor a file of them that can be read', hint, span)


def no_such_table_file(written: str, beside: list[str], span: Span) -> Fault:
    """`beside` are the paths of the table files in the same folder."""
    hint = guess(written, beside) or "The path starts from the folder of this ruleset."
    return Fault("unreadable", f'there is no file "{shorten(written, 200)}"', hint, span)


def no_table_on_page(span: Span) -> Fault:
    hint = "A Markdown table has a line of headings between bars, then a line like |---|---|, and then its rows."
    return Fault("shape", "this page has no table", hint, span)


def no_rows_in_file(span: Span) -> Fault:
    return Fault("empty-file", "this table has no rows", "Put headings on one line, and the rows below them.", span)


def broken_quotes(span: Span) -> Fault:
    hint = 'End the cell with ", just before the next separator. Inside such a cell, write each quote twice.'
    return Fault("bad-row", "a cell of this row opens with a quote, and does not end with one", hint, span)


def cell_too_long(span: Span) -> Fault:
    return Fault("limit", "a cell of this row is too long", "Shorten it, or close its quote.", span)


def too_many_cells(span: Span) -> Fault:
    hint = "Split the table, or leave out some columns."
    return exceeded("cells in a table's file", limits.FILE_VALUES, hint).at(span)


def cell_without_heading(cell: str, span: Span) -> Fault:
    hint = "Give the column a heading. If this belongs to the cell before it, put that whole cell in double quotes."
    return Fault("bad-row", f'"{shorten(cell)}" stands in a column that has no heading', hint, span)


def repeated_heading(heading: str, span: Span) -> Fault:
    return Fault("repeated-key", f'two columns have the heading "{shorten(heading)}"', "Rename one of them.", span)


def row_without_key(wanted: str, span: Span) -> Fault:
    hint = f"Put its {wanted} in the first column, or delete the row."
    return Fault("bad-row", f"this row has no {wanted}", hint, span)


def repeated_row(key: str, first_line: int, span: Span) -> Fault:
    message = f'the row "{shorten(key)}" is already on line {first_line}'
    return Fault("repeated-key", message, "Change the first cell of one of them, or delete one.", span)


def doubtful_heading(first: str, table: str, span: Span) -> Fault:
    message = f'"{shorten(first)}" is taken as the heading, and not as a row'
    hint = f"Make the first line {table}, so that it is plainly the heading."
    return Fault("other-meaning", message, hint, span, severity="warning")


def doubtful_number(cell: str, whole: str, span: Span) -> Fault:
    hint = f"Write {whole} if it is that. If it has decimals, write fewer or more than three."
    return Fault("bad-value", f"{cell} may be a whole number, or have three decimals", hint, span)


def spreadsheet_error(cell: str, span: Span) -> Fault:
    hint = "Mend the cell's formula and save the file again. A text that starts with =, + or - needs the format Text."
    return Fault("bad-value", f"{cell} is what a spreadsheet writes when it cannot work out a cell", hint, span)
