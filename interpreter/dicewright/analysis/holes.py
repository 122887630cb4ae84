"""Finds the holes in rules: situations that their types allow, and in which they fail.

The checker's kinds prove most routines whole. Each of the others is solved with trails in place of weights, in every
situation if a fixed amount of work allows, and otherwise at the edges and in a seeded sample. Dice are offered only
once a real roll of them has failed. What was reached in routines that were tried in full feeds unreached.py.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

from dicewright.analysis.situations import Fixture, Situation, SituationSpace, plainest
from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.core.advice import Replay
from dicewright.core.budget import Budget
from dicewright.core.catalogue.running import in_situation
from dicewright.core.codes import Code
from dicewright.core.display import as_name, describe, is_name, show, spell
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.values import Character, Number, Record, Value
from dicewright.core.wording import plural
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.effects import in_state
from dicewright.evaluation.events import Choice
from dicewright.evaluation.odds.questions import Replayed, replay
from dicewright.evaluation.odds.solver import Solver
from dicewright.evaluation.odds.trails import Failure, Witness
from dicewright.evaluation.run import Run
from dicewright.language.dice.face_names import Face
from dicewright.language.dice.items import ItemTerm
from dicewright.language.dice.parts import Faces
from dicewright.language.operations import NOT_GIVEN

HOLES: set[Code] = {
    "off-the-ladder", "no-case", "division-by-zero", "bad-argument", "bad-dice", "endless-roll", "unknown-field",
    "text-in-arithmetic", "endless-loop",
}  # fmt: skip
# An action may well rely on these to refuse a play, and a sheet's type cannot say when a field is filled in.
_HOLES_OF_ARGUMENTS: set[Code] = {"wrong-type", "no-such-item"}

_SHARED_WORK = 3_000_000  # divided among the routines that are searched
_LEAST_WORK = 60_000
_MOST_WORK = 60_000_000  # for all of them, however many there are
_SITUATION_WORK = 60  # of setting one up, and a sixth of this for each value in it
_SAMPLE_FACTOR = 6  # making up a situation takes so many times as long as listing one
_MOST_SAMPLES = 2_000
_FEW = 2_000  # a proved routine is still tried in full if it has no more situations than this, to sharpen warnings
_LOADS = (0.9, -0.9, 0, 0.99)  # how often a loaded die shows its highest face, or its lowest


class Survey(NamedTuple):
    holes: list[Fault]
    unproved: list[str]
    finished: set[Routine]  # tried in every situation
    reached: set[Span]  # the rungs and cases that some trial used


def survey(rules: Rules) -> Survey:
    found = Survey([], [], set(), set())
    routines = [
        each for each in rules.routines.values() if each.sound and not each.is_helper and _is_worth_a_search(each)
    ]
    if routines:
        solvers = _Solvers(Fixture(rules), found)
        work = min(max(_LEAST_WORK, _SHARED_WORK // len(routines)), _MOST_WORK // len(routines))
        for routine in sorted(routines, key=lambda routine: routine.depth):  # a callee gives the simpler example
            _Search(solvers, routine, found, work).run()
    return found


def _is_worth_a_search(routine: Routine) -> bool:
    possible_holes = HOLES | _HOLES_OF_ARGUMENTS if routine.role == "rule" else HOLES
    return any(each.risks & possible_holes or each.cases or each.ladder_totals for each in _with_helpers(routine))


def _with_helpers(routine: Routine) -> list[Routine]:
    """A helper is judged through its callers, and only with what they pass it."""
    found = [routine]
    for each in found:
        called = (part.routine for part in tree.walk(each.body) if isinstance(part, tree.Call))
        found += [callee for callee in dict.fromkeys(called) if callee.is_helper and callee not in found]
    return found


class _Solvers:
    def __init__(self, fixture: Fixture, found: Survey) -> None:
        self.fixture = fixture
        self.holes: set[tuple[Code, Span | None]] = set()  # that are reported
        self.tracing = Solver(fixture.world.state, fixture.inputs, tracing=True)
        self.tracing.context.run.reached = found.reached
        self.tracing.context.tries_every_option = True

    @cached_property
    def plain(self) -> Solver:
        """It may reorder and merge dice, so it reaches further. It can tell that a rule fails, but not how."""
        solver = Solver(self.fixture.world.state, self.fixture.inputs)
        solver.context.tries_every_option = True
        return solver


class _LoadedDice(Run):
    quiet = True
    most_steps = _LEAST_WORK

    def __init__(self, random: Random, load: float) -> None:
        super().__init__(random.getrandbits)
        self.random, self.load = random, load
        self.drawn: list[Face] = []
        self.answers: list[Value] = []
        self.chooser = self.choose_at_random

    def choose_at_random(self, choice: Choice) -> int:
        place = self.random.randrange(len(choice.options))
        self.answers.append(choice.options[place])
        return place

    @property
    def work(self) -> int:
        """What the roll has taken, in the units of a Budget."""
        return _SITUATION_WORK + 2 * self.steps + 10 * self.dice

    def witness(self) -> Witness:
        return Witness(self.drawn, tuple(self.answers))

    def draw(self, faces: Faces, count: int) -> list[Number]:
        favourite = faces[-1 if self.load > 0 else 0]
        drawn = [favourite if self.random.random() < abs(self.load) else face for face in super().draw(faces, count)]
        self.drawn += drawn
        return drawn

    def pick(self, term: ItemTerm) -> list[int]:
        before = len(self.drawn)
        places = super().pick(term)
        self.drawn[before:] = [term.names.by_place[place] for place in places]
        return places


class _Search:
    """For the holes of one routine."""

    def __init__(self, solvers: _Solvers, routine: Routine, found: Survey, work: int) -> None:
        self.solvers, self.fixture, self.routine, self.found = solvers, solvers.fixture, routine, found
        self.work = self.work_left = work
        self.space = SituationSpace(self.fixture, routine, work)
        self.random = Random(0)
        reads_sheets = any(in_state(location) and not each.is_option for location, each in self.space.inputs.items())
        self.codes = HOLES if reads_sheets or routine.role != "rule" else HOLES | _HOLES_OF_ARGUMENTS
        self.is_tracing = True  # until one situation proves too much work, and rolling takes over
        self.is_solving = routine.role == "rule" and not reads_sheets and not routine.explodes  # without tracing
        self.is_complete = True
        self.suspected: set[tuple[Code, Span | None]] = set()

    def run(self) -> None:
        size, holes_before = self.space.size, len(self.found.holes)
        is_proved = not any(each.risks & self.codes for each in _with_helpers(self.routine))
        if is_proved and (size is None or size > _FEW):
            return
        cost = _SITUATION_WORK + sum(10 * each.field.type.size for each in self.space.inputs.values())
        cost += len(self.fixture.world.state) // 20
        is_listed = size is not None and size * cost <= self.work
        if is_listed:
            tried = self.try_each(self.space.every(), cost)
            if tried != size:  # the work ran out, perhaps far from the edges
                self.work_left = self.work // 2
                self.try_each(islice(self.space.likely(), _MOST_SAMPLES), cost)
        else:
            tried = self.try_each(islice(self.space.likely(), _MOST_SAMPLES), _SAMPLE_FACTOR * cost)
        if is_listed and tried == size and self.is_complete:
            if Character not in map(type, self.space.plain_arguments):  # real characters have other names
                self.found.finished.add(self.routine)
        elif not is_proved and holes_before == len(self.found.holes):
            self.found.unproved.append(self.coverage(tried))

    def coverage(self, tried: int) -> str:
        size, every_roll = self.space.size, (self.is_tracing and not self.routine.explodes) or self.is_solving
        of = f" of {size:,}" if size is not None and size < 10**12 else ""
        how = "with every roll" if every_roll else "with a sample of the rolls"
        return f"{self.routine.name}: no hole in {plural(tried, 'situation')}{of}, {how}"

    def try_each(self, situations: Iterator[Situation], cost: int) -> int:
        """As many as the work allows. Gives how many that was."""
        tried, steps_before = 0, self.fixture.steps
        for situation in situations:
            if self.work_left <= (self.fixture.steps - steps_before) // 4:
                break
            self.work_left -= cost
            tried += 1
            if self.fixture.allows(situation, situation):
                self.attempt(situation)
            else:
                self.is_complete = False  # other values in the fields that are not read might have allowed it
        return tried

    def attempt(self, situation: Situation) -> None:
        while self.is_tracing and (failure := self.solve(self.solvers.tracing, situation)):
            self.confirm(failure.fault, situation, failure.witness())  # it is excused from now on, to search past it
        if self.is_tracing and not self.routine.explodes:
            return
        self.is_complete = False
        is_tiny = self.routine.explodes and (self.space.size or _FEW) < 10
        for load in _LOADS * (20 if is_tiny else 1):
            self.roll(situation, _LoadedDice(self.random, load))
        while self.is_solving and (failure := self.solve(self.solvers.plain, situation)):
            self.confirm(failure.fault, situation, self.search_for_witness(failure.fault, situation))

    def excuses(self, fault: Fault) -> bool:
        self.is_complete &= fault.code != "limit"
        hole = fault.code, fault.span
        return fault.code not in self.codes or hole in self.suspected or hole in self.solvers.holes

    def solve(self, solver: Solver, situation: Situation) -> Failure | None:
        solver.context.excused = self.excuses
        solver.context.budget = budget = Budget(max(self.work_left, self.work // 2))
        try:
            solver.solve(self.routine, self.space.arguments(situation), self.fixture.state(situation))
        except Failure as failure:
            return failure
        except Fault:  # too much work, so leave the rest for the other ways
            self.is_solving &= solver.context.tracing
            self.is_tracing, budget.spent = False, 0
        finally:
            self.work_left -= budget.spent
        return None

    def roll(self, situation: Situation, run: _LoadedDice) -> None:
        fault = self.fault_of(situation, run)
        if fault and not self.excuses(fault):
            self.confirm(fault, situation, run.witness())
        self.work_left -= run.work

    def fault_of(self, situation: Situation, run: Run) -> Fault | None:
        try:
            run_routine(self.routine, self.space.arguments(situation), self.fixture.state(situation), run)
        except Fault as fault:
            return fault
        return None

    def search_for_witness(self, certain: Fault, situation: Situation) -> Witness | None:
        """What leads to a fault that is known to be possible, if some rolls come upon it."""
        work = 0
        while work < 10 * self.work:
            run = _LoadedDice(self.random, self.random.uniform(-1, 1))
            if (fault := self.fault_of(situation, run)) and (fault.code, fault.span) == (certain.code, certain.span):
                return run.witness()
            work += run.work
        return None

    def confirm(self, fault: Fault, situation: Situation, witness: Witness | None) -> None:
        """Report a hole in its simplest situation. Only where explosions were cut short may the solver be wrong."""
        self.suspected.add((fault.code, fault.span))
        seen = witness and self.replay(fault, situation, witness)
        if seen is None:
            self.is_complete = False
            if not self.routine.explodes:
                hole = self.explained(fault, situation, witness if fault.code == "endless-loop" else None)
                hole.advice = tuple(each for each in hole.advice if not isinstance(each, Replay))  # it would roll on
                self.report(hole)
            return
        for location in list(situation)[:100]:  # leave out whatever the failure does not need
            simpler = {other: value for other, value in situation.items() if other != location}
            if self.fixture.allows(simpler, [location]) and (same := self.replay(fault, simpler, seen.witness)):
                situation, seen = simpler, same
        is_made_up = any(self.fixture.inputs[at].field.hidden for at in situation if in_state(at))
        if fault.code == "off-the-ladder" and is_made_up:  # only the rules write a hidden field, such as the last total
            self.is_complete = False
            return
        self.report(self.explained(seen.fault, situation, seen.witness))

    def report(self, hole: Fault) -> None:
        self.found.holes.append(hole)
        self.solvers.holes.add((hole.code, hole.span))

    def replay(self, fault: Fault, situation: Situation, witness: Witness) -> Replayed | None:
        return replay(fault, self.routine, self.space.arguments(situation), self.fixture.state(situation), witness)

    def explained(self, fault: Fault, situation: Situation, witness: Witness | None) -> Fault:
        arguments = self.space.arguments(situation)
        passed = [
            f"{name}={spell(value)}"
            for (name, field), value in zip(self.routine.params.items(), arguments, strict=True)
            if value != NOT_GIVEN and (field.required or value != field.default)
        ]
        in_game = [(self.fixture.inputs[at], value) for at, value in situation.items() if in_state(at)]
        options = [(each.name, show(value)) for each, value in in_game if each.is_option]
        fields = [
            f"{path} = {spell(part)}"
            for each, value in in_game
            if not each.is_option
            for path, part in _changed_parts(each.name, plainest(each.field, self.fixture.cast), value)
        ]
        needs_people = any(not field.startswith("game.") for field in fields) or Character in map(type, arguments)
        mentioned = " ".join([*passed, *fields])
        named = [each for each in self.fixture.cast if spell(each) in mentioned or each.kind == "character"]
        cast = [show(each) if each.kind == "character" else describe(each) for each in named] if needs_people else []
        faces, answers = (witness.faces, list(map(show, witness.answers))) if witness else (None, [])
        return in_situation(fault, f"{self.routine.name}({', '.join(passed)})", options, fields, faces, cast, answers)


def _changed_parts(path: str, old: Value, new: Value) -> Iterator[tuple[str, Value]]:
    if type(old) is Record and type(new) is Record:
        for key, value in new.items():
            name = as_name(show(key))
            yield from _changed_parts(
                f"{path}.{name}" if is_name(name) else f"{path}[{spell(key)}]", old.get(key), value
            )
    elif old != new:
        yield path, new
