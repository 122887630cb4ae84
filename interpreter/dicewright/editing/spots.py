"""Every value of a file, with the keys that lead to it, its part of the schema, and the language that it is in."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dicewright.core.text import fold
from dicewright.editing.roles import Role
from dicewright.loading.fitting import Schema, referred
from dicewright.loading.nodes import TABLE_KEYWORDS, Entry, Mapping, Node, Scalar, Sequence, entries
from dicewright.loading.shape import schema

Language = Literal["expression", "steps", "message", "doc", "type", "name", "data"]
KeyPath = tuple[str | int, ...]

_BY_DEFINITION: dict[str, Language] = {
    "expression": "expression",
    "value": "expression",
    "constraint": "expression",
    "steps": "steps",
    "step": "steps",
    "caption": "message",
    "outcome": "message",
    "summary": "message",
    "doc": "doc",
    "type": "type",
    "field": "type",
}
_BY_KEY: dict[str, Language] = {
    "say": "message",
    "rows": "message",
    "stop": "expression",
    "roll": "expression",
    "else": "steps",
    **dict.fromkeys(("extends", "remove", "ruleset", "after", "before", "per", "names", "for"), "name"),
}


class Spot(NamedTuple):
    """`path` leaves out the chapter. `language` is that of the node, and of what the schema leaves open inside it.

    `is_keyword` says that the key is one of the format's, and no name of the author's.
    """

    path: KeyPath
    key: Scalar | None
    node: Node
    part: Schema
    language: Language
    is_keyword: bool
    parent: "Spot | None"

    def lineage(self) -> list["Spot"]:
        """This spot, and then those that it is in."""
        return [self, *self.parent.lineage()] if self.parent else [self]


def top_spot(root: Mapping, role: Role) -> Spot:
    return Spot((), None, root, schema(role), "data", False, None)


def spot_at(root: Mapping, role: Role, offset: int) -> Spot:
    """The innermost spot whose key or value touches the offset."""
    spot = top_spot(root, role)
    while inner := next((each for each in spots_inside(spot, role) if _touches(each, offset)), None):
        spot = inner
    return spot


def spots_inside(spot: Spot, role: Role) -> list[Spot]:
    if isinstance(spot.node, Mapping):
        return [_inner(spot, role, key.text, key, value) for key, value in spot.node.entries.values()]
    if isinstance(spot.node, Sequence):
        return [_inner(spot, role, index, None, item) for index, item in enumerate(spot.node.items)]
    return []


def entry_at(node: Node | None, path: KeyPath) -> Entry | None:
    """Each key may be in any of its spellings."""
    entry = None
    for step in path:
        wanted = fold(str(step))
        entry = next((each for each in entries(node) if fold(each.key.text) == wanted), None)
        node = entry.value if entry else None
    return entry


def rows_in(table: Node | None) -> list[Entry]:
    """Or the rungs of a ladder, or the members of a group."""
    return [entry for entry in entries(table) if entry.key.text not in TABLE_KEYWORDS]


def table_files(root: Mapping) -> Iterator[Scalar]:
    """The names of the files that a ruleset, as it is written, takes rows from."""
    for holder in (root, *(chapter for _, chapter in entries(root, "chapters"))):
        for _, table in (*entries(holder, "tables"), *entries(holder, "random_tables")):
            rows = table.get("rows") if isinstance(table, Mapping) else table
            if isinstance(rows, Scalar) and "." in rows.text:
                yield rows


def _touches(spot: Spot, offset: int) -> bool:
    return (spot.key or spot.node).span.start <= offset <= spot.node.span.end


def _inner(outer: Spot, role: Role, step: str | int, key: Scalar | None, node: Node) -> Spot:
    is_keyword = step in outer.part.get("properties", ())
    if isinstance(step, int):
        part = outer.part.get("items")
    else:
        part = outer.part["properties"][step] if is_keyword else outer.part.get("additionalProperties")
    part, definition = _resolved(part if isinstance(part, dict) else {}, schema(role), node)
    path = () if outer.path == ("chapters",) else (*outer.path, step)
    return Spot(path, key, node, part, _language(outer, step, is_keyword, definition), is_keyword, outer)


def _resolved(part: Schema, whole: Schema, node: Node) -> tuple[Schema, str]:
    """The part with what it refers to worked in, and the name of that."""
    if "then" in part and isinstance(node, Mapping):
        part = {**part["then"], **part}
    if "$ref" not in part:
        return part, ""
    return {**referred(part["$ref"], whole), **part}, part["$ref"].rpartition("/")[2]


def _language(outer: Spot, step: str | int, is_keyword: bool, definition: str) -> Language:
    if is_keyword and step == "else" and isinstance(outer.node, Mapping) and "require" in outer.node.entries:
        return "message"
    if outer.language == "message" and isinstance(step, int):
        return "message"
    if definition in _BY_DEFINITION:
        return _BY_DEFINITION[definition]
    if is_keyword:
        return _BY_KEY.get(str(step), "data")
    if outer.path[:1] == ("random_tables",) and len(outer.path) == 2:
        return "message"
    return outer.language if outer.language in ("expression", "message", "name") else "data"
