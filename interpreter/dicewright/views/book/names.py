"""How a ruleset's names are shown and linked."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from dicewright.api.definitions import Definition

_CALLED = ("rules", "ladders", "random_tables", "actions")
_READ = ("options", "tables")


def spaced(name: str) -> str:
    return name.replace("_", " ").strip() or name


def heading(name: str) -> str:
    text = spaced(name)
    return text[:1].upper() + text[1:]


def fold(name: str) -> str:
    """Names that match have one fold."""
    return re.sub(r"[ -]", "_", name.strip()).casefold()


class Names:
    def __init__(self, definitions: list[Definition], words: Iterable[str]) -> None:
        self.called = {each.name: each for each in definitions if each.section in _CALLED}
        self.read = {each.name: each for each in definitions if each.section in _READ}
        self.declared = {each.name: each for each in definitions if each.section in ("types", "tables")}
        self.words = {fold(word): word for word in words}
        self.anchors: dict[tuple[str, str], str] = {}  # by section and name, for all that has a place on the page
        taken: set[str] = set()
        for each in definitions:
            anchor = re.sub(r"[^a-z0-9]+", "-", f"{each.section}-{each.name}".lower())
            anchor += f"_{len(taken)}" * (anchor in taken)
            taken.add(anchor)
            self.anchors[each.section, each.name] = anchor

    def anchor(self, definition: Definition) -> str:
        return self.anchors[definition.section, definition.name]

    def link(self, definition: Definition) -> Markup:
        return Markup('<a href="#{}">{}</a>').format(self.anchor(definition), spaced(definition.name))
