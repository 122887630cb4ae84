"""What the page asks, as a table of odds. Unlike the command's, each of its questions has rules of its own."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypedDict

from dicewright.api.axes import axes_of, is_bound
from dicewright.api.calls import api_call
from dicewright.api.distributions import Distribution
from dicewright.api.methods import Aim, Progress, checked_method
from dicewright.api.odds_tables import OddsTable, ruleset_name, tabulated, told_apart
from dicewright.api.rollers import Roller
from dicewright.api.sweeps import PlannedSweep, answer_sweeps
from dicewright.browser.desk import Desk
from dicewright.browser.odds.rollers import roller_for
from dicewright.core import limits
from dicewright.core.catalogue.limits import sweep_too_large
from dicewright.core.catalogue.sweeps import label_without_expression, no_questions
from dicewright.core.display import is_name
from dicewright.core.problems import DicewrightError, Fault, Problem
from dicewright.core.values import identity
from dicewright.syntax.labels import split_label

Effort = Literal["at once", "rough", "exact", "close"]
Place = int | Literal["sweeps"] | None  # a number is that of a question


class _Allowance(NamedTuple):
    loading: float | None
    timeout: float | None
    within: float | None = None
    samples: int | None = None


# The first two keep the page's quick worker busy, so they are short.
_ALLOWANCES: dict[Effort, _Allowance] = {
    "at once": _Allowance(loading=2, timeout=0.5),
    "rough": _Allowance(loading=0.5, timeout=2, within=0.8, samples=limits.REPEATS),
    "exact": _Allowance(loading=None, timeout=None),
    "close": _Allowance(loading=None, timeout=60, within=5, samples=limits.REPEATS),
}


class _Solved(NamedTuple):
    cells: list[Distribution | Fault]
    effort: Effort

    def serves(self, effort: Effort) -> bool:
        return effort == self.effort or not any(isinstance(cell, Distribution) and cell.samples for cell in self.cells)


_latest: dict[Hashable, _Solved] = {}


class TypedQuestion(TypedDict):
    text: str
    rules: str | None
    options: dict[str, str]


class TypedSweep(TypedDict):
    name: str
    values: str


class Inquiry(TypedDict):
    questions: list[TypedQuestion]
    sweeps: list[TypedSweep]
    when: str | None
    best: Aim
    depth: int | None


class MisaskedError(Exception):
    """Problems, with the part of the inquiry that they are in."""

    def __init__(self, place: Place, problems: Sequence[Problem]) -> None:
        super().__init__(place, problems)
        self.place, self.problems = place, problems


class PlannedQuestion(NamedTuple):
    place: int
    name: str
    rules: str
    sweep: PlannedSweep


def unlabelled(text: str) -> tuple[str | None, str]:
    """The label, and the text with spaces in its stead, so that a problem's columns are those of what was typed."""
    label, expression = split_label(text)
    if label is None:
        return None, text
    start = len(text.rstrip()) - len(expression)
    return label, "".join(each if each == "\n" else " " for each in text[:start]) + text[start:]


def plan(desk: Desk, inquiry: Inquiry, effort: Effort) -> list[PlannedQuestion]:
    """Checks every question that is not empty. A swept name that none of them uses is left out."""
    over = {each["name"].strip(): each["values"].strip() or None for each in inquiry["sweeps"] if each["name"].strip()}
    seconds, planned, used = _ALLOWANCES[effort].loading, [], set[str]()
    rollers: dict[int, Roller] = {}
    for place, question in enumerate(inquiry["questions"]):
        if not question["text"].strip():
            continue
        with _at(place, seconds):
            roller = rollers[place] = roller_for(desk, question["rules"], question["options"], seconds)
            label, expression = unlabelled(question["text"])
            if label and not expression.strip():
                raise label_without_expression(label)
            bound = [name for name in over if is_bound(roller._world, name) and is_name(name)]
            compiled = roller.compile(expression, bound)
            uses = compiled._script_when(_condition(inquiry)).script.uses()
        used |= {name for name in over if not is_bound(roller._world, name) or ("locals", name) in uses}
        name, rules = label or " ".join(expression.split()), _rules_name(roller, question, inquiry)
        planned.append(PlannedQuestion(place, name, rules, PlannedSweep(roller._world, compiled, (), {}, label)))
    with _at("sweeps" if planned else None, seconds):
        if not planned:
            raise no_questions()
        swept = {name: values for name, values in over.items() if name in used}
        planned = [each._replace(sweep=_over(each.sweep, rollers[each.place], swept)) for each in planned]
        if sum(each.sweep.size for each in planned) > limits.SWEEP:
            raise sweep_too_large()
    return planned


def solve(planned: Sequence[PlannedQuestion], inquiry: Inquiry, effort: Effort, progress: Progress) -> OddsTable:
    """What was asked last is not solved again: not for another view of it, nor when a question beside it changes."""
    _, timeout, within, samples = _ALLOWANCES[effort]
    when, best, named = _condition(inquiry), inquiry["best"], _named(planned)
    depth = inquiry["depth"]
    if best or depth is not None or sum(each.sweep.size for each in planned) > 1:
        samples = None  # some cells may be exact, and samples have no best play and no depth
    sweeps = {_key(sweep, inquiry): sweep for _, _, sweep in named}
    known = {key: _latest[key].cells for key in sweeps if key in _latest and _latest[key].serves(effort)}
    wanted = [key for key in sweeps if key not in known]
    try:
        with api_call(timeout):
            method = checked_method(depth, samples, None, progress, when, best, within)
            found = answer_sweeps([sweeps[key] for key in wanted], method, leaves_blanks=bool(planned[0].sweep.axes))
            known |= dict(zip(wanted, found, strict=True))
            table = tabulated(named, [known[_key(sweep, inquiry)] for _, _, sweep in named])
    except DicewrightError as error:
        raise MisaskedError(place_of(error.problems[0], planned), error.problems) from None
    _latest.clear()
    _latest.update({key: _Solved(cells, effort) for key, cells in known.items()})
    return table


def explodes(planned: Sequence[PlannedQuestion], inquiry: Inquiry) -> bool:
    return any(each.sweep.expression._script_when(_condition(inquiry)).script.explodes for each in planned)


def _key(sweep: PlannedSweep, inquiry: Inquiry) -> Hashable:
    axes = tuple((axis.name, identity(axis.values)) for axis in sweep.axes)
    return sweep.world, sweep.expression.text, axes, _condition(inquiry), inquiry["best"], inquiry["depth"]


def place_of(problem: Problem, planned: Sequence[PlannedQuestion]) -> Place:
    fitting = (each.place for each in planned if problem.source_line in each.sweep.expression.text.splitlines())
    return next(fitting, None) if problem.file is None else None


@contextmanager
def _at(place: Place, timeout: float | None) -> Iterator[None]:
    try:
        with api_call(timeout):
            yield
    except DicewrightError as error:
        raise MisaskedError(place, error.problems) from None


def _condition(inquiry: Inquiry) -> str | None:
    return inquiry["when"] if (inquiry["when"] or "").strip() else None


def _over(sweep: PlannedSweep, roller: Roller, swept: dict[str, str | None]) -> PlannedSweep:
    compiled = roller.compile(sweep.expression.text, [name for name in sweep.expression.names if name in swept])
    return sweep._replace(expression=compiled, axes=axes_of(sweep.world, roller.compile, swept))


def _rules_name(roller: Roller, question: TypedQuestion, inquiry: Inquiry) -> str:
    """Files go by their paths where there are others, since two may hold rulesets of one name."""
    is_alone = all(each["rules"] == question["rules"] for each in inquiry["questions"])
    name = ruleset_name(roller) if is_alone else question["rules"] or "just dice"
    settings = ", ".join(f"{option}={value}" for option, value in question["options"].items())
    return f"{name} with {settings}" if settings and question["rules"] else name


def _named(planned: Sequence[PlannedQuestion]) -> list[tuple[str, str, PlannedSweep]]:
    """A question that comes twice under the same rules is numbered."""
    rulesets = {each.rules for each in planned}
    names = {rules: iter(told_apart(each.name for each in planned if each.rules == rules)) for rules in rulesets}
    named = []
    for each in planned:
        name = next(names[each.rules])
        known_as = name if len(planned) > 1 else None, each.rules if len(rulesets) > 1 else None
        named.append((name, each.rules, each.sweep._replace(known_as=known_as)))
    return named
