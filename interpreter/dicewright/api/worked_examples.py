"""A real roll of each rule and action, with everyday arguments and sheets, that is the same on every machine.

Each is tried in a few seeded situations, from the plainest on, and the first that has something to show is kept. One
that is refused in them all is tried after another example, as a die can be added only to a check that was rolled.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from dicewright.analysis.domains import accepted, edges
from dicewright.analysis.situations import Fixture
from dicewright.api.boundary import to_python
from dicewright.api.definitions import Definition
from dicewright.api.expressions import Expression
from dicewright.api.rollers import Roller
from dicewright.api.rolls import Roll
from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.problems import DicewrightError, Fault
from dicewright.core.text import Text, fold
from dicewright.core.values import FALSE, Value
from dicewright.evaluation.effects import location_of
from dicewright.evaluation.run import Run
from dicewright.evaluation.world import World
from dicewright.game.stories import shows_a_change
from dicewright.language import types

_TRIES = 6  # in one situation
_TELLING = 3  # the best score
_MOST_SETUPS = 12
_STEPS_TO_SET_UP = 100
_STEPS_OF_A_TOPIC = 20_000
_STEPS_OF_A_BOOK = 1_000_000
_LONGEST_STORY = 10  # steps
_EVERYDAY_NUMBERS = (3, 2, 4, 1)


class WorkedExample(NamedTuple):
    """`after` is the example that was played first, to set the scene."""

    name: str
    arguments: dict[str, Any]
    roll: Roll
    after: "WorkedExample | None" = None


class _Scene(NamedTuple):
    world: World
    after: WorkedExample | None = None
    chapter: str | None = None  # of that example


def worked_examples(world: World, topics: Sequence[Definition]) -> dict[str, WorkedExample]:
    """By the name of each rule, action and random table that has one."""
    finder, found = _ExampleFinder(world), dict[str, WorkedExample]()
    waiting = []  # for a later example to set the scene
    for topic in (each for each in topics if each.section in ("rules", "actions", "random_tables")):
        routine = world.rules.routines[topic.name]
        reads_sheets = any(field.required and field.type.holds_sheets for field in routine.params.values())
        if routine.role == "rule" and not routine.rolls and (reads_sheets or not routine.params):
            continue  # its answer would say nothing without the sheets
        if example := finder.find(routine, topic.chapter):
            found[routine.name] = example
        elif routine.role == "action":
            waiting.append((routine, len(finder.setups)))
    for routine, tried in waiting:
        if example := finder.best(routine, finder.setups[tried:][:_MOST_SETUPS]):
            found[routine.name] = example
    return found


class _ExampleFinder:
    def __init__(self, world: World) -> None:
        self.steps_left = _STEPS_OF_A_BOOK
        self.scenes = [_Scene(each) for each in _everyday_worlds(world)]
        self.setups: list[_Scene] = []
        self.calls: dict[tuple[object, ...], Expression] = {}

    def find(self, routine: Routine, chapter: str | None) -> WorkedExample | None:
        is_action = routine.role == "action"
        setups = sorted(self.setups, key=lambda scene: scene.chapter != chapter)[:_MOST_SETUPS]
        best = self.best(routine, [*self.scenes, *setups] if is_action else self.scenes[:1])
        if best and is_action and not best.after:
            self.setups.append(_Scene(World(self.scenes[0].world.rules, best.roll._state), best, chapter))
        return best

    def best(self, routine: Routine, scenes: Sequence[_Scene]) -> WorkedExample | None:
        """In the first of the scenes that gives any."""
        floor = max(0, self.steps_left - _STEPS_OF_A_TOPIC)
        best, best_score = None, 0
        for scene in scenes:
            random = Random(routine.name)
            for attempt in range(_TRIES):
                if best_score == _TELLING or self.steps_left < floor:
                    break
                example = self._try(routine, scene, _arguments(routine, scene.world, random, attempt), random)
                if example and (score := _score(example, routine)) > best_score:
                    best, best_score = example, score
            if best:
                break
        return best

    def _try(
        self, routine: Routine, scene: _Scene, arguments: dict[str, Value], random: Random
    ) -> WorkedExample | None:
        """None if the rules refuse it, or it takes too long."""
        checkpoint()
        run = Run(random.getrandbits)
        run.most_steps = _STEPS_OF_A_TOPIC
        run.chooser = lambda choice: random.randrange(len(choice.options))
        try:
            roll, _ = self._call(routine, scene.world, list(arguments))._roll(run, list(arguments.values()), None)
        except (Fault, DicewrightError):
            return None
        finally:
            self.steps_left -= run.steps + _STEPS_TO_SET_UP
        shown = {name: to_python(value) for name, value in arguments.items()}
        return WorkedExample(routine.name, shown, roll, scene.after)

    def _call(self, routine: Routine, world: World, names: list[str]) -> Expression:
        """Checking it costs more than rolling it, and holds for any world with the same sheets."""
        key = (routine, *names, *world.sheets)
        if key not in self.calls:
            text = f"{routine.name}({', '.join(f'{name}={name}' for name in names)})"
            self.calls[key] = Roller(world).compile(text, names)
        checked = self.calls[key]
        return Expression(checked.text, world, checked._script, ())


def _score(example: WorkedExample, routine: Routine) -> int:
    """0 for what is not worth showing."""
    story, value = example.roll.story, example.roll.value
    changes = shows_a_change(story.sheets)
    is_idle = routine.role == "action" and not changes and all(step.kind != "dice" for step in story.steps)
    if len(story.steps) > _LONGEST_STORY or (
        is_idle and (not story.steps or (routine.changes_game and not story.sheets))
    ):
        return 0
    parts = list(value.values()) if isinstance(value, dict) else [value]
    is_dull = any(part is False for part in parts) or not (changes or any(parts))
    is_dull |= not story.steps and value in example.arguments.values()  # it only gave back what it was given
    return _TELLING - is_dull - (len(story.steps) > _LONGEST_STORY // 2)


def _arguments(routine: Routine, world: World, random: Random, attempt: int) -> dict[str, Value]:
    """What must be given, with the rows of tables that a rule may be given, and every other time any optional sheet."""
    arguments: dict[str, Value] = {}
    unused = list(world.sheets)
    for name, field in routine.params.items():
        is_row = routine.role == "rule" and isinstance(field.type, types.ChoiceType) and _is_a_row(world.rules, field)
        is_company = attempt % 2 and isinstance(types.required_part(field.type), types.CharacterType)
        if field.required or is_row or (is_company and not field.default_from):
            numbers = _EVERYDAY_NUMBERS[len(arguments) % 2 :]
            arguments[name] = _everyday(field.type, unused, random, numbers, attempt)
    return arguments


def _is_a_row(rules: Rules, field: types.Field) -> bool:
    return any(rows.by_word.has(field.default) for rows in rules.rows) and not field.default_from


def _everyday(type: types.Type, unused: list[Any], random: Random, numbers: Sequence[int], attempt: int) -> Value:
    """A sheet is taken out of those that are `unused`."""
    match type:
        case types.OptionalType():
            return _everyday(type.inner, unused, random, numbers, attempt)
        case types.CharacterType():
            sheet = next(iter(type.among(tuple(unused))), None)
            if sheet:
                unused.remove(sheet)
            return sheet
        case types.NumberType() if fitting := accepted(type, numbers):
            return random.choice(fitting) if attempt >= _TRIES // 2 else fitting[0]
        case types.ListType(item=types.ChoiceType(choices=choices)):
            count = min(len(choices), type.most, max(type.fewest, 1 + attempt // 2))
            return tuple(random.sample(list(choices), int(count)))
        case types.ListType():
            count = min(type.most, max(type.fewest, 1 if type.holds_sheets else 2))
            return tuple(_everyday(type.item, unused, random, numbers[place % 2 :], 0) for place in range(int(count)))
        case types.RecordType():
            return type.shape.record(
                _everyday(field.type, unused, random, numbers, attempt) if field.required else field.default
                for field in type.fields.values()
            )
        case types.TextType():
            return Text("Smoke")
        case types.TruthType() if attempt == 0:
            return FALSE
    values = edges(type, ()) or [None]
    return values[0] if isinstance(type, types.DiceType) else random.choice(values)


def _everyday_worlds(world: World) -> list[World]:
    """First with sheets that have some ability, and then with more and more of what comes and goes in play."""
    fixture = Fixture(world.rules)
    layout, stores = world.rules.layout, _stores(world.rules)
    used_up = {name for name, store in stores if _lowers(store)}
    situation = {location_of(cell): world.state[cell] for cell in layout.options.values()}
    worlds = []
    for wear in (0, 2, 10):
        is_worn = wear > 0
        for place, sheet in enumerate(fixture.cast):
            for key, field, cell in layout.fields_of(sheet):
                name, location = fold(show(key)), location_of(cell)
                is_gear = _is_a_row(world.rules, field) and all(name != stored for stored, _ in stores)
                is_ability = isinstance(field.type, types.RecordType) and name not in used_up
                if field.hidden or (is_gear or is_ability) == is_worn:
                    continue
                numbers = (wear, 1) if is_worn else (4, 3, 2, 1)[place % 2 * 2 :]
                values = _raised(field.type, fixture.world.state[cell], numbers)
                if is_gear and (rows := edges(field.type, ())):
                    values = [rows[len(rows) * (2 - place % 2) // 5]]
                for value in values:
                    if fixture.is_broken or fixture.allows(situation | {location: value}, [location]):
                        situation[location] = value
                        break
        worlds.append(World(world.rules, fixture.state(situation)))
    return worlds


def _raised(type: types.Type, value: Value, numbers: Sequence[int]) -> list[Value]:
    """In the place of a 0, or of a 0 for each of some words."""
    if isinstance(type, types.RecordType) and type.per:
        zero, *others = (type.shape.record(number for _ in type.fields) for number in (0, *numbers))
        return accepted(type, others) if value == zero else []
    return accepted(type, numbers) if isinstance(type, types.NumberType) and value == 0 else []


def _stores(rules: Rules) -> list[tuple[str, tree.Store]]:
    """Each change to a field of a sheet, with the field's name."""
    nodes = (node for routine in rules.routines.values() for node in tree.walk(routine.body))
    return [
        (key.reference.symbol.name, store)
        for store in nodes
        if isinstance(store, tree.Store)
        for key in store.args[1:]
        if isinstance(key, tree.Const) and key.reference
    ]


def _lowers(store: tree.Store) -> bool:
    return store.operator == "-" or (store.operator is None and isinstance(store.args[0], tree.Const))
