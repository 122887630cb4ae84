"""Cooperative interruption: long passes over data are cut into batches, with a tick between them.

A tick keeps the deadline and tells progress, and charges nothing. The solver ticks at least every 0.15 s of CPU, which
tests/bench/gaps.py measures.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, pairwise
from operator import attrgetter
from typing import TypeVar

from dicewright.core.budget import Budget
from dicewright.core.values import Number

_Key = TypeVar("_Key", bound=Hashable)
_Item = TypeVar("_Item")
Tick = Callable[[], None]

_BATCH_WORK = 100_000  # in the units of a Budget: about 15 ms
_ITEM_WORK = 200  # allowed for any item, since it may be a long fraction
_SORTED_AT_ONCE = 500
_RANKS_SORTED_AT_ONCE = 100_000
_DENOMINATOR = attrgetter("denominator")


def ticking(items: Collection[_Item], tick: Tick, each: float = 0) -> Iterable[_Item]:
    """The items, for one pass that spends `each` on every one. A pass that fits in one batch does not tick."""
    if len(items) * (each + _ITEM_WORK) <= _BATCH_WORK:
        return items
    size = max(1, int(_BATCH_WORK / (each + _ITEM_WORK)))
    return chain.from_iterable(_batches(items, size, tick))


def filling(table: dict[_Key, int], items: Collection[_Item], budget: Budget, each: float = 0) -> Iterable[_Item]:
    """As `ticking`, for a pass that looks up one key of the table for each item."""
    if len(items) * (each + _ITEM_WORK) <= _BATCH_WORK:
        return items
    size = max(1, int(_BATCH_WORK / (each + _ITEM_WORK)))
    return chain.from_iterable(_batches(items, size, partial(budget.pay_for_collisions, table, size)))


def _batches(items: Collection[_Item], size: int, tick: Tick) -> Iterator[Iterable[_Item]]:
    unread = iter(items)
    for _ in range(0, len(items), size):
        tick()
        yield islice(unread, size)
    tick()


def ascending(items: Sequence[_Item], key: Callable[[_Item], Number], tick: Tick) -> list[_Item]:
    """As `sorted`. Many items are sorted in runs, which are then merged, as in an external merge sort."""
    if len(items) <= _SORTED_AT_ONCE:
        return sorted(items, key=key)
    rank = _ranks(list(map(key, ticking(items, tick))), tick).__getitem__
    runs = []
    for start in range(0, len(items), _RANKS_SORTED_AT_ONCE):
        runs.append(sorted(range(len(items))[start : start + _RANKS_SORTED_AT_ONCE], key=rank))
        tick()
    merged: Iterator[int] = chain.from_iterable(runs)
    if any(rank(before[-1]) > rank(after[0]) for before, after in pairwise(runs)):
        from heapq import merge

        merged = merge(*runs, key=rank)
    return [items[place] for _, place in zip(ticking(items, tick), merged, strict=True)]


def _ranks(numbers: list[Number], tick: Tick) -> Sequence[Number]:
    """Integers in the order of the numbers, since fractions are slow to compare.

    Two different fractions whose denominators are at most d lie at least 1/d² apart, so scaling by d² parts them.
    """
    scale = max(map(_DENOMINATOR, ticking(numbers, tick))) ** 2
    if scale == 1:
        return numbers
    return [number.numerator * scale // number.denominator for number in ticking(numbers, tick)]
