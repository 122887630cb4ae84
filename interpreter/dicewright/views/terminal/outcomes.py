"""What every table of odds needs: a distribution's chances with their running totals, and how to word them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from dicewright.api.distributions import Distribution
from dicewright.api.odds_tables import OddsTable
from dicewright.core.chances import decimal_text, fraction_text, percent


class Switches(NamedTuple):
    """How a note names the other ways to ask. These are the command's words."""

    every: str = "--all"
    csv: str = "--csv"
    best: str = "--best"
    ask_for_best: str = "add --best max or min"
    ask_for_exact_best: str = "use --best max or min in place of --samples"
    see_depth: str = " (see --depth)"
    see_decisions: str = ": --json lists them"


class View(NamedTuple):
    """How odds are shown. `running` is "at least" or "at most", if one was asked for."""

    running: str | None = None
    fractions: bool = False
    whole: bool = False
    every: bool = False
    switches: Switches = Switches()

    def chance_text(self, chance: Fraction) -> str:
        return fraction_text(chance) if self.fractions else percent(chance)

    def number_text(self, number: Fraction | None) -> str:
        return "" if number is None else fraction_text(number) if self.fractions else decimal_text(number)


class Result(NamedTuple):
    """One distribution, or with None a blank. `sides` has its "question" and its "ruleset", where there are several."""

    sides: dict[str, str]
    given: dict[str, Any]
    odds: Distribution | None

    @property
    def side(self) -> str:
        return ", ".join(self.sides.values())


def results_of(table: OddsTable) -> list[Result]:
    """A question's rulesets stand together."""
    questions = {name: place for place, name in enumerate(dict.fromkeys(cell.question for cell in table.cells))}
    several = {"question": len(questions) > 1, "ruleset": len({cell.ruleset for cell in table.cells}) > 1}
    results = []
    for cell in sorted(table.cells, key=lambda cell: questions[cell.question]):
        sides = {"question": cell.question, "ruleset": cell.ruleset}
        results.append(Result({name: side for name, side in sides.items() if several[name]}, cell.given, cell.odds))
    return results


def answered(results: Iterable[Result]) -> list[Distribution]:
    return [result.odds for result in results if result.odds is not None]


class Outcomes:
    """The outcomes by their places in order. Integer weights make any stretch of them cheap to add up."""

    def __init__(self, odds: Distribution) -> None:
        self.odds, self.values = odds, list(odds)
        self.weights = odds.weights
        self.total = sum(self.weights)
        self.below = [0, *accumulate(self.weights)]

    def chance(self, start: int, stop: int, running: str | None = None) -> Fraction:
        """Of the outcomes from `start` up to `stop`, or with all those above ("at least") or below them."""
        start, stop = 0 if running == "at most" else start, len(self.values) if running == "at least" else stop
        return Fraction(self.below[stop] - self.below[start], self.total)


def by_field(results: Sequence[Result], view: View) -> list[tuple[str, list[Result]]]:
    """Records are taken apart: each field's name, with the results that have it. Other values have no name.

    A question that gives records stands apart from one that does not. A blank has the fields of its neighbours.
    """
    if view.whole:
        return [("", list(results))]
    own = [None if odds is None else odds.fields for _, _, odds in results]
    plain = {result.sides.get("question") for result, names in zip(results, own, strict=True) if names == []}
    of_side: dict[str, dict[str, None]] = {result.side: {} for result in results}
    for result, names in zip(results, own, strict=True):
        if result.sides.get("question") not in plain:
            of_side[result.side] |= dict.fromkeys(names or ())
    parts = []
    for name in dict.fromkeys(name for names in of_side.values() for name in names):
        having = [
            result._replace(odds=result.odds and result.odds.field(name))
            for result, names in zip(results, own, strict=True)
            if name in of_side[result.side] and (names is None or name in names)
        ]
        parts += [(f"{name}.{path}" if path else name, part) for path, part in by_field(having, view)]
    if answered(whole := [result for result in results if not of_side[result.side]]):
        parts.insert(0 if whole[0] is results[0] else len(parts), ("", whole))
    return parts


def is_yes_or_no(distributions: Iterable[Distribution]) -> bool:
    return all(type(value) is bool for odds in distributions for value in odds)
