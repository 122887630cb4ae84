"""One roll of each question, with its dice. Its choices are put to the user, as at the Table."""

from typing import Any, NamedTuple

from dicewright.api.axes import world_at
from dicewright.api.boundary import to_python
from dicewright.api.calls import api_call
from dicewright.api.prompts import Asker, Prompt
from dicewright.api.rollers import Roller
from dicewright.api.rolls import Roll
from dicewright.api.sweeps import PlannedSweep
from dicewright.browser.odds.questions import Inquiry, MisaskedError, PlannedQuestion, plan
from dicewright.browser.remote import Request, remote
from dicewright.browser.table.questions import GivenReply, Replies, TableQuestion, Unanswered
from dicewright.browser.table.stories import StoryLine, story_lines
from dicewright.core.budget import Budget
from dicewright.core.problems import DicewrightError
from dicewright.core.wording import shorten
from dicewright.views.terminal.values import given_text, result_text

_SECONDS = 2
_LONGEST = 300


class RolledQuestion(NamedTuple):
    """One that waits at a `choice` has no value yet."""

    name: str
    lines: list[StoryLine]
    value: str = ""
    choice: TableQuestion | None = None


@remote
def roll(
    request: Request, inquiry: Inquiry, seed: int, replies: list[list[GivenReply]], asks: bool
) -> list[RolledQuestion]:
    """Each question has its own `replies`. Past those, it `asks`, or else takes the first option.

    A sweep has its first values. No condition or depth holds a roll back, and nothing is saved.
    """
    try:
        planned = plan(request.desk, inquiry, "at once")
    except MisaskedError as error:
        raise DicewrightError(list(error.problems)) from None
    rolled = []
    with api_call(_SECONDS):
        for place, question in enumerate(planned):
            name = _name(question, planned)
            own = Replies(replies[place] if place < len(replies) else [])
            try:
                found = _roll(question.sweep, seed + place, own.choose if asks else _or_the_first(own))
            except Unanswered as waiting:
                rolled.append(RolledQuestion(name, waiting.question.so_far, choice=waiting.question))
            else:
                value = "" if found.value is None else shorten(result_text(found.value), _LONGEST)
                rolled.append(RolledQuestion(name, story_lines(found.story.steps), value))
    return rolled


def _or_the_first(replies: Replies) -> Asker:
    def choose(prompt: Prompt) -> Any:
        try:
            return replies.choose(prompt)
        except Unanswered:
            return prompt.options[0]

    return choose


def _roll(sweep: PlannedSweep, seed: int, choose: Asker) -> Roll:
    first = sweep.given(0)
    world = world_at(sweep.world, [(axis, first[axis.name]) for axis in sweep.axes if axis.type], Budget())
    bound = {name: to_python(first[name]) for name in sweep.expression.names}
    return Roller(world).roll(sweep.expression.text, seed=seed, choose=choose, bind=bound)


def _name(question: PlannedQuestion, planned: list[PlannedQuestion]) -> str:
    rules = question.rules if any(each.rules != question.rules for each in planned) else ""
    given = given_text({name: to_python(value) for name, value in question.sweep.given(0).items()})
    return shorten(", ".join(filter(None, [question.name, rules, given])), _LONGEST)
