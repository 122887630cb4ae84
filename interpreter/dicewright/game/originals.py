"""Gives a delta that leads back to an earlier file that file's own spelling, comments and order."""

import re
from collections.abc import Container

from dicewright.core.deadline import checkpoint
from dicewright.core.text import Text
from dicewright.core.values import Value, identity
from dicewright.game.comments import Comments
from dicewright.game.deltas import Delta, Differ, InsertedItem, Layout, MappingDelta, Replacement, SequenceDelta
from dicewright.game.editing import Editor
from dicewright.game.spelling import FlowSpelling, has_parts, inline
from dicewright.game.splicing import Stretch
from dicewright.loading.mappings import Written, is_merge, key_value
from dicewright.loading.nodes import Mapping, Node, Scalar, Sequence
from dicewright.loading.reader import Document

_SAFE_IN_BRACKETS = re.compile(r"[^,\[\]{}?:#\r\n]+")


class Originals:
    def __init__(self, earlier: Document, differ: Differ, lost: Container[str]) -> None:
        """Of the comments on lines of their own, only those that were `lost` come back. The others never left."""
        self.comments, self.lost = Comments(earlier), lost
        self.document, self.differ = earlier, differ
        self.editor = Editor(earlier, differ, FlowSpelling())
        self.splicer = self.editor.splicer

    def lend(self, written: Written, node: Node | None, delta: Delta, entry: Stretch | None = None) -> Delta:
        """`written` is what stood in the place of `node`, and `entry` is that with its key."""
        checkpoint()
        earlier = written.node
        if isinstance(delta, Replacement) or (delta and node and not has_parts(self.differ.data(node))):
            value = self.differ.outcome(node, delta)
            if identity(value) == identity(self.differ.data(earlier)):
                return Replacement(value, self._layout(written, entry))
        if isinstance(delta, MappingDelta) and isinstance(earlier, Mapping):
            self._lend_fields(earlier, node, delta)
        if isinstance(delta, SequenceDelta) and isinstance(earlier, Sequence) and not written.alias:
            self._lend_items(written, earlier, delta)
        return delta

    def _lend_fields(self, earlier: Mapping, node: Node | None, delta: MappingDelta) -> None:
        children = self.differ.children(node)
        previous: tuple[Value, ...] = ()
        for pair in self.document.pairs[earlier]:
            assert isinstance(pair.key.node, Scalar)
            if is_merge(pair.key.node):
                continue
            key = self.differ.key_in(node, key_value(pair.key.node))
            if key in delta.changed:
                entry = None if earlier.flow else Stretch(pair.key.start, pair.value.end)
                delta.changed[key] = self.lend(pair.value, children.get(key), delta.changed[key], entry)
            if key in children:
                previous = (key,)
            else:
                delta.behind[key] = previous

    def _lend_items(self, written: Written, earlier: Sequence, delta: SequenceDelta) -> None:
        entries = zip(self.document.items[earlier], self.editor.entries(written), strict=True)
        by_form = {identity(self.differ.data(item.node)): (item, entry) for item, entry in entries}
        for place, item in enumerate(delta.items):
            if isinstance(item, InsertedItem) and item.origin is None and (found := by_form.get(identity(item.value))):
                delta.items[place] = item._replace(layout=self._layout(found[0], None if earlier.flow else found[1]))

    def _layout(self, written: Written, entry: Stretch | None) -> Layout:
        node = written.node
        is_inline = isinstance(node, Scalar) or node.flow
        inline_text = "" if not node.span.text else self._inline(node)
        if entry is None or self.editor.has_anchors(written) or not self.splicer.begins_line(entry.start):
            return Layout(inline_text, is_inline)
        return Layout(inline_text, is_inline, self._lines(entry), self.splicer.column(entry.start))

    def _lines(self, entry: Stretch) -> str:
        at, end = self.splicer.lines_and_below(entry)
        parts = []
        for comment in self.comments.within(at, end):
            if self.splicer.begins_line(comment.start) and self.comments.text(comment) not in self.lost:
                parts.append(self.splicer.original(at, self.splicer.lines(comment).start))
                at = comment.end
        return "".join(parts) + self.splicer.original(at, end)

    def _inline(self, node: Node) -> str:
        checkpoint()
        if isinstance(node, Sequence):
            return "[" + ", ".join(map(self._inline, node.items)) + "]"
        if isinstance(node, Mapping):
            entries = (f"{self._inline(key)}: {self._inline(value)}" for key, value in node.entries.values())
            return "{" + ", ".join(entries) + "}"
        if not node.style and (not node.text or _SAFE_IN_BRACKETS.fullmatch(node.text)):
            return node.text or "null"
        is_one_line = node.style in ("'", '"') and node.span.text.isprintable()
        return node.span.text if is_one_line else inline(Text(node.text))
