"""The exact odds of picking items of a list.

The solver works on distinct items with their multiplicities. Hands that a query cannot tell apart are one outcome, for
which one real hand stands, so that each outcome is its own witness. Unordered hands are dealt class by class, with
multinomial weights for dice and multivariate hypergeometric ones for a deck. Totals of symbol dice are convolved die
by die, with each vector packed into one integer (a Kronecker substitution).
"""

from collections.abc import Hashable, Sequence
from itertools import accumulate
from math import comb, lcm, perm
from typing import NamedTuple, assert_never

from dicewright.core import limits
from dicewright.core.budget import Budget
from dicewright.core.pmf import Pmf
from dicewright.core.problems import Fault
from dicewright.core.sizes import size_of
from dicewright.core.values import Items, Number, Value, is_number
from dicewright.language.dice.items import ItemClasses, ItemEnd, ItemQuery, ItemTerm, Symbols
from dicewright.language.dice.pacing import ascending, filling, ticking
from dicewright.language.operands import as_number
from dicewright.language.operators import BINARY

_ITEM_COST = 6  # of finding an item of the list among the distinct ones
_TEST_COST = 8
_PAIR_COST = 3  # of extending one hand in one way, apart from its length and that of its weight
_BITS_IN_A_UNIT = 300
_FRACTION_FACTOR = 10
_ITEM_BITS = 64  # the room that a hand takes for each of its items


class _Class(NamedTuple):
    """Items that the query takes for one. The first of the `members` stand for any as many of them."""

    members: list[Value]

    def hand(self, taken: int, is_deck: bool) -> Items:
        return tuple(self.members[:taken]) if is_deck else (self.members[0],) * taken


def solve_items(term: ItemTerm, query: ItemQuery, budget: Budget) -> Pmf[Items]:
    """The odds of one hand for each answer that the query tells apart."""
    budget.spend(_ITEM_COST * len(term.items))
    if not term.count:
        return Pmf({(): 1})
    classes = [_Class([item] * len(places)) for item, places in term.places.items()]
    match query:
        case "sum" if term.symbols:
            return _symbol_totals(term, term.symbols, budget)
        case "sum" | "sequence":
            return _sequences(term, budget)
        case "equal sums" if all(map(is_number, term.places)):
            return _sums(term, budget)
        case ItemEnd() if 0 < query.amount < term.count and all(map(is_number, term.places)):
            return _ends(term, query, budget)
        case "faces" | "equal sums" | ItemEnd():
            return _hands(term, classes, budget)
        case ItemClasses():
            return _hands(term, _merged(classes, query, budget), budget)
        case _:
            assert_never(query)


def _merged(classes: Sequence[_Class], query: ItemClasses, budget: Budget) -> list[_Class]:
    merged: dict[Hashable, _Class] = {}
    for (members,) in classes:
        budget.spend(len(query.tests) * (_TEST_COST + size_of(members[0])))
        verdicts: Hashable
        try:
            verdicts = tuple([BINARY[comparator].run(members[0], target) for comparator, target in query.tests])
        except Fault:
            verdicts = len(merged)  # it stays apart, to fail where the test is really made
        merged.setdefault(verdicts, _Class([])).members.extend(members)
    return list(merged.values())


def _weight_bits(term: ItemTerm) -> int:
    return term.count * len(term.items).bit_length()


def _pair_cost(term: ItemTerm) -> int:
    return _PAIR_COST + term.count // 8 + _weight_bits(term) // _BITS_IN_A_UNIT


def _hands(term: ItemTerm, classes: Sequence[_Class], budget: Budget) -> Pmf[Items]:
    """Every way to share the picks among the classes."""
    count, cost = term.count, _pair_cost(term)
    budget.hold(_number_of_hands(term, classes, budget), _weight_bits(term) + _ITEM_BITS * count)
    by_size: dict[int, list[tuple[Items, int]]] = {0: [((), 1)]}
    later = len(term.items)  # the items of the classes still to come
    for each in classes:
        copies = len(each.members)
        later -= copies
        room = later if term.is_deck else count if later else 0
        for size in sorted(by_size.keys() - {count}, reverse=True):
            hands, wanted = by_size[size], count - size
            for taken in range(max(1, wanted - room), min(wanted, copies if term.is_deck else wanted) + 1):
                budget.spend(cost * (len(hands) + 1 + _weight_bits(term) // _BITS_IN_A_UNIT))
                ways = comb(copies, taken) if term.is_deck else comb(wanted, taken) * copies**taken
                more = each.hand(taken, term.is_deck)
                longer = [(hand + more, weight * ways) for hand, weight in ticking(hands, budget.tick, cost)]
                by_size.setdefault(size + taken, []).extend(longer)
            if wanted > room:
                del by_size[size]
    total = comb(len(term.items), count) if term.is_deck else len(term.items) ** count
    weights: dict[Items, int] = {}
    weights.update(filling(weights, by_size[count], budget, cost))
    return Pmf(weights, total)


def _number_of_hands(term: ItemTerm, classes: Sequence[_Class], budget: Budget) -> int:
    """The count stops once it is past the limit, so that too many hands are refused before any is made."""
    count = min(term.count, len(term.items) - term.count) if term.is_deck else term.count
    ways = [1] + [0] * count  # by the size of the hand
    for each in classes:
        budget.spend(2 * count + 1)
        most, at_most = len(each.members) if term.is_deck else count, [0, *accumulate(ways)]
        ways = [at_most[size + 1] - at_most[max(0, size - most)] for size in range(count + 1)]
        if ways[count] > limits.ODDS_STATES:
            break
    return ways[count]


def _ends(term: ItemTerm, end: ItemEnd, budget: Budget) -> Pmf[Items]:
    """Of numbers from a deck, from the end that is read. Once a hand has enough, any later items may complete it."""
    count, bits = term.count, _weight_bits(term)
    cost = _pair_cost(term) + bits // 30 + bits * bits // 200_000  # with two binomial coefficients
    budget.spend(_FRACTION_FACTOR * len(term.items) * len(term.items).bit_length())
    rising = tuple(ascending([as_number(item) for item in term.items], lambda number: number, budget.tick))
    ordered = rising[::-1] if end.is_high else rising
    short: list[tuple[Items, int]] = [((), 1)]  # the hands that do not have enough yet
    weights: dict[Items, int] = {}
    start = 0
    while start < len(ordered):
        copies = len(term.places[ordered[start]])
        later, longer = len(ordered) - start - copies, []
        budget.spend(cost * len(short) * (1 + min(copies, count)))
        for hand, weight in filling(weights, short, budget, cost * min(copies, count)):
            wanted, lacking = count - len(hand), end.amount - len(hand)
            for taken in range(max(1, wanted - later), min(lacking - 1, copies) + 1):
                longer.append((hand + ordered[start : start + taken], weight * comb(copies, taken)))
            enough = ticking(range(lacking, min(wanted, copies) + 1), budget.tick, cost)
            if ways := sum(comb(copies, taken) * comb(later, wanted - taken) for taken in enough):
                weights[hand + ordered[start : start + wanted]] = weight * ways
        short += longer
        budget.hold(len(weights) + len(short), _weight_bits(term) + _ITEM_BITS * count)
        start += copies
    return Pmf(weights, comb(len(ordered), count))


def _sequences(term: ItemTerm, budget: Budget) -> Pmf[Items]:
    """Every order in which the items can come off a deck."""
    copies = [(item, len(places)) for item, places in term.places.items()]
    cost, room = _pair_cost(term) + term.count, _weight_bits(term) + _ITEM_BITS * term.count
    budget.hold(perm(len(copies), min(len(copies), term.count, 20)), room)
    hands: list[tuple[Items, int]] = [((), 1)]
    for _ in range(term.count):
        budget.spend(cost * len(hands) * len(copies))
        longer: list[tuple[Items, int]] = []
        for hand, weight in ticking(hands, budget.tick, cost * len(copies)):
            longer += [((*hand, item), weight * left) for item, had in copies if (left := had - hand.count(item))]
            budget.hold(len(longer), room)
        hands = longer
    weights: dict[Items, int] = {}
    weights.update(filling(weights, hands, budget, cost))
    return Pmf(weights, perm(len(term.items), term.count))


class _Totals(NamedTuple):
    """The weight of each total, and one hand that comes to it."""

    weights: dict[Number, int]
    hands: dict[Number, Items]

    def add(self, before: "_Totals", score: Number, ways: int, more: Items, budget: Budget, cost: int) -> None:
        """Take in each hand of `before` with `more` items, which add `score` and come about in so many `ways`."""
        weights, hands = self
        budget.spend(cost * (1 + len(before.weights)))
        for total, weight in filling(weights, before.weights.items(), budget, cost):
            after = total + score
            if after in weights:
                weights[after] += weight * ways
            else:
                weights[after], hands[after] = weight * ways, before.hands[total] + more

    def odds(self, total: int, budget: Budget) -> Pmf[Items]:
        weights: dict[Items, int] = {}
        weights.update(filling(weights, list(zip(self.hands.values(), self.weights.values(), strict=True)), budget))
        return Pmf(weights, total)


def _sums(term: ItemTerm, budget: Budget) -> Pmf[Items]:
    """Of numbers from a deck: a knapsack over the distinct numbers."""
    count, later = term.count, len(term.items)
    numbers = [(as_number(item), len(places)) for item, places in term.places.items()]
    cost = _pair_cost(term) + max(size_of(number) for number, _ in numbers)
    cost *= 1 if all(type(number) is int for number, _ in numbers) else _FRACTION_FACTOR
    by_size = {0: _Totals({0: 1}, {0: ()})}
    for number, copies in numbers:
        later -= copies
        for size in sorted(by_size.keys() - {count}, reverse=True):
            wanted = count - size
            for taken in range(max(1, wanted - later), min(wanted, copies) + 1):
                totals = by_size.setdefault(size + taken, _Totals({}, {}))
                totals.add(by_size[size], number * taken, comb(copies, taken), (number,) * taken, budget, cost)
                budget.hold(len(totals.weights), _weight_bits(term) + _ITEM_BITS * count)
            if wanted > later:
                del by_size[size]
        budget.hold(sum(len(each.weights) for each in by_size.values()), _weight_bits(term) + _ITEM_BITS * count)
    return by_size[count].odds(comb(len(term.items), count), budget)


def _symbol_totals(term: ItemTerm, symbols: Symbols, budget: Budget) -> Pmf[Items]:
    scores = _packed(symbols, term.count, budget)
    cost = _pair_cost(term) + max(score.bit_length() for score in scores.values()) // _BITS_IN_A_UNIT
    totals = _Totals({0: 1}, {0: ()})
    for _ in range(term.count):
        before, totals = totals, _Totals({}, {})
        for face, score in scores.items():
            totals.add(before, score, len(term.places[face]), (face,), budget, cost)
            budget.hold(len(totals.weights), _weight_bits(term) + _ITEM_BITS * term.count)
    return totals.odds(len(term.items) ** term.count, budget)


def _packed(symbols: Symbols, count: int, budget: Budget) -> dict[Value, int]:
    """Each face as one integer, such that sums of `count` of them are equal just when the sums of the vectors are."""
    scores = dict.fromkeys(symbols.vectors, 0)
    for column in zip(*symbols.vectors.values(), strict=True):
        scale = 1
        for number in column:
            budget.spend(_ITEM_COST + scale.bit_length() // 30)
            scale = lcm(scale, number.denominator)
        lowest = min(column)
        base = (int((max(column) - lowest) * scale) * count + 1) | 1
        for face, number in zip(symbols.vectors, column, strict=True):
            budget.spend(_ITEM_COST + scores[face].bit_length() * (1 + base.bit_length() // 60) // _BITS_IN_A_UNIT)
            scores[face] = scores[face] * base + int((number - lowest) * scale)
    return scores
