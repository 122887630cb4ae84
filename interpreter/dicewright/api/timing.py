"""Shares out the time of a question that must be answered within it: first to the exact solve, then to samples.

The solve has most of it, since an estimate from a quarter of the samples is only twice as rough.
"""

from dicewright.api.methods import Method
from dicewright.checking.routine import Routine
from dicewright.core import limits
from dicewright.core.deadline import now
from dicewright.core.problems import Fault

_FOR_SOLVING = 0.75
_FOR_ONE_CELL = 2 / 3  # of what is left for solving: the first cell may do the work of all, or be the only hard one
_FOR_SAMPLING = 0.95  # the rest is for counting them


def can_be_estimated(method: Method, script: Routine) -> bool:
    return method.end is not None and not (method.best and script.chooses)


def calls_for_estimate(fault: Fault) -> bool:
    return fault.code in ("too-large", "timeout")


def for_solving(method: Method) -> Method:
    return _with_share(method, _FOR_SOLVING)


def for_solving_one_cell(method: Method) -> Method:
    return _with_share(method, _FOR_ONE_CELL)


def for_sampling(method: Method, cells: int = 1) -> Method:
    """For the first of so many cells."""
    is_late = cells > 1 and method.end is not None and now() > method.end
    samples = 1 if is_late else method.samples or limits.REPEATS
    return _with_share(method, _FOR_SAMPLING / cells)._replace(samples=samples, best=None)


def _with_share(method: Method, share: float) -> Method:
    if method.end is None:
        return method
    return method._replace(end=(began := now()) + share * max(0, method.end - began))
