"""Checks a file's shape against its JSON Schema, and words what jsonschema finds.

A misspelt key is renamed, and anything else that is wrong is replaced by a broken node. The later stages then
report their own faults in the same run, and none that merely follow from these.
"""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from dicewright.core.catalogue import shape as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.resources import package_text
from dicewright.core.spans import Span
from dicewright.core.wording import nearest
from dicewright.loading.fitting import Json, Schema, misfitting, referred, surely_fits
from dicewright.loading.nodes import BROKEN, Entry, Mapping, Node, Scalar, Sequence, is_broken
from dicewright.loading.recovery import is_flooded

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

_FORMS = ("object", "array", "string")
_SYNONYMS = {
    "return": "result",
    "returns": "result",
    "roll": "result",
    "dice": "result",
    "formula": "result",
    "if": "when",
    "else": "otherwise",
    "name": "title",
    "on": "after",
    "then": "do",
    "steps": "do",
    "description": "doc",
    "parameters": "params",
}
_SIGN_OF_CODE = re.compile(r'[=("]')
_ASSIGNABLE = re.compile(r"[^\W\d][\w.]*")


def lacking(node: Mapping, fault: Fault) -> Exception:
    """The fault for a missing key, unless an unknown key that was reported may have been meant as it."""
    return AlreadyReported() if any(is_broken(entry.value) for entry in node.entries.values()) else fault


def as_mapping(node: Node | None) -> Mapping:
    """A node that the schema allows to be a mapping or empty."""
    if isinstance(node, Mapping):
        return node
    if node is None or is_broken(node):
        raise AlreadyReported
    return Mapping({}, False, node.span)


def items(node: Node | None) -> list[Node]:
    """A list's items. One value stands for a list of one."""
    if isinstance(node, Sequence):
        return node.items
    return [] if node is None or (isinstance(node, Scalar) and node.is_empty) else [node]


def text_at(node: Node | None, key: str) -> str | None:
    value = node.get(key) if isinstance(node, Mapping) else None
    return value.text.strip() if isinstance(value, Scalar) and not value.is_empty and not is_broken(value) else None


def notes(node: Node | None) -> tuple[str | None, str | None]:
    return text_at(node, "doc"), text_at(node, "source")


def tight_colon(node: Node, keys: Container[str]) -> Span | None:
    """The colon of `key:value`, which YAML takes for text, if the key is one of these."""
    if not isinstance(node, Scalar) or node.style:
        return None
    key, colon, _ = node.span.text.partition(":")
    at = node.span.start + len(key)
    return Span(node.span.source, at, at + 1) if colon and key in keys else None


@cache
def schema(name: str) -> Schema:
    import json

    return json.loads(package_text("grammar", f"{name}.schema.json"))


def check_shape(root: Mapping, name: str) -> list[Fault]:
    faults: list[Fault] = []
    if not surely_fits(instance := _as_json(root, {}), schema(name), schema(name)):
        _check(root, misfitting(instance, schema(name), schema(name)), _validator(name), schema(name), faults)
    if is_flooded(faults):  # the rest has not been checked, so none of it may be read
        faults.append(catalogue.too_many_problems())
        root.entries = {key: broken_entry(entry) for key, entry in root.entries.items()}
    return faults


@cache
def _validator(name: str) -> "Validator":
    from jsonschema import Draft202012Validator, validators

    def check_type(*arguments: Any) -> Any:
        checkpoint()  # every part of our schemas that leads to others has a type
        return Draft202012Validator.VALIDATORS["type"](*arguments)

    extended = validators.extend(Draft202012Validator, {"type": check_type})  # type: ignore[no-untyped-call]
    return extended(schema(name))  # every reference in it is to a part of itself, so nothing is fetched


def _check(node: Mapping, instance: Json, validator: "Validator", whole: Schema, faults: list[Fault]) -> None:
    """`instance` is the node as JSON, or some of its entries."""
    for error in validator.iter_errors(instance):
        if is_flooded(faults):
            return
        path, part = [*error.absolute_path], error.schema
        assert isinstance(part, dict)
        if error.validator == "type":
            faults += _break(_follow(node, path[:-1]), path[-1], part)
        elif error.validator == "additionalProperties" and isinstance(holder := _follow(node, path), Mapping):
            absent = [key for key in part["properties"] if key not in holder.entries]
            faults += mend_keys(holder, part, whole)
            if renamed := {key: _as_json(value, {}) for key in absent if (value := holder.get(key))}:
                _check(holder, renamed, validator.evolve(schema={"properties": part["properties"]}), whole, faults)


def _as_json(node: Node, done: dict[Node, Json]) -> Json:
    """`done` has the lists and mappings so far, which aliases may repeat."""
    checkpoint()
    if isinstance(node, Scalar):
        return None if node.is_empty else node.text
    if node not in done:
        if isinstance(node, Sequence):
            done[node] = [_as_json(item, done) for item in node.items]
        else:
            done[node] = {
                key: _as_json(value, done) for key, (_, value) in node.entries.items() if not is_broken(value)
            }
    return done[node]


def _follow(node: Node | None, path: Iterable[str | int]) -> Node | None:
    for step in path:
        if isinstance(node, Mapping) and isinstance(step, str):
            node = node.get(step)
        elif isinstance(node, Sequence) and isinstance(step, int):
            node = node.items[step]
        else:
            return None
    return node


def broken_entry(entry: Entry) -> Entry:
    return Entry(entry.key, Scalar("", BROKEN, entry.value.span))


def _break(holder: Node | None, step: str | int, part: Schema) -> Iterator[Fault]:
    """Report a value of the wrong form, and put a broken node in its place."""
    node = _follow(holder, [step])
    if node is None or is_broken(node):
        return
    if isinstance(holder, Mapping) and isinstance(step, str):
        holder.entries[step] = broken_entry(holder.entries[step])
        yield _wrong_form(node, step, part)
    elif isinstance(holder, Sequence) and isinstance(step, int):
        holder.items[step] = Scalar("", BROKEN, node.span)
        yield _wrong_form(node, None, part)


def _wrong_form(node: Node, key: str | None, part: Schema) -> Fault:
    """The schema's `x-form` is a hint, and its `x-single` the key under which a single value belongs."""
    allowed = [part["type"]] if isinstance(part["type"], str) else part["type"]
    forms = [form for form in allowed if form in _FORMS] or ["string"]
    if isinstance(node, Scalar) and node.is_empty:
        return catalogue.empty_value(key, node.span)
    if forms[0] == "string" and not isinstance(node, Scalar) and node.flow:
        return catalogue.not_one_value(node.span)
    if colon := tight_colon(node, part.get("properties", ())):
        return catalogue.entry_with_tight_colon(colon)
    home = part.get("x-single") if isinstance(node, Scalar) else None
    return catalogue.wrong_form(key, forms, node.span, part.get("x-form"), home)


def mend_keys(node: Node | None, allowed: Schema, whole: Schema) -> list[Fault]:
    """Report the keys that a part of the `whole` schema does not allow. Each is renamed, or its value is broken."""
    if not isinstance(node, Mapping):
        return []
    faults: list[Fault] = []
    mended: dict[str, Entry] = {}
    free = [name for name in allowed["properties"] if name not in node.entries]
    for key, entry in node.entries.items():
        checkpoint()
        if key in allowed["properties"] or is_broken(entry.value):
            mended[key] = entry
        elif is_flooded(faults):
            mended[key] = broken_entry(entry)
        elif meant := (stray := _StrayKey(node, entry, allowed, whole)).meant(free):
            free.remove(meant)
            mended[meant] = entry
            faults.append(catalogue.misspelt_key(allowed["title"], key, meant, entry.key.span))
        else:
            mended[key] = broken_entry(entry)
            faults.append(stray.fault())
    node.entries = mended
    return faults


class _StrayKey:
    """A key that its part of the schema does not allow.

    That part's `x-advice` has hints by the stray key, by a key inside that (`*.params`), and for any other (`*`).
    Its `x-assigns` says that `name: value` is a likely slip for `name = value`.
    """

    def __init__(self, holder: Mapping, entry: Entry, part: Schema, whole: Schema) -> None:
        self.holder, self.entry, self.key, self.part = holder, entry, entry.key.text, part
        self.whole = whole
        self.hints: dict[str, str] = part.get("x-advice", {})
        self.inside = entry.value.entries if isinstance(entry.value, Mapping) else {}
        by_inside = (self.hints[key] for key in sorted(self.hints) if key.startswith("*.") and key[2:] in self.inside)
        self.advice = self.hints.get(self.key) or next(by_inside, None)
        only_case_differs = self.key.lower() in part["properties"]
        self.homes = [] if only_case_differs else list(dict.fromkeys(_homes(self.key, whole)))

    def meant(self, free: list[str]) -> str | None:
        """The key, of those not yet written, that this is a slip for."""
        if _SYNONYMS.get(self.key) in free:
            return _SYNONYMS[self.key]
        is_misplaced = (self.homes and len(self.key) < 5) or (self.inside and self.advice)
        if self.key in self.hints or is_misplaced:
            return None
        return nearest(self.key, free, cutoff=0.75 if self.homes or self.inside else 0.6)

    def fault(self) -> Fault:
        title, allowed, span = self.part["title"], self.part["properties"], self.entry.key.span
        if not self.homes and (fault := self._below_empty_section()):
            return fault
        if not self.advice and self.homes:
            return catalogue.misplaced_key(title, self.key, self.homes, allowed, span)
        if not self.advice and _SIGN_OF_CODE.search(self.key):
            value = self.holder.span if self._is_alone() else None
            return catalogue.key_cut_from_value(title, self.key, span, value)
        if advice := self.advice or self.hints.get("*"):
            return catalogue.unknown_key_with_advice(title, self.key, advice, span, self._colon_for_equals())
        return catalogue.unknown_key(title, self.key, allowed, span)

    def _below_empty_section(self) -> Fault | None:
        """All the stray keys that follow a section with nothing in it were probably meant to be its own."""
        allowed, written = self.part["properties"], list(self.holder.entries.values())
        start = end = written.index(self.entry)
        while start and written[start - 1].key.text not in allowed:
            start -= 1
        while end + 1 < len(written) and written[end + 1].key.text not in allowed:
            end += 1
        if self.holder.flow or not start or _SIGN_OF_CODE.search(self.key):
            return None
        section, content = written[start - 1]
        part = allowed[section.text]
        part = referred(part["$ref"], self.whole) if "$ref" in part else part
        if not (isinstance(content, Scalar) and content.is_empty and part.get("additionalProperties")):
            return None
        span = self.entry.key.span
        lines = Span(span.source, written[start].key.span.start, written[end].value.span.end)
        return catalogue.key_below_empty_section(self.part["title"], self.key, section.text, span, lines)

    def _is_alone(self) -> bool:
        return len(self.holder.entries) == 1 and not self.holder.flow

    def _colon_for_equals(self) -> Span | None:
        key, value = self.entry
        is_plain = isinstance(value, Scalar) and not value.style and not value.is_empty
        if not (self.part.get("x-assigns") and self._is_alone() and is_plain and _ASSIGNABLE.fullmatch(key.span.text)):
            return None
        colon = Span(key.span.source, key.span.end, value.span.start)
        return colon if colon.text.strip(" ") == ":" else None


def _homes(key: str, part: object) -> Iterator[str]:
    """The titles of the places where a key is allowed."""
    if isinstance(part, dict):
        if key in part.get("properties", ()) and isinstance(part.get("title"), str):
            yield part["title"]
        for inner in part.values():
            yield from _homes(key, inner)
