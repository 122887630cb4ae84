"""What a game file holds, to be read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from dicewright.api.boundary import Record, to_python
from dicewright.api.calls import Timeout, api_call
from dicewright.api.rulesets import Ruleset
from dicewright.core.display import show
from dicewright.core.problems import Problem
from dicewright.core.values import Character
from dicewright.evaluation.world import World
from dicewright.game.differences import field_values

if TYPE_CHECKING:
    from dicewright.api.overviews import SheetView


class GameView:
    """The sheets of a game. If some name a sheet that is missing, `problems` says where."""

    problems: Sequence[Problem] = ()

    def __init__(self, world: World, ruleset: Ruleset, problems: Sequence[Problem]) -> None:
        self._world, self.ruleset, self.problems = world, ruleset, problems

    @property
    def options(self) -> dict[str, Any]:
        """Each option, with the value that it has here."""
        return {name: to_python(value) for name, value in self._world.option_values().items()}

    @property
    def characters(self) -> dict[str, Record]:
        """Each sheet by its character's name, with the defaults filled in."""
        world = self._world
        return {show(who): _record(world, who) for who in world.cast}

    @property
    def sheets(self) -> dict[str, dict[str, Record]]:
        """Under each kind that the ruleset has, "character" first, the sheets of just that kind by name."""
        world = self._world
        by_kind: dict[str, dict[str, Record]] = {kind: {} for kind in world.rules.model.sheet_kinds}
        for who in world.sheets:
            by_kind[who.kind][show(who)] = _record(world, who)
        return by_kind

    @property
    def shared(self) -> Record:
        """The fields that expressions read as `game.field`."""
        return _record(self._world, None)

    def overview(self, *, timeout: Timeout = None) -> "list[SheetView]":
        """Each sheet as people read it, and last the shared fields."""
        from dicewright.api.overviews import overview_of

        with api_call(timeout):
            views = overview_of(self._world)
        return views


def _record(world: World, who: Character | None) -> Record:
    return Record({show(key): to_python(value) for key, value in field_values(world, who).items()})
