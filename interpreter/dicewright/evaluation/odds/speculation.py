"""Speculation, as in a just-in-time compiler: a much-used action is solved without the branches that it has not taken.

A rare branch may read and write half of the game, as a critical hit that ends the fight does. Each step and call around
it is then remembered by all of that, and so hardly ever met again. In a pruned copy such a branch only fails. So if the
copy gives an answer, no outcome took the branch, and that is the action's own answer. If not, the action is asked.
"""

from collections.abc import Callable
from dataclasses import replace

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.evaluation.effects import EffectAnalysis, in_state
from dicewright.evaluation.odds.context import Branch, Context
from dicewright.evaluation.odds.routes import branches_of, direct
from dicewright.evaluation.odds.states import States, Valuation
from dicewright.evaluation.odds.trails import Failure
from dicewright.evaluation.odds.transformers import through
from dicewright.evaluation.odds.transition import Transformer, Transition

_FIRST_TRY = 64  # misses
_PATIENCE = 4  # times as many, before it tries again after a copy has failed
_FEWEST_CELLS, _MOST_WRITTEN = 6, 0.7  # that the action writes, and the copy's share, if that is to be worth planning
_PRUNING_WORK = 20  # for each node


class Speculation(Transition):
    """Stands for the `general` transition of an action's body. `plan` gives the same for a copy of the action."""

    def __init__(self, general: Transition, body: tree.Node, plan: Callable[[Routine], Transition]) -> None:
        super().__init__(general.planner, body, general.live)
        self.general, self.plan = general, plan
        self.pruned: Transformer | None = None
        self.misses, self.next_try = 0, _FIRST_TRY

    def solve(self, values: Valuation) -> States:
        self.misses += 1
        if self.misses == self.next_try:
            self.pruned = self._speculate()
        if self.pruned:
            try:
                return self.pruned(States({values: 1}))
            except Failure as failure:
                failure.fault.with_traceback(None)  # or its frames, with all of their states, would be a garbage cycle
                self.pruned, self.next_try = None, _PATIENCE * self.misses
        return self.general.solve(values)

    def _speculate(self) -> Transformer | None:
        action, analysis = self.planner.routine, self.planner.analysis
        if len(cells := set(filter(in_state, self.outputs))) < _FEWEST_CELLS:
            return None
        copy = _Pruning(self.context, analysis.within(())).routine(action)
        if copy is action or len(cells & analysis.of(copy.body).writes) > _MOST_WRITTEN * len(cells):
            return None
        narrow, given = self.plan(copy), set(self.inputs)
        if not (given.issuperset(narrow.inputs) and given.union(narrow.outputs).issuperset(self.outputs)):
            return None
        return through(direct(narrow, self.inputs, self.outputs), len(self.outputs), self.context)


class _Pruning:
    """What has nothing to prune stays the same object, and so keeps its memos."""

    def __init__(self, context: Context, analysis: EffectAnalysis) -> None:
        self.context, self.analysis = context, analysis
        self._copies: dict[Routine, Routine] = {}

    def routine(self, routine: Routine) -> Routine:
        if routine not in self._copies:
            self.context.budget.spend(_PRUNING_WORK * routine.cost)
            body = self._node(routine.body)
            self._copies[routine] = routine if body is routine.body else replace(routine, body=body)
        return self._copies[routine]

    def _node(self, node: tree.Node) -> tree.Node:
        if not self._changes_game(node):
            return node
        pruned: tree.Node
        match node:
            case tree.Call(routine):
                copy = self.routine(routine)
                return node if copy is routine else replace(node, routine=copy)
            case tree.Select(arms, otherwise):
                *bodies, otherwise = map(self._branch, branches_of(node), [*(arm.body for arm in arms), otherwise])
                arms = tuple(replace(arm, body=body) for arm, body in zip(arms, bodies, strict=True))
                pruned = tree.Select(arms, otherwise)
            case tree.Block(steps):
                pruned = tree.Block(tuple(map(self._node, steps)))
            case tree.Assign(_, value):
                pruned = replace(node, value=self._node(value))
            case tree.For() | tree.Repeat():
                pruned = replace(node, body=self._node(node.body))
            case tree.Get() | tree.Store() | tree.Apply():
                pruned = replace(node, args=tuple(map(self._node, node.args)))
            case _:
                return node
        return node if list(tree.children(pruned)) == list(tree.children(node)) else pruned

    def _branch(self, branch: Branch, body: tree.Node) -> tree.Node:
        if self.context.is_taken.get(branch, True) or not self._changes_game(body):
            return self._node(body)
        return tree.Fail("no case", (), branch[0])

    def _changes_game(self, node: tree.Node) -> bool:
        return any(map(in_state, self.analysis.of(node).writes))
