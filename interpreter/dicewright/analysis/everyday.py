"""Finds the everyday calls whose results a change has moved.

The everyday call of a rule leaves each default alone, and gives each other parameter a small value. It is made for
every value of the first parameter. If none of those moves, one other parameter is changed, and then two, with the
rows that were edited tried first. A rule is not shown if it only passes on a move that is shown already.
"""

import math
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from dicewright.analysis.comparing import (
    Movement,
    Name,
    call_text,
    distance,
    dullness,
    is_random_table,
    needs_game,
    parts,
    reached_on_both,
)
from dicewright.analysis.counterparts import Arguments, Counterparts
from dicewright.analysis.domains import accepted, edges, every_value
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.core.budget import Budget
from dicewright.core.catalogue.values import Misfit
from dicewright.core.deadline import checkpoint
from dicewright.core.pmf import Pmf
from dicewright.core.problems import Fault
from dicewright.core.sizes import size_of
from dicewright.core.text import Text
from dicewright.core.values import Key, Value, is_number, match_key
from dicewright.language import types
from dicewright.language.kinds import INF
from dicewright.language.types import Field

_RULE_WORK, _ALL_WORK = 1_000_000, 6_000_000
_CALL_WORK = 600
_MOST_VALUES = 200
_MOST_NUMBERS = 13  # of a closed range. Of a longer one, some are taken at even steps
_NEAR, _FAR = 5, 24  # how much of an open range is everyday, and how much is tried if that does not move
_MOST_SETTINGS = 8  # that are shown of a rule without dice
_MOST_RULES = 12

_Moves = dict[Value, tuple[Pmf[Value], Pmf[Value]]]  # by the fields that moved; None stands for the whole result


class EverydayCall(NamedTuple):
    given: Arguments
    movement: Movement


class RuleCases(NamedTuple):
    """The cases that moved, which share what is `held`. The first parameter's other values are `unmoved`."""

    rule: str
    field: Value
    held: Arguments
    cases: list[EverydayCall]
    unmoved: list[Value]


def everyday_cases(sides: Counterparts, changed: set[Name], edited_rows: set[Key]) -> Iterator[RuleCases]:
    pairs = [(old, new) for old, new in reached_on_both(sides, changed) if not needs_game(old) and not needs_game(new)]
    pairs.sort(key=lambda pair: (_is_inner(pair[1]), not pair[1].rolls, _required(pair[1]), pair[1].depth))
    shown: list[tuple[Routine, set[Name]]] = []
    work = _ALL_WORK
    for old, new in pairs:
        if work <= 0 or len(shown) == _MOST_RULES:
            return
        uses = _all_uses(sides.after.rules, new) | _all_uses(sides.before.rules, old)
        work -= _CALL_WORK + len(uses)
        told = [theirs for other, theirs in shown if _tells_the_same(other, theirs, new, uses)]
        if told and uses & changed <= set().union(*told):
            continue
        search = _EverydaySearch(sides, old, new, edited_rows)
        if found := search.run():
            shown.append((new, uses))
            yield found
        work -= search.budget.spent


def _required(routine: Routine) -> int:
    return sum(field.required for field in routine.params.values())


def _is_inner(routine: Routine) -> bool:
    """It asks for what only another rule would have at hand, such as a total."""
    required = [field.type for field in routine.params.values() if field.required]
    return any(isinstance(each, types.NumberType) and (each.low, each.high) == (-INF, INF) for each in required)


def _all_uses(rules: Rules, routine: Routine) -> set[Name]:
    found: set[Name] = {(routine.section, routine.name)}
    waiting = [routine]
    while waiting:
        checkpoint()
        fresh = waiting.pop().uses() - found
        found |= fresh
        waiting += [rules.routines[name] for section, name in fresh if section == "rules" and name in rules.routines]
    return found


def _tells_the_same(shown: Routine, its_uses: set[Name], routine: Routine, uses: set[Name]) -> bool:
    """A fixed result says more than the odds of the roll that it is part of, so it is shown as well."""
    if _is_inner(routine) or ("rules", shown.name) in uses:
        return True
    return ("rules", routine.name) in its_uses and routine.rolls == shown.rolls


def _values(field: Field, reach: int) -> list[Value]:
    """In their own order. There are none of a text or an open list, since nothing says which can come about."""
    type = types.required_part(field.type)
    if isinstance(type, types.DiceType):
        return edges(type, ())[:1]
    if not isinstance(type, types.NumberType):
        return list(every_value(type, (), _MOST_VALUES) or ())
    if type.low == -INF or type.high == INF:
        start = math.ceil(max(type.low, min(0, type.high - reach)))
        below = range(start - reach // 2, start) if reach > _NEAR or start < 0 else ()
        return accepted(type, [*below, *range(start, start + reach + 1)])
    low, high = math.ceil(type.low), math.floor(type.high)
    step = 1 if high - low < _MOST_NUMBERS else -((low - high) // 10)
    return accepted(type, range(low + -low % step, high + 1, step))


class _EverydaySearch:
    def __init__(self, sides: Counterparts, old: Routine, new: Routine, edited_rows: set[Key]) -> None:
        self.sides, self.old, self.new, self.edited_rows = sides, old, new, edited_rows
        self.budget = Budget(_RULE_WORK)
        self.tried: dict[frozenset[tuple[str, Value]], _Moves | None] = {}
        shared = [] if is_random_table(sides, new.name) else [name for name in new.params if name in old.params]
        self.domains = {name: values for name in shared if (values := _values(new.params[name], _NEAR))}
        self.required = [name for side in (old, new) for name, field in side.params.items() if field.required]
        self.axis = next((name for name in self.domains if name in self.required), next(iter(self.domains), None))

    def run(self) -> RuleCases | None:
        if not self.domains.keys() >= set(self.required):
            return None
        usual = {name: self.usual(name) for name in self.required}
        if self.axis is None:
            return self.gathered([{}], [])
        near, far = self.domains[self.axis], _values(self.new.params[self.axis], _FAR)
        if plain := self.along(usual, near) or self.along(usual, far):
            return plain
        probes = [usual, *(usual | {self.axis: value} for value in near[:_MOST_NUMBERS])]
        for size in (1, 2):
            for probe in probes if size == 1 and not self.new.rolls else probes[:1]:
                moved = (probe | setting for setting in self.settings(size) if self.moves(probe | setting))
                if not self.new.rolls and (calls := self.distinct(moved)):
                    return self.gathered(calls, [])
                if call := next(moved, None):
                    return self.along(call, near)
        return None

    def usual(self, name: str) -> Value:
        values = self.domains[name]
        return next((value for liked in (2, 1) for value in values if type(value) is int and value == liked), values[0])

    def settings(self, size: int) -> Iterator[Arguments]:
        """Other values for so many of the parameters after the first, until the work is spent."""
        others = {name: sorted(values, key=self.oddness) for name, values in self.domains.items() if name != self.axis}
        edited_first = sorted(others, key=lambda name: self.oddness(others[name][0])[0])
        for names in combinations(edited_first, size):
            for values in product(*(others[name] for name in names)):
                if self.budget.left < _CALL_WORK:
                    return
                yield dict(zip(names, values, strict=True))

    def oddness(self, value: Value) -> tuple[bool, int, bool]:
        number = value if type(value) is int else 0
        return match_key(value) not in self.edited_rows, abs(number), number < 0

    def distinct(self, calls: Iterator[Arguments]) -> list[Arguments]:
        """Those with an edited row, if there are any. Otherwise the first to show each move."""
        moved = list(calls)
        edited = [call for call in moved if not self.edited_rows.isdisjoint(map(match_key, call.values()))]
        firsts: dict[object, Arguments] = {}
        for call in moved:
            odds = [side for both in (self.moves(call) or {}).values() for side in both]
            firsts.setdefault(tuple(frozenset(side.weights) for side in odds), call)
        return edited or list(firsts.values())[:_MOST_SETTINGS]

    def along(self, call: Arguments, values: list[Value]) -> RuleCases | None:
        assert self.axis is not None
        calls = [call | {self.axis: value} for value in values]
        return self.gathered(calls, values)

    def moves(self, call: Arguments) -> _Moves | None:
        """None if either side fails or refuses, or the work is spent."""
        key = frozenset(call.items())
        if key not in self.tried:
            checkpoint()
            try:
                self.budget.spend(_CALL_WORK)
                before, after = self.sides.solve(self.new.name, call, self.budget)
                self.budget.spend(sum(40 + size_of(value) for value in (*before.weights, *after.weights)))
                self.tried[key] = {field: (a, b) for field, a, b in parts(before, after) if distance(a, b)}
            except (Fault, Misfit):
                self.tried[key] = None
        return self.tried[key]

    def gathered(self, calls: list[Arguments], along: list[Value]) -> RuleCases | None:
        """By the one field that tells most. `along` has the first parameter of each call, if only that differs."""
        found = [self.moves(call) for call in calls]
        fields = {field: after for moves in found for field, (_, after) in (moves or {}).items()}
        if not fields:
            return None
        field = min(fields, key=lambda each: dullness(fields[each]))
        moved = [
            (self.named(call), moves[field])
            for call, moves in zip(calls, found, strict=True)
            if moves and field in moves
        ]
        first = moved[0][0]
        held = {name: value for name, value in first.items() if all(call.get(name) == value for call, _ in moved)}
        held = {name: value for name, value in held.items() if (name != self.axis if along else name in self.required)}
        cases = [
            EverydayCall(
                {n: v for n, v in call.items() if n not in held}, Movement(call_text(self.new.name, call, field), *odds)
            )
            for call, odds in moved
        ]
        still = [value for value, moves in zip(along, found, strict=False) if moves is not None and field not in moves]
        held |= self.telling_defaults({name for call, _ in moved for name in call})
        return RuleCases(self.new.name, field, held, cases, [self.name_of(self.axis or "", value) for value in still])

    def telling_defaults(self, given: set[str]) -> Arguments:
        """A fixed result means little without the rest of its case. Nothing, no and 0 go without saying."""
        left = {name: field.default for name, field in self.new.params.items() if name not in given}
        telling = [name for name, value in left.items() if type(value) is Text or (is_number(value) and value)]
        return {} if self.new.rolls else {name: left[name] for name in telling}

    def named(self, call: Arguments) -> Arguments:
        """In the order of the parameters, and without those that are at their defaults."""
        params = {name: field for name, field in self.new.params.items() if name in call}
        kept = [n for n, field in params.items() if n in (self.axis, *self.required) or field.default != call[n]]
        return {name: self.name_of(name, call[name]) for name in kept}

    def name_of(self, param: str, value: Value) -> Value:
        """A number goes by its name, if each that the parameter takes has one."""
        type = types.required_part(self.new.params[param].type)
        if not isinstance(type, types.NumberType):
            return value
        names: dict[Value, Value] = {number: name for name, number in reversed(list(type.names.items()))}
        return names.get(value, value) if names.keys() >= set(self.domains[param]) else value
