"""What there is to choose from: the bundled rulesets, and the page's own rulesets and games."""

from pathlib import PurePath
from typing import NamedTuple

from dicewright.browser.desk import Desk
from dicewright.browser.remote import Request, remote
from dicewright.core.problems import noting
from dicewright.core.resources import bundled_rulesets
from dicewright.editing.analyses import Role, role_of
from dicewright.loading.decoding import decode


class Listed(NamedTuple):
    """`name` is a bundled name or a path."""

    name: str
    title: str
    role: Role
    bundled: bool


def bundled(desk: Desk) -> list[Listed]:
    """The build asks this, so that the page has the list before Python has started."""
    return [Listed(name, desk.ruleset(name).title or name, "ruleset", True) for name in bundled_rulesets()]


@remote
def own(request: Request) -> list[Listed]:
    """It goes by the look of each file, and loads none."""
    found = []
    for path in sorted(request.desk.files):
        with noting([]):
            if path.lower().endswith((".yaml", ".yml", ".json")) and (role := role_of(_text(request.desk, path))):
                found.append(Listed(path, path, role, False))
    return found


def _text(desk: Desk, path: str) -> str:
    return decode(desk.host.read(PurePath(path)), path).text
