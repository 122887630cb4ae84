"""Faults of questions that are to be answered within a time."""

from dicewright.core.problems import Fault
from dicewright.core.wording import shorten


def bad_time(given: str, most: int) -> Fault:
    message = f"within must be a number of seconds from 0 to {most:,}, not {shorten(given)}"
    return Fault("bad-value", message, "Give one such as 10 or 2.5.")


def not_solved_in_time() -> Fault:
    """Only the best play ends in this, since all else is then estimated."""
    message = "the best play was not found in time, and it cannot be estimated"
    return Fault("timeout", message, "Allow more time, or ask about less.")


def estimate_has_no_depth() -> Fault:
    message = "the depth was not used: this is an estimate, and its rolls follow every explosion"
    return Fault("other-meaning", message, "Allow more time for the exact odds.", severity="warning")
