"""A tree diff: what must change in a tree of nodes for it to hold new values, and as little as will do.

A delta says nothing about text, but for hints of layout. `Differ.outcome` gives the data that a delta leads to,
which is both what an alias is written out as and what the saved file is checked against.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import Enum
from typing import NamedTuple, assert_never

from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.text import Text
from dicewright.core.values import Character, Formula, Key, Record, Value, identity, match_key, read_data
from dicewright.game.line_edits import common_ends
from dicewright.loading.mappings import key_value
from dicewright.loading.nodes import Mapping, Node, Scalar, Sequence

_MOST_COMPARISONS = 40_000  # beyond this, items are matched by equality and position alone


class NotGiven(Enum):
    """In place of an old value that the caller does not know."""

    NOT_GIVEN = 0


NOT_GIVEN = NotGiven.NOT_GIVEN


class Layout(NamedTuple):
    """How to write a new value in YAML, where the file's habits should not decide."""

    inline: str  # on one line. Empty for nothing after the key
    is_inline: bool = True  # else `inline` is only for use between brackets
    lines: str | None = None  # its whole entry in a block, from the line end before its key or dash
    column: int = 0  # of that key or dash


BLANK = Layout("")


@dataclass(frozen=True)
class Replacement:
    value: Value
    layout: Layout | None = None


@dataclass
class MappingDelta:
    """Deltas for a mapping's values, by the mapping's own keys. A key that it lacks is added.

    That goes last, unless `behind` has the key that it follows, or no key for the first place.
    """

    changed: dict[Value, "Delta"] = field(default_factory=dict)
    removed: set[Value] = field(default_factory=set)
    behind: dict[Value, tuple[Value, ...]] = field(default_factory=dict)
    is_section: bool = False  # empty braces give way to lines, and new entries are set apart as the last one is


class KeptItem(NamedTuple):
    """An item that keeps its place among the others."""

    place: int
    delta: "Delta"


class InsertedItem(NamedTuple):
    """A new item, or one that has moved here from the place `origin`."""

    value: Value
    origin: int | None = None
    layout: Layout | None = None


@dataclass
class SequenceDelta:
    items: list[KeptItem | InsertedItem]


Delta = Replacement | MappingDelta | SequenceDelta | None  # None leaves a node as it is
_Forms = list[Hashable]  # the exact form of each item of a list
_PlacePairs = list[tuple[int, int]]  # the old and new places of some items


def as_data(value: Value) -> Value:
    """The value as a file holds it: a character is its name, and a formula is its text or its number."""
    checkpoint()
    if isinstance(value, Character):
        return value.name
    if isinstance(value, Text) and value.scale and value.scale.former:
        return Text(value.shown)  # a renamed word matches by its old name, which the file would not know
    if isinstance(value, Formula):
        return read_data(value.shown)
    if isinstance(value, Record):
        return Record.of({as_data(key): as_data(item) for key, item in value.items()})
    if isinstance(value, tuple):
        return tuple(map(as_data, value))
    return value


def new_values(delta: Delta) -> Iterator[Value]:
    """The values that a delta writes afresh."""
    match delta:
        case Replacement(value):
            yield value
        case MappingDelta(changed):
            for inner in changed.values():
                yield from new_values(inner)
        case SequenceDelta(items):
            for item in items:
                if isinstance(item, KeptItem):
                    yield from new_values(item.delta)
                elif item.origin is None:
                    yield item.value
        case None:
            pass
        case _:
            assert_never(delta)


class Differ:
    def __init__(self) -> None:
        self._data: dict[Node, Value] = {}
        self._children: dict[Mapping, dict[Value, Node]] = {}
        self._keys: dict[Node | None, dict[Key, Value]] = {}

    def data(self, node: Node) -> Value:
        checkpoint()
        if isinstance(node, Scalar):
            return node.value
        if node not in self._data:
            if isinstance(node, Sequence):
                self._data[node] = tuple(map(self.data, node.items))
            else:
                self._data[node] = Record.of({key: self.data(child) for key, child in self.children(node).items()})
        return self._data[node]

    def children(self, node: Node | None) -> dict[Value, Node]:
        if not isinstance(node, Mapping):
            return {}
        if node not in self._children:
            self._children[node] = {key_value(key): value for key, value in node.entries.values()}
        return self._children[node]

    def key_in(self, node: Node | None, key: Value) -> Value:
        """The node's own form of a key, which may be spelled otherwise, or be a number in quotes."""
        if node not in self._keys:
            self._keys[node] = {match_key(own): own for own in self.children(node)}
        keys = self._keys[node]
        if match_key(key) in keys:
            return keys[match_key(key)]
        if isinstance(key, Text) and key.scale and key.key in key.scale.former.values():  # it has been renamed
            later = (match_key(Text(name)) for name, former in key.scale.former.items() if former == key.key)
            return next((keys[name] for name in later if name in keys), Text(key.shown))
        requoted = match_key(read_data(key.shown) if isinstance(key, Text) else Text(show(key)))
        return keys[requoted] if requoted in keys and show(keys[requoted]) == show(key) else key

    def node_at(self, node: Node | None, path: Iterable[Value]) -> Node | None:
        for key in path:
            node = self.children(node).get(self.key_in(node, key))
        return node

    def outcome(self, node: Node | None, delta: Delta) -> Value:
        match delta:
            case Replacement(value):
                return value
            case MappingDelta(changed, removed):
                children = self.children(node)
                keys = [key for key in children | changed if key not in removed]
                return Record.of({key: self.outcome(children.get(key), changed.get(key)) for key in keys})
            case SequenceDelta(items):
                assert isinstance(node, Sequence)
                return tuple(
                    self.outcome(node.items[item.place], item.delta) if isinstance(item, KeptItem) else item.value
                    for item in items
                )
            case None:
                return self.data(node) if node else None
            case _:
                assert_never(delta)

    def along(
        self,
        node: Node | None,
        delta: Delta,
        path: tuple[Value, ...],
        new: Value,
        old: Value | NotGiven,
        layout: Layout | None = None,
    ) -> Delta:
        """The delta so far, with one more change at the end of `path`. With a `layout`, it is written afresh."""
        if not path:
            return Replacement(new, layout) if layout else self.diff(node, new, old)
        if isinstance(delta, Replacement):
            return Replacement(_with(delta.value, path, new))
        mapping = delta if isinstance(delta, MappingDelta) else MappingDelta()
        key = self.key_in(node, path[0])
        if key in mapping.removed:
            mapping.removed.remove(key)
            mapping.changed[key] = Replacement(None)
        inner = self.along(self.children(node).get(key), mapping.changed.get(key), path[1:], new, old, layout)
        if inner:
            mapping.changed[key] = inner
        else:
            mapping.changed.pop(key, None)
        return mapping if mapping.changed or mapping.removed else None

    def without(self, node: Node | None, delta: Delta, path: tuple[Value, ...]) -> Delta:
        """The delta so far, less the entry at the end of `path`. A block that loses its last entry is left blank."""
        key, children = self.key_in(node, path[0]), self.children(node)
        if key not in children or not isinstance(node, Mapping):
            return delta
        mapping = delta or MappingDelta()
        assert isinstance(mapping, MappingDelta)
        if path[1:]:
            mapping.changed[key] = self.without(children[key], mapping.changed.get(key), path[1:])
            return mapping
        mapping.removed.add(key)
        is_emptied = len(mapping.removed) == len(children) and not mapping.changed
        return Replacement(None, BLANK) if is_emptied and not node.flow else mapping

    def diff(self, node: Node | None, new: Value, old: Value | NotGiven) -> Delta:
        """`old` is what the caller read the node as, which may have defaults filled in and names looked up."""
        checkpoint()
        form = identity(new)
        if old is not NOT_GIVEN and form == identity(old):
            return None
        if node and form == identity(self.data(node)):
            return None
        if isinstance(node, Mapping) and isinstance(new, Record):
            return self._diff_mapping(node, new, old)
        if isinstance(node, Sequence) and type(new) is tuple:
            if type(old) is tuple and len(old) == len(node.items):
                return self._diff_sequence(node, new, old)
            return self._diff_sequence(node, new, tuple(map(self.data, node.items)))
        return Replacement(new)

    def _diff_mapping(self, node: Mapping, new: Record, old: Value | NotGiven) -> Delta:
        children = self.children(node)
        olds = {match_key(key): value for key, value in old.items()} if isinstance(old, Record) else {}
        mapping = MappingDelta(removed=set(children))
        for key, value in new.items():
            own = self.key_in(node, key)
            mapping.removed.discard(own)
            if delta := self.diff(children.get(own), value, olds.get(match_key(key), NOT_GIVEN)):
                mapping.changed[own] = delta
        return mapping if mapping.changed or mapping.removed else None

    def _diff_sequence(self, node: Sequence, new: tuple[Value, ...], old: tuple[Value, ...]) -> Delta:
        """Equal items in order stay, other equal items move, and what is left between them is changed in place."""
        items: list[KeptItem | InsertedItem] = [InsertedItem(value) for value in new]
        unchanged, moved, changed = _alignment(list(map(identity, old)), list(map(identity, new)))
        for was, now in unchanged:
            items[now] = KeptItem(was, None)
        for was, now in moved:
            items[now] = InsertedItem(self.data(node.items[was]), was)
        for was, now in changed:
            items[now] = KeptItem(was, self.diff(node.items[was], new[now], old[was]))
        return SequenceDelta(items)


def aligned(old: _Forms, new: _Forms) -> dict[int, int]:
    """The new place of each item that stayed, moved or was changed."""
    return {was: now for pairs in _alignment(old, new) for was, now in pairs}


def _alignment(old: _Forms, new: _Forms) -> tuple[_PlacePairs, _PlacePairs, _PlacePairs]:
    """The items that stayed, those that moved, and those that were changed."""
    unchanged = _unchanged(old, new)
    gaps = list(_gaps(unchanged, len(old), len(new)))
    moved = _moved(old, new, gaps)
    origins, changed = set(moved.values()), []
    for old_places, new_places in gaps:
        leaving = [was for was in old_places if was not in origins]
        arriving = [now for now in new_places if now not in moved]
        changed += _paired(old, new, leaving, arriving)
    return unchanged, [(was, now) for now, was in moved.items()], changed


def _with(value: Value, path: tuple[Value, ...], new: Value) -> Value:
    if not path:
        return new
    fields = dict(value.items()) if isinstance(value, Record) else {}
    key = next((key for key in fields if match_key(key) == match_key(path[0])), path[0])
    return Record.of(fields | {key: _with(fields.get(key), path[1:], new)})


def _unchanged(old: _Forms, new: _Forms) -> _PlacePairs:
    """The old and new places of equal items that are still in the same order."""
    head, tail = common_ends(old, new)
    olds, news = old[head : len(old) - tail], new[head : len(new) - tail]
    small = len(olds) * len(news) <= _MOST_COMPARISONS
    blocks = SequenceMatcher(None, olds, news, autojunk=False).get_matching_blocks() if small else []
    return [
        *((n, n) for n in range(head)),
        *((head + was + n, head + now + n) for was, now, size in blocks for n in range(size)),
        *((len(old) - n, len(new) - n) for n in range(tail, 0, -1)),
    ]


def _gaps(unchanged: _PlacePairs, old_length: int, new_length: int) -> Iterator[tuple[range, range]]:
    """The old and new places that lie between one unchanged item and the next."""
    old_start = new_start = 0
    for was, now in [*unchanged, (old_length, new_length)]:
        if was > old_start or now > new_start:
            yield range(old_start, was), range(new_start, now)
        old_start, new_start = was + 1, now + 1


def _moved(old: _Forms, new: _Forms, gaps: list[tuple[range, range]]) -> dict[int, int]:
    """For each new place in a gap that holds an item from a gap, the place that the item had."""
    leaving: dict[Hashable, deque[int]] = defaultdict(deque)
    for old_places, _ in gaps:
        for was in old_places:
            leaving[old[was]].append(was)
    return {now: leaving[new[now]].popleft() for _, new_places in gaps for now in new_places if leaving.get(new[now])}


def _paired(old: _Forms, new: _Forms, olds: list[int], news: list[int]) -> _PlacePairs:
    """Which changed item became which: in order, and where there is a choice, the records that are most alike."""
    if len(olds) > len(news):
        return [(was, now) for now, was in _paired(new, old, news, olds)]
    if len(olds) * len(news) > _MOST_COMPARISONS:
        return list(zip(olds, news, strict=False))
    pairs, first = [], 0
    for done, was in enumerate(olds):
        checkpoint()
        choices = range(first, len(news) - len(olds) + done + 1)
        _, best = min((-_shared_fields(old[was], new[news[n]]), n) for n in choices)
        pairs.append((was, news[best]))
        first = best + 1
    return pairs


def _shared_fields(a: Hashable, b: Hashable) -> int:
    return len(a & b) if isinstance(a, frozenset) and isinstance(b, frozenset) else 0
