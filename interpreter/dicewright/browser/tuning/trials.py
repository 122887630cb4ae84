"""Rulesets as they would be, or were, with other files."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from dicewright.api.rulesets import Ruleset
from dicewright.browser.desk import Desk
from dicewright.core.resources import bundled_rulesets
from dicewright.core.text import Text
from dicewright.game.spelling import inline

_BASES = "its bases.yaml"


@contextmanager
def trying(desk: Desk, contents: Mapping[str, bytes]) -> Iterator[None]:
    """Nothing of it goes back to the page."""
    before = dict(desk.files)
    desk.files.update(contents)
    try:
        yield
    finally:
        desk.files.clear()
        desk.files.update(before)


def house_rule_text(bases: list[str]) -> bytes:
    named = tuple(map(Text, bases))
    return f"format: 1\nextends: {inline(named[0] if len(named) == 1 else named)}\n".encode()


def base_of(desk: Desk, ruleset: Ruleset) -> Ruleset | None:
    """All that it extends, as one."""
    if len(ruleset.extends) < 2:
        return desk.ruleset(ruleset.extends[0]) if ruleset.extends else None
    with trying(desk, {_BASES: house_rule_text(ruleset.extends)}):
        return desk.ruleset(_BASES)


def is_bundled(rules: str) -> bool:
    return rules in bundled_rulesets()
