"""The chance of a value or more, or of a value or less, in distributions that are shown side by side.

Their words may be of different ladders. A word is then placed on another's ladder by the rungs that both have.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from dicewright.api.distributions import Distribution
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import DicewrightError
from dicewright.core.text import Scale, Text, common_scale


class _Placed(NamedTuple):
    ladder: Scale
    place: int


class RunningTotals:
    """`running` is "at least" or "at most"."""

    def __init__(self, every: Sequence[Distribution], running: str) -> None:
        self._every, self._sign = every, 1 if running == "at least" else -1

    def of(self, odds: Distribution, value: Any) -> Fraction | None:
        """None if nothing tells whether some outcome is above the value or below it."""
        try:
            return odds.at_least(value) if self._sign > 0 else odds.at_most(value)
        except DicewrightError:
            own, word = common_scale(_words(odds)), self._placed.get(value)
            return self._across_ladders(odds, own, word) if own and word else None

    @cached_property
    def _placed(self) -> dict[str, _Placed]:
        """Each word that comes up, by its spelling."""
        placed: dict[str, _Placed] = {}
        for odds in self._every:
            checkpoint()
            if ladder := common_scale(words := _words(odds)):
                placed |= {word.shown: _Placed(ladder, ladder.places[word.key]) for word in words}
        return placed

    def _across_ladders(self, odds: Distribution, own: Scale, word: _Placed) -> Fraction | None:
        """An outcome counts if it reaches a shared rung that counts, and fails if it is not past one that fails."""
        sign, theirs = self._sign, word.ladder.places
        counting, failing = list[int](), list[int]()
        for key in own.places.keys() & theirs.keys():
            counts = sign * theirs[key] >= sign * word.place
            (counting if counts else failing).append(sign * own.places[key])
        lowest, highest = min(counting, default=len(own.spellings)), max(failing, default=-len(own.spellings))
        weight = 0
        for outcome, own_weight in zip(_words(odds), odds.weights, strict=True):
            height = sign * own.places[outcome.key]
            if (height >= lowest) == (height <= highest):
                return None
            weight += own_weight * (height >= lowest)
        return Fraction(weight, sum(odds.weights))


def _words(odds: Distribution) -> list[Text]:
    return [value for value in odds._values if type(value) is Text]
