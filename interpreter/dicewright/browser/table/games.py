"""Starting a game file, and giving one other rules."""

import posixpath
from itertools import count
from pathlib import Path, PurePath

from dicewright.api.calls import api_call
from dicewright.api.starters import empty_game
from dicewright.browser.desk import Desk
from dicewright.browser.remote import Request, remote
from dicewright.core.catalogue.sheets import no_ruleset_named
from dicewright.core.resources import bundled_rulesets
from dicewright.core.text import Text
from dicewright.game.sheets import parse_game_file
from dicewright.game.spelling import in_place_of
from dicewright.loading.decoding import decode
from dicewright.loading.nodes import Scalar


@remote
def start(request: Request, rules: str, with_party: bool, seconds: float) -> str:
    """Gives the new file's path. Only a bundled ruleset has an example party."""
    party = _example_party(rules) if with_party else None
    path = _free_path(request.desk, f"{PurePath(rules).stem}-{'party' if party else 'game'}")
    request.desk.files[path] = party or empty_game(request.desk.ruleset(rules, seconds), rules)
    return path


def _example_party(rules: str) -> bytes | None:
    """The examples lie beside the package in the site, and further up in a clone."""
    examples = (path for folder in Path(__file__).parents[3:5] for path in folder.glob("examples/party-*.yaml"))
    return next((data for data in map(Path.read_bytes, examples) if f"\nruleset: {rules}\n".encode() in data), None)


def _free_path(desk: Desk, stem: str) -> str:
    """A history that has lost its game keeps its name taken, lest a new game inherit its plays."""
    taken = {path.lower().removesuffix(".history") for path in desk.files}
    paths = (f"{stem}.yaml" if number == 1 else f"{stem}-{number}.yaml" for number in count(1))
    return next(path for path in paths if path.lower() not in taken)


@remote
def change_rules(request: Request, path: str, rules: str, seconds: float) -> None:
    """Only the name of the ruleset is rewritten. It is refused if the sheets do not fit the new rules."""
    with api_call(seconds) as faults:
        data = request.desk.host.read(PurePath(path))
        root = parse_game_file(PurePath(path), data, faults).root
        if not isinstance(old := root.get("ruleset"), Scalar) or old.is_empty:
            raise no_ruleset_named(root.span)
        is_bundled = rules in bundled_rulesets()
        reference = rules if is_bundled else posixpath.relpath(f"/{rules}", posixpath.dirname(f"/{path}"))
        text = old.span.source.text
        changed = text[: old.span.start] + in_place_of(old, Text(reference)) + text[old.span.end :]
        request.desk.files[path] = decode(data, path).encode(changed)
        request.desk.game(path)
