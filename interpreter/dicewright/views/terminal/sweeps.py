"""Tables that compare distributions: questions and rulesets side by side, a sweep as rows, and two as a grid."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from dicewright.api.distributions import Distribution, all_values
from dicewright.views.running_totals import RunningTotals
from dicewright.views.terminal.outcomes import Result, View, answered, is_yes_or_no
from dicewright.views.terminal.tables import TextTable
from dicewright.views.terminal.values import result_text, value_text

_MOST_ACROSS = 24  # values, as columns or as grids; more are summarised
_MOST_DOWN = 100
_UNPLACED = "?"


class _Measure(NamedTuple):
    """One figure of a distribution. `label` heads a row or column of it, and `title` a whole grid."""

    label: str
    title: str
    text: Callable[[Distribution], str]

    def of(self, result: Result) -> str:
        return "" if result.odds is None else self.text(result.odds)


def comparing_tables(results: Sequence[Result], field: str, view: View) -> list[TextTable]:
    """Questions share a table if they all give numbers, or all true or false, or all something else."""
    by_question: dict[str | None, list[Result]] = {}
    for result in results:
        by_question.setdefault(result.sides.get("question"), []).append(result)
    by_sort: dict[tuple[bool, bool], list[Result]] = {}
    for own in by_question.values():
        every = answered(own) or answered(results)[:1]  # a question that is blank throughout joins the first
        sort = is_yes_or_no(every), all(odds.mean is not None for odds in every)
        by_sort.setdefault(sort, []).extend(own)
    return [table for alike in by_sort.values() if answered(alike) for table in _tables(alike, field, view)]


def _tables(results: Sequence[Result], field: str, view: View) -> list[TextTable]:
    every = answered(results)
    swept = len(results[0].given)
    if not all(odds.ordered for odds in every):
        view = view._replace(running=None)
    values = [True] if swept and is_yes_or_no(every) else all_values(every)
    figures, notes = _figures(every, view), []
    too_many = len(values) > (_MOST_ACROSS if swept else _MOST_DOWN)
    if not view.every and (too_many or (swept > 1 and figures and not view.running)):
        notes = [f"{view.switches.every} gives the chance of each of the {len(values):,} values."]
        values = [] if figures else _likeliest(values, every)
    totals = RunningTotals(every, view.running) if view.running else None
    chances = [_chance_of(value, totals, view) for value in values]
    title = f"chance of {view.running + ' ' if view.running else ''}each value" if chances else "summary"
    if not swept:
        rows = [[measure.label, *map(measure.of, results)] for measure in chances + figures]
        header = [field or "value", *(result.side for result in results)]
        tables = [TextTable(header, rows, title if view.running else "")]
    elif swept == 1 and is_yes_or_no(every):
        tables = [_yes_or_no(results, chances[0])]
    elif swept == 1:
        tables = [_rows(results, chances + figures[:1] if chances else figures, title)]
    else:
        tables = [_grid(results, measure) for measure in chances or figures[:1]]
    if any(_UNPLACED in row[table.heads :] for table in tables for row in table.rows):
        notes.append(f"A {_UNPLACED} marks a value of another ladder, which has no sure place on this one.")
    tables[-1] = tables[-1]._replace(notes=notes)
    return [table._replace(title=f"{field}: {table.title}") if field and swept else table for table in tables]


def _rows(results: Sequence[Result], measures: Sequence[_Measure], title: str) -> TextTable:
    cells = [(place_of(result), each.label, each.of(result)) for result in results for each in measures]
    return _table(place_names(results), 1, cells, title)


def _yes_or_no(results: Sequence[Result], measure: _Measure) -> TextTable:
    cells = [(_swept(result), result.side if result.sides else "chance", measure.of(result)) for result in results]
    table = _table(list(results[0].given), 1, cells, measure.title)
    if len({result.side for result in results}) > 1:
        return table
    chances = {_swept(each): each.odds.get(True, Fraction(0)) if each.odds else Fraction(0) for each in results}
    return table._replace(bars=list(chances.values()))


def _grid(results: Sequence[Result], measure: _Measure) -> TextTable:
    """The last swept name runs across."""
    names, last = place_names(results), len(results[0].given) - 1
    cells = [
        (place[:last] + place[last + 1 :], f"{names[last]}={place[last]}", measure.of(result))
        for place, result in zip(map(place_of, results), results, strict=True)
    ]
    return _table(names[:last] + names[last + 1 :], last, cells, measure.title)


def _table(names: list[str], swept: int, cells: Sequence[tuple[tuple[str, ...], str, str]], title: str) -> TextTable:
    """From each cell's row heads, column and text. Rows that share their first `swept` heads stand together."""
    columns = list(dict.fromkeys(column for _, column, _ in cells))
    groups: dict[tuple[str, ...], dict[tuple[str, ...], dict[str, str]]] = {}
    for heads, column, text in cells:
        groups.setdefault(heads[:swept], {}).setdefault(heads, {})[column] = text
    found = (entry for group in groups.values() for entry in group.items())
    rows = [[*heads, *(row.get(column, "") for column in columns)] for heads, row in found]
    return TextTable([*names, *columns], rows, title, heads=len(names))


def _swept(result: Result) -> tuple[str, ...]:
    return tuple(map(value_text, result.given.values()))


def condition_table(results: Sequence[Result], view: View) -> TextTable:
    """The chance of the condition in each result."""
    title = f"chance that {answered(results)[0].when}"
    measure = _Measure("chance", title, lambda odds: view.chance_text(odds.chance or Fraction(0)))
    return _grid(results, measure) if len(results[0].given) > 1 else _rows(results, [measure], title)


def place_names(results: Sequence[Result]) -> list[str]:
    return [*results[0].given, *results[0].sides]


def place_of(result: Result) -> tuple[str, ...]:
    """What tells a result from the others: its swept values, then its question and its ruleset."""
    return *_swept(result), *result.sides.values()


def _chance_of(value: Any, totals: RunningTotals | None, view: View) -> _Measure:
    def text(odds: Distribution) -> str:
        chance = totals.of(odds, value) if totals else odds.get(value, Fraction(0))
        return _UNPLACED if chance is None else view.chance_text(chance)

    label = result_text(value)
    return _Measure(label, f"chance of {view.running + ' ' if view.running else ''}{label}", text)


def _figures(every: list[Distribution], view: View) -> list[_Measure]:
    if any(odds.mean is None for odds in every):
        return []
    return [
        _Measure("mean", "mean", lambda odds: view.number_text(odds.mean)),
        _Measure("spread", "spread", lambda odds: View().number_text(odds.deviation)),
        _Measure("median", "median", lambda odds: value_text(odds.median)),
    ]


def _likeliest(values: list[Any], every: list[Distribution]) -> list[Any]:
    ranked = sorted(range(len(values)), key=lambda at: -max(odds.get(values[at], Fraction(0)) for odds in every))
    return [values[at] for at in sorted(ranked[:_MOST_ACROSS])]
