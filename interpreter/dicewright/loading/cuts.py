"""Which lines to leave out of a text that YAML cannot read. It goes by indentation alone, as a reader's eye does."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.loading.skimming import BULLETS

DASH = re.compile(rf"[-{BULLETS}](?!\S)")
KEY = re.compile(r"""("[^"\r\n]*"|'[^'\r\n]*'|[^\s"'\[\]{}#][^\[\]{}:"\r\n]*?)[ \t]*+:(?:[ \t]++|(?!\S))""")

_CONTENT = re.compile(r"(?<![^\r\n])\ufeff?+([ \t\xa0]*+)([^\s#][^\r\n]*+)")
_HEADING = re.compile(r":(?:[ \t]++(?:&\S++|[>|][-+]?))?(?:[ \t]++#.*)?$")
_STRAY = r"""["'\[{]?\w*+["'\]}]?"""  # what a keystroke or two leave after a heading's colon
_SECTIONS = (
    "options|types|tables|random_tables|ladders|groups|rules|actions|triggers|sheet|sheets|templates|game|examples"
    "|chapters|rename|characters|fields|always|creation"
)
_SECTION_LINE = re.compile(rf"({_SECTIONS})(:[ \t]*+(?=[^\s#]){_STRAY})?(?=[ \t]*+(?:#|[\r\n]))")
_ENDS_IN_OPENER = re.compile(r""":[ \t]++(?:["'\[{]|"{2}|'{2}|\[\]|\{\})$""")
_TAB_WIDTH = 4


class TextLine(NamedTuple):
    """A line that is neither blank nor a comment. It starts after its indentation."""

    start: int
    column: int
    text: str
    has_tab: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def opens_entry(self) -> bool:
        return bool(DASH.match(self.text) or KEY.match(self.text))


class Cut(NamedTuple):
    """An entry's first line, and where its last ends."""

    head: TextLine
    end: int


def blanked(text: str, cuts: list[Cut]) -> str:
    """The text with spaces for the cuts, which are in order, so that all else keeps its place."""
    pieces, done = [], 0
    for head, end in cuts:
        checkpoint()
        start = max(done, len(text[done : head.start].rstrip(" \t")) + done)
        pieces += [text[done:start], re.sub(r"[^\r\n]+", lambda run: " " * len(run[0]), text[start:end])]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def broken_heading(text: str, start: int, end: int) -> re.Match[str] | None:
    """Of an entry that is a section, whose heading lacks its colon or has something astray after it.

    The first group is the name, and the second is the colon with what follows.
    """
    heading = _SECTION_LINE.match(text, start, end)
    below = _CONTENT.search(text, heading.end(), end) if heading else None
    if not heading or not below or not KEY.match(below[2]):
        return None
    is_flow = heading[0].endswith("{") and (
        text.count("{", start, end) == text.count("}", start, end) or below[2].rstrip().endswith(",")
    )
    return None if is_flow else heading


class Indented:
    """A text as its lines."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines: list[TextLine] = []
        for match in _CONTENT.finditer(text):
            checkpoint()
            column = len(match[1].expandtabs(_TAB_WIDTH))
            self.lines.append(TextLine(match.start(2), column, match[2].rstrip(), "\t" in match[1]))
        self.step = next((line.column for line in self.lines if line.column > 1 and not line.has_tab), 2)
        for number in (number for number, line in enumerate(self.lines) if line.has_tab and number):
            checkpoint()
            self.lines[number] = self.lines[number]._replace(column=self._likely_column(number))

    def _likely_column(self, number: int) -> int:
        """Of a line that is indented with a tab, whose width nobody knows."""
        above, line, *below = self.lines[number - 1 : number + 2]
        beside = above.column + 2 * bool(DASH.match(above.text) and not DASH.match(line.text))
        if _HEADING.search(above.text):
            return beside + self.step
        if below and not below[0].has_tab and (DASH.match(line.text) or _HEADING.search(line.text)):
            is_sibling = DASH.match(below[0].text) and not _HEADING.search(line.text)
            return min(beside, max(0, below[0].column - (0 if is_sibling else self.step)))
        return beside

    def number_at(self, offset: int) -> int:
        """Of the line that holds the offset, or else of the next one."""
        return min(bisect_right(self.lines, offset - 1, key=lambda line: line.end), len(self.lines) - 1)

    def candidates(self, offset: int) -> Iterator[list[Cut]]:
        """For a fault at the offset, the smallest first. Its cause may be the line above, which YAML could read."""
        number = self.number_at(offset)
        if self.lines[number].has_tab:  # one fault stands for all the tabs
            yield [self.entry(each) for each, line in enumerate(self.lines) if line.has_tab]
        first = self._first_line_of_entry(number)
        yield [self.entry(first)]
        yield [self.with_all_below(first)]
        if first:
            yield [self.entry(self._first_line_of_entry(first - 1))]
            deeper = [each for each in self._holders(first - 1) if self.lines[each].column > self.lines[first].column]
            yield from ([self.entry(each)] for each in deeper[-1:])
        for holder in self._holders(first):
            yield [self.with_all_below(holder)]

    def broken_heading_at(self, offset: int) -> re.Match[str] | None:
        """For a fault at the offset, which may be in the first line under it."""
        number = self.number_at(offset)
        for each in (number, number - 1) if number else (number,):
            head, *below = self.lines[each : each + 2]
            has_body = below and 0 < below[0].column - head.column <= self.step
            if has_body and (heading := broken_heading(self.text, head.start, self.with_all_below(each).end)):
                return heading
        return None

    def entry(self, number: int) -> Cut:
        """A line, with those that seem to be its value."""
        head = self.lines[number]
        if number + 1 == len(self.lines):
            return Cut(head, head.end)
        below = self.lines[number + 1]
        is_heading = bool(_HEADING.search(head.text))
        may_be_heading = DASH.match(head.text) or not KEY.match(head.text) or _ENDS_IN_OPENER.search(head.text)
        has_body = is_heading or (may_be_heading and below.column - head.column <= self.step)
        if below.column == head.column and not (head.opens_entry or below.opens_entry):  # text that has lost its key
            rest = takewhile(lambda line: line.column >= head.column and not line.opens_entry, self.lines[number:])
            return Cut(head, max(line.end for line in rest))
        if below.column > head.column and (has_body or not below.opens_entry):
            return self._down_to(number, head.column + 1 if DASH.match(head.text) else below.column)
        return self.with_all_below(number) if is_heading else Cut(head, head.end)

    def with_all_below(self, number: int) -> Cut:
        return self._down_to(number, self.lines[number].column + 1)

    def _down_to(self, number: int, least_column: int) -> Cut:
        """A key's dashes and closing bracket may stand in its own column."""
        last = head = self.lines[number]
        for line in islice(self.lines, number + 1, None):
            checkpoint()
            is_item = DASH.match(line.text) and _HEADING.search(head.text) and not DASH.match(head.text)
            if line.column == head.column and (is_item or line.text[0] in "]}"):
                least_column = head.column + 1
            elif line.column < least_column:
                break
            last = line
        return Cut(head, last.end)

    def _first_line_of_entry(self, number: int) -> int:
        """A line may only continue a value."""
        if not self.lines[number].opens_entry:
            for holder in islice(self._holders(number), 1):
                line = self.lines[holder]
                if line.opens_entry and not _HEADING.search(line.text) and not DASH.match(line.text):
                    return holder
        return number

    def _holders(self, number: int) -> Iterator[int]:
        column = self.lines[number].column
        for above in reversed(range(number)):
            checkpoint()
            if self.lines[above].column < column:
                column = self.lines[above].column
                yield above

    def neighbour_at(self, offset: int, cut: Cut) -> Cut | None:
        """The entry at the offset, if nothing stands between it and the cut."""
        number = self.number_at(offset)
        is_beside = self.number_at(cut.head.start) - 1 <= number <= self.number_at(cut.end) + 1
        return self.entry(number) if is_beside else None
