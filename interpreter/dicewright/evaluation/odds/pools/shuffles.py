"""The order of a hand, which is dealt only as far as it is read.

Given which cards a hand holds, its first few are a draw from those. So each place at which the hand is cut is one more
pool, drawn from the cards between the cuts on either side.
"""

from typing import NamedTuple

from dicewright.core.values import Value
from dicewright.evaluation.odds.pools.circuit import Gate
from dicewright.evaluation.odds.pools.network import Network
from dicewright.evaluation.odds.pools.symbolic import Bag, Segment


class Shuffle:
    def __init__(self, network: Network, cards: list[Value], counts: list[Gate], size: int) -> None:
        self.network, self.cards, self.is_dealt = network, cards, network.guard
        self.cuts = {0: [network.circuit.zero] * len(cards), size: counts}  # the copies of each card before a place

    def between(self, start: int, stop: int) -> list[Gate]:
        circuit, pairs = self.network.circuit, zip(self._before(start), self._before(stop), strict=True)
        return [circuit.within(circuit.difference(b, a), 0, min(stop - start, b.high)) for a, b in pairs]

    def _before(self, place: int) -> list[Gate]:
        if place not in self.cuts:
            circuit = self.network.circuit
            start, stop = max(cut for cut in self.cuts if cut < place), min(cut for cut in self.cuts if cut > place)
            size = circuit.product(self.is_dealt, circuit.constant(place - start))
            drawn = self.network.pool(size, self.cards, self.between(start, stop), is_deck=True)
            self.cuts[place] = [circuit.total(pair) for pair in zip(self.cuts[start], drawn, strict=True)]
        return self.cuts[place]


class HandPart(NamedTuple):
    shuffle: Shuffle
    start: int
    stop: int

    def part(self, start: int, stop: int) -> Bag:
        shuffle, start, stop = self.shuffle, min(self.start + start, self.stop), min(self.start + stop, self.stop)
        segments = list(map(Segment, shuffle.cards, shuffle.between(start, stop))) if start < stop else []
        length = shuffle.network.circuit.constant(stop - start)
        return Bag(segments, length, stop - start < 2, True, HandPart(shuffle, start, stop))
