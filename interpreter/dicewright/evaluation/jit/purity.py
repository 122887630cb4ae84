"""Which parts of a tree only work out a value, and from what: their inputs are the key of a cache."""

from typing import NamedTuple, assert_never

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.state import Cell
from dicewright.checking.tree import Const, Local, Slot
from dicewright.core.deadline import checkpoint
from dicewright.core.values import Key, match_key

_MOST_INPUTS = 12
_HEAVY = 4  # the weight of a call or a loop, in look-ups


class LocalInput(NamedTuple):
    """A local, or with a `field`, that field of the character whom it holds."""

    slot: Slot
    field: Key | None = None


class Pure(NamedTuple):
    """The `inputs` stand in the order in which they are read. `weight` is about how many look-ups it takes."""

    inputs: tuple[LocalInput | Cell, ...]
    weight: int

    @property
    def is_worth_a_cache(self) -> bool:
        return self.weight > len(self.inputs) + 1


def is_silent(node: tree.Emit) -> bool:
    """In a quiet roll it is not even worked out."""
    return node.label is None and node.pure


def slots_set(node: tree.Node) -> set[Slot]:
    slots = set()
    for part in tree.walk(node):
        if isinstance(part, tree.Assign | tree.For | tree.Collect | tree.Accumulate):
            slots.add(part.slot)
        elif isinstance(part, tree.Store) and isinstance(part.root, Local):
            slots.add(part.root.slot)
    return slots


class Purity:
    """With `in_callee`, setting a local is no effect, since the caller does not see it."""

    def __init__(self, *, in_callee: bool = False) -> None:
        self.in_callee = in_callee
        self._known: dict[tree.Node, Pure | None] = {}

    def of(self, node: tree.Node) -> Pure | None:
        """None if it has an effect, or if what it reads is not known beforehand."""
        if node not in self._known:
            self._known[node] = self._of(node)
        return self._known[node]

    def _of(self, node: tree.Node) -> Pure | None:
        match node:
            case Const() | tree.Fail():  # a failure is never remembered
                return Pure((), 0)
            case Local(slot):
                return Pure((LocalInput(slot),), 0)
            case tree.Shared(cell):
                return Pure((cell,), 0)
            case tree.Get((Local(slot), Const(key)), on_sheet=True):
                return Pure((LocalInput(slot, match_key(key)),), 1)
            case tree.Get():
                return None if node.on_sheet else self._of_parts(node, 1)
            case tree.Apply() | tree.MakeRecord() | tree.Count() | tree.Coerce() | tree.LadderLookup():
                return self._of_parts(node, 1)
            case tree.Block() | tree.Select() | tree.Chain():
                return self._of_parts(node, 0)
            case tree.Emit():
                return Pure((), 0) if is_silent(node) else None
            case tree.Collect():
                return self._of_comprehension(node)
            case tree.Call():
                return self._of_call(node)
            case tree.Assign() | tree.For() | tree.Repeat():
                return self._of_parts(node, 0 if isinstance(node, tree.Assign) else _HEAVY) if self.in_callee else None
            case (
                tree.Store()
                | tree.ChangeCast()
                | tree.Dice()
                | tree.Group()
                | tree.Choose()
                | tree.Statistic()
                | tree.Accumulate()
                | tree.Region()
            ):
                return None
            case _:
                assert_never(node)

    def _of_parts(self, node: tree.Node, weight: int, *more: LocalInput | Cell) -> Pure | None:
        checkpoint()
        inputs = dict.fromkeys(more)
        for child in tree.children(node):
            if (part := self.of(child)) is None:
                return None
            inputs |= dict.fromkeys(part.inputs)
            weight += part.weight
        return Pure(tuple(inputs), weight) if len(inputs) <= _MOST_INPUTS * (1 + self.in_callee) else None

    def _of_comprehension(self, node: tree.Collect) -> Pure | None:
        whole = self._of_parts(node, _HEAVY)
        return whole and _without(whole, {node.slot})

    def _of_call(self, node: tree.Call) -> Pure | None:
        if (callee := purity_of(node.routine)) is None:
            return None
        arguments = dict(zip(node.slots, node.args, strict=True))
        read: list[LocalInput | Cell] = []
        for each in callee.inputs:
            if not isinstance(each, LocalInput):
                read.append(each)
            elif each.field is not None:
                if not isinstance(owner := arguments[each.slot], Local):
                    return None
                read.append(LocalInput(owner.slot, each.field))
        return self._of_parts(node, _HEAVY + callee.weight, *read)


def purity_of(routine: Routine) -> Pure | None:
    """Its inputs are parameters, their fields, and cells."""
    if routine.compiled.purity is None:
        body = None if routine.circle else Purity(in_callee=True).of(routine.body)
        routine.compiled.purity = (body and _without(body, slots_set(routine.body), len(routine.params)),)
    return routine.compiled.purity[0]


def _without(pure: Pure, slots: set[Slot], parameters: int = 0) -> Pure | None:
    """For locals that are set inside it. Then nobody knows beforehand whose fields are read through them."""
    inside = {each for each in pure.inputs if isinstance(each, LocalInput) and each.slot in slots}
    if any(each.field is not None for each in inside):
        return None
    private = {each for each in inside if each.slot >= parameters}
    return Pure(tuple(each for each in pure.inputs if each not in private), pure.weight)
