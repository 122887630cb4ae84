"""Saving a play, and taking one back."""

from dicewright.core.catalogue.storage import cannot_save
from dicewright.core.problems import Fault
from dicewright.core.wording import shorten

_BY_HAND = "Change the values by hand."


def would_not_open(file: str, cause: Fault) -> Fault:
    """`cause` is what opening the saved file would meet."""
    if cause.code == "limit":
        return cannot_save(file, cause.message, "Keep less in the file, or it would no longer open.")
    hint = "A game must still open with its own ruleset and options."
    return cannot_save(file, f"it would no longer open, because {cause.message}", hint)


def unsafe_layout(file: str) -> Fault:
    hint = "Write the changed part in the plain form, one key: value to a line, and try again."
    return cannot_save(file, "the way that it is laid out cannot take this change safely", hint)


def not_in_json(file: str, value: str, as_key: bool) -> Fault:
    reason = f"it is written as JSON, which cannot hold {shorten(value)} {'as a key' if as_key else 'exactly'} here"
    other = "Use text for the key" if as_key else "Round it"
    return cannot_save(file, reason, f"{other}, or make the file YAML by adding a first line that starts with #.")


def not_in_encoding(file: str, encoding: str, character: str) -> Fault:
    message = f"{file} is saved as {encoding}, which cannot hold the character {character!r}"
    hint = "Open the file in an editor, save it with the encoding UTF-8, and try again."
    return Fault("cannot-save", message, hint, file=file)


def mistakable_encoding(file: str, encoding: str) -> Fault:
    reason = f"it is saved as {encoding}, in which the new text would be mistaken for another encoding"
    return cannot_save(file, reason, "Open the file in an editor, save it with the encoding UTF-8, and try again.")


def changed_meanwhile(file: str) -> Fault:
    return cannot_save(file, "something else changed it in the meantime", "Try again.")


def unrecorded() -> Fault:
    message = "the game was saved, but its history could not be written, so this play cannot be undone"
    return Fault("cannot-save", message, "Mend or remove the .history file beside the game file.", severity="warning")


def nothing_to_undo(file: str, history: str) -> Fault:
    hint = f"Plays are recorded in {history}, and none can be read there."
    return Fault("cannot-undo", f"there is nothing to undo in {file}", hint, file=file)


def _cannot_undo(file: str, reason: str, hint: str) -> Fault:
    return Fault("cannot-undo", f"nothing can be undone in {file}: {reason}", hint, file=file)


def history_cut_off(file: str, history: str, last_whole: int | None) -> Fault:
    """`last_whole` is the number of the latest play that can be read."""
    reason = f"the end of {history} is cut off or damaged, so the record of its latest play is lost"
    since = f"The file has changed since play {last_whole}, the last that can be read. " if last_whole else ""
    return _cannot_undo(file, reason, f"{since}{_BY_HAND} New plays can be undone as usual.")


def damaged_record(file: str) -> Fault:
    return _cannot_undo(file, "the record of its latest play is damaged", _BY_HAND)


def newer_play(file: str) -> Fault:
    return _cannot_undo(file, "its latest play was made by a newer Dicewright", "Undo it with that version.")


def history_read_only(file: str, history: str) -> Fault:
    return _cannot_undo(file, "its history cannot be changed", f"Allow changes to {history}, and try again.")
