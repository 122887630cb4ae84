"""Where a Markov chain ends up, and the rules for following one that is infinite."""

from collections.abc import Container, Mapping
from fractions import Fraction
from math import gcd, lcm
from operator import itemgetter
from typing import NamedTuple

from dicewright.core.budget import Budget
from dicewright.core.caveats import NO_CAVEATS, Cause, Caveats
from dicewright.core.graphs import components
from dicewright.core.spans import Span
from dicewright.evaluation.odds.linear import Vector, solve_linear, work_below, work_with
from dicewright.evaluation.odds.states import States, Valuation
from dicewright.evaluation.odds.transition import in_lowest_terms

LONGEST_SEARCH = 30_000  # states without an end among them
EDGES_IN_AN_OUTCOME = 5  # so many entries of a row take as much memory as one outcome
_STATE_WORK = 30
_TARGET = itemgetter(0)


class MatrixRow(NamedTuple):
    """One step from one state, to states by their numbers. It has none if the chain `ends` there."""

    weights: list[tuple[int, int]]
    total: int = 1
    caveats: Caveats = NO_CAVEATS
    ends: bool = False

    def targets(self) -> list[int]:
        return list(map(_TARGET, self.weights))

    def chances(self) -> Vector:
        shares = {weight: Fraction(weight, self.total) for weight in {weight for _, weight in self.weights}}
        return {target: shares[weight] for target, weight in self.weights}


class Absorption:
    """Lets the chance flow from a start through the strongly connected components, first to last.

    All amounts are whole numbers over one `total`, which grows whenever a division would not come out even. What has
    arrived at a state is brought up to it only when that state is next touched.
    """

    def __init__(self, start: int, rows: Mapping[int, MatrixRow], budget: Budget) -> None:
        self.rows, self.budget = rows, budget
        self.total, self.caveats = 1, NO_CAVEATS
        self._arrived, self._over = {start: 1}, {start: 1}
        self._factors: dict[int, int] = {}  # from each earlier total to this one
        budget.spend(sum([_STATE_WORK + len(row.weights) for row in rows.values()]))
        order = list(components([start], lambda number: rows[number].targets() if number in rows else ()))
        for members in reversed(order):
            if len(members) > 1:
                self._pass_through_all(members)
            elif members[0] in rows and not rows[members[0]].ends:
                self._pass_through(members[0])

    def outcomes(self, ends: Mapping[int, Valuation]) -> States:
        """`ends` has the outcome at each state where the chain ends."""
        weights: dict[Valuation, int] = {}
        self.budget.hold(len(ends), self.total.bit_length())
        for number, outcome in ends.items():
            self.budget.spend(work_below(self.total))
            if weight := self._at(number):
                weights[outcome] = weights.get(outcome, 0) + weight
        return in_lowest_terms(States(weights, self.total, self.caveats), self.budget)

    def _at(self, number: int) -> int:
        if (over := self._over.get(number, self.total)) is self.total:
            return self._arrived.get(number, 0)
        if over not in self._factors:
            self.budget.spend(work_below(self.total))
            self._factors[over] = self.total // over
        factor = self._factors[over]
        self.budget.spend(5 + over.bit_length() * (30 + factor.bit_length()) // 60_000)
        return self._arrived[number] * factor

    def _grow(self, factor: int) -> None:
        if factor > 1:
            self.total *= factor
            self._factors = {}
            self.budget.hold(len(self._arrived), self.total.bit_length())

    def _pass_through(self, number: int) -> None:
        """A state that may lead back to itself, but by no longer way."""
        row, arrived = self.rows[number], self._at(number)
        leaving = row.total - sum([weight for target, weight in row.weights if target == number])
        common = gcd(arrived, leaving)
        self._grow(leaving // common)
        self._send(number, arrived // common, (number,))

    def _pass_through_all(self, members: list[int]) -> None:
        rows, budget = self.rows, self.budget
        arrivals: dict[int, Vector] = {number: {} for number in members}
        for number in members:
            budget.spend(10 + 10 * len(rows[number].weights))
            for target, chance in rows[number].chances().items():
                if target in arrivals:
                    arrivals[target][number] = chance
        visits = solve_linear(arrivals, {number: Fraction(self._at(number)) for number in members}, budget)
        factor, shares = 1, {}
        for number in members:
            budget.spend(2 * work_with(visits[number]))
            shares[number] = share = visits[number] / rows[number].total
            factor = lcm(factor, share.denominator)
        self._grow(factor)
        for number, share in shares.items():
            self._send(number, share.numerator * (factor // share.denominator), arrivals)

    def _send(self, number: int, share: int, component: Container[int]) -> None:
        """Gives the states beyond the component a share for each unit of their weight in the row."""
        weights, row_total, caveats, _ = self.rows[number]
        total, arrived, over = self.total, self._arrived, self._over
        bits = total.bit_length()
        self.budget.spend((len(weights) + 2) * (2 + bits // 1_500 + bits * row_total.bit_length() // 60_000))
        arrived.pop(number, None)
        over.pop(number, None)
        for target, weight in weights:
            if over.get(target) is total:
                arrived[target] += share * weight
            elif target not in component:
                arrived[target], over[target] = self._at(target) + share * weight, total
        if caveats:
            self.budget.spend(work_below(total) * (2 + len(caveats) + len(self.caveats)))
            self.caveats += caveats * Fraction(share * row_total, total)


def rescaled(ended: States, lost: int, span: Span) -> States:
    """The outcomes, scaled up to make good the weight that was not followed. That becomes a caveat."""
    caveat = Caveats.of(Cause("endless", span), Fraction(lost, ended.total))
    return States(ended.weights, (ended.total - lost) or 1, ended.caveats + caveat)
