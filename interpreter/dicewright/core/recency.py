"""Keeping the last few of something."""

from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def with_newest(kept: dict[_Key, _Value], key: _Key, value: _Value, most: int) -> dict[_Key, _Value]:
    """A copy with this entry last, and without the oldest if there are too many. Other threads may use the old one."""
    others = [entry for entry in kept.copy().items() if entry[0] != key]
    return dict([*others, (key, value)][-most:])
