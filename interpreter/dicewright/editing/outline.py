"""The outline of a file as it is written: its chapters, their sections, and the definitions in those."""

from typing import Literal, NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.core.wording import plural, shorten
from dicewright.editing.extents import Extent
from dicewright.editing.project import Project
from dicewright.editing.spots import rows_in
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, Sequence, entries, is_broken

HeadingSort = Literal[
    "chapter", "section", "option", "type", "table", "ladder", "random table", "group", "rule", "action", "trigger",
    "field", "constraint", "kind of sheet", "template", "example", "sheet",
]  # fmt: skip


class OutlineItem(NamedTuple):
    """Its `extent` holds that of its name, and those of its children. The name is never empty."""

    name: str
    sort: HeadingSort
    detail: str
    extent: Extent
    name_extent: Extent
    children: list["OutlineItem"]


_OF_SECTIONS: dict[str, HeadingSort] = {
    "options": "option",
    "types": "type",
    "tables": "table",
    "ladders": "ladder",
    "random_tables": "random table",
    "groups": "group",
    "rules": "rule",
    "actions": "action",
    "triggers": "trigger",
    "sheets": "kind of sheet",
    "templates": "template",
    "examples": "example",
}
_OF_HOLDERS: dict[str, HeadingSort] = {"fields": "field", "always": "constraint", "creation": "constraint"}
_OF_GAMES: dict[str, HeadingSort] = {
    "options": "option",
    "game": "field",
    "characters": "sheet",
    "templates": "template",
}


def outline(project: Project, path: str) -> list[OutlineItem]:
    analysis = project.analysis(path)
    if not analysis.role or not analysis.root:
        return []
    outliner = _Outliner(analysis.path, analysis.source.text)
    return outliner.game(analysis.root) if analysis.role == "game" else outliner.sections(analysis.root)


class _Outliner:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text

    def sections(self, holder: Node, is_top: bool = True) -> list[OutlineItem]:
        found = []
        for entry in _own(holder):
            name = entry.key.text
            if name == "chapters" and is_top:
                chapters = _own(entry.value)
                found += [self.item(each, "chapter", self.sections(each.value, False)) for each in chapters]
            elif name in ("sheet", "game"):
                found.append(self.item(entry, "section", self.members(entry.value)))
            elif name in _OF_SECTIONS:
                found.append(self.item(entry, "section", self.each(entry.value, _OF_SECTIONS[name])))
        return found

    def game(self, root: Mapping) -> list[OutlineItem]:
        found = []
        for entry in _own(root):
            if entry.key.text == "sheets":
                found += [self.item(kind, "section", self.each(kind.value, "sheet")) for kind in _own(entry.value)]
            elif sort := _OF_GAMES.get(entry.key.text):
                found.append(self.item(entry, "section", self.each(entry.value, sort)))
        return found

    def members(self, holder: Node) -> list[OutlineItem]:
        parts = [(node, _OF_HOLDERS[key.text]) for key, node in _own(holder) if key.text in _OF_HOLDERS]
        return [item for node, sort in parts for item in self.each(node, sort)]

    def each(self, section: Node, sort: HeadingSort) -> list[OutlineItem]:
        has_members = sort == "kind of sheet"
        return [self.item(entry, sort, self.members(entry.value) if has_members else []) for entry in _own(section)]

    def item(self, entry: Entry, sort: HeadingSort, children: list[OutlineItem]) -> OutlineItem:
        checkpoint()
        key, node = entry
        children = [each for each in children if each.extent.start >= key.span.end]  # an alias stands elsewhere
        end = max([key.span.end, _end(node), *(each.extent.end for each in children)])
        while end > key.span.end and self.text[end - 1 : end].isspace():
            end -= 1
        whole, name = Extent(self.path, key.span.start, end), Extent(self.path, key.span.start, key.span.end)
        return OutlineItem(shorten(key.text, 100), sort, shorten(_detail(node, sort)), whole, name, children)


def _own(node: Node) -> list[Entry]:
    return [entry for entry in entries(node) if entry.key.text.strip() and entry.key.span.start >= node.span.start]


def _end(node: Node) -> int:
    """That of its last value, without the comments that follow."""
    while not isinstance(node, Scalar) and not node.flow:
        inside = node.items if isinstance(node, Sequence) else [value for _, value in entries(node)]
        if not inside or inside[-1].span.start < node.span.start:
            break
        node = inside[-1]
    return node.span.end


def _detail(node: Node, sort: HeadingSort) -> str:
    if sort in ("rule", "action"):
        return f"({', '.join(key.text for key, _ in entries(node, 'params'))})"
    if sort in ("chapter", "section", "constraint"):
        return ""
    if not isinstance(node, Mapping):
        is_short = isinstance(node, Scalar) or node.flow
        return node.span.text if is_short and not is_broken(node) else ""
    rows = [key.text for key, _ in rows_in(node)]
    if sort in ("table", "ladder"):
        return plural(len(rows), "row" if sort == "table" else "rung")
    if sort == "group":
        return ", ".join(rows)
    if sort == "trigger":
        return " ".join(f"{key} {_text(node, key)}" for key in ("before", "after") if _text(node, key))
    if sort in ("option", "type", "field"):
        per, default = _text(node, "per"), _text(node, "default")
        return _text(node, "type") + (f" per {per}" if per else "") + (f" = {default}" if default else "")
    return _text(node, "roll") or _text(node, "odds") if sort in ("example", "random table") else ""


def _text(holder: Mapping, key: str) -> str:
    node = holder.get(key)
    if isinstance(node, Scalar):
        return node.text
    return node.span.text if node and node.flow else ""
