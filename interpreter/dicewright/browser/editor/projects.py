"""The page's files as a `Project`, and its extents as the page names them."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple
from weakref import WeakKeyDictionary

from dicewright.browser.desk import Desk
from dicewright.browser.editor.positions import EditorPositions
from dicewright.browser.remote import Request
from dicewright.core.resources import Cache, bundled_rulesets
from dicewright.editing.extents import Extent, TextEdit
from dicewright.editing.project import Project
from dicewright.evaluation.opening import Opened, open_rules
from dicewright.loading.filesystem import Recording

LONGEST_SECONDS = 30  # for any one request

_positions = lru_cache(maxsize=8)(EditorPositions)


class EditorRange(NamedTuple):
    """`start` and `end` are the editor's positions."""

    file: str
    start: int
    end: int


class EditorEdit(NamedTuple):
    range: EditorRange
    text: str


class PageProject(Project):
    def __init__(self, cache: Cache) -> None:
        super().__init__()
        self._cache = cache
        self._decoded: dict[str, str] = {}
        self._bundled_names = {self.key(path): name for name, path in bundled_rulesets().items()}

    def follow(self, desk: Desk) -> None:
        if self.host.texts != desk.files:
            for path in self.host.texts.keys() - desk.files.keys():
                self.drop(path)
            for path, data in desk.files.items():
                self.put(path, data)
            self._decoded.clear()

    def text(self, path: str) -> str:
        """It is asked for at every span, so each file is decoded only once."""
        if path not in self._decoded:
            self._decoded[path] = super().text(path)
        return self._decoded[path]

    def path_of(self, file: str) -> str:
        return self.key(bundled_rulesets().get(file, file))

    def offset(self, path: str, position: int) -> int:
        return _positions(self.text(path)).offset(position)

    def range(self, extent: Extent) -> EditorRange:
        path, start, end = extent
        positions = _positions(self.text(path))
        return EditorRange(self._bundled_names.get(path, path), positions.position(start), positions.position(end))

    def edits(self, edits: Iterable[TextEdit]) -> list[EditorEdit]:
        return [EditorEdit(self.range(extent), text) for extent, text in edits]

    def _check(self, files: Recording, path: PurePath) -> Opened:
        return open_rules(files, path, self._cache)


_projects: WeakKeyDictionary[Desk, PageProject] = WeakKeyDictionary()


def opened(request: Request, file: str) -> tuple[PageProject, str]:
    """The project with the files as they are now, and the file's path in it."""
    desk = request.desk
    if desk not in _projects:
        _projects[desk] = PageProject(desk.cache)
    project = _projects[desk]
    project.follow(desk)
    return project, project.path_of(file)


def opened_at(request: Request, file: str, position: int) -> tuple[PageProject, str, int]:
    project, path = opened(request, file)
    return project, path, project.offset(path, position)
