"""Estimates odds from samples, on every core.

Samples come in chunks, each with dice of its own that follow from the seed and its place. The first chunk has the
seed's own dice, and lasts for a fixed number of steps; every other has as many rolls as it had. Nothing in that depends
on the clock or the cores, and the first n samples of a seed are the same however many are asked for.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import partial
from random import Random
from time import monotonic
from typing import NamedTuple

from dicewright.api.dice_sources import generator_for
from dicewright.checking import tree
from dicewright.checking.routine import Routine, walk_with_callees
from dicewright.core import deadline
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.values import Value
from dicewright.evaluation.answers import Answer
from dicewright.evaluation.samples import Experiment, Samples, sample
from dicewright.evaluation.series import Series
from dicewright.evaluation.world import World
from dicewright.host.cores import Progress, on_all_cores

CHUNK_STEPS = 2_000_000


class _Plan(NamedTuple):
    """What the later chunks need. `series` stands as it did after the first, whose `rolls` took so many `steps`."""

    experiment: Experiment
    seed: int | None
    times: int
    series: Series | None
    rolls: int
    steps: int
    end: float


def estimate(
    world: World,
    script: Routine,
    arguments: Sequence[Value],
    times: int,
    seed: int | None,
    progress: Progress = None,
    series: Series | None = None,
    seconds: float | None = None,
) -> Answer:
    """`series` may span several calls, as in a sweep.

    With `seconds`, the clock takes the place of the limits on a series: it stops when they are up, or when it can hold
    no more outcomes, and after one roll at least. The total of the odds is the number of samples that it took.
    """
    experiment, found, began = Experiment(script, arguments, world.state), Samples(), monotonic()
    series = (series or Series(script, world.state, times, sampling=True)) if seconds is None else None
    end = math.inf if seconds is None else began + seconds
    chunk_steps = math.inf if _solves_as_it_rolls(script) else CHUNK_STEPS

    def report(rolls: float) -> None:
        if progress:
            progress(min(1, max(rolls / times, (monotonic() - began) / seconds if seconds else 0)))

    def carry_on(rolls: int, steps: int) -> bool:
        if series:
            series.add(rolls, steps)
        report(found.rolls)
        checkpoint()
        return found.steps < chunk_steps and monotonic() < end

    def tick() -> None:
        checkpoint()
        if progress:
            progress(1)

    with _keeping_what_fits(found, seconds is not None):
        sample(experiment, generator_for(seed), times, found, carry_on)
        first = found.rolls
        if first < times and monotonic() < end:
            plan = _Plan(experiment, seed, times, copy(series), first, found.steps, end)
            of_the_rest = (lambda part: report(first + part * (times - first))) if progress else None
            with on_all_cores(partial(_chunk, plan), range(1, math.ceil(times / first)), of_the_rest) as chunks:
                for chunk in chunks:
                    found.extend(chunk, checkpoint)
                    if series:
                        series.add(chunk.rolls, chunk.steps)
                    if chunk.rolls < first:
                        break
    return found.answer(tick)


def _solves_as_it_rolls(script: Routine) -> bool:
    """Then it is one chunk, since each would have to solve every `mean` and `chance` again."""
    return any(isinstance(node, tree.Statistic) for node in walk_with_callees(script.body))


@contextmanager
def _keeping_what_fits(found: Samples, is_timed: bool) -> Iterator[None]:
    try:
        yield
    except Fault:
        if not (is_timed and found.is_full):
            raise


def _chunk(plan: _Plan, place: int, progress: Progress) -> Samples:
    times, found = min(plan.rolls, plan.times - place * plan.rolls), Samples()
    series = copy(plan.series)
    if series:  # as if the chunks between were like the first, since they may not be done yet
        series.done += (place - 1) * plan.rolls
        series.steps += (place - 1) * plan.steps

    def carry_on(rolls: int, steps: int) -> bool:
        if series:
            series.add(rolls, steps)
        if progress:
            progress(found.rolls / times)
        checkpoint()
        return True

    generator = Random(f"{plan.seed:x} {place}")
    try:
        with deadline.within(plan.end - monotonic()):
            sample(plan.experiment, generator, times, found, carry_on)
    except deadline.TimeIsUp:
        checkpoint()  # the caller's own deadline, if it was that
    return found
