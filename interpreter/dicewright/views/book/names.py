"""How a ruleset's names are shown and linked."""

import re
from collections.abc import Iterable, Mapping

from markupsafe import Markup, escape

from dicewright.api.definitions import Definition
from dicewright.api.outlines import Address, address_of
from dicewright.views.labels import as_label
from dicewright.views.outcomes import label

_CALLED = ("rules", "ladders", "random_tables", "actions")
_LIMITS = {
    "creation": "a limit on new characters",
    "always": "a limit on characters",
    "game always": "a limit on the game",
}


def is_nameless(definition: Definition) -> bool:
    """A limit goes by its `doc`. Its name is a sentence too, whose numbers a house rule can leave stale."""
    return definition.section in _LIMITS and bool(definition.doc)


def heading(name: str) -> str:
    text = as_label(name)
    return text[:1].upper() + text[1:]


def joined(parts: Iterable[str], last: str = "and") -> Markup:
    """`a, b and c`, however many there are."""
    *others, final = [*map(escape, parts)] or [Markup()]
    return Markup("{} {} {}").format(Markup(", ").join(others), last, final) if others else final


class Names:
    """Of all that has a place on the page. `renames` gives a house rule's new words, by the old ones."""

    def __init__(self, definitions: list[Definition], renames: Mapping[str, str]) -> None:
        self.at = {address_of(each): each for each in definitions}
        self.called = {each.name: each for each in definitions if each.section in _CALLED}
        self.anchors: dict[tuple[str, str], str] = {}  # by section and name
        self._renames = renames
        prose = set(re.findall(r"\w+", re.sub(r"`[^`]*`", "", " ".join(each.doc or "" for each in definitions))))
        capitals = (word for word in sorted(prose) if re.fullmatch(r"[A-Z]{2,3}s?", word))
        self._abbreviations = {word.lower(): word for word in capitals if word.lower() not in prose}
        self._tables = {
            frozenset(label(row["name"]) for row in each.rows): each
            for each in reversed(definitions)
            if each.section in ("tables", "ladders")
        }
        taken: set[str] = set()
        for each in definitions:
            anchor = re.sub(r"[^a-z0-9]+", "-", f"{each.section}-{each.name}".lower())
            anchor += f"_{len(taken)}" * (anchor in taken)
            taken.add(anchor)
            self.anchors[each.section, each.name] = anchor

    def anchor(self, definition: Definition) -> str:
        return self.anchors[definition.section, definition.name]

    def renamed(self, text: str) -> str:
        for old, new in self._renames.items():
            text = re.sub(rf"(?<!\w){re.escape(as_label(old))}(?!\w)", new.replace("\\", r"\\"), text, flags=re.I)
        return text

    def title(self, definition: Definition) -> str:
        """`refresh_vigor` follows a renaming of Vigor, and `lose_san` has the capitals that the docs give to SAN."""
        if is_nameless(definition):
            return _LIMITS[definition.section]
        words = as_label(definition.name).split(" ")
        return self.renamed(" ".join(self._abbreviations.get(word, word) for word in words))

    def link(self, definition: Definition, text: str | None = None) -> Markup:
        return Markup('<a href="#{}">{}</a>').format(self.anchor(definition), text or self.title(definition))

    def mention(self, address: Address, text: str | None = None) -> Markup:
        """A link, if what is at the address has a place on the page."""
        found = self.at.get(address)
        return self.link(found, text) if found else escape(text or as_label(address[1]))

    def table_of(self, words: Iterable[str]) -> Definition | None:
        """The table or ladder that has just these rows."""
        return self._tables.get(frozenset(words))
