"""The table prompt: every line is a play of one game file, and is saved."""

import gc
from collections.abc import Sequence
from importlib import import_module
from random import Random
from typing import ClassVar

from dicewright.api.games import Game, open_game
from dicewright.api.rollers import Roller
from dicewright.api.typed_lines import only_looks_up, whole_name
from dicewright.cli import catalogue, output
from dicewright.cli.commands import history, play, roll, show, undo
from dicewright.cli.conversation import Conversation, PromptCommand, converse, invoke
from dicewright.cli.lines import split_flags
from dicewright.cli.rollers import rollers_for
from dicewright.views.terminal.actions import action_lines

# A command imports these only once it needs them. Here the first play should not have to wait.
_OUR_MODULES = ("api.plays", "api.choosers", "checking.special_forms", "checking.sheets", "evaluation.narration")
_LIBRARIES = ("filelock", "secrets", "wcwidth")


class TablePrompt(Conversation):
    commands: ClassVar = {
        "play": PromptCommand(
            "ACTION", "play it and save; the word play may be left out: attack Ana Bram --dice 5,4,..."
        ),
        "undo": PromptCommand("", "take back the latest play"),
        "show": PromptCommand("[NAME]", "the sheets, or one of them"),
        "history": PromptCommand("[N]", "the plays so far, or the last N"),
        "odds": PromptCommand("ACTION", "its exact odds; it takes flags such as --for"),
        "roll": PromptCommand("ACTION", "try it, and save nothing"),
        "explain": PromptCommand("ACTION", "try it, showing each rule, rung, case and trigger"),
        "actions": PromptCommand("", "what can be played"),
        "help": PromptCommand("[NAME]", "this list, or what an action takes"),
        "quit": PromptCommand("", "leave, as Ctrl-D does"),
    }
    usual_command = "play"
    greeting = "Each line is a saved play. Try help, or Tab. Ctrl-D leaves."

    def __init__(self, file: str, flags: Sequence[str], seed: int | None) -> None:
        """`flags` hold for every play, and `seed` gives each a seed of its own."""
        self._file, self._flags = file, flags
        self._seeds = None if seed is None else Random(str(seed))
        self._reload()

    @property
    def roller(self) -> Roller:
        return self._game

    def _reload(self) -> None:
        self._adopt(open_game(self._file))

    def _adopt(self, game: Game) -> None:
        self._game, self.ruleset, self.title = game, game.ruleset, game.path.stem
        self._watch([self._file, *game.ruleset.files])

    def _needs_sound_files(self, word: str) -> bool:
        return word not in ("undo", "history", "help", "show")

    def _do(self, word: str, rest: str) -> None:
        match word:
            case "play":
                self._play(rest)
            case "roll" | "explain":
                expression, flags = self._split(rest, roll.command)
                self._roll(expression, [*flags, *["--explain"] * (word == "explain")])
            case "odds":
                from dicewright.cli.commands import odds

                expression, flags = self._question(rest)
                invoke(odds.command, ["--game", self._file, *flags, "--", expression], self._rollers)
            case "undo":
                self._undo(rest)
            case "history":
                count, flags = split_flags(rest, history.command)
                invoke(history.command, [*flags, *(["--last", count] if count else []), "--", self._file])
            case "show":
                self._show(*split_flags(rest, show.command))
            case "help":
                self._define(rest)
            case _:
                output.write(action_lines(self._game.ruleset, output.screen()))

    def _play(self, line: str) -> None:
        expression, flags = self._split(line, play.command)
        if only_looks_up(self._game, expression):
            self._roll(expression, flags)
            return
        invoke(play.command, [*self._standing_flags(), *flags, "--", self._file, expression], self._game)
        self._adopt(self._game)

    def _roll(self, expression: str, flags: list[str]) -> None:
        invoke(roll.command, [*self._standing_flags(), "--game", self._file, *flags, "--", expression], self._rollers)

    def _standing_flags(self) -> list[str]:
        return [*self._flags, *(["--seed", str(self._seeds.getrandbits(31))] if self._seeds else [])]

    def _rollers(self, rulesets: Sequence[str], settings: dict[str, str], game: str | None) -> list[Roller]:
        is_as_open = not rulesets and not settings and game == self._file
        return [self._game] if is_as_open else rollers_for(rulesets, settings, game)

    def _undo(self, rest: str) -> None:
        words, flags = split_flags(rest, undo.command)
        if words:
            raise catalogue.takes_nothing("undo")
        invoke(undo.command, [*flags, "--", self._file])
        self._reload()

    def _show(self, name: str, flags: list[str]) -> None:
        """A sheet, or else a definition of the ruleset."""
        name = name.strip("\"'")
        sheet = whole_name(self._game, name) if name else None
        if name not in ("", "game") and not sheet and self._is_defined(name):
            self._define(name)
        else:
            invoke(show.command, [*flags, "--", self._file, *([sheet or name] if name else [])])

    def _define(self, name: str) -> None:
        show.show_ruleset(self._game.ruleset, self._game.ruleset.files[0], name)


def open_table(file: str, flags: Sequence[str], seed: int | None) -> None:
    """The rules and the modules last all evening, so the garbage collector need not pause a play to go through them."""
    table = TablePrompt(file, flags, seed)
    for module in (*(f"dicewright.{name}" for name in _OUR_MODULES), *_LIBRARIES):
        import_module(module)
    gc.freeze()
    try:
        converse(table)
    finally:
        gc.unfreeze()
