"""One roll of each question, with its dice."""

import re
from typing import NamedTuple

from dicewright.api.axes import world_at
from dicewright.api.boundary import to_python
from dicewright.api.calls import api_call
from dicewright.api.rollers import Roller
from dicewright.browser.odds.questions import Inquiry, MisaskedError, PlannedQuestion, plan
from dicewright.browser.remote import Request, remote
from dicewright.core.budget import Budget
from dicewright.core.problems import DicewrightError
from dicewright.core.wording import plural, shorten
from dicewright.evaluation.trace import Step
from dicewright.views.terminal.values import given_text, result_text

_SECONDS = 2
_MOST_STEPS = 30
_MOST_FACES = 60
_LONGEST = 300
_DICE = re.compile(r"([^\[\]]*) \[([^\[\]()]+)\]((?: = .*)?)")


class RolledFace(NamedTuple):
    text: str
    dropped: bool


class RolledLine(NamedTuple):
    before: str
    faces: tuple[RolledFace, ...] = ()
    after: str = ""


class RolledQuestion(NamedTuple):
    name: str
    lines: list[RolledLine]
    value: str


@remote
def roll(request: Request, inquiry: Inquiry) -> list[RolledQuestion]:
    """A sweep has its first values, and a choice its first option. No condition holds it back, and nothing is saved."""
    try:
        planned = plan(request.desk, inquiry, "at once")
    except MisaskedError as error:
        raise DicewrightError(list(error.problems)) from None
    with api_call(_SECONDS):
        rolled = [_rolled(each, len({each.rules for each in planned}) > 1) for each in planned]
    return rolled


def _rolled(question: PlannedQuestion, names_rules: bool) -> RolledQuestion:
    sweep, first = question.sweep, question.sweep.given(0)
    world = world_at(sweep.world, [(axis, first[axis.name]) for axis in sweep.axes if axis.type], Budget())
    given = {name: to_python(value) for name, value in first.items()}
    bound = {name: given[name] for name in sweep.expression.names}
    roll = Roller(world).roll(sweep.expression.text, bind=bound)
    steps = roll.story.steps
    lines = list(map(_line, steps[:_MOST_STEPS]))
    if len(steps) > _MOST_STEPS:
        lines.append(RolledLine(f"And {plural(len(steps) - _MOST_STEPS, 'more step')}."))
    name = ", ".join(filter(None, [question.name, question.rules * names_rules, given_text(given)]))
    value = "" if roll.value is None else result_text(roll.value)
    return RolledQuestion(shorten(name, _LONGEST), lines, shorten(value, _LONGEST))


def _line(step: Step) -> RolledLine:
    caption = f"{step.caption}: " if step.caption else ""
    found = _DICE.fullmatch(step.text) if step.kind == "dice" else None
    if not found or len(faces := found[2].split(", ")) > _MOST_FACES:
        return RolledLine(shorten(caption + step.text, _LONGEST))
    shown = tuple(RolledFace(shorten(face.strip("~")), face.startswith("~")) for face in faces)
    return RolledLine(shorten(caption + found[1], _LONGEST), shown, shorten(step.outcome or found[3].strip(), _LONGEST))
