"""Values that depend on the dice, as gates of a circuit. A value that does not is itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeGuard, assert_never

from dicewright.core.values import FALSE, TRUE, Record, Shape, Truth, Value
from dicewright.evaluation.odds.pools.circuit import Circuit, Gate
from dicewright.evaluation.odds.pools.network import Unsupported

if TYPE_CHECKING:
    from dicewright.evaluation.odds.pools.shuffles import HandPart

LARGEST = 2**62  # a whole number beyond this is left to the language's own arithmetic, which limits its digits


class NoRule(Exception):
    """This operation has no symbolic rule for these operands, so a kernel must run it on their values."""


class Undetermined:
    __slots__ = ()


class Threshold(NamedTuple):
    value: int
    is_reached: Gate


class Integer(Undetermined):
    """A whole number, or a truth as 0 or 1.

    One that is read off a sorted pool has `thresholds`: each value that it can have, ascending, with whether it is at
    least that. Each of those is known once the walk has passed that face, where the number is known only at its end.
    """

    __slots__ = ("gate", "is_truth", "thresholds")

    def __init__(self, gate: Gate, is_truth: bool = False, thresholds: Sequence[Threshold] = ()) -> None:
        self.gate, self.is_truth, self.thresholds = gate, is_truth, thresholds


class OneOf(Undetermined):
    __slots__ = ("options", "place")

    def __init__(self, options: Sequence[Value], place: Gate) -> None:
        self.options, self.place = options, place


class Opaque(Undetermined):
    """Nothing is known of it. With no gate, it cannot be had at all."""

    __slots__ = ("gate",)

    def __init__(self, gate: Gate | None) -> None:
        self.gate = gate


class Fields(Undetermined):
    __slots__ = ("shape", "values")

    def __init__(self, shape: Shape, values: Sequence["Symbolic"]) -> None:
        self.shape, self.values = shape, values


class Segment(NamedTuple):
    item: "Symbolic"
    copies: Gate


@dataclass(eq=False, slots=True)
class Bag(Undetermined):
    """A list, run-length encoded.

    The `length` is right on the way that made the bag, and never too small. If it is not `in_order`, only the numbers
    of copies are right; but a `stretch` of a shuffled hand can still be read by place. It is `by_face` if sorting its
    items puts them in the order of the faces that they came from.
    """

    segments: list[Segment]
    length: Gate
    in_order: bool = True
    by_face: bool = False
    stretch: "HandPart | None" = None
    made_from: "Bag | None" = None  # if it has an item for each of another's, in the same order


Symbolic: TypeAlias = Value | Integer | OneOf | Opaque | Fields | Bag


def is_known(value: Symbolic) -> TypeGuard[Value]:
    return not isinstance(value, Undetermined)


def all_known(values: Sequence[Symbolic]) -> TypeGuard[Sequence[Value]]:
    return not any(isinstance(value, Undetermined) for value in values)


# ---- Numbers


def whole(gate: Gate, is_truth: bool = False, thresholds: Sequence[Threshold] = ()) -> Symbolic:
    if max(-gate.low, gate.high) > LARGEST:
        raise NoRule
    if gate.is_constant:
        number: int = gate.detail
        return _truth(number) if is_truth else number
    return Integer(gate, is_truth, thresholds)


def _truth(number: int) -> Truth:
    return TRUE if number else FALSE


def number_gate(circuit: Circuit, value: Symbolic) -> Gate:
    """As arithmetic takes it."""
    if type(value) is Integer:
        return value.gate
    if type(value) is Truth:
        return circuit.one if value is TRUE else circuit.zero
    if type(value) is int and -LARGEST < value < LARGEST:
        return circuit.constant(value)
    raise NoRule


def is_truth(value: Symbolic) -> bool:
    return type(value) is Truth or (type(value) is Integer and value.is_truth)


def is_whole(value: Symbolic) -> bool:
    return value.is_truth is False if type(value) is Integer else type(value) is int and -LARGEST < value < LARGEST


def whole_gate(circuit: Circuit, value: Symbolic) -> Gate:
    if not is_whole(value):
        raise NoRule
    return number_gate(circuit, value)


def condition_gate(circuit: Circuit, value: Symbolic) -> Gate:
    if not is_truth(value):
        raise NoRule
    return number_gate(circuit, value)


# ---- Choices among known values


def one_of(circuit: Circuit, options: Sequence[Value], place: Gate) -> Symbolic:
    """The place must be among the options whatever branch is taken."""
    if place.is_constant or len(set(options)) == 1:
        return options[place.low]
    are_truths = all(map(is_truth, options))
    if are_truths or all(map(is_whole, options)):
        numbers = tuple([number_gate(circuit, option).low for option in options])
        if len(numbers) == 2:
            return whole(circuit.linear([(numbers[1] - numbers[0], place)], numbers[0]), are_truths)
        return Integer(
            circuit.apply(partial(tuple.__getitem__, numbers), [place], min(numbers), max(numbers)), are_truths
        )
    distinct = {option: number for number, option in enumerate(dict.fromkeys(options))}
    if len(distinct) < len(options):
        place = number_gate(circuit, one_of(circuit, [distinct[option] for option in options], place))
    return OneOf(list(distinct), place)


def as_one_of(circuit: Circuit, value: Symbolic, most: int) -> OneOf:
    """With at most so many options."""
    if is_known(value):
        return OneOf([value], circuit.zero)
    if type(value) is OneOf and len(value.options) <= most:
        return value
    if type(value) is Integer and (gate := value.gate).high - gate.low < most:
        numbers = range(gate.low, gate.high + 1)
        options: Sequence[Value] = list(map(_truth, numbers)) if value.is_truth else numbers
        return OneOf(options, circuit.linear([(1, gate)], -gate.low))
    raise NoRule


def record_of(shape: Shape, values: Sequence[Symbolic]) -> Symbolic:
    return shape.record(values) if all_known(values) else Fields(shape, values)


def as_fields(value: Symbolic) -> Fields:
    if type(value) is Record:
        return Fields(value.shape, value.values)
    if type(value) is not Fields:
        raise NoRule
    return value


# ---- Back to values


def value_gate(circuit: Circuit, value: Symbolic) -> Gate:
    """A gate that holds the value as the language has it. A list costs as many states as it has outcomes."""
    if is_known(value):
        return circuit.apply(lambda: value, ())
    assert isinstance(value, Integer | OneOf | Opaque | Fields | Bag)
    match value:
        case Integer():
            return circuit.apply(_truth if value.is_truth else int, [value.gate])
        case OneOf():
            return circuit.apply(value.options.__getitem__, [value.place])
        case Opaque():
            if value.gate is None:
                raise Unsupported
            return value.gate
        case Fields():
            record = value.shape.record
            return circuit.apply(lambda *values: record(values), [value_gate(circuit, each) for each in value.values])
        case Bag():
            return _list_gate(circuit, value)
        case _:
            assert_never(value)


def _list_gate(circuit: Circuit, bag: Bag) -> Gate:
    if not bag.in_order:
        raise Unsupported
    places, items = first_places(circuit, bag.segments, None), [item for item, _ in bag.segments]
    if all_known(items):
        return circuit.apply(lambda found: tuple([items[place] for place in found]), [places])
    each = [value_gate(circuit, item) for item in items]
    return circuit.apply(lambda found, *values: tuple([values[place] for place in found]), [places, *each])


def first_places(circuit: Circuit, segments: Sequence[Segment], most: int | None) -> Gate:
    """A tuple with the place of a segment for each of the first items. Equal neighbours share one."""

    def repeating(place: int) -> Callable[[int], tuple[int, ...]]:
        return lambda copies: ((place,) * copies)[:most]

    parts, first = [], 0
    for place, (item, copies) in enumerate(segments):
        first = first if item == segments[first].item else place
        parts.append(circuit.apply(repeating(first), [copies]))
    return circuit.regrouped("merge", parts or [circuit.apply(tuple, ())], most)
