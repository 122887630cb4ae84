"""Answers one question exactly, with a solver that an earlier question left if there is one."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from dicewright.checking.routine import Routine
from dicewright.checking.state import State, cast_of
from dicewright.core.budget import Budget
from dicewright.core.catalogue.running import after_rolls
from dicewright.core.collector import without_collector
from dicewright.core.deadline import TimeIsUp
from dicewright.core.display import brief, show
from dicewright.core.limits import ODDS_WORK
from dicewright.core.problems import Fault
from dicewright.core.values import Number, Value
from dicewright.evaluation.answering import GivenAnswers
from dicewright.evaluation.answers import Answer
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.effects import EffectAnalysis, cells_written
from dicewright.evaluation.odds.solver import Solver
from dicewright.evaluation.odds.trails import ChoiceOutcome, Failure, Witness
from dicewright.evaluation.outcomes import merged
from dicewright.evaluation.run import GivenDice
from dicewright.language.dice.parts import Faces

_LEAST_TRACING, _TRACING_FACTOR = 15_000_000, 20  # the work for a counter-example, beside that of the solve
_NO_BUDGET = Budget(0)
_IDLE_SOLVERS = 4
_IDLE_SIZE = 100_000  # a solver that holds more than this is not kept for the next question


def answer_exactly(
    routine: Routine,
    arguments: Sequence[Value],
    state: State,
    depth: int | None,
    budget: Budget,
    idle: dict[object, Solver],
    find_example: bool,
    tolerance: Fraction,
) -> Answer:
    """A solver is out of `idle` while it is in use, so no two threads share one, and none that was cut off returns."""
    analysis = EffectAnalysis(cast_of(state)) if routine.changes_game else None
    varying = cells_written(routine, analysis) if analysis else frozenset()
    key = varying, depth, tolerance.as_integer_ratio()  # a fraction is slow to hash
    solver = idle.pop(key, None) or Solver(state, varying, depth, analysis=analysis)
    solver.context.budget, solver.context.tolerance, is_kept = budget, tolerance, False
    solver.context.may_speculate = True
    try:
        with without_collector():
            answer = solver.solve(routine, arguments)
            if not (is_kept := solver.size() < _IDLE_SIZE):
                solver.context.forget()  # before the collector would go through it all
    except Failure as failure:
        fault = failure.fault
    except Fault as refusal:
        raise refusal.with_traceback(None) from None  # its frames would keep every state alive
    else:
        if solver.context.run.statistics:
            from dicewright.evaluation.statistics import warnings_of

            answer = answer._replace(warnings=warnings_of(solver.context.run, routine))
        weights = answer.odds.weights
        if set(map(type, weights)) == {int}:
            return answer
        return answer._replace(odds=answer.odds._replace(weights=merged(weights.items(), budget.tick)))
    finally:
        solver.context.budget = _NO_BUDGET  # the caller's has its progress function
        if is_kept:
            _put_by(idle, key, solver)
        else:
            solver.context.forget()  # its parts refer to each other, so otherwise they would wait for the collector
    if find_example:
        raise with_example(fault, Solver(state, varying, depth, tracing=True), routine, arguments, budget)
    raise fault


def _put_by(idle: dict[object, Solver], key: object, solver: Solver) -> None:
    idle[key] = solver
    for oldest in list(idle)[:-_IDLE_SOLVERS]:
        idle.pop(oldest, None)


def with_example(fault: Fault, tracer: Solver, routine: Routine, arguments: Sequence[Value], spent: Budget) -> Fault:
    """The fault, saying which outcome of the dice leads to it. If tracing takes too long, it stands as it is."""
    tracer.context.budget = Budget(min(ODDS_WORK, _LEAST_TRACING + _TRACING_FACTOR * spent.spent), spent.progress)
    try:
        with suppress(Fault, TimeIsUp):
            tracer.solve(routine, arguments)
    except Failure as failure:
        story = [
            ("the choice" if isinstance(each, ChoiceOutcome) else str(each.term), brief(each.answer, 200))
            for each in failure.outcomes()
        ]
        witness = failure.witness()
        seen = witness and replay(failure.fault, routine, arguments, tracer.context.state, witness)
        if fault.code != "endless-loop" or fault.span != failure.fault.span:  # only weights show what traps a loop
            fault = failure.fault
        faces, answers = seen.witness if seen else (None, ())
        return after_rolls(fault, story, faces, list(map(show, answers))) if story else fault
    finally:
        tracer.context.forget()
    return fault


class Replayed(NamedTuple):
    fault: Fault
    witness: Witness


class _PaddedDice(GivenDice):
    """The solver may fail at the first die of a term that a real roll draws whole. The others may show anything."""

    def draw(self, faces: Faces, count: int) -> list[Number]:
        if self.used < len(self.given) < self.used + count:
            self.given += [self.given[-1]] * (self.used + count - len(self.given))
        return super().draw(faces, count)


def replay(
    suspected: Fault, routine: Routine, arguments: Sequence[Value], state: State, witness: Witness
) -> Replayed | None:
    """The same fault, if a real roll of the witness ends in it, with as much of that as it used."""
    run, answers = _PaddedDice(witness.faces), GivenAnswers(witness.answers)
    run.chooser = answers
    try:
        run_routine(routine, arguments, list(state), run)
    except Fault as fault:
        if (fault.code, fault.span) == (suspected.code, suspected.span):
            return Replayed(fault, Witness(run.given[: run.used], witness.answers[: answers.used]))
    return None
