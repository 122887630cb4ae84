"""A transition is one lowered step as a memoised Markov kernel.

It maps the values that the step reads to a distribution of the values that it writes and that are read later. It sees
nothing else of a state, so one answer serves every state that agrees on those few locations.
"""

from collections.abc import Callable, Iterable
from math import gcd
from typing import Protocol, TypeVar

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.tree import Slot
from dicewright.core.budget import Budget
from dicewright.core.problems import Fault
from dicewright.core.values import Value
from dicewright.evaluation.effects import Bindings, EffectAnalysis, Live, in_state
from dicewright.evaluation.odds.context import Context
from dicewright.evaluation.odds.states import Box, Locations, States, Valuation, projection
from dicewright.evaluation.run import Frame
from dicewright.language.dice.pacing import ticking

MISS_WORK = 40  # of solving a transition for new values, apart from its loops
_Result = TypeVar("_Result")

Transformer = Callable[[States], States]  # from a distribution of states to the next


class Planner(Protocol):
    """What a transition may ask of whoever is making the transitions of its routine."""

    context: Context
    routine: Routine
    analysis: EffectAnalysis
    blank: list[Value]  # the locals of a new frame

    def locations(self, live: Live) -> Locations:
        """Those that a state must hold."""

    def transformer(self, node: tree.Node, before: Locations, live: Live) -> Transformer:
        """Takes states of the locations `before` through the node, to states of the `live` ones."""

    def callee(self, routine: Routine, bindings: Bindings, live: Live, target: Slot) -> tuple["Transition", Slot]:
        """The transition of a routine whose value goes to `target`, and the slot in which it leaves that value."""

    def fragment(self, routine: Routine, bindings: Bindings, live: Live) -> "Transition":
        """The same, for a part of a region that has been made a routine. Its value goes to slot 0."""


class Evaluator:
    """Runs closures that roll nothing on the values of a state."""

    def __init__(self, planner: Planner, changes_state: bool) -> None:
        self.planner, self.context, self._changes_state = planner, planner.context, changes_state

    def frame(self, values: Valuation, locations: Locations) -> Frame:
        """A frame that holds these values, for closures to run on."""
        frame, context = Frame(self.planner.blank), self.context
        frame.run = context.run
        frame.state = state = context.state.copy() if self._changes_state else context.state
        for location, packed in zip(locations, values):  # noqa: B905  (`strict` would cost a tenth of this)
            value = packed.value if isinstance(packed, Box) else packed
            if location < 0:
                state[~location] = value
            else:
                frame[location] = value
        return frame

    def evaluate(self, closure: Callable[[Frame], _Result], frame: Frame) -> _Result:
        """Run a closure that rolls nothing, and pay for its steps."""
        run, copying = self.context.run, len(frame.state) // 100
        run.restart()
        run.paid = 0
        try:
            return closure(frame)
        finally:
            if run.steps or copying:
                run.settle(copying)

    def reader(
        self, closure: Callable[[Frame], _Result], nodes: Iterable[tree.Node], have: Locations
    ) -> Callable[[Valuation], _Result]:
        """Runs the closure of some nodes on a state, remembering its answers by the few locations that they read."""
        nodes = list(nodes)
        locations = self.planner.locations(self.planner.analysis.of_each(*nodes).reads)
        project, work = projection(have, locations), work_of(*nodes)
        answers: dict[Valuation, _Result] = {}
        self.context.register(answers)

        def read(state: Valuation) -> _Result:
            if (values := project(state)) in answers:
                return answers[values]
            if work:
                self.context.budget.spend(work)
            answers[values] = answer = self.evaluate(closure, self.frame(values, locations))
            self.context.pay_for_key(answers)
            return answer

        return read


class Transition(Evaluator):
    def __init__(self, planner: Planner, node: tree.Node, live: Live) -> None:
        """`live` is what is read later, of what the node writes."""
        effects = planner.analysis.of(node)
        self.inputs, self.outputs = planner.locations(effects.live_before(live)), planner.locations(live)
        super().__init__(planner, any(map(in_state, (*self.inputs, *effects.writes))))
        self.live = live
        self.memo: dict[Valuation, States] = {}
        self.context.register(self.memo)

    def solve(self, values: Valuation) -> States:
        """From the values at the `inputs` to a distribution of those at the `outputs`."""
        raise NotImplementedError

    def __call__(self, values: Valuation) -> States:
        return self.memo.get(values) or self.remember(values)

    def remember(self, values: Valuation) -> States:
        context, memo = self.context, self.memo
        context.budget.spend(MISS_WORK)
        try:
            if (outcomes := self.solve(values)).total != 1:
                outcomes = in_lowest_terms(outcomes, context.budget)
        except Fault as fault:
            outcomes = context.fail(fault)
        context.keep(outcomes)
        memo[values] = outcomes
        context.pay_for_key(memo)
        return outcomes


def work_of(*nodes: tree.Node) -> int:
    """What running long nodes once costs beyond a miss. Their loops and calls pay for themselves."""
    return max(0, sum(1 for node in nodes for _ in tree.walk(node)) - MISS_WORK)


def values_at(frame: Frame, locations: Locations) -> list[Value]:
    state = frame.state
    return [state[~location] if location < 0 else frame[location] for location in locations]


def in_lowest_terms(outcomes: States, budget: Budget) -> States:
    weights, total, caveats = outcomes
    if total == 1 or (common := gcd(total, *weights.values())) == 1:
        return outcomes
    each = ticking(weights.items(), budget.tick)
    return States({state: weight // common for state, weight in each}, total // common, caveats)
