"""The symbolic rules of the functions that count, add up, compare or find patterns in a list."""

from collections.abc import Sequence

from dicewright.core.values import Record, Value
from dicewright.evaluation.odds.pools.bags import are_ascending, as_bag, items_of, of_segments, sorted_tally, tally
from dicewright.evaluation.odds.pools.circuit import Circuit, Gate
from dicewright.evaluation.odds.pools.network import Network
from dicewright.evaluation.odds.pools.scalars import comparison, known
from dicewright.evaluation.odds.pools.symbolic import (
    Bag,
    Fields,
    NoRule,
    Segment,
    Symbolic,
    as_fields,
    condition_gate,
    number_gate,
    record_of,
    whole,
)
from dicewright.language import tallies
from dicewright.language.functions.pools import RUN_OF_FACES, SET_OF_FACES, by_rank
from dicewright.language.names import Comparator


def weighted_sum(circuit: Circuit, bag: Bag, amounts: Sequence[Gate]) -> Gate:
    """Of an amount for each segment."""
    pairs = list(zip(amounts, bag.segments, strict=True))
    terms = [(a.low, copies) if a.is_constant else (1, circuit.product(a, copies)) for a, (_, copies) in pairs]
    least, greatest = min([0, *(each.low for each in amounts)]), max([0, *(each.high for each in amounts)])
    return circuit.within(circuit.linear(terms), least * bag.length.high, greatest * bag.length.high)


def total(network: Network, items: Symbolic) -> Symbolic:
    circuit = network.circuit
    bag = as_bag(circuit, items)
    return whole(weighted_sum(circuit, bag, [number_gate(circuit, item) for item in items_of(bag)]))


def total_of_records(network: Network, items: Symbolic, zero: Symbolic) -> Symbolic:
    """With every field of the record `zero`, which has all that they may have."""
    circuit = network.circuit
    bag = as_bag(circuit, items)
    if type(zero) is not Record:
        raise NoRule
    records = [as_fields(item) for item in items_of(bag)]
    shape = tallies.combine(zero, zero).shape
    columns = [[circuit.zero] * len(records) for _ in shape.keys]
    for row, record in enumerate(records):
        if not all(map(zero.has, record.shape.keys)):
            raise NoRule
        for place, amount in zip(shape.places_of(record.shape), record.values, strict=True):
            columns[place][row] = number_gate(circuit, amount)
    return record_of(shape, [whole(weighted_sum(circuit, bag, column)) for column in columns])


def length(network: Network, items: Symbolic) -> Symbolic:
    return whole(as_bag(network.circuit, items).length)


def count(network: Network, comparator: Comparator, items: Symbolic, target: Symbolic) -> Symbolic:
    circuit = network.circuit
    bag = as_bag(circuit, items)
    return whole(weighted_sum(circuit, bag, [comparison(comparator, circuit, item, target) for item in items_of(bag)]))


def _any_of(circuit: Circuit, bag: Bag, conditions: Sequence[Gate]) -> Gate:
    pairs = zip(conditions, bag.segments, strict=True)
    present = [(holds, copies) for holds, (_, copies) in pairs if holds is not circuit.zero]
    if bag.by_face and all(holds is circuit.one for holds, _ in present):
        return circuit.at_least(circuit.total([copies for _, copies in present]), 1)  # neighbouring faces become one
    return circuit.greatest([circuit.least([holds, circuit.at_least(copies, 1)]) for holds, copies in present])


def any_is(wanted: bool, network: Network, items: Symbolic) -> Symbolic:
    """`any`, or if false is wanted, `all`."""
    circuit = network.circuit
    bag = as_bag(circuit, items)
    conditions = [condition_gate(circuit, item) for item in items_of(bag)]
    found = _any_of(circuit, bag, conditions if wanted else list(map(circuit.negation, conditions)))
    return whole(found if wanted else circuit.negation(found), is_truth=True)


def contains(wanted: bool, network: Network, item: Symbolic, items: Symbolic) -> Symbolic:
    circuit = network.circuit
    if type(items) is Record or type(items) is Fields:
        raise NoRule  # keys match in a way of their own
    bag = as_bag(circuit, items)
    found = _any_of(circuit, bag, [comparison("==", circuit, each, item) for each in items_of(bag)])
    return whole(found if wanted else circuit.negation(found), is_truth=True)


def compared(comparator: Comparator, network: Network, first: Symbolic, second: Symbolic) -> Symbolic:
    """Two lists of numbers that are sorted the same way. The first face of which they have unlike numbers decides."""
    circuit = network.circuit
    if not {type(first), type(second)} <= {Bag, tuple}:
        raise NoRule
    pair = [as_bag(circuit, first), as_bag(circuit, second)]
    falling = all(are_ascending(items_of(bag)[::-1]) for bag in pair)
    if not all(bag.in_order for bag in pair) or not (falling or all(are_ascending(items_of(bag)) for bag in pair)):
        raise NoRule
    a, b = (tally(circuit, bag) for bag in (pair if comparator in (">", "<=") else pair[::-1]))
    faces = sorted(a.keys() | b.keys(), key=lambda face: number_gate(circuit, face).low, reverse=falling)
    tied, ways_ahead, (a_left, b_left) = circuit.one, [], (circuit.total(each.values()) for each in (a, b))
    for face in faces:
        mine, theirs = a.get(face, circuit.zero), b.get(face, circuit.zero)
        a_left, b_left = circuit.difference(a_left, mine), circuit.difference(b_left, theirs)
        more, fewer = (circuit.at_least(circuit.difference(x, y), 1) for x, y in ((mine, theirs), (theirs, mine)))
        if not falling:  # the list that moves on to a higher face is ahead, and the one that ends is behind
            ends = circuit.negation(circuit.at_least(b_left, 1))
            more = circuit.greatest([circuit.least([more, ends]), circuit.least([fewer, circuit.at_least(a_left, 1)])])
        ways_ahead.append(circuit.least([tied, more]))
        tied = circuit.least([tied, circuit.equals(circuit.difference(mine, theirs), 0)])
    holds = tied if comparator in ("==", "!=") else circuit.greatest(ways_ahead)
    return whole(holds if comparator in ("==", "<", ">") else circuit.negation(holds), is_truth=True)


# ---- Patterns


def sets(network: Network, dice: Symbolic) -> Bag:
    circuit = network.circuit
    bag = as_bag(circuit, dice)
    highest_first = list(sorted_tally(circuit, bag).items())[::-1]
    sizes = range(min(bag.length.high, max((copies.high for _, copies in highest_first), default=0)), 1, -1)
    segments = [
        Segment(SET_OF_FACES.record([size, face]), circuit.equals(copies, size))
        for size in sizes
        for face, copies in highest_first
        if size <= copies.high
    ]
    how_many = circuit.total([circuit.at_least(copies, 2) for _, copies in highest_first])
    return Bag(segments, circuit.within(how_many, 0, bag.length.high // 2))


def runs(network: Network, dice: Symbolic) -> Bag:
    circuit = network.circuit
    bag = as_bag(circuit, dice)
    copies = sorted_tally(circuit, bag)
    known("runs", tuple(copies))
    faces: dict[int, Value] = by_rank(tuple(copies))
    if not all(face in copies for face in faces.values()):
        raise NoRule
    shows = {rank: circuit.at_least(copies[face], 1) for rank, face in faces.items()}
    lacks = {rank: circuit.negation(each) for rank, each in shows.items()}
    found: list[tuple[int, int, Gate]] = []
    for low in faces:
        unbroken = circuit.least([lacks.get(low - 1, circuit.one), shows[low]])
        for high in range(low + 1, low + bag.length.high):
            if high not in faces:
                break
            unbroken = circuit.least([unbroken, shows[high]])
            found.append((high - low + 1, high, circuit.least([unbroken, lacks.get(high + 1, circuit.one)])))
    found.sort(key=lambda run: run[:2], reverse=True)
    segments = [
        Segment(RUN_OF_FACES.record([size, faces[high - size + 1], faces[high]]), is_run)
        for size, high, is_run in found
    ]
    return of_segments(circuit, segments, bag.length.high // 2, True, False)
