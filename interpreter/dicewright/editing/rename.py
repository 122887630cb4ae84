"""Rename."""

from typing import NamedTuple

from dicewright.editing.extents import Extent, TextEdit
from dicewright.editing.project import Project


class RenameTarget(NamedTuple):
    """`name` is what to offer for editing."""

    extent: Extent
    name: str


def renameable(project: Project, path: str, offset: int) -> RenameTarget | None:
    """None where there is no name. Raises a DicewrightError for a name that must stay."""
    return None


def rename(project: Project, path: str, offset: int, new: str) -> list[TextEdit]:
    """Raises a DicewrightError that says why not."""
    return []
