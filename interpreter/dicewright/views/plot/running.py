"""A chart of the chance of each value or more, or of each value or less."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from dicewright.api.distributions import Distribution, all_values
from dicewright.core.deadline import checkpoint
from dicewright.views.outcomes import bulk, label, sort_of
from dicewright.views.plot.panels import LARGEST, MOST_BARS, MOST_POINTS, MOST_SERIES, TAIL, Axis, DataSeries, Panel
from dicewright.views.running_totals import RunningTotals

_MOST_ROWS = 40


def running_panel(named: Sequence[tuple[str, Distribution]], title: str, what: str, running: str) -> Panel | None:
    """None if the outcomes have no order, or there is too much to draw. Of many numbers, only some are marked."""
    every = [odds for _, odds in named]
    if len(named) > _MOST_ROWS or not all(odds.ordered for odds in every):
        return None
    values, measure = all_values(every), f"chance of {running} this"
    if sort_of(every) == "number" and values[0] >= -LARGEST and values[-1] <= LARGEST:
        values = _spread_out(values, every)
        axis = Axis(what, list(map(label, values)), list(map(float, values)))
        series = [DataSeries(name, _of_numbers(odds, values, running)) for name, odds in named]
        kind = "bars" if len(named) == 1 and 1 < len(values) <= MOST_BARS else "lines"
    elif len(values) <= _MOST_ROWS:
        axis, totals = Axis(what, list(map(label, values))), RunningTotals(every, running)
        series = [DataSeries(name, [totals.of(odds, value) for value in values]) for name, odds in named]
        kind = "rows" if len(named) <= 2 else "lines"
    else:
        return None
    return Panel("grid" if len(named) > MOST_SERIES else kind, title, axis, measure, series)


def _spread_out(values: list[Any], every: Sequence[Distribution]) -> list[Any]:
    if len(values) > MOST_BARS:
        ends = [end for odds in every for end in bulk(odds, TAIL)]
        values = values[bisect_left(values, min(ends)) : bisect_right(values, max(ends))]
    step = -(-len(values) // MOST_POINTS)
    return [*values[:-1:step], values[-1]]


def _of_numbers(odds: Distribution, marks: list[Any], running: str) -> list[Fraction]:
    checkpoint()
    values, below = list(odds), [0, *accumulate(odds.weights)]
    if running == "at most":
        return [Fraction(below[bisect_right(values, mark)], below[-1]) for mark in marks]
    return [1 - Fraction(below[bisect_left(values, mark)], below[-1]) for mark in marks]
