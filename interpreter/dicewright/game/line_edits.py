"""Texts as lines: the hunks that lead from one to another, and a three-way merge of them (diff3)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from dicewright.core.deadline import checkpoint

LINE_END = re.compile(r"\r\n?|\n")
_MOST_LINES = 2_000  # beyond this, all between the first and the last difference is one hunk


class Hunk(NamedTuple):
    """`lines` take the place of those from `start` up to `end`, counted from 0."""

    start: int
    end: int
    lines: list[str]


def common_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many items are alike at the start, and how many more at the end."""
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n] != new[n]), most)
    tail = next((n for n in range(most - head) if old[-1 - n] != new[-1 - n]), most - head)
    return head, tail


def hunks(old: list[str], new: list[str]) -> list[Hunk]:
    head, tail = common_ends(old, new)
    olds, news = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(olds), len(news)) > _MOST_LINES:
        return [Hunk(head, head + len(olds), news)]
    checkpoint()
    steps = SequenceMatcher(None, olds, news).get_opcodes()
    return [Hunk(head + a, head + b, news[c:d]) for step, a, b, c, d in steps if step != "equal"]


def applied(lines: list[str], edits: Iterable[Hunk]) -> list[str]:
    """The hunks are in order, and do not overlap."""
    result, at = [], 0
    for start, end, new in edits:
        result += lines[at:start] + new
        at = end
    return result + lines[at:]


def usual_line_end(text: str) -> str:
    return max(("\n", "\r\n", "\r"), key=LINE_END.findall(text).count)


def with_ends(text: str) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def merges(base: str, ours: str, theirs: str) -> Iterator[str]:
    """`theirs` with our changes too, unless both changed one line. Where both add lines at one place, either may lead.

    Line ends play no part in comparing, and are those of `theirs`. Only a parser can tell if a result makes sense.
    """
    ends = LINE_END.findall(theirs)
    newline = usual_line_end(theirs)
    old, our_lines, their_lines = (LINE_END.split(text) for text in (base, ours, theirs))
    ended = [line + end for line, end in zip(their_lines, [*ends, newline], strict=True)]
    edits, their_edits = hunks(old, our_lines), hunks(old, their_lines)
    if any(_overlap(mine, other) for mine in edits for other in their_edits):
        return
    for ours_lead in (False, True):
        moved = []
        for start, end, lines in edits:
            checkpoint()
            earlier = [each for each in their_edits if each.end <= start and not (ours_lead and each.start == end)]
            shift = sum(len(each.lines) - (each.end - each.start) for each in earlier)
            moved.append(Hunk(start + shift, end + shift, [line + newline for line in lines]))
        yield "".join(applied(ended, moved)).removesuffix("\n").removesuffix("\r")


def _overlap(a: Hunk, b: Hunk) -> bool:
    checkpoint()
    return a.start < b.end and b.start < a.end
