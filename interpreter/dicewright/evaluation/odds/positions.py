"""The positions that play can reach, explored breadth first: a Markov decision process."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicewright.checking.routine import Routine
from dicewright.core.values import Value
from dicewright.evaluation.effects import Location, bindings_for, in_state
from dicewright.evaluation.events import Choice
from dicewright.evaluation.odds.absorption import MatrixRow
from dicewright.evaluation.odds.context import Context
from dicewright.evaluation.odds.planner import Program
from dicewright.evaluation.odds.points import Ask, ChanceSteps, Entrance, Exit, Fork, Graphs, Linkage, Point
from dicewright.evaluation.odds.states import States, Valuation, unbox
from dicewright.evaluation.odds.transition import MISS_WORK
from dicewright.language.dice.pacing import ticking

_ROOM = 4  # of a position, in outcomes


class _Waiting(NamedTuple):
    """A call that is under way, with the caller's locals, and the number of the call around that."""

    callee: Linkage
    values: Valuation
    outer: int | None


class Position(NamedTuple):
    point: Point
    values: Valuation
    stack: int | None


class Positions:
    """They are numbered as they are found, from 0 for the start. Those with no row yet are the frontier."""

    def __init__(self, context: Context, routine: Routine, arguments: Sequence[Value]) -> None:
        self.context = context
        self.found: list[Position] = []
        self.rows: list[MatrixRow] = []  # of a choice, this has each option's position, in order
        self.choices: dict[int, Choice] = {}
        self.results: dict[int, Value] = {}
        self._numbers: dict[Position, int] = {}
        self._calls: list[_Waiting] = []
        self._call_numbers: dict[_Waiting, int] = {}
        self._edges = 0
        entry = Graphs(Program(context)).of(routine, bindings_for(routine, arguments), {0: None}, 0).entry
        self._number(entry, entry.coming_from(tuple(range(len(arguments))))(context.boxes.pack(arguments)), None)

    @property
    def is_closed(self) -> bool:
        return len(self.rows) == len(self.found)

    def explore(self, size: int) -> None:
        while len(self.rows) < min(size, len(self.found)):
            self.rows.append(row := self._row(len(self.rows)))
            self._edges += len(row.weights)
            self.context.budget.hold(_ROOM * (len(self.found) + len(self._calls)) + self._edges)

    def _row(self, number: int) -> MatrixRow:
        point, values, stack = self.found[number]
        tick = self.context.budget.tick
        if isinstance(point, ChanceSteps):
            weights, total, caveats = point.transformer(States({values: 1}))
            merged: dict[int, int] = {}
            for state, weight in ticking(weights.items(), tick):
                target = self._number(point.after, state, stack)
                merged[target] = merged.get(target, 0) + weight
            return MatrixRow(list(merged.items()), total, caveats)
        if isinstance(point, Ask):
            self.choices[number] = choice = point.choice(values)
            answers = (point.answered((*values, option)) for option in self.context.boxes.pack(choice.options))
            return MatrixRow([(self._number(point.after, state, stack), 1) for state in answers])
        if isinstance(point, Fork):
            branch, project = point.branches[point.pick(values)]
            return MatrixRow([(self._number(branch, project(values), stack), 1)])
        self.results[number] = unbox(values[-1])
        return MatrixRow([], ends=True)

    def _number(self, point: Point, values: Valuation, stack: int | None) -> int:
        """Of the next position that is worth keeping: tests, calls and returns are passed through."""
        while True:
            self.context.budget.spend(MISS_WORK)
            if isinstance(point, Fork) and not point.loop:
                point, project = point.branches[point.pick(values)]
                values = project(values)
            elif isinstance(point, Entrance):
                callee, arguments = point.arguments(values)
                stack = self._push(_Waiting(callee, point.put_by(values), stack))
                point, values = callee.entry, callee.going_in(values + arguments)
            elif isinstance(point, Exit) and stack is not None:
                callee, waiting, stack = self._calls[stack]
                point, values = callee.entrance.after, callee.coming_out(waiting + values)
            else:
                break
        number = self._numbers.setdefault(position := Position(point, values, stack), len(self.found))
        if number == len(self.found):
            self.found.append(position)
            self.context.pay_for_key(self._numbers)
        return number

    def _push(self, call: _Waiting) -> int:
        number = self._call_numbers.setdefault(call, len(self._calls))
        if number == len(self._calls):
            self._calls.append(call)
            self.context.budget.hold(_ROOM * len(self._calls))
        return number

    def known_at(self, number: int, cell_names: dict[Location, str]) -> tuple[tuple[str, Value], ...]:
        """What the rest of the play depends on at a choice, by names that are all different."""
        known: dict[str, Value] = {}
        for point, location, value in self._held_at(self.found[number]):
            written = cell_names[location] if in_state(location) else point.graph.opened.names.get(location)
            name = written or "the value so far"
            while name in known:
                name += f" in {point.graph.routine.name}"
            known[name] = value
        return tuple(known.items())

    def _held_at(self, position: Position) -> Iterator[tuple[Point, Location, Value]]:
        point, values, stack = position
        yield from ((point, slot, character) for slot, character in point.graph.bindings)
        for location, value in zip(point.locations, values, strict=True):
            if isinstance(point, Ask) and location in point.kept:
                yield point, location, unbox(value)
        while stack is not None:
            callee, values, stack = self._calls[stack]
            self.context.budget.spend(MISS_WORK)
            for location, value in zip(callee.entrance.waiting, values, strict=True):
                yield callee.entrance, location, unbox(value)
