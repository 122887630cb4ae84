"""Rolling, by closure compilation: each node of a checked tree becomes a function from a frame to a value.

Odds run these same closures for every part of a tree that rolls nothing.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import itemgetter
from typing import assert_never

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.core.catalogue.values import not_a_condition
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.sizes import WORD_SIZED
from dicewright.core.spans import Span
from dicewright.core.values import FALSE, Items, Record, Truth, Value
from dicewright.evaluation import places, rolling, strict
from dicewright.evaluation.run import Closure, Frame, Run, new_frame
from dicewright.language import operations
from dicewright.language.operands import as_list, as_whole, found
from dicewright.language.operations import fraction_steps, result_cost

_CALL_STEPS = 10
_SUBTRACT = operations.RUN["-"]


def body_of(routine: Routine) -> Closure:
    body: Closure | None = routine.compiled.body
    if body is None:
        body = routine.compiled.body = compile_node(routine.body)
    return body


def run_routine(routine: Routine, arguments: Sequence[Value], state: list[Value], run: Run) -> Value:
    """Changes `state` in place."""
    return body_of(routine)(new_frame(routine.size, arguments, state, run))


def compile_node(node: tree.Node) -> Closure:
    match node:
        case tree.Const(value):
            return lambda frame: value
        case tree.Local(slot):
            return itemgetter(slot)
        case tree.Shared(cell):
            return lambda frame: frame.state[cell]
        case tree.Get():
            return places.compile_get(node, compile_args(node))
        case tree.Apply():
            return strict.compile_apply(node, compile_args(node))
        case tree.Block():
            return _block(node)
        case tree.Assign():
            return _assign(node)
        case tree.Select():
            return _select(node)
        case tree.Chain():
            return _chain(node)
        case tree.Call():
            return _call(node)
        case tree.Store():
            return places.compile_store(node, compile_args(node))
        case tree.MakeRecord():
            return strict.compile_record(node, compile_args(node))
        case tree.Count():
            return strict.compile_count(node, compile_args(node))
        case tree.Coerce():
            return strict.compile_coerce(node, compile_args(node))
        case tree.LadderLookup():
            return strict.compile_ladder(node, compile_args(node))
        case tree.Emit():
            return strict.compile_emit(node, compile_args(node))
        case tree.Fail():
            return strict.compile_fail(node, compile_args(node))
        case tree.Dice():
            return rolling.compile_dice(node, compile_args(node))
        case tree.Group():
            return rolling.compile_group(node, compile_args(node))
        case tree.Choose():
            from dicewright.evaluation.choosing import compile_choose

            return compile_choose(node, compile_args(node))
        case tree.ChangeCast():
            from dicewright.evaluation.cast_changes import compile_cast_change

            return compile_cast_change(node, compile_args(node))
        case tree.Statistic():
            from dicewright.evaluation.statistics import compile_statistic

            return compile_statistic(node)
        case tree.Collect():
            return _collect(node)
        case tree.For():
            return _for(node)
        case tree.Repeat():
            return _repeat(node)
        case tree.Region():
            return compile_node(node.lowered)
        case tree.Accumulate():
            return compile_node(in_two_steps(node))
        case _:
            assert_never(node)


def compile_args(node: tree.Strict) -> list[Closure]:
    checkpoint()
    return [compile_node(arg) for arg in node.args]


def in_two_steps(node: tree.Accumulate) -> tree.Node:
    """What the node means."""
    link = tree.Link(node.link.operation, tree.Local(node.result), node.link.span, node.link.constants)
    return tree.Block((node.link.operand, tree.Assign(node.slot, tree.Chain(tree.Local(node.slot), (link,), True))))


def link_operation(link: tree.Link) -> Callable[[Value, Value], Value]:
    run, constants = operations.RUN[link.operation], link.constants
    return (lambda so_far, operand: run(so_far, operand, *constants)) if constants else run


def _chain(node: tree.Chain) -> Closure:
    first = compile_node(node.first)
    links = [(link_operation(link), compile_node(link.operand), link.span) for link in node.links]

    def chain(frame: Frame) -> Value:
        value = first(frame)
        for run, operand, span in links:
            try:
                if type(right := operand(frame)) is Fraction:
                    frame.run.spend(fraction_steps(right))
                elif type(right) is Record or (type(right) is tuple and run is _SUBTRACT):
                    frame.run.spend(operations.combining_cost(value, right))
                value = run(value, right)
                if type(value) is not int or not -WORD_SIZED < value < WORD_SIZED:
                    frame.run.spend(result_cost(value))
            except Fault as fault:
                raise fault.at(span) from None
        return value

    return chain


def _assign(node: tree.Assign) -> Closure:
    slot, value_of, name = node.slot, compile_node(node.value), node.reference and node.reference.symbol.name

    def assign(frame: Frame) -> Value:
        frame[slot] = value = value_of(frame)
        if name and frame.run.explain:
            frame.run.events.append(("set", name, value))
        return value

    return assign


def _block(node: tree.Block) -> Closure:
    steps = [compile_node(step) for step in node.steps]

    def block(frame: Frame) -> Value:
        value = None
        for step in steps:
            value = step(frame)
        return value

    return steps[0] if len(steps) == 1 else block


# ---- Calls


def compile_entry(node: tree.Call) -> Callable[[Frame], Frame]:
    """Works out a call's arguments, and gives the frame that the routine starts with."""
    args, empty = list(zip(node.slots, compile_args(node), strict=True)), [None] * node.routine.size

    def enter(frame: Frame) -> Frame:
        inner = Frame(empty)
        inner.run, inner.state = frame.run, frame.state
        for slot, arg in args:
            inner[slot] = arg(frame)
        return inner

    return enter


def call_cost(node: tree.Call) -> int:
    return node.routine.cost + len(node.args) // 2 + _CALL_STEPS


def _call(node: tree.Call) -> Closure:
    routine, span = node.routine, node.span
    is_followed = routine.rolls or routine.role == "action"
    enter, cost = compile_entry(node), call_cost(node)
    if routine.circle:
        from dicewright.evaluation.unbounded import compile_recursion
    body = compile_recursion(routine, body_of) if routine.circle else body_of(routine)

    def call(frame: Frame) -> Value:
        inner, run = enter(frame), frame.run
        try:
            run.spend(cost)
            narrator = run.narrator if is_followed else None
            if not (narrator or run.explain):
                return body(inner)
            if run.explain:
                run.events.append(("call", routine, inner[: len(routine.params)]))
            if narrator:
                narrator.enter(routine, inner)
            value = body(inner)
        except Fault as fault:
            raise fault.at(span) from None
        if narrator:
            narrator.leave(value)
        if run.explain:
            run.events.append(("return", value))
        return value

    return call


# ---- Branches


def compile_choice(node: tree.Select) -> Callable[[Frame], int]:
    """Gives the place of the arm that runs, or the number of arms for `otherwise`."""
    arms = [(place, compile_node(arm.test), arm.wanted, arm.span, arm.caption) for place, arm in enumerate(node.arms)]

    def choose(frame: Frame) -> int:
        for place, test, wanted, span, caption in arms:
            value = test(frame)
            if type(value) is not Truth:
                raise not_a_condition(found(value)).at(span)
            if caption and frame.run.explain:
                frame.run.events.append(("test", caption, value is wanted, _probe(caption, frame)))
            if value is wanted:
                if caption and frame.run.reached is not None:
                    frame.run.reached.add(caption.span)
                return place
        return len(arms)

    return choose


def compile_test(condition: tree.Node, span: Span) -> Callable[[Frame], int]:
    """Gives 1 if the condition holds, else 0."""
    return compile_choice(tree.when(condition, FALSE, tree.NONE, span))


def _probe(caption: tree.Caption, frame: Frame) -> dict[str, Value]:
    values = {}
    for text, node in caption.probes:
        try:
            values[text] = compile_node(node)(frame)
        except Fault:
            continue  # the condition did not get as far as this
    return values


def _arm(arm: tree.Arm) -> Closure:
    body, caption = compile_node(arm.body), arm.caption
    if not caption or caption.subject != "trigger" or not tree.may_roll(arm.body):
        return body

    def trigger(frame: Frame) -> Value:
        if not (narrator := frame.run.narrator) or not narrator.is_in(frame):
            return body(frame)
        narrator.enter_trigger(caption.name)
        value = body(frame)
        narrator.leave(value)
        return value

    return trigger


def _select(node: tree.Select) -> Closure:
    choose = compile_choice(node)
    bodies = [*map(_arm, node.arms), compile_node(node.otherwise)]

    def select_and_trace(frame: Frame) -> Value:
        place = choose(frame)
        value = bodies[place](frame)
        if frame.run.explain and place < len(node.arms):
            frame.run.events.append(("end",))
        return value

    return select_and_trace if node.arms[0].caption else lambda frame: bodies[choose(frame)](frame)


# ---- Loops


def compile_items(loop: tree.Collect | tree.For) -> Callable[[Frame], Items]:
    """Gives the list that a loop goes through."""
    source_of = compile_node(loop.source)

    def items(frame: Frame) -> Items:
        try:
            return as_list(source_of(frame))
        except Fault as fault:
            raise fault.at(loop.span) from None

    return items


def _collect(node: tree.Collect) -> Closure:
    slot, items, item, cost = node.slot, compile_items(node), compile_node(node.item), node.cost
    holds = compile_test(node.condition, node.span) if node.condition else None

    def collect(frame: Frame) -> Value:
        collected = []
        try:
            for each in frame.run.passes(items(frame), cost):
                frame[slot] = each
                if holds is None or holds(frame):
                    collected.append(item(frame))
            frame.run.spend(result_cost(result := tuple(collected)))
        except Fault as fault:
            raise fault.at(node.span) from None
        return result

    return collect


def _for(node: tree.For) -> Closure:
    slot, items, body, cost = node.slot, compile_items(node), compile_node(node.body), node.cost

    def loop(frame: Frame) -> None:
        try:
            for item in frame.run.passes(items(frame), cost):
                frame[slot] = item
                body(frame)
        except Fault as fault:
            raise fault.at(node.span) from None

    return loop


def compile_times(node: tree.Repeat) -> Callable[[Frame], int]:
    times_of = compile_node(tree.Apply("repeat count", (node.times or tree.NONE,), node.span))
    return lambda frame: as_whole(times_of(frame))


def _repeat(node: tree.Repeat) -> Closure:
    until, body = compile_test(node.until, node.span), compile_node(node.body)
    if node.times is None:
        from dicewright.evaluation.unbounded import compile_until

        return compile_until(node, until, body)
    times = compile_times(node)

    def repeat(frame: Frame) -> None:
        try:
            for _ in range(times(frame)):
                if until(frame):
                    break
                frame.run.spend(node.cost)
                body(frame)
        except Fault as fault:
            raise fault.at(node.span) from None

    return repeat
