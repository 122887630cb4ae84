"""Several questions that were put in one box: a list of them, or the `output` lines of an AnyDice program."""

import re
from contextlib import suppress
from typing import NamedTuple

from dicewright.browser.desk import Desk
from dicewright.browser.odds.questions import Inquiry, MisaskedError, TypedQuestion, plan
from dicewright.core.catalogue.sweeps import anydice_program, several_outputs
from dicewright.core.problems import Fault
from dicewright.syntax.labels import split_label

_MOST_LISTED = 8
_SEPARATORS = (r"\n", r"(?i)\s(?:vs\.?|versus)\s", r",\s")
_COMMENT = re.compile(r"\\[^\\]*\\")
_OUTPUT = re.compile(r'"[^"]*"|\b(output)\s(?!\s*[=+*/;)])', re.IGNORECASE)
_NAMED = re.compile(r'\bnamed\s*"([^"]*)"$', re.IGNORECASE)
_DECLARATION = re.compile(r'^[ \t]*([A-Z_]+[ \t]*:|function[ \t]*:|loop [A-Z_]+ over\b|set ")', re.MULTILINE)


class PastedProgram(NamedTuple):
    fault: Fault
    questions: list[str]


def listed_questions(desk: Desk, inquiry: Inquiry, question: TypedQuestion) -> list[str]:
    """The parts of a text that does not parse, such as `2d6 vs d12`, if each can be asked alone."""
    for separator in _SEPARATORS:
        parts = [part.strip() for part in re.split(separator, question["text"]) if part.strip()]
        if 1 < len(parts) <= _MOST_LISTED:
            apart = [TypedQuestion(text=part, rules=question["rules"], options=question["options"]) for part in parts]
            with suppress(MisaskedError):
                plan(desk, {**inquiry, "questions": apart}, "rough")
                return parts
    return []


def pasted_program(text: str) -> PastedProgram | None:
    """For a text that does not parse. A lone `output` is left to the parser, which has a fix for it."""
    text = _COMMENT.sub(" ", text)
    marks = [mark for mark in _OUTPUT.finditer(text) if mark[1]]
    if not marks:
        return None
    if "\n" in text.strip() and _DECLARATION.search(text):
        return PastedProgram(anydice_program(), [])
    if len(marks) == 1 or text[: marks[0].start()].strip():
        return None
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    outputs = [" ".join(text[mark.end() : end].split()) for mark, end in zip(marks, ends, strict=True)]
    divides = any("/" in _NAMED.sub("", output) for output in outputs)
    return PastedProgram(several_outputs(len(outputs), divides), list(map(_question, outputs)))


def _question(output: str) -> str:
    """Its name becomes its label, if it can be one."""
    expression = _NAMED.sub("", output).strip()
    labelled = f"{named[1]}: {expression}" if (named := _NAMED.search(output)) else expression
    return labelled if split_label(labelled)[1] == expression else expression
