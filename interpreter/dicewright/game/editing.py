"""Carries out a delta as edits to a file's text, in the style of what is written there.

A change never passes through an alias or a merge key: the value is written out where the change is meant. After
that, each alias of a node that was altered or removed is written out with the value that it had.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.core.values import Record, Value
from dicewright.game.deltas import (
    Delta,
    Differ,
    InsertedItem,
    KeptItem,
    Layout,
    MappingDelta,
    Replacement,
    SequenceDelta,
)
from dicewright.game.line_edits import LINE_END
from dicewright.game.spelling import FlowSpelling, Indents, has_parts, inline, literal_lines, under_key
from dicewright.game.splicing import Order, Splicer, Stretch
from dicewright.loading.mappings import Pair, Written, is_merge, key_value
from dicewright.loading.nodes import Mapping, Node, Scalar, Sequence
from dicewright.loading.reader import Document
from dicewright.loading.skimming import GAP, line_end, match_end

_BLOCK_HEADER = re.compile(r"[|>][-+0-9]*")
_ANCHOR = re.compile(r"\S*")


class Site(NamedTuple):
    """Where a value stands: `sign` is the end of its colon or dash, `column` that of its key if it is in a block."""

    written: Written
    sign: int
    column: int | None = None
    colon: bool = True


class Editor:
    def __init__(self, document: Document, differ: Differ, spelling: FlowSpelling, literals: bool = False) -> None:
        """With `literals`, text of several lines is written as a block where one can stand."""
        self.literals = literals
        self.spelling = spelling
        self.document = document
        self.differ = differ
        self.splicer = Splicer(document.explainer, spelling)
        self.text = document.explainer.text
        self.indents = self._indents()
        self.altered: set[Node] = set()
        self.moved: list[Stretch] = []
        self.gone: set[Written] = set()

    def edited(self, delta: Delta, kept_comments: Iterable[Stretch] = ()) -> str:
        """`kept_comments` stay even if the entries that they stand in go."""
        self._edit(Site(self.document.top, 0), delta)
        if aliases := [alias for alias in self.document.aliases if alias not in self.gone]:
            sites = {
                pair.value: self._site(node, pair)
                for node, pairs in self.document.pairs.items()
                for pair in pairs
                if pair.value.alias and not is_merge(pair.key.node)
            }
            for alias in aliases:
                if alias.node in self.altered:
                    self._replace(sites.get(alias, Site(alias, alias.start)), None)
        self._drop_bare_anchors({alias.node for alias in aliases})
        self.splicer.rescue(comment for comment in kept_comments if not self._has_moved(comment))
        return self.splicer.result()

    def _has_moved(self, comment: Stretch) -> bool:
        checkpoint()
        return any(start <= comment.start < end for start, end in self.moved)

    def _drop_bare_anchors(self, in_use: set[Node]) -> None:
        """An anchor on nothing that has lost its last alias would look like text that lacks its quotes."""
        for pairs in self.document.pairs.values():
            for _, (node, start, end, alias), _ in pairs:
                bare = not alias and end > start and node.span.start == node.span.end
                if bare and node not in in_use and node not in self.altered:
                    self.splicer.put(self.splicer.spaces_before(start), end, "")

    def _edit(self, site: Site, delta: Delta) -> None:
        node = site.written.node
        if delta is None:
            return
        if not site.written.alias:
            self.altered.add(node)
            if (
                isinstance(delta, MappingDelta)
                and isinstance(node, Mapping)
                and self._can_edit_fields(node, delta, site)
            ):
                return self._edit_fields(node, delta, site)
            if (
                isinstance(delta, SequenceDelta)
                and isinstance(node, Sequence)
                and self._can_edit_items(node, delta, site)
            ):
                return self._edit_items(node, delta, site)
        self._replace(site, delta)

    def _can_edit_fields(self, node: Mapping, delta: MappingDelta, site: Site) -> bool:
        pairs = self.document.pairs[node]
        if delta.removed and not delta.removed.isdisjoint(merged_keys(self.document, self.differ, node)):
            return False
        if self._unfolds(site, delta):
            return False
        emptied = len(delta.removed) == len(pairs) and not delta.changed
        if emptied and self.spelling.indent is not None:
            return False  # or the braces would stay on lines of their own
        if node.flow:
            return self.text.startswith("{", self._content_start(site.written))
        first = pairs[0].key
        top_stays = first.start == 0 and isinstance(first.node, Scalar) and key_value(first.node) not in delta.removed
        return not delta.removed or top_stays or (self.splicer.begins_line(first.start) and not emptied)

    def _unfolds(self, site: Site, delta: Delta) -> bool:
        node = site.written.node
        is_empty = isinstance(node, Mapping) and not node.entries and "#" not in node.span.text
        return is_empty and site.column is not None and isinstance(delta, MappingDelta) and delta.is_section

    def _edit_fields(self, node: Mapping, delta: MappingDelta, site: Site) -> None:
        pairs = self.document.pairs[node]
        waiting = dict(delta.changed)
        staying = []
        places: dict[tuple[Value, ...], int] = {(): -1}
        for place, pair in enumerate(pairs):
            assert isinstance(pair.key.node, Scalar)
            key = key_value(pair.key.node)
            places[key,] = place
            if key in delta.removed:
                self._forget(pair.key, pair.value)
                continue
            staying.append(place)
            if key in waiting and not is_merge(pair.key.node):
                self._edit(self._site(node, pair), waiting.pop(key))
        children = self.differ.children(node)
        if not waiting and not delta.removed:
            return
        entries = self.entries(site.written)
        margin, column = self._inner_margin(site.written), self.splicer.column(self._content_start(site.written))
        if not node.flow and not self.splicer.begins_line(entries[0].start):
            places[()] = 0  # nothing fits between a dash and its first key
        texts: list[tuple[int, int, int | str]] = [(place, 0, place) for place in staying]
        for key, inner in waiting.items():
            if node.flow:
                text = self.spelling.key(key) + self._between_brackets(children.get(key), inner, margin)
            else:
                is_spaced = (delta.is_section or delta.behind.get(key)) and self.splicer.is_set_apart(entries)
                text = ("\n" if is_spaced else "") + self._entry_lines(key, children.get(key), inner, column)
            texts.append((places.get(delta.behind[key], len(pairs)) if key in delta.behind else len(pairs), 1, text))
        order = [each for _, _, each in sorted(texts, key=lambda ranked: ranked[:2])]
        if node.flow:
            self.splicer.arrange_brackets(self._inside(site.written), entries, order)
        else:
            lines = [self.splicer.lines_and_below(entry) for entry in entries]
            self.splicer.arrange_lines(self.splicer.with_spacing(lines, set(staying)), order)

    def _layout(self, delta: Delta) -> Layout | None:
        return delta.layout if isinstance(delta, Replacement) and self.spelling.is_yaml else None

    def _between_brackets(self, node: Node | None, delta: Delta, margin: str) -> str:
        if layout := self._layout(delta):
            return layout.inline or "null"
        return self.spelling.value(self.differ.outcome(node, delta), margin)

    def _entry_lines(self, key: Value, node: Node | None, delta: Delta, column: int) -> str:
        """A key of a block and its value, after a line end."""
        if (layout := self._layout(delta)) and layout.lines:
            return _shifted(layout.lines, column - layout.column)
        return f"\n{' ' * column}{inline(key)}:{self._under_key(node, delta, column)}"

    def _under_key(self, node: Node | None, delta: Delta, column: int) -> str:
        if (layout := self._layout(delta)) and layout.is_inline:
            return f" {layout.inline}".rstrip(" ")
        if isinstance(delta, MappingDelta):
            children, inner = self.differ.children(node), column + self.indents.keys
            keys = [key for key in children | delta.changed if key not in delta.removed]
            lines = (self._entry_lines(key, children.get(key), delta.changed.get(key), inner) for key in keys)
            return "".join(lines) or " {}"
        value = self.differ.outcome(node, delta)
        literal = self._literal(value, column)
        return f" |-{literal}" if literal else under_key(value, column, self.indents)

    def _literal(self, value: Value, column: int | None) -> str | None:
        return literal_lines(value, column + self.indents.keys) if self.literals and column is not None else None

    def _can_edit_items(self, node: Sequence, delta: SequenceDelta, site: Site) -> bool:
        if not delta.items and self.spelling.indent is not None:
            return False  # or the brackets would stay on lines of their own
        if node.flow or not delta.items:
            return node.flow
        first_stays = isinstance(delta.items[0], KeptItem) and delta.items[0].place == 0
        return first_stays or self.splicer.begins_line(self._content_start(site.written))

    def _edit_items(self, node: Sequence, delta: SequenceDelta, site: Site) -> None:
        items = self.document.items[node]
        entries = self.entries(site.written)
        staying = {item.place: item.delta for item in delta.items if isinstance(item, KeptItem)}
        for place, written in enumerate(items):
            if place in staying:
                self._edit(Site(written, written.start if node.flow else entries[place].start + 1), staying[place])
            else:
                self._forget(written)
        column = 0 if node.flow else self.splicer.column(entries[0].start)
        if not node.flow:
            moved = {item.origin for item in delta.items if isinstance(item, InsertedItem)}
            entries = [
                self.splicer.commented_lines(entry, entries[place - 1].end if place else site.sign)
                if place in moved or place in staying
                else self.splicer.lines(entry)
                for place, entry in enumerate(entries)
            ]
        in_blocks = any(isinstance(item, Mapping) and not item.flow for item in node.items)
        margin = self._inner_margin(site.written)
        order: Order = []
        for item in delta.items:
            if isinstance(item, KeptItem):
                order.append(item.place)
            elif item.origin is not None and not self.has_anchors(items[item.origin]):
                self.moved.append(entries[item.origin])
                order.append(self.splicer.original(*entries[item.origin]))
            elif node.flow:
                order.append(self._between_brackets(None, Replacement(item.value, item.layout), margin))
            elif item.layout and item.layout.lines:
                order.append(_shifted(item.layout.lines, column - item.layout.column))
            else:
                order.append(self._item_lines(item.value, column, in_blocks))
        if node.flow:
            self.splicer.arrange_brackets(self._inside(site.written), entries, order)
        else:
            self.splicer.arrange_lines(entries, order)

    def _item_lines(self, value: Value, column: int, as_block: bool) -> str:
        as_block = as_block and type(value) is Record and has_parts(value)
        text = under_key(value, column + 2 - self.indents.keys, self.indents).lstrip() if as_block else inline(value)
        return f"\n{' ' * column}- {text}"

    def _replace(self, site: Site, delta: Delta) -> None:
        """Write a whole value in place of what stands there. Comments around it stay."""
        node, start, end, alias = site.written
        self._forget(site.written)
        was_flow = not isinstance(node, Scalar) and node.flow
        value, layout = self.differ.outcome(node, delta), self._layout(delta)
        if literal := self._literal(value, site.column):
            text = " |-"
            self.splicer.put_below(end, literal)
        elif site.column is not None and layout and layout.lines and not layout.is_inline:
            _, below = re.split(r"(?<=[^\r\n])(?=[\r\n])", layout.lines, maxsplit=1)
            text = LINE_END.sub("\n", _shifted(below, site.column - layout.column))
        elif site.column is not None and (layout or self._unfolds(site, delta) or (has_parts(value) and not was_flow)):
            text = self._under_key(node, delta, site.column)
        elif layout:
            text = " " + self._between_brackets(node, delta, "")
        else:
            text = " " + self.spelling.value(
                value, self.splicer.margin(start), node if isinstance(node, Scalar) else None
            )
        content = self._content_start(site.written)
        if not (alias or was_flow or isinstance(node, Scalar)) and self.splicer.begins_line(content):
            for entry in self.entries(site.written):
                self.splicer.put(*self.splicer.lines_and_below(entry), "")
            anchor_end = start + len(self.text[start:content].split()[0]) if start < content else site.sign
            start, end = site.sign, anchor_end
        elif not alias:
            start, end = self._clear_around_comments(site.written)
        if text.startswith("\n") or not text:
            self.splicer.put(self.splicer.spaces_before(start) if end > start else start, end, "")
            self.splicer.put_below(end, text)
        elif start == site.sign and (start == end or start < site.written.start):
            self.splicer.put(start, end, text if site.colon else ":" + text)
        else:
            self.splicer.put(start, end, text[1:])

    def _clear_around_comments(self, written: Written) -> Stretch:
        """Remove the parts of a value that a comment divides from its first word or sign, and give what is left."""
        node, start, end, _ = written
        content = self._content_start(written)
        if "#" in self.text[start:content] and content < end:
            self.splicer.put(self.splicer.spaces_before(start), match_end(_ANCHOR, self.text, start), "")
            start = content
        if isinstance(node, Scalar) and node.style in ("|", ">"):
            first_line_end = line_end(self.text, content)
            self.splicer.put(first_line_end, max(end, first_line_end), "")
            end = match_end(_BLOCK_HEADER, self.text, content)
        return Stretch(start, end)

    def _inner_margin(self, collection: Written) -> str:
        return self.splicer.margin(self._content_start(collection)) + (self.spelling.indent or "")

    def _site(self, mapping: Mapping, pair: Pair) -> Site:
        sign = match_end(GAP, self.text, pair.key.end) + 1 if pair.colon else pair.key.end
        return Site(pair.value, sign, None if mapping.flow else self.splicer.column(pair.key.start), pair.colon)

    def entries(self, written: Written) -> list[Stretch]:
        """The entries of a mapping or list, each from its key or dash."""
        node = written.node
        if isinstance(node, Mapping):
            return [Stretch(pair.key.start, pair.value.end) for pair in self.document.pairs[node]]
        assert isinstance(node, Sequence)
        items = self.document.items[node]
        if node.flow:
            return [Stretch(item.start, item.end) for item in items]
        dashes = [self._content_start(written), *(match_end(GAP, self.text, item.end) for item in items[:-1])]
        return [Stretch(dash, item.end) for dash, item in zip(dashes, items, strict=True)]

    def _content_start(self, written: Written) -> int:
        return self.document.explainer.tidied.place(written.node.span.start)

    def _inside(self, written: Written) -> Stretch:
        return Stretch(self._content_start(written) + 1, written.end - 1)

    def _parts(self, written: Written) -> list[Written]:
        node = written.node
        if written.alias or isinstance(node, Scalar):
            return []
        if isinstance(node, Sequence):
            return self.document.items[node]
        return [part for pair in self.document.pairs[node] for part in (pair.key, pair.value)]

    def has_anchors(self, written: Written) -> bool:
        marked = written.alias or written.start < self._content_start(written)
        return marked or any(map(self.has_anchors, self._parts(written)))

    def _forget(self, *removed: Written) -> None:
        for written in removed:
            if written.alias:
                self.gone.add(written)
            else:
                self.altered.add(written.node)
                self._forget(*self._parts(written))

    def _indents(self) -> Indents:
        """The file's habit, from its first indented mapping and list."""
        found: dict[type, int] = {}
        for mapping, pairs in self.document.pairs.items():
            for key, value, _ in [] if mapping.flow else pairs:
                node = value.node
                if not (value.alias or isinstance(node, Scalar) or node.flow or type(node) in found):
                    found[type(node)] = self.splicer.column(self._content_start(value)) - self.splicer.column(key.start)
        keys = max(1, found.get(Mapping, 2))
        return Indents(keys, max(0, found.get(Sequence, keys)))


def _shifted(lines: str, columns: int) -> str:
    """Lines that each follow a line end, further in or out."""
    if columns >= 0:
        return re.sub(r"(?<=[\r\n])(?=[^\r\n])", " " * columns, lines)
    return re.sub(rf"(?<=[\r\n]) {{1,{-columns}}}", "", lines)


def merged_keys(document: Document, differ: Differ, node: Mapping) -> list[Value]:
    """The keys that `<<` offers a mapping, whether or not it has its own values for them."""
    merged = [pair.value.node for pair in document.pairs[node] if is_merge(pair.key.node)]
    parts = [part for each in merged for part in (each.items if isinstance(each, Sequence) else [each])]
    return [differ.key_in(node, key) for part in parts for key in differ.children(part)]
