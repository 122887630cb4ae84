"""Samples (Monte Carlo): rolling a routine many times with nobody watching, and counting what it gives."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from dicewright.checking.routine import Routine
from dicewright.checking.state import State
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
from dicewright.evaluation.jit import RollFailed
from dicewright.evaluation.jit.machine import Machine
from dicewright.evaluation.outcomes import merged
from dicewright.evaluation.run import Run
from dicewright.evaluation.series import least_steps
from dicewright.language.dice.pacing import Tick, ticking

_BATCH_STEPS = 5_000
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


class _Rolled:
    """A few milliseconds of rolls, which count only when all of them are over."""

    def __init__(self) -> None:
        self.values: list[Value] = []
        self.choices = Counter[Span]()
        self.steps = 0

    def first_option(self, choice: Choice) -> None:
        self.choices[choice.span] += 1


def sample(
    experiment: Experiment, generator: Random, times: int, into: Samples, carry_on: Callable[[int, int], bool]
) -> None:
    """Rolls up to so many times. `carry_on` is told of the rolls and steps since it was last asked."""
    run = Run(generator.getrandbits)
    run.quiet = True
    machine: Machine | None = Machine(run, experiment.state)
    while into.rolls < times:
        before = generator.getstate()
        try:
            batch = _roll_batch(experiment, run, machine, times - into.rolls)
        except RollFailed:
            generator.setstate(before)
            machine = None
            continue
        steps = batch.steps + sum(map(into.note, batch.values))
        into.choices.update(batch.choices)
        into.steps += steps
        if not carry_on(len(batch.values), steps):
            return


def _roll_batch(experiment: Experiment, run: Run, machine: Machine | None, most: int) -> _Rolled:
    """Without a machine, by closures, which say why a roll fails."""
    (routine, arguments, state), batch = experiment, _Rolled()
    least, run.chooser = least_steps(routine, state), batch.first_option
    for _ in range(most):
        if machine:
            batch.values.append(machine.roll(routine, arguments))
        else:
            run.restart()
            batch.values.append(run_routine(routine, arguments, list(state), run))
        batch.steps += least + run.dice + (machine.work if machine else run.steps)
        if batch.steps >= _BATCH_STEPS:
            break
    return batch
