"""A world is a checked ruleset with one state of a game. Scripts are rolled and solved in one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.checking.state import ALLOCATED, TEMPLATES, State, cast_of, characters_among, sheets_of
from dicewright.core.budget import Budget
from dicewright.core.caveats import TOLERANCE
from dicewright.core.display import show
from dicewright.core.pmf import Pmf
from dicewright.core.text import Text
from dicewright.core.values import Character, KeyMap, Number, Record, Value
from dicewright.language.operands import as_list, as_record
from dicewright.language.types import Cast, Roster
from dicewright.loading.model import Template

if TYPE_CHECKING:
    from dicewright.evaluation.answers import Answer
    from dicewright.evaluation.odds.solver import Solver


class World:
    """Several threads may use one at a time."""

    def __init__(self, rules: Rules, state: State | None = None) -> None:
        """`sheets` are all that are in the game, and the `cast` are the characters among them."""
        self.rules, state = rules, state or rules.layout.defaults()
        self.sheets: Cast = Roster.of(sheets_of(state))
        self.cast: Cast = Roster.of(characters_among(self.sheets))
        self.state = (Roster.of(cast_of(state), self.sheets), *state[ALLOCATED + 1 :])  # newcomers now have names
        self._idle_solvers: dict[object, Solver] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return World, (self.rules, self.state)

    @property
    def name(self) -> str | None:
        return self.rules.model.name or None

    @cached_property
    def templates(self) -> KeyMap[Template]:
        """The ruleset's and the game's."""
        declared, found = self.rules.model.templates, KeyMap[Template]()
        for name, (kind, values) in ((name, as_list(each)) for name, each in as_record(self.state[TEMPLATES]).items()):
            found[name] = Template(show(kind), as_record(values), declared[name].span if name in declared else None)
        return found

    def in_its_words(self, value: Value) -> Value:
        """A value from outside, in which each text that matches a word has that word's order."""
        model = self.rules.model
        if type(value) is tuple:
            return tuple(map(self.in_its_words, value))
        if type(value) is Record:
            if model.renames:
                return Record.of((model.renamed(key), self.in_its_words(part)) for key, part in value.items())
            return value.shape.record(map(self.in_its_words, value.values))
        if type(value) is Text and not value.scale and (word := model.word(value)):
            return word if word.key in model.renames.shown else Text(value.shown, word.scale)
        return value

    def option_values(self) -> dict[str, Value]:
        return {name: self.state[cell] for name, cell in self.rules.layout.options.items()}

    def with_options(self, options: Mapping[str, Value]) -> "World":
        state = list(self.state)
        for name, value in options.items():
            state[self.rules.layout.options[name]] = value
        return World(self.rules, state)

    def cell_names(self) -> dict[int, str]:
        return self.rules.layout.cell_names(self.state)

    def constraints(self) -> Iterator[tuple[Routine, Character | None]]:
        for who in (*self.sheets, None):
            constraints = self.rules.always(who.lineage) if who else self.rules.game_always
            yield from ((constraint, who) for constraint in constraints if constraint.sound)

    def constraint_calls(self) -> Iterator[tree.Call]:
        return (constraint_call(constraint, who) for constraint, who in self.constraints())

    def odds(
        self,
        routine: Routine,
        arguments: Sequence[Value] = (),
        depth: int | None = None,
        budget: Budget | None = None,
        find_example: bool = True,
    ) -> Pmf[Value]:
        return self.solve(routine, arguments, depth, budget, find_example).odds

    def solve(
        self,
        routine: Routine,
        arguments: Sequence[Value] = (),
        depth: int | None = None,
        budget: Budget | None = None,
        find_example: bool = True,
        tolerance: Fraction = TOLERANCE,
    ) -> "Answer":
        """If some outcome fails, so does this; `find_example` makes the fault say which."""
        from dicewright.evaluation.odds import questions

        return questions.answer_exactly(
            routine, arguments, self.state, depth, budget or Budget(), self._idle_solvers, find_example, tolerance
        )

    def best(
        self,
        routine: Routine,
        arguments: Sequence[Value],
        score: Callable[[Value], Number],
        depth: int | None = None,
        budget: Budget | None = None,
        tolerance: Fraction = TOLERANCE,
    ) -> "Answer":
        """Under the choices that make the mean score of the result greatest."""
        from dicewright.evaluation.effects import location_of
        from dicewright.evaluation.odds.best_play import play_best

        if not routine.chooses:
            return self.solve(routine, arguments, depth, budget, tolerance=tolerance)
        names = {location_of(cell): name for cell, name in self.cell_names().items()}
        return play_best(routine, arguments, self.state, score, depth, budget or Budget(), names, tolerance)


def constraint_call(constraint: Routine, who: Character | None) -> tree.Call:
    args, slots = ((tree.Const(who),), (0,)) if who else ((), ())
    return tree.Call(constraint, args, slots, constraint.span)
