"""How much of each local's list a routine looks at: its order, its items, or only which tests they pass. Of a
record, it is which fields.

This is a backward demand analysis. Lists that differ in nothing that is needed can be one state of the solver.
"""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.tree import Const, Local, Slot
from dicewright.core.deadline import checkpoint
from dicewright.core.text import Text
from dicewright.core.values import Key, Number, is_number, match_key
from dicewright.evaluation.effects import EffectAnalysis
from dicewright.language.names import Comparator

_MOST_TESTS = 100


class ItemTest(NamedTuple):
    """A comparison of each item with a number or a word, or with the parameter in a slot."""

    comparator: Comparator
    value: Number | Text | None
    slot: Slot = 0

    def target(self) -> tree.Node:
        return Local(self.slot) if self.value is None else Const(self.value)


class Need(NamedTuple):
    """The length is always needed."""

    order: bool = False
    items: bool = False
    tests: tuple[ItemTest, ...] = ()
    fields: frozenset[Key] | None = None  # those whose values are read, if it is a record; None for all

    def __or__(self, other: "Need") -> "Need":
        tests = tuple(dict.fromkeys(self.tests + other.tests))
        items = self.items or other.items or len(tests) > _MOST_TESTS
        fields = None if self.fields is None or other.fields is None else self.fields | other.fields
        return Need(self.order or other.order, items, () if items else tests, fields)


LENGTH, ITEMS, ALL = Need(fields=frozenset()), Need(items=True), Need(order=True, items=True)
_Parts = Iterable[tuple[tree.Node, Need]]


class Needs(dict[Slot, Need]):
    """By slot: what all the reads of a local need between them, through any locals that it is copied to."""

    def __init__(self, routine: Routine, analysis: EffectAnalysis) -> None:
        self.analysis = analysis
        self.fixed_numbers = {  # the parameters that are the same number throughout
            slot
            for slot, param in enumerate(routine.params.values())
            if slot not in routine.rebound and param.type.kind.is_only("number")
        }
        self.of_nodes: dict[tree.Node, Need] = {}  # for the dice, calls and comprehensions
        assigned: dict[Slot, dict[tree.Node, None]] = {}
        waiting: list[tuple[tree.Node, Need]] = [(routine.body, ALL)]
        while waiting:
            checkpoint()
            node, need = waiting.pop()
            if isinstance(node, Local) and (more := self[node.slot] | need) != self[node.slot]:
                self[node.slot] = more
                waiting += [(value, more) for value in assigned.get(node.slot, ())]
            elif isinstance(node, tree.Assign):
                assigned.setdefault(node.slot, {})[node.value] = None
            elif isinstance(node, tree.Dice | tree.Call | tree.Collect):
                self.of_nodes[node] = self.of_nodes.get(node, LENGTH) | need
            waiting += self._parts(node, need)

    def __missing__(self, slot: Slot) -> Need:
        return LENGTH

    def _parts(self, node: tree.Node, need: Need) -> _Parts:
        """Each part of a node with what is needed of it, given what is needed of the node."""
        if isinstance(node, tree.Leaf):
            return ()
        if isinstance(node, tree.Strict):
            return self._arguments(node, need)
        match node:
            case tree.Assign(slot, value):
                return [(value, need | self[slot])]
            case tree.Block(steps):
                return [(step, need if step is steps[-1] else LENGTH) for step in steps]
            case tree.Select(arms, otherwise):
                return [*((arm.test, ALL) for arm in arms), *((arm.body, need) for arm in arms), (otherwise, need)]
            case tree.Chain(first, links):
                return _operands(first, links, need)
            case tree.Collect(_, source, condition, item):
                in_order = need.order or self.analysis.of(node).writes
                return (source, ALL if in_order else ITEMS), (condition or tree.NONE, ALL), (item, ALL)
            case tree.For(_, source, body):
                return (source, ALL), (body, LENGTH)
            case tree.Repeat(times, until, body):
                return (times or tree.NONE, ALL), (until, ALL), (body, LENGTH)
            case tree.Statistic(_, subject):
                return [(subject, ALL)]
            case tree.Region(lowered):
                return [(lowered, ALL)]
            case tree.Accumulate(_, link):
                return [(link.operand, ALL)]
            case _:
                assert_never(node)

    def _arguments(self, node: tree.Strict, need: Need) -> _Parts:
        """To need all of every argument is always safe."""
        match node:
            case tree.Count(comparator, (items, target)):
                return (items, self._testing(comparator, target)), (target, ALL)
            case tree.Apply("in" | "not in", (target, items)):
                return (items, self._testing("==", target)), (target, ALL)
            case tree.Get((holder, Const(key))) if type(key) is Text:
                return [(holder, ALL._replace(fields=frozenset([match_key(key)])))]
            case tree.Apply("unique", (items,)) if need == LENGTH:
                return [(items, ITEMS)]
            case tree.Apply(operation, (items,), folding="in any order"):
                return [(items, LENGTH if operation == "len" else ITEMS)]
            case tree.Store((right, *others), root):
                roots = [root] if isinstance(root, Local) else []
                return [(right, ITEMS if node.operator == "-" else ALL), *((part, ALL) for part in (*roots, *others))]
        return [(arg, ALL) for arg in node.args]

    def _testing(self, comparator: Comparator, target: tree.Node) -> Need:
        if isinstance(target, Const) and (is_number(target.value) or type(target.value) is Text):
            return Need(tests=(ItemTest(comparator, target.value),))
        if isinstance(target, Local) and target.slot in self.fixed_numbers:
            return Need(tests=(ItemTest(comparator, None, target.slot),))
        return ITEMS


def _operands(first: tree.Node, links: tuple[tree.Link, ...], need: Need) -> _Parts:
    """Records add and subtract field by field. The items that are taken out of a list may come in any order."""
    operations = {link.operation for link in links}
    fields = need.fields if operations <= {"+", "-"} else None
    joined, taken_out = need if operations == {"+"} else ALL._replace(fields=fields), ITEMS._replace(fields=fields)
    return [(first, joined), *((link.operand, taken_out if link.operation == "-" else joined) for link in links)]
