"""Reads a half-typed declaration against the names of a checked ruleset, which it leaves as it was."""

from dataclasses import replace
from functools import partial

from dicewright.core.display import as_name
from dicewright.core.problems import AlreadyReported, noting
from dicewright.core.values import Record, Value
from dicewright.editing.drafts import loose_mapping
from dicewright.editing.spots import rows_in
from dicewright.language.types import ANYTHING, Field
from dicewright.loading.data import key_of
from dicewright.loading.declared_types import TypeReader
from dicewright.loading.definitions import Definitions
from dicewright.loading.model import Model, Procedure, Table
from dicewright.loading.nodes import Entry, Mapping, Node
from dicewright.loading.registry import Registry


class DraftReader:
    def __init__(self, model: Model) -> None:
        self.model = replace(model, words=dict(model.words), types=dict(model.types), procedures={}, ladders={})
        registry = Registry(self.model, [])
        self.types = TypeReader(registry, partial(_table, model))
        for name, ladder in model.ladders.items():
            registry.keys["ladders", name] = tuple(rung.name for rung in ladder.rungs)
        for name, table in model.tables.items():
            if isinstance(table.value, Record | tuple):
                registry.keys["tables", name] = table.value.keys() if isinstance(table.value, Record) else table.value
        for section, by_name in registry.written.items():
            for name in (name for name in by_name if (section, name) not in registry.keys):
                registry.keys[section, name] = _row_keys(by_name[name].value)  # of a table with a fault

    def field(self, declaration: Node) -> Field:
        """Any default but `none` is left out, since it may be what is being typed."""
        if isinstance(declaration, Mapping):
            kept = {key: value for key, (_, value) in declaration.entries.items() if _bears_on_type(key, value)}
            declaration = loose_mapping(kept) if kept.keys() & {"type", "of", "fields"} else declaration
        with noting([]):
            return self.types.field(declaration, declaration.span, "")
        return Field(ANYTHING, declaration.span)

    def procedure(self, entry: Entry, is_action: bool) -> Procedure | None:
        with noting([]):
            Definitions(self.model, self.types, []).procedure(entry, is_action)
        return self.model.procedures.get(as_name(entry.key.text))


def _table(model: Model, name: str) -> Table:
    if name not in model.tables:
        raise AlreadyReported
    return model.tables[name]


def _bears_on_type(key: str, value: Node) -> bool:
    return key != "default_from" and (key != "default" or value.span.text == "none")


def _row_keys(table: Node) -> tuple[Value, ...]:
    with noting([]):
        return tuple(key_of(key) for key, _ in rows_in(table))
    return ()
