"""A forgiving first look at YAML text, for the jobs that a parser cannot do because it stops at the first mistake.

`skim` cuts any text into pieces, so that typography can tell a quotation mark that quotes from one in prose,
and an error can be explained by what was written around it. It decides nothing about what a file means.
"""

import re
import sys
from collections.abc import Iterator
from typing import Literal, NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.core.text import DASHES

TokenType = Literal[
    "dash", "colon", "comma", "open", "close", "mark", "plain", "quoted", "unclosed", "block", "divider"
]

BULLETS = DASHES + "•◦▪▫●○■‣⁃∙·\uf0b7\uf0a7"  # the last two are what Word's own bullets paste as

GAP = re.compile(r"(?:\s+|#[^\r\n]*)*+")
_DIVIDER = re.compile(r"(?:---|\.\.\.)(?!\S)")
_MARK = re.compile(r"[&*][\w-]+|![^\s,\[\]{}]*")
_QUOTED = {'"': re.compile(r'"(?:[^"\\]++|\\.)*+"', re.S), "'": re.compile(r"'(?:[^']++|'')*+'")}
_CURLY = (  # none may run over many places from which it is tried again
    re.compile(r"[“„”](?:[^“„”]++|“[^“„”]*+”){0,200}+[”“]"),
    re.compile(r'[“„][^“„”"]*+"'),
    re.compile(r"(?<!\w)[‘‚’](?:[^‘‚’]++|’’|(?<=\w)’(?= *+\w))*+’"),
)
_VALUE_END = (re.compile(r"[ \t]*+(?:[\r\n]|\Z|:(?!\S)|(?<=\s)#)"), re.compile(r"\s*+(?:[,:\]}]|\Z|(?<=\s)#)"))
_BLOCK_HEADER = re.compile(r"[|>](?:[-+]?[1-9]?|[1-9][-+])(?=[ \t]*(?:[\r\n]|\Z)|[ \t]+#)[^\r\n]*")
_WORDS = re.compile(r"(?:[^\s:]++|:(?=\S)|[ \t]++(?=[^\s#:]|:\S))*+")
_FLOW_WORDS = re.compile(r"(?:[^\s:,\[\]{}]++|:(?=[^\s,\[\]{}])|\s++(?=[^#:,\[\]{}]|:[^\s,\[\]{}]))*+")
_NEXT_LINE = re.compile(r"(?:[ \t]*+(?:\r\n?|\n))++( *+)[ \t]*+(?=\S)")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_SIGNS: dict[str, TokenType] = {"[": "open", "{": "open", "]": "close", "}": "close", ",": "comma"}


class Piece(NamedTuple):
    """`depth` counts the brackets open before the piece; `first` says that it begins its line."""

    kind: TokenType
    start: int
    end: int
    depth: int
    first: bool


def skim(text: str, since: int = 0) -> Iterator[Piece]:
    """`since` is the start of a line on which a key or a dash opens a block."""
    at, depth, line_start = since, 0, since
    parent = -1  # the column of the key or dash that the next value belongs to
    column: int | None = None  # where the key that may be under way began
    previous: TokenType | None = None
    while (start := match_end(GAP, text, at)) < len(text):
        checkpoint()
        newline = max(text.rfind("\n", at, start), text.rfind("\r", at, start))
        first = newline >= 0 or previous is None
        if newline >= 0:
            line_start = newline + 1
        if not depth and (first or column is None):
            column = start - line_start
        if start == line_start and _DIVIDER.match(text, start):
            piece: tuple[TokenType, int] = "divider", start + 3
        elif not depth and (first or previous == "dash") and text[start] in "-" + BULLETS and _alone(text, start):
            piece = "dash", start + 1
        else:
            piece = _piece(text, start, depth, parent)
        previous, at = piece
        yield Piece(previous, start, at, depth, first)
        if previous in ("dash", "colon") and not depth:
            parent, column = column or 0, None
        depth = max(0, depth + (previous == "open") - (previous == "close"))


def match_end(pattern: re.Pattern[str], text: str, start: int, stop: int = sys.maxsize) -> int:
    match = pattern.match(text, start, stop)
    return match.end() if match else start


def line_end(text: str, start: int) -> int:
    return match_end(_REST_OF_LINE, text, start)


def _alone(text: str, at: int) -> bool:
    return not text[at + 1 : at + 2].strip()


def _piece(text: str, start: int, depth: int, parent: int) -> tuple[TokenType, int]:
    sign = text[start]
    if sign in _SIGNS:
        return _SIGNS[sign], start + 1
    if sign == ":" and (depth or _alone(text, start)):
        return "colon", start + 1
    if sign in _QUOTED:
        match = _QUOTED[sign].match(text, start)
        return ("quoted", match.end()) if match else ("unclosed", len(text))
    if sign in "“„”‘‚’" and (end := _curly_end(text, start, depth, parent)):
        return "quoted", end
    if match := _MARK.match(text, start):
        return "mark", match.end()
    if depth:
        return "plain", match_end(_FLOW_WORDS, text, start)
    if header := _BLOCK_HEADER.match(text, start):
        return "block", _block_end(text, header.end(), parent)
    return "plain", _plain_end(text, start, parent)


def _block_end(text: str, header_end: int, parent: int) -> int:
    """The first line after the header sets how far in the others must be."""
    end, least_indent = header_end, parent + 1
    while (line := _NEXT_LINE.match(text, end)) and len(line[1]) >= least_indent:
        checkpoint()
        if end == header_end:
            least_indent = len(line[1])
        end = line_end(text, line.end())
    return end


def _plain_end(text: str, start: int, parent: int) -> int:
    end = match_end(_WORDS, text, start)
    while (line := _NEXT_LINE.match(text, end)) and len(line[1]) > parent and text[line.end()] != "#":
        checkpoint()
        further = match_end(_WORDS, text, line.end())
        if further == line.end():
            break
        end = further
    return end


def _curly_end(text: str, start: int, depth: int, parent: int) -> int | None:
    """Where curly quotes close, if they hold a whole value rather than its first words."""
    for pattern in _CURLY:
        match = pattern.match(text, start)
        if match and _VALUE_END[depth > 0].match(text, match.end()):
            indents = re.findall(r"[\r\n]( *+)\S", match[0])
            if all(len(indent) > parent for indent in indents):
                return match.end()
    return None
