"""Finds the stretches of steps that pools/ may solve face by face: from where a pool is rolled to its last read."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.tree import Slot
from dicewright.core.deadline import checkpoint
from dicewright.core.values import Record
from dicewright.evaluation.effects import EffectAnalysis
from dicewright.evaluation.odds.rewriting import count_in
from dicewright.language.operators import COMPARATORS

_GIVE_NO_LIST = frozenset((*COMPARATORS, "in", "not in", "len", "sum", "any", "all", "min", "max", "format", "join"))
_LONGEST = 200  # steps


class _Contents(NamedTuple):
    """Of a node and all that it calls. A part that `must_finish` cannot be stopped halfway and taken up again."""

    rolls: bool = False
    has_pool: bool = False
    has_symbols: bool = False
    must_finish: bool = False


class Sources:
    """Knows which nodes make a pool: a list of dice or cards, a list of rolls, or a total of symbol dice."""

    def __init__(self) -> None:
        self._known: dict[tree.Node, _Contents] = {}

    def are_in(self, node: tree.Node) -> bool:
        return self.contents(node).has_pool

    def contents(self, node: tree.Node) -> _Contents:
        if isinstance(node, tree.Leaf):
            return _LEAF
        if node not in self._known:
            checkpoint()
            self._known[node] = self._contents(node)
        return self._known[node]

    def _contents(self, node: tree.Node) -> _Contents:
        parts = list(map(self.contents, tree.children(node)))
        match node:
            case tree.Dice():
                parts.append(_Contents(True, _is_pool(node), _is_pool(node) and node.asked == "sum"))
            case tree.Call(routine):
                parts.append(self.of_call(routine))
            case tree.Collect(_, _, condition, item):
                parts.append(_Contents(has_pool=any(self.contents(part).rolls for part in (condition or item, item))))
            case tree.Choose() | tree.Statistic() | tree.Repeat(times=None):
                parts.append(_Contents(must_finish=True))
        return _Contents(*map(any, zip(*parts, strict=True)))

    def of_call(self, routine: Routine) -> _Contents:
        """A pool that it does not hand back is its own affair."""
        if routine.circle:
            return _Contents(routine.rolls, must_finish=True)
        inside, kind = self.contents(routine.body), routine.kind
        parts = [kind] if routine.changes_game else [kind, *(kind.fields or {}).values()]
        gives_pool = any("list" in part.sorts() for part in parts) or (inside.has_symbols and "record" in kind.sorts())
        return inside if gives_pool else inside._replace(has_pool=False, has_symbols=False)

    def stretches(self, steps: Sequence[tree.Node], analysis: EffectAnalysis) -> Iterator[tuple[int, int, bool]]:
        """The start and stop of each run of steps, and whether it is a region. Any other is one step."""
        start = 0
        while start < len(steps):
            stop = self._end_of_reads(steps, start, analysis) if self.are_in(steps[start]) else start + 1
            if any(self.contents(step).must_finish for step in steps[start:stop]):
                stop = start + 1
            is_region = stop > start + 1 or self._reads_its_own_pool(steps[start])
            yield start, stop, is_region and not self.contents(steps[start]).must_finish
            start = stop

    def _end_of_reads(self, steps: Sequence[tree.Node], start: int, analysis: EffectAnalysis) -> int:
        holders: set[Slot] = set()  # of pools
        stop = start + 1
        for place in range(start, min(len(steps), start + _LONGEST)):
            if not holders.isdisjoint(analysis.of(steps[place]).reads):
                stop = place + 1
            self.holders_after([steps[place]], holders)
            if not holders:
                break
            if place >= stop and not self._is_read_later(holders, steps[place:], analysis):
                break
        return stop

    def holders_after(self, steps: Sequence[tree.Node], holders: set[Slot] | None = None) -> set[Slot]:
        """Adds the locals in which the steps may put a pool."""
        holders = set() if holders is None else holders
        for step in steps:
            for part in _assignments(step):
                if self._gives_pool(part.value, holders):
                    holders.add(part.slot)
        return holders

    @staticmethod
    def _is_read_later(slots: set[Slot], steps: Sequence[tree.Node], analysis: EffectAnalysis) -> bool:
        return any(not slots.isdisjoint(analysis.of(step).reads) for step in steps[:_LONGEST])

    def _gives_pool(self, node: tree.Node, holders: set[Slot]) -> bool:
        match node:
            case tree.Local(slot):
                return slot in holders
            case tree.Dice():
                return _is_pool(node)
            case tree.Count():
                return False
            case tree.Apply(operation) if operation in _GIVE_NO_LIST:
                return False
            case tree.Call(routine) if not routine.kind.may_be("list", "record"):
                return False
            case tree.Call() | tree.Collect() if self.are_in(node):
                return True
        return any(self._gives_pool(part, holders) for part in tree.children(node))

    def _reads_its_own_pool(self, step: tree.Node) -> bool:
        """Only such a step is a region by itself. Any other gains nothing, or has regions inside it."""
        match step:
            case tree.Assign(_, value):
                return self._reads_its_own_pool(value)
            case tree.Get((tree.Call() as call, tree.Const())) if not call.routine.kind.may_be("list"):
                return self._reads_its_own_pool(call)
            case tree.Dice() | tree.Call():
                return any(map(self.are_in, step.args))
            case tree.Select(arms):
                return any(self.are_in(arm.test) for arm in arms)
            case tree.For(_, source):
                return self.are_in(source)
            case tree.Repeat() | tree.Block():
                return False
        return self.are_in(step)


_LEAF = _Contents()


def _is_pool(dice: tree.Dice) -> bool:
    if dice.source == "list" and dice.asked == "sum":
        faces = dice.args[1]
        return not isinstance(faces, tree.Const) or (type(faces.value) is tuple and Record in map(type, faces.value))
    return dice.asked in ("faces", "sequence")


def lists_hands(lowered: tree.Node) -> bool:
    """Whether some lowered steps still hold whole pools. If not, the rewrites have left little for a walk to gain."""
    for part in tree.walk(lowered):
        match part:
            case tree.Dice(_, modifiers, asked):
                keeps_one = bool(modifiers) and modifiers[-1].spelling in ("kh", "kl") and count_in(part.args[-1]) == 1
                if isinstance(asked, tuple) or (_is_pool(part) and not keeps_one):
                    return True
            case tree.Call(routine) if routine.kind.may_be("list", "record"):
                return True
            case tree.Accumulate(_, link) if link.operation.startswith(("append", "insert", "join")):
                return True
    return False


def _assignments(step: tree.Node) -> list[tree.Assign]:
    """In the order in which they stand."""
    return [part for part in tree.walk(step) if isinstance(part, tree.Assign)][::-1]


def flattened(steps: Sequence[tree.Node]) -> tuple[tree.Node, ...]:
    parts = (flattened(step.steps) if isinstance(step, tree.Block) and step.steps else (step,) for step in steps)
    return tuple(step for part in parts for step in part)
