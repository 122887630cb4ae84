"""Runs a tree on symbolic values. What depends on no dice is left to its closure, and both ways of a branch are run."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import assert_never, cast

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.state import cast_of
from dicewright.checking.tree import Const, Local
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.values import TRUE, Value
from dicewright.evaluation import closures
from dicewright.evaluation.effects import Bindings, Location, bindings_for, cell_at, in_state
from dicewright.evaluation.odds.pools import comprehensions, loops, reductions, rules
from dicewright.evaluation.odds.pools.bags import loosened
from dicewright.evaluation.odds.pools.circuit import Gate
from dicewright.evaluation.odds.pools.fragments import Fragment, run_fragment
from dicewright.evaluation.odds.pools.merging import either
from dicewright.evaluation.odds.pools.network import Network, Unreachable, Unsupported
from dicewright.evaluation.odds.pools.symbolic import (
    Bag,
    Fields,
    NoRule,
    Symbolic,
    all_known,
    condition_gate,
    is_truth,
)
from dicewright.evaluation.odds.regions import Sources
from dicewright.evaluation.odds.transition import Evaluator
from dicewright.evaluation.run import Closure, Frame, new_frame

_NODE_WORK = 25
_MOST_ARGUMENTS = 64  # of a node that is run on values: the slots after a routine's own hold them


class Library:
    """What executions of one region keep from one to the next. It holds no values."""

    def __init__(self, evaluator: Evaluator, sources: Sources) -> None:
        self.evaluator, self.sources = evaluator, sources
        self.closures: dict[tree.Node, Closure] = {}
        self.derived: dict[object, tree.Node] = {}
        self.fragments: dict[tuple[tree.Node, Bindings], Fragment] = {}


class Execution:
    """Of one call of a routine. Its frame holds symbolic values, which closures are never let to read."""

    def __init__(self, library: Library, network: Network, routine: Routine, frame: Frame) -> None:
        self.library, self.network, self.circuit, self.routine = library, network, network.circuit, routine
        self.bindings = bindings_for(routine, frame)
        self.analysis = library.evaluator.planner.analysis.within(self.bindings)
        self.frame = new_frame(routine.size + _MOST_ARGUMENTS, frame[: routine.size], frame.state, frame.run)

    def __getitem__(self, location: Location) -> Symbolic:
        if in_state(location):
            return self.frame.state[cell_at(location)]
        return self.frame[location] if location < len(self.frame) else None  # one of a fragment's own, not yet set

    def __setitem__(self, location: Location, value: Symbolic) -> None:
        if in_state(location):
            self.frame.state[cell_at(location)] = cast(Value, value)
        else:
            self.frame[location] = cast(Value, value)

    def derived(self, key: object, make: Callable[[], tree.Node]) -> tree.Node:
        """A node that is made once, so that its closure and its transitions are too."""
        if (key := (self.routine, key)) not in self.library.derived:
            self.library.derived[key] = make()
        return self.library.derived[key]

    def touched(self, node: tree.Node) -> list[Symbolic]:
        effects = self.analysis.of(node)
        return [self[location] for location in (*effects.reads, *(effects.writes - effects.kills))]

    def has_pool(self, node: tree.Node) -> bool:
        return self.library.sources.are_in(node) or any(type(value) in (Bag, Fields) for value in self.touched(node))

    def run(self, node: tree.Node) -> Symbolic:
        if isinstance(node, Const):
            return node.value
        if isinstance(node, Local):
            return self.frame[node.slot]
        self.network.context.budget.spend(_NODE_WORK)
        if not self.analysis.of(node).staged and all_known(self.touched(node)):
            return self._closure(node)
        if isinstance(node, tree.Strict):
            return self._strict(node)
        match node:
            case tree.Shared(cell):
                return self.frame.state[cell]
            case tree.Assign(slot, value):
                self[slot] = assigned = self.run(value)
                return assigned
            case tree.Block(steps):
                return [None, *map(self.run, steps)][-1]
            case tree.Chain(first, links):
                so_far = self.run(first)
                for link in links:
                    so_far = self._linked(link, so_far, self.run(link.operand))
                return so_far
            case tree.Select():
                return self._select(node, 0)
            case tree.Collect():
                return comprehensions.collected(self, node)
            case tree.For():
                return loops.for_each(self, node) if self.has_pool(node) else self.as_kernel(node)
            case tree.Repeat():
                return loops.repeated(self, node) if self.has_pool(node) else self.as_kernel(node)
            case tree.Statistic() | tree.Accumulate() | tree.Region():
                return self.as_kernel(node)
            case _:
                assert_never(node)

    def _closure(self, node: tree.Node) -> Value:
        if (closure := self.library.closures.get(node)) is None:
            closure = self.library.closures[node] = closures.compile_node(node)
        try:
            return self.library.evaluator.evaluate(closure, self.frame)
        except Fault as fault:
            raise self.network.fail(fault) from None

    # ---- Kernels

    def fragment(self, node: tree.Node) -> Fragment:
        if (key := (node, self.bindings)) not in self.library.fragments:
            planner, size = self.library.evaluator.planner, len(self.frame)
            self.library.fragments[key] = Fragment(planner, self.routine, self.bindings, self.analysis, node, size)
        return self.library.fragments[key]

    def as_kernel(self, node: tree.Node) -> Symbolic:
        if not self.analysis.of(node).staged and all_known(self.touched(node)):
            return self._closure(node)
        fragment = self.fragment(node)
        value, *left = run_fragment(self.network, fragment, [self[location] for location in fragment.inputs])
        for location, each in zip(fragment.written, left, strict=True):
            self[location] = each
        return value

    def spare(self, values: Sequence[Symbolic]) -> tuple[Local, ...]:
        """Puts values where a derived node can read them."""
        if len(values) > _MOST_ARGUMENTS:
            raise Unsupported
        for slot, value in enumerate(values, self.routine.size):
            self[slot] = value
        return tuple(map(Local, range(self.routine.size, self.routine.size + len(values))))

    def _on_values(self, node: tree.Strict, values: Sequence[Symbolic]) -> Symbolic:
        if _ignores_order(node):
            values = [loosened(self.circuit, value) if type(value) is Bag else value for value in values]
        spares = self.spare(values)
        bound = self.analysis.bound  # a parameter stays, since the analysis knows which character it is

        def reading_spares() -> tree.Node:
            stays = [isinstance(arg, Const) or (isinstance(arg, Local) and arg.slot in bound) for arg in node.args]
            return replace(
                node, args=tuple(a if kept else b for a, b, kept in zip(node.args, spares, stays, strict=True))
            )

        return self.as_kernel(self.derived((node, self.bindings), reading_spares))

    # ---- Operations

    def _strict(self, node: tree.Strict) -> Symbolic:
        match node:
            case tree.Apply("with every field", (tree.Apply("sum of anything", (items,)) as total, Const(zero))):
                records = self.run(items)
                try:
                    return reductions.total_of_records(self.network, records, zero)
                except NoRule:
                    return self._on_values(node, [self._on_values(total, [records]), zero])
        values = [self.run(arg) for arg in node.args]
        if isinstance(node, tree.Call) and self._is_worth_entering(node.routine, values):
            return self._call(node, values)
        if isinstance(node, tree.Dice) or not all_known(values):
            self._note(node.span if not isinstance(node, tree.Emit) else self.network.span, values)
            try:
                return rules.ruled(self.network, node, values, cast_of(self.frame.state))
            except NoRule:
                pass
            except Fault as fault:
                raise self.network.fail(fault) from None
        return self._on_values(node, values)

    def _note(self, span: Span, values: Iterable[Symbolic]) -> None:
        self.network.span = span
        self.network.context.budget.spend(sum([10 * len(each.segments) for each in values if type(each) is Bag]))

    def _linked(self, link: tree.Link, so_far: Symbolic, operand: Symbolic) -> Symbolic:
        if not all_known(both := (so_far, operand)):
            self._note(link.span, both)
            try:
                return rules.operated(self.network, link.operation, both)
            except NoRule:
                pass
        first, second = self.spare(both)
        return self.as_kernel(self.derived(link, lambda: tree.Chain(first, (replace(link, operand=second),), True)))

    def _is_worth_entering(self, routine: Routine, values: Sequence[Symbolic]) -> bool:
        """Any other call is a kernel, whose own transitions remember it."""
        gives_pool = self.library.sources.of_call(routine).has_pool
        return not routine.circle and (gives_pool or any(type(value) in (Bag, Fields) for value in values))

    def _call(self, node: tree.Call, values: Sequence[Symbolic]) -> Symbolic:
        frame = new_frame(node.routine.size, (), self.frame.state, self.frame.run)
        for slot, value in zip(node.slots, values, strict=True):
            frame[slot] = cast(Value, value)
        return Execution(self.library, self.network, node.routine, frame).run(node.routine.body)

    # ---- Branches

    def condition(self, test: tree.Node, span: Span) -> Gate:
        if is_truth(value := self.run(test)):
            return condition_gate(self.circuit, value)
        negation = self.derived(("not", test), lambda: tree.Apply("not", (Local(self.routine.size),), span))
        self.spare([value])
        return self.circuit.negation(condition_gate(self.circuit, self.as_kernel(negation)))

    def _select(self, node: tree.Select, place: int) -> Symbolic:
        if place == len(node.arms):
            return self.run(node.otherwise)
        arm = node.arms[place]
        holds = self.condition(arm.test, arm.span)
        taken = holds if arm.wanted is TRUE else self.circuit.negation(holds)
        return self.branch(node, taken, lambda: self.run(arm.body), lambda: self._select(node, place + 1))

    def branch(
        self, node: tree.Node, condition: Gate, then: Callable[[], Symbolic], otherwise: Callable[[], Symbolic]
    ) -> Symbolic:
        """Neither way may write what the node does not."""
        if condition.is_constant:
            return then() if condition is self.circuit.one else otherwise()
        written = list(self.analysis.of(node).writes)
        before, ends = [self[location] for location in written], []
        for is_taken, way in ((condition, then), (self.circuit.negation(condition), otherwise)):
            self._restore(written, before)
            try:
                with self.network.guarded(is_taken):
                    ends.append([way(), *(self[location] for location in written)])
            except Unreachable:
                continue
        if not ends:
            raise Unreachable
        value, *after = [either(self.circuit, condition, *pair) for pair in zip(ends[0], ends[-1], strict=True)]
        self._restore(written, after)
        return value

    def _restore(self, locations: Sequence[Location], values: Sequence[Symbolic]) -> None:
        for location, value in zip(locations, values, strict=True):
            self[location] = value


def _ignores_order(node: tree.Strict) -> bool:
    if isinstance(node, tree.Store):
        return node.operator == "-"
    return isinstance(node, tree.Apply) and node.folding == "in any order" and len(node.args) == 1
