"""Playing a game, and taking plays back. The files change just as the command would change them."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from dicewright.api.calls import api_call
from dicewright.api.typed_lines import only_looks_up
from dicewright.browser.remote import Request, remote
from dicewright.browser.table.moves import Move, expression_for
from dicewright.browser.table.questions import GivenReply, Replies, TableQuestion, Unanswered
from dicewright.browser.table.stories import ToldPlay, told, told_play, told_undo
from dicewright.core.problems import Problem


class PlayStep(NamedTuple):
    """Either the play has been `told`, or it has a `question` and nothing is saved."""

    told: ToldPlay | None = None
    question: TableQuestion | None = None
    warnings: Sequence[Problem] = ()


@remote
def warm_up(request: Request, seconds: float) -> None:
    """Imports what a play needs, so that the first is as quick as the others."""
    for module in ("api.plays", "api.choosers", "api.dice_askers", "checking.special_forms", "host.stamps"):
        import_module(f"dicewright.{module}")


@remote
def play(
    request: Request, path: str, move: Move, seed: int, real_dice: bool, replies: list[GivenReply], seconds: float
) -> PlayStep:
    """A typed line that only looks something up is answered, and stays out of the history."""
    answers = Replies(replies)
    try:
        with api_call(seconds):
            game = request.desk.game(path)
            expression = expression_for(game, move)
            if move["kind"] == "line" and only_looks_up(game, expression):
                roll = game.roll(expression)
                return PlayStep(told(None, expression, roll.story, "none" if roll.value is None else roll.value))
            roll = game.play(expression, seed=seed, dice=answers.roll if real_dice else None, choose=answers.choose)
    except Unanswered as unanswered:
        return PlayStep(question=unanswered.question)
    return PlayStep(told_play(game.history(last=1)[0]), warnings=roll.warnings)


@remote
def undo(request: Request, path: str, seconds: float) -> ToldPlay:
    """A game that does not open may well be mended by it."""
    return told_undo(request.desk.workspace.undo(path, timeout=seconds))
