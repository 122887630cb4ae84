"""Puts a roll's choices, and its dice, to the person at the terminal."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from dicewright.api.dice_sources import GivenFaces, faces_and_asker
from dicewright.api.prompts import Choose, DicePrompt, Prompt
from dicewright.api.rolls import Roll
from dicewright.cli import catalogue, output
from dicewright.core.problems import DicewrightError
from dicewright.views.terminal.rolls import prompt_lines, roll_lines

if TYPE_CHECKING:
    from dicewright.public import Step


class Answers:
    """Those of --dice and --choose, and then the person's own. Questions go to standard error, as asides do."""

    def __init__(self, dice: str | None, ask: bool, choose: str | None, may_ask: bool) -> None:
        """`ask` is for dice, and reads a pipe too. `may_ask` is for choices, which only a terminal is asked."""
        self._has_asked_to_choose = False
        self._shown: list[Step] = []  # the steps that came before the questions, but for choices
        self.dice: GivenFaces = [*faces_and_asker(dice)[0], self._ask_for_dice] if ask else dice
        self.choose: Choose = choose
        if may_ask and _is_typed() and sys.stderr.isatty():
            self.choose = self._ask_to_choose
            if choose is not None:
                from dicewright.api.choosers import answers_and_asker

                self.choose = [*answers_and_asker(choose)[0], self._ask_to_choose]

    def _ask_to_choose(self, prompt: Prompt) -> str:
        from dicewright.api.choosers import is_an_option

        self._has_asked_to_choose = True
        self._shown += [step for step in prompt.trace if step.kind != "choice"]
        *lines, question = prompt_lines(prompt, output.screen(sys.stderr))
        output.tell(lines)
        while not is_an_option(answer := _typed(question, for_dice=False), prompt.options):
            output.aside("Type one of the options, or Ctrl-C to stop.")
        return answer

    def _ask_for_dice(self, prompt: DicePrompt) -> str:
        from dicewright.views.terminal.dice_prompts import dice_prompt_lines

        prompt = prompt if sys.stderr.isatty() else prompt._replace(trace=())
        self._shown += [step for step in prompt.trace if step.kind != "choice"]
        *lines, question = dice_prompt_lines(prompt, output.screen(sys.stderr))
        output.tell(lines)
        return _typed(question, for_dice=True)

    def lines(self, roll: Roll, explain: bool, everything: bool = False) -> list[str]:
        """The roll, without what stands on the screen already."""
        is_begun = (self._shown or self._has_asked_to_choose) and not explain and sys.stdout.isatty()
        start = self._steps_shown(roll) if is_begun else 0
        return roll_lines(roll, output.screen(), start, everything)

    def _steps_shown(self, roll: Roll) -> int:
        """A step that has changed since it was shown, by an edit of the game or by its outcome, is shown again."""
        shown = ((step, step.outcome) for step in self._shown)
        for at, step in enumerate(roll.story.steps):
            was_shown = (
                self._has_asked_to_choose if step.kind == "choice" else (step, step.outcome) == next(shown, None)
            )
            if not was_shown:
                return at
        return len(roll.story.steps)


def _is_typed() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def _typed(question: str, for_dice: bool) -> str:
    from dicewright.cli.lines import decoded

    line = b""
    try:
        print(question, end="", file=sys.stderr, flush=True)
        with suppress(OSError):  # the terminal has gone
            line = sys.stdin.buffer.readline() if sys.stdin else b""
    finally:
        if not _is_typed():  # nothing has echoed it
            output.tell([output.screen(sys.stderr).text(decoded(line).strip() if line else "")])
        elif not line.endswith(b"\n"):
            output.tell([""])
    if not line:
        raise DicewrightError([catalogue.no_answer_typed(for_dice).problem()])
    return (line.decode(sys.stdin.encoding, "replace") if _is_typed() else decoded(line)).strip()
