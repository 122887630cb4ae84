"""The problems of a file, each at a place in that file. Those of the files that it uses stand where it names them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from dicewright.analysis.validation import deep_faults
from dicewright.core.codes import Severity
from dicewright.core.problems import Fault, noting
from dicewright.core.spans import Span
from dicewright.editing.analyses import Analysis, guarded
from dicewright.editing.extents import Extent, TextEdit
from dicewright.editing.project import Project
from dicewright.editing.spots import table_files
from dicewright.loading.files import locate
from dicewright.loading.nodes import Scalar
from dicewright.loading.shape import items

_FIRST_LINE = re.compile(r"^[ \t\ufeff]*+([^\s#][^\r\n]*)", re.M)


class QuickFix(NamedTuple):
    title: str
    edits: list[TextEdit]


class Related(NamedTuple):
    """The place in another file where a problem really lies."""

    extent: Extent
    message: str


class Diagnostic(NamedTuple):
    extent: Extent
    severity: Severity
    code: str
    message: str
    hint: str | None
    fixes: list[QuickFix]
    related: list[Related]


def problems(project: Project, path: str) -> list[Diagnostic]:
    """What loading and checking find, in the order of the file."""
    analysis = project.analysis(path)
    return _diagnostics(project, analysis, analysis.faults)


def lasting_problems(project: Project, analysis: Analysis) -> list[Diagnostic]:
    """Those of an older analysis whose text has not been typed over, where it stands now."""
    lasting = (fault for fault in analysis.faults if not fault.span or project.untouched(fault.span))
    return _diagnostics(project, analysis, lasting)


def deep_problems(project: Project, path: str) -> list[Diagnostic]:
    """Holes, what is never reached, and failing examples. It can take seconds, and raises TimeIsUp at a deadline."""
    analysis = project.analysis(path)
    return _diagnostics(project, analysis, analysis.derived(_deep_faults))


def known_problems(project: Project, path: str) -> list[Diagnostic]:
    """The `problems`, and the `deep_problems` if they have been worked out for the present texts."""
    analysis = project.analysis(path)
    return _diagnostics(project, analysis, [*analysis.faults, *(analysis.already(_deep_faults) or ())])


def _deep_faults(analysis: Analysis) -> list[Fault]:
    faults: list[Fault] = []
    if analysis.role == "ruleset" and analysis.rules:
        with guarded(faults):
            deep_faults(analysis.rules, faults)
    known = set(map(_identity, analysis.faults))
    return [fault for fault in faults if _identity(fault) not in known]


def _identity(fault: Fault) -> object:
    place = (fault.span.source.name, fault.span.start) if fault.span else fault.file
    return place, fault.code, fault.message


def _diagnostics(project: Project, analysis: Analysis, faults: Iterable[Fault]) -> list[Diagnostic]:
    unique: dict[object, Fault] = {}
    for fault in faults:
        unique.setdefault(_identity(fault), fault)
    placer = _Placer(project, analysis)
    shown: dict[tuple[Extent, str], Diagnostic] = {}  # two on one line of a base would read the same
    for each in filter(None, map(placer.diagnostic, unique.values())):
        shown.setdefault((each.extent, each.message), each)
    return sorted(shown.values(), key=lambda each: each.extent)


class _Placer:
    def __init__(self, project: Project, analysis: Analysis) -> None:
        self.project, self.analysis = project, analysis
        self.namings: dict[str, Span] | None = None

    def diagnostic(self, fault: Fault) -> Diagnostic | None:
        """None if its place has been typed over since."""
        file = fault.span.source.name if fault.span else fault.file
        message, related = fault.message, []
        if file is None:
            span = self.first_line()
        elif (key := self.project.key(file)) == self.analysis.path:
            span = fault.span or self.first_line()
        else:
            span = self.naming(key)
            message = f"in {fault.span.place if fault.span else PurePath(file).name}: {message}"
            if real := self.project.extent(fault.span) if fault.span else None:
                related.append(Related(real, fault.message))
        extent = self.project.extent(_visible(span))
        hint = None if fault.hint is None else str(fault.hint)
        return extent and Diagnostic(extent, fault.severity, fault.code, message, hint, self.fixes(fault), related)

    def fixes(self, fault: Fault) -> list[QuickFix]:
        """None of them changes a bundled ruleset from another file."""
        found = []
        for title, span, replacement in fault.all_rewrites():
            extent = self.project.extent(span)
            if extent and (extent.path == self.analysis.path or not self.project.is_bundled(extent.path)):
                elsewhere = "" if extent.path == self.analysis.path else f" in {PurePath(extent.path).name}"
                found.append(QuickFix(title + elsewhere, [TextEdit(extent, replacement)]))
        return found

    def first_line(self) -> Span:
        """The first that is no comment."""
        line = _FIRST_LINE.search(self.analysis.source.text)
        return Span(self.analysis.source, *(line.span(1) if line else (0, 0)))

    def naming(self, file: str) -> Span:
        if self.namings is None:
            self.namings = self._namings()
        return self.namings.get(file) or self.first_line()

    def _namings(self) -> dict[str, Span]:
        """Loading goes depth first, so a file that is not named here came in by the last one that is."""
        named = dict(reversed(list(self._named_files())))
        namings: dict[str, Span] = {}
        latest = None
        for method, path, _ in self.analysis.dependencies:
            if method == "read" and (latest := named.get(key := self.project.key(path), latest)):
                namings.setdefault(key, latest)
        return named | namings

    def _named_files(self) -> Iterator[tuple[str, Span]]:
        root, folder = self.analysis.root, PurePath(self.analysis.path).parent
        if root is None:
            return
        for node in (*items(root.get("extends")), *items(root.get("ruleset"))):
            with noting([]):
                if isinstance(node, Scalar):
                    yield self.project.key(locate(self.project.host, node.text, folder)), node.span
        for node in table_files(root):
            with noting([]):
                yield self.project.key(folder / node.text.strip().replace("\\", "/")), node.span


def _visible(span: Span) -> Span:
    """An empty stretch takes in a character beside it, and one of many lines is cut to its first."""
    source, start, end = span
    if lines := span.text.splitlines():
        return Span(source, start, start + len(lines[0].rstrip())) if lines[1:] and lines[0].strip() else span
    if source.text[end : end + 1].strip():
        return Span(source, start, end + 1)
    return Span(source, start - 1, end) if source.text[max(0, start - 1) : start].strip() else span
