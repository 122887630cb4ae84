"""The totals of a random table: those that a row's range names, and those that its dice can roll."""

import re
from collections.abc import Iterable
from itertools import product

from dicewright.core.catalogue import random_tables as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.text import DASHES
from dicewright.language.dice.parts import spelled_sides
from dicewright.language.kinds import INF
from dicewright.language.ladders import describe_range
from dicewright.language.random_tables import Stretch, joined
from dicewright.loading.code import passage
from dicewright.loading.nodes import Node, Scalar
from dicewright.loading.ranges import read_range
from dicewright.syntax import notation, tree
from dicewright.syntax.parser import Passage, parse_expression

_SIMPLE = re.compile(r"(0{0,5}[1-9][0-9]{0,8})(?:[-–](0{0,5}[1-9][0-9]{0,8}))?")
_SEPARATOR = re.compile(r"[,;&]|\b(?:or|and)\b(?=\s*[0-9])")
_ZEROS = re.compile(r"(?<![0-9])0{2,6}(?![0-9])")  # the highest face of percentile dice
_FROM_ZEROS = re.compile(rf"\s*(0{{2,6}})\s*[-{DASHES}]\s*(0*[1-9][0-9]*)\s*")
_MONTH = (
    r"(?:jan|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yi]|ju[nli]|a[ug][go]|ao[uû]|se[pt]|o[ck]t|nov|d[eéi][cz]|ene)[^\W\d]*\.?"
)
_DATE = re.compile(
    rf"(?:\d{{1,2}}[-./ ]*{_MONTH}|{_MONTH}[-./ ]*\d{{1,4}})(?:[-./, ]+\d{{2,4}})?"
    r"|\d{1,4}([-./])\d{1,2}\1\d{1,4}(?:[ T][0-9:]+)?|\d{1,2}/\d{1,2}|\d{1,2}月\d{1,2}日",
    re.IGNORECASE,
)
DIGIT_DICE = re.compile(r"(?<![\w)])1?[dD](([3468])\2{1,3})(?![\w!])")
_MOST_PAIRS = 100_000  # of stretches, in one sum or product
_KEEPS = ("k", "kh", "kl", "d", "dh", "dl")


def is_date(text: str) -> bool:
    return len(text) < 40 and bool(_DATE.fullmatch(text))


def read_totals(key: Scalar) -> list[Stretch]:
    """What a row's range stands for: `7`, `9-11`, `3, 4`, `96-00`, `12+`."""
    checkpoint()
    if simple := _SIMPLE.fullmatch(key.text):
        low, high = int(simple[1]), int(simple[2] or simple[1])
        if low <= high:
            return [(low, high)]
    if is_date(key.text):
        raise catalogue.range_became_a_date(key.text, key.span)
    found: list[Stretch] = []
    for part in _SEPARATOR.split(key.text.removeprefix("'").removesuffix(".")):
        wrapped = _FROM_ZEROS.fullmatch(part)
        for each in (wrapped[1], f"1-{wrapped[2]}") if wrapped else (part,):
            try:
                bounds = read_range(_ZEROS.sub(lambda zeros: f"1{zeros[0]}", each).strip(), span=key.span)
            except Fault as fault:
                raise fault.at(key.span) from None
            if bounds is None:
                raise catalogue.not_a_range(key.text, key.span)
            found.append(bounds)
    return joined(found)


def describe_totals(stretches: Iterable[Stretch]) -> str:
    return ", ".join(describe_range(low, high) for low, high in stretches)


def read_roll(node: Node, warnings: list[Fault]) -> tree.Expr:
    """An expression in which `d66` and its like read dice as digits."""
    written = passage(node)
    text, places = written.text, written.offsets
    for die in reversed(list(DIGIT_DICE.finditer(text))):
        start, end = die.span()
        digits = [f"d{die[2]} * {10**power}" for power in range(len(die[1]) - 1, 0, -1)]
        spelled = f"+({' + '.join(digits)} + d{die[2]})"
        text = text[:start] + spelled + text[end:]
        places = [*places[:start], *[places[start]] * (len(spelled) - 1), *places[end - 1 :]]
    return parse_expression(Passage(text, written.source, places), warnings)


def die_for(ends: list[Stretch]) -> str | None:
    """The die that ranges with these ends, which ascend, leave no doubt about."""
    low, high = ends[0][0], max(end for _, end in ends)
    if low == 1 and high != INF:
        return f"d{spelled_sides(int(high))}"
    digits = DIGIT_DICE.fullmatch(f"d{high}")
    if digits and str(low) == "1" * len(digits[1]):
        faces = set("12345678"[: int(digits[2])])
        if all(faces.issuperset(f"{start}{end}") for start, end in ends):
            return f"d{high}"
    return None


def reachable(roll: tree.Expr) -> list[Stretch] | None:
    """Exactly the totals that a sum or product of plain dice and whole numbers can give. None for any other roll."""
    checkpoint()
    if type(number := notation.written_number(roll)) is int:
        return [(number, number)]
    if isinstance(roll, tree.Unary) and roll.operator == "positive":
        return reachable(roll.operand)
    if isinstance(roll, tree.Dice) and not isinstance(roll.sides, tree.ListOf):
        pool = notation.bounds(roll) if all(each.spelling in _KEEPS for each in roll.modifiers) else None
        if pool and pool.fewest == pool.most and type(pool.most) is type(pool.low) is type(pool.high) is int:
            return [(pool.most * pool.low, pool.most * pool.high)]
    if not isinstance(roll, tree.Chain):
        return None
    totals = reachable(roll.operands[0])
    for operator, operand in zip(roll.operators, roll.operands[1:], strict=True):
        other = totals and reachable(operand)
        totals = totals and other and _combined(totals, operator, other)
    return totals


def _combined(left: list[Stretch], operator: str, right: list[Stretch]) -> list[Stretch] | None:
    if operator == "*" and count(left) * count(right) <= _MOST_PAIRS:
        return joined((a * b, a * b) for a, b in product(each_total(left), each_total(right)))
    if operator == "-":
        right = [(-high, -low) for low, high in right]
    if operator in ("+", "-") and len(left) * len(right) <= _MOST_PAIRS:
        return joined((a[0] + b[0], a[1] + b[1]) for a, b in product(left, right))
    return None


def count(stretches: list[Stretch]) -> int:
    return sum(int(high - low) + 1 for low, high in stretches)


def each_total(stretches: list[Stretch]) -> list[int]:
    return [total for low, high in stretches for total in range(int(low), int(high) + 1)]
