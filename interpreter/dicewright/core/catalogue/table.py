"""Faults at the table: in a line at a prompt, and in dice that are typed as they are rolled."""

from collections.abc import Sequence

from dicewright.core.problems import Fault, Rewrite
from dicewright.core.spans import Span
from dicewright.core.wording import listed, plural, shorten

_MOST_FIXES = 12


def ambiguous_name(span: Span, candidates: Sequence[tuple[str, str]]) -> Fault:
    """Each candidate is a name as it is read, and as it is written in an expression."""
    message = f'"{shorten(span.text)}" could be {listed(shorten(name) for name, _ in candidates)}'
    rewrites = [Rewrite(f"Write {spelled}", span, spelled) for _, spelled in candidates[:_MOST_FIXES]]
    return Fault("unknown-name", message, "Type more of the name.", span, rewrites=rewrites)


def unclear_lists(span: Span) -> Fault:
    hint = "Put each list in square brackets, as in [Ana Bram] [Cy Di]."
    return Fault("bad-call", "it is unclear where one list ends and the next begins", hint, span)


def rest_not_last() -> Fault:
    hint = "It rolls all the dice that are left. To roll just one, write ? in its place."
    return Fault("wrong-dice", '"..." must come after the last face', hint)


def impossible_answer(face: str, die: str) -> Fault:
    hint = "Give +, - or 0 for each die." if die == "dF" else "Give the face as the die shows it."
    return Fault("wrong-dice", f"a {die} cannot show {shorten(face)}", hint)


def other_number_of_faces(needed: int, given: int, are_numbers: bool) -> Fault:
    message = f"this needs {plural(needed, 'face')}, not {given}"
    how = "Give one face for each die, not their total." if are_numbers else "Put commas between them."
    return Fault("wrong-dice", message, f"{how} A ? leaves one to chance.")
