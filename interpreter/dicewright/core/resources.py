"""The package's own files, and what is compiled from them. Below host/, only this module reads the disk.

It gives the same answers wherever it runs: a user's files never come through it. It spells paths as text, since a
plain roll has no other need of pathlib, which is slow to import.
"""

import os
from functools import cache
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from pathlib import PurePath

PACKAGE = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))


class Cache(Protocol):
    """Bytes by key. It may forget anything at any time, and never fails."""

    def read(self, key: str) -> bytes | None: ...

    def write(self, key: str, payload: bytes) -> None: ...


_compiled: Cache | None = None


def keep_compiled_in(store: Cache) -> None:
    """The host says where the parser's tables last from one run to the next. Until it does, they do not."""
    global _compiled
    _compiled = store


def read_compiled(key: str) -> bytes | None:
    return _compiled.read(key) if _compiled else None


def write_compiled(key: str, payload: bytes) -> None:
    if _compiled:
        _compiled.write(key, payload)


def data_folder(name: str) -> str:
    """A data folder: inside the package when installed, else at the root of the checkout."""
    inside, checkout = os.path.join(PACKAGE, name), os.path.dirname(os.path.dirname(PACKAGE))
    return inside if os.path.isdir(inside) else os.path.join(checkout, name)


def package_text(folder: str, name: str) -> str:
    """A grammar, a schema or a template."""
    with open(os.path.join(data_folder(folder), name), encoding="utf-8") as file:
        return file.read()


@cache
def bundled_rulesets() -> "dict[str, PurePath]":
    from pathlib import Path

    return {path.stem: path for path in sorted(Path(data_folder("rulesets")).glob("*.yaml"))}
