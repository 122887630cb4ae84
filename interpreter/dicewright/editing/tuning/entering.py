"""What was typed for a cell or an option, as data of its type."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from dicewright.core.catalogue import tuning as catalogue
from dicewright.core.display import show
from dicewright.core.problems import Fault
from dicewright.core.spans import Source
from dicewright.core.text import Text
from dicewright.core.values import Record, Value, read_data
from dicewright.editing.tuning.grids import in_words_of
from dicewright.game.spelling import inline
from dicewright.language import types
from dicewright.loading.data import plain_data
from dicewright.loading.model import Model
from dicewright.loading.reader import parse_document

Typed = str | Sequence["Typed"] | Mapping[str, "Typed"] | None  # like the value, with a text at each leaf


def as_typed(type: types.Type | None, value: Value) -> Typed:
    """A list or a record of no declared type is typed as YAML."""
    inner = types.required_part(type) if type else None
    if isinstance(inner, types.ListType) and isinstance(value, tuple):
        return [as_typed(inner.item, item) for item in value]
    if isinstance(inner, types.RecordType) and isinstance(value, Record):
        fields = {show(key): field.type for key, field in inner.fields.items()}
        return {show(key): as_typed(fields.get(show(key)), part) for key, part in value.items()}
    return None if value is None else inline(value) if isinstance(value, tuple | Record) else show(value)


def entered_value(model: Model, field: types.Field | None, typed: Typed, what: str, like: Value = None) -> Value:
    """Brackets make a list or a record only where the type, or the value that it is `like`, is one."""
    if field is None:
        has_parts = isinstance(like, tuple | Record) and isinstance(typed, str)
        return _with_parts(str(typed), isinstance(like, tuple)) if has_parts else _data(model, types.ANYTHING, typed)
    value = _data(model, field.type, typed)
    if value is None and not isinstance(field.type, types.OptionalType):
        if field.required:
            raise catalogue.needs_a_value(what)
        return in_words_of(model, field.default)
    return in_words_of(model, types.conform(field.type, value, what))


def _data(model: Model, type: types.Type, typed: Typed) -> Value:
    inner = types.required_part(type)
    if typed is None:
        return () if isinstance(type, types.ListType) else None
    if isinstance(typed, str):
        if isinstance(inner, types.TextType):
            return Text(typed)
        if isinstance(inner, types.ListType | types.RecordType):
            return _renamed(model, _with_parts(typed, isinstance(inner, types.ListType)))
        value = read_data(typed.strip()) if typed.strip() else None
        is_a_name = types.is_text(inner) and value is not None
        return model.renamed(Text(typed.strip()) if is_a_name else value)
    if isinstance(typed, Mapping):
        keys = {name: model.renamed(read_data(name)) for name, part in typed.items() if part is not None}
        return Record.of({key: _data(model, inner.part(key), typed[name]) for name, key in keys.items()})
    return tuple(_data(model, inner.part(0), item) for item in typed)


def _renamed(model: Model, value: Value) -> Value:
    return tuple(map(model.renamed, value)) if isinstance(value, tuple) else value


def _with_parts(text: str, is_list: bool) -> Value:
    """The outer brackets may be left out."""
    text = text.strip()
    if not text.startswith(("[", "{")):
        text = f"[{text}]" if is_list else f"{{{text}}}"
    with suppress(Fault):
        if not (document := parse_document(Source(None, text))).faults:
            return plain_data(document.root)
    raise catalogue.unreadable_parts(text)
