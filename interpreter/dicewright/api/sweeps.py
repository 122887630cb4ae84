"""Sweeps: some questions, asked for every combination of some values. Each combination of one question is a cell.

Cells are answered in batches of neighbours, which share a solver's memos. The batches are the jobs that are
shared out among the cores, and they are cut in the same places on any number of those.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from dicewright.api import timing
from dicewright.api.axes import Compile, SweepAxis, axes_of, is_bound, world_at
from dicewright.api.boundary import to_value
from dicewright.api.calls import api_call
from dicewright.api.distributions import Distribution
from dicewright.api.expressions import Expression
from dicewright.api.methods import Method, Progress
from dicewright.core import limits
from dicewright.core.budget import Budget
from dicewright.core.catalogue.api import swept_name_unused
from dicewright.core.catalogue.limits import sweep_too_large
from dicewright.core.catalogue.running import for_values
from dicewright.core.catalogue.sweeps import in_question
from dicewright.core.catalogue.timing import not_solved_in_time
from dicewright.core.codes import Code
from dicewright.core.display import brief
from dicewright.core.problems import Fault
from dicewright.core.sizes import size_of
from dicewright.core.values import Value
from dicewright.evaluation.series import Series
from dicewright.evaluation.world import World
from dicewright.host.cores import on_all_cores

_REFUSALS: tuple[Code, ...] = ("refused", "bad-argument", "bad-value", "constraint")
_BATCHES = 32  # in a sweep, unless they would be too long
_LONGEST_BATCH = 64
_OUTCOME_WORK = 10  # of handing one out
_BITS_IN_AN_OUTCOME = 400
_VALUES_IN_AN_OUTCOME = 10


class PlannedSweep(NamedTuple):
    """One question in one world. `fixed` names have one value throughout.

    `known_as` has the names of its question and its ruleset, where it must be told from other sweeps.
    """

    world: World
    expression: Expression
    axes: Sequence[SweepAxis]
    fixed: dict[str, Value]
    label: str | None = None
    known_as: tuple[str | None, str | None] = None, None

    @property
    def size(self) -> int:
        return math.prod(len(axis.values) for axis in self.axes)

    def given(self, cell: int) -> dict[str, Value]:
        """The last name changes fastest."""
        backwards = []
        for axis in reversed(self.axes):
            cell, place = divmod(cell, len(axis.values))
            backwards.append((axis.name, axis.values[place]))
        return dict(reversed(backwards))


class _Batch(NamedTuple):
    sweep: PlannedSweep
    cells: range
    method: Method
    leaves_blanks: bool
    may_wait: bool = False  # a cell that cannot be solved is left as its fault, to be estimated afterwards
    is_alone: bool = False  # no other cell needs any of its time


class _Cost:
    """What some cells have taken: work, memory in outcomes, and the rolls of their samples.

    It refuses what is too much for one sweep, and foresees that from the samples of the first of `cells`.
    """

    def __init__(self, sweep: PlannedSweep, method: Method, cells: int) -> None:
        self.budget, self.room = Budget(limits.SWEEP_WORK), 0
        self.series, self.is_timed = None, method.end is not None  # then the clock takes the place of counted work
        if method.samples and not self.is_timed:
            script = sweep.expression._script_when(method.when).script
            self.series = Series(script, sweep.world.state, cells * method.samples, sampling=True)

    def pay(self, work: int, room: int) -> None:
        self.room += room
        self.budget.spend(0 if self.is_timed else work)
        self.budget.hold(self.room)

    def add(self, other: "_Cost") -> None:
        self.pay(other.budget.spent, other.room)
        if self.series and other.series and other.series.done:
            self.series.add(other.series.done, other.series.steps)


def sweep(
    world: World, compile: Compile, expression: str, over: dict[str, object], names: dict[str, object], method: Method
) -> list[Distribution]:
    """With an answer for every cell, or none at all."""
    (cells,) = answer_sweeps(plan_sweeps(world, compile, [expression], over, names, method), method, False)
    return [cell for cell in cells if isinstance(cell, Distribution)]


def plan_sweeps(
    world: World,
    compile: Compile,
    expressions: Sequence[str],
    over: Mapping[str, object],
    names: Mapping[str, object],
    method: Method,
) -> list[PlannedSweep]:
    """One for each expression. `names` have one value throughout, unless they are swept."""
    fixed = {name: world.in_its_words(to_value(value)) for name, value in names.items() if name not in over}
    bound = [name for name in over if is_bound(world, name)]
    compiled = [compile(expression, [*bound, *fixed]) for expression in expressions]
    scripts = [each._script_when(method.when).script for each in compiled]
    axes = axes_of(world, compile, over)
    sweeps = [PlannedSweep(world, each, axes, fixed) for each in compiled]
    if sum(each.size for each in sweeps) > limits.SWEEP:
        raise sweep_too_large()
    for name in bound:
        if not any(("locals", name) in script.uses() for script in scripts):
            raise swept_name_unused(name)
    return sweeps


def answer_sweeps(
    sweeps: Sequence[PlannedSweep], method: Method, leaves_blanks: bool
) -> list[list[Distribution | Fault]]:
    """The cells of each sweep. A blank is the fault that refused it."""
    if method.end is not None:
        return _answer_in_time(sweeps, method, leaves_blanks)
    portable = method._replace(progress=None)
    batches = [[_Batch(each, cells, portable, leaves_blanks) for cells in _cut(each.size)] for each in sweeps]
    return _answer_batches(sweeps, batches, method)


def _answer_in_time(
    sweeps: Sequence[PlannedSweep], method: Method, leaves_blanks: bool
) -> list[list[Distribution | Fault]]:
    """Solves what it can, and then shares the time that is left equally among the other cells, for samples."""
    may_wait = [timing.can_be_estimated(method, each.expression._script_when(method.when).script) for each in sweeps]
    if method.samples:
        answers = [list[Distribution | Fault]([not_solved_in_time()] * each.size) for each in sweeps]
    else:
        solving = (timing.for_solving(method) if any(may_wait) else method)._replace(progress=None)
        is_alone = sum(each.size for each in sweeps) == 1
        batches = [
            [_Batch(each, cells, solving, leaves_blanks, waits, is_alone) for cells in _cut(each.size)]
            for each, waits in zip(sweeps, may_wait, strict=True)
        ]
        answers = _answer_batches(sweeps, batches, method)
    waiting = [
        (each, own, cell)
        for each, own in zip(sweeps, answers, strict=True)
        for cell, answer in enumerate(own)
        if isinstance(answer, Fault) and timing.calls_for_estimate(answer)
    ]
    for done, (each, own, cell) in enumerate(waiting):
        sampling = timing.for_sampling(method, len(waiting) - done)._replace(progress=None)
        (own[cell],), _ = _answer_batch(_Batch(each, range(cell, cell + 1), sampling, leaves_blanks), method.progress)
    return answers


def _answer_batches(
    sweeps: Sequence[PlannedSweep], batches: Sequence[Sequence[_Batch]], method: Method
) -> list[list[Distribution | Fault]]:
    answers: list[list[Distribution | Fault]] = []
    with on_all_cores(_answer_batch, [each for own in batches for each in own], method.progress) as done:
        for each, own in zip(sweeps, batches, strict=True):
            answers.append([])
            total = _Cost(each, method, each.size)
            for _ in own:
                cells, cost = next(done)
                answers[-1] += cells
                total.add(cost)
    return answers


def _cut(size: int) -> Iterator[range]:
    length = min(math.ceil(size / _BATCHES), _LONGEST_BATCH)
    return (range(start, min(start + length, size)) for start in range(0, size, length))


def _answer_batch(batch: _Batch, progress: Progress) -> tuple[list[Distribution | Fault], _Cost]:
    sweep, cells, method, leaves_blanks, may_wait, is_alone = batch
    answers: list[Distribution | Fault] = []
    cost = _Cost(sweep, method, len(cells) if cells.start else sweep.size)
    with api_call():  # a worker is in none
        solver = _CellSolver(sweep, method, cost.series)
        for cell in cells:
            given = sweep.given(cell)
            budget = Budget(progress=_share_of(progress, len(answers), len(cells)))
            if may_wait and not is_alone:
                solver.method = solver.method._replace(end=timing.for_solving_one_cell(method).end)
            try:
                found = solver.odds(given, budget)
            except Fault as fault:
                for_values(fault, [(name, brief(value, typed=True)) for name, value in given.items()])
                in_question(fault, *sweep.known_as)
                if leaves_blanks and fault.code in _REFUSALS:
                    solver.method = method._replace(finds_example=False)  # one is enough, and its work is not counted
                elif not (may_wait and timing.calls_for_estimate(fault)):
                    raise
                fault.__context__ = None
                answers.append(fault.with_traceback(None))
                outcomes, room = 1, 1
            else:
                answers.append(found)
                outcomes, room = len(found), _room(found)
            bound = sum(map(size_of, (sweep.fixed | given).values()))
            work = budget.spent + len(sweep.world.state) + bound + _OUTCOME_WORK * outcomes
            cost.pay(work, room)
    return answers, cost


class _CellSolver:
    """Answers one cell after another. Each world keeps its own solver, so only the current one is kept."""

    def __init__(self, sweep: PlannedSweep, method: Method, series: Series | None) -> None:
        self.sweep, self.method, self.series = sweep, method, series
        self.world = sweep.world
        self.settings: list[Value] = []

    def odds(self, given: dict[str, Value], budget: Budget) -> Distribution:
        sweep = self.sweep
        settings = [(axis, given[axis.name]) for axis in sweep.axes if axis.type]
        if (values := [value for _, value in settings]) != self.settings:
            self.world, self.settings = world_at(sweep.world, settings, budget), values
        found = sweep.expression._odds(self.world, sweep.fixed | given, self.method, budget, self.series)
        found._question = found._question._replace(given=given, label=sweep.label)
        return found


def _share_of(progress: Progress, done: int, cells: int) -> Progress:
    return (lambda part: progress((done + part) / cells)) if progress else None


def _room(found: Distribution) -> int:
    """The memory that a result takes, in outcomes."""
    weights, total, _ = found._outcomes
    inside = sum(size_of(value) for value in weights if type(value) is not int)
    inside += sum(len(decision.known) + _VALUES_IN_AN_OUTCOME for decision in found._particulars.decisions)
    return len(weights) * (1 + total.bit_length() // _BITS_IN_AN_OUTCOME) + inside // _VALUES_IN_AN_OUTCOME
