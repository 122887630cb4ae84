"""Comparing two rulesets: what changed, and what that does to the odds."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from dicewright.api.boundary import to_json, to_value
from dicewright.api.calls import Timeout, api_call, mapping
from dicewright.api.distributions import Distribution, Question
from dicewright.api.games import open_game_in
from dicewright.api.methods import Progress
from dicewright.api.odds_tables import compare
from dicewright.api.rollers import Roller
from dicewright.api.rulesets import FilePath, Options, Ruleset, load_in, with_options
from dicewright.core.budget import Budget
from dicewright.core.catalogue import api as faults
from dicewright.core.catalogue.validation import example_has_changed
from dicewright.core.chances import fraction_text
from dicewright.core.pmf import Pmf
from dicewright.core.problems import Problem, problems_of
from dicewright.core.text import fold
from dicewright.core.values import match_key
from dicewright.evaluation.outcomes import merged
from dicewright.game.options import find_option
from dicewright.host.disk import DISK
from dicewright.host.hosts import Host

if TYPE_CHECKING:
    from dicewright.api.edits import Edit


class Comparison(NamedTuple):
    """One question, answered under both rulesets."""

    before: Distribution
    after: Distribution

    @property
    def expression(self) -> str:
        return self.after.expression

    @property
    def given(self) -> dict[str, Any]:
        return self.after.given

    @property
    def shifts(self) -> list[tuple[Any, Fraction, Fraction]]:
        """Each value that either side can give, with its chance before and after."""
        values = merged((value, 1) for value in (*self.before._weights, *self.after._weights))
        both = Distribution(Pmf(values, sum(values.values())), self.after._question)
        return [(value, self.before.get(value, Fraction(0)), self.after.get(value, Fraction(0))) for value in both]

    @property
    def distance(self) -> Fraction:
        """The most that the chance of any set of values moved."""
        return sum((abs(after - before) for _, before, after in self.shifts), Fraction(0)) / 2

    def to_json(self) -> dict[str, Any]:
        shifts = [
            {"value": to_json(to_value(value)), "before": fraction_text(before), "after": fraction_text(after)}
            for value, before, after in self.shifts
        ]
        given = {name: to_json(to_value(value)) for name, value in self.given.items()}
        return {"expression": self.expression, "for": given, "distance": fraction_text(self.distance), "shifts": shifts}


class Effect(NamedTuple):
    """A rule or action that a change reaches. `comparisons` are where it moved most; `coverage` says what was tried."""

    rule: str
    coverage: str
    comparisons: list[Comparison]


class Diff(NamedTuple):
    """`comparisons` answer the expression, if one was given. Otherwise there are `effects`, and the inherited
    `examples` that now come out differently."""

    before: str
    after: str
    edits: "list[Edit]"
    effects: list[Effect]
    comparisons: list[Comparison]
    examples: list[Problem]
    warnings: Sequence[Problem] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "before": self.before,
            "after": self.after,
            "edits": [edit._asdict() for edit in self.edits],
            "effects": [e._asdict() | {"comparisons": [c.to_json() for c in e.comparisons]} for e in self.effects],
            "comparisons": [comparison.to_json() for comparison in self.comparisons],
            "examples": [problem.to_json() for problem in self.examples],
        }


def diff(
    before: Ruleset | FilePath,
    after: Ruleset | FilePath,
    expression: str | None = None,
    *,
    over: Mapping[str, Iterable[Any] | str | None] | None = None,
    options: Options = None,
    game: FilePath | None = None,
    depth: int | None = None,
    effects: bool = True,
    progress: Progress = None,
    timeout: Timeout = None,
) -> Diff:
    """Compare two rulesets, or just one expression under both (swept `over` some names, in a `game`).

    Each of the `options` is set in whichever ruleset has it. `effects=False` lists only what was edited.
    """
    with api_call(timeout):
        result = diff_in(DISK, before, after, expression, over, options, game, depth, effects, progress)
    return result


def diff_in(
    host: Host,
    before: Ruleset | FilePath,
    after: Ruleset | FilePath,
    expression: str | None,
    over: Mapping[str, Iterable[Any] | str | None] | None,
    options: Options,
    game: FilePath | None,
    depth: int | None,
    effects: bool,
    progress: Progress,
) -> Diff:
    from dicewright.api.edits import edits_between

    sides = [side if isinstance(side, Ruleset) else load_in(host, side) for side in (before, after)]
    old, new = _with_options(sides, options)
    result = Diff(old.name, new.name, edits_between(old.definitions, new.definitions), [], [], [])
    with api_call():
        if expression is not None:
            rollers = [_in_game(host, side, game, options) for side in (old, new)]
            table = compare([expression], over, under=rollers, depth=depth, progress=progress)
            first = table.cells[0].ruleset
            earlier = sum(cell.ruleset == first and cell.odds is not None for cell in table.cells)
            result = result._replace(comparisons=_paired(table[:earlier], table[earlier:]), warnings=table.warnings)
        elif over or game is not None:
            raise faults.diff_needs_an_expression()
        elif effects:
            _find_effects(result, old, new, depth, progress)
    return result


def _own(options: Options, side: Ruleset) -> dict[str, Any]:
    return {name: value for name, value in mapping("options", options).items() if find_option(side._world.rules, name)}


def _with_options(sides: list[Ruleset], options: Options) -> list[Ruleset]:
    with api_call() as found:
        unknown = {
            name: value
            for name, value in mapping("options", options).items()
            if not any(name in _own(options, s) for s in sides)
        }
        sides = [
            Ruleset(with_options(side._world, _own(options, side) | unknown, found), side.files, side._host)
            for side in sides
        ]
    return sides


def _in_game(host: Host, side: Ruleset, game: FilePath | None, options: Options) -> Roller:
    return side if game is None else open_game_in(host, game, side, _own(options, side))


def _paired(before: list[Distribution], after: list[Distribution]) -> list[Comparison]:
    """A table may have other rows on each side, and either may leave blanks. The cells that both have are compared."""
    earlier = {match_key(to_value(each.given)): each for each in before}
    pairs = [Comparison(earlier[key], each) for each in after if (key := match_key(to_value(each.given))) in earlier]
    if not pairs:
        raise faults.no_swept_values_shared()
    return pairs


def _find_effects(result: Diff, old: Ruleset, new: Ruleset, depth: int | None, progress: Progress) -> None:
    from dicewright.analysis.comparing import rule_effects
    from dicewright.analysis.examples import run_example

    changed = {
        (
            "rules" if edit.section == "random_tables" else edit.section,
            fold(edit.name) if edit.section in ("sheet", "game", "templates") else edit.name,
        )
        for edit in result.edits
        if edit.kind != "reworded"
    }
    for name, coverage, movements in rule_effects(old._world, new._world, changed, depth):
        comparisons = [
            Comparison(Distribution(a, Question(text, old.name, {})), Distribution(b, Question(text, new.name, {})))
            for text, a, b in movements
        ]
        result.effects.append(Effect(name, coverage, comparisons))
        if progress:
            progress(len(result.effects) / len(new._world.rules.routines))
    budget = Budget()
    for example in new._world.rules.model.examples if changed else ():
        found = run_example(new._world.rules, example, budget) if example.inherited else []
        if found and not run_example(old._world.rules, example, budget):
            result.examples.extend(problems_of(example_has_changed(example.name, fault) for fault in found))
