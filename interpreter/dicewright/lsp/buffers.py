"""The texts that the client has open, and the places in them as the client counts."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from threading import Condition

from lsprotocol import types

from dicewright.editing.analyses import Analysis
from dicewright.editing.extents import Extent, TextEdit, carried
from dicewright.editing.problems import Diagnostic
from dicewright.editing.project import Project
from dicewright.lsp.positions import LineIndex
from dicewright.lsp.uris import name_in, path_of, uri_of


@dataclass(eq=False)
class Buffer:
    """`problems` were found in `analysis`. `deep` may be older: they move with the text until new ones are found."""

    uri: str
    path: str
    version: int
    lines: LineIndex
    analysis: Analysis | None = None
    problems: list[Diagnostic] = field(default_factory=list)
    deep: list[Diagnostic] = field(default_factory=list)
    published: list[types.Diagnostic] = field(default_factory=list)
    published_version: int | None = None


class OpenBuffers:
    """Only the protocol's thread changes the texts, and it holds `lock` to do so.

    `revision` counts the changes. Work that began and ended at one revision has read one state of the texts.
    """

    def __init__(self, encoding: str, root: str | None) -> None:
        self.encoding = encoding
        self.root = root
        self.project = Project(disk=True)
        self.lock = Condition()
        self.revision = 0
        self.by_uri: dict[str, Buffer] = {}
        self._by_path: dict[str, Buffer] = {}

    def live(self) -> list[Buffer]:
        """The latest to be touched comes first. Of two that are one file through a link, only that one counts."""
        with self.lock:
            shown = self._by_path
            twins = [each for each in self.by_uri.values() if each is not shown[each.path]]
            return [*reversed(shown.values()), *filter(self.is_live, twins)]

    def is_live(self, buffer: Buffer) -> bool:
        return self._by_path[buffer.path].lines.text == buffer.lines.text

    def open(self, uri: str, version: int, text: str) -> None:
        path = self.project.key(path_of(uri) or self._stand_in(uri))
        self.by_uri[uri] = buffer = Buffer(uri, path, version, LineIndex(text, self.encoding))
        self.touch(buffer)

    def change(self, buffer: Buffer, version: int, changes: Iterable[types.TextDocumentContentChangeEvent]) -> None:
        for change in changes:
            old, new = buffer.lines.text, change.text
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = buffer.lines.offsets(change.range)
                new = old[:start] + change.text + old[end:]
            buffer.lines = LineIndex(new, self.encoding)
            buffer.deep = [moved for each in buffer.deep if (moved := _moved(each, old, new))]
        buffer.version = version
        self.touch(buffer)

    def close(self, buffer: Buffer) -> None:
        del self.by_uri[buffer.uri]
        self._by_path.pop(buffer.path)
        self.project.drop(buffer.path)
        self.revision += 1
        for twin in self.by_uri.values():
            if twin.path == buffer.path:
                self.touch(twin)
        if not self.by_uri:
            self.project = Project(disk=True)

    def touch(self, buffer: Buffer) -> None:
        """Make its text the one that the project reads."""
        self._by_path.pop(buffer.path, None)
        self._by_path[buffer.path] = buffer
        self.project.put(buffer.path, buffer.lines.text)
        for other in self.by_uri.values():  # a fix may be an edit of this file
            other.deep = [each._replace(fixes=[]) for each in other.deep]
        self.revision += 1

    def forget(self, path: str) -> None:
        """An analysis that was under way as its file closed may have been kept."""
        with self.lock:
            if path not in self._by_path:
                self.project.drop(path)

    def opened_as(self, path: str) -> Buffer | None:
        return self._by_path.get(path)

    def _stand_in(self, uri: str) -> str:
        """A buffer that is no file lies in the workspace's folder, so that it can extend the files there."""
        folder = path_of(self.root or "") or os.path.abspath(os.curdir)
        paths = (os.path.join(folder, f"{name_in(uri)} (unsaved {number})") for number in count(1))
        return next(path for path in paths if self.project.key(path) not in self._by_path)


def _moved(problem: Diagnostic, old: str, new: str) -> Diagnostic | None:
    path, start, end = problem.extent
    new_start, new_end = carried(start, old, new), carried(end, old, new)
    if new_start is None or new_end is None:
        return None
    if new[new_start:new_end] != old[start:end]:
        new_start = new_end - (end - start)  # something may have been typed just before it
    if new[new_start:new_end] != old[start:end]:
        return None
    return problem._replace(extent=Extent(path, new_start, new_end))


class Locator:
    """Says where extents are, for one answer about one buffer. It reads each other file once."""

    def __init__(self, buffers: OpenBuffers, buffer: Buffer) -> None:
        self._buffers = buffers
        self._open = {buffer.path: buffer}
        self._uris: dict[str, str] = {}
        self._lines: dict[str, LineIndex] = {}
        root = buffers.root
        self._known = [*([f"{root.rstrip('/')}/"] if root else []), buffer.uri]

    def buffer(self, path: str) -> Buffer | None:
        return self._open.get(path) or self._buffers.opened_as(path)

    def uri(self, path: str) -> str:
        if buffer := self.buffer(path):
            return buffer.uri
        if path not in self._uris:
            self._uris[path] = uri_of(path, self._known, self._buffers.project.key)
        return self._uris[path]

    def range(self, extent: Extent) -> types.Range:
        path, start, end = extent
        if buffer := self.buffer(path):
            return buffer.lines.range(start, end)
        if path not in self._lines:
            self._lines[path] = LineIndex(self._buffers.project.text(path), self._buffers.encoding)
        return self._lines[path].range(start, end)

    def location(self, extent: Extent) -> types.Location:
        return types.Location(self.uri(extent.path), self.range(extent))

    def text_edit(self, edit: TextEdit) -> types.TextEdit:
        return types.TextEdit(self.range(edit.extent), edit.text)
