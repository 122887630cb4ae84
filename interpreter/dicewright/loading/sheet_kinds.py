"""Reads the kinds of sheet, and the templates from which sheets are made."""

from collections.abc import Callable

from dicewright.core.catalogue import sheet_kinds as catalogue
from dicewright.core.display import as_name
from dicewright.core.problems import AlreadyReported
from dicewright.core.text import Text
from dicewright.core.values import KeyMap, Record, Value
from dicewright.language import types
from dicewright.language.types import Field
from dicewright.loading.data import DataReader, key_of
from dicewright.loading.declared_types import TypeReader
from dicewright.loading.layers import laid_over
from dicewright.loading.model import CHARACTER, NOTES, Constraint, Model, SheetKind, Template
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, entries, is_broken
from dicewright.loading.recovery import recovering
from dicewright.loading.shape import notes

_KIND_KEY = "sheet"


def read_kinds(model: Model, reader: TypeReader, constraints: Callable[..., list[Constraint]]) -> None:
    """The character's own fields and constraints have been read."""
    root = model.written
    blank_notes = Field(types.BUILT_IN["text"], root.span, False, Text(""), is_built_in=True)
    model.sheet.setdefault(NOTES, blank_notes)
    model.sheet_kinds[CHARACTER] = SheetKind((CHARACTER,), model.sheet, model.always, root.span)
    written: dict[str, KeyMap[Entry]] = {CHARACTER: _by_key(entries(root, "sheet", "fields"))}
    lineages = reader.registry.lineages
    for name in sorted(lineages, key=lambda name: len(lineages[name])):  # each after the one that it extends
        key, node = reader.registry.kinds[name]
        parent = lineages[name][-2] if lineages[name][1:] else None
        inherited = written[parent] if parent else KeyMap[Entry]()
        own = _by_key(entries(node, "fields"))
        for field, entry in own.items():
            own[field] = laid_over(inherited[field], entry) if field in inherited else entry
        written[name] = KeyMap([*inherited.items(), *own.items()])
        fields = KeyMap(model.sheet_kinds[parent].fields if parent else ())
        fields.update(reader.fields(list(own.values())))
        fields.setdefault(NOTES, blank_notes)
        always = constraints("sheets", key.text, "always")
        model.sheet_kinds[name] = SheetKind(lineages[name], fields, always, key.span, *notes(node))


def _by_key(written: list[Entry]) -> KeyMap[Entry]:
    return KeyMap((key_of(entry.key), entry) for entry in written)


def read_templates(model: Model, written: list[Entry], reader: DataReader) -> KeyMap[Template]:
    """The ruleset's own, with these laid over them."""
    templates = KeyMap(model.templates)
    for key, node in written:
        with recovering(reader.faults):
            name = Text(key.text)
            templates[name] = _template(model, key, node, templates.get(name), reader)
    return templates


def _template(model: Model, key: Scalar, node: Node, earlier: Template | None, reader: DataReader) -> Template:
    if is_broken(node):
        raise AlreadyReported
    if not isinstance(node, Mapping) and not (isinstance(node, Scalar) and node.is_empty):
        raise catalogue.template_needs_fields(key.text, node.span)
    given = entries(node)
    kind = earlier.kind if earlier else CHARACTER
    named = node.get(_KIND_KEY) if isinstance(node, Mapping) else None
    if named and (Text(_KIND_KEY) not in model.sheet or _text(named) in model.sheet_kinds):
        kind, given = kind_named(model, named), [entry for entry in given if entry.value is not named]
        if earlier and kind != earlier.kind:
            raise catalogue.template_changes_kind(key.text, earlier.kind, named.span)
    fields = model.sheet_kinds[kind].fields
    values: KeyMap[Value] = KeyMap(earlier.values.items() if earlier else ())
    mentioned = {key_of(entry.key) for entry in given if key_of(entry.key) in fields}
    # What it leaves out stays out, so a required field may wait for the call that makes the sheet.
    optional = KeyMap(
        (name, field._replace(required=False, default=values.get(name, field.default)))
        for name, field in fields.items()
    )
    record = reader.record(
        Mapping({e.key.text: e for e in given}, False, node.span), types.RecordType(optional), key.text, key.span
    )
    values.update((name, record.get(name)) for name in mentioned)
    return Template(kind, Record.of((name, values[name]) for name in fields if name in values), key.span)


def _text(node: Node) -> str:
    return as_name(node.text) if isinstance(node, Scalar) else node.span.text


def kind_named(model: Model, node: Node) -> str:
    if _text(node) not in model.sheet_kinds:
        raise catalogue.no_such_kind(_text(node), model.sheet_kinds, node.span)
    return _text(node)
