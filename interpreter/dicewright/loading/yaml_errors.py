"""Explains, in plain words, text that YAML cannot read.

The parser's own wording is never used, only the place where it stopped. The cause is worked out from the entry
that is written there, which keeps the messages the same for every parser.
"""

import re
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from dicewright.core.catalogue import yaml_syntax as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.loading.excerpts import REST_OF_KEY, Excerpts
from dicewright.loading.indentation import respaced
from dicewright.loading.scalar_offsets import SURROGATE_PAIR
from dicewright.loading.skimming import Piece, line_end, skim
from dicewright.syntax.brackets import CLOSERS

TIGHT_COLON = re.compile(r"([^\W\d][\w '’-]*+):(?!//)(?=[^\s:])")
COLON_BEFORE_OPENER = re.compile(r"""([^\W\d][\w '’-]*+):(?=[{\["])""")  # YAML reads on to a colon in the value

_MOST_PIECES_AHEAD = 500_000  # past the place where the parser stopped
_BAD_ESCAPE = re.compile(
    r"""\\(?:[0abtnvfre "/\\N_LP\t\r\n]|x[\da-fA-F]{2}|(?:u|U0000)(?![dD][89a-fA-F])[\da-fA-F]{4}"""
    rf"|{SURROGATE_PAIR}"
    r"|U00(?:0[1-9a-fA-F]|10)[\da-fA-F]{4})|(\\.?)"
)
_AFTER_QUOTE = re.compile(r"\s*+[,\]}#]|[ \t]*+(?:[\r\n]|\Z)")
_SPECIAL_START = re.compile(r"[%@`>|*&!,\]}]|[-?:](?!\S)")
_INDENTING_TAB = re.compile(r" *+\t(?=\s*+[^\s#])")
_NEXT_INDENT = re.compile(r"(?:[ \t]*+(?:#[^\r\n]*+)?(?:\r\n?|\n))++( *+)(?=\S)")
_TIGHT_DASH = re.compile(r"-[^\W\d]")
_NEXT_KEY = re.compile(r"(?<=\S) ++[a-z_]++:\s")


class _Brackets(NamedTuple):
    """The brackets of an entry, as they stand where the parser stopped."""

    unclosed: list[Piece]
    outermost: Piece | None
    value: Piece | None  # the first piece of the innermost value that follows a colon


class Explainer(Excerpts):
    """Makes the faults of one file's text."""

    def special_start(self, start: int, in_flow: bool) -> Fault:
        return catalogue.value_starts_with_sign(self.value_from(start, in_flow))

    def tight_colon(self, key: re.Match[str], in_flow: bool = False) -> Fault:
        """`key` is a match of TIGHT_COLON in the text."""
        value = self.text[key.end() : self.value_end(key.end(), in_flow)]
        if in_flow:
            value = value.split(",")[0]
        return catalogue.tight_colon(key[1], value, self.span(key.end() - 1, key.end()))

    def cut_by_comment(self, start: int, cut: int, end: int) -> Fault:
        return catalogue.cut_by_comment(self.unquoted(start, end), self.span(cut + 1, end))

    def bad_escape(self, start: int, end: int) -> Fault | None:
        for escape in _BAD_ESCAPE.finditer(self.text, start, end):
            checkpoint()
            if escape[1]:
                return catalogue.bad_escape(escape[1], self.span(*escape.span()))
        return None

    def explain(self, stop: int, block: int = 0) -> Fault:
        """The fault that made the parser stop at this offset, inside the list or mapping that starts at `block`."""
        pieces = skim(self.text) if self.may_be_cut_by_comment() else ()
        for piece in takewhile(lambda piece: piece.start <= stop, pieces):
            if piece.kind == "plain" and (end := self.end_past_number(piece.start, piece.end, piece.depth > 0)):
                return self.cut_by_comment(piece.start, piece.end, end)
        entry = self._entry_at(stop, max(self.text.rfind(end, 0, block) for end in "\r\n") + 1)
        start = entry[0].start if entry else stop
        if self.text.startswith("```", start):
            return catalogue.code_fence(self.span(stop, stop + 1), self.rest_of_line(start))
        tab = self._indenting_tab(stop)
        if tab and (not entry or self.text.startswith("\t", stop)):
            return tab
        if not entry:
            return self._unknown(stop)
        return self._quotes(entry, stop) or self._in_brackets(entry, stop) or tab or self._entry(entry, stop)

    def _entry_at(self, stop: int, since: int) -> list[Piece]:
        """The pieces of the line that holds `stop`, with those of the lines that it continues or runs on into."""
        entry: list[Piece] = []
        ahead = 0
        for piece in skim(self.text, since):
            starts_entry = piece.first and not piece.depth
            ahead += piece.start > stop
            if (ahead and starts_entry) or ahead > _MOST_PIECES_AHEAD:
                break
            if starts_entry:
                entry = []
            entry.append(piece)
        return entry

    def _indenting_tab(self, at: int) -> Fault | None:
        source = self.source
        line, _ = source.position(self.span(at, at + 1).start)
        indent = _INDENTING_TAB.match(source.line(line))
        if not indent:
            return None
        after_tab = source.line_starts[line - 1] + indent.end()
        start, end, with_spaces = respaced(source.text)
        return catalogue.indenting_tab(Span(source, after_tab - 1, after_tab), Span(source, start, end), with_spaces)

    def _ends_with_its_line(self, piece: Piece) -> bool:
        """No line that is further in follows the piece's own."""
        before = self.before_on_line(piece.start)
        following = _NEXT_INDENT.match(self.text, line_end(self.text, piece.start))
        if before is None or following is None:
            return before is not None
        return len(following[1]) <= len(before) - len(before.lstrip(" -"))

    # ---- Quotes and brackets

    def _quotes(self, entry: list[Piece], stop: int) -> Fault | None:
        for piece in entry:
            checkpoint()
            if piece.kind not in ("quoted", "unclosed") or piece.start > stop:
                continue
            if piece.kind == "unclosed" or self._overruns(piece):
                return self._unclosed_quote(piece)
            if self.text[piece.start] == '"' and (fault := self.bad_escape(piece.start, piece.end)):
                return fault
        return None

    def _overruns(self, quoted: Piece) -> bool:
        """What seems to close it, on a later line, is the opening quote of another value."""
        wraps = re.search(r"[\r\n]", self.text[quoted.start : quoted.end])
        return bool(wraps) and not _AFTER_QUOTE.match(self.text, quoted.end)

    def _unclosed_quote(self, piece: Piece) -> Fault:
        value = self.value_from(piece.start + 1, False)
        is_clear = not piece.depth and value.complete and self._ends_with_its_line(piece)
        quote = self.text[piece.start]
        return catalogue.unclosed_quote(quote, self.rest_of_line(piece.start), value.span if is_clear else None)

    def _brackets_at(self, entry: list[Piece], stop: int) -> _Brackets:
        opened: list[Piece] = []
        values: list[Piece | None] = []  # for each open bracket, the latest value that it or one around it began
        outermost = value = None
        for piece, following in pairwise(chain(entry, [None])):
            assert piece
            checkpoint()
            if piece.start <= stop:
                outermost, value = (opened[0], values[-1]) if opened else (None, None)
            if piece.kind == "open":
                if not opened and piece.start > stop:
                    break
                opened.append(piece)
                values.append(values[-1] if values else None)
            elif piece.kind == "close" and opened:
                if self.text[piece.start] != CLOSERS[self.text[opened[-1].start]]:
                    break
                del opened[-1], values[-1]
            elif piece.kind == "colon" and opened and piece.start < stop:
                values[-1] = following or values[-1]
        return _Brackets(opened, outermost, value)

    def _in_brackets(self, entry: list[Piece], stop: int) -> Fault | None:
        """A mistake inside `[...]` or `{...}`."""
        unclosed, outermost, value = self._brackets_at(entry, stop)
        if unclosed:
            begun = [bracket for bracket in unclosed if bracket.start <= stop]
            return self._unclosed_bracket(begun[-1] if begun else unclosed[0])
        if not outermost:
            return None
        if self.text[stop] == "," and self.text[:stop].rstrip()[-1] in ",[{":
            return catalogue.stray_comma(self.span(stop, stop + 1))
        if value:
            return self._value_in_brackets(value, stop)
        if entry[-1].end > line_end(self.text, outermost.start):
            return catalogue.items_run_together(self.span(stop, stop + 1))
        return catalogue.not_a_plain_list(self.value_from(outermost.start, False))

    def _unclosed_bracket(self, bracket: Piece) -> Fault:
        """Where it closes is clear if it stands alone: on one line, and with no other brackets of its kind."""
        opener = self.text[bracket.start]
        rest = self.unquoted(bracket.end, self.value_end(bracket.end, False))
        alone = not bracket.depth and not {opener, CLOSERS[opener]} & set(rest.text)
        balanced = all(rest.text.count(sign) == rest.text.count(closer) for sign, closer in CLOSERS.items())
        is_clear = alone and balanced and len(rest.text) < 1000 and self._ends_with_its_line(bracket)
        span = self.span(bracket.start, bracket.end)
        return catalogue.unclosed_bracket(opener, CLOSERS[opener], span, rest.span if is_clear else None)

    def _value_in_brackets(self, head: Piece, stop: int) -> Fault:
        if _SPECIAL_START.match(self.text, head.start):
            return self.special_start(head.start, True)
        value = self.value_from(head.start, True)
        key = _NEXT_KEY.search(self.text, head.start, head.start + len(value.text))
        gap = self.span(*key.span()) if key and key.start() <= stop < key.end() else None
        if head.kind == "plain":
            return catalogue.sign_in_brackets(self.text[stop], value, gap)
        return catalogue.value_goes_on_in_brackets(value, gap)

    # ---- Lines of the form `- key: value`

    def _entry(self, entry: list[Piece], stop: int) -> Fault:
        dashes = len(list(takewhile(lambda piece: piece.kind == "dash", entry)))
        body = entry[dashes:]
        if not body:
            return self._misaligned(entry[0])
        head = body[0]
        wraps = head.kind == "plain" and head.end > line_end(self.text, head.start)
        colon = None if wraps else _colon_after_key(body)
        key_has_anchor = colon is not None and colon != 1 and head.kind == "mark"
        if _SPECIAL_START.match(self.text, head.start) and not key_has_anchor:
            if colon:
                return catalogue.key_starts_with_sign(self.unquoted(head.start, body[colon - 1].end))
            return self.special_start(head.start, False)
        if colon is None and head.kind == "plain" and (head.first or wraps):
            return self._no_colon(head)
        if key := COLON_BEFORE_OPENER.match(self.text, head.start):
            return self.tight_colon(key)
        dash = (
            self.span(head.start, head.start + 1) if head.first and _TIGHT_DASH.match(self.text, head.start) else None
        )
        if stop <= head.start:
            return catalogue.tight_dash(dash) if dash else self._misaligned(entry[0])
        value = body if colon is None else body[colon + 1 :]
        has_anchor = len(value) > 1 and self.text[value[0].start] == "&" and value[1].start > value[0].end
        if has_anchor:
            value = value[1:]
        return self._value(value, stop, dash) if value else self._unknown(stop)

    def _value(self, value: list[Piece], stop: int, dash: Span | None) -> Fault:
        """`dash` is one that touches the value's key."""
        head = value[0]
        wrapped = stop > line_end(self.text, head.start)
        if wrapped and head.kind in ("plain", "block"):
            line = max(self.text.rfind("\n", 0, stop), self.text.rfind("\r", 0, stop)) + 1
            start = stop - len(self.text[line:stop].lstrip())
            return catalogue.indented_under_value(self.rest_of_line(start), dash)
        if self.text.startswith("- ", head.start):
            return catalogue.list_on_line_of_key(self.value_from(head.start, False))
        if _SPECIAL_START.match(self.text, head.start):
            return self.special_start(head.start, False)
        if len(value) == 1:
            return self._unknown(stop)
        if wrapped:
            return catalogue.value_goes_on_below(self.text[head.start], self.rest_of_line(stop))
        unquoted = self.value_from(head.start, False)
        return catalogue.colon_in_value(unquoted) if head.kind == "plain" else catalogue.value_goes_on(unquoted)

    def _no_colon(self, head: Piece) -> Fault:
        if key := TIGHT_COLON.match(self.text, head.start):
            return self.tight_colon(key)
        if key := REST_OF_KEY.match(self.text, head.end):
            return self.cut_by_comment(head.start, *key.span())
        if self.text[head.start] == "-":
            return catalogue.tight_dash(self.span(head.start, head.start + 1))
        return catalogue.no_colon(self.rest_of_line(head.start))

    def _misaligned(self, first: Piece) -> Fault:
        return catalogue.misaligned(self.rest_of_line(first.start), is_item=first.kind == "dash")

    def _unknown(self, stop: int) -> Fault:
        return catalogue.unreadable_line(self.rest_of_line(min(stop, len(self.text.rstrip()))))


def _colon_after_key(body: list[Piece]) -> int | None:
    """The place of the colon among the pieces, if they start with a key, which may follow anchors and tags."""
    colon = next((place for place, piece in enumerate(body) if piece.kind == "colon" and not piece.depth), None)
    if colon is not None and all(piece.kind == "mark" for piece in body[: max(0, colon - 1)]):
        return colon
    return None
