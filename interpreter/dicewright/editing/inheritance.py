"""What a house rule inherits.

`merged_bases` is what is in force below it, and lasts while the house rule is typed in. An `Inheritance` is for
copying: it has the bases' own text, less what the house rule removes, and in the house rule's words.
"""

from pathlib import PurePath
from typing import NamedTuple
from weakref import WeakKeyDictionary

from dicewright.core.catalogue import overriding as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import noting
from dicewright.editing.analyses import Analysis, as_stored, guarded
from dicewright.editing.project import Project
from dicewright.editing.spots import entry_at
from dicewright.host.memory import Memory
from dicewright.loading.additions import clashes
from dicewright.loading.chapters import hoist
from dicewright.loading.files import parse_file
from dicewright.loading.filesystem import Dependency, Recording, still_hold
from dicewright.loading.layers import Layer, flatten, gather
from dicewright.loading.mappings import Pair
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, Sequence, entries, is_broken
from dicewright.loading.reader import Document
from dicewright.loading.renaming import Renames
from dicewright.loading.table_files import TABLE_SUFFIXES

Keys = tuple[str, ...]

SECTIONS: tuple[Keys, ...] = (
    *((name,) for name in ("options", "types", "tables", "random_tables", "ladders", "groups", "rules", "actions")),
    *((name,) for name in ("triggers", "sheets", "templates", "examples")),
    *(("sheet", part) for part in ("fields", "always", "creation")),
    *(("game", part) for part in ("fields", "always")),
)
_MOST_REMEMBERED = 8
_MOST_COPIED_CELLS = 1000  # of a table's file
_DECLARING = ("params", "type", "fields", "of", "before", "after")  # the keys that make a definition stand alone


class _MergedBases(NamedTuple):
    root: Mapping
    dependencies: list[Dependency]


# By the folder and the bases as they are written there.
_merged: WeakKeyDictionary[Project, dict[tuple[PurePath, Keys], _MergedBases]] = WeakKeyDictionary()


def merged_bases(project: Project, analysis: Analysis) -> Mapping | None:
    """The YAML that a house rule is laid over. The analysis may be an old one."""
    if analysis.role != "ruleset" or not analysis.rules or not (bases := analysis.rules.model.bases):
        return None
    remembered, own = _merged.setdefault(project, {}), PurePath(analysis.path)
    if (known := remembered.get((own.parent, bases))) and still_hold(known.dependencies, project.host):
        return known.root
    texts = {**project.host.texts, analysis.path: as_stored(analysis.source.text)}
    files = Recording(Memory(texts, project.host.disk))
    with noting([]), analysis.memo.in_use():
        if below := gather(files, own, [])[:-1]:
            root = flatten(below, Renames(), [])
            if len(remembered) >= _MOST_REMEMBERED:
                remembered.clear()
            others = [each for each in files.dependencies if each.path != own]
            remembered[own.parent, bases] = _MergedBases(root, others)
            return root
    return None


class Original(NamedTuple):
    document: Document
    pair: Pair
    in_flow: bool


class Inheritance:
    def __init__(self, layers: list[Layer], project: Project) -> None:
        bases = list(map(_as_written, layers[:-1]))
        own = layers[-1].file
        edits = {name: entry for name, entry in own.root.entries.items() if name in ("remove", "rename")}
        edited = layers[-1]._replace(file=own._replace(root=Mapping(edits, False, own.root.span)))
        self.root = flatten([*bases, edited], Renames(), [])
        self._loaded = flatten([*layers[:-1], edited], Renames(), [])
        self.bundled = [base.file for base in bases if project.is_bundled(str(base.file.path))]
        self._originals = {
            _place(pair.value.node): Original(document, pair, holder.flow)
            for document in (base.file.document for base in bases)
            for holder, pairs in document.pairs.items()
            for pair in pairs
            if not pair.value.alias
        }

    def definitions(self, section: Keys) -> list[Entry]:
        """Those that can be copied."""
        found = entries(self.root, *section) if section in SECTIONS else []
        return list(filter(None, (self._as_a_change(section, entry) for entry in found)))

    def definition(self, section: Keys, name: str) -> Entry:
        found = entries(self.root, *section) if section in SECTIONS else []
        entry = entry_at(self.root, (*section, name)) if found else None
        if entry is None:
            raise catalogue.not_inherited(".".join(section), name, (key.text for key, _ in found))
        if change := self._as_a_change(section, entry):
            return change
        raise catalogue.cannot_be_copied(name, entry.key.span)

    def is_in_a_file(self, section: Keys, name: str) -> bool:
        """Such a table is copied as its rows."""
        written = entry_at(self.root, (*section, name))
        return bool(written and section[0].endswith("tables") and _names_a_file(written.value))

    def original(self, node: Node) -> Original | None:
        """Where one file has all of the node, with nothing in it that is copied from elsewhere."""
        found = self._originals.get(_place(node))
        if not found or not _is_same(node, found.pair.value.node):
            return None
        key, value, _ = found.pair
        has_marks = found.document.aliases and any(
            sign in found.document.explainer.text[key.start : value.end] for sign in "&*"
        )
        return None if has_marks else found

    def _as_a_change(self, section: Keys, entry: Entry) -> Entry | None:
        """A whole copy of what a bundled base has gained would stand beside it (additions.py), so it is trimmed."""
        key, node = entry
        if self.is_in_a_file(section, key.text):
            loaded = entry_at(self._loaded, (*section, key.text))
            if not loaded or _cells(loaded.value) > _MOST_COPIED_CELLS:
                return None
            key, node = entry = Entry(key, loaded.value)
        if _has_broken(node):
            return None
        if not self._stands_alone(section, entry):
            return entry
        kept = {each.key.text: each for each in entries(node) if each.key.text not in _DECLARING}
        change = Entry(key, Mapping(kept, False, node.span))
        return change if kept and not self._stands_alone(section, change) else None

    def _stands_alone(self, section: Keys, entry: Entry) -> bool:
        house_rule = Mapping({entry.key.text: entry}, False, entry.key.span)
        for key in reversed(section):
            house_rule = Mapping({key: Entry(entry.key, house_rule)}, False, entry.key.span)
        return any(name for base in self.bundled for name in clashes(base.path.stem, base.root, house_rule))


def inheritance(project: Project, analysis: Analysis) -> Inheritance | None:
    """None unless the file is a house rule whose bases can be read."""
    if analysis.role != "ruleset" or not analysis.rules or not analysis.rules.model.bases:
        return None
    kept = analysis.derived(_no_inheritance_yet)
    if not kept:
        with guarded([]), analysis.memo.in_use():
            kept.append(Inheritance(gather(project.host, PurePath(analysis.path), []), project))
    return kept[0] if kept else None


def _no_inheritance_yet(_: Analysis) -> list[Inheritance]:
    return []


def _as_written(layer: Layer) -> Layer:
    """Loading has numbered the rows of its random tables, and read its tables' files."""
    file = parse_file(layer.file.path, layer.file.data, [], salvage=True)
    hoist(file.root, [])
    return layer._replace(file=file)


def _place(node: Node) -> object:
    return node.span.source.name, node.span.start, type(node)


def _parts(node: Node) -> list[Node]:
    return node.items if isinstance(node, Sequence) else [part for entry in entries(node) for part in entry]


def _is_same(node: Node, other: Node) -> bool:
    checkpoint()
    if isinstance(node, Scalar) and isinstance(other, Scalar):
        return node.text == other.text
    parts, others = _parts(node), _parts(other)
    return type(node) is type(other) and len(parts) == len(others) and all(map(_is_same, parts, others))


def _has_broken(node: Node) -> bool:
    checkpoint()
    return is_broken(node) or any(map(_has_broken, _parts(node)))


def _cells(node: Node) -> int:
    checkpoint()
    values = node.items if isinstance(node, Sequence) else [value for _, value in entries(node)]
    return sum(map(_cells, values)) or 1


def _names_a_file(table: Node) -> bool:
    rows = table.get("rows") if isinstance(table, Mapping) else table
    return isinstance(rows, Scalar) and rows.text.strip().lower().endswith(TABLE_SUFFIXES)
