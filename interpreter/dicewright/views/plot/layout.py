"""Chooses a picture for some distributions.

Questions that are compared share a chart if their outcomes are alike, and records are split by field. Each part
becomes a comparison of outcomes, or, when it was swept, lines (a chance or a mean), a grid (too many lines) or stacks
(words).
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from dicewright.api.distributions import Distribution
from dicewright.api.odds_tables import OddsTable
from dicewright.core.chances import decimal_text, percent
from dicewright.core.deadline import checkpoint
from dicewright.core.values import is_number
from dicewright.core.wording import listed, plural, shorten
from dicewright.views import outcomes
from dicewright.views.outcomes import label, what_was_cut
from dicewright.views.plot.panels import (
    LARGEST,
    MOST_BARS,
    MOST_POINTS,
    MOST_SERIES,
    TAIL,
    Axis,
    DataSeries,
    Panel,
    Picture,
)
from dicewright.views.plot.running import running_panel

MOST_PANELS = 12
_MOST_FIELDS = 4
_MOST_LAYERS = 12
_MOST_ROWS = 24
_LONGEST_SUBJECT = 100
_ZERO = Fraction(0)
_Figure = TypeVar("_Figure")


class PlottedOdds(NamedTuple):
    """`side` names its series: at first the ruleset, told apart from any of the same name. A blank has no `odds`."""

    question: str
    side: str
    given: dict[str, Any]
    odds: Distribution | None


def lay_out(distributions: Sequence[Distribution], title: str | None, running: str | None = None) -> Picture:
    """`running` is "at least" or "at most". It counts only where the outcomes have an order."""
    entries = _entries(distributions)
    questions: dict[str, list[PlottedOdds]] = {}
    for entry in entries:
        questions.setdefault(entry.question, []).append(entry)
    notes = caveat_notes(distributions)
    if blanks := len(entries) - len(distributions):
        notes.append(f"{plural(blanks, 'case')} that the rules refuse {'is' if blanks == 1 else 'are'} left blank.")
    is_comparison = isinstance(distributions, OddsTable) or any(each.label for each in distributions)
    charts = _charts(questions, is_comparison or len(questions) == len(entries) <= MOST_SERIES)
    panels: list[Panel] = []
    for heading, chart in charts[:MOST_PANELS]:
        for field, part in _by_field(chart, _MOST_FIELDS if len(charts) == 1 else 1, notes):
            checkpoint()
            named = _joined(heading, field), field or "result"
            totals = running and running_panel(_each_alone(part), *named, running)
            if totals and any(value is None for series in totals.series for value in series.values):
                notes.append("A gap is a value of another ladder, which has no sure place on this one.")
            panels += [totals] if totals else _panels(part, *named, notes)
    if len(panels) > MOST_PANELS or len(charts) > MOST_PANELS:
        notes.append(f"Only the first {MOST_PANELS} charts are shown.")
    if title is None:
        title = _title(distributions, list(questions), are_named=len(charts) == 1 or is_comparison)
    if (len(charts) == 1 or is_comparison) and (fixed := _settings(entries[0].given, _varying(entries))):
        notes.insert(0, f"With {fixed}.")
    return Picture(title, panels[:MOST_PANELS], list(dict.fromkeys(notes)))


def _title(distributions: Sequence[Distribution], questions: Sequence[str], are_named: bool) -> str:
    opening = "Estimated odds" if any(each.samples for each in distributions) else "Odds"
    subject = listed([shorten(text, 90) for text in questions], "and", 3)
    if len(questions) > 1 and (not are_named or len(subject) > _LONGEST_SUBJECT or len(questions) > 3):
        subject = plural(len(questions), "question" if are_named else "roll")
    rulesets = listed(dict.fromkeys(each.ruleset for each in distributions if each.ruleset), "and", 4)
    return f"{opening} of {subject}" + f" in {rulesets}" * bool(rulesets)


def _entries(distributions: Sequence[Distribution]) -> list[PlottedOdds]:
    if isinstance(distributions, OddsTable):
        entries = [PlottedOdds(cell.question, cell.ruleset, cell.given, cell.odds) for cell in distributions.cells]
        if list(map(id, _answered(entries))) == list(map(id, distributions)):  # it has not been edited, as a list can
            return entries
    keys = [(each.ruleset, each.label or each.expression, label(each.given)) for each in distributions]
    repeated = {key[0] for key, count in Counter(keys).items() if count > 1}
    seen: Counter[object] = Counter()
    entries = []
    for key, each in zip(keys, distributions, strict=True):
        seen[key] += 1
        side = f"{each.ruleset or key[1]} ({seen[key]})" if each.ruleset in repeated else each.ruleset
        entries.append(PlottedOdds(key[1], side or "", each.given, each))
    return entries


def _answered(entries: Sequence[PlottedOdds]) -> list[Distribution]:
    return [entry.odds for entry in entries if entry.odds is not None]


def _charts(questions: dict[str, list[PlottedOdds]], may_share: bool) -> list[tuple[str, list[PlottedOdds]]]:
    """Each chart's heading and entries. Where questions share one, they name its series."""
    groups: dict[Hashable, list[str]] = {}
    for question, own in questions.items():
        if answered := _answered(own):
            likeness = outcomes.sort_of(answered), frozenset(answered[0].fields)
            groups.setdefault(likeness if may_share else question, []).append(question)
    charts = []
    for names in groups.values():
        entries = [entry for name in names for entry in questions[name]]
        if len(names) == 1:
            charts.append((names[0] * (len(questions) > 1), entries))
        else:
            several = len({entry.side for entry in entries}) > 1
            charts.append(("", [each._replace(side=_joined(each.question, each.side * several)) for each in entries]))
    return charts


def caveat_notes(distributions: Sequence[Distribution]) -> list[str]:
    notes = []
    if samples := [each.samples for each in distributions if each.samples]:
        notes.append(f"Estimated from {plural(min(samples), 'roll')}: not exact.")
    kinds = {caveat.kind for each in distributions for caveat in each.caveats}
    if cutoff := max(each.cutoff for each in distributions):
        notes.append(f"Chance that {what_was_cut(kinds)} was cut short: {percent(cutoff, 4)}.")
    notes += ["A repeat can run out before its until holds."] * ("repeat" in kinds)
    notes += ["The first option of each choice is taken."] * ("choice" in kinds)
    for aim in dict.fromkeys(each.best for each in distributions if each.best):
        notes.append(f"Each choice is made for the {'greatest' if aim == 'max' else 'least'} mean.")
    for when in dict.fromkeys(each.when for each in distributions if each.when):
        chances = sorted(each.chance for each in distributions if each.when == when and each.chance)
        span = " to ".join(dict.fromkeys(map(percent, (chances[0], chances[-1]))))
        notes.append(f"Among the cases where {shorten(when, 90)} ({span} of all).")
    return notes


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _varying(entries: list[PlottedOdds]) -> dict[str, dict[str, Any]]:
    """The names that all were given and that take several values, each with its values by label."""
    shared = [name for name in entries[0].given if all(name in entry.given for entry in entries)]
    found = {name: {label(entry.given[name]): entry.given[name] for entry in entries} for name in shared}
    return {name: values for name, values in found.items() if len(values) > 1}


def _settings(given: dict[str, Any], but: Any) -> str:
    return _joined(*(f"{name} = {label(value)}" for name, value in given.items() if name not in but))


def _each_alone(entries: list[PlottedOdds]) -> list[tuple[str, Distribution]]:
    """Each that is not blank, by what tells it from the others."""
    fixed = entries[0].given.keys() - _varying(entries).keys()
    several = len({entry.side for entry in entries}) > 1
    return [(_joined(each.side * several, _settings(each.given, fixed)), each.odds) for each in entries if each.odds]


def _by_field(entries: list[PlottedOdds], most: int, notes: list[str]) -> Iterator[tuple[str, list[PlottedOdds]]]:
    group = _answered(entries)
    fields = outcomes.telling_fields(group, most)
    if most > 1 and (hidden := [name for name in outcomes.common_fields(group) if name not in fields]):
        notes.append(f"Fields not shown: {listed(hidden, 'and', 8)}.")
    for field in fields:
        yield field, [entry._replace(odds=entry.odds and entry.odds.field(field)) for entry in entries]
    if not fields:
        yield "", entries


def _panels(entries: list[PlottedOdds], title: str, what: str, notes: list[str]) -> list[Panel]:
    every = _answered(entries)
    sort = outcomes.sort_of(every)
    if sort == "number" and any(abs(value) > LARGEST for odds in every for value in odds):
        sort = "other"
    if varying := _varying(entries):
        return _sweep(entries, varying, sort, title, what, notes)
    named = [(entry.side, entry.odds) for entry in entries if entry.odds is not None]
    if len(named) > MOST_SERIES and sort in ("truth", "word"):
        return _stacks({("", ""): list(every)}, Axis("", [name for name, _ in named]), title)
    size = math.ceil(len(named) / math.ceil(len(named) / MOST_SERIES))  # so that the last chart is not left with one
    parts = [named[start : start + size] for start in range(0, len(named), size)]
    panels = [_numbers(part, title, what, notes) if sort == "number" else _rows(part, title, what) for part in parts]
    if any(series.spread for panel in panels for series in panel.series):
        notes.append("Whiskers, where drawn, are 95% confidence intervals.")
    return panels


def _rows(entries: list[tuple[str, Distribution]], title: str, what: str) -> Panel:
    order = outcomes.labels_in_order(odds for _, odds in entries)
    shown, rows = outcomes.likeliest(order, [outcomes.chances_of(odds) for _, odds in entries], _MOST_ROWS)
    series = []
    for (name, odds), row in zip(entries, rows, strict=True):
        values = [row.get(text, _ZERO) for text in shown]
        spread = None
        if odds.samples:
            known = {label(value): odds.interval(value) for value in odds if label(value) in row}
            spread = [known.get(text, (value, value)) for text, value in zip(shown, values, strict=True)]
        series.append(DataSeries(name, values, spread))
    return Panel("rows", title, Axis(what, shown), "chance", series)


def _numbers(entries: list[tuple[str, Distribution]], title: str, what: str, notes: list[str]) -> Panel:
    values = sorted({value for _, odds in entries for value in odds})
    if len(values) > MOST_BARS:
        ends = [end for _, odds in entries for end in outcomes.bulk(odds, TAIL)]
        low, high = min(ends), max(ends)
        if 0 < 4 * (high - low) < 3 * (values[-1] - values[0]):
            whole = f"Results run from {values[0]} to {values[-1]}"
            notes.append(f"{whole}; the ends, with at most {percent(TAIL)} each, are left out.")
            values = [value for value in values if low <= value <= high]
    span = Fraction(values[-1] - values[0])
    gap = Fraction(min((after - before for before, after in pairwise(values)), default=1))
    even = all((value - values[0]) * gap.denominator % gap.numerator == 0 for value in values)
    if len(values) == 1 or (len(values) <= _MOST_ROWS and (span > gap * MOST_BARS or not even)):
        return _rows(entries, title, what)
    width, measure = gap, "chance"
    if not even or span > gap * MOST_POINTS:
        width = gap * outcomes.round_step(span / gap, MOST_BARS) if even else outcomes.round_step(span, MOST_BARS)
        measure = f"chance in each range of {float(width):g}"
    count = span // width + 1
    places = [values[0] + width * place + (width - gap * even) / 2 for place in range(count)]
    series = []
    for side, odds in entries:
        weights, total = [0] * count, sum(odds.weights)
        for value, weight in zip(odds, odds.weights, strict=True):
            if values[0] <= value <= values[-1]:
                weights[(value - values[0]) * width.denominator // width.numerator] += weight
        sums = [Fraction(weight, total) for weight in weights]
        whiskers = odds.samples and even and width == gap
        name = _joined(side, f"mean {Decimal(decimal_text(odds.mean or 0)):,}")
        series.append(DataSeries(name, sums, list(map(odds.interval, places)) if whiskers else None))
    kind = "bars" if len(entries) == 1 or count * len(entries) <= 40 else "lines"
    return Panel(kind, title, Axis(what, list(map(label, places)), list(map(float, places))), measure, series)


def _sweep(
    entries: list[PlottedOdds], varying: dict[str, dict[str, Any]], sort: str, title: str, what: str, notes: list[str]
) -> list[Panel]:
    def countable(name: str) -> bool:
        return all(is_number(value) and -LARGEST <= value <= LARGEST for value in varying[name].values())

    swept = max(varying, key=lambda name: (countable(name), len(varying[name])))
    others = [name for name in varying if name != swept]
    several = len({entry.side for entry in entries}) > 1
    lines: dict[tuple[str, str], dict[str, Distribution | None]] = {}
    for entry in entries:
        key = entry.side * several, _settings({name: entry.given[name] for name in others}, ())
        lines.setdefault(key, {})[label(entry.given[swept])] = entry.odds
    ticks = sorted(varying[swept], key=varying[swept].__getitem__) if countable(swept) else list(varying[swept])
    if 2 * len(entries) <= len(lines) * len(ticks):  # hardly a grid, so each stands alone
        alone = [e._replace(side=_joined(e.side * several, _settings(e.given, ())), given={}) for e in entries]
        return _panels(alone, title, what, notes)
    axis = Axis(swept, ticks, [float(varying[swept][tick]) for tick in ticks] if countable(swept) else None)
    rows = {key: [line.get(tick) for tick in ticks] for key, line in lines.items()}
    if sort not in ("truth", "number"):
        return _stacks(rows, axis, title)
    truth = sort == "truth"
    measure = f"chance of {'true' if what == 'result' else what}" if truth else f"mean {what}"
    values = {
        key: _figures(row, lambda odds: odds.get(True, _ZERO) if truth else odds.mean or _ZERO)
        for key, row in rows.items()
    }
    if len(rows) > MOST_SERIES:
        grids: dict[str, list[DataSeries]] = {}
        for (side, settings), row in values.items():
            grids.setdefault(side * bool(others), []).append(DataSeries(settings or side, row))
        known = [float(value) for row in values.values() for value in row if value is not None]
        shades = (0, 1) if truth else (min(known), max(known))
        return [Panel("grid", _joined(title, side), axis, measure, grid, truth, shades) for side, grid in grids.items()]
    series = [DataSeries(_joined(*key), row) for key, row in values.items()]
    if not truth and len(series) == 1:
        spread = _figures(next(iter(rows.values())), lambda odds: outcomes.bulk(odds, Fraction(1, 10)))
        series = [series[0]._replace(spread=spread)]
        notes.append("The shading at a mean holds at least the middle 80% of results.")
    return [Panel("lines", title, axis, measure, series, truth)]


def _figures(row: Sequence[Distribution | None], figure: Callable[[Distribution], _Figure]) -> list[_Figure | None]:
    checkpoint()
    return [None if odds is None else figure(odds) for odds in row]


def _stacks(rows: dict[tuple[str, str], list[Distribution | None]], axis: Axis, title: str) -> list[Panel]:
    every = [odds for row in rows.values() for odds in row if odds is not None]
    order, chances = outcomes.likeliest(
        outcomes.labels_in_order(every), list(map(outcomes.chances_of, every)), _MOST_LAYERS
    )
    panels, remaining = [], iter(chances)
    for key, row in rows.items():
        columns = _figures(row, lambda _: next(remaining))
        series = [
            DataSeries(text, [None if column is None else column.get(text, _ZERO) for column in columns])
            for text in order
        ]
        panels.append(Panel("stacks", _joined(title, *key), axis, "chance", series))
    return panels
