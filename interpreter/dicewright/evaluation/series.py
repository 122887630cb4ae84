"""Many rolls of one routine, and what they may spend between them."""

from dicewright.checking.routine import Routine
from dicewright.checking.state import State
from dicewright.core import limits
from dicewright.core.catalogue import limits as faults
from dicewright.core.deadline import checkpoint
from dicewright.core.sizes import size_of
from dicewright.core.values import Value
from dicewright.evaluation.run import Run

_ROLL_STEPS = 25  # of starting one roll
_GRACE = 10  # rolls' worth of each limit, so that one costly roll at the start does not end a series
_STEPS_IN_A_VALUE = 4


def least_steps(routine: Routine, state: State) -> int:
    """What every roll counts, on top of its own steps and dice."""
    return _ROLL_STEPS + routine.cost + len(state) // 50


class Series:
    """Refuses as soon as the rolls so far show that all of them would pass a limit."""

    def __init__(self, routine: Routine, state: State, times: int, *, sampling: bool) -> None:
        self.times, self.sampling, self.changes_game = times, sampling, routine.changes_game
        self.least_steps = least_steps(routine, state)
        self.done = self.steps = self.dice = self.values = 0
        if times * self.least_steps > limits.SAMPLE_STEPS:
            raise faults.too_many_series_steps(sampling)

    def _foresees(self, so_far: int, limit: int) -> bool:
        return so_far * self.times > limit * (self.done + _GRACE)

    def count(self, run: Run) -> None:
        self.add(1, self.least_steps + run.steps + run.dice)

    def add(self, rolls: int, steps: int) -> None:
        checkpoint()
        self.steps += steps
        self.done += rolls - 1
        if self._foresees(self.steps, limits.SAMPLE_STEPS):
            raise faults.too_many_series_steps(self.sampling)
        self.done += 1

    def count_kept(self, run: Run, value: Value) -> None:
        """For a roll that is handed out, with its dice and its trace."""
        self.dice += run.dice
        self.values += size_of(value) + len(run.events) + run.bulk
        if run.explain or self.changes_game:  # then it may keep whatever it built
            self.values += run.steps // _STEPS_IN_A_VALUE
        if self._foresees(self.dice, limits.SERIES_DICE):
            raise faults.too_many_series_dice()
        if self._foresees(self.values, limits.SERIES_VALUES):
            raise faults.too_many_series_values()
        self.count(run)
