"""The parameters of whatever can be called, and which of them a half-typed call has come to."""

from typing import NamedTuple

from dicewright.checking.rules import Rules
from dicewright.core.display import as_name, brief
from dicewright.core.problems import noting
from dicewright.core.text import Text
from dicewright.core.values import Value
from dicewright.editing.completion.candidates import doc_line, spelled
from dicewright.editing.completion.surroundings import OpenCall, name_given, written
from dicewright.editing.function_help import builtin_help
from dicewright.language.types import ANYTHING, Field, Type
from dicewright.loading.groups import GroupUse, expanded
from dicewright.loading.model import Procedure
from dicewright.loading.nodes import Mapping, Node, Scalar, entries

ANY_MORE = "…"


class CalleeParameter(NamedTuple):
    name: str
    label: str  # with its type and default
    doc: str = ""
    type: Type = ANYTHING


class Callee(NamedTuple):
    doc: str
    parameters: list[CalleeParameter]
    groups: dict[str, GroupUse]
    is_built_in: bool = False


def callee_named(rules: Rules, name: str) -> Callee | None:
    if procedure := rules.model.procedures.get(name):
        nodes = _declarations(rules, procedure)
        parameters = [
            CalleeParameter(each, _label(each, field, nodes.get(each)), doc_line(rules, field.doc), field.type)
            for each, field in procedure.params.items()
        ]
        return Callee(doc_line(rules, procedure.doc), parameters, procedure.groups)
    if ladder := rules.model.ladders.get(name):
        return Callee(doc_line(rules, ladder.doc), [CalleeParameter("total", "total: number")], {})
    if builtin := builtin_help(name):
        parameters = [CalleeParameter(each.partition("=")[0], each) for each in builtin.parameters]
        return Callee(builtin.doc, parameters, {}, is_built_in=True)
    return None


def places_given(callee: Callee, call: OpenCall, groups: dict[str, GroupUse]) -> int:
    """How many parameters the arguments without names have passed. `groups` are the caller's, which it may pass on."""
    names, place = [each.name for each in callee.parameters], 0
    for argument in (each for each in call.given if not name_given(each)):
        passed = groups.get(written(argument))
        uses = (use.parameters.values() for use in callee.groups.values() if passed and use.group == passed.group)
        members = next((each for each in uses if each and set(each) <= set(names[place:])), None)
        place = max(map(names.index, members)) + 1 if members else place + 1
    return place


def active_place(callee: Callee, call: OpenCall, groups: dict[str, GroupUse]) -> int | None:
    """After a named argument, and before the next one has its name, it is the first that is not given."""
    names = [each.name for each in callee.parameters]
    rest = names.index(ANY_MORE) if ANY_MORE in names else None
    if name := name_given(call.current):
        name = next(iter(callee.groups[name].parameters.values()), name) if name in callee.groups else name
        return names.index(name) if name in names else rest
    named = set(map(name_given, call.given))
    free = range(places_given(callee, call, groups), len(names))
    return next((place for place in free if names[place] not in named), rest)


def _declarations(rules: Rules, procedure: Procedure) -> dict[str, Node]:
    root = rules.model.written
    for key, node in entries(root, "actions" if procedure.is_action else "rules"):
        if as_name(key.text) == procedure.name and isinstance(node, Mapping):
            with noting([]):
                return {as_name(each.key.text): each.value for each in expanded(root, node.get("params"))[0]}
    return {}


def _label(name: str, field: Field, declaration: Node | None) -> str:
    """The type is as the ruleset writes it, where that is short."""
    node = declaration.get("type") if isinstance(declaration, Mapping) and not declaration.get("per") else declaration
    label = f"{name}: {node.text if isinstance(node, Scalar) else field.type.description}"
    if field.default_from:
        return f"{label} = {' '.join(field.default_from.span.text.split())}"
    return label if field.required else f"{label} = {_typed(field.default)}"


def _typed(value: Value) -> str:
    return spelled(value) if isinstance(value, Text) else brief(value, typed=True)
