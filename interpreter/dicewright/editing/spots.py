"""Every value of a file, with the keys that lead to it, its part of the schema, and the language that it is in."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.editing.analyses import Role
from dicewright.loading.fitting import Schema, referred
from dicewright.loading.nodes import Mapping, Node, Scalar, Sequence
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


def spots(root: Mapping, role: Role) -> Iterator[Spot]:
    """In written order, each before those inside it."""
    waiting = [top_spot(root, role)]
    while waiting:
        checkpoint()
        yield (spot := waiting.pop())
        waiting += reversed(spots_inside(spot, role))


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
