"""Inherited docs that a house rule has left behind. `keys` lead to the doc from the top of a file."""

from collections.abc import Sequence

from dicewright.core.problems import Fault
from dicewright.core.spans import Span


def _stale(message: str, keys: Sequence[str], span: Span) -> Fault:
    written = "".join(f"{key}: {{" for key in keys) + "doc: ..." + "}" * len(keys)
    return Fault("stale-doc", message, f"Give it a new doc in the house rule: {written}", span, severity="warning")


def doc_gives_old_number(title: str, phrase: str, keys: Sequence[str], span: Span) -> Fault:
    return _stale(f'the description of {title} still says "{phrase}"', keys, span)


def doc_names_what_is_gone(title: str, word: str, keys: Sequence[str], span: Span) -> Fault:
    return _stale(f"the description of {title} still names {word}", keys, span)


def doc_tells_old_workings(title: str, keys: Sequence[str], span: Span) -> Fault:
    return _stale(f"the description of {title} tells how it worked before the change", keys, span)
