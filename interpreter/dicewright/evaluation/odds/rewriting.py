"""Rewrites that keep the odds of a tree, and whether it can fail, but make it cheaper to solve.

They push a read down into the dice term that it reads (as a query planner pushes down a projection), trim or sort a
list while it is built, and sink a roll to the one place where it is read. Each leaves any form that it does not know
as it is.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.terms import fill_term
from dicewright.checking.tree import Apply, Assign, Const, Dice, Folding, Local, ModifierUse, Slot
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import Key, is_number, match_key
from dicewright.evaluation.effects import EffectAnalysis, Live
from dicewright.evaluation.odds.needs import Needs
from dicewright.language.names import Comparator

_End = Literal["highest", "lowest"]
_KEEPS: dict[str, str] = {"highest": "kh", "lowest": "kl", "max": "kh", "min": "kl"}
_LOOKAHEAD = 50  # steps that a roll may sink past
_DEEPEST_READ = 20


def count_in(node: tree.Node) -> int | None:
    """The whole number from 0 up that this is, if it is one."""
    return node.value if isinstance(node, Const) and type(node.value) is int and node.value >= 0 else None


def _faces_in(node: tree.Node) -> Dice | None:
    simple = simplified(node)
    return simple if isinstance(simple, Dice) and _is_numbers(simple) else None


def _is_numbers(dice: Dice) -> bool:
    """Does it give the sorted faces of dice of numbers?"""
    return dice.source == "numbers" and dice.asked == "faces"


def is_hand(dice: Dice) -> bool:
    """Does it give all the items that it picks from a list or a deck?"""
    return dice.source != "numbers" and dice.asked in ("faces", "sequence") and not dice.modifiers


def tested(dice: Dice, tests: Sequence[tuple[Comparator, tree.Node]]) -> Dice:
    """The term, asked for its faces only as far as these comparisons with these targets tell them apart."""
    args = (*dice.args, *(target for _, target in tests))
    return replace(dice, args=args, asked=tuple(comparator for comparator, _ in tests))


def _keeping(dice: Dice, spelling: str, amount: int) -> Dice:
    modifiers = (*dice.modifiers, ModifierUse(spelling, None, has_argument=True))
    return replace(dice, args=(*dice.args, Const(amount)), modifiers=modifiers)


# ---- Asking for less


def simplified(node: tree.Node) -> tree.Node:
    """The node asking for no more of a list of dice than it needs."""
    match node:
        case tree.Group((members, n), (ModifierUse("kh" | "kl" as spelling),)) if (amount := count_in(n)) is not None:
            return _best(members, "highest" if spelling == "kh" else "lowest", amount, node.span, "in order")
        case Apply("in", (Const(face) as wanted, items)) if is_number(face) and (dice := _faces_in(items)):
            return Apply(">", (replace(dice, args=(*dice.args, wanted), asked="=="), Const(0)), node.span)
        case tree.Count(comparator, (Dice() as hand, Const() | Local() as target)) if is_hand(hand):
            return replace(node, args=(tested(hand, [(comparator, target)]), target))
        case Apply("in" | "not in", (Const() as wanted, Dice() as hand)) if is_hand(hand):
            return replace(node, args=(wanted, tested(hand, [("==", wanted)])))
        case tree.Get((items, n)) if (place := count_in(n)) is not None and (dice := _faces_in(items)):
            return tree.Get((_keeping(_keeping(dice, "kl", place + 1), "dl", place), Const(0)), False, node.span)
        case Apply("highest" | "lowest" as end, (items, *rest)):
            amount = count_in(rest[0]) if rest else 1
            if amount is None or node.folding == "never":
                return replace(node, folding="never")
            return _best(items, end, amount, node.span, node.folding)
        case Apply(operation, (items,)) if node.folding != "never" or operation == "sum":
            return _reduction(node, simplified(items))
    return node


def _reduction(node: Apply, items: tree.Node) -> tree.Node:
    if isinstance(items, Dice) and is_hand(items):
        if node.operation == "len":
            items = tested(items, [])
        elif node.operation == "sum" and items.source == "deck":
            items = replace(items, asked="equal sums")
        elif node.folding == "in any order":
            items = replace(items, asked="faces")
            if node.operation in ("max", "min") and items.source == "deck":
                items = _keeping(items, _KEEPS[node.operation], 1)
    elif isinstance(items, Dice) and _is_numbers(items):
        if node.operation == "sum":
            return replace(items, asked="sum")
        if node.operation in ("sort", "in any order"):
            return items
        if node.operation in ("max", "min"):
            items = _keeping(items, _KEEPS[node.operation], 1)
    return replace(node, args=(items,))


def _best(items: tree.Node, end: _End, amount: int, span: Span, folding: Folding) -> tree.Node:
    """The highest or lowest few of a list, dropping the others as early as can be."""
    items = simplified(items)
    if isinstance(items, Apply) and items.operation == "sort" and items.folding != "never":
        span, items = items.span, items.args[0]  # a roll would fail there, if the items have no order
    if isinstance(items, Dice) and _is_numbers(items):
        return _keeping(items, _KEEPS[end], amount)
    if isinstance(items, Dice) and is_hand(items) and (items.source, items.asked) == ("deck", "faces"):
        items = _keeping(items, _KEEPS[end], amount)
    if isinstance(items, tree.Chain) and all(link.operation == "+" for link in items.links):
        first, *rest = (_best(operand, end, amount, span, folding) for operand in tree.children(items))
        join: Literal["join highest", "join lowest"] = "join highest" if end == "highest" else "join lowest"
        return tree.Chain(first, tuple(tree.Link(join, operand, span, (amount,)) for operand in rest), heavy=False)
    return Apply(end, (items, Const(amount)), span, True, folding)


def in_any_order(items: tree.Node) -> tree.Node:
    """For a list whose order nothing needs: one that is made here is kept in one order as it grows."""
    match items:
        case Dice(asked="sequence"):
            return replace(items, asked="faces")
        case tree.Collect(span=span) | Apply("make list", span=span) | tree.Chain(_, (tree.Link(span=span),), True):
            return Apply("in any order", (items,), span, True, "in any order")
    return items


def with_like_dice_as_one_term(node: tree.Node) -> tree.Node:
    """`max([d6 for i in 1..n])` reads the faces of `(n)d6`, and a sum of like terms is one term."""
    match node:
        case Apply(operation, (tree.Collect(_, source, None, Dice() as dice), *rest), folding="in any order") if (
            (dice.source, dice.asked, dice.modifiers) == ("numbers", "sum", ())
            and (count := count_in(dice.args[0]))
            and (count == 1 or operation == "sum")
            and _is_surely_a_list(source)
            and _has_valid_sides(dice)
        ):
            dice_in_all = Apply("*", (Apply("len", (source,), dice.span, True), Const(count)), dice.span)
            return replace(node, args=(replace(dice, args=(dice_in_all, dice.args[1]), asked="faces"), *rest))
    return node


def _is_surely_a_list(node: tree.Node) -> bool:
    return type(node.value) is tuple if isinstance(node, Const) else isinstance(node, Apply) and node.operation == ".."


def _has_valid_sides(dice: Dice) -> bool:
    """A term with bad sides fails even with no dice, where a loop of no passes does not."""
    if not isinstance(sides := dice.args[1], Const):
        return False
    try:
        fill_term(dice, [1, sides.value])
    except Fault:
        return False
    return True


def die_by_die(collect: tree.Collect) -> tuple[tree.Node, tree.Node] | None:
    """For going through plain dice in any order: a list with an item for each die, and the roll of one."""
    dice = _faces_in(collect.source)
    if dice is None or dice.modifiers or not _has_valid_sides(dice):
        return None
    each_die = Apply("one for each die", (dice.args[0],), dice.span, heavy=True)
    return each_die, replace(dice, args=(Const(1), dice.args[1]), asked="sum")


def without_unread_fields(step: tree.Node, live: Live) -> tree.Node:
    """A step that makes a record, without the fields that are copied in and never read."""
    if not isinstance(step, Assign) or not isinstance(step.value, tree.MakeRecord | tree.Select):
        return step
    read = live.get(step.slot, frozenset())
    return step if read is None else replace(step, value=_with_only(step.value, read))


def _with_only(value: tree.Node, read: frozenset[Key]) -> tree.Node:
    if isinstance(value, tree.Select):
        arms = tuple(replace(arm, body=_with_only(arm.body, read)) for arm in value.arms)
        return tree.Select(arms, _with_only(value.otherwise, read))
    if not isinstance(value, tree.MakeRecord):
        return value
    fields = zip(value.shape.keys, value.args, strict=True)
    args = tuple(tree.NONE if isinstance(arg, Local) and match_key(key) not in read else arg for key, arg in fields)
    return replace(value, args=args)


# ---- Rewrites of locals


class LocalRewrites:
    """These need to know every use of a local. They change which dice come when, and what they show."""

    def __init__(self, routine: Routine, analysis: EffectAnalysis) -> None:
        self.analysis, self.needs = analysis, Needs(routine, analysis)
        self.reads = slots_read(routine.body)

    def _by_classes(self, value: tree.Node, slot: Slot) -> tree.Node:
        """If faces are only ever counted, by tests that are known from the start, ask for no more than that."""
        need = self.needs[slot]
        if not isinstance(value, Dice) or need.items:
            return value
        tests_words = any(type(test.value) is Text for test in need.tests)
        if not is_hand(value) and (tests_words or not _is_numbers(value)):
            return value
        return tested(value, [(test.comparator, test.target()) for test in need.tests])

    def as_needed(self, value: tree.Node, slot: Slot) -> tree.Node:
        return value if self.needs[slot].order else in_any_order(self._by_classes(value, slot))

    def with_rolls_sunk(self, steps: tuple[tree.Node, ...]) -> list[tree.Node]:
        """The steps, with each roll that is read just once moved to that place, so that it is not held meanwhile."""
        later: list[tree.Node] = []  # last first
        for step in reversed(steps):
            if not (isinstance(step, Assign) and self.reads[step.slot] == 1 and self._sink(step, later)):
                later.append(step)
        return later[::-1]

    def _sink(self, step: Assign, later: list[tree.Node]) -> bool:
        """Put the step's value where it is read, if nothing on the way there stands against that."""
        effects = self.analysis.of(step.value)
        if not effects.staged or effects.writes or self._by_classes(step.value, step.slot) is not step.value:
            return False
        for place in reversed(range(max(0, len(later) - _LOOKAHEAD), len(later))):
            passed = self.analysis.of(later[place])
            if step.slot in passed.writes or not passed.writes.isdisjoint(effects.reads):
                return False
            if step.slot in passed.reads:
                substituted = _substituted(later[place], step.slot, step.value, _DEEPEST_READ)
                later[place] = substituted or later[place]
                return substituted is not None
        return False


def slots_read(root: tree.Node) -> Counter[Slot]:
    """How many times each local is read. A store in a part of one reads it too."""
    reads = (node.root if isinstance(node, tree.Store) else node for node in tree.walk(root))
    return Counter(node.slot for node in reads if isinstance(node, Local))


def _substituted(node: tree.Node, slot: Slot, value: tree.Node, depth: int) -> tree.Node | None:
    """The node with a value in place of a local, if that stands where it is always worked out, and just once."""
    if isinstance(node, Local):
        return value if node.slot == slot else None
    if isinstance(node, tree.Collect) and isinstance(value, Dice) and value.source == "deck":
        return replace(node, source=value) if isinstance(node.source, Local) and node.source.slot == slot else None
    always_runs_all = (
        Assign | tree.Chain | Apply | tree.MakeRecord | tree.Count | tree.Get | tree.LadderLookup | tree.Coerce
    )
    if not depth or not isinstance(node, always_runs_all):
        return None
    parts = list(tree.children(node))
    for place, part in enumerate(parts):
        if inner := _substituted(part, slot, value, depth - 1):
            parts[place] = inner
            if isinstance(node, Assign):
                return replace(node, value=inner)
            if isinstance(node, tree.Chain):
                links = (replace(link, operand=operand) for link, operand in zip(node.links, parts[1:], strict=True))
                return replace(node, first=parts[0], links=tuple(links))
            return replace(node, args=tuple(parts))
    return None
