"""The repl: names and changes last from line to line, and nothing is saved."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import pairwise
from typing import ClassVar, NamedTuple

import click

from dicewright.api.games import Game, is_game_file
from dicewright.api.overviews import overview_of
from dicewright.api.rollers import Roller, Session
from dicewright.api.rulesets import Ruleset
from dicewright.api.typed_lines import read_line, whole_name
from dicewright.api.vocabulary import Vocabulary
from dicewright.cli import catalogue, options, output, paths
from dicewright.cli.asking import Answers
from dicewright.cli.commands import odds, show
from dicewright.cli.conversation import Conversation, PromptCommand, invoke
from dicewright.cli.lines import split_flags
from dicewright.cli.rollers import roller_for, rollers_for
from dicewright.core.text import fold
from dicewright.views.terminal.sheets import sheet_lines
from dicewright.views.terminal.values import result_text


@click.command("roll")
@options.ruleset
@options.settings
@options.game
@options.seed
@options.dice
@options.ask
@options.choose
@options.explain
@options.everything
def _roll_flags() -> None:
    """The flags that a roll takes at the prompt."""


class Setup(NamedTuple):
    ruleset: str | None
    settings: dict[str, str]
    game: str | None

    def arguments(self) -> list[str]:
        given = [("-r", self.ruleset), ("--game", self.game)]
        given += [("--set", f"{name}={value}") for name, value in self.settings.items()]
        return [word for flag, value in given if value is not None for word in (flag, value)]


class Repl(Conversation):
    commands: ClassVar = {
        "roll": PromptCommand("EXPRESSION", "roll it; the word roll may be left out, and x = 2d6 keeps x"),
        "explain": PromptCommand("EXPRESSION", "roll it, showing each rule, rung, case and trigger"),
        "odds": PromptCommand("EXPRESSION", "its exact odds; it takes flags such as --for and -r"),
        "use": PromptCommand("RULESET", "switch to a ruleset or a game file"),
        "set": PromptCommand("OPTION=VALUE", "set an option of the ruleset"),
        "show": PromptCommand("[NAME]", "what the ruleset holds, one definition, or a sheet"),
        "names": PromptCommand("", "the names that have values"),
        "history": PromptCommand("", "the lines that changed a name or the game"),
        "undo": PromptCommand("", "take back the last of those"),
        "help": PromptCommand("[NAME]", "this list, or what a rule or action takes"),
        "quit": PromptCommand("", "leave, as Ctrl-D does"),
    }
    usual_command = "roll"
    greeting = "Type an expression to roll it, odds before it to solve it, or help. Tab completes; Ctrl-D leaves."

    def __init__(self, setup: Setup) -> None:
        self.session = roller_for(None, {}, None).session()
        self._use(setup)

    @property
    def roller(self) -> Roller:
        return self.session._roller

    @property
    def names(self) -> Iterable[str]:
        return self.session.names

    def _use(self, setup: Setup) -> None:
        """If the files have errors, everything stays as it was."""
        roller = roller_for(*setup)
        self.setup, self.session = setup, roller.session(names_from=self.session)
        self.ruleset = roller.ruleset if isinstance(roller, Game) else roller if isinstance(roller, Ruleset) else None
        self.title = self.ruleset.name if self.ruleset else "dice"
        self._past: list[tuple[str, Session]] = []  # each line that changed something, with how things were before it
        self._watch([*(self.ruleset.files if self.ruleset else ()), *([setup.game] if setup.game else ())])

    def _reload(self) -> None:
        self._use(self.setup)

    def _is_hidden(self, word: str) -> bool:
        return word in self.session.names or (word in ("history", "undo") and Vocabulary(self.roller).is_value(word))

    def _do(self, word: str, rest: str) -> None:
        screen = output.screen()
        match word:
            case "roll" | "explain":
                self._roll(rest, explain=word == "explain")
            case "odds":
                self._odds(rest)
            case "use":
                file = paths.only_match(rest.strip("\"'"))
                self._use(Setup(None, {}, file) if is_game_file(file) else Setup(file, {}, None))
                output.write_text(f"Using {file}.")
            case "set":
                self._set(rest)
            case "show" if rest and not self._is_defined(rest) and (name := whole_name(self.roller, rest)):
                (sheet,) = (view for view in overview_of(self.roller._world) if view.kind and view.name == name)
                output.write(sheet_lines(sheet, screen, False))
            case "show" | "help" if self.ruleset:
                show.show_ruleset(self.ruleset, self.setup.ruleset or self.ruleset.files[0], rest or None)
            case "show" | "help":
                raise catalogue.no_ruleset_to_show()
            case "history":
                lines = [screen.text(f"{number}. {line}") for number, (line, _) in enumerate(self._past, 1)]
                output.write(lines or ["Nothing has changed yet."])
            case "undo" if rest:
                raise catalogue.takes_nothing(word)
            case "undo" if self._past:
                line, self.session = self._past.pop()
                output.write_text(f"Undid: {line}")
            case "undo":
                raise catalogue.no_line_to_undo()
            case _:
                lines = [screen.text(f"{name} = {result_text(value)}") for name, value in self.session.names.items()]
                output.write(lines or ["There are none yet. Try: x = 2d6"])

    def _set(self, setting: str) -> None:
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise catalogue.set_needs_value(name)
        kept = {key: old for key, old in self.setup.settings.items() if fold(key) != fold(name)}
        self._use(self.setup._replace(settings=kept | {name: value}))
        output.write_text(f"{name} is now {value}.")

    def _roll(self, line: str, explain: bool) -> None:
        typed, flags = split_flags(line, _roll_flags)
        given = _roll_flags.make_context("roll", flags).params
        ruleset, game = given["ruleset"] or self.setup.ruleset, given["game"] or self.setup.game
        (session,) = self._sessions([ruleset] if ruleset else [], self.setup.settings | given["settings"], game)
        expression, before = read_line(session._roller, typed, session.names), copy(session)
        answers = Answers(given["dice"], given["ask"], given["choose"], may_ask=True)
        explain = explain or given["explain"]
        roll = session.roll(expression, seed=given["seed"], dice=answers.dice, choose=answers.choose, explain=explain)
        if session is self.session and (roll.changes or repr(session.names) != repr(before.names)):
            self._past.append((expression, before))
        output.write(answers.lines(roll, explain, given["everything"]))
        output.tell_problems(roll.warnings)

    def _odds(self, line: str) -> None:
        """The `odds` command itself, with its flags."""
        expression, flags = self._question(line)
        named = [value for flag, value in pairwise(flags) if flag in ("-r", "--ruleset")]
        setup = self.setup._replace(ruleset=None) if self.setup.ruleset in named else self.setup
        invoke(odds.command, [*setup.arguments(), *flags, "--", expression], self._sessions)

    def _sessions(self, rulesets: Sequence[str], settings: dict[str, str], game: str | None) -> list[Session]:
        """Flags that choose other rules start from the files, as `use` and `set` do."""
        if len(rulesets) < 2 and Setup(next(iter(rulesets), None), settings, game) == self.setup:
            return [self.session]
        return [roller.session(names_from=self.session) for roller in rollers_for(rulesets, settings, game)]
