"""A program with choices, cut into a control-flow graph whose stretches of pure chance are left to the solver.

A position in play is a point of that graph, the values that are live there, and the stack of calls that are waiting.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.tree import Slot
from dicewright.core.spans import Span
from dicewright.core.values import TRUE
from dicewright.evaluation import closures
from dicewright.evaluation.choosing import compile_question
from dicewright.evaluation.effects import Bindings, Live, bindings_for, in_state
from dicewright.evaluation.odds.endless import resetting
from dicewright.evaluation.odds.opening_up import OpenedUp
from dicewright.evaluation.odds.planner import Program, RoutinePlanner, needed_of_callee
from dicewright.evaluation.odds.states import Locations, Valuation, projection
from dicewright.evaluation.odds.transition import Transition
from dicewright.evaluation.run import Frame

_UNUSED: Slot = 10**9  # stands for a local of the caller, which the callee cannot see


class Point:
    def __init__(self, graph: RoutineGraph, live: Live) -> None:
        self.graph, self.live, self.locations = graph, live, graph.planner.locations(live)

    def coming_from(self, before: Locations) -> Callable[[Valuation], Valuation]:
        return self.graph.planner.context.reshaping(before, self.locations)


class Exit(Point):
    """The end of a routine."""


class ChanceSteps(Point):
    """Steps without a choice."""

    def __init__(self, graph: RoutineGraph, steps: tree.Block, after: Point) -> None:
        super().__init__(graph, graph.live_before(steps, after))
        self.after, self.transformer = after, graph.planner.transformer(steps, self.locations, after.live)


class Fork(Point):
    """A test that rolls nothing. The head of a loop has that loop's span."""

    def __init__(self, graph: RoutineGraph, live: Live, tests: tree.Select, loop: Span | None = None) -> None:
        super().__init__(graph, live)
        self.loop, self.branches = loop, list[tuple[Point, Callable[[Valuation], Valuation]]]()
        reader = Transition(graph.planner, tests, {}).reader
        self.pick = reader(closures.compile_choice(tests), [arm.test for arm in tests.arms], self.locations)

    def lead_to(self, points: list[Point]) -> Fork:
        self.branches = [(point, point.coming_from(self.locations)) for point in points]
        return self


class Ask(Point):
    def __init__(self, graph: RoutineGraph, step: tree.Assign, choose: tree.Choose, after: Point) -> None:
        super().__init__(graph, graph.live_before(step, after))
        self.after, self.answered = after, after.coming_from((*self.locations, step.slot))
        self.kept = set(after.locations) - {step.slot}
        question = compile_question(choose, closures.compile_args(choose))
        self.choice = Transition(graph.planner, step, {}).reader(question, choose.args, self.locations)


class Entrance(Point):
    """A call of a routine that chooses. The caller's locals wait on the stack, and the game's cells go along."""

    def __init__(self, graph: RoutineGraph, step: tree.Assign, call: tree.Call, after: Point) -> None:
        super().__init__(graph, graph.live_before(step, after))
        self.call, self.target, self.after = call, step.slot, after
        self.waiting = tuple(each for each in after.locations if not in_state(each) and each != step.slot)
        self.put_by = projection(self.locations, self.waiting)
        self.enter = closures.compile_entry(call)
        self.arguments = Transition(graph.planner, step, {}).reader(self._arguments, call.args, self.locations)
        self._callees: dict[Bindings, Linkage] = {}

    def _arguments(self, frame: Frame) -> tuple[Linkage, Valuation]:
        routine, inner = self.call.routine, self.enter(frame)
        if (bindings := bindings_for(routine, inner)) not in self._callees:
            graph = self.graph.graphs.of(routine, bindings, self.after.live, self.target)
            cells_only = tuple(each if in_state(each) else _UNUSED for each in self.locations)
            given = tuple(self.target if each == graph.opened.result else each for each in graph.exit.locations)
            going_in = graph.entry.coming_from((*cells_only, *range(len(routine.params))))
            self._callees[bindings] = Linkage(self, graph.entry, going_in, self.after.coming_from(self.waiting + given))
        return self._callees[bindings], self.graph.planner.context.boxes.pack(inner[: len(routine.params)])


class Linkage(NamedTuple):
    """`going_in` takes the caller's values and then the arguments. `coming_out` takes the waiting ones and then the
    callee's last."""

    entrance: Entrance
    entry: Point
    going_in: Callable[[Valuation], Valuation]
    coming_out: Callable[[Valuation], Valuation]


class RoutineGraph:
    def __init__(self, graphs: Graphs, routine: Routine, opened: OpenedUp, bindings: Bindings, needed: Live) -> None:
        self.graphs, self.routine, self.opened, self.bindings = graphs, routine, opened, bindings
        self.planner = RoutinePlanner(graphs.program, routine, opened.size, bindings)
        self.exit = Exit(self, needed)
        self.entry = self.point(opened.body, self.exit)

    def live_before(self, node: tree.Node, after: Point) -> Live:
        return self.planner.analysis.of(node).live_before(after.live)

    def point(self, node: tree.Node, after: Point) -> Point:
        """Where the node starts."""
        match node:
            case tree.Block(steps):
                for chooses, run in groupby(reversed(steps), self.opened.chooses):
                    if not chooses:
                        after = ChanceSteps(self, tree.Block(tuple(run)[::-1]), after)
                    for step in run if chooses else ():
                        after = self.point(step, after)
                return after
            case _ if not self.opened.chooses(node):
                return after if isinstance(node, tree.Leaf) else ChanceSteps(self, tree.Block((node,)), after)
            case tree.Assign(_, tree.Choose() as choose):
                return Ask(self, node, choose, after)
            case tree.Assign(_, tree.Call() as call):
                return Entrance(self, node, call, after)
            case tree.Select(arms, otherwise):
                branches = [self.point(body, after) for body in (*(arm.body for arm in arms), otherwise)]
                return Fork(self, self.live_before(node, after), node).lead_to(branches)
            case tree.Repeat(None):
                loop = resetting(node, after.live)
                head = Fork(
                    self, self.live_before(loop, after), tree.when(loop.until, TRUE, loop, loop.span), loop.span
                )
                return head.lead_to([after, self.point(loop.body, head)])
        raise AssertionError(f"a choice was left inside {type(node).__name__}")


class Graphs:
    """One for each routine, binding of its parameters to characters, and set of things that are read after it."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._opened: dict[Routine, OpenedUp] = {}
        self._graphs: dict[object, RoutineGraph] = {}

    def of(self, routine: Routine, bindings: Bindings, live: Live, target: Slot) -> RoutineGraph:
        if routine not in self._opened:
            self._opened[routine] = OpenedUp(routine, self.program.analysis.within(()))
        opened = self._opened[routine]
        needed = needed_of_callee(live, target, opened.result)
        if (key := (routine, bindings, frozenset(needed.items()))) not in self._graphs:
            self.program.pay_for_planning(routine)
            self._graphs[key] = RoutineGraph(self, routine, opened, bindings, needed)
        return self._graphs[key]
