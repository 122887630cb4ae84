"""Functions that make one value of a list."""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import cast

from dicewright.core import limits
from dicewright.core.catalogue import values as faults
from dicewright.core.catalogue.collections import records_among_numbers
from dicewright.core.catalogue.limits import text_too_long
from dicewright.core.display import show
from dicewright.core.sizes import are_small_integers, size_of
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Record, Value
from dicewright.language import kinds, risks, tallies
from dicewright.language.comparisons import find, order
from dicewright.language.functions.registry import Fold, function
from dicewright.language.kinds import Bound, Kind
from dicewright.language.operands import as_list, as_number, holds
from dicewright.language.operators import BINARY, add
from dicewright.language.risks import Risks

_COMMA = Text(", ")


def _fold(step: Callable[[Value, Value], Value], items: Iterable[Value], start: Value) -> Value:
    return reduce(step, items, start)


# ---- Sums and counts


def holds_tallies(list: Kind) -> bool:
    """Is this surely a list of records, whose fields are all known?"""
    items = list.members()
    return items.sorts() == {"record"} and not items.open_fields


def _sum_kind(list: Kind) -> Kind:
    """A sum of `holds_tallies` is taken to have been given all of their fields, as the checker sees to."""
    items = list.members()
    if not items.may_be("number", "truth", "record"):
        raise faults.cannot_sum(items.found())
    if holds_tallies(list):
        return tallies.total_kind(items, list.length())
    numbers = kinds.number(*kinds.product(items.interval(), list.length()), items.interval().whole)
    return kinds.join([numbers, kinds.ANY_TALLY]) if "record" in items.sorts() else numbers


def _sum_risks(list: Kind) -> Risks:
    items = list.members()
    return tallies.tally_risks(items) if items.sorts() == {"record"} else risks.as_number(items)


def add_item(total: Value, item: Value) -> Value:
    return add(total, as_number(item))


def add_any_item(total: Value, item: Value) -> Value:
    """The total is none before the first item, which settles whether it is a number or a record."""
    if total is not None and (type(total) is Record) != (type(item) is Record):
        as_number(total if type(item) is Record else item)
        raise records_among_numbers()
    if type(item) is not Record:
        return add_item(total or 0, item)
    return tallies.total([total, item] if type(total) is Record else [item])


def with_every_field(total: Value, zero: Value) -> Value:
    """The sum of a list of records, which is 0 if the list is empty."""
    return add(zero, total) if type(total) is Record else zero


@function("sum", _sum_kind, _sum_risks, Fold(0, "add item", commutative=True), list="list")
def total(list: Value) -> Value:
    """Its fold is for numbers only. Where an item may be a record, the checker writes "sum of anything"."""
    items = as_list(list)
    if are_small_integers(items):
        return sum(cast("tuple[int, ...]", items))
    records = [item for item in items if type(item) is Record]
    if records and len(records) < len(items):
        _fold(add_item, (item for item in items if type(item) is not Record), 0)  # refuses what is neither
        raise records_among_numbers()
    return tallies.total(records) if records else _fold(add_item, items, 0)


@function("len", lambda list: kinds.number(*list.length()), fold=Fold(0, "increment", commutative=True), list="list")
def length(list: Value) -> Value:
    return len(as_list(list))


# ---- The least and the greatest


def _extreme_kind(pick: Callable[[Iterable[Bound]], Bound], *values: Kind) -> Kind:
    if len(values) == 1:
        if not values[0].may_be("list", "record"):
            raise faults.nothing_to_choose_among(values[0].found())
        return values[0].members()
    for value in values:
        BINARY["<"].kind(values[0], value)
    if not all(value.sorts() == {"number"} for value in values):
        return kinds.join(values)
    lows, highs, wholes = zip(*(value.interval() for value in values), strict=True)
    return kinds.number(pick(lows), pick(highs), all(wholes))


def _extreme_risks(*values: Kind) -> Risks:
    items = values[0].members() if len(values) == 1 else kinds.join(values)
    return risks.ordering(items, items) | risks.unless(len(values) > 1 or values[0].length()[0] > 0, "no-such-item")


def better(side: int, best: Value, item: Value) -> Value:
    """`best` is a list of the best item so far, or empty. `side` is 1 for the greatest, and -1 for the least."""
    return best if best and order(item, as_list(best)[0]) != side else (item,)


def only_item(best: Value) -> Value:
    if not best:
        raise faults.no_extreme()
    return as_list(best)[0]


def _extreme(side: int, values: tuple[Value, ...]) -> Value:
    items = as_list(values[0]) if len(values) == 1 else values
    return only_item(_fold(partial(better, side), items, ()))


@function("min", partial(_extreme_kind, min), _extreme_risks, Fold((), "lesser", "only item"), values="several")
def least(*values: Value) -> Value:
    if len(values) == 2 and type(a := values[0]) is int and type(b := values[1]) is int:
        return a if a < b else b
    return _extreme(-1, values)


@function("max", partial(_extreme_kind, max), _extreme_risks, Fold((), "greater", "only item"), values="several")
def greatest(*values: Value) -> Value:
    if len(values) == 2 and type(a := values[0]) is int and type(b := values[1]) is int:
        return a if a > b else b
    return _extreme(1, values)


# ---- Conditions


def _conditions_kind(list: Kind) -> Kind:
    if not list.members().may_be("truth"):
        raise faults.not_conditions(list.members().found())
    return kinds.TRUTH


def _conditions_risks(list: Kind) -> Risks:
    return risks.as_condition(list.members())


def either(so_far: Value, item: Value) -> Value:
    return TRUE if holds(item) else so_far


def both(so_far: Value, item: Value) -> Value:
    return so_far if holds(item) else FALSE


@function("any", _conditions_kind, _conditions_risks, Fold(FALSE, "either", commutative=True), list="list")
def any_holds(list: Value) -> Value:
    return _fold(either, as_list(list), FALSE)


@function("all", _conditions_kind, _conditions_risks, Fold(TRUE, "both", commutative=True), list="list")
def all_hold(list: Value) -> Value:
    return _fold(both, as_list(list), TRUE)


# ---- Single items, and text


def _item_or_none(list: Kind) -> Kind:
    return kinds.join([list.members(), *([] if list.length()[0] else [kinds.NONE])])


@function("first", _item_or_none, list="list")
def first(list: Value) -> Value:
    return next(iter(as_list(list)), None)


@function("last", _item_or_none, list="list")
def last(list: Value) -> Value:
    return next(reversed(as_list(list)), None)


def _index_kind(list: Kind, item: Kind) -> Kind:
    BINARY["in"].kind(item, list)
    return kinds.join([kinds.number(0, max(0, list.length()[1] - 1)), kinds.NONE])


@function("index", _index_kind, list="list", item="any")
def index(list: Value, item: Value) -> Value:
    return find(as_list(list), item)


@function("join", lambda list, between=kinds.TEXT: kinds.TEXT, list="list", between="text")
def join(list: Value, between: Value = _COMMA) -> Value:
    items = as_list(list)
    check_text(size_of(items) + size_of(between))  # no value is shorter to show than its size
    parts, separator = [show(item) for item in items], show(between)
    check_text(sum(map(len, parts)) + len(separator) * max(0, len(parts) - 1))
    return Text(separator.join(parts))


def check_text(length: int) -> None:
    if length > limits.TEXT_LENGTH:
        raise text_too_long()
