"""Names that could finish the word that is being typed in a question."""

import re
from typing import NamedTuple

from dicewright.api.calls import api_call
from dicewright.api.completions import completions
from dicewright.browser.odds.questions import TypedQuestion, unlabelled
from dicewright.browser.odds.rollers import roller_for
from dicewright.browser.remote import Request, remote
from dicewright.core.wording import shorten

_SECONDS = 0.5
_MOST = 6
_LONGEST_ABOUT = 60
_BEGUN = re.compile(r"(?<!\w)[^\W\d]\w*\.\w*$|(?<!\w)[^\W\d]{2}\w*$")  # a field, or two letters of a name
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")


class OfferedName(NamedTuple):
    """`text` takes the place of `typed`, with which the question ends."""

    text: str
    typed: str
    about: str


@remote
def suggest(request: Request, question: TypedQuestion) -> list[OfferedName]:
    """The question's text ends at the cursor. There are none inside quotes, or once the name is whole."""
    _, line = unlabelled(question["text"])
    if not _BEGUN.search(line) or {"'", '"'} & set(_QUOTED.sub("", line)):
        return []
    roller = roller_for(request.desk, question["rules"], {}, _SECONDS)
    with api_call(_SECONDS):
        found = sorted(completions(roller, line), key=lambda each: len(each.text))
    if any(text == line[start:] for text, start, _ in found):
        return []
    return [OfferedName(text, line[start:], shorten(about, _LONGEST_ABOUT)) for text, start, about in found[:_MOST]]
