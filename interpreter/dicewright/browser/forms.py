"""Declared types as the controls of a form, and what was entered in those as an expression.

What is entered is a tree of lists and dicts, like the value. Each leaf is an expression, except that a text stands as
it was typed. None is a control that was left empty.
"""

import re
from collections.abc import Container, Iterable, Mapping
from typing import Literal, NamedTuple, assert_never

from dicewright.api.docs import filled
from dicewright.api.literals import quoted, spelled
from dicewright.core.display import as_name, is_name, show, spell
from dicewright.core.text import Text
from dicewright.core.values import Formula, Number, Record, Value
from dicewright.evaluation.world import World
from dicewright.language import types
from dicewright.language.kinds import finite
from dicewright.language.types import Field, Type
from dicewright.views.labels import as_label

Entered = str | list["Entered"] | dict[str, "Entered"] | None
Widget = Literal["number", "choice", "switch", "text", "expression", "list", "record"]


class MenuItem(NamedTuple):
    value: str
    label: str


class FormControl(NamedTuple):
    """`low` and `high` bound a number, or the length of a list. A number's `options` are those that have names."""

    widget: Widget
    about: str
    optional: bool = False
    low: Number | None = None
    high: Number | None = None
    options: tuple[MenuItem, ...] = ()
    item: "FormControl | None" = None
    fields: "tuple[InputField, ...]" = ()


class InputField(NamedTuple):
    """`initial` is the default, unless it has none or works it out from other fields."""

    name: str
    label: str
    doc: str | None
    required: bool
    hidden: bool
    initial: Entered
    control: FormControl


def input_field(world: World, name: str, field: Field) -> InputField:
    initial = None if field.required or field.default_from else entered(world, field.type, field.default)
    label, doc = as_label(name), filled(world, field.doc)
    return InputField(as_name(name), label, doc, field.required, field.hidden, initial, control(world, field.type))


def control(world: World, type: Type) -> FormControl:
    about = type.description
    match type:
        case types.OptionalType():
            return control(world, type.inner)._replace(optional=True)
        case types.NumberType():
            named = tuple(MenuItem(spell(number), show(name)) for name, number in type.names.items())
            return FormControl("number", about, low=finite(type.low), high=finite(type.high), options=named)
        case types.ChoiceType():
            return FormControl("choice", about, options=_menu(world, type.choices))
        case types.CharacterType():
            return FormControl("choice", about, options=_menu(world, type.among(world.sheets)))
        case types.TruthType():
            return FormControl("switch", about)
        case types.TextType():
            return FormControl("text", about)
        case types.DiceType() | types.AnyType():
            return FormControl("expression", about)
        case types.ListType():
            return FormControl("list", about, low=type.fewest, high=finite(type.most), item=control(world, type.item))
        case types.RecordType():
            fields = tuple(input_field(world, show(key), field) for key, field in type.fields.items())
            return FormControl("record", about, fields=fields)
        case _:
            assert_never(type)


def entered(world: World, type: Type, value: Value) -> Entered:
    """A value as its control holds it."""
    if value is None:
        return None
    if isinstance(type := types.required_part(type), types.ListType) and isinstance(value, tuple):
        return [entered(world, type.item, item) for item in value]
    if isinstance(type, types.RecordType) and isinstance(value, Record):
        return {name_of(key): entered(world, type.part(key), part) for key, part in value.items()}
    return show(value) if isinstance(type, types.TextType) or isinstance(value, Formula) else spelled(world, value)


def expression(world: World, type: Type, given: Entered) -> str:
    """It is checked when it is run, like any that was typed."""
    type = types.required_part(type)
    if isinstance(given, list):
        return f"[{', '.join(expression(world, type.part(0), item) for item in given)}]"
    if isinstance(given, dict):
        parts = arguments(world, type.fields if isinstance(type, types.RecordType) else {}, given)
        return f"record({', '.join(field_argument(world, key, part) for key, part in parts.items())})"
    if given is None:
        return "none"
    is_several = isinstance(type, types.NumberType) and re.match(r"[^(]*[,;#]", given)  # 1,500 is not 1 and 500
    if is_several or isinstance(type, types.TextType | types.DiceType):
        return quoted(given)
    return given.strip() or "none"


def field_argument(world: World, key: Value, part: str, reserved: Container[str] = ()) -> str:
    """Of `record` or `create`. A key must be constant: one with both kinds of quote matches by a curly apostrophe."""
    if is_name(name := name_of(key)) and name not in reserved:
        return f"{name}={part}"
    constant = Text(show(key).replace("'", "’")) if '"' in name else key
    return f"[{spelled(world, constant)}, {part}]"


def name_of(key: Value) -> str:
    """What a form calls a field."""
    return as_name(show(key))


def arguments(world: World, fields: Mapping[Value, Field], given: Mapping[str, Entered]) -> dict[Value, str]:
    """An expression for each field that was entered. An empty control means the default, unless it can mean none."""
    return {
        key: expression(world, field.type, given[name])
        for key, field in fields.items()
        if (name := name_of(key)) in given and (given[name] is not None or _empty_means_none(field))
    }


def _empty_means_none(field: Field) -> bool:
    return isinstance(field.type, types.OptionalType) and not field.default_from


def _menu(world: World, values: Iterable[Value]) -> tuple[MenuItem, ...]:
    return tuple(MenuItem(spelled(world, value), show(value)) for value in values)
