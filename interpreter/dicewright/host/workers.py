"""The worker processes of cores.py: both ends of their pipes.

A worker is a fresh Python that imports only this package. `multiprocessing` would not do: forking is unsafe beside
threads, and spawning runs the user's script again. A worker ends when its input closes, so none outlives its parent.

Each worker is sent the function and all the jobs, and then one batch of places at a time by a thread of its own.
Pickle numbers the objects that it writes, alike at both ends, and results name those objects by their numbers.
"""

import io
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from queue import SimpleQueue
from threading import Condition, Thread
from time import monotonic
from typing import IO, Any

from dicewright.host.children import start_python
from dicewright.host.cores import CAP, attempt

_START = "from dicewright.host.workers import serve; serve"
_READY = b"dicewright is ready\n"
_BATCH_SECONDS = 0.1
_BATCHES_AHEAD = 16  # for each process, of the job whose turn it is: their results wait in memory
_WAIT_SECONDS = 0.02
_CLOSING_SECONDS = 5
_LENGTH_BYTES = 8

_Batch = list[bytes | None]  # pickled outcomes, with None for a job that the parent must do itself


def start_crew(
    function: Callable[..., object], jobs: Sequence[object], first: int, job_seconds: float, size: int
) -> "Crew | None":
    """For the jobs from `first` on. None if they cannot be pickled, or if Python is embedded in another program."""
    program = os.path.basename(sys.executable or "").lower()
    if getattr(sys, "frozen", False) or not program.startswith(("python", "pypy")):
        return None
    pickler = pickle.Pickler(work := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    try:
        pickler.dump((function, jobs))
    except (pickle.PicklingError, AttributeError, TypeError, RecursionError):
        return None
    batch = max(1, int(_BATCH_SECONDS / max(job_seconds, 1e-6)))
    crew = Crew(range(first, len(jobs)), batch, size, dict(pickler.memo.copy().values()))
    try:
        with suppress(OSError, RuntimeError, ValueError):  # no more processes or threads are to be had
            for _ in range(size):
                crew.add_worker(work.getvalue())
    except BaseException:
        crew.close()
        raise
    return crew


class Crew:
    """The workers, and the queue of jobs that they share with the caller's thread."""

    def __init__(self, places: range, batch: int, size: int, sent: Mapping[int, object]) -> None:
        self.done = 0  # by workers
        self._waiting = places
        self._batch, self._processes = batch, size + 1
        self._sent = sent
        self._turn = places.start
        self._returned: set[int] = set()  # taken by a worker, and not done
        self._finished: dict[int, bytes] = {}
        self._changed = Condition()
        self._workers: list[subprocess.Popen[bytes]] = []
        self._threads: list[Thread] = []

    def add_worker(self, work: bytes) -> None:
        start = f"{_START}({sys.getrecursionlimit()})"
        worker = start_python(start, environment=os.environ | {CAP: "1"}, is_quiet=True)
        self._workers.append(worker)
        thread = Thread(target=self._feed, args=(worker.stdout, worker.stdin, work), daemon=True)
        thread.start()
        self._threads.append(thread)

    def take(self, turn: int) -> int | None:
        """A job for the caller, which needs the outcome of `turn` next. None if it should `collect`."""
        with self._changed:
            self._turn = turn
            self._changed.notify_all()
            if turn in self._returned:
                self._returned.remove(turn)
                return turn
            if turn in self._finished:
                return None
            return next(iter(self._claim(1)), None)

    def collect(self) -> dict[int, object]:
        """The outcomes that have come in, after a short wait if there are none."""
        with self._changed:
            if not self._finished:
                self._changed.wait(_WAIT_SECONDS)
            finished, self._finished = self._finished, {}
        outcomes = {}
        for place, pickled in finished.items():
            try:
                outcomes[place] = _ResultReader(pickled, self._sent).load()
            except Exception:
                with self._changed:
                    self._returned.add(place)
        return outcomes

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        with self._changed:
            self._waiting = range(0)
            self._changed.notify_all()
        for worker in self._workers:
            worker.wait()
        end = monotonic() + _CLOSING_SECONDS
        for thread in self._threads:
            thread.join(max(0, end - monotonic()))
        for worker, thread in zip_longest(self._workers, self._threads):
            # Another process, such as the console that Windows starts for a worker, may keep its pipes open. Its
            # thread is then left waiting, and closing a pipe would wait for that.
            if not (thread and thread.is_alive()):
                with suppress(OSError), worker:  # closes its pipes
                    pass

    def _claim(self, most: int) -> range:
        """Batches shrink towards the end, so that all finish together."""
        if self._waiting.start - self._turn > _BATCHES_AHEAD * self._batch * self._processes:
            return range(0)
        count = max(1, min(most, len(self._waiting) // (2 * self._processes)))
        claimed, self._waiting = self._waiting[:count], self._waiting[count:]
        return claimed

    def _next_batch(self) -> range:
        with self._changed:
            while not (places := self._claim(self._batch)) and self._waiting:
                self._changed.wait()
            return places

    def _feed(self, source: IO[bytes], sink: IO[bytes], work: bytes) -> None:
        places = range(0)
        try:
            _send(sink, work)
            if not any(line.endswith(_READY) for line in source):  # Python's start-up may print, too
                return
            while places := self._next_batch():
                _send(sink, pickle.dumps(places))
                self._note(places, pickle.loads(_receive(source)))
        except Exception:  # the worker is gone
            self._note(places, [None] * len(places))

    def _note(self, places: range, batch: _Batch) -> None:
        with self._changed:
            for place, pickled in zip(places, batch, strict=True):
                if pickled is None:
                    self._returned.add(place)
                else:
                    self._finished[place] = pickled
                    self.done += 1
            self._changed.notify_all()


class _ResultReader(pickle.Unpickler):
    def __init__(self, pickled: bytes, sent: Mapping[int, object]) -> None:
        super().__init__(io.BytesIO(pickled))
        self.sent = sent

    def persistent_load(self, number: int) -> object:
        return self.sent[number]


class _ResultWriter(pickle.Pickler):
    def __init__(self, file: IO[bytes], numbers: Mapping[int, int]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.numbers = numbers  # of the objects that were received, by their ids

    def persistent_id(self, thing: object) -> int | None:
        return self.numbers.get(id(thing))


def _send(sink: IO[bytes], message: bytes) -> None:
    sink.write(len(message).to_bytes(_LENGTH_BYTES) + message)
    sink.flush()


def _receive(source: IO[bytes]) -> bytes:
    length = int.from_bytes(source.read(_LENGTH_BYTES))
    message = source.read(length)
    if not message or len(message) < length:
        raise EOFError
    return message


def serve(recursion_limit: int) -> None:
    """The whole life of a worker."""
    sys.setrecursionlimit(recursion_limit)
    source, sink, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    reader = pickle.Unpickler(io.BytesIO(_receive(source)))
    function, jobs = reader.load()
    received: dict[int, Any] = reader.memo.copy()
    numbers = {id(thing): number for number, thing in received.items()}
    batches: SimpleQueue[range] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                batches.put(pickle.loads(_receive(source)))
        finally:
            os._exit(0)

    def outcome_of(place: int) -> bytes | None:
        try:
            _ResultWriter(pickled := io.BytesIO(), numbers).dump(attempt(function, jobs[place], None))
        except Exception:  # the parent meets it again, with its traceback
            return None
        return pickled.getvalue()

    Thread(target=listen, daemon=True).start()
    sink.write(_READY)
    sink.flush()
    try:
        while True:
            _send(sink, pickle.dumps([outcome_of(place) for place in batches.get()]))
    finally:
        os._exit(1)  # an orderly end would wait for the listener's hold on the input
