"""A roll or a play as people read it: its dice and messages in order, and then what changed on each sheet.

A history keeps a story beside the changes that it is about. One that has none, or a damaged one, is made from those.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.evaluation.trace import Step, with_caption
from dicewright.evaluation.world import World

GAME = "game"
HiddenFields = Mapping[str, Collection[str]]  # of each sheet, by its name

_MOST_KEPT = 100_000  # characters of the steps of one play in a history
_END_OF_NAME = re.compile(r"\.(?=\S)")  # `Dr. Who` is one name
_END_OF_FIELD = re.compile(r"[.\[]|$")


class FieldChange(NamedTuple):
    """`field` reads like `damage` or `stats.Might`."""

    field: str
    before: Any
    after: Any
    hidden: bool


class SheetChange(NamedTuple):
    """`sheet` is a name, or "game" for the shared fields. One that arrived or left has no `fields`."""

    sheet: str
    event: Literal["changed", "arrived", "left"]
    fields: tuple[FieldChange, ...]


class Story(NamedTuple):
    """`steps` are the dice, messages and choices. `tells_value` says that printing the value would add nothing.

    A play from a history that did not keep its steps has none.
    """

    steps: tuple[Step, ...] = ()
    sheets: tuple[SheetChange, ...] = ()
    tells_value: bool = False


def hidden_fields(*worlds: World) -> dict[str, list[str]]:
    return {
        show(owner) if owner else GAME: [
            show(key) for key, field, _ in world.rules.layout.fields_of(owner) if field.hidden
        ]
        for world in worlds
        for owner in (*world.sheets, None)
    }


def by_sheet(changes: Iterable[tuple[str, Any, Any]], hidden: HiddenFields) -> tuple[SheetChange, ...]:
    """Groups paths, with their old and new values. A path that is only a name is a whole sheet."""
    fields: dict[str, list[FieldChange]] = {}
    whole = []
    for path, before, after in changes:
        checkpoint()
        sheet, field = _split(path, hidden)
        if field:
            fields.setdefault(sheet, []).append(FieldChange(field, before, after, _is_in(field, hidden.get(sheet, ()))))
        else:
            whole.append(SheetChange(sheet, "arrived" if before is None else "left", ()))
    return (*(SheetChange(sheet, "changed", tuple(changed)) for sheet, changed in fields.items()), *whole)


def shows_a_change(sheets: Iterable[SheetChange]) -> bool:
    """Whether any of them is more than bookkeeping."""
    return any(sheet.event != "changed" or not all(field.hidden for field in sheet.fields) for sheet in sheets)


def _split(path: str, names: Collection[str]) -> tuple[str, str]:
    """A name may hold dots, so the longest that is known wins."""
    ends = [*(dot.start() for dot in re.finditer(r"\.", path[:1000])), len(path)]
    end = next((end for end in reversed(ends) if path[:end] in names), None)
    if end is None:
        end = dot.start() if (dot := _END_OF_NAME.search(path)) else len(path)
    return path[:end], path[end + 1 :]


def _is_in(path: str, fields: Collection[str]) -> bool:
    return any(path.startswith(field) and _END_OF_FIELD.match(path, len(field)) for field in fields)


# ---- In a history


def story_record(story: Story) -> dict[str, Any]:
    """Without the steps, if they are very long."""
    hidden = {each.sheet: [field.field for field in each.fields if field.hidden] for each in story.sheets}
    record: dict[str, Any] = {"hidden": hidden, "tells_value": story.tells_value}
    if sum(len(step.text) for step in story.steps) <= _MOST_KEPT:
        record["steps"] = [{"kind": step.kind, "text": step.text} | step_captions(step) for step in story.steps]
    return record


def step_captions(step: Step) -> dict[str, str | None]:
    return {} if step.caption is None else {"caption": step.caption, "dice": step.dice, "outcome": step.outcome}


def recorded_story(record: object, changes: list[Any], hidden: HiddenFields | None = None) -> Story:
    """A history can be edited by hand, so either may hold anything. `hidden` stands in for a missing record's."""
    record = record if isinstance(record, dict) else {}
    if isinstance(kept := record.get("hidden"), dict):
        hidden = {sheet: [field for field in _list(fields) if type(field) is str] for sheet, fields in kept.items()}
    entries = (each for each in changes if type(each) is dict)
    sheets = by_sheet(
        ((str(each.get("path")), each.get("before"), each.get("after")) for each in entries), hidden or {}
    )
    steps = tuple(_recorded_step(each) for each in _list(record.get("steps")) if type(each) is dict)
    return Story(steps, sheets, record.get("tells_value") is True)


def _recorded_step(fields: dict[str, Any]) -> Step:
    texts = {key: text for key, text in fields.items() if type(text) is str}
    step = Step(texts.get("kind", "say"), texts.get("text", ""))
    if "caption" not in texts:
        return step
    return with_caption(step, texts["caption"], texts.get("dice", step.text), texts.get("outcome"))


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
