"""Stretches of files, and how they move as a text is edited."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple


class Extent(NamedTuple):
    """A stretch of a file. The `path` is one that `Project.key` gives."""

    path: str
    start: int
    end: int


class TextEdit(NamedTuple):
    extent: Extent
    text: str


def edited(text: str, edits: Iterable[TextEdit]) -> str:
    """The edits are all of this text, and do not overlap."""
    pieces, done = [], 0
    for (_, start, end), replacement in sorted(edits, key=lambda edit: edit.extent):
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])


def carried(offset: int, old: str, new: str) -> int | None:
    """Where an offset of the old text stands in the new. None if it lay inside what was changed."""
    if old is new or old == new:
        return offset
    head, tail = common_ends(old, new)
    if offset <= head:
        return offset
    return offset + len(new) - len(old) if offset >= len(old) - tail else None


@lru_cache(maxsize=4)
def common_ends(old: str, new: str) -> tuple[int, int]:
    """The lengths of the common prefix, and of the common suffix of the rest."""
    head = _common_prefix(old, new)
    return head, _common_prefix(old[head:][::-1], new[head:][::-1])


def _common_prefix(left: str, right: str) -> int:
    """By bisection, so that the characters are compared in C."""
    low, high = 0, min(len(left), len(right))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if left[low:middle] == right[low:middle] else (low, middle - 1)
    return low
