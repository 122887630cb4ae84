"""Builds a tree of nodes from YAML text, in one pass over the parser's events and without recursion.

An alias gives the same node again, but counts against the limits as if it were written out, so that whatever
walks the tree later may do so freely. What YAML would damage in silence is reported, and mended where it can be.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple, assert_never

from dicewright.core import limits
from dicewright.core.catalogue import yaml_syntax as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.spans import Source
from dicewright.core.wording import nearest
from dicewright.loading.losses import Loss
from dicewright.loading.mappings import Pair, Written, entries_of, key_value, mend_flow
from dicewright.loading.nodes import Mapping, Node, Scalar, Sequence, remembering
from dicewright.loading.recovery import is_flooded, note
from dicewright.loading.scalar_offsets import offsets
from dicewright.loading.sizes import TEXT_PER_VALUE
from dicewright.loading.skimming import match_end
from dicewright.loading.typography import tidy
from dicewright.loading.yaml_errors import COLON_BEFORE_OPENER, TIGHT_COLON, Explainer
from dicewright.loading.yaml_events import Event, Unparsable, events

__all__ = ["Document", "Stopped", "offsets", "parse_document", "parse_yaml", "try_document"]

_LONGEST_TAG_DIRECTIVES = 1000  # characters in all. The parsers take quadratic time over them
_MOST_ALIKE = 200  # of the faults that are costly to word
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ANCHOR_OR_TAG = re.compile(r"(?:&[\w-]+|!\S*)(?:\s+|#[^\r\n]*)*+")
_COLON = re.compile(r"(?:\s+|#[^\r\n]*)*+:")
_COMPARISON = re.compile(r"[>|][-+]?\d")
_TAG_DIRECTIVE = re.compile(r"%TAG(?<![^\r\n]%TAG)[^\r\n]*")
_OWN_LINE = re.compile(r"[\r\n]")


@dataclass
class Document:
    """A file's tree, and how it is written. The places in `Written` are those of `explainer.text`."""

    top: Written
    faults: list[Fault]
    explainer: Explainer
    items: dict[Sequence, list[Written]]
    pairs: dict[Mapping, list[Pair]]
    aliases: list[Written]
    values: int  # with the aliases written out
    losses: list[Loss] = field(default_factory=list)

    @property
    def root(self) -> Node:
        return self.top.node


class Stopped(NamedTuple):
    """Reading stopped at this offset of the source. Working out the `fault` takes time."""

    at: int | None
    fault: Callable[[], Fault]


@dataclass(slots=True)
class _Open:
    """A list or mapping whose end is still to come. A mapping's children are its keys and values in turn."""

    event: Event
    values_before: int
    height: int = 0
    children: list[Written] = field(default_factory=list)

    @property
    def awaits_key(self) -> bool:
        return self.event.kind == "mapping" and len(self.children) % 2 == 0


class _Anchored(NamedTuple):
    written: Written
    values: int
    height: int


def parse_yaml(source: Source) -> tuple[Node, list[Fault]]:
    """The tree, and the faults that could be read past. Any other fault is raised."""
    document = parse_document(source)
    return document.root, document.faults


def parse_document(source: Source) -> Document:
    outcome = try_document(source, source.text)
    if isinstance(outcome, Stopped):
        raise outcome.fault()
    return outcome


def try_document(source: Source, text: str) -> Document | Stopped:
    """`text` is the source's, perhaps with some of it blanked."""
    builder = _Builder(explainer := Explainer(source, tidy(text)))
    try:
        _refuse_unfit_text(explainer)
        return builder.build()
    except Unparsable as unparsable:
        at = unparsable.at
        block = max(each.event.start for each in builder.stack if each.event.start <= at and not each.event.flow)
        return Stopped(explainer.span(at, at).start, partial(explainer.explain, at, block))
    except Fault as raised:
        fault = raised.with_traceback(None)  # its frames would keep the half-built tree in memory
        return Stopped(fault.span.start if fault.span else None, lambda: fault)


def _refuse_unfit_text(explainer: Explainer) -> None:
    if odd := _UNPRINTABLE.search(explainer.text):
        raise catalogue.control_character(odd[0], explainer.span(*odd.span()))
    length = 0
    for directive in _TAG_DIRECTIVE.finditer(explainer.text):
        length += len(directive[0])
        if length > _LONGEST_TAG_DIRECTIVES:
            raise catalogue.tag_directives(explainer.span(*directive.span()))


class _Builder:
    def __init__(self, explainer: Explainer) -> None:
        self.explainer = explainer
        self.text = explainer.text
        self.faults: list[Fault] = []
        self.items: dict[Sequence, list[Written]] = {}
        self.pairs: dict[Mapping, list[Pair]] = {}
        self.aliases: list[Written] = []
        self.anchors: dict[str, _Anchored | _Open] = {}
        self.bare_anchors: dict[Node, Written] = {}
        self.stack = [_Open(Event("sequence", 0, 0), 0)]  # the file, as a list of its documents
        self.values = 0
        self.key_value = remembering(key_value)

    def build(self) -> Document:
        for event in events(self.text):
            match event.kind:
                case "scalar":
                    self.scalar(event)
                case "alias":
                    self.alias(event)
                case "sequence" | "mapping":
                    self.open(event)
                case "end":
                    self.close(event)
                case _:
                    assert_never(event.kind)
        for bare in islice(self.bare_anchors.values(), _MOST_ALIKE):
            self.faults.append(self.explainer.special_start(bare.start, True))
        return Document(self.top(), self.faults, self.explainer, self.items, self.pairs, self.aliases, self.values)

    def top(self) -> Written:
        roots = [root for root in self.stack[0].children if root.end > root.start]
        if not roots:
            raise catalogue.empty_file(self.explainer.source.name)
        if len(roots) > 1:
            divider = max(self.text.rfind("---", roots[0].end, roots[1].start), roots[0].end)
            raise catalogue.second_document(self.explainer.rest_of_line(divider))
        self.refuse_tight_colon(roots[0])
        return roots[0]

    def scalar(self, event: Event) -> None:
        parent = self.stack[-1]
        is_key, start = parent.awaits_key, event.start
        inner = min(self.content_start(event), event.end)
        text, style, end = event.text, event.style, event.end
        if style in (">", "|"):
            text, style, end = self.block(event, inner)
        elif style == '"' and _UNPRINTABLE.search(text) and (fault := self.explainer.bad_escape(inner, end)):
            raise fault
        elif not style and start < end:
            text, end = self.plain(event, inner, is_key)
        elif not style and parent.event.kind == "mapping" and not is_key:  # an empty value stands after its colon
            start = inner = end = match_end(_COLON, self.text, parent.children[-1].end)
        written = Written(Scalar(text, style, self.explainer.span(inner, end)), start, end)
        bulk = len(text) // TEXT_PER_VALUE
        if event.anchor:
            self.anchors[event.anchor] = _Anchored(written, 1 + bulk, 0)
            if inner == end:
                self.bare_anchors[written.node] = written
        self.add(written, bulk if is_key else 1 + bulk, 0)

    def block(self, event: Event, start: int) -> tuple[str, str, int]:
        """The text, style and end of a block of text. `>9` only looks like the header of one."""
        if event.text.strip() or not _COMPARISON.match(self.text, start):
            return event.text, event.style, start + len(self.text[start : event.end].rstrip())
        if not is_flooded(self.faults):
            self.faults.append(self.explainer.special_start(start, False))
        end = self.explainer.value_end(start, False)
        return self.text[start:end], "", end

    def plain(self, event: Event, start: int, is_key: bool) -> tuple[str, int]:
        """The text and end of an unquoted scalar, with any ` #3` that YAML took for a comment."""
        in_flow = self.in_flow()
        if is_key and (key := COLON_BEFORE_OPENER.match(self.text, start, event.end)):
            raise self.explainer.tight_colon(key, in_flow)
        end = self.explainer.end_past_number(start, event.end, in_flow)
        if end is None:
            return event.text, event.end
        cut = self.explainer.cut_by_comment(start, event.end, end)
        if is_key or in_flow or self.text.startswith(":", end):
            raise cut  # the comment took the layout with it
        note(self.faults, cut)
        return event.text + self.text[event.end : end], end

    def alias(self, event: Event) -> None:
        start, end = event.start, event.end
        anchored = self.anchors.get(event.anchor)
        if anchored is None:
            value = self.explainer.value_from(start, self.in_flow())
            meant = nearest(event.anchor, self.anchors)
            raise catalogue.unknown_alias(event.anchor, meant, self.explainer.span(start, end), value)
        if isinstance(anchored, _Open):
            raise catalogue.alias_inside_itself(event.anchor, self.explainer.span(start, end))
        self.bare_anchors.pop(anchored.written.node, None)
        self.aliases.append(Written(anchored.written.node, start, end, alias=True))
        self.check_nesting(anchored.height, start)
        self.add(self.aliases[-1], anchored.values, anchored.height)

    def open(self, event: Event) -> None:
        self.check_nesting(1, event.start)
        self.stack.append(_Open(event, self.values))
        if event.anchor:
            self.anchors[event.anchor] = self.stack[-1]

    def close(self, event: Event) -> None:
        opened = self.stack.pop()
        children, flow = opened.children, opened.event.flow
        bracketed = flow and event.end > event.start  # `[a: 1]` holds a mapping without braces
        end = event.end if bracketed else children[-1].end
        span = self.explainer.span(self.content_start(opened.event), end)
        node: Node
        if opened.event.kind == "mapping":
            pairs = self.paired(children, flow)
            node = Mapping(entries_of(pairs, self.faults, self.key_value), flow, span)
            self.pairs[node] = pairs
        else:
            node = Sequence([child.node for child in children], flow, span)
            self.items[node] = children
        written = Written(node, opened.event.start, end)
        if self.anchors.get(opened.event.anchor) is opened:
            values = self.values - opened.values_before + 1
            self.anchors[opened.event.anchor] = _Anchored(written, values, opened.height + 1)
        self.add(written, 1, opened.height + 1)

    def paired(self, children: list[Written], flow: bool) -> list[Pair]:
        pairs = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            checkpoint()
            pairs.append(Pair(key, value, colon=value.end > key.end))
            if not flow and _OWN_LINE.search(self.text, key.end, value.start):
                self.refuse_tight_colon(value)
        if flow and not all(pair.colon for pair in pairs):
            return mend_flow(pairs, self.explainer, self.faults)
        return pairs

    def refuse_tight_colon(self, value: Written) -> None:
        """On a line of its own, `key:value` would pass for text."""
        if isinstance(value.node, Scalar) and (key := TIGHT_COLON.match(self.text, value.start, value.end)):
            raise self.explainer.tight_colon(key)

    def content_start(self, event: Event) -> int:
        """Where a node starts, after its anchor and its tag. A tag is reported."""
        start = event.start
        for _ in range(bool(event.anchor) + event.has_tag):
            if self.text.startswith("!", start) and len(self.faults) < _MOST_ALIKE:
                self.faults.append(self.tag_fault(start))
            start = match_end(_ANCHOR_OR_TAG, self.text, start)
        return start

    def in_flow(self) -> bool:
        return self.stack[-1].event.flow

    def tag_fault(self, start: int) -> Fault:
        tag = self.text[start : start + 200].split()[0]
        value = self.explainer.value_from(start, self.in_flow())
        return catalogue.tag(tag, self.explainer.span(start, start + len(tag)), value)

    def add(self, written: Written, values: int, height: int) -> None:
        self.values += values
        if self.values > limits.FILE_VALUES:
            raise catalogue.too_many_values(self.explainer.span(written.start, written.end))
        parent = self.stack[-1]
        parent.children.append(written)
        if height > parent.height:
            parent.height = height

    def check_nesting(self, height: int, start: int) -> None:
        if len(self.stack) - 1 + height > limits.FILE_NESTING:
            raise catalogue.nested_too_deeply(self.explainer.span(start, start + 1))
