"""Checks values that stand where some kind or declared type is expected."""

from collections.abc import Sequence
from typing import Literal

from dicewright.checking import names, tree
from dicewright.checking.scope import Scope, constant
from dicewright.checking.tree import Apply, Checked, Const
from dicewright.core.catalogue.checking import cannot_fit, unnamed_field
from dicewright.core.catalogue.values import Found
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.text import Text, fold
from dicewright.core.values import KeyMap, Shape, Sort, Value
from dicewright.core.wording import listed
from dicewright.language import kinds, risks, types
from dicewright.language.kinds import Kind
from dicewright.syntax import tree as syntax


def is_heavy(*handled: Kind) -> bool:
    """Might a value of one of these kinds be a list or a record?"""
    return any(kind.unknown or kind.depth or kind.dice for kind in handled)


def _is_large(kind: Kind) -> bool:
    """Might a value of this kind make a list or record that holds it pass a limit?"""
    return kind.unknown or kind.any_text or kind.dice or kind.depth > 0


def list_of(items: Sequence[Checked], span: Span) -> Checked:
    kind = kinds.list_of(kinds.join(item.kind for item in items), len(items), len(items))
    nodes, heavy = tuple(item.node for item in items), _is_large(kind.members())
    constants = tuple(node.value for node in nodes if isinstance(node, Const))
    if not heavy and len(constants) == len(nodes):
        return Checked(Const(constants), kind)
    return Checked(Apply("make list", nodes, span, heavy), kind)


def record_of(shape: Shape, fields: Sequence[Checked], span: Span) -> Checked:
    kind = kinds.record_of(zip(shape.keys, (field.kind for field in fields), strict=True))
    heavy = any(_is_large(field.kind) and not _is_small_and_flat(field.kind) for field in fields)
    return Checked(tree.MakeRecord(shape, tuple(field.node for field in fields), span, heavy), kind)


def record_fields(scope: Scope, call: syntax.Call) -> KeyMap[syntax.Expr]:
    """Of a call of `record`. Each is `name=value`, or `[key, value]` with a constant key."""
    fields: KeyMap[syntax.Expr] = KeyMap()
    for argument in call.arguments:
        if argument.name:
            key, value = scope.model.record_key(argument.name.name), argument.value
        elif pair := paired_field(scope, argument):
            key, value = pair
        else:
            raise unnamed_field(argument.span)
        if key in fields:
            raise unnamed_field(argument.span)
        fields[key] = value
    return fields


def paired_field(scope: Scope, argument: syntax.Argument) -> tuple[Value, syntax.Expr] | None:
    """The key and the value of `[key, value]`, if the key is constant."""
    match argument.value:
        case syntax.ListOf((written, value)) if not argument.test:
            key = scope.check(written)
            if isinstance(key.node, Const) and key.kind.is_only("text", "number", "truth"):
                found = key.node.value
                return scope.model.record_key(found.shown) if isinstance(found, Text) else found, value
    return None


def _is_small_and_flat(kind: Kind) -> bool:
    inside = [kind.members(), *(kind.fields or {}).values()]
    return not kind.any_text and not any(map(_is_large, inside)) and kind.sizes[1] + kind.parts <= 20


def check_expecting(scope: Scope, node: syntax.Expr, expected: Kind) -> Checked:
    """Check a value where words of some kind are likely, so that an unknown name is matched with those."""
    if isinstance(node, syntax.ListOf) and expected.sorts():
        each = kinds.join([expected, expected.members()])
        return list_of([check_expecting(scope, item, each) for item in node.items], node.span)
    if isinstance(node, syntax.Name) and not scope.variable(node.name):
        found = names.peek(scope, node)
        if not found:
            return scope.report(names.unknown(scope, node, expected))
        names_a_character = found.kind.character and isinstance(found.node, Const)
        if names_a_character and not expected.character and fold(node.name) in expected.word_keys():
            return names.word(scope, Text(node.name), node.span) or constant(Text(node.name))
    return scope.check(node)


def check_for_type(scope: Scope, node: syntax.Expr, type: types.Type) -> Checked:
    """Check a value that a declared type is to take."""
    if type.holds_dice:
        from dicewright.checking.unrolled import check_unrolled

        return check_unrolled(scope, node, type)
    return check_expecting(scope, node, type.kind)


def check_argument(scope: Scope, node: syntax.Expr, type: types.Type, what: str) -> Checked:
    """A value as a parameter of this type takes it."""
    given = bare_text(scope, node, type) or check_for_type(scope, node, type)
    fitting = refuse_misfit(scope, given, type, what, "bad-argument", node.span)
    is_settled = fitting is not given  # as a constant, or as a fault
    proved = type.covers(fitting.kind)
    unchanged: tuple[Sort, ...] = ("dice", "none") if type.holds_dice else ("number", "truth", "character", "none")
    if is_settled or (proved and fitting.kind.is_only(*unchanged)):
        return fitting
    if proved and not type.holds_dice and fitting.kind.is_only("list") and fitting.kind.members().is_only("number"):
        return Checked(fitting.node, type.kind)  # it would only be copied
    scope.risk(risks.unless(proved, "bad-argument"))
    return Checked(tree.Coerce(type, what, (given.node,), node.span), type.kind)


def bare_text(scope: Scope, node: syntax.Expr, type: types.Type) -> Checked | None:
    """In a typed expression, a bare name that is given as text is that text."""
    if scope.cast is None:
        return None
    inner = types.required_part(type)
    if isinstance(node, syntax.ListOf) and isinstance(inner, types.ListType):
        return list_of([bare_text(scope, item, inner.item) or scope.check(item) for item in node.items], node.span)
    if isinstance(node, syntax.Name) and types.is_text(inner) and not scope.variable(node.name):
        found = names.peek(scope, node)
        if not found or not found.kind.may_be("text"):
            return constant(Text(node.name.replace("_", " ")))
    return None


def refuse_misfit(
    scope: Scope, value: Checked, type: types.Type, what: str, code: Literal["bad-argument", "bad-value"], span: Span
) -> Checked:
    """Report a value that the type is certain to refuse. A constant comes back as the type stores it."""
    needs_cast = type.holds_sheets
    scope.log.spend(type.kind.parts + len(type.kind.words), span)
    if isinstance(value.node, Const) and (scope.cast is not None or not needs_cast):
        try:
            stored = types.conform(type, value.node.value, what, scope.cast or (), code)
        except Fault as fault:
            return scope.report(fault.at(span))
        return constant(stored, value.node.reference)
    if not type.admits(value.kind):
        words = sorted({word.shown for word in value.kind.words}) if value.kind.is_only("text") else []
        found = Found(listed(words, most=4) or value.kind.describe(), value.kind.sorts())
        return scope.report(cannot_fit(code, what, type.description, found, span))
    return value
