"""Blank sheets that stand in for a rule's characters, with a control for each field that the rule may read."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from dicewright.analysis.factoring import evaluated
from dicewright.api.definitions import typical
from dicewright.checking import tree
from dicewright.checking.routine import Routine, walk_with_callees
from dicewright.core.budget import Budget
from dicewright.core.display import show
from dicewright.core.problems import Fault
from dicewright.core.text import Text
from dicewright.core.values import TRUE, Character, Record, Value, identity
from dicewright.evaluation.world import World
from dicewright.language import types
from dicewright.views.book.controls import Control, control_for, held_at
from dicewright.views.labels import as_label

_CONSTRAINT_WORK = 100_000


class _SheetPart(NamedTuple):
    """A cell of the state, or with `keys` those entries of the record in it."""

    cell: int
    keys: tuple[Value, ...]


class StandIns:
    """`is_partial` says that the rule reads something of a sheet that no control can set, such as a list.

    `is_linked` says that it reads a field that names other sheets, which have no stand-ins.
    """

    def __init__(self, world: World, rule: Routine) -> None:
        self._rules, layout = world.rules, world.rules.layout
        kinds = {
            name: field.type.lineage[-1]
            for name, field in rule.params.items()
            if field.required and isinstance(field.type, types.CharacterType)
        }
        cast = layout.make_cast((Text(name), kind) for name, kind in kinds.items())
        self.sheets = dict(zip(kinds, cast, strict=True))
        self.controls: list[Control] = []
        self.is_partial = self.is_linked = False
        self._places: list[_SheetPart] = []
        self._state = layout.defaults(cast)
        for name, value in world.option_values().items():
            self._state[layout.options[name]] = value
        reads = _fields_read(rule)
        for name, sheet in self.sheets.items():
            for key, field, cell in layout.fields_of(sheet):
                if field.required:
                    self._state[cell] = typical(field.type)
                if (entries := reads.get(_word(key), reads.get(None))) is not None:
                    self._offer(
                        f"{as_label(name)}’s {as_label(show(key))}", field, cell, entries | reads.get(None, set())
                    )
        blank = World(self._rules, self._state)
        self._constraints = [each for each in blank.constraints() if each[1] and _holds_at_first(blank, *each)]

    def world(self, values: Sequence[Value]) -> World:
        """With a value for each of the controls."""
        state = list(self._state)
        for (cell, keys), value in zip(self._places, values, strict=True):
            whole = state[cell]
            if keys and isinstance(whole, Record):
                state[cell] = whole.shape.record(value if key in keys else old for key, old in whole.items())
            else:
                state[cell] = value
        return World(self._rules, state)

    def broken(self, world: World, budget: Budget) -> str | None:
        """The name of a constraint that the sheets break, though blank ones keep it."""
        for constraint, who in self._constraints:
            if evaluated(world, constraint, [who], budget) is not TRUE:
                return constraint.name
        return None

    def _offer(self, name: str, field: types.Field, cell: int, entries: set[object]) -> None:
        type, whole = field.type, self._state[cell]
        self.is_linked |= type.holds_sheets
        parts = [(name, field, _SheetPart(cell, ()), whole)]
        if isinstance(type, types.RecordType) and isinstance(whole, Record):
            parts = [
                (
                    f"{name} ({show(key)})",
                    part._replace(default=whole.get(key)),
                    _SheetPart(cell, (key,)),
                    whole.get(key),
                )
                for key, part in type.fields.items()
                if None in entries or _word(key) in entries
            ]
            if type.per and None in entries and parts:
                _, part, _, value = parts[0]
                parts = [(f"{name} (each)", part, _SheetPart(cell, tuple(key for key, _ in whole.items())), value)]
        for label, part, place, value in parts:
            control = None if field.hidden else control_for(label, part._replace(required=True), start=value)
            self.is_partial |= control is None
            self.controls.append(control or held_at(label, value))
            self._places.append(place)


def _word(key: Value) -> object:
    return key.key if isinstance(key, Text) else identity(key)


def _fields_read(rule: Routine) -> dict[object, set[object]]:
    """Each field that it may read of any sheet, with the entries that it reads of that. None stands for any."""
    look_ups = [part for part in walk_with_callees(rule.body) if isinstance(part, tree.Get)]
    within = {part.args[0]: _key_of(part) for part in look_ups}
    reads: dict[object, set[object]] = {}
    for part in look_ups:
        if part.on_sheet:
            reads.setdefault(_key_of(part), set()).add(within.get(part))
    return reads


def _key_of(look_up: tree.Get) -> object:
    key = look_up.args[1]
    return _word(key.value) if isinstance(key, tree.Const) else None


def _holds_at_first(world: World, constraint: Routine, who: Character | None) -> bool:
    with suppress(Fault):
        return evaluated(world, constraint, [who], Budget(_CONSTRAINT_WORK)) is TRUE
    return False
