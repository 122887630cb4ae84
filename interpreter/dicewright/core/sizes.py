"""How large a value is. Work and memory are charged by this, and the limits on values are stated in it.

Each item of a list or record counts one, however deep it stands and however often it is shared. Long texts and long
numbers count more.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import assert_never

from dicewright.core import limits
from dicewright.core.catalogue.limits import list_too_long, value_too_deep, value_too_large
from dicewright.core.text import Text
from dicewright.core.values import Character, Formula, Record, Truth, Value

_CHARACTERS_IN_A_UNIT = 16
_KEY_CHARACTERS_IN_A_UNIT = 64
_BITS_IN_A_UNIT = 64
WORD_SIZED = 1 << _BITS_IN_A_UNIT - 1  # a whole number nearer to zero than this has no size


def size_of(value: Value) -> int:
    """Refuses a value that is too long, large or deep."""
    if type(value) is Character:
        return len(value.name.shown) // _CHARACTERS_IN_A_UNIT
    size, levels = 0, limits.VALUE_NESTING
    level: list[Sequence[Value]]
    if type(value) is Record:  # the first level is then known at once
        size, level = len(value.values) + value.shape.key_characters // _KEY_CHARACTERS_IN_A_UNIT, [value.values]
    elif type(value) is tuple:
        size, level = len(value), [value]
    else:
        level, levels = [(value,)], levels + 1
    for _ in range(levels):
        inner: list[Sequence[Value]] = []
        for items in level:
            if len(items) < 8 or type(items[0]) is not int or not are_small_integers(items):
                size += _own_sizes(items, inner)
        if size > limits.VALUE_SIZE:
            raise value_too_large()
        if not inner:
            if size > limits.LIST_LENGTH and type(value) is tuple:
                check_length(len(value))
            return size
        level = inner
    raise value_too_deep()


def are_small_integers(items: Sequence[Value]) -> bool:
    return set(map(type, items)) == {int} and min(items) > -WORD_SIZED and max(items) < WORD_SIZED  # type: ignore[operator, type-var]


def _own_sizes(items: Sequence[Value], inner: list[Sequence[Value]]) -> int:
    """What these values count without the insides of their items, which are added to `inner`."""
    size = 0
    for item in items:
        if isinstance(item, int):
            size += item.bit_length() // _BITS_IN_A_UNIT
        elif type(item) is Character:
            size += len(item.name.shown) // _CHARACTERS_IN_A_UNIT
        elif type(item) is Text:
            size += len(item.shown) // _CHARACTERS_IN_A_UNIT
        elif isinstance(item, tuple):
            size += len(item)
            inner.append(item)
        elif isinstance(item, Record):
            size += len(item.values) + item.shape.key_characters // _KEY_CHARACTERS_IN_A_UNIT
            inner.append(item.values)
        elif item is None or isinstance(item, Truth):
            continue
        elif isinstance(item, Fraction):
            size += (item.numerator.bit_length() + item.denominator.bit_length()) // _BITS_IN_A_UNIT
        elif isinstance(item, Formula):
            size += len(item.shown)
        else:
            assert_never(item)
    return size


def check_length(length: int) -> None:
    if length > limits.LIST_LENGTH:
        raise list_too_long()
