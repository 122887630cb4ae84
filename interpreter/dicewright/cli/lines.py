"""Telling the flags in a line at the prompt from its expression.

No shell has read the line. So the expression needs no quotes and keeps its own, and a backslash is part of a path.
"""

import re
import sys
from itertools import pairwise

import click

_QUOTED = r""""([^"]*)"|(?<!\w)'([^']*)'"""  # inside a word, it is an apostrophe
_WORD = re.compile(rf"(?:{_QUOTED}|\S)+")
_LONG_FLAG = re.compile(r"--[a-z][a-z-]{2,}(=.*)?")
_PATH = re.compile(r"""[\w~\\"']|\.+[/\\]|/[^\d(]""")
_RUNS_ON = ("--when", "--vs", "--title")  # their values need no quotes either, and end at the next flag
_KEYWORDS = ("and", "or", "not", "in", "if", "then", "else", "for")


def split_flags(line: str, command: click.Command) -> tuple[str, list[str]]:
    """The expression, and the arguments for the command's flags, which may stand before it or after it."""
    options = [param for param in command.params if isinstance(param, click.Option)]
    take_values = {flag for option in options if not option.is_flag for flag in option.opts}
    words = list(_WORD.finditer(line))
    flags: list[str] = []
    expression = ""
    read_to = 0
    texts = [word[0] for word in words]
    starts = [at for at, pair in enumerate(pairwise([*texts, ""])) if _is_flag(*pair, take_values)]
    for at, next_flag in pairwise([*starts, len(words)]):
        word = words[at]
        if word.start() < read_to:
            continue
        if word[0] in _RUNS_ON and next_flag > at + 1 and not re.fullmatch(_QUOTED, texts[at + 1]):
            taken = words[at:next_flag]
            flags += [word[0], line[taken[1].start() : taken[-1].end()]]
        else:
            taken = words[at : at + (2 if word[0] in take_values else 1)]
            flags += [_unquoted(each[0]) for each in taken]
        expression += line[read_to : word.start()]
        read_to = taken[-1].end()
    return (expression + line[read_to:]).strip(), flags


def _is_flag(word: str, following: str, known: set[str]) -> bool:
    """`d6 -r + 1` takes away a name, and `d6 -r pbta` could not."""
    if word == "-r":
        return bool(_PATH.match(following)) and following not in _KEYWORDS
    return bool(_LONG_FLAG.fullmatch(word)) or (word.startswith("--") and word.partition("=")[0] in known)


def _unquoted(word: str) -> str:
    return re.sub(_QUOTED, r"\1\2", word)


def decoded(line: bytes) -> str:
    """Piped lines are UTF-8, as ours are, unless they cannot be."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(sys.stdin.encoding, "replace")
