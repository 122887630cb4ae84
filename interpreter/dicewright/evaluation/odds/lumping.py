"""Lumping: states of a Markov chain that have the same future become one (a probabilistic bisimulation).

A field can stay live and yet cease to matter, as a total does once it is beyond all that it is compared with. Classes
are found by hash-consing, one strongly connected component at a time, last to first. That takes one pass, where
partition refinement takes many, and may leave apart some states that could be one.
"""

from collections.abc import Hashable, Iterable, Mapping

from dicewright.core.budget import Budget
from dicewright.core.graphs import components
from dicewright.evaluation.odds.absorption import MatrixRow
from dicewright.language.dice.pacing import ticking

_STATE_WORK, _EDGE_WORK = 10, 3


class Lumping:
    """`standing_for` has the state that stands for each. States are alike if their `labels` are, and any `rows`."""

    def __init__(self, rows: dict[int, MatrixRow], labels: Mapping[int, Hashable], budget: Budget) -> None:
        budget.spend(
            _STATE_WORK * len(rows) + _EDGE_WORK * (len(labels) + sum(len(row.weights) for row in rows.values()))
        )
        self.rows, self.labels, self.budget = rows, labels, budget
        self._first_with: dict[Hashable, int] = {}
        self._components: dict[Hashable, list[int]] = {}
        each = ((number, label) for number, label in ticking(labels.items(), budget.tick) if number not in rows)
        self.standing_for = {number: self._first_with.setdefault(label, number) for number, label in each}
        latest_first = ticking(list(reversed(rows)), budget.tick)  # this settles most, with no search
        for members in components([number for number in latest_first if not self._settle(number)], self._unsettled):
            budget.spend(sum([2 * (_STATE_WORK + _EDGE_WORK * len(rows[number].weights)) for number in members]))
            if not self._settle(members[0]):
                self._settle_together(members)
        self._first_with.clear()  # the classes may be kept for long
        self._components.clear()

    def merged(self, weights: Iterable[tuple[int, int]]) -> dict[int, int]:
        """The weight of each class. States that have none yet are left out."""
        merged: dict[int, int] = {}
        for number, weight in weights:
            if (target := self.standing_for.get(number)) is not None:
                merged[target] = merged.get(target, 0) + weight
        return merged

    def _unsettled(self, number: int) -> list[int]:
        return [target for target, _ in self.rows[number].weights if target not in self.standing_for]

    def _settle(self, number: int) -> bool:
        """Gives a state its class, if all that it leads to have theirs."""
        (weights, total, caveats, _), standing_for = self.rows[number], self.standing_for
        merged: dict[int, int] = {}
        for successor, weight in weights:
            if (target := standing_for.get(successor)) is None:
                return False
            merged[target] = merged.get(target, 0) + weight
        signature = self.labels[number], frozenset(merged.items()), total, caveats
        standing_for[number] = self._first_with.setdefault(signature, number)
        return True

    def _settle_together(self, members: list[int]) -> None:
        rows, tick = self.rows, self.budget.tick
        leaving = {
            number: tuple(sorted(self.merged(rows[number].weights).items())) for number in ticking(members, tick)
        }
        members.sort(key=leaving.__getitem__)  # so that like components have their members in like order
        places = {number: place for place, number in enumerate(members)}
        signature = []
        for number in ticking(members, tick):
            weights, total, caveats, _ = rows[number]
            within = frozenset([(places[target], weight) for target, weight in weights if target in places])
            signature.append((self.labels[number], leaving[number], within, total, caveats))
        self.standing_for.update(zip(members, self._components.setdefault(tuple(signature), members), strict=True))
