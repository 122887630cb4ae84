"""Remembers the rest of a run of steps by the whole distribution that comes to it.

Once a cell has been read for the last time, runs that began in different states often go on alike: many wounds make the
same penalty, and so the same roll. A transition's memo would still take each state through each of the later steps.
"""

from collections.abc import Hashable

from dicewright.evaluation.odds.context import Context
from dicewright.evaluation.odds.states import States

_MOST_STATES = 50
_TRIES, _TRIES_FOR_A_HIT = 100, 4  # the misses after which it gives up, and those that a hit makes up for
_STATE_WORK = 3


class Ending:
    """The steps from one place on."""

    def __init__(self, context: Context) -> None:
        self.context, self.tries_left = context, _TRIES
        self._memo: dict[Hashable, States] = {}
        context.register(self._memo)

    def key_of(self, states: States) -> Hashable | None:
        """None if these are not worth looking up."""
        weights, total, caveats = states
        if self.tries_left <= 0 or not 1 < len(weights) <= _MOST_STATES:
            return None
        self.context.budget.spend(_STATE_WORK * len(weights))
        return tuple(weights.items()), total, caveats

    def recall(self, key: Hashable) -> States | None:
        known = self._memo.get(key)
        self.tries_left += _TRIES_FOR_A_HIT if known else -1
        return known

    def remember(self, key: Hashable, before: States, after: States) -> None:
        self.context.keep(before)
        self.context.keep(after)
        self._memo[key] = after
        self.context.pay_for_key(self._memo)
