"""Rungs and cases that neither the kinds nor a finished search leave any way to."""

import re
from collections import defaultdict
from collections.abc import Iterator

from dicewright.analysis.holes import Survey
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.core.catalogue import validation as faults
from dicewright.core.catalogue.writing import idle_helper
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.language.kinds import Interval


def unreached(rules: Rules, found: Survey) -> list[Fault]:
    routines = [*rules.routines.values(), *rules.creation, *rules.game_always]
    routines += [constraint for constraints in rules.always_by_kind.values() for constraint in constraints]
    if rules.model.unreadable or not all(routine.sound for routine in routines):
        return []
    return [*_cases(routines, found), *_rungs(rules, routines, found), *_helpers(rules)]


def _helpers(rules: Rules) -> Iterator[Fault]:
    """A call may stand in a default or a doc, so the text is searched. A house rule's may be for its base to call."""
    for routine in () if rules.model.bases else rules.routines.values():
        if routine.is_helper and not re.search(rf"\b{re.escape(routine.name)}\s*\(", routine.span.source.text):
            yield idle_helper(routine.name, routine.span)


def _cases(routines: list[Routine], found: Survey) -> Iterator[Fault]:
    unfinished = [routine for routine in routines if routine not in found.finished]
    possible = found.reached | {span for routine in unfinished for span, may_fire in routine.cases.items() if may_fire}
    for span in dict.fromkeys(span for routine in routines for span in routine.cases):
        if span not in possible:
            yield faults.unused_case(span)


def _rungs(rules: Rules, routines: list[Routine], found: Survey) -> Iterator[Fault]:
    all_totals: dict[str, set[Interval]] = defaultdict(set)
    untried_totals: dict[str, set[Interval]] = defaultdict(set)
    for routine in routines:
        for ladder, totals in routine.ladder_totals:
            all_totals[ladder].add(totals)
            if routine not in found.finished:
                untried_totals[ladder].add(totals)
    for ladder, known in all_totals.items():
        low, high = min(totals.low for totals in known), max(totals.high for totals in known)
        for rung in rules.model.ladders[ladder].rungs:
            checkpoint()
            may_be_reached = any(each.low <= rung.high and rung.low <= each.high for each in untried_totals[ladder])
            if rung.span not in found.reached and not may_be_reached:
                floor, ceiling = low if rung.high < low else None, high if rung.low > high else None
                yield faults.unused_rung(rung.name.shown, ladder, floor, ceiling, rung.span)
