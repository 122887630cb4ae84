"""Edits to stretches of a file's text, and the care of lines and commas when entries come and go.

Places are those of the tidied text that the parser saw. The edits are made to the original.
"""

import re
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.core.spans import Source
from dicewright.game.line_edits import LINE_END, usual_line_end
from dicewright.game.spelling import FlowSpelling
from dicewright.loading.skimming import GAP, line_end, match_end
from dicewright.loading.yaml_errors import Explainer

_SPACES = re.compile(" *")
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n) *[\r\n]")
_COMMENT_LINE = re.compile(r"(?:\r\n?|\n)( *)#[^\r\n]*")
_LINE_IS_OVER = re.compile(r" *(?:[#\r\n]|\Z)")


class Stretch(NamedTuple):
    start: int
    end: int


Order = list[int | str]  # a collection's new contents: the places of the entries that stay, and the text of new ones


class Splicer:
    def __init__(self, explainer: Explainer, spelling: FlowSpelling) -> None:
        self.spelling = spelling
        self.explainer = explainer
        self.text = explainer.text
        self._lines = Source(None, self.text)
        self.edits: deque[tuple[int, int, str]] = deque()

    def put(self, start: int, end: int, text: str) -> None:
        """Edits at one place land in the order of their making, so make the inner ones first."""
        checkpoint()
        self.edits.append((start, end, text))

    def put_below(self, at: int, lines: str) -> None:
        """Add the lines of a value directly below the line of its key, ahead of any entries added there."""
        end = line_end(self.text, at)
        self.edits.appendleft((end, end, lines))

    def result(self) -> str:
        original = self.explainer.source.text
        newline = usual_line_end(original)
        parts: list[str] = []
        at = 0
        for start, end, text in sorted(self.edits, key=lambda edit: edit[:2]):
            checkpoint()
            start, end = self.explainer.tidied.origin(start, end)
            parts += original[at:start], LINE_END.sub(newline, text)
            at = max(at, end)
        return "".join(parts) + original[at:]

    def original(self, start: int, end: int) -> str:
        return self.explainer.span(start, end).text

    def line_start(self, at: int) -> int:
        return self._lines.line_starts[self._lines.position(at)[0] - 1]

    def margin(self, at: int) -> str:
        """The indentation of the line, with the tabs that it may have between brackets."""
        start = self.line_start(at)
        end = match_end(_SPACES, self.text, start)
        written = self.original(start, end)
        return written if "\t" in written else self.text[start:end]

    def column(self, at: int) -> int:
        return at - self.line_start(at)

    def spaces_before(self, at: int) -> int:
        while at and self.text[at - 1] == " ":
            at -= 1
        return at

    def begins_line(self, at: int) -> bool:
        start = self.spaces_before(at)
        return start > 0 and self.text[start - 1] in "\r\n"

    def end_of_line_above(self, at: int) -> int:
        start = self.line_start(at)
        return max(0, start - (2 if self.text.endswith("\r\n", 0, start) else 1))

    def lines(self, entry: Stretch) -> Stretch:
        """An entry's whole lines, with the line end before them instead of the one after."""
        return Stretch(self.end_of_line_above(entry.start), line_end(self.text, entry.end))

    def lines_and_below(self, entry: Stretch) -> Stretch:
        """An entry's lines, and the comments directly below that are indented as parts of it."""
        start, end = self.lines(entry)
        while (below := _COMMENT_LINE.match(self.text, end)) and len(below[1]) > self.column(entry.start):
            end = below.end()
        return Stretch(start, end)

    def is_set_apart(self, entries: list[Stretch]) -> bool:
        """Is there a blank line between the last two?"""
        return len(entries) > 1 and bool(_BLANK_LINE.search(self.text, entries[-2].end, entries[-1].start))

    def with_spacing(self, lines: list[Stretch], staying: set[int]) -> list[Stretch]:
        """Each entry that goes takes one of the blank lines that would meet, or be left at either end."""

        def is_blank(place: int) -> bool:
            """All between this entry and the next."""
            gap = self.text[lines[place].end : lines[place + 1].start]
            return bool(gap) and gap.isspace()

        first, widened = min(staying, default=len(lines)), list(lines)
        for place in set(range(len(lines))) - staying:
            checkpoint()
            is_last = place == len(lines) - 1
            if place < first and not is_last and is_blank(place):
                widened[place] = Stretch(lines[place].start, lines[place + 1].start)
            elif place > first and is_blank(place - 1) and (is_last or _BLANK_LINE.match(self.text, lines[place].end)):
                widened[place] = Stretch(lines[place - 1].end, lines[place].end)
        return widened

    def rescue(self, comments: Iterable[Stretch]) -> None:
        """Give a line of its own to each comment that the edits so far would delete. They come in order."""
        cuts, reach = deque(sorted(edit[:2] for edit in self.edits)), 0
        for comment in comments:
            checkpoint()
            while cuts and cuts[0][0] <= comment.start:
                reach = max(reach, cuts.popleft()[1])
            if comment.start < reach:
                at = line_end(self.text, reach)
                self.put(at, at, f"\n{self.margin(comment.start)}{self.original(*comment)}")

    def commented_lines(self, entry: Stretch, after: int) -> Stretch:
        """An entry's lines and the comments directly above it, back to `after` at most."""
        start, end = self.lines(entry)
        while (above := self.line_start(start)) > after and self.text[above:start].lstrip().startswith("#"):
            start = self.end_of_line_above(above)
        return Stretch(start, end)

    def arrange_lines(self, entries: list[Stretch], order: Order) -> None:
        """Rearrange entries that are whole lines, as `lines` gives them. New text starts with a line end."""
        at = entries[0].start
        for item in order:
            if isinstance(item, int):
                at = entries[item].end
            else:
                self.put(at, at, item)
        for place in set(range(len(entries))).difference(order):
            self.put(*entries[place], "")

    def arrange_brackets(self, inside: Stretch, entries: list[Stretch], order: Order) -> None:
        """Rearrange entries between brackets. A comma after the last one is kept if there was one."""
        if not entries:
            blank = not self.text[inside.start : inside.end].strip(" ")
            filling = self.spelling.filling(list(map(str, order)), self.margin(inside.start))
            self.put(inside.start, inside.end if blank else inside.start, filling)
            return
        ends = [self._comma_end(entry) for entry in entries]
        trailing = ends[-1] > entries[-1].end
        previous = None
        for count, item in enumerate(order, 1):
            comma = "," if trailing or count < len(order) else ""
            if isinstance(item, int):
                previous, end = item, entries[item].end
                if bool(comma) != (ends[item] > end):
                    self.put(max(end, ends[item] - 1), ends[item], comma)
                continue
            neighbour = previous or 0
            start, end = entries[neighbour].start, ends[neighbour]
            if self._alone(start, end):
                at = self.end_of_line_above(start) if previous is None else line_end(self.text, end)
                self.put(at, at, f"\n{self.margin(start)}{item}{comma}")
            elif previous is None:
                self.put(start, start, item + comma + self.spelling.gap * (count < len(order)))
            else:
                self.put(end, end, f"{self.spelling.gap}{item}{comma}")
        self._remove_between_brackets(entries, ends, {item for item in order if isinstance(item, int)})

    def _remove_between_brackets(self, entries: list[Stretch], ends: list[int], staying: set[int]) -> None:
        leading = True  # nothing stays before this entry on its line
        for place, ((start, _), end) in enumerate(zip(entries, ends, strict=True)):
            leading = place not in staying and (leading or self.begins_line(start))
            if place in staying:
                continue
            if self._alone(start, end):
                self.put(*self.lines(Stretch(start, end)), "")
            elif leading and not _LINE_IS_OVER.match(self.text, end):
                self.put(start, match_end(_SPACES, self.text, end), "")
            else:
                self.put(start if leading else self.spaces_before(start), end, "")

    def _comma_end(self, entry: Stretch) -> int:
        after = match_end(GAP, self.text, entry.end)
        return after + 1 if self.text.startswith(",", after) else entry.end

    def _alone(self, start: int, end: int) -> bool:
        return self.begins_line(start) and bool(_LINE_IS_OVER.match(self.text, end))
