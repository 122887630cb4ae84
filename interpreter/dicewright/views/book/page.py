"""Fills the template. The page may run only its own script and style, and may fetch nothing."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from dicewright.api.rulesets import Ruleset
from dicewright.views.book.changes import changes_of
from dicewright.views.book.entries import entries_of
from dicewright.views.book.names import Names, heading, spaced
from dicewright.views.book.odds import Odds, odds_of
from dicewright.views.plot.outcomes import label, printable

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
    odds: dict[str, Odds | str] = {}
    for section in ("rules", "random_tables"):  # apart, so that many tables leave the rules their share of the work
        odds |= odds_of(ruleset, [each for each in definitions if each.section == section and each.rolls])
    anchors = {(entry.definition.section, entry.definition.name): entry.anchor for entry in entries}
    changes = changes_of(ruleset)
    style, script = (files(__package__).joinpath(name).read_text(encoding="utf-8") for name in ("book.css", "book.js"))
    page = _templates().get_template("book.html.jinja")
    text = page.render(
        ruleset=ruleset,
        names=names,
        chapters=chapters,
        odds=odds,
        anchors=anchors,
        changes=changes,
        changed={(section, name) for each in changes for section, name, _ in each.edits},
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'",
    )
    return printable(text)


def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(heading=heading, spaced=spaced, label=label, prose=_prose, sentence=_sentence)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _prose(text: str) -> Markup:
    """Escaped, with what stands between backquotes marked as a name."""
    parts = text.split("`") if text.count("`") % 2 == 0 else [text]
    return Markup().join(Markup("<var>{}</var>").format(p) if n % 2 else escape(p) for n, p in enumerate(parts))


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "!", "?")))


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
