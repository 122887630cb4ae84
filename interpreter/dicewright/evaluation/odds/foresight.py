"""Refuses early what is bound to pass a limit, by trying a little of the work that lies ahead.

A wrong refusal is worse than a slow one, so growth is never extrapolated: a loop may end, or its states merge, at any
pass. Instead, independent random walks take single states through the real steps. How seldom the walks meet bounds
the number of states from below (Chao's estimator of species richness). The walks are seeded and rationed.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from random import Random
from statistics import fmean
from typing import NamedTuple

from dicewright.checking import tree
from dicewright.core.catalogue.too_large import TooLarge, too_many_outcomes, too_much_work
from dicewright.core.problems import Fault
from dicewright.evaluation.odds.absorption import EDGES_IN_AN_OUTCOME
from dicewright.evaluation.odds.blame import StepSite
from dicewright.evaluation.odds.context import Context
from dicewright.evaluation.odds.states import States, Valuation
from dicewright.evaluation.odds.trails import Failure
from dicewright.evaluation.odds.transformers import least_pair_work
from dicewright.evaluation.odds.transition import MISS_WORK, Transformer

OnePass = Callable[[Valuation], States | None]  # None where the loop ends

_WALKS = (24, 100, 400, 1_600, 4_000)  # more are made only while the fewer leave it open
_NARROW_MARGIN, _MARGIN = 1.3, 2  # how far past its limit a bound must be: one that is tight, and any other
_UNLUCKY_MEETINGS = 3  # that the walks may have missed by chance
_ENOUGH_MEETINGS = 12
_LONGEST_WALK = 64  # passes
_HABIT_DELAY = 5  # passes, after which half of a walk's steps repeat earlier ones
_TRIES = 4  # for a state at which the loop goes on
_SURELY_FOLLOWED = 1_000  # times the tolerance
_FIRST_COSTS = 4
_WORK_OF_A_STATE = 60  # about what the next step will cost anyway
_FAR_BELOW, _SURE = 1 / 16, 1.5  # shares of too much, beyond which no more walks are made
_STATES_TRIED, _OUTLIERS = 100, 3
_STEADY = 0.95  # of the cost of a state, from one half of a sample to the next, for the noise in it


@contextmanager
def _trial(context: Context, allowance: int) -> Iterator[None]:
    """Any fault only ends the trial. The solve itself will meet it in its turn, if it is real."""
    try:
        with context.budget.trial(allowance):
            yield
    except (Fault, Failure):
        pass


def _allowance(context: Context, extra: int = 0) -> int:
    """For one look. All of them together cost a small solve no more than it costs itself, and a large one a third."""
    budget = context.budget
    return max(0, extra + min(budget.work // 25, budget.spent) + budget.spent // 3 - budget.tried)


class _Census:
    """By how many walks each state was seen. A walk sees all that can follow the states that it passes."""

    def __init__(self) -> None:
        self.seen: Counter[Valuation] = Counter()
        self.rows = self.edges = 0

    @property
    def mean_row(self) -> float:
        return self.edges / max(1, self.rows)

    def count_row(self, row: Collection[Valuation]) -> None:
        self.rows, self.edges = self.rows + 1, self.edges + len(row)

    def estimate(self) -> tuple[int, bool]:
        """The least number of states, and whether the walks met often enough for it to be near the truth."""
        times = Counter(self.seen.values())
        clump = self.mean_row  # walks that meet once see a whole row twice
        doubt = _UNLUCKY_MEETINGS * clump + 2 * math.sqrt(times[2] * clump) + 1
        unseen = times[1] ** 2 / (2 * (times[2] + doubt))
        return len(self.seen) + int(unseen), self.seen.total() - len(self.seen) > _ENOUGH_MEETINGS * clump


def _picked(random: Random, states: Sequence[Valuation]) -> Valuation:
    return states[int(random.random() * len(states))]  # `choice` may differ between versions of Python


def foresee_steps(context: Context, states: States, steps: Sequence[tuple[Transformer, StepSite]]) -> None:
    """Refuses if some step to come must give too many outcomes, or pair too many."""
    walk, refusal = _StepWalk(context, list(states.weights), steps), None
    with _trial(context, _allowance(context, _WORK_OF_A_STATE * len(states.weights))):
        for walks in _WALKS:
            if (refusal := walk.refusal(walks)) or not walk.is_open:
                break
    if refusal:
        raise refusal


class _StepWalk:
    """Walks that go side by side through a run of steps."""

    def __init__(
        self, context: Context, starts: list[Valuation], steps: Sequence[tuple[Transformer, StepSite]]
    ) -> None:
        self.budget, self.starts, self.steps = context.budget, starts, steps
        self.random = Random(len(starts))
        self.is_open = True  # more walks might show more

    def refusal(self, walks: int) -> TooLarge | None:
        budget, most = self.budget, self.budget.most_outcomes
        walkers = [_picked(self.random, self.starts) for _ in range(walks)]
        states, unmet, self.is_open = len(self.starts), 0, False
        for step, site in self.steps:
            census, onward = self._take(step, walkers)
            if states * census.mean_row * _pair_work(site.step) > _NARROW_MARGIN * budget.left:
                return site.note(too_much_work(budget.work), walkers, states)
            outcomes, is_close = census.estimate()
            if outcomes > _NARROW_MARGIN * most:
                return site.note(too_many_outcomes(), walkers, states)
            self.is_open |= outcomes > most // 10 or (not is_close and census.mean_row > 1)
            unmet += len(census.seen) == census.edges > census.rows
            if unmet > 1:  # so few walks can tell no more
                break
            states, walkers = outcomes, onward
        return None

    def _take(self, step: Transformer, walkers: list[Valuation]) -> tuple[_Census, list[Valuation]]:
        census, onward = _Census(), []
        for state in walkers:
            if row := list(step(States({state: 1})).weights):
                self.budget.spend(MISS_WORK + len(row))
                census.seen.update(row)
                census.count_row(row)
                onward.append(_picked(self.random, row))
        return census, onward


def _pair_work(step: tree.Node) -> int:
    """The least that it costs for each outcome of each state. A loop may hold convolutions, which cost far less."""
    if isinstance(step, tree.Accumulate):
        return least_pair_work(step.link)
    return 0 if isinstance(step, tree.For) else 3


def foresee_cost(context: Context, states: States, step: Transformer, site: StepSite) -> None:
    """Refuses if one step must cost too much for all of these states, by trying some in a random order.

    States share what is remembered, so each costs less than the last on average. That decay is never faster than
    exponential, so its rate so far bounds the rest.
    """
    budget, random, untried = context.budget, Random(0), list(states.weights)
    costs: list[int] = []
    totals = [0]
    is_hopeless, tried = False, budget.tried
    allowance = min(budget.left, budget.work // 8)
    with _trial(context, allowance):
        while not is_hopeless and len(costs) < len(untried):
            place = int(random.random() * len(untried))
            untried[place], untried[-1] = untried[-1], untried[place]
            spent = budget.spent
            step(States({untried.pop(): 1}))
            costs.append(budget.spent - spent)
            totals.append(totals[-1] + costs[-1])
            if costs[-1] * 2 * _FIRST_COSTS > allowance:  # too few would be tried to tell
                break
            half = len(costs) // 2
            if len(costs) < _FIRST_COSTS or len(costs) % 2:
                continue
            earlier, later = totals[half], totals[-1] - totals[half]
            if later * len(untried) < half * budget.left:
                break
            decay = _STEADY * min(1, later / max(1, earlier))
            ahead = later * decay * (1 - decay ** (len(untried) / half)) / (1 - decay)
            is_hopeless = half >= 4 * _FIRST_COSTS and ahead > budget.left
    budget.tried = tried
    budget.spend(totals[-1])  # it was no detour: the step itself will find it remembered
    if is_hopeless:
        raise site.note(too_much_work(budget.work), states.weights)


def foresee_pace(context: Context, states: States, passes: Sequence[Transformer], site: StepSite) -> None:
    """Refuses if the passes to come must cost too much. Its caller has seen them grow dearer, with no fewer states.

    The last pass is tried as well as the next, since a pass may do less for some items. Each is tried twice, and the
    second costs only what is never remembered.
    """
    budget, costs = context.budget, []
    with _trial(context, _allowance(context, budget.work // 20)):
        for one_pass in (passes[0], passes[len(passes) // 2], passes[-1]):
            one_pass(states)
            spent = budget.spent
            has_shrunk = len(one_pass(states).weights) < len(states.weights)
            costs.append(0 if has_shrunk else budget.spent - spent)
    if len(costs) == 3 and min(costs) * len(passes) > _MARGIN * budget.left:
        raise site.note(too_much_work(budget.work), states.weights)


class Usual(NamedTuple):
    """Of the states of a loop that were explored of late, on average."""

    cost: float
    edges: float


class ChainSurvey:
    """Walks on the states of a loop that are not yet explored. `held` is the room that the others take."""

    def __init__(
        self, context: Context, one_pass: OnePass, is_explored: Callable[[Valuation], bool], usual: Usual, held: int
    ) -> None:
        self.context, self.one_pass, self.is_explored = context, one_pass, is_explored
        self.usual, self.held = usual, held
        self.random = Random(held)
        self.census = _Census()

    def refusal(self, starts: Sequence[Valuation], passes: int | None) -> tuple[TooLarge, int] | None:
        """With the number of states that lie ahead, if they are too many. A loop with no bound has no `passes`."""
        done = 0
        with _trial(self.context, _allowance(self.context)):
            for walks in _WALKS:
                for _ in range(walks - done):
                    self.census.seen.update(self._walk(_picked(self.random, starts), passes))
                done = walks
                states, is_close = self.census.estimate()
                excess = max(self._excess(states, self.usual))
                if excess > _SURE or not states or (is_close and excess < _FAR_BELOW):
                    break
        states, _ = self.census.estimate()
        if max(self._excess(states, self.usual)) <= 1:
            return None
        for_room, for_work = self._excess(states, self._usual_ahead())
        if max(for_room, for_work) <= 1:
            return None
        return too_many_outcomes() if for_room > for_work else too_much_work(self.context.budget.work), states

    def _excess(self, states: int, usual: Usual) -> tuple[float, float]:
        """As shares of what is safely too much: of room, and of work."""
        budget = self.context.budget
        room = self.held + states * (2 + usual.edges / EDGES_IN_AN_OUTCOME)
        return room / (_MARGIN * budget.most_outcomes), states * usual.cost / (_MARGIN * (1 + budget.left))

    def _usual_ahead(self) -> Usual:
        """The states ahead may cost less than those behind, as when most of them end the loop. So some are tried."""
        budget, seen = self.context.budget, list(self.census.seen)
        tried: list[Usual] = []
        with _trial(self.context, budget.work // 50):
            for _ in range(_STATES_TRIED):
                spent = budget.spent
                after = self.one_pass(_picked(self.random, seen))
                tried.append(Usual(budget.spent - spent, len(after.weights) if after else 0))
        costs, edges = zip(*sorted(tried)[:-_OUTLIERS] or [Usual(0, 0)], strict=True)
        return Usual(min(self.usual.cost, fmean(costs)), min(self.usual.edges, fmean(edges)))

    def _walk(self, start: Valuation, passes: int | None) -> Iterable[Valuation]:
        """The unexplored states that it sees, all of which the solve would have to explore.

        It tends to repeat its earlier steps (a Pólya urn), or all walks would crowd around the average. A loop with no
        bound is followed only while it is likely enough to go on, which `going_on` estimates from below.
        """
        row, seen, going_on = States({start: 1}), dict[Valuation, None](), 1.0
        habits: list[float] = []
        least = float(self.context.tolerance * _SURELY_FOLLOWED) if passes is None else 0
        for _ in range(_LONGEST_WALK if passes is None else min(passes - 1, _LONGEST_WALK)):
            options = list(row.weights)
            for _ in range(_TRIES):
                is_habit = self.random.random() * (len(habits) + _HABIT_DELAY) < len(habits)
                way = habits[int(self.random.random() * len(habits))] if is_habit else self.random.random()
                after = self.one_pass(state := options[int(way * len(options))])
                if after and after.weights:
                    habits.append(way)
                    break
                going_on *= 1 - 1 / len(options)
            else:
                break
            going_on *= min(1, float(Fraction(row.weights[state] * len(options), row.total)))
            if passes is None and going_on <= least:
                break
            row = after
            self.context.budget.spend(2 * len(row.weights))
            seen.update((target, None) for target in row.weights if not self.is_explored(target))
            self.census.count_row(row.weights)
        return seen.keys()
