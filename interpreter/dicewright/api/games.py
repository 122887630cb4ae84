"""Game files: rolling on a copy, playing for real, and stepping back.

What a play or an undo does is worked out by pure functions. Here they get their text, under the file's lock, and
what they give is saved.
"""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple

from dicewright.api.calls import Timeout, api_call, mapping, whole_number
from dicewright.api.dice_sources import GivenFaces
from dicewright.api.expressions import Bind, Expression
from dicewright.api.game_views import GameView
from dicewright.api.prompts import Choose
from dicewright.api.rollers import Roller
from dicewright.api.rolls import Roll
from dicewright.api.rulesets import FilePath, Options, Ruleset, open_in, path_text, sound_rules, with_options
from dicewright.core.catalogue.plays import unrecorded
from dicewright.core.problems import AlreadyReported, DicewrightError, Fault, Problem, noting
from dicewright.evaluation.opening import Opened
from dicewright.evaluation.run import new_seed
from dicewright.evaluation.world import World
from dicewright.game.sheets import parse_game_file, read_world, ruleset_of
from dicewright.game.stories import hidden_fields, recorded_story
from dicewright.host.disk import DISK
from dicewright.host.hosts import GameStore, Host
from dicewright.loading.files import YamlFile, is_game, locate, parse_file
from dicewright.loading.filesystem import still_hold

if TYPE_CHECKING:
    from dicewright.game.history import Edited, Play, Revision


class RulesetReference(NamedTuple):
    """A bundled name or a path, and where to look for it."""

    host: Host
    name: str


class _Snapshot(NamedTuple):
    """A game as it was read. It is replaced whole, so that no thread sees half of a play."""

    file: YamlFile
    opened: Opened
    ruleset: Ruleset
    roller: Roller


class Game(Roller, GameView):
    """A game file as it was when it was opened or last played. `roll` and `odds` work on a copy; `play` saves."""

    def __init__(self, host: Host, path: Path, other_rules: RulesetReference | None, options: Options) -> None:
        self.path = path
        self._host, self._other_rules, self._options = host, other_rules, options
        with api_call() as faults:
            self._adopt(self._read(host.read(path), None, faults))

    def _read(self, data: bytes, last: _Snapshot | None, faults: list[Fault]) -> _Snapshot:
        """Whatever has not changed since the `last` snapshot is taken from it. Raises AlreadyReported at an error."""
        file = last.file if last and last.file.data == data else parse_game_file(self.path, data, faults)
        host, rules_path = self._locate_rules(file)
        if last and last.opened.paths[0] == rules_path and still_hold(last.opened.dependencies, host):
            if file is last.file:
                return last
            opened = last.opened
        else:
            opened = open_in(host, rules_path)
        rules = sound_rules(opened, faults)
        world = read_world(rules, file.root, faults, any_options=self._other_rules is not None)
        world = with_options(world, self._options, faults)
        if any(fault.severity == "error" for fault in faults):
            raise AlreadyReported
        return _Snapshot(file, opened, _ruleset_of(world, opened, host), Roller(world))

    def _locate_rules(self, file: YamlFile) -> tuple[Host, PurePath]:
        if other := self._other_rules:
            return other.host, locate(other.host, other.name)
        return self._host, ruleset_of(self._host, file)

    def _adopt(self, snapshot: _Snapshot) -> None:
        self._snapshot, self.ruleset = snapshot, snapshot.ruleset
        self._use(snapshot.roller._world)

    def _as_it_stands(self, timeout: Timeout) -> "Game":
        """This very game if no file has changed. Otherwise only what has changed is read again."""
        from copy import copy

        with api_call(timeout) as faults:
            snapshot = self._read(self._host.read(self.path), self._snapshot, faults)
        if snapshot is self._snapshot:
            return self
        game = copy(self)
        game._adopt(snapshot)
        return game

    def compile(self, expression: str, names: Iterable[str] = (), *, timeout: Timeout = None) -> Expression:
        """`names` are left open, to be given by `bind` when it is rolled or solved."""
        return self._snapshot.roller.compile(expression, names, timeout=timeout)

    def play(
        self,
        expression: str,
        *,
        seed: int | None = None,
        dice: GivenFaces = None,
        choose: Choose = None,
        bind: Bind = None,
        explain: bool = False,
        timeout: Timeout = None,
    ) -> Roll:
        """Run steps on the file as it now stands, and save it. This happens whole or not at all.

        A function in `choose` or `dice` is asked while the file is not locked. The play is then run again under the
        lock, with the same dice and those answers. If the file has changed so that a prompt differs,
        that is asked again.
        """
        from dicewright.api.choosers import Dialogue, Unasked

        with api_call(timeout):
            dialogue, seed = Dialogue(dice, choose), new_seed() if seed is None else seed
            while True:
                with suppress(Unasked):
                    return self._play(expression, seed, *dialogue.from_the_start(may_ask=False), bind, explain)
                dice, choose = dialogue.from_the_start(may_ask=True)
                self.roll(expression, seed=seed, dice=dice, choose=choose, bind=bind)

    def _play(
        self, expression: str, seed: int | None, dice: GivenFaces, choose: Choose, bind: Bind, explain: bool
    ) -> Roll:
        from dicewright.api.plays import play
        from dicewright.host.stamps import new_stamp

        with api_call() as faults, (store := self._host.store(self.path)).locked():
            self._adopt(now := self._read(self._host.read(self.path), self._snapshot, faults))
            roll, revision, file, world = play(
                now.file,
                now.roller._world,
                store.lines(),
                new_stamp(),
                expression,
                seed=seed,
                dice=dice,
                choose=choose,
                bind=bind,
                explain=explain,
            )
            if not store.commit(revision):
                roll.warnings = [*roll.warnings, unrecorded().problem()]
            self._adopt(now._replace(file=file, roller=Roller(world)))
        return roll

    def history(self, *, last: int | None = None, timeout: Timeout = None) -> "list[Play]":
        return history_in(self._host, self.path, timeout, last)

    def undo(self, *, timeout: Timeout = None) -> "Play":
        """Take back the latest play, and give it. Edits made since are kept, unless they conflict with it."""
        with api_call(timeout) as faults, (store := self._host.store(self.path)).locked():
            revision, undone = _way_back(store, self.path, self._locate_rules)
            snapshot = self._snapshot
            with noting(faults):  # read first, so that time cannot run out after the save
                snapshot = self._read(revision.after, snapshot, faults)
            store.commit(revision)
            self._adopt(snapshot)
        return _with_stories([undone], self._host, self.path)[0]

    def __repr__(self) -> str:
        return f"Game({str(self.path)!r})"


def _ruleset_of(world: World, opened: Opened, host: Host) -> Ruleset:
    return Ruleset(World(world.rules).with_options(world.option_values()), list(map(str, opened.paths)), host)


def open_game(
    path: FilePath, *, ruleset: FilePath | None = None, options: Options = None, timeout: Timeout = None
) -> Game:
    """`ruleset` stands in for the one that the file names, and `options` for its own. Neither is saved."""
    return open_game_in(DISK, path, ruleset, options, timeout)


def view_game(path: FilePath, *, timeout: Timeout = None) -> GameView:
    """The sheets of a game, even if it does not open because some of them name a sheet that is missing."""
    return view_game_in(DISK, path, timeout)


def history(path: FilePath, *, last: int | None = None, timeout: Timeout = None) -> "list[Play]":
    """The plays of a game file that still stand, oldest first: all, or the `last` few."""
    return history_in(DISK, path, timeout, last)


def undo(path: FilePath, *, timeout: Timeout = None) -> "Play":
    """Take back the latest play of a game file, and give it. Edits made since are kept, unless they conflict."""
    return undo_in(DISK, path, timeout)


def open_game_in(
    host: Host, path: FilePath, ruleset: FilePath | Ruleset | None, options: Options, timeout: Timeout = None
) -> Game:
    with api_call(timeout):
        other_rules = None
        if isinstance(ruleset, Ruleset):
            other_rules = RulesetReference(ruleset._host, ruleset.files[0])
        elif ruleset is not None:
            other_rules = RulesetReference(host, path_text(ruleset))
        game = Game(host, Path(path_text(path)), other_rules, mapping("options", options))
    return game


def view_game_in(host: Host, path: FilePath, timeout: Timeout) -> GameView:
    with api_call(timeout):
        try:
            view: GameView = open_game_in(host, path, None, None)
        except DicewrightError as error:
            if not (partial := _view_despite(error.problems, host, Path(path_text(path)))):
                raise
            view = partial
    return view


def _view_despite(problems: list[Problem], host: Host, path: Path) -> GameView | None:
    from dicewright.game.dangling import world_despite_missing

    faults: list[Fault] = []
    with noting(faults):
        file = parse_game_file(path, host.read(path), faults)
        opened = open_in(host, ruleset_of(host, file))
        world = world_despite_missing(sound_rules(opened, faults), file.root, faults)
        if world and not any(fault.severity == "error" for fault in faults):
            return GameView(world, _ruleset_of(world, opened, host), problems)
    return None


def history_in(host: Host, path: FilePath, timeout: Timeout, last: int | None = None) -> "list[Play]":
    from dicewright.game.history import plays

    with api_call(timeout):
        last = None if last is None else whole_number("the number of plays", last, 0, sys.maxsize)
        found = _with_stories(plays(host.store(PurePath(path_text(path))).lines(), last), host, path)
    return found


def _with_stories(found: "list[Play]", host: Host, path: FilePath) -> "list[Play]":
    """Where the history does not say which fields are hidden, the game does, if it opens."""
    if all(play._knows_hidden_fields for play in found):
        return found
    try:
        hidden = hidden_fields(view_game_in(host, path, None)._world)
    except DicewrightError:
        return found
    return [
        play if play._knows_hidden_fields else replace(play, story=recorded_story(None, play.changes, hidden))
        for play in found
    ]


def undo_in(host: Host, path: FilePath, timeout: Timeout) -> "Play":
    with api_call(timeout):
        store = host.store(file := PurePath(path_text(path)))
        with store.locked():
            revision, undone = _way_back(store, file, lambda game: (host, ruleset_of(host, game)))
            store.commit(revision)
    return _with_stories([undone], host, path)[0]


def _way_back(
    store: GameStore, path: PurePath, locate_rules: Callable[[YamlFile], tuple[Host, PurePath]]
) -> "tuple[Revision, Play]":
    """The rules are read only if the file has been edited."""
    from dicewright.game.history import undo_latest
    from dicewright.host.stamps import new_stamp

    def merge(edited: "Edited") -> bytes:
        from dicewright.game.undoing import without_play

        return without_play(path, edited, lambda file, faults: sound_rules(open_in(*locate_rules(file)), faults))

    return undo_latest(store.lines(), path, store.read(), new_stamp(), merge)


def is_game_file(path: FilePath) -> bool:
    """False for a ruleset, and for what cannot be read."""
    try:
        file = locate(DISK, path_text(path))
        return is_game(parse_file(file, DISK.read(file), []).root)
    except Fault:
        return False
