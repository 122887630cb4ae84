"""Sheets as forms to fill in, on paper or on a screen: what to offer for each field, and what it holds now."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from dicewright.api.docs import filled
from dicewright.api.overviews import overview_of
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Record, Value, is_number
from dicewright.evaluation.world import World
from dicewright.language import types
from dicewright.loading.model import SheetKind, Table

_MOST_BOXES = 12
_MOST_CHOICES = 6
_LONGEST_CHOICES = 40  # in letters, all together

Widget = Literal["number", "text", "boxes", "tick", "choice", "list", "record"]


class FormField(NamedTuple):
    """`value` is as people read it, and is empty if there is none. `usual` is the default, unless that is 0 or empty.

    Of its `boxes` the first `marked` are filled. A choice has all its `options`. A record's `parts` are its fields, and
    are `alike` if it was declared with `per`. A list's are its items; `item` is a blank one, of which it has `room` for
    so many more, or None for any number. `about` is what a table says of the value, or the value's name.
    """

    name: str
    widget: Widget
    doc: str | None = None
    value: str = ""
    usual: str = ""
    about: str = ""
    boxes: int = 0
    marked: int = 0
    options: tuple[str, ...] = ()
    parts: "tuple[FormField, ...]" = ()
    alike: bool = False
    item: "FormField | None" = None
    room: int | None = None


class SheetForm(NamedTuple):
    """A blank one has no `name`. Hidden fields are left out, and the built-in `notes` stand apart."""

    name: str | None
    kind: str
    summary: list[str]
    fields: list[FormField]
    notes: str


def filled_forms(world: World) -> list[SheetForm]:
    forms = []
    for who, view in zip(world.sheets, overview_of(world), strict=False):
        values = {key: world.state[cell] for key, _, cell in world.rules.layout.fields_of(who)}
        kind = world.rules.model.sheet_kinds[who.kind]
        fields = _FormMaker(world, is_blank=False).fields(kind, values)
        notes = [show(values[key]) for key, field in kind.fields.items() if field.is_built_in]
        forms.append(SheetForm(view.name, kind.name, view.summary or [], fields, "".join(notes)))
    return forms


def blank_forms(world: World) -> list[SheetForm]:
    """One for each kind of sheet that has something to fill in."""
    kinds, maker = world.rules.model.sheet_kinds.values(), _FormMaker(world, is_blank=True)
    return [SheetForm(None, kind.name, [], fields, "") for kind in kinds if (fields := maker.fields(kind, {}))]


class _FormMaker:
    def __init__(self, world: World, is_blank: bool) -> None:
        self._world, self._is_blank = world, is_blank

    def fields(self, kind: SheetKind, values: Mapping[Value, Value]) -> list[FormField]:
        return [
            self._field(show(key), field, values.get(key), field.default)
            for key, field in kind.fields.items()
            if not field.hidden and not field.is_built_in
        ]

    def _field(self, name: str, field: types.Field, value: Value, default: Value) -> FormField:
        form = self._form(name, types.required_part(field.type), value, default)
        return form._replace(doc=filled(self._world, field.doc))

    def _form(self, name: str, type: types.Type, value: Value, default: Value = None) -> FormField:
        checkpoint()
        usual = show(default) if self._is_blank and default not in (None, 0, FALSE, ()) else ""
        plain = FormField(name, "text", value="" if value is None else show(value), usual=usual)
        if isinstance(type, types.NumberType):
            return _number(plain, type, value)
        if isinstance(type, types.TruthType):
            return plain._replace(widget="tick", boxes=1, marked=int(value is TRUE))
        if isinstance(type, types.ChoiceType):
            options = tuple(map(show, type.choices))
            is_short = len(options) <= _MOST_CHOICES and len("".join(options)) <= _LONGEST_CHOICES
            plain = plain._replace(about=self._about(type, value))
            return plain._replace(widget="choice", options=options) if is_short else plain
        if isinstance(type, types.ListType):
            item_type = types.required_part(type.item)
            items = tuple(self._form("", item_type, item) for item in (value if isinstance(value, tuple) else ()))
            room = type.most - len(items) if isinstance(type.most, int) else None
            return plain._replace(widget="list", parts=items, item=self._form("", item_type, None), room=room)
        if isinstance(type, types.RecordType):
            parts = tuple(
                self._field(show(key), field, _entry(value, key, None), _entry(default, key, field.default))
                for key, field in type.fields.items()
            )
            return plain._replace(widget="record", usual="", parts=parts, alike=type.per)
        return plain

    def _about(self, type: types.ChoiceType, value: Value) -> str:
        """The doc of the word's row, or else its cells."""
        table = self._table_of(type) if isinstance(value, Text) else None
        if table is None:
            return ""
        if doc := table.notes.get(value, (None, None))[0]:
            return filled(self._world, doc) or ""
        row = _entry(table.value, value, None)
        cells = row.items() if isinstance(row, Record) else ()
        return ", ".join(
            show(column).replace("_", " ") + ("" if cell is TRUE else f" {show(cell)}")
            for column, cell in cells
            if cell is TRUE or is_number(cell) or isinstance(cell, Text)
        )

    def _table_of(self, type: types.ChoiceType) -> Table | None:
        for table in self._world.rules.model.tables.values():
            rows = table.value
            if isinstance(rows, Record) and len(rows.values) == len(type.choices) and all(map(rows.has, type.choices)):
                return table
        return None


def _entry(holder: Value, key: Value, otherwise: Value) -> Value:
    return holder.get(key) if isinstance(holder, Record) and holder.has(key) else otherwise


def _number(plain: FormField, type: types.NumberType, value: Value) -> FormField:
    name = next((show(word) for word, number in type.names.items() if number == value), "")
    plain = plain._replace(widget="number", about=name)
    if type.whole and type.low in (0, 1) and isinstance(type.high, int) and 0 < type.high <= _MOST_BOXES:
        return plain._replace(widget="boxes", boxes=type.high, marked=value if isinstance(value, int) else 0)
    return plain
