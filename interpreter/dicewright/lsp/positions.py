"""Between offsets and the protocol's positions.

pygls has its own, but it ends lines wherever `str.splitlines` does, and the protocol only at CR, LF and CRLF.
"""

import re
from bisect import bisect_right

from lsprotocol import types

_LINE_END = re.compile(r"\r\n?|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class LineIndex:
    """Of one text. A position past the end of its line, or of the text, means that end."""

    def __init__(self, text: str, encoding: str) -> None:
        self.text, self.encoding = text, encoding
        self._codec, self._unit_bytes = _CODECS[encoding]
        self._starts = [0, *(end.end() for end in _LINE_END.finditer(text))]

    def offset(self, position: types.Position) -> int:
        """A position inside a character means its start."""
        if position.line >= len(self._starts):
            return len(self.text)
        start, end = self.line_bounds(position.line)
        counts = range(min(end - start, position.character) + 1)
        return start + bisect_right(counts, position.character, key=lambda count: self.units(start, start + count)) - 1

    def offsets(self, stretch: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(stretch.start), self.offset(stretch.end)))
        return start, end

    def position(self, offset: int) -> types.Position:
        line = self.line_of(offset)
        start, end = self.line_bounds(line)
        return types.Position(line, self.units(start, min(offset, end)))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def line_bounds(self, line: int) -> tuple[int, int]:
        """Without the line's end."""
        start = self._starts[line]
        if line + 1 == len(self._starts):
            return start, len(self.text)
        following = self._starts[line + 1]
        return start, following - (2 if self.text.endswith("\r\n", start, following) else 1)

    def units(self, start: int, end: int) -> int:
        """The length of a stretch, as the client counts it."""
        return len(self.text[start:end].encode(self._codec, "surrogatepass")) // self._unit_bytes
