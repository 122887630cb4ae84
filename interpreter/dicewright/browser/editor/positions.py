"""Python counts the code points of a text. The page's editor counts UTF-16 units, and one for any line end."""

import re
from bisect import bisect_right

_UNEVEN = re.compile("\r\n|[\U00010000-\U0010ffff]")


class EditorPositions:
    """Converts between an `offset` in the text and a `position` in the editor."""

    def __init__(self, text: str) -> None:
        self._offsets, self._positions = [0], [0]  # of the start, and of the end of each uneven character
        for found in _UNEVEN.finditer(text):
            width = 1 if found[0] == "\r\n" else 2
            self._positions.append(self._positions[-1] + found.start() - self._offsets[-1] + width)
            self._offsets.append(found.end())

    def position(self, offset: int) -> int:
        last = bisect_right(self._offsets, offset) - 1
        return self._positions[last] + offset - self._offsets[last]

    def offset(self, position: int) -> int:
        last = bisect_right(self._positions, position) - 1
        return self._offsets[last] + position - self._positions[last]
