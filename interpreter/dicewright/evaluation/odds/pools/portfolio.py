"""Solves a region face by face, trying other orders of the walk when one grows costly."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from dicewright.checking import tree
from dicewright.core.budget import TurnIsOver
from dicewright.core.problems import Fault
from dicewright.core.values import match_key
from dicewright.evaluation.effects import Demand
from dicewright.evaluation.odds.pools.bags import loosened
from dicewright.evaluation.odds.pools.circuit import Gate
from dicewright.evaluation.odds.pools.elimination import Elimination
from dicewright.evaluation.odds.pools.execution import Execution, Library
from dicewright.evaluation.odds.pools.network import Network, Unreachable, Unsupported
from dicewright.evaluation.odds.pools.ordering import WalkOrder, factors_in, walk_orders
from dicewright.evaluation.odds.pools.schedule import schedule
from dicewright.evaluation.odds.pools.symbolic import Bag, Fields, Symbolic, record_of, value_gate
from dicewright.evaluation.odds.states import States, Valuation
from dicewright.evaluation.odds.transition import Transition
from dicewright.language.dice.pacing import filling

_UNTRIED = 40_000  # what an order is expected to cost before it is tried
_PATIENCE = 4  # how many times better another order must look


class _Attempt:
    def __init__(self, network: Network, order: WalkOrder, results: list[Gate]) -> None:
        self.network, self.order, self.results = network, order, results
        self.stages = self._stages()
        self.next_work: int | None = 0  # None when it has ended

    @cached_property
    def elimination(self) -> Elimination:
        return Elimination(self.network, schedule(factors_in(self.order, self.network, self.results)))

    def _stages(self) -> Iterator[int]:
        """A generator, so that the schedule is made only at the first advance."""
        yield from self.elimination.stages()

    def advance(self) -> None:
        self.next_work = next(self.stages, None)

    @property
    def outlook(self) -> int:
        """The work that is left, if the later stages are half as costly as the next."""
        return self.next_work * (1 + self.elimination.stages_left) // 2 if self.next_work else 0


class Portfolio:
    """For one set of the values that the region starts with."""

    def __init__(self, library: Library, transition: Transition, region: tree.Region, values: Valuation) -> None:
        """Raises Unsupported."""
        self.context = transition.context
        self.network = network = Network(self.context, region.routine.span)
        frame = transition.frame(values, transition.inputs)
        frame.state = frame.state.copy()
        execution = Execution(library, network, region.routine, frame)
        self.results: list[Gate] = []
        with suppress(Unreachable):
            value = execution.run(region.written)
            ends = [value if each == region.target else execution[each] for each in transition.outputs]
            for location, end in zip(transition.outputs, ends, strict=True):
                needed = _as_needed(network, end, transition.live[location], location in region.in_any_order)
                self.results.append(value_gate(network.circuit, needed))
        self.untried = list(walk_orders(network))
        self.attempts: list[_Attempt] = []  # the one that is being followed comes first

    def advance(self, allowance: int) -> States | None:
        """None if it does not look like ending within that much work."""
        budget = self.context.budget
        end, refusal = budget.spent + allowance, None
        while self.attempts or self.untried:
            try:
                with budget.turn(end - budget.spent + allowance // 2):  # a kernel's work is not foreseen
                    attempt = self._chosen()
                    if attempt.next_work is not None:
                        if budget.spent + attempt.outlook > end:
                            return None
                        attempt.advance()
                if attempt.next_work is None:
                    return self._states(attempt.elimination)
            except TurnIsOver:
                self.untried[:0] = [self.attempts.pop(0).order]  # it was stopped inside a stage
                return None
            except Fault as fault:
                if fault.code != "too-large":
                    raise
                refusal = fault
                del self.attempts[:1]
        raise refusal or Unsupported

    def _chosen(self) -> _Attempt:
        attempts = self.attempts
        best = min(attempts, key=lambda each: each.outlook, default=None)
        if self.untried and (best is None or best.outlook > _PATIENCE * _UNTRIED):
            attempts.insert(0, _Attempt(self.network, self.untried.pop(0), self.results))
        elif best and attempts[0].outlook > _PATIENCE * best.outlook:
            attempts.sort(key=lambda each: each is not best)
        return attempts[0]

    def _states(self, elimination: Elimination) -> States:
        rows, weights, total, caveats = elimination.outcomes()
        self.context.budget.spend(10 * len(rows))
        states: dict[Valuation, int] = {}
        for row, weight in filling(states, list(zip(rows, weights, strict=True)), self.context.budget):
            state = self.context.boxes.pack(row)
            states[state] = states.get(state, 0) + weight
        return States(states, total, caveats)


def _as_needed(network: Network, value: Symbolic, fields: Demand, in_any_order: bool) -> Symbolic:
    if type(value) is Bag and in_any_order:
        return loosened(network.circuit, value)
    if type(value) is Fields and fields is not None:
        pairs = zip(value.shape.keys, value.values, strict=True)
        return record_of(value.shape, [each if match_key(key) in fields else None for key, each in pairs])
    return value
