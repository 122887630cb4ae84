"""Arranges a picture's panels, legends and notes, and gives the bytes of the file."""

import io
import math
import textwrap
import warnings
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dicewright.core.deadline import checkpoint
from dicewright.views.plot.marks import KINDS, Legend, fit, fit_ends
from dicewright.views.plot.panels import Panel, Picture

_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",  # text stays text, in whatever font the reader has for it
    "svg.hashsalt": "dicewright",  # the same odds give the same bytes
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
    "grid.color": "#dddddd",
    "hatch.linewidth": 0.6,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "lines.markersize": 5,
}
_LETTERS_PER_INCH = 9
_LEGEND_WIDTH = 56  # letters


def draw(picture: Picture, format: str) -> bytes:
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        file = io.BytesIO()
        unstamped = {"Date": None} if format == "svg" else {}
        _figure(picture).savefig(file, format=format, dpi=130, metadata={"Title": fit(picture.title, 300), **unstamped})
    return file.getvalue()


def _figure(picture: Picture) -> Figure:
    panels = picture.panels
    columns = 1 if len(panels) == 1 else 2 if len(panels) <= 8 else 3
    rows = math.ceil(len(panels) / columns)
    width = 8.5 if columns == 1 else 6.2 * columns
    height = max(map(_height, panels)) * rows + 0.7 + 0.2 * len(picture.notes)
    figure = Figure((width, height), layout="constrained")
    figure.suptitle(_wrapped(picture.title, width, 3), fontsize=13, fontweight="bold")
    if picture.notes:
        figure.supxlabel(_wrapped(" ".join(picture.notes), width * 1.4, 5), fontsize=9, color="#444444")
    keys = []
    for place, panel in enumerate(panels):
        checkpoint()
        axes = figure.add_subplot(rows, columns, place + 1)
        axes.set_title(_wrapped(panel.title, width / columns, 2))
        keys.append(KINDS[panel.kind](axes, panel))
    legends = [(panel.kind, [name for _, name in key]) for panel, key in zip(panels, keys, strict=True)]
    for place, (panel, key) in enumerate(zip(panels, keys, strict=True)):
        repeated = (place + 1) % columns and legends[place + 1 : place + 2] == [legends[place]]
        if panel.kind == "stacks" and not repeated:
            _legend(figure.axes[place], key, loc="center left", bbox_to_anchor=(1, 0.5), handleheight=1.5)
        elif panel.kind != "stacks" and (len(key) > 1 or (key and panel.kind == "bars")):
            lines = [_legend_text(name).split("\n") for _, name in key]
            across = max(1, int(width / columns * 11) // (max(len(line) for own in lines for line in own) + 8))
            _legend(figure.axes[place], key, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=across)
            tall = math.ceil(len(key) / across) * (3 + 11 * max(map(len, lines)))  # in points
            figure.axes[place].set_title(figure.axes[place].get_title(), pad=12 + tall)
    return figure


def _height(panel: Panel) -> float:
    """In inches, with room for a legend whose names are too long to stand side by side."""
    names = [_legend_text(series.name) for series in panel.series if panel.kind not in ("stacks", "grid")]
    legend = sum(0.04 + 0.15 * len(name.split("\n")) for name in names if len(name) > _LEGEND_WIDTH // 2)
    if panel.kind == "rows":
        return legend + min(14, max(2.4, 1.2 + len(panel.across.ticks) * (0.12 + 0.16 * len(panel.series))))
    return legend + 4.2


def _wrapped(text: str, inches: float, lines: int) -> str:
    return textwrap.fill(fit(text, 1000), int(inches * _LETTERS_PER_INCH), max_lines=lines, placeholder="...")


def _legend_text(name: str) -> str:
    return textwrap.fill(fit_ends(name or "no ruleset", 2 * _LEGEND_WIDTH), _LEGEND_WIDTH)


def _legend(axes: Axes, key: Legend, **placing: Any) -> None:
    legend = axes.legend([mark for mark, _ in key], ["name"] * len(key), handlelength=2.6, **placing)
    for text, (_, name) in zip(legend.get_texts(), key, strict=True):
        text.set_text(_legend_text(name))  # set afterwards, since a leading _ would hide the entry
