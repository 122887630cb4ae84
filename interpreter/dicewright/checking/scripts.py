"""Checks a typed expression against a ruleset."""

from collections.abc import Iterable

from dicewright.checking import tree
from dicewright.checking.expressions import Checker
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.checking.scope import CheckLog
from dicewright.checking.statements import StatementChecker
from dicewright.checking.tree import Block
from dicewright.core.problems import Fault
from dicewright.core.values import FALSE, TRUE, KeyMap
from dicewright.language import kinds, types
from dicewright.language.types import Cast, Field
from dicewright.loading.model import Template
from dicewright.syntax import tree as syntax


def scope_for(rules: Rules, routine: Routine, log: CheckLog, cast: Cast | None = None) -> Checker:
    scope = Checker(rules, routine, log, cast)
    for name, param in routine.params.items():
        scope.variables[name] = scope.new_variable(name, param.span, param.type.kind)
    return scope


def check_script(
    rules: Rules,
    statements: tuple[syntax.Statement, ...],
    names: Iterable[str],
    cast: Cast,
    templates: KeyMap[Template],
    faults: list[Fault],
    condition: syntax.Expr | None = None,
) -> Routine:
    """A typed expression, as a routine whose parameters are the names that are bound for it.

    With a `condition`, it gives a list of two: its result, and whether the condition holds at the end.
    """
    span = statements[0].span.to(statements[-1].span)
    routine = Routine("the expression", "script", dict.fromkeys(names, Field(types.ANYTHING, span)), span)
    scope = scope_for(rules, routine, CheckLog(faults), cast)
    scope.templates = templates
    checker = StatementChecker(scope)
    checked = [checker.statement(each, gives_value=each is statements[-1]) for each in statements]
    routine.body, routine.kind, routine.cost = Block(tuple(node for node, _ in checked)), checked[-1].kind, scope.cost
    if isinstance(last := checked[-1].node, tree.Store | tree.ChangeCast):
        routine.last_step = "change"
    elif isinstance(last, tree.Call) and last.routine.role == "action":
        routine.last_step = "action"
    if condition:
        _pair_with(condition, checker)
    routine.final_slots = {name: variable.slot for name, variable in scope.variables.items()}
    routine.idle_steps = list(checker.idle_assignments())
    return routine


def _pair_with(condition: syntax.Expr, checker: StatementChecker) -> None:
    scope, routine, span = checker.scope, checker.scope.routine, condition.span
    rolled_before, routine.rolls = routine.rolls, False
    test = checker.condition(condition)
    if routine.rolls and rolled_before:
        from dicewright.core.catalogue.asking import condition_rolls_again

        scope.report(condition_rolls_again(span))
    routine.rolls |= rolled_before
    held = tree.Select((tree.Arm(test, TRUE, tree.Const(TRUE), span),), tree.Const(FALSE))
    result = scope.new_slot()
    routine.body = Block((tree.Assign(result, routine.body), tree.Apply("make list", (tree.Local(result), held), span)))
    routine.kind, routine.cost = kinds.ANY, scope.cost
