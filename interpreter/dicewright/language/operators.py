"""Each operator, once: what it does to values, what it does to kinds, and how it might fail."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from dicewright.core.catalogue import values as faults
from dicewright.core.catalogue.collections import cannot_subtract
from dicewright.core.problems import Fault
from dicewright.core.sizes import WORD_SIZED, check_length
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Number, Record, Sort, Truth, Value, exact
from dicewright.language import kinds, risks, tallies
from dicewright.language.comparisons import difference, find, order, same
from dicewright.language.kinds import INF, Bound, Interval, Kind
from dicewright.language.names import BinaryOperator, Comparator, UnaryOperator
from dicewright.language.operands import as_list, as_number, as_whole, found, holds
from dicewright.language.risks import SAFE, Risks
from dicewright.language.tallies import Sign

_Relation = Callable[[Bound, Bound], bool]

# ---- Arithmetic


def add(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and -WORD_SIZED < (total := a + b) < WORD_SIZED:
        return total
    if type(a) is tuple and type(b) is tuple:
        return a + b
    if type(a) is tuple or type(b) is tuple:
        raise faults.cannot_add(found(a), found(b))
    if type(a) is Record and type(b) is Record:
        return tallies.combine(a, b)
    return exact(as_number(a) + as_number(b))


def _subtract(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and -WORD_SIZED < (total := a - b) < WORD_SIZED:
        return total
    if type(a) is tuple and type(b) is tuple:
        return difference(a, b)
    if type(a) is tuple or type(b) is tuple:
        raise cannot_subtract(found(a), found(b))
    if type(a) is Record and type(b) is Record:
        return tallies.combine(a, b, -1)
    return exact(as_number(a) - as_number(b))


def _multiply(a: Value, b: Value) -> Value:
    return exact(as_number(a) * as_number(b))


def _divide(how: Callable[[Number, Number], Number], a: Value, b: Value) -> Value:
    if (divisor := as_number(b)) == 0:
        raise faults.division_by_zero()
    return exact(how(as_number(a), divisor))


def _through(a: Value, b: Value) -> Value:
    first, last = as_whole(a), as_whole(b)
    check_length(last - first + 1)
    return tuple(range(first, last + 1))


def not_numeric(kind: Kind) -> Fault:
    if kind.is_only("text"):
        return faults.text_in_arithmetic([] if kind.any_text else {word.shown for word in kind.words})
    return faults.not_a_number(kind.found())


def _interval(kind: Kind) -> Interval:
    if not kind.may_be("number", "truth"):
        raise not_numeric(kind)
    return kind.interval()


def _joined_kind(sign: Sign, a: Kind, b: Kind) -> Kind:
    (fewest, most), (other_fewest, other_most) = a.length(), b.length()
    if sign > 0:
        return kinds.list_of(kinds.join([a.members(), b.members()]), fewest + other_fewest, most + other_most)
    if a.is_only("list") and b.is_only("list"):
        _check_comparable(a.members(), b.members())
    return kinds.list_of(a.members(), max(0, fewest - other_most), most)


def _additive_kind(sign: Sign, a: Kind, b: Kind) -> Kind:
    """Of `+` and `-`, which take two lists, two records or two numbers."""
    results = []
    if a.may_be("list") and b.may_be("list"):
        results.append(_joined_kind(sign, a, b))
    elif (a.sorts() == {"list"}) != (b.sorts() == {"list"}):
        raise (faults.cannot_add if sign > 0 else cannot_subtract)(a.found(), b.found())
    if "record" in a.sorts() & b.sorts():
        results.append(tallies.combined_kind(a, b, sign))
    if not results or (a.may_be("number", "truth") and b.may_be("number", "truth")):
        x, y = _interval(a), _interval(b)
        low, high = (y.low, y.high) if sign > 0 else (-y.high, -y.low)
        results.append(kinds.number(x.low + low, x.high + high, x.whole and y.whole))
    return kinds.join(results)


def _multiply_kind(a: Kind, b: Kind) -> Kind:
    x, y = _interval(a), _interval(b)
    return kinds.number(*kinds.product(x, y), x.whole and y.whole)


def _divide_kind(whole: bool, a: Kind, b: Kind) -> Kind:
    x, y = _interval(a), _interval(b)
    if y.low <= 0 <= y.high:
        return kinds.number(whole=whole)
    if INF in (-x.low, x.high, -y.low, y.high):
        return kinds.number(0 if x.low >= 0 and y.low > 0 else -INF, INF, whole)
    corners = [Fraction(top) / Fraction(bottom) for top in (x.low, x.high) for bottom in (y.low, y.high)]
    low, high = min(corners), max(corners)
    return kinds.number(low // 1, high // 1) if whole else kinds.number(low, high, whole=False)


def _remainder_kind(a: Kind, b: Kind) -> Kind:
    x, y = _interval(a), _interval(b)
    whole = x.whole and y.whole
    return kinds.number(min(0, y.low + whole), max(0, y.high - whole), whole)


def _negative_kind(a: Kind) -> Kind:
    low, high, whole = _interval(a)
    return kinds.number(-high, -low, whole)


def _through_kind(a: Kind, b: Kind) -> Kind:
    x, y = _interval(a), _interval(b)
    fewest, most = max(0, y.low - x.high + 1), max(0, y.high - x.low + 1)
    return kinds.list_of(kinds.number(x.low, max(x.low, y.high)), fewest, most)


def _arithmetic_risks(a: Kind, b: Kind) -> Risks:
    return risks.as_number(a) | risks.as_number(b)


def _additive_risks(a: Kind, b: Kind) -> Risks:
    if a.is_only("record") and b.is_only("record"):
        return tallies.tally_risks(a) | tallies.tally_risks(b)
    return SAFE if a.is_only("list") and b.is_only("list") else _arithmetic_risks(a, b)


def _divide_risks(a: Kind, b: Kind) -> Risks:
    divisor = b.interval()
    return _arithmetic_risks(a, b) | risks.unless(divisor.low > 0 or divisor.high < 0, "division-by-zero")


# ---- Comparing


def _equal(yes: Truth, no: Truth, a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int:
        return yes if a == b else no
    if type(a) is Text and type(b) is Text:
        return yes if a.key == b.key else no
    return yes if same(a, b) else no


def _compare(relation: _Relation, a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int:
        return TRUE if relation(a, b) else FALSE
    return TRUE if relation(order(a, b), 0) else FALSE


def _within(yes: Truth, no: Truth, item: Value, holder: Value) -> Value:
    if type(holder) is Record:
        return yes if holder.has(item) else no
    return no if find(as_list(holder), item) is None else yes


def _families(kind: Kind) -> set[Sort]:
    """The sorts, with those that compare with each other as one, and without none, which compares with all."""
    alike: dict[Sort, Sort] = {"truth": "number", "character": "text"}
    return {alike.get(sort, sort) for sort in kind.sorts() if sort != "none"}


def _check_comparable(a: Kind, b: Kind) -> None:
    if _families(a) and _families(b) and not _families(a) & _families(b):
        raise faults.cannot_compare(a.found(), b.found())
    for choices, other in ((a, b), (b, a)):
        is_closed = choices.declared and choices.is_only("text", "none") and not choices.any_text
        if is_closed and other.has_only_known_words() and not other.declared:
            keys = choices.word_keys()
            strays = {word.key: word.shown for word in other.words if word.key not in keys}
            if len(strays) == 1:
                raise faults.impossible_word(strays.popitem()[1], sorted({word.shown for word in choices.words}))


def _equal_kind(wanted: bool, a: Kind, b: Kind) -> Kind:
    _check_comparable(a, b)
    can_match = can_differ = True
    if a.sorts() == b.sorts() == {"number"}:
        x, y = a.interval(), b.interval()
        can_match = x.low <= y.high and y.low <= x.high
        can_differ = not x.low == x.high == y.low == y.high
    return kinds.truth(can_match, can_differ) if wanted else kinds.truth(can_differ, can_match)


def _compare_kind(relation: _Relation, a: Kind, b: Kind) -> Kind:
    _check_comparable(a, b)
    for side in (a, b):
        if not side.may_be("number", "truth", "text", "list"):
            raise faults.not_a_number(side.found())
    if a.sorts() != {"number"} or b.sorts() != {"number"}:
        return kinds.TRUTH
    x, y = a.interval(), b.interval()
    ends = {relation(x.low, y.high), relation(x.high, y.low)}
    return kinds.truth(True in ends, False in ends)


def _within_kind(item: Kind, holder: Kind) -> Kind:
    if not holder.may_be("list", "record"):
        raise faults.cannot_search(holder.found())
    _check_comparable(item, holder.members())
    return kinds.TRUTH


def _not_kind(a: Kind) -> Kind:
    if not a.may_be("truth"):
        raise faults.not_a_condition(a.found())
    return kinds.TRUTH if a.unknown else kinds.truth(FALSE in a.truths, TRUE in a.truths)


class Operator(NamedTuple):
    """`kind` raises the fault that every value of the operands' kinds would."""

    run: Callable[..., Value]
    kind: Callable[..., Kind]
    risks: Callable[..., Risks]


def _ordering(relation: _Relation) -> Operator:
    return Operator(partial(_compare, relation), partial(_compare_kind, relation), risks.ordering)


def _membership(yes: Truth, no: Truth) -> Operator:
    return Operator(partial(_within, yes, no), _within_kind, lambda item, holder: risks.as_list(holder))


COMPARATORS: tuple[Comparator, ...] = ("==", "!=", "<", "<=", ">", ">=")
DIVISIONS: tuple[BinaryOperator, ...] = ("/", "//", "%")

BINARY: dict[BinaryOperator, Operator] = {
    "+": Operator(add, partial(_additive_kind, 1), _additive_risks),
    "-": Operator(_subtract, partial(_additive_kind, -1), _additive_risks),
    "*": Operator(_multiply, _multiply_kind, _arithmetic_risks),
    "/": Operator(partial(_divide, Fraction), partial(_divide_kind, False), _divide_risks),
    "//": Operator(partial(_divide, operator.floordiv), partial(_divide_kind, True), _divide_risks),
    "%": Operator(partial(_divide, operator.mod), _remainder_kind, _divide_risks),
    "..": Operator(_through, _through_kind, lambda a, b: risks.as_whole(a) | risks.as_whole(b)),
    "==": Operator(partial(_equal, TRUE, FALSE), partial(_equal_kind, True), risks.equality),
    "!=": Operator(partial(_equal, FALSE, TRUE), partial(_equal_kind, False), risks.equality),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "in": _membership(TRUE, FALSE),
    "not in": _membership(FALSE, TRUE),
}

UNARY: dict[UnaryOperator, Operator] = {
    "negative": Operator(lambda a: -as_number(a), _negative_kind, risks.as_number),
    "positive": Operator(as_number, lambda a: kinds.number(*_interval(a)), risks.as_number),
    "not": Operator(lambda a: FALSE if holds(a) else TRUE, _not_kind, risks.as_condition),
}
