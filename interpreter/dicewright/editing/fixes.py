"""The edits that are on offer for a stretch of a file."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from dicewright.core.problems import DicewrightError
from dicewright.core.text import fold
from dicewright.editing.analyses import Analysis
from dicewright.editing.index import index_of
from dicewright.editing.inheritance import SECTIONS, Keys
from dicewright.editing.overrides import is_empty, overridable, override
from dicewright.editing.problems import Diagnostic, QuickFix, known_problems
from dicewright.editing.project import Project
from dicewright.editing.spots import Spot, spot_at

__all__ = ["QuickFix", "quick_fixes"]

_MOST_COPIES = 200


def quick_fixes(project: Project, path: str, start: int, end: int, deep: Iterable[Diagnostic] = ()) -> list[QuickFix]:
    """The fixes of the problems that the stretch touches, and then the copies. It never waits for the deep checks.

    `deep` are those that were found elsewhere, in the present texts.
    """
    found: list[QuickFix] = []
    for problem in (*known_problems(project, path), *deep):
        if problem.extent.start <= end and start <= problem.extent.end:
            found += [fix for fix in problem.fixes if fix not in found]
    return [*found, *islice(_copies(project, path, start), _MOST_COPIES)]


def _copies(project: Project, path: str, offset: int) -> Iterator[QuickFix]:
    analysis = project.analysis(path)
    if analysis.role != "ruleset" or not analysis.rules or not analysis.rules.model.bases or not analysis.root:
        return
    spot = spot_at(analysis.root, "ruleset", offset)
    for keys, wanted, chapter in dict.fromkeys(_wanted(analysis, spot, offset)):
        section = ".".join(keys)
        for name in overridable(project, path, section):
            if wanted is None or fold(name) == fold(wanted):
                with suppress(DicewrightError):
                    edits = override(project, path, section, name, chapter)
                    yield QuickFix(f"Copy {name} from the base, to change it", edits)


def _wanted(analysis: Analysis, spot: Spot, offset: int) -> Iterator[tuple[Keys, str | None, str | None]]:
    """Each section with the name that is meant in it, or None for all, and the chapter that the copy would go in."""
    keys = tuple(map(str, spot.path))
    is_on_key = spot.key is not None and (offset <= spot.key.span.end + 1 or is_empty(spot.node))
    if is_on_key and keys in SECTIONS:
        yield keys, None, _chapter_of(spot)
    elif is_on_key and keys[:-1] in SECTIONS:
        yield keys[:-1], keys[-1], None
    else:
        for (section, name, _), *_ in index_of(analysis).at(analysis.path, offset):
            if section in ("sheet", "game"):
                yield (section, "fields"), name, None
            else:
                yield (section,), name, None
            if section == "rules":
                yield ("random_tables",), name, None


def _chapter_of(spot: Spot) -> str | None:
    chapter = next(each for each in spot.lineage() if not each.path)
    return chapter.key.text if chapter.key else None
