"""Faults of captions, outcomes and summaries. `what` is one of those, as in "a caption"."""

from dicewright.core.problems import Fault
from dicewright.core.spans import Span


def narration_rolls(what: str, span: Span) -> Fault:
    hint = "It only tells what there is. Roll under let or do, or keep the roll in a field, and show that."
    return Fault("bad-dice", f"{what} cannot roll dice", hint, span)


def narration_chooses(what: str, span: Span) -> Fault:
    return Fault("bad-call", f"{what} cannot ask for a choice", "Choose in an action.", span)
