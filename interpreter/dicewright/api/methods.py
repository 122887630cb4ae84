"""How a question of odds is to be answered."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from dicewright.api.calls import whole_number
from dicewright.core import limits
from dicewright.core.catalogue import api as faults
from dicewright.evaluation.run import new_seed

Progress = Callable[[float], None] | None
Aim = Literal["max", "min"] | None


class Method(NamedTuple):
    """Exactly, with explosions cut at a `depth`, or from `samples`; among the cases `when` a condition holds; and
    under the `best` play."""

    depth: int | None
    samples: int | None
    seed: int | None
    progress: Progress
    when: str | None = None
    best: Aim = None
    finds_example: bool = True  # of the dice that lead to a fault


def checked_method(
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
