"""Lowers a routine that makes choices still further, so that play can be stopped at each of them.

Around a `choose`, only blocks, branches, calls and loops with `until` are left. The dice keep their order, since a
chooser knows what was rolled before and nothing after.
"""

from dataclasses import replace

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.tree import Apply, Arm, Assign, Block, Const, Local, Select, Slot
from dicewright.core.values import TRUE
from dicewright.core.wording import shorten
from dicewright.evaluation.closures import in_two_steps
from dicewright.evaluation.effects import EffectAnalysis
from dicewright.evaluation.odds.lowering import Lowered

_NO_PASSES = Const(0)


class OpenedUp:
    """`body` leaves the routine's value in the local `result`. `names` say what the locals are, for people."""

    def __init__(self, routine: Routine, analysis: EffectAnalysis) -> None:
        lowered = Lowered(routine, analysis, "sorted lists", None)
        self.size, self.result = lowered.size, lowered.result
        self.names: dict[Slot, str] = dict(enumerate(routine.params))
        for part in tree.walk(lowered.body):
            if isinstance(part, Assign) and isinstance(part.value, tree.Dice | tree.Call | tree.Choose):
                self.names.setdefault(part.slot, shorten(part.value.span.text))
        for part in tree.walk(routine.body):
            if isinstance(part, Local | Assign) and part.reference:
                self.names[part.slot] = part.reference.symbol.name
        self._chooses: dict[tree.Node, bool] = {}
        self.body = self._open(lowered.body)

    def chooses(self, node: tree.Node) -> bool:
        if node not in self._chooses:
            never_runs = isinstance(node, tree.Statistic) or (
                isinstance(node, tree.Repeat) and node.times is _NO_PASSES
            )
            asks = isinstance(node, tree.Choose) or (isinstance(node, tree.Call) and node.routine.chooses)
            self._chooses[node] = asks or (not never_runs and any(map(self.chooses, tree.children(node))))
        return self._chooses[node]

    def _fresh(self, name: str) -> Slot:
        self.names[self.size] = name
        self.size += 1
        return self.size - 1

    def _open(self, node: tree.Node) -> tree.Node:
        """Any form that is not named here is left to whoever cuts the body up."""
        if not self.chooses(node):
            return node
        match node:
            case Block(steps):
                return Block(tuple(map(self._open, steps)))
            case Select(arms, otherwise):
                return Select(tuple(replace(arm, body=self._open(arm.body)) for arm in arms), self._open(otherwise))
            case tree.Accumulate():
                return self._open(in_two_steps(node))
            case tree.For():
                return self._for(node)
            case tree.Repeat(times, _, body):
                return self._repeat(node, times) if times else replace(node, body=self._open(body))
        return node

    def _for(self, loop: tree.For) -> tree.Node:
        items, passed, span = self._fresh("the list"), self._fresh("the number of items done"), loop.span
        listed = tree.Collect(loop.slot, loop.source, None, Local(loop.slot), 1, span)
        is_done = Apply(">=", (Local(passed), Apply("len", (Local(items),), span)), span)
        take = Assign(loop.slot, tree.Get((Local(items), Local(passed)), False, span))
        one_pass = Block((take, self._open(loop.body), Assign(passed, Apply("+", (Local(passed), Const(1)), span))))
        return Block((Assign(items, listed), Assign(passed, Const(0)), tree.Repeat(None, is_done, one_pass, 1, span)))

    def _repeat(self, loop: tree.Repeat, times: tree.Node) -> tree.Node:
        left, span = self._fresh("the number of passes left"), loop.span
        has_run_out = Arm(Apply("<=", (Local(left), Const(0)), span), TRUE, Const(TRUE), span)
        one_pass = Block((self._open(loop.body), Assign(left, Apply("-", (Local(left), Const(1)), span))))
        start = Assign(left, Apply("repeat count", (times,), span))
        noting_the_cap = [replace(loop, times=_NO_PASSES)] * loop.is_cap
        return Block((start, tree.Repeat(None, Select((has_run_out,), loop.until), one_pass, 1, span), *noting_the_cap))
