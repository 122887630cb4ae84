"""Every place that has a name, in all the files that build on the one that declares it."""

from dicewright.editing.extents import Extent
from dicewright.editing.index import index_of
from dicewright.editing.index.families import Family
from dicewright.editing.project import Project


def references(project: Project, path: str, offset: int, *, with_declarations: bool = True) -> list[Extent]:
    analysis = project.analysis(path)
    here = index_of(analysis).at(analysis.path, offset)
    if not here:
        return []
    family = Family(project, analysis)
    family.gather(each.identity for each in here)
    indexes = map(index_of, family.members.values())
    found = (each for index in indexes for identity in family.identities for each in index.of(identity))
    spans = (each.span for each in found if with_declarations or not each.is_declaration)
    return sorted(set(filter(None, map(project.extent, spans))))


def references_here(project: Project, path: str, offset: int) -> list[Extent]:
    """Only those in this file. Editors ask at every move of the cursor, so it opens no other."""
    analysis = project.analysis(path)
    index = index_of(analysis)
    spans = (each.span for here in index.at(analysis.path, offset) for each in index.of(here.identity))
    return sorted({extent for extent in map(project.extent, spans) if extent and extent.path == analysis.path})
