"""Declared types as the controls of a form, and what was entered in those as an expression.

What is entered is a tree of lists and dicts, like the value. Each leaf is an expression, except that a text stands as
it was typed. None is a control that was left empty.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, assert_never

from dicewright.api.docs import filled
from dicewright.core.display import as_name, show, spell
from dicewright.core.text import Text
from dicewright.core.values import Character, Formula, Record, Value
from dicewright.evaluation.world import World
from dicewright.language import types
from dicewright.language.kinds import Bound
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
    low: float | None = None
    high: float | None = None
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
            return FormControl("number", about, low=_finite(type.low), high=_finite(type.high), options=named)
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
            return FormControl("list", about, low=type.fewest, high=_finite(type.most), item=control(world, type.item))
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
        return {as_name(show(key)): entered(world, type.part(key), part) for key, part in value.items()}
    return show(value) if isinstance(type, types.TextType) or isinstance(value, Formula) else spelled(world, value)


def expression(type: Type, given: Entered) -> str:
    """It is checked when it is run, like any that was typed."""
    type = types.required_part(type)
    if isinstance(given, list):
        return f"[{', '.join(expression(type.part(0), item) for item in given)}]"
    if isinstance(given, dict):
        declared = type.fields.items() if isinstance(type, types.RecordType) else ()
        parts = arguments({show(key): field for key, field in declared}, given)
        return f"record({', '.join(f'{name}={part}' for name, part in parts.items())})"
    if given is None:
        return "none"
    return quoted(given) if isinstance(type, types.TextType | types.DiceType) else given.strip()


def arguments(fields: Mapping[str, Field], given: Mapping[str, Entered]) -> dict[str, str]:
    """An expression for each field that was entered. An empty control means the default, unless it can mean none."""
    named = ((as_name(name), field) for name, field in fields.items())
    return {
        name: expression(field.type, given[name])
        for name, field in named
        if name in given and (given[name] is not None or _empty_means_none(field))
    }


def _empty_means_none(field: Field) -> bool:
    return isinstance(field.type, types.OptionalType) and not field.default_from


def quoted(text: str) -> str:
    """The language has no escapes, so a text with both kinds of quote is joined from pieces."""
    if "'" not in text or '"' not in text:
        return spell(Text(text))
    pieces = ", ".join(f"'{piece}'" for piece in text.split("'"))
    return f"""join([{pieces}], "'")"""


def spelled(world: World, value: Value) -> str:
    """A word or a sheet needs its quotes if something else goes by its bare name."""
    bare, model = spell(value), world.rules.model
    if not isinstance(value, Text | Character):
        return bare
    is_shadowed = bare in model.tables or bare in model.options or bare in ("game", "characters")
    return quoted(show(value)) if is_shadowed or not bare.isidentifier() else bare


def _menu(world: World, values: Iterable[Value]) -> tuple[MenuItem, ...]:
    return tuple(MenuItem(spelled(world, value), show(value)) for value in values)


def _finite(bound: Bound) -> float | None:
    return None if isinstance(bound, float) else float(bound)
