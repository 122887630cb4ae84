"""Laying a house rule over its bases."""

from collections.abc import Iterable, Sequence

from dicewright.core import limits
from dicewright.core.catalogue.limits import exceeded
from dicewright.core.problems import Fault, Rewrite
from dicewright.core.spans import Span
from dicewright.core.wording import Guess, listed, shorten, suggest


def extends_itself(circle: Iterable[str], span: Span) -> Fault:
    message = f"a ruleset cannot extend itself: {' extends '.join(circle)}"
    return Fault("cycle", message, "Name the ruleset that this one changes.", span)


def too_many_bases(span: Span) -> Fault:
    return exceeded("bases under one ruleset, counting their own bases", limits.BASES, "Join some of them.").at(span)


def nothing_to_remove(
    path: Sequence[str], missing: int, inherited: Iterable[str], homes: Sequence[str], span: Span
) -> Fault:
    """`path[missing]` is not among the `inherited` keys. `homes` are the paths from there that do lead to it."""
    written, key = ".".join(path), path[missing]

    def with_key(other: str) -> str:
        return ".".join([*path[:missing], other, *path[missing + 1 :]])

    meant = [with_key(f"{home}.{key}") for home in homes]
    hint = f"Write {listed(meant)}." if meant else suggest(key, inherited, "Name something that is inherited.")
    if isinstance(hint, Guess):
        meant, hint = [with_key(hint.meant)], str(hint)
    rewrites = [
        Rewrite(f"Write {each}", span, span.text.replace(written, each, 1)) for each in meant if written in span.text
    ]
    message = f'"{written}" cannot be removed: there is no inherited "{key}"'
    return Fault("bad-remove", message, hint, span, rewrites=rewrites)


def inherited_elsewhere(unknown_key: Fault, homes: Iterable[str]) -> Fault:
    """The same fault, for a key that names something inherited. `homes` are the paths at which that stands."""
    places = listed(home.replace(".", ": ") + ":" for home in homes)
    hint = f"To change the inherited one, indent it under {places}"
    return Fault(unknown_key.code, unknown_key.message, hint, unknown_key.span, rewrites=unknown_key.rewrites)


def step_left_out(base: str, name: str, error: Fault, house_rule: str) -> Fault:
    message = f'a step of "{shorten(name)}" in {base} does not fit this house rule, and is left out: {error.message}'
    hint = f"Keep what it needs, or give {name} steps of your own."
    return Fault("left-out", message, hint, file=house_rule, severity="warning")


def addition_left_out(base: str, kind: str, name: str, error: Fault, house_rule: str) -> Fault:
    message = f'the {kind} "{shorten(name)}" of {base} does not fit this house rule, and is left out: {error.message}'
    hint = f"To go without it, add remove: [{kind}s.{name}]. Otherwise keep what it needs, or write it afresh."
    return Fault("left-out", message, hint, file=house_rule, severity="warning")
