"""Exact solutions of x = b + Ax, where A is sparse and holds chances, and every cycle in it has a way out."""

from collections.abc import Mapping
from fractions import Fraction
from math import gcd

from dicewright.core.budget import Budget
from dicewright.core.graphs import components

Vector = dict[int, Fraction]
Matrix = Mapping[int, Vector]
ZERO = Fraction(0)
_BATCH_WORK = 50_000


def work_with(number: Fraction) -> int:
    """Of one multiplication and one addition, most of which is the greatest common divisors."""
    return 10 + work_below(number.denominator)


def work_below(denominator: int) -> int:
    bits = denominator.bit_length()
    return 10 + bits // 20 + bits * bits // 50_000


def solve_linear(matrix: Matrix, constants: Vector, budget: Budget) -> Vector:
    """Takes the strongly connected components in turn, so that only those need elimination."""
    known: Vector = {}
    for component in components(matrix, matrix.__getitem__):
        rows: dict[int, Vector] = {}
        sums: Vector = {}
        for unknown in component:
            rows[unknown] = {other: factor for other, factor in matrix[unknown].items() if other not in known}
            sums[unknown] = constants.get(unknown, ZERO) + dot(matrix[unknown], known, budget)
        known |= _eliminate(rows, sums, budget)
    return known


def dot(row: Mapping[int, Fraction] | Mapping[int, int], values: Vector, budget: Budget) -> Fraction:
    """Over the entries that both have. It adds over a common denominator, and reduces only once."""
    numerator, denominator, work = 0, 1, 0
    for place, factor in row.items():
        if value := values.get(place):
            below = factor.denominator * value.denominator
            times, remainder = divmod(denominator, below)
            if remainder:
                common = gcd(below, remainder)
                times, more = denominator // common, below // common
                numerator, denominator = numerator * more, denominator * more
            numerator += factor.numerator * value.numerator * times
            if (work := work + work_below(denominator)) > _BATCH_WORK:
                budget.spend(work)
                work = 0
    budget.spend(work + work_below(denominator))
    return Fraction(numerator, denominator)


def _eliminate(rows: dict[int, Vector], sums: Vector, budget: Budget) -> Vector:
    """Gaussian elimination. The unknowns with the fewest neighbours go first, which keeps the rows short."""
    users: dict[int, set[int]] = {unknown: set() for unknown in rows}  # the rows in which each unknown still stands
    for unknown, row in rows.items():
        for other in row:
            users[other].add(unknown)
    order = sorted(rows, key=lambda unknown: (len(rows[unknown]) * len(users[unknown]), unknown))
    entries = 0
    for unknown in order:
        row = rows[unknown]
        for other in row:
            users[other].discard(unknown)
        if unknown in row:
            leaving = 1 - row.pop(unknown)
            budget.spend((len(row) + 1) * work_with(leaving))
            rows[unknown] = row = {other: factor / leaving for other, factor in row.items()}
            sums[unknown] /= leaving
        longest = max((sums[unknown], *row.values()), key=lambda number: number.denominator)
        budget.hold(entries := entries + len(row), 2 * longest.denominator.bit_length())
        for user in sorted(users[unknown]):
            target = rows[user]
            share = target.pop(unknown)
            budget.spend((len(row) + 1) * (work_with(share) + work_with(longest)))
            sums[user] += share * sums[unknown]
            for other, factor in row.items():
                target[other] = target.get(other, ZERO) + share * factor
                users[other].add(user)
    values: Vector = {}
    for unknown in reversed(order):
        values[unknown] = sums[unknown] + dot(rows[unknown], values, budget)
    return values
