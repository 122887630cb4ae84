"""Work that is done ahead of time, so that the answers that cannot wait do not have to."""

from dicewright.editing.analyses import Analysis, guarded
from dicewright.editing.completion import complete
from dicewright.editing.hover import hover
from dicewright.editing.index import index_of
from dicewright.editing.inheritance import merged_bases
from dicewright.editing.problems import problems
from dicewright.editing.project import Project
from dicewright.loading.shape import schema

_SAMPLE = """format: 1
rules:
  warm:
    let: {pool: faces(3d6)}
    result: "count(pool, 6) + max(pool) + 4d6kh3 + d6! + 2d6ro1 + sum([d2 for each in 1..2]) + d{1, 3} + {d4, d6}kh1"
"""


def warm_up() -> None:
    """Imports what is otherwise imported on its first use, such as the solver."""
    project = Project({"sample.yaml": _SAMPLE})
    problems(project, "sample.yaml")
    complete(project, "sample.yaml", _SAMPLE.index("pool, 6"))
    hover(project, "sample.yaml", _SAMPLE.index("warm"), seconds=10)


def prepare(project: Project, analysis: Analysis) -> None:
    """After each analysis."""
    if project.prepared.get(analysis.path) is analysis:
        return
    index_of(analysis)
    with guarded([]):
        if analysis.role and analysis.root:
            schema(analysis.role)
            merged_bases(project, analysis)
    project.prepared[analysis.path] = analysis
