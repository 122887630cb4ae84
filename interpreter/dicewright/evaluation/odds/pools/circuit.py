"""An arithmetic circuit, with hash-consing, constant folding and interval bounds.

A condition is a gate that is 0 or 1. Sums are linear forms, and minima and maxima take any number of operands, so that
a schedule is free to regroup them. No gate can fail.
"""

from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from typing import Any, Literal, assert_never

from dicewright.core.budget import Budget

GateOperation = Literal[
    "constant", "variable", "sum", "product", "min", "max", "at least", "equals", "//", "%", "merge", "apply"
]  # fmt: skip

_GATE_WORK = 30
_OPERAND_WORK = 4


class Gate:
    """A whole number from `low` to `high` in every outcome. For any other value, those are both 0 and mean nothing.

    `detail` is a constant's value, a sum's coefficients and constant, a threshold, a divisor, the most items that a
    merge of sorted tuples keeps, or the function to apply.
    """

    __slots__ = ("detail", "high", "is_constant", "low", "operands", "operation", "serial")

    def __init__(self, operation: GateOperation, operands: tuple["Gate", ...], detail: Any, serial: int) -> None:
        self.operation, self.operands, self.detail, self.serial = operation, operands, detail, serial
        self.low = self.high = 0
        self.is_constant = operation == "constant"

    @property
    def is_condition(self) -> bool:
        return self.low >= 0 and self.high <= 1


_serial = attrgetter("serial")


class Circuit:
    def __init__(self, budget: Callable[[], Budget]) -> None:
        self._budget = budget
        self._gates: dict[Hashable, Gate] = {}
        self._negations: dict[Gate, Gate] = {}
        self._unpaid = 0
        self.zero, self.one = self.constant(0), self.constant(1)

    def _gate(self, operation: GateOperation, operands: tuple[Gate, ...], detail: Any, low: int, high: int) -> Gate:
        self._unpaid += _GATE_WORK + _OPERAND_WORK * len(operands)
        if self._unpaid > 2_000:
            unpaid, self._unpaid = self._unpaid, 0
            self._budget().spend(unpaid)
        key = operation, operands, detail
        if (gate := self._gates.get(key)) is None:
            gate = self._gates[key] = Gate(operation, operands, detail, len(self._gates))
            gate.low, gate.high = low, high
        return gate

    def constant(self, number: int) -> Gate:
        return self._gates.get(("constant", (), number)) or self._gate("constant", (), number, number, number)

    def variable(self, name: Hashable, low: int = 0, high: int = 0) -> Gate:
        return self._gate("variable", (), name, low, high)

    def within(self, gate: Gate, low: int, high: int) -> Gate:
        """The gate, of which more is known than its operands show. That must hold whatever branch is taken."""
        if low > gate.low and not gate.is_constant:
            gate.low = low
        if high < gate.high and not gate.is_constant:
            gate.high = high
        return self.constant(gate.low) if gate.low == gate.high else gate

    # ---- Arithmetic

    def linear(self, terms: Iterable[tuple[int, Gate]], constant: int = 0) -> Gate:
        coefficients: dict[Gate, int] = {}
        low = high = constant
        for factor, gate in terms:
            low += factor * (gate.low if factor > 0 else gate.high)
            high += factor * (gate.high if factor > 0 else gate.low)
            if gate.operation == "constant":
                constant += factor * gate.detail
            elif gate.operation == "sum":
                constant += factor * gate.detail[1]
                self._unpaid += len(gate.operands)
                for inner, operand in zip(gate.detail[0], gate.operands, strict=True):
                    coefficients[operand] = coefficients.get(operand, 0) + factor * inner
            else:
                coefficients[gate] = coefficients.get(gate, 0) + factor
        operands = tuple(sorted([gate for gate, factor in coefficients.items() if factor], key=_serial))
        factors = tuple([coefficients[gate] for gate in operands])
        return self.within(self.unflattened_sum(factors, operands, constant), low, high)

    def unflattened_sum(self, factors: tuple[int, ...], operands: tuple[Gate, ...], constant: int = 0) -> Gate:
        if not operands:
            return self.constant(constant)
        if factors == (1,) and not constant:
            return operands[0]
        low = high = constant
        for factor, gate in zip(factors, operands, strict=True):
            low += factor * (gate.low if factor > 0 else gate.high)
            high += factor * (gate.high if factor > 0 else gate.low)
        return self._gate("sum", operands, (factors, constant), low, high)

    def total(self, gates: Iterable[Gate]) -> Gate:
        return self.linear([(1, gate) for gate in gates])

    def difference(self, a: Gate, b: Gate) -> Gate:
        return self.linear([(1, a), (-1, b)])

    def product(self, a: Gate, b: Gate) -> Gate:
        if a.is_constant or b.is_constant:
            known, other = (a, b) if a.is_constant else (b, a)
            return other if known is self.one else self.linear([(known.detail, other)] if known.detail else [])
        if a.is_condition and b.is_condition:
            return self.least([a, b])
        corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        return self._gate("product", (a, b) if a.serial < b.serial else (b, a), None, min(corners), max(corners))

    def divided(self, operation: Literal["//", "%"], gate: Gate, divisor: int) -> Gate:
        """By a positive divisor."""
        if gate.is_constant:
            return self.constant(gate.detail // divisor if operation == "//" else gate.detail % divisor)
        low, high = (gate.low // divisor, gate.high // divisor) if operation == "//" else (0, divisor - 1)
        return self.within(self._gate(operation, (gate,), divisor, low, high), low, high)

    def least(self, gates: Iterable[Gate]) -> Gate:
        """Of conditions, this is `and`."""
        operands = _flattened("min", gates) or [self.one]
        if len(operands) == 1:
            return operands[0]
        best = min(operands, key=lambda gate: (gate.high, gate.low != gate.high))
        return self.regrouped("min", [gate for gate in operands if gate.low < best.high or gate is best])

    def greatest(self, gates: Iterable[Gate]) -> Gate:
        """Of conditions, this is `or`."""
        operands = _flattened("max", gates) or [self.zero]
        best = max(operands, key=lambda gate: (gate.low, gate.low == gate.high))
        return self.regrouped("max", [gate for gate in operands if gate.high > best.low or gate is best])

    def regrouped(self, operation: GateOperation, gates: list[Gate], detail: object = None) -> Gate:
        """A minimum, maximum or merge of just these operands."""
        if len(gates) == 1:
            return gates[0]
        pick = min if operation == "min" else max
        lows, highs = [gate.low for gate in gates], [gate.high for gate in gates]
        if operation != "merge":  # a constant at the far end of the others' range changes nothing
            varying = [gate for gate in gates if not gate.is_constant]
            if len(varying) < len(gates) and self._covers(operation, varying, pick(lows), pick(highs)):
                return self.regrouped(operation, varying)
        return self._gate(operation, tuple(sorted(gates, key=_serial)), detail, pick(lows), pick(highs))

    @staticmethod
    def _covers(operation: GateOperation, gates: list[Gate], low: int, high: int) -> bool:
        return any(gate.high == high if operation == "min" else gate.low == low for gate in gates)

    # ---- Conditions

    def negation(self, condition: Gate) -> Gate:
        if (negated := self._negations.get(condition)) is None:
            negated = self._negations[condition] = self.linear([(-1, condition)], 1)
        return negated

    def at_least(self, gate: Gate, threshold: int) -> Gate:
        if gate.low >= threshold or gate.high < threshold:
            return self.one if gate.low >= threshold else self.zero
        if gate.high - gate.low == 1:
            return self.linear([(1, gate)], -gate.low)
        sign, bare, constant = self._normalised(gate)
        if sign > 0:
            return self._gate("at least", (bare,), threshold - constant, 0, 1)
        return self.negation(self._gate("at least", (bare,), constant - threshold + 1, 0, 1))

    def equals(self, gate: Gate, number: int) -> Gate:
        if number >= gate.high:
            return self.at_least(gate, number) if number == gate.high else self.zero
        if number <= gate.low:
            return self.negation(self.at_least(gate, number + 1)) if number == gate.low else self.zero
        sign, bare, constant = self._normalised(gate)
        return self._gate("equals", (bare,), sign * (number - constant), 0, 1)

    def _normalised(self, gate: Gate) -> tuple[int, Gate, int]:
        """As sign * bare + constant, so that tests of one quantity share it."""
        if gate.operation != "sum" or (gate.detail[0][0] > 0 and not gate.detail[1]):
            return 1, gate, 0
        factors, constant = gate.detail
        sign = 1 if factors[0] > 0 else -1
        return sign, self.linear([(sign, gate)], -sign * constant), constant

    def select(self, condition: Gate, a: Gate, b: Gate) -> Gate:
        if a is b or condition.is_constant:
            return b if condition is self.zero else a
        if b is self.zero:
            return self.product(condition, a)
        if a is self.zero:
            return self.product(self.negation(condition), b)
        if a.is_condition and b.is_condition and self.one in (a, b):
            return self.greatest([condition, b] if a is self.one else [self.negation(condition), a])
        chosen = self.total([b, self.product(condition, self.difference(a, b))])
        return self.within(chosen, min(a.low, b.low), max(a.high, b.high))

    # ---- Other values

    def apply(self, function: Callable[..., object], operands: Iterable[Gate], low: int = 0, high: int = 0) -> Gate:
        """The function must take any values that the operands can have, whatever branch is taken."""
        return self._gate("apply", tuple(operands), function, low, high)

    def copied(self, gate: Gate, operands: list[Gate]) -> Gate:
        return self._gate(gate.operation, tuple(operands), gate.detail, gate.low, gate.high)

    def rebuilt(self, gate: Gate, operands: list[Gate]) -> Gate:
        """The same gate of other operands, which have the same values, simplified afresh."""
        match gate.operation:
            case "sum":
                made = self.linear(zip(gate.detail[0], operands, strict=True), gate.detail[1])
            case "product":
                made = self.product(*operands)
            case "min":
                made = self.least(operands)
            case "max":
                made = self.greatest(operands)
            case "at least":
                made = self.at_least(operands[0], gate.detail)
            case "equals":
                made = self.equals(operands[0], gate.detail)
            case "//" | "%":
                made = self.divided(gate.operation, operands[0], gate.detail)
            case "constant" | "variable" | "merge" | "apply":
                return self.copied(gate, operands)
            case _:
                assert_never(gate.operation)
        return self.within(made, gate.low, gate.high)


def _flattened(operation: GateOperation, gates: Iterable[Gate]) -> list[Gate]:
    parts = (gate.operands if gate.operation == operation else (gate,) for gate in gates)
    return list(dict.fromkeys(operand for part in parts for operand in part))
