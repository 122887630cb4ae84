"""The edits that are on offer for a stretch of a file."""

from dicewright.editing.problems import QuickFix, known_problems
from dicewright.editing.project import Project

__all__ = ["QuickFix", "quick_fixes"]


def quick_fixes(project: Project, path: str, start: int, end: int) -> list[QuickFix]:
    """The fixes of the problems that the stretch touches. It never waits for the deep checks."""
    found: list[QuickFix] = []
    for problem in known_problems(project, path):
        if problem.extent.start <= end and start <= problem.extent.end:
            found += [fix for fix in problem.fixes if fix not in found]
    return found
