"""Dice terms that cannot be rolled or solved. Numbers and terms come as the text that they are written with."""

from dicewright.core import limits
from dicewright.core.catalogue.limits import exceeded
from dicewright.core.problems import Fault
from dicewright.core.wording import shorten


def bad_count(count: str) -> Fault:
    hint = "The number of dice must be whole, and 0 or more. floor(...) and max(0, ...) make it so."
    return Fault("bad-dice", f"{shorten(count)} dice cannot be rolled", hint)


def bad_sides(sides: str) -> Fault:
    hint = "The number of sides must be whole, and 1 or more. floor(...) and max(1, ...) make it so."
    return Fault("bad-dice", f"a die cannot have {shorten(sides)} sides", hint)


def no_faces() -> Fault:
    return Fault("bad-dice", "a die needs at least one face", "List its faces, as in d{1,1,2,5}.")


def bad_amount(modifier: str, amount: str) -> Fault:
    hint = "The number to keep or drop must be whole, and 0 or more. floor(...) and max(0, ...) make it so."
    return Fault("bad-dice", f"{modifier} cannot keep or drop {shorten(amount)} dice", hint)


def endless_roll(term: str, modifier: str, what_each_face_does: str) -> Fault:
    hint = f"Change the die or the test of {modifier}, so that at least one face ends the roll."
    return Fault("endless-roll", f"{shorten(term)} would never end, because every face {what_each_face_does}", hint)


def too_many_dice() -> Fault:
    return exceeded("dice in one roll", limits.DICE, "Roll fewer dice.")


def too_many_modifiers() -> Fault:
    return exceeded("modifiers on one dice term", limits.EXPRESSION_DEPTH, "Use fewer modifiers.")


def depth_out_of_range() -> Fault:
    most = limits.EXPLOSION_DEPTH
    return exceeded("explosions of one die", most, f"Give a depth from 0 to {most:,}.")


def explodes_too_deep(term: str) -> Fault:
    limit = f"{limits.EXPLOSION_DEPTH:,} explosions of one die"
    message = f"{shorten(term)} is too large to solve exactly: it passes the limit of {limit}"
    return Fault("too-large", message, advice=["estimate", "limit depth"])
