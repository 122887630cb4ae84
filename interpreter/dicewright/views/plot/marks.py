"""Draws one panel. Series differ in pattern, marker or lightness as well as in colour."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from dicewright.core.chances import decimal_text, percent
from dicewright.core.wording import shorten
from dicewright.views.outcomes import printable
from dicewright.views.plot.panels import DataSeries, Panel

Legend = list[tuple[Any, str]]  # what the legend shows: a mark and its name

_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#555555", "#B8A800")  # after Okabe-Ito
_HATCHES = ("", "///", "...", "\\\\\\", "xxx", "---", "ooo", "|||")
_MARKERS = "os^Dv<P*"
_DASHES = ("-", "--", "-.", ":")
_MOST_LABELS = 21
_MOST_WORDS = 40


def fit(text: str, most: int) -> str:
    return printable(shorten(text, most))


def fit_ends(name: str, most: int) -> str:
    """A long name loses its middle, since the names of series often differ only at the end."""
    text, half = " ".join(name.split()), (most - 5) // 2
    return printable(text if len(text) <= most else f"{text[:half]} ... {text[-half:]}")


def _fill(place: int) -> dict[str, Any]:
    return {"color": _COLOURS[place], "hatch": _HATCHES[place], "edgecolor": "white", "linewidth": 0}


def _percents() -> FuncFormatter:
    return FuncFormatter(lambda chance, _: f"{round(chance * 100, 9):g}%")


def _floats(values: Sequence[Fraction | None], blank: float = math.nan) -> list[float]:
    return [blank if value is None else float(value) for value in values]


def _ends(series: DataSeries, side: int) -> list[float]:
    return _floats([ends and ends[side] for ends in series.spread or ()])


def _bar_labels(series: DataSeries) -> list[str]:
    return ["" if value is None else percent(value, 1) for value in series.values]


def _whiskers(series: DataSeries) -> list[list[float]] | None:
    if series.spread is None:
        return None
    values = _floats(series.values)
    return [[abs(value - end) for value, end in zip(values, _ends(series, side), strict=True)] for side in (0, 1)]


def _name_ticks(axes: Axes, panel: Panel) -> None:
    """For a panel whose columns stand at 0, 1, 2 and so on."""
    most = _MOST_LABELS if panel.across.numbers else _MOST_WORDS
    places = range(0, len(panel.across.ticks), math.ceil(len(panel.across.ticks) / most))
    texts = [fit_ends(panel.across.ticks[place], 31) for place in places]
    slanted: dict[str, Any] = {"rotation": 45, "fontsize": 8, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(places, texts, **(slanted if max(map(len, texts)) * len(texts) > 50 else {}))
    axes.set_xlabel(fit(panel.across.name, 60))


def _number_ticks(axes: Axes, panel: Panel, numbers: list[float]) -> None:
    if len(numbers) <= 16 and max(map(len, panel.across.ticks)) <= 3 and numbers[-1] - numbers[0] < 2 * len(numbers):
        axes.set_xticks(numbers, panel.across.ticks)
    else:
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=numbers[-1] - numbers[0] > 3))
    axes.set_xlabel(fit(panel.across.name, 60))


def _measure(axes: Axes, panel: Panel) -> None:
    axes.set_ylabel(fit(panel.measure, 40))
    axes.grid(axis="y")
    if panel.chances:
        axes.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(_percents())
        axes.set_ylim(bottom=0)


def _bars(axes: Axes, panel: Panel) -> Legend:
    numbers = panel.across.numbers or []
    width = min(after - before for before, after in pairwise(numbers)) * 0.85 / len(panel.series)
    key: Legend = []
    for place, series in enumerate(panel.series):
        shift = (place - (len(panel.series) - 1) / 2) * width
        bars = axes.bar(
            [x + shift for x in numbers], _floats(series.values), width, yerr=_whiskers(series), **_fill(place)
        )
        if len(numbers) * len(panel.series) <= 16:
            axes.bar_label(bars, _bar_labels(series), padding=2, fontsize=8)
        key.append((bars, series.name))
    axes.margins(y=0.1)
    _number_ticks(axes, panel, numbers)
    _measure(axes, panel)
    return key


def _rows(axes: Axes, panel: Panel) -> Legend:
    places, height = range(len(panel.across.ticks)), 0.8 / len(panel.series)
    key: Legend = []
    for place, series in enumerate(panel.series):
        shift = (place - (len(panel.series) - 1) / 2) * height
        bars = axes.barh(
            [y + shift for y in places], _floats(series.values), height, xerr=_whiskers(series), **_fill(place)
        )
        axes.bar_label(bars, _bar_labels(series), padding=3, fontsize=8)
        key.append((bars, series.name))
    axes.set_yticks(places, [fit(text, 30) for text in panel.across.ticks])
    axes.set(xlabel=panel.measure, ylabel=fit(panel.across.name, 30), ylim=(len(places) - 0.4, -0.6))
    axes.margins(x=0.12)
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(_percents())
    axes.grid(axis="x")
    return key


def _lines(axes: Axes, panel: Panel) -> Legend:
    """Points are joined only where there are values between them."""
    numbers = panel.across.numbers
    key: Legend = []
    for place, series in enumerate(panel.series):
        shift = (place - (len(panel.series) - 1) / 2) * 0.07
        xs = numbers or [x + shift for x in range(len(series.values))]
        style: dict[str, Any] = {"color": _COLOURS[place], "marker": _MARKERS[place], "clip_on": False}
        style |= {"linestyle": _DASHES[place % 4], "markevery": len(xs) // 30 + 1} if numbers else {"linestyle": ""}
        key.append((axes.plot(xs, _floats(series.values), **style)[0], series.name))
        if series.spread:
            lows, highs = _ends(series, 0), _ends(series, 1)
            if numbers and not panel.chances:
                axes.fill_between(xs, lows, highs, color=_COLOURS[place], alpha=0.15, linewidth=0)
            else:
                axes.vlines(xs, lows, highs, color=_COLOURS[place], alpha=0.35, linewidth=1 if numbers else 10)
        if len(panel.series) == 1 and len(xs) <= 13:
            for x, value in zip(xs, series.values, strict=True):
                if value is None:
                    continue
                text = percent(value, 1) if panel.chances else decimal_text(value)
                axes.annotate(text, (x, float(value)), (0, 7), textcoords="offset points", ha="center", fontsize=8)
    axes.margins(y=0.08)
    if numbers:
        axes.update_datalim([(numbers[0], 0), (numbers[-1], 0)], updatey=False)  # though the ends may be blank
        _number_ticks(axes, panel, numbers)
    else:
        _name_ticks(axes, panel)
        axes.set_xlim(-0.5, len(panel.across.ticks) - 0.5)
    _measure(axes, panel)
    return key


def _ink(colour: Any) -> str:
    """Black or white, whichever shows on a colour."""
    return "black" if 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2] > 0.5 else "white"


def _stacks(axes: Axes, panel: Panel) -> Legend:
    """The layers run from dark to light, in the legend's order, and every other one is hatched."""
    count = len(panel.across.ticks)
    floor = [0.0] * count
    key: Legend = []
    for place, series in enumerate(panel.series):
        colour = colormaps["viridis"](0.1 + 0.87 * place / max(1, len(panel.series) - 1))
        style: dict[str, Any] = {"facecolor": colour, "edgecolor": "white", "hatch": ("", "//", "", "\\\\")[place % 4]}
        heights = _floats(series.values, blank=0)
        top = [low + height for low, height in zip(floor, heights, strict=True)]
        mark: Any
        if count > 40:
            mark = axes.fill_between(range(count), floor, top, linewidth=0, **style)
        else:
            mark = axes.bar(range(count), heights, 0.86, bottom=floor, linewidth=0.5, **style)
        for x, value in enumerate(series.values if count <= 13 else []):
            if value is not None and value >= 0.055:
                box = {"facecolor": colour, "linewidth": 0, "pad": 1}
                y = (floor[x] + top[x]) / 2
                axes.text(x, y, percent(value, 0), ha="center", va="center", fontsize=8, color=_ink(colour), bbox=box)
        key.append((mark, series.name))
        floor = top
    _name_ticks(axes, panel)
    _measure(axes, panel)
    axes.margins(x=0.01)
    axes.set_ylim(0, 1)
    return key[::-1]


def _grid(axes: Axes, panel: Panel) -> Legend:
    cells = [_floats(series.values) for series in panel.series]
    limits: dict[str, Any] = {"vmin": panel.shades[0], "vmax": panel.shades[1]}
    image = axes.imshow(cells, cmap="viridis", aspect="auto", origin="lower", interpolation="nearest", **limits)
    axes.figure.colorbar(image, label=fit(panel.measure, 40), format=_percents() if panel.chances else None)
    places = range(0, len(cells), math.ceil(len(cells) / _MOST_LABELS))
    axes.set_yticks(places, [fit_ends(panel.series[place].name, 40) for place in places])
    if len(cells) <= _MOST_LABELS and len(cells[0]) <= 13:
        shades: Any = image.get_array()
        colours: Any = image.to_rgba(shades)
        for y, series in enumerate(panel.series):
            for x, value in enumerate(series.values):
                if value is None:
                    continue
                text = percent(value, 0) if panel.chances else decimal_text(value, 1)
                axes.text(x, y, text, ha="center", va="center", fontsize=7, color=_ink(colours[y][x]))
    _name_ticks(axes, panel)
    return []


KINDS: dict[str, Callable[[Axes, Panel], Legend]] = {
    "bars": _bars,
    "rows": _rows,
    "lines": _lines,
    "stacks": _stacks,
    "grid": _grid,
}
