"""Faults that end a roll, and what is added to one to show how it comes about."""

import re
from collections.abc import Sequence

from dicewright.core.advice import Replay
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.values import Number
from dicewright.core.wording import listed, plural, shorten

_LONGEST_REPLAY = 2_000  # characters of dice; more could not be pasted


def refused(message: str) -> Fault:
    return Fault("refused", message)


def no_case(rule: str, facts: Sequence[tuple[str, str]]) -> Fault:
    state = listed((f"{name} is {value}" for name, value in facts), "and")
    message = f'no case of "{rule}" matches' + (f" when {state}" if state else "")
    return Fault("no-case", message, "Add a case for that, or end the cases with otherwise.")


def constraint_broken_by_play(constraint: str, who: str | None) -> Fault:
    message = f'afterwards, {who or "the game"} breaks the rule "{constraint}"'
    return Fault("constraint", message, "Nothing was changed.")


def constraint_broken_in_file(constraint: str, who: str | None, rule: Span, fields: Sequence[str]) -> Fault:
    hint = f"Check {listed(fields, 'and') or 'the options'}. The rule stands at {rule.place}."
    return Fault("constraint", f'{who or "the game"} breaks the rule "{constraint}"', hint)


def store_in_a_copy(name: str) -> Fault:
    hint = "Only locals, sheets and game fields change in play."
    return Fault("bad-assignment", f'"{name}" is a copy, so changing it would change nothing', hint)


# ---- Given dice


def not_a_face(word: str) -> Fault:
    hint = "Give numbers with commas between them, such as 3,4,6. Fudge faces are -,0,+ or -1,0,1."
    return Fault("wrong-dice", f'"{shorten(word)}" is not the face of a die', hint)


def not_one_face(item: str) -> Fault:
    hint = 'Give a list with one face in each item, such as [3, 4], or one text, such as "3,4".'
    return Fault("wrong-dice", f'"{shorten(item)}" is not one face of a die', hint)


def impossible_face(place: int, face: Number, die: str) -> Fault:
    message = f"face number {place} is {face}, which a {die} cannot show"
    return Fault("wrong-dice", message, "Give the faces in the order in which they are drawn.")


def too_few_faces(needed: int, given: int) -> Fault:
    message = f"this needs at least {plural(needed, 'face')}, but is given {given}"
    return Fault("wrong-dice", message, "Give one face for each die, rerolls and extra dice included.")


def too_many_faces(used: int, given: int) -> Fault:
    message = f"this uses {plural(used, 'face')}, but is given {given}"
    return Fault("wrong-dice", message, "Give one face for each die that is rolled, and no more.")


# ---- How a fault comes about


def _typed(face: Number | str) -> str:
    if not isinstance(face, str) or not re.search(r"""[,;\[\]]|^['"\s]|\s$""", face):
        return str(face)
    return f'"{face}"' if "'" in face else f"'{face}'"


def _typed_answers(answers: Sequence[str]) -> str:
    return ",".join(each if each.startswith("[") else _typed(each) for each in answers)


def after_rolls(
    fault: Fault, rolls: Sequence[tuple[str, str]], faces: Sequence[Number | str] | None, answers: Sequence[str]
) -> Fault:
    """`rolls` are the terms on the way, with what each gave. `faces` have been seen to lead there."""
    story = listed((f"{term} gives {value}" for term, value in rolls), "and then", most=6)
    fault.message = f"{fault.message.rstrip('.')}, when {story}"
    dice, chosen = ",".join(map(_typed, faces or ())), _typed_answers(answers)
    if 0 < len(dice + chosen) <= _LONGEST_REPLAY:
        fault.advice += (Replay(None, dice, answers=chosen),)
    return fault


def in_situation(
    fault: Fault,
    call: str,
    options: Sequence[tuple[str, str]],
    fields: Sequence[str],
    faces: Sequence[Number | str] | None,
    cast: Sequence[str],
    answers: Sequence[str],
) -> Fault:
    """`fields` are steps that set them. `faces` is None if none were found, and `cast` is empty if it needs nobody."""
    dice = ",".join(map(_typed, faces or ()))
    circumstances = [*(f"{name}={value}" for name, value in options), *fields]
    circumstances += ["some falls of the dice"] if faces is None else [f"the dice {shorten(dice, 200)}"] * bool(dice)
    chosen = _typed_answers(answers)
    circumstances += [f"the {'answer' if len(answers) == 1 else 'answers'} {shorten(chosen, 200)}"] * bool(answers)
    fault.message += f", as in {call}" + (f" with {listed(circumstances, 'and')}" if circumstances else "")
    if faces is not None and len(dice + chosen) <= _LONGEST_REPLAY:
        fault.advice += (Replay("; ".join([*fields, call]), dice, tuple(options), listed(cast, "and"), chosen),)
    return fault


def for_values(fault: Fault, given: Sequence[tuple[str, str]]) -> Fault:
    """In one cell of a sweep."""
    for name, value in given:
        fault.message = f"{fault.message.rstrip('.')}, for {name}={value}"
    return fault
