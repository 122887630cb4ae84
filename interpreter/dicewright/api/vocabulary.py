"""The names that a line at a prompt may use, and which of them fit a parameter or a field."""

from collections.abc import Collection, Iterable
from functools import cached_property

from dicewright.api.rollers import Roller
from dicewright.checking.calls import special_forms
from dicewright.core.display import as_name, show
from dicewright.core.text import Text, fold
from dicewright.core.values import FALSE, TRUE, Character, KeyMap, Value
from dicewright.language import types
from dicewright.language.functions import FUNCTIONS
from dicewright.language.types import Field, Type

Signature = dict[str, Type]  # the parameters, in order

# What `remove`, `every` and `create` take, which no declared type can say.
_ANY_SHEET, _SHEET_KIND, _ORIGINAL = types.AnyType(), types.AnyType(), types.AnyType()


class Vocabulary:
    """Of one ruleset or game, with the `names` that earlier lines have given values to."""

    def __init__(self, roller: Roller, names: Iterable[str] = ()) -> None:
        world = roller._world
        self.world, self.model = world, world.rules.model
        self.sheets = world.sheets
        self.variables = [*names, *self.model.options, *self.model.tables, "characters"]

    @cached_property
    def constants(self) -> dict[str, Value]:
        """Each template, word and sheet, by its folded name."""
        templates = {fold(show(name)): name for name in self.world.templates}
        return {**templates, **self.model.words, **{sheet.name.key: sheet for sheet in self.sheets}}

    @cached_property
    def callees(self) -> dict[str, str]:
        """The name of all that can be called, by its folded form. The ruleset's own win."""
        names = [*FUNCTIONS, *special_forms(), *self.model.ladders, *self.world.rules.routines]
        return {fold(name): name for name in names}

    def is_routine(self, name: str) -> bool:
        return name in self.world.rules.routines

    def is_variable(self, name: str) -> bool:
        return name in self.variables

    def is_value(self, name: str) -> bool:
        return name in self.variables or name in self.model.types or name == "game" or fold(name) in self.constants

    def signature(self, callee: str) -> Signature:
        """A built-in function checks its own arguments, so little or nothing is known of them here."""
        if routine := self.world.rules.routines.get(callee):
            return {name: param.type for name, param in routine.params.items()}
        if callee == "create":
            kinds = reversed(self.model.sheet_kinds.values())
            fields = {as_name(show(key)): field.type for kind in kinds for key, field in kind.fields.items()}
            own = {"": _ORIGINAL, "count": types.BUILT_IN["int"], "name": types.BUILT_IN["text"]}
            return own | {name: type for name, type in fields.items() if name not in own}
        if callee in ("remove", "every"):
            return {"": _ANY_SHEET if callee == "remove" else _SHEET_KIND}
        return {}

    def fields_at(self, owner: str, keys: list[str]) -> KeyMap[Field]:
        """Of the game or a sheet, or of a record in one."""
        sheet = next(iter(named(owner, self.sheets)), None)
        fields = self.model.game if owner == "game" else KeyMap[Field]()
        if owner != "game" and isinstance(sheet, Character):
            fields = self.model.sheet_kinds[sheet.kind].fields
        for key in map(Text, keys):
            inner = types.required_part(fields[key].type) if key in fields else None
            fields = inner.fields if isinstance(inner, types.RecordType) else KeyMap()
        return fields

    def type_at(self, path: str) -> Type | None:
        """Of the field at a path such as `Ana.skills.Melee`."""
        owner, *keys = path.split(".")
        field = self.fields_at(owner, keys[:-1]).get(Text(keys[-1])) if keys else None
        return field.type if field else None

    def fitting(self, type: Type) -> list[Value]:
        """The values of a type that have names."""
        kinds: list[Value] = list(map(Text, self.model.sheet_kinds))
        if type is _SHEET_KIND:
            return kinds
        if type is _ORIGINAL:
            return [*self.world.templates, *kinds, *self.sheets]
        return named_values(type, self.sheets)


def named_values(type: Type, sheets: types.Cast) -> list[Value]:
    """The values of a declared type that have names. For a list, those of its items."""
    if isinstance(type, types.OptionalType):
        return [*named_values(type.inner, sheets), None]
    if isinstance(type, types.ListType):
        return named_values(type.item, sheets)
    if isinstance(type, types.ChoiceType):
        return list(type.choices)
    if isinstance(type, types.NumberType):
        return list(type.names)
    if isinstance(type, types.TruthType):
        return [TRUE, FALSE]
    if isinstance(type, types.CharacterType):
        return list(type.among(sheets))
    return list(sheets) if isinstance(type, types.AnyType) else []


def named(written: str, values: Collection[Value]) -> list[Value]:
    """The value that has this name, or else all whose names hold it as whole words."""
    wanted = fold(written)
    names: dict[Value, str] = {value: fold(show(value)) for value in values if isinstance(value, Text | Character)}
    if exact := [value for value, name in names.items() if name == wanted]:
        return exact[:1]
    if not any(map(str.isalpha, wanted)):
        return []
    return [value for value, name in names.items() if f" {wanted} " in f" {name} "]
