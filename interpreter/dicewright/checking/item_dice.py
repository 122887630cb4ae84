"""Checks dice whose faces may be other than numbers, and `draw`."""

from dicewright.checking import tree
from dicewright.checking.arguments import bind
from dicewright.checking.scope import Scope, constant
from dicewright.checking.terms import sizes_of
from dicewright.checking.tree import Checked, Const
from dicewright.core.catalogue import cards as faults
from dicewright.core.catalogue.values import not_a_number
from dicewright.core.values import Value
from dicewright.language import kinds, risks
from dicewright.language.dice.items import ItemTerm, make_item_term
from dicewright.language.kinds import Interval, Kind
from dicewright.language.operands import as_list, as_number
from dicewright.syntax import tree as syntax


def check_total(scope: Scope, node: tree.Dice, dice: Kind) -> Kind:
    """The kind of a term's total, given that of the list of its faces. One die that cannot add up gives its face."""
    face, length = dice.members(), dice.length()
    is_one_die, sides = length == (1, 1), node.args[1]
    if face.unknown:
        scope.risk(risks.unless(is_one_die, "text-in-arithmetic", "wrong-type"))
        return kinds.ANY
    if isinstance(sides, Const) and (symbols := ItemTerm(1, as_list(sides.value), False, node.span).symbols):
        columns = map(kinds.of_values, zip(*symbols.vectors.values(), strict=True))
        return kinds.record_of(zip(symbols.shape.keys, (_times(each, length) for each in columns), strict=True))
    totals = [_times(face, length)] if face.numbers or face.truths else []
    if face.fields is not None and (total := _symbol_total(face, length)):
        totals.append(total)
    all_add_up = face.is_only("record") and all(each.is_only("number") for each in (face.fields or {}).values())
    if is_one_die:
        return kinds.join(totals if all_add_up else [face, *totals])
    if not totals:
        found = "a record of more than numbers" if face.is_only("record") else face.describe()
        raise faults.faces_do_not_add_up("a word" if face.is_only("text") else found, face.is_only("text"), node.span)
    scope.risk(risks.unless(all_add_up, "text-in-arithmetic", "wrong-type"))
    return kinds.join(totals)


def _times(each: Kind, length: tuple[kinds.Bound, kinds.Bound]) -> Kind:
    return kinds.number(*kinds.product(each.interval(), length), each.interval().whole)


def _symbol_total(face: Kind, length: tuple[kinds.Bound, kinds.Bound]) -> Kind | None:
    """Where the faces are not known: a field that some may lack is 0 on those, and may be on none of them."""
    fields: list[tuple[Value, Kind]] = []
    for key, kind in (face.fields or {}).items():
        if kind.may_be("number"):
            fields.append((key, _times(kinds.join([kind, kinds.number(0, 0)]) if face.ragged else kind, length)))
        elif not face.ragged:
            return None
    return kinds.record_of(fields)._replace(ragged=face.ragged)


def check_draw(scope: Scope, call: syntax.Call) -> Checked:
    bound = bind(call, ["list", "n"], ["list"])
    effects_before = scope.effects
    deck, kind = scope.check(bound["list"])
    if not kind.may_be("list", "record"):
        raise faults.not_a_deck(kind.describe(), bound["list"].span)
    count = scope.check(bound["n"]) if "n" in bound else constant(1)
    if not count.kind.may_be("number", "truth"):
        raise not_a_number(count.kind.found()).at(bound["n"].span)
    wanted, (smallest, largest) = count.kind.interval(), sizes_of(kind)
    scope.risk(risks.as_list(kind) | risks.as_number(count.kind) | risks.unless(_fits(wanted, smallest), "bad-dice"))
    if isinstance(deck, Const) and isinstance(count.node, Const):
        make_item_term(as_number(count.node.value), as_list(deck.value), True, "sequence", call.span)
    before: list[tree.Node] = []
    order_matters = scope.effects > effects_before and not isinstance(deck, Const) and not isinstance(count.node, Const)
    if order_matters and next(iter(bound)) == "list":  # the node itself works out its count first
        before.append(tree.Assign(slot := scope.new_slot(), deck))
        deck = tree.Local(slot)
    scope.effects += 1
    scope.routine.rolls = True
    node = tree.Dice((count.node, deck), (), "sequence" if "n" in bound else "sum", False, None, call.span, "deck")
    hand = kinds.list_of(kind.members(), max(0, min(wanted.low, largest)), max(0, min(wanted.high, largest)))
    return Checked(tree.Block((*before, node)) if before else node, hand if "n" in bound else kind.members())


def _fits(count: Interval, size: kinds.Bound) -> bool:
    return count.whole and count.low >= 0 and count.high <= size
