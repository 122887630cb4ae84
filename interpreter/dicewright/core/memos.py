"""Work that one loading of a file may take over from the last, when the file is loaded at every keystroke."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class LoadMemo:
    """It keeps only what was asked of it, so a chain of them does not grow."""

    def __init__(self) -> None:
        self.kept: dict[Hashable, Any] = {}

    @contextmanager
    def in_use(self, earlier: "LoadMemo | None" = None) -> Iterator[None]:
        token = _memos.set((self, earlier or self))
        try:
            yield
        finally:
            _memos.reset(token)


_memos: ContextVar[tuple[LoadMemo, LoadMemo] | None] = ContextVar("memos", default=None)


def is_remembering() -> bool:
    return _memos.get() is not None


def remembered(work: Callable[..., _Result], *arguments: Hashable) -> _Result:
    """The result of a pure function, which nobody may change."""
    if not (memos := _memos.get()):
        return work(*arguments)
    (own, earlier), key = memos, (work, *arguments)
    if key not in own.kept:
        own.kept[key] = earlier.kept[key] if key in earlier.kept else work(*arguments)
    return own.kept[key]
