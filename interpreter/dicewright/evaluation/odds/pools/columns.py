"""Works a gate out for many states at once, so that the loop over them is Python's own."""

import operator
from collections.abc import Iterable, Sequence
from itertools import islice, repeat
from typing import Any, assert_never

from dicewright.evaluation.odds.pools.circuit import Gate

Column = Sequence[Any]


def column_of(gate: Gate, operands: list[Iterable[Any]], size: int) -> Column:
    """A constant operand may repeat without end. A condition may come out as a bool."""
    values: Iterable[Any]
    match gate.operation:
        case "sum":
            values = _sum(gate, operands)
        case "at least":
            values = map(operator.ge, operands[0], repeat(gate.detail))
        case "equals":
            values = map(operator.eq, operands[0], repeat(gate.detail))
        case "min" | "max":
            values = _extreme(gate, operands, size)
        case "product":
            values = map(operator.mul, *operands)
        case "//" | "%":
            values = map(
                operator.floordiv if gate.operation == "//" else operator.mod, operands[0], repeat(gate.detail)
            )
        case "merge":
            values = (tuple(sorted(sum(parts, ())))[: gate.detail] for parts in zip(*operands, strict=False))
        case "apply":
            values = map(gate.detail, *operands) if operands else repeat(gate.detail())
        case "constant" | "variable":
            values = repeat(gate.detail)
        case _:
            assert_never(gate.operation)
    return list(islice(values, size))


def _sum(gate: Gate, operands: list[Iterable[Any]]) -> Iterable[Any]:
    factors, constant = gate.detail
    total: Iterable[Any] | None = repeat(constant) if constant else None
    for factor, operand in zip(factors, operands, strict=True):
        if factor == -1 and total is not None:
            total = map(operator.sub, total, operand)
        else:
            term = operand if factor == 1 else map(operator.mul, operand, repeat(factor))
            total = term if total is None else map(operator.add, total, term)
    return total or ()


def _extreme(gate: Gate, operands: list[Iterable[Any]], size: int) -> Iterable[Any]:
    best, *others = operands
    is_least = gate.operation == "min"
    are_conditions = all(operand.is_condition for operand in gate.operands)
    for other in others:
        if are_conditions:
            best = map(operator.and_ if is_least else operator.or_, best, other)
        elif is_least:
            best = [a if a < b else b for a, b in islice(zip(best, other, strict=False), size)]
        else:
            best = [a if a > b else b for a, b in islice(zip(best, other, strict=False), size)]
    return best
