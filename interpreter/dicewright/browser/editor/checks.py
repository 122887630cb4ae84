"""What is worked out for a whole file after it has changed."""

from typing import NamedTuple

from dicewright.api.calls import api_call
from dicewright.browser.editor.projects import LONGEST_SECONDS, EditorEdit, EditorRange, PageProject, opened
from dicewright.browser.remote import Request, remote
from dicewright.editing.analyses import Role
from dicewright.editing.highlighting import Colour, highlights
from dicewright.editing.outline import OutlineItem, outline
from dicewright.editing.problems import Diagnostic, QuickFix, deep_problems, known_problems

_MOST_PROBLEMS, _MOST_COLOURS = 100, 50_000


class EditorFix(NamedTuple):
    title: str
    edits: list[EditorEdit]


class EditorProblem(NamedTuple):
    """`origin` is the place in another file where it really lies."""

    range: EditorRange
    severity: str
    message: str
    hint: str | None
    fixes: list[EditorFix]
    origin: EditorRange | None


class FileCheck(NamedTuple):
    """A file with no `role` is neither a ruleset nor a game. `total` takes in the problems that are not listed."""

    role: Role | None
    problems: list[EditorProblem]
    total: int


class EditorHeading(NamedTuple):
    name: str
    sort: str
    range: EditorRange
    children: list["EditorHeading"]


class FileStructure(NamedTuple):
    outline: list[EditorHeading]
    colours: list[tuple[int, int, Colour]]


@remote
def problems(request: Request, file: str, deep: bool) -> FileCheck:
    """With `deep`, holes and failing examples too."""
    project, path = opened(request, file)
    with api_call(LONGEST_SECONDS):
        if deep:
            deep_problems(project, path)
        found = known_problems(project, path)
        listed = [_problem(project, each) for each in found[:_MOST_PROBLEMS]]
        return FileCheck(project.analysis(path).role, listed, len(found))


@remote
def structure(request: Request, file: str) -> FileStructure:
    project, path = opened(request, file)
    with api_call(LONGEST_SECONDS):
        coloured = [(project.range(extent), sort) for extent, sort in highlights(project, path)[:_MOST_COLOURS]]
        headings = [_heading(project, each) for each in outline(project, path)]
        return FileStructure(headings, [(start, end, sort) for (_, start, end), sort in coloured])


def editor_fix(project: PageProject, fix: QuickFix) -> EditorFix:
    return EditorFix(fix.title, project.edits(fix.edits))


def _problem(project: PageProject, problem: Diagnostic) -> EditorProblem:
    fixes = [editor_fix(project, fix) for fix in problem.fixes]
    origin = project.range(problem.related[0].extent) if problem.related else None
    return EditorProblem(project.range(problem.extent), problem.severity, problem.message, problem.hint, fixes, origin)


def _heading(project: PageProject, item: OutlineItem) -> EditorHeading:
    children = [_heading(project, child) for child in item.children]
    return EditorHeading(item.name, item.sort, project.range(item.name_extent), children)
