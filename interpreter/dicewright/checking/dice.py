"""Checks dice terms and groups, for their sum or for their `faces`."""

from dataclasses import replace

from dicewright.checking import tree
from dicewright.checking.scope import Scope
from dicewright.checking.terms import FUDGE, fill_term, sizes_of
from dicewright.checking.tree import Apply, Checked, Const
from dicewright.core.catalogue.checking import sides_of_wrong_sort
from dicewright.core.catalogue.dice import no_faces
from dicewright.core.catalogue.values import not_a_number
from dicewright.core.problems import Fault
from dicewright.language import kinds, risks
from dicewright.language.dice.modifiers import MODIFIERS, Explosion
from dicewright.language.dice.parts import PoolBounds
from dicewright.language.dice.terms import make_term
from dicewright.language.functions import FUNCTIONS
from dicewright.language.kinds import Kind
from dicewright.language.operands import as_number
from dicewright.syntax import tree as syntax


def check_sum(scope: Scope, term: syntax.Dice | syntax.Group) -> Checked:
    node, kind = check_faces(scope, term)
    if isinstance(node, tree.Dice) and node.source == "list":
        from dicewright.checking.item_dice import check_total

        return Checked(replace(node, asked="sum"), check_total(scope, node, kind))
    total = FUNCTIONS["sum"].kind(kind)
    if isinstance(node, tree.Dice):
        return Checked(replace(node, asked="sum"), total)
    return Checked(Apply("sum", (node,), term.span), total)


def check_faces(scope: Scope, term: syntax.Dice | syntax.Group) -> Checked:
    return _group(scope, term) if isinstance(term, syntax.Group) else _term(scope, term)


def _group(scope: Scope, group: syntax.Group) -> Checked:
    members = [_number(scope, member) for member in group.members]
    numbers = [node if kind.is_only("number") else Apply("positive", (node,), group.span) for node, kind in members]
    totals = kinds.list_of(kinds.join(member.kind for member in members), len(members), len(members))
    uses, arguments, kind = _modifiers(scope, group, totals)
    listed = Apply("make list", tuple(numbers), group.span)
    return Checked(tree.Group((listed, *arguments), uses, group.label, group.span), kind)


def _term(scope: Scope, term: syntax.Dice) -> Checked:
    count, sides = _number(scope, term.number), _sides(scope, term.sides)
    fewest, most, whole = count.kind.interval()
    scope.risk(risks.unless(fewest >= 0 and whole, "bad-dice"))
    scope.effects += 1
    scope.routine.rolls = True
    if not sides.kind.is_only("number", "truth"):
        if not term.modifiers:
            return _of_a_list(term, count, sides)
        _need_numbers(scope, sides.kind, term.modifiers[0])
    uses, arguments, kind = _modifiers(scope, term, kinds.list_of(sides.kind, max(0, fewest), max(0, most)))
    node = tree.Dice((count.node, sides.node, *arguments), uses, "faces", term.sides is None, term.label, term.span)
    _check_that_it_ends(scope, node)
    return Checked(node, kind)


def _of_a_list(term: syntax.Dice, count: Checked, sides: Checked) -> Checked:
    """If all of its faces turn out to be numbers or truths, it is a die of numbers after all."""
    node = tree.Dice((count.node, sides.node), (), "faces", False, term.label, term.span, "list")
    if isinstance(count.node, Const):
        make_term(as_number(count.node.value), 1)
    face = kinds.join([sides.kind, kinds.number(0, 1)]) if sides.kind.truths else sides.kind
    fewest, most, _ = count.kind.interval()
    return Checked(node, kinds.list_of(face, max(0, fewest), max(0, most)))


def _need_numbers(scope: Scope, face: Kind, modifier: syntax.Modifier) -> None:
    if not face.may_be("number", "truth"):
        from dicewright.core.catalogue.cards import modifier_needs_numbers

        found = "a word" if face.is_only("text") else face.describe()
        raise modifier_needs_numbers(modifier.span.text, found).at(modifier.span)
    scope.risk(["bad-dice"])


def _check_that_it_ends(scope: Scope, node: tree.Dice) -> None:
    """Refuse a term that is written out in full and can never be rolled. Of any other, note the risk."""
    count, *rest = node.args
    constants = [arg.value for arg in rest if isinstance(arg, Const)]
    if len(constants) < len(rest):
        has_tests = any(MODIFIERS[use.spelling].takes in ("test", "optional test") for use in node.modifiers)
        scope.risk(risks.unless(not has_tests, "endless-roll"))
    elif isinstance(count, Const):
        fill_term(node, [count.value, *constants])
    else:
        try:
            fill_term(node, [1, *constants])
        except Fault as fault:
            scope.risk([fault.code])


def _modifiers(
    scope: Scope, term: syntax.Dice | syntax.Group, dice: Kind
) -> tuple[tuple[tree.ModifierUse, ...], list[tree.Node], Kind]:
    """The modifiers, their arguments, and the kind of the list of dice after them."""
    low, high, whole = dice.members().interval()
    pool = PoolBounds(*dice.length(), low, high)
    uses, arguments = [], []
    for modifier in term.modifiers:
        form, bounds = MODIFIERS[modifier.spelling], None
        if modifier.argument:
            argument = _number(scope, modifier.argument)
            least, greatest, is_whole = argument.kind.interval()
            arguments.append(argument.node)
            bounds = least, greatest
            whole &= is_whole or form.takes != "number"
            scope.risk(risks.unless(form.takes != "amount" or (least >= 0 and is_whole), "bad-dice"))
        scope.routine.explodes |= issubclass(form.modifier, Explosion)
        pool = form.bounds(pool, bounds)
        uses.append(tree.ModifierUse(modifier.spelling, modifier.test, bounds is not None))
    return tuple(uses), arguments, kinds.list_of(kinds.number(pool.low, pool.high, whole), pool.fewest, pool.most)


def _number(scope: Scope, node: syntax.Expr) -> Checked:
    checked = scope.check(node)
    if not checked.kind.may_be("number", "truth"):
        raise not_a_number(checked.kind.found()).at(node.span)
    scope.risk(risks.as_number(checked.kind))
    return checked


def _sides(scope: Scope, node: syntax.Expr | None) -> Checked:
    """The node for the sides, and the kind of one face."""
    if node is None:
        return Checked(tree.NONE, kinds.number(FUDGE[0], FUDGE[-1]))
    sides, kind = scope.check(node)
    _refuse_list_in_braces(scope, node)
    low, high, whole = kind.interval()
    faces = kinds.join(
        [kind.members(), kinds.number(1, max(1, high)) if kind.may_be("number", "truth") else kinds.NOTHING]
    )
    if not faces.sorts():
        raise (
            no_faces().at(node.span)
            if kind.may_be("list", "record")
            else sides_of_wrong_sort(kind.describe(), node.span)
        )
    if kind.is_only("list", "record"):
        scope.risk(risks.unless(sizes_of(kind)[0] > 0, "bad-dice"))
    else:
        is_countable = kind.is_only("number", "truth") and low >= 1 and whole
        scope.risk(risks.as_number(kind) | risks.unless(is_countable, "bad-dice"))
    return Checked(sides, faces)


def _refuse_list_in_braces(scope: Scope, sides: syntax.Expr) -> None:
    """`d{coin}` is a slip for `d(coin)`."""
    if isinstance(sides, syntax.ListOf) and len(sides.items) == 1 and sides.span.text.startswith("{"):
        (only,) = sides.items
        is_table = isinstance(only, syntax.Name) and only.name in scope.model.tables and not scope.variable(only.name)
        if is_table or scope.checked[only].kind.sorts() == {"list"}:
            from dicewright.core.catalogue.cards import list_in_braces

            raise list_in_braces(only.span.text, sides.span)
