"""The server's process: its streams, its threads' stacks, and its end."""

import logging
import os
import sys
import threading
from contextlib import suppress
from typing import BinaryIO, NoReturn

from dicewright.lsp.protocol import bodies
from dicewright.lsp.proving import STACK_BYTES
from dicewright.lsp.server import RulesServer

_SWITCH_SECONDS = 0.0005  # a thread waits this long for the interpreter after every call to the system


class _Pipe:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._lock = threading.Lock()

    def write(self, data: bytes) -> None:
        try:
            with self._lock:
                self._stream.write(data)
                self._stream.flush()
        except OSError:
            _end(1)

    def close(self) -> None:
        """Lets a message that is being written go out whole."""
        self._lock.acquire(timeout=1)


def serve() -> NoReturn:
    incoming, outgoing = _take_streams()
    logging.basicConfig(stream=sys.stderr, format="%(levelname)s: %(message)s")
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it takes every refusal for a failure
    sys.setswitchinterval(_SWITCH_SECONDS)
    threading.stack_size(STACK_BYTES)
    server = RulesServer()
    server.protocol.set_writer(_Pipe(outgoing))
    server.warm_up()
    listener = threading.Thread(target=_listen, args=(server, incoming), daemon=True)
    listener.start()
    with suppress(KeyboardInterrupt):
        listener.join()
    _end(1)


def _take_streams() -> tuple[BinaryIO, BinaryIO]:
    """From here on, whatever is printed goes to standard error, and nothing else can read a message."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(sys.stderr.fileno(), 1)
    sys.stdout = sys.stderr
    return incoming, outgoing


def _listen(server: RulesServer, incoming: BinaryIO) -> None:
    try:
        with suppress(OSError):
            for body in bodies(incoming):
                server.receive(body)
    except SystemExit as ending:
        _end(1 if ending.code else 0)


def _end(status: int) -> NoReturn:
    """At once: nothing is unsaved, and the other threads may be deep in their work."""
    os._exit(status)
