"""Why a play cannot be taken back in a file that has been edited since."""

from dicewright.core.catalogue.yaml_edits import write
from dicewright.core.problems import Fault
from dicewright.core.spans import Span

_OR_BY_HAND = "and undo again, or change the values by hand."


def _refusal(number: int, reason: str) -> str:
    return f"play {number} cannot be undone: {reason}"


def conflict(file: str, number: int, field: str, played: str, edited: str, span: Span, mended: str | None) -> Fault:
    """`mended` is the value that the play left, as it can be written at the span."""
    message = _refusal(number, f"{field} was edited after it, and the edit would be lost")
    hint = f"The play left it as {played}, and now it is {edited}. Put that back {_OR_BY_HAND}"
    return Fault("cannot-undo", message, hint, span, file=file, rewrites=[write(span, mended)] if mended else [])


def deleted_since(file: str, number: int, field: str, deleted: str) -> Fault:
    which = "which" if deleted == field else f"and {deleted}"
    message = _refusal(number, f"it changed {field}, {which} has since been deleted or renamed in {file}")
    return Fault("cannot-undo", message, f"Put {deleted} back {_OR_BY_HAND}", file=file)


def written_again(file: str, number: int, field: str, span: Span) -> Fault:
    message = _refusal(number, f"it removed {field}, and the file has been given another {field} since")
    return Fault("cannot-undo", message, f"Rename or delete this one {_OR_BY_HAND}", span, file=file)


def unreadable_since(file: str, number: int, cause: Fault) -> Fault:
    """`cause` is in the game file or in its ruleset."""
    message = _refusal(number, f"{file} was edited after it, and does not open, because {cause.message}")
    hint = f"{cause.hint or ''} Mend that, and undo again.".strip()
    return Fault("cannot-undo", message, hint, cause.span, file=cause.file or file, rewrites=cause.rewrites)


def would_not_open(file: str, number: int, cause: Fault) -> Fault:
    reason = f"with the edits made since, {file} would no longer open, because {cause.message}"
    return Fault("cannot-undo", _refusal(number, reason), f"Take that edit back {_OR_BY_HAND}", file=file)


def cannot_replay(file: str, number: int) -> Fault:
    reason = f"{file} was edited after it, and its record does not fit the ruleset as that now stands"
    return Fault("cannot-undo", _refusal(number, reason), f"Take the edits back {_OR_BY_HAND}", file=file)
