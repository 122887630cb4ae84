"""Gathers the book: its text, the panels under its rules, and a house rule's changes at the top."""

from dicewright.api.rulesets import Ruleset, load_in
from dicewright.views.book.changes import changes_section
from dicewright.views.book.entries import entries_of
from dicewright.views.book.markup import document, fragment
from dicewright.views.book.names import Names
from dicewright.views.book.panels import panels_of

# Each chapter: its section of the ruleset, its title and what a newcomer needs to know.
_CHAPTERS = (
    ("ladders", "Ladders", "A ladder turns a total into a named result."),
    ("rules", "Rules", "A rule works out a value, and may roll dice. A name stands for one roll wherever it is used."),
    (
        "random_tables",
        "Random tables",
        "Roll, and read the row. Roll any dice that open it, and whatever is in braces.",
    ),
    ("tables", "Tables", ""),
    ("options", "Options", "Switches that a group may set. This book uses the values shown."),
    ("sheet", "Character sheet", "What is written down for each character."),
    ("always", "Limits on a character", "These hold at all times. “Who” is the character."),
    ("creation", "Making a character", "These hold for a new character. “Who” is the character."),
    ("sheets", "Other sheets", "What is written down for things that are not characters."),
    ("templates", "Ready-made sheets", "Copy one when it comes into the game."),
    ("game", "Shared state", "What is written down for the whole group."),
    ("game always", "Limits on shared state", "These hold at all times."),
    ("actions", "Actions", "An action changes the game. If any step is not allowed, none of it happens."),
    ("triggers", "Triggers", "A trigger runs by itself before or after an action, in the order given here."),
    ("types", "Terms", "Kinds of value that the rules refer to."),
)


def render(ruleset: Ruleset) -> str:
    definitions = [each for each in ruleset.definitions if each.section != "examples" and not each.hidden]
    names = Names(definitions, ruleset.words)
    entries = entries_of(definitions, names)
    chapters = [
        (section, title, about, own)
        for section, title, about in _CHAPTERS
        if (own := [entry for entry in entries if entry.definition.section == section])
    ]
    bases = [load_in(ruleset._host, path) for path in ruleset.extends]
    body = fragment(
        "book.html.jinja",
        ruleset=ruleset,
        credits=dict.fromkeys(each.credit for each in (ruleset, *bases) if each.credit),
        chapters=chapters,
        panels=panels_of(ruleset, definitions, names),
        changes=changes_section(ruleset, names),
    )
    styles, scripts = ["book.css", "panels.css", "changes.css"], ["book.js", "panels.js"]
    return document(ruleset.title or ruleset.name, body, styles, scripts)
