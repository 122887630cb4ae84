"""Why an inherited definition cannot be copied into a house rule."""

from collections.abc import Iterable

from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.wording import shorten, suggest


def not_a_house_rule(file: str) -> Fault:
    return Fault("shape", f"{file} inherits nothing", "Name the ruleset that it changes under extends.")


def not_inherited(section: str, name: str, inherited: Iterable[str]) -> Fault:
    message = f'there is no inherited "{shorten(name)}" under {shorten(section)}'
    return Fault("unknown-name", message, suggest(name, inherited))


def changed_already(name: str, span: Span) -> Fault:
    return Fault("repeated-key", f'this house rule changes "{shorten(name)}" already', "Edit it here.", span)


def must_be_mended(span: Span | None) -> Fault:
    return Fault("yaml", "nothing can be copied into this file while it has this mistake", "Mend it first.", span)


def cannot_be_copied(name: str, span: Span) -> Fault:
    message = f'"{shorten(name)}" cannot be copied without changing its meaning'
    return Fault("shape", message, "Write its name in the house rule, with only the keys that you change.", span)
