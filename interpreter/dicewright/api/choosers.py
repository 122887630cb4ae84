"""Where a roll's choices come from: answers that the caller gives, then a function that is asked."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

from dicewright.api.boundary import to_python, to_value
from dicewright.api.dice_sources import GivenFaces, faces_and_asker
from dicewright.api.prompts import Asker, Choose, DicePrompt, Prompt
from dicewright.core import limits
from dicewright.core.catalogue.asking import bad_answers
from dicewright.evaluation.answering import GivenAnswers, place_of, split_answers
from dicewright.evaluation.events import Choice
from dicewright.evaluation.run import Run
from dicewright.evaluation.trace import Step, steps_of

_EXPLANATIONS = ("call", "return", "test", "end", "rung", "set", "change")  # events that are told once they are whole


def answers_and_asker(choose: Choose) -> tuple[list[Any], Asker | None]:
    if choose is None or callable(choose):
        return [], choose
    if isinstance(choose, str):
        return split_answers(choose), None
    if not isinstance(choose, Iterable) or isinstance(choose, Mapping | bytes):
        raise bad_answers(repr(choose))
    answers = list(islice(choose, limits.REPEATS + 1))
    return (answers[:-1], answers[-1]) if answers and callable(answers[-1]) else (answers, None)


def is_an_option(answer: str, options: Sequence[Any]) -> bool:
    return place_of(to_value(answer), tuple(map(to_value, options))) is not None


def news_of(run: Run) -> tuple[Step, ...]:
    """What has happened since the last prompt."""
    events, run.told = run.events[run.told :], len(run.events)
    return steps_of(event for event in events if event[0] not in _EXPLANATIONS)


class Chooser(GivenAnswers):
    """Makes the choices of one run, which may be a series of rolls."""

    def __init__(self, choose: Choose, run: Run) -> None:
        answers, self.asker = answers_and_asker(choose)
        super().__init__(map(to_value, answers))
        self.run = run

    def __call__(self, choice: Choice) -> int | None:
        if self.asker is None or self.used < len(self.given):
            return super().__call__(choice)
        news = news_of(self.run)
        self.run.told += 1  # the next event is this choice
        answer = self.asker(Prompt(choice.ask, to_python(choice.options), news))
        if answer is None and None not in choice.options:
            return None
        return self.take(to_value(answer), choice)


class Unasked(Exception):
    """A replay came to a prompt that has had no answer."""


class Dialogue:
    """Remembers what functions were asked, so that a roll can be run again without asking them the same things."""

    def __init__(self, dice: GivenFaces, choose: Choose) -> None:
        self._faces, self._dice_asker = faces_and_asker(dice)
        self._answers, self._asker = answers_and_asker(choose)
        self._has_dice = dice is not None
        self._exchanges: list[tuple[str, Any]] = []

    def from_the_start(self, may_ask: bool) -> tuple[GivenFaces, Choose]:
        """The `dice` and `choose` of one run. An answer stands only while every prompt up to its own is as it was."""
        turn = 0

        def answer(asker: Callable[[Any], Any], prompt: Prompt | DicePrompt) -> Any:
            nonlocal turn
            seen = repr(prompt)  # `==` would take true for 1
            if turn == len(self._exchanges) or self._exchanges[turn][0] != seen:
                if not may_ask:
                    raise Unasked
                given = asker(prompt)
                kept = list(islice(given, limits.REPEATS + 1)) if isinstance(given, Iterator) else given
                self._exchanges[turn:] = [(seen, kept)]
            turn += 1
            return self._exchanges[turn - 1][1]

        dice: GivenFaces = self._faces if self._has_dice else None
        if self._dice_asker:
            dice = [*self._faces, partial(answer, self._dice_asker)]
        return dice, [*self._answers, partial(answer, self._asker)] if self._asker else self._answers or None
