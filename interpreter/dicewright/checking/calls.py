"""Checks calls of rules, actions and ladders, and hands on those of functions."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import chain

from dicewright.checking import tree
from dicewright.checking.arguments import bind
from dicewright.checking.coercion import check_argument
from dicewright.checking.functions import check_function
from dicewright.checking.groups import is_written_afresh, with_groups_spread
from dicewright.checking.routine import Routine
from dicewright.checking.scope import Scope
from dicewright.checking.symbols import Symbol
from dicewright.checking.tree import Checked, Const
from dicewright.core import limits
from dicewright.core.catalogue import names as faults
from dicewright.core.catalogue.checking import action_not_allowed
from dicewright.core.catalogue.limits import calls_too_deep
from dicewright.core.catalogue.values import not_a_number
from dicewright.language import risks
from dicewright.language.functions import FUNCTIONS
from dicewright.language.ladders import Ladder
from dicewright.language.operations import NOT_GIVEN
from dicewright.syntax import tree as syntax

_FUNCTIONS_WITH_FORMS = ("sets", "runs")
_WITH_FORMS = ("special_forms", "pools", "decisions", "formulas", "sheets")  # modules, the most used first
_Form = Callable[[Scope, syntax.Call], Checked]


@cache
def _forms_in(module: str) -> dict[str, _Form]:
    return dict(import_module(f"dicewright.checking.{module}").FORMS)


def special_forms() -> dict[str, _Form]:
    """The built-in names that check their arguments in ways of their own. Most expressions need none."""
    return {name: form for module in _WITH_FORMS for name, form in _forms_in(module).items()}


def _special_form(name: str) -> _Form | None:
    """Imports no more than it must."""
    return next((forms[name] for forms in map(_forms_in, _WITH_FORMS) if name in forms), None)


def check_call(scope: Scope, call: syntax.Call) -> Checked:
    name, span, model = call.name.name, call.name.span, scope.model
    if model.calls_its_own(call.name):
        if routine := scope.rules.routines.get(name):
            return _routine(scope, call, routine)
        if name in model.ladders:
            return _ladder(scope, call, model.ladders[name])
        if name in model.unreadable or name in model.procedures:  # its own fault, or a cycle, is reported
            return scope.unreadable()
    if (name not in FUNCTIONS or name in _FUNCTIONS_WITH_FORMS) and (form := _special_form(name)):
        scope.refer_to("functions", name, span)
        return form(scope, call)
    if function := next((known for known in FUNCTIONS if known == name), None):
        return check_function(scope, call, function)
    if name.lower() == "if":
        raise faults.if_is_no_function(name, span)
    if name in model.tables:
        key = call.arguments[0].value.span if len(call.arguments) == 1 else None
        raise faults.table_is_no_function(name, span, call.span, key)
    known = chain(FUNCTIONS, special_forms(), model.ladders, model.procedures)
    raise faults.no_such_callee(name, span, known, has_ruleset=bool(model.name))


def _routine(scope: Scope, call: syntax.Call, callee: Routine) -> Checked:
    reference = scope.refer_to(callee.section, callee.name, call.name.span, callee.span)
    if callee.role == "action" and scope.no_actions:
        raise action_not_allowed(scope.no_actions, callee.name)
    params = callee.params
    scope.log.spend(30 * len(params), call.span)
    call = with_groups_spread(scope, call, callee) if scope.routine.groups else call
    if is_written_afresh(scope, call, callee):
        # A house rule that wrote it afresh does not know the parameters that its base has gained since.
        call = replace(
            call, arguments=tuple(each for each in call.arguments if not each.name or each.name.name in params)
        )
    bound = bind(call, list(params), [name for name, param in params.items() if param.required])
    for named in filter(None, (argument.name for argument in call.arguments)):
        scope.refer(Symbol("locals", named.name, params[named.name].span), named.span)
    args = {
        name: check_argument(scope, written, params[name].type, f"{name} of {callee.name}").node
        for name, written in bound.items()
    }
    for name, param in params.items():
        args.setdefault(name, Const(NOT_GIVEN if param.default_from else param.default))
    _inherit(scope, callee)
    if callee.depth >= limits.CALL_DEPTH:
        if not callee.sound:
            return scope.unreadable()
        raise calls_too_deep()
    if callee.name in scope.routine.circle:
        scope.effects += 1  # it may not be checked yet
        scope.risk(["endless-loop"])
    else:
        scope.routine.depth = max(scope.routine.depth, callee.depth + 1)
    slot_of = {name: slot for slot, name in enumerate(params)}
    slots = tuple(slot_of[name] for name in args)
    return Checked(tree.Call(callee, tuple(args.values()), slots, call.span, reference), callee.kind)


def _inherit(scope: Scope, callee: Routine) -> None:
    """A caller does whatever its callee does."""
    caller = scope.routine
    caller.rolls |= callee.rolls
    caller.chooses |= callee.chooses
    caller.explodes |= callee.explodes
    caller.changes_game |= callee.role == "action"
    caller.changes_cast |= callee.changes_cast
    scope.may_have_created |= callee.changes_cast
    caller.sound &= callee.sound
    scope.effects += callee.rolls or callee.chooses or callee.role == "action"


def _ladder(scope: Scope, call: syntax.Call, ladder: Ladder) -> Checked:
    reference = scope.refer_to("ladders", ladder.name, call.name.span, ladder.span)
    written = bind(call, ["total"], ["total"])["total"]
    total, kind = scope.check(written)
    if not kind.may_be("number", "truth"):
        raise not_a_number(kind.found()).at(written.span)
    scope.risk(risks.as_number(kind) | risks.unless(ladder.covers(kind), "off-the-ladder"))
    scope.routine.ladder_totals.append((ladder.name, kind.interval()))
    return Checked(tree.LadderLookup(ladder, (total,), call.span, reference), ladder.kind)
