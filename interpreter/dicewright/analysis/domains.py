"""The values of a declared type: all of them where there are few, and otherwise its edges and a seeded sample."""

import math
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product
from random import Random
from typing import assert_never

from dicewright.core.catalogue.values import Misfit
from dicewright.core.deadline import checkpoint
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Items, Number, Value, exact
from dicewright.language import types
from dicewright.language.kinds import INF
from dicewright.language.types import Cast, Type

_FAR = 30  # how far an open range is followed
_LONGEST_LIST = 20  # whose values are all listed
_MOST_EDGES = 5_000
_FORMULAS = ("1d6", "0", "1d4-2", "2d6+1", "1", "1d20+10", "2d4kh1")


def accepted(type: Type, values: Iterable[Value]) -> list[Value]:
    """Those of the values that the type takes, as it stores them."""
    taken = []
    for value in values:
        with suppress(Misfit):
            taken.append(type.accept(value, ()))
    return taken


def every_value(type: Type, cast: Cast, most: int) -> Items | None:
    """None if there are more than `most`."""
    checkpoint()
    values = _every_value(type, cast, most)
    return values if values is not None and len(values) <= most else None


def _every_value(type: Type, cast: Cast, most: int) -> Items | None:
    match type:
        case types.NumberType(low=int(low), high=int(high), whole=True):
            return tuple(n for n in range(low, high + 1) if type.holds(n, n)) if high - low < most else None
        case types.ChoiceType():
            return tuple(type.choices)
        case types.CharacterType():
            return type.among(cast)
        case types.TruthType():
            return FALSE, TRUE
        case types.OptionalType():
            inner = every_value(type.inner, cast, most)
            return None if inner is None else (None, *inner)
        case types.ListType():
            items = every_value(type.item, cast, most) if type.most < _LONGEST_LIST else None
            if items is None or len(items) ** int(type.most) > most:
                return None
            return tuple(
                each for size in range(type.fewest, int(type.most) + 1) for each in product(items, repeat=size)
            )
        case types.RecordType():
            parts: list[Items] = []
            for field in type.fields.values():
                part = every_value(field.type, cast, most)
                if part is None:
                    return None
                parts.append(part)
                most //= max(1, len(part))
            return tuple(map(type.shape.record, product(*parts)))
        case types.NumberType() | types.TextType() | types.DiceType() | types.AnyType():
            return None
        case _:
            assert_never(type)


def edges(type: Type, cast: Cast) -> list[Value]:
    """The values that are likeliest to show a hole, the plainest first."""
    checkpoint()
    match type:
        case types.NumberType():
            return list(_number_edges(type))
        case types.OptionalType():
            return [None, *edges(type.inner, cast)]
        case types.ListType():
            length = int(min(max(1, type.fewest), type.most))
            return [*[()] * (type.fewest == 0), *((item,) * length for item in edges(type.item, cast)[:4])]
        case types.RecordType():
            parts = [edges(field.type, cast) for field in type.fields.values()]
            picks = range(4) if all(parts) else ()
            return list(dict.fromkeys(type.shape.record(part[pick % len(part)] for part in parts) for pick in picks))
        case types.TextType():
            return [Text("some text")]
        case types.DiceType():
            return list(map(type.read, _FORMULAS))
        case types.ChoiceType():
            return list(islice(type.choices, _MOST_EDGES))
        case types.CharacterType() | types.TruthType() | types.AnyType():
            return list(every_value(type, cast, _MOST_EDGES) or ())
        case _:
            assert_never(type)


def _number_edges(type: types.NumberType) -> list[Number]:
    low = exact(Fraction(type.low if type.low != -INF else min(0, type.high) - _FAR))
    high = exact(Fraction(type.high if type.high != INF else max(0, type.low) + _FAR))
    near: list[Number] = [0, 1, low, high, -1, low + 1, high - 1, 2, *([] if type.whole else [Fraction(1, 2)])]
    return [number for number in dict.fromkeys(near) if type.holds(number, number)]


def some_value(type: Type, cast: Cast, random: Random) -> Value:
    """Often an edge, which any type has."""
    match type:
        case types.NumberType(whole=True) if random.random() < 0.5:
            known = _number_edges(type)
            if type.holds(number := random.randint(math.ceil(min(known)), math.floor(max(known))), number):
                return number
        case types.OptionalType() if random.random() < 0.8:
            return some_value(type.inner, cast, random)
        case types.ListType() if edges(type.item, cast):
            size = int(min(type.fewest + random.choice((0, 1, 1, 2, 3)), type.most))
            return tuple(some_value(type.item, cast, random) for _ in range(size))
        case types.RecordType():
            return type.shape.record(some_value(field.type, cast, random) for field in type.fields.values())
    return random.choice(edges(type, cast) or [None])
