"""The stretches of a value that are code: all of an expression, or what stands in the braces of a message or doc."""

import re
from collections.abc import Iterator

from dicewright.core.limits import EXPRESSION_LENGTH
from dicewright.core.problems import noting
from dicewright.core.text import FILLING
from dicewright.editing.spots import Spot
from dicewright.loading import code
from dicewright.loading.nodes import Mapping, Scalar, Sequence
from dicewright.syntax.brackets import closing_bracket
from dicewright.syntax.passage import Passage


def is_one_expression(spot: Spot) -> bool:
    """Whether it is code that YAML took for a list, or for keys without values: `[a, b]`, `{1d6, 1d8}`."""
    node = spot.node
    if spot.language != "expression" or isinstance(node, Scalar) or not node.flow:
        return False
    return isinstance(node, Sequence) or ":" not in node.span.text


def whole_passage(spot: Spot) -> Passage | None:
    node = spot.node
    if isinstance(node, Mapping) and is_one_expression(spot):
        return Passage(node.span.text, node.span.source, range(node.span.start, node.span.end + 1))
    if isinstance(node, Scalar) or is_one_expression(spot):
        with noting([]):
            return code.passage(node)
    return None


def code_in(spot: Spot) -> list[Passage]:
    language, node = spot.language, spot.node
    has_braces = language in ("message", "doc") and isinstance(node, Scalar) and "{" in node.text
    if not (has_braces or language in ("expression", "steps")) or not (whole := whole_passage(spot)):
        return []
    if language == "doc":
        parts = [whole.part(*match.span(1)) for match in re.finditer(FILLING, whole.text)]
    else:
        parts = [whole.part(*at) for at in in_braces(whole.text)] if language == "message" else [whole]
    return [part for part in parts if len(part.text) <= EXPRESSION_LENGTH]


def in_braces(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each expression in a message. A brace that is not yet closed holds the rest."""
    position = 0
    while (opening := text.find("{", position)) >= 0:
        if text.startswith("{{", opening):
            position = opening + 2
        else:
            position = closing_bracket(text, opening) or len(text)
            yield opening + 1, position
