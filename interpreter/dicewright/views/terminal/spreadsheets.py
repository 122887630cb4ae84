"""Odds as CSV: one table with a row for each outcome, whatever was swept, compared or taken apart."""

import csv
import io
from collections.abc import Iterator, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

from dicewright.core.chances import fraction_text
from dicewright.views.terminal.outcomes import Outcomes, Result, View, answered, by_field
from dicewright.views.terminal.screen import Screen
from dicewright.views.terminal.values import result_text

_DIGITS = Context(prec=12)


def csv_lines(results: Sequence[Result], view: View, screen: Screen) -> list[str]:
    text = io.StringIO()
    rows = ([_cell(value, view, screen) for value in row] for row in _rows(results, view))
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().splitlines()


def _rows(results: Sequence[Result], view: View) -> Iterator[list[Any]]:
    parts, first, running = by_field(results, view), answered(results)[0], view.running or "at least"
    estimated = any(odds.samples for odds in answered(results))
    fields = any(field for field, _ in parts)
    names = [*results[0].sides, *first.given, *["field"] * fields]
    yield [
        *names,
        "value",
        "chance",
        running,
        *["low", "high"] * estimated,
        *["chance of condition"] * (first.when is not None),
    ]
    for field, part in parts:
        for sides, given, odds in part:
            if odds is None:
                continue
            heads, outcomes = [*sides.values(), *given.values(), *[field] * fields], Outcomes(odds)
            for at, value in enumerate(outcomes.values):
                total = outcomes.chance(at, at + 1, running) if odds.ordered else ""
                yield [
                    *heads,
                    value,
                    outcomes.chance(at, at + 1),
                    total,
                    *(odds.interval(value) if odds.samples else ("", "") * estimated),
                    *([] if odds.chance is None else [odds.chance]),
                ]


def _cell(value: Any, view: View, screen: Screen) -> str:
    if type(value) is int or type(value) is Fraction:
        return fraction_text(value) if view.fractions or value.denominator == 1 else _decimal(Fraction(value))
    text = screen.text(result_text(value))
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def _decimal(number: Fraction) -> str:
    """What is not certain is never rounded up to 1."""
    rounded = _DIGITS.divide(Decimal(number.numerator), Decimal(number.denominator))
    return str(_DIGITS.next_minus(rounded) if number < 1 == rounded else rounded)
