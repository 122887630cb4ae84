"""What is known of a column of a table or a ladder, or of a field of a record."""

from typing import NamedTuple

from dicewright.checking.rules import Rules
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name
from dicewright.core.spans import Span
from dicewright.core.text import Text, fold
from dicewright.editing.analyses import Analysis
from dicewright.editing.hover.checked_code import CodeSite
from dicewright.editing.index import Occurrence, index_of
from dicewright.language.kinds import Kind, join
from dicewright.loading.nodes import Mapping, Node, entries
from dicewright.loading.shape import notes
from dicewright.syntax import tree as syntax


class ColumnFacts(NamedTuple):
    table: str | None
    kind: Kind | None
    doc: str | None
    source: str | None


def column_at(site: CodeSite, named: Occurrence) -> ColumnFacts:
    """Outside its table, a column has a doc only if all that have its name agree on one."""
    path, rules, name = site.spot.path, site.analysis.rules, named.symbol.name
    if rules and len(path) > 3 and path[0] in ("tables", "ladders"):
        section, table = str(path[0]), str(path[1])
        columns = entries(rules.model.written, section, table, "columns")
        declaration = next((node for key, node in columns if fold(key.text) == name), None)
        return ColumnFacts(table, _kind_of_cells(rules, section, as_name(table), Text(name)), *notes(declaration))
    declared = site.analysis.derived(_declared_columns)
    spans = [each.span for each in index_of(site.analysis).of(named.identity) if each.is_declaration]
    said = {notes(declared.get(span)) for span in ([named.span] if named.is_declaration else spans)}
    return ColumnFacts(None, _kind_in_code(site, named.span), *(said.pop() if len(said) == 1 else (None, None)))


def _kind_of_cells(rules: Rules, section: str, table: str, column: Text) -> Kind | None:
    if section == "ladders":
        rows = [ladder.kind] if (ladder := rules.model.ladders.get(table)) else []
    else:
        rows = list((rules.table_kinds.get(table, Kind()).fields or {}).values())
    cells = [row.fields[column] for row in rows if row.fields and column in row.fields]
    return join(cells) if cells else None


def _kind_in_code(site: CodeSite, span: Span) -> Kind | None:
    """Where it is looked up, or where a line of a record gives it."""
    for node in site.enclosing:
        if isinstance(node, syntax.Lookup) and node.key.span.start == span.start:
            return site.kind_of(node.span)
    is_key = site.spot.key is not None and site.spot.key.span.start == span.start
    return site.kind_of(site.spot.node.span) if is_key else None


def _declared_columns(analysis: Analysis) -> dict[Span, Node]:
    """What stands under each `columns` and `fields` of the merged ruleset, by the span of its key."""
    found: dict[Span, Node] = {}
    waiting: list[Node] = [analysis.rules.model.written] if analysis.rules else []
    while waiting:
        checkpoint()
        for key, node in entries(waiting.pop()):
            if key.text in ("columns", "fields"):
                found.update((name.span, each) for name, each in entries(node))
            if isinstance(node, Mapping) and key.text != "examples":
                waiting.append(node)
    return found
