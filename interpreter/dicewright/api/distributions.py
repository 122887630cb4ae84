"""The result of asking for odds."""

import math
import re
from collections.abc import Callable, Hashable, ItemsView, Iterable, Iterator, Mapping, Sequence, ValuesView
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from dicewright.api import boundary
from dicewright.api.boundary import to_json, to_python, to_value
from dicewright.api.calls import api_call
from dicewright.core.budget import Budget
from dicewright.core.caveats import EXPLOSION, NO_CAVEATS, Cause, Caveats
from dicewright.core.chances import decimal_text, fraction_text, percent
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.pmf import Pmf
from dicewright.core.problems import Fault, Problem
from dicewright.core.spans import Span
from dicewright.core.text import Text, common_scale
from dicewright.core.values import (
    TRUE,
    Character,
    Formula,
    Key,
    Number,
    Record,
    Truth,
    Value,
    identity,
    is_number,
    match_key,
)
from dicewright.evaluation.outcomes import marginal, moment
from dicewright.language.comparisons import ascending, order

if TYPE_CHECKING:
    from dicewright.analysis.strategies import Strategy
    from dicewright.evaluation.answers import Decision

_Z = 1.959964  # of a 95% interval
_DIGITS = re.compile("0*([0-9]+)")
_CUT = {"explosion": "explosions", "endless": "loops"}


class Question(NamedTuple):
    expression: str
    ruleset: str | None
    given: dict[str, Value]
    samples: int | None = None
    seed: int | None = None
    warnings: Sequence[Problem] = ()
    when: str | None = None
    best: str | None = None
    label: str | None = None


class Particulars(NamedTuple):
    """What is known besides the outcomes. `chance` is that of the question's condition."""

    chance: Fraction | None = None
    caveats: Caveats = NO_CAVEATS
    decisions: "tuple[Decision, ...]" = ()
    said: Sequence[str] = ()


class Distribution(Mapping[Any, Fraction]):
    """A read-only mapping from each possible value to its chance, in order: numbers ascending, rungs by their ladder.

    A list is a tuple here. If `samples` is set, the chances are estimates. Python takes true for 1 and false for 0,
    so a `dict` of this would lose outcomes where both come up: use `items()`, or look them up here.
    """

    def __init__(self, outcomes: Pmf[Value], question: Question, particulars: Particulars | None = None) -> None:
        self._weights, self._total, self._cutoff = outcomes
        self._outcomes, self._question = outcomes, question
        self.expression, self.ruleset = question.expression, question.ruleset
        self.samples, self.seed, self.warnings = question.samples, question.seed, question.warnings
        self._particulars = particulars or Particulars(caveats=Caveats.of(EXPLOSION, outcomes.cutoff))
        self.when, self.chance, self.best = question.when, self._particulars.chance, question.best

    def __reduce__(self) -> tuple[object, ...]:
        return Distribution, (self._outcomes, self._question, self._particulars)

    @cached_property
    def _numbers(self) -> dict[Number, int] | None:
        """The weights, if all the values are numbers."""
        return cast(dict[Number, int], self._weights) if all(map(is_number, self._weights)) else None

    @cached_property
    def _values(self) -> Sequence[Value]:
        return sorted(self._numbers) if self._numbers else sorted(self._weights, key=_order_among(self._weights))

    @cached_property
    def _by_spelling(self) -> dict[Hashable, int]:
        return {identity(value): weight for value, weight in self._weights.items()}

    @cached_property
    def _by_match(self) -> dict[Key, int]:
        weights: dict[Key, int] = {}
        for value, weight in self._weights.items():
            weights[match_key(value)] = weights.get(match_key(value), 0) + weight
        return weights

    def __getitem__(self, value: Any) -> Fraction:
        """The chance of the outcome that is spelled so, or else of all that match it."""
        try:
            wanted = to_value(value)
            return Fraction(self._by_spelling.get(identity(wanted)) or self._by_match[match_key(wanted)], self._total)
        except (Fault, KeyError):
            raise KeyError(value) from None

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values) if self._numbers else (to_python(value, tuple) for value in self._values)

    def __len__(self) -> int:
        return len(self._weights)

    def items(self) -> ItemsView[Any, Fraction]:
        return _Items(self)

    def values(self) -> ValuesView[Fraction]:
        return _Chances(self)

    def _chances(self) -> Iterator[Fraction]:
        return (Fraction(self._weights[value], self._total) for value in self._values)

    @property
    def weights(self) -> list[int]:
        """Whole numbers in proportion to the chances, in the same order: much quicker to add up than fractions."""
        return [self._weights[value] for value in self._values]

    @property
    def label(self) -> str | None:
        """What the question was called, in `compare`."""
        return self._question.label

    @property
    def given(self) -> dict[str, Any]:
        """The names that were bound or swept, with their values."""
        return {name: to_python(value) for name, value in self._question.given.items()}

    @property
    def cutoff(self) -> Fraction:
        """The chance that an exploding die or an endless loop was cut short, or a bound on it."""
        return Fraction(self._cutoff)

    @property
    def said(self) -> list[str]:
        """What the rules say before the first die, and so in every roll."""
        return list(self._particulars.said)

    @property
    def caveats(self) -> list[boundary.Record]:
        """Where something was cut short or decided: its `kind`, `file`, `line`, and how many `times` it is expected."""
        return [
            boundary.Record(kind=cause.kind, **_place(cause.span), times=times)
            for cause, times in sorted(self._particulars.caveats, key=lambda caveat: _in_written_order(caveat[0]))
        ]

    @cached_property
    def _strategies(self) -> "list[Strategy]":
        if not self._particulars.decisions:
            return []
        from dicewright.analysis.strategies import strategies_of

        return strategies_of(self._particulars.decisions)

    @property
    def strategy(self) -> list[boundary.Record]:
        """The best play for each `question`: its `file` and `line`, `rules` in words of which the first that fits
        applies, how many situations those leave `unsettled`, and the whole table of `decisions`."""
        return [
            boundary.Record(_strategy_fields(strategy, to_python, boundary.Record)) for strategy in self._strategies
        ]

    @cached_property
    def mean(self) -> Fraction | None:
        """None unless the values are numbers, as are `variance` and `deviation`. Also if it is far too long."""
        return self._moment(1)

    @cached_property
    def variance(self) -> Fraction | None:
        if self.mean is None or (squares := self._moment(2)) is None:
            return None
        return squares - self.mean**2

    @property
    def deviation(self) -> Fraction | None:
        """The standard deviation, rounded down to twelve decimal places."""
        return None if self.variance is None else Fraction(math.isqrt(math.floor(self.variance * 10**24)), 10**12)

    def _moment(self, power: int) -> Fraction | None:
        if not self._numbers:
            return None
        return moment(self._numbers, self._total, power)

    @cached_property
    def ordered(self) -> bool:
        """Whether "at least" has a meaning: the values are numbers, or words of one ladder or list of choices."""
        words = [value for value in self._weights if type(value) is Text]
        return bool(self._numbers or (len(words) == len(self._weights) and common_scale(words)))

    @property
    def median(self) -> Any:
        """The least value that has half of the chance at or below it. None unless `ordered`."""
        running = zip(self._values, accumulate(self._weights[value] for value in self._values), strict=True)
        return to_python(next(value for value, below in running if 2 * below >= self._total)) if self.ordered else None

    def at_least(self, value: Any) -> Fraction:
        return self._beyond(value, -1)

    def at_most(self, value: Any) -> Fraction:
        return self._beyond(value, 1)

    def _beyond(self, given: Any, excluded: int) -> Fraction:
        with api_call():
            bound = to_value(given)
            ranked: Iterable[tuple[Value, int]] = self._weights.items()
            words = [value for value in self._weights if type(value) is Text]
            if type(bound) is Text and len(words) == len(self) and (scale := common_scale([*words, bound])):
                # A word may have come from another ladder than the one that holds them all.
                bound = scale.places[bound.key]
                ranked = [(scale.places[word.key], self._weights[word]) for word in words]
            weight = sum(weight for value, weight in ranked if order(value, bound) != excluded)
        return Fraction(weight, self._total)

    @property
    def fields(self) -> list[str]:
        """The fields that every value has, if all are records."""
        records = [value for value in self._values if type(value) is Record]
        if len(records) < len(self):
            return []
        return [show(key) for key, _ in records[0].items() if all(record.has(key) for record in records)]

    def field(self, name: str | int) -> "Distribution":
        """The distribution of one field of a record. A key that is a number may be given as `fields` spells it."""
        with api_call():
            key, first = to_value(name), next(iter(self._outcomes.weights), None)
            if type(first) is Record and type(key) is Text and not first.has(key):
                key = next((each for each, _ in first.items() if show(each) == name), key)
            outcomes = marginal(self._outcomes, key)
        return Distribution(
            outcomes, self._question._replace(expression=f"{self.expression}.{name}"), self._particulars
        )

    def interval(self, value: Any) -> tuple[Fraction, Fraction]:
        """A 95% confidence interval (Wilson's) for an estimated chance. For an exact one, that chance twice."""
        return self._interval(self.get(value, Fraction(0)))

    def _interval(self, chance: Fraction) -> tuple[Fraction, Fraction]:
        if not self.samples:
            return chance, chance
        p, n = float(chance), self._total  # the samples in which any condition held
        middle, reach = p + _Z**2 / (2 * n), _Z * math.sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n))
        low, high = (10**9 * (middle + side * reach) / (1 + _Z**2 / n) for side in (-1, 1))
        return Fraction(max(0, math.floor(low)), 10**9), Fraction(min(10**9, math.ceil(high)), 10**9)

    def to_json(self) -> dict[str, Any]:
        with api_call():  # putting very long fractions in lowest terms is work too
            Budget().spend(len(self) * self._total.bit_length() ** 2 // 50_000)
        outcomes: list[dict[str, Any]] = []
        for value, chance in zip(self._values, self._chances(), strict=True):
            outcomes.append({"value": to_json(value), "p": fraction_text(chance)})
            if self.samples:
                outcomes[-1]["interval"] = [float(end) for end in self._interval(chance)]
        return {
            "expression": self.expression,
            "label": self.label,
            "ruleset": self.ruleset,
            "for": {name: to_json(value) for name, value in self._question.given.items()},
            "mean": None if self.mean is None else fraction_text(self.mean),
            "cutoff": fraction_text(self._cutoff),
            "caveats": [caveat | {"times": fraction_text(caveat.times)} for caveat in self.caveats],
            "said": self.said,
            "when": self.when,
            "chance": None if self.chance is None else fraction_text(self.chance),
            "best": self.best,
            "strategy": [_strategy_fields(strategy, to_json, dict) for strategy in self._strategies],
            "samples": self.samples,
            "seed": self.seed,
            "outcomes": outcomes,
        }

    def __repr__(self) -> str:
        shown = [f"{value!r}: {percent(chance)}" for (value, chance), _ in zip(self.items(), range(20), strict=False)]
        return f"<Distribution of {self.expression}: {', '.join(shown)}{', ...' * (len(self) > 20)}>"

    def _repr_html_(self) -> str:
        import html

        rows = "".join(
            f"<tr><th>{html.escape(show(value))}</th><td>{html.escape(percent(chance))}</td></tr>"
            for value, chance in zip(self._values, self._chances(), strict=True)
        )
        notes = [f"{self.label}: {self.expression}" if self.label else self.expression]
        cut = " and ".join({_CUT[caveat.kind]: None for caveat in self.caveats if caveat.kind in _CUT})
        notes += [f"when {self.when} ({percent(self.chance)})"] if self.chance is not None else []
        notes += [f"played for the {self.best} mean"] if self.best else []
        notes += ["first options taken"] * any(caveat.kind == "choice" for caveat in self.caveats)
        notes += [f"mean {decimal_text(self.mean)}"] if self.mean is not None else []
        notes += [f"estimated from {self.samples:,} rolls"] if self.samples else []
        notes += [f"{cut} cut short: {percent(self._cutoff, 6)}"] if self._cutoff else []
        head = f"<caption>{html.escape('; '.join(notes))}</caption><tr><th>value</th><th>chance</th></tr>"
        return f'<table class="tex2jax_ignore mathjax_ignore">{head}{rows}</table>'


class _Items(ItemsView[Any, Fraction]):
    _mapping: Distribution

    def __iter__(self) -> Iterator[tuple[Any, Fraction]]:
        return zip(self._mapping, self._mapping._chances(), strict=True)


class _Chances(ValuesView[Fraction]):
    _mapping: Distribution

    def __iter__(self) -> Iterator[Fraction]:
        return self._mapping._chances()


def _place(span: Span | None) -> dict[str, str | int | None]:
    return {"file": span.source.name if span else None, "line": span.line if span else None}


def _in_written_order(cause: Cause) -> tuple[str, int, str]:
    return (cause.span.source.name or "", cause.span.start, cause.kind) if cause.span else ("", -1, cause.kind)


def _strategy_fields(
    strategy: "Strategy", export: Callable[[Value], Any], record: type[dict[str, Any]]
) -> dict[str, Any]:
    decisions = [
        record(
            known=record({name: export(value) for name, value in known}),
            options=export(choice.options),
            best=export(tuple(choice.options[place] for place in best)),
        )
        for choice, known, best in strategy.decisions
    ]
    told = {"rules": list(strategy.clauses), "unsettled": strategy.unsettled, "decisions": decisions}
    return {"question": strategy.question, **_place(strategy.span), **told}


def all_values(distributions: Iterable[Distribution]) -> list[Any]:
    """Every value of any of them, once, in the order that one distribution would give them.

    Words of unlike ladders, or of two rulesets' versions of one, are merged in an order that agrees with each.
    """
    distributions = list(distributions)
    if all(odds._numbers for odds in distributions):
        return sorted({value for odds in distributions for value in odds})
    named = {identity(value): value for odds in distributions for value in odds._weights}
    words = {identity(word): word for value in named.values() for word in _words_in(value)}
    key = _order_among(named.values())
    merged = sorted(named, key=lambda name: key(named[name]))
    if any(word.scale for word in words.values()) and not common_scale(words.values()):
        merged = _agreeing([list(map(identity, odds._values)) for odds in distributions])
        merged.sort(key=lambda name: key(named[name])[0])
    return [to_python(named[name], tuple) for name in merged]


def _agreeing(orders: Sequence[Sequence[Hashable]]) -> list[Hashable]:
    """Each item goes in before the first that follows it in its own order."""
    merged: dict[Hashable, None] = {}
    for own in dict.fromkeys(map(tuple, orders)):
        checkpoint()
        before: dict[Hashable, list[Hashable]] = {}
        waiting: list[Hashable] = []
        for item in own:
            if item in merged:
                before[item], waiting = waiting, []
            else:
                waiting.append(item)
        merged = dict.fromkeys([*(each for item in merged for each in (*before.get(item, ()), item)), *waiting])
    return list(merged)


def _order_among(values: Iterable[Value]) -> Callable[[Value], Any]:
    """A sort key for values of any mix of sorts. Words keep their ladder's order, inside lists and records too."""
    words = list(dict.fromkeys(word for value in values for word in _words_in(value)))
    in_order = [words[old] for old in ascending(words)] if common_scale(words) else sorted(words, key=_as_read)
    place = {word: new for new, word in enumerate(in_order)}

    def key(value: Value) -> tuple[int, Any]:
        if type(value) is Record:
            return 5, [key(item) for _, item in value.items()]
        if type(value) is tuple:
            return 4, list(map(key, value))
        if isinstance(value, Text | Character):
            return 3, place[value if isinstance(value, Text) else value.name]
        if type(value) is Formula:
            return 7, (len(value.shown), value.shown)
        return (6, 0) if value is None else (1, value is TRUE) if type(value) is Truth else (2, value)

    return key


def _as_read(word: Text) -> tuple[str, str]:
    """By the alphabet, but with each run of digits as a number: "2 wolves" comes before "10 wolves"."""
    return _DIGITS.sub(lambda run: f"{len(run[1]):06}{run[1]}", word.key), word.key


def _words_in(value: Value) -> Iterator[Text]:
    if isinstance(value, Text | Character):
        yield value if isinstance(value, Text) else value.name
    elif isinstance(value, tuple | Record):
        for item in value.values if isinstance(value, Record) else value:
            yield from _words_in(item)
