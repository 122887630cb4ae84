"""The text of a file to edit, and of a new one."""

from pathlib import PurePath
from typing import NamedTuple

from dicewright.browser.remote import Request, remote
from dicewright.core.resources import bundled_rulesets
from dicewright.loading.decoding import decode

_LOADING_SECONDS = 8


class StoredText(NamedTuple):
    text: str
    encoding: str
    marked: bool


@remote
def stored(request: Request, file: str) -> StoredText:
    decoded = decode(request.desk.host.read(bundled_rulesets().get(file, PurePath(file))), file)
    return StoredText(decoded.text, decoded.encoding, bool(decoded.mark))


@remote
def starter(request: Request, name: str, base: str | None) -> str:
    """For a file that is in no folder."""
    from dicewright.api.starters import starting_ruleset

    return starting_ruleset(name, (base, request.desk.ruleset(base, _LOADING_SECONDS)) if base else None)
