"""Problems in the words of the web app."""

from typing import NamedTuple, assert_never

from dicewright.core.advice import Advice, Replay
from dicewright.core.problems import Fix, Problem, reworded


class ShownProblem(NamedTuple):
    severity: str
    code: str
    message: str
    hint: str | None
    file: str | None
    line: int | None
    column: int | None
    length: int
    source_line: str | None
    fixes: tuple[Fix, ...]


def shown_problem(problem: Problem) -> ShownProblem:
    worded = reworded(problem, _for_the_page)
    return ShownProblem(*(getattr(worded, name) for name in ShownProblem._fields))


def _for_the_page(advice: Advice) -> str:
    match advice:
        case "sample" | "estimate":
            return "The Odds screen gives an estimate."
        case "limit depth" | "repeat" | "answer" | "list definitions":
            return ""
        case "open game":
            return "Characters come from a game: choose one as the rules."
        case "load ruleset":
            return "A game's own names need its rules: choose them first."
        case "swap files":
            return "A game is played at the Table, and a ruleset is changed under Rules."
        case "start ruleset":
            return "You can start one under Rules."
        case "start game":
            return "You can start one at the Table."
        case Replay():
            dice = f" with the dice {advice.dice}" if advice.dice else ""
            return f"It happens in {advice.expression}{dice}." if advice.expression else dice and f"It happens{dice}."
        case _:
            assert_never(advice)
