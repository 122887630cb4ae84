"""Sets fields of a game from outside any play, as a sweep does: `Bram.armor`, `Ana.skills.Melee`, `game.round`."""

from collections.abc import Iterable
from typing import NamedTuple

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.core.budget import Budget
from dicewright.core.catalogue import sweeps as faults
from dicewright.core.display import show
from dicewright.core.values import FALSE, Character, Items, Record, Value, match_key
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.run import WORK_IN_A_STEP, Run
from dicewright.evaluation.world import World
from dicewright.language.types import Type


class FieldPath(NamedTuple):
    """A cell of the state, and the keys that lead to a part of its value. `type` is that of the part."""

    name: str
    cell: int
    keys: Items
    type: Type

    def overlaps(self, other: "FieldPath") -> bool:
        pairs = zip(self.keys, other.keys, strict=False)
        return self.cell == other.cell and all(match_key(mine) == match_key(theirs) for mine, theirs in pairs)


def field_path(world: World, name: str, reading: Routine) -> FieldPath:
    """`reading` is the name, checked as an expression."""
    node = reading.body
    if isinstance(node, tree.Block) and len(node.steps) == 1:
        node = node.steps[0]
    keys: list[Value] = []
    while isinstance(node, tree.Get) and isinstance(key := node.args[1], tree.Const):
        keys.insert(0, key.value)
        node = node.args[0]
    layout = world.rules.layout
    match node:
        case tree.Shared(shared):
            found = [(field, cell) for _, field, cell in layout.fields_of(None) if cell == shared]
        case tree.Const(Character() as who) if keys:
            wanted = match_key(keys.pop(0))
            found = [(field, cell) for own, field, cell in layout.fields_of(who) if match_key(own) == wanted]
        case _:
            found = []
    if not found:
        raise faults.not_a_field(name)
    ((field, cell),) = found
    declared = field.type
    for part in keys:
        declared = declared.part(part)
    return FieldPath(name, cell, tuple(keys), declared)


def with_fields(world: World, settings: Iterable[tuple[FieldPath, Value]], budget: Budget) -> World:
    """Each value is of its field's type. The constraints are tested once all are set."""
    state = list(world.state)
    for path, value in settings:
        state[path.cell] = _replaced(state[path.cell], path.keys, value, path.name)
    changed = World(world.rules, state)
    for constraint, who in changed.constraints():
        run = Run()
        holds = run_routine(constraint, [who] if who else [], state, run) is not FALSE
        budget.spend(WORK_IN_A_STEP * (constraint.cost + run.steps_taken))
        if not holds:
            raise faults.constraint_broken_in_sweep(constraint.name, show(who) if who else None).at(constraint.span)
    return changed


def _replaced(holder: Value, keys: Items, value: Value, name: str) -> Value:
    if not keys:
        return value
    key, rest = keys[0], keys[1:]
    if type(holder) is Record and holder.has(key):
        return holder.replace(key, _replaced(holder.get(key), rest, value, name))
    if type(holder) is tuple and type(key) is int and 0 <= key < len(holder):
        items = list(holder)
        items[key] = _replaced(items[key], rest, value, name)
        return tuple(items)
    if type(holder) is Character:  # a field that names someone does not hold their sheet
        raise faults.not_a_field(name)
    raise faults.field_is_missing(name)
