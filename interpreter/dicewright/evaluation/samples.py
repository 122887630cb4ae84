"""Samples (Monte Carlo): rolling a routine many times with nobody watching, and counting what it gives."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicewright.checking.state import State
from dicewright.checking.tree import Routine
from dicewright.core import limits
from dicewright.core.catalogue.limits import too_many_sampled_outcomes
from dicewright.core.caveats import Cause, Caveats
from dicewright.core.collisions import check_collisions
from dicewright.core.pmf import Pmf
from dicewright.core.sizes import size_of
from dicewright.core.spans import Span
from dicewright.core.values import Value
from dicewright.evaluation.answers import Answer
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.events import Choice
from dicewright.evaluation.outcomes import merged
from dicewright.evaluation.run import Run
from dicewright.language.dice.pacing import Tick, ticking

_LARGE = 100
_VALUES_IN_AN_OUTCOME = 10


class Experiment(NamedTuple):
    """What is rolled, from the same state each time."""

    routine: Routine
    arguments: Sequence[Value]
    state: State


class Samples:
    """Some rolls: what they gave, the choices that they met, and the steps that they count against their series."""

    def __init__(self) -> None:
        self.counts: dict[Value, int] = {}
        self.choices = Counter[Span]()
        self.rolls = self.steps = 0
        self._held = 0
        self._large: dict[Value, int] = {}  # their sizes

    @property
    def is_full(self) -> bool:
        return self._held > limits.ODDS_STATES

    def note(self, value: Value, times: int = 1) -> int:
        """Gives the steps that it takes to hash the value."""
        if value not in self.counts:
            size = size_of(value)
            self._held += 1 + size // _VALUES_IN_AN_OUTCOME
            if self.is_full:
                raise too_many_sampled_outcomes()
            if size > _LARGE:
                self._large[value] = size
            self.counts[value] = 0
            check_collisions(self.counts)
        self.counts[value] += times
        self.rolls += times
        return self._large.get(value, 0) // 4 if self._large else 0

    def extend(self, later: "Samples", tick: Tick) -> None:
        for value, times in ticking(later.counts.items(), tick):
            self.note(value, times)
        self.choices += later.choices
        self.steps += later.steps

    def answer(self, tick: Tick) -> Answer:
        caveats = Caveats((Cause("choice", span), Fraction(met, self.rolls)) for span, met in self.choices.items())
        return Answer(Pmf(merged(self.counts.items(), tick), self.rolls), caveats)


def sample(
    experiment: Experiment, run: Run, times: int, into: Samples, carry_on: Callable[[int, int], bool], least_steps: int
) -> None:
    """Rolls up to so many times. `carry_on` is told of the rolls and steps since it was last asked."""
    routine, arguments, state = experiment

    def first_option(choice: Choice) -> None:
        into.choices[choice.span] += 1

    run.quiet, run.chooser = True, first_option
    for _ in range(times):
        run.restart()
        value = run_routine(routine, arguments, list(state), run)
        steps = into.note(value) + least_steps + run.steps + run.dice
        into.steps += steps
        if not carry_on(1, steps):
            return
