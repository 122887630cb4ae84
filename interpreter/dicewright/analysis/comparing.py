"""Finds the rules that a change reaches, and where their odds moved most.

A rule is solved under both rulesets for the arguments that both take: first every combination of the required ones,
then the optional ones too, in a seeded order, until a fixed amount of work is spent.
"""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby, islice, product
from random import Random
from typing import NamedTuple

from dicewright.analysis.counterparts import Arguments, Counterparts
from dicewright.analysis.domains import accepted, edges, every_value
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.core.budget import Budget
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name, show, spell
from dicewright.core.pmf import Pmf
from dicewright.core.problems import Fault
from dicewright.core.sizes import size_of
from dicewright.core.values import Number, Record, Sort, Value, is_number, sort_of
from dicewright.core.wording import listed, plural
from dicewright.evaluation.outcomes import marginal, merged, moment
from dicewright.language.types import Field, NumberType, required_part

_SHARED_WORK = 3_500_000
_LEAST_WORK = 150_000
_POINT_WORK = 800
_LISTED_POINT_WORK = 5
_MOST_VALUES = 200
_STRETCH = {True: 24, False: 3}  # how much of an open range is swept, for a required parameter and an optional one
_SHOWN = 3
_FEW_POINTS, _MOST_POINTS = 2_000, 20_000
_MOST_WORK = 100_000_000  # for all the rules, however many there are
_DULLNESS: dict[Sort, int] = {"truth": 0, "text": 1, "number": 2}

Name = tuple[str, str]  # of a definition, with its section, as a routine's `uses` has it


class Movement(NamedTuple):
    expression: str
    before: Pmf[Value]
    after: Pmf[Value]


class _Ranked(NamedTuple):
    rank: tuple[Number, ...]  # the greatest move first, and of equal moves the plainest call
    movement: Movement


class RuleEffect(NamedTuple):
    name: str
    coverage: str
    movements: list[Movement]


def reached(rules: Rules, changed: set[Name]) -> set[str]:
    """The rules and actions that are, or use, one of the changed definitions."""
    touched = set(changed)
    users: dict[Name, list[Name]] = {}
    for routine in rules.routines.values():
        for used in routine.uses():
            users.setdefault(used, []).append((routine.section, routine.name))
    waiting = list(touched)
    while waiting:  # rules may call each other in a circle, so no one order of them would do
        fresh = [user for user in users.get(waiting.pop(), ()) if user not in touched]
        touched.update(fresh)
        waiting += fresh
    return {name for name, routine in rules.routines.items() if (routine.section, name) in touched}


def reached_on_both(sides: Counterparts, changed: set[Name]) -> list[tuple[Routine, Routine]]:
    """Each that both sides have and that is no helper, before and after."""
    before, after = sides.before.rules, sides.after.rules
    touched = (reached(before, changed) | reached(after, changed)) & before.routines.keys()
    return [
        (before.routines[name], new) for name, new in after.routines.items() if name in touched and not new.is_helper
    ]


def rule_effects(sides: Counterparts, changed: set[Name]) -> Iterator[RuleEffect]:
    shared = reached_on_both(sides, changed)
    swept = [(old, new) for old, new in shared if not needs_game(old) and not needs_game(new)]
    shares = {new: 4 if new.rolls else 1 for _, new in swept}
    all_shares = sum(shares.values())
    for old, new in sorted(swept, key=lambda pair: not pair[1].rolls):  # the others move by all or nothing
        work = _SHARED_WORK * shares[new] // all_shares
        yield _Sweep(sides, (old, new)).run(min(max(_LEAST_WORK, work), _MOST_WORK // len(swept)))
    for _, new in shared:
        if new not in shares:
            yield RuleEffect(new.name, "not compared: it needs a game, so give an expression and a game file", [])


def needs_game(routine: Routine) -> bool:
    return routine.role == "action" or any(p.required and p.type.kind.character for p in routine.params.values())


def is_random_table(sides: Counterparts, name: str) -> bool:
    return all(name in world.rules.model.random_tables for world in (sides.before, sides.after))


def call_text(rule: str, arguments: Arguments, field: Value) -> str:
    call = f"{rule}({', '.join(f'{name}={spell(value)}' for name, value in arguments.items())})"
    return call if field is None else f"{call}.{as_name(show(field))}"


def distance(before: Pmf[Value], after: Pmf[Value]) -> Fraction:
    """The most that the chance of any set of values moved."""
    earlier = ((value, weight * after.total) for value, weight in before.weights.items())
    later = ((value, -weight * before.total) for value, weight in after.weights.items())
    return Fraction(sum(map(abs, merged((*earlier, *later)).values())), 2 * before.total * after.total)


class _Sweep:
    def __init__(self, sides: Counterparts, routines: tuple[Routine, Routine]) -> None:
        self.sides, self.routines = sides, routines
        old, new = (routine.params for routine in routines)
        self.required = [name for name, param in (old | new).items() if param.required or old.get(name, param).required]
        self.cut_short: list[str] = []
        self.domains = {name: self.domain(name, old[name], new[name]) for name in new if name in old}
        self.is_table = is_random_table(sides, routines[1].name)
        if self.is_table:  # its total is rolled
            self.domains, self.cut_short = {}, []

    def domain(self, name: str, old: Field, new: Field) -> list[Value]:
        known = every_value(new.type, (), _MOST_VALUES) or every_value(old.type, (), _MOST_VALUES)
        if known is None:
            self.cut_short.append(name)
            number = required_part(new.type)
            if isinstance(number, NumberType):
                start = math.ceil(max(number.low, min(0, number.high - _STRETCH[new.required])))
                known = tuple(range(start, start + _STRETCH[new.required] + 1))
        return accepted(new.type, accepted(old.type, known or edges(new.type, ())))

    def points(self, most_listed: int) -> Iterator[Arguments]:
        random, domains = Random(0), {name: values for name, values in self.domains.items() if values}
        required = [domains[name] for name in self.required]
        if math.prod(map(len, required)) <= min(_FEW_POINTS, most_listed):
            plain = [dict(zip(self.required, values, strict=True)) for values in product(*required)]
            yield from random.sample(plain, len(plain))
        if math.prod(map(len, domains.values())) <= most_listed:
            everything = list(product(*domains.values()))
            yield from (
                dict(zip(domains, values, strict=True)) for values in random.sample(everything, len(everything))
            )
            return
        for _ in range(_MOST_POINTS):
            yield {
                n: random.choice(values) for n, values in domains.items() if n in self.required or random.random() < 0.4
            }

    def run(self, work: int) -> RuleEffect:
        name = self.routines[1].name
        if not all(self.domains.get(param) for param in self.required):
            return RuleEffect(name, "not compared: the two take different parameters", [])
        budget, seen, failed, points_moved = Budget(work), set(), 0, 0
        by_field: dict[Value, list[_Ranked]] = {}
        for point in self.points(min(_MOST_POINTS, work // _LISTED_POINT_WORK)):
            checkpoint()
            point = {n: value for n, value in point.items() if not self.is_default(n, value)}
            if (key := frozenset(point.items())) in seen:
                continue
            try:
                moved = self.movements(point, budget)
            except Fault as fault:
                if fault.code == "too-large":
                    break
                moved, failed = {}, failed + 1
            seen.add(key)
            points_moved += bool(moved)
            for field, ranked in moved.items():
                by_field.setdefault(field, []).append(ranked)
        return RuleEffect(name, self.coverage(len(seen), points_moved, failed), _most_telling(by_field.values()))

    def movements(self, point: Arguments, budget: Budget) -> dict[Value, _Ranked]:
        """By the fields of the result that moved."""
        budget.spend(_POINT_WORK)
        whole_before, whole_after = self.sides.solve(self.routines[1].name, point, budget)
        budget.spend(sum(40 + size_of(value) for value in (*whole_before.weights, *whole_after.weights)))
        size = sum(max(value, -value) for value in point.values() if is_number(value))
        moved = {}
        for field, before, after in parts(whole_before, whole_after):
            if gap := distance(before, after):
                movement = Movement(call_text(self.routines[1].name, point, field), before, after)
                moved[field] = _Ranked((gap, -len(point), abs(_mean(before) - _mean(after)), -size), movement)
        return moved

    def is_default(self, name: str, value: Value) -> bool:
        fields = [routine.params[name] for routine in self.routines]
        return all(not field.required and not field.default_from and field.default == value for field in fields)

    def coverage(self, tried: int, moved: int, failed: int) -> str:
        size = math.prod(max(1, len(values)) for values in self.domains.values())
        if not tried:
            return "not compared: it is too much work to do unasked, so give an expression"
        if self.is_table:
            return (
                "it fails under one of the two"
                if failed
                else f"compared one roll; {'it' if moved else 'nothing'} moved"
            )
        compared = f"all {tried:,}" if tried >= size else f"{tried:,} of {size:,}"
        partly = f" (with only some values of {listed(self.cut_short, 'and')})" if self.cut_short else ""
        failures = f"; {plural(failed, 'fails', 'fail')} under one of the two" if failed else ""
        return f"compared {compared} combinations of its parameters{partly}; {moved:,} moved{failures}"


def parts(before: Pmf[Value], after: Pmf[Value]) -> Iterator[tuple[Value, Pmf[Value], Pmf[Value]]]:
    """Each field that both sides have, or else the whole value (as the field None)."""
    values = [*before.weights, *after.weights]
    records = [value for value in values if type(value) is Record]
    if len(records) < len(values):
        yield None, before, after
        return
    one_of_each_shape = list({record.shape: record for record in records}.values())
    for key in records[0].keys():  # noqa: SIM118
        if all(record.has(key) for record in one_of_each_shape):
            yield key, marginal(before, key), marginal(after, key)


def _mean(odds: Pmf[Value]) -> Fraction:
    numbers = {value: weight for value, weight in odds.weights.items() if is_number(value)}
    return (numbers and moment(numbers, odds.total, 1)) or Fraction(0)


def _most_telling(by_field: Iterable[list[_Ranked]]) -> list[Movement]:
    """The greatest moves of the one field that tells most, leaving out any with the very odds of the one before."""
    field = min(by_field, key=lambda found: dullness(found[0].movement.after), default=[])
    ranked = [each.movement for each in sorted(field, key=lambda each: each.rank, reverse=True)]
    distinct = (next(alike) for _, alike in groupby(ranked, key=lambda each: (each.before, each.after)))
    return list(islice(distinct, _SHOWN))


def dullness(odds: Pmf[Value]) -> int:
    """Of the fields that moved, true or false tells most, then words, then numbers."""
    return _DULLNESS.get(sort_of(next(iter(odds.weights))), len(_DULLNESS))
