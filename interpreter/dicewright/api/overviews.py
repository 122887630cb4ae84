"""The sheets of a game as people read them."""

from typing import Any, NamedTuple

from dicewright.api.boundary import Record, to_python
from dicewright.core import values
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.values import Character, Value, identity
from dicewright.evaluation.narration import Speaker
from dicewright.evaluation.world import World
from dicewright.game.stories import GAME
from dicewright.language.types import Field, RecordType


class SheetView(NamedTuple):
    """One sheet, or with no `kind` the shared fields.

    `summary` has the parts of what the ruleset says of it, or is None if it has no summary. `fields` has all but empty
    notes, and `particulars` what differs from the defaults and is not `hidden`.
    """

    name: str
    kind: str | None
    summary: list[str] | None
    particulars: Record
    fields: Record
    hidden: list[str]
    notes: str | None


def overview_of(world: World) -> list[SheetView]:
    speaker, state = Speaker(), list(world.state)
    return [_view(world, owner, speaker, state) for owner in (*world.sheets, None)]


def _view(world: World, owner: Character | None, speaker: Speaker, state: list[Value]) -> SheetView:
    checkpoint()
    kind = owner.kind if owner else None
    fields = [(show(key), field, state[cell]) for key, field, cell in world.rules.layout.fields_of(owner)]
    fields = [(name, field, value) for name, field, value in fields if not field.is_built_in or _differs(field, value)]
    parts = world.rules.summaries.get(kind, [])
    summary = [text for part in parts for text in speaker.said(part, [owner] if owner else [], state)]
    particulars = {
        name: _unusual(field, value) for name, field, value in fields if not field.hidden and _differs(field, value)
    }
    notes = particulars.pop("notes") if owner and isinstance(particulars.get("notes"), str) else None
    return SheetView(
        show(owner) if owner else GAME,
        kind,
        summary if parts and not speaker.is_exhausted else None,
        Record(particulars),
        Record({name: to_python(value) for name, _, value in fields}),
        [name for name, field, _ in fields if field.hidden],
        notes,
    )


def _differs(field: Field, value: Value) -> bool:
    return field.required or identity(value) != identity(field.default)


def _unusual(field: Field, value: Value) -> Any:
    """Of a record, only the entries that differ."""
    if not isinstance(value, values.Record) or not isinstance(field.type, RecordType):
        return to_python(value)
    entries = field.type.fields
    if isinstance(default := field.default, values.Record):
        unusual = [(key, item) for key, item in value.items() if identity(item) != identity(default.get(key))]
    else:
        unusual = [(key, item) for key, item in value.items() if _differs(entries[key], item)]
    return Record({to_python(key): to_python(item) for key, item in unusual})
