"""A cache that starts with what the build compiled, and whose new entries the page passes on to its other workers."""

from pathlib import Path

from dicewright.core.digests import blake2b
from dicewright.host.cache import MemoryCache


class RelayedCache:
    """`fresh` has the entries that were written here and have not yet been handed to the page."""

    def __init__(self, shipped: Path) -> None:
        self._shipped = shipped
        self.entries = MemoryCache()
        self.fresh: dict[str, bytes] = {}

    def read(self, key: str) -> bytes | None:
        path = self._path(key)
        return self.entries.read(key) or (path.read_bytes() if path.is_file() else None)

    def write(self, key: str, payload: bytes) -> None:
        self.entries.write(key, payload)
        self.fresh[key] = payload

    def ship(self) -> None:
        """For the build."""
        self._shipped.mkdir(parents=True, exist_ok=True)
        for key, payload in self.fresh.items():
            self._path(key).write_bytes(payload)

    def _path(self, key: str) -> Path:
        return self._shipped / blake2b(key.encode(errors="backslashreplace"), digest_size=16).hexdigest()
