"""Copies an inherited definition into a house rule, where it changes nothing until it is edited."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from dicewright.core.catalogue import overriding as catalogue
from dicewright.core.catalogue.yaml_edits import as_scalar, one_line, quoted
from dicewright.core.display import as_name, show
from dicewright.core.problems import Fault, noting, refuse
from dicewright.core.spans import Source
from dicewright.core.text import Text, fold
from dicewright.core.values import identity
from dicewright.editing.analyses import Analysis, as_stored, guarded
from dicewright.editing.extents import Extent, TextEdit, common_ends
from dicewright.editing.inheritance import Inheritance, Keys, inheritance
from dicewright.editing.project import Project
from dicewright.game.deltas import Delta, Differ, Layout, MappingDelta, Replacement
from dicewright.game.editing import Editor
from dicewright.game.json_spelling import JsonSpelling, is_json
from dicewright.game.spelling import FlowSpelling
from dicewright.game.splicing import Splicer, Stretch
from dicewright.loading.files import parse_file
from dicewright.loading.mappings import key_value
from dicewright.loading.nodes import Entry, Heading, Mapping, Node, Scalar, Sequence, entries
from dicewright.loading.reader import Document, try_document
from dicewright.syntax.tree import TableRoll

_LINE_END = re.compile(r"\r\n?|\n")


def overridable(project: Project, path: str, section: str) -> list[str]:
    """The inherited definitions that the file leaves as they are. A section is as in `remove`: rules, sheet.fields."""
    analysis, keys = project.analysis(path), tuple(section.split("."))
    inherited = inheritance(project, analysis)
    if not inherited or not analysis.root:
        return []
    changed = {
        fold(key.text)
        for _, holder in _holders(analysis.root, keys)
        for key, node in entries(holder)
        if not is_empty(node)
    }
    return [key.text for key, _ in inherited.definitions(keys) if fold(key.text) not in changed]


def override(project: Project, path: str, section: str, name: str, chapter: str | None = None) -> list[TextEdit]:
    """The edits that copy it, into the `chapter` if one is named. A DicewrightError says why there are none."""
    faults: list[Fault] = []
    with guarded(faults):
        analysis, keys = project.analysis(path), tuple(section.split("."))
        inherited = inheritance(project, analysis)
        if inherited is None:
            raise catalogue.not_a_house_rule(PurePath(path).name)
        entry = inherited.definition(keys, name)
        text = _with_copy(analysis, inherited, keys, entry, chapter)
        if inherited.is_in_a_file(keys, name):
            _refuse_other_rows(project, analysis, text, entry.key)
        return [_difference(analysis, text)]
    refuse(faults)
    return []


def is_empty(node: Node | None) -> bool:
    return not node.entries if isinstance(node, Mapping) else isinstance(node, Scalar) and node.is_empty


def _holders(root: Mapping, keys: Keys) -> Iterator[tuple[Keys, Node]]:
    """Where the file has this section already, in chapters too."""
    for home in ((), *(("chapters", title.text) for title, _ in entries(root, "chapters"))):
        if holder := _at(root, (*home, *keys)):
            yield (*home, *keys), holder


def _at(node: Node | None, keys: Keys) -> Node | None:
    for key in keys:
        node = node.get(key) if isinstance(node, Mapping) else None
    return node


def _with_copy(analysis: Analysis, inherited: Inheritance, keys: Keys, entry: Entry, chapter: str | None) -> str:
    """The file's new text. It is read again, to see that it holds just what was inherited."""
    noted: list[Fault] = []
    with noting(noted):
        file = parse_file(PurePath(analysis.path), as_stored(analysis.source.text), noted)
    if noted:
        raise catalogue.must_be_mended(noted[0].span)
    place = (*(("chapters", chapter) if chapter else ()), *keys, entry.key.text)
    for home, holder in _holders(file.root, keys):
        for key, node in (each for each in entries(holder) if fold(each.key.text) == fold(entry.key.text)):
            if not is_empty(node):
                raise catalogue.changed_already(key.text, key.span)
            place = (*home, key.text)
    differ, text = Differ(), analysis.source.text
    delta = _copy(entry, inherited, differ)
    for depth, name in reversed(list(enumerate(place))):
        known = [*entries(file.root, *place[:depth]), *([entry] if depth == len(place) - 1 else [])]
        data_key = next((key_value(each.key) for each in known if each.key.text == name), Text(name))
        delta = MappingDelta({data_key: delta}, is_section=True)
    spelling = JsonSpelling(analysis.source) if is_json(text) else FlowSpelling()
    text = Editor(file.document, differ, spelling).edited(delta)
    reread = try_document(Source(analysis.path, text), text)
    copy = _at(reread.root, place) if isinstance(reread, Document) and not reread.faults else None
    if copy and differ.data(copy) == differ.data(entry.value):
        return text
    raise catalogue.cannot_be_copied(entry.key.text, entry.key.span)


def _refuse_other_rows(project: Project, before: Analysis, text: str, name: Scalar) -> None:
    """A file's cells are not all read as YAML's are: an empty one, say, or a column that is called doc."""
    after = Project({**project.host.texts, before.path: text}, disk=project.host.disk).analysis(before.path)
    rows = _rows(before, as_name(name.text))
    if rows is None or rows != _rows(after, as_name(name.text)) or len(after.faults) > len(before.faults):
        raise catalogue.cannot_be_copied(name.text, name.span)


def _rows(analysis: Analysis, name: str) -> object:
    if not analysis.rules:
        return None
    model = analysis.rules.model
    if name in model.tables:
        return show(model.tables[name].value), identity(model.tables[name].value)
    roll = model.procedures[name].result if name in model.random_tables else None
    if isinstance(roll, TableRoll):
        return [(rung.low, rung.high, identity(rung.record)) for rung in roll.rows.rungs]
    return None


def _copy(entry: Entry, inherited: Inheritance, differ: Differ) -> Delta:
    """What one file wrote keeps its lines and comments. What several wrote is put together from its parts."""
    node = entry.value
    if original := inherited.original(node):
        document, pair, in_flow = original
        splicer = Splicer(document.explainer, FlowSpelling())
        if in_flow or not splicer.begins_line(pair.key.start):
            return Replacement(differ.data(node), Layout(_inline(node)))
        own = Stretch(pair.key.start, pair.value.end)
        lines = _LINE_END.sub("\n", splicer.original(*splicer.lines_and_below(own)))
        is_inline = isinstance(node, Scalar) or node.flow
        return Replacement(differ.data(node), Layout(_inline(node), is_inline, lines, splicer.column(own.start)))
    is_row_of_a_file = all(isinstance(key, Heading) for key, _ in entries(node))
    if isinstance(node, Mapping) and not is_row_of_a_file:
        return MappingDelta({key_value(each.key): _copy(each, inherited, differ) for each in entries(node)})
    return Replacement(differ.data(node), Layout(_inline(node)))


def _inline(node: Node) -> str:
    """On one line, and fit to stand between brackets."""
    if isinstance(node, Scalar):
        return node.text if node.is_empty else quoted(node.text) if node.style else as_scalar(node.text)
    if (
        node.flow
        and node.span.text[:1] == "["
        and isinstance(node, Sequence)
        and not re.search("[#&*]", node.span.text)
    ):
        return one_line(node.span.text)  # as an expression, it is read as it is written
    if isinstance(node, Mapping):
        return "{" + ", ".join(f"{_inline(key)}: {_inline(value)}" for key, value in entries(node)) + "}"
    return "[" + ", ".join(map(_inline, node.items)) + "]"


def _difference(analysis: Analysis, new: str) -> TextEdit:
    old = analysis.source.text
    head, tail = common_ends(old, new)
    if old[head - 1 : head] == "\r":  # no editor has a place inside a line end
        head -= 1
    if tail and old[-tail - 1 : len(old) - tail + 1] == "\r\n":
        tail -= 1
    return TextEdit(Extent(analysis.path, head, len(old) - tail), new[head : len(new) - tail])
