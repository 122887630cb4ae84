"""What a hover holds. All of its text is plain, and much of it is the author's own."""

from typing import NamedTuple

from dicewright.editing.extents import Extent


class OddsRow(NamedTuple):
    """`percent` is the exact chance, rounded for reading. `chance` is for drawing."""

    value: str
    percent: str
    chance: float


class HoverOdds(NamedTuple):
    """The odds `of` an expression, `given` the values that it needs, such as "skill 2". The rows add up to 100%."""

    of: str
    given: list[str]
    mean: str | None
    rows: list[OddsRow]
    notes: list[str]


class Hover(NamedTuple):
    """The `title` is a name or a signature, and `sort` says what it is: "rule", "rung of success".

    `facts` are labelled lines, such as its type, its parameters or the cells of its row. `base` is its value before
    the house rule changed it, and `inherited_from` is the ruleset that first defined it, if that is another.
    """

    extent: Extent
    title: str
    sort: str = ""
    doc: str | None = None
    facts: tuple[tuple[str, str], ...] = ()
    odds: HoverOdds | None = None
    base: str | None = None
    source: str | None = None
    inherited_from: str | None = None
