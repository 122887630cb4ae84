"""Plays as the page tells them: in the terminal's words, with each die apart so that it can be drawn."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from dicewright.core.problems import Fault
from dicewright.evaluation.trace import Step
from dicewright.game.history import Play
from dicewright.game.stories import SheetChange, Story
from dicewright.views.terminal.rolls import bare_steps, changes_told
from dicewright.views.terminal.values import result_text

_MOST_LINES = 120  # of one play, whose middle is left out if it has more
_MOST_DICE = 40  # more are left as text
_LONGEST = 1_000  # characters of any one text


class DrawnDie(NamedTuple):
    face: str
    is_kept: bool


class StoryLine(NamedTuple):
    """`text` is the whole line. One with `dice` can be drawn instead as caption, term, dice and outcome."""

    kind: str
    text: str
    caption: str | None = None
    term: str = ""
    dice: tuple[DrawnDie, ...] = ()
    outcome: str = ""


class ToldChange(NamedTuple):
    sheet: str
    changes: list[str]


class ToldPlay(NamedTuple):
    """A line that only looked something up has no `number`. One that `is_cut` cannot be played again."""

    number: int | None
    expression: str
    is_cut: bool
    lines: list[StoryLine]
    sheets: list[ToldChange]
    value: str | None


def told(number: int | None, expression: str, story: Story, value: Any) -> ToldPlay:
    lines, sheets = story_lines(story.steps), _changes(story.sheets, undone=False)
    result = None if value is None or story.tells_value else _cut(result_text(value))
    if not (lines or sheets or result):
        lines = [StoryLine("note", "Nothing changed but the bookkeeping." if story.sheets else "Nothing changed.")]
    return ToldPlay(number, _cut(expression), len(expression) > _LONGEST, lines, sheets, result)


def told_play(play: Play) -> ToldPlay:
    """A history can be edited by hand, and one bad line must not stop the game."""
    try:
        story = play.story._replace(steps=play.story.steps or tuple(bare_steps(play)))
        return told(play.number, play.expression, story, play.value)
    except Fault:
        unread = StoryLine("note", "The record of this play cannot be read.")
        return ToldPlay(play.number, _cut(play.expression), True, [unread], [], None)


def told_undo(play: Play) -> ToldPlay:
    return ToldPlay(play.number, _cut(play.expression), True, [], _changes(play.story.sheets, undone=True), None)


def story_lines(steps: Sequence[Step]) -> list[StoryLine]:
    if len(steps) <= _MOST_LINES:
        return list(map(_line, steps))
    half = _MOST_LINES // 2
    gap = StoryLine("note", f"… and {len(steps) - 2 * half:,} more …")
    return [*map(_line, steps[:half]), gap, *map(_line, steps[-half:])]


def _line(step: Step) -> StoryLine:
    """A history holds dice only as text, such as `3d6kh2 [~2~, 5, 5] = 10`, so they are read back from that."""
    written = f"{step.dice}  {step.outcome}" if step.outcome else step.text.strip()
    plain = StoryLine(step.kind, _cut(f"{step.caption}: {written}" if step.caption else written))
    if step.kind != "dice" or len(plain.text) >= _LONGEST:
        return plain
    parts = re.fullmatch(r"(.+) \[([^\[\]()]+)\]([^\[\]]*)", (step.dice or "") if step.outcome else written)
    if not parts or len(faces := parts[2].split(", ")) > _MOST_DICE:
        return plain
    dice = tuple(DrawnDie(face.strip("~") or face, not re.fullmatch("~.+~", face)) for face in faces)
    outcome = f"{step.outcome or ''} {parts[3].removeprefix(' =').removeprefix(':')}"
    term = short_term(parts[1])
    return plain._replace(caption=step.caption, term=term, dice=dice, outcome=" ".join(outcome.split()))


def short_term(term: str) -> str:
    """A draw from a deck of numbers would list every card."""
    return re.sub(r"\{[^{}]{24,}\}", "{…}", term)


def _changes(sheets: Iterable[SheetChange], undone: bool) -> list[ToldChange]:
    found = list(changes_told(sheets, everything=False, undone=undone))[:_MOST_LINES]
    return [ToldChange(_cut(name), list(map(_cut, changes[:_MOST_LINES]))) for name, changes in found]


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
