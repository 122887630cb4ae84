"""Puts a roll's choices to the person at the terminal."""

import sys
from contextlib import suppress

from dicewright.api.prompts import Choose, Prompt
from dicewright.api.rolls import Roll
from dicewright.cli import catalogue, output
from dicewright.core.problems import DicewrightError
from dicewright.views.terminal.rolls import prompt_lines, roll_lines


class Answers:
    """Those of --choose, and then the person's own. Questions go to standard error, as asides do."""

    def __init__(self, given: str | None, may_ask: bool) -> None:
        self.has_asked = False
        self.choose: Choose = given
        if may_ask and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
            self.choose = self._ask
            if given is not None:
                from dicewright.api.choosers import answers_and_asker

                self.choose = [*answers_and_asker(given)[0], self._ask]

    def _ask(self, prompt: Prompt) -> str:
        from dicewright.api.choosers import is_an_option

        self.has_asked = True
        *lines, question = prompt_lines(prompt, output.screen(sys.stderr))
        output.tell(lines)
        while not is_an_option(answer := _typed(question), prompt.options):
            output.aside("Type one of the options, or Ctrl-C to stop.")
        return answer

    def lines(self, roll: Roll, explain: bool, everything: bool = False) -> list[str]:
        """The roll, without what stands on the screen already."""
        is_begun = self.has_asked and not explain and sys.stdout.isatty()
        choices = [at for at, step in enumerate(roll.trace, 1) if step.kind == "choice"] if is_begun else []
        return roll_lines(roll, output.screen(), start=max(choices, default=0), everything=everything)


def _typed(question: str) -> str:
    line = b""
    try:
        print(question, end="", file=sys.stderr, flush=True)
        with suppress(OSError):  # the terminal has gone
            line = sys.stdin.buffer.readline()
    finally:
        if not line.endswith(b"\n"):
            output.tell([""])
    if not line:
        raise DicewrightError([catalogue.no_answer_typed().problem()])
    return line.decode(sys.stdin.encoding, "replace").strip()
