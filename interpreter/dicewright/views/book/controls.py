"""Chooses which of a rule's parameters a reader may change, over which values, and which come first if not all fit."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicewright.analysis.domains import accepted, every_value
from dicewright.api.boundary import to_python
from dicewright.core.display import show
from dicewright.core.values import Number, Value, identity, is_number
from dicewright.language import types
from dicewright.language.kinds import INF
from dicewright.views.outcomes import label, round_step

_MOST_NUMBERS = 21
_MOST_WORDS = 200
_REACH = 7  # how far an open range is followed
_TOP = 15  # of a range that is open at both ends
_REACH_FROM_DEFAULT = 3
_RATIOS: list[Number] = [Fraction(1, 8), Fraction(1, 4), Fraction(1, 2), 1, 2, 4, 8]  # for a number above 0


class Control(NamedTuple):
    """`start` is the place of the value that it starts at. One with a single value is held fixed."""

    name: str
    values: list[Value]
    labels: list[str]
    start: int
    required: bool

    def places(self, most: int) -> Sequence[int]:
        """Those of the `most` values that are nearest to the start."""
        low = max(0, min(self.start - (most - 1) // 2, len(self.values) - most))
        return range(len(self.values))[low : low + most]

    def only(self, places: Sequence[int]) -> "Control":
        values, labels = [self.values[place] for place in places], [self.labels[place] for place in places]
        return self._replace(values=values, labels=labels, start=places.index(self.start))


def shown(value: Value) -> str:
    plain = to_python(value)
    return ("yes" if plain else "no") if isinstance(plain, bool) else label(plain)


def held_at(name: str, value: Value) -> Control:
    return Control(name, [value], [shown(value)], 0, required=False)


def control_for(name: str, field: types.Field, start: Value = None) -> Control | None:
    """None if its values cannot be listed. It starts at `start`, or at the default, or at a middling value."""
    start = field.default if start is None and not field.required else start
    values = _values(field, start)
    if not values:
        return None
    known = list(map(identity, values))
    middling = (1,) if values == _RATIOS else (2, 1)
    liked = middling if field.required and start is None else (identity(start),)
    place = next((known.index(each) for each in liked if each in known), 0)
    inner = types.required_part(field.type)
    names = {number: show(word) for word, number in inner.names.items()} if isinstance(inner, types.NumberType) else {}
    labels = [f"{shown(each)} ({names[each]})" if is_number(each) and each in names else shown(each) for each in values]
    return Control(name, values, labels, place, field.required)


def _values(field: types.Field, start: Value) -> list[Value]:
    inner = types.required_part(field.type)
    if isinstance(inner, types.NumberType):
        default = start if is_number(start) and not field.required else None
        numbers = sorted({*_numbers(inner, default), *([start] if is_number(start) else [])})
        return accepted(field.type, [None, *numbers])
    if isinstance(inner, types.ChoiceType):
        some = [None, *list(inner.choices)[:_MOST_WORDS]]
        return accepted(field.type, some if start in some else [*some, start])
    if inner.holds_sheets or isinstance(inner, types.RecordType):
        return []
    return list(every_value(field.type, (), _MOST_NUMBERS) or ())


def _numbers(type: types.NumberType, default: Number | None) -> Sequence[Number]:
    """Some may be outside the type."""
    low, high = (None if abs(bound) == INF else Fraction(bound) for bound in (type.low, type.high))
    if low == 0 and high is None and type.above and not type.whole:
        return _RATIOS
    if low is not None and high is not None and (high - low < _MOST_NUMBERS or default is None):
        step = round_step(high - low or Fraction(1), _MOST_NUMBERS - 1)
        step = step if high - low <= 1 and not type.whole else max(Fraction(1), step)
        steps = (times * step for times in range(math.ceil(low / step), math.floor(high / step) + 1))
        return [int(each) if each.denominator == 1 else each for each in (low, high, *steps)]
    is_near_the_foot = low is not None and default is not None and 0 < default - low <= _REACH_FROM_DEFAULT
    if default is not None and not is_near_the_foot:
        return range(math.floor(default) - _REACH_FROM_DEFAULT, math.floor(default) + _REACH_FROM_DEFAULT + 1)
    if low is not None:
        return range(math.ceil(low), max(0, math.ceil(low)) + _REACH + 1)[:_MOST_NUMBERS]
    top = _TOP if high is None else math.floor(high)
    return range(top - _MOST_NUMBERS + 1, top + 1)


def widenings(controls: list[Control]) -> Iterator[tuple[int, int]]:
    """Which control to widen next, and to how many values: a little of each before much of any.

    A list of words comes whole, or if it must be given, in part.
    """
    for required, optional in ((3, 1), (5, 2), (11, 3), (_MOST_NUMBERS, 4), (2 * _MOST_WORDS, 2 * _MOST_WORDS)):
        for place, control in enumerate(controls):
            if control.required:
                yield place, min(required, len(control.values))
        for place, control in enumerate(controls):
            if not control.required and optional > 1:
                is_numeric = is_number(control.values[-1])
                yield place, min(optional, len(control.values)) if is_numeric else len(control.values)
