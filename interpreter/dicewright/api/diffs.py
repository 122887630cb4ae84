"""Comparing two rulesets: what changed, and what that does to the odds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from dicewright.api.boundary import to_json, to_python, to_value
from dicewright.api.calls import Timeout, api_call, mapping
from dicewright.api.distributions import Distribution, Question
from dicewright.api.games import open_game_in
from dicewright.api.methods import Progress
from dicewright.api.odds_tables import compare
from dicewright.api.rollers import Over, Roller
from dicewright.api.rulesets import FilePath, Options, Ruleset, load_in, with_options
from dicewright.core.budget import Budget
from dicewright.core.catalogue import api as faults
from dicewright.core.catalogue.validation import example_has_changed
from dicewright.core.chances import fraction_text
from dicewright.core.display import show
from dicewright.core.pmf import Pmf
from dicewright.core.problems import Problem, problems_of
from dicewright.core.values import match_key
from dicewright.evaluation.outcomes import merged
from dicewright.game.options import find_option
from dicewright.host.disk import DISK
from dicewright.host.hosts import Host

if TYPE_CHECKING:
    from dicewright.analysis.comparing import Movement
    from dicewright.analysis.counterparts import Arguments, Counterparts
    from dicewright.api.edits import Edit, Redline

Effects = bool | Literal["everyday"]
_MOST_QUOTED = 2
_FEW_EXAMPLES = 3  # which stand in for the everyday cases, if none has moved

_MISSED_EDITS = ("unused-definition", "left-out")  # warnings that a change is not what its author meant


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


class EverydayCases(NamedTuple):
    """The everyday calls of a rule that moved, by one `field` of its result or by the whole.

    Each has the arguments that are `held` and its own `given`, and leaves the other parameters at their defaults.
    Where only one parameter varies, `unmoved` has its other values that were tried.
    """

    rule: str
    field: str | None
    held: dict[str, Any]
    comparisons: list[Comparison]
    unmoved: list[Any]

    def to_json(self) -> dict[str, Any]:
        values = {"held": to_json(to_value(self.held)), "unmoved": to_json(to_value(self.unmoved))}
        return self._asdict() | values | {"comparisons": [each.to_json() for each in self.comparisons]}


class _DiffItems(NamedTuple):
    """As released. A program may unpack these, so later fields are attributes of `Diff`."""

    before: str
    after: str
    edits: "list[Edit]"
    effects: list[Effect]
    comparisons: list[Comparison]
    examples: list[Problem]


class Diff(_DiffItems):
    """`comparisons` answer the expression, if one was given. Otherwise there are the `everyday` cases, the extremes
    among the `effects`, and the inherited `examples` that now come out differently.

    `title` and `doc` are the author's own words, and `reached` names each rule and action that uses what changed.
    """

    warnings: Sequence[Problem] = ()
    title: str | None = None
    doc: str | None = None
    everyday: Sequence[EverydayCases] = ()
    reached: Sequence[str] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "before": self.before,
            "after": self.after,
            "title": self.title,
            "doc": self.doc,
            "everyday": [cases.to_json() for cases in self.everyday],
            "reached": list(self.reached),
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
    over: Over | None = None,
    options: Options = None,
    game: FilePath | None = None,
    depth: int | None = None,
    effects: Effects = True,
    progress: Progress = None,
    timeout: Timeout = None,
) -> Diff:
    """Compare two rulesets, or just one expression under both (swept `over` some names, in a `game`).

    Each of the `options` is set in whichever ruleset has it. `effects=False` lists only what was edited, and
    `effects="everyday"` leaves out the extremes, and gives a few `examples` only if no everyday case moved.
    """
    with api_call(timeout):
        result = diff_in(DISK, before, after, expression, over, options, game, depth, effects, progress)
    return result


def diff_in(
    host: Host,
    before: Ruleset | FilePath,
    after: Ruleset | FilePath,
    expression: str | None,
    over: Over | None,
    options: Options,
    game: FilePath | None,
    depth: int | None,
    effects: Effects,
    progress: Progress,
) -> Diff:
    from dicewright.analysis.counterparts import Counterparts
    from dicewright.api.edits import Redline
    from dicewright.api.stale_docs import stale_docs

    sides = [side if isinstance(side, Ruleset) else load_in(host, side) for side in (before, after)]
    old, new = _with_options(sides, options)
    redline = Redline(Counterparts(old._world, new._world, depth))
    doc = _authors_words(redline, old, new)
    result = Diff(old.name, new.name, redline.edits(quoted=doc), [], [], [])
    result.title = new.title if new.title != old.title else None
    result.doc = doc
    with api_call():
        if expression is not None:
            rollers = [_in_game(host, side, game, options) for side in (old, new)]
            table = compare([expression], over, under=rollers, depth=depth, progress=progress)
            first = table.cells[0].ruleset
            earlier = sum(cell.ruleset == first and cell.odds is not None for cell in table.cells)
            result.comparisons.extend(_paired(redline.sides, table[:earlier], table[earlier:]))
            result.warnings = table.warnings
        elif over or game is not None:
            raise faults.diff_needs_an_expression()
        else:
            earlier_warnings, later_warnings = (side._warnings for side in sides)
            missed = [each for each in later_warnings if each.code in _MISSED_EDITS and each not in earlier_warnings]
            result.warnings = [*missed, *problems_of(stale_docs(redline))]
            if effects:
                _add_effects(result, redline, effects != "everyday", progress)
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


def _paired(sides: "Counterparts", before: list[Distribution], after: list[Distribution]) -> list[Comparison]:
    """A table may have other rows on each side, and either may leave blanks. The cells that both have are compared."""
    earlier = {match_key(sides.in_later_words(to_value(each.given))): each for each in before}
    keyed = [(match_key(sides.in_later_words(to_value(each.given))), each) for each in after]
    pairs = [(earlier[key], each) for key, each in keyed if key in earlier]
    if not pairs:
        raise faults.no_swept_values_shared()
    return [
        Comparison(Distribution(sides.odds_in_later_words(was._outcomes), was._question, was._particulars), now)
        for was, now in pairs
    ]


def _authors_words(redline: "Redline", old: Ruleset, new: Ruleset) -> str | None:
    """The file's own doc, or else the new docs of a few definitions that it changes."""
    if new.doc and new.doc != old.doc:
        return new.doc
    docs = [doc for place, doc in redline.new_docs.items() if place in redline.amendments]
    return " ".join(docs) if 0 < len(docs) <= _MOST_QUOTED else None


def _comparison(result: Diff, movement: "Movement", given: "Arguments") -> Comparison:
    text, before, after = movement
    return Comparison(
        Distribution(before, Question(text, result.before, given)),
        Distribution(after, Question(text, result.after, given)),
    )


def _add_effects(result: Diff, redline: "Redline", with_extremes: bool, progress: Progress) -> None:
    from dicewright.analysis.comparing import reached_on_both, rule_effects
    from dicewright.analysis.everyday import everyday_cases

    sides, changed, everyday = redline.sides, redline.changed(), []
    for rule, field, held, cases, unmoved in everyday_cases(sides, changed, set(map(match_key, redline.edited_rows()))):
        comparisons = [_comparison(result, movement, given) for given, movement in cases]
        shown = {name: to_python(value) for name, value in held.items()}
        everyday.append(
            EverydayCases(rule, None if field is None else show(field), shown, comparisons, to_python(tuple(unmoved)))
        )
    reached = [new.name for _, new in reached_on_both(sides, changed)]
    for name, coverage, movements in rule_effects(sides, changed) if with_extremes else ():
        result.effects.append(Effect(name, coverage, [_comparison(result, each, {}) for each in movements]))
        if progress:
            progress(len(result.effects) / len(reached))
    wanted = None if with_extremes else 0 if everyday else _FEW_EXAMPLES
    if changed:
        result.examples.extend(islice(_changed_examples(sides), wanted))
    result.everyday, result.reached = everyday, reached


def _changed_examples(sides: "Counterparts") -> Iterator[Problem]:
    from dicewright.analysis.examples import run_example

    budget, old, new = Budget(), sides.before.rules, sides.after.rules
    for example in new.model.examples:
        found = run_example(new, example, budget) if example.inherited else []
        if found and not run_example(old, example, budget):
            yield from problems_of(example_has_changed(example.name, fault) for fault in found)
