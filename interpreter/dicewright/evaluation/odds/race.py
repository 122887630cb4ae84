"""The transition of a region. Its ordinary steps and the walk face by face take turns, with growing allowances of work.

Both are exact, so it does not matter to the answer which ends first. The ordinary steps start again at each turn, with
all that they remember, and the walk goes on from where it stopped.
"""

from typing import TYPE_CHECKING

from dicewright.checking import tree
from dicewright.core.budget import TurnIsOver
from dicewright.core.problems import Fault
from dicewright.evaluation.effects import Live
from dicewright.evaluation.odds.regions import Sources, lists_hands
from dicewright.evaluation.odds.states import States, Valuation
from dicewright.evaluation.odds.transition import Planner, Transition

if TYPE_CHECKING:
    from dicewright.evaluation.odds.pools.execution import Library
    from dicewright.evaluation.odds.pools.portfolio import Portfolio

# The work that the ordinary steps may do in each turn, and then the walk
TURNS = ((4_000, 300_000), (100_000, 1_500_000), (600_000, 5_000_000), (3_000_000, 16_000_000), (8_000_000, 30_000_000))
NARROW_HEAD_START = 600_000
_MOST_EXECUTION = 1_400_000  # a circuit that takes more work than this to build is too large to solve


class RaceTransition(Transition):
    def __init__(self, planner: Planner, region: tree.Region, live: Live, sources: Sources) -> None:
        super().__init__(planner, region, live)
        self.region, self.sources = region, sources
        self.steps = planner.transformer(region.lowered, self.inputs, live)
        self.head_start = 0 if lists_hands(region.lowered) else NARROW_HEAD_START
        self.can_walk = True
        self.library: Library | None = None

    def solve(self, values: Valuation) -> States:
        walk, refusal, least = _Walker(self, values), None, 0
        began = self.context.budget.spent
        for allowance, walk_allowance in TURNS:
            if walk.has_lost or not self.can_walk:
                break
            start = self.context.budget.spent
            try:
                if not refusal and least <= allowance + self.head_start:
                    with self.context.budget.turn(allowance + self.head_start):
                        outcomes = self.steps(States({values: 1}))
                    if walk.has_begun:  # so that the walk is not tried again for every like input
                        self.head_start += allowance
                    return outcomes
            except TurnIsOver as over:
                least = over.wanted - start
            except Fault as fault:
                if fault.code != "too-large":
                    raise
                refusal = fault
            if walked := walk.advance(walk_allowance):
                return walked
        try:
            if not refusal:
                with self.context.budget.forgiving(self.context.budget.spent - began):
                    return self.steps(States({values: 1}))
        except Fault as fault:
            if fault.code != "too-large":
                raise
            refusal = fault
        budget = self.context.budget
        if self.can_walk and (walked := walk.advance(budget.work - budget.spent)):
            return walked
        if self.can_walk and not walk.has_lost:
            budget.give_way()  # in a longer turn of an outer race, the walk may yet end
        raise refusal


class _Walker:
    """The walk for one set of inputs."""

    def __init__(self, race: RaceTransition, values: Valuation) -> None:
        self.race, self.values = race, values
        self.portfolio: Portfolio | None = None
        self.has_begun = self.has_lost = False

    def advance(self, allowance: int) -> States | None:
        from dicewright.evaluation.odds.pools.execution import Library
        from dicewright.evaluation.odds.pools.network import Unsupported
        from dicewright.evaluation.odds.pools.portfolio import Portfolio

        race, self.has_begun = self.race, True
        library = race.library = race.library or Library(race, race.sources)
        if self.has_lost:
            return None
        try:
            if self.portfolio is None:
                with race.context.budget.turn(min(allowance, _MOST_EXECUTION)):
                    self.portfolio = Portfolio(library, race, race.region, self.values)
            return self.portfolio.advance(allowance)
        except TurnIsOver:
            self.has_lost = self.portfolio is None and min(allowance, race.context.budget.turn_left) > _MOST_EXECUTION
        except Unsupported:
            race.can_walk = False
        except Fault as fault:
            if fault.code != "too-large":
                raise
            self.has_lost = True
        return None
