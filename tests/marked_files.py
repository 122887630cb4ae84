"""Small files with a cursor mark, for the tests of editing."""

from typing import NamedTuple

from dicewright.editing.extents import edited
from dicewright.editing.index import index_of
from dicewright.editing.project import Project

CURSOR = "‸"
MAIN = "main.yaml"


class Marked(NamedTuple):
    project: Project
    path: str
    offset: int


def marked(files):
    """`files` is one text, or texts by path. The mark is taken out of the one that has it."""
    files = {MAIN: files} if isinstance(files, str) else files
    [path] = [path for path, text in files.items() if CURSOR in text]
    project = Project({each: text.replace(CURSOR, "") for each, text in files.items()})
    return Marked(project, path, files[path].index(CURSOR))


def text_at(project, extent):
    return project.text(extent.path)[extent.start : extent.end]


def apply(project, edits):
    for path in {edit.extent.path for edit in edits}:
        project.put(path, edited(project.text(path), [edit for edit in edits if edit.extent.path == path]))


def occurrences(analysis):
    """Those in the file itself, in written order, and one for each span."""
    found = index_of(analysis).by_file.get(analysis.path, [])
    return list({each.span.start: each for each in reversed(found)}.values())[::-1]
