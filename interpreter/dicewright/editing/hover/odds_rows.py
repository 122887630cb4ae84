"""A distribution as a few rows. Values are grouped, never dropped, so the rows always add up to 100%."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, count, groupby
from typing import cast

from dicewright.core.chances import decimal_text, percent
from dicewright.core.deadline import checkpoint
from dicewright.core.display import brief
from dicewright.core.pmf import Pmf
from dicewright.core.text import Text
from dicewright.core.values import FALSE, Number, Record, Truth, Value, is_number
from dicewright.editing.hover.contents import OddsRow
from dicewright.evaluation.outcomes import marginal, moment
from dicewright.language.comparisons import ascending

MOST_ROWS = 12
_TAILS = (Fraction(0), Fraction(1, 100), Fraction(1, 20))  # the chance that a first or last row may gather
_WIDEST_VALUE = 32
_MOST_FIELDS = 12

_Row = tuple[str, int]


def most_telling(odds: Pmf[Value]) -> tuple[Value, Pmf[Value]]:
    """One field of records, with its odds: words tell most, then true or false, then numbers. Else None, and all."""
    records = [value for value in odds.weights if type(value) is Record]
    if len(records) < len(odds.weights):
        return None, odds
    one_of_each_shape = {record.shape: record for record in records}.values()
    shared = [key for key in records[0].keys()[:_MOST_FIELDS] if all(each.has(key) for each in one_of_each_shape)]
    return min(
        ((key, marginal(odds, key)) for key in shared), key=lambda pair: _dullness(pair[1]), default=(None, odds)
    )


def _dullness(odds: Pmf[Value]) -> tuple[bool, int]:
    sorts = {int if is_number(value) else type(value) for value in odds.weights} - {type(None)}
    telling: list[set[type]] = [{Text}, {Truth}, {int}]
    return len(odds.weights) == 1, telling.index(sorts) if sorts in telling else len(telling)


def mean_of(odds: Pmf[Value]) -> str | None:
    if not all(map(is_number, odds.weights)):
        return None
    mean = moment(cast("dict[Number, int]", odds.weights), odds.total, 1)
    if mean is None:
        return None
    text = decimal_text(mean)
    return text.rstrip("0").rstrip(".") if Fraction(text) == mean else text


def rows_of(odds: Pmf[Value]) -> list[OddsRow]:
    if all(map(is_number, odds.weights)):
        rows = _of_numbers(cast("dict[Number, int]", odds.weights), odds.total)
    else:
        rows = _of_others(odds.weights)
    return [OddsRow(label, percent(Fraction(weight, odds.total)), weight / odds.total) for label, weight in rows]


def _label(value: Value) -> str:
    return brief(value, _WIDEST_VALUE) or '""'


def _of_others(weights: dict[Value, int]) -> list[_Row]:
    """The likeliest, in their own order if they have one."""
    values = sorted(weights, key=weights.__getitem__, reverse=True)
    shown = values if len(values) <= MOST_ROWS else values[: MOST_ROWS - 1]
    words = [value for value in shown if type(value) is Text]
    numbers = sorted(value for value in shown if is_number(value))
    others = sorted((each for each in shown if type(each) is not Text and not is_number(each)), key=_is_false)
    in_order: list[Value] = [*numbers, *(words[place] for place in ascending(words)), *others]
    rows = [(_label(value), weights[value]) for value in in_order]
    if rest := values[len(shown) :]:
        rows.append((f"{len(rest):,} others", sum(weights[value] for value in rest)))
    return rows


def _is_false(value: Value) -> tuple[bool, bool]:
    return type(value) is not Truth, value is FALSE


def _of_numbers(weights: dict[Number, int], total: int) -> list[_Row]:
    """In bands of one width, which is as narrow as gathering the unlikely ends allows."""
    values = sorted(weights)
    if len(values) <= MOST_ROWS:
        return [(_label(value), weights[value]) for value in values]
    ends = [(_tail(values, weights, total * tail), _tail(values[::-1], weights, total * tail)) for tail in _TAILS]
    tries = ((low, high, _bands(values, low, len(values) - high, width)) for width in _widths() for low, high in ends)
    low, high, bands = next(each for each in tries if each[2])
    rows = [(_band_label(band), band) for band in bands]
    if low:
        rows.insert(0, (f"{_label(values[low - 1])} or less", values[:low]))
    if high:
        rows.append((f"{_label(values[-high])} or more", values[-high:]))
    return [(label, sum(weights[value] for value in band)) for label, band in rows]


def _tail(values: list[Number], weights: dict[Number, int], most: Fraction) -> int:
    """How many of the first values have no more than this weight. One alone is no tail."""
    running = accumulate(weights[value] for value in values)
    length = next(place for place, weight in enumerate(running) if weight * most.denominator > most.numerator)
    return length if length > 1 else 0


def _widths() -> Iterator[Number]:
    yield 0
    for power in count(-2):
        yield from (step * Fraction(10) ** power if power < 0 else step * 10**power for step in (1, 2, 5))


def _bands(values: list[Number], start: int, end: int, width: Number) -> list[list[Number]]:
    """Of the values between the tails. There are none if they would be too many. With no width, each is a band."""
    checkpoint()
    most, first = MOST_ROWS - (start > 0) - (end < len(values)), values[start]
    if not width:
        return [[value] for value in values[start:end]] if end - start <= most else []
    if values[end - 1] - first >= width * most:
        return []
    return [list(band) for _, band in groupby(values[start:end], key=lambda value: (value - first) // width)]


def _band_label(band: list[Number]) -> str:
    return _label(band[0]) if len(band) == 1 else f"{_label(band[0])} to {_label(band[-1])}"
