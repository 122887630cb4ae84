"""When work is done, and on which thread.

The protocol's thread takes in edits, and answers what cannot wait. The checker analyses the open files, and answers the
requests that need an exact analysis. The two share Python's interpreter lock, so the checker stands still at its next
checkpoint while the other is busy. When typing pauses, a third thread has the prover look for holes.

An edit cancels the work under way. But under steady typing a check runs to its end, and those of its problems that
have not been typed over are sent, at the places where they now stand. All that is sent fits the present text.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from threading import Event
from time import monotonic
from typing import NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from dicewright.core.deadline import Cancelled, checkpoint, supervised
from dicewright.editing.analyses import Analysis
from dicewright.editing.problems import Diagnostic, lasting_problems, problems
from dicewright.editing.warming import prepare
from dicewright.lsp.buffers import Buffer, OpenBuffers
from dicewright.lsp.garbage import Sweeper
from dicewright.lsp.proving import Prover

_log = logging.getLogger(__name__)

_SETTLING_SECONDS = 0.015  # the requests that go with a keystroke arrive in this time
_PATIENCE_SECONDS = 0.15  # of problems that are out of date, after which no edit cancels their check
_LEARNING_SECONDS = 1.0  # under steady typing, completion learns of new names this often
_PAUSE_SECONDS = 0.5
_REST_SECONDS = 4.0


class RightOfWay:
    """While one thread has it, the others wait. They do so for a limited time, since they may hold a lock."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._until = seconds, 0.0
        self._is_free = Event()

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._is_free.clear()
        self._until = monotonic() + self._seconds
        try:
            yield
        finally:
            self._until = 0.0
            self._is_free.set()

    def give_way(self) -> None:
        if (seconds := self._until - monotonic()) > 0:
            self._is_free.wait(seconds)


class _Queued(NamedTuple):
    """A request, with the text that its positions are in."""

    buffer: Buffer
    text: str
    answer: Callable[[], object]
    future: Future[object]


class Dispatcher:
    """`publish` is called with the lock held, and is given any problems that are only provisional.

    `outdated` says that a buffer's meaning changed without its text.
    """

    def __init__(
        self,
        buffers: OpenBuffers,
        messages: RightOfWay,
        publish: Callable[[Buffer, list[Diagnostic] | None], None],
        outdated: Callable[[], None],
        polling_seconds: float,
    ) -> None:
        self._buffers, self._lock = buffers, buffers.lock
        self._publish, self._outdated = publish, outdated
        self._polling_seconds = polling_seconds
        self._messages, self._prover = messages, Prover()
        self._requests: deque[_Queued] = deque()
        self._unchecked: list[Buffer] = []
        self._unproved: set[Buffer] = set()
        self._chore: Callable[[], object] | None = None
        self._changed_at = self._next_poll = monotonic()
        self._behind_since: float | None = None
        self._unprepared_since: float | None = None
        self._sweeper, self._is_swept = Sweeper(), True
        self._owes_refresh = False

    # ---- On the protocol's thread

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Around any change to the texts."""
        with self._lock:
            yield
            self._changed_at = monotonic()
            self._unchecked = self._buffers.live()
            self._behind_since = (self._behind_since or self._changed_at) if self._unchecked else None
            self._unproved.intersection_update(self._buffers.by_uri.values())
            self._is_swept, self._chore = False, None
            self._lock.notify_all()

    def look_at_disk(self) -> None:
        with self._lock:
            self._next_poll = 0.0
            self._lock.notify_all()

    def later(self, buffer: Buffer, answer: Callable[[], object]) -> Future[object]:
        """The answer is worked out once the buffer has been checked."""
        future: Future[object] = Future()
        with self._lock:
            self._requests.append(_Queued(buffer, buffer.lines.text, answer, future))
            self._lock.notify_all()
        return future

    def when_idle(self, chore: Callable[[], object]) -> None:
        """It gives way to all else, and is dropped at an edit or for the next chore."""
        with self._lock:
            self._chore = chore
            self._lock.notify_all()

    # ---- The checker

    def run_checker(self) -> None:
        while True:
            with logged():
                self._do_next()

    def _do_next(self) -> None:
        with self._lock:
            while (
                not (self._unchecked or self._requests or self._chore)
                and (seconds := self._next_poll - monotonic()) > 0
            ):
                self._lock.wait(seconds)
            while (seconds := self._changed_at + _SETTLING_SECONDS - monotonic()) > 0 and not self._is_overdue():
                self._lock.wait(seconds)
            revision = self._buffers.revision
            request = next((each for each in self._requests if self._is_ready(each)), None)
            if request:
                self._requests.remove(request)
            buffer, chore = self._unchecked[0] if self._unchecked else None, self._chore
        if request:
            self._answer(request, revision)
        elif buffer:
            self._check(buffer, revision)
        elif chore:
            self._do_chore(chore)
        else:
            self._poll()

    def _is_overdue(self) -> bool:
        return self._behind_since is not None and monotonic() > self._behind_since + _PATIENCE_SECONDS

    def _is_ready(self, request: _Queued) -> bool:
        return request.buffer not in self._unchecked or self._is_obsolete(request)

    def _is_obsolete(self, request: _Queued) -> bool:
        buffer = request.buffer
        is_open = self._buffers.by_uri.get(buffer.uri) is buffer
        return not (is_open and buffer.lines.text == request.text and self._buffers.is_live(buffer))

    def _supervisor(self, is_unwanted: Callable[[], bool]) -> Callable[[], None]:
        def supervise() -> None:
            if not is_unwanted():
                self._messages.give_way()
            if is_unwanted():
                raise Cancelled

        return supervise

    def _is_past(self, revision: int) -> bool:
        return self._buffers.revision != revision

    def _answer(self, request: _Queued, revision: int) -> None:
        """An edit of another file only puts the request back in the queue."""
        future = request.future
        result, refusal = None, None
        supervisor = self._supervisor(lambda: self._is_past(revision) or future.cancelled())
        try:
            with logged(JsonRpcException), supervised(supervisor):
                supervisor()
                result = None if self._is_obsolete(request) else request.answer()
        except JsonRpcException as error:
            refusal = error
        with self._lock, suppress(InvalidStateError):  # it has been cancelled
            if self._is_obsolete(request):
                self._owes_refresh = True
                future.set_exception(JsonRpcException("The file has changed.", types.LSPErrorCodes.ContentModified))
            elif self._is_past(revision):
                self._requests.appendleft(request)
            elif refusal:
                future.set_exception(refusal)
            else:
                future.set_result(result)

    def _check(self, buffer: Buffer, revision: int) -> None:
        project, analysis, found = self._buffers.project, None, []
        cancellable = self._supervisor(lambda: self._is_past(revision))
        with logged(), supervised(self._supervisor(lambda: self._is_past(revision) and not self._is_overdue())):
            is_current = buffer.analysis and project.is_current(buffer.analysis)
            analysis = buffer.analysis if is_current else project.analysis(buffer.path)
        if analysis and buffer.path not in project.prepared:  # until then, there is nothing to answer a hover from
            self._prepare(analysis, self._messages.give_way)
        if analysis and not self._is_past(revision):
            with logged(), supervised(cancellable):
                found = buffer.problems if analysis is buffer.analysis else problems(project, buffer.path)
        self._report(buffer, revision, analysis, found)
        if analysis:
            if self._is_past(revision) and analysis.role and analysis is not buffer.analysis:
                self._report_provisionally(buffer, analysis)
            self._unprepared_since = self._unprepared_since or monotonic()
            must_learn = monotonic() > self._unprepared_since + _LEARNING_SECONDS
            self._prepare(analysis, self._messages.give_way if must_learn else cancellable)
        self._buffers.forget(buffer.path)
        if self._sweeper.is_urgent():
            self._sweeper.collect()

    def _prepare(self, analysis: Analysis, supervisor: Callable[[], None]) -> None:
        with logged(), supervised(supervisor):
            prepare(self._buffers.project, analysis)
            self._unprepared_since = None

    def _report_provisionally(self, buffer: Buffer, analysis: Analysis) -> None:
        revision = self._buffers.revision
        with logged(), supervised(self._supervisor(lambda: self._is_past(revision))):
            found = lasting_problems(self._buffers.project, analysis)
            with self._lock:
                if buffer in self._unchecked and not self._is_past(revision):
                    self._publish(buffer, found)

    def _report(self, buffer: Buffer, revision: int, analysis: Analysis | None, found: list[Diagnostic]) -> None:
        with self._lock:
            if self._is_past(revision):
                return
            self._unchecked.remove(buffer)
            self._behind_since = None
            if analysis is not buffer.analysis:
                self._unproved.add(buffer)
                self._owes_refresh |= buffer.published_version == buffer.version
            buffer.analysis, buffer.problems = analysis, found
            self._lock.notify_all()
            self._publish(buffer, None)
            if self._owes_refresh and not self._unchecked:
                self._owes_refresh = False
                self._outdated()

    def _do_chore(self, chore: Callable[[], object]) -> None:
        """One that gave way to a request is begun again."""
        with (
            suppress(Cancelled),
            supervised(self._supervisor(lambda: self._chore is not chore or bool(self._requests))),
        ):
            with logged(Cancelled):
                checkpoint()
                chore()
            with self._lock:
                if self._chore is chore:
                    self._chore = None

    def _poll(self) -> None:
        """Not every client watches files, and none watches beyond its workspace."""
        self._next_poll = monotonic() + self._polling_seconds
        analyses = [each.analysis for each in self._buffers.live() if each.analysis and each.analysis.role]
        if not all(map(self._buffers.project.is_current, analyses)):
            with self.changing():
                self._buffers.revision += 1

    # ---- The prover

    def run_prover(self) -> None:
        while True:
            with logged():
                self._prove_next()

    def _prove_next(self) -> None:
        with self._lock:
            while (seconds := self._seconds_to_pause()) is None or seconds > 0:
                self._lock.wait(seconds)
            revision = self._buffers.revision
            buffer = next((each for each in self._buffers.live() if each in self._unproved), None)
            if buffer is None:
                self._unproved.clear()
                self._is_swept = True
        if buffer:
            self._prove(buffer, revision)
        else:
            self._sweeper.collect()

    def _seconds_to_pause(self) -> float | None:
        """None while there is nothing to wait for."""
        if self._unchecked or (self._is_swept and not self._unproved):
            return None
        return self._changed_at + (_PAUSE_SECONDS if self._unproved else _REST_SECONDS) - monotonic()

    def _prove(self, buffer: Buffer, revision: int) -> None:
        found = []
        if buffer.analysis and buffer.analysis.role == "ruleset":
            with logged():
                texts = dict(self._buffers.project.host.texts)
                found = self._prover.prove(texts, buffer.path, lambda: self._is_past(revision))
        with self._lock:
            if not self._is_past(revision):
                self._unproved.discard(buffer)
                buffer.deep = found
                self._publish(buffer, None)


@contextmanager
def logged(*passing: type[BaseException]) -> Iterator[None]:
    """Work that fails, or is cancelled, gives nothing."""
    try:
        yield
    except passing:
        raise
    except Cancelled:
        pass
    except Exception:
        _log.exception("Dicewright failed inside. Please report this.")
