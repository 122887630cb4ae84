"""Checks the `{= …}` of docs. Each is a routine of its own, which gives the value to put in its place."""

import re
from collections.abc import Iterator

from dicewright.checking.expressions import Checker
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.checking.scope import CheckLog
from dicewright.core.catalogue.writing import filling_is_not_fixed, unfilled
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import noting
from dicewright.core.text import FILLING
from dicewright.loading import code
from dicewright.loading.nodes import Mapping, Node, Scalar, is_broken
from dicewright.syntax.parser import parse_expression
from dicewright.syntax.passage import Passage


def docs_with_fillings(node: Node) -> Iterator[Scalar]:
    for key, value in node.entries.values() if isinstance(node, Mapping) else ():
        checkpoint()
        if isinstance(value, Mapping):
            yield from docs_with_fillings(value)
        elif key.text == "doc" and isinstance(value, Scalar) and "{=" in value.text and not is_broken(value):
            yield value


def check_fillings(rules: Rules, log: CheckLog) -> None:
    """A fault is a warning, and only in the file's own docs: a house rule may have removed what a base's names."""
    model = rules.model
    for doc in (*docs_with_fillings(model.written), *model.chapter_docs):
        is_own = doc.span.source.name == model.own_file
        for match in re.finditer(FILLING, doc.text):
            if (text := " ".join(match[1].split())) in rules.fillings:
                continue
            reported = len(log.faults)
            written = code.passage(doc).part(*match.span(1)) if is_own else Passage(match[1])
            with noting(log.faults):
                if (routine := _check(rules, written, log)).sound:
                    rules.fillings[text] = routine
            log.faults[reported:] = map(unfilled, log.faults[reported:]) if is_own else ()


def _check(rules: Rules, written: Passage, log: CheckLog) -> Routine:
    expression = parse_expression(written, log.faults)
    scope = Checker(rules, routine := Routine("a doc", "rule", {}, expression.span), log)
    with scope.without_actions("a doc"):
        routine.body = scope.check(expression).node
    if routine.rolls or routine.chooses or not {"game", "characters"}.isdisjoint(part for part, _ in routine.uses()):
        scope.report(filling_is_not_fixed(expression.span))
    return routine
