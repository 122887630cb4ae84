"""Rewrites a routine so that chance only ever enters as a whole step: `local = dice term`, or `local = call`.

Operands move into fresh locals, in their order, as in A-normal form. Sums, and functions that fold, take their operands
one at a time (`Accumulate`), so that thirty rolls make thirty small merges and not one list of every combination.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, assert_never

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.tree import Apply, Assign, Block, Const, Link, Local, Select, Slot
from dicewright.core.spans import Span
from dicewright.core.values import FALSE, TRUE, Items
from dicewright.evaluation.closures import in_two_steps
from dicewright.evaluation.effects import EffectAnalysis, in_state
from dicewright.evaluation.odds.narrowing import Narrowing
from dicewright.evaluation.odds.needs import Needs
from dicewright.evaluation.odds.regions import Sources, flattened
from dicewright.evaluation.odds.rerolls import with_reads_in_loops
from dicewright.evaluation.odds.rewriting import (
    LocalRewrites,
    die_by_die,
    in_any_order,
    simplified,
    with_like_dice_as_one_term,
)
from dicewright.evaluation.odds.tail_calls import without_tail_calls
from dicewright.language.functions import Fold
from dicewright.language.operations import FOLDS

_APPEND = Fold((), "append")
_Steps = list[tree.Node]

# What may change beside the form. A counter-example needs the dice "as rolled": in their order, with their own faces.
# So does a chooser, but a list whose order nothing reads may then be kept sorted.
Freedom = Literal["as rolled", "sorted lists", "any"]


def _block(steps: Iterable[tree.Node]) -> tree.Node:
    first, *rest = steps
    return Block((first, *rest)) if rest else first


class Lowered:
    """`body` leaves the routine's value in the local `result`, in a frame of `size` slots."""

    def __init__(self, routine: Routine, analysis: EffectAnalysis, freedom: Freedom, sources: Sources | None) -> None:
        """With `sources`, the steps that read a pool become regions."""
        routine = without_tail_calls(routine)
        if sources:
            routine = with_reads_in_loops(routine, analysis, sources)
        self._routine, self._analysis, self._sources = routine, analysis, sources
        self._reordering = LocalRewrites(routine, analysis) if freedom == "any" else None
        self._needs = Needs(routine, analysis) if freedom == "sorted lists" else None
        self._narrowing = self._reordering and Narrowing(self._reordering.needs, analysis)
        self.size = routine.size
        self.result = self._fresh()
        self.body = self._body(routine.body, self.result)

    def _fresh(self) -> Slot:
        self.size += 1
        return self.size - 1

    def _is_pure(self, node: tree.Node) -> bool:
        effects = self._analysis.of(node)
        return not effects.staged and not effects.writes

    def _atom(self, node: tree.Node, steps: _Steps, always: bool = False) -> tree.Node:
        """A node for the same value that neither rolls nor writes, after adding what it takes to `steps`."""
        if isinstance(node, Const | Local) or (self._is_pure(node) and not always):
            return node
        steps.append(self._lower(node, slot := self._fresh()))
        return Local(slot)

    def _lower(self, node: tree.Node, target: Slot | None) -> tree.Node:
        """A step that does what the node does, and leaves its value in `target` if there is one."""
        if isinstance(node, tree.Leaf | tree.Statistic) or not self._analysis.of(node).staged:
            return node if target is None else Assign(target, node)
        if isinstance(node, tree.Strict | tree.Chain | tree.Collect):
            narrowed = with_like_dice_as_one_term(self._narrowing.of(node)) if self._narrowing else node
            return self._expression(simplified(narrowed), self._fresh() if target is None else target)
        match node:
            case Block(written) if self._sources and self._sources.are_in(node):
                return self._in_regions(self._sources, written, target)
            case Block(written):
                *steps, last = self._reordering.with_rolls_sunk(written) if self._reordering else written
                return _block([*(self._lower(step, None) for step in steps), self._lower(last, target)])
            case Assign(slot, value) if target is not None:
                return _block([self._lower(value, slot), Assign(target, Local(slot))])
            case Assign(slot, value):
                return self._lower(self._as_needed(value, slot), slot)
            case Select():
                return self._select(node, target)
            case tree.For():
                before: _Steps = []
                loop = replace(node, source=self._atom(node.source, before), body=self._body(node.body, None))
                return _block([*before, loop])
            case tree.Repeat():
                return self._repeat(node)
            case tree.Accumulate() | tree.Region():
                return node
            case _:
                assert_never(node)

    def _as_needed(self, value: tree.Node, slot: Slot) -> tree.Node:
        if self._needs is not None and not self._needs[slot].order:
            return in_any_order(value)
        return self._reordering.as_needed(value, slot) if self._reordering else value

    def _body(self, node: tree.Node, target: Slot | None) -> tree.Node:
        """Of a routine, a branch or a loop."""
        if self._sources and self._sources.are_in(node):
            return self._in_regions(self._sources, [node], target)
        return self._lower(node, target)

    def _in_regions(self, sources: Sources, written: Sequence[tree.Node], target: Slot | None) -> tree.Node:
        assert self._reordering
        steps, needs, made = self._reordering.with_rolls_sunk(flattened(written)), self._reordering.needs, []
        for start, stop, is_region in sources.stretches(steps, self._analysis):
            *first, last = stretch = tuple(steps[start:stop])
            its_target = target if stop == len(steps) else None
            lowered = _block([*(self._lower(step, None) for step in first), self._lower(last, its_target)])
            if is_region:
                slots = (slot for slot in self._analysis.of(lowered).writes if 0 <= slot < self._routine.size)
                unordered = frozenset(slot for slot in slots if not needs[slot].order)
                lowered = tree.Region(lowered, Block(stretch), its_target, unordered, self._routine)
            made.append(lowered)
        return _block(made)

    def _expression(self, node: tree.Node, target: Slot) -> tree.Node:
        match node:
            case tree.Chain(first, links):
                return self._running(node, first, links, target)
            case tree.Collect():
                return self._fold(node, _APPEND, node, (), target, any_order=False)
            case Apply() if node.folding != "never" and (folded := self._folded(node, target)):
                return folded
            case Apply(operation, (first, second), span, heavy=False, keywords=()):
                return self._running(node, first, [Link(operation, second, span)], target)
        if not isinstance(node, tree.Strict):
            return self._lower(node, target)
        steps: _Steps = []
        last_impure = max((place for place, arg in enumerate(node.args) if not self._is_pure(arg)), default=-1)
        args = tuple(self._atom(arg, steps, always=place < last_impure) for place, arg in enumerate(node.args))
        return _block([*steps, Assign(target, replace(node, args=args))])

    # ---- Running values

    def _accumulate(self, slot: Slot, link: Link) -> tree.Node:
        operand = self._lower(link.operand, result := self._fresh())
        step = tree.Accumulate(slot, replace(link, operand=operand), result)
        changes_game = any(map(in_state, self._analysis.of(operand).writes))
        return in_two_steps(step) if changes_game else step

    def _accumulator(self, node: tree.Node, target: Slot) -> tuple[Slot, _Steps]:
        """Where to keep a running value, and the steps that then put it in `target`."""
        if target not in self._analysis.of(node).reads:
            return target, []
        return (slot := self._fresh()), [Assign(target, Local(slot))]

    def _running(self, node: tree.Node, first: tree.Node, links: Iterable[Link], target: Slot) -> tree.Node:
        slot, finish = self._accumulator(node, target)
        return _block([self._lower(first, slot), *(self._accumulate(slot, link) for link in links), *finish])

    def _folded(self, node: Apply, target: Slot) -> tree.Node | None:
        """The function as a fold, if its items are made here."""
        fold, (items, *rest), any_order = FOLDS[node.operation], node.args, node.folding == "in any order"
        if node.operation in ("min", "max") and rest:
            several = Apply("make list", node.args, node.span)
            return self._fold(node, fold, several, (), target, any_order) if len(node.args) > 2 else None
        if isinstance(items, tree.Collect) or (isinstance(items, Apply) and items.operation == "make list"):
            constants = tuple(arg.value for arg in rest if isinstance(arg, Const))
            return self._fold(node, fold, items, constants, target, any_order)
        return None

    def _fold(
        self,
        node: Apply | tree.Collect,
        fold: Fold,
        items: Apply | tree.Collect,
        constants: Items,
        target: Slot,
        any_order: bool,
    ) -> tree.Node:
        """Over the items of a comprehension, or of a list that is written out."""
        slot, finish = self._accumulator(node, target)

        def step(item: tree.Node) -> tree.Node:
            return self._accumulate(slot, Link(fold.step, item, node.span, constants))

        if isinstance(items, tree.Collect):
            steps = self._loop_over(items, step(items.item), node.span, any_order)
        else:
            steps = list(map(step, items.args))
        end = [Assign(slot, Apply(fold.end, (Local(slot),), node.span))] if fold.end else []
        return _block([Assign(slot, Const(fold.start)), *steps, *end, *finish])

    def _loop_over(self, collect: tree.Collect, body: tree.Node, span: Span, any_order: bool) -> _Steps:
        """The comprehension's loop, with another body."""
        source, item_slot = collect.source, collect.slot
        before: _Steps = []
        each_pass: _Steps = []
        if any_order and not self._analysis.of(collect).writes:
            passes_roll = self._analysis.of_each(collect.condition or tree.NONE, collect.item).staged
            may_interleave = self._reordering or not passes_roll  # a real roll draws the whole source first
            if may_interleave and (dice := die_by_die(collect)):
                source, item_slot = dice[0], self._fresh()
                each_pass.append(Assign(collect.slot, dice[1]))
            elif self._reordering:
                source = in_any_order(source)
        source = self._atom(source, before)
        if collect.condition:
            body = tree.when(self._atom(collect.condition, each_pass), TRUE, body, span)
        return [*before, tree.For(item_slot, source, _block([*each_pass, body]), collect.cost, span)]

    # ---- Control

    def _select(self, node: Select, target: Slot | None) -> tree.Node:
        before: _Steps = []
        first, *later = node.arms
        arms, otherwise = [replace(first, test=self._atom(first.test, before))], node.otherwise
        for place, arm in enumerate(later):
            if not self._is_pure(arm.test):  # it must run only if the arms before it did not match
                otherwise = Select(tuple(later[place:]), otherwise)
                break
            arms.append(arm)
        lowered = tuple(replace(arm, body=self._body(arm.body, target)) for arm in arms)
        return _block([*before, Select(lowered, self._body(otherwise, target))])

    def _repeat(self, node: tree.Repeat) -> tree.Node:
        before: _Steps = []
        times, until, body = node.times and self._atom(node.times, before), node.until, self._body(node.body, None)
        if not self._is_pure(until):  # the test moves into the body, and a flag takes its place
            done = self._fresh()
            before.append(Assign(done, Const(FALSE)))
            body = _block([self._lower(until, done), tree.when(Local(done), FALSE, body, node.span)])
            until = Local(done)
        return _block([*before, replace(node, times=times, until=until, body=body)])
