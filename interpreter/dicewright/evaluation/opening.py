"""Opens a ruleset: reads its files and checks them, or takes the checked ruleset from a cache.

A checked ruleset lists all that the file system was asked on the way, and is used again only if the answers still hold.
"""

import copyreg
import pickle
from contextlib import suppress
from io import BytesIO
from pathlib import PurePath
from typing import Any, NamedTuple

from dicewright.checking.rules import Rules
from dicewright.checking.symbols import Reference, Symbol
from dicewright.core.collector import without_collector
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault, noting
from dicewright.core.resources import Cache
from dicewright.core.spans import Span
from dicewright.loading.filesystem import Dependency, FileSystem, Recording, still_hold
from dicewright.loading.nodes import Entry, is_broken

_LARGEST_ENTRY = 12_000_000  # bytes. Pickling takes some ten times as much memory


class Opened(NamedTuple):
    """`rules` is None if the files could not be read at all."""

    rules: Rules | None
    faults: list[Fault]
    dependencies: list[Dependency]

    @property
    def paths(self) -> list[PurePath]:
        """The files that were read or tried, the ruleset's own first."""
        return list(dict.fromkeys(each.path for each in self.dependencies if each.method == "read"))


class _PacedBytes(BytesIO):
    """Pickle reads and writes in frames of 64 kB, which gives a moment to keep the deadline."""

    def read(self, size: int | None = -1) -> bytes:
        checkpoint()
        return super().read(size)

    def write(self, frame: Any) -> int:
        checkpoint()
        if self.tell() > _LARGEST_ENTRY:
            raise OverflowError
        return super().write(frame)


def _as_plain_tuple(named: tuple[object, ...]) -> tuple[Any, ...]:
    return tuple.__new__, (type(named), tuple(named))


class _Pickler(pickle.Pickler):
    """Half of a ruleset's objects are these named tuples, which load quicker without their own `__new__`."""

    dispatch_table = copyreg.dispatch_table | dict.fromkeys((Span, Entry, Reference, Symbol), _as_plain_tuple)


def open_rules(files: FileSystem, path: PurePath, cache: Cache) -> Opened:
    with without_collector():
        return _open(files, path, cache)


def _open(files: FileSystem, path: PurePath, cache: Cache) -> Opened:
    key = f"ruleset {path} {files.real_path(path)}"
    if entry := cache.read(key):
        dependencies, payload = pickle.loads(entry)
        if still_hold(dependencies, files):
            rules, faults = pickle.load(_PacedBytes(payload))
            return Opened(rules, faults, dependencies)
    opened = check_rules(files, path)
    if opened.rules is not None:
        with suppress(RecursionError, OverflowError):  # too deep or too large to save is only slower
            _Pickler(pickled := _PacedBytes()).dump((opened.rules, opened.faults))
            cache.write(key, pickle.dumps((opened.dependencies, pickled.getvalue())))
    return opened


def check_rules(files: FileSystem, path: PurePath) -> Opened:
    """Running out of time or of stack is no fault of the files: it passes through here, and so is never kept."""
    first = latest = _check_without(files, path, [])
    misfits: list[Fault] = []
    while latest and (errors := [fault for fault in latest.faults if fault.severity == "error"]):
        bundled = latest.rules.model.bundled_files if latest.rules else ()
        if not all(error.span and error.span.source.name in bundled for error in errors):
            break
        misfits += errors
        latest = _check_without(files, path, misfits)
    assert first
    return latest if latest and not any(fault.severity == "error" for fault in latest.faults) else first


def _check_without(files: FileSystem, path: PurePath, misfits: list[Fault]) -> Opened | None:
    """`misfits` are the errors of earlier tries, in the bundled bases. None if they cannot all be left out."""
    from dicewright.checking.ruleset import check_ruleset
    from dicewright.evaluation.defaults import settle_defaults
    from dicewright.loading.layers import gather
    from dicewright.loading.losses import without_consequences
    from dicewright.loading.misfits import leave_out_misfits
    from dicewright.loading.ruleset import build_model

    recording, rules, layers = Recording(files), None, []
    faults: list[Fault] = []
    with noting(faults):
        layers = gather(recording, path, faults)
        if misfits and leave_out_misfits(layers, misfits, faults) < len(misfits):
            return None
        rules = settle_defaults(check_ruleset(build_model(layers, faults), faults), faults)
    losses = [loss for layer in layers for loss in layer.file.document.losses]
    lacks_a_base = any(is_broken(layer.file.root.get("extends")) for layer in layers if layer.file.document.losses)
    return Opened(rules, without_consequences(faults, losses, lacks_a_base), recording.dependencies)
