"""A prompt on a terminal: editing, history and completion."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession, completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from dicewright.api.completions import Completion, completions, sheet_completions
from dicewright.api.rulesets import bundled
from dicewright.cli import output
from dicewright.cli.conversation import Conversation
from dicewright.host import cache


def completions_at(conversation: Conversation, line: str) -> list[Completion]:
    """The API's, with the prompt's own commands."""
    word, space, rest = line.lstrip(": ").partition(" ")
    roller, commands = conversation.roller, conversation.commands
    if not space:
        own = [Completion(name, len(line) - len(word), each.does) for name, each in commands.items()]
        return [each for each in own if each.text.startswith(word)] + completions(roller, line, conversation.names)
    if word not in commands or not commands[word].needs:
        return completions(roller, line, conversation.names)
    rest = rest.lstrip()
    if word == "use":
        found = _starting(rest, [*bundled(), *map(str, Path().glob("*.y*ml"))])
    elif word in ("show", "help"):
        definitions = conversation.ruleset.definitions if conversation.ruleset else []
        found = sheet_completions(roller, rest) if word == "show" and conversation.usual_command == "play" else []
        found = found or _starting(rest, [each.name for each in definitions if each.section != "examples"])
    else:
        found = completions(roller, rest, conversation.names)
    return [each._replace(start=each.start + len(line) - len(rest)) for each in found]


def _starting(typed: str, names: Iterable[str]) -> list[Completion]:
    fitting = [name for name in names if name.casefold().startswith(typed.casefold()) and name.isprintable()]
    return [Completion(name, 0, "") for name in dict.fromkeys(fitting)]


class _Completer(completion.Completer):
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation

    def get_completions(
        self, document: Document, complete_event: completion.CompleteEvent
    ) -> Iterator[completion.Completion]:
        line, screen = document.text_before_cursor, output.screen()
        for text, start, about in completions_at(self._conversation, line):
            yield completion.Completion(text, start - len(line), display_meta=screen.text(about))


def typed_lines(conversation: Conversation) -> Iterator[str]:
    """Until Ctrl-D. Ctrl-C drops the line being typed."""
    history = _history("repl-history" if conversation.usual_command == "roll" else "play-history")
    session = PromptSession[str](history=history, completer=_Completer(conversation), complete_while_typing=False)
    output.aside(conversation.greeting)
    with suppress(EOFError):
        while True:
            with suppress(KeyboardInterrupt):
                yield from session.prompt(f"{output.screen().text(conversation.title)}> ").splitlines()


def _history(name: str) -> History:
    try:
        cache.folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        (file := cache.folder() / name).open("ab").close()
    except (OSError, RuntimeError):
        return InMemoryHistory()
    return FileHistory(file)
