"""From text to a syntax tree: parse it, build the tree, and review the dice in it.

Each function raises the first error, and adds warnings to the list that it is given.
"""

from dicewright.core import limits
from dicewright.core.catalogue import syntax as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault, Rewrite
from dicewright.core.spans import Span
from dicewright.syntax import ambiguity, tree
from dicewright.syntax.brackets import closing_bracket
from dicewright.syntax.builder import TreeBuilder
from dicewright.syntax.grammar import ParseError, ParseNode, parse
from dicewright.syntax.notation import Notation
from dicewright.syntax.passage import Passage

__all__ = ["Passage", "parse_expression", "parse_message", "parse_steps"]


def parse_steps(passage: Passage, warnings: list[Fault]) -> tuple[tree.Statement, ...]:
    """Steps joined by `;`."""
    steps, notation = _parse(passage)
    warnings += ambiguity.review(steps, notation)
    return steps


def parse_expression(passage: Passage, warnings: list[Fault]) -> tree.Expr:
    """One expression, where steps have no place."""
    (first, *rest), notation = _parse(passage)
    if isinstance(first, tree.Assignment):
        raise catalogue.assignment_as_value(first.span, [] if rest else _as_comparison(first))
    if rest:
        raise catalogue.steps_as_value(rest[0].span)
    warnings += ambiguity.review([first], notation)
    return first


def parse_message(passage: Passage, warnings: list[Fault]) -> tree.Message:
    """Text in which each `{…}` holds an expression. `{{` and `}}` are the braces themselves."""
    text, position = passage.text, 0
    parts: list[str | tree.Expr] = []
    while (opening := text.find("{", position)) >= 0:
        checkpoint()
        parts.append(text[position:opening].replace("}}", "}"))
        if text.startswith("{{", opening):
            parts.append("{")
            position = opening + 2
            continue
        closing = closing_bracket(text, opening)
        if closing is None:
            raise catalogue.unclosed_brace_in_message(passage.span(opening, opening + 1))
        parts.append(parse_expression(passage.part(opening + 1, closing), warnings))
        position = closing + 1
    parts.append(text[position:].replace("}}", "}"))
    return tree.Message(tuple(part for part in parts if part), passage.span(0, len(text)))


def _as_comparison(assignment: tree.Assignment) -> list[Rewrite]:
    between = Span(assignment.span.source, assignment.target.span.end, assignment.value.span.start)
    return [catalogue.rewrite(between, " == ", "compare")] if between.text.strip() == "=" else []


def _parse(passage: Passage) -> tuple[tuple[tree.Expr | tree.Assignment, ...], Notation]:
    if len(passage.text) > limits.EXPRESSION_LENGTH:
        raise catalogue.too_long(passage.span(0, 1))
    try:
        script = parse(passage.text) if passage.source.name is None else _parse_in_file(passage.text)
    except ParseError as error:
        from dicewright.syntax.errors import explain

        raise explain(passage, error) from None
    builder = TreeBuilder(passage)
    return builder.script(script), builder.notation


def _parse_in_file(text: str) -> ParseNode:
    from dicewright.core.memos import remembered

    return remembered(parse, text)
