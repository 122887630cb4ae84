"""Faults in the arguments of a call of the API."""

from collections.abc import Sequence

from dicewright.core.problems import Fault
from dicewright.core.wording import shorten


def _bad(message: str, hint: str) -> Fault:
    return Fault("bad-value", message, hint)


def not_a_value(given: str) -> Fault:
    hint = "Give a number, True or False, None, text, a list or a mapping."
    return _bad(f"{shorten(given)} is not a value that rules can use", hint)


def bad_record_key() -> Fault:
    return _bad("the keys of a record must be text or whole numbers", "Rename them.")


def not_a_mapping(name: str) -> Fault:
    return _bad(f"{name} must map names to values", 'Write it like {"skill": 3}.')


def not_a_whole_number(name: str, least: int) -> Fault:
    return _bad(f"{name} must be a whole number from {least} up", "Give another.")


def bad_timeout() -> Fault:
    return _bad("timeout must be a number of seconds, from 0 up", "Give one such as 2.5, or None.")


def bad_progress() -> Fault:
    return _bad("progress must be a function", "Give one that takes a number, or None.")


def bad_seed(given: str) -> Fault:
    return _bad(f"a seed must be a whole number, not {shorten(given)}", "Give one such as 1234.")


def depth_with_samples() -> Fault:
    return _bad("a depth has no effect on samples, which are never cut short", "Give only one.")


def expression_not_text(given: str) -> Fault:
    return Fault("syntax", f"an expression is text, not {shorten(given)}", 'Write it like "2d6 + 3".')


def not_a_name(name: str) -> Fault:
    return Fault("bad-name", f'"{shorten(name)}" cannot be used as a name', "Use letters, digits and _.")


def other_names_bound(compiled: Sequence[str], bound: Sequence[str]) -> Fault:
    message = f"this was compiled for the names {list(compiled)}, not {list(bound)}"
    return Fault("bad-call", message, "Give compile the names, and bind a value for each.")


# ---- Sweeps and diffs


def swept_name_unused(name: str) -> Fault:
    hint = f"Put it where its values should go, as in rule({name}) or rule({name}={name})."
    return Fault("unknown-name", f'the expression does not use "{name}", and no option has that name', hint)


def nothing_to_sweep(name: str) -> Fault:
    return _bad(f'there are no values to sweep "{name}" over', f"Give some, as in {name}=0..10.")


def diff_needs_an_expression() -> Fault:
    hint = 'Add the question after the two rulesets, such as "check(skill).name".'
    return Fault("bad-call", "a sweep or a game needs an expression to compare", hint)


def no_swept_values_shared() -> Fault:
    return _bad("the two rulesets share none of the swept values", "List values that both take.")
