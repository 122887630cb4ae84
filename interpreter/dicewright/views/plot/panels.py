"""What a picture holds, as plain data. Chances run from 0 to 1."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

MOST_SERIES = 8
MOST_BARS = 60
MOST_POINTS = 150
TAIL = Fraction(1, 10_000)  # the chance that may be left out at each end of many numbers
LARGEST = 10**15  # floats cannot tell neighbours apart beyond it


class DataSeries(NamedTuple):
    """None is a blank. `spread` is a low and a high for each value."""

    name: str
    values: Sequence[Fraction | None]
    spread: Sequence[tuple[Fraction, Fraction] | None] | None = None


class Axis(NamedTuple):
    """`numbers` is where the ticks stand, when they are numbers."""

    name: str
    ticks: list[str]
    numbers: list[float] | None = None


class Panel(NamedTuple):
    """Each series has one value for each tick of `across`. `kind` is a key of `marks.KINDS`.

    `shades` are the least and the greatest value of a grid's colours, which are alike in the grids that are compared.
    """

    kind: str
    title: str
    across: Axis
    measure: str
    series: list[DataSeries]
    chances: bool = True
    shades: tuple[float, float] = (0, 1)


class Picture(NamedTuple):
    title: str
    panels: list[Panel]
    notes: list[str]
