"""The answer to an inquiry: the command's own tables and notes, with a chart and a few figures to head them."""

import math
import sys
from collections.abc import Iterator, Sequence
from fractions import Fraction
from time import monotonic
from typing import Literal, NamedTuple, TypedDict

from dicewright.api.distributions import Distribution
from dicewright.api.methods import Progress
from dicewright.api.odds_tables import OddsTable, TableCell
from dicewright.browser.desk import Desk
from dicewright.browser.odds.charts import ShownChart, chart_of
from dicewright.browser.odds.pasted import listed_questions, pasted_program
from dicewright.browser.odds.questions import (
    Effort,
    Inquiry,
    MisaskedError,
    Place,
    TypedQuestion,
    explodes,
    place_of,
    plan,
    solve,
)
from dicewright.browser.remote import Request, remote
from dicewright.core.chances import decimal_text, percent
from dicewright.core.display import is_name
from dicewright.core.problems import DicewrightError, Problem, problems_of
from dicewright.core.wording import listed, plural, shorten
from dicewright.views.outcomes import printable, sort_of
from dicewright.views.terminal.notes import notes_on
from dicewright.views.terminal.odds import outcome_tables
from dicewright.views.terminal.outcomes import Result, Switches, View, answered, by_field, is_yes_or_no, results_of
from dicewright.views.terminal.screen import Screen
from dicewright.views.terminal.tables import Paragraph, TextTable
from dicewright.views.terminal.values import value_text

_SWITCHES = Switches(
    every="“Show all”",
    csv="the CSV",
    best="the best play",
    ask_for_best="press “Best play”",
    ask_for_exact_best="press “Best play”",
    see_depth="",
    see_decisions="",
)
_MOST_OUTCOMES_AT_ONCE = 12_000  # to word more would keep the quick worker too long
_FEWEST_ROLLS = 20  # of an estimate that is worth a look while waiting
_MOST_CELLS = 6_000  # in all the tables of an answer
_MOST_COLUMNS = 60
_MOST_TABLES = 30
_MOST_FIELDS = 40
_LONGEST_CELL = 1_000
_BETWEEN_REPORTS = 0.2  # seconds


class Showing(TypedDict):
    running: Literal["at least", "at most"] | None
    fractions: bool
    every: bool
    field: str | None


class KeyFigure(NamedTuple):
    label: str
    text: str
    margin: str = ""


class PageAnswer(NamedTuple):
    """`fields` are those of a record, of which `field` is shown. `swept` are the names that took several values.

    It `explodes` if a depth may bear on it, and it is `cut` if one did.
    """

    chart: ShownChart
    figures: list[KeyFigure]
    tables: list[Paragraph]
    notes: list[Paragraph]
    fields: list[str]
    field: str | None
    swept: list[str]
    ordered: bool
    estimated: bool
    folded: bool
    explodes: bool
    cut: bool


class PlacedProblem(NamedTuple):
    """`unknown` is a name that a sweep could give values to. `parts` are the questions that the text could become."""

    place: Place | Literal["when"]
    problem: Problem
    unknown: str | None
    parts: Sequence[str] = ()


class OddsAttempt(NamedTuple):
    """Without an `answer`, `beyond` says what stood in the way, if more effort could get past it."""

    answer: PageAnswer | None
    problems: list[PlacedProblem]
    beyond: Literal["time", "size"] | None = None


@remote
def attempt(request: Request, inquiry: Inquiry, showing: Showing, effort: Effort) -> OddsAttempt:
    """It reports its progress, from 0 to 1. If its time went on importing a part of the solver, it tries again."""
    modules = len(sys.modules)
    found = _attempt(request, inquiry, showing, effort)
    if effort == "at once" and found.beyond == "time" and len(sys.modules) > modules:
        return _attempt(request, inquiry, showing, effort)
    return found


def _attempt(request: Request, inquiry: Inquiry, showing: Showing, effort: Effort) -> OddsAttempt:
    try:
        planned = plan(request.desk, inquiry, effort)
        table = solve(planned, inquiry, effort, _reporting(request) if effort in ("exact", "close") else None)
    except MisaskedError as error:
        problems, code = [_placed(each, error.place) for each in error.problems], error.problems[0].code
        is_unread = code == "syntax" and error.problems[0].file is None
        if is_unread and isinstance(error.place, int):
            problems = _with_parts(request.desk, inquiry, error.place, problems)
        is_too_large = code == "too-large" and error.place != "sweeps"
        return OddsAttempt(None, problems, "time" if code == "timeout" else "size" if is_too_large else None)
    if effort in ("at once", "rough") and not _is_worth_showing_now(table):
        return OddsAttempt(None, [], "time")
    answer = _answer(table, showing, explodes(planned, inquiry))
    return OddsAttempt(answer, [_placed(each, place_of(each, planned)) for each in table.warnings])


@remote
def csv(request: Request, inquiry: Inquiry, showing: Showing, effort: Effort) -> str:
    """With the `effort` that gave the answer, it is of that very answer."""
    from dicewright.views.terminal.spreadsheets import csv_lines

    try:
        table = solve(plan(request.desk, inquiry, effort), inquiry, effort, None)
    except MisaskedError as error:
        raise DicewrightError(list(error.problems)) from None
    return "".join(f"{line}\n" for line in csv_lines(results_of(table), _view(showing, table), Screen()))


@remote
def first_answer(request: Request) -> dict[str, object]:
    """The build asks this, so that the page opens with an answer before Python has started."""
    text = "4d6kh3"
    question = TypedQuestion(text=text, rules=None, options={})
    inquiry = Inquiry(questions=[question], sweeps=[], when=None, best=None, depth=None)
    showing = Showing(running=None, fractions=False, every=False, field=None)
    return {"text": text, "answer": attempt(request, inquiry, showing, "exact").answer}


def _reporting(request: Request) -> Progress:
    last = monotonic()

    def report(part: float) -> None:
        nonlocal last
        if monotonic() - last >= _BETWEEN_REPORTS:
            last = monotonic()
            request.report(part)

    return report


def _is_worth_showing_now(table: OddsTable) -> bool:
    """An estimate's outcomes do not count: it has only as many as this machine could roll in a moment."""
    rolls = (sum(odds.weights) for odds in table if odds.samples)
    outcomes = sum(len(odds) for odds in table if not odds.samples)
    return outcomes <= _MOST_OUTCOMES_AT_ONCE and min(rolls, default=_FEWEST_ROLLS) >= _FEWEST_ROLLS


def _placed(problem: Problem, place: Place) -> PlacedProblem:
    if problem.file == "the condition":
        return PlacedProblem("when", problem, None)
    start = (problem.column or 1) - 1
    marked = (problem.source_line or "")[start : start + problem.length]
    is_called = (problem.source_line or "")[start + problem.length :].lstrip().startswith("(")
    is_free = problem.code == "unknown-name" and problem.file is None and place != "sweeps" and not is_called
    return PlacedProblem(place, problem, marked if is_free and is_name(marked) else None)


def _with_parts(desk: Desk, inquiry: Inquiry, place: int, problems: list[PlacedProblem]) -> list[PlacedProblem]:
    """The problems of a question that does not parse, which may be several questions."""
    question = inquiry["questions"][place]
    if pasted := pasted_program(question["text"]):
        return [PlacedProblem(place, problem, None, pasted.questions) for problem in problems_of([pasted.fault])]
    return [problems[0]._replace(parts=listed_questions(desk, inquiry, question)), *problems[1:]]


def _view(showing: Showing, table: OddsTable) -> View:
    """In fractions, an estimate would pass for exact."""
    fractions = showing["fractions"] and not any(odds.samples for odds in table)
    return View(showing["running"], fractions, False, showing["every"], _SWITCHES)


def _answer(table: OddsTable, showing: Showing, may_explode: bool) -> PageAnswer:
    view, every = _view(showing, table), results_of(table)
    parts = dict(by_field(every, view))
    plain, fields = parts.pop("", []), list(parts)[:_MOST_FIELDS]
    field = showing["field"] if showing["field"] in fields else _first_field(parts)
    order = {side: place for place, side in enumerate(dict.fromkeys(result.side for result in every))}
    results = sorted([*plain, *parts.get(field or "", [])], key=lambda result: order[result.side])
    notes = notes_on(every, view)
    if missing := [side for side in order if all(result.side != side for result in results)]:
        notes.append(f"Not shown, for want of the field {field}: {listed(missing, 'and', 8)}.")
    tables = outcome_tables(results, view)
    if isinstance(only := tables[0], TextTable) and len(results) == 1 and not results[0].given:
        tables = [only._replace(notes=only.notes[1:] if answered(results)[0].ordered else only.notes)]  # the figures
    remarks = [note for each in (*tables, *notes) if isinstance(each, TextTable) for note in each.notes]
    return PageAnswer(
        chart_of(_as_table(results, table.cells[0]), field, view.running),
        _figures(results, view),
        _bounded(tables),
        _bounded(notes),
        fields,
        field,
        swept=list(results[0].given),
        ordered=any(odds.ordered for odds in answered(results)),
        estimated=any(odds.samples for odds in table),
        folded=any(note.startswith(_SWITCHES.every) for note in remarks),
        explodes=may_explode,
        cut=any(caveat.kind == "explosion" for odds in table for caveat in odds.caveats),
    )


def _first_field(parts: dict[str, list[Result]]) -> str | None:
    """Words tell most, then true or false, then numbers. One that all the questions have comes before any of those."""

    def rank(field: str) -> tuple[int, bool, int]:
        every = answered(parts[field])
        sort = ("word", "truth", "number", "other").index(sort_of(every))
        return -len(parts[field]), all(len(odds) == 1 for odds in every), sort

    return min(list(parts)[:_MOST_FIELDS], key=rank, default=None)


def _as_table(results: Sequence[Result], first: TableCell) -> OddsTable:
    return OddsTable(
        TableCell(sides.get("question", first.question), sides.get("ruleset", first.ruleset), given, odds)
        for sides, given, odds in results
    )


def _figures(results: Sequence[Result], view: View) -> list[KeyFigure]:
    """A sweep has too many to head it."""
    if results[0].given:
        return []
    if len(results) == 1:
        return list(_figures_of(answered(results)[0], view))
    firsts = [(result.side, next(_figures_of(result.odds, view))) for result in results if result.odds]
    return [figure._replace(label=f"{figure.label} of {shorten(side, 60)}") for side, figure in firsts]


def _figures_of(odds: Distribution, view: View) -> Iterator[KeyFigure]:
    """The first says most. An estimate's mean or chance has the margin of its 95% confidence interval."""
    if is_yes_or_no([odds]):
        chance = odds.get(True, Fraction(0))
        interval = " to ".join(map(percent, odds.interval(True))) if odds.samples else ""
        yield KeyFigure("Chance", _cut(view.chance_text(chance)), interval)
        return
    if odds.mean is not None and odds.deviation is not None:
        reach = odds.deviation * Fraction(1.96 / math.sqrt(sum(odds.weights))) if odds.samples else None
        yield KeyFigure("Mean", _cut(view.number_text(odds.mean)), "" if reach is None else f"± {decimal_text(reach)}")
        yield KeyFigure("Spread", _cut(decimal_text(odds.deviation)))
    values, weights = list(odds), odds.weights
    if odds.ordered:
        yield KeyFigure("Median", _cut(value_text(odds.median)))
        ends = dict.fromkeys(_cut(value_text(end)) for end in (values[0], values[-1]))
        if not odds.cutoff:  # what was cut short has no end
            yield KeyFigure("Seen" if odds.samples else "Range", " to ".join(ends))
    elif weights.count(max(weights)) == 1:
        yield KeyFigure("Likeliest", _cut(value_text(values[weights.index(max(weights))])))
    else:
        yield KeyFigure("Different results", f"{len(values):,}")


def _cut(text: str) -> str:
    return printable(shorten(text, 60))


def _bounded(blocks: Sequence[Paragraph]) -> list[Paragraph]:
    """No more than a page can lay out at once."""
    kept = blocks[:_MOST_TABLES]
    shown = [_within(each, _MOST_CELLS // len(kept)) if isinstance(each, TextTable) else _cell(each) for each in kept]
    if len(kept) < len(blocks):
        shown.append(f"The CSV also has what {plural(len(blocks) - len(kept), 'more table')} would show.")
    return shown


def _within(table: TextTable, cells: int) -> TextTable:
    columns = min(len(table.header), _MOST_COLUMNS)
    count, notes = max(1, cells // columns), list(table.notes)
    if count < len(table.rows):
        notes.append(f"These are the first {count:,} of {len(table.rows):,} rows. The CSV has them all.")
    if columns < len(table.header):
        notes.append(f"These are the first {columns} of {len(table.header):,} columns. The CSV has them all.")
    header, *rows = ([_cell(text) for text in row[:columns]] for row in (table.header, *table.rows[:count]))
    return TextTable(header, rows, _cell(table.title), table.heads, table.bars[:count], notes)


def _cell(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…")
