"""What a house rule changed in the game that it extends, and what that does to everyday play."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from dicewright.api.diffs import Diff, diff
from dicewright.api.edits import title_of
from dicewright.api.rulesets import Ruleset, bundled, load_in
from dicewright.core.problems import DicewrightError
from dicewright.views.book.markup import fragment
from dicewright.views.book.names import Names
from dicewright.views.changes import CasesTable, cases_table

_MOST_TABLES = 6
_WRITTEN_AS_CODE = ("rules", "actions", "triggers", "always", "creation", "game always", "sheets", "groups")


class ToldEdit(NamedTuple):
    """A sentence about a definition. The `exact` edits, which quote its code, fold away."""

    section: str
    name: str
    text: str
    follows_name: bool = False  # the text goes on from a link to the definition
    exact: tuple[str, ...] = ()


class Changes(NamedTuple):
    """`words` are the authors' own, and `cautions` tell of text that was written for the base."""

    base: str
    words: list[str]
    items: list[ToldEdit]
    tables: list[CasesTable]
    reached: list[str]
    cautions: list[str]


class ChangesSection(NamedTuple):
    """`html` stands under a heading of level 2. `edited` has the section and name of each topic to mark as changed."""

    html: Markup
    edited: set[tuple[str, str]]


def changes_section(ruleset: Ruleset, names: Names) -> ChangesSection | None:
    """None for a ruleset that extends no other. `changes.css` goes with it."""
    changes = list(_changes(ruleset))
    if not changes:
        return None
    html = fragment("changes.html.jinja", changes=changes, anchors=names.anchors)
    return ChangesSection(html, {(item.section, item.name) for each in changes for item in each.items})


def _changes(ruleset: Ruleset) -> Iterator[Changes]:
    """Players know a bundled game, and not the house rules on the way to it. The odds are those of the first base."""
    games, between = _chain(ruleset)
    for place, path in enumerate(games or ruleset.extends):
        try:
            base = load_in(ruleset._host, path)
            found = diff(base, ruleset, effects=False if place else "everyday")
        except DicewrightError as error:
            reason = f"it cannot be compared with this ruleset: {error.problems[0].message}"
            yield Changes(Path(path).stem, [], [ToldEdit("", "", reason)], [], [], [])
            continue
        words = [found.doc, *(each.doc for each in between if games)] if not place else []
        tables = [cases_table(cases) for cases in found.everyday[:_MOST_TABLES]]
        reached = [name for name in found.reached if name not in {table.rule for table in tables}]
        cautions = [problem.message for problem in found.warnings]
        yield Changes(
            base.title or base.name, list(filter(None, words)), list(_items(found)), tables, reached, cautions
        )


def _chain(ruleset: Ruleset) -> tuple[list[str], list[Ruleset]]:
    """The bundled games that it rests on, and the files in between. There are no games if it has other roots too."""
    paths, games, between = list(ruleset.extends), list[str](), list[Ruleset]()
    for path in paths:  # which grows
        if path in bundled():
            games.append(path)
            continue
        try:
            between.append(load_in(ruleset._host, path))
        except DicewrightError:
            return [], []
        if not between[-1].extends:
            return [], []
        paths += [each for each in between[-1].extends if each not in paths]
    return games, between


def _items(found: Diff) -> Iterator[ToldEdit]:
    """The changes to one definition stand together."""
    for (section, name, kind), edits in groupby(found.edits, key=lambda edit: edit[:3]):
        title, texts = title_of(section, name), [edit.text for edit in edits]
        inside = [text.removeprefix(f"in {title}, ") for text in texts]
        if kind == "changed" and name == "summary" and section in ("sheet", "game"):
            yield ToldEdit(section, name, f"the summary of the {section} has changed", exact=tuple(texts))
        elif kind == "changed" and section in _WRITTEN_AS_CODE:
            yield ToldEdit(section, name, " has changed", follows_name=True, exact=tuple(inside))
        elif kind == "changed":
            told = "; ".join(text.removesuffix(".") for text in inside)
            yield ToldEdit(section, name, f": {told}", follows_name=True)
        else:
            yield from (ToldEdit(section, name, text.removeprefix(title), text.startswith(title)) for text in texts)
