"""The values of the language.

All are immutable and hashable, and Python's `==` holds only between values that no program could tell apart. That is
what lets the solver merge equal states and remember answers. Two looser comparisons are defined here as keys:
`identity`, for what a reader would call the same, and `match_key`, for looking a value up by name.
"""

from __future__ import annotations

import re
from _thread import allocate_lock
from collections.abc import Hashable, ItemsView, Iterable, Iterator, Mapping, MutableMapping, ValuesView
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter
from typing import Literal, NamedTuple, TypeAlias, TypeGuard, TypeVar, assert_never, cast, final
from weakref import WeakValueDictionary

from dicewright.core import limits
from dicewright.core.catalogue.limits import too_many_digits
from dicewright.core.deadline import checkpoint
from dicewright.core.text import DASHES, Text

Number: TypeAlias = int | Fraction  # a Fraction only when it is not whole
Sort = Literal["number", "truth", "text", "list", "record", "character", "dice", "none"]
_Item = TypeVar("_Item")


@final
class Key:
    """What `match_key` gives, as far as mypy knows: a type of its own, so that no value can be mistaken for one."""


@final
class Truth:
    """Python's own booleans would merge with 1 and 0."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> str:
        return self.name.upper()


TRUE, FALSE = Truth("true"), Truth("false")


@final
class Character:
    """A live reference to a sheet of any kind. checking/state.py makes each one.

    The `lineage` names the kinds that its own extends, and then that. In the state of the game, the cell `presence`
    says whether it is in the game, and `cells` says where each field stands.
    """

    __slots__ = ("cells", "lineage", "name", "presence")

    def __init__(self, name: Text, lineage: tuple[str, ...], presence: int, cells: Mapping[Key, int]) -> None:
        self.name, self.lineage, self.presence, self.cells = name, lineage, presence, cells

    @property
    def kind(self) -> str:
        return self.lineage[-1]


@final
class Shape:
    """The keys of a record, in order. Records of different `origin`s, such as two ladders, never merge in odds.

    Shapes are interned, like texts.
    """

    __slots__ = ("__weakref__", "_places", "key_characters", "keys", "origin")

    keys: tuple[Value, ...]
    origin: str
    key_characters: int  # in all of its keys
    _places: dict[Key, int]

    def __new__(cls, keys: Iterable[Value], origin: str = "") -> Shape:
        keys = tuple(keys)
        shape = _shapes.get((keys, origin))
        if shape is None:
            shape = object.__new__(cls)
            shape.keys, shape.origin = keys, origin
            shape.key_characters = sum(len(key.shown) for key in keys if type(key) is Text)
            shape._places = {match_key(key): place for place, key in enumerate(keys)}
            with _interning:
                shape = _shapes.setdefault((keys, origin), shape)
        return shape

    def __reduce__(self) -> tuple[object, ...]:
        return Shape, (self.keys, self.origin)

    def record(self, values: Iterable[Value]) -> Record:
        return Record(self, tuple(values))

    def places_of(self, other: Shape) -> Iterator[int]:
        """Where each key of another shape stands in this one, which has them all."""
        return map(self._places.__getitem__, other._places)


_shapes: WeakValueDictionary[object, Shape] = WeakValueDictionary()
_interning = allocate_lock()


@final
class Record:
    """Named fields; a table is a record of its rows. The order of the keys plays no part in the language's `==`."""

    __slots__ = ("_hash", "shape", "values")

    def __init__(self, shape: Shape, values: tuple[Value, ...]) -> None:
        self.shape, self.values, self._hash = shape, values, 0

    @staticmethod
    def of(fields: Mapping[Value, Value] | Iterable[tuple[Value, Value]]) -> Record:
        """Of keys that match each other, the first spelling and the last value count."""
        merged: KeyMap[Value] = KeyMap(fields)
        return Shape(merged).record(merged.values())

    def __eq__(self, other: object) -> bool:
        return type(other) is Record and self.shape is other.shape and self.values == other.values

    def __hash__(self) -> int:
        if not self._hash:
            self._hash = hash((self.shape, self.values))
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return Record, (self.shape, self.values)

    def __repr__(self) -> str:
        return f"Record({dict(self.items())!r})"

    def keys(self) -> tuple[Value, ...]:
        return self.shape.keys

    def items(self) -> Iterator[tuple[Value, Value]]:
        return zip(self.shape.keys, self.values, strict=True)

    def has(self, key: Value) -> bool:
        return match_key(key) in self.shape._places

    def get(self, key: Value) -> Value:
        return self.at(match_key(key))

    def at(self, key: Key) -> Value:
        """Raises KeyError if there is no such field."""
        return self.values[self.shape._places[key]]

    def has_keys_of(self, other: Record) -> bool:
        return self.shape._places.keys() == other.shape._places.keys()

    def replace(self, key: Value, value: Value) -> Record:
        values = list(self.values)
        values[self.shape._places[match_key(key)]] = value
        return Record(self.shape, tuple(values))

    def keeping(self, keys: Iterable[Key]) -> Record:
        """The record with none in every other field."""
        kept: list[Value] = [None] * len(self.values)
        for key in keys:
            if (place := self.shape._places.get(key)) is not None:
                kept[place] = self.values[place]
        return Record(self.shape, tuple(kept))


class FormulaTerm(NamedTuple):
    """A dice term whose total counts so many `times`: -1 if it is taken away. Fudge dice have no `sides`.

    Each modifier is its spelling, its comparator if it has a test, and its number.
    """

    number: int
    sides: int | tuple[int, ...] | None
    modifiers: tuple[tuple[str, str | None, int | None], ...] = ()
    label: str | None = None
    times: int = 1


@final
class Formula:
    """Dice and a flat number, not yet rolled. language/formulas.py makes each one, with the one text that says it."""

    __slots__ = ("flat", "shown", "terms")

    def __init__(self, terms: tuple[FormulaTerm, ...], flat: int, shown: str) -> None:
        self.terms, self.flat, self.shown = terms, flat, shown

    def __eq__(self, other: object) -> bool:
        return type(other) is Formula and self.shown == other.shown

    def __hash__(self) -> int:
        return hash(self.shown)

    def __repr__(self) -> str:
        return f"Formula({self.shown!r})"


Value: TypeAlias = int | Fraction | Truth | Text | Character | Record | Formula | tuple["Value", ...] | None
Items: TypeAlias = tuple[Value, ...]


def sort_of(value: Value) -> Sort:
    match value:
        case Truth():
            return "truth"
        case Text():
            return "text"
        case tuple():
            return "list"
        case Record():
            return "record"
        case Character():
            return "character"
        case Formula():
            return "dice"
        case None:
            return "none"
        case int() | Fraction():
            return "number"
        case _:
            assert_never(value)


def is_number(value: object) -> TypeGuard[Number]:
    return type(value) is int or type(value) is Fraction


# ---- Looser comparisons


def match_key(value: Value) -> Key:
    """Equal for values that name the same thing: texts that match loosely, and a character and its name."""
    if type(value) is Text:  # nearly always
        return value.key  # type: ignore[return-value]
    key: object
    match value:
        case int() | Truth() | None | Fraction() | Formula():
            key = value
        case Character():
            key = value.name.key
        case tuple():
            key = tuple(map(match_key, value))
        case Record():
            key = frozenset((match_key(name), match_key(item)) for name, item in value.items())
        case _:
            assert_never(value)
    return cast(Key, key)


def identity(value: Value, *, merge_words: bool = False) -> Hashable:
    """Equal for values that read alike: records with their keys in any order, and a character and its name.

    Spelling counts. With `merge_words`, the spellings of one declared word do not.
    """
    match value:
        case int() | Truth() | None:
            return value
        case Text():
            return value.scale.spellings[value.scale.places[value.key]] if merge_words and value.scale else value.shown
        case Character():
            return value.name.shown
        case tuple():
            checkpoint()
            if set(map(type, value)) <= {int}:
                return value
            return tuple([identity(item, merge_words=merge_words) for item in value])
        case Record():
            checkpoint()
            return frozenset([(match_key(key), identity(item, merge_words=merge_words)) for key, item in value.items()])
        case Fraction():
            return value
        case Formula():
            return value.shown
        case _:
            assert_never(value)


class KeyMap(MutableMapping[Value, _Item]):
    """A dict whose keys match as they do in the language. Each keeps the spelling that it first had."""

    __slots__ = ("_entries",)

    def __init__(self, entries: Mapping[Value, _Item] | Iterable[tuple[Value, _Item]] = ()) -> None:
        self._entries: dict[Key, tuple[Value, _Item]] = {}
        for key, item in entries.items() if isinstance(entries, Mapping) else entries:
            known = self._entries.get(matching := match_key(key))
            self._entries[matching] = (known[0] if known else key, item)

    def __getitem__(self, key: Value) -> _Item:
        return self._entries[match_key(key)][1]

    def __setitem__(self, key: Value, item: _Item) -> None:
        known = self._entries.get(matching := match_key(key))
        self._entries[matching] = (known[0] if known else key, item)

    def __delitem__(self, key: Value) -> None:
        del self._entries[match_key(key)]

    def __contains__(self, key: Value) -> bool:  # type: ignore[override]
        return match_key(key) in self._entries

    def __iter__(self) -> Iterator[Value]:
        return (key for key, _ in self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def spelling(self, key: Value) -> Value:
        """The key as it is held."""
        return self._entries[match_key(key)][0]

    def items(self) -> ItemsView[Value, _Item]:
        return _Pairs(self)

    def values(self) -> ValuesView[_Item]:
        return _Values(self)

    def __repr__(self) -> str:
        return f"KeyMap({dict(self._entries.values())!r})"


class _Pairs(ItemsView[Value, _Item]):
    """Unlike the usual views, these look no key up again."""

    _mapping: KeyMap[_Item]

    def __iter__(self) -> Iterator[tuple[Value, _Item]]:
        return iter(self._mapping._entries.values())


class _Values(ValuesView[_Item]):
    _mapping: KeyMap[_Item]

    def __iter__(self) -> Iterator[_Item]:
        return map(itemgetter(1), self._mapping._entries.values())


# ---- Numbers and data

CONSTANTS: dict[str, Value] = {"true": TRUE, "false": FALSE, "none": None}
_NUMBER = re.compile(rf"([-+{DASHES}]?)([0-9]+/0*[1-9][0-9]*|[0-9]+(?:\.[0-9]+)?|\.[0-9]+)")
_SHORT_DATA = 40  # characters
_LARGEST = 10**limits.DIGITS


def exact(number: Number) -> Number:
    """A number in its one stored form, and within the size limit."""
    if type(number) is int and -_LARGEST < number < _LARGEST:
        return number
    if -_LARGEST < number.numerator < _LARGEST and number.denominator < _LARGEST:
        return number.numerator if number.denominator == 1 else number
    raise too_many_digits()


def read_number(text: str) -> Number | None:
    """The number that the text spells (`08`, `+2`, `0.125`, `7/2`, with any kind of minus), if it spells one."""
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    sign, digits = match.groups()
    if len(digits) > 2 * limits.DIGITS:
        raise too_many_digits()
    number = exact(int(digits) if digits.isdigit() else Fraction(digits))
    return number if sign in ("", "+") else -number


def read_data(text: str) -> Value:
    """What unquoted data means: a number, true, false or none if it reads as one, and otherwise text."""
    return _short_data(text) if len(text) <= _SHORT_DATA else _data(text)


def _data(text: str) -> Value:
    number = read_number(text)
    if number is not None:
        return number
    return CONSTANTS[text.lower()] if text.lower() in CONSTANTS else Text(text)


_short_data = lru_cache(maxsize=4096)(_data)  # a game file says the same few words over and over
