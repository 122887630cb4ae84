"""The command's choice of chart, as data for the page to draw."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicewright.api.odds_tables import OddsTable
from dicewright.core.chances import decimal_text, percent
from dicewright.core.wording import shorten
from dicewright.views.outcomes import printable
from dicewright.views.plot.layout import caveat_notes, lay_out
from dicewright.views.plot.panels import DataSeries, Panel

_MOST_MARKS = 4_000
_LONGEST_NAME = 120


class ShownSeries(NamedTuple):
    """`texts` are the values in words, since a float cannot tell the very likely from the certain."""

    name: str
    values: Sequence[Fraction | None]
    texts: list[str]
    spread: Sequence[tuple[Fraction, Fraction] | None] | None


class ShownPanel(NamedTuple):
    kind: str
    title: str
    across: str
    ticks: list[str]
    numbers: list[float] | None
    measure: str
    series: list[ShownSeries]
    chances: bool
    shades: tuple[float, float]


class ShownChart(NamedTuple):
    """`notes` are about the drawing. The page words the `caveats` at more length, so only a saved chart has them."""

    title: str
    panels: list[ShownPanel]
    notes: list[str]
    caveats: list[str]


def chart_of(table: OddsTable, field: str | None, running: str | None) -> ShownChart:
    picture, caveats = lay_out(table, None, running), caveat_notes(table)
    notes, panels = [note for note in picture.notes if note not in caveats], picture.panels
    if sum(len(panel.series) * len(panel.across.ticks) for panel in panels) > _MOST_MARKS:
        notes, panels = ["There are too many cases to draw. Try fewer values."], []
    title, rulesets = picture.title, {cell.ruleset for cell in table.cells}
    if len(rulesets) == 1:
        title += rulesets.pop().removeprefix(table[0].ruleset or "")  # the options that were set
    title = printable(shorten(f"{title}: {field}" if field else title, 300))
    return ShownChart(title, list(map(_panel, panels)), [*map(printable, notes)], [*map(printable, caveats)])


def _panel(panel: Panel) -> ShownPanel:
    name, ticks, numbers = panel.across
    series = [_series(each, panel.chances) for each in panel.series]
    axis = _name(name), list(map(_name, ticks)), numbers
    return ShownPanel(panel.kind, _name(panel.title), *axis, _name(panel.measure), series, panel.chances, panel.shades)


def _series(series: DataSeries, are_chances: bool) -> ShownSeries:
    text_of = percent if are_chances else decimal_text
    texts = ["" if value is None else text_of(value) for value in series.values]
    return ShownSeries(_name(series.name), series.values, texts, series.spread)


def _name(text: str) -> str:
    return printable(shorten(text, _LONGEST_NAME))
