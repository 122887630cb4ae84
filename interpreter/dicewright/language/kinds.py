"""What the checker knows of a value before anything runs: a set that holds every value it could be.

A kind may hold too much, never too little. So "no value of this kind would do" is a certain error, and "every value
of this kind would do" is a proof that the validator need not search for a counter-example. Kinds are the abstract
domain of an abstract interpretation: numbers are intervals, and `join` is the least upper bound.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import compress
from typing import NamedTuple, assert_never

from dicewright.core.catalogue.values import Found
from dicewright.core.collisions import check_collisions
from dicewright.core.deadline import checkpoint
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Character, Formula, KeyMap, Number, Record, Sort, Truth, Value
from dicewright.core.wording import listed

INF = math.inf
Bound = Number | float  # a float only when it is infinite
_FAR = 10**15
_DEEPEST = 5
_SORTS: tuple[Sort, ...] = ("number", "truth", "none", "text", "list", "record", "character", "dice")


Lineage = tuple[str, ...]  # of a kind of sheet: the kinds that it extends, and then its own name


class Interval(NamedTuple):
    low: Bound
    high: Bound
    whole: bool = True

    def join(self, other: Interval) -> Interval:
        return Interval(min(self.low, other.low), max(self.high, other.high), self.whole and other.whole)


class Kind(NamedTuple):
    unknown: bool = False
    numbers: Interval | None = None
    truths: frozenset[Truth] = frozenset()
    none: bool = False
    words: frozenset[Text] = frozenset()
    any_text: bool = False
    declared: bool = False  # `words` are all the choices of a declared type
    items: Kind | None = None  # set for a list, which has from sizes[0] to sizes[1] items
    sizes: tuple[Bound, Bound] = (0, 0)
    fields: KeyMap[Kind] | None = None
    ragged: bool = False  # a record of this kind may lack some of the `fields`
    open_fields: bool = False  # and it may have any others, which hold numbers
    sheets: frozenset[Lineage] = frozenset()  # it may be a sheet of one of these kinds, or of one that extends it
    dice: bool = False  # a formula
    depth: int = 0  # of lists and records inside each other
    parts: int = 0  # how many kinds of items and fields are inside, which is what working with this one costs

    @property
    def character(self) -> bool:
        return bool(self.sheets)

    def sorts(self) -> set[Sort]:
        """The sorts of value that this may be. Empty for a value that never comes about."""
        if self.unknown:
            return set(_SORTS)
        is_text, is_list, is_record = self.words or self.any_text, self.items is not None, self.fields is not None
        present = self.numbers, self.truths, self.none, is_text, is_list, is_record, self.sheets, self.dice
        return set(compress(_SORTS, present))

    def may_be(self, *sorts: Sort) -> bool:
        present = self.sorts()
        return not present or not present.isdisjoint(sorts)

    def is_only(self, *sorts: Sort) -> bool:
        return self.sorts().issubset(sorts)

    def has_only_known_words(self) -> bool:
        return self.is_only("text") and not self.any_text

    def word_keys(self) -> set[str]:
        return {word.key for word in self.words}

    def describe(self) -> str:
        sheets = listed(sorted(map(a_sheet, self.sheets))) or SORT_NAMES["character"]
        return listed(name for sort, name in (SORT_NAMES | {"character": sheets}).items() if sort in self.sorts())

    def found(self) -> Found:
        return Found(self.describe(), self.sorts())

    def interval(self) -> Interval:
        """The numbers that this counts as in arithmetic."""
        parts = [Interval(int(truth is TRUE), int(truth is TRUE)) for truth in self.truths]
        parts += [self.numbers] if self.numbers else []
        return Interval(-INF, INF, False) if self.unknown or not parts else reduce(Interval.join, parts)

    def members(self) -> Kind:
        """What iterating gives: a list's items, or a record's keys."""
        if self.unknown or self.open_fields:
            return ANY
        return join([self.items or NOTHING, of_values(self.fields)]) if self.fields else self.items or NOTHING

    def length(self) -> tuple[Bound, Bound]:
        return self.sizes if self.is_only("list") else (0, INF)


def a_sheet(lineage: Lineage) -> str:
    noun = lineage[-1].replace("_", " ")
    return f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}"


SORT_NAMES: dict[Sort, str] = {
    "number": "a number",
    "truth": "true or false",
    "text": "text",
    "list": "a list",
    "record": "a record",
    "character": "a character",
    "dice": "dice that are not yet rolled",
    "none": "none",
}

NOTHING = Kind()
ANY = Kind(unknown=True)
NONE = Kind(none=True)
TRUTH = Kind(truths=frozenset({TRUE, FALSE}))
TEXT = Kind(any_text=True)
CHARACTER = Kind(sheets=frozenset({("character",)}))
DICE = Kind(dice=True)
ANY_NUMBER = Kind(numbers=Interval(-INF, INF, whole=False))
ANY_TALLY = Kind(fields=KeyMap(), ragged=True, open_fields=True, depth=1)  # any record of numbers


def number(low: Bound = -INF, high: Bound = INF, whole: bool = True) -> Kind:
    """Bounds are rounded outwards, and far ones become infinite, so that sums of them stay cheap."""
    least = -INF if low < -_FAR else _FAR if low > _FAR else math.floor(low)
    most = INF if high > _FAR else -_FAR if high < -_FAR else math.ceil(high)
    return Kind(numbers=Interval(least, most, whole))


def product(a: tuple[Bound, ...], b: tuple[Bound, ...]) -> tuple[Bound, Bound]:
    """The bounds of a product, from the first two items of each factor's. Here 0 times infinity is 0."""
    corners = [x * y if x and y else 0 for x in a[:2] for y in b[:2]]
    return min(corners), max(corners)


def truth(can_hold: bool, can_fail: bool) -> Kind:
    return Kind(truths=frozenset([TRUE] * can_hold + [FALSE] * can_fail))


def list_of(items: Kind, fewest: Bound = 0, most: Bound = INF) -> Kind:
    items = items if items.depth < _DEEPEST else ANY
    sizes = _FAR if fewest > _FAR else math.floor(fewest), math.ceil(most) if most < _FAR else INF
    return Kind(items=items, sizes=sizes, depth=items.depth + 1, parts=items.parts + 1)


def sheet_of(lineage: Lineage) -> Kind:
    return Kind(sheets=frozenset({lineage}))


def extends(lineage: Lineage, other: Lineage) -> bool:
    """Is the first kind of sheet the other, or one that extends it?"""
    return lineage[: len(other)] == other


def record_of(fields: Mapping[Value, Kind] | Iterable[tuple[Value, Kind]]) -> Kind:
    pairs = fields.items() if isinstance(fields, Mapping) else fields
    bounded = [(key, kind if kind.depth < _DEEPEST else ANY) for key, kind in pairs]
    depth = 1 + max((kind.depth for _, kind in bounded), default=0)
    return Kind(fields=KeyMap(bounded), depth=depth, parts=sum(1 + kind.parts for _, kind in bounded))


def of_value(value: Value) -> Kind:
    match value:
        case Text():
            return Kind(words=frozenset({value}))
        case Truth():
            return Kind(truths=frozenset({value}))
        case int() | Fraction():
            return _of_number(value)
        case tuple():
            return list_of(of_values(value), len(value), len(value))
        case Record():
            checkpoint()
            return record_of((key, of_value(item)) for key, item in value.items())
        case Character():
            return sheet_of(value.lineage)
        case Formula():
            return DICE
        case None:
            return NONE
        case _:
            assert_never(value)


@lru_cache(maxsize=1024)
def _of_number(value: Number) -> Kind:
    """The cells of a large table mostly repeat, and so share their kinds."""
    return number(value, value, type(value) is int)


def of_values(values: Iterable[Value]) -> Kind:
    """The kind that holds all of these values."""
    distinct: dict[Value, None] = {}
    for value in values:
        if value not in distinct:
            distinct[value] = None
            check_collisions(distinct)
    words = frozenset(value for value in distinct if type(value) is Text)
    integers = [value for value in distinct if type(value) is int]
    others = [of_value(value) for value in distinct if type(value) not in (Text, int)]
    return join([Kind(words=words), *others, *([number(min(integers), max(integers))] if integers else [])])


def join(kinds: Iterable[Kind]) -> Kind:
    """The kind that holds all of these."""
    parts = list({id(kind): kind for kind in kinds if kind is not NOTHING}.values())
    if len(parts) <= 1:
        return parts[0] if parts else NOTHING
    if any(part.unknown for part in parts):
        return ANY
    checkpoint()
    numbers = [part.numbers for part in parts if part.numbers]
    lists = [part for part in parts if part.items is not None]
    items = join(part.items or NOTHING for part in lists) if lists else None
    records = [part.fields for part in parts if part.fields is not None]
    fields, open_fields = _join_fields(records), any(part.open_fields for part in parts)
    if fields and open_fields:
        fields = KeyMap((key, join([kind, ANY_NUMBER])) for key, kind in fields.items())
    return Kind(
        numbers=reduce(Interval.join, numbers) if numbers else None,
        truths=frozenset().union(*(part.truths for part in parts)),
        none=any(part.none for part in parts),
        words=frozenset().union(*(part.words for part in parts)),
        any_text=any(part.any_text for part in parts),
        declared=any(part.declared for part in parts),
        items=items,
        sizes=(min(part.sizes[0] for part in lists), max(part.sizes[1] for part in lists)) if lists else (0, 0),
        fields=fields,
        ragged=any(part.ragged for part in parts) or any(len(each) < len(fields or ()) for each in records),
        open_fields=open_fields,
        sheets=frozenset().union(*(part.sheets for part in parts)),
        dice=any(part.dice for part in parts),
        depth=max(part.depth for part in parts),
        parts=sum(1 + inner.parts for inner in (*(fields or {}).values(), *([items] if items else []))),
    )


def _join_fields(records: list[KeyMap[Kind]]) -> KeyMap[Kind] | None:
    if len(records) <= 1:
        return records[0] if records else None
    columns: KeyMap[list[Kind]] = KeyMap()
    for fields in records:
        checkpoint()
        for key, kind in fields.items():
            columns.setdefault(key, []).append(kind)
    return KeyMap((key, join(column)) for key, column in columns.items())


def finite(bound: Bound) -> Number | None:
    return None if isinstance(bound, float) else bound
