"""Where a file's comments stand, which its tree does not say. Places are those of the tidied text."""

import re
from bisect import bisect_left
from collections import Counter

from dicewright.core.deadline import checkpoint
from dicewright.game.spelling import FlowSpelling
from dicewright.game.splicing import Splicer, Stretch
from dicewright.loading.nodes import Scalar
from dicewright.loading.reader import Document
from dicewright.loading.skimming import line_end

_COMMENT = re.compile(r"(?<![^\s\"'\]},])#[^\r\n]*")


class Comments:
    def __init__(self, document: Document) -> None:
        self.explainer = document.explainer
        self._splicer = Splicer(document.explainer, FlowSpelling())
        self.all = list(_find(document)) if "#" in document.explainer.text else []

    def within(self, start: int, end: int) -> list[Stretch]:
        return self.all[bisect_left(self.all, (start,)) : bisect_left(self.all, (end,))]

    def are_on(self, entry: Stretch) -> bool:
        """Is there one inside the entry or, if it begins a line, at its end or alone on the line above or below?"""
        if not self.all:
            return False
        splicer = self._splicer
        if not splicer.begins_line(entry.start):
            return bool(self.within(*entry))
        above = splicer.commented_lines(entry, 0).start
        return bool(self.within(above, splicer.lines_and_below(entry).end))

    def text(self, comment: Stretch) -> str:
        return self.explainer.span(*comment).text.rstrip()

    def texts(self) -> Counter[str]:
        return Counter(map(self.text, self.all))


def _find(document: Document) -> list[Stretch]:
    """A comment starts at any # that is outside the scalars."""
    text = document.explainer.text
    parts = [part for pairs in document.pairs.values() for pair in pairs for part in (pair.key, pair.value)]
    parts += [item for items in document.items.values() for item in items]
    scalars = []
    for node, _, end, alias in parts:
        checkpoint()
        if isinstance(node, Scalar) and not alias:
            start = document.explainer.tidied.place(node.span.start)
            is_block = node.style in ("|", ">")
            scalars.append((min(end, line_end(text, start)) if is_block else start, end))
    found, at = [], 0
    for start, end in [*sorted(scalars), (len(text), len(text))]:
        checkpoint()
        for match in _COMMENT.finditer(text, at, start):
            found.append(Stretch(match.start(), line_end(text, match.start())))
        at = max(at, end, found[-1].end if found else 0)
    return found
