"""Answers the page's requests, one at a time."""

import json
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from dicewright.api.calls import api_call
from dicewright.browser.desk import Desk
from dicewright.browser.problems import shown_problem
from dicewright.browser.relayed_cache import RelayedCache
from dicewright.browser.remote import Request, function_named
from dicewright.core.problems import DicewrightError, Problem
from dicewright.core.resources import keep_compiled_in

Changes = list[tuple[str, bytes | None]]  # None for a file that is gone


class Reply(NamedTuple):
    """`outcome` is JSON with a `result`, or the `problems` of a refusal, or the `crash` of a bug."""

    outcome: str
    written: Changes
    compiled: Changes


class Responder:
    def __init__(self, shipped: str) -> None:
        self.desk = Desk(RelayedCache(Path(shipped)))

    def receive(self, files: Iterable[tuple[str, bytes | None]], compiled: Iterable[tuple[str, bytes | None]]) -> None:
        """Takes what has changed on the page."""
        for path, data in files:
            if data is None:
                self.desk.files.pop(path, None)
            else:
                self.desk.files[path] = bytes(data)
        for key, payload in compiled:
            if payload is not None:
                self.desk.cache.entries.write(key, bytes(payload))

    def answer(self, name: str, arguments: str, send_report: Callable[[str], None]) -> Reply:
        """A request that fails changes no file."""
        files, before = self.desk.files, dict(self.desk.files)
        request = Request(self.desk, lambda data: send_report(_encoded(data)))
        try:
            with api_call():
                outcome = _encoded({"result": function_named(name)(request, **json.loads(arguments))})
            files.update({path: text.encode() for path, text in files.items() if isinstance(text, str)})
        except Exception as error:
            files.clear()
            files.update(before)
            outcome = _encoded(_failure(error))
        written: Changes = [(path, None) for path in before if path not in files]
        written += [
            (path, data) for path, data in files.items() if isinstance(data, bytes) and data != before.get(path)
        ]
        compiled: Changes = list(self.desk.cache.fresh.items())
        self.desk.cache.fresh.clear()
        return Reply(outcome, written, compiled)


def start(shipped: str) -> Responder:
    """For a process that is the web app's alone, and has no cache on a disk."""
    responder = Responder(shipped)
    keep_compiled_in(responder.desk.cache)
    return responder


def _failure(error: Exception) -> dict[str, object]:
    if isinstance(error, DicewrightError):
        return {"problems": error.problems}
    from traceback import format_exception

    return {"crash": "".join(format_exception(error))}


def _encoded(data: object) -> str:
    return json.dumps(_plain(data), allow_nan=False)


def _plain(data: object) -> object:
    """A named tuple becomes an object. A fraction is rounded, so an exact number must be sent as text."""
    if isinstance(data, Problem):
        return _plain(shown_problem(data))
    if isinstance(data, tuple) and hasattr(data, "_asdict"):
        return _plain(data._asdict())
    if isinstance(data, Mapping):
        return {key: _plain(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_plain, data))
    return float(data) if isinstance(data, Fraction) else data
