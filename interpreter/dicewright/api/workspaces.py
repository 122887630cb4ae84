"""Rulesets and games as texts in memory."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from dicewright.api.calls import Timeout, api_call
from dicewright.api.diffs import Diff, Effects, diff_in
from dicewright.api.game_views import GameView
from dicewright.api.games import Game, history_in, open_game_in, undo_in, view_game_in
from dicewright.api.methods import Progress
from dicewright.api.rollers import Over
from dicewright.api.rulesets import FilePath, Options, Ruleset, load_in
from dicewright.api.validation import Report, validate_in
from dicewright.core.catalogue.opening import not_files
from dicewright.host.memory import Memory

if TYPE_CHECKING:
    from dicewright.game.history import Play


class Workspace:
    """Files by path, as text or bytes. The methods are like the module's functions, and never write to the disk.

    It reaches only these files and the bundled rulesets. With `disk`, it also reads the disk, and its own files
    stand in for those of the same paths.
    """

    def __init__(self, files: Mapping[str, str | bytes], *, disk: bool = False) -> None:
        with api_call():
            if not isinstance(files, Mapping) or not all(map(_is_file, files.items())):
                raise not_files()
        self._host = Memory({os.fspath(path): text for path, text in files.items()}, bool(disk))

    @property
    def files(self) -> dict[str, str | bytes]:
        """The workspace's own copy. Plays, their history and undo are written here, and each call sees your edits."""
        return self._host.texts

    def load(self, ruleset: FilePath, *, options: Options = None, timeout: Timeout = None) -> Ruleset:
        return load_in(self._host, ruleset, options, timeout)

    def validate(self, path: FilePath, *, creation: str | None = None, timeout: Timeout = None) -> Report:
        return validate_in(self._host, path, creation, timeout)

    def open_game(
        self, path: FilePath, *, ruleset: FilePath | None = None, options: Options = None, timeout: Timeout = None
    ) -> Game:
        return open_game_in(self._host, path, ruleset, options, timeout)

    def view_game(self, path: FilePath, *, timeout: Timeout = None) -> GameView:
        return view_game_in(self._host, path, timeout)

    def history(self, path: FilePath, *, last: int | None = None, timeout: Timeout = None) -> "list[Play]":
        return history_in(self._host, path, timeout, last)

    def undo(self, path: FilePath, *, timeout: Timeout = None) -> "Play":
        return undo_in(self._host, path, timeout)

    def diff(
        self,
        before: Ruleset | FilePath,
        after: Ruleset | FilePath,
        expression: str | None = None,
        *,
        over: Over | None = None,
        options: Options = None,
        game: FilePath | None = None,
        depth: int | None = None,
        effects: Effects = True,
        progress: Progress = None,
        timeout: Timeout = None,
    ) -> Diff:
        with api_call(timeout):
            result = diff_in(self._host, before, after, expression, over, options, game, depth, effects, progress)
        return result

    def __repr__(self) -> str:
        return f"Workspace({list(self.files)!r}, disk={self._host.disk})"


def _is_file(entry: tuple[object, object]) -> bool:
    path, text = entry
    return isinstance(path, str | os.PathLike) and isinstance(text, str | bytes)
