"""What terms and modifiers are made of: the faces of a die, a test of a face, a rolled die, and static bounds.

Faces are a range of step 1 or a tuple. A range may be longer than `len` allows, so nothing here walks one.
"""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction

from dicewright.core.deadline import checkpoint
from dicewright.core.values import Number
from dicewright.language.dice.pacing import Tick, ticking
from dicewright.language.names import Comparator

Faces = range | tuple[Number, ...]
FaceSource = Callable[[Faces], Number]
Endpoint = int | Fraction | float  # a float only when infinite
Extremes = tuple[Endpoint, Endpoint]  # the least and the most that something can be

# The sides that games read as several dice, a digit each. Written bare, as in d66, they draw a warning.
DIGIT_SIDES = frozenset(digit * times for digit in "3468" for times in (2, 3, 4))

_COMPARISONS: dict[Comparator, Callable[[Number, Number], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def spelled_sides(sides: Number) -> str:
    """`6`, but `(66)`, which nobody reads as digits."""
    return f"({sides})" if str(sides) in DIGIT_SIDES else str(sides)


class ByValue:
    """Equal to another of the same class with the same `key`."""

    __slots__ = ()

    def key(self) -> tuple[object, ...]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByValue) and type(other) is type(self) and other.key() == self.key()

    def __hash__(self) -> int:
        return hash(self.key())

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.key()!r}"


class FaceTest(ByValue):
    """A comparison that a die is put to, such as `>= 8`."""

    __slots__ = ("_compare", "op", "value")

    def __init__(self, op: Comparator, value: Number) -> None:
        self.op = op
        self.value = value
        self._compare = _COMPARISONS[op]

    def key(self) -> tuple[object, ...]:
        return self.op, self.value

    def __str__(self) -> str:
        return f"{self.op} {self.value}"

    def matches(self, face: Number) -> bool:
        return self._compare(face, self.value)

    def fails(self, face: Number) -> bool:
        return not self._compare(face, self.value)

    def count_among(self, faces: Faces, tick: Tick = checkpoint) -> int:
        """How many of the faces match."""
        if not isinstance(faces, range):
            return sum(map(self.matches, ticking(faces, tick)))
        sides = sides_of(faces)
        below = min(sides, max(0, math.ceil(self.value) - faces.start))
        above = min(sides, max(0, faces.stop - 1 - math.floor(self.value)))
        equal = sides - below - above
        return below * self._compare(-1, 0) + equal * self._compare(0, 0) + above * self._compare(1, 0)


def sides_of(faces: Faces) -> int:
    return faces.stop - faces.start if isinstance(faces, range) else len(faces)


def lowest_and_highest(faces: Faces) -> tuple[Number, Number]:
    if isinstance(faces, range):
        return faces.start, faces.stop - 1
    return min(ticking(faces, checkpoint)), max(ticking(faces, checkpoint))


class Die(ByValue):
    """One rolled die. Modifiers change it while its term is rolled, and nothing does afterwards.

    `face` is what was drawn and `value` what it counts as. `trail` is the way from one to the other: `!+6!+1`, `->10`.
    A die that is not `kept` was `rerolled` or else dropped.
    """

    kept = True
    rerolled = False
    exploded = False
    trail = ""

    def __init__(self, face: Number) -> None:
        self.face = self.value = face

    def key(self) -> tuple[object, ...]:
        return self.face, self.value, self.kept, self.rerolled, self.exploded, self.trail

    def __str__(self) -> str:
        return f"{self.face}{self.trail}" if self.kept else f"~{self.face}{self.trail}~"

    def become(self, value: Number) -> None:
        if value != self.value:
            self.value = value
            self.trail += f"->{value}"

    def explode(self, mark: str = "!") -> None:
        self.exploded = True
        self.trail += mark


class PoolBounds(ByValue):
    """Bounds on a term: how many dice are kept, and the value of each. It unpacks as those four numbers.

    `faces` bounds a fresh die, which a reroll brings back whatever earlier modifiers did. It is `low` to `high` as
    they were before any modifier, so pass each modifier the very bounds that the one before it gave.
    """

    __slots__ = ("faces", "fewest", "high", "low", "most")

    def __init__(
        self, fewest: Endpoint, most: Endpoint, low: Endpoint, high: Endpoint, faces: Extremes | None = None
    ) -> None:
        self.fewest = fewest
        self.most = most
        self.low = low
        self.high = high
        self.faces = faces or (low, high)

    def key(self) -> tuple[object, ...]:
        return *self, self.faces

    def __iter__(self) -> Iterator[Endpoint]:
        return iter((self.fewest, self.most, self.low, self.high))

    def with_dice(self, fewest: Endpoint, most: Endpoint) -> "PoolBounds":
        return PoolBounds(fewest, most, self.low, self.high, self.faces)

    def with_values(self, low: Endpoint, high: Endpoint) -> "PoolBounds":
        return PoolBounds(self.fewest, self.most, low, high, self.faces)

    def with_fresh_dice(self, less: int = 0) -> "PoolBounds":
        """Widened to take in fresh dice, each counting `less` under its face."""
        return self.with_values(min(self.low, self.faces[0] - less), max(self.high, self.faces[1] - less))
