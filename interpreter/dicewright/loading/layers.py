"""House rules: a ruleset is its bases and then itself, each laid over the ones before.

Merging works on YAML nodes, so that every value keeps the file and line that it came from.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from dicewright.core import limits
from dicewright.core.catalogue import layers as catalogue
from dicewright.core.catalogue.limits import files_too_large
from dicewright.core.catalogue.opening import game_for_ruleset
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name
from dicewright.core.problems import Fault
from dicewright.core.resources import bundled_rulesets
from dicewright.core.spans import Span
from dicewright.core.text import fold
from dicewright.core.values import read_number
from dicewright.loading.additions import clashes, moved_aside
from dicewright.loading.chapters import hoist, lost_part
from dicewright.loading.files import YamlFile, is_game, locate, parse_file
from dicewright.loading.filesystem import FileSystem
from dicewright.loading.groups import LEFT_OUT, member_names
from dicewright.loading.model import ChapterOutline
from dicewright.loading.nodes import NOTE_KEYS, Entry, Mapping, Node, Scalar, entries, is_broken
from dicewright.loading.recovery import recovering
from dicewright.loading.renaming import Renames
from dicewright.loading.shape import check_shape, items, schema
from dicewright.loading.sizes import BYTES_IN_A_VALUE
from dicewright.loading.table_layers import TableExpander, overlaid

_OWN_KEYS = {"format", "name", "title", "doc", "source", "extends", "remove", "rename"}
# Pairs of keys that exclude each other: a house rule that gives one drops the inherited other
RIVALS = [{"result", "cases"}, {"before", "after"}, {"default", "default_from"}, {"roll", "odds"}, {"expect", "fails"}]


class Layer(NamedTuple):
    file: YamlFile
    bases: list[tuple[str, PurePath]]  # each as written, and the file that it stands for
    chapters: list[ChapterOutline]
    chapter_docs: list[Scalar]


def gather(files: FileSystem, path: PurePath, faults: list[Fault]) -> list[Layer]:
    """The file's bases and then the file, a shared base once."""
    noted, bundled = len(faults), set(bundled_rulesets().values())
    layers = _Gatherer(files, faults, {}).gather(path)
    house_rules = [layer.file.root for layer in layers if layer.file.path not in bundled]
    bases = [layer.file for layer in layers if layer.file.path in bundled] if house_rules else []
    taken = {
        base.path: {name for own in house_rules for name in clashes(base.path.stem, base.root, own)} for base in bases
    }
    if not any(taken.values()):
        return layers
    del faults[noted:]
    return _Gatherer(files, faults, taken).gather(path)


class _Gatherer:
    """Reads files depth first. `taken` has the names of each bundled base that must be moved aside."""

    def __init__(self, files: FileSystem, faults: list[Fault], taken: dict[PurePath, set[str]]) -> None:
        self.files, self.faults, self.taken = files, faults, taken
        self.layers: dict[PurePath, Layer] = {}  # by real path, as are those that wait for their bases
        self.values_left = limits.RULESET_FILE_VALUES

    def gather(self, path: PurePath) -> list[Layer]:
        self._visit(path, [self.files.real_path(path)])
        return list(self.layers.values())

    def _visit(self, path: PurePath, waiting: list[PurePath], named_at: Span | None = None) -> None:
        files, faults = self.files, self.faults
        data = moved_aside(files.read(path), self.taken[path]) if path in self.taken else files.read(path)
        file = parse_file(path, data, faults, salvage=True)
        self._count(max(file.document.values, len(file.data) // BYTES_IN_A_VALUE), named_at)
        if is_game(file.root):
            raise game_for_ruleset(str(path), path.name, named_at)
        reported = {fault.span.place for fault in faults if fault.span}
        misshapen = [f for f in check_shape(file.root, "ruleset") if not f.span or f.span.place not in reported]
        first_misshapen = len(faults)
        faults.extend(misshapen)
        docs = [doc for _, each in entries(file.root, "chapters") for key, doc in entries(each) if key.text == "doc"]
        chapters = hoist(file.root, faults)
        expander = TableExpander(files, path.parent, faults)
        expander.expand(file.root, self.values_left)
        self._count(expander.values, named_at or file.root.span)
        bases = []
        for node in items(file.root.get("extends")):
            if isinstance(node, Scalar) and not is_broken(node):
                base = locate(files, node.text, path.parent, node.span)
                bases.append((node.text, base))
                self._visit_base(base, waiting, node.span)
        for place, fault in enumerate(misshapen, first_misshapen):
            faults[place] = _pointing_home(fault, self.layers.values())
        self.layers[waiting[-1]] = Layer(file, bases, chapters, [doc for doc in docs if isinstance(doc, Scalar)])

    def _visit_base(self, base: PurePath, waiting: list[PurePath], named_at: Span) -> None:
        real = self.files.real_path(base)
        if real in waiting:
            raise catalogue.extends_itself([each.name for each in (*waiting[waiting.index(real) :], real)], named_at)
        if real not in self.layers:
            if len(self.layers) + len(waiting) > limits.BASES:
                raise catalogue.too_many_bases(named_at)
            self._visit(base, [*waiting, real], named_at)

    def _count(self, values: int, span: Span | None) -> None:
        self.values_left -= values
        if self.values_left < 0:
            raise files_too_large(span)


def flatten(layers: list[Layer], renames: Renames, faults: list[Fault]) -> Mapping:
    merged = everything = Mapping({}, False, layers[-1].file.root.span)
    for layer in layers:
        root = layer.file.root
        merged.entries = {key: entry for key, entry in merged.entries.items() if key not in _OWN_KEYS}
        merged = renames.read(root.get("rename"), merged, faults)
        root = renames.with_former_keys(root, merged)
        for node in items(root.get("remove")):
            if isinstance(node, Scalar) and not is_broken(node):
                node = _with_former_names(node, renames)
                if without_member := _without_member(merged, node):
                    merged = without_member
                    continue
                with recovering(faults):
                    _remove(everything, node)
                    with suppress(Fault):  # another house rule may have removed it already
                        merged = _remove(merged, node)
        merged, everything = _merge(merged, root, ()), _merge(everything, root, ())
    return merged


def _with_former_names(asked: Scalar, renames: Renames) -> Scalar:
    """Only a row, a rung or a cell is named by a word."""
    section, *path = asked.text.split(".")
    if not renames or section.strip() not in ("tables", "ladders"):
        return asked
    former = [renames.former.get(fold(key), key) for key in path[1:]]
    return Scalar(".".join([section, *path[:1], *former]), asked.style, asked.span)


def _without_member(root: Mapping, asked: Scalar) -> Mapping | None:
    """The root without a parameter that a group brings. None if `asked` names anything else."""
    path = [key.strip() for key in asked.text.split(".")]
    if len(path) != 4 or path[0] not in ("rules", "actions") or path[2] != "params":
        return None
    routine = next((node for key, node in entries(root, path[0]) if fold(key.text) == fold(path[1])), None)
    if not isinstance(routine, Mapping) or as_name(path[3]) not in member_names(root, routine.get("params")):
        return None
    layer: Node = Scalar("", LEFT_OUT, asked.span)
    for key in reversed(path):
        layer = Mapping({key: Entry(Scalar(key, "", asked.span), layer)}, False, asked.span)
    assert isinstance(layer, Mapping)
    return _merge(root, layer, ())


def _matched_by(key: str) -> object:
    """Equal for all the spellings of one key."""
    number = read_number(key)
    return fold(key) if number is None else number


def _remove(holder: Node, asked: Scalar, depth: int = 0) -> Mapping:
    """The holder without what `asked` names. It is `depth` keys down that path already."""
    path = asked.text.split(".")
    entries = dict(holder.entries) if isinstance(holder, Mapping) else {}
    wanted = _matched_by(path[depth].strip())
    key = next((key for key in entries if _matched_by(key) == wanted), None)
    if key is None and isinstance(holder, Mapping) and depth > 1 and path[depth:] == ["source"]:
        return holder  # it may have moved to the chapter
    if key is None:
        raise catalogue.nothing_to_remove(path, depth, entries, list(_homes(holder, path[depth])), asked.span)
    if path[depth + 1 :]:
        entries[key] = Entry(entries[key].key, _remove(entries[key].value, asked, depth + 1))
    else:
        del entries[key]
    return Mapping(entries, False, holder.span)


def _homes(node: Node, key: str, depth: int = 3) -> Iterator[str]:
    """The paths of the mappings inside a node that have this key."""
    for name, (_, inner) in node.entries.items() if isinstance(node, Mapping) and depth else ():
        if isinstance(inner, Mapping) and name != "examples":
            yield from [name] * (key in inner.entries)
            yield from (f"{name}.{home}" for home in _homes(inner, key, depth - 1))


def _pointing_home(fault: Fault, layers: Iterable[Layer]) -> Fault:
    """An unknown key that names something inherited was written at the wrong depth."""
    if fault.code != "unknown-key" or not fault.span:
        return fault
    checkpoint()
    key = fault.span.text
    homes = list(dict.fromkeys(home for layer in layers for home in _homes(layer.file.root, key)))
    if _declares(schema("ruleset"), key):
        homes = [home for home in homes if "." not in home]  # a definition may be named like a key of the format
    if 0 < len(homes) < 3:
        return catalogue.inherited_elsewhere(fault, homes)
    return fault


def _declares(part: object, key: str) -> bool:
    """Does this part of a schema have the key anywhere?"""
    if not isinstance(part, dict):
        return False
    return key in part.get("properties", ()) or any(_declares(inner, key) for inner in part.values())


def _merge(base: Mapping, over: Mapping, path: tuple[str, ...]) -> Mapping:
    checkpoint()
    entries = dict(base.entries)
    if _has_keys_of_the_format(path):
        for rivals in RIVALS:
            if rivals & over.entries.keys():
                for displaced in rivals - over.entries.keys():
                    entries.pop(displaced, None)
    inherited = {_matched_by(key): key for key in entries}
    for key, entry in over.entries.items():
        old = inherited.get(_matched_by(key))
        if old is None:
            entries[key] = entry
            continue
        below, above = _spelled_out(entries[old], path, "type"), _spelled_out(entry, path, "default")
        if is_broken(above) and isinstance(below, Mapping) and path in ((), ("sheet",), ("game",)):
            entries[lost_part(old)], above = entry, below
        elif isinstance(entry.value, Scalar) and entry.value.style == LEFT_OUT:
            above = entry.value
        elif path[-1:] == ("params",) and _is_word(entries[old].value) and _is_word(entry.value):
            above = entry.value  # only a bare word can name a group
        elif isinstance(below, Mapping) and isinstance(above, Mapping):
            above = overlaid(below, above) if path == ("random_tables",) else _merge(below, above, (*path, old))
        elif isinstance(below, Mapping) and isinstance(above, Scalar) and above.is_empty:
            above = below
        entries[old] = Entry(Scalar(entries[old].key.text, entries[old].key.style, entry.key.span), above)
    return Mapping(entries, over.flow, over.span)


def _has_keys_of_the_format(path: tuple[str, ...]) -> bool:
    """Elsewhere the keys are the author's own names, so `result` or `before` means nothing special."""
    return (
        len(path) > 1
        and path[0] not in ("tables", "ladders", "templates")
        and path[:-1] != ("groups",)
        and path[-1] not in ("params", "let", "fields", "result")
    )


def _is_word(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.is_empty


def laid_over(inherited: Entry, own: Entry) -> Entry:
    """A field that is declared again keeps what the new declaration leaves out."""
    below, above = (Mapping({own.key.text: each}, False, own.value.span) for each in (inherited, own))
    return _merge(below, above, ("sheet", "fields")).entries[own.key.text]


def _spelled_out(entry: Entry, path: tuple[str, ...], option_key: str) -> Node:
    """A bare type, range, constraint or option value as the mapping that it is short for."""
    node = entry.value
    if isinstance(node, Mapping) or is_broken(node) or (isinstance(node, Scalar) and node.is_empty):
        return node
    match path:
        case ("templates", *_):
            return node
        case ("options",):
            key = "type" if isinstance(node, Scalar) and not node.style and ".." in node.text else option_key
        case ("groups", _) if entry.key.text in NOTE_KEYS:
            return node
        case ("types",) | ("groups", _) | (*_, "params" | "fields") | ("tables" | "ladders", _, "columns"):
            key = "type"
        case ("ladders", _) if entry.key.text not in NOTE_KEYS and not entry.key.text[:1].isdigit():
            key = "range"
        case ("sheet" | "game", "always" | "creation") | ("sheets", _, "always"):
            key = "require"
        case _:
            return node
    return Mapping({key: Entry(Scalar(key, "", entry.key.span), node)}, True, node.span)
