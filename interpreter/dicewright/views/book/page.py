"""Gathers the book: its text, the panels under its rules, and a house rule's changes at the top."""

from typing import NamedTuple

from dicewright.api.definitions import Chapter
from dicewright.api.methods import Progress
from dicewright.api.outlines import address_of, outlines_of
from dicewright.api.rulesets import Ruleset
from dicewright.api.worked_examples import worked_examples
from dicewright.views.book.changes import changes_section
from dicewright.views.book.contents import Arrangement
from dicewright.views.book.entries import Article, ArticleWriter
from dicewright.views.book.markup import document, fragment
from dicewright.views.book.names import Names
from dicewright.views.book.panels import BOOK_WORK, panels_of

# The sections whose definitions are too short for headings, and the lists that they form at the end of a chapter
_LISTS = {
    "sheet": "On a character’s sheet",
    "game": "Kept for the whole group",
    "creation": "A new character",
    "always": "At all times",
    "game always": "At all times",
    "types": "Terms",
    "options": "Options in this game",
}


class _PageChapter(NamedTuple):
    title: str
    doc: str | None
    source: str | None
    topics: list[Article]
    lists: dict[str, list[Article]]


def render(ruleset: Ruleset, with_panels: bool = True, progress: Progress = None, work: int = BOOK_WORK) -> str:
    """The panels take nearly all the time, and `progress` and the allowance of `work` are theirs."""
    world = ruleset._world
    shown = [each for each in ruleset.definitions if each.section not in ("examples", "groups") and not each.hidden]
    outlines = outlines_of(world, shown)
    shown = [each for each in shown if not outlines[address_of(each)].is_dead]
    names, contents = Names(shown, ruleset.renames), Arrangement(shown, outlines)
    chapters = contents.chapters(ruleset.chapters)
    topics = [each for chapter in chapters for each in chapter.definitions]
    writer = ArticleWriter(contents, names, worked_examples(world, topics), world.templates)
    changes = changes_section(ruleset, names)
    context = {
        "ruleset": ruleset,
        "credits": world.rules.model.credits,
        "names": names,
        "chapters": [_laid_out(chapter, writer) for chapter in chapters],
        "helpers": [writer.entry(each) for each in shown if each.helper],
        "panels": panels_of(ruleset, topics if with_panels else [], names, work, progress),
        "changes": changes,
        "edited": changes.edited if changes else (),
    }
    body = fragment("book.html.jinja", **context, has_daggers=False)
    if "†" in body and "†" not in (ruleset.doc or ""):  # where the author gives the key
        body = fragment("book.html.jinja", **context, has_daggers=True)
    styles, scripts = ["book.css", "panels.css", "changes.css"], ["book.js", "panels.js"]
    return document(ruleset.title or ruleset.name, body, styles, scripts)


def _laid_out(chapter: Chapter, writer: ArticleWriter) -> _PageChapter:
    entries = list(map(writer.entry, chapter.definitions))
    lists: dict[str, list[Article]] = {}
    for section, title in _LISTS.items():
        if own := [entry for entry in entries if entry.definition.section == section]:
            lists.setdefault(title, []).extend(own)
    topics = [entry for entry in entries if entry.definition.section not in _LISTS]
    return _PageChapter(chapter.title, chapter.doc, chapter.source, topics, lists)
