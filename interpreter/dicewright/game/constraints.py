"""Tests the constraints of a ruleset on the sheets of a file, within one limit for them all."""

from dicewright.checking.routine import Routine
from dicewright.core import limits
from dicewright.core.budget import Budget
from dicewright.core.catalogue.limits import too_many_constraint_steps
from dicewright.core.catalogue.running import constraint_broken_in_file
from dicewright.core.catalogue.sheets import for_sheet
from dicewright.core.display import show
from dicewright.core.problems import Fault
from dicewright.core.text import fold
from dicewright.core.values import FALSE, Character
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.effects import EffectAnalysis, location_of
from dicewright.evaluation.run import WORK_IN_A_STEP, Run
from dicewright.evaluation.world import World, constraint_call
from dicewright.loading.nodes import Entry, entries

_TEST_STEPS = 100  # of starting one, and of finding out what it reads before a play


class ConstraintTester:
    """Its work is added to what the `budget` has spent."""

    def __init__(self, world: World, budget: Budget) -> None:
        self.world, self.budget = world, budget
        self.state = list(world.state)  # no constraint can change it
        self.steps = 0

    def test(self, constraint: Routine, who: Character | None, written: Entry) -> list[Fault]:
        """The fault, if the constraint does not hold. It stands at the first field that the constraint reads."""
        if self.steps > limits.CONSTRAINT_STEPS:
            raise too_many_constraint_steps(written.key.span)
        run = Run()
        try:
            if run_routine(constraint, [who] if who else [], self.state, run) is not FALSE:
                return []
        except Fault as failure:
            return [for_sheet(failure, written.key.text, written.key.span)]
        finally:
            self._count(_TEST_STEPS + constraint.cost + run.steps_taken)
        fields = self._fields_read(constraint, who)
        places = {fold(key.text): key.span for key, _ in entries(written.value)}
        span = next((places[fold(field)] for field in fields if fold(field) in places), written.key.span)
        name = show(who) if who else None
        return [constraint_broken_in_file(constraint.name, name, constraint.span, fields).at(span)]

    def _count(self, steps: int) -> None:
        self.steps += steps
        self.budget.spent += WORK_IN_A_STEP * steps

    def _fields_read(self, constraint: Routine, who: Character | None) -> list[str]:
        reads = EffectAnalysis(self.world.sheets).of_callee(constraint_call(constraint, who)).reads
        key_at = {location_of(cell): key for key, _, cell in self.world.rules.layout.fields_of(who)}
        self._count(len(reads) + len(key_at))
        return [show(key_at[location]) for location in reads if location in key_at]
