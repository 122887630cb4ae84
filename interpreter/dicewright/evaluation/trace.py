"""Turns the events of a run into the one trace that every view shows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from dicewright.checking.routine import Routine
from dicewright.checking.terms import FUDGE
from dicewright.checking.tree import Caption
from dicewright.core.deadline import checkpoint
from dicewright.core.display import brief, show
from dicewright.core.problems import Fault
from dicewright.core.values import Number, Record, Value
from dicewright.core.wording import shorten
from dicewright.evaluation.events import Attribution, Event
from dicewright.language.dice.face_names import Face
from dicewright.language.dice.pacing import ticking
from dicewright.language.dice.parts import FaceTest
from dicewright.language.dice.queries import Query, answer
from dicewright.language.dice.terms import Die, Term, roll_term
from dicewright.language.ladders import describe_range
from dicewright.language.operations import NOT_GIVEN

_LONG = 200  # characters of one value
_CHARACTERS_IN_FULL = 20_000_000  # of a trace, after which its long lines are cut


class _StepItems(NamedTuple):
    """As released. A program may unpack these, so later fields are attributes of `Step`."""

    kind: str
    text: str
    source: str | None = None
    children: tuple["Step", ...] = ()


class Step(_StepItems):
    """One thing that happened. `kind` is dice, say, choice, rule, action, rung, case, trigger, value or change.

    Dice may have a `caption`, which says whose they are and what for. Then they may have an `outcome`, and `dice` is
    the text without its total.
    """

    caption: str | None = None
    outcome: str | None = None
    dice: str | None = None


def with_caption(plain: Step, caption: str, dice: str, outcome: str | None) -> Step:
    step = Step(*plain)
    step.caption, step.dice, step.outcome = caption, dice, outcome
    return step


def faces_of(events: Iterable[Event]) -> list[Face]:
    faces: list[Face] = []
    for event in events:
        if event[0] == "dice":
            faces += event[2]
        elif event[0] == "items":
            faces += map(event[1].names.by_place.__getitem__, event[2])
    return faces


def answers_of(events: Iterable[Event]) -> list[Value]:
    return [event[1].options[event[2] or 0] for event in events if event[0] == "choice"]


def messages_of(events: Iterable[Event]) -> list[str]:
    return [event[1].shown for event in events if event[0] == "say"]


def told_steps(steps: Iterable[Step]) -> Iterator[Step]:
    """The dice, messages and choices of a trace, without what explains them."""
    waiting = list(steps)[::-1]
    while waiting:
        step = waiting.pop()
        if step.kind in ("dice", "say", "choice"):
            yield step
        waiting += reversed(step.children)


def steps_of(events: Iterable[Event]) -> tuple[Step, ...]:
    open_steps: list[tuple[Step, list[Step]]] = [(Step("", ""), [])]  # each with its children so far
    characters = 0
    for event in events:
        checkpoint()
        step = _step(event)
        if step and (characters := characters + len(step.text)) > _CHARACTERS_IN_FULL:
            step = step._replace(text=shorten(step.text[: 2 * _LONG], _LONG))
        if step is None:
            opened, children = open_steps.pop()
            gives = f" = {brief(event[1], _LONG)}" if event[0] == "return" and event[1] is not None else ""
            open_steps[-1][1].append(opened._replace(text=opened.text + gives, children=tuple(children)))
        elif event[0] == "call" or (event[0] == "test" and event[2]):
            open_steps.append((step, []))
        else:
            open_steps[-1][1].append(step)
    return tuple(open_steps[0][1])


def _step(event: Event) -> Step | None:
    """None for an event that closes a call, case or trigger."""
    if event[0] == "dice":
        _, term, drawn, label, query, attribution = event
        return _dice(str(term), _rolled_again(term, drawn), label, query, attribution, signed=term.faces == FUDGE)
    if event[0] == "items":
        _, picks, places, label, total, attribution = event
        shown = ", ".join(_item(picks.items[place]) for place in ticking(places, checkpoint))
        outcome = "" if total is None else f" = {brief(total, _LONG)}"
        notation = shorten(str(picks).removesuffix(f"[{label}]"))
        return _dice_step(f"{notation} [{shown}]", outcome, label, attribution)
    if event[0] == "group":
        _, written, members, label, attribution = event
        return _dice(shorten(written.removesuffix(f"[{label}]")), members, label, "sum", attribution)
    if event[0] == "number":
        return Step("dice", f"{show(event[1])} ({event[2]})")
    if event[0] == "say":
        return Step("say", event[1].shown)
    if event[0] == "choice":
        _, choice, place = event
        taken = brief(choice.options[place or 0], _LONG) + (" (the first option)" if place is None else "")
        return Step("choice", f"{choice.ask or 'Choose:'} {taken}")
    if event[0] == "call":
        _, routine, arguments = event
        return Step(routine.role, _call_text(routine, arguments), routine.source)
    if event[0] == "rung":
        _, ladder, total, rung = event
        text = f"{ladder.name}({brief(total)}) is {rung.name.shown} ({describe_range(rung.low, rung.high)})"
        return Step("rung", text, rung.source or ladder.source)
    if event[0] == "test":
        _, caption, fired, probes = event
        return Step(caption.subject, _test_text(caption, fired, probes), caption.source if fired else None)
    if event[0] == "set":
        return Step("value", f"{event[1]} = {brief(event[2], _LONG)}")
    if event[0] == "change":
        _, path, old, new = event
        return Step("change", f"{path} {brief(old, _LONG)} → {brief(new, _LONG)}")
    if event[0] == "return" or event[0] == "end":
        return None
    assert_never(event)


def _rolled_again(term: Term, drawn: list[Number]) -> list[Die]:
    supply = iter(drawn)
    return roll_term(term, lambda faces: next(supply))


def _dice(
    notation: str,
    dice: list[Die],
    label: str | None,
    query: Query,
    attribution: Attribution | None,
    signed: bool = False,
) -> Step:
    faces = [_face(die, signed) for die in ticking(dice, checkpoint)]
    kept = [die.value for die in dice if die.kept]
    outcome = f": {answer(query, kept)} of them {query}" if isinstance(query, FaceTest) else _total(kept)
    return _dice_step(f"{notation} [{', '.join(faces)}]", outcome, label, attribution)


def _dice_step(dice: str, total: str, label: str | None, attribution: Attribution | None) -> Step:
    labelled = f" ({label})" if label else ""
    step = Step("dice", dice + total + labelled)
    return with_caption(step, attribution.caption, dice + labelled, attribution.outcome) if attribution else step


def _face(die: Die, signed: bool) -> str:
    return str(die).replace("1", "+1", 1) if signed and die.face == 1 else str(die)


def _item(item: Value) -> str:
    return "blank" if type(item) is Record and not item.values else brief(item)


def _total(kept: list[Number]) -> str:
    try:
        return f" = {answer('sum', kept)}"
    except Fault:  # it has too many digits, and the roll itself did not need it
        return ""


def _call_text(routine: Routine, arguments: list[Value]) -> str:
    """The call, leaving out what is at its default."""
    shown = [
        f"{name}={brief(value, typed=True)}"
        for (name, param), value in zip(routine.params.items(), arguments, strict=True)
        if value != NOT_GIVEN and (param.required or value != param.default)
    ]
    return f"{routine.name}({', '.join(shown)})"


def _test_text(caption: Caption, fired: bool, probes: dict[str, Value]) -> str:
    if caption.subject == "trigger":
        verdict = f'trigger "{caption.name}" {"fired" if fired else "did not fire"}'
    else:
        verdict = f"{caption.name} {'matched' if fired else 'did not match'}"
    reason = f": {caption.condition} is {str(fired).lower()}" if caption.condition else ""
    facts = ", ".join(f"{text} is {brief(value)}" for text, value in probes.items() if text != caption.condition)
    return f"{verdict}{reason}" + (f" ({facts})" if facts else "")
