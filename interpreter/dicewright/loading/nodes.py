"""YAML as a tree that remembers where everything was written. Scalars stay text until a type reads them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import Value, read_data

NOTE_KEYS = ("doc", "source")  # which say something about a definition, and are no part of it
TABLE_KEYWORDS = (*NOTE_KEYS, "columns")  # the keys of a table or ladder that name no row

_KEYS_REMEMBERED = 1000


@dataclass(slots=True, eq=False, repr=False)
class Scalar:
    """`style` is "" when unquoted, else the quote or block sign. `span` includes quotes and block headers."""

    text: str
    style: str
    span: Span

    @property
    def is_empty(self) -> bool:
        """Nothing was written after the key, or YAML's `~` or `null`."""
        return not self.style and self.text in ("", "~", "null")

    @property
    def value(self) -> Value:
        """The scalar read as data, which is never evaluated."""
        if self.is_empty:
            return None
        return Text(self.text) if self.style else read_data(self.text)


class Heading(Scalar):
    """The key of a cell that was read from a table's file."""

    __slots__ = ()


@dataclass(slots=True, eq=False, repr=False)
class Sequence:
    """`flow` says that it is written in brackets."""

    items: list["Node"]
    flow: bool
    span: Span


class Entry(NamedTuple):
    key: Scalar
    value: "Node"


@dataclass(slots=True, eq=False, repr=False)
class Mapping:
    """Entries by their key's text, in written order, with merge keys (`<<`) worked in."""

    entries: dict[str, Entry]
    flow: bool
    span: Span

    def get(self, key: str) -> "Node | None":
        entry = self.entries.get(key)
        return entry.value if entry else None


Node = Scalar | Sequence | Mapping


def remembering(read_key: Callable[[Scalar], Value]) -> Callable[[Scalar], Value]:
    """Reads each spelling of a key once, since every row of a table has the same keys. Its values are shared."""
    known: dict[tuple[str, str], Value] = {}

    def read(key: Scalar) -> Value:
        checkpoint()
        spelling = key.text, key.style
        if spelling not in known:
            if len(known) >= _KEYS_REMEMBERED:
                known.clear()
            known[spelling] = read_key(key)
        return known[spelling]

    return read


def copied(node: Node, done: dict[Node, Node]) -> Node:
    """With lists and mappings of its own. `done` has those so far, which aliases may repeat."""
    if isinstance(node, Scalar):
        return node
    checkpoint()
    if node not in done:
        if isinstance(node, Sequence):
            done[node] = Sequence([copied(item, done) for item in node.items], node.flow, node.span)
        else:
            inner = {name: Entry(key, copied(value, done)) for name, (key, value) in node.entries.items()}
            done[node] = Mapping(inner, node.flow, node.span)
    return done[node]


BROKEN = "broken"  # the style of a node that stands for one whose fault has been reported


def is_broken(node: Node | None) -> bool:
    return isinstance(node, Scalar) and node.style == BROKEN


def entries(node: Node | None, *path: str) -> list[Entry]:
    """The entries of the mapping at a path, or none."""
    for key in path:
        node = node.get(key) if isinstance(node, Mapping) else None
    return list(node.entries.values()) if isinstance(node, Mapping) else []
