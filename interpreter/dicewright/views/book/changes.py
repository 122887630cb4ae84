"""What a house rule changed in each ruleset that it extends, and what that did to the odds."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from dicewright.api.diffs import Comparison, diff
from dicewright.api.rulesets import Ruleset, load_in
from dicewright.core.chances import decimal_text, percent
from dicewright.core.problems import DicewrightError
from dicewright.core.wording import plural
from dicewright.views.book.markup import fragment
from dicewright.views.book.names import Names
from dicewright.views.plot.outcomes import label

_MOST_COMPARED = 8
_MOST_ROWS = 12


class Shift(NamedTuple):
    """Each row has an outcome, its chance before and after, and the difference."""

    expression: str
    rows: list[tuple[str, str, str, str]]
    omitted: str | None


class Reached(NamedTuple):
    rule: str
    coverage: str
    shifts: list[Shift]


class Changes(NamedTuple):
    """Each edit is its section, its name and a sentence."""

    base: str
    edits: list[tuple[str, str, str]]
    reached: list[Reached]


class ChangesSection(NamedTuple):
    """`html` stands under a heading of level 2. `edited` has the section and name of each topic to mark as changed."""

    html: Markup
    edited: set[tuple[str, str]]


def changes_section(ruleset: Ruleset, names: Names) -> ChangesSection | None:
    """None for a ruleset that extends no other. `changes.css` goes with it."""
    changes = _changes(ruleset)
    if not changes:
        return None
    html = fragment("changes.html.jinja", changes=changes, anchors=names.anchors, names=names)
    return ChangesSection(html, {(section, name) for each in changes for section, name, _ in each.edits})


def _changes(ruleset: Ruleset) -> list[Changes]:
    """The effects on the odds are measured from the first base."""
    found: list[Changes] = []
    for path in ruleset.extends:
        try:
            base = load_in(ruleset._host, path)
            result = diff(base, ruleset, effects=not found)
        except DicewrightError as error:
            reason = f"it cannot be compared with this ruleset: {error.problems[0].message}"
            found.append(Changes(Path(path).stem, [("", "", reason)], []))
            continue
        reached = [
            Reached(effect.rule, effect.coverage, list(map(_shift, effect.comparisons[: 1 + (place < _MOST_COMPARED)])))
            for place, effect in enumerate(sorted(result.effects, key=lambda effect: not effect.comparisons))
        ]
        edits = [(edit.section, edit.name, edit.text) for edit in result.edits]
        found.append(Changes(base.title or base.name, edits, reached))
    return found


def _shift(comparison: Comparison) -> Shift:
    shifts = comparison.shifts
    kept = sorted(sorted(range(len(shifts)), key=lambda place: -abs(shifts[place][2] - shifts[place][1]))[:_MOST_ROWS])
    rows = [
        (label(value), percent(before, 1), percent(after, 1), _points(after - before))
        for value, before, after in map(shifts.__getitem__, kept)
    ]
    left = len(shifts) - len(kept)
    return Shift(comparison.expression, rows, f"{plural(left, 'other outcome')} moved no further." if left else None)


def _points(change: Fraction) -> str:
    size = decimal_text(abs(change) * 100, 1)
    return f"{'+' if change > 0 else '−'}{'<0.1' if size == '0.0' else size}" if change else "same"
