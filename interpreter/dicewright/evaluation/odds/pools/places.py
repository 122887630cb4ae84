"""The symbolic rules of reading a list by place."""

from itertools import accumulate

from dicewright.core.catalogue import values as faults
from dicewright.core.text import Text
from dicewright.core.values import Value
from dicewright.evaluation.odds.pools import bags
from dicewright.evaluation.odds.pools.bags import are_ascending, as_bag, items_of, with_known_items
from dicewright.evaluation.odds.pools.circuit import Circuit, Gate
from dicewright.evaluation.odds.pools.merging import either
from dicewright.evaluation.odds.pools.network import Network
from dicewright.evaluation.odds.pools.scalars import from_thresholds
from dicewright.evaluation.odds.pools.symbolic import (
    Bag,
    NoRule,
    Segment,
    Symbolic,
    Threshold,
    first_places,
    is_whole,
    number_gate,
    one_of,
    whole,
    whole_gate,
)

_FEW = 8  # items, which are found one by one


def _running_totals(circuit: Circuit, bag: Bag) -> list[Gate]:
    """The number of items before each segment, and after the last."""

    def add(total: Gate, copies: Gate) -> Gate:
        return circuit.within(circuit.total([total, copies]), 0, bag.length.high)

    return list(accumulate([copies for _, copies in bag.segments], add, initial=circuit.zero))


def _item_at(network: Network, bag: Bag, place: Gate) -> Symbolic:
    """Where the list has no item at that place, this gives any of its items."""
    circuit = network.circuit
    if bag.stretch and place.is_constant:
        bag, place = bag.stretch.part(place.low, place.low + 1), circuit.zero
    if not bag.segments:
        return None
    if bag.length.high <= 1 and not bag.in_order:
        bag = bags.loosened(circuit, bag)
    if not bag.in_order:
        raise NoRule
    before = 0
    for item, copies in bag.segments if place.is_constant else ():
        if not copies.is_constant:
            break
        if (before := before + copies.low) > place.low:
            return item
    segments = with_known_items(circuit, bag)
    items = [item for item, _ in segments]
    bag = Bag([Segment(*each) for each in segments], bag.length, True, bag.by_face)
    if place.is_constant and not (bag.by_face and (are_ascending(items) or are_ascending(items[::-1]))):
        wanted = place.low
        found = circuit.apply(
            lambda places: places[wanted] if len(places) > wanted else 0,
            [first_places(circuit, bag.segments, wanted + 1)],
            high=len(items) - 1,
        )
        return one_of(circuit, items, found)
    is_past = [circuit.at_least(circuit.difference(place, total), 0) for total in _running_totals(circuit, bag)[1:-1]]
    if all(map(is_whole, items)):
        if are_ascending(items):
            return _by_thresholds(circuit, items, is_past)
        if are_ascending(items[::-1]):
            return _by_thresholds(circuit, items[::-1], [circuit.negation(each) for each in reversed(is_past)])
    return one_of(circuit, items, circuit.total(is_past))


def _by_thresholds(circuit: Circuit, numbers: list[Value], is_reached: list[Gate]) -> Symbolic:
    firsts: dict[int, Gate] = {}
    for number, reached in zip(numbers, [circuit.one, *is_reached], strict=True):
        firsts.setdefault(whole_gate(circuit, number).low, reached)
    return from_thresholds(circuit, [Threshold(*each) for each in firsts.items()])


def item_at(network: Network, bag: Bag, key: Symbolic) -> Symbolic:
    circuit = network.circuit
    place = whole_gate(circuit, key)
    is_there = circuit.least([circuit.at_least(place, 0), circuit.at_least(circuit.difference(bag.length, place), 1)])
    network.require(is_there, faults.no_such_item, bag.length, place)
    return _item_at(network, bag, place)


def first(network: Network, items: Symbolic) -> Symbolic:
    circuit = network.circuit
    bag = as_bag(circuit, items)
    if bag.length is circuit.zero:
        return None
    return either(circuit, circuit.at_least(bag.length, 1), _item_at(network, bag, circuit.zero), None)


def last(network: Network, items: Symbolic) -> Symbolic:
    bag = as_bag(network.circuit, items)
    if bag.stretch and bag.length.low:
        return _item_at(network, bag, network.circuit.constant(bag.length.low - 1))
    return first(network, bags.reverse(network, bag))


def extreme(is_greatest: bool, network: Network, items: Symbolic) -> Symbolic:
    circuit = network.circuit
    bag = as_bag(circuit, items)
    if any(type(item) is Text and item.scale is None for item in items_of(bag)):
        raise NoRule  # such words can be sorted, but none is the greater
    network.require(circuit.at_least(bag.length, 1), faults.no_extreme)
    if bag.by_face or not all(map(is_whole, items_of(bag))):
        in_order = bags.sort(network, bag)
        if any(type(item) is Text and item.scale is None for item in items_of(in_order)):
            raise NoRule
        return _item_at(network, bags.reverse(network, in_order) if is_greatest else in_order, circuit.zero)
    gates = [whole_gate(circuit, item) for item in items_of(bag)]
    worst = circuit.constant(min(each.low for each in gates) if is_greatest else max(each.high for each in gates))
    present = zip(gates, bag.segments, strict=True)
    each = [circuit.select(circuit.at_least(copies, 1), gate, worst) for gate, (_, copies) in present]
    return whole(circuit.greatest(each) if is_greatest else circuit.least(each))


def _amount(network: Network, n: Symbolic) -> Gate:
    circuit = network.circuit
    amount = number_gate(circuit, n)
    network.require(circuit.at_least(amount, 0), faults.negative_length, amount)
    return circuit.greatest([amount, circuit.zero])


def _taken(circuit: Circuit, bag: Bag, amount: Gate) -> list[Gate]:
    """How many copies of each segment are among the first so many items."""
    if not bag.in_order:
        raise NoRule
    capped = [circuit.least([total, amount]) for total in _running_totals(circuit, bag)]
    return [
        circuit.within(circuit.difference(after, before), 0, min(amount.high, copies.high))
        for before, after, (_, copies) in zip(capped, capped[1:], bag.segments, strict=False)
    ]


def _with_copies(circuit: Circuit, bag: Bag, copies: list[Gate], length: Gate) -> Bag:
    segments = [
        Segment(item, each) for item, each in zip(items_of(bag), copies, strict=True) if each is not circuit.zero
    ]
    return Bag(segments, length, True, bag.by_face)


def take(network: Network, items: Symbolic, n: Symbolic) -> Bag:
    circuit = network.circuit
    bag, amount = as_bag(circuit, items), _amount(network, n)
    if bag.stretch and amount.is_constant:
        return bag.stretch.part(0, amount.low)
    length = circuit.least([bag.length, amount])
    if not bag.by_face and amount.is_constant and amount.low <= _FEW and len(bag.segments) > _FEW:
        places = range(min(amount.low, bag.length.high))
        each = [(_item_at(network, bag, circuit.constant(at)), circuit.at_least(bag.length, at + 1)) for at in places]
        return Bag([Segment(*segment) for segment in each], length)
    return _with_copies(circuit, bag, _taken(circuit, bag, amount), length)


def skip(network: Network, items: Symbolic, n: Symbolic) -> Bag:
    circuit = network.circuit
    bag, amount = as_bag(circuit, items), _amount(network, n)
    if bag.stretch and amount.is_constant:
        return bag.stretch.part(amount.low, bag.length.high)
    pairs = zip(bag.segments, _taken(circuit, bag, amount), strict=True)
    left = [circuit.within(circuit.difference(copies, taken), 0, copies.high) for (_, copies), taken in pairs]
    length = circuit.greatest([circuit.zero, circuit.difference(bag.length, amount)])
    return _with_copies(circuit, bag, left, length)


def lowest(network: Network, items: Symbolic, n: Symbolic = 1) -> Bag:
    return take(network, bags.sort(network, items), n)


def highest(network: Network, items: Symbolic, n: Symbolic = 1) -> Bag:
    return bags.reverse(network, take(network, bags.reverse(network, bags.sort(network, items)), n))


def without_lowest(network: Network, items: Symbolic, n: Symbolic) -> Bag:
    return skip(network, bags.sort(network, items), n)


def without_highest(network: Network, items: Symbolic, n: Symbolic) -> Bag:
    return bags.reverse(network, skip(network, bags.reverse(network, bags.sort(network, items)), n))
