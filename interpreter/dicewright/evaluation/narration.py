"""Whose dice a roll is drawing, what for, and what they came to.

A narrator keeps a shadow stack of the calls and triggers that are under way. The ruleset's messages run apart from the
roll, on steps of their own, and one that fails or runs out of them says nothing. So no roll depends on its narrator.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicewright.checking.routine import Routine
from dicewright.core import limits
from dicewright.core.display import brief
from dicewright.core.problems import Fault
from dicewright.core.text import Text
from dicewright.core.values import Character, Record, Value
from dicewright.core.wording import shorten
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.events import Attribution, Event
from dicewright.evaluation.run import Frame, Run
from dicewright.language.operations import NOT_GIVEN

_LONGEST = 200  # characters of a caption or an outcome
_MOST_NAMED = 2  # arguments in a caption that is made up


class Speaker(Run):
    """Runs messages. All that it is given share one limit on steps."""

    most_steps = limits.NARRATION_STEPS

    @property
    def is_exhausted(self) -> bool:
        return self.steps > self.most_steps

    def said(self, message: Routine, arguments: Sequence[Value], state: list[Value]) -> list[str]:
        if self.is_exhausted:
            return []
        self.events.clear()
        try:
            self.spend(message.cost + message.size)
            run_routine(message, arguments, state, self)
        except Fault as fault:
            if fault.code == "too-large":  # a solve that gives up has used all the steps, though it pays for none
                self.steps = self.most_steps + 1
            return []
        except RecursionError:
            return []
        return [text for event in self.events if event[0] == "say" and (text := event[1].shown.strip())]


@dataclass(slots=True)
class _Activation:
    """A call, or a trigger that runs in the frame of one."""

    routine: Routine
    frame: Frame
    trigger: str | None = None
    label: "_Label | None" = None  # once it has been worked out
    has_caption: bool = False  # of its own
    latest: Attribution | None = None  # of the dice that its outcome is about


class _Label(NamedTuple):
    """The caption of the dice of an activation, if they have one."""

    text: str | None = None
    is_written: bool = False  # by the ruleset, and not made up


class Narrator:
    def __init__(self) -> None:
        self._stack: list[_Activation] = []
        self._speaker: Speaker | None = None
        self._first_event = 0  # of the latest outermost call
        self._described: Value = None  # the latest result that an outcome was given for

    def enter(self, routine: Routine, frame: Frame) -> None:
        if not self._stack:
            self._first_event, self._described = len(frame.run.events), None
        self._stack.append(_Activation(routine, frame))

    def is_in(self, frame: Frame) -> bool:
        return bool(self._stack) and self._stack[-1].frame is frame

    def enter_trigger(self, name: str) -> None:
        call = self._stack[-1]
        self._stack.append(_Activation(call.routine, call.frame, name))

    def leave(self, result: Value) -> None:
        """Dice that have a caption of their own, or that a trigger rolled, are not a caller's to tell of."""
        ended = self._stack.pop()
        if ended.latest is None or ended.trigger is not None:
            return
        message = ended.routine.outcome
        if message and (outcome := self._text(message, [*ended.frame, result], ended.frame)):
            ended.latest.outcome = outcome
            if type(result) is Record or not self._stack:  # equal numbers or words may be one object by chance
                self._described = result
        if self._stack and not ended.has_caption:
            self._stack[-1].latest = ended.latest

    def has_told(self, result: Value, events: list[Event]) -> bool:
        """Whether the latest outermost call, which gave this, has put what happened into words.

        A record that has passed through a sheet is a copy of the one that was described.
        """
        is_described = result == self._described if type(result) is Record else result is self._described
        return is_described or any(event[0] == "say" for event in events[self._first_event :])

    def attribution(self) -> Attribution | None:
        """For the term that is about to be drawn."""
        caption = self._label().text
        if caption is None:
            return None
        self._stack[-1].latest = attribution = Attribution(caption)
        return attribution

    def _label(self) -> _Label:
        """Each activation's follows from its caller's. It is kept, unless it lacks a default that is being rolled."""
        known = len(self._stack)
        while known and self._stack[known - 1].label is None:
            known -= 1
        label = (self._stack[known - 1].label if known else None) or _Label()
        for activation in self._stack[known:]:
            if NOT_GIVEN in activation.frame[: len(activation.routine.params)]:
                label = label if label.is_written else _Label(_made_up(activation) or label.text)
            else:
                activation.label = label = self._label_of(activation, label)
        return label

    def _label_of(self, activation: _Activation, outer: _Label) -> _Label:
        if activation.trigger is not None:
            return _Label(_made_up(activation) or _spaced(activation.trigger))
        message = activation.routine.caption
        if message and (caption := self._text(message, activation.frame, activation.frame)):
            activation.has_caption = True
            return _Label(caption, is_written=True)
        return outer if outer.is_written else _Label(_made_up(activation) or outer.text)

    def _text(self, message: Routine, arguments: Sequence[Value], frame: Frame) -> str:
        self._speaker = self._speaker or Speaker()
        text = " ".join(self._speaker.said(message, arguments, frame.state))
        return text if len(text) <= _LONGEST else shorten(text, _LONGEST)


def _made_up(activation: _Activation) -> str | None:
    """`Ana, attempt Melee`: the first character, the name of the call, and the words and others that it needs."""
    params = activation.routine.params.values()
    arguments = activation.frame[: len(params)]
    who = next((argument for argument in arguments if type(argument) is Character), None)
    if who is None:
        return None
    if activation.trigger is not None:
        return f"{brief(who)}, {_spaced(activation.trigger)}"
    named = [
        argument
        for param, argument in zip(params, arguments, strict=True)
        if param.required and type(argument) in (Character, Text) and argument is not who
    ]
    return " ".join([f"{brief(who)},", _spaced(activation.routine.name), *map(brief, named[:_MOST_NAMED])])


def _spaced(name: str) -> str:
    return shorten(name).replace("_", " ")
