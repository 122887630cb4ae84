"""The states of the solver: tuples of the values at some locations, in an order that their user knows."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple, Protocol, TypeAlias, cast, final

from dicewright.core.budget import Budget
from dicewright.core.caveats import NO_CAVEATS, Caveats
from dicewright.core.sizes import size_of
from dicewright.core.values import Record, Value
from dicewright.evaluation.effects import Location

_LARGE = 32  # the size from which a value's memory is counted apart from the state that holds it
_WORTH_COUNTING = 1_000
_VALUES_HASHED_IN_A_UNIT = 16


class Box:
    """A list or record in a state. Equal ones share a box (hash-consing), which is hashed without looking inside."""

    __slots__ = ("size", "value")

    def __init__(self, value: Value, size: int) -> None:
        self.value, self.size = value, size


@final
class _LargeBox(Box):
    """Counts towards its owner's `large_size` for as long as any state or memo holds it."""

    __slots__ = ("counter",)

    def __init__(self, value: Value, size: int, counter: list[int]) -> None:
        self.value, self.size, self.counter = value, size, counter
        counter[0] += size

    def __del__(self) -> None:
        self.counter[0] -= self.size


Packed: TypeAlias = Value | Box
Valuation: TypeAlias = tuple[Packed, ...]
Locations: TypeAlias = tuple[Location, ...]


class States(NamedTuple):
    """A distribution of states, each with the chance of its weight over `total`. The weights are never changed."""

    weights: dict[Valuation, int]
    total: int = 1
    caveats: Caveats = NO_CAVEATS


# For the steps that run most: as `States(*fields)`, in half the time
states_of = cast("Callable[[tuple[dict[Valuation, int], int, Caveats]], States]", partial(tuple.__new__, States))


class Payer(Protocol):
    budget: Budget

    def pay_for_large_box(self, size: int) -> None: ...

    def pay_for_key(self, memo: dict[Value, Box]) -> None: ...


class Boxes(dict[Value, Box]):
    def __init__(self, payer: Payer) -> None:
        self._payer = payer
        self._large_size = [0]

    @property
    def large_size(self) -> int:
        return self._large_size[0]

    def __missing__(self, value: Value) -> Box:
        size = size_of(value)
        if size >= _LARGE:
            self._payer.pay_for_large_box(size)
        box = self[value] = Box(value, size) if size < _LARGE else _LargeBox(value, size, self._large_size)
        self._payer.pay_for_key(self)
        return box

    def pack(self, values: Iterable[Value]) -> Valuation:
        packed = tuple([self[value] if type(value) is tuple or type(value) is Record else value for value in values])
        if self._large_size[0] > _WORTH_COUNTING:
            hashed = sum([each.size for each in packed if type(each) is _LargeBox and type(each.value) is tuple])
            self._payer.budget.spend(hashed // _VALUES_HASHED_IN_A_UNIT)
        return packed


def unbox(value: Packed) -> Value:
    return value.value if isinstance(value, Box) else value


def projection(have: Sequence[Location], want: Iterable[Location]) -> Callable[[Valuation], Valuation]:
    """From the values at the locations that we `have` to those that we `want`. Of two at one location, the later."""
    place_of = {location: place for place, location in enumerate(have)}
    places = [place_of[location] for location in want]
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
