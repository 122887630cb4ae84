"""A solver answers questions about one state of one game, and remembers what it can from one to the next."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import cast

from dicewright.checking.routine import Routine
from dicewright.checking.state import ALLOCATED, State
from dicewright.core.budget import Budget
from dicewright.core.collector import without_collector
from dicewright.core.pmf import Pmf
from dicewright.core.values import Value
from dicewright.evaluation.answers import Answer
from dicewright.evaluation.effects import Bindings, EffectAnalysis, Live, Location, bindings_for
from dicewright.evaluation.odds.context import Context
from dicewright.evaluation.odds.planner import Program
from dicewright.evaluation.odds.states import Valuation, unbox
from dicewright.evaluation.odds.transition import Transition, values_at
from dicewright.evaluation.run import NeedsSpares, new_frame
from dicewright.language.dice.pacing import filling


def _unboxed(results: dict[Valuation, int], budget: Budget) -> dict[Value, int]:
    if () not in results and set(map(type, values := list(chain.from_iterable(results)))) == {int}:
        return dict(zip(cast("list[Value]", values), results.values()))  # noqa: B905  (`strict` is slow)
    weights: dict[Value, int] = {}
    for state, weight in filling(weights, results.items(), budget):
        value = unbox(state[0]) if state else None  # boxes from before and after a forgetting may hold equal values
        weights[value] = weights[value] + weight if value in weights else weight
    return weights


class Solver:
    """For one thread at a time. Set `context.budget` before each question."""

    def __init__(
        self,
        state: State,
        varying: Collection[Location],
        depth: int | None = None,
        *,
        tracing: bool = False,
        analysis: EffectAnalysis | None = None,
    ) -> None:
        self.context = Context(state, varying, depth, tracing)
        self._program = Program(self.context, analysis)
        self._entries: dict[tuple[Routine, Bindings], Transition] = {}

    def solve(self, routine: Routine, arguments: Sequence[Value], state: State | None = None) -> Answer:
        """The distribution of the routine's value. Raises Failure if some outcome fails.

        `state` may differ from the solver's own in its varying cells. A tracing solver does not work out the value.
        """
        while True:
            try:
                return self._solve(routine, arguments, state)
            except NeedsSpares as needed:
                self.context.add_spares(needed)
                self._program, self._entries = Program(self.context), {}

    def _solve(self, routine: Routine, arguments: Sequence[Value], state: State | None) -> Answer:
        context, key = self.context, (routine, bindings_for(routine, arguments))
        with without_collector():
            if (transition := self._entries.get(key)) is None:
                live: Live = {} if context.tracing else {0: None}
                transition = self._entries[key] = self._program.transition(*key, live, 0)[0]
            frame = new_frame(len(transition.planner.blank), arguments, list(context.state), context.run)
            if state:
                frame.state[ALLOCATED + 1 : len(state)] = state[ALLOCATED + 1 :]
            outcomes = transition(context.boxes.pack(values_at(frame, transition.inputs)))
            weights = _unboxed(outcomes.weights, context.budget)
        return Answer(Pmf(weights, outcomes.total, outcomes.caveats.cutoff), outcomes.caveats)

    def size(self) -> int:
        """About how much it remembers, in outcomes."""
        context = self.context
        return context.held + len(context.boxes) + context.boxes.large_size // 2 + context.built // 20
