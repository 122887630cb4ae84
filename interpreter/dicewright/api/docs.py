"""Docs as people read them, with each `{= …}` filled in."""

import re

from dicewright.core.problems import Fault
from dicewright.core.text import FILLING
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.run import Run
from dicewright.evaluation.world import World
from dicewright.language.operations import as_prose


class _FillingRun(Run):
    quiet = True
    most_steps = 100_000


def filled(world: World, doc: str | None) -> str | None:
    """One that cannot be worked out is left as a question mark."""

    def worked_out(match: re.Match[str]) -> str:
        routine = world.rules.fillings.get(" ".join(match[1].split()))
        try:
            return as_prose(run_routine(routine, (), list(world.state), _FillingRun())) if routine else "?"
        except Fault:
            return "?"

    return re.sub(FILLING, worked_out, doc) if doc and "{=" in doc else doc
