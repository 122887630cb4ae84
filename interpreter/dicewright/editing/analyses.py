"""All that is known of one file at one moment."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import Any, TypeVar

from dicewright.api.calls import api_call
from dicewright.checking.rules import Rules
from dicewright.core.catalogue.limits import nested_too_deeply, out_of_memory
from dicewright.core.deadline import TimeIsUp
from dicewright.core.memos import LoadMemo
from dicewright.core.problems import Fault, noting
from dicewright.core.spans import Source
from dicewright.editing.roles import Role, role_of
from dicewright.evaluation.world import World
from dicewright.loading.files import parse_file
from dicewright.loading.filesystem import Dependency
from dicewright.loading.nodes import Mapping

__all__ = ["Analysis", "Role", "as_stored", "guarded", "role_of"]

_Derived = TypeVar("_Derived")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


@contextmanager
def guarded(faults: list[Fault]) -> Iterator[None]:
    """Work as in a call of the API. Running out of stack or memory is noted as a fault, but TimeIsUp passes through."""
    is_late = False
    with api_call():
        try:
            with noting(faults):
                yield
        except RecursionError:
            faults.append(nested_too_deeply())
        except MemoryError:
            faults.append(out_of_memory())
        except TimeIsUp:
            is_late = True
    if is_late:
        raise TimeIsUp


def as_stored(text: str) -> bytes:
    """Bytes that decode to this very text. Decoding takes off one byte order mark, and YAML passes over another."""
    whole = text if text.isascii() else _HALF_A_CHARACTER.sub("\ufffd", text)
    return whole.encode("utf-8-sig" if text.startswith("\ufeff") else "utf-8")


@dataclass(eq=False)
class Analysis:
    """It never changes, and holds for as long as its `dependencies` do.

    `rules` may have faults. A game's are those of its ruleset, and its `world` has its sheets if they could be read.
    """

    path: str
    role: Role | None
    source: Source
    rules: Rules | None
    world: World | None
    faults: list[Fault]
    dependencies: list[Dependency]
    memo: LoadMemo
    _derived: dict[object, Any] = field(default_factory=dict, init=False)

    @cached_property
    def root(self) -> Mapping | None:
        """The file alone, as it is written: with its chapters, and without its bases."""
        with guarded([]), self.memo.in_use():
            return parse_file(PurePath(self.path), as_stored(self.source.text), [], salvage=True).root
        return None

    def derived(self, derive: Callable[["Analysis"], _Derived]) -> _Derived:
        """What `derive` makes of this analysis, worked out once."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return self._derived[derive]

    def already(self, derive: Callable[["Analysis"], _Derived]) -> _Derived | None:
        """The same, but only if it has been worked out."""
        return self._derived.get(derive)
