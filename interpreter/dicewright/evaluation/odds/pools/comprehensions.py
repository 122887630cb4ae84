"""Comprehensions over bags. Items that are independent rolls with the same odds become one pool."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from dicewright.checking import tree
from dicewright.core.problems import Fault
from dicewright.core.values import TRUE, Value
from dicewright.evaluation.effects import in_state
from dicewright.evaluation.odds.pools import bags
from dicewright.evaluation.odds.pools.circuit import Gate
from dicewright.evaluation.odds.pools.network import Unreachable, Unsupported, WeightedRows
from dicewright.evaluation.odds.pools.sources import like_rolls
from dicewright.evaluation.odds.pools.symbolic import Bag, NoRule, Segment, Symbolic, all_known
from dicewright.evaluation.odds.states import Valuation
from dicewright.language.dice.pacing import ticking

if TYPE_CHECKING:
    from dicewright.evaluation.odds.pools.execution import Execution

_Odds = frozenset[tuple[Value, int]]
_ROW_WORK = 5


def collected(execution: "Execution", node: tree.Collect) -> Symbolic:
    source = execution.run(node.source)
    each_pass = execution.analysis.of_each(node.condition or tree.NONE, node.item)
    with suppress(NoRule):
        bag = bags.as_bag(execution.circuit, source)
        if not each_pass.writes & each_pass.reads.keys() and not any(map(in_state, each_pass.writes)):
            return _Collection(execution, node, bag).result()
    (spare,) = execution.spare([source])
    return execution.as_kernel(execution.derived(node, lambda: replace(node, source=spare)))


class _Collection:
    def __init__(self, execution: "Execution", node: tree.Collect, source: Bag) -> None:
        self.execution, self.circuit, self.node, self.source = execution, execution.circuit, node, source
        self.segments: list[Segment] = []
        self.rolls: dict[_Odds, tuple[WeightedRows, list[Gate]]] = {}  # how many there are with each set of odds
        self.solved: dict[tuple[tree.Node, Valuation], tuple[WeightedRows, _Odds]] = {}  # by what the roll reads
        self.condition, self.item, self.in_order = node.condition, node.item, source.in_order
        self.gives_lists = bool(node.condition and execution.analysis.of(node.condition).staged)
        if node.condition and self.gives_lists:  # each pass gives a list of its item, or an empty one
            arm = tree.Arm(node.condition, TRUE, tree.Apply("make list", (node.item,), node.span), node.span)
            self.condition = None
            self.item = execution.derived(("item", node), lambda: tree.Select((arm,), tree.Const(())))

    def result(self) -> Bag:
        execution, circuit, source, network = self.execution, self.circuit, self.source, self.execution.network
        is_random = execution.analysis.of(self.item).staged
        kept: list[Symbolic] = []
        for item, copies in ticking(source.segments, network.context.budget.tick):
            execution[self.node.slot] = item
            with suppress(Unreachable), network.guarded(circuit.at_least(copies, 1)):
                holds = execution.condition(self.condition, self.node.span) if self.condition else circuit.one
                if holds is not circuit.zero:
                    with network.guarded(holds):
                        self.add(self.item, circuit.product(copies, holds))
                    kept.append(item)
        for outcomes, sizes in self.rolls.values():
            self.add_pool(outcomes, circuit.within(circuit.total(sizes), 0, source.length.high))
        items = [item for item, _ in self.segments]
        by_face = source.by_face and (bool(self.rolls) or _keeps_order(kept, items))
        bag = bags.of_segments(circuit, self.segments, source.length.high, self.in_order and not self.rolls, by_face)
        if self.gives_lists:
            return bags.flatten(network, bag)
        if self.condition:
            is_fixed = all(copies.is_constant for _, copies in source.segments)
            return replace(bag, by_face=by_face and not is_fixed)
        return replace(bag, length=source.length, made_from=None if is_random else source)

    def add(self, node: tree.Node, copies: Gate) -> None:
        execution, circuit = self.execution, self.circuit
        if not execution.analysis.of(node).staged:
            self.segments.append(Segment(execution.run(node), copies))
        elif all_known(execution.touched(node)):
            self.add_rolls(node, copies)
        elif copies.high > 1 and isinstance(node, tree.Select) and self.has_plain_tests(node):
            self.add_arms(node, copies)
        else:
            for copy in range(1, copies.high + 1):
                with execution.network.guarded(is_there := circuit.at_least(copies, copy)):
                    self.segments.append(Segment(execution.run(node), is_there))

    def has_plain_tests(self, node: tree.Select) -> bool:
        return not self.execution.analysis.of_each(*(arm.test for arm in node.arms)).staged

    def add_arms(self, node: tree.Select, copies: Gate) -> None:
        """All the copies take the same arm."""
        execution, circuit, network = self.execution, self.circuit, self.execution.network
        is_reached = circuit.one
        for arm in (*node.arms, tree.Arm(tree.Const(TRUE), TRUE, node.otherwise, self.node.span)):
            with network.guarded(is_reached):
                holds = execution.condition(arm.test, arm.span)
            matches = holds if arm.wanted is TRUE else circuit.negation(holds)
            if (is_taken := circuit.least([is_reached, matches])) is not circuit.zero:
                with suppress(Unreachable), network.guarded(is_taken):
                    self.add(arm.body, circuit.product(copies, is_taken))
            if (is_reached := circuit.least([is_reached, circuit.negation(matches)])) is circuit.zero:
                return

    def add_rolls(self, node: tree.Node, copies: Gate) -> None:
        execution = self.execution
        fragment = execution.fragment(node)
        if not all_known(values := [execution[location] for location in fragment.inputs]) or fragment.written:
            raise Unsupported
        if (key := (node, execution.network.context.boxes.pack(values))) not in self.solved:
            try:
                outcomes = fragment.solve(values)
            except Fault as fault:
                raise execution.network.fail(fault) from None
            execution.network.context.budget.spend(_ROW_WORK * len(outcomes.rows))
            pairs = zip(outcomes.rows, outcomes.weights, strict=True)
            self.solved[key] = outcomes, frozenset((row[0], weight) for row, weight in pairs)
        outcomes, odds = self.solved[key]
        if len(outcomes.rows) == 1 and not outcomes.caveats:
            self.segments.append(Segment(outcomes.rows[0][0], copies))
            return
        execution.network.caveats += outcomes.caveats * Fraction(copies.high)
        self.rolls.setdefault(odds, (outcomes, []))[1].append(copies)

    def add_pool(self, outcomes: WeightedRows, size: Gate) -> None:
        weights: dict[Value, int] = {}
        for (value,), weight in zip(outcomes.rows, outcomes.weights, strict=True):
            weights[value] = weights.get(value, 0) + weight
        try:
            self.segments += like_rolls(self.execution.network, size, weights).segments
        except NoRule:
            raise Unsupported from None


def _keeps_order(before: list[Symbolic], after: list[Symbolic]) -> bool:
    numbers = [(a, b) for a, b in zip(before, after, strict=False) if type(a) is int and type(b) is int]
    return len(numbers) == len(before) == len(after) and bags.are_ascending([b for _, b in sorted(numbers)])
