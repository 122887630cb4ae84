"""What a play asks of the people at the table: choices, and the faces of real dice.

Python cannot wait for the page. So a play stops at the first question that has no answer, and the page runs it again
with the same seed and one answer more. An answer stands only while every question up to its own is as it was.
"""

import re
from typing import Any, Literal, NamedTuple, TypedDict

from dicewright.api.prompts import DicePrompt, Prompt
from dicewright.browser.table.stories import StoryLine, short_term, story_lines, value_words
from dicewright.core.digests import blake2b
from dicewright.core.problems import Problem
from dicewright.evaluation.trace import Step
from dicewright.views.terminal.dice_prompts import dice_purpose, dice_request

_MOST_FACES = 60  # more are typed, not tapped
_MOST_OPTIONS = 1_000
_LONGEST_OPTION = 200  # characters


class GivenReply(TypedDict):
    """To the question that had this `key`: the place of an option, or faces as they were tapped or typed."""

    key: str
    answer: int | list[str] | str


class TableQuestion(NamedTuple):
    """`turn` counts the replies that still stand. Dice want a `number` of faces, which are `options` if few."""

    kind: Literal["choice", "dice"]
    key: str
    turn: int
    so_far: list[StoryLine]
    title: str
    options: list[str]
    request: str = ""
    number: int = 1
    problem: Problem | None = None


class Unanswered(Exception):
    def __init__(self, question: TableQuestion) -> None:
        self.question = question


class Replies:
    """Answers one play's questions in turn."""

    def __init__(self, replies: list[GivenReply]) -> None:
        self._replies, self._turn = replies, 0
        self._steps: list[Step] = []

    def choose(self, prompt: Prompt) -> Any:
        title = prompt.ask or "Choose:"
        place = self._answer(prompt)
        if not isinstance(place, int):
            options = [_option(option) for option in prompt.options[:_MOST_OPTIONS]]
            raise Unanswered(
                TableQuestion("choice", _key(prompt), self._turn, story_lines(self._steps), title, options)
            )
        self._steps.append(Step("choice", f"{title} {_option(prompt.options[place])}"))
        return prompt.options[place]

    def roll(self, prompt: DicePrompt) -> list[str] | str:
        faces = self._answer(prompt)
        if isinstance(faces, list | str):
            return faces
        title, so_far = dice_purpose(prompt) or "Roll", story_lines(self._steps)
        question = TableQuestion("dice", _key(prompt), self._turn, so_far, title, _faces(prompt))
        request = short_term(dice_request(prompt))
        raise Unanswered(question._replace(request=request, number=prompt.number, problem=prompt.problem))

    def _answer(self, prompt: Prompt | DicePrompt) -> int | list[str] | str | None:
        self._steps += prompt.trace
        if self._turn == len(self._replies) or self._replies[self._turn]["key"] != _key(prompt):
            return None
        self._turn += 1
        return self._replies[self._turn - 1]["answer"]


def _key(prompt: Prompt | DicePrompt) -> str:
    return blake2b(ascii(prompt).encode(), digest_size=8).hexdigest()


def _option(option: Any) -> str:
    return value_words(option)[:_LONGEST_OPTION]


def _faces(prompt: DicePrompt) -> list[str]:
    faces = list(map(str, prompt.options or ()))
    if prompt.die == "dF":
        faces = ["-", "0", "+"]
    elif sides := re.fullmatch(r"d(\d\d?)", prompt.die or ""):
        faces = [str(face) for face in range(1, int(sides[1]) + 1)]
    elif listed := re.fullmatch(r"d\{([^.]+)\}", prompt.die or ""):
        faces = list(dict.fromkeys(listed[1].split(",")))
    return faces if len(faces) <= _MOST_FACES else []
