"""What could be typed, and the words that describe it."""

from typing import NamedTuple

from dicewright.api.docs import filled
from dicewright.checking.rules import Rules
from dicewright.core.display import spell, spell_word
from dicewright.core.text import Text
from dicewright.core.values import Character, KeyMap, Value
from dicewright.editing.suggestions import Category
from dicewright.evaluation.world import World


class Candidate(NamedTuple):
    """A suggestion that is not yet spelled for its place in the YAML."""

    label: str
    category: Category
    detail: str = ""
    doc: str | None = None


def spelled(value: Value) -> str:
    """As it is written in an expression."""
    name = value.name if isinstance(value, Character) else value
    return spell_word(name.shown) if isinstance(name, Text) else spell(name)


def doc_line(rules: Rules, doc: str | None) -> str:
    """A doc, with the value of each `{= …}` that has one."""
    if doc and "{=" in doc:
        doc = filled(World(rules), doc)
    return " ".join((doc or "").split())


def word_notes(rules: Rules) -> KeyMap[tuple[str, str | None]]:
    """The table or ladder that each row or rung is of, and its doc."""
    notes = KeyMap[tuple[str, str | None]]()
    for ladder in rules.model.ladders.values():
        notes.update((rung.name, (ladder.name, rung.doc)) for rung in ladder.rungs if rung.name not in notes)
    for table in rules.model.tables.values():
        notes.update((key, (table.name, doc)) for key, (doc, _) in table.notes.items() if key not in notes)
    return notes
