"""Every place that has a name, in all the files that build on the one that declares it."""

from dicewright.editing.extents import Extent
from dicewright.editing.occurrences import index_of, occurrence_at
from dicewright.editing.project import Project


def references(project: Project, path: str, offset: int, *, with_declarations: bool = True) -> list[Extent]:
    analysis = project.analysis(path)
    occurrence = occurrence_at(project, path, offset)
    found = index_of(analysis).of(occurrence.identity) if occurrence else []
    spans = (each.span for each in found if with_declarations or not each.is_declaration)
    return sorted(set(filter(None, map(project.extent, spans))))
