"""Why an editor will not rename something."""

from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.wording import shorten

_BY_HAND = "Choose another name, or make the change by hand."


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
    return Fault("cannot-rename", message, _BY_HAND)


def text_may_be_name(old: str, new: str, text: Span) -> Fault:
    message = f'renaming "{old}" to "{new}" may change what the text {shorten(text.text)} matches, at {text.place}'
    return Fault("cannot-rename", message, "Change that text for now, and rename again.")


def character_has_namesake(old: str, new: str, name: str, other: Span) -> Fault:
    reason = f'a character matches any text with its name, and "{name}" is also a name at {other.place}'
    hint = "Check the rules that compare the two, and make the change by hand." if name == old else "Choose another."
    return Fault("cannot-rename", f'renaming "{old}" to "{new}" may change a result: {reason}', hint)


def key_is_built_in(old: str, new: str, key: str, maker: Span) -> Fault:
    reason = f'{maker.text} at {maker.place} gives records with a field "{key}", which keeps its name'
    return Fault("cannot-rename", f'renaming "{old}" to "{new}" may change a result: {reason}', _BY_HAND)


def rename_changes_order(old: str, new: str, passed: str, sort: Span) -> Fault:
    reason = f'{shorten(sort.text)} at {sort.place} goes by the alphabet, and "{passed}" comes between the two'
    return Fault("cannot-rename", f'renaming "{old}" to "{new}" may change an order: {reason}', _BY_HAND)


def name_may_be_joined(old: str, new: str, text: str, join: Span) -> Fault:
    reason = f'{shorten(join.text)} at {join.place} can put "{text}" together from pieces'
    return Fault("cannot-rename", f'renaming "{old}" to "{new}" may change a result: {reason}', _BY_HAND)


def rename_breaks(old: str, new: str, problem: str, where: str) -> Fault:
    message = f'renaming "{old}" to "{new}" would cause a problem at {where}: {problem}'
    return Fault("cannot-rename", message, _BY_HAND)


def rename_in_unread_text(old: str, problem: str, where: str) -> Fault:
    message = f'a use of "{old}" might be missed, because of a problem at {where}: {problem}'
    return Fault("cannot-rename", message, "Mend that first.")
