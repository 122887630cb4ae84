"""Chapters, helpers, groups of parameters, numbers in docs, and renamed words."""

from collections.abc import Iterable

from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.wording import listed, suggest


def defined_twice(name: str, first: Span, span: Span) -> Fault:
    hint = "A name stands once in a file, whatever its chapter. Rename one, or take one out."
    return Fault("repeated-key", f'"{name}" is already defined, at {first.place}', hint, span)


def idle_helper(name: str, span: Span) -> Fault:
    hint = "Call it from another rule or action, or take out its helper line."
    return Fault("unused-definition", f'nothing calls the helper "{name}"', hint, span, severity="warning")


def near_miss_of_row(name: str, meant: str, table: str, span: Span) -> Fault:
    from dicewright.core.catalogue.yaml_edits import as_scalar, write

    message = f'"{name}" is a new row of {table}, and does not change the inherited "{meant}"'
    hint = f"Did you mean {meant}? If it is meant to be new, give it a doc."
    return Fault("unused-definition", message, hint, span, severity="warning", rewrites=[write(span, as_scalar(meant))])


def row_of_several_tables(word: str, column: str, tables: Iterable[str], span: Span | None = None) -> Fault:
    names = list(tables)
    hint = f"Say which: {names[0]}[{word}].{column}."
    return Fault("wrong-type", f"{word} may be a row of {listed(names)}, which all have {column}", hint, span)


# ---- Groups


def parameter_twice(name: str, group: str, span: Span) -> Fault:
    hint = f"Give the second use a name in front, such as their_{group}: {group}."
    return Fault("name-taken", f'the group "{group}" brings the parameter "{name}" a second time', hint, span)


def group_is_no_value(name: str, members: Iterable[str], span: Span) -> Fault:
    hint = (
        f"Use its members by their own names ({listed(members, 'and')}), or pass it to something that takes the group."
    )
    return Fault("wrong-type", f'"{name}" is a group of parameters, and not a value', hint, span)


def group_not_taken(callee: str, group: str, span: Span) -> Fault:
    hint = "Give it at the place where that group stands among the parameters, or by that parameter's name."
    return Fault("bad-call", f'{callee} does not take the group "{group}" here', hint, span)


# ---- Docs


def unfilled(fault: Fault) -> Fault:
    """A doc is still worth reading without its number."""
    fault.severity = "warning"
    return fault


def filling_is_not_fixed(span: Span) -> Fault:
    hint = "Use tables, options, and rules that roll nothing."
    return Fault("wrong-type", "a number in a doc cannot come from dice, a choice or a sheet", hint, span)


# ---- Renaming


def no_word_to_rename(name: str, words: Iterable[str], span: Span) -> Fault:
    hint = suggest(name, words) or "Only a word can be renamed: a row, a rung or a choice."
    return Fault("unknown-word", f'no base has the word "{name}"', hint, span)


def new_name_taken(name: str, span: Span) -> Fault:
    return Fault("name-taken", f'"{name}" is already a word of this ruleset', "Choose another name.", span)


def bad_new_name(span: Span) -> Fault:
    return Fault("bad-name", "the new name must be a word, and not a number, true, false or none", None, span)
