"""How a question of odds is to be answered."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from dicewright.api.calls import whole_number
from dicewright.api.dice_sources import generator_for
from dicewright.core import limits
from dicewright.core.catalogue import api as faults
from dicewright.core.deadline import now, seconds_left
from dicewright.evaluation.run import new_seed

Progress = Callable[[float], None] | None
Aim = Literal["max", "min"] | None

_LEAST_SECONDS = 0.25  # so that a small question is exact, though the solver has yet to be imported
_BEFORE_TIMEOUT = 0.8


class Method(NamedTuple):
    """Exactly, with explosions cut at a `depth`, or from `samples`; among the cases `when` a condition holds; and
    under the `best` play. With an `end`, a solve gives up at that time, and samples stop (see timing.py)."""

    depth: int | None
    samples: int | None
    seed: int | None
    progress: Progress
    when: str | None = None
    best: Aim = None
    finds_example: bool = True  # of the dice that lead to a fault
    end: float | None = None


def checked_method(
    depth: object, samples: object, seed: int | None, progress: Progress, when: str | None, best: Aim, within: object
) -> Method:
    method = _untimed(depth, samples, seed, progress, when, best)
    return method if within is None else _timed(method, seed, within)


def _timed(method: Method, seed: int | None, within: object) -> Method:
    """Its progress is that of the clock. It ends before any timeout would."""
    if isinstance(within, bool) or not isinstance(within, int | float) or not 0 <= within <= limits.WITHIN_SECONDS:
        from dicewright.core.catalogue.timing import bad_time

        raise bad_time(repr(within), limits.WITHIN_SECONDS)
    if method.seed is None:
        seed = new_seed() if seed is None else seed
        generator_for(seed)  # a bad one is refused whether or not it comes to be used
        method = method._replace(seed=seed)
    began, report = now(), method.progress
    seconds = min(max(within, _LEAST_SECONDS), _BEFORE_TIMEOUT * seconds_left())

    def by_the_clock(_: float) -> None:
        if report:
            report(min(1, (now() - began) / seconds) if seconds > 0 else 1)

    return method._replace(end=began + seconds, progress=by_the_clock if report else None)


def _untimed(
    depth: object, samples: object, seed: int | None, progress: Progress, when: str | None, best: Aim
) -> Method:
    if progress is not None and not callable(progress):
        raise faults.bad_progress()
    if when is not None or best is not None:
        _check_question(when, best, samples)
    deepest = None if depth is None else whole_number("depth", depth, 0, limits.EXPLOSION_DEPTH)
    if samples is None:
        return Method(deepest, None, None, progress, when, best)
    if depth is not None:
        raise faults.depth_with_samples()
    count = whole_number("samples", samples, 1, limits.REPEATS)
    return Method(None, count, new_seed() if seed is None else seed, progress, when)


def _check_question(when: object, best: object, samples: object) -> None:
    from dicewright.core.catalogue import asking

    if when is not None and not isinstance(when, str):
        raise asking.condition_not_text(repr(when))
    if best not in (None, "max", "min"):
        raise asking.bad_aim(repr(best))
    if best and samples is not None:
        raise asking.best_with_samples()
