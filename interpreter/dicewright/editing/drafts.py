"""Half-typed YAML, read by its indentation and its brackets. It is read only where it is asked, and it never fails.

The loader's reader wants a whole file that is right, and takes too long to run at each keystroke.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from dicewright.core import limits
from dicewright.core.deadline import checkpoint
from dicewright.core.spans import Source, Span
from dicewright.loading.cuts import broken_heading
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, Sequence

_COMMENT = r"(?<!\S)#[^\r\n]*"
_QUOTED = r""""(?:[^"\\]|\\.)*+"?|'(?:[^']|'')*+'?"""
_FILLER = re.compile(rf"(?:[\s\ufeff]++|{_COMMENT}|[&!][\w!]\S*|^(?:---|%.*)(?!\S))*+", re.M)
_BLOCK_KEY = re.compile(r"""("[^"\n]*"|'[^'\n]*'|[^\s"'\[{](?:(?! #)[^\r\n])*?) ?:(?!\S)""")
_FLOW_KEY = re.compile(r"""("[^"\n]*"|'[^'\n]*')\s*:|([^\s"'\[{][^\r\n\[{]*?):(?!\S)""")
_FLOW_SIGN = re.compile(rf"[\[{{,:]\s*+(?:{_QUOTED})?|[\]}}]|{_COMMENT}", re.S)
_DASH = re.compile(r"-(?!\S)")
_LINE = re.compile(r"[^\r\n]*")


@dataclass(eq=False)
class Draft:
    """A value, which is all of the `source` from `outset` to `end`. Its key, if it has one, starts at `key_start`."""

    source: str
    outset: int
    end: int
    follows: Literal["nothing", "key", "dash", "bracket"] = "nothing"
    key: str | None = None
    key_start: int = 0
    has_colon: bool = True
    depth: int = 0

    @cached_property
    def start(self) -> int:
        """After any spaces, comments and anchors."""
        return self._past_filler(self.outset)

    @property
    def opener(self) -> str:
        return self.source[self.start : min(self.start + 1, self.end)]

    @property
    def is_flow(self) -> bool:
        return self.opener in ("[", "{")

    @property
    def may_be_block(self) -> bool:
        """Whether a key or a dash could stand where it starts."""
        return "\n" in self.source[self.outset : self.start] if self.follows == "key" else self.follows != "bracket"

    @cached_property
    def form(self) -> Literal["mapping", "sequence", "scalar"]:
        if self.depth > limits.FILE_NESTING:
            return "scalar"
        if self.is_flow:
            return "mapping" if self.opener == "{" else "sequence"
        if self.follows == "bracket" and self.key is None and _FLOW_KEY.match(self.source, self.start, self.end):
            return "mapping"  # of one entry, as in [say: Hello]
        if not self.may_be_block or self.opener in ("", ">", "|"):
            return "scalar"
        if _DASH.match(self.source, self.start, self.end):
            return "sequence"
        has_key = any(_BLOCK_KEY.match(self.source, start, end) for start, end in self._blocks(of_dashes=False))
        return "mapping" if has_key else "scalar"

    @cached_property
    def children(self) -> list["Draft"]:
        children = self._read_children()
        for child in children:
            child.depth = self.depth + 1
        return children

    def _read_children(self) -> list["Draft"]:
        if self.form == "scalar":
            return []
        if self.is_flow:
            stretches = [(self._past_filler(start), end) for start, end in self._between_commas()]
            read = self._flow_entry if self.form == "mapping" else self._flow_item
            return [read(start, end) for start, end in stretches if start < end]
        if self.follows == "bracket":
            return [self._flow_entry(self.start, self.end)]
        if self.form == "mapping":
            return [self._entry(_BLOCK_KEY, "key", start, end) for start, end in self._blocks(of_dashes=False)]
        items = ((start, end) for start, end in self._blocks(of_dashes=True) if self.source[start] == "-")
        return [Draft(self.source, start + 1, end, "dash", key_start=start) for start, end in items]

    def get(self, key: str) -> "Draft | None":
        return next((child for child in self.children if child.key == key), None)

    @cached_property
    def text(self) -> str:
        """As one line, without YAML's quotes and comments. A list or a mapping is as it was written."""
        written = self.source[self.start : self.end]
        if self.opener in (">", "|"):
            written = re.sub(r"^.*", "", written) if self.opener == ">" else _without_comments(written[1:].lstrip("+-"))
        elif quoted := re.match(_QUOTED, written, re.S):
            written = _unquoted(quoted[0])
        else:
            written = _without_comments(written)
        return " ".join(written.split())

    def node(self) -> Node:
        """Its spans are in no file. An entry that has no colon yet is left out."""
        checkpoint()
        whole = loose_scalar(self.text)
        if self.form == "sequence":
            return Sequence([child.node() for child in self.children], self.is_flow, whole.span)
        if self.form == "mapping":
            pairs = ((child.key or "", child.node()) for child in self.children if child.has_colon)
            return Mapping({key: Entry(loose_scalar(key), value) for key, value in pairs}, self.is_flow, whole.span)
        return whole

    def _past_filler(self, position: int) -> int:
        filler = _FILLER.match(self.source, position, self.end)
        return filler.end() if filler else position

    def _blocks(self, of_dashes: bool) -> Iterator[tuple[int, int]]:
        """Each entry or item runs to the next line that is indented no further than it is."""
        start = self.start
        not_a_dash = "" if of_dashes else r"(?!-\s)"  # a list may stand directly under its key
        while True:
            checkpoint()
            column = start - self.source.rfind("\n", 0, start) - 1
            pattern = re.compile(rf"\n {{0,{column}}}{not_a_dash}(?=[^\s#\]}}])")
            following = pattern.search(self.source, start, self.end)
            yield start, following.start() if following else self.end
            if following is None:
                return
            start = following.end()

    def _between_commas(self) -> Iterator[tuple[int, int]]:
        """Brackets that go deeper than any file may hold the rest."""
        depth, start = 0, self.start + 1
        for match in _FLOW_SIGN.finditer(self.source, self.start, self.end):
            sign = match[0][0]
            depth += (sign in "[{") - (sign in "]}")
            if depth == 0 or (depth == 1 and sign == ","):
                checkpoint()
                yield start, match.start()
                start = match.start() + 1
            if depth == 0:
                return
            if depth > limits.FILE_NESTING:
                break
        yield start, self.end

    def _flow_item(self, start: int, end: int) -> "Draft":
        return Draft(self.source, start, end, "bracket", key_start=start)

    def _flow_entry(self, start: int, end: int) -> "Draft":
        return self._entry(_FLOW_KEY, "bracket", start, end)

    def _entry(self, pattern: re.Pattern[str], follows: Literal["key", "bracket"], start: int, end: int) -> "Draft":
        if follows == "key" and (heading := broken_heading(self.source, start, end)) and heading[2]:
            return Draft(self.source, heading.end(), end, follows, heading[1], start)
        if match := pattern.match(self.source, start, end):
            return Draft(self.source, match.end(), end, follows, _unquoted(match[match.lastindex or 1]), start)
        line = _LINE.match(self.source, start, end)
        written = line[0] if line else ""
        key = _unquoted(_without_comments(written))
        return Draft(self.source, start + len(written), end, follows, key, start, has_colon=False)


def loose_scalar(text: str) -> Scalar:
    """One that stands in no file."""
    return Scalar(text, "", Span(Source(None, text), 0, len(text)))


def loose_mapping(values: dict[str, Node]) -> Mapping:
    return Mapping(
        {key: Entry(loose_scalar(key), value) for key, value in values.items()}, False, loose_scalar("").span
    )


def _without_comments(text: str) -> str:
    return re.sub(_COMMENT, "", text)


def _unquoted(text: str) -> str:
    text = text.strip()
    if text.startswith("'"):
        return text[1:].removesuffix("'").replace("''", "'")
    if text.startswith('"'):
        escaped = text[1:].removesuffix('"')
        return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], escaped, flags=re.S)
    return text
