"""Faults of dice as data: the type `dice`, and `roll`."""

from dicewright.core import limits
from dicewright.core.catalogue.limits import exceeded
from dicewright.core.catalogue.values import Misfit, outside_type
from dicewright.core.problems import Fault
from dicewright.core.spans import Span

DESCRIPTION = "dice, such as 2d6+1"
_FORM = "Write dice and whole numbers with + and - between them, as in 2d6+1, 4d6kh3 or 3d6*10."


def not_a_formula(found: str, reason: Fault | None = None) -> Misfit:
    """`reason` is what reading it as an expression met."""
    if reason is None or reason.code == "syntax":
        return outside_type(DESCRIPTION, found, _FORM)
    wanted = "dice with one meaning:" if reason.code == "other-meaning" else f"{DESCRIPTION}, but"
    return Misfit(f"must be {wanted} {reason.message}", str(reason.hint or _FORM))


def formula_too_long() -> Fault:
    return exceeded("characters in a formula of dice", limits.FORMULA_LENGTH, "Use fewer terms.")


def dice_times_dice() -> Fault:
    hint = "Roll them first, as in roll(a) * roll(b)."
    return Fault("wrong-type", "dice that are not yet rolled can be multiplied only by a number", hint)


def rolled_too_soon(span: Span) -> Fault:
    message = f"dice are wanted here unrolled, but {span.text} rolls at once"
    hint = f"{_FORM} To use one roll of it as a plain number, give that a name first."
    return Fault("wrong-type", message, hint, span)


def formula_has_no_such_part(part: str) -> Fault:
    hint = "They have .dice and .flat: for 2d6+1, those are 2d6 and 1."
    return Fault("unknown-field", f'dice that are not yet rolled have no "{part}"', hint)


def formula_part_assigned(holder: str) -> Fault:
    hint = f"Change them as a whole, as in {holder} += 1 or {holder} = {holder}.dice."
    return Fault("bad-assignment", f"a part of the dice {holder} cannot be set", hint)
