"""What a solve gives."""

from typing import NamedTuple

from dicewright.core.caveats import NO_CAVEATS, Caveats
from dicewright.core.pmf import Pmf
from dicewright.core.problems import Fault
from dicewright.core.values import Value
from dicewright.evaluation.events import Choice


class Decision(NamedTuple):
    """What the best play does in one situation that it can meet.

    `known` names the values that the rest of the play depends on, as the rules would write them: `first`, `Ana.harm`.
    `best` has the places of all the options that do equally well, and the first of them is taken.
    """

    choice: Choice
    known: tuple[tuple[str, Value], ...]
    best: tuple[int, ...]


class Answer(NamedTuple):
    odds: Pmf[Value]
    caveats: Caveats = NO_CAVEATS
    decisions: tuple[Decision, ...] = ()
    warnings: tuple[Fault, ...] = ()
