"""The page's files, as the API and the editing features see them."""

from pathlib import PurePath

from dicewright.api.calls import Timeout
from dicewright.api.games import Game
from dicewright.api.rulesets import Ruleset
from dicewright.api.workspaces import Workspace
from dicewright.browser.relayed_cache import RelayedCache
from dicewright.core.recency import with_newest
from dicewright.core.resources import Cache
from dicewright.host.memory import Memory
from dicewright.loading.filesystem import Dependency, Recording, still_hold

_MOST_KEPT = 8


class PageFiles(Memory):
    def __init__(self, cache: Cache) -> None:
        super().__init__({}, disk=False)
        self._relayed = cache

    def cache_for(self, ruleset: PurePath) -> Cache:
        return self._relayed


class Desk:
    """What lasts from one request to the next. Whatever a request puts in `files` goes back to the page."""

    def __init__(self, cache: RelayedCache) -> None:
        self.cache, self.host = cache, PageFiles(cache)
        self.files = self.host.texts
        self.workspace = Workspace({})
        self.workspace._host = self.host
        self._rulesets: dict[str, tuple[Ruleset, list[Dependency]]] = {}
        self._games: dict[str, Game] = {}

    def ruleset(self, name: str, timeout: Timeout = None) -> Ruleset:
        """By bundled name or path. The same object comes back until a file changes, and so does what it has solved."""
        known = self._rulesets.pop(name, None)
        if known is None or not still_hold(known[1], self.host):
            ruleset = self.workspace.load(name, timeout=timeout)
            known = ruleset, self._reads(ruleset.files)
        self._rulesets = with_newest(self._rulesets, name, known, _MOST_KEPT)
        return known[0]

    def game(self, path: str, timeout: Timeout = None) -> Game:
        """As its file now stands, even if the page has dropped a play. Its rules are kept while they hold."""
        known = self._games.pop(path, None)
        game = known._as_it_stands(timeout) if known else self.workspace.open_game(path, timeout=timeout)
        self._games = with_newest(self._games, path, game, _MOST_KEPT)
        return game

    def _reads(self, paths: list[str]) -> list[Dependency]:
        recording = Recording(self.host)
        for path in paths:
            recording.read(PurePath(path))
        return recording.dependencies
