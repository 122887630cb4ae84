"""Checks `create`, `remove` and `every`."""

from collections.abc import Callable
from typing import get_args

from dicewright.checking import names, tree
from dicewright.checking.arguments import bind
from dicewright.checking.coercion import bare_text, check_for_type, paired_field, refuse_misfit
from dicewright.checking.scope import Scope
from dicewright.checking.state import SHEETS
from dicewright.checking.symbols import Reference, Symbol
from dicewright.checking.tree import Checked, Const
from dicewright.core.catalogue import checking
from dicewright.core.catalogue import sheet_kinds as faults
from dicewright.core.catalogue.values import not_a_number, wrong_type
from dicewright.core.display import show
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import KeyMap, Value
from dicewright.language import kinds, types
from dicewright.language.kinds import Kind
from dicewright.language.operands import no_such_key
from dicewright.loading.model import SheetKind
from dicewright.syntax import tree as syntax

_Given = dict[tree.CreateOption | Value, syntax.Expr]
_OPTIONS: dict[str, tree.CreateOption] = {option: option for option in get_args(tree.CreateOption)}
_COUNT = Text("count")


def _kind_named(scope: Scope, node: syntax.Expr) -> SheetKind | None:
    if not isinstance(node, syntax.Name) or scope.variable(node.name):
        return None
    if kind := scope.model.sheet_kinds.get(node.name):
        scope.refer_to("sheets", kind.name, node.span, kind.span)
    return kind


def every_of(kind: SheetKind, span: Span) -> Checked:
    sheets = tree.Shared(SHEETS, Reference(Symbol("characters", ""), span))
    node = tree.Apply("of kind", (sheets, Const(Text(kind.name))), span, heavy=True)
    return Checked(node, kinds.list_of(kinds.sheet_of(kind.lineage)))


def _every(scope: Scope, call: syntax.Call) -> Checked:
    written = bind(call, ["kind"], ["kind"])["kind"]
    if not isinstance(written, syntax.Name):
        raise faults.kind_needed("every", written.span)
    if (kind := _kind_named(scope, written)) is None:
        raise faults.no_such_kind(written.name, scope.model.sheet_kinds, written.span)
    return every_of(kind, call.span)


def _as_action(scope: Scope, call: syntax.Call) -> None:
    if scope.no_actions:
        raise checking.action_not_allowed(scope.no_actions, call.name.name)
    scope.routine.changes_game = scope.routine.changes_cast = True
    scope.effects += 1


def _remove(scope: Scope, call: syntax.Call) -> Checked:
    _as_action(scope, call)
    written = bind(call, ["who"], ["who"])["who"]
    node, kind = check_for_type(scope, written, types.BUILT_IN["character"])
    name = node.value if isinstance(node, Const) and type(node.value) is Text else None
    if name and name in scope.templates and not names.character(scope, name, written.span):
        raise faults.template_is_no_sheet(written.span.text, written.span)
    if not kind.may_be("character", "text", "list"):
        raise faults.not_a_sheet("remove", kind.describe(), written.span)
    is_sure = kind.is_only("character", "list") and kind.members().is_only("character")
    scope.risk(() if is_sure else ["wrong-type"])
    return Checked(tree.ChangeCast("remove", (node,), scope.rules.layout, call.span), kinds.NONE)


def _original(scope: Scope, written: syntax.Expr) -> tuple[tree.Node, str | None, Kind]:
    """What a sheet is made from, or else its kind, and the kind of the result."""
    if (declared := _kind_named(scope, written)) and not names.character(scope, Text(declared.name), written.span):
        return tree.NONE, declared.name, kinds.sheet_of(declared.lineage)
    model, sheets = scope.model, map(show, scope.cast or ())
    if isinstance(written, syntax.Name) and not scope.variable(written.name) and not names.peek(scope, written):
        raise faults.no_such_template(
            written.name, [*map(show, scope.templates), *model.sheet_kinds, *sheets], written.span
        )
    node, kind = scope.check(written)
    if not kind.may_be("character", "text"):
        raise faults.not_a_sheet("create", kind.describe(), written.span)
    lineages = set(kind.sheets)
    if kind.unknown or kind.any_text or not all(word in scope.templates for word in kind.words):
        lineages |= {each.lineage for each in model.sheet_kinds.values()}
        scope.risk(["bad-argument"])
    lineages |= {
        model.sheet_kinds[scope.templates[word].kind].lineage for word in kind.words if word in scope.templates
    }
    scope.risk(() if kind.is_only("character", "text") else ["wrong-type"])
    return node, None, Kind(sheets=frozenset(lineages))


def _create(scope: Scope, call: syntax.Call) -> Checked:
    _as_action(scope, call)
    if not call.arguments or call.arguments[0].name:
        raise faults.nothing_to_create(call.span)
    first, *others = call.arguments
    original, kind_name, made = _original(scope, first.value)
    given, fields = _keyed(scope, others)
    args, result = [original], made
    for key, written in given.items():
        if key == "count":
            node, kind = scope.check(written)
            if not kind.may_be("number"):
                raise not_a_number(kind.found()).at(written.span)
            if _COUNT not in fields and _declared_types(scope, made, _COUNT):
                scope.report(faults.count_is_also_a_field(written.span))
            low, high, _ = kind.interval()
            result = kinds.list_of(made, max(0, low), max(0, high))
        elif key == "name":
            node, kind = _check_name(scope, written)
        else:
            node = _field(scope, made, key, written)
        args.append(node)
    scope.risk(["bad-argument"])
    scope.may_have_created = True
    return Checked(
        tree.ChangeCast("create", tuple(args), scope.rules.layout, call.span, tuple(given), kind_name), result
    )


def _keyed(scope: Scope, arguments: list[syntax.Argument]) -> tuple[_Given, KeyMap[syntax.Expr]]:
    """All in written order, and the fields alone. `name=` and `count=` are never fields, but `["name", …]` is."""
    given: _Given = {}
    fields: KeyMap[syntax.Expr] = KeyMap()
    for argument in arguments:
        if argument.test:
            raise checking.bare_comparison(argument.span)
        if argument.name and (option := _OPTIONS.get(argument.name.name)):
            if option in given:
                raise faults.given_twice(option, argument.span)
            given[option] = argument.value
        elif pair := (Text(argument.name.name), argument.value) if argument.name else paired_field(scope, argument):
            key, value = pair
            if key in fields:
                raise faults.given_twice(show(key), argument.span)
            given[key] = fields[key] = value
        else:
            raise faults.field_needs_a_name(argument.span)
    return given, fields


def _check_name(scope: Scope, written: syntax.Expr) -> Checked:
    checked = bare_text(scope, written, types.BUILT_IN["text"]) or scope.check(written)
    if not checked.kind.may_be("text"):
        raise wrong_type("text", checked.kind.found()).at(written.span)
    return checked


def _declared_types(scope: Scope, made: Kind, key: Value) -> set[types.Type]:
    return {each.fields[key].type for each in scope.model.kinds_within(made.sheets) if key in each.fields}


def _field(scope: Scope, made: Kind, key: Value, written: syntax.Expr) -> tree.Node:
    if not (declared := _declared_types(scope, made, key)):
        possible = scope.model.kinds_within(made.sheets)
        fields = dict.fromkeys([*map(Text, _OPTIONS), *(field for each in possible for field in each.fields)])
        raise no_such_key(key, fields, "the new sheet").at(written.span)
    if len(declared) > 1:
        return scope.check(written).node
    (type,) = declared
    value = bare_text(scope, written, type) or check_for_type(scope, written, type)
    refuse_misfit(scope, value, type, show(key), "bad-argument", written.span)
    return value.node


FORMS: dict[str, Callable[[Scope, syntax.Call], Checked]] = {"create": _create, "remove": _remove, "every": _every}
