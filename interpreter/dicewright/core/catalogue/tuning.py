"""Why a grid or an option cannot be changed as was asked."""

from dicewright.core.problems import Fault
from dicewright.core.wording import listed, shorten


def no_longer_there(name: str) -> Fault:
    return Fault("unknown-name", f'"{shorten(name)}" is no longer there', "The text has changed meanwhile.")


def needs_a_name() -> Fault:
    return Fault("bad-name", "this needs a name", "Type one.")


def name_in_use(name: str) -> Fault:
    return Fault("name-taken", f'there is a "{shorten(name)}" already', "Choose another name.")


def name_is_a_key(name: str) -> Fault:
    return Fault("bad-name", f'"{name}" has its own meaning in a table', f'Write "{name.title()}".')


def needs_a_value(column: str) -> Fault:
    return Fault("missing-field", f"the {shorten(column)} cannot be left empty", "Fill it in.")


def not_totals(text: str) -> Fault:
    message = f'"{shorten(text)}" is not a range' if text else "this needs a range"
    return Fault("bad-range", message, "Write it like 7, 9-11, 8 or below, or 12+.")


def row_swallowed(totals: str, row: str) -> Fault:
    hint = "Move or remove that row first."
    return Fault("ladder-overlap", f'{shorten(totals)} would leave no totals for "{shorten(row)}"', hint)


def rung_split(totals: str, rung: str) -> Fault:
    hint = "Start or end the new range where that rung does."
    return Fault("ladder-overlap", f'{shorten(totals)} would cut "{shorten(rung)}" in two', hint)


def last_row() -> Fault:
    return Fault("bad-row", "the last row cannot be removed", "Add another first.")


def kept_in_a_file(table: str, file: str) -> Fault:
    return Fault("cannot-save", f'the rows of "{shorten(table)}" are kept in {file}', "Change them in that file.")


def only_in_the_text(name: str) -> Fault:
    message = f'the way that "{shorten(name)}" is written does not allow this change here'
    return Fault("cannot-save", message, "Make it in the text.")


def nothing_pasted() -> Fault:
    return Fault("bad-row", "there are no rows here", "Copy some cells in your spreadsheet, and paste them.")


def too_many_columns(found: int, columns: list[str]) -> Fault:
    message = f"the pasted rows have {found} columns, and this table has {len(columns)}"
    return Fault("bad-row", message, f"Its columns are {listed(columns, 'and')}.")


def unknown_heading(heading: str, columns: list[str]) -> Fault:
    message = f'this table has no column "{shorten(heading)}"'
    return Fault("unknown-field", message, f"Its columns are {listed(columns, 'and')}.")


def unreadable_parts(text: str) -> Fault:
    return Fault("yaml", f"{shorten(text)} cannot be read", "Write a list as [1, 2], and a record as {size: 1}.")


def pasted_twice(row: str) -> Fault:
    return Fault("repeated-key", f'"{shorten(row)}" comes twice in the pasted rows', "Leave one of them out.")
