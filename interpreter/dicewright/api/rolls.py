"""The result of one roll or play."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dicewright.api.boundary import to_json, to_python
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.problems import Problem
from dicewright.core.values import Character, Value
from dicewright.evaluation.events import Event
from dicewright.evaluation.trace import Step, answers_of, faces_of, messages_of, steps_of, told_steps
from dicewright.evaluation.world import World
from dicewright.game.differences import differences
from dicewright.game.stories import Story, by_sheet, hidden_fields, shows_a_change, step_captions
from dicewright.language.dice.face_names import Face


class _ChangeItems(NamedTuple):
    """As released. A program may unpack these, so later fields are attributes of `Change`."""

    path: str
    before: Any
    after: Any


class Change(_ChangeItems):
    """One value that a play changed. `path` reads like `Ana.stats.Might` or `game.round`.

    For a sheet that arrived or left, `path` is its name, one of the values has its fields, and the other is None.
    """

    kind: str | None = None  # of a sheet that arrived or left

    @property
    def event(self) -> str:
        """One of "changed", "arrived" and "left"."""
        return _event(self.kind, self.before)


def _change(path: str, old: Value, new: Value, kind: str | None) -> Change:
    change = Change(path, to_python(old), to_python(new))
    change.kind = kind
    return change


def _change_json(path: str, old: Value, new: Value, kind: str | None) -> dict[str, Any]:
    of_sheet = {"event": _event(kind, old), "kind": kind} if kind else {}
    return {"path": path, "before": to_json(old), "after": to_json(new)} | of_sheet


def _event(kind: str | None, before: object) -> str:
    if kind is None:
        return "changed"
    return "arrived" if before is None else "left"


class _Account(NamedTuple):
    """All that a roll tells besides its value, with no tie to the rules."""

    dice: list[Face]
    said: list[str]
    trace: tuple[Step, ...]
    changes: list[tuple[str, Value, Value, str | None]]
    choices: list[Value]
    story: Story


class Roll:
    """What came of a roll. `seed` repeats it; it is None when the dice were given, or came from `Expression.roll`."""

    _account: _Account | None = None  # set in one that was pickled; any other works each part out when asked
    explained = False  # the trace has every call, case and change
    _is_told: bool | None = False  # the ruleset has put the value into words. None if the changes may show it

    def __init__(
        self,
        value: Value,
        events: list[Event],
        seed: int | None,
        world: World,
        state: list[Value],
        warnings: Sequence[Problem],
    ) -> None:
        self._value, self._events, self._world, self._state = value, events, world, state
        self.seed, self.warnings = seed, warnings

    def __getstate__(self) -> dict[str, object]:
        account = _Account(self.dice, self.said, self.trace, self._changes(), self._choices(), self.story)
        kept = {name: getattr(self, name) for name in ("_value", "seed", "warnings", "explained")}
        return kept | {"_account": account}

    @property
    def value(self) -> Any:
        return self._value if type(self._value) is int else to_python(self._value)

    @property
    def dice(self) -> list[Face]:
        """Every face, in the order drawn. Giving these as `dice` repeats the roll."""
        return list(self._account.dice) if self._account else faces_of(self._events)

    @property
    def choices(self) -> list[Any]:
        """The option taken at each choice. Giving these as `choose` repeats them."""
        return list(map(to_python, self._choices()))

    def _choices(self) -> list[Value]:
        return self._account.choices if self._account else answers_of(self._events)

    @property
    def said(self) -> list[str]:
        return list(self._account.said) if self._account else messages_of(self._events)

    @property
    def trace(self) -> tuple[Step, ...]:
        """The dice and messages in order. With `explain`, a tree that also has each call, rung, case and trigger."""
        return self._account.trace if self._account else steps_of(self._events)

    @property
    def changes(self) -> list[Change]:
        return [_change(*each) for each in self._changes()]

    def _changes(self) -> list[tuple[str, Value, Value, str | None]]:
        if self._account:
            return self._account.changes
        return [
            (_path_text(path), old, new, _kind_of(path)) for path, old, new in differences(self._world, self._state)
        ]

    @property
    def story(self) -> Story:
        """What people read: the dice and messages in order, and the changes by sheet, with the hidden ones marked."""
        if self._account:
            return self._account.story
        changes = self.changes
        sheets = by_sheet(changes, hidden_fields(self._world, World(self._world.rules, self._state))) if changes else ()
        is_told = shows_a_change(sheets) if self._is_told is None else self._is_told
        return Story(tuple(told_steps(self.trace)), sheets, is_told)

    def to_json(self) -> dict[str, Any]:
        return {
            "value": to_json(self._value),
            "dice": [face if isinstance(face, str) else to_json(face) for face in self.dice],
            "choices": to_json(tuple(self._choices())),
            "seed": self.seed,
            "said": self.said,
            "changes": [_change_json(*each) for each in self._changes()],
            "trace": list(map(_step_json, self.trace)),
        }

    def __repr__(self) -> str:
        return f"Roll(value={self.value!r}, dice={self.dice!r}, seed={self.seed!r})"


def _kind_of(path: Sequence[Value]) -> str | None:
    """Of the sheet, if the path is only that."""
    return sheet.kind if len(path) == 1 and isinstance(sheet := path[0], Character) else None


def _path_text(path: Sequence[Value]) -> str:
    owner, *keys = path
    parts = (show(key) if isinstance(key, tuple) else f".{show(key)}" for key in keys)
    return (show(owner) if owner else "game") + "".join(parts)


def _step_json(step: Step) -> dict[str, Any]:
    checkpoint()
    return step._asdict() | step_captions(step) | {"children": list(map(_step_json, step.children))}
