"""A rule's answers as tables of text, ready for the page and for its script, which only picks among them."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from dicewright.api.distributions import Distribution, Question
from dicewright.core.chances import decimal_text, fraction_text, percent
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.pmf import Pmf
from dicewright.core.text import Text
from dicewright.core.values import Number, Record, Value, identity, is_number
from dicewright.core.wording import shorten
from dicewright.evaluation.answers import Answer
from dicewright.evaluation.outcomes import moment
from dicewright.views import outcomes
from dicewright.views.book.controls import shown
from dicewright.views.labels import as_label

_MOST_FIELDS = 3
_MOST_ROWS = 30
_MOST_COLUMNS = 12
_SAMPLE = 40
_LONGEST_FRACTION = 10**7
_TAIL = 2_000  # the ends that have one chance in so many share a row with their neighbours

OddsRow = tuple[str, str, str, str, int]  # outcome, chance, exact chance, chance of at least this, bar in percent
OddsTable = tuple[str, tuple[OddsRow, ...]]  # a remark, and the rows


class FieldOdds(NamedTuple):
    name: str
    ordered: bool


class ShownAnswer(NamedTuple):
    """One answer: a `line` of the overview, and a table for each field that is left to the dice."""

    line: tuple[str, ...]
    tables: tuple[OddsTable, ...]


class ShownAnswers(NamedTuple):
    """`columns` head the lines, and `by_id` has a reading for the id of each answer."""

    columns: list[str]
    fields: list[FieldOdds]
    by_id: dict[int, ShownAnswer]


def fixed_results(answers: list[Answer]) -> ShownAnswers:
    """For a rule that rolls nothing: a column for each field, or one for the result."""
    values = [next(iter(answer.odds.weights)) for answer in answers]
    keys = _common_keys(values)
    readings: dict[object, ShownAnswer] = {}
    by_id = {}
    for answer, value in zip(answers, values, strict=True):
        if (known := identity(value)) not in readings:
            checkpoint()
            parts = [value.get(key) for key in keys] if keys and type(value) is Record else [value]
            readings[known] = ShownAnswer(tuple(shorten(shown(part), 400) for part in parts), ())
        by_id[id(answer)] = readings[known]
    return ShownAnswers([as_label(show(key)) for key in keys] or ["result"], [], by_id)


def chances(answers: list[Answer]) -> ShownAnswers:
    values = list({id(value): value for answer in answers for value in answer.odds.weights}.values())
    keys = {show(key): key for key in _common_keys(values)}
    sample = answers if len(answers) <= _SAMPLE else Random(0).sample(answers, _SAMPLE)
    telling = outcomes.telling_fields([_distribution(each.odds) for each in sample], _MOST_FIELDS) if keys else []
    fields = [_ResultField(as_label(name), keys[name], values) for name in telling if name in keys]
    first, *_ = fields = fields or [_ResultField("result", None, values)]
    is_cut = any(answer.odds.cutoff for answer in answers)
    columns = first.labels if len(first.labels) <= _MOST_COLUMNS else []
    if first.is_numeric and not columns:
        columns = ["average"] if is_cut else ["lowest", "average", "highest"]  # exploding dice have no end
    by_id = {}
    for answer in answers:
        checkpoint()
        remark = _remark(answer)
        marginals = [field.marginal(answer.odds) for field in fields]
        tables = tuple(field.table(marginal, remark) for field, marginal in zip(fields, marginals, strict=True))
        by_id[id(answer)] = ShownAnswer(first.line(marginals[0], columns), tables)
    return ShownAnswers(columns, [FieldOdds(field.name, field.is_ordered) for field in fields], by_id)


def _common_keys(values: list[Value]) -> list[Value]:
    records = [value for value in values if type(value) is Record]
    shapes = {id(record.shape): record for record in records}.values()
    if len(records) < len(values):
        return []
    return [key for key, _ in records[0].items() if all(record.has(key) for record in shapes)]


def _distribution(odds: Pmf[Value]) -> Distribution:
    return Distribution(odds, Question("", None, {}))


Marginal = tuple[tuple[int, int], ...]  # the place of each outcome with its weight, in order and in lowest terms


class _ResultField:
    """One field of the results, or with no key the whole of them. Its outcomes are put in order once."""

    def __init__(self, name: str, key: Value, values: list[Value]) -> None:
        parts = [value.get(key) if key is not None and type(value) is Record else value for value in values]
        spellings = [part if type(part) is int else identity(part, merge_words=True) for part in parts]
        distinct: dict[object, Value] = {}
        for spelling, part in zip(spellings, parts, strict=True):
            if spelling not in distinct or (type(part) is Text and part.scale):
                distinct[spelling] = part
        every = _distribution(Pmf(dict.fromkeys(distinct.values(), 1), len(distinct)))
        self.name, self.values = name, list(every._values)
        self.labels = [shorten(shown(value), 80) for value in self.values]
        self.is_numeric = all(map(is_number, self.values))
        self.is_ordered = every.ordered and (self.is_numeric or len(self.values) <= _MOST_ROWS)
        self._keeps_rows = outcomes.sort_of([every]) in ("word", "truth") and len(self.values) <= _MOST_ROWS
        places = {value: place for place, value in enumerate(self.values)}
        place_of = {spelling: places[part] for spelling, part in distinct.items()}
        self._places = {id(value): place_of[each] for value, each in zip(values, spellings, strict=True)}
        self._tables: dict[tuple[Marginal, str], OddsTable] = {}

    def marginal(self, odds: Pmf[Value]) -> Marginal:
        weights: dict[int, int] = {}
        for value, weight in odds.weights.items():
            place = self._places[id(value)]
            weights[place] = weights.get(place, 0) + weight
        divisor = math.gcd(*weights.values())
        return tuple([(place, weights[place] // divisor) for place in sorted(weights)])

    def table(self, marginal: Marginal, remark: str) -> OddsTable:
        if (marginal, remark) not in self._tables:
            average = self._average(marginal)
            said = f"Average {average}. {remark}".strip() if average else remark
            self._tables[marginal, remark] = said, _rows(self._labelled(marginal))
        return self._tables[marginal, remark]

    def line(self, marginal: Marginal, columns: list[str]) -> tuple[str, ...]:
        if columns is self.labels:
            weights = dict(marginal)
            total = sum(weights.values())
            return tuple([_percent(weights.get(place, 0), total) for place in range(len(columns))])
        lowest, highest = self.labels[marginal[0][0]], self.labels[marginal[-1][0]]
        known = {"lowest": lowest, "average": self._average(marginal), "highest": highest}
        return tuple([known[column] for column in columns])

    def _numbers(self, marginal: Marginal) -> dict[Number, int]:
        return {value: weight for place, weight in marginal if is_number(value := self.values[place])}

    def _average(self, marginal: Marginal) -> str:
        mean = moment(self._numbers(marginal), sum(weight for _, weight in marginal), 1) if self.is_numeric else None
        return "" if mean is None else shorten(decimal_text(mean), 30)

    def _labelled(self, marginal: Marginal) -> list[tuple[str, int]]:
        """Words keep their rows whatever the setting, even at 0%, so that the table holds still."""
        weights = dict(marginal)
        if self._keeps_rows:
            return [(label, weights.get(place, 0)) for place, label in enumerate(self.labels)]
        if len(marginal) <= _MOST_ROWS:
            return [(self.labels[place], weight) for place, weight in marginal]
        if self.is_numeric:
            return _ranges(self._numbers(marginal))
        kept = sorted(sorted(weights, key=lambda place: -weights[place])[: _MOST_ROWS - 1])
        rows = [(self.labels[place], weights.pop(place)) for place in kept]
        return [*rows, (f"{len(weights):,} others", sum(weights.values()))]


def _remark(answer: Answer) -> str:
    if not answer.caveats and not answer.odds.cutoff:
        return ""
    kinds = {cause.kind for cause, _ in answer.caveats}
    remarks = ["The first option of each choice is taken."] * ("choice" in kinds)
    if answer.odds.cutoff:
        what = outcomes.what_was_cut(kinds)
        remarks.insert(0, f"Chance that {what} was cut short: {percent(answer.odds.cutoff, 4)}.")
    return " ".join(remarks)


def _percent(weight: int, total: int) -> str:
    """What lies between two marks of 0.05% is written alike, so the slow and careful way is seldom needed."""
    marks, is_between = divmod(2_000 * weight, total)
    return _percent_at(2 * marks + bool(is_between))


@lru_cache(maxsize=4_096)
def _percent_at(half_marks: int) -> str:
    return percent(Fraction(half_marks, 4_000), 1)


def _rows(weights: list[tuple[str, int]]) -> tuple[OddsRow, ...]:
    at_least = list(accumulate(weight for _, weight in reversed(weights)))[::-1]
    total, tallest = at_least[0], max(weight for _, weight in weights)
    rows = []
    for (label, weight), tail in zip(weights, at_least, strict=True):
        chance = Fraction(weight, total)
        exact = fraction_text(chance) if chance.denominator < _LONGEST_FRACTION else ""
        rows.append((label, _percent(weight, total), exact, _percent(tail, total), -(-100 * weight // tallest)))
    return tuple(rows)


def _ranges(weights: dict[Number, int]) -> list[tuple[str, int]]:
    """Many numbers as ranges of one width. The first and last take in the unlikely ends."""
    total = sum(weights.values())

    def past_the_tail(numbers: Iterable[Number]) -> Number:
        passed = 0
        return next(number for number in numbers if (passed := passed + weights[number]) * _TAIL > total)

    low, high = past_the_tail(weights), past_the_tail(reversed(weights))
    width = outcomes.round_step(Fraction(high - low or 1), _MOST_ROWS - 2)
    if all(type(number) is int for number in weights):
        width = max(width, Fraction(1))
    groups: dict[int, list[Number]] = {}
    for number in weights:
        groups.setdefault(min(max(number, low), high) // width, []).append(number)
    return [
        (" to ".join(dict.fromkeys((shown(group[0]), shown(group[-1])))), sum(weights[number] for number in group))
        for group in groups.values()
    ]
