"""What one exact solve may spend."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from dicewright.core.catalogue.too_large import too_many_outcomes, too_much_work
from dicewright.core.collisions import collisions
from dicewright.core.deadline import checkpoint
from dicewright.core.limits import ODDS_STATES, ODDS_WORK
from dicewright.core.problems import Fault

_Key = TypeVar("_Key", bound=Hashable)
_Item = TypeVar("_Item")
_SMALL_TABLE = 1_000
_HARMLESS_COLLISIONS = 16
_WORK_IN_A_TICK = 256
_LARGE_SHARE = 4  # a step that asks for one part in so many of the budget is itself to blame
_MOST_FORGIVEN = 2 / 3  # of the budget


class TurnIsOver(Exception):
    def __init__(self, wanted: int) -> None:
        self.wanted = wanted  # what would have been spent by now


class Budget:
    """What one exact solve may still spend. A unit of work is one pass of a tight loop, about 0.15 µs."""

    def __init__(self, work: int = ODDS_WORK, progress: Callable[[float], None] | None = None) -> None:
        self.work = work
        self.spent = 0
        self.progress = progress
        self.tried = self._before_trial = self._forgiven = 0
        self._done = 0.0
        self.is_on_trial = False
        self._trial_end = self._ceiling = math.inf  # the ceiling is that, or the end of a turn

    @property
    def left(self) -> int:
        return self.work - (self._before_trial if self.is_on_trial else self.spent)

    @property
    def most_outcomes(self) -> int:
        return ODDS_STATES

    @contextmanager
    def trial(self, allowance: int) -> Iterator[None]:
        """For a look ahead, which is refused when it has spent its allowance. It counts as `tried` and not as `spent`,
        so that looking never makes a question too large."""
        self._before_trial, self.is_on_trial, outer = self.spent, True, self._ceiling
        self._trial_end = self._ceiling = self.spent + allowance
        try:
            yield
        finally:
            self.tried += self.spent - self._before_trial
            self.spent, self.is_on_trial = self._before_trial, False
            self._trial_end, self._ceiling = math.inf, outer

    @contextmanager
    def forgiving(self, wasted: int) -> Iterator[None]:
        """For the last way to an answer, which gets back what the ways that lost have spent, unless it fails too.

        So a further way to try makes no question too large. What is forgiven in all is bounded.
        """
        most = 0 if self._ceiling < math.inf else int(self.work * _MOST_FORGIVEN) - self._forgiven
        returned = max(0, min(wasted, most))
        self.spent -= returned
        self._forgiven += returned
        try:
            yield
        except Fault:
            self.spent = min(self.work, self.spent + returned)
            raise

    def turn(self, allowance: int) -> "_Turn":
        """For one of several ways to an answer, which gives way with TurnIsOver when it has spent its allowance."""
        return _Turn(self, allowance)

    def spend_once(self, work: int) -> None:
        """For work that is never done again, and so does not shorten a turn."""
        if self.turn_left < math.inf:
            self._ceiling = min(self._ceiling + work, self._trial_end)
        self.spend(work)

    @property
    def turn_left(self) -> float:
        return self._ceiling - self.spent if self._ceiling < self._trial_end else math.inf

    def give_way(self) -> None:
        """Ends the turn, if this is one."""
        if self.turn_left < self.work - self.spent:
            raise TurnIsOver(int(self._ceiling) + 1)

    def spend(self, work: int) -> None:
        """Pay for work, before doing it, so that what cannot finish is refused early.

        It ticks too, but small payments only now and then.
        """
        spent = self.spent + work
        if spent > self.work or spent > self._ceiling:
            if spent <= min(self.work, self._trial_end):
                raise TurnIsOver(spent)
            raise too_much_work(self.work, is_local=work * _LARGE_SHARE > self.work)
        self.spent = spent
        if not work or spent % _WORK_IN_A_TICK < work:
            self.tick()

    def tick(self) -> None:
        """Keeps the deadline and tells progress. A loop that has paid already calls it every few milliseconds."""
        checkpoint()
        if self.progress:
            self._done = max(self._done, 1 - self.left / self.work)
            self.progress(self._done)

    def pay_for_collisions(self, table: dict[_Key, _Item], lookups: int) -> None:
        """Call it while a large dict is being filled, with the look-ups since the last call. It ticks too."""
        met = collisions(table) if len(table) > _SMALL_TABLE else 0
        self.spend(lookups * met if met > _HARMLESS_COLLISIONS else 0)

    def hold(self, outcomes: int, bits: int = 0) -> None:
        """Refuse to keep this many outcomes at once, each with a weight of about `bits` bits."""
        if outcomes * (2000 + bits) > 2000 * ODDS_STATES:
            raise too_many_outcomes()


class _Turn:
    """A `contextmanager` would take longer than a small turn does."""

    def __init__(self, budget: Budget, allowance: int) -> None:
        self.budget, self.outer, self.end = budget, budget._ceiling, budget.spent + allowance

    def __enter__(self) -> None:
        self.budget._ceiling = min(self.outer, self.end)

    def __exit__(self, *exception: object) -> None:
        self.budget._ceiling = self.outer
