"""The symbolic rules of operators and functions on numbers, truths and records."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Literal

from dicewright.core.problems import Fault
from dicewright.core.values import Value
from dicewright.evaluation.odds.pools.circuit import Circuit, Gate
from dicewright.evaluation.odds.pools.symbolic import (
    Fields,
    Integer,
    NoRule,
    OneOf,
    Symbolic,
    Threshold,
    all_known,
    as_fields,
    condition_gate,
    is_known,
    number_gate,
    one_of,
    record_of,
    whole,
    whole_gate,
)
from dicewright.language import tallies
from dicewright.language.names import Comparator, Operation
from dicewright.language.operations import RUN
from dicewright.language.operators import COMPARATORS


def known(operation: Operation, *values: Value) -> Value:
    """If it fails, a kernel must find out whether any roll gets to these values."""
    try:
        return RUN[operation](*values)
    except Fault:
        raise NoRule from None


def added(sign: tallies.Sign, circuit: Circuit, a: Symbolic, b: Symbolic) -> Symbolic:
    if type(a) is Fields or type(b) is Fields:
        return _tallied(sign, circuit, as_fields(a), as_fields(b))
    gate = circuit.linear([(1, number_gate(circuit, a)), (sign, number_gate(circuit, b))])
    if type(a) is Integer and type(b) is int:
        return whole(gate, thresholds=[Threshold(value + sign * b, reached) for value, reached in a.thresholds])
    return added(1, circuit, b, a) if sign > 0 and type(a) is int and type(b) is Integer else whole(gate)


def _tallied(sign: tallies.Sign, circuit: Circuit, a: Fields, b: Fields) -> Symbolic:
    first, second = (each.shape.record([0] * len(each.values)) for each in (a, b))
    shape = tallies.combine(first, second).shape
    terms: list[list[tuple[int, Gate]]] = [[] for _ in shape.keys]
    for factor, tally in ((1, a), (sign, b)):
        for place, amount in zip(shape.places_of(tally.shape), tally.values, strict=True):
            terms[place].append((factor, number_gate(circuit, amount)))
    return record_of(shape, [whole(circuit.linear(each)) for each in terms])


def _divided(operation: Literal["//", "%"], circuit: Circuit, a: Symbolic, b: Symbolic) -> Symbolic:
    if type(b) is not int or b < 1:
        raise NoRule
    return whole(circuit.divided(operation, number_gate(circuit, a), b))


# ---- Comparing


def from_thresholds(circuit: Circuit, thresholds: Sequence[Threshold]) -> Symbolic:
    """The first is always reached, and none is reached unless those before it are."""
    steps = [(higher.value - lower.value, higher.is_reached) for lower, higher in pairwise(thresholds)]
    return whole(circuit.linear(steps, thresholds[0].value), thresholds=thresholds)


def _thresholds(circuit: Circuit, value: Symbolic) -> Sequence[Threshold]:
    if type(value) is int:
        return [Threshold(value, circuit.one)]
    return value.thresholds if type(value) is Integer else ()


def _reaches(circuit: Circuit, thresholds: Sequence[Threshold], number: int) -> Gate:
    place = bisect_left(thresholds, number, key=lambda each: each.value)
    return thresholds[place].is_reached if place < len(thresholds) else circuit.zero


def _is_just(circuit: Circuit, thresholds: Sequence[Threshold], number: int) -> Gate:
    exactly = circuit.difference(_reaches(circuit, thresholds, number), _reaches(circuit, thresholds, number + 1))
    return circuit.within(exactly, 0, 1)


def _summed_over(circuit: Circuit, thresholds: Sequence[Threshold], holds: Callable[[int], Gate]) -> Gate:
    """A sum with a term for each value, so that a count of such conditions is one running total."""
    cases = [circuit.product(_is_just(circuit, thresholds, value), holds(value)) for value, _ in thresholds]
    return circuit.within(circuit.total(cases), 0, 1)


def _exceeds_by(circuit: Circuit, a: Symbolic, b: Symbolic, margin: int) -> Gate:
    first, second = _thresholds(circuit, a), _thresholds(circuit, b)
    if first and type(b) is int:
        return _reaches(circuit, first, b + margin)
    if first and second:
        return _summed_over(circuit, second, lambda value: _reaches(circuit, first, value + margin))
    return circuit.at_least(circuit.difference(number_gate(circuit, a), number_gate(circuit, b)), margin)


def _equal(circuit: Circuit, a: Symbolic, b: Symbolic) -> Gate:
    first, second = sorted((_thresholds(circuit, a), _thresholds(circuit, b)), key=len)
    if first:
        return _summed_over(circuit, first, partial(_is_just, circuit, second))
    return circuit.equals(circuit.difference(number_gate(circuit, a), number_gate(circuit, b)), 0)


def comparison(comparator: Comparator, circuit: Circuit, a: Symbolic, b: Symbolic) -> Gate:
    if all_known(both := (a, b)):
        return condition_gate(circuit, known(comparator, *both))
    if type(a) is OneOf and is_known(b):
        return condition_gate(circuit, one_of(circuit, [known(comparator, each, b) for each in a.options], a.place))
    if type(b) is OneOf and is_known(a):
        return condition_gate(circuit, one_of(circuit, [known(comparator, a, each) for each in b.options], b.place))
    if comparator in ("==", "!="):
        equal = _equal(circuit, a, b)
        return equal if comparator == "==" else circuit.negation(equal)
    greater, lesser = (a, b) if comparator in (">", ">=") else (b, a)
    if type(greater) is int:  # the sum goes over the values of the lesser, so the other way round is shorter
        return circuit.negation(_exceeds_by(circuit, lesser, greater, int(comparator in (">=", "<="))))
    return _exceeds_by(circuit, greater, lesser, int(comparator in (">", "<")))


def _compared(comparator: Comparator, circuit: Circuit, a: Symbolic, b: Symbolic) -> Symbolic:
    return whole(comparison(comparator, circuit, a, b), is_truth=True)


def _negative(circuit: Circuit, a: Symbolic) -> Gate:
    return circuit.linear([(-1, number_gate(circuit, a))])


def _absolute(circuit: Circuit, a: Symbolic) -> Symbolic:
    gate = circuit.greatest([number_gate(circuit, a), _negative(circuit, a)])
    return whole(circuit.within(gate, 0, gate.high))


SCALAR_RULES: dict[Operation, Callable[..., Symbolic]] = {
    "+": partial(added, 1),
    "-": partial(added, -1),
    "*": lambda circuit, a, b: whole(circuit.product(number_gate(circuit, a), number_gate(circuit, b))),
    "//": partial(_divided, "//"),
    "%": partial(_divided, "%"),
    "negative": lambda circuit, a: whole(_negative(circuit, a)),
    "abs": _absolute,
    "not": lambda circuit, a: whole(circuit.negation(condition_gate(circuit, a)), is_truth=True),
    "min": lambda circuit, *values: whole(circuit.least([whole_gate(circuit, each) for each in values])),
    "max": lambda circuit, *values: whole(circuit.greatest([whole_gate(circuit, each) for each in values])),
    **{comparator: partial(_compared, comparator) for comparator in COMPARATORS},
}
