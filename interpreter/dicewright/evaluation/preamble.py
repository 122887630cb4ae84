"""What a script says before chance or a choice has any part in it, and so says in every roll."""

from collections.abc import Sequence
from typing import NoReturn

from dicewright.checking.routine import Routine
from dicewright.core import limits
from dicewright.core.problems import Fault
from dicewright.core.values import Value
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.run import Run
from dicewright.evaluation.trace import messages_of


class _Uncertain(Exception):
    pass


def _stop(_: object) -> NoReturn:
    raise _Uncertain


def preamble(script: Routine, arguments: Sequence[Value], state: Sequence[Value]) -> list[str]:
    """Nothing if it never comes to a die or a choice: its messages then tell the outcome, and not the terms."""
    run = Run(bits=_stop)
    run.chooser, run.most_steps = _stop, limits.PREAMBLE_STEPS
    try:
        run_routine(script, arguments, list(state), run)
    except _Uncertain:
        return messages_of(run.events)
    except Fault as fault:
        if fault.code == "timeout":
            raise
    return []
