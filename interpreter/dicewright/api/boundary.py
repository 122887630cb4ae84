"""Where the interpreter's values become Python's, and back."""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn, assert_never

from dicewright.core import limits, values
from dicewright.core.catalogue import api as faults
from dicewright.core.catalogue.limits import too_many_digits, value_too_deep, value_too_large
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.sizes import check_length, size_of
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Character, Formula, Truth, Value, exact
from dicewright.language.dice.pacing import ticking


class Record(dict[Any, Any]):
    """A record: read-only and hashable. `roll.value["level"]` and `roll.value.level` are the same."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset((key, _hashable(item)) for key, item in self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (dict(self),)

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a record cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


def _hashable(item: object) -> object:
    return tuple(map(_hashable, item)) if isinstance(item, list | tuple) else item


def to_python(value: Value, sequence: type = list) -> Any:
    """`sequence` is what lists become: tuples, where they must be hashable."""
    match value:
        case int() | None:
            return value
        case Text() | Character() | Formula():
            return show(value)
        case Truth():
            return value is TRUE
        case tuple():
            checkpoint()
            return sequence([to_python(item, sequence) for item in value])
        case values.Record():
            checkpoint()
            record = Record({to_python(key): to_python(item, sequence) for key, item in value.items()})
            return record if len(record) == len(value.values) else _with_truths_as_text(value, sequence)
        case Fraction():
            return value
        case _:
            assert_never(value)


def _with_truths_as_text(record: values.Record, sequence: type) -> Record:
    """For one with the keys true and 1, or false and 0, which are one key to Python."""
    keys = [show(key) if type(key) is Truth else to_python(key) for key in record.shape.keys]
    return Record(zip(keys, to_python(record.values, sequence), strict=True))


def to_json(value: Value) -> Any:
    if type(value) is tuple:
        return list(map(to_json, ticking(value, checkpoint)))
    if type(value) is values.Record:
        checkpoint()
        return {show(key): to_json(item) for key, item in value.items()}
    return str(value) if type(value) is Fraction else to_python(value)


def to_value(given: object) -> Value:
    """A float is read as it prints, so 0.1 is one tenth."""
    if type(given) is int:
        return exact(given)
    value = _Importer().value(given, 0)
    size_of(value)
    return value


class _Importer:
    """Counts as it goes, since a list that Python shares many times over is small there and vast here."""

    def __init__(self) -> None:
        self.size = 0

    def value(self, given: object, depth: int) -> Value:
        if given is None or isinstance(given, bool):
            return None if given is None else TRUE if given else FALSE
        if isinstance(given, str):
            self.count(len(given) // 16, depth)
            return Text(str.__str__(given))
        if isinstance(given, int | Fraction):
            return exact(given if type(given) is int else Fraction(given))
        if isinstance(given, float) and math.isfinite(given):
            return exact(Fraction(float.__repr__(given)))
        if isinstance(given, Decimal) and given.is_finite():
            if given and abs(given.adjusted()) > 2 * limits.DIGITS:
                raise too_many_digits()
            return exact(Fraction(given))
        if isinstance(given, Mapping):
            self.count(len(given), depth)
            if not all(isinstance(key, str | int) for key in given):
                raise faults.bad_record_key()
            return values.Record.of([(self.value(k, depth + 1), self.value(v, depth + 1)) for k, v in given.items()])
        if isinstance(given, list | tuple | range):
            check_length(length := len(given[: limits.LIST_LENGTH + 1]))
            self.count(length, depth)
            return tuple([self.value(item, depth + 1) for item in given])
        raise faults.not_a_value(repr(given))

    def count(self, size: int, depth: int) -> None:
        checkpoint()
        self.size += size
        if depth > limits.VALUE_NESTING:
            raise value_too_deep()
        if self.size > limits.VALUE_SIZE:
            raise value_too_large()
