"""Checks `choose`, and the functions that weigh an option: `mean` and `chance`."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from dicewright.checking import tree
from dicewright.checking.arguments import bind
from dicewright.checking.scope import Scope
from dicewright.checking.tree import Checked
from dicewright.core.catalogue import choices as faults
from dicewright.core.values import Sort
from dicewright.language import kinds, risks
from dicewright.syntax import tree as syntax


def check_choose(scope: Scope, call: syntax.Call) -> Checked:
    bound = bind(call, ["options", "ask"], ["options"])
    options, kind = scope.check(bound["options"])
    if not kind.may_be("list", "record"):
        raise faults.options_are_no_list(kind.found().description, bound["options"].span)
    ask = scope.check(bound["ask"]).node if "ask" in bound else tree.NONE
    scope.risk(risks.as_list(kind) | risks.unless(kind.length()[0] > 0, "no-such-item"))
    scope.effects += 1
    scope.routine.chooses = True
    return Checked(tree.Choose((options, ask), call.span), kind.members())


def check_statistic(asked: Literal["mean", "chance"], scope: Scope, call: syntax.Call) -> Checked:
    routine, written = scope.routine, bind(call, ["value"], ["value"])["value"]
    before = routine.rolls, routine.explodes, routine.chooses, routine.changes_game, scope.effects
    subject, kind = scope.check(written)
    routine.rolls, routine.explodes, routine.chooses, routine.changes_game, scope.effects = before
    routine.depth = max(routine.depth, 2)  # a solve needs as much stack as a call may
    sorts: tuple[Sort, ...] = ("truth",) if asked == "chance" else ("number", "truth")
    if not kind.may_be(*sorts):
        fault = faults.no_chance_of if asked == "chance" else faults.no_mean_of
        raise fault(kind.found().description).at(written.span)
    scope.risk(risks.unless(kind.is_only(*sorts), "wrong-type"))
    low, high, _ = (kinds.TRUTH if asked == "chance" else kind).interval()
    return Checked(tree.Statistic(asked, subject, call.span), kinds.number(low, high, whole=False))


FORMS: dict[str, Callable[[Scope, syntax.Call], Checked]] = {
    "choose": check_choose,
    "mean": partial(check_statistic, "mean"),
    "chance": partial(check_statistic, "chance"),
}
