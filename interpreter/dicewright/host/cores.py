"""Maps a function over jobs on every core, with the results and the first fault that one core would give.

This process works through the jobs from the first. Once they have shown that they are long, it starts a worker for
each other core (workers.py), and all take jobs from the one queue. Whatever a worker leaves undone, for any reason, is
done here. So nothing depends on there being workers, and under Pyodide there are none.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from dicewright.core.deadline import checkpoint
from dicewright.core.problems import DicewrightError, Fault

if TYPE_CHECKING:
    from dicewright.host.workers import Crew

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")
Progress = Callable[[float], None] | None

CAP = "DICEWRIGHT_CORES"
PATIENCE = 0.3  # seconds of work before workers are thought of
WORTH_WORKERS = 0.6  # seconds of work that must be foreseen

_cores_are_taken: ContextVar[bool] = ContextVar("cores_are_taken", default=False)


def usable_cores() -> int:
    """Those that this process may run on, and no more than `DICEWRIGHT_CORES`."""
    if sys.platform in ("emscripten", "wasi"):
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        return max(1, min(cores, int(os.environ[CAP])))
    except (KeyError, ValueError):
        return cores


@contextmanager
def on_all_cores(
    function: Callable[[_Job, Progress], _Result], jobs: Sequence[_Job], progress: Progress = None
) -> Iterator[Iterator[_Result]]:
    """Gives `function(job, progress)` for each job, in order. A job's fault is raised in its turn.

    Leaving the block, early or not, ends the workers. The function and the jobs are pickled once, together, perhaps in
    the middle of a job. So a job's result must not depend on which jobs were done before it, and must hold nothing of
    theirs that it changed. Any of their objects that a result holds, such as a character or a source, comes back as
    itself and not as a copy.

    A long job should report the part of it that is done, if it is given a `progress`, so that workers can start
    meanwhile. The `progress` of the whole is called only in the caller's thread.
    """
    schedule = _Schedule(function, jobs, progress)
    try:
        yield schedule.results()
    finally:
        if schedule.crew:
            schedule.crew.close()


def attempt(function: Callable[[_Job, Progress], _Result], job: _Job, progress: Progress) -> _Result | Exception:
    try:
        return function(job, progress)
    except (Fault, DicewrightError) as fault:
        return fault


class _Schedule(Generic[_Job, _Result]):
    def __init__(self, function: Callable[[_Job, Progress], _Result], jobs: Sequence[_Job], progress: Progress) -> None:
        self.function, self.jobs, self.progress = function, jobs, progress
        self.crew: Crew | None = None
        self.spare_cores = usable_cores() - 1 if len(jobs) > 1 else 0
        self.began = monotonic()
        self.next_look = self.began + PATIENCE
        self.done_here = 0
        self.latest_seconds = 0.0, 0.0  # of the last two jobs: in a sweep, they often grow longer
        self.reported = 0.0

    def results(self) -> Iterator[_Result]:
        ahead: dict[int, object] = {}  # the outcomes of jobs that were done before their turn
        for turn in range(len(self.jobs)):
            while turn not in ahead:
                self._report(0)
                checkpoint()
                place = self.crew.take(turn) if self.crew else turn
                if place is not None:
                    ahead[place] = self._do(place)
                elif self.crew:
                    ahead |= self.crew.collect()
            if isinstance(outcome := ahead.pop(turn), Exception):
                raise outcome
            yield cast(_Result, outcome)

    def _do(self, place: int) -> object:
        """Its result, or what it raised: the job may be ahead of its turn. What `progress` raises does not wait."""
        is_reporting = False

        def report(part: float) -> None:
            nonlocal is_reporting
            had_crew, is_reporting = self.crew, True
            self._report(part, under_way=1)
            is_reporting = False
            if self.crew is not had_crew:
                _cores_are_taken.set(True)

        is_watched = self.progress or self.spare_cores
        token = _cores_are_taken.set(_cores_are_taken.get() or self.crew is not None)
        began = monotonic()
        try:
            return attempt(self.function, self.jobs[place], report if is_watched else None)
        except Exception as failure:
            if is_reporting:
                raise
            return failure
        finally:
            _cores_are_taken.reset(token)
            self.done_here += 1
            self.latest_seconds = self.latest_seconds[1], monotonic() - began

    def _report(self, part: float, under_way: int = 0) -> None:
        if self.progress:
            done = self.done_here + (self.crew.done if self.crew else 0)
            self.reported = max(self.reported, min(1, (done + part) / len(self.jobs)))
            self.progress(self.reported)
        if self.spare_cores and (now := monotonic()) >= self.next_look:
            self.next_look = now + PATIENCE / 4
            self._start_workers_if_they_pay(now - self.began, self.done_here + under_way)

    def _start_workers_if_they_pay(self, seconds: float, begun: int) -> None:
        left, job_seconds = len(self.jobs) - begun, max(seconds / max(1, begun), min(self.latest_seconds))
        if _cores_are_taken.get():  # by the workers of a schedule that this is one job of
            return
        if left and left * job_seconds >= WORTH_WORKERS:
            from dicewright.host.workers import start_crew

            self.crew = start_crew(self.function, self.jobs, begun, job_seconds, min(left, self.spare_cores))
            self.spare_cores = 0
