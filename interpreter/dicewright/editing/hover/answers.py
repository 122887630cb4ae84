"""Decides what is under the pointer, and gathers what there is to say of it.

It reads the recent analysis, which may be a few keystrokes old. Odds are then given only for plain dice on lines that
have not changed, since anything else may depend on what has.
"""

import re
from contextlib import suppress

from dicewright.core import deadline
from dicewright.core.spans import Span
from dicewright.core.wording import shorten
from dicewright.editing.analyses import Analysis, guarded
from dicewright.editing.extents import carried
from dicewright.editing.hover.base_values import base_that_has, base_value
from dicewright.editing.hover.checked_code import CodeSite
from dicewright.editing.hover.contents import Hover, HoverOdds
from dicewright.editing.hover.descriptions import Describer
from dicewright.editing.hover.odds import odds_of_expression, odds_of_rule
from dicewright.editing.index import Occurrence, occurrence_at
from dicewright.editing.phrases import kind_in_words
from dicewright.editing.project import Project
from dicewright.editing.spots import KeyPath
from dicewright.loading.nodes import Scalar
from dicewright.syntax import tree as syntax

ODDS_SECONDS = 0.03

_SPACE = re.compile(r"\s*")


def hover(project: Project, path: str, offset: int, seconds: float = ODDS_SECONDS) -> Hover | None:
    """Odds that take longer than `seconds` are left out."""
    analysis, text = project.recent(path), project.text(path)
    then = carried(offset, text, analysis.source.text) if 0 <= offset <= len(text) else None
    if then is None or not analysis.role:
        return None
    with guarded([]):
        if site := CodeSite.at(analysis, then):
            return _Hovering(project, site, seconds).answer(occurrence_at(project, path, offset))
    return None


class _Hovering:
    def __init__(self, project: Project, site: CodeSite, seconds: float) -> None:
        self.project, self.site, self.seconds = project, site, seconds
        self.analysis: Analysis = site.analysis

    def answer(self, named: Occurrence | None) -> Hover | None:
        """A name that only ends at the offset gives way to what starts there."""
        if named and self.site.offset < named.span.end:
            return self._name(named) or self._key()
        return self._expression() or (self._name(named) if named else None) or self._key() or self._value()

    def _base(self, path: KeyPath) -> str | None:
        return base_value(self.project, self.analysis, path)

    def _name(self, named: Occurrence) -> Hover | None:
        site, extent = self.site, self.project.untouched(named.span)
        world = site.world or self.analysis.world
        if not extent or not world:
            return None
        describer = Describer(self.project, site, world, named, extent)
        if not (found := describer.describe()):
            return None
        base = self._base(site.spot.path) if len(site.spot.path) > 2 else None
        return found._replace(
            odds=self._odds_of_name(named),
            base=base or self._base(describer.place),
            inherited_from=found.inherited_from or base_that_has(self.project, self.analysis, describer.place),
        )

    def _odds_of_name(self, named: Occurrence) -> HoverOdds | None:
        """Those of the call that it starts, of the field that it picks, or of the formula that a cell's text is."""
        enclosing, routine = self.site.enclosing, named.symbol.name if named.symbol.section in _ROUTINES else None
        if named.form == "scalar" and named.symbol.section == "words":
            return self._odds(enclosing[0]) if enclosing and isinstance(enclosing[0], _WITH_ODDS) else None
        parts = (each for each in enclosing if isinstance(each, syntax.Call | syntax.Lookup))
        node = next((each for each in parts if _name_of(each).span.start == named.span.start), None)
        return self._odds(node, routine) if node or routine else None

    def _odds(self, node: syntax.Expr | None, routine: str | None = None) -> HoverOdds | None:
        """Of the expression as it is written, or else of a typical call of the routine."""
        if not self.project.is_current(self.analysis) and not (node and self._is_unaffected(node)):
            return None
        with suppress(deadline.TimeIsUp), deadline.within(self.seconds):
            odds = odds_of_expression(self.site, node) if node else None
            return odds or (odds_of_rule(self.site, routine) if routine else None)
        return None

    def _is_unaffected(self, node: syntax.Expr) -> bool:
        if any(isinstance(each, syntax.Name | syntax.Call) for each in syntax.walk(node)) or self.site.is_in_example:
            return False
        source, start, end = self.site.spot.node.span
        space = _SPACE.match(source.text, end)
        around = Span(source, max(0, start - 1), min(len(source.text), (space.end() if space else end) + 1))
        now = self.project.untouched(around)
        is_last = around.end == len(source.text)
        return now is not None and (not is_last or now.end == len(self.project.text(now.path)))

    def _expression(self) -> Hover | None:
        """On dice, or on an operator between things that roll."""
        enclosing = self.site.enclosing
        terms = [each for each in enclosing if isinstance(each, syntax.Dice | syntax.Group)]
        node = enclosing[-1] if enclosing else None
        if isinstance(node, syntax.Literal):
            node = terms[-1] if terms else None
        if not isinstance(node, _WITH_ODDS) or not (extent := self.project.untouched(node.span)):
            return None
        odds, title = self._odds(node), shorten(self.site.written(node.span.start, node.span.end))
        if odds:
            return Hover(extent, title, "dice" if node in terms else "", odds=odds)
        kind = self.site.kind_of(node.span) if node in terms and self.project.is_current(self.analysis) else None
        return Hover(extent, title, "dice", facts=(("can be", kind_in_words(kind)),)) if kind else None

    def _key(self) -> Hover | None:
        spot = self.site.spot
        extent = self.project.untouched(spot.key.span) if spot.key else None
        if not spot.key or not extent or self.site.offset > spot.key.span.end:
            return None
        doc, base = spot.part.get("description") if spot.is_keyword else None, self._base(spot.path)
        return Hover(extent, spot.key.text, "key" if spot.is_keyword else "", doc, base=base) if doc or base else None

    def _value(self) -> Hover | None:
        spot = self.site.spot
        if not isinstance(spot.node, Scalar) or self.site.offset < spot.node.span.start:
            return None
        extent, base = self.project.untouched(spot.node.span), self._base(spot.path)
        return Hover(extent, shorten(spot.node.span.text), base=base) if extent and base else None


def _name_of(node: syntax.Call | syntax.Lookup) -> syntax.Expr:
    return node.name if isinstance(node, syntax.Call) else node.key


_ROUTINES = ("rules", "actions")
_WITH_ODDS = syntax.Dice | syntax.Group | syntax.Chain | syntax.Binary | syntax.Logical | syntax.Conditional
