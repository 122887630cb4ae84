"""The caveats of exact odds: the places where a solve cut something short, or decided for a player."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal, NamedTuple

from dicewright.core.spans import Span


class Cause(NamedTuple):
    """An `explosion` was cut at its depth, an `endless` loop or recursion was left unfinished, a `repeat` ran out
    before its `until` held, or the first option of a `choice` was taken."""

    kind: Literal["explosion", "endless", "repeat", "choice"]
    span: Span | None = None


EXPLOSION = Cause("explosion")
TOLERANCE = Fraction(1, 1_000_000)  # what may be left when something endless is followed no further


class Caveats(frozenset[tuple[Cause, Fraction]]):
    """Each cause with the number of times that it is expected to come about: its chance, if it can do so only once."""

    __slots__ = ()

    @classmethod
    def of(cls, cause: Cause, chance: int | Fraction = 1) -> Caveats:
        return cls({(cause, Fraction(chance))}) if chance else NO_CAVEATS

    def __add__(self, other: Caveats) -> Caveats:
        if not self or not other:
            return self or other
        chances = dict(self)
        for cause, chance in other:
            chances[cause] = chances.get(cause, 0) + chance
        return Caveats(chances.items())

    def __mul__(self, factor: Fraction) -> Caveats:
        return Caveats((cause, chance * factor) for cause, chance in self) if factor else NO_CAVEATS

    @property
    def cutoff(self) -> int | Fraction:
        """At most this chance was not followed to its end."""
        return min(1, sum(chance for cause, chance in self if cause.kind in ("explosion", "endless"))) if self else 0


NO_CAVEATS = Caveats()
