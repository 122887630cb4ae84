"""One symbolic value for what two branches give."""

from contextlib import suppress

from dicewright.core.values import Record
from dicewright.evaluation.odds.pools.bags import are_ascending, as_bag, items_of, scaled
from dicewright.evaluation.odds.pools.circuit import Circuit, Gate
from dicewright.evaluation.odds.pools.network import Unsupported
from dicewright.evaluation.odds.pools.symbolic import (
    Bag,
    Fields,
    NoRule,
    Opaque,
    Segment,
    Symbolic,
    as_fields,
    as_one_of,
    is_truth,
    is_whole,
    number_gate,
    one_of,
    record_of,
    value_gate,
    whole,
)

_MOST_OPTIONS = 2_000


def either(circuit: Circuit, condition: Gate, a: Symbolic, b: Symbolic) -> Symbolic:
    """The first if the condition holds, and otherwise the second."""
    if a is b or condition.is_constant:
        return b if condition is circuit.zero else a
    if (is_whole(a) and is_whole(b)) or (is_truth(a) and is_truth(b)):
        return whole(circuit.select(condition, number_gate(circuit, a), number_gate(circuit, b)), is_truth(a))
    if {type(a), type(b)} <= {Bag, tuple}:
        return _either_bag(circuit, condition, as_bag(circuit, a), as_bag(circuit, b))
    if {type(a), type(b)} <= {Fields, Record} and (x := as_fields(a)).shape is (y := as_fields(b)).shape:
        return record_of(x.shape, [either(circuit, condition, *pair) for pair in zip(x.values, y.values, strict=True)])
    with suppress(NoRule):
        first, second = as_one_of(circuit, a, _MOST_OPTIONS), as_one_of(circuit, b, _MOST_OPTIONS)
        place = circuit.select(condition, first.place, circuit.linear([(1, second.place)], len(first.options)))
        return one_of(circuit, [*first.options, *second.options], place)
    try:
        gates = [condition, value_gate(circuit, a), value_gate(circuit, b)]
    except Unsupported:
        return Opaque(None)  # it may never be read
    return Opaque(circuit.apply(lambda holds, then, otherwise: then if holds else otherwise, gates))


def _either_bag(circuit: Circuit, condition: Gate, a: Bag, b: Bag) -> Bag:
    length, in_order = circuit.select(condition, a.length, b.length), a.in_order and b.in_order
    if items_of(a) == items_of(b):
        pairs = zip(a.segments, b.segments, strict=True)
        segments = [Segment(item, circuit.select(condition, x, y)) for (item, x), (_, y) in pairs]
    else:
        segments = scaled(circuit, a, condition) + scaled(circuit, b, circuit.negation(condition))
        if are_ascending(items_of(a)) and are_ascending(items_of(b)):
            segments.sort(key=lambda segment: number_gate(circuit, segment.item).low)
    return Bag(segments, length, in_order, a.by_face and b.by_face)
