"""Formulas: dice and a flat number as data, in a normal form, so that equal ones have one text.

Arithmetic commutes with rolling: `roll(a + b)` has the odds of `roll(a) + roll(b)`, and likewise for `-` and `*`.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import cast

from dicewright.core import limits
from dicewright.core.catalogue import formulas as faults
from dicewright.core.display import brief
from dicewright.core.text import Text
from dicewright.core.values import Formula, FormulaTerm, Items, KeyMap, Record, Value, exact
from dicewright.language import kinds, risks
from dicewright.language.dice.modifiers import MODIFIERS, Modifier
from dicewright.language.dice.parts import FaceTest, spelled_sides
from dicewright.language.dice.terms import make_term
from dicewright.language.kinds import Kind
from dicewright.language.names import BinaryOperator, Comparator, Intrinsic
from dicewright.language.operands import as_list, as_number, as_whole
from dicewright.language.operators import BINARY, not_numeric
from dicewright.language.risks import Risks

_DICE, _FLAT = Text("dice"), Text("flat")
PARTS: KeyMap[Kind] = KeyMap([(_DICE, kinds.DICE), (_FLAT, kinds.number())])
_PARSING_STEPS = 40  # for each character

# ---- Making and spelling


def modifiers_of(term: FormulaTerm) -> list[Modifier]:
    return [
        MODIFIERS[spelling].make(FaceTest(cast(Comparator, test), number) if test and number is not None else number)
        for spelling, test, number in term.modifiers
    ]


def _spell(term: FormulaTerm) -> str:
    """With its sign."""
    if isinstance(term.sides, tuple):
        sides = "{" + ",".join(map(str, term.sides)) + "}"
    else:
        sides = "F" if term.sides is None else spelled_sides(term.sides)
    modifiers = "".join(map(str, modifiers_of(term)))
    label = f"[{term.label}]" if term.label else ""
    times = f"*{abs(term.times)}" if abs(term.times) > 1 else ""
    return f"{'-' if term.times < 0 else '+'}{term.number}d{sides}{modifiers}{label}{times}"


def _formula(terms: Iterable[FormulaTerm], flat: int) -> Formula:
    """Plain dice that are alike become one term."""
    merged: dict[FormulaTerm | int, FormulaTerm] = {}
    for place, term in enumerate(terms):
        if term.number and term.times:
            key = place if term.modifiers else term._replace(number=0)
            merged[key] = term._replace(number=term.number + merged[key].number) if key in merged else term
    for term in merged.values():
        make_term(term.number, 1)  # refuses too many dice
    text = "".join(map(_spell, merged.values())) + (f"{exact(flat):+}" if flat or not merged else "")
    if len(text) > limits.FORMULA_LENGTH:
        raise faults.formula_too_long()
    return Formula(tuple(merged.values()), flat, text.removeprefix("+"))


def as_formula(value: Value) -> Formula:
    return value if type(value) is Formula else _formula((), as_whole(value))


def reading_cost(value: Value) -> int:
    """The steps that it takes to parse the texts in a value that is given for the type `dice`."""
    if isinstance(value, tuple | Record):
        return sum(map(reading_cost, value.values if isinstance(value, Record) else value))
    return _PARSING_STEPS * len(value.shown) if type(value) is Text else 0


def pattern(modifiers: Iterable[tuple[str, Comparator | None]], label: str | None) -> Formula:
    """All of a term but its numbers, for `of_term`. It is no value of the language."""
    term = FormulaTerm(0, 0, tuple((spelling, test, None) for spelling, test in modifiers), label)
    return Formula((term,), 0, repr(term))


def of_term(written: Value, number: Value, sides: Value, *arguments: Value) -> Formula:
    """The formula of one term, from its `pattern`. None stands for Fudge sides, and for a modifier's missing number."""
    (term,) = as_formula(written).terms
    modifiers = tuple(
        (spelling, test, None if argument is None else as_whole(argument))
        for (spelling, test, _), argument in zip(term.modifiers, arguments, strict=True)
    )
    faces = tuple(map(as_whole, as_list(sides))) if type(sides) is tuple else None if sides is None else as_whole(sides)
    term = term._replace(sides=faces, modifiers=modifiers)
    checked = make_term(as_number(number), range(-1, 2) if faces is None else faces, modifiers_of(term))
    return _formula([term._replace(number=checked.count)], 0)


# ---- Arithmetic


def _scaled(formula: Formula, factor: int) -> Formula:
    terms = [term._replace(times=as_whole(exact(term.times * factor))) for term in formula.terms]
    return _formula(terms, formula.flat * factor)


def _combine(operator: BinaryOperator, left: Value, right: Value) -> Value:
    """If neither is a formula, this is the plain operator."""
    if type(left) is not Formula and type(right) is not Formula:
        return BINARY[operator].run(as_number(left), as_number(right))
    a, b = as_formula(left), as_formula(right)
    if operator == "*":
        if a.terms and b.terms:
            raise faults.dice_times_dice()
        return _scaled(a, b.flat) if a.terms else _scaled(b, a.flat)
    b = _scaled(b, -1) if operator == "-" else b
    return _formula(a.terms + b.terms, a.flat + b.flat)


# Plain `+`, `-` and `*` never give a formula, so that the kind of `anything + 1` is a number.
OPERATIONS: dict[BinaryOperator, Intrinsic] = {"+": "add dice", "-": "subtract dice", "*": "multiply dice"}


def arithmetic_kind(a: Kind, b: Kind) -> Kind:
    for side in (a, b):
        if not side.may_be("dice", "number", "truth"):
            raise not_numeric(side)
    numbers_may_meet = a.may_be("number", "truth") and b.may_be("number", "truth")
    return kinds.join([kinds.DICE, kinds.ANY_NUMBER]) if numbers_may_meet else kinds.DICE


def arithmetic_risks(operator: BinaryOperator, a: Kind, b: Kind) -> Risks:
    found = risks.unless(operator != "*" or not (a.may_be("dice") and b.may_be("dice")), "wrong-type")
    for side in (a, b):
        if not side.is_only("dice"):
            found |= risks.as_whole(side._replace(dice=False))
    return found


# ---- Parts


def part(formula: Formula, key: Value) -> Value:
    if key not in PARTS:
        raise faults.formula_has_no_such_part(brief(key))
    return _formula(formula.terms, 0) if PARTS[key] is kinds.DICE else formula.flat


def summands(formula: Value) -> Items:
    """What `roll` goes through. Each is the times that it counts, a number of dice, their sides and their term.

    The flat part comes last, as no dice.
    """
    whole = as_formula(formula)
    dice = [(term.times, term.number, term.sides, _formula([term], 0)) for term in whole.terms]
    return (*dice, (whole.flat, 0, 0, None))


INTRINSICS: dict[Intrinsic, Callable[..., Value]] = {
    "make formula": of_term,
    "not none": lambda value: as_number(value) if value is None else value,
    "summands": summands,
    **{name: partial(_combine, operator) for operator, name in OPERATIONS.items()},
}
