"""The transition of a rule that calls itself, other than as its last step.

If the calls come to an end, as when each has a smaller argument, the memos make this dynamic programming. If they need
not, the calls are unrolled to a greater and greater depth, below which they give no outcome at all, until next to
nothing is missing. That is Kleene iteration towards the least fixed point.
"""

from collections.abc import Callable
from fractions import Fraction
from math import ceil

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.core import limits
from dicewright.core.catalogue import loops as faults
from dicewright.core.caveats import Caveats
from dicewright.evaluation.effects import Live
from dicewright.evaluation.odds.absorption import rescaled
from dicewright.evaluation.odds.states import States, Valuation
from dicewright.evaluation.odds.transition import Planner, Transition
from dicewright.language.dice.pacing import ticking

_SPARE_BITS = 28  # chances are rounded down to so many beyond the tolerance, or their digits would double at each level
_TRACED_LEVELS = 3
_STRIDE = 6  # levels between the chances that are compared


class _Unfounded(Exception):
    """The calls go round in a circle, or too deep."""


class _Body(Transition):
    """Stands for the transition of a routine's body, and reads and writes the same."""

    def __init__(self, planner: Planner, routine: Routine, body: tree.Node, live: Live) -> None:
        super().__init__(planner, body, live)
        self.routine = routine


class Descent(_Body):
    """A call from within the circle, in the hope that it ends."""

    def __init__(self, routine: Routine, body: tree.Node, inner: Transition) -> None:
        super().__init__(inner.planner, routine, body, inner.live)
        self.inner, self.under_way = inner, set[Valuation]()

    def solve(self, values: Valuation) -> States:
        if values in self.under_way or self.context.descents >= limits.RECURSION_DEPTH:
            raise _Unfounded
        self.under_way.add(values)
        self.context.descents += 1
        try:
            return self.inner(values)
        except RecursionError:
            raise _Unfounded from None
        finally:
            self.under_way.discard(values)
            self.context.descents -= 1


class Level(_Body):
    """A call with some levels left below it, or with none if there is no `inner`. Its chances are lower bounds."""

    def __init__(self, like: Transition, routine: Routine, body: tree.Node, inner: Transition | None) -> None:
        super().__init__(like.planner, routine, body, like.live)
        self.inner = inner

    def solve(self, values: Valuation) -> States:
        weights, total, caveats = outcomes = self.inner(values) if self.inner else States({})
        grid = 1 << (ceil(1 / self.context.tolerance).bit_length() + _SPARE_BITS)
        if total <= grid:
            return outcomes
        self.context.budget.spend(len(weights) * (5 + total.bit_length() // 200))
        each = ticking(weights.items(), self.context.budget.tick)
        rounded = {state: share for state, weight in each if (share := weight * grid // total)}
        rounded_up = Caveats((cause, Fraction(ceil(times * grid), grid)) for cause, times in caveats)
        return States(rounded, grid, rounded_up)


class Recursion(_Body):
    """A call from outside the circle."""

    def __init__(
        self, routine: Routine, body: tree.Node, direct: Transition, unrolled: Callable[[int], Transition]
    ) -> None:
        super().__init__(direct.planner, routine, body, direct.live)
        self.direct, self.unrolled = direct, unrolled

    def solve(self, values: Valuation) -> States:
        try:
            return self.direct(values)
        except _Unfounded:
            pass
        if self.context.tracing:
            self.context.cut_short(self.routine.span)
            return self.unrolled(_TRACED_LEVELS)(values)
        missing: list[Fraction] = []
        for levels in range(1, limits.RECURSION_DEPTH + 1):
            outcomes = self.unrolled(levels)(values)
            lost = outcomes.total - sum(outcomes.weights.values())
            missing.append(Fraction(lost, outcomes.total))
            if missing[-1] < self.context.tolerance:
                return rescaled(outcomes, lost, self.routine.span)
            if _has_settled(missing):
                raise faults.runaway_recursion(self.routine.name, missing[-1], self.routine.span)
        raise faults.recursion_too_deep(self.routine.name).at(self.routine.span)


def _has_settled(missing: list[Fraction]) -> bool:
    """Do the chances approach a limit above 0? Their last steps are then small, and quickly growing smaller."""
    if len(missing) <= 2 * _STRIDE:
        return False
    earlier, middle, last = missing[-1 - 2 * _STRIDE :: _STRIDE]
    return 0 < 2 * (middle - last) < earlier - middle and 100 * (middle - last) < last
