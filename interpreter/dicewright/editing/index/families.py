"""The files that share a name: those that declare it, and all nearby that build on them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath

from dicewright.core import limits
from dicewright.core.deadline import checkpoint
from dicewright.editing.analyses import Analysis
from dicewright.editing.index.building import index_of
from dicewright.editing.index.occurrences import Identity
from dicewright.editing.project import Project
from dicewright.editing.roles import role_of
from dicewright.host.disk import DISK

YAML_SUFFIXES = (".yaml", ".yml")

Ties = Callable[[Analysis, Identity], Iterable[Identity]]


class Family:
    """It grows until it holds every file that may have one of its `identities`."""

    def __init__(self, project: Project, start: Analysis) -> None:
        self.project = project
        self.members = {start.path: start}
        self.identities: set[Identity] = set()
        self._texts: dict[str, str] = {}  # of the files nearby that are ours
        self._searched: set[PurePath] = set()
        self._consider(list(project.host.texts))
        self._search_beside(start.path)

    def gather(self, identities: Iterable[Identity], ties: Ties = lambda analysis, identity: ()) -> None:
        """`ties` gives what else must go wherever an identity goes."""
        self.identities.update(identities)
        size = None
        while size != (size := (len(self.members), len(self.identities))):
            for member in list(self.members.values()):
                self.identities.update([tied for each in self.identities for tied in ties(member, each)])
            files = {file for member in self.members.values() for file in files_read(self.project, member)}
            self.add_builders(file for file in sorted(files) if self._declares(file))

    def add_builders(self, homes: Iterable[str]) -> None:
        """These files, and all that read one of them. Only a text that names a member is analysed."""
        homes = set(homes)
        for home in sorted(homes):
            self._search_beside(home)
            if self.project.analysis(home).role:
                self.members.setdefault(home, self.project.analysis(home))
        waiting, tried = sorted(homes), set(homes)
        while waiting:
            stem = PurePath(waiting.pop()).stem.lower()
            for path in [path for path, text in self._texts.items() if path not in tried and stem in text]:
                tried.add(path)
                analysis = self.members.get(path) or self.project.analysis(path)
                if not homes.isdisjoint(files_read(self.project, analysis)):
                    self.members[path] = analysis
                    waiting.append(path)

    def _declares(self, file: str) -> bool:
        """Of a ruleset: it or a base does. Of a table's file: it has one of the names."""
        analysis = self.members.get(file) or self.project.analysis(file)
        if analysis.role:
            return any(each.is_declaration for identity in self.identities for each in index_of(analysis).of(identity))
        indexes = map(index_of, self.members.values())
        sources = {each.span.source for index in indexes for wanted in self.identities for each in index.of(wanted)}
        return any(self.project.key(str(source.name)) == file for source in sources)

    def _search_beside(self, path: str) -> None:
        folder = PurePath(path).parent
        if self.project.host.disk and folder not in self._searched and not self.project.is_bundled(path):
            self._searched.add(folder)
            self._consider(_yaml_files_under(folder))

    def _consider(self, paths: Iterable[str]) -> None:
        for path in map(self.project.key, paths):
            checkpoint()
            if path not in self._texts and role_of(text := self.project.text(path)):
                self._texts[path] = text.lower()


def files_read(project: Project, analysis: Analysis) -> set[str]:
    """The file itself, its bases and their table files."""
    return {project.key(each.path) for each in analysis.dependencies if each.method == "read"}


def _yaml_files_under(top: PurePath) -> Iterator[str]:
    """The nearest first."""
    waiting, left = deque([(top, 0)]), limits.SEARCHED_FILES
    while waiting:
        folder, depth = waiting.popleft()
        for name in DISK.names_in(folder) or ():
            checkpoint()
            if (left := left - 1) < 0:
                return
            if name.lower().endswith(YAML_SUFFIXES):
                yield str(folder / name)
            elif depth < limits.SEARCHED_DEPTH and not name.startswith(".") and name != "node_modules":
                waiting.append((folder / name, depth + 1))
