"""Refusals at the limits of core/limits.py. Those of files stand with the other faults of files."""

from dicewright.core import limits
from dicewright.core.problems import Fault
from dicewright.core.spans import Span


def exceeded(what: str, limit: int, hint: str) -> Fault:
    """The form of every such refusal. `what` is worded to follow the number: "dice in one roll"."""
    return Fault("limit", f"this passes the limit of {limit:,} {what}", hint)


def too_many_digits() -> Fault:
    return exceeded("digits in a number", limits.DIGITS, "Use smaller numbers.")


def list_too_long() -> Fault:
    return exceeded("items in a list", limits.LIST_LENGTH, "Use a shorter list.")


def value_too_large() -> Fault:
    what = "values inside one list or record (a long text or number counts as several)"
    return exceeded(what, limits.VALUE_SIZE, "Build less at once.")


def value_too_deep() -> Fault:
    return exceeded("lists or records inside each other", limits.VALUE_NESTING, "Keep the data flatter.")


def too_many_collisions() -> Fault:
    return exceeded("different values with the same hash", limits.SAME_HASH, "Use fewer values, or smaller numbers.")


def files_too_large(span: Span | None) -> Fault:
    fault = exceeded("values in all the files of one ruleset", limits.RULESET_FILE_VALUES, "Extend fewer large files.")
    return fault.at(span) if span else fault


def game_too_large(span: Span) -> Fault:
    hint = "Each default counts wherever it is filled in. Keep fewer characters in one file."
    return exceeded("values in one game", limits.GAME_VALUES, hint).at(span)


def too_many_constraint_steps(span: Span) -> Fault:
    hint = "Keep fewer characters in one file, or make the constraints simpler."
    return exceeded("steps of testing the constraints of one game", limits.CONSTRAINT_STEPS, hint).at(span)


def text_too_long() -> Fault:
    return exceeded("characters in a text", limits.TEXT_LENGTH, "Say less at once.")


def type_too_large() -> Fault:
    return exceeded("values inside one type", limits.TYPE_SIZE, "Put fewer records inside each other.")


def calls_too_deep() -> Fault:
    return exceeded("calls inside each other", limits.CALL_DEPTH, "Join some of the rules.")


def nested_too_deeply() -> Fault:
    hint = "Use fewer calls, brackets and steps inside each other."
    return Fault("limit", "this passes the limit on how deeply things may be nested", hint)


def too_much_to_check() -> Fault:
    hint = "Use fewer or shorter rules and triggers, or read a very large table in fewer places."
    return exceeded("steps of checking", limits.CHECK_WORK, hint)


def too_many_steps() -> Fault:
    return exceeded("steps in one roll", limits.STEPS, "Use fewer passes, calls or items.")


def trace_too_long() -> Fault:
    return exceeded("lines in the account of one roll", limits.TRACE_LINES, "Say less, or explain a smaller part.")


def too_many_series_dice() -> Fault:
    return exceeded("dice in a series of rolls", limits.SERIES_DICE, "Roll it fewer times.")


def too_many_series_values() -> Fault:
    return exceeded("values and lines in a series of rolls", limits.SERIES_VALUES, "Roll it fewer times.")


def too_many_series_steps(sampling: bool) -> Fault:
    if sampling:
        return exceeded("steps in all the samples", limits.SAMPLE_STEPS, "Take fewer samples.")
    return exceeded("steps in a series of rolls", limits.SAMPLE_STEPS, "Roll it fewer times.")


def too_many_sampled_outcomes() -> Fault:
    return exceeded("outcomes at once", limits.ODDS_STATES, "Ask about less, or take fewer samples.")


def sweep_too_large() -> Fault:
    return exceeded("combinations in a sweep", limits.SWEEP, "Sweep over fewer values.")


def argument_too_large(name: str, most: int) -> Fault:
    return exceeded(f"for {name}", most, "Give a smaller number.")


def out_of_time() -> Fault:
    return Fault("timeout", "this ran out of time", "Ask about less, or allow more time.")


def out_of_memory() -> Fault:
    return Fault("limit", "this needs more memory than the computer has", "Ask about less.")
