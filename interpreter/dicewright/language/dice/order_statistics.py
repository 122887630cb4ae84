"""The odds of some order statistics of like dice: keep highest, keep lowest, keep the middle.

This is dynamic programming over the faces in order, with binomial weights. A state is the number of dice placed on the
faces so far, and ranks.py says how a state is closed. `_walk` does that for any ranks, kernel and monoid. Two short
cuts serve ranks that reach an end: `_list_multisets` lists the sorted values, and horner.py sums them.
"""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Generic, TypeVar, cast

from dicewright.core.budget import Budget
from dicewright.core.pmf import Pmf
from dicewright.core.values import Number
from dicewright.language.dice.costs import (
    KERNEL_ROOM,
    REFERENCE_BITS,
    bits_of,
    foresee,
    foreseeing,
    multichoose,
    power_cost,
    product_cost,
)
from dicewright.language.dice.horner import plan_horner, sum_by_horner
from dicewright.language.dice.integers import as_factor, multiply, power
from dicewright.language.dice.kernels import Kernel, bind
from dicewright.language.dice.monoids import Monoid, Multiset, MultisetMonoid, Outcome, SumMonoid, multiset_cost
from dicewright.language.dice.pacing import ascending, ticking
from dicewright.language.dice.polynomials import lattice_of
from dicewright.language.dice.ranks import Closings, Ranks

_Result = TypeVar("_Result")
_Faces = list[tuple[_Result, int]]  # what each face comes to, and its weight, in the order of the walk

_VALUE_COST = 3  # of taking one value into the monoid
_FACE_COST = 10  # of finding the closing weights of a face, before their arithmetic
_CLOSING_COST = 4
_CLOSING_FACTOR_BITS = 60  # a weight of the die, times a number of dice
_SAMPLE_DICE = 8  # of a multiset, to judge the cost of hashing it
_ITEMS_COPIED_PER_UNIT = 10
_CALL_COST = 20  # the least that a convolution costs, or a component of a mixture
_STATE_COST = 100  # of each state on each face, before its transitions
_MOST_UNMIXED = 64  # closed states that wait to be mixed


def order_statistics(
    die: Pmf[Number], ranks: Ranks, kernel: Kernel[Outcome] | None, monoid: Monoid[Outcome]
) -> Pmf[Outcome]:
    """The odds of the kept dice in the monoid, each going through the kernel (if any)."""
    budget, kept = monoid.budget, ranks.kept
    if not kept:
        return monoid.identity()
    if len(die.weights) == 1 and kernel is None:
        budget.spend(kept)
        return Pmf({monoid.of_copies(value, kept): 1 for value in die.weights})
    lists_values = kernel is None and isinstance(monoid, MultisetMonoid) and ranks.dice > 1
    if len(die.weights) == 1 or (kept == ranks.dice and not lists_values):  # the order does not matter
        return monoid.power(_one_die(die, kernel, monoid), kept)

    bits = bits_of(die.total, ranks.dice)
    _pay_for_closings(len(die.weights), ranks, bits, budget)
    values = ascending(list(die.weights), _itself, budget.tick)
    if ranks.downwards:
        values.reverse()
    faces = ((value, die.weights[value]) for value in ticking(values, budget.tick))
    if lists_values:
        budget.hold(multichoose(len(values), kept), bits + REFERENCE_BITS * kept)
        if not ranks.skipped:
            return cast("Pmf[Outcome]", _list_multisets(list(faces), die.total, ranks, budget))

    if kernel is None and isinstance(monoid, SumMonoid):
        scores = _merged((monoid.of(value), weight) for value, weight in faces)
        return cast("Pmf[Outcome]", _sum_scores(scores, die.total, ranks, monoid))
    budget.hold(KERNEL_ROOM * len(values))
    results = _merged(((kernel or monoid.point_mass)(value), weight) for value, weight in faces)
    if isinstance(monoid, SumMonoid) and all(len(pmf.weights) == 1 for pmf, _ in ticking(results, budget.tick)):
        sure = ticking(cast("_Faces[Pmf[Number]]", results), budget.tick)
        scores = _merged((next(iter(pmf.weights)), weight) for pmf, weight in sure)
        return cast("Pmf[Outcome]", _sum_scores(scores, die.total, ranks, monoid))
    return _walk(results, die.total, ranks, monoid)


def _itself(value: Number) -> Number:
    return value


def _pay_for_closings(faces: int, ranks: Ranks, bits: int, budget: Budget) -> None:
    budget.hold(ranks.last, bits)
    powers = 3 * power_cost(bits)  # two powers, and the squarings before their last
    each_closing = _CLOSING_COST * (1 + product_cost(bits, _CLOSING_FACTOR_BITS))
    budget.spend(int(faces * (_FACE_COST + powers + ranks.last * each_closing)))


def _one_die(die: Pmf[Number], kernel: Kernel[Outcome] | None, monoid: Monoid[Outcome]) -> Pmf[Outcome]:
    if kernel:
        return bind(die, kernel, monoid)
    if isinstance(monoid, SumMonoid) and not monoid.score:
        return cast("Pmf[Outcome]", die)
    monoid.budget.spend(_VALUE_COST * len(die.weights))
    weights: dict[Outcome, int] = {}
    for value, weight in ticking(die.weights.items(), monoid.budget.tick):
        outcome = monoid.of(value)
        weights[outcome] = weights.get(outcome, 0) + weight
    return Pmf(weights, die.total)


def _merged(faces: Iterable[tuple[_Result, int]]) -> _Faces[_Result]:
    """Neighbouring faces that come to the same thing need not be told apart."""
    return [(result, sum(map(itemgetter(1), run))) for result, run in groupby(faces, key=itemgetter(0))]


def _list_multisets(faces: _Faces[Number], total: int, ranks: Ranks, budget: Budget) -> Pmf[Multiset]:
    """The walk for ranks that reach an end. No two ways lead to one multiset, so states are lists and not sums."""
    kept, downwards, bits = ranks.kept, ranks.downwards, bits_of(total, ranks.dice)
    hashing = max(multiset_cost((value,) * min(kept, _SAMPLE_DICE)) for value, _ in (faces[0], faces[-1]))
    each = hashing + kept / _ITEMS_COPIED_PER_UNIT + power_cost(bits)
    budget.spend(int(2 * multichoose(len(faces), kept) * each))  # once as a state, and once closed
    pace = each + hashing * kept / _SAMPLE_DICE

    def extended(state: list[tuple[Multiset, int]], more: Multiset, factor: int) -> list[tuple[Multiset, int]]:
        factor, entries = as_factor(factor, each, budget), ticking(state, budget.tick, pace)
        if downwards:
            return [(more + values, ways * factor) for values, ways in entries]
        return [(values + more, ways * factor) for values, ways in entries]

    states: list[list[tuple[Multiset, int]]] = [[((), 1)]]  # by the number of dice placed
    closed: dict[Multiset, int] = {}
    closings, beyond = Closings(ranks, bits, budget), total
    for value, weight in faces:
        beyond -= weight
        for placed, (state, closing) in enumerate(zip(states, closings.on_face(weight, beyond), strict=False)):
            closed.update(ticking(extended(state, (value,) * (kept - placed), closing), budget.tick, pace))
            budget.tick()
        if not beyond:
            break
        reached, here = len(states), as_factor(weight, each, budget)
        states += [[] for _ in range(kept - reached)]
        for placed in reversed(range(reached)):
            factor = 1  # the ways for `more` of the dice so far to be those on this face
            for more in ticking(range(1, kept - placed), budget.tick, pace * len(states[placed])):
                factor = factor * here * (placed + more) // more
                states[placed + more] += extended(states[placed], (value,) * more, factor)
            budget.tick()
    return Pmf(closed, power(total, ranks.dice, budget))


def _sum_scores(faces: _Faces[Number], total: int, ranks: Ranks, monoid: SumMonoid) -> Pmf[Number]:
    """Each face adds a fixed score. Takes Horner's rule where it applies and costs less than the walk."""
    budget, kept, bits = monoid.budget, ranks.kept, bits_of(total, ranks.dice)
    if len(faces) == 1:
        return monoid.power(Pmf({faces[0][0]: 1}), kept)
    lattice = lattice_of([score for score, _ in ticking(faces, budget.tick)], budget)
    multisets = multichoose(len(faces), kept)
    sums = (lattice.length - 1) * kept + 1 if lattice else multisets
    budget.hold(min(sums, multisets), bits)
    by_walk = _walk_cost(len(faces), sums, ranks)
    plan = plan_horner(faces, lattice, total, ranks, budget) if lattice else None
    if plan and plan.cost <= by_walk * (1 + plan.each):
        budget.hold(sums, bits)
        budget.spend(int(plan.cost))
        return sum_by_horner(plan, total, ranks, budget)
    foresee(budget, by_walk)
    budget.hold(KERNEL_ROOM * len(faces))
    return _walk([(Pmf({score: 1}), weight) for score, weight in ticking(faces, budget.tick)], total, ranks, monoid)


def _walk_cost(faces: int, sums: int, ranks: Ranks) -> float:
    """A low estimate for fixed scores, which can have so many `sums` in the end."""
    # A middling state has met half of the faces and placed a third of the kept dice, so it has a sixth of the sums.
    outcomes = min((sums - 1) // 6 + 1, multichoose(faces // 2, ranks.kept // 3 + 1))
    growing = (ranks.kept / ranks.last) ** 2  # the share of transitions that start among the kept dice
    transitions = (faces - 2) * ranks.last**2 / 2  # the first face has one state, and the last only closes
    return transitions * 2 * (_CALL_COST + outcomes * growing) + _STATE_COST * faces * ranks.last


def _walk(faces: _Faces[Pmf[Outcome]], total: int, ranks: Ranks, monoid: Monoid[Outcome]) -> Pmf[Outcome]:
    """`states[n]` weighs what is kept, given that just n dice fell on the faces so far."""
    budget, bits = monoid.budget, bits_of(total, ranks.dice)
    closings, beyond = Closings(ranks, bits, budget), total
    states = [monoid.identity()]
    closed: list[tuple[int, Pmf[Outcome]]] = []
    for done, (result, weight) in enumerate(faces, 1):
        spent_before = budget.spent
        beyond -= weight
        foresee(budget, _CALL_COST * len(states) * (ranks.last if beyond else 1) / 2)
        transitions = _Transitions(states, result, ranks, monoid)
        closed.append((1, transitions.close(closings.on_face(weight, beyond))))
        states, held = [], 0
        for placed in foreseeing(budget, ranks.last if beyond else 0):
            states.append(state := transitions.into(placed, weight))
            held += len(state.weights)
            budget.hold(held, bits + monoid.outcome_bits(next(iter(state.weights))))
        foresee(budget, (budget.spent - spent_before) * (len(faces) - done))  # later faces are no cheaper
        waiting = sum(len(pmf.weights) for _, pmf in closed[1:])
        if waiting >= len(closed[0][1].weights) or len(closed) > _MOST_UNMIXED:  # so that copying is amortized
            closed = [(1, monoid.mixture(closed))]
    return monoid.mixture(closed, power(total, ranks.dice, budget))


class _Transitions(Generic[Outcome]):
    """The ways on from the states before a face, by placing dice on it."""

    def __init__(self, states: list[Pmf[Outcome]], result: Pmf[Outcome], ranks: Ranks, monoid: Monoid[Outcome]) -> None:
        self.states, self.monoid = states, monoid
        self.skipped, self.last = ranks.skipped, ranks.last
        self.powers, held = [monoid.identity()], 0  # what each number of kept dice on this face comes to
        for _ in foreseeing(monoid.budget, ranks.kept):
            self.powers.append(monoid.convolve(self.powers[-1], result))
            held += len(self.powers[-1].weights)
            monoid.budget.hold(held, bits_of(self.powers[-1].total))

    def extended(self, before: int, after: int) -> Pmf[Outcome]:
        """The state of `before` dice, with enough more on this face to make `after`."""
        kept_here = after - max(before, self.skipped)
        state = self.states[before]
        return self.monoid.convolve(state, self.powers[kept_here]) if kept_here > 0 else state

    def close(self, closings: list[int]) -> Pmf[Outcome]:
        ends = [(closings[before], self.extended(before, self.last)) for before in range(len(self.states))]
        return self.monoid.mixture(ends)

    def into(self, placed: int, weight: int) -> Pmf[Outcome]:
        """The next state of so many dice. There are C(placed, before) * weight^(placed - before) ways from each."""
        budget = self.monoid.budget
        if len(self.states) == 1:
            return self.monoid.mixture([(power(weight, placed, budget), self.extended(0, placed))])
        components, ways = [], 1
        for before in ticking(range(placed, -1, -1), budget.tick):
            components.append((ways, self.extended(before, placed)))
            ways = multiply(ways, weight, budget) * before // (placed - before + 1)
        return self.monoid.mixture(components[::-1])
