"""Sweeps and comparisons: what cannot be swept, and the cells that are left blank."""

from collections.abc import Sequence

from dicewright.core.problems import Fault
from dicewright.core.wording import plural, shorten

_MOST_REASONS = 4


def no_questions() -> Fault:
    hint = 'Give a list of expressions, such as ["2d6", "Best two: 3d6kh2"], or map labels to expressions.'
    return Fault("bad-value", "there is nothing to compare", hint)


def label_without_expression(label: str) -> Fault:
    label = shorten(label)
    return Fault("syntax", f'no expression follows the label "{label}"', f"Write one after the colon: {label}: 2d6")


def several_outputs(count: int, divides: bool) -> Fault:
    hint = "Each goes in a box of its own, without the word output."
    division = " AnyDice's / drops the fraction: for that, write // here." if divides else ""
    return Fault("syntax", f"these are {count:,} outputs from AnyDice, and a box holds one question", hint + division)


def anydice_program() -> Fault:
    hint = (
        "Write each output as a question of its own, with the dice in place of any variable: d6 + d6 for X + X. "
        "A sweep does the work of a loop."
    )
    return Fault("syntax", "the variables, loops, functions and settings of AnyDice do not work here", hint)


def not_rules(given: str) -> Fault:
    hint = "Give what load, open_game or session returns, a list of those, or a mapping from names to them."
    return Fault("bad-value", f"{shorten(given)} is not a ruleset, a game or a session", hint)


def not_a_field(name: str) -> Fault:
    hint = "Name a character and a field of the sheet, or game and a shared field, with a dot between them."
    return Fault("bad-name", f'"{shorten(name)}" is not a field of the game, so it cannot be swept', hint)


def nobody_to_sweep(name: str) -> Fault:
    return Fault(
        "unknown-name", f'there are no characters here, so "{shorten(name)}" cannot be swept', advice=["open game"]
    )


def field_swept_twice(name: str, other: str) -> Fault:
    return Fault("bad-name", f'"{shorten(name)}" and "{shorten(other)}" sweep the same field', "Keep one of them.")


def field_is_missing(name: str) -> Fault:
    hint = "Fill it in the game file, or sweep the whole field."
    return Fault("bad-value", f"{shorten(name)} is part of a field that is empty or too short", hint)


def constraint_broken_in_sweep(constraint: str, who: str | None) -> Fault:
    hint = "Sweep over other values, or change the other fields that the rule reads."
    return Fault("constraint", f'{who or "the game"} breaks the rule "{constraint}"', hint)


def swept_values_roll(text: str) -> Fault:
    hint = "List plain values, as in 1,2,3, or formulas of dice and numbers, as in 1d6,2d6+1."
    return Fault("bad-value", f"the values of a sweep cannot be rolled: {shorten(text)}", hint)


def open_range_swept(text: str, example: str) -> Fault:
    hint = f"Give the first value and the last, as in {example}."
    return Fault("syntax", f'the range "{shorten(text)}" has only one end, and a sweep needs both', hint)


def swept_values_unread(text: str) -> Fault:
    hint = "Write a range, such as 1..6, or each value with commas between them, such as 0, 2, 4."
    return Fault("syntax", f'"{shorten(text)}" is not a range or a list of values to sweep', hint)


def in_question(fault: Fault, question: str | None, ruleset: str | None) -> Fault:
    """Each is given if there are others to tell it from."""
    if question:
        fault.message = f'{fault.message.rstrip(".")}, in "{shorten(question)}"'
    if ruleset:
        fault.message = f"{fault.message.rstrip('.')}, under {shorten(ruleset)}"
    return fault


def blank_cells(refusals: Sequence[Fault]) -> Fault:
    """One warning for all, at the place of the first. A refusal of the same code and place is the same reason."""
    first = refusals[0]
    reasons: dict[object, str] = {}
    for refusal in refusals:
        reasons.setdefault((refusal.code, refusal.span and refusal.span[1:]), refusal.message)
    opening = f"{plural(len(refusals), 'cell is', 'cells are')} left blank"
    message = f"{opening}: {first.message}"
    for reason in list(reasons.values())[1:_MOST_REASONS]:
        message += f"\nAlso: {reason}"
    return Fault(first.code, message, first.hint, first.span, severity="warning", advice=first.advice)
