"""Checks `roll(formula)`, into a sum over the formula's terms of ordinary dice nodes."""

from collections.abc import Callable

from dicewright.checking import tree
from dicewright.checking.arguments import bind
from dicewright.checking.coercion import check_argument
from dicewright.checking.scope import Scope
from dicewright.checking.terms import OF_FORMULA
from dicewright.checking.tree import Apply, Arm, Checked, Const
from dicewright.core.spans import Span
from dicewright.core.values import TRUE
from dicewright.language import kinds
from dicewright.loading.formulas import DICE
from dicewright.syntax import tree as syntax

_TERM_COST = 40  # steps, for each term


def _roll(scope: Scope, call: syntax.Call) -> Checked:
    written = bind(call, ["dice"], ["dice"])["dice"]
    formula = check_argument(scope, written, DICE, "what is rolled")
    scope.effects += 1
    scope.routine.rolls = scope.routine.explodes = True
    slot, span = scope.new_slot(), call.span
    summands = Apply("summands", (formula.node,), span, heavy=True)
    totals = tree.Collect(slot, summands, None, _total(tree.Local(slot), span), _TERM_COST, span)
    return Checked(Apply("sum", (totals,), span, True, "in order"), kinds.number())


def _total(summand: tree.Local, span: Span) -> tree.Node:
    """What one of `formulas.summands` comes to."""
    times, number, sides, term = (tree.Get((summand, Const(place)), False, span) for place in range(4))

    def if_none(part: tree.Node, then: tree.Node) -> Arm:
        return Arm(Apply("==", (part, tree.NONE), span), TRUE, then, span)

    def rolled(is_fudge: bool) -> tree.Node:
        dice = tree.Dice((number, sides, term), (OF_FORMULA,), "sum", is_fudge, None, span)
        return Apply("*", (dice, times), span)

    return tree.Select((if_none(term, times), if_none(sides, rolled(is_fudge=True))), rolled(is_fudge=False))


FORMS: dict[str, Callable[[Scope, syntax.Call], Checked]] = {"roll": _roll}
