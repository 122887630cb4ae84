"""The transition of a loop that only `until` ends.

Its states are explored breadth first. If they prove finitely many, the loop is an absorbing Markov chain, which is
solved exactly. Otherwise it is followed pass by pass, until next to nothing is left.
"""

from dataclasses import replace
from functools import cached_property

from dicewright.checking import tree
from dicewright.checking.routine import walk_with_callees
from dicewright.core.catalogue import loops as faults
from dicewright.core.graphs import components
from dicewright.evaluation.effects import Live
from dicewright.evaluation.odds.absorption import LONGEST_SEARCH, Absorption, MatrixRow, rescaled
from dicewright.evaluation.odds.loops import LoopTransition, Passes
from dicewright.evaluation.odds.states import States, Valuation, projection
from dicewright.evaluation.odds.trails import Failure
from dicewright.evaluation.odds.transition import Planner
from dicewright.evaluation.odds.watching import ChainWatch

_FIRST_REACH = 2_000  # states
_TRACED_REACH = 200
_PATIENCE = 15_000_000  # work, after which each doubling of the passes must halve what is left
_MARGIN = 3  # a loop counts as infinite if it has this many times the states that matter


def resetting(loop: tree.Repeat, live: Live) -> tree.Repeat:
    """The loop with the counters that are not read later put back to 0 after each pass, so that they make no states."""
    resets = [tree.Assign(slot, tree.Const(0)) for slot in loop.counters if slot not in live]
    steps = loop.body.steps if isinstance(loop.body, tree.Block) else (loop.body,)
    return replace(loop, body=tree.Block((*steps, *resets)))


class _Reach:
    """The states that one start leads to, as far as they are explored. `order` also has the frontier."""

    def __init__(self, loop: "EndlessTransition", start: Valuation) -> None:
        self.loop, self.chain = loop, loop.chain
        self.start = self.chain.number(start)
        self.order = [self.start]
        self.trails = {self.start: 1}  # a way to each state, if the solver is tracing
        self.rows: dict[int, MatrixRow] = {}
        self.has_end = False

    @property
    def is_closed(self) -> bool:
        return len(self.rows) == len(self.order)

    def explore(self, size: int) -> None:
        """It stops early at a state that passes a limit, such as a number that has been doubled too often."""
        context, rows, trails = self.loop.context, self.rows, self.trails
        while len(rows) < min(size, len(self.order)):
            number = self.order[len(rows)]
            try:
                rows[number] = row = self.chain.rows.get(number) or self.loop.explore(self.chain, number)
            except Failure as failure:
                if failure.fault.code == "limit" and self.has_end:
                    return
                raise failure.after(trails[number]) from None
            context.budget.spend(5 + len(row.weights))
            self.has_end |= row.ends
            for target, weight in row.weights:
                if target not in trails:
                    trails[target] = trails[number] * weight if context.tracing else 1
                    self.order.append(target)

    def traps(self) -> list[list[int]]:
        """The sets of states that the loop can never leave."""
        rows, found = self.rows, []
        for members in components([self.start], lambda number: rows[number].targets() if number in rows else ()):
            inside = set(members)
            edges = [rows[number].weights for number in members if number in rows]
            if any(edges) and all(target in inside for weights in edges for target, _ in weights):
                found.append(members)
        return found

    def ends(self) -> list[int]:
        return [number for number, row in self.rows.items() if row.ends]


class EndlessTransition(LoopTransition):
    def __init__(self, planner: Planner, node: tree.Repeat, live: Live) -> None:
        super().__init__(planner, resetting(node, live), live)
        self.loop = node

    @cached_property
    def uncounted(self) -> "EndlessTransition":
        """The same loop with nothing read after it. It has finitely many states if only counters grow."""
        return EndlessTransition(self.planner, self.loop, {})

    def follow(self, values: Valuation, watch: ChainWatch) -> States:
        reach, size_before = _Reach(self, self.start(values)), self.chain.size()
        reach.explore(_TRACED_REACH if self.context.tracing else _FIRST_REACH)
        if not reach.is_closed and any(slot in self.live for slot in self.loop.counters):
            control = self.uncounted
            control_reach = _Reach(control, projection(self.inputs, control.locations)(values))
            control_reach.explore(_FIRST_REACH)
            control.refuse_traps(control_reach)
        outcomes = self.traced(reach) if self.context.tracing else self.weighed(reach)
        self.context.held += reach.chain.size() - size_before
        return outcomes

    def refuse_traps(self, reach: _Reach) -> None:
        """A trap that is excused leads nowhere from then on."""
        traps = reach.traps()
        for members in traps:
            rows = [reach.rows[number] for number in members]
            if not self.context.tracing and any(sum(dict(row.weights).values()) < row.total for row in rows):
                continue  # some of its outcomes are missing, as in a recursion that is unrolled only so far
            causes = {cause.kind for row in rows for cause, _ in row.caveats}
            if "explosion" in causes:
                raise faults.stuck_without_explosions(self.loop.span)
            if not (self.context.has_excused and _may_lose_outcomes(self.loop)):  # else a refusal may be the way out
                first = min(members, key={number: place for place, number in enumerate(reach.order)}.__getitem__)
                stuck = faults.stuck_with_first_options if "choice" in causes else faults.stuck_loop
                self.context.fail(stuck(self.loop.span), reach.trails[first])
            reach.rows |= dict.fromkeys(members, MatrixRow([]))

    def traced(self, reach: _Reach) -> States:
        self.refuse_traps(reach)
        if not reach.is_closed:
            self.context.cut_short(self.loop.span)
        ended: dict[Valuation, int] = {}
        for number in reach.ends():
            self.end(reach.chain.states[number], reach.trails[number], ended)
        return States(ended)

    def weighed(self, reach: _Reach) -> States:
        passes, touched, size = Passes(self, reach.chain, reach.start), {reach.start}, _FIRST_REACH
        budget, left = self.context.budget, [1.0]  # after each pass
        while True:
            self.refuse_traps(reach)
            if reach.is_closed:
                return self.absorbed(reach)
            spent_before = budget.spent
            while reach.has_end and _MARGIN * len(touched) <= size:
                if (going_on := sum(passes.active.values())) < self.context.tolerance * passes.total:
                    return rescaled(States(passes.ended, passes.total, passes.caveats), going_on, self.loop.span)
                passes.advance()
                touched.update(passes.active)
                left.append(sum(passes.active.values()) / passes.total)
                if budget.spent - spent_before > _PATIENCE and 2 * left[-1] > left[len(left) // 2] and left[-1] < 1:
                    raise faults.too_slow_to_end(len(left) - 1, left[-1], self.loop.span)
            if not reach.has_end and size >= LONGEST_SEARCH:
                raise faults.no_end_in_sight(size, self.loop.span)
            reach.explore(size := 4 * size)

    def absorbed(self, reach: _Reach) -> States:
        ends = {number: self.finish(reach.chain.states[number]) for number in reach.ends()}
        return Absorption(reach.start, reach.rows, self.context.budget).outcomes(ends)


def _may_lose_outcomes(loop: tree.Node) -> bool:
    """By a refusal, or in a recursion that is cut short."""
    for part in walk_with_callees(loop):
        match part:
            case tree.Coerce() | tree.Store() | tree.Fail("refused"):
                return True
            case tree.Call(routine) if routine.circle:
                return True
    return False
