"""The search for holes and failing examples, in a process of its own.

In the server's process, its garbage would take half a second to collect, and hold up every answer meanwhile.
The server sends a job, or None to cancel the one under way. Each job gets one reply, which is None if it was cancelled.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

from dicewright.core.deadline import Cancelled, TimeIsUp, supervised, within
from dicewright.editing.problems import Diagnostic, deep_problems
from dicewright.editing.project import Project
from dicewright.host.children import start_python
from dicewright.host.memory import Texts

STACK_BYTES = 64 << 20  # for the recursion that a call of the API allows. A thread on macOS would get half a megabyte

_START = "from dicewright.lsp import proving; proving.serve()"
_MOST_SECONDS = 60.0
_WAIT_SECONDS = 0.02
_NICENESS = 10


class Prover:
    """The process starts at the first job, and ends with the server. One that dies costs only its job."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: SimpleQueue[Any] = SimpleQueue()

    def prove(self, texts: Texts, path: str, is_unwanted: Callable[[], bool]) -> list[Diagnostic]:
        self._send((texts, path))
        is_cancelled = False
        while True:
            with suppress(Empty):
                reply = self._replies.get(timeout=_WAIT_SECONDS)
                break
            if not is_cancelled and (is_cancelled := is_unwanted()):
                self._send(None)
        if reply is EOFError:
            self._process = None
            raise ChildProcessError("The search for holes has ended without an answer.")
        return reply or []

    def _send(self, message: tuple[Texts, str] | None) -> None:
        if self._process is None:
            self._process = start_python(_START)
            threading.Thread(target=_read_all, args=(self._process.stdout, self._replies.put), daemon=True).start()
        with suppress(OSError):  # the reader finds that it has died
            _write(self._process.stdin, message)


def serve() -> None:
    jobs: SimpleQueue[tuple[Texts, str, threading.Event]] = SimpleQueue()
    latest = threading.Event()

    def receive(message: Any) -> None:
        nonlocal latest
        if message is EOFError:
            os._exit(0)
        latest.set()
        if message:
            jobs.put((message[0], message[1], latest := threading.Event()))

    def work() -> None:
        project = Project(disk=True)
        try:
            while True:
                _write(sys.stdout.buffer, _proved(project, *jobs.get()))
        except Exception:
            sys.excepthook(*sys.exc_info())
        finally:
            os._exit(1)

    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.stack_size(STACK_BYTES)
    threading.Thread(target=work, daemon=True).start()
    with suppress(KeyboardInterrupt):
        _read_all(sys.stdin.buffer, receive)


def _proved(project: Project, texts: Texts, path: str, cancelled: threading.Event) -> list[Diagnostic] | None:
    def supervise() -> None:
        if cancelled.is_set():
            raise Cancelled

    for closed in project.host.texts.keys() - texts.keys():
        project.drop(closed)
    for each, text in texts.items():
        project.put(each, text)
    with suppress(Cancelled, TimeIsUp), supervised(supervise), within(_MOST_SECONDS):
        return deep_problems(project, path)
    return None


def _write(stream: IO[bytes] | None, message: object) -> None:
    assert stream
    pickle.dump(message, stream)
    stream.flush()


def _read_all(stream: IO[bytes], receive: Callable[[Any], None]) -> None:
    """The last message is the class EOFError."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            receive(pickle.load(stream))
    receive(EOFError)
