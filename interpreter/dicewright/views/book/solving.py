"""Answers a rule for every setting of its controls, within an allowance.

The controls start at one value each and are widened in turn, for as long as the allowance covers the whole of the next
grid. Work is counted as the solver counts it and not in seconds, so a ruleset gives the same book on any machine.
"""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from dicewright.analysis.factoring import evaluated, factored
from dicewright.api.definitions import Definition, typical
from dicewright.api.rulesets import Ruleset
from dicewright.core.budget import Budget
from dicewright.core.deadline import checkpoint
from dicewright.core.pmf import Pmf
from dicewright.core.problems import DicewrightError, Fault
from dicewright.core.wording import listed, shorten
from dicewright.evaluation.answers import Answer
from dicewright.views.book.controls import Control, control_for, held_at, widenings
from dicewright.views.book.stand_ins import StandIns
from dicewright.views.labels import as_label

TOO_LARGE = "This takes too long to work out for this page."
_MOST_SETTINGS = 150_000
_SOLVE_WORK = 400  # of starting a solve
_WORLD_WORK = 4  # how many times as much it is with other sheets, which need a solver of their own
_SETTING_WORK = 10  # of looking one up, and storing it
_OUTCOME_WORK = 8  # of tabulating one
_HOPE = 2  # a grid is tried if it looks no more than so many times too dear, since later solves reuse earlier ones

Places = tuple[int, ...]  # of a value in each control
Result = Answer | str  # the odds, or why there are none


class SolvedGrid(NamedTuple):
    """`cells` has one for each combination of the controls' values, the last control changing fastest.

    Cells that are known to be equal are one object. `narrowed` names the controls that lack some of their values.
    """

    controls: list[Control]
    narrowed: list[str]
    cells: list[Result]


class Unsolved(Exception):
    """Says why a rule has no answers."""


class GridSolver:
    """Raises Unsolved."""

    def __init__(self, ruleset: Ruleset, topic: Definition, allowance: int) -> None:
        self._world, self._allowance, self.spent = ruleset._world, allowance, 0
        rule = self._world.rules.routines[topic.name]
        people = [name for name, field in rule.params.items() if field.required and field.type.holds_sheets]
        self._stand_ins = stand_ins = StandIns(self._world, rule) if people else None
        self._sheets = stand_ins.sheets if stand_ins else {}
        is_lacking = stand_ins and (stand_ins.is_linked or (stand_ins.is_partial and not rule.rolls))
        if is_lacking or len(self._sheets) < len(people):
            whose = listed(map(as_label, people), "and")
            raise Unsolved(f"The odds depend on the characters ({whose}), so they are not shown here.")
        self.controls = [
            control_for(name, field) or held_at(name, typical(field.type) if field.required else field.default)
            for name, field in rule.params.items()
            if not field.default_from and name not in people
        ]
        self.derived = [name for name, field in rule.params.items() if field.default_from]
        names = [*self._sheets, *(control.name for control in self.controls)]
        self._own = len(self.controls)  # the rest set fields of the sheets
        self.controls += stand_ins.controls if stand_ins else []
        try:
            call = f"{topic.name}({', '.join(f'{name}={name}' for name in names)})"
            self._script = ruleset.compile(call, names)._script
        except DicewrightError as error:
            raise Unsolved(_failure(error.problems[0].message)) from None
        self._factored = None if people else factored(self._world, rule)
        self._known: dict[Places, Result] = {}
        self._shared: dict[int, Answer] = {}  # by the id of its odds

    def sizes(self) -> list[list[int]]:
        """How many values each control has, in each grid that is solved whole. The widest is last."""
        self._choose_start()
        solved = [[1] * len(self.controls)]
        pace = float(self.spent)  # the work of a setting, lately
        for place, size in widenings(self.controls):
            sizes = [*solved[-1][:place], size, *solved[-1][place + 1 :]]
            new, before = math.prod(sizes) - math.prod(solved[-1]), self.spent
            is_hopeless = len(solved) > 2 and new * pace > _HOPE * self._left
            if new > 0 and math.prod(sizes) <= _MOST_SETTINGS and not is_hopeless and self._covers(sizes):
                solved.append(sizes)
                pace = (self.spent - before) / new
        return solved

    def grid(self, sizes: list[int]) -> SolvedGrid:
        places = self._places(sizes)
        controls = [control.only(own) for control, own in zip(self.controls, places, strict=True)]
        narrowed = [each.name for each, size in zip(self.controls, sizes, strict=True) if size < len(each.values)]
        return SolvedGrid(controls, narrowed, [self._known[each] for each in product(*places)])

    @property
    def _left(self) -> int:
        return self._allowance - self.spent

    def _places(self, sizes: list[int]) -> list[Sequence[int]]:
        return [control.places(size) for control, size in zip(self.controls, sizes, strict=True)]

    def _choose_start(self) -> None:
        """Where the usual start has no answer, the nearest setting that has one, changing one control or all."""
        usual = tuple(control.start for control in self.controls)
        least = tuple(0 if control.required else control.start for control in self.controls)
        near = [
            (*usual[:at], place, *usual[at + 1 :])
            for at, control in enumerate(self.controls)
            for place in control.places(11)
        ]
        for places in (usual, least, *near):
            if isinstance(self._result(places), Answer):
                self.controls = [each._replace(start=at) for each, at in zip(self.controls, places, strict=True)]
                return
        raise Unsolved(self._known[usual])

    def _covers(self, sizes: list[int]) -> bool:
        for places in product(*self._places(sizes)):
            if (self._left <= 0 and places not in self._known) or self._result(places) is TOO_LARGE:
                return False
        return True

    def _result(self, places: Places) -> Result:
        if places not in self._known:
            checkpoint()
            budget = Budget(max(0, self._left) // 2)
            try:
                self._known[places] = self._solve(places, budget)
            except Fault as fault:
                checkpoint()
                self._known[places] = TOO_LARGE if fault.code == "too-large" else _failure(fault.message)
                self.spent += _SOLVE_WORK
            self.spent += budget.spent + budget.tried + _SETTING_WORK
        return self._known[places]

    def _solve(self, places: Places, budget: Budget) -> Result:
        world, script = self._world, self._script
        arguments = [control.values[place] for control, place in zip(self.controls, places, strict=True)]
        if self._stand_ins:
            budget.spend(_SOLVE_WORK * (_WORLD_WORK if script.rolls else 1))
            world = self._stand_ins.world(arguments[self._own :])
            arguments = [*self._sheets.values(), *arguments[: self._own]]
            if constraint := self._stand_ins.broken(world, budget):
                return f"No sheet can be like this, since it must hold that {constraint}."
        if self._factored and (odds := self._factored.odds(arguments, places, budget)):
            if id(odds) not in self._shared:
                budget.spend(_OUTCOME_WORK * len(odds.weights))
                self._shared[id(odds)] = Answer(odds)
            return self._shared[id(odds)]
        if not script.rolls and not script.chooses:
            return Answer(Pmf({evaluated(world, script, arguments, budget): 1}))
        answer = world.solve(script, arguments, budget=budget, find_example=False)
        budget.spend(_SOLVE_WORK + _OUTCOME_WORK * len(answer.odds.weights))
        return answer


def _failure(message: str) -> str:
    return f"The rule gives no answer here: {shorten(message, 200).rstrip('.')}."
