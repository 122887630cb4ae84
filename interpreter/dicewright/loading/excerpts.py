"""Finds, in text that YAML misreads, the stretch that its writer meant as one value."""

import re

from dicewright.core.catalogue.yaml_syntax import Unquoted
from dicewright.core.spans import Source, Span
from dicewright.loading.skimming import line_end, match_end
from dicewright.loading.typography import Tidied
from dicewright.syntax.brackets import CLOSERS

REST_OF_KEY = re.compile(r" #\w[\w '’()-]{0,60}(?=:(?!\S))")

_LONGEST_VALUE = 2000
_CONTEXT = 200  # characters of a line on either side of a value
_NUMBERED = re.compile(r"(?<=[^\W\d]) #\d")
_UP_TO_COMMENT = re.compile(rf"""(?:"[^"\r\n]*+"|{_NUMBERED.pattern}|\S|[ \t]++(?=[^\s#]))*+""")
_FLOW_SIGN = re.compile(
    r"""(?<!\w)(?:"[^"\r\n]*+"|'[^'\r\n]*+')|[\[\]{}()\r\n]|,(?=\s*+[\w '"-]{1,80}:\s)"""
    rf"|(?!{_NUMBERED.pattern}) #"
)
_LINE_OPENING = re.compile(r" *+(?:- ++)*+")
_CONTINUATION = re.compile(r"(?:[ \t]*+(?:\r\n?|\n))++( *+)(?![\w '-]++:\s|- )(?=[^\s#])")


class Excerpts:
    """Every offset that it takes or gives is a place in the tidied text."""

    def __init__(self, source: Source, tidied: Tidied) -> None:
        self.source = source
        self.tidied = tidied
        self.text = tidied.text

    def span(self, start: int, end: int) -> Span:
        return Span(self.source, *self.tidied.origin(start, end))

    def rest_of_line(self, start: int) -> Span:
        return self.span(start, line_end(self.text, start))

    def before_on_line(self, at: int) -> str | None:
        """What stands before an offset on its line, unless that is long."""
        *earlier, before = re.split(r"[\r\n]", self.text[max(0, at - _CONTEXT) : at])
        return before if earlier or at <= _CONTEXT else None

    def unquoted(self, start: int, end: int, complete: bool = True) -> Unquoted:
        """A stretch that needs quotes, with the rest of its line if that is short."""
        before = self.before_on_line(start)
        after = self.text[end : match_end(_UP_TO_COMMENT, self.text, end, end + 2 * _CONTEXT)]
        if before is None or len(after) > _CONTEXT:
            before = after = ""
        return Unquoted(self.span(start, end), self.text[start:end], before, after, complete)

    def value_from(self, start: int, in_flow: bool) -> Unquoted:
        """The value that starts here and needs quotes, with the lines that continue it."""
        end = self.value_end(start, in_flow)
        if not in_flow:
            column = self._column_of_holder(start)
            while end - start < _LONGEST_VALUE and (line := _CONTINUATION.match(self.text, end)):
                if len(line[1]) <= column:
                    break
                end = self.value_end(line.end(), False)
        return self.unquoted(start, end, complete=end - start < _LONGEST_VALUE - _CONTEXT)

    def _column_of_holder(self, start: int) -> int:
        """The column of the key or dash that the value belongs to. Only lines further in can continue the value."""
        before = self.before_on_line(start)
        if before is None:
            return len(self.text)
        opening = match_end(_LINE_OPENING, before, 0)
        if opening < len(before):
            return opening
        return before.rfind("-") if "-" in before else max(0, opening - 1)

    def value_end(self, start: int, in_flow: bool) -> int:
        """Where the writer meant the value to end: with its line, or inside brackets at the next key."""
        depth, end = 0, min(len(self.text), start + _LONGEST_VALUE)
        if not in_flow:
            return match_end(_UP_TO_COMMENT, self.text, start, end)
        for match in _FLOW_SIGN.finditer(self.text, start, end):
            sign = match[0]
            depth += (sign in CLOSERS) - (sign in CLOSERS.values())
            closes_holder = depth < 0 and sign != ")"
            if closes_holder or sign in ("\r", "\n", " #") or (sign == "," and depth <= 0):
                end = match.start()
                break
            depth = max(depth, 0)
        return start + max(1, len(self.text[start:end].rstrip(", ")))

    def may_be_cut_by_comment(self) -> bool:
        return " #" in self.text and _NUMBERED.search(self.text) is not None

    def end_past_number(self, start: int, end: int, in_flow: bool) -> int | None:
        """Where `Room #3` ends, given the unquoted `Room`. A real comment rarely starts with a digit that touches #."""
        if not _NUMBERED.match(self.text, end):
            return None
        is_value = self.text[max(0, start - _CONTEXT) : start].rstrip(" ").endswith(":")
        if not is_value and (key := REST_OF_KEY.match(self.text, end)):
            return key.end()
        rest = self.text[end : self.value_end(end + 1, in_flow)]
        return end + len(rest.split(",")[0] if in_flow else rest)
