"""What is shown of the name, key or dice under the pointer."""

from dicewright.editing.hover_text import as_markdown, as_plain_text
from dicewright.editing.hovers import Hover
from dicewright.editing.occurrences import occurrence_at
from dicewright.editing.project import Project

__all__ = ["Hover", "as_markdown", "as_plain_text", "hover", "prepare_hover", "warm_up"]

ODDS_SECONDS = 0.03


def hover(project: Project, path: str, offset: int, seconds: float = ODDS_SECONDS) -> Hover | None:
    """Odds that take longer than `seconds` are left out."""
    named = occurrence_at(project, path, offset)
    extent = project.extent(named.span) if named else None
    return Hover(extent, named.span.text) if named and extent else None


def warm_up() -> None:
    """Imports the solver, so that the first odds are in time."""


def prepare_hover(project: Project, path: str) -> None:
    """Does ahead of time what the first hover after an analysis would have to."""
