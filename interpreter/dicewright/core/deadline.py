"""The time by which the current call of the API must end. Each thread and task has its own.

Work that can run long calls `checkpoint` every few milliseconds, most of it by way of a `Budget` or a `Run`.
A checkpoint only compares the clock with one number, whether or not the work is `supervised`.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from time import monotonic

_SUPERVISION_SECONDS = 0.001


class TimeIsUp(Exception):
    """It is no `Fault`, so that nothing notes it and carries on, and no cache keeps it."""


class Cancelled(BaseException):
    """Nobody wants the answer any more. Unlike at a deadline, nothing may make do with a part of it."""


class _Alarm:
    """`due` is when a checkpoint next has something to do."""

    __slots__ = ("deadline", "due", "supervisor")

    def __init__(self, deadline: float, supervisor: Callable[[], None] | None) -> None:
        self.deadline, self.supervisor = deadline, supervisor
        self.due = -math.inf if supervisor else deadline

    def ring(self) -> None:
        if self.supervisor:
            self.supervisor()
        if (time := monotonic()) > self.deadline:
            raise TimeIsUp
        self.due = min(self.deadline, time + _SUPERVISION_SECONDS)


_NEVER = _Alarm(math.inf, None)
_alarm = ContextVar("alarm", default=_NEVER)


def within(seconds: float) -> AbstractContextManager[None]:
    return _under(seconds, None)


def supervised(supervisor: Callable[[], None]) -> AbstractContextManager[None]:
    """Checkpoints call the supervisor, at most once a millisecond. It may hold the work up, or raise Cancelled."""
    return _under(math.inf, supervisor)


@contextmanager
def _under(seconds: float, supervisor: Callable[[], None] | None) -> Iterator[None]:
    outer = _alarm.get()
    token = _alarm.set(_Alarm(min(outer.deadline, monotonic() + seconds), supervisor or outer.supervisor))
    try:
        yield
    finally:
        _alarm.reset(token)


def now() -> float:
    """On a clock that all the processes of the computer share."""
    return monotonic()


def seconds_left() -> float:
    """Infinite if there is no deadline."""
    return _alarm.get().deadline - monotonic()


def checkpoint() -> None:
    if monotonic() > _alarm.get().due:
        _alarm.get().ring()
