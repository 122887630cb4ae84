"""The everyday cases of a changed rule as a small table in words, for the terminal and the book alike."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from dicewright.api.diffs import Comparison, EverydayCases
from dicewright.core.chances import decimal_text, percent
from dicewright.core.wording import listed, plural, shorten
from dicewright.views.labels import as_label
from dicewright.views.terminal.values import result_text

MOST_CASES = 13
MOVE_HEADINGS = ("before", "after", "points")
_MOST_COLUMNS = 4
_MOST_UNMOVED = 4


class CasesTable(NamedTuple):
    """Without a `header`, each row is a case and a phrase about it. `subject` follows the rule's name in a title."""

    rule: str
    subject: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str]


def is_fixed(comparison: Comparison) -> bool:
    return len(comparison.before) == len(comparison.after) == 1


def was_and_now(comparison: Comparison) -> str:
    was, now = (shorten(result_text(next(iter(side))), 200) for side in comparison)
    return f"was {was}, now {now}" if comparison.distance else f"{now}, as before"


def points(change: Fraction, places: int = 2) -> str:
    return "+" * (change > 0) + "-" * (change < 0) + percent(abs(change), places).removesuffix("%")


def _measure_of(comparisons: Sequence[Comparison]) -> Literal["value", "chance of true", "average", "each result"]:
    """The simplest figure that shows how all of them moved."""
    if all(map(is_fixed, comparisons)):
        return "value"
    if all(isinstance(value, bool) for each in comparisons for side in each for value in side):
        return "chance of true"
    means = [(each.before.mean, each.after.mean) for each in comparisons]
    if all(before != after and None not in (before, after) for before, after in means):
        return "average"
    return "each result"


def cases_table(cases: EverydayCases, most: int | None = MOST_CASES) -> CasesTable:
    shown, field = cases.comparisons[:most], as_label(cases.field or "")
    axis = as_label(next(iter(shown[0].given), ""))
    labels = [result_text(next(iter(each.given.values()), "")) for each in shown]
    notes = [f"No change for {axis} {still}."] if (still := _unmoved(cases.unmoved)) else []
    if left_out := len(cases.comparisons) - len(shown):
        notes.append(f"It also changes in {plural(left_out, 'other case')}.")
    measure = _measure_of(shown)
    if measure == "value":
        subject, header, rows = field, [], [[_arguments(each.given), was_and_now(each)] for each in shown]
    elif measure == "chance of true":
        subject, header = f"chance of {field or 'true'}", [axis, *MOVE_HEADINGS]
        rows = [[label, *_chances(each, True)] for label, each in zip(labels, shown, strict=True)]
    elif measure == "average":
        subject, header = f"average {field or 'result'}", [axis, "before", "after"]
        rows = [[label, *(decimal_text(s.mean or 0) for s in each)] for label, each in zip(labels, shown, strict=True)]
    elif len(shown) == 1:
        outcomes, notes = _moved_outcomes(shown, most), notes + _more_outcomes(shown, most)
        subject, header = "chance of each result", [field or "result", *MOVE_HEADINGS]
        rows = [[shorten(result_text(value)), *_chances(shown[0], value)] for value in outcomes]
        cases, axis = cases._replace(held=shown[0].given | cases.held), ""
    else:
        outcomes, notes = _moved_outcomes(shown, _MOST_COLUMNS), notes + _more_outcomes(shown, _MOST_COLUMNS)
        subject, header = "chance of each result", [axis, *(shorten(result_text(value), 30) for value in outcomes)]
        rows = [
            [label, *(_arrow(each, value) for value in outcomes)] for label, each in zip(labels, shown, strict=True)
        ]
    if header and not header[0]:
        header, rows = header[1:], [row[1:] for row in rows]
    subject += f" by {axis}" if header and axis else ""
    subject = f": {subject}" * bool(subject) + f" ({_arguments(cases.held)})" * bool(cases.held)
    return CasesTable(cases.rule, subject, header, rows, notes)


class Shift(NamedTuple):
    """`lengths` are those of its two bars, out of 1. A result that is certain has none."""

    label: str
    before: str
    after: str
    change: str
    lengths: tuple[Fraction, Fraction] | None


class ShiftChart(NamedTuple):
    rule: str
    subject: str
    shifts: list[Shift]
    notes: list[str]


def shift_chart(cases: EverydayCases) -> ShiftChart:
    """The figures of `cases_table`, each pair on a line of its own."""
    table, shown = cases_table(cases), cases.comparisons[:MOST_CASES]
    labels = [_case_label(each.given) for each in shown]
    means = [(each.before.mean or Fraction(0), each.after.mean or Fraction(0)) for each in shown]
    measure, shifts = _measure_of(shown), []
    if measure == "value":
        for label, each in zip(labels, shown, strict=True):
            was, now = (shorten(result_text(next(iter(side))), 200) for side in each)
            shifts.append(Shift(label, was, now, "", None))
    elif measure == "average":
        figures = [Fraction(0), *(mean for pair in means for mean in pair)]
        least, most = min(figures), max(figures)
        for label, (was_mean, now_mean) in zip(labels, means, strict=True):
            change = "+" * (now_mean > was_mean) + decimal_text(now_mean - was_mean)
            lengths = (was_mean - least) / (most - least), (now_mean - least) / (most - least)
            shifts.append(Shift(label, decimal_text(was_mean), decimal_text(now_mean), change, lengths))
    elif measure == "chance of true":
        shifts = [_shift(label, each, True) for label, each in zip(labels, shown, strict=True)]
    else:
        outcomes = _moved_outcomes(shown, MOST_CASES if len(shown) == 1 else _MOST_COLUMNS)
        for label, each in zip(labels, shown, strict=True):
            case = f"{label}: " if len(shown) > 1 else ""
            found = [_shift(case + shorten(result_text(value), 30), each, value) for value in outcomes]
            shifts += [shift for shift in found if shift.change != "0"]
    return ShiftChart(as_label(cases.rule), table.subject, shifts, table.notes)


def _case_label(given: dict[str, Any]) -> str:
    """A lone word speaks for itself."""
    values = list(given.values())
    return values[0] if len(values) == 1 and isinstance(values[0], str) else _arguments(given)


def _shift(label: str, comparison: Comparison, value: Any) -> Shift:
    before, after, change = _chances(comparison, value)
    lengths = comparison.before.get(value, Fraction(0)), comparison.after.get(value, Fraction(0))
    return Shift(label, before, after, change, lengths)


def _arguments(given: dict[str, Any]) -> str:
    def phrase(name: str, value: Any) -> str:
        return f"{'' if value else 'not '}{name}" if isinstance(value, bool) else f"{name} {result_text(value)}"

    return ", ".join(phrase(as_label(name), value) for name, value in given.items())


def _chances(comparison: Comparison, value: Any) -> list[str]:
    before, after = (side.get(value, Fraction(0)) for side in comparison)
    return [percent(before, 1), percent(after, 1), points(after - before, 1)]


def _arrow(comparison: Comparison, value: Any) -> str:
    before, after, change = _chances(comparison, value)
    return after if change == "0" else f"{before} → {after}"


def _moves(comparisons: Sequence[Comparison]) -> dict[str, tuple[Any, Fraction]]:
    """Each outcome whose chance moved, and how far in all, by its text. They keep the order in which they come."""
    moves: dict[str, tuple[Any, Fraction]] = {}
    for comparison in comparisons:
        for value, before, after in comparison.shifts:
            _, so_far = moves.get(text := result_text(value), (value, Fraction(0)))
            moves[text] = value, so_far + abs(after - before)
    return {text: move for text, move in moves.items() if move[1]}


def _moved_outcomes(comparisons: Sequence[Comparison], most: int | None) -> list[Any]:
    moves = _moves(comparisons)
    greatest = set(sorted(moves, key=lambda text: -moves[text][1])[:most])
    return [value for text, (value, _) in moves.items() if text in greatest]


def _more_outcomes(comparisons: Sequence[Comparison], most: int | None) -> list[str]:
    left_out = 0 if most is None else len(_moves(comparisons)) - most
    return [f"{plural(left_out, 'other result')} moved no further."] if left_out > 0 else []


def _unmoved(values: list[Any]) -> str:
    """Nothing is said of many, unless they are a run of numbers."""
    is_run = all(type(value) is int for value in values) and all(b == a + 1 for a, b in pairwise(values))
    if is_run and len(values) > 2:
        return f"{values[0]} to {values[-1]}"
    return listed(map(result_text, values)) if len(values) <= _MOST_UNMOVED else ""
