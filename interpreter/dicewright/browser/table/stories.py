"""Plays as the page tells them: in plain words, with each die apart so that it can be drawn."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from dicewright.core.problems import Fault
from dicewright.evaluation.trace import Step
from dicewright.game.history import Play
from dicewright.game.stories import FieldChange, SheetChange, Story
from dicewright.views.labels import as_label, plain
from dicewright.views.terminal.rolls import bare_steps, changes_told
from dicewright.views.terminal.values import result_text, value_text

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
    is_told = value is None or story.tells_value or (number is not None and _repeats(value, story))
    result = None if is_told else _cut(_result(value))
    if not (lines or sheets or result):
        lines = [StoryLine("note", "Nothing changed but the bookkeeping." if story.sheets else "Nothing changed.")]
    return ToldPlay(number, _cut(expression), len(expression) > _LONGEST, lines, sheets, result)


def _repeats(value: Any, story: Story) -> bool:
    """A list adds nothing if a change has shown it, or if it is empty and nothing has happened."""
    shown = [field.after for sheet in story.sheets for field in sheet.fields if not field.hidden]
    return isinstance(value, list) and (value in shown or not (value or shown or story.steps))


def _result(value: Any) -> str:
    if isinstance(value, dict) and value:
        parts = {as_label(value_text(key)): part for key, part in value.items()}
        return result_text(
            {key: _in_words(part) if isinstance(part, dict | list) else part for key, part in parts.items()}
        )
    return value_words(value)


def value_words(value: Any) -> str:
    """A number keeps its plain minus, since the page matches it with what the dice came to."""
    return plain(value) if isinstance(value, bool | dict | list) else value_text(value)


def _in_words(value: Any) -> str:
    return plain(value, inner=True)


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
    whole = StoryLine(step.kind, _cut(f"{step.caption}: {written}" if step.caption else written))
    if step.kind != "dice" or len(whole.text) >= _LONGEST:
        return whole
    parts = re.fullmatch(r"(.+) \[([^\[\]()]+)\]([^\[\]]*)", (step.dice or "") if step.outcome else written)
    if not parts or len(faces := parts[2].split(", ")) > _MOST_DICE:
        return whole
    dice = tuple(DrawnDie(face.strip("~") or face, not re.fullmatch("~.+~", face)) for face in faces)
    outcome = f"{step.outcome or ''} {parts[3].removeprefix(' =').removeprefix(':')}"
    term = short_term(parts[1])
    return whole._replace(caption=step.caption, term=term, dice=dice, outcome=" ".join(outcome.split()))


def short_term(term: str) -> str:
    """A draw from a deck of numbers would list every card."""
    return re.sub(r"\{[^{}]{24,}\}", "{…}", term)


def _changes(sheets: Iterable[SheetChange], undone: bool) -> list[ToldChange]:
    labelled = (sheet._replace(fields=tuple(map(_labelled, sheet.fields))) for sheet in sheets)
    found = list(changes_told(labelled, everything=False, undone=undone, words=_in_words))[:_MOST_LINES]
    return [ToldChange(_cut(name), list(map(_cut, changes[:_MOST_LINES]))) for name, changes in found]


def _labelled(change: FieldChange) -> FieldChange:
    """`debts[0].owed_to` reads `debts #1 owed to`."""
    counted = re.sub(r"\[(\d{1,9})\]", lambda place: f" #{int(place[1]) + 1}", change.field)
    return change._replace(field=as_label(re.sub(r"\.(?=\S)", " ", counted)))


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
