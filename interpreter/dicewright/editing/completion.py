"""What may be typed at the cursor."""

from dicewright.editing.project import Project
from dicewright.editing.suggestions import Suggestion


def complete(project: Project, path: str, offset: int) -> list[Suggestion]:
    """The fittest first. They are not narrowed to what has been typed of the word, which editors do themselves."""
    return []
