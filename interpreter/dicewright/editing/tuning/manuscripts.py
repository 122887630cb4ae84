"""A ruleset's own file, changed by the paths of its keys. Its comments and layout stay."""

from collections.abc import Hashable
from enum import Enum

from dicewright.core.deadline import checkpoint
from dicewright.core.spans import Source
from dicewright.core.text import Text, fold
from dicewright.core.values import Record, Value, read_data
from dicewright.editing.extents import Extent, TextEdit, edited
from dicewright.editing.tuning.grids import matched_by
from dicewright.game.comments import Comments
from dicewright.game.deltas import NOT_GIVEN, Delta, Differ, Layout, MappingDelta, Replacement
from dicewright.game.json_spelling import is_json
from dicewright.game.patching import carried_out
from dicewright.game.spelling import has_parts, inline
from dicewright.loading.mappings import key_value
from dicewright.loading.model import Model
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, Sequence, entries
from dicewright.loading.reader import parse_document
from dicewright.loading.shape import items

Keys = tuple[str, ...]
_LONGEST_INLINE = 100


class _Removal(Enum):
    DROPPED = 0


class _ChangeTree(dict[str, "_ChangeTree | Replacement | _Removal"]):
    """By key. With `is_inline`, a mapping that is new stands between braces."""

    is_inline = False

    def __init__(self) -> None:
        self.behind: dict[str, str | None] = {}


class Manuscript:
    """Changes are gathered, and `text` makes them all at once. Until then, lookups see the file as it was."""

    def __init__(self, source: Source, model: Model) -> None:
        self._model, self._changes, self._differ = model, _ChangeTree(), Differ()
        self._read(source)
        self.removed = [each.text for each in items(self._root.get("remove")) if isinstance(each, Scalar)]
        self._removed_before = list(self.removed)

    def _read(self, source: Source) -> None:
        self._source, self._document = source, parse_document(source)
        assert isinstance(self._document.root, Mapping)
        self._root = self._document.root
        self._indexes: dict[Node | None, dict[Hashable, Entry]] = {}

    def entry(self, path: Keys) -> Entry | None:
        node: Node | None = self._root
        found = None
        for key in path:
            found = self._child(node, key)
            node = found.value if found else None
        return found

    def node(self, path: Keys) -> Node | None:
        found = self.entry(path)
        return found.value if found else None

    def _child(self, node: Node | None, key: str) -> Entry | None:
        if isinstance(node, Mapping) and key in node.entries:
            return node.entries[key]
        if node not in self._indexes:
            self._indexes[node] = {matched_by(self._model, each.key.text): each for each in entries(node)}
        return self._indexes[node].get(matched_by(self._model, key))

    def home(self, section: str, name: str) -> Keys:
        """Where the definition stands, or else where it belongs: in its chapter, if the file has that."""
        chapters = [("chapters", title.text) for title, _ in entries(self._root, "chapters")]
        for start in ((), *chapters):
            if self.entry((*start, section, name)):
                return (*start, section, name)
        chapter = self._model.chapter_at.get((section, fold(name)))
        is_here = chapter is not None and self.entry(("chapters", chapter.title))
        return ("chapters", chapter.title, section, name) if chapter and is_here else (section, name)

    def removals(self, *path: str, and_within: bool = False) -> list[str]:
        """The entries of `remove` that name this."""
        checkpoint()
        wanted = [matched_by(self._model, key) for key in path]
        most = len(path) if and_within else None
        return [
            each
            for each in self.removed
            if [matched_by(self._model, key.strip()) for key in each.split(".")[:most]] == wanted
        ]

    def keep(self, *path: str, and_within: bool = False) -> None:
        """Takes it off the list of what is removed."""
        for each in self.removals(*path, and_within=and_within):
            self.removed.remove(each)

    def put(self, holder: Keys, inner: Keys, value: Value, behind: tuple[str | None, ...] = ()) -> None:
        """What is new of the `holder` takes lines, and the rest braces. A new row may follow a key, or None."""
        changes = self._changes_at((*holder, *inner[:-1]), len(holder))
        changes[inner[-1]] = Replacement(value)
        for key in behind:
            self._changes_at(holder, len(holder)).behind[inner[0]] = key

    def drop(self, path: Keys) -> None:
        """A mapping that this leaves empty goes too."""
        if self.entry(path):
            self._changes_at(path[:-1], len(path)).setdefault(path[-1], _Removal.DROPPED)

    def _changes_at(self, path: Keys, lined: int) -> _ChangeTree:
        changes = self._changes
        for depth, key in enumerate(path):
            inner = changes.get(key)
            if not isinstance(inner, _ChangeTree):
                changes[key] = inner = _ChangeTree()
            inner.is_inline |= depth >= lined
            changes = inner
        return changes

    def respell(self, keys: dict[Keys, str]) -> None:
        """Gives keys new texts where they stand. It takes effect at once."""
        edits = []
        for path, new in keys.items():
            if found := self.entry(path):
                spelled = inline(_key(new))
                spelled = f'"{spelled.strip(chr(34))}"' if is_json(self._source.text) else spelled
                edits.append(TextEdit(Extent("", found.key.span.start, found.key.span.end), spelled))
        if edits:
            self._read(Source(self._source.name, edited(self._source.text, edits)))

    def text(self) -> str:
        if self.removed != self._removed_before:
            paths = tuple(map(Text, self.removed))
            self._changes["remove"] = Replacement(paths) if paths else _Removal.DROPPED
            self._changes.behind["remove"] = "extends"
        delta = self._delta(self._root, self._changes)
        assert delta is not _Removal.DROPPED
        return carried_out(self._document, self._differ, delta, Comments(self._document).all).root.span.source.text

    def _delta(self, node: Node | None, change: _ChangeTree | Replacement | _Removal) -> Delta | _Removal:
        checkpoint()
        if isinstance(change, _Removal):
            return change
        if isinstance(change, Replacement):
            return self._replacement(node, change.value)
        if change.is_inline and not entries(node):
            return self._replacement(None, _record(change))
        delta = MappingDelta(is_section=not change.is_inline)
        for name, inner in change.items():
            own = self._child(node, name)
            key = key_value(own.key) if own else _key(name)
            outcome = self._delta(own.value if own else None, inner)
            if outcome is _Removal.DROPPED:
                delta.removed.add(key)
            elif outcome:
                delta.changed[key] = outcome
            if name in change.behind and not own:
                if (before := change.behind[name]) is None:
                    delta.behind[key] = ()
                elif above := self._child(node, before):
                    delta.behind[key] = (key_value(above.key),)
        if delta.changed:
            return delta
        return None if not delta.removed else _Removal.DROPPED if len(delta.removed) == len(entries(node)) else delta

    def _replacement(self, node: Node | None, value: Value) -> Delta:
        if isinstance(node, Sequence | Mapping) or not isinstance(value, tuple | Record):
            return self._differ.diff(node, value, NOT_GIVEN)
        is_long = isinstance(value, tuple) and has_parts(value) and len(inline(value)) > _LONGEST_INLINE
        return Replacement(value, None if is_long else Layout(inline(value)))


def _key(text: str) -> Value:
    """A key that reads as a number is one."""
    return value if type(value := read_data(text)) is int and str(value) == text else Text(text)


def _record(changes: _ChangeTree) -> Record:
    return Record.of(
        {
            _key(name): _record(change) if isinstance(change, _ChangeTree) else change.value
            for name, change in changes.items()
            if not isinstance(change, _Removal)
        }
    )
