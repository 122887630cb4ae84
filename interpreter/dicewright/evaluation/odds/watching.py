"""Watches steps and loops as they are solved. It decides when to look ahead (foresight.py), and tells a refusal that
passes where it has been (blame.py). A small solve pays only a comparison at each step.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from dicewright.checking import tree
from dicewright.core.catalogue.too_large import TooLarge, too_much_work
from dicewright.evaluation.effects import in_state
from dicewright.evaluation.odds.blame import StepSite
from dicewright.evaluation.odds.context import Context
from dicewright.evaluation.odds.endings import Ending
from dicewright.evaluation.odds.states import States, Valuation
from dicewright.evaluation.odds.transition import Transformer

if TYPE_CHECKING:
    from dicewright.evaluation.odds.loops import LoopTransition, MarkovChain, Passes

_SOME_STATES = 100  # from which a step's cost is tried
_MANY_STATES = 5_000  # from which the steps ahead are walked
_FIRST_CHAIN = 5_000  # edges
_FARTHEST = 60  # steps that a walk takes
_SHARE_SPENT = 100  # walks wait until one part in so many of the budget has gone
_SHARE_IN_A_LOOP = 25
_SHORT_TURN = 1_000_000  # work, which ends sooner than a look ahead would
_SHARE_IN_A_CHAIN = 20  # before that, surveys would take about as long as the solve


def _is_worth_walking(context: Context, states: int, share: int = _SHARE_SPENT) -> bool:
    budget = context.budget
    return (budget.spent + 30 * states) * share > budget.work


def _may_look(context: Context) -> bool:
    return not (context.tracing or context.budget.is_on_trial or context.budget.turn_left < _SHORT_TURN)


class _Lookout:
    """For one run of steps. It looks again when the states have doubled."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.next_walk = _MANY_STATES

    def walk(self, states: States, ahead: Callable[[], Sequence[tuple[Transformer, StepSite]]]) -> None:
        count = len(states.weights)
        if count >= self.next_walk and _may_look(self.context) and _is_worth_walking(self.context, count):
            from dicewright.evaluation.odds.foresight import foresee_steps

            self.next_walk = 2 * count
            foresee_steps(self.context, states, ahead())


def in_turn(steps: Sequence[tuple[Transformer, StepSite]], context: Context) -> Transformer:
    """One step after another."""
    transformers = [step for step, _ in steps]
    if len(transformers) == 1:
        return transformers[0]
    lookout, next_tries = _Lookout(context), [_SOME_STATES] * len(steps)
    endings = {
        step: Ending(context)
        for (_, earlier), (step, site) in pairwise(steps)
        if not context.tracing and any(map(in_state, set(earlier.locations).difference(site.locations)))
    }

    def look(states: States, place: int) -> None:
        is_state_by_state = not isinstance(steps[place][1].step, tree.Accumulate)  # which may be a convolution
        if is_state_by_state and len(states.weights) >= next_tries[place] and _may_look(context):
            from dicewright.evaluation.odds.foresight import foresee_cost

            next_tries[place] = 4 * len(states.weights)
            foresee_cost(context, states, *steps[place])
        lookout.walk(states, lambda: steps[place : place + _FARTHEST])

    def transform(states: States) -> States:
        unknown = []
        for step in transformers:
            if len(states.weights) >= _SOME_STATES:
                look(states, transformers.index(step))
            elif step in endings and (key := endings[step].key_of(states)):
                if known := endings[step].recall(key):
                    states = known
                    break
                unknown.append((endings[step], key, states))
            try:
                states = step(states)
            except TooLarge as refusal:
                raise steps[transformers.index(step)][1].note(refusal, states.weights) from None
        for ending, key, before in unknown:
            ending.remember(key, before, states)
        return states

    return transform


def pass_by_pass(states: States, passes: Sequence[Transformer], site: StepSite, context: Context) -> States:
    """The passes of a `for` loop."""
    budget, lookout = context.budget, _Lookout(context)
    began, next_pace, paced = budget.spent, budget.work // _SHARE_IN_A_LOOP, 0
    for place, one_pass in enumerate(passes):
        if (count := len(states.weights)) >= _MANY_STATES:
            lookout.walk(states, lambda: [(each, site) for each in passes[place : place + _FARTHEST]])  # noqa: B023
        spent = budget.spent
        try:
            states = one_pass(states)
        except TooLarge as refusal:
            raise site.note(refusal, states.weights) from None
        is_dear = (budget.spent - spent) * (len(passes) - place - 1) > budget.left
        paced = paced + 1 if len(states.weights) >= count else 0
        if is_dear and budget.spent - began > next_pace and 2 * paced > place > 8 and _may_look(context):
            from dicewright.evaluation.odds.foresight import foresee_pace

            next_pace = 3 * (budget.spent - began) // 2
            foresee_pace(context, states, passes[place + 1 :], site)
    return states


class ChainWatch:
    """For one solve of a `repeat` or an `until`. The chain is surveyed whenever its edges have doubled."""

    def __init__(self, loop: "LoopTransition", chain: "MarkovChain", start: int) -> None:
        self.loop, self.chain, self.context = loop, chain, loop.context
        self.starts: Collection[int] = (start,)
        self.passes: int | None = None  # that are left from the `starts`, if there is a bound
        self.next_survey = max(_FIRST_CHAIN, 3 * chain.edges // 2)
        self.rows, self.edges, self.spent = (
            len(chain.rows),
            chain.edges,
            self.context.budget.spent,
        )  # at the last survey
        self.late_passes: list[_Pass] = []

    def survey(self) -> None:
        """Refuses if too many states lie ahead."""
        chain, context, budget = self.chain, self.context, self.context.budget
        rows = len(chain.rows) - self.rows
        if not (rows and _may_look(context) and _is_worth_walking(context, len(chain.states), _SHARE_IN_A_CHAIN)):
            self.next_survey = 9 * self.next_survey // 8
            return
        from dicewright.evaluation.odds.foresight import ChainSurvey, Usual

        def is_explored(state: Valuation) -> bool:
            return chain.numbers.get(state) in chain.rows

        usual = Usual((budget.spent - self.spent) / rows, (chain.edges - self.edges) / rows)
        survey = ChainSurvey(context, self.loop.after_pass, is_explored, usual, chain.size() + len(chain.rows))
        if found := survey.refusal([chain.states[number] for number in self.starts], self.passes):
            refusal, ahead = found
            raise self.loop.site.note(refusal, [*chain.states, *survey.census.seen], len(chain.rows) + ahead)
        self.next_survey = 2 * chain.edges
        self.rows, self.edges, self.spent = len(chain.rows), chain.edges, budget.spent

    def before_pass(self, passes: "Passes", left: int) -> None:
        """Once the states include all those of two passes ago, they always will, and no two passes will cost less."""
        self.starts, self.passes, budget = passes.active, left, self.context.budget
        self.late_passes.append(now := _Pass(passes.active, passes.chain, len(passes.chain.rows), budget.spent))
        if len(self.late_passes) <= 2:
            return
        then = self.late_passes.pop(0)
        is_dear = (now.spent - then.spent) * (left // 2) > budget.left
        is_closed = now.chain is then.chain and now.rows == then.rows
        if is_dear and is_closed and _may_look(self.context) and now.active.keys() >= then.active.keys():
            raise self.loop.site.note(too_much_work(budget.work), self.chain.states)


class _Pass(NamedTuple):
    """How things stood before a pass of a loop."""

    active: dict[int, int]
    chain: "MarkovChain"
    rows: int
    spent: int
