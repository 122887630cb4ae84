"""The time by which the current call of the API must end. Each thread and task has its own.

Work that can run long calls `checkpoint` every few milliseconds, most of it by way of a `Budget` or a `Run`.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class TimeIsUp(Exception):
    """It is no `Fault`, so that nothing notes it and carries on, and no cache keeps it."""


@contextmanager
def within(seconds: float) -> Iterator[None]:
    token = _deadline.set(min(_deadline.get(), monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def now() -> float:
    """On a clock that all the processes of the computer share."""
    return monotonic()


def seconds_left() -> float:
    """Infinite if there is no deadline."""
    return _deadline.get() - monotonic()


def checkpoint() -> None:
    if monotonic() > _deadline.get():
        raise TimeIsUp
