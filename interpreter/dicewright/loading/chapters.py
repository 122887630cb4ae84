"""Takes a file's definitions out of their chapters and into their sections, so that nothing later knows of chapters."""

from dicewright.core.catalogue.writing import defined_twice
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.text import fold
from dicewright.loading.model import ChapterOutline, Place
from dicewright.loading.nodes import NOTE_KEYS, Entry, Mapping, Node, Scalar, entries, is_broken
from dicewright.loading.shape import broken_entry, notes

_HOLDERS = {("sheet",), ("game",)}  # of lists of definitions
_SHEET_NOTES = (*NOTE_KEYS, "summary")


def hoist(root: Mapping, faults: list[Fault]) -> list[ChapterOutline]:
    """Changes the root. Each section has its definitions in the order in which they stand in the file."""
    if "chapters" not in root.entries:
        return []
    written, root.entries, chapters = root.entries, {}, []
    for name, entry in written.items():
        if name != "chapters":
            _add(root, name, entry, (), None, faults)
            continue
        for title, sections in entries(entry.value):
            chapters.append(chapter := ChapterOutline(title.text, *notes(sections)))
            for section, content in sections.entries.items() if isinstance(sections, Mapping) else ():
                if section not in NOTE_KEYS:
                    _add(root, section, content, (), chapter, faults)
    return chapters


def lost_part(section: str) -> str:
    """The key for a broken part of a section, whose other parts are still read."""
    return f"{section}, in part"


def _is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and node.is_empty


def _add(
    holder: Mapping, name: str, entry: Entry, path: Place, chapter: ChapterOutline | None, faults: list[Fault]
) -> None:
    """`name` is the entry's key, with any misspelling mended."""
    checkpoint()
    key, node = entry
    holds_definitions = not path or (path in _HOLDERS and name not in _SHEET_NOTES)
    earlier = holder.entries.get(name)
    if holds_definitions and earlier and is_broken(earlier.value) != is_broken(node):  # the other chapters' part stays
        holder.entries[lost_part(name)] = broken_entry(entry)
        if is_broken(node):
            return
        earlier = None
    if holds_definitions and isinstance(node, Mapping) and (earlier is None or _can_grow(earlier.value)):
        inner = earlier.value if earlier and isinstance(earlier.value, Mapping) else Mapping({}, node.flow, node.span)
        holder.entries[name] = Entry(earlier.key if earlier else key, inner)
        for inner_name, each in node.entries.items():
            _add(inner, inner_name, each, (*path, name), chapter, faults)
    elif earlier is None:
        holder.entries[name] = entry
        if chapter and not holds_definitions:
            chapter.places.append((*path, fold(name)))
    elif not (holds_definitions and (_is_empty(node) or is_broken(node))):
        faults.append(defined_twice(key.text, earlier.key.span, key.span))


def _can_grow(node: Node) -> bool:
    return isinstance(node, Mapping) or _is_empty(node)


def merged_chapters(layers: list[list[ChapterOutline]]) -> list[ChapterOutline]:
    """A house rule may add to a chapter, reword it, or move a definition to another."""
    chapters: dict[str, ChapterOutline] = {}
    homes: dict[Place, ChapterOutline] = {}
    for own in (chapter for layer in layers for chapter in layer):
        chapter = chapters.setdefault(fold(own.title), ChapterOutline(own.title))
        chapter.doc, chapter.source = own.doc or chapter.doc, own.source or chapter.source
        for place in own.places:
            if homes.get(place) is not chapter:
                homes.pop(place, None)
                homes[place] = chapter
    for place, chapter in homes.items():
        chapter.places.append(place)
    return list(chapters.values())
