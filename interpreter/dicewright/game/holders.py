"""Where in a game file each sheet stands, and the shared fields."""

from collections.abc import Iterator
from typing import NamedTuple

from dicewright.checking.rules import Rules
from dicewright.core.text import Text
from dicewright.core.values import KeyMap, Value
from dicewright.game.deltas import Differ
from dicewright.language.types import Field
from dicewright.loading.mappings import key_value
from dicewright.loading.nodes import Mapping, Node
from dicewright.loading.shape import entries

CHARACTER = "character"
GAME: tuple[Value, ...] = (Text("game"),)


class Holder(NamedTuple):
    """A sheet as it is written, or with no `kind` the shared fields. `path` has the file's own keys."""

    name: str
    kind: str | None
    path: tuple[Value, ...]
    node: Node
    fields: KeyMap[Field]


def fields_by_kind(rules: Rules) -> dict[str, KeyMap[Field]]:
    return {CHARACTER: rules.model.sheet}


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
