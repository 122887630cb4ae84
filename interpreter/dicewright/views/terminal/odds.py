"""The tables that answer a question of odds."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count, groupby
from typing import NamedTuple

from dicewright.api.distributions import Distribution
from dicewright.core.chances import decimal_text, percent
from dicewright.core.wording import listed, plural
from dicewright.views.terminal.notes import notes_on
from dicewright.views.terminal.outcomes import Outcomes, Result, View, answered, by_field
from dicewright.views.terminal.sweeps import comparing_tables
from dicewright.views.terminal.tables import Paragraph, TextTable
from dicewright.views.terminal.values import result_text, value_text

_SHORT = 40  # rows; a longer table folds its unlikely ends
_LONG = 100  # rows; a longer table puts its numbers in bands, or lists only the likeliest values
_LONGEST_NAME = 40  # of a question, in a table
_UNLIKELY = 10_000  # one in this many


class _OutcomeLine(NamedTuple):
    label: str
    start: int
    stop: int


def odds_blocks(results: Sequence[Result], view: View, title: str | None = None) -> list[Paragraph]:
    headings = [title, None if "question" in results[0].sides else answered(results)[0].label]
    return [*filter(None, headings), *outcome_tables(results, view), *notes_on(_with_short_names(results)[0], view)]


def outcome_tables(results: Sequence[Result], view: View) -> list[Paragraph]:
    """A record's lists, such as its single dice, have so many values that they would bury its other fields."""
    results, key = _with_short_names(results)
    blocks: list[Paragraph] = [TextTable(["", "question"], key)] if key else []
    parts = by_field(results, view)
    lists = [field for field, part in parts if any(type(value) is tuple for odds in answered(part) for value in odds)]
    left_out = [] if view.every or len(lists) == len(parts) else list(filter(None, lists))
    for field, part in parts:
        if field in left_out:
            continue
        if len(results) == 1 and not part[0].given:
            blocks.append(_table(answered(part)[0], field or "value", view))
        else:
            blocks += comparing_tables(part, field, view)
    if left_out:
        blocks.append(f"{view.switches.every} also shows {listed(left_out, 'and')}.")
    return blocks


def _with_short_names(results: Sequence[Result]) -> tuple[Sequence[Result], list[list[str]]]:
    """A question whose name is too long to head a column goes by its number. The rows of the key come second."""
    names = dict.fromkeys(result.sides.get("question", "") for result in results)
    short = {name: f"#{number}" for number, name in enumerate(names, 1) if len(name) > _LONGEST_NAME}
    renamed = []
    for result in results:
        number = short.get(result.sides.get("question", ""))
        renamed.append(result._replace(sides=result.sides | {"question": number}) if number else result)
    return renamed, [[number, name] for name, number in short.items()]


def _table(odds: Distribution, heading: str, view: View) -> TextTable:
    outcomes = Outcomes(odds)
    rows = _rows(outcomes, view)
    chances = [outcomes.chance(row.start, row.stop) for row in rows]
    columns = {"chance": [*map(view.chance_text, chances)]}
    if view.fractions:
        columns = {"chance": [*map(percent, chances)], "exactly": columns["chance"]}
    if odds.samples:
        columns["95% interval"] = [_interval_text(outcomes, row) for row in rows]
    if odds.ordered:
        running = view.running or "at least"
        totals = [outcomes.chance(row.start, row.stop, running) for row in rows]
        columns[running] = [*map(view.chance_text, totals)]
        chances = totals if view.running else chances
    notes = [_summary(odds, view)] if odds.ordered else []
    if len(rows) < len(odds):
        rest = 1 - sum(outcomes.chance(row.start, row.stop) for row in rows)
        others = f" The other {plural(len(odds) - len(rows), 'value')} share {percent(rest)}." if rest else ""
        notes.append(f"{view.switches.every} lists each of the {len(odds):,} values.{others}")
    most = max(chances)
    cells = list(zip((row.label for row in rows), *columns.values(), strict=True))
    return TextTable([heading, *columns], cells, bars=[chance / most for chance in chances], notes=notes)


def _interval_text(outcomes: Outcomes, row: _OutcomeLine) -> str:
    return " to ".join(map(percent, outcomes.odds.interval(outcomes.values[row.start]))) * (row.stop - row.start == 1)


def _summary(odds: Distribution, view: View) -> str:
    median = f"median {value_text(odds.median)}"
    if odds.mean is None or odds.deviation is None:
        return median
    return f"mean {view.number_text(odds.mean)}, spread {decimal_text(odds.deviation)}, {median}"


def _rows(outcomes: Outcomes, view: View) -> list[_OutcomeLine]:
    places: Sequence[int] = range(len(outcomes.values))
    if not view.every and len(places) > _SHORT and outcomes.odds.mean is not None:
        return _folded(outcomes)
    if not view.every and len(places) > _LONG:
        places = sorted(sorted(places, key=lambda at: -outcomes.weights[at])[:_SHORT])
    return [_OutcomeLine(result_text(outcomes.values[at]), at, at + 1) for at in places]


def _folded(outcomes: Outcomes) -> list[_OutcomeLine]:
    """Numbers, with one row for each unlikely end, and in bands if the rest are still too many."""
    values, below, total = outcomes.values, outcomes.below, outcomes.total
    places = range(len(values))
    likely = [at for at in places if min(below[at + 1], total - below[at]) * _UNLIKELY >= total]
    start = likely[0] if likely[0] > 1 else 0
    stop = likely[-1] + 1 if likely[-1] + 2 < len(values) else len(values)
    step = _band(values[stop - 1] - values[start]) if stop - start > _LONG else None
    rows = [_OutcomeLine(f"{values[start - 1]} or less", 0, start)] if start else []
    for _, band in groupby(range(start, stop), lambda at: -(-values[at] // step) if step else at):
        first, *rest = band
        label = f"{values[first]} to {values[rest[-1]]}" if rest else str(values[first])
        rows.append(_OutcomeLine(label, first, first + len(rest) + 1))
    return rows + ([_OutcomeLine(f"{values[stop]} or more", stop, len(values))] if stop < len(values) else [])


def _band(span: Fraction) -> Fraction:
    """The smallest round width that covers the span in a short table."""
    widths = (lead * Fraction(10) ** power for power in count(-6) for lead in (1, 2, 5))
    return next(width for width in widths if width * _SHORT >= span)
