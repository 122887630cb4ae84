"""Which table a word names a row of, so that `weapon.rating` can mean `weapons[weapon].rating`."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from dicewright.core.catalogue.writing import row_of_several_tables
from dicewright.core.display import show
from dicewright.core.text import Text
from dicewright.core.values import Record, Value


class Rows(NamedTuple):
    """A table of records, or a ladder as one."""

    section: Literal["tables", "ladders"]
    name: str
    by_word: Record


def rows_holding(tables: Iterable[Rows], words: Collection[Text], column: Value, written: str) -> Rows | None:
    """The one that has all of these words as rows. Of several, it is one with the column, and then the words' own."""
    found = [each for each in tables if all(map(each.by_word.has, words))]
    found = [each for each in found if any(_has_column(each.by_word.get(word), column) for word in words)] or found[:1]
    scales = {word.scale for word in words}
    found = [each for each in found if type(key := each.by_word.keys()[0]) is Text and {key.scale} == scales] or found
    if len(found) > 1:
        raise row_of_several_tables(written, show(column), [each.name for each in found])
    return found[0] if found else None


def is_a_column(tables: Iterable[Rows], column: Value) -> bool:
    return any(_has_column(each.by_word.get(word), column) for each in tables for word in each.by_word.keys()[:1])


def _has_column(row: Value, column: Value) -> bool:
    return type(row) is Record and row.has(column)
