"""Checks captions, outcomes and summaries: what a ruleset says for people to read, and no result depends on.

Each is a routine of its own, so that it adds nothing to the cost, the risks or the reads of what it describes. An
inherited one that a house rule has left without its meaning is dropped.
"""

from collections import defaultdict
from typing import NamedTuple

from dicewright.checking.expressions import Checker
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.checking.scope import CheckLog, Variable, Variables
from dicewright.checking.statements import StatementChecker
from dicewright.checking.symbols import Symbol
from dicewright.core.catalogue import narration as faults
from dicewright.language import kinds
from dicewright.syntax import tree as syntax


class Exposed(NamedTuple):
    """The variables of a rule or action that its caption may read, and those that its outcome may."""

    params: Variables
    at_end: Variables


def check_narration(rules: Rules, exposed: dict[str, Exposed], log: CheckLog) -> None:
    for name, routine in rules.routines.items():
        procedure, (params, at_end) = rules.model.procedures[name], exposed[name]
        if not routine.sound:
            continue  # its own faults may have lost some of its names
        if caption := procedure.caption:
            routine.caption = _check(rules, "a caption", syntax.Say(caption, caption.span), params, routine.size, log)
        if outcome := procedure.outcome:
            result = Variable(routine.size, routine.kind, Symbol("locals", "result", procedure.span))
            said, variables = syntax.Say(outcome, outcome.span), at_end | {"result": result}
            routine.outcome = _check(rules, "an outcome", said, variables, routine.size + 1, log)
    for kind, parts in rules.model.summaries.items():
        sheet = kinds.sheet_of(rules.model.sheet_kinds[kind].lineage) if kind else None
        who = {"who": Variable(0, sheet, Symbol("locals", "who", None))} if sheet else {}
        checked = (_check(rules, "a summary", part, who, len(who), log) for part in parts)
        rules.summaries[kind] = list(filter(None, checked))
    rules.captioning = _captioning(rules)


def _captioning(rules: Rules) -> set[str]:
    """Those that roll and have a caption or are given a character, and all that call them."""
    callers: dict[str, list[str]] = defaultdict(list)
    waiting = []
    for name, routine in rules.routines.items():
        if routine.rolls:
            for callee in routine.callees():
                callers[callee].append(name)
            if routine.caption or any(param.type.kind.character for param in routine.params.values()):
                waiting.append(name)
    found = set(waiting)
    while waiting:
        new = set(callers[waiting.pop()]) - found
        found |= new
        waiting += new
    return found


def _check(
    rules: Rules, what: str, statement: syntax.Statement, variables: Variables, slots: int, log: CheckLog
) -> Routine | None:
    """The first `slots` of its frame are given to it."""
    routine, reported = Routine(what, "rule", {}, statement.span, size=slots), len(log.faults)
    scope = Checker(rules, routine, log)
    scope.variables = dict(variables)
    with scope.without_actions(what):
        routine.body = StatementChecker(scope).check_all([statement])
    routine.cost = scope.cost
    if routine.rolls:
        scope.report(faults.narration_rolls(what, statement.span))
    if routine.chooses:
        scope.report(faults.narration_chooses(what, statement.span))
    if statement.span.source.name != rules.model.own_file:
        del log.faults[reported:]
    return routine if routine.sound else None
