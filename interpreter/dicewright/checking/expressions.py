"""Checks expressions: resolves their names, works out their kinds, and builds the checked tree.

A fault is noted and its expression counts as "anything", so that one run finds every fault and each only once.
"""

from collections.abc import Callable
from typing import assert_never

from dicewright.checking import branches, dice, lookups, names, tree
from dicewright.checking.coercion import check_expecting, is_heavy, list_of, record_of
from dicewright.checking.conditions import assume, check_condition
from dicewright.checking.scope import Scope, constant
from dicewright.checking.tree import Apply, Checked, Const
from dicewright.core.catalogue.checking import nothing_to_go_through
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import Shape
from dicewright.language import formulas, kinds, risks
from dicewright.language.kinds import Kind
from dicewright.language.names import BinaryOperator, Operation
from dicewright.language.operators import BINARY, DIVISIONS, UNARY
from dicewright.syntax import tree as syntax


class Checker(Scope):
    def check(self, node: syntax.Expr) -> Checked:
        try:
            checked = _check(self, node)
        except Fault as fault:
            checked = self.report(fault.at(node.span))
        self.count(checked.kind, node.span)
        self.checked[node] = checked
        return checked


def _check(scope: Scope, node: syntax.Expr) -> Checked:
    match node:
        case syntax.Literal(value, span, label):
            known = names.quoted(scope, value, span) if type(value) is Text else constant(value)
            return Checked(tree.Emit((known.node,), label, pure=True), known.kind) if label else known
        case syntax.Name():
            if found := names.resolve(scope, node):
                return found
            raise names.unknown(scope, node)
        case syntax.Lookup():
            return lookups.check_lookup(scope, node)
        case syntax.Call():
            from dicewright.checking.calls import check_call

            return check_call(scope, node)
        case syntax.Unary():
            return _unary(scope, node)
        case syntax.Binary():
            return _binary(scope, node)
        case syntax.Chain():
            return check_chain(scope, node, scope.check)
        case syntax.Logical():
            return branches.check_logical(scope, node)
        case syntax.Conditional():
            return branches.check_conditional(scope, node, scope.check)
        case syntax.Cases():
            return branches.check_cases(scope, node)
        case syntax.ListOf(items, span):
            return list_of([scope.check(item) for item in items], span)
        case syntax.RecordOf(fields, span):
            shape = Shape(scope.model.record_key(name) for name, _ in fields)
            return record_of(shape, [scope.check(value) for _, value in fields], span)
        case syntax.Comprehension(item, clauses, span):
            return _comprehension(scope, item, clauses, span)
        case syntax.Dice() | syntax.Group():
            return dice.check_sum(scope, node)
        case syntax.Message(parts, span):
            with scope.without_actions("a message"):
                nodes = [
                    Const(Text(scope.model.renames.in_prose(part))) if isinstance(part, str) else scope.check(part).node
                    for part in parts
                ]
            return Checked(Apply("format", tuple(nodes), span, heavy=True), kinds.TEXT)
        case syntax.TableRoll():
            from dicewright.checking.random_tables import check_table_roll

            return check_table_roll(scope, node)
        case syntax.Unreadable():
            return scope.unreadable()
        case _:
            assert_never(node)


def _unary(scope: Scope, node: syntax.Unary) -> Checked:
    operator, operand = UNARY[node.operator], scope.check(node.operand)
    kind = operator.kind(operand.kind)
    if node.operator == "negative" and isinstance(operand.node, Const):
        return constant(operator.run(operand.node.value))
    scope.risk(operator.risks(operand.kind))
    return Checked(Apply(node.operator, (operand.node,), node.span), kind)


def _binary(scope: Scope, node: syntax.Binary) -> Checked:
    left = scope.check(node.left)
    right = check_expecting(scope, node.right, left.kind)
    kind = binary_kind(scope, node.operator, left.kind, right.kind, node.left.span, node.right.span)
    tests_for_none = node.operator in ("==", "!=") and (left.kind.is_only("none") or right.kind.is_only("none"))
    heavy = is_heavy(kind, left.kind, right.kind) and not tests_for_none
    return Checked(Apply(node.operator, (left.node, right.node), node.span, heavy), kind)


def binary_kind(scope: Scope, name: BinaryOperator, left: Kind, right: Kind, left_span: Span, right_span: Span) -> Kind:
    """A fault stands at the left operand only if that alone is wrong."""
    operator = BINARY[name]
    try:
        operator.kind(left, kinds.ANY)
    except Fault as fault:
        raise fault.at(left_span) from None
    try:
        kind = operator.kind(left, right)
    except Fault as fault:
        raise fault.at(right_span) from None
    scope.risk(operator.risks(left, right))
    return kind


def formula_kind(scope: Scope, name: BinaryOperator, left: Kind, right: Kind, span: Span) -> Kind:
    """Of arithmetic in which an operand may be a formula."""
    try:
        kind = formulas.arithmetic_kind(left, right)
    except Fault as fault:
        raise fault.at(span) from None
    scope.risk(formulas.arithmetic_risks(name, left, right))
    return kind


def check_chain(
    scope: Scope, node: syntax.Chain, check: Callable[[syntax.Expr], Checked], unrolled: bool = False
) -> Checked:
    """`check` is for the operands. Where dice are `unrolled`, one that may be anything may be a formula too."""
    first, *rest = map(check, node.operands)
    kind, so_far, links = first.kind, node.operands[0].span, []
    for operator, operand, written in zip(node.operators, rest, node.operands[1:], strict=True):
        operation: Operation = operator
        has_formula = any(side.dice or (unrolled and side.unknown) for side in (kind, operand.kind))
        if has_formula and operator in formulas.OPERATIONS:
            operation = formulas.OPERATIONS[operator]
            kind = formula_kind(scope, operator, kind, operand.kind, node.span)
        else:
            kind = binary_kind(scope, operator, kind, operand.kind, so_far, written.span)
        scope.log.spend(kind.parts + len(kind.words), written.span)
        so_far = so_far.to(written.span)
        links.append(tree.Link(operation, operand.node, written.span if operator in DIVISIONS else node.span))
    return Checked(tree.Chain(first.node, tuple(links), is_heavy(kind)), kind)


def _comprehension(scope: Scope, item: syntax.Expr, clauses: tuple[syntax.Clause, ...], span: Span) -> Checked:
    clause, *inner = clauses
    source, kind = check_source(scope, clause.source)
    variable, cost_before = scope.new_variable(clause.name.name, clause.name.span, kind.members()), scope.cost
    with scope.nested():
        scope.variables[clause.name.name] = variable._replace(in_loop=True)
        condition = check_condition(scope, clause.condition).node if clause.condition else None
        assume(scope, clause.condition, True)
        each = _comprehension(scope, item, tuple(inner), span) if inner else scope.check(item)
    collect = tree.Collect(variable.slot, source, condition, each.node, scope.cost - cost_before, span)
    if inner:
        return Checked(Apply("flatten", (collect,), span, heavy=True), kinds.list_of(each.kind.members()))
    fewest, most = kind.length()
    return Checked(collect, kinds.list_of(each.kind, 0 if condition else fewest, most))


def check_source(scope: Scope, node: syntax.Expr) -> Checked:
    """The list that a loop goes through."""
    checked = scope.check(node)
    if not checked.kind.may_be("list", "record"):
        return scope.report(nothing_to_go_through(checked.kind.found()).at(node.span))
    scope.risk(risks.as_list(checked.kind))
    return checked
