"""Dice terms and draws as pools of a network."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import gcd

from dicewright.checking.terms import as_number_dice, fill_items, fill_term
from dicewright.checking.tree import Dice
from dicewright.core import limits
from dicewright.core.catalogue.cards import bad_draw, deck_too_small
from dicewright.core.catalogue.dice import bad_count
from dicewright.core.caveats import EXPLOSION, Caveats
from dicewright.core.values import Value
from dicewright.evaluation.odds.pools import bags, places
from dicewright.evaluation.odds.pools.circuit import Gate
from dicewright.evaluation.odds.pools.network import Network
from dicewright.evaluation.odds.pools.reductions import weighted_sum
from dicewright.evaluation.odds.pools.shuffles import HandPart, Shuffle
from dicewright.evaluation.odds.pools.symbolic import (
    Bag,
    NoRule,
    Segment,
    Symbolic,
    Undetermined,
    all_known,
    number_gate,
    record_of,
    whole,
)
from dicewright.evaluation.odds.states import unbox
from dicewright.language.comparisons import difference
from dicewright.language.dice.modifiers import DieModifier, Explosion, Window
from dicewright.language.dice.terms import Term
from dicewright.language.dice.truncation import cutoff_among
from dicewright.language.operands import as_list, as_number

MOST_FACES = 2_000
_WINDOWS = {"kh": places.highest, "kl": places.lowest, "dh": places.without_highest, "dl": places.without_lowest}


def rolled(network: Network, dice: Dice, arguments: Sequence[Symbolic]) -> Symbolic:
    """May raise the Fault of a term that no roll can take."""
    count, *others = arguments
    size = number_gate(network.circuit, count)
    if size.high > limits.DICE:
        raise NoRule
    if dice.source == "deck":
        return _drawn(network, dice, size, others[0])
    if not all_known(others):
        raise NoRule
    values = [size.low if size.is_constant else 2, *others]
    if dice.source == "list":
        if (numbers := as_number_dice(dice, values)) is None:
            return _picked(network, dice, size, values)
        dice, values = numbers, values[:2]
    if dice.asked != "faces":
        raise NoRule
    return _faces(network, fill_term(dice, values)[0], size)


def _checked(network: Network, size: Gate) -> Gate:
    circuit = network.circuit
    network.require(circuit.at_least(size, 0), lambda count: bad_count(str(count)), size)
    return circuit.greatest([size, circuit.zero])


def like_rolls(network: Network, size: Gate, weights: Mapping[Value, int]) -> Bag:
    """So many independent rolls with these odds, as a bag in the order of the weights."""
    circuit = network.circuit
    if len(weights) > MOST_FACES:
        raise NoRule
    copies = [circuit.constant(weight) for weight in weights.values()]
    counts = network.pool(circuit.product(size, network.guard), list(weights), copies, is_deck=False)
    return Bag(list(map(Segment, weights, counts)), size, True, True)


def _faces(network: Network, term: Term, size: Gate) -> Bag:
    """Its modifiers must treat each die on its own, and then keep or drop."""
    own = tuple(modifier for modifier in term.modifiers if isinstance(modifier, DieModifier))
    windows = [modifier for modifier in term.modifiers[len(own) :] if isinstance(modifier, Window)]
    if len(own) + len(windows) < len(term.modifiers):
        raise NoRule
    weights, _, caveats = network.context.term(Term(1, term.faces, own), "faces")
    network.caveats += Caveats.of(EXPLOSION, cutoff_among(max(0, size.high), caveats.cutoff, network.context.budget))
    lists = {unbox(faces): weight for (faces,), weight in weights.items()}
    if any(modifier.adds_dice for modifier in own):
        bag = _with_extra_dice(network, _checked(network, size), lists, own[-1])
    else:
        single = {faces[0]: weight for faces, weight in lists.items() if type(faces) is tuple}
        bag = like_rolls(network, _checked(network, size), single)
    bag = bags.sort(network, replace(bag, by_face=True))
    for window in windows:
        bag = _WINDOWS[window.spelling](network, bag, window.argument)
    return bag


def _with_extra_dice(network: Network, size: Gate, lists: Mapping[Value, int], last: DieModifier) -> Bag:
    """Each die becomes a list. Which faces ended it seldom depends on which exploded, and then those are two pools."""
    circuit, endings = network.circuit, dict[Value, dict[Value, int]]()
    for faces, weight in lists.items():
        numbers = list(map(as_number, as_list(faces)))
        exploded = tuple(filter(last.test.matches, numbers) if isinstance(last, Explosion) else ())
        endings.setdefault(exploded, {})[difference(as_list(faces), exploded)] = weight
    chains = like_rolls(network, size, {exploded: sum(weights.values()) for exploded, weights in endings.items()})
    sizes: dict[tuple[tuple[Value, int], ...], list[Gate]] = {}
    for weights, (_, copies) in zip(endings.values(), chains.segments, strict=True):
        common = gcd(*weights.values())
        sizes.setdefault(tuple((faces, weight // common) for faces, weight in weights.items()), []).append(copies)
    bag = bags.flatten(network, chains)
    for odds, counts in sizes.items():
        ended = like_rolls(network, circuit.within(circuit.total(counts), 0, size.high), dict(odds))
        bag = bags.joined(network, bag, bags.flatten(network, ended))
    return bag


def _picked(network: Network, dice: Dice, size: Gate, values: Sequence[Value]) -> Symbolic:
    """A die whose faces are not numbers."""
    circuit = network.circuit
    term, query = fill_items(dice, [1 if dice.asked == "sum" and not size.is_constant else values[0], *values[1:]])
    if query not in ("sum", "faces") or (query == "sum" and term.symbols is None):
        raise NoRule
    bag = like_rolls(network, _checked(network, size), {item: len(term.places[item]) for item in term.ranks})
    if query == "faces" or term.symbols is None:
        return bag
    shape, vectors = term.symbols
    columns = zip(*(vectors[face] for face in term.ranks), strict=True)
    totals = [weighted_sum(circuit, bag, [number_gate(circuit, amount) for amount in column]) for column in columns]
    return record_of(shape, list(map(whole, totals)))


def _drawn(network: Network, dice: Dice, size: Gate, cards: Symbolic) -> Symbolic:
    circuit = network.circuit
    if dice.asked == "sum" and not isinstance(cards, Undetermined):
        raise NoRule
    deck = bags.as_bag(circuit, cards)
    copies = bags.tally(circuit, deck)
    if len(copies) > MOST_FACES:
        raise NoRule
    network.require(circuit.at_least(size, 0), lambda count: bad_draw(str(count)), size)
    is_enough = circuit.at_least(circuit.difference(deck.length, size), 0)
    network.require(is_enough, lambda count, left: deck_too_small(str(count), left), size, deck.length)
    wanted = circuit.greatest([size, circuit.zero])
    dealt = circuit.least([circuit.product(wanted, network.guard), circuit.total(copies.values())])
    counts = network.pool(dealt, list(copies), list(copies.values()), is_deck=True)
    hand = Bag(list(map(Segment, copies, counts)), wanted, wanted.high < 2, True)
    if dice.asked == "sum":
        return places.first(network, hand)
    if wanted.is_constant:
        hand.stretch = HandPart(Shuffle(network, list(copies), counts, wanted.low), 0, wanted.low)
    return hand
