"""Kinds of sheet, templates, and sheets that come and go."""

from collections.abc import Iterable

from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.wording import guess, listed, suggest

# ---- Declaring


def no_such_kind(name: str, kinds: Iterable[str], span: Span) -> Fault:
    known = list(kinds)
    hint = guess(name, known) or f"There is {listed(known, 'and')}. A ruleset declares more under sheets."
    return Fault("unknown-name", f'there is no kind of sheet called "{name}"', hint, span)


def kind_is_character(span: Span) -> Fault:
    hint = "In a ruleset, say what a character is under sheet. In a game file, put characters under characters."
    return Fault("name-taken", "characters do not go under sheets", hint, span)


def kind_name_taken(name: str, owner: str, span: Span) -> Fault:
    return Fault(
        "name-taken", f'"{name}" is already the name of {owner}', "Give this kind of sheet another name.", span
    )


def kind_extends_itself(name: str, span: Span) -> Fault:
    return Fault("cycle", f'the kind of sheet "{name}" extends itself', "Take out one extends.", span)


def template_needs_fields(name: str, span: Span) -> Fault:
    hint = "Write it as you would a sheet: {wounds: 1}. For another kind than a character, add sheet: and its name."
    return Fault("shape", f'the template "{name}" must hold fields', hint, span)


def template_changes_kind(name: str, kind: str, span: Span) -> Fault:
    message = f'the ruleset\'s template "{name}" is a {kind}, and a game cannot make it something else'
    return Fault("name-taken", message, "Give this template another name.", span)


def two_sheets_of_one_name(name: str, first: Span, span: Span) -> Fault:
    return Fault(
        "repeated-key", f'there is already a sheet called "{name}", at {first.place}', "Rename one of them.", span
    )


# ---- Calling


def kind_needed(function: str, span: Span) -> Fault:
    return Fault("bad-call", f"{function} takes the name of a kind of sheet", f"Write {function}(character).", span)


def nothing_to_create(span: Span) -> Fault:
    hint = "Give a template, a sheet to copy, or a kind of sheet: create(character, name='Bo')."
    return Fault("bad-call", "create needs to know what to make", hint, span)


def field_needs_a_name(span: Span) -> Fault:
    hint = "Write count=6, name='Bo', or a field with its value: wounds=1, or ['d6', 1] for a key that is no name."
    return Fault("bad-call", "after what to make, create takes only named arguments", hint, span)


def given_twice(name: str, span: Span) -> Fault:
    return Fault("bad-call", f'"{name}" is given twice', "Take one of them out.", span)


def count_is_also_a_field(span: Span) -> Fault:
    hint = "To fill in the field, write ['count', …]. With that beside it, count= draws no warning."
    return Fault(
        "other-meaning", "this is how many sheets to make, and not their count", hint, span, severity="warning"
    )


def no_such_template(name: str, known: Iterable[str], span: Span | None = None) -> Fault:
    hint = suggest(name, known) or "Add it under templates, in the ruleset or the game file."
    return Fault("bad-argument", f'there is no template, sheet or kind of sheet called "{name}"', hint, span)


def not_a_sheet(function: str, found: str, span: Span | None = None) -> Fault:
    takes = "a template, a sheet or a kind of sheet" if function == "create" else "a sheet, or a list of sheets"
    return Fault("wrong-type", f"{function} takes {takes}, not {found}", None, span)


def template_is_no_sheet(name: str, span: Span) -> Fault:
    hint = f"create({name}) makes a sheet from it. Those are called {name}_1, {name}_2 and so on."
    return Fault("wrong-type", f'"{name}" is a template, and not a sheet', hint, span)


def not_made_yet(name: str, span: Span) -> Fault:
    hint = "A new sheet is known by its name from the next play on. Until then, keep it: foes = create(…)."
    return Fault("unknown-name", f'nothing is called "{name}" yet', hint, span)


def bad_count_of_sheets(found: str) -> Fault:
    return Fault("bad-argument", f"create cannot make {found} sheets", "The count must be a whole number from 0 up.")


def bad_sheet_name(found: str, most: int) -> Fault:
    hint = f"A name is one line of text, of 1 to {most} characters."
    return Fault("bad-argument", f"a sheet cannot be called {found}", hint)


def sheet_name_taken(name: str) -> Fault:
    return Fault(
        "bad-value", f'there is already a sheet called "{name}"', "Give another name, or add count=1 to number it."
    )


def new_sheet_lacks(name: str, field: str, argument: str, expected: str) -> Fault:
    return Fault("bad-argument", f"{name} needs a value for {field}", f"Add {argument} to create, with {expected}.")


def too_many_sheets(most: int) -> Fault:
    return Fault("limit", f"this would make a game of more than {most:,} values", "Create fewer sheets.")


# ---- Leaving


def already_gone(name: str) -> Fault:
    return Fault(
        "bad-value", f"{name} has been removed from the game", "Do this before the step that removes the sheet."
    )


def still_named(name: str, place: str, is_editable: bool) -> Fault:
    hint = f"Change {place} first." if is_editable else f"Change {place} in the game file first."
    return Fault("bad-value", f"{name} cannot be removed while {place} names them", hint)
