"""Pushes a distribution through a schedule, one stage at a time (variable elimination).

A state holds the live gates. While a long sum is packed, each weight is a polynomial with a coefficient for each of its
values, held in one integer (a Kronecker substitution), so that adding to the sum is a shift.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from math import lcm
from operator import itemgetter, lshift, mul
from typing import Any

from dicewright.core.problems import Fault
from dicewright.evaluation.odds.pools.circuit import Gate
from dicewright.evaluation.odds.pools.columns import Column, column_of
from dicewright.evaluation.odds.pools.network import Factor, Network, Row, WeightedRows
from dicewright.evaluation.odds.pools.schedule import Exponents, Stage, Timetable
from dicewright.language.dice.pacing import ticking

_BATCH = 10_000  # transitions, between two looks at the clock and the memory
_BATCH_CELLS = 1_000_000  # in all the columns of one batch
_STAGE_WORK, _GATE_WORK, _ROW_WORK = 150, 15, 5
_OPERANDS_IN_A_UNIT = 4
_APPLY_OPERANDS = {"apply": 3, "merge": 16}  # what those cost beside plain arithmetic
_BITS_IN_A_UNIT = 1_000
_HELD_BITS = 64


class _Columns(dict[Gate, Column]):
    """Columns of one size."""

    def __init__(self, constants: dict[Gate, Any], size: int) -> None:
        self.constants, self.size = constants, size

    def values_of(self, gate: Gate) -> Iterable[Any]:
        return repeat(self.constants[gate], self.size) if gate in self.constants else self[gate]

    def rows_of(self, gates: Sequence[Gate]) -> Iterable[Row]:
        return zip(*map(self.values_of, gates), strict=True) if gates else repeat((), self.size)

    def work_out(self, gates: Iterable[Gate]) -> None:
        for gate in gates:
            self[gate] = column_of(gate, [self.values_of(operand) for operand in gate.operands], self.size)


class _Join(_Columns):
    """Each state beside each of its rows. A column of either is gathered when it is first read."""

    def __init__(self, states: _Columns, state_places: list[int], rows: _Columns, row_places: list[int]) -> None:
        super().__init__(states.constants, len(state_places))
        self.states, self.by_state = states, _gathering(state_places)
        self.rows, self.by_row = rows, _gathering(row_places)

    def __missing__(self, gate: Gate) -> Column:
        self[gate] = column = self.by_state(self.states[gate]) if gate in self.states else self.by_row(self.rows[gate])
        return column


def _gathering(places: list[int]) -> Callable[[Column], Column]:
    return itemgetter(*places) if len(places) > 1 else itemgetter(slice(places[0], places[0] + 1))


class Elimination:
    """`stages` runs it. Before each stage that gives the work that it will take, so the caller may stop there."""

    def __init__(self, network: Network, schedule: Timetable) -> None:
        self.context, self.schedule = network.context, schedule
        self.constants: dict[Gate, Any] = {}
        for gate in schedule.constants:
            self.constants[gate] = column_of(gate, [repeat(self.constants[each]) for each in gate.operands], 1)[0]
        self.weights: dict[Row, int] = {(): 1}
        self.held: list[Gate] = []
        self.total, self.caveats = 1, network.caveats
        self.digit_bytes = 0  # of a coefficient, while weights are polynomials
        self.failure: tuple[int, Fault] | None = None  # the first in the program so far, with its position
        self.stages_left = len(schedule.stages)

    def stages(self) -> Iterator[int]:
        for number, stage in enumerate(self.schedule.stages):
            states = self._states()
            if isinstance(stage.factor, Exponents):
                yield from self._unpack(stage, stage.factor, states)
            else:
                yield from self._apply(stage, stage.factor, states)
            self.held, self.stages_left = stage.held, self.stages_left - 1
            if self.failure and not any(map(self._may_fail_sooner, self.schedule.stages[number + 1 :])):
                raise self.failure[1]

    def outcomes(self) -> WeightedRows:
        rows = list(self._states().rows_of(self.schedule.results))
        return WeightedRows(rows, list(self.weights.values()), self.total, self.caveats)

    def _states(self) -> _Columns:
        """A column for each gate that is held."""
        states = _Columns(self.constants, len(self.weights))
        states.update(zip(self.held, zip(*self.weights, strict=True), strict=True))
        return states

    def _may_fail_sooner(self, stage: Stage) -> bool:
        factor = stage.factor
        return isinstance(factor, Factor) and factor.idle is not None and not self._is_moot(factor)

    def _is_moot(self, factor: Factor) -> bool:
        return self.failure is not None and factor.position >= self.failure[0]

    def _solved(self, factor: Factor, values: Row) -> WeightedRows:
        if factor.idle is None:
            return factor.solve(values)
        try:
            if not self._is_moot(factor):
                return factor.solve(values)
        except Fault as fault:
            if fault.code == "too-large":
                raise
            self.failure = factor.position, fault
        return WeightedRows([factor.idle], [1])

    def _apply(self, stage: Stage, factor: Factor, states: _Columns) -> Iterator[int]:
        inputs = list(states.rows_of(factor.inputs))
        solved = dict.fromkeys(inputs, WeightedRows((), ()))
        budget, size = self.context.budget, 0
        for values in solved:
            solved[values] = outcomes = self._solved(factor, values)
            bits = outcomes.weights[len(outcomes.weights) // 2].bit_length()
            budget.spend(_ROW_WORK * (4 + len(outcomes.rows)) + _length_work(bits) * len(outcomes.rows))
            budget.hold(size := size + len(outcomes.rows), bits)
        scale = lcm(*{outcomes.total for outcomes in solved.values()})
        budget.hold(size, scale.bit_length() + _HELD_BITS * len(stage.of_rows))
        self.total *= scale
        if any(outcomes.caveats for outcomes in solved.values()):
            self.caveats += max((outcomes.caveats for outcomes in solved.values()), key=lambda each: each.cutoff)
        table: list[Row] = []
        ways: list[int] = []
        places: dict[Row, range] = {}
        for values, (rows, weights, total, _) in ticking(solved.items(), budget.tick, _ROW_WORK * size / len(solved)):
            places[values] = range(len(table), len(table) + len(rows))
            table += [values + row for row in rows]
            ways += weights if total == scale else [weight * (scale // total) for weight in weights]
        ranges = list(map(places.__getitem__, inputs))
        if stage.exponent or self.digit_bytes:
            self._make_room()
        yield (work := self._work(stage, len(table), sum(map(len, ranges)), max(ways).bit_length()))
        budget.spend(work)
        rows_table = _Columns(self.constants, len(table))
        rows_table.update(zip((*factor.inputs, *factor.outputs), zip(*table, strict=True), strict=True))
        rows_table.work_out(ticking(stage.of_rows, budget.tick, size))
        self._merge(stage, states, ranges, rows_table, ways)

    def _work(self, stage: Stage, rows: int, transitions: int, way_bits: int) -> int:
        def operands(gates: Sequence[Gate]) -> int:
            return sum([len(gate.operands) * _APPLY_OPERANDS.get(gate.operation, 1) for gate in gates])

        bits = max(self.weights.values()).bit_length()
        each = 3 + (operands(stage.of_states) + 2 * len(stage.held)) // _OPERANDS_IN_A_UNIT
        each += (bits * (2 + way_bits // 30) + self._longest_shift(stage)) // _BITS_IN_A_UNIT // 3
        fixed = _STAGE_WORK + _GATE_WORK * (len(stage.of_rows) + len(stage.of_states) + len(stage.held))
        return fixed + rows * operands(stage.of_rows) // _OPERANDS_IN_A_UNIT + transitions * each

    def _merge(self, stage: Stage, states: _Columns, ranges: list[range], rows: _Columns, ways: list[int]) -> None:
        weights, merged = list(self.weights.values()), dict[Row, int]()
        bits = max(weights).bit_length() + max(ways).bit_length() + self._longest_shift(stage)
        width = 1 + len(stage.of_states) + len(stage.held)
        size = 1 + min(_BATCH * 2_000 // (2_000 + bits), _BATCH_CELLS // width)
        for state_places, row_places in _batches(ranges, size):
            joined = _Join(states, state_places, rows, row_places)
            joined.work_out(stage.of_states)
            products: Iterable[int] = map(mul, joined.by_state(weights), joined.by_row(ways))
            if stage.exponent:
                products = map(
                    lshift, products, map(mul, joined.values_of(stage.exponent), repeat(8 * self.digit_bytes))
                )
            get = merged.get
            for state, weight in zip(joined.rows_of(stage.held), products, strict=True):
                merged[state] = get(state, 0) + weight
            self.context.budget.hold(len(merged), weight.bit_length() + _HELD_BITS * len(stage.held))
            self.context.budget.pay_for_collisions(merged, len(state_places))
        self.weights = merged

    # ---- Polynomials

    def _longest_shift(self, stage: Stage) -> int:
        """The bits by which the stage may lengthen a weight."""
        return stage.exponent.high * 8 * self.digit_bytes if stage.exponent else 0

    def _make_room(self) -> None:
        """No coefficient is ever more than the total."""
        narrow, wide = self.digit_bytes, self.total.bit_length() // 8 + 1
        if narrow and wide > narrow:
            self.context.budget.spend(sum([weight.bit_length() for weight in self.weights.values()]) // (8 * narrow))
            padding = bytes(wide - narrow)
            for state, weight in self.weights.items():
                self.weights[state] = int.from_bytes(padding.join(_digits(weight, narrow)), "little")
        self.digit_bytes = max(narrow, wide)

    def _unpack(self, stage: Stage, exponents: Exponents, states: _Columns) -> Iterator[int]:
        size, (gate, least, unit) = self.digit_bytes, exponents
        digits = sum([weight.bit_length() // (8 * size) + 1 for weight in self.weights.values()])
        yield (work := self._work(stage, digits, digits, 0) // 2 + _ROW_WORK * digits)
        self.context.budget.hold(digits // 2, 8 * size)
        self.context.budget.spend(work)
        totals: list[int] = []
        ways: list[int] = []
        ranges: list[range] = []
        for weight in self.weights.values():
            start = len(ways)
            for exponent, digit in enumerate(_digits(weight, size)):
                if coefficient := int.from_bytes(digit, "little"):
                    totals.append(least + unit * exponent)
                    ways.append(coefficient)
            ranges.append(range(start, len(ways)))
        rows = _Columns(self.constants, len(totals))
        rows[gate], self.weights, self.digit_bytes = totals, dict.fromkeys(self.weights, 1), 0
        self._merge(stage, states, ranges, rows, ways)


def _digits(polynomial: int, size: int) -> list[bytes]:
    packed = polynomial.to_bytes(polynomial.bit_length() // 8 + 1, "little")
    return [packed[start : start + size] for start in range(0, len(packed), size)]


def _length_work(bits: int) -> int:
    """Of making one weight."""
    return bits // 60 + bits * bits // 100_000


def _batches(ranges: Sequence[range], size: int) -> Iterator[tuple[list[int], list[int]]]:
    """The places of the state and of the row of each transition."""
    states: list[int] = []
    rows: list[int] = []
    for place, its_rows in enumerate(ranges):
        rows += its_rows
        states += [place] * len(its_rows)
        if len(rows) >= size:
            for start in range(0, len(rows), 2 * size):  # one state may have very many rows
                yield states[start : start + 2 * size], rows[start : start + 2 * size]
            states, rows = [], []
    if rows:
        yield states, rows
