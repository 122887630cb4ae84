"""A play as a pure function: a game file's text and its checked rules in, the new text, roll and history line out."""

from collections.abc import Iterable
from typing import NamedTuple

from dicewright.api.calls import mapping
from dicewright.api.dice_sources import GivenFaces
from dicewright.api.expressions import Bind
from dicewright.api.prompts import Choose
from dicewright.api.rollers import Roller
from dicewright.api.rolls import Roll
from dicewright.core.problems import problems_of
from dicewright.evaluation.run import new_seed
from dicewright.evaluation.world import World
from dicewright.game.history import HistoryLine, Revision, Stamp, record_play
from dicewright.game.saving import saved
from dicewright.game.stories import story_record
from dicewright.loading.files import YamlFile


class Played(NamedTuple):
    """`file` and `world` are the game as it will open once the `revision` is saved."""

    roll: Roll
    revision: Revision
    file: YamlFile
    world: World


def play(
    file: YamlFile,
    world: World,
    history: Iterable[HistoryLine],
    stamp: Stamp,
    expression: str,
    *,
    seed: int | None = None,
    dice: GivenFaces = None,
    choose: Choose = None,
    bind: Bind = None,
    explain: bool = False,
) -> Played:
    """`world` is what the file holds, and `history` is its lines, newest first. A seed or dice fix the outcome."""
    compiled = Roller(world).compile(expression, mapping("bind", bind))
    roll = compiled.roll(
        seed=new_seed() if seed is None else seed, dice=dice, choose=choose, bind=bind, explain=explain
    )
    roll.warnings = [*roll.warnings, *problems_of(compiled._script.idle_steps)]
    new_file, new_world = saved(file, world, roll._state)
    outcome = roll.to_json() | {"expression": expression, "story": story_record(roll.story)}
    return Played(roll, record_play(history, file.data, new_file.data, outcome, stamp), new_file, new_world)
