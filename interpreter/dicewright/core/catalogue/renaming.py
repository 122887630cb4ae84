"""Why an editor will not rename something."""

from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.wording import shorten


def no_name_here() -> Fault:
    return Fault("cannot-rename", "there is no name here", "Put the cursor on the name to change.")


def name_is_built_in(name: str) -> Fault:
    return Fault("cannot-rename", f'"{name}" is part of the language, so it cannot be renamed')


def file_is_no_name(name: str) -> Fault:
    return Fault("cannot-rename", f'"{name}" is a file', "Rename the file itself, and then change this line.")


def name_is_bundled(name: str, ruleset: str, is_word: bool) -> Fault:
    message = f'"{name}" belongs to {ruleset}, which comes with Dicewright and is never edited'
    if is_word:
        return Fault("cannot-rename", message, f"Rename it in a house rule that extends {ruleset}.")
    return Fault("cannot-rename", message, "A house rule can rename only a row, a rung or a choice.")


def unfit_name(new: str) -> Fault:
    hint = "Use letters, digits and _, starting with a letter. Dice such as d6 and words such as if are taken."
    return Fault("bad-name", f'"{shorten(new)}" cannot be a name', hint)


def unfit_word(new: str) -> Fault:
    hint = "Use a few words on one line, without braces, backslashes or double quotes. A number, true or none is taken."
    return Fault("bad-name", f'"{shorten(new)}" cannot be the new name', hint)


def must_be_bare(old: str, new: str, where: str) -> Fault:
    message = f'"{shorten(new)}" would need quotes, and at {where} "{old}" is a name, which cannot have them'
    return Fault("cannot-rename", message, "Choose a name of only letters, digits and spaces, starting with a letter.")


def name_in_use(new: str, other: Span) -> Fault:
    return Fault("name-taken", f'"{new}" is already a name, at {other.place}', "Choose another.")


def rename_changes_meaning(old: str, new: str, where: str) -> Fault:
    message = f'renaming "{old}" to "{new}" would change what is meant at {where}'
    return Fault("cannot-rename", message, "Choose another name, or make the change by hand.")


def text_may_be_name(old: str, new: str, text: Span) -> Fault:
    message = f'renaming "{old}" to "{new}" may change what the text {shorten(text.text)} matches, at {text.place}'
    return Fault("cannot-rename", message, "Change that text for now, and rename again.")


def rename_breaks(old: str, new: str, problem: str, where: str) -> Fault:
    message = f'renaming "{old}" to "{new}" would cause a problem at {where}: {problem}'
    return Fault("cannot-rename", message, "Choose another name, or make the change by hand.")


def rename_in_unread_text(old: str, problem: str, where: str) -> Fault:
    message = f'a use of "{old}" might be missed, because of a problem at {where}: {problem}'
    return Fault("cannot-rename", message, "Mend that first.")
