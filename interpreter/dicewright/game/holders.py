"""Where in a game file each sheet stands, and the shared fields."""

from collections.abc import Iterator
from typing import NamedTuple

from dicewright.checking.rules import Rules
from dicewright.core.display import as_name
from dicewright.core.text import Text
from dicewright.core.values import KeyMap, Value
from dicewright.game.deltas import Differ
from dicewright.language.types import Field
from dicewright.loading.mappings import key_value
from dicewright.loading.model import CHARACTER
from dicewright.loading.nodes import Mapping, Node, Scalar, entries

GAME: tuple[Value, ...] = (Text("game"),)


class Holder(NamedTuple):
    """A sheet as it is written, or with no `kind` a template or the shared fields. `path` has the file's own keys."""

    name: str
    kind: str | None
    path: tuple[Value, ...]
    node: Node
    fields: KeyMap[Field]


def fields_by_kind(rules: Rules) -> dict[str, KeyMap[Field]]:
    return {name: kind.fields for name, kind in rules.model.sheet_kinds.items()}


def section_of(kind: str) -> tuple[Value, ...]:
    return (Text("characters"),) if kind == CHARACTER else (Text("sheets"), Text(kind))


def holders_in(rules: Rules, root: Mapping) -> Iterator[Holder]:
    differ = Differ()
    for kind, fields in fields_by_kind(rules).items():
        section = differ.node_at(root, path := section_of(kind))
        for key, node in entries(section) if isinstance(section, Mapping) else ():
            yield Holder(key.text, kind, (*path, key_value(key)), node, fields)
    if shared := differ.node_at(root, GAME):
        yield Holder("game", None, GAME, shared, rules.model.game)


def templates_in(rules: Rules, root: Mapping) -> Iterator[Holder]:
    kinds, inherited = fields_by_kind(rules), rules.model.templates
    for key, node in entries(root, "templates"):
        named = node.get("sheet") if isinstance(node, Mapping) else None
        usual = inherited[Text(key.text)].kind if Text(key.text) in inherited else CHARACTER
        fields = kinds.get(as_name(named.text) if isinstance(named, Scalar) else usual, kinds[usual])
        yield Holder(key.text, None, (Text("templates"), key_value(key)), node, fields)
