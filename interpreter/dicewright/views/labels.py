"""A ruleset's names and values as people read them, at the table or in the book."""

import re
from itertools import groupby
from typing import Any

from dicewright.core.values import is_number
from dicewright.views.outcomes import label

_INITIALS = re.compile(r"(?<!\S)(?:[b-df-hj-np-tv-xz]{2,3}|[aei][cpqv])(?!\S)")
_SHORT_WORDS = {"vs", "xs", "nth", "ft", "lb", "lbs", "kg", "km", "cm", "mm"}
_SHORT_LIST = 10  # in a longer one, an item that repeats is counted


def as_label(name: str) -> str:
    """With spaces between its words. A short one that cannot be said as a word is taken for initials: XP, AC."""
    spaced = name.replace("_", " ").strip() or name
    return _INITIALS.sub(lambda word: word[0] if word[0] in _SHORT_WORDS else word[0].upper(), spaced)


def plain(value: Any, inner: bool = False) -> str:
    """A value of the API's. One that stands `inner`, in another, has brackets around its parts."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, dict | list):
        return label(value).replace("-", "−") if is_number(value) else label(value)
    if isinstance(value, list):
        runs = [(text, len(list(run))) for text, run in groupby(plain(item, inner=True) for item in value)]
        if len(value) > _SHORT_LIST:
            parts = [f"{text} ×{times}" if times > 1 else text for text, times in runs]
        else:
            parts = [text for text, times in runs for _ in range(times)]
    elif len(value) > 2 and len(set(map(label, value.values()))) == 1:
        parts = [f"{plain(next(iter(value.values())), inner=True)} for each"]
    else:
        is_tally = len(value) > 2 and all(map(is_number, value.values())) and label(next(iter(value)))[:1].isupper()
        parts = [f"{as_label(label(key))} {plain(item, True)}" for key, item in value.items() if item or not is_tally]
    text = ", ".join(parts) or "none"
    return f"({text})" if inner and len(parts) > 1 else text
