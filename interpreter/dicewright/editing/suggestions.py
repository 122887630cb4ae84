"""What completion gives, and how it words that."""

from typing import Literal, NamedTuple

from dicewright.api.docs import filled
from dicewright.checking.rules import Rules
from dicewright.core.display import spell, spell_word
from dicewright.core.text import Text
from dicewright.core.values import Character, KeyMap, Value
from dicewright.editing.extents import Extent
from dicewright.evaluation.world import World

Category = Literal[
    "key", "local", "argument", "field", "word", "sheet", "option", "table", "type", "ladder", "rule", "action",
    "function", "keyword", "file",
]  # fmt: skip


class Suggestion(NamedTuple):
    """`text` takes the place of the `extent`, which is on one line and touches the cursor. `detail` is a type or so."""

    label: str
    text: str
    extent: Extent
    category: Category
    detail: str
    doc: str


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


def one_line(rules: Rules, doc: str | None) -> str:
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
