"""Says which gates are worked out after each factor, and which are held until the next.

A sum, minimum, maximum or merge is regrouped by when its operands are known, so that it is held as one running value.
One long sum is not held in the states at all, but as the exponent of a polynomial in each weight.
"""

from collections.abc import Sequence
from itertools import groupby
from math import gcd
from typing import NamedTuple

from dicewright.evaluation.odds.pools.circuit import Circuit, Gate
from dicewright.evaluation.odds.pools.network import Factor
from dicewright.evaluation.odds.pools.ordering import Factors

_ALWAYS = -1  # the time of a constant
_FEWEST_TIMES, _MOST_EXPONENTS, _MOST_STRIDE = 3, 20_000, 40  # of a sum that is worth a polynomial


class Exponents(NamedTuple):
    """A sum is `least` plus `unit` times the exponent."""

    gate: Gate
    least: int
    unit: int


class Stage(NamedTuple):
    """A factor, or the unpacking of the polynomials. The gates `of_rows` depend only on its inputs and outputs."""

    factor: Factor | Exponents
    of_rows: list[Gate]
    of_states: list[Gate]
    exponent: Gate | None  # to add
    held: list[Gate]  # afterwards


class Timetable(NamedTuple):
    constants: list[Gate]
    stages: list[Stage]
    results: list[Gate]


def _reachable(roots: Sequence[Gate]) -> list[Gate]:
    """Operands first."""
    seen, waiting = set(roots), list(roots)
    while waiting:
        fresh = [operand for operand in waiting.pop().operands if operand not in seen]
        seen.update(fresh)
        waiting += fresh
    return sorted(seen, key=lambda gate: gate.serial)


def _times(factors: Sequence[Factor], gates: Sequence[Gate]) -> dict[Gate, int]:
    """Factors come at the even times, which leaves room to unpack after any of them."""
    times = {gate: 2 * number for number, factor in enumerate(factors) for gate in factor.outputs}
    for gate in gates:
        if gate not in times:
            times[gate] = max([times[operand] for operand in gate.operands], default=_ALWAYS)
    return times


def _longest_sum(gates: Sequence[Gate], times: dict[Gate, int]) -> Gate | None:
    best, most_times = None, _FEWEST_TIMES - 1
    for gate in gates:
        if gate.operation == "sum" and len(gate.operands) > most_times:
            unit = gcd(*gate.detail[0])
            strides = [abs(factor) // unit for factor in gate.detail[0]]
            exponents = sum(
                stride * (each.high - each.low) for stride, each in zip(strides, gate.operands, strict=True)
            )
            spread = len({times[operand] for operand in gate.operands})
            if spread > most_times and exponents <= _MOST_EXPONENTS and max(strides) <= _MOST_STRIDE:
                best, most_times = gate, spread
    return best


class _Scheduler:
    def __init__(self, circuit: Circuit, factors: Sequence[Factor]) -> None:
        self.circuit = circuit
        self.times = _times(factors, ())
        self.given = {2 * number: {*each.inputs, *each.outputs} for number, each in enumerate(factors)}
        self.of_rows = set(self.times)
        self.exponents: dict[int, Gate] = {}
        self.unpacking: dict[int, Exponents] = {}

    def is_of_rows(self, gate: Gate, time: int) -> bool:
        known = self.times[gate]
        return known == _ALWAYS or gate in self.given.get(time, ()) or (known == time and gate in self.of_rows)

    def placed(self, gate: Gate) -> Gate:
        if gate not in self.times:
            self.times[gate] = time = max([self.times[operand] for operand in gate.operands], default=_ALWAYS)
            if all(self.is_of_rows(operand, time) for operand in gate.operands):
                self.of_rows.add(gate)
        return gate

    def joined(self, gate: Gate, terms: Sequence[tuple[int, Gate]], constant: int = 0) -> tuple[int, Gate]:
        """One term for some of a gate's own. Those of a sum have factors."""
        if len(terms) == 1 and not constant:
            return terms[0]
        factors, operands = zip(*sorted(terms, key=lambda term: term[1].serial), strict=True)
        if gate.operation == "sum":
            return 1, self.placed(self.circuit.unflattened_sum(factors, operands, constant))
        return 1, self.placed(self.circuit.regrouped(gate.operation, list(operands), gate.detail))

    def by_time(self, gate: Gate, operands: Sequence[Gate]) -> list[tuple[int, list[tuple[int, Gate]]]]:
        """The terms at each time, with those that depend only on the rows as one."""
        factors = gate.detail[0] if gate.operation == "sum" else [1] * len(operands)
        terms = sorted(zip(factors, operands, strict=True), key=lambda term: self.times[term[1]])
        groups = []
        for time, together in groupby(terms, lambda term: self.times[term[1]]):
            of_rows: list[tuple[int, Gate]] = []
            others: list[tuple[int, Gate]] = []
            for term in together:
                (of_rows if self.is_of_rows(term[1], time) else others).append(term)
            groups.append((time, [self.joined(gate, of_rows), *others] if of_rows else others))
        return groups

    def regrouped(self, gate: Gate, operands: list[Gate]) -> Gate:
        if gate.operation not in ("sum", "min", "max", "merge"):
            return self.placed(self.circuit.copied(gate, operands))
        constant = gate.detail[1] if gate.operation == "sum" else 0
        so_far: list[tuple[int, Gate]] = []
        *earlier, (_, last) = self.by_time(gate, operands)
        for time, terms in earlier:
            so_far = [*so_far, *terms] if time == _ALWAYS else [self.joined(gate, [*so_far, *terms])]
        factor, whole = self.joined(gate, [*so_far, *last], constant)
        whole = self.placed(self.circuit.unflattened_sum((factor,), (whole,)))
        if gate.operation != "merge":
            self.circuit.within(whole, gate.low, gate.high)
        return whole

    def as_exponents(self, gate: Gate, operands: list[Gate]) -> Gate:
        circuit, (factors, least) = self.circuit, gate.detail
        unit = gcd(*factors)
        in_units = Gate("sum", (), (tuple(factor // unit for factor in factors), 0), 0)
        for time, terms in self.by_time(in_units, operands):
            some_factors, some = zip(*terms, strict=True)
            lowest = self.placed(circuit.unflattened_sum(some_factors, some)).low
            self.exponents[time] = self.placed(circuit.unflattened_sum(some_factors, some, -lowest))
            least += unit * lowest
        total = circuit.variable("the long sum", gate.low, gate.high)
        self.times[total], self.unpacking[time + 1] = time + 1, Exponents(total, least, unit)
        return total


def schedule(ordered: Factors) -> Timetable:
    circuit, factors, results = ordered
    gates = _reachable([*results, *(gate for factor in factors for gate in factor.inputs)])
    packed = _longest_sum(gates, _times(factors, gates))
    scheduler = _Scheduler(circuit, factors)
    new: dict[Gate, Gate] = {}
    for gate in gates:
        operands = [new[operand] for operand in gate.operands]
        new[gate] = scheduler.as_exponents(gate, operands) if gate is packed else scheduler.regrouped(gate, operands)
    steps: dict[int, Factor | Exponents] = dict(scheduler.unpacking)
    for number, factor in enumerate(factors):
        steps[2 * number] = factor._replace(inputs=tuple([new[gate] for gate in factor.inputs]))
    return _with_lifetimes(scheduler, steps, [new[gate] for gate in results])


def _with_lifetimes(scheduler: _Scheduler, steps: dict[int, Factor | Exponents], results: list[Gate]) -> Timetable:
    times, end = scheduler.times, max(steps, default=0) + 1
    last_read = {gate: time for time, gate in scheduler.exponents.items()}
    for time, step in steps.items():
        for gate in step.inputs if isinstance(step, Factor) else ():
            last_read[gate] = max(time, last_read.get(gate, time))
    last_read |= dict.fromkeys(results, end)
    born: dict[int, list[Gate]] = {time: [] for time in (_ALWAYS, *steps)}
    for gate in _reachable(list(last_read)):
        born[times[gate]].append(gate)
        for operand in gate.operands:
            last_read[operand] = max(times[gate], last_read.get(operand, _ALWAYS))
    stages, held = [], list[Gate]()
    for time in sorted(steps):
        step = steps[time]
        inputs = set(step.inputs if isinstance(step, Factor) else ())
        of_rows: dict[Gate, None] = dict.fromkeys(step.outputs if isinstance(step, Factor) else ())
        worked_out = [gate for gate in born[time] if gate.operation != "variable"]
        for gate in worked_out:
            if inputs and all(each in of_rows or each in inputs or times[each] == _ALWAYS for each in gate.operands):
                of_rows[gate] = None
        held = [gate for gate in (*held, *born[time]) if last_read[gate] > time]
        first = [gate for gate in worked_out if gate in of_rows]
        rest = [gate for gate in worked_out if gate not in of_rows]
        stages.append(Stage(step, first, rest, scheduler.exponents.get(time), held))
    return Timetable(born[_ALWAYS], stages, results)
