"""Whose dice a roll is drawing, what for, and what they came to.

A narrator keeps a shadow stack of the calls and triggers that are under way. The ruleset's messages run apart from the
roll, on steps of their own, and one that fails or runs out of them says nothing. So no roll depends on its narrator.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from dicewright.checking.tree import Routine
from dicewright.core import limits
from dicewright.core.display import brief
from dicewright.core.problems import Fault
from dicewright.core.text import Text
from dicewright.core.values import Character, Value
from dicewright.core.wording import shorten
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.events import Attribution
from dicewright.evaluation.run import Frame, Run
from dicewright.language.operations import NOT_GIVEN

_LONGEST = 200  # characters of a caption or an outcome
_MOST_NAMED = 2  # arguments in a caption that is made up


class Speaker(Run):
    """Runs messages. All that it is given share one limit on steps."""

    most_steps = limits.STEPS // 10

    def said(self, message: Routine, arguments: Sequence[Value], state: list[Value]) -> list[str]:
        if self.steps > self.most_steps:
            return []
        self.events.clear()
        try:
            self.spend(message.cost + message.size)
            run_routine(message, arguments, state, self)
        except (Fault, RecursionError):
            return []
        return [text for event in self.events if event[0] == "say" and (text := event[1].shown.strip())]


@dataclass(slots=True)
class _Activation:
    """A call, or a trigger that runs in the frame of one."""

    routine: Routine
    frame: Frame
    trigger: str | None = None
    caption: str | None = None  # once it has been worked out; empty if there is none
    latest: Attribution | None = None  # of the dice that its outcome is about


class Narrator:
    def __init__(self) -> None:
        self._stack: list[_Activation] = []
        self._speaker: Speaker | None = None

    def enter(self, routine: Routine, frame: Frame) -> None:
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
        if outcome := ended.routine.outcome:
            ended.latest.outcome = self._text(outcome, [*ended.frame, result], ended.frame) or ended.latest.outcome
        if self._stack and not ended.caption:
            self._stack[-1].latest = ended.latest

    def attribution(self) -> Attribution | None:
        """For the term that is about to be drawn. The innermost caption wins over any that is made up."""
        made_up = None
        for activation in reversed(self._stack):
            if activation.trigger is not None:
                return self._attributed(made_up or _made_up(activation) or activation.trigger)
            if caption := self._caption(activation):
                return self._attributed(caption)
            made_up = made_up or _made_up(activation)
        return self._attributed(made_up) if made_up else None

    def _attributed(self, caption: str) -> Attribution:
        self._stack[-1].latest = attribution = Attribution(caption)
        return attribution

    def _caption(self, call: _Activation) -> str | None:
        routine, frame = call.routine, call.frame
        if routine.caption and call.caption is None and NOT_GIVEN not in frame[: len(routine.params)]:
            call.caption = self._text(routine.caption, frame, frame)
        return call.caption

    def _text(self, message: Routine, arguments: Sequence[Value], frame: Frame) -> str:
        self._speaker = self._speaker or Speaker()
        text = " ".join(self._speaker.said(message, arguments, frame.state))
        return text if len(text) <= _LONGEST else shorten(text[: 2 * _LONGEST], _LONGEST)


def _made_up(activation: _Activation) -> str | None:
    """`Ana, attempt Melee`: the first character, the name of the call, and the words and others that it needs."""
    params = activation.routine.params.values()
    arguments = activation.frame[: len(params)]
    who = next((argument for argument in arguments if type(argument) is Character), None)
    if who is None:
        return None
    if activation.trigger is not None:
        return f"{brief(who)}, {shorten(activation.trigger.replace('_', ' '))}"
    named = [
        argument
        for param, argument in zip(params, arguments, strict=True)
        if param.required and type(argument) in (Character, Text) and argument is not who
    ]
    name = shorten(activation.routine.name.replace("_", " "))
    return " ".join([f"{brief(who)},", name, *map(brief, named[:_MOST_NAMED])])
