"""Checks the functions that read their arguments in ways of their own: `record`, `faces`, `count` and `draw`."""

from collections.abc import Callable
from dataclasses import replace

from dicewright.checking import dice, tree
from dicewright.checking.arguments import bind
from dicewright.checking.branches import check_conditional
from dicewright.checking.coercion import check_expecting, is_heavy, record_fields, record_of
from dicewright.checking.functions import sorted_list
from dicewright.checking.scope import Scope, constant
from dicewright.checking.tree import Apply, Checked
from dicewright.core.catalogue import checking as faults
from dicewright.core.values import TRUE, Shape
from dicewright.language import kinds, risks
from dicewright.language.names import Comparator
from dicewright.language.operators import BINARY
from dicewright.syntax import tree as syntax


def _record(scope: Scope, call: syntax.Call) -> Checked:
    fields = record_fields(scope, call)
    return record_of(Shape(fields), [scope.check(value) for value in fields.values()], call.span)


def single_dice(scope: Scope, node: syntax.Expr, function: str) -> Checked:
    """The dice of a term that is written here, or in the branches of an `if` here. A list stands for itself."""
    if isinstance(node, syntax.Dice | syntax.Group):
        return dice.check_faces(scope, node)
    if isinstance(node, syntax.Conditional):
        return check_conditional(scope, node, lambda branch: single_dice(scope, branch, function))
    checked = scope.check(node)
    may_be_a_total = function == "faces" and checked.kind.unknown and scope.routine.sound
    if may_be_a_total or not checked.kind.may_be("list", "record"):
        name = node.name if isinstance(node, syntax.Name) else None
        raise faults.no_single_dice(function, checked.kind.found(), node.span, name)
    scope.risk(risks.as_list(checked.kind))
    return sorted_list(scope, checked, node.span) if function == "faces" else checked


def _faces(scope: Scope, call: syntax.Call) -> Checked:
    node, kind = single_dice(scope, bind(call, ["dice"], ["dice"])["dice"], "faces")
    return Checked(node, kinds.list_of(kind.members(), *kind.length()))


def _count(scope: Scope, call: syntax.Call) -> Checked:
    comparator: Comparator = "=="
    arguments = list(call.arguments)
    if len(arguments) > 1:
        comparator = arguments[1].test or "=="
        arguments[1] = replace(arguments[1], test=None)
    bound = bind(replace(call, arguments=tuple(arguments)), ["dice", "test"], ["dice"])
    items, kind = single_dice(scope, bound["dice"], "count")
    each, effects_before = kind.members(), scope.effects
    if "test" not in bound and not each.may_be("truth"):
        raise faults.nothing_to_count()
    target = check_expecting(scope, bound["test"], each) if "test" in bound else constant(TRUE)
    BINARY[comparator].kind(each, target.kind)
    scope.risk(BINARY[comparator].risks(each, target.kind))
    result = kinds.number(0, kind.length()[1])
    may_precede_the_dice = scope.effects == effects_before and target.kind.is_only("number", "truth")
    if may_precede_the_dice and (counted := _counting_dice(items, comparator, target.node)):
        return Checked(counted, result)
    if isinstance(items, tree.Collect) and isinstance(target.node, tree.Const | tree.Local):
        test = Apply(comparator, (items.item, target.node), call.span, is_heavy(each, target.kind))
        return Checked(Apply("sum", (replace(items, item=test),), call.span, True, "in any order"), result)
    return Checked(tree.Count(comparator, (items, target.node), call.span), result)


def _counting_dice(node: tree.Node, comparator: Comparator, target: tree.Node) -> tree.Node | None:
    """The dice terms asked for a count and not for their faces, if there is nothing else here."""
    if isinstance(node, tree.Dice) and node.asked == "faces" and node.source == "numbers":
        return replace(node, args=(*node.args, target), asked=comparator)
    if isinstance(node, tree.Select) and len(node.arms) == 1:
        (arm,) = node.arms
        then, otherwise = (_counting_dice(branch, comparator, target) for branch in (arm.body, node.otherwise))
        return tree.Select((replace(arm, body=then),), otherwise) if then and otherwise else None
    return None


def _draw(scope: Scope, call: syntax.Call) -> Checked:
    from dicewright.checking.item_dice import check_draw

    return check_draw(scope, call)


FORMS: dict[str, Callable[[Scope, syntax.Call], Checked]] = {
    "record": _record,
    "faces": _faces,
    "count": _count,
    "draw": _draw,
}
