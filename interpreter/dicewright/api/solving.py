"""Finds the odds of a script by one method: exactly, under the best play, or from samples."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from fractions import Fraction
from math import ceil
from typing import cast

from dicewright.api.methods import Method
from dicewright.checking.routine import Routine
from dicewright.core.budget import Budget
from dicewright.core.catalogue import asking as faults
from dicewright.core.catalogue.timing import not_solved_in_time
from dicewright.core.catalogue.too_large import TooLarge, explained
from dicewright.core.caveats import TOLERANCE
from dicewright.core.deadline import TimeIsUp, checkpoint, now, within
from dicewright.core.display import as_name, describe, show
from dicewright.core.pmf import Pmf
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.text import Scale, Text
from dicewright.core.values import TRUE, Items, Number, Record, Truth, Value, is_number
from dicewright.evaluation.answers import Answer
from dicewright.evaluation.odds.blame import crowd_of
from dicewright.evaluation.series import Series
from dicewright.evaluation.world import World
from dicewright.language.dice.pacing import ticking

_REFINEMENTS = 3


def answer_by(
    method: Method, world: World, script: Routine, arguments: Sequence[Value], budget: Budget, series: Series | None
) -> Answer:
    """`series` is that of a whole sweep. A script with a condition gives pairs, which `conditioned` takes apart."""
    if method.samples is not None:
        from dicewright.api.estimates import estimate

        seconds = None if method.end is None else max(0, method.end - now())
        return estimate(world, script, arguments, method.samples, method.seed, budget.progress, series, seconds)

    def solve(tolerance: Fraction) -> Answer:
        if method.best:
            return world.best(script, arguments, Score(world, method), method.depth, budget, tolerance)
        return world.solve(script, arguments, method.depth, budget, method.finds_example, tolerance)

    try:
        with nullcontext() if method.end is None else within(method.end - now()):
            checkpoint()
            return solve(TOLERANCE) if method.when is None else _far_enough(solve)
    except TimeIsUp:
        checkpoint()  # the caller's own deadline, if it was that
        raise not_solved_in_time() from None
    except Fault as fault:
        if method.best:  # samples cannot find the best play
            fault.advice = tuple(advice for advice in fault.advice if advice not in ("sample", "estimate"))
        if not isinstance(fault, TooLarge):
            raise
        raise explained(fault, crowd_of(fault, script), world.cell_names(), _fields_of(script, method)) from None


def _fields_of(script: Routine, method: Method) -> list[str]:
    """Those that the question could ask for in place of its whole result."""
    if method.when is not None or not script.kind.is_only("record"):
        return []
    return [as_name(show(key)) for key in script.kind.fields or ()]


def _far_enough(solve: Callable[[Fraction], Answer]) -> Answer:
    """Follows what is endless until next to nothing is left of the cases where the condition holds, if it can."""
    answer = solve(tolerance := TOLERANCE)
    for _ in range(_REFINEMENTS):
        weights, total = answer.odds.weights, answer.odds.total
        held = sum(weight for pair, weight in ticking(weights.items(), checkpoint) if cast(Items, pair)[1] is TRUE)
        lost = sum(chance for cause, chance in answer.caveats if cause.kind == "endless")
        if not lost or lost * total < TOLERANCE * held:
            break
        tolerance *= TOLERANCE * Fraction(held, total) / lost / 2 if held else tolerance
        try:
            answer = solve(tolerance := Fraction(1, ceil(1 / tolerance)))
        except Fault as fault:
            if fault.code not in ("too-large", "limit"):
                raise
            break
    return answer


def conditioned(answer: Answer, condition: Span, method: Method) -> tuple[Answer, Fraction]:
    """The odds among the cases where the condition held, and its chance.

    Whatever a caveat counts may have come about only in those cases, so each becomes a bound that is larger in step.
    """
    weights: dict[Value, int] = {}
    for pair, weight in ticking(answer.odds.weights.items(), checkpoint):
        result, held = cast(Items, pair)
        if held is TRUE:
            weights[result] = weight
    if not weights and method.samples:
        raise faults.condition_in_no_sample(condition, method.samples)
    if not weights:
        took_first = any(cause.kind == "choice" for cause, _ in answer.caveats)
        play = "under the best play" if answer.decisions else "if each first option is taken" if took_first else None
        raise faults.impossible_condition(condition, bool(answer.odds.cutoff), play)
    total = sum(weights.values())
    chance = Fraction(total, answer.odds.total)
    caveats = answer.caveats * (1 / chance)
    return answer._replace(odds=Pmf(weights, total, caveats.cutoff), caveats=caveats), chance


class Score:
    """What the best play makes greatest in the mean: a number, true as 1, or a word's place in its order."""

    def __init__(self, world: World, method: Method) -> None:
        self.world = world
        self.sign = -1 if method.best == "min" else 1
        self.is_paired = method.when is not None
        self.first: Value = None  # all other results must be of its order
        self.scale: Scale | None = None

    def __call__(self, outcome: Value) -> Number:
        result = cast(Items, outcome)[0] if self.is_paired else outcome
        if type(result) is Record:
            fields = [as_name(show(key)) for key, item in result.items() if _can_be_ranked(item)]
            raise faults.no_best_of_record(fields)
        result = self.world.in_its_words(result) if type(result) is Text else result
        if not _can_be_ranked(result):
            raise faults.no_best_of(describe(result))
        if self.first is None:
            self.first, self.scale = result, result.scale if type(result) is Text else None
        if self.scale and type(result) is Text and result.key in self.scale.places:
            return self.sign * self.scale.places[result.key]
        if self.scale or type(result) is Text:
            raise faults.results_in_no_order(describe(self.first), describe(result))
        return self.sign * (result if is_number(result) else int(result is TRUE))


def _can_be_ranked(value: Value) -> bool:
    return is_number(value) or type(value) is Truth or (type(value) is Text and value.scale is not None)
