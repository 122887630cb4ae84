"""A route leads a state straight to the transition that does the work, past the tests and calls in between.

So a branch is remembered by what that branch reads, and not by all that any of its fellows might, and a routine's
answers serve every call of it without being copied for each.
"""

from collections.abc import Callable
from typing import NamedTuple, final

from dicewright.checking import tree
from dicewright.core.problems import Fault
from dicewright.evaluation import closures
from dicewright.evaluation.effects import Bindings, Live, bindings_for, in_state
from dicewright.evaluation.odds.context import Branch
from dicewright.evaluation.odds.states import Locations, States, Valuation, projection
from dicewright.evaluation.odds.transition import MISS_WORK, Evaluator, Planner, Transition, work_of
from dicewright.evaluation.run import Frame

_NOTHING = States({})


@final
class Leg(NamedTuple):
    """How a transition lines up with the states that go through it.

    `enter` takes a state followed by the `arguments`, and gives the transition's inputs. `leave` takes a state followed
    by the transition's outputs, and gives the next state; if that is just those outputs, it `keeps_nothing_else`.
    """

    transition: Transition
    arguments: Valuation
    enter: Callable[[Valuation], Valuation]
    leave: Callable[[Valuation], Valuation]
    keeps_nothing_else: bool


@final
class Junction:
    """Where the way on depends on a few values of the state. `known` has it by those."""

    def __init__(
        self, planner: Planner, way_on: Callable[[Frame], "Route"], nodes: list[tree.Node], before: Locations
    ) -> None:
        """`way_on` runs the nodes, which roll nothing and change nothing."""
        self.locations = planner.locations(planner.analysis.of_each(*nodes).reads)
        self.evaluator = Evaluator(planner, any(map(in_state, self.locations)))
        self.way_on, self.work = way_on, MISS_WORK + work_of(*nodes)
        self.project = projection(before, self.locations)
        self.known: dict[Valuation, Route] = {}
        planner.context.register(self.known)

    def decide(self, state: Valuation) -> "Route":
        evaluator, context, values = self.evaluator, self.evaluator.context, self.project(state)
        context.budget.spend(self.work)
        try:
            route = evaluator.evaluate(self.way_on, evaluator.frame(values, self.locations))
        except Fault as fault:
            context.fail(fault)
            route = direct(_DeadEnd(evaluator.planner, tree.NONE, {}), (), ())
        context.keep(_NOTHING)
        self.known[values] = route
        context.pay_for_key(self.known)
        return route


Route = Leg | Junction


class _DeadEnd(Transition):
    """For a state whose fault is excused."""

    def solve(self, values: Valuation) -> States:
        return _NOTHING


def direct(transition: Transition, before: Locations, after: Locations) -> Leg:
    enter, leave = projection(before, transition.inputs), projection(before + transition.outputs, after)
    return Leg(transition, (), enter, leave, after == transition.outputs)


def branches_of(node: tree.Select) -> list[Branch]:
    return [*((arm.span, True) for arm in node.arms), (node.arms[-1].span, False)]


def branching(
    planner: Planner, node: tree.Select, before: Locations, route_of: Callable[[tree.Node], Route]
) -> Junction:
    """A branch is planned when it is first taken."""
    choose, bodies = closures.compile_choice(node), [*(arm.body for arm in node.arms), node.otherwise]
    routes: dict[int, Route] = {}
    branches, is_taken = branches_of(node), planner.context.is_taken
    for branch in branches:
        is_taken.setdefault(branch, False)

    def way_on(frame: Frame) -> Route:
        if (place := choose(frame)) not in routes:
            is_taken[branches[place]] = True
            routes[place] = route_of(bodies[place])
        return routes[place]

    return Junction(planner, way_on, [arm.test for arm in node.arms], before)


def calling(
    planner: Planner, step: tree.Assign, call: tree.Call, live: Live, before: Locations, after: Locations
) -> Junction:
    """A routine has one transition for each binding of its parameters to characters, shared by all calls of it."""
    entry, boxes = closures.compile_entry(call), planner.context.boxes
    callees: dict[Bindings, tuple[Locations, Leg]] = {}

    def line_up(bindings: Bindings) -> tuple[Locations, Leg]:
        """With the slots of the arguments that the routine reads."""
        transition, result = planner.callee(call.routine, bindings, live, step.slot)
        parameters = tuple(location for location in transition.inputs if not in_state(location))
        given = tuple(step.slot if location == result else location for location in transition.outputs)
        enter, leave = projection(before + parameters, transition.inputs), projection(before + given, after)
        return parameters, Leg(transition, (), enter, leave, given == after)

    def way_on(frame: Frame) -> Route:
        inner = entry(frame)
        if (bindings := bindings_for(call.routine, inner)) not in callees:
            callees[bindings] = line_up(bindings)
        parameters, (transition, _, enter, leave, keeps_nothing_else) = callees[bindings]
        arguments = boxes.pack([inner[slot] if slot < len(inner) else None for slot in parameters])
        return Leg(transition, arguments, enter, leave, keeps_nothing_else)

    return Junction(planner, way_on, list(call.args), before)
