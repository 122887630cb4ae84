"""Partial evaluation of a checked tree, for people to read: constant propagation and dead code elimination.

Options become their values, and branches that they rule out go. So does the checker's own scaffolding: coercions,
temporaries, and the tests of the flag behind `stop`, of which only the assignment is left (`is_stop`). The result is
not fit to run.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from dicewright.checking import tree
from dicewright.checking.tree import Apply, Arm, Assign, Block, Const, Local, Node, Select, Slot
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.values import FALSE, TRUE, Record, Truth, Value
from dicewright.evaluation.world import World
from dicewright.language.names import Connective, Operation
from dicewright.language.operators import BINARY, UNARY

NOTHING = Block(())

_TRANSPARENT: tuple[Operation, ...] = ("not none", "in any order", "with every field", "positive")
_BINARY = {str(name): operator for name, operator in BINARY.items()}
_TESTS: tuple[Operation, ...] = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")


def specialized(world: World, parts: Sequence[Node], parameters: int) -> list[Node]:
    """`parts` run in order in one frame, whose first slots are so many `parameters`."""
    while True:
        specializer = _Specializer(world, parts, parameters)
        parts = [specializer.rewrite(part) for part in parts]
        if not specializer.made_progress:
            return parts


def is_stop(node: Node) -> bool:
    return isinstance(node, Assign) and node.reference is None and _is(node.value, TRUE)


def is_empty(node: Node) -> bool:
    return _is(node, None) or (isinstance(node, Block) and not node.steps)


def connective_of(node: Select) -> Connective | None:
    """If the node is an `and` or an `or` of its arms' tests."""
    forms: tuple[tuple[Connective, Truth, Truth], ...] = (("and", FALSE, TRUE), ("or", TRUE, FALSE))
    for connective, decisive, usual in forms:
        decides = (arm.wanted is decisive and _is(arm.body, decisive) and not arm.caption for arm in node.arms)
        if _is(node.otherwise, usual) and all(decides):
            return connective
    return None


def _is(node: Node, value: Value) -> bool:
    return isinstance(node, Const) and node.value is value


def _has_effects(node: Node) -> bool:
    return any(
        isinstance(part, tree.Dice | tree.Choose | tree.Store | tree.ChangeCast)
        or (isinstance(part, tree.Call) and (part.routine.role == "action" or part.routine.rolls))
        for part in tree.walk(node)
    )


class _Specializer:
    """One pass. It has `made_progress` if another may find more to remove."""

    def __init__(self, world: World, parts: Sequence[Node], parameters: int) -> None:
        nodes = [node for part in parts for node in tree.walk(part)]
        roots = [node.root for node in nodes if isinstance(node, tree.Store) and isinstance(node.root, Local)]
        self.world, self.parameters = world, parameters
        self.writes = Counter(node.slot for node in nodes if isinstance(node, Assign))
        self.writes.update(root.slot for root in roots)
        self.read = {node.slot for node in (*nodes, *roots) if isinstance(node, Local)}
        self.known: dict[Slot, Node] = {}
        self.stop_flags: set[Slot] = set()
        self.made_progress = False

    def rewrite(self, node: Node) -> Node:
        checkpoint()
        match node:
            case Const():
                return node
            case Local():
                return self.known.get(node.slot, node)
            case tree.Shared():
                is_option = node.reference.symbol.section == "options"
                return Const(self.world.state[node.cell], node.reference) if is_option else node
            case tree.Coerce():
                return self.rewrite(node.args[0])
            case Select():
                return self._select(node)
            case Assign():
                return self._assign(node)
            case Block():
                return self._block(node)
            case tree.Chain():
                return self._chain(node)
            case tree.Collect():
                source, condition = self.rewrite(node.source), self.rewrite(node.condition or Const(TRUE))
                kept = None if _is(condition, TRUE) else condition
                return replace(node, source=source, condition=kept, item=self.rewrite(node.item))
            case tree.For():
                loop = replace(node, source=self.rewrite(node.source), body=self.rewrite(node.body))
                return NOTHING if is_empty(loop.body) and not _has_effects(loop.source) else loop
            case tree.Repeat():
                times = node.times and self.rewrite(node.times)
                return replace(node, times=times, until=self.rewrite(node.until), body=self.rewrite(node.body))
            case tree.Statistic():
                return replace(node, subject=self.rewrite(node.subject))
            case tree.Accumulate() | tree.Region():
                raise AssertionError("only the solver makes these")
        if isinstance(node, tree.Strict):
            return _folded(replace(node, args=tuple(map(self.rewrite, node.args))))
        assert_never(node)

    def _chain(self, node: tree.Chain) -> Node:
        """A term that the options have made 0 goes."""
        first, links = self.rewrite(node.first), []
        for link in node.links:
            operand = self.rewrite(link.operand)
            is_zero = isinstance(operand, Const) and type(operand.value) is int and operand.value == 0
            if not (is_zero and link.operation in ("+", "-") and not isinstance(link.operand, Const)):
                links.append(replace(link, operand=operand))
        return replace(node, first=first, links=tuple(links)) if links else first

    def _assign(self, node: Assign) -> Node:
        if is_stop(node):
            return node
        value = self.rewrite(node.value)
        if node.reference is None:
            if _is(value, FALSE):
                self.stop_flags.add(node.slot)
            elif self.writes[node.slot] == 1:
                self.known[node.slot] = value
            else:  # the copy of a parameter, which holds what was passed until it is set
                return replace(node, value=value)
            return NOTHING
        if node.slot >= self.parameters:
            was_resolved = isinstance(value, Const) and not isinstance(node.value, Const)
            if was_resolved and self.writes[node.slot] == 1:
                self.known[node.slot] = value
            if node.slot in self.known or not (node.slot in self.read or _has_effects(value)):
                self.made_progress = True
                return NOTHING
        return replace(node, value=value)

    def _block(self, node: Block) -> Node:
        steps: list[Node] = []
        for step in map(self.rewrite, node.steps):
            steps += step.steps if isinstance(step, Block) else () if is_empty(step) else (step,)
            if steps and (is_stop(steps[-1]) or isinstance(steps[-1], tree.Fail)):
                break
        return steps[0] if len(steps) == 1 else Block(tuple(steps))

    def _select(self, node: Select) -> Node:
        arms: list[Arm] = []
        otherwise = node.otherwise
        for arm in node.arms:
            is_flag = isinstance(arm.test, Local) and arm.test.slot in self.stop_flags
            test = Const(FALSE) if is_flag else self.rewrite(arm.test)
            if not isinstance(test, Const):
                arms.append(replace(arm, test=test, body=self.rewrite(arm.body)))
                continue
            self.made_progress = True
            if test.value is arm.wanted:
                otherwise = arm.body
                break
        otherwise = self.rewrite(otherwise)
        while arms and _are_alike(arms[-1].body, otherwise) and not _has_effects(arms[-1].test):
            self.made_progress = True
            arms.pop()
        if not arms:
            return otherwise
        select = Select(tuple(arms), otherwise)
        return arms[0].test if len(arms) == 1 and connective_of(select) else select


def _are_alike(one: Node, other: Node) -> bool:
    if isinstance(one, Const) and isinstance(other, Const) and type(one.value) in (Truth, int):
        return type(one.value) is type(other.value) and one.value == other.value
    return is_empty(one) and is_empty(other)


def _worked_out(node: Node) -> Node:
    """Arithmetic on constants as its value, and anything else as it is."""
    if not isinstance(node, tree.Chain) or not isinstance(first := _worked_out(node.first), Const):
        return node
    value = first.value
    for link in node.links:
        operand = _worked_out(link.operand)
        if not isinstance(operand, Const) or link.operation not in _BINARY:
            return node
        try:
            value = _BINARY[link.operation].run(value, operand.value)
        except Fault:
            return node
    return Const(value)


def _folded(node: tree.Strict) -> Node:
    """Only tests, and single values from tables, are worked out: the arithmetic is what a reader came for."""
    if isinstance(node, Apply) and node.operation in _TRANSPARENT:
        return node.args[0]
    is_test = isinstance(node, Apply) and node.operation in _TESTS
    constants = [arg for arg in (map(_worked_out, node.args) if is_test else node.args) if isinstance(arg, Const)]
    if not constants or len(constants) < len(node.args):
        return node
    values = [each.value for each in constants]
    try:
        if isinstance(node, Apply) and node.operation in ("not", "negative"):
            return Const(UNARY["not" if node.operation == "not" else "negative"].run(*values))
        if isinstance(node, Apply) and node.operation in _TESTS:
            return Const(_BINARY[node.operation].run(*values))
    except Fault:
        return node
    if isinstance(node, tree.Get) and isinstance(table := values[0], Record) and table.has(values[1]):
        cell = table.get(values[1])
        return node if isinstance(cell, Record | tuple) else Const(cell, constants[0].reference)
    return node
