"""Checks a whole ruleset, callees before their callers."""

from dicewright.checking.conditions import check_condition
from dicewright.checking.fillings import check_fillings
from dicewright.checking.narration import Exposed, check_narration
from dicewright.checking.procedures import declare, define
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.checking.scope import CheckLog
from dicewright.checking.scripts import scope_for
from dicewright.core.catalogue.checking import constraint_rolls
from dicewright.core.catalogue.choices import choice_in_constraint
from dicewright.core.catalogue.loops import no_way_out_of_calls
from dicewright.core.catalogue.names import circular_calls, no_such_action
from dicewright.core.graphs import components
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.language import types
from dicewright.language.kinds import Kind
from dicewright.language.types import Field
from dicewright.loading.model import ANY_TRIGGER, Constraint, Model, Procedure, Trigger
from dicewright.syntax import tree as syntax

_Calls = dict[str, dict[str, Span]]  # by caller: each callee, with the place of a call
_Listeners = dict[str, list[Trigger]]
_DEPTH_OF_RECURSION = 2


def check_ruleset(model: Model, faults: list[Fault], kinds: list[tuple[Span, Kind]] | None = None) -> Rules:
    """`kinds` is given that of each expression."""
    rules, log = Rules(model), CheckLog(faults)
    log.kinds = kinds
    listeners = _listeners(model, faults)
    calls = _calls(model, listeners, log)
    exposed: dict[str, Exposed] = {}
    for names in components(calls, calls.__getitem__):
        exposed |= _check_together(rules, names[::-1], calls, listeners, log)
    rules.routines = {name: rules.routines[name] for name in model.procedures}
    for name, kind in model.sheet_kinds.items():
        about = types.CharacterType(kind.lineage)
        rules.always_by_kind[name] = [_constraint(rules, each, log, about) for each in kind.always]
    rules.creation = [_constraint(rules, each, log, types.BUILT_IN["character"]) for each in model.creation]
    rules.game_always = [_constraint(rules, each, log, None) for each in model.game_always]
    check_narration(rules, exposed, log)
    check_fillings(rules, log)
    return rules


def _constraint(rules: Rules, constraint: Constraint, log: CheckLog, about: types.Type | None) -> Routine:
    params = {"who": Field(about, constraint.span)} if about else {}
    routine = Routine(constraint.name, "constraint", params, constraint.span, constraint.source)
    scope = scope_for(rules, routine, log)
    with scope.without_actions("a constraint"):
        routine.body, routine.kind = check_condition(scope, constraint.condition)
    routine.cost = scope.cost
    if routine.rolls:
        scope.report(constraint_rolls(constraint.condition.span))
    if routine.chooses:
        scope.report(choice_in_constraint(constraint.condition.span))
    return routine


def _listeners(model: Model, faults: list[Fault]) -> _Listeners:
    listeners: _Listeners = {name: [] for name in model.procedures}
    actions = {name: None for name, procedure in model.procedures.items() if procedure.is_action}
    for trigger in model.triggers:
        for name, span in {action.name: action.span for action in trigger.actions}.items():
            if name in actions:
                listeners[name].append(trigger)
            elif name not in model.unreadable:
                model.faulty.add(ANY_TRIGGER)
                faults.append(no_such_action(name, span, actions, is_rule=name in model.procedures))
    return listeners


def _check_together(
    rules: Rules, names: list[str], calls: _Calls, listeners: _Listeners, log: CheckLog
) -> dict[str, Exposed]:
    """One procedure, or all that call each other. Only rules may do that."""
    procedures = [rules.model.procedures[name] for name in names]
    is_circle = len(names) > 1 or names[0] in calls[names[0]]
    may_recur = is_circle and not any(each.is_action for each in procedures)
    routines, circle = list(map(declare, procedures)), frozenset(names if may_recur else ())
    for routine in routines if may_recur else ():
        routine.circle, routine.depth, rules.routines[routine.name] = circle, _DEPTH_OF_RECURSION, routine
    exposed = {}
    for routine, procedure in zip(routines, procedures, strict=True):
        exposed[routine.name] = define(routine, rules, procedure, listeners[routine.name], log)
        rules.routines[routine.name] = routine
    if may_recur:
        from dicewright.checking import recursion

        recursion.share_traits(routines)
        if routines[0].sound and (trapped := recursion.without_way_out(routines, log)):
            log.faults.append(no_way_out_of_calls(*_a_cycle({each.name for each in trapped}, calls)))
            for routine in routines:
                routine.sound = False
    elif is_circle:
        log.faults.append(circular_calls(*_a_cycle(set(names), calls)))
    return exposed


def _a_cycle(among: set[str], calls: _Calls) -> tuple[list[str], Span]:
    """Names that lead back to the first of them, and the call that closes the circle."""
    path = {next(name for name in calls if name in among): None}
    while True:
        caller = next(reversed(path))
        callee = next(name for name in calls[caller] if name in among)
        if callee in path:
            return [*list(path)[list(path).index(callee) :], callee], calls[caller][callee]
        path[callee] = None


def _calls(model: Model, listeners: _Listeners, log: CheckLog) -> _Calls:
    calls: _Calls = {name: {} for name in model.procedures}
    for name, callees in calls.items():
        for part in syntax.walk(*code_of(model.procedures[name], listeners[name])):
            log.spend(5, part.span)
            if isinstance(part, syntax.Call) and part.name.name in model.procedures and model.calls_its_own(part.name):
                callees[part.name.name] = part.name.span
    return calls


def code_of(procedure: Procedure, triggers: list[Trigger]) -> list[syntax.Statement | None]:
    defaults = [param.default_from for param in procedure.params.values()]
    lets = [value for value, _ in procedure.lets.values()]
    of_triggers = [part for trigger in triggers for part in (trigger.when, *trigger.steps)]
    return [*procedure.steps, procedure.result, *defaults, *lets, *of_triggers]
