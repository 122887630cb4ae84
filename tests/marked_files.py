"""Small files with a cursor mark, for the tests of editing."""

from typing import NamedTuple

from dicewright.editing.extents import edited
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
