"""The colours inside expressions, steps, types, and the braces of messages and docs. YAML's own are the editor's."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from dicewright.checking.symbols import Section
from dicewright.core.deadline import checkpoint
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.editing.analyses import Analysis
from dicewright.editing.extents import Extent
from dicewright.editing.index import Occurrence, index_of
from dicewright.editing.passages import code_in, is_one_expression, whole_passage
from dicewright.editing.project import Project
from dicewright.editing.roles import Role
from dicewright.editing.spots import Spot, spots_inside, top_spot
from dicewright.language.functions import FUNCTIONS
from dicewright.loading.nodes import Scalar, Sequence
from dicewright.syntax.grammar import Token, tokens_despite_errors
from dicewright.syntax.passage import Passage

Colour = Literal[
    "dice", "number", "string", "keyword", "operator",
    "parameter", "local", "rule", "action", "function", "table", "ladder", "option", "field", "word", "type",
]  # fmt: skip


class Highlight(NamedTuple):
    extent: Extent
    sort: Colour


_OF_TERMINALS: dict[str, Colour] = {
    **dict.fromkeys(("D", "COUNTED_D", "PERCENT", "FUDGE", "KEEP", "CLAMP", "REROLL", "EXPLODE"), "dice"),
    **dict.fromkeys(("FOREIGN", "FOREIGN_TEST"), "dice"),
    **dict.fromkeys(("IF", "THEN", "ELSE", "FOR", "IN", "AND", "OR", "NOT", "CONSTANT"), "keyword"),
    **dict.fromkeys(("COMPARE", "EQUALS", "PLUS_EQUALS", "MINUS_EQUALS", "PLUS", "MINUS", "TIMES"), "operator"),
    **dict.fromkeys(("TEXT", "LABEL"), "string"),
    "NUMBER": "number",
    "FIELD": "field",
}
_OF_SECTIONS: dict[Section, Colour] = {
    "options": "option",
    "tables": "table",
    "ladders": "ladder",
    "rules": "rule",
    "actions": "action",
    "functions": "function",
    "groups": "parameter",
    **dict.fromkeys(("types", "sheets"), "type"),
    **dict.fromkeys(("sheet", "game", "fields"), "field"),
    **dict.fromkeys(("words", "characters", "templates"), "word"),
}
_IN_TYPE = re.compile(
    r"(?P<number>(?:(?<![\w.])-)?[0-9]+(?:[./][0-9]+)?)|(?P<operator>\.\.|[<>]=?|[-+])|(?P<name>\w+)",
)
_TYPE_KEYWORDS = {"list", "of", "or", "to", "at", "above", "below", "more", "less", "least", "most"}
_ON_ONE_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")

_Coloured = tuple[Span, Colour]


def highlights(project: Project, path: str, start: int = 0, end: int | None = None) -> list[Highlight]:
    """Those that reach into a range. They are in order, do not overlap, and each lies on one line."""
    analysis = project.analysis(path)
    if not analysis.role or not analysis.root:
        return []
    text, painter = analysis.source.text, _Painter(analysis)
    end = len(text) if end is None else end
    spots = _spots_between(top_spot(analysis.root, analysis.role), analysis.role, start, end)
    coloured = sorted((span.start, span.end, colour) for spot in spots for span, colour in painter.paint(spot))
    found, done = [], 0
    for first, last, colour in coloured:
        if first >= done:  # an alias repeats its anchor's
            done = last
            lines = (match.span() for match in _ON_ONE_LINE.finditer(text, first, last))
            found += [Highlight(Extent(analysis.path, *at), colour) for at in lines if at[0] < end and start < at[1]]
    return found


def _spots_between(top: Spot, role: Role, start: int, end: int) -> Iterator[Spot]:
    waiting, seen = [top], set[int]()
    while waiting:
        checkpoint()
        spot = waiting.pop()
        if id(spot.node) not in seen:
            seen.add(id(spot.node))
            yield spot
            inside = [] if is_one_expression(spot) else spots_inside(spot, role)
            waiting += [each for each in inside[::-1] if each.node.span.start <= end and start <= each.node.span.end]


class _Painter:
    def __init__(self, analysis: Analysis) -> None:
        self.path, self.index = analysis.path, index_of(analysis)
        self.model = analysis.rules.model if analysis.rules else None

    def paint(self, spot: Spot) -> Iterator[_Coloured]:
        if spot.language == "name" or _is_choice(spot):
            if isinstance(spot.node, Scalar) and (passage := whole_passage(spot)) and passage.text:
                span = passage.span(0, len(passage.text))
                if (named := self._at(span)) and span.end <= named.span.end and (colour := self._meaning(named)):
                    yield span, colour
        elif spot.language == "type" and (passage := whole_passage(spot)):
            yield from self._type(passage)
        for passage in code_in(spot):
            yield from self._code(passage, is_step=spot.language == "steps")

    def _type(self, passage: Passage) -> Iterator[_Coloured]:
        """Types are phrases, which no lexer reads."""
        for match in _IN_TYPE.finditer(passage.text):
            checkpoint()
            span = passage.span(*match.span())
            if named := self._at(span):
                yield span, "type" if named.symbol.section == "groups" else self._meaning(named) or "type"
            elif match["name"]:
                yield span, "keyword" if match[0].lower() in _TYPE_KEYWORDS else "type"
            else:
                yield span, "number" if match["number"] else "operator"

    def _code(self, passage: Passage, is_step: bool) -> Iterator[_Coloured]:
        for token in _with_whole_dice(list(tokens_despite_errors(passage.text))):
            span, written = passage.span(token.start, token.end), passage.text[token.start : token.end]
            if token.terminal == "TEXT":  # its last quote may be written as an escape
                span = span._replace(end=max(span.end, passage.offsets[token.end]))
            colour = "operator" if written == ".." else _OF_TERMINALS.get(token.terminal)
            if token.terminal == "NAME" and (written == "game" or (is_step and written == "stop")):
                colour = "keyword"
            if token.terminal in ("NAME", "FIELD") and (named := self._at(span)):
                colour = self._meaning(named)
            elif token.terminal == "NAME" and not colour:
                colour = self._by_spelling(written, passage.text[token.end : token.end + 20].lstrip().startswith("("))
            if colour:
                yield span, colour

    def _at(self, span: Span) -> Occurrence | None:
        return next((each for each in self.index.at(self.path, span.start) if span.start < each.span.end), None)

    def _meaning(self, named: Occurrence) -> Colour | None:
        section, name, owner = named.identity
        if named.symbol.section != "locals" or section != "locals":
            return _OF_SECTIONS.get(named.symbol.section)
        procedure = self.model.procedures.get(owner) if self.model else None
        return "parameter" if owner.startswith("groups.") or (procedure and name in procedure.params) else "local"

    def _by_spelling(self, name: str, is_called: bool) -> Colour:
        """For a name in code that does not parse, or that means nothing yet."""
        model = self.model
        if is_called:
            if model and name in model.procedures:
                return "action" if model.procedures[name].is_action else "rule"
            if model and name in model.ladders:
                return "ladder"
            return "function" if name in FUNCTIONS else "rule"
        if model and (name in model.options or name in model.tables):
            return "option" if name in model.options else "table"
        return "word" if model and name[0].isupper() and model.word(Text(name)) else "local"


def _is_choice(spot: Spot) -> bool:
    return spot.parent is not None and spot.parent.language == "type" and isinstance(spot.parent.node, Sequence)


def _with_whole_dice(tokens: list[Token]) -> list[Token]:
    """The letters of a dice term become one token, with the numbers and tests that touch them."""
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1] if joined and joined[-1].end == token.start else None
        is_letter = _OF_TERMINALS.get(token.terminal) == "dice"
        was_letter = last is not None and _OF_TERMINALS.get(last.terminal) == "dice"
        if last and last.terminal == "REROLL" and token.terminal in ("COMPARE", "EQUALS"):
            joined[-1] = Token("D", last.start, token.end)
        elif last and (is_letter and (was_letter or last.terminal == "NUMBER")):
            joined[-1] = Token(token.terminal, last.start, token.end)
        elif last and was_letter and token.terminal == "NUMBER":
            joined[-1] = Token("D", last.start, token.end)
        else:
            joined.append(token)
    return joined
