"""Rolls, their traces, and the plays of a game."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from dicewright.api.prompts import Prompt
from dicewright.api.rolls import Roll
from dicewright.evaluation.trace import Step
from dicewright.game.stories import FieldChange, SheetChange
from dicewright.views.terminal.screen import Screen, cells, column_width, padded
from dicewright.views.terminal.values import result_text, value_text

if TYPE_CHECKING:
    from dicewright.game.history import Play

_STYLES = {"rule": "accent", "action": "accent", "say": "good"}
_SHORT_LIST = 12  # items; of a longer one, a change shows only the difference
_SHORT_OPTIONS = 60  # characters; more are listed one to a line
_WIDEST_CAPTION = 36
_WIDEST_DICE = 32
_WIDEST_NAME = 24
_LEADING_NUMBER = re.compile(r"[-+]?\d{1,6}(?= |$)")
_EVENTS = {"arrived": "arrives", "left": "leaves"}
_EVENTS_UNDONE = {"arrived": "leaves", "left": "returns"}


def roll_lines(roll: Roll, screen: Screen, start: int = 0, everything: bool = False) -> list[str]:
    """The dice and what was said from step `start` on, the changes, and last the value unless it has been told.

    `everything` adds the bookkeeping, as an explained roll does.
    """
    story = roll.story
    if roll.explained:
        lines, everything = [*_trace_lines(roll.trace[start:], screen, "")], True
    else:
        lines = step_lines(story.steps[start:], screen)
    lines += _change_lines(story.sheets, screen, everything)
    if roll.value is not None and (everything or not story.tells_value):
        lines.append(screen.text(result_text(roll.value), "bold"))
    if not (lines or story.steps):
        lines.append("Nothing changed but the bookkeeping." if story.sheets else result_text(roll.value))
    return lines


def step_lines(steps: Sequence[Step], screen: Screen) -> list[str]:
    """Dice, messages and choices. Dice that have captions stand in columns: whose, the faces, and the outcome."""
    captioned = [step for step in steps if step.caption is not None]
    told = [step for step in captioned if step.outcome]
    caption_width = column_width((screen.text(step.caption or "") for step in captioned), _WIDEST_CAPTION)
    dice_width = column_width((screen.text(step.dice or "") for step in told), _WIDEST_DICE)
    digits = max((_leading_digits(step.outcome or "") for step in told), default=0)
    lines = []
    for step in steps:
        if step.caption is None:
            lines.append(screen.text(step.text.strip(), _STYLES.get(step.kind)))
            continue
        line = f"{padded(screen.text(step.caption), caption_width)}   "
        if step.outcome:
            own = _leading_digits(step.outcome)
            line += f"{padded(screen.text(step.dice or ''), dice_width)}   {' ' * (digits - own if own else 0)}"
        lines.append(line + (screen.text(step.outcome, "bold") if step.outcome else screen.text(step.text)))
    return lines


def _leading_digits(outcome: str) -> int:
    return number.end() if (number := _LEADING_NUMBER.match(outcome)) else 0


def prompt_lines(prompt: Prompt, screen: Screen) -> list[str]:
    """What has happened, and last the line on which the answer is typed. Long options are answered by their places."""
    lines, texts = step_lines(prompt.trace, screen), [value_text(option) for option in prompt.options]
    ask = screen.text(prompt.ask or "Choose:", "bold")
    has_numbers = any(type(option) in (int, Fraction) for option in prompt.options)
    if (
        len(texts) > 3
        and type(low := prompt.options[0]) is int
        and texts == [str(low + at) for at in range(len(texts))]
    ):
        texts = [f"{texts[0]} to {texts[-1]}"]
    if len(", ".join(texts)) <= _SHORT_OPTIONS and not any("," in text for text in texts):
        return [*lines, f"{ask} [{screen.text(', '.join(texts))}] "]
    places = ["  " if has_numbers else f"{place:>3}. " for place in range(1, len(texts) + 1)]
    return [*lines, *(place + screen.text(text) for place, text in zip(places, texts, strict=True)), f"{ask} "]


def brief_line(roll: Roll, screen: Screen, everything: bool = False) -> str:
    """One roll of a series: its value first, so that the values stand in a column."""
    story = roll.story
    work = list(map(_brief_step, story.steps))
    work += [f"{name} {', '.join(items)}" for name, items in changes_told(story.sheets, everything, undone=False)]
    return f"{screen.text(result_text(roll.value).rjust(3), 'bold')}  {screen.text('; '.join(work), 'dim')}".rstrip()


def _brief_step(step: Step) -> str:
    if step.caption is None:
        return step.text
    return f"{step.caption}: " + (f"{step.dice} {' '.join(step.outcome.split())}" if step.outcome else step.text)


def play_lines(play: "Play", screen: Screen, everything: bool = False) -> list[str]:
    when, story, margin = play.time[:16].replace("T", " "), play.story, " " * len(f"{play.number}. ")
    head = f"{play.number}. {screen.text(play.expression, 'bold')}  {screen.text(f'({when})', 'dim')}"
    inner = screen._replace(width=screen.width - len(margin))
    lines = step_lines(story.steps or bare_steps(play), inner) + _change_lines(story.sheets, inner, everything)
    if play.value is not None and (everything or not story.tells_value):
        lines.append(screen.text(result_text(play.value)))
    return [head, *(margin + line for line in lines)]


def bare_steps(play: "Play") -> list[Step]:
    """For a play whose history has only the faces, the answers and the messages."""
    lists = (("dice", "dice", play.dice), ("choice", "chose", play.choices))
    steps = [Step(kind, f"{lead} {', '.join(map(value_text, items))}") for kind, lead, items in lists if items]
    return steps + [Step("say", said) for said in play.said]


def undo_lines(play: "Play", screen: Screen, everything: bool = False) -> list[str]:
    head = screen.text(f"Undid play {play.number}: {play.expression}")
    return [head, *_change_lines(play.story.sheets, screen, everything, undone=True)]


def _trace_lines(steps: Iterable[Step], screen: Screen, indent: str) -> Iterator[str]:
    for step in steps:
        source = f"  {screen.text(f'[{step.source.strip()}]', 'dim')}" if step.source else ""
        yield f"{indent}{screen.text(step.text.strip(), _STYLES.get(step.kind))}{source}"
        yield from _trace_lines(step.children, screen, f"{indent}  ")


# ---- Changes


def _change_lines(sheets: Iterable[SheetChange], screen: Screen, everything: bool, undone: bool = False) -> list[str]:
    told = [(screen.text(name), items) for name, items in changes_told(sheets, everything, undone)]
    width = column_width((name for name, _ in told), _WIDEST_NAME)
    lines = []
    for name, items in told:
        first, *rest = screen.flow(items, screen.width - max(width, cells(name)) - 2)
        lines += [f"{padded(name, width)}  {first}", *(" " * (width + 2) + line for line in rest)]
    return lines


def changes_told(
    sheets: Iterable[SheetChange], everything: bool, undone: bool, words: Callable[[Any], str] = value_text
) -> Iterator[tuple[str, list[str]]]:
    for name, event, fields in sheets:
        if event != "changed":
            yield name, [(_EVENTS_UNDONE if undone else _EVENTS)[event]]
        elif shown := [_change_text(field, undone, words) for field in fields if everything or not field.hidden]:
            yield name, shown


def _change_text(change: FieldChange, undone: bool, words: Callable[[Any], str]) -> str:
    before, after = (change.after, change.before) if undone else (change.before, change.after)
    if type(before) is list and type(after) is list:
        if Counter(map(value_text, before)) == Counter(map(value_text, after)):  # a queue that has moved on
            return f"{change.field} now {words(after)}"
        if max(len(before), len(after)) > _SHORT_LIST and (summary := _long_list_change(before, after, words)):
            return f"{change.field} {summary}"
    old, new = (words(side) or '""' for side in (before, after))
    return f"{change.field} {old} → {new}"


def _long_list_change(before: list[Any], after: list[Any], words: Callable[[Any], str]) -> str | None:
    """Only what went and what came, as for a deck, if that is the shorter way to say it."""
    old, new = Counter(map(words, before)), Counter(map(words, after))
    changes = [(verb, list(items.elements())) for verb, items in (("loses", old - new), ("gains", new - old)) if items]
    if not changes or sum(len(items) for _, items in changes) > max(len(before), len(after)) // 2:
        return None
    told = " and ".join(f"{verb} [{', '.join(items)}]" for verb, items in changes)
    return f"{told} ({len(before):,} → {len(after):,} items)"
