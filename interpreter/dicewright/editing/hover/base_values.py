"""What an option, a row, a rung or a cell was before a house rule changed it."""

from pathlib import PurePath

from dicewright.core.display import as_name
from dicewright.core.text import fold
from dicewright.core.wording import shorten
from dicewright.editing.analyses import Analysis
from dicewright.editing.inheritance import merged_bases
from dicewright.editing.project import Project
from dicewright.editing.spots import KeyPath, entry_at, rows_in
from dicewright.loading.model import Model
from dicewright.loading.nodes import NOTE_KEYS, TABLE_KEYWORDS, Entry, Mapping, Node, Scalar, Sequence, entries
from dicewright.loading.rungs import in_order

_LONGEST = 200


def base_value(project: Project, analysis: Analysis, path: KeyPath) -> str | None:
    """None unless the base has it, and has it otherwise."""
    if len(path) < 2 or path[0] not in ("options", "tables", "ladders") or not analysis.rules:
        return None
    if path[-1] in NOTE_KEYS or not (base := merged_bases(project, analysis)):
        return None
    model, steps = analysis.rules.model, [str(step) for step in path]
    before, after = _value_at(model, base, steps), _value_at(model, model.written, steps)
    if before is None or after is None or (len(steps) == 2 and steps[0] != "options" and isinstance(before, Mapping)):
        return None
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        before = _with_cells_of(after, before, _value_at(model, base, [*steps[:2], "columns"]))
    return shorten(_spelled(before), _LONGEST) if _spelled(before) != _spelled(after) else None


def base_that_has(project: Project, analysis: Analysis, path: KeyPath) -> str | None:
    """The name of the base that a definition comes from, when the house rule has written over it."""
    entry = entry_at(merged_bases(project, analysis), path)
    file = entry.key.span.source.name if entry else None
    return PurePath(file).stem if file else None


def _value_at(model: Model, root: Mapping, path: list[str]) -> Node | None:
    section, name, *rest = path
    node = next((node for key, node in entries(root, section) if as_name(key.text) == as_name(name)), None)
    if section == "options":
        return _default(node) if rest in ([], ["default"]) else _child(model, node, rest[0])
    table = node
    for depth, step in enumerate(rest):
        if section == "ladders" and depth == 0:
            node = _rung(model, node, step)
        elif node and depth == 1 and rest[0] != "columns":
            node = _child(model, node, step) or _default(_child(model, _child(model, table, "columns"), step))
        else:
            node = _child(model, node, step)
    return node


def _child(model: Model, node: Node | None, name: str) -> Node | None:
    names = fold(name), model.renames.key_of(name)
    return next((value for key, value in entries(node) if fold(key.text) in names), None)


def _default(declaration: Node | None) -> Node | None:
    return declaration.get("default") or declaration.get("default_from") if isinstance(declaration, Mapping) else None


def _rung(model: Model, ladder: Node | None, name: str) -> Node | None:
    """With its range under that key, however it was written. A name that several rungs have is none of them."""
    if name in TABLE_KEYWORDS:
        return _child(model, ladder, name)
    names = fold(name), model.renames.key_of(name)
    rungs = in_order(rows_in(ladder))
    found = [node for key, node in rungs if fold(key.text) in names]
    if len(found) == 1 and isinstance(bare := found[0], Scalar):
        return Mapping({"range": Entry(Scalar("range", "", bare.span), bare)}, True, bare.span)
    if not found:
        return _child(model, ladder, name)  # by its range, where that is written first
    return found[0] if len(found) == 1 else None


def _with_cells_of(after: Mapping, before: Mapping, columns: Node | None) -> Mapping:
    """A cell that only the house rule fills had its column's default."""
    cells = dict(before.entries)
    for key, column in entries(columns):
        if key.text in after.entries and key.text not in cells and (default := _default(column)):
            cells[key.text] = Entry(key, default)
    return Mapping(cells, True, before.span)


def _spelled(node: Node, is_inner: bool = False) -> str:
    if isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(node, Sequence):
        return f"[{', '.join(_spelled(item, True) for item in node.items)}]"
    cells = ", ".join(f"{key.text} {_spelled(cell, True)}" for key, cell in entries(node) if key.text not in NOTE_KEYS)
    return f"({cells})" if is_inner or not cells else cells
