"""How the dice of a script were spelled, and the tests for spellings that other rollers read otherwise."""

from typing import NamedTuple

from dicewright.core.spans import Span
from dicewright.core.values import Number, is_number
from dicewright.language.dice.modifiers import MODIFIERS
from dicewright.language.dice.parts import DIGIT_SIDES, PoolBounds
from dicewright.language.names import Comparator
from dicewright.syntax import tree

WrittenTerm = tree.Dice | tree.Group

EXPLOSIONS = ("!", "!!", "!p")
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


class TouchingComparison(NamedTuple):
    """A comparison that touches a term, as in `3d6>4`, or a single `=` after one. `written` has any parentheses."""

    whole: tree.Binary | tree.Assignment
    sign: Comparator
    target: tree.Expr
    written: Span


class Notation:
    """What the builder gathers for review. Inner terms come before those around them."""

    def __init__(self) -> None:
        self.terms: list[WrittenTerm] = []
        self.comparisons: dict[WrittenTerm, TouchingComparison] = {}
        self.inline_rolls: list[tree.ListOf] = []

    def note(self, written: Span, left: tree.Expr, comparison: TouchingComparison) -> None:
        """Keep the comparison if its left side, as `written`, ends in a term."""
        while isinstance(left, tree.Chain | tree.Unary | tree.Binary):
            *_, last = tree.children(left)
            assert isinstance(last, tree.Expr)
            left = last
        if isinstance(left, WrittenTerm) and left.span.end == written.end:
            self.comparisons[left] = comparison

    def note_list(self, outer: tree.ListOf) -> tree.ListOf:
        """Keep it if it is spelled as a chat's inline roll: `[[1d20 + 5]]`."""
        match outer.items:
            case (tree.ListOf((item,), span),) if terms_in(item):
                if (span.start - 1, span.end + 1) == (outer.span.start, outer.span.end):
                    self.inline_rolls.append(outer)
        return outer


def written_number(node: tree.Expr | None) -> Number | None:
    match node:
        case tree.Literal(value) if is_number(value):
            return value
        case tree.Unary("negative", tree.Literal(value)) if is_number(value):
            return -value
    return None


def terms_in(node: tree.Expr | None) -> list[tree.Dice]:
    """The dice that the node is, or that are operands of its arithmetic."""
    if isinstance(node, tree.Chain):
        return [term for operand in node.operands for term in terms_in(operand)]
    return [node] if isinstance(node, tree.Dice) else []


def is_bare(modifier: tree.Modifier) -> bool:
    """Whether it has a number with no parentheses around it."""
    return modifier.argument is not None and modifier.argument.span.end == modifier.span.end


def is_foreign(modifier: tree.Modifier) -> bool:
    return modifier.spelling not in MODIFIERS or (modifier.spelling in EXPLOSIONS and is_bare(modifier))


def digit_sides(term: WrittenTerm) -> str | None:
    """The `66` of `d66`, which games read as two dice."""
    if isinstance(term, tree.Dice) and isinstance(term.sides, tree.Literal):
        source, start, _ = term.sides.span
        if source.text[start - 1] in "dD" and term.sides.span.text in DIGIT_SIDES:
            return term.sides.span.text
    return None


def may_be_second_die(term: WrittenTerm, modifier: tree.Modifier) -> bool:
    """Whether this is the `d6` of `1d4d6`: a drop that leaves no dice, or is of an odd size for a drop."""
    dropped = written_number(modifier.argument)
    if not isinstance(term, tree.Dice) or modifier.spelling != "d" or not dropped:
        return False
    count = written_number(term.number)
    return dropped in _USUAL_SIDES if count is None else dropped >= count


def is_strict_reroll(modifier: tree.Modifier) -> bool:
    """`ro<2`. Roll20 has no `rr`, so that is not in doubt."""
    return modifier.spelling == "ro" and modifier.test in ("<", ">") and is_bare(modifier)


def is_bare_endless_reroll(modifier: tree.Modifier) -> bool:
    return modifier.spelling == "rr" and is_bare(modifier)


def bounds(term: WrittenTerm) -> PoolBounds | None:
    """How many dice the term keeps and what each can show, if it is our own notation with every number written out."""
    numbers: list[Number | float | None]
    if isinstance(term, tree.Group):
        numbers = [len(term.members), float("-inf"), float("inf")]
    elif term.sides is None:
        numbers = [written_number(term.number), -1, 1]
    elif isinstance(term.sides, tree.ListOf):
        numbers = [written_number(part) for part in (term.number, *term.sides.items)]
    else:
        numbers = [written_number(term.number), 1, written_number(term.sides)]
    count, *faces = known = [number for number in numbers if number is not None] or [0]
    if len(known) < len(numbers) or not faces:
        return None
    found = PoolBounds(count, count, min(faces), max(faces))
    for modifier in term.modifiers:
        argument = written_number(modifier.argument)
        if is_foreign(modifier) or (modifier.argument and argument is None):
            return None
        found = MODIFIERS[modifier.spelling].bounds(found, None if argument is None else (argument, argument))
    return found


def keeps_one_die(term: WrittenTerm) -> bool:
    """If so, counting its dice and comparing its total are the same. A group of one is judged by the dice inside."""
    if isinstance(term, tree.Group) and len(term.members) == 1:
        inside = terms_in(term.members[0])
        return len(inside) <= 1 and all(map(keeps_one_die, inside))
    found = bounds(term)
    return found is not None and found.most <= 1
