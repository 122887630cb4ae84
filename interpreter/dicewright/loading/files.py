"""Finds a ruleset, reads a file as YAML, and checks that its format is one we read."""

import re
from contextlib import suppress
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from dicewright.core.catalogue import opening
from dicewright.core.problems import Fault
from dicewright.core.resources import bundled_rulesets
from dicewright.core.spans import Source, Span
from dicewright.core.values import read_data
from dicewright.core.wording import nearest
from dicewright.loading.decoding import decode
from dicewright.loading.filesystem import FileSystem
from dicewright.loading.nodes import Mapping, Scalar, copied, is_broken

if TYPE_CHECKING:
    from dicewright.loading.reader import Document

FORMAT = 1

_HERE = PurePath()
_SUFFIXES = (".yaml", ".yml")


class YamlFile(NamedTuple):
    """A ruleset or a game file: its bytes, their tree, and how that tree is written."""

    path: PurePath
    data: bytes
    root: Mapping
    document: "Document"


def locate(files: FileSystem, reference: str, folder: PurePath = _HERE, span: Span | None = None) -> PurePath:
    """The file that a bundled name or a path stands for. A path is relative to `folder`."""
    bundled = bundled_rulesets()
    if reference.lower() in bundled:
        return bundled[reference.lower()]
    for spelling in (reference, reference.replace("\\", "/"), *(reference + suffix for suffix in _SUFFIXES)):
        if files.is_file(folder / spelling):
            return folder / spelling
    beside: list[str] = []
    with suppress(ValueError):  # the reference has no last part
        names = files.names_in((folder / reference).parent) or []
        beside = [PurePath(reference).with_name(name).as_posix() for name in names if name.endswith(_SUFFIXES)]
    raise opening.no_such_ruleset(reference, nearest(reference, [*bundled, *beside], cutoff=0.7), bundled, span)


def missing_file(files: FileSystem, path: PurePath) -> Fault:
    """The fault for a path at which there is nothing, with the nearest name that there is."""
    names = files.names_in(path.parent)
    if names is None:
        return opening.no_such_folder(str(path), str(path.parent))
    longer = [name for name in names if name in [path.name + suffix for suffix in (*_SUFFIXES, ".txt")]]
    by_stem = {
        each.stem: each.name for each in map(PurePath, names) if each.suffix.lower() in (*_SUFFIXES, path.suffix)
    }
    near = longer[0] if longer else by_stem.get(nearest(path.stem, by_stem) or "")
    return opening.no_such_file(str(path), str(path.parent / near) if near else None)


def parse_file(path: PurePath, data: bytes, faults: list[Fault], *, salvage: bool = False) -> YamlFile:
    """Faults that can be read past are added to `faults`; the others are raised.

    To `salvage` is to read past text that is not YAML, too. Such a file may be checked, but never saved.
    """
    from dicewright.core.memos import is_remembering, remembered
    from dicewright.loading.reader import parse_document

    if salvage:
        from dicewright.loading.salvaging import salvage_file

        document, found = remembered(salvage_file, str(path), data)
        if document is None:
            faults += found[:-1]
            raise found[-1].with_traceback(None)
    else:
        document = parse_document(Source(str(path), decode(data, str(path)).text))
    faults += document.faults
    root = copied(document.root, {}) if salvage and is_remembering() else document.root  # later stages change it
    if not isinstance(root, Mapping):
        raise opening.not_one_of_ours(FORMAT, root.span)
    _check_format(root, faults)
    return YamlFile(path, data, root, document)


def _check_format(root: Mapping, faults: list[Fault]) -> None:
    node = root.get("format")
    version = read_data(node.text) if isinstance(node, Scalar) else None
    if node is None:
        if not nearest("format", root.entries, cutoff=0.75):  # a misspelt key is reported as that
            faults.append(_no_format(root))
    elif type(version) is int and version > FORMAT:
        raise opening.newer_format(version, FORMAT, node.span)
    elif version != FORMAT and not is_broken(node):
        faults.append(opening.not_a_format(FORMAT, node.span))


def _no_format(root: Mapping) -> Fault:
    source, start, _ = root.span
    if root.flow:
        entry_at, entry = start + 1, f'"format": {FORMAT}' + (", " if root.entries else "")
    else:
        line_end = re.search(r"\r\n?|\n", source.text)
        indent = " " * source.text.count(" ", start - source.position(start)[1] + 1, start)
        entry_at, entry = start, f"format: {FORMAT}" + (line_end[0] if line_end else "\n") + indent
    return opening.no_format(FORMAT, Span(source, start, start + 1), entry_at, entry)


def is_game(root: Mapping) -> bool:
    named = isinstance(root.get("ruleset"), Scalar)
    return named or ("name" not in root.entries and any(nearest(key, ["characters"], 0.9) for key in root.entries))
