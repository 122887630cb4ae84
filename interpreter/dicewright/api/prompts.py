"""What a function is asked when a roll comes to a `choose`, or to dice that people roll."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from dicewright.core.problems import Problem
from dicewright.evaluation.trace import Step
from dicewright.language.dice.face_names import Face


class Prompt(NamedTuple):
    """A choice to make. `trace` has the dice, messages and answers since the roll began, or since its last prompt."""

    ask: str | None
    options: list[Any]
    trace: tuple[Step, ...]


class DicePrompt(NamedTuple):
    """Faces to give: `number` of them, for the `term` that has shown `so_far`.

    `caption` says whose roll it is, and what for. `die` is one of its dice, such as `d6`. For cards and words it is
    None, and `options` has their names. A die that a modifier adds has a `cause`. `problem` is what was wrong with
    the last answer, if this is asked again.
    """

    term: str
    number: int
    die: str | None
    options: list[Face] | None
    so_far: list[Face]
    cause: str | None
    caption: str | None
    label: str | None
    trace: tuple[Step, ...]
    problem: Problem | None


DiceAsker = Callable[[DicePrompt], Iterable[Face] | Face | None]
Asker = Callable[[Prompt], Any]
Choose = Iterable[Any] | str | Asker | None
