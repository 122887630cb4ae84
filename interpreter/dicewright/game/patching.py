"""Writes changed values into a game file's text, and leaves every other byte as it was.

The updates become a delta (deltas.py), and the delta becomes edits (editing.py). The new text is then read again,
and given out only if it means exactly what was intended.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass

from dicewright.core import limits
from dicewright.core.catalogue import plays
from dicewright.core.catalogue.opening import too_many_bytes
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.spans import Source
from dicewright.core.text import Text
from dicewright.core.values import Record, Value, identity, read_data
from dicewright.game.deltas import NOT_GIVEN, Delta, Differ, Layout, MappingDelta, NotGiven, as_data, new_values
from dicewright.game.editing import Editor
from dicewright.game.json_spelling import JsonSpelling, is_json
from dicewright.game.spelling import FlowSpelling, literal_lines
from dicewright.game.splicing import Stretch
from dicewright.loading.nodes import Node
from dicewright.loading.reader import Document, parse_document

Path = tuple[str | Value, ...]  # keys as data, or as they would be written without quotes


@dataclass(frozen=True)
class Update:
    """A new value for the place that `path`'s keys lead to.

    `old` is the value that was read from there, with defaults filled in. The parts of `value` that equal it
    are left as they are written, or left out.
    """

    path: Path
    value: Value
    old: Value | NotGiven = NOT_GIVEN
    layout: Layout | None = None


def patch(
    document: Document, updates: Iterable[Update], removals: Iterable[Path] = (), sections: Iterable[Path] = ()
) -> Document:
    """`removals` are entries to take out. The mappings along `sections` are laid out as a file's main parts are."""
    differ, root = Differ(), document.root
    delta: Delta = None
    for update in updates:
        old = update.old if isinstance(update.old, NotGiven) else as_data(update.old)
        delta = differ.along(root, delta, _keys(update.path), as_data(update.value), old, update.layout)
    for path in removals:
        delta = differ.without(root, delta, _keys(path))
    for path in sections:
        node: Node | None = root
        inner = delta
        if isinstance(inner, MappingDelta):
            inner.is_section = True
        for key in _keys(path):
            inner = inner.changed.get(differ.key_in(node, key)) if isinstance(inner, MappingDelta) else None
            node = differ.node_at(node, [key])
            if isinstance(inner, MappingDelta):
                inner.is_section = True
    return carried_out(document, differ, delta)


def _keys(path: Path) -> tuple[Value, ...]:
    return tuple(read_data(key) if isinstance(key, str) else key for key in path)


def carried_out(document: Document, differ: Differ, delta: Delta, kept_comments: Collection[Stretch] = ()) -> Document:
    if delta is None:
        return document
    source = document.root.span.source
    name = str(source.name)
    if sum(map(_least_length, new_values(delta))) > limits.FILE_BYTES:
        raise plays.would_not_open(name, too_many_bytes(name))
    as_json = is_json(source.text)
    expected = differ.outcome(document.root, delta)
    if not as_json and any(literal_lines(value, 0) for value in new_values(delta)):
        with suppress(Fault):  # a block can swallow a comment below it, and then quotes will do
            text = Editor(document, differ, FlowSpelling(), literals=True).edited(delta, kept_comments)
            return verified(Source(name, text), expected)
    text = Editor(document, differ, JsonSpelling(source) if as_json else FlowSpelling()).edited(delta, kept_comments)
    if as_json and not is_json(text):
        raise plays.unsafe_layout(name)
    return verified(Source(name, text), expected)


def _least_length(value: Value) -> int:
    """Known before the text is made, which could otherwise fill the memory."""
    checkpoint()
    if isinstance(value, Record):
        return sum(_least_length(key) + _least_length(item) for key, item in value.items())
    if isinstance(value, tuple):
        return sum(map(_least_length, value))
    if isinstance(value, int):
        return value.bit_length() // 4
    return len(value.shown) if isinstance(value, Text) else 1


def verified(source: Source, expected: Value) -> Document:
    name = str(source.name)
    if len(source.text) > limits.FILE_BYTES:
        raise plays.would_not_open(name, too_many_bytes(name))
    try:
        document = parse_document(source)
        if not document.faults and identity(Differ().data(document.root)) == identity(expected):
            return document
    except Fault as fault:
        if fault.code == "limit":
            raise plays.would_not_open(name, fault) from None
    raise plays.unsafe_layout(name)
