"""What is asked for by a key or a button, and waits for an analysis of the files as they are."""

from typing import NamedTuple

from dicewright.api.calls import api_call
from dicewright.browser.editor.checks import EditorFix, editor_fix
from dicewright.browser.editor.projects import LONGEST_SECONDS, EditorEdit, EditorRange, PageProject, opened_at
from dicewright.browser.remote import Request, remote
from dicewright.editing.definition import definition
from dicewright.editing.extents import Extent
from dicewright.editing.fixes import quick_fixes
from dicewright.editing.references import references
from dicewright.editing.rename import rename, renameable

_MARGIN = 80  # characters on each side of an excerpt


class EditorExcerpt(NamedTuple):
    """A place with its line, in three parts."""

    range: EditorRange
    line: int
    before: str
    text: str
    after: str


@remote
def definitions(request: Request, file: str, position: int) -> list[EditorExcerpt]:
    project, path, offset = opened_at(request, file, position)
    with api_call(LONGEST_SECONDS):
        return [_excerpt(project, each) for each in definition(project, path, offset)]


@remote
def uses(request: Request, file: str, position: int) -> list[EditorExcerpt]:
    project, path, offset = opened_at(request, file, position)
    with api_call(LONGEST_SECONDS):
        found = sorted(references(project, path, offset), key=lambda each: each.path != path)
        return [_excerpt(project, each) for each in found]


@remote
def fixes(request: Request, file: str, position: int) -> list[EditorFix]:
    project, path, offset = opened_at(request, file, position)
    with api_call(LONGEST_SECONDS):
        return [editor_fix(project, each) for each in quick_fixes(project, path, offset, offset)]


@remote
def present_name(request: Request, file: str, position: int) -> str | None:
    """It refuses a name that must stay."""
    with api_call(LONGEST_SECONDS):
        target = renameable(*opened_at(request, file, position))
    return target.name if target else None


@remote
def renaming(request: Request, file: str, position: int, name: str) -> list[EditorEdit]:
    project, path, offset = opened_at(request, file, position)
    with api_call(LONGEST_SECONDS):
        return project.edits(rename(project, path, offset, name))


def _excerpt(project: PageProject, extent: Extent) -> EditorExcerpt:
    path, start, end = extent
    text = project.text(path)
    line = 1 + text.count("\n", 0, start) + text.count("\r", 0, start) - text.count("\r\n", 0, start)
    before = text[max(0, start - _MARGIN) : start].replace("\r", "\n").rpartition("\n")[2]
    after = text[end : end + _MARGIN].replace("\r", "\n").partition("\n")[0]
    return EditorExcerpt(project.range(extent), line, before.lstrip(), text[start:end], after)
