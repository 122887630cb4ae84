"""Declared types: what a parameter, option, field or column may hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from dicewright.core import limits
from dicewright.core.catalogue import formulas as formula_faults
from dicewright.core.catalogue import values as faults
from dicewright.core.catalogue.limits import type_too_large
from dicewright.core.catalogue.values import Misfit
from dicewright.core.deadline import checkpoint
from dicewright.core.display import brief, describe, show, spell
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import (
    Character,
    Formula,
    Items,
    Key,
    KeyMap,
    Number,
    Record,
    Shape,
    Truth,
    Value,
    is_number,
    match_key,
)
from dicewright.core.wording import listed
from dicewright.language import kinds
from dicewright.language.formulas import as_formula
from dicewright.language.kinds import INF, Bound, Kind
from dicewright.language.ladders import describe_range

Cast = tuple[Character, ...]


def _found(value: Value) -> str:
    return brief(value) if is_number(value) else describe(value)


class Roster(tuple[Character, ...]):
    """Sheets, of which some are known `by_name`. The `spares` are those that `create` may use, by name and kind."""

    by_name: dict[Key, Character]
    spares: dict[tuple[Text, str], Character]

    @staticmethod
    def of(sheets: Iterable[Character], named: Iterable[Character] | None = None) -> Roster:
        if type(sheets) is Roster and named is None:
            return sheets
        roster = Roster(sheets)
        roster.by_name, roster.spares = {}, {}
        for sheet in roster if named is None else named:
            roster.by_name.setdefault(match_key(sheet.name), sheet)
        return roster

    def with_spares(self, spares: Sequence[Character]) -> Roster:
        roster = Roster((*self, *spares))
        roster.by_name, roster.spares = self.by_name, self.spares | {(each.name, each.kind): each for each in spares}
        return roster


def find_character(cast: Cast, name: Value) -> Character | None:
    return Roster.of(cast).by_name.get(match_key(name)) if cast and type(name) is Text else None


class _BaseType:
    """What every type can do. As it stands, it takes anything."""

    kind = kinds.ANY
    description = "anything"
    holds_dice = False  # it is the type `dice`, or has a part of that type
    holds_sheets = False  # and likewise for a kind of sheet
    size = 1  # how many values one of this type holds, counting a list as one item

    def accept(self, value: Value, cast: Cast) -> Value:
        """The value as this type stores it: words as declared, missing fields filled in. Raises Misfit."""
        return value

    def admits(self, kind: Kind) -> bool:
        """Could some value of this kind be accepted?"""
        return kind.may_be(*self.kind.sorts())

    def covers(self, kind: Kind) -> bool:
        """Is every value of this kind accepted?"""
        return True

    def part(self, key: Value) -> Type:
        """The type of one item or field."""
        return ANYTHING


class AnyType(_BaseType):
    """Stands in for a type that could not be read."""


class NumberType(_BaseType):
    def __init__(
        self,
        low: Bound = -INF,
        high: Bound = INF,
        *,
        whole: bool = True,
        above: bool = False,
        names: Mapping[Value, Number] | None = None,
    ) -> None:
        self.low, self.high, self.whole, self.above = low, high, whole, above
        self.names: KeyMap[Number] = KeyMap(names or {})
        self.kind = kinds.number(low, high, whole)
        bounds = {
            (True, True): f" from {low} to {high}",
            (True, False): f" above {low}" if above else f" from {low} up",
            (False, True): f" up to {high}",
        }.get((low != -INF, high != INF), "")
        named = f", or {listed(map(show, self.names))}" if names else ""
        self.description = f"a {'whole ' * whole}number{bounds}{named}"

    def accept(self, value: Value, cast: Cast) -> Value:
        number = self.names.get(value, value) if type(value) is Text else value
        if is_number(number) and (type(number) is int or not self.whole) and self.holds(number, number):
            return number
        if type(value) is Text:
            raise faults.not_a_named_number(self.description, _found(value), value.shown, map(show, self.names))
        raise faults.outside_type(self.description, _found(value))

    def holds(self, low: Bound, high: Bound) -> bool:
        return (low > self.low if self.above else low >= self.low) and high <= self.high

    def admits(self, kind: Kind) -> bool:
        return kind.may_be("number") or bool(self.names and (kind.any_text or any(w in self.names for w in kind.words)))

    def covers(self, kind: Kind) -> bool:
        low, high, whole = kind.interval()
        return kind.is_only("number") and self.holds(low, high) and (whole or not self.whole)


class ChoiceType(_BaseType):
    def __init__(self, choices: Items) -> None:
        self.kind = kinds.of_values(choices)._replace(declared=True)
        self.choices: KeyMap[Value] = KeyMap(zip(choices, choices, strict=True))
        self.description = f"one of {listed(map(show, choices), most=8)}" if choices else "one of an empty list"

    def accept(self, value: Value, cast: Cast) -> Value:
        if type(value) is not Character and value in self.choices:
            return self.choices[value]
        word = "" if is_number(value) else brief(value, 200)
        raise faults.not_a_choice(self.description, _found(value), word, map(show, self.choices))

    def admits(self, kind: Kind) -> bool:
        others = kind._replace(words=frozenset())
        shares_a_word = any(word in self.choices for word in kind.words)
        return not kind.sorts() or shares_a_word or bool(others.sorts() & self.kind.sorts())

    def covers(self, kind: Kind) -> bool:
        return kind.has_only_known_words() and all(word in self.choices for word in kind.words)


class TruthType(_BaseType):
    kind = kinds.TRUTH
    description = "true or false"

    def accept(self, value: Value, cast: Cast) -> Value:
        if type(value) is not Truth:
            raise faults.not_true_or_false(self.description, _found(value))
        return value

    def covers(self, kind: Kind) -> bool:
        return kind.is_only("truth")


class TextType(_BaseType):
    kind = kinds.TEXT
    description = "text"

    def accept(self, value: Value, cast: Cast) -> Value:
        if type(value) is not Text:
            raise faults.not_text(self.description, _found(value))
        return value

    def covers(self, kind: Kind) -> bool:
        return kind.is_only("text")


class DiceType(_BaseType):
    """`read` makes a formula of text, which takes a later stage's parser. It raises Misfit."""

    kind = kinds.DICE
    holds_dice = True
    description = formula_faults.DESCRIPTION

    def __init__(self, read: Callable[[str], Formula]) -> None:
        self.read = read

    def accept(self, value: Value, cast: Cast) -> Value:
        if type(value) is Text:
            return self.read(value.shown)
        if type(value) is not Formula and type(value) is not int:
            raise formula_faults.not_a_formula(_found(value))
        return as_formula(value)

    def admits(self, kind: Kind) -> bool:
        return kind.may_be("dice", "number") or kind.any_text or any(map(self._can_read, kind.words))

    def covers(self, kind: Kind) -> bool:
        is_whole = kind.numbers is None or kind.numbers.whole
        is_readable = not kind.any_text and all(map(self._can_read, kind.words))
        return kind.is_only("dice", "number", "text") and is_whole and is_readable

    def _can_read(self, word: Text) -> bool:
        try:
            self.read(word.shown)
        except Misfit:
            return False
        return True


class CharacterType(_BaseType):
    """A sheet of one kind, or of a kind that extends it."""

    holds_sheets = True

    def __init__(self, lineage: kinds.Lineage = ("character",)) -> None:
        self.lineage, self.kind, self.description = lineage, kinds.sheet_of(lineage), kinds.a_sheet(lineage)

    def among(self, cast: Cast) -> Cast:
        return tuple([sheet for sheet in cast if kinds.extends(sheet.lineage, self.lineage)])

    def accept(self, value: Value, cast: Cast) -> Value:
        sheet = value if type(value) is Character else find_character(cast, value)
        if sheet and (sheet.lineage == self.lineage or kinds.extends(sheet.lineage, self.lineage)):
            return sheet
        if not cast:
            raise faults.no_characters(self.description, _found(value))
        known = self.among(tuple(Roster.of(cast).by_name.values()))
        raise faults.not_a_choice(
            self.description, _found(sheet or value), "" if sheet else brief(value, 200), map(spell, known)
        )

    def admits(self, kind: Kind) -> bool:
        are_kin = any(kinds.extends(each, self.lineage) or kinds.extends(self.lineage, each) for each in kind.sheets)
        return are_kin or kind.may_be("text")

    def covers(self, kind: Kind) -> bool:
        return kind.is_only("character") and all(kinds.extends(each, self.lineage) for each in kind.sheets)


class OptionalType(_BaseType):
    def __init__(self, inner: Type) -> None:
        self.inner, self.size, self.holds_dice = inner, inner.size, inner.holds_dice
        self.holds_sheets = inner.holds_sheets
        self.kind = kinds.join([inner.kind, kinds.NONE])
        self.description = f"{inner.description}, or none"

    def accept(self, value: Value, cast: Cast) -> Value:
        return None if value is None else self.inner.accept(value, cast)

    def admits(self, kind: Kind) -> bool:
        return kind.none or self.inner.admits(kind)

    def covers(self, kind: Kind) -> bool:
        return kind.is_only("none") or self.inner.covers(kind._replace(none=False))

    def part(self, key: Value) -> Type:
        return self.inner.part(key)


class ListType(_BaseType):
    def __init__(self, item: Type, fewest: int = 0, most: Bound = INF) -> None:
        self.item, self.fewest, self.most = item, fewest, most
        self.holds_dice, self.holds_sheets = item.holds_dice, item.holds_sheets
        self.size = 1 + item.size * max(1, fewest)
        self.kind = kinds.list_of(item.kind, fewest, most)
        size = "" if (fewest, most) == (0, INF) else f" of {describe_range(fewest, most)} items"
        self.description = f"a list{size} (each {item.description})"

    def accept(self, value: Value, cast: Cast) -> Value:
        if type(value) is not tuple:
            raise faults.not_in_brackets(self.description, _found(value), brief(value, typed=True))
        if not self.fewest <= len(value) <= self.most:
            raise faults.outside_type(self.description, _found(value))
        checkpoint()
        return tuple([_accept_part(self.item, item, cast, (place,)) for place, item in enumerate(value)])

    def admits(self, kind: Kind) -> bool:
        return kind.may_be("list") and (not kind.length()[0] or self.item.admits(kind.members()))

    def covers(self, kind: Kind) -> bool:
        sized = self.fewest <= kind.length()[0] and kind.length()[1] <= self.most
        return kind.is_only("list") and sized and (not kind.length()[1] or self.item.covers(kind.members()))

    def part(self, key: Value) -> Type:
        return self.item


class Field(NamedTuple):
    """A type with what may be declared beside it. `default_from` is a syntax tree, which this stage does not know."""

    type: Type
    span: Span
    required: bool = True
    default: Value = None
    default_from: Any = None
    doc: str | None = None
    source: str | None = None
    hidden: bool = False  # of a sheet's or the game's field that is bookkeeping
    is_built_in: bool = False  # no ruleset declared it


class RecordType(_BaseType):
    """A record with known fields. With `per`, they are alike: one value for each of some choices."""

    def __init__(self, fields: Mapping[Value, Field], *, per: bool = False) -> None:
        self.fields: KeyMap[Field] = KeyMap(fields)
        self.per = per
        self.matching = list(map(match_key, self.fields))  # the keys, as they are looked up
        self.defaults = {match_key(key): field.default for key, field in self.fields.items() if not field.required}
        self.holds_dice = any(field.type.holds_dice for field in fields.values())
        self.holds_sheets = any(field.type.holds_sheets for field in fields.values())
        self.size = 1 + sum(field.type.size for field in fields.values())
        if self.size > limits.TYPE_SIZE:
            raise type_too_large()
        self.shape, self._types = Shape(self.fields), [field.type for field in self.fields.values()]
        self.kind = kinds.record_of((key, field.type.kind) for key, field in fields.items())
        self.description = f"{'a value for each' if per else 'a record'} of {listed(map(show, fields), 'and', 6)}"

    def accept(self, value: Value, cast: Cast) -> Record:
        if type(value) is not Record:
            raise faults.outside_type(self.description, _found(value))
        if value.shape is self.shape:
            parts = zip(self._types, value.values, self.shape.keys, strict=True)
            return self.shape.record([_accept_part(each, part, cast, key) for each, part, key in parts])
        for key in value.keys():  # noqa: SIM118
            if key not in self.fields:
                raise self.stranger(key)
        for key, field in self.fields.items():
            if field.required and not value.has(key):
                raise faults.lacks_field(show(key), field.type.description)
        return self.shape.record(
            _accept_part(field.type, value.get(key), cast, key) if value.has(key) else field.default
            for key, field in self.fields.items()
        )

    def stranger(self, key: Value) -> Misfit:
        inner = ((name, required_part(field.type)) for name, field in self.fields.items())
        homes = [show(name) for name, type in inner if isinstance(type, RecordType) and key in type.fields]
        return faults.stray_field(show(key), homes, map(show, self.fields))

    def covers(self, kind: Kind) -> bool:
        given = kind.fields or KeyMap()
        alike = kind.is_only("record") and not kind.ragged and given.keys() == self.fields.keys()
        return alike and all(field.type.covers(given[key]) for key, field in self.fields.items())

    def part(self, key: Value) -> Type:
        return self.fields[key].type if key in self.fields else ANYTHING


Type = (
    AnyType | NumberType | ChoiceType | TruthType | TextType | DiceType | CharacterType | OptionalType | ListType
    | RecordType
)  # fmt: skip


def _accept_part(type: Type, value: Value, cast: Cast, key: Value) -> Value:
    """The key of an item is a list of its place."""
    try:
        return type.accept(value, cast)
    except Misfit as misfit:
        misfit.path.append(show(key) if isinstance(key, tuple) else f".{show(key)}")
        raise


def conform(
    type: Type, value: Value, what: str, cast: Cast = (), code: Literal["bad-value", "bad-argument"] = "bad-value"
) -> Value:
    """The value as the type stores it, or a fault that calls it `what`."""
    try:
        return type.accept(value, cast)
    except Misfit as misfit:
        raise misfit.fault(code, what) from None


def required_part(type: Type) -> Type:
    return type.inner if isinstance(type, OptionalType) else type


def is_text(type: Type) -> bool:
    return isinstance(required_part(type), TextType)


ANYTHING = AnyType()
BUILT_IN: dict[str, Type] = {
    "int": NumberType(),
    "number": NumberType(whole=False),
    "bool": TruthType(),
    "text": TextType(),
    "character": CharacterType(),
}
