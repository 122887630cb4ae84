"""A field of a game file that names a sheet which is not there."""

from collections.abc import Iterable

from dicewright.core.catalogue.yaml_edits import as_scalar, write
from dicewright.core.problems import Fault, Rewrite
from dicewright.core.spans import Span
from dicewright.core.wording import nearest, shorten

_DIGITS = "0123456789"


def no_such_sheet(
    field: str,
    name: str,
    names: Iterable[str],
    span: Span,
    is_hidden: bool,
    can_go: bool,
    forgetting: tuple[Span, str] | None,
) -> Fault:
    """`can_go` says that the field can do without the name. `forgetting` takes it out of all that can."""
    name, hints, rewrites = shorten(name), [], []
    meant = nearest(name, names, cutoff=0.7)
    if meant and meant.rstrip(_DIGITS) != name.rstrip(_DIGITS):  # Goblin 1 is no slip for Goblin 2
        hints.append(f"Did you mean {meant}?")
        rewrites.append(
            write(span, span.text[0] + meant + span.text[0] if _can_quote(span, meant) else as_scalar(meant))
        )
    if can_go:
        hints.append(f"If {name} is gone, take the name out: delete it from a list, or write none in its place.")
        rewrites += [Rewrite(f"Take {name} out of every field", *forgetting)] if forgetting else []
    else:
        hints.append(f"This field needs someone: name another sheet, or put back that of {name}.")
    if can_go and is_hidden:
        hints.append("The field is only the ruleset's bookkeeping.")
    message = f'{shorten(field, 120)} names "{name}", but this file has no sheet of that name'
    return Fault("bad-value", message, " ".join(hints), span, rewrites=rewrites)


def _can_quote(span: Span, name: str) -> bool:
    """In the quotes that stand there, which JSON needs."""
    return span.text[:1] in ("'", '"') and name.isprintable() and not set(name) & set("'\"\\")
