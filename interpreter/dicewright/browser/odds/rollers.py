"""The rules that a question is asked under."""

from functools import lru_cache
from pathlib import PurePath

from dicewright.api.rollers import Roller
from dicewright.api.rulesets import no_ruleset
from dicewright.browser.desk import Desk
from dicewright.evaluation.world import World
from dicewright.loading.decoding import decode


def roller_for(desk: Desk, rules: str | None, options: dict[str, str], timeout: float | None) -> Roller:
    """`rules` is a bundled name, or the path of a ruleset or a game. The options are text, as `load` takes them."""
    if rules is None:
        return no_ruleset
    is_game = rules in desk.files and _is_game(desk.host.read(PurePath(rules)), rules)
    plain = desk.game(rules, timeout) if is_game else desk.ruleset(rules, timeout)
    if not options:
        return plain
    return _with_options(desk, rules, is_game, tuple(options.items()), timeout, plain._world)


@lru_cache(maxsize=8)
def _is_game(data: bytes, path: str) -> bool:
    from dicewright.editing.roles import role_of

    return role_of(decode(data, path).text) == "game"


@lru_cache(maxsize=8)
def _with_options(
    desk: Desk, rules: str, is_game: bool, options: tuple[tuple[str, str], ...], timeout: float | None, _plain: World
) -> Roller:
    """The plain world is another when a file has changed, so it keeps this cache fresh."""
    opened = desk.workspace.open_game if is_game else desk.workspace.load
    return opened(rules, options=dict(options), timeout=timeout)
