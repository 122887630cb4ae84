"""Checks values that stand where the type `dice` is declared. There a dice term is a formula, and is not rolled."""

from functools import partial

from dicewright.checking import tree
from dicewright.checking.branches import check_conditional
from dicewright.checking.coercion import check_expecting, list_of, record_fields, record_of
from dicewright.checking.expressions import check_chain
from dicewright.checking.scope import Scope, constant
from dicewright.checking.tree import Apply, Checked, Const
from dicewright.core.catalogue.formulas import rolled_too_soon
from dicewright.core.catalogue.values import not_a_number
from dicewright.core.problems import Fault
from dicewright.core.text import Text
from dicewright.core.values import KeyMap, Shape
from dicewright.language import formulas, kinds, risks, types
from dicewright.loading.formulas import pattern_of
from dicewright.syntax import tree as syntax


def check_unrolled(scope: Scope, node: syntax.Expr, type: types.Type) -> Checked:
    """It follows the type into lists and records that are written out."""
    if not type.holds_dice:
        return check_expecting(scope, node, type.kind)
    try:
        checked = _check(scope, node, types.required_part(type))
    except Fault as fault:
        checked = scope.report(fault.at(node.span))
    scope.count(checked.kind, node.span)
    scope.checked[node] = checked
    return checked


def _check(scope: Scope, node: syntax.Expr, type: types.Type) -> Checked:
    alike = partial(check_unrolled, scope, type=type)
    match node, type:
        case syntax.Conditional() as conditional, _:
            checked = check_conditional(scope, conditional, alike)
            condition = scope.checked.get(conditional.condition)
            if condition and isinstance(type, types.DiceType) and tree.may_roll(condition.node):
                raise rolled_too_soon(conditional.condition.span)
            return checked
        case syntax.Dice() as term, types.DiceType() if not _picks_a_formula(scope, term):
            return _term(scope, term)
        case syntax.Unary("negative", operand), types.DiceType():
            negated = syntax.Chain((operand, syntax.Literal(-1, node.span)), ("*",), node.span)
            return check_chain(scope, negated, partial(_operand, scope, type), unrolled=True)
        case syntax.Chain() as chain, types.DiceType():
            return check_chain(scope, chain, partial(_operand, scope, type), unrolled=True)
        case syntax.Chain() as chain, types.ListType():
            return check_chain(scope, chain, alike)
        case syntax.ListOf(items), types.ListType(item=item):
            return list_of([check_unrolled(scope, each, item) for each in items], node.span)
        case _, types.RecordType() if fields := _written_fields(scope, node):
            values = [check_unrolled(scope, value, type.part(key)) for key, value in fields.items()]
            return record_of(Shape(fields), values, node.span)
    checked = check_expecting(scope, node, type.kind)
    if tree.may_roll(checked.node) and not _may_hold_dice(checked.kind):
        raise rolled_too_soon(node.span)
    return checked


def _operand(scope: Scope, type: types.Type, node: syntax.Expr) -> Checked:
    """Text is read as a formula, so that the cells of a table with no declared columns can be added to."""
    checked = check_unrolled(scope, node, type)
    if not checked.kind.words and not checked.kind.any_text:
        return checked
    scope.risk(risks.unless(type.covers(checked.kind), "bad-argument"))
    return Checked(tree.Coerce(type, "this", (checked.node,), node.span), kinds.DICE)


def _picks_a_formula(scope: Scope, term: syntax.Dice) -> bool:
    """Is this a die whose faces are formulas, as in `roll(d(values(damages)))`? Then it is rolled here."""
    if term.sides is None or isinstance(term.sides, syntax.Literal):
        return False
    faces = (scope.checked.get(term.sides) or scope.check(term.sides)).kind.items
    return faces is not None and bool(faces.dice or faces.words or faces.any_text)


def _written_fields(scope: Scope, node: syntax.Expr) -> KeyMap[syntax.Expr] | None:
    """None for all but a record that is written out."""
    if isinstance(node, syntax.RecordOf):
        return KeyMap((Text(name), value) for name, value in node.fields)
    if not isinstance(node, syntax.Call) or node.name.name != "record":
        return None
    return record_fields(scope, node)


def _may_hold_dice(kind: kinds.Kind) -> bool:
    inside = [*(kind.fields or {}).values(), *([kind.items] if kind.items else [])]
    return kind.may_be("dice", "text") or any(map(_may_hold_dice, inside))


def _term(scope: Scope, term: syntax.Dice) -> Checked:
    written = [term.number, term.sides, *(modifier.argument for modifier in term.modifiers)]
    numbers = [_number(scope, part, is_sides=part is term.sides) if part else tree.NONE for part in written]
    constants = [part.value for part in numbers if isinstance(part, Const)]
    if len(constants) == len(numbers):
        return constant(formulas.of_term(pattern_of(term), *constants))
    scope.risk(["bad-dice", "endless-roll"] if term.modifiers else ["bad-dice"])
    return Checked(Apply("make formula", (Const(pattern_of(term)), *numbers), term.span, heavy=True), kinds.DICE)


def _number(scope: Scope, node: syntax.Expr, is_sides: bool) -> tree.Node:
    checked = scope.check(node)
    if tree.may_roll(checked.node):
        raise rolled_too_soon(node.span)
    kind = checked.kind.members() if is_sides and checked.kind.is_only("list") else checked.kind
    if not kind.may_be("number", "truth"):
        raise not_a_number(kind.found()).at(node.span)
    scope.risk(risks.as_whole(kind))
    if "none" in checked.kind.sorts():  # to "make formula", that would be a part which was left out
        return Apply("not none", (checked.node,), node.span)
    return checked.node
