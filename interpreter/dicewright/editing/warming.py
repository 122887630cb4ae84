"""Work that is done ahead of time, so that the answers that cannot wait do not have to."""

from dicewright.editing import hover, occurrences
from dicewright.editing.analyses import Analysis
from dicewright.editing.completion import complete
from dicewright.editing.problems import problems
from dicewright.editing.project import Project

_SAMPLE = "format: 1\nrules:\n  sample: {result: max(1d6)}\n"


def warm_up() -> None:
    """Imports what is otherwise imported on its first use."""
    project = Project({"sample.yaml": _SAMPLE})
    problems(project, "sample.yaml")
    complete(project, "sample.yaml", _SAMPLE.index("1d6"))
    hover.warm_up()


def prepare(project: Project, analysis: Analysis) -> None:
    """After each analysis."""
    occurrences.prepare(analysis)
    hover.prepare_hover(project, analysis)
    project.prepared[analysis.path] = analysis
