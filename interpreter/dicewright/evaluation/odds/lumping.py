"""Lumping: states of a Markov chain that have the same future become one (a probabilistic bisimulation).

A field can stay live and yet cease to matter, as a total does once it is beyond all that it is compared with. Classes
are found by hash-consing, one strongly connected component at a time, last to first. That takes one pass, where
partition refinement takes many, and may leave apart some states that could be one.
"""

from collections.abc import Hashable, Iterable, Mapping

from dicewright.core.budget import Budget
from dicewright.core.graphs import components
from dicewright.evaluation.odds.absorption import MatrixRow

_STATE_WORK, _EDGE_WORK = 40, 5


def representatives(rows: Mapping[int, MatrixRow], labels: Mapping[int, Hashable], budget: Budget) -> dict[int, int]:
    """The state that stands for each. Those with `labels` lead no further, and are alike if their labels are."""
    budget.spend(_EDGE_WORK * len(labels))
    first_with: dict[Hashable, int] = {}
    standing_for = {number: first_with.setdefault(label, number) for number, label in labels.items()}
    known: dict[Hashable, list[int]] = {}

    def onward(number: int) -> list[int]:
        return [target for target, _ in rows[number].weights if target not in standing_for]

    for members in components(rows, onward):
        budget.spend(sum([_STATE_WORK + _EDGE_WORK * len(rows[number].weights) for number in members]))
        leaving = {number: _ways_out(rows[number], standing_for) for number in members}
        members.sort(key=lambda number: leaving[number][0])  # so that like components have their members in like order
        places = {number: place for place, number in enumerate(members)}
        signature = tuple([(leaving[number], _ways_within(rows[number], places)) for number in members])
        standing_for.update(zip(members, known.setdefault(signature, members), strict=True))
    return standing_for


def merged_by(standing_for: Mapping[int, int], weights: Iterable[tuple[int, int]]) -> dict[int, int]:
    """The weight of each class. States that have none yet are left out."""
    merged: dict[int, int] = {}
    for number, weight in weights:
        if (target := standing_for.get(number)) is not None:
            merged[target] = merged.get(target, 0) + weight
    return merged


def _ways_out(row: MatrixRow, standing_for: Mapping[int, int]) -> tuple[tuple[tuple[int, int], ...], int, Hashable]:
    return tuple(sorted(merged_by(standing_for, row.weights).items())), row.total, row.caveats


def _ways_within(row: MatrixRow, places: Mapping[int, int]) -> Hashable:
    return frozenset([(places[target], weight) for target, weight in row.weights if target in places])
