"""What was left out of a file that is not all YAML, and the faults that only follow from that."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.loading.nodes import Mapping, entries
from dicewright.loading.shape import schema

_WORD = re.compile(r"[^\W_]+")
_OF_THE_TEXT = ("yaml", "needs-quotes", "repeated-key", "limit")
_OF_A_NAME = ("unknown-name", "unknown-field", "unknown-word", "bad-call", "bad-type", "bad-value", "bad-remove")


class Loss(NamedTuple):
    """An entry that was cut out, or else repeats a key. A fault at one of the offsets `around` is about its holder."""

    span: Span
    was_cut: bool
    around: tuple[int, ...] = ()


def without_consequences(faults: list[Fault], losses: Iterable[Loss], is_all_lost: bool = False) -> list[Fault]:
    """A fault follows from a loss if it stands at it, or misses a name that the lost text may have declared."""
    losses = list(losses)
    if not losses:
        return faults
    lost_text = " ".join(loss.span.text for loss in losses).casefold()
    lost = set(_WORD.findall(lost_text))

    def follows(fault: Fault) -> bool:
        checkpoint()
        if fault.code in _OF_THE_TEXT or not fault.span:
            return False
        if is_all_lost or (fault.code.startswith("unused-") and fault.span.text.casefold() in lost_text):
            return True
        names = _WORD.findall(fault.span.text.casefold()) if fault.code in _OF_A_NAME else []
        return bool(names and names[-1] in lost) or any(_stands_at(fault.span, loss) for loss in losses)

    return [fault for fault in faults if not follows(fault)]


def definition_around(root: Mapping, cut: Span) -> tuple[str, str] | None:
    """The section and name of the rule, action or example that is all that a cut can have changed."""
    for section in ("rules", "actions", "examples"):
        for key, node in entries(root, section):
            checkpoint()
            if key.span.source.name == cut.source.name and key.span.start <= cut.start <= node.span.end:
                is_inside = _column(cut) > _column(key.span) and node.span.source.name == cut.source.name
                is_whole = cut.start == key.span.start and key.text not in schema("ruleset")["properties"]
                if is_inside or is_whole:
                    return section, as_name(key.text)
    return None


def _column(span: Span) -> int:
    return span.source.position(span.start)[1]


def _stands_at(span: Span, loss: Loss) -> bool:
    is_inside = loss.span.start <= span.start <= loss.span.end
    return span.source.name == loss.span.source.name and (is_inside or span.start in loss.around)
