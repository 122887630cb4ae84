"""The situations in which a routine is tried: arguments, options and sheets, all from their declared types."""

import math
from collections.abc import Collection, Iterator
from itertools import islice, product
from random import Random
from typing import NamedTuple

from dicewright.analysis.domains import accepted, edges, every_value, some_value
from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.checking.state import CHARACTERS, SHEETS
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name, show
from dicewright.core.problems import Fault
from dicewright.core.text import Text
from dicewright.core.values import TRUE, Value
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.effects import EffectAnalysis, Location, cell_at, in_state, location_of
from dicewright.evaluation.run import Run
from dicewright.evaluation.world import World
from dicewright.language import types
from dicewright.language.operations import NOT_GIVEN
from dicewright.language.types import Field
from dicewright.loading.model import CHARACTER

_STAND_INS = ("Ana", "Bo", "Cy", "Di")
_MOST_SITUATIONS = 200_000  # that are ever listed
_CORNERS = 200
_LANDMARKS = 300
_CONSTRAINT_STEPS = 100_000

Situation = dict[Location, Value]  # what differs from the plainest situation


class Input(NamedTuple):
    """Something that a routine reads. `name` is as an expression or a setting would write it."""

    name: str
    field: Field
    is_option: bool = False


class _BriefRun(Run):
    most_steps = _CONSTRAINT_STEPS


class Fixture:
    """A world of stand-in characters with the plainest sheets, shared by every routine of a ruleset."""

    def __init__(self, rules: Rules) -> None:
        layout, options = rules.layout, rules.model.options
        people = [sum(p.type.kind.character for p in routine.params.values()) for routine in rules.routines.values()]
        named = [(Text(name), CHARACTER) for name in _STAND_INS[: max([2, *people])]]
        for kind in list(rules.model.sheet_kinds)[1:]:
            named += [(Text(f"{kind.replace('_', ' ').capitalize()} {number}"), kind) for number in (1, 2)]
        self.cast = layout.make_cast(named)
        self.inputs = {location_of(cell): Input(name, options[name], True) for name, cell in layout.options.items()}
        for owner in (None, *self.cast):
            for key, field, cell in layout.fields_of(owner):
                self.inputs[location_of(cell)] = Input(
                    f"{show(owner) if owner else 'game'}.{as_name(show(key))}", field
                )
        state = layout.defaults(self.cast)
        for location, each in self.inputs.items():
            state[cell_at(location)] = plainest(each.field, self.cast)
        self.world = World(rules, state)
        self.analysis = EffectAnalysis(self.cast)
        self.steps = 0  # spent on constraints
        self._constraints = [
            (constraint, [who] if who else [], self.analysis.of_callee(call).reads.keys())
            for (constraint, who), call in zip(self.world.constraints(), self.world.constraint_calls(), strict=True)
        ]
        self.is_broken = True  # so that `allows` tests every constraint
        self.is_broken = not self.allows({}, ())

    def state(self, situation: Situation) -> list[Value]:
        state = list(self.world.state)
        for location, value in situation.items():
            if in_state(location):
                state[cell_at(location)] = value
        return state

    def allows(self, situation: Situation, changed: Collection[Location]) -> bool:
        """Could a game file hold this? Only the constraints that read something that changed are tested."""
        checkpoint()
        relevant = [
            (constraint, arguments)
            for constraint, arguments, reads in self._constraints
            if self.is_broken or not reads.isdisjoint(changed)
        ]
        state, run = self.state(situation) if relevant else [], _BriefRun()
        try:
            return all(run_routine(constraint, arguments, state, run) is TRUE for constraint, arguments in relevant)
        except Fault:
            return False
        finally:
            self.steps += run.steps + sum(constraint.cost for constraint, _ in relevant) + len(self._constraints) // 10


def plainest(field: Field, cast: types.Cast) -> Value:
    if field.default_from:
        return NOT_GIVEN
    return next(iter(edges(field.type, cast)), None) if field.required else field.default


class SituationSpace:
    """Those of one routine. `size` is how many there are, or None if they cannot all be listed."""

    def __init__(self, fixture: Fixture, routine: Routine, work: int) -> None:
        """`work` is what the routine's whole search may take."""
        self.fixture, self.cast = fixture, fixture.cast
        self.plain_arguments: list[Value] = []
        for field in routine.params.values():
            people = field.type.among(self.cast) if isinstance(field.type, types.CharacterType) else ()
            taken = sum(each in people for each in self.plain_arguments)
            self.plain_arguments.append(people[taken % len(people)] if people else plainest(field, self.cast))
        reads = fixture.analysis.within(()).of(routine.body).reads
        params = {slot: Input(name, field) for slot, (name, field) in enumerate(routine.params.items())}
        self.inputs = {location: each for location, each in params.items() if location in reads}
        self.inputs |= {
            location: fixture.inputs[location] for location in sorted(reads, reverse=True) if location in fixture.inputs
        }
        reaches_others = not reads.keys().isdisjoint(map(location_of, (SHEETS, CHARACTERS))) or any(
            in_state(location) and each.field.type.kind.character for location, each in self.inputs.items()
        )
        self._domains = None if reaches_others else self._all_domains(min(_MOST_SITUATIONS, 4 * work))
        self.size = None if self._domains is None else math.prod(map(len, self._domains.values()))
        written = {n.value for n in tree.walk(routine.body) if isinstance(n, tree.Const) and type(n.value) is int}
        near = {
            sign * number + step for number in sorted(written)[:_LANDMARKS] for step in (-1, 0, 1) for sign in (1, -1)
        }
        self._landmarks = sorted(near)

    def _all_domains(self, most: int) -> dict[Location, tuple[Value, ...]] | None:
        domains, listed = {}, 0
        for location, (_, field, _) in self.inputs.items():
            values = every_value(field.type, self.cast, most - listed)
            if values is None:
                return None
            domains[location] = (NOT_GIVEN, *values) if field.default_from else values
            listed += len(values)
        return domains

    def arguments(self, situation: Situation) -> list[Value]:
        return [situation.get(slot, plain) for slot, plain in enumerate(self.plain_arguments)]

    def every(self) -> Iterator[Situation]:
        domains = self._domains or {}
        return (dict(zip(domains, values, strict=True)) for values in product(*domains.values()))

    def likely(self) -> Iterator[Situation]:
        """Without end: each edge of a parameter or option alone, their corners, and then a seeded sample."""
        random = Random(0)
        edge_values = {location: self._edges(each.field) or [None] for location, each in self.inputs.items()}
        given = {at: values for at, values in edge_values.items() if not in_state(at) or self.inputs[at].is_option}
        singles = [{location: value} for location, values in given.items() for value in values]
        corners = (dict(zip(given, values, strict=True)) for values in product(*(v[:4] for v in given.values())))
        yield {}
        for planned in (*singles, *islice(corners, _CORNERS)):
            yield planned
            yield self._sample(random, edge_values)
        while True:
            yield self._sample(random, edge_values)

    def _edges(self, field: Field) -> list[Value]:
        """The type's edges, and the numbers near those that the routine mentions."""
        landmarks = accepted(field.type, self._landmarks) if field.type.kind.numbers else []
        return list(dict.fromkeys([*edges(field.type, self.cast), *landmarks]))

    def _sample(self, random: Random, edge_values: dict[Location, list[Value]]) -> Situation:
        situation: Situation = {}
        share = random.choice((0.3, 0.7, 1))  # of the inputs that differ from the plainest
        for location in random.sample(list(self.inputs), len(self.inputs)):
            if random.random() < share:
                if random.random() < 0.4:
                    value = random.choice(edge_values[location])
                else:
                    value = some_value(self.inputs[location].field.type, self.cast, random)
                is_free = not in_state(location) or self.fixture.is_broken
                if is_free or self.fixture.allows(situation | {location: value}, [location]):
                    situation[location] = value
        return situation
