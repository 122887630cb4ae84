"""How the page's files name each other: what must go with a file, and what must change when one moves.

It goes by what each file says, and loads none, so it works as well for rules that have errors.
"""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from dicewright.browser.desk import Desk
from dicewright.browser.remote import Request, remote
from dicewright.core.problems import Fault, noting
from dicewright.core.resources import bundled_rulesets
from dicewright.core.text import Text
from dicewright.game.history import history_path
from dicewright.game.spelling import in_place_of
from dicewright.loading.decoding import decode
from dicewright.loading.files import locate, parse_file
from dicewright.loading.nodes import Mapping, Node, Scalar, entries, is_broken
from dicewright.loading.shape import items
from dicewright.loading.table_files import TABLE_SUFFIXES


class FileMention(NamedTuple):
    """`target` is the path that it stands for, whether or not a file is there."""

    node: Scalar
    target: str


class NeededFiles(NamedTuple):
    present: list[str]
    missing: list[str]


@remote
def needed(request: Request, paths: list[str]) -> NeededFiles:
    """These files, and all that they name in turn. Bundled rulesets are everywhere, and are left out."""
    found = list(dict.fromkeys(paths))
    for path in found:
        found += {each.target: None for each in _mentions(request.desk, path) if each.target not in found}
    files = request.desk.files
    return NeededFiles([path for path in found if path in files], [path for path in found if path not in files])


@remote
def users(request: Request, path: str) -> list[str]:
    """The files that name this one."""
    desk = request.desk
    return [other for other in sorted(desk.files) if any(each.target == path for each in _mentions(desk, other))]


@remote
def rename(request: Request, path: str, to: str) -> list[str]:
    """The page has seen that the new path is free. Gives the other files that were changed to follow it."""
    desk, files = request.desk, request.desk.files
    changed = {other: data for other in files if (data := _following(desk, other, {path: to})) is not None}
    files.update(changed)
    for old, new in ((path, to), (_history(path), _history(to))):
        if old in files:
            files[new] = files.pop(old)
    return sorted(changed.keys() - {path})


@remote
def complete(request: Request, folder: str) -> None:
    """Copies into a new folder what its files need and would have found, had they been put at the top."""
    desk, prefix = request.desk, f"{folder}/"
    waiting = [path for path in desk.files if path.startswith(prefix)]
    for path in waiting:
        for mention in _mentions(desk, path):
            outside = _target(desk, mention.node, path.removeprefix(prefix))
            if mention.target not in desk.files and outside in desk.files and prefix + outside not in desk.files:
                desk.files[prefix + outside] = desk.files[outside]
                waiting.append(prefix + outside)


def _history(path: str) -> str:
    return history_path(PurePath(path)).as_posix()


def _following(desk: Desk, path: str, moves: dict[str, str]) -> bytes | None:
    """The file as it must read after the moves, if that is different."""
    folder, new_folder = posixpath.dirname(path), posixpath.dirname(moves.get(path, path))
    stale = [each for each in _mentions(desk, path) if each.target in moves or folder != new_folder]
    stale = [each for each in stale if each.target in desk.files]
    if not stale:
        return None
    stored = decode(desk.host.read(PurePath(path)), path)
    text = stale[0].node.span.source.text
    for node, target in sorted(stale, key=lambda each: -each.node.span.start):
        written = posixpath.relpath(f"/{moves.get(target, target)}", f"/{new_folder}")
        text = text[: node.span.start] + in_place_of(node, Text(written)) + text[node.span.end :]
    return stored.encode(text)


def _mentions(desk: Desk, path: str) -> list[FileMention]:
    nodes: dict[int, Scalar] = {}  # by place, since an alias repeats a node
    if path in desk.files and not path.lower().endswith((*TABLE_SUFFIXES, ".history")):
        with noting([]):
            root = parse_file(PurePath(path), desk.host.read(PurePath(path)), [], salvage=True).root
            nodes = {node.span.start: node for node in (*_rulesets_named(root), *_tables_named(root))}
    return [FileMention(node, _target(desk, node, path)) for node in nodes.values()]


def _target(desk: Desk, node: Scalar, by: str) -> str:
    folder, written = PurePath(by).parent, node.text.strip()
    path = folder / written
    with suppress(Fault):
        path = locate(desk.host, written, folder)
    return desk.host.real_path(path).as_posix()


def _rulesets_named(root: Mapping) -> Iterator[Scalar]:
    for node in (root.get("ruleset"), *items(root.get("extends"))):
        is_name = isinstance(node, Scalar) and not node.is_empty and not is_broken(node)
        if isinstance(node, Scalar) and is_name and node.text.strip().lower() not in bundled_rulesets():
            yield node


def _tables_named(root: Mapping) -> Iterator[Scalar]:
    homes: list[Node] = [root, *(chapter for _, chapter in entries(root, "chapters"))]
    for home in homes:
        for _, table in (*entries(home, "tables"), *entries(home, "random_tables")):
            rows = table.get("rows") if isinstance(table, Mapping) else table
            if isinstance(rows, Scalar) and rows.text.strip().lower().endswith(TABLE_SUFFIXES):
                yield rows
