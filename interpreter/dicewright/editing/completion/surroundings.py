"""What surrounds the mark in a half-typed expression. It goes by tokens and brackets, since the text need not parse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dicewright.core import limits
from dicewright.editing.completion.cursor import MARK

KEYWORDS = ("if", "then", "else", "for", "in", "and", "or", "not")

_TOKEN = re.compile(r""""[^"]*"?|'[^']*'?|#.*|\w+|\.\.|[-+=!<>]=|\S""")
_OPENERS, _CLOSERS = ("(", "[", "{"), (")", "]", "}")


class Bracketed(NamedTuple):
    """`closer` is empty while it is still open."""

    opener: str
    terms: list["Term"]
    closer: str


Term = str | Bracketed


class BracketLevel(NamedTuple):
    """The inside of one pair of brackets, or the whole text, on each side of the term that holds the mark."""

    opener: str
    before: list[Term]
    after: list[Term]


class OpenCall(NamedTuple):
    """`given` are the arguments before the one that holds the mark, of which `current` is the start."""

    name: str
    given: list[list[Term]]
    current: list[Term]
    later: list[list[Term]]


def levels(code: str) -> list[BracketLevel]:
    """From the whole text inwards. The mark may be in quoted text. There are none if the brackets are too deep."""
    stack: list[tuple[str, list[Term]]] = [("", [])]
    way: list[tuple[str, list[Term], int]] = []
    for token in _TOKEN.findall(code):
        if MARK in token:
            way = [(opener, terms, len(terms)) for opener, terms in stack]
        if token in _OPENERS:
            stack.append((token, []))
            if len(stack) > limits.EXPRESSION_DEPTH:
                return []
        elif token in _CLOSERS and len(stack) > 1:
            opener, terms = stack.pop()
            stack[-1][1].append(Bracketed(opener, terms, token))
        else:
            stack[-1][1].append(token)
    return [BracketLevel(opener, terms[:place], terms[place + 1 :]) for opener, terms, place in way]


def written(terms: list[Term]) -> str:
    """With spaces only where they do no harm: a dice term has none."""
    text = ""
    for term in terms:
        if isinstance(term, Bracketed):
            text += term.opener + written(term.terms) + term.closer
        else:
            text += f" {term} " if term in (*KEYWORDS, "==", "!=", "<", ">", "<=", ">=", "=") else term
    return text.strip()


def split(terms: list[Term], *separators: str) -> list[list[Term]]:
    parts: list[list[Term]] = [[]]
    for term in terms:
        if term in separators:
            parts.append([])
        else:
            parts[-1].append(term)
    return parts


def is_operand(term: Term) -> bool:
    """Or a part of one that operators do not break: a name, a number, text, or brackets."""
    return isinstance(term, Bracketed) or (term not in KEYWORDS and bool(re.match(r"""[\w"']""", term)))


def operand_at_start(terms: list[Term]) -> list[Term]:
    """Such as `who.skills[skill]`."""
    others = (place for place, term in enumerate(terms) if term != "." and not is_operand(term))
    return terms[: next(others, None)]


def operand_at_end(terms: list[Term]) -> list[Term]:
    return operand_at_start(terms[::-1])[::-1]


def name_given(argument: list[Term]) -> str | None:
    """The `fog` of `fog=true`."""
    return argument[0] if argument[1:2] == ["="] and isinstance(argument[0], str) else None


def call_at(outer: BracketLevel, level: BracketLevel) -> OpenCall | None:
    """If the level is the brackets of a call."""
    name = outer.before[-1] if outer.before else ""
    if level.opener != "(" or not isinstance(name, str) or not name.isidentifier() or name in KEYWORDS:
        return None
    *given, current = split(level.before, ",")
    return OpenCall(name, given, current, split(level.after, ",")[1:])


def clauses_in_reach(level: BracketLevel) -> Iterator[tuple[str, list[Term]]]:
    """The name and the list of each `for` of a comprehension that the mark can see."""
    _, *earlier = split(level.before, "for")
    if earlier and "if" not in earlier[-1]:
        earlier.pop()  # the mark is in its list
    clauses = earlier if "for" in level.before else split(level.after, "for")[1:]
    for name, *rest in filter(None, clauses) if level.opener == "[" else ():
        if isinstance(name, str):
            yield name, split(rest[1:], "if")[0]


def is_quoted(code: str) -> bool:
    """Whether the mark is in quoted text, or in a comment."""
    return MARK not in _TOKEN.findall(code)
