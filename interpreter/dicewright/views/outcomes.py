"""Makes distributions fit on a page: which fields to show, in what order, and how to group what is too many."""

import math
import re
from collections.abc import Container, Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from dicewright.api.distributions import Distribution, all_values
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import DicewrightError
from dicewright.core.text import fold

LabelledChances = dict[str, Fraction]

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_SAMPLE = 40


def printable(text: str) -> str:
    """Without control codes, direction overrides, and what UTF-8 or XML cannot hold."""
    return _UNPRINTABLE.sub("\ufffd", text)


def label(value: Any) -> str:
    if isinstance(value, dict):
        return "(" + ", ".join(f"{label(key)} {label(item)}" for key, item in value.items()) + ")"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(label, value)) + "]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def sort_of(group: Iterable[Distribution]) -> str:
    """What all the values are: "truth", "number", "word" or "other"."""
    found = {type(value) for each in group for value in each}
    sorts: dict[str, set[type]] = {"truth": {bool}, "number": {int, Fraction}, "word": {str}}
    return next((name for name, types in sorts.items() if found <= types), "other")


def chances_of(distribution: Distribution) -> LabelledChances:
    """By label, which keeps true apart from 1."""
    checkpoint()
    chances: LabelledChances = {}
    for value, chance in distribution.items():
        text = label(value)
        chances[text] = chances[text] + chance if text in chances else chance
    return chances


def _has(distribution: Distribution, field: str) -> bool:
    """Cheaper than `fields`, which sorts the records."""
    try:
        distribution.field(field)
    except DicewrightError:
        return False
    return True


def common_fields(group: Sequence[Distribution]) -> list[str]:
    listed = [each.fields for each in group]
    return [name for name in listed[0] if all(name in names for names in listed)]


def telling_fields(group: Sequence[Distribution], most: int) -> list[str]:
    """Words first, then conditions, then numbers. A field is left out if it is constant or only renames another."""
    sample = group if len(group) <= _SAMPLE else Random(0).sample(group, _SAMPLE)
    if not (names := common_fields(sample)):
        return []
    records = [{fold(label(key)): item for key, item in value.items()} for each in sample for value in each]
    columns = {name: [label(record.get(fold(name))) for record in records] for name in names}
    sorts = {name: sort_of(each.field(name) for each in sample) for name in names}
    ranked = sorted(names, key=lambda name: ("word", "truth", "number", "other").index(sorts[name]))
    rolled = [name for name in ranked if any(len(each.field(name)) > 1 for each in sample)]
    plain = [name for name in rolled if sorts[name] != "other"]
    chosen: list[str] = []
    for name in plain or rolled or ranked:
        if len(chosen) < most and not any(_renames(columns[name], columns[other]) for other in chosen):
            chosen += [name] * all(_has(each, name) for each in group)
    return chosen


def _renames(one: list[str], other: list[str]) -> bool:
    return len(set(one)) == len(set(other)) == len(set(zip(one, other, strict=True)))


def labels_in_order(group: Iterable[Distribution]) -> list[str]:
    """Every outcome of any of them, in the order of the tables."""
    return list(dict.fromkeys(map(label, all_values(group))))


def likeliest(order: list[str], rows: Sequence[LabelledChances], most: int) -> tuple[list[str], list[LabelledChances]]:
    """At most `most` outcomes: the likeliest, and then the rest as one."""
    if len(order) <= most:
        return order, list(rows)
    weight = dict.fromkeys(order, 0.0)
    for row in rows:
        for text, chance in row.items():
            weight[text] += float(chance)
    kept = set(sorted(order, key=lambda text: -weight[text])[: most - 1])
    rest = f"{len(order) - len(kept):,} others"
    shown = [{text: row[text] for text in kept if text in row} for row in rows]
    return [*filter(kept.__contains__, order), rest], [row | {rest: Fraction(1 - sum(row.values()))} for row in shown]


def round_step(span: Fraction, most: int) -> Fraction:
    """The least of 1, 2 or 5 times a power of ten that covers a span in `most` steps."""
    power = Fraction(10) ** math.floor(math.log10(span.numerator) - math.log10(span.denominator * most))
    return next(power * times for times in (1, 2, 5, 10, 20) if power * times * most >= span)


def bulk(distribution: Distribution, tail: Fraction) -> tuple[Any, Any]:
    """The least and greatest values left when at most `tail` of the chance is taken off each end."""
    pairs = list(zip(distribution, distribution.weights, strict=True))
    most = math.floor(tail * sum(distribution.weights))
    ends = []
    for side in (pairs, pairs[::-1]):
        passed = 0
        ends.append(next(value for value, weight in side if (passed := passed + weight) > most))
    return ends[0], ends[1]


def what_was_cut(kinds: Container[str]) -> str:
    """What a `cutoff` is the chance of cutting short, given the kinds of the caveats."""
    return " or ".join(["an exploding die"] * ("explosion" in kinds) + ["an endless loop"] * ("endless" in kinds))
