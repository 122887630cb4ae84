"""The label of a question: `Bonus die: 3d6kh2`.

The language has a colon only in a text, a comment or the label of a term. So whatever parses has no label.
"""

import re

from dicewright.core import limits
from dicewright.syntax.grammar import ParseError, parse

_LONGEST = 300
_TOKEN = re.compile(r"""(?<!\w)(?:"[^"]*"|'[^']*'|[“„][^“”]*[“”]|‘[^‘’]*’)|[\[\](){}:]""")
_OTHER_LANGUAGE = re.compile(r";|\?.*\w|^\s*(if|for|while)\b.*([<>=]|\bin\b)")  # `d6 > 3 ? 1 : 0` is a mistake


def split_label(question: str) -> tuple[str | None, str]:
    """The label, if there is one, and the expression."""
    if ":" not in question or len(question) > limits.EXPRESSION_LENGTH:
        return None, question
    colons = _bare_colons(question[:_LONGEST])
    spaced = [place for place in colons if question[place + 1 : place + 2].isspace()]  # `2:1 odds: d3 > 1`
    end = next(iter(spaced or colons), 0)
    label = " ".join(question[:end].split())
    if not label or _OTHER_LANGUAGE.search(label) or _parses(question):
        return None, question
    return label, question[end + 1 :].strip()


def _bare_colons(text: str) -> list[int]:
    """Those outside quotes and brackets. A quote inside a word is an apostrophe."""
    depth, colons = 0, []
    for token in _TOKEN.finditer(text):
        if token[0] in "([{":
            depth += 1
        elif token[0] in ")]}":
            depth = max(0, depth - 1)
        elif token[0] == ":" and not depth:
            colons.append(token.start())
    return colons


def _parses(text: str) -> bool:
    try:
        parse(text)
    except ParseError:
        return False
    return True
