"""Faults of loops without a bound, and of rules that call themselves."""

from collections.abc import Sequence
from fractions import Fraction

from dicewright.core import limits
from dicewright.core.problems import Fault
from dicewright.core.spans import Span

_A_WAY_OUT = "Make sure that the steps can always bring about the condition, or bound the loop with repeat."


def stuck_loop(span: Span) -> Fault:
    return Fault("endless-loop", "this can get stuck and go round for ever", _A_WAY_OUT, span)


def stuck_with_first_options(span: Span) -> Fault:
    hint = "Put an option that leads out of it first, or ask for the best play."
    return Fault("endless-loop", "this can go round for ever if the first option is always taken", hint, span)


def stuck_without_explosions(span: Span) -> Fault:
    message = "this loop cannot end unless a die explodes more often than the odds follow it"
    return Fault("too-large", message, None, span, advice=["sample"])


def no_end_in_sight(states: int, span: Span) -> Fault:
    message = f"this loop does not end in any of the first {states:,} situations that it reaches"
    return Fault("too-large", message, _A_WAY_OUT, span)


def too_slow_to_end(passes: int, chance: float, span: Span) -> Fault:
    message = f"this loop may never end: after {passes:,} passes it is still going with a chance of {chance:.2g}"
    return Fault("too-large", message, _A_WAY_OUT, span)


def no_best_play(span: Span) -> Fault:
    message = "no best play was found: this can go on until its numbers pass the limits, and going on may always pay"
    return Fault("too-large", message, "Bound the loop with repeat.", span)


def still_going(limit: Fault, passes: int, span: Span) -> Fault:
    return Fault("limit", f"{limit.message}: the loop had not ended after {passes:,} passes", _A_WAY_OUT, span)


def not_followed_further(span: Span) -> Fault:
    return Fault("limit", "this can go on for longer than it was followed", None, span)


def recursion_too_deep(name: str) -> Fault:
    message = f"{name} calls itself more than {limits.RECURSION_DEPTH} levels deep, which is the limit"
    return Fault("limit", message, "Give it a likelier way to end, or write it as a loop with until.")


def runaway_recursion(name: str, chance: Fraction, span: Span) -> Fault:
    message = f"{name} may never stop calling itself: that has a chance of about {float(chance):.2g}"
    return Fault("endless-loop", message, "On average, each call must lead to fewer than one more.", span)


def no_way_out_of_calls(circle: Sequence[str], span: Span) -> Fault:
    who = f"{circle[0]} calls itself" if len(circle) == 2 else f"these call each other ({' calls '.join(circle)})"
    hint = "Add a case that gives a value without the call."
    return Fault("cycle", f"{who} in a circle with no way out", hint, span)


def statistic_cut_short(asked: str, by_explosion: bool, span: Span) -> Fault:
    what = "an exploding die" if by_explosion else "a loop or recursion with no last round"
    message = f"this {asked} is close but not exact, since {what} was followed only so far"
    hint = "Round it before you test it for equality."
    return Fault("other-meaning", message, hint, span, severity="warning")
