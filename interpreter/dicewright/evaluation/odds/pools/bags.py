"""Making bags, and the symbolic rules of the functions that only rearrange a list."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from dicewright.core.text import Text
from dicewright.core.values import Record, Truth, Value, is_number
from dicewright.evaluation.odds.pools.circuit import Circuit, Gate
from dicewright.evaluation.odds.pools.network import Network
from dicewright.evaluation.odds.pools.scalars import comparison
from dicewright.evaluation.odds.pools.symbolic import (
    Bag,
    Fields,
    Integer,
    NoRule,
    OneOf,
    Segment,
    Symbolic,
    all_known,
    as_one_of,
    is_known,
    number_gate,
)
from dicewright.language.comparisons import ascending, groups

_MOST_OPTIONS = 300  # of one item, or of the ends of a range

Tally = dict[Value, Gate]  # the copies of each item


def listed(circuit: Circuit, items: Sequence[Symbolic]) -> Bag:
    segments = [Segment(item, circuit.one) for item in items]
    return Bag(segments, circuit.constant(len(items)), by_face=all_known(items))


def of_segments(circuit: Circuit, segments: Iterable[Segment], most: int, in_order: bool, by_face: bool) -> Bag:
    """It has at most so many items."""
    present = [segment for segment in segments if segment.copies is not circuit.zero]
    return Bag(present, circuit.within(circuit.total([copies for _, copies in present]), 0, most), in_order, by_face)


def as_bag(circuit: Circuit, value: Symbolic) -> Bag:
    """A record gives its keys."""
    if type(value) is Bag:
        return value
    if type(value) is tuple:
        return listed(circuit, value)
    if type(value) is Record or type(value) is Fields:
        return listed(circuit, value.shape.keys)
    if type(value) is not OneOf or len(value.options) > _MOST_OPTIONS:
        raise NoRule
    bags = [as_bag(circuit, option) for option in value.options]
    chosen = (scaled(circuit, bag, circuit.equals(value.place, place)) for place, bag in enumerate(bags))
    segments = [segment for part in chosen for segment in part]
    return of_segments(circuit, segments, max(bag.length.high for bag in bags), True, False)


def scaled(circuit: Circuit, bag: Bag, factor: Gate) -> list[Segment]:
    return [Segment(item, circuit.product(copies, factor)) for item, copies in bag.segments]


def with_known_items(circuit: Circuit, bag: Bag) -> list[tuple[Value, Gate]]:
    """A segment for each value that an item can have."""
    segments: list[tuple[Value, Gate]] = []
    for item, copies in bag.segments:
        if is_known(item):
            segments.append((item, copies))
            continue
        choice = as_one_of(circuit, item, _MOST_OPTIONS)
        for place, option in enumerate(choice.options):
            is_it = (
                comparison("==", circuit, item, option)
                if type(item) is Integer
                else circuit.equals(choice.place, place)
            )
            segments.append((option, circuit.product(copies, is_it)))
    return segments


def tally(circuit: Circuit, bag: Bag) -> Tally:
    parts: dict[Value, list[Gate]] = {}
    for item, copies in with_known_items(circuit, bag):
        parts.setdefault(item, []).append(copies)
    most = bag.length.high
    return {
        item: each[0] if len(each) == 1 else circuit.within(circuit.total(each), 0, most)
        for item, each in parts.items()
    }


def check_distinct(items: Iterable[Value]) -> None:
    """Where two items are equal in the language but not the same, such as 1 and true, their order may matter."""
    distinct = tuple(set(items))
    if len(groups(distinct)) < len(distinct):
        raise NoRule


def _equals_are_adjacent(bag: Bag) -> bool:
    runs = [item for item, _ in groupby(item for item, _ in bag.segments)]
    return bag.in_order and all_known(runs) and len(runs) == len(set(runs))


def ranked(items: Sequence[Value]) -> list[int]:
    """Their places in ascending order, if any few of them have that order on their own too."""
    are_numbers = all(map(is_number, items)) or all(type(item) is Truth for item in items)
    are_words = len({item.scale if type(item) is Text else item for item in items}) == 1 and type(items[0]) is Text
    are_lists = all(type(item) is tuple and all(map(is_number, item)) for item in items)
    if not (are_numbers or are_words or are_lists):
        raise NoRule
    return ascending(items)


def sorted_tally(circuit: Circuit, bag: Bag) -> Tally:
    copies = tally(circuit, bag)
    check_distinct(items := list(copies))
    return {items[place]: copies[items[place]] for place in ranked(items)}


def are_ascending(items: Sequence[Symbolic]) -> bool:
    numbers = [item for item in items if type(item) is int]
    return len(numbers) == len(items) and all(a <= b for a, b in pairwise(numbers))


def items_of(bag: Bag) -> list[Symbolic]:
    return [item for item, _ in bag.segments]


# ---- Rules


def sort(network: Network, items: Symbolic, by: Symbolic = None) -> Bag:
    circuit = network.circuit
    bag = as_bag(circuit, items)
    if by is None:
        segments = [Segment(*each) for each in sorted_tally(circuit, bag).items()]
        return Bag(segments, bag.length, True, bag.by_face and all_known(items_of(bag)))
    keyed = as_bag(circuit, by)
    keys = items_of(keyed)
    are_paired = [copies for _, copies in bag.segments] == [copies for _, copies in keyed.segments]
    if not are_paired or not all_known(keys) or not ((bag.in_order and keyed.in_order) or keyed.made_from is bag):
        raise NoRule
    has_ties = len(groups(tuple(keys))) < len(keys)
    return Bag([bag.segments[place] for place in ranked(keys)], bag.length, bag.in_order or not has_ties)


def in_any_order(network: Network, items: Symbolic) -> Bag:
    if type(items) is not Bag:
        raise NoRule
    return loosened(network.circuit, items)


def loosened(circuit: Circuit, bag: Bag) -> Bag:
    """For a reader to whom any order is as good."""
    if not all_known(items_of(bag)):
        return Bag(bag.segments, bag.length)
    return Bag([Segment(*each) for each in tally(circuit, bag).items()], bag.length, True, bag.by_face)


def reverse(network: Network, items: Symbolic) -> Bag:
    bag = as_bag(network.circuit, items)
    return replace(bag, segments=bag.segments[::-1], stretch=None)


def joined(network: Network, first: Symbolic, second: Symbolic) -> Bag:
    a, b = (_as_list(network.circuit, each) for each in (first, second))
    length = network.circuit.total([a.length, b.length])
    return Bag(a.segments + b.segments, length, a.in_order and b.in_order, a.by_face and b.by_face)


def _as_list(circuit: Circuit, value: Symbolic) -> Bag:
    if type(value) not in (Bag, tuple) and not (type(value) is OneOf and set(map(type, value.options)) == {tuple}):
        raise NoRule
    return as_bag(circuit, value)


def difference(network: Network, first: Symbolic, second: Symbolic) -> Bag:
    circuit = network.circuit
    bag = _as_list(circuit, first)
    had, taken = tally(circuit, bag), tally(circuit, _as_list(circuit, second))
    check_distinct([*had, *taken])
    left = [
        Segment(item, circuit.greatest([circuit.zero, circuit.difference(copies, taken.get(item, circuit.zero))]))
        for item, copies in had.items()
    ]
    return of_segments(circuit, left, bag.length.high, _equals_are_adjacent(bag), bag.by_face)


def without(network: Network, items: Symbolic, item: Symbolic) -> Bag:
    return difference(network, as_bag(network.circuit, items), listed(network.circuit, [item]))


def unique(network: Network, items: Symbolic) -> Bag:
    circuit = network.circuit
    bag = as_bag(circuit, items)
    shows: dict[Value, list[Gate]] = {}
    for item, copies in with_known_items(circuit, bag):
        shows.setdefault(item, []).append(circuit.at_least(copies, 1))
    check_distinct(shows)
    once = [Segment(item, circuit.greatest(each)) for item, each in shows.items()]
    return of_segments(circuit, once, bag.length.high, _equals_are_adjacent(bag), bag.by_face)


def flatten(network: Network, lists: Symbolic) -> Bag:
    circuit = network.circuit
    outer = as_bag(circuit, lists)
    parts = [(as_bag(circuit, item), copies) for item, copies in outer.segments]
    in_order = outer.in_order and all(
        part.in_order and (copies.high <= 1 or len(part.segments) <= 1) for part, copies in parts
    )
    segments = [segment for part, copies in parts for segment in scaled(circuit, part, copies)]
    longest = max((part.length.high for part, _ in parts), default=0)
    return of_segments(circuit, segments, outer.length.high * longest, in_order, False)


def through(network: Network, first: Symbolic, last: Symbolic) -> Bag:
    circuit = network.circuit
    low, high = number_gate(circuit, first), number_gate(circuit, last)
    if high.high - low.low > _MOST_OPTIONS:
        raise NoRule
    segments = [
        Segment(
            number, circuit.least([comparison("<=", circuit, first, number), comparison(">=", circuit, last, number)])
        )
        for number in range(low.low, high.high + 1)
    ]
    return of_segments(circuit, segments, len(segments), True, False)
