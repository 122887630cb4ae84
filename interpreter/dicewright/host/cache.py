"""Where compiled things are kept. A missing, stale, damaged or read-only cache changes no answer."""

import os
import sys
from _thread import allocate_lock
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from dicewright.core import resources
from dicewright.core.digests import blake2b
from dicewright.core.recency import with_newest

_MOST_FILES = 200
_MOST_IN_MEMORY = 16
_SUM_BYTES = 16
_LATER_LAYERS = ("game", "analysis", "api", "views", "editing", "lsp", "browser", "cli")  # they shape no entry


class DiskCache:
    """The user's own cache folder.

    An entry is named by its key and by a fingerprint of the installed code, and opens with a checksum of the rest.
    """

    def read(self, key: str) -> bytes | None:
        try:
            path = _path(key)
            data = path.read_bytes()
            ours = not hasattr(os, "getuid") or path.stat().st_uid == os.getuid()
        except (OSError, RuntimeError):
            return None
        checksum, payload = data[:_SUM_BYTES], data[_SUM_BYTES:]
        return payload if ours and checksum == _digest(path.name.encode() + payload) else None

    def write(self, key: str, payload: bytes) -> None:
        """Each writer has a draft of its own, so that threads and processes only ever replace whole entries."""
        with suppress(OSError, RuntimeError):
            path = _path(key)
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = path.with_name(f"{os.urandom(8).hex()}-{path.name}")
            try:
                draft.write_bytes(_digest(path.name.encode() + payload) + payload)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
            for old in sorted(path.parent.glob("*.dwcache"), key=os.path.getmtime)[:-_MOST_FILES]:
                old.unlink(missing_ok=True)


class MemoryCache:
    """The few entries that were written last."""

    def __init__(self) -> None:
        self._entries: dict[str, bytes] = {}
        self._lock = allocate_lock()

    def read(self, key: str) -> bytes | None:
        return self._entries.get(key)

    def write(self, key: str, payload: bytes) -> None:
        with self._lock:
            self._entries = with_newest(self._entries, key, payload, _MOST_IN_MEMORY)


def folder() -> Path:
    if chosen := os.environ.get("DICEWRIGHT_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("dicewright", appauthor=False)


def fingerprint(*folders: Path | str) -> bytes:
    """Changes whenever a file in these folders does, at any depth."""
    stamps = sorted(stamp for each in folders for stamp in _stamps(each))
    return _digest(repr((sys.version, stamps)).encode())


def _stamps(folder: Path | str) -> Iterator[tuple[str, int, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file():
                yield entry.path, entry.stat().st_size, entry.stat().st_mtime_ns
            elif entry.is_dir() and entry.name not in ("__pycache__", *_LATER_LAYERS):
                yield from _stamps(entry.path)


@cache
def _installed() -> bytes:
    return fingerprint(resources.PACKAGE, resources.data_folder("grammar"), resources.data_folder("rulesets"))


def _path(key: str) -> Path:
    return folder() / f"{_digest(_installed() + key.encode(errors='backslashreplace')).hex()}.dwcache"


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=_SUM_BYTES).digest()


DISK_CACHE = DiskCache()
resources.keep_compiled_in(DISK_CACHE)
