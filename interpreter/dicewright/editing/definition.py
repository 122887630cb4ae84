"""Go to definition."""

from pathlib import PurePath

from dicewright.core.problems import noting
from dicewright.core.spans import Span
from dicewright.editing.analyses import Analysis
from dicewright.editing.extents import Extent
from dicewright.editing.index import Occurrence, index_of, occurrence_at
from dicewright.editing.project import Project
from dicewright.loading.files import locate
from dicewright.loading.nodes import entries


def definition(project: Project, path: str, offset: int) -> list[Extent]:
    """Where the name is declared. From a house rule's override, that is in its base."""
    analysis = project.analysis(path)
    occurrence = occurrence_at(project, path, offset)
    if occurrence is None:
        return []
    if occurrence.symbol.section == "files":
        file = file_named(project, occurrence.symbol.name, path)
        return [Extent(file, 0, 0)] if file else []
    spans = _inherited(project, analysis, occurrence) if occurrence.is_declaration else []
    for each in () if spans else index_of(analysis).at(analysis.path, offset):
        spans += _in_force(analysis, each)
    spans = spans or _inherited(project, analysis, occurrence)  # it has been removed
    return list(dict.fromkeys(filter(None, map(project.extent, spans))))


def file_named(project: Project, written: str, by: str) -> str | None:
    with noting([]):
        return project.key(locate(project.host, written.strip(), PurePath(project.key(by)).parent))
    return None


def bases_of(project: Project, analysis: Analysis) -> list[Analysis]:
    """Those that the file itself names, under `extends` or `ruleset`."""
    if not analysis.rules:
        return []
    model = analysis.rules.model
    if analysis.role == "game":
        return [project.analysis(model.own_file)]
    return [project.analysis(file) for base in model.bases if (file := file_named(project, base, analysis.path))]


def _inherited(project: Project, analysis: Analysis, occurrence: Occurrence) -> list[Span]:
    bases = bases_of(project, analysis)
    return [span for base in reversed(bases) for span in _declarations(base, occurrence)]


def _declarations(analysis: Analysis, occurrence: Occurrence) -> list[Span]:
    return [each.span for each in index_of(analysis).of(occurrence.identity) if each.is_declaration]


def _in_force(analysis: Analysis, occurrence: Occurrence) -> list[Span]:
    """A word or a field may have several, such as a row in each of two tables."""
    section, _, declared = occurrence.symbol
    if section in ("words", "fields") and not occurrence.is_declaration:
        return _in_implied_table(analysis, occurrence) or _declarations(analysis, occurrence)
    return [declared] if declared else []


def _in_implied_table(analysis: Analysis, column: Occurrence) -> list[Span]:
    """The checker knows which table `weapon.harm` reads."""
    if not analysis.rules or column.form != "key":
        return []
    source, start, _ = column.span
    model, implied = analysis.rules.model, Span(source, start, start)
    references = (each for routine in analysis.rules.routines.values() for each in routine.references)
    table = next((symbol for symbol, span in references if span == implied), None)
    section = model.written.get(table.section) if table else None
    holders = (node.span for key, node in entries(section) if table and key.span == table.declared)
    if not (holder := next(holders, None)):
        return []
    inside = (span for span in _declarations(analysis, column) if span.source is holder.source)
    return [span for span in inside if holder.start <= span.start < holder.end]
