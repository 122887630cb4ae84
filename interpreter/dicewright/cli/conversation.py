"""What the table prompt and the repl have in common: commands, files that are read again, and mistakes that pass."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import ClassVar, NamedTuple

import click

from dicewright.api.rollers import Roller
from dicewright.api.rulesets import Ruleset
from dicewright.api.typed_lines import read_line, read_question
from dicewright.api.vocabulary import Vocabulary
from dicewright.cli import catalogue, output
from dicewright.cli.failures import account_of
from dicewright.cli.lines import decoded, split_flags
from dicewright.cli.watching import stamps
from dicewright.core.text import fold
from dicewright.core.wording import nearest
from dicewright.views.terminal.tables import TextTable, text_lines

_FIRST_WORD = re.compile(r"(:?)([a-z]+)(?:\s+(?!\s|[-+]?=)(.*))?", re.S)


class PromptCommand(NamedTuple):
    """`needs` is what follows its word: in square brackets if that may be left out."""

    needs: str
    does: str


class Conversation:
    """A subclass names its commands, and says what they do."""

    commands: ClassVar[dict[str, PromptCommand]]
    usual_command: ClassVar[str]  # of a line that starts with none
    greeting: ClassVar[str]

    title: str
    ruleset: Ruleset | None

    @property
    def roller(self) -> Roller:
        raise NotImplementedError

    @property
    def names(self) -> Iterable[str]:
        """Those that earlier lines have given values to."""
        return ()

    def _reload(self) -> None:
        raise NotImplementedError

    def _do(self, word: str, rest: str) -> None:
        raise NotImplementedError

    def _needs_sound_files(self, word: str) -> bool:
        return False

    def _is_hidden(self, word: str) -> bool:
        """By a name that has a value, so that only `:word` is the command."""
        return Vocabulary(self.roller).is_variable(word)

    def answer(self, line: str) -> bool:
        """False if the line asks to leave. Only output that cannot be written is raised."""
        line = line.strip().lstrip("\ufeff")
        if not line or line.startswith("#"):
            return True
        if self._command_in(line)[0] == "quit":
            return False
        is_sound = _reporting(self._reload_if_saved)
        word, rest = self._command_in(line)
        if is_sound or not self._needs_sound_files(word):
            _reporting(lambda: self._obey(word, rest))
        else:
            output.aside("(that line was not run: mend the file, save it, and type the line again)")
        return True

    def _command_in(self, line: str) -> tuple[str, str]:
        found = _FIRST_WORD.fullmatch(line)
        word = "quit" if found and found[2] == "exit" else found[2] if found else ""
        if not found or word not in self.commands:
            return self.usual_command, line
        rest = found[3] or ""
        is_own_call = bool(rest) and word not in ("roll", "odds", "play") and self._calls_own_routine(found[2], rest)
        if not found[1] and (is_own_call or self._is_hidden(found[2])):
            return self.usual_command, line
        return word, rest

    def _calls_own_routine(self, word: str, rest: str) -> bool:
        """`help Ana Bram` is the ruleset's action, since the command could do nothing with those words."""
        vocabulary = Vocabulary(self.roller)
        if not vocabulary.is_routine(word):
            return False
        return not self.commands.get(word, self.commands["quit"]).needs or (
            word == "help" and rest not in self.commands and not vocabulary.is_routine(rest)
        )

    def _obey(self, word: str, rest: str) -> None:
        needs = self.commands[word].needs
        if not rest and needs[:1].isalpha():
            raise catalogue.needs_more(word, needs)
        if word == self.usual_command and (meant := self._misspelt_command(rest)):
            raise catalogue.unknown_prompt_command(rest, meant)
        if word == "help" and (not rest or rest in self.commands):
            rows = [[f"{name} {each.needs}", each.does] for name, each in self.commands.items()]
            output.write(text_lines([TextTable(["type", "to get"], rows)], output.screen()))
        else:
            self._do(word, rest)

    def _misspelt_command(self, line: str) -> str | None:
        if not line.isalpha() or line in self.commands or not (meant := nearest(line, self.commands, 0.75)):
            return None
        is_known = Vocabulary(self.roller, self.names).is_value(line)
        return None if is_known or read_line(self.roller, line, self.names) != line else meant

    def _is_defined(self, name: str) -> bool:
        return self.ruleset is not None and any(fold(each.name) == fold(name) for each in self.ruleset.definitions)

    def _watch(self, files: Sequence[str]) -> None:
        self._files, self._stamps = files, stamps(files)

    def _reload_if_saved(self) -> None:
        """A broken file is told of once, unless nothing can go on without it."""
        if (now := stamps(self._files)) != self._stamps:
            saved = [file for file in self._files if now.get(file) != self._stamps.get(file)]
            if not self._needs_sound_files(self.usual_command):
                self._stamps = now
            output.aside(f"({saved[0] if len(saved) == 1 else 'more than one file'} has changed, so it is read again)")
            self._reload()

    def _split(self, line: str, command: click.Command) -> tuple[str, list[str]]:
        """The expression that the line stands for, and its flags."""
        typed, flags = split_flags(line, command)
        return read_line(self.roller, typed, self.names), flags

    def _question(self, line: str) -> tuple[str, list[str]]:
        """The same for `odds`, whose `--for` gives names their values, and whose `--vs` takes a line too."""
        from dicewright.cli.commands import odds

        typed, flags = split_flags(line, odds.command)
        swept = [value.partition("=")[0] for flag, value in pairwise(flags) if flag == "--for"]
        read = partial(read_question, self.roller, names=[*self.names, *filter(str.isidentifier, swept)])
        return read(typed), [read(value) if flag == "--vs" else value for flag, value in pairwise(["", *flags])]


def invoke(command: click.Command, arguments: Sequence[str], obj: object = None) -> None:
    """`obj` stands in for the files that the command would open."""
    with command.make_context(command.name, list(arguments), obj=obj) as ctx:
        command.invoke(ctx)


def _reporting(step: Callable[[], None]) -> bool:
    """Whether it went well."""
    try:
        step()
    except OSError:
        raise
    except click.exceptions.Exit:
        pass
    except (Exception, KeyboardInterrupt) as trouble:
        output.tell_problems(account_of(trouble)[0])
        return False
    return True


def converse(conversation: Conversation) -> None:
    """Until the lines end, whether they are typed or piped."""
    lines: Iterable[str]
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from dicewright.cli.prompt import typed_lines

        lines = typed_lines(conversation)
    else:
        lines = map(decoded, sys.stdin.buffer) if sys.stdin else ()
    for line in lines:
        if not conversation.answer(line):
            break
