"""Tells a worked example as a play is told: the dice, what was said, what changed, and the result."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from dicewright.api.worked_examples import WorkedExample
from dicewright.evaluation.trace import Step
from dicewright.game.stories import GAME, FieldChange, SheetChange
from dicewright.views.book.names import Names, joined
from dicewright.views.labels import as_label, plain

_SHORT_LIST = 6  # of a longer one, a change tells only what went and what came
_COMPUTED_DICE = re.compile(r"^(draw|\().*?\) (?=\[)")  # as written in the rule, before the faces
_SIGNS = {">=": "≥", "<=": "≤", "==": "=", "!=": "≠"}
_ANSWERS = {"true": "yes", "false": "no"}


class Said(NamedTuple):
    """Dice may have a `caption`, which says whose they are, and an `outcome`."""

    caption: str | None
    text: str
    outcome: str | None = None


class Telling(NamedTuple):
    setting: Markup
    lines: list[Said]
    result: str | None


def telling_of(example: WorkedExample, names: Names) -> Telling:
    story, value = example.roll.story, example.roll.value
    lines = [*map(_said, story.steps), *(Said(None, text) for sheet in story.sheets for text in _changes(sheet))]
    parts = [_given(example.arguments)] if example.arguments else []
    if example.after:
        parts.append(Markup("after the example of {}").format(names.link(names.called[example.after.name])))
    return Telling(Markup(", ").join(parts), lines, None if value is None or story.tells_value else plain(value))


def _said(step: Step) -> Said:
    if step.outcome:
        return Said(step.caption, _dice(step.dice or step.text), " ".join(step.outcome.split()))
    if step.kind == "choice":
        return Said(None, re.sub(r"\b(true|false)$", lambda answer: _ANSWERS[answer[0]], step.text))
    return Said(step.caption, _dice(step.text) if step.kind == "dice" else step.text)


def _dice(text: str) -> Markup:
    """A trace has a die that does not count between tildes."""
    text = _COMPUTED_DICE.sub(lambda code: "drew " if code[1] == "draw" else "rolled ", text)
    text = re.sub("|".join(_SIGNS), lambda sign: _SIGNS[sign[0]], text)
    return Markup(re.sub(r"~([^~]+)~", r"<s>\1</s>", str(escape(text))))


def _given(arguments: dict[str, Any]) -> Markup:
    subject = [Markup("for {}").format(plain(arguments["who"]))] if "who" in arguments else []
    others = [
        Markup("<var>{}</var> {}").format(as_label(name), plain(value, inner=True))
        for name, value in arguments.items()
        if name != "who"
    ]
    return Markup(", ").join([*subject, *([Markup("with {}").format(joined(others))] if others else [])])


def _changes(sheet: SheetChange) -> Iterator[str]:
    if sheet.event != "changed":
        yield f"{sheet.sheet} {'arrives' if sheet.event == 'arrived' else 'leaves'}."
    if changes := [_change(field) for field in sheet.fields if not field.hidden]:
        yield f"{'The game' if sheet.sheet == GAME else sheet.sheet}: {', '.join(changes)}"


def _change(change: FieldChange) -> str:
    path = re.sub(r"\[(\d+)\]", lambda place: f" (item {int(place[1]) + 1})", change.field)
    field, before, after = as_label(path.replace(".", " ")), change.before, change.after
    if isinstance(before, list) and isinstance(after, list) and min(len(before), len(after)) > _SHORT_LIST:
        old, new = Counter(map(plain, before)), Counter(map(plain, after))
        moved = (("loses", old - new), ("gains", new - old))
        if told := [f"{verb} {plain(list(items.elements()), inner=True)}" for verb, items in moved if items]:
            return f"{field} {' and '.join(told)}"
    return f"{field} {plain(before, inner=True)} → {plain(after, inner=True)}"
