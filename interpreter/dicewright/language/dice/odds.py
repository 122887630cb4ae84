"""The exact odds of a dice term.

While the modifiers leave each die one die, they only change the odds of that die. Windows that come next keep some
order statistics of like dice (order_statistics.py). From there the modifiers fall into rounds: a run that treats each
die on its own (kernels.py), then a run that selects among the dice. Between rounds the solver holds the odds of every
multiset of values that could matter. The last round goes straight into the query's monoid (monoids.py), so most terms
never list a multiset.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypeVar, assert_never, cast

from dicewright.core import limits
from dicewright.core.budget import Budget
from dicewright.core.catalogue.dice import too_many_modifiers
from dicewright.core.pmf import Pmf
from dicewright.core.values import Number, exact
from dicewright.language.dice.costs import bits_of, foresee, length_cost
from dicewright.language.dice.exploding_pools import SplitDie, exploding_pool, split_die
from dicewright.language.dice.face_classes import ClassCountMonoid
from dicewright.language.dice.kernels import Kernel, Truncated, compose, intensity_after, plain_die
from dicewright.language.dice.modifiers import DieModifier, Explode, Modifier, PoolModifier, Window, window_of
from dicewright.language.dice.monoids import Monoid, Multiset, MultisetMonoid, Outcome, SumMonoid, multiset_cost
from dicewright.language.dice.order_statistics import order_statistics
from dicewright.language.dice.pacing import ticking
from dicewright.language.dice.parts import FaceTest, lowest_and_highest, sides_of
from dicewright.language.dice.queries import Answer, FaceClasses, Query
from dicewright.language.dice.ranks import Ranks
from dicewright.language.dice.terms import Term
from dicewright.language.dice.truncation import cutoff_among, plan_depths

_Wanted = TypeVar("_Wanted", bound=Modifier)

_HUGE_SIDES_BITS = 40  # a die of more than ODDS_STATES << 40 sides is beyond what an estimate in floats can bear
_SELECTION_PASSES = 4  # over a multiset, for each modifier that selects from it
_MULTISET_COST = 60  # the least that sending the last die of a multiset through a kernel costs


def solve_term(term: Term, query: Query, depth: int | None, budget: Budget) -> Pmf[Answer]:
    """The odds of each answer to the query. Their weights are positive, and add up to the total.

    Each die explodes at most `depth` times under each exploding modifier. None is the least depth that leaves it under
    one chance in a million of being cut short.
    """
    budget.hold(sides_of(term.faces) >> _HUGE_SIDES_BITS)
    pmf: Pmf[Number] | Pmf[Multiset]
    match query:
        case "sum":
            pmf = _solve(term, SumMonoid(budget), depth)
            if max(map(length_cost, lowest_and_highest(term.faces))):
                for total in ticking(pmf.weights, budget.tick):
                    exact(total)  # adding whole numbers does not look at their digits
        case "faces":
            pmf = _solve(term, MultisetMonoid(budget), depth)
        case FaceTest() if term.count and not term.modifiers:
            pmf = _binomial(term, query, budget)
        case FaceTest():
            pmf = _solve(term, SumMonoid(budget, query.matches), depth)
        case FaceClasses():
            counts = ClassCountMonoid(budget, query.tests)
            pmf = counts.multisets(_solve(term, counts, depth))
        case _:
            assert_never(query)
    return cast("Pmf[Answer]", pmf)  # its weights are never changed, so it is as good as covariant


def _binomial(term: Term, test: FaceTest, budget: Budget) -> Pmf[Number]:
    """Counts plain dice without listing their faces, of which there may be very many."""
    sides, matching = sides_of(term.faces), test.count_among(term.faces, budget.tick)
    trial: Pmf[Number] = Pmf({score: ways for score, ways in enumerate((sides - matching, matching)) if ways}, sides)
    return SumMonoid(budget).power(trial, term.count)


def _solve(term: Term, monoid: Monoid[Outcome], depth: int | None) -> Pmf[Outcome]:
    if not term.count:
        return monoid.identity()
    if len(term.modifiers) > limits.EXPRESSION_DEPTH:
        raise too_many_modifiers()
    budget = monoid.budget
    plain = plain_die(term.faces, budget)
    depths, cutoff = plan_depths(term, plain, depth, budget)
    weights, total, _ = _Rounds(term, plain, depths, budget).solve(monoid)
    budget.tick()
    return Pmf(weights, total, cutoff_among(term.count, cutoff, budget))


class _Exploding(NamedTuple):
    die: SplitDie
    depth: int


class _Rounds:
    """Takes a term's modifiers from the left, a run at a time."""

    def __init__(self, term: Term, plain: Pmf[Number], depths: list[int], budget: Budget) -> None:
        self.count, self.plain, self.budget = term.count, plain, budget
        self.waiting = list(zip(term.modifiers, depths, strict=True))

    def solve(self, monoid: Monoid[Outcome]) -> Pmf[Outcome]:
        start = self.take_exploding_die() or self.take_single_die()
        windows, run = self.take(Window), self.take_run()
        if not self.waiting:
            return self.first_round(start, windows, run, monoid)
        pmf = self.first_round(start, windows, run, self.between_rounds())
        while True:
            pmf = _select(pmf, self.take(PoolModifier), MultisetMonoid(self.budget))
            run = self.take_run()
            if not self.waiting:
                return self.later_round(pmf, run, monoid)
            pmf = self.later_round(pmf, run, self.between_rounds())

    def first_round(
        self, start: _Exploding | Pmf[Number], windows: list[Window], run: list[Truncated], monoid: Monoid[Outcome]
    ) -> Pmf[Outcome]:
        kernel = compose(run, self.plain, monoid) if run else None
        if isinstance(start, _Exploding):
            return exploding_pool(start.die, self.count, start.depth, windows, kernel, monoid)
        return order_statistics(start, Ranks(self.count, *window_of(windows, self.count)), kernel, monoid)

    def later_round(self, pmf: Pmf[Multiset], run: list[Truncated], monoid: Monoid[Outcome]) -> Pmf[Outcome]:
        return _bind_each_die(pmf, compose(run, self.plain, monoid), monoid) if run else _select(pmf, [], monoid)

    def between_rounds(self) -> MultisetMonoid:
        coming, _ = self.waiting[0]
        return MultisetMonoid(self.budget, coming)

    def take_exploding_die(self) -> _Exploding | None:
        """If the term starts with `!` and a window, and exploding_pools.py can solve that."""
        if len(self.waiting) < 2:
            return None
        (first, depth), (second, _) = self.waiting[:2]
        if type(first) is not Explode or not isinstance(second, Window):
            return None
        die = split_die(self.plain, first.test, self.budget)
        if die is None:
            return None
        del self.waiting[0]
        return _Exploding(die, depth)

    def take_single_die(self) -> Pmf[Number]:
        """The odds of one die, after all the first modifiers that leave it one die."""
        die = self.plain
        while self.waiting and isinstance(modifier := self.waiting[0][0], DieModifier) and not modifier.adds_dice:
            _, depth = self.waiting.pop(0)
            die = intensity_after(die, Truncated(modifier, depth), self.plain, self.budget)
        return die

    def take_run(self) -> list[Truncated]:
        depths = [depth for _, depth in self.waiting]
        return list(map(Truncated, self.take(DieModifier), depths))

    def take(self, wanted: type[_Wanted]) -> list[_Wanted]:
        run = []
        while self.waiting and isinstance(modifier := self.waiting[0][0], wanted):
            run.append(modifier)
            del self.waiting[0]
        return run


def _select(pmf: Pmf[Multiset], modifiers: Sequence[PoolModifier], monoid: Monoid[Outcome]) -> Pmf[Outcome]:
    """The odds of what these modifiers keep of each multiset."""
    budget = monoid.budget
    longest = max(ticking(pmf.weights, budget.tick), key=len)
    each = multiset_cost(longest) * (2 + _SELECTION_PASSES * len(modifiers))  # and two look-ups
    budget.spend(int(len(pmf.weights) * each))
    weights: dict[Outcome, int] = {}
    for values, weight in ticking(pmf.weights.items(), budget.tick, each):
        for modifier in modifiers:
            values = tuple([values[place] for place in modifier.keeps(values)])
        outcome = monoid.of_multiset(values)
        weights[outcome] = weights.get(outcome, 0) + weight
    return Pmf(weights, pmf.total)


def _bind_each_die(pmf: Pmf[Multiset], kernel: Kernel[Outcome], monoid: Monoid[Outcome]) -> Pmf[Outcome]:
    """The odds when every die of each multiset goes through the kernel.

    This folds the trie of the multisets from its leaves, so those that begin alike share the work on their beginning.
    """
    budget, identity = monoid.budget, monoid.identity()
    foresee(budget, _MULTISET_COST * len(pmf.weights))
    by_size: dict[int, dict[Multiset, list[tuple[int, Pmf[Outcome]]]]] = defaultdict(lambda: defaultdict(list))
    each = multiset_cost(next(reversed(pmf.weights)))
    for values, weight in ticking(pmf.weights.items(), budget.tick, each):
        by_size[len(values)][values].append((weight, identity))
    for size in range(max(by_size), 0, -1):
        level, held = by_size.pop(size), 0
        for values, endings in level.items():
            ending = monoid.convolve(monoid.mixture(endings), kernel(values[-1]))
            endings.clear()  # freeing a whole level at once would run past a tick
            by_size[size - 1][values[:-1]].append((1, ending))
            held += 2 + len(ending.weights)  # with the prefix and its list
            room = monoid.outcome_bits(next(iter(ending.weights)))
            budget.hold(held, bits_of(pmf.total) + bits_of(ending.total) + room)
    return monoid.mixture(by_size[0][()], pmf.total)
