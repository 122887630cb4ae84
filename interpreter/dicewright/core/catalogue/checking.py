"""Faults that the checker finds in calls, look-ups, dice terms and steps."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, assert_never

from dicewright.core.catalogue.values import Found, has_no_parts, wrong_type
from dicewright.core.problems import Fault, Rewrite
from dicewright.core.spans import Span
from dicewright.core.wording import listed, plural, shorten, suggest

# ---- Calls


class Signature(NamedTuple):
    name: str
    params: Sequence[str]
    required: Sequence[str]

    def usage(self) -> str:
        required = set(self.required)
        return f"Write {self.name}({', '.join(each if each in required else f'{each}=…' for each in self.params)})."


def no_such_parameter(callee: Signature, name: str, free: Iterable[str], span: Span) -> Fault:
    hint = suggest(name, free, callee.usage())
    return Fault("bad-call", f'{callee.name} has no parameter called "{name}"', hint, span)


def too_many_arguments(callee: Signature, given: int, span: Span) -> Fault:
    message = f"{callee.name} takes {plural(len(callee.params), 'value')}, but is given {given}"
    return Fault("bad-call", message, callee.usage(), span)


def positional_after_named(callee: Signature, span: Span) -> Fault:
    return Fault("bad-call", "a value without a name cannot follow a named one", callee.usage(), span)


def argument_given_twice(callee: Signature, name: str, span: Span) -> Fault:
    return Fault("bad-call", f'"{name}" is given twice', callee.usage(), span)


def missing_arguments(callee: Signature, missing: Sequence[str], span: Span) -> Fault:
    return Fault("bad-call", f"{callee.name} needs a value for {listed(missing, 'and')}", callee.usage(), span)


def bare_comparison(span: Span) -> Fault:
    hint = f"Say what is compared, as in x {span.text}."
    return Fault("bad-call", "only count takes a comparison with nothing before it", hint, span)


def action_not_allowed(where: str, action: str) -> Fault:
    hint = f"Only steps may change the game. Call it in a step, as in x = {action}(…), and use x."
    if where == "a rule":
        hint = "A rule changes nothing. Move this one under actions, and call the other in its steps."
    return Fault("action-not-allowed", f'{where} cannot call the action "{action}"', hint)


def cannot_fit(code: Literal["bad-argument", "bad-value"], what: str, expected: str, found: Found, span: Span) -> Fault:
    hint = "Name the field that you mean, after a dot." if "record" in found.sorts else f"Give {expected}."
    return Fault(code, f"{what} must be {expected}, but this is {found.description}", hint, span)


def total_where_dice_are_needed(needed: str, found: Found, term: Span) -> Fault:
    meant = f"faces({term.text})"
    fault = wrong_type(needed, found, f"For its single dice, write {meant}.").at(term)
    fault.rewrites = (Rewrite(f"Write {meant}", term, meant),)
    return fault


def unnamed_field(span: Span) -> Fault:
    hint = 'Write record(a=1, b=2). A key that is no name goes with its value, as in record(["d6", 1]).'
    return Fault("bad-call", "each field of a record needs a name of its own", hint, span)


def no_single_dice(function: str, found: Found, span: Span, name: str | None) -> Fault:
    hint = "Write the dice inside it, as in faces(2d6) + faces(1d8)."
    if name:
        hint = f"Keep the dice themselves with {name} = faces(2d6). Then sum({name}) is their total."
    return Fault("wrong-type", f"{function} needs single dice, but {span.text} is only {found.description}", hint, span)


def nothing_to_count() -> Fault:
    hint = "Say what to count, as in count(6d10, >= 8). For the length of a list, use len."
    return Fault("bad-call", "count needs a test, or a list of conditions", hint)


def sides_of_wrong_sort(found: str, span: Span) -> Fault:
    hint = "Give the number of sides, as in d(6), or list the faces, as in d{'heads', 'tails'}."
    return Fault("bad-dice", f"the sides of a die must be a number or a list, not {found}", hint, span)


def constraint_rolls(span: Span) -> Fault:
    hint = "It must give the same answer every time. Roll in an action, and keep the result in a field."
    return Fault("bad-dice", "a constraint cannot roll dice", hint, span)


# ---- Look-ups in what has no parts


def row_not_looked_up(field: str, found: Found, table: str, word: Span) -> Fault:
    meant = f"{table}[{word.text}]"
    fault = has_no_parts(field, found, f"It names a row. Look the row up first: {meant}.{field}.")
    fault.rewrites = (Rewrite(f"Write {meant}", word, meant),)
    return fault


def result_has_no_parts(field: str | None, found: Found, rule: str, result: Span) -> Fault:
    return has_no_parts(field, found, f"That is what {rule} gives ({result.place}).")


def field_of_a_list(field: str, found: Found, target: str) -> Fault:
    return has_no_parts(field, found, f"For each item's, write [x.{field} for x in {target}].")


# ---- Steps


def nothing_to_go_through(found: Found) -> Fault:
    return wrong_type("a list to go through", found, "To go round n times, write 1..n.")


def not_a_number_of_times(found: Found) -> Fault:
    return wrong_type("a number of times", found, "Write repeat: 20.")


def idle_expression(span: Span) -> Fault:
    hint = "To set a value write =, with one sign. To keep a result, name it: x = …."
    return Fault("idle-step", "this step changes nothing", hint, span, severity="warning")


Namesake = Literal["cast", "character", "sheet field", "game field", "setting", "nothing"]


def idle_assignment(name: str, span: Span, namesake: Namesake) -> Fault:
    """`namesake` is what else has the name of the local, or else what it is set to."""
    rewrites = []
    match namesake:
        case "cast":
            hint = "The game file says who is in the game. To take someone out of play, set a field, or keep a list."
        case "character":
            hint = "To add a character, write them under characters in the game file. To change one, set a field."
        case "sheet field":
            hint = f"To change a sheet, say whose: write their name and a dot before {name}."
        case "game field":
            hint = f"To change the game's field, write game.{name}."
            rewrites = [Rewrite(f"Write game.{name}", span, f"game.{name}")]
        case "setting":
            hint = "Options and tables do not change in play. Set them in a house rule, or keep the value in a field."
        case "nothing":
            hint = "Only fields last. Set one of a sheet or of the game, use the name in a later step, or remove this."
        case _:
            assert_never(namesake)
    message = f'this changes nothing: it only gives a value the name "{shorten(name)}", which nothing reads'
    return Fault("idle-step", message, hint, span, severity="warning", rewrites=rewrites)


def not_assignable(target: Span) -> Fault:
    hint = "Only a name or a field can be set. To compare, write ==."
    return Fault("bad-assignment", f"{target.text} cannot be set", hint, target)


def read_only(target: Span) -> Fault:
    hint = "Only locals, sheets and game fields change in play. Set options and tables in a house rule."
    return Fault("bad-assignment", f'"{target.text}" cannot be changed', hint, target)


def copy_of_an_item(target: Span) -> Fault:
    message = f'"{target.text}" holds a copy of an item, so changing it would change nothing'
    hint = "Go through the places, as in for: i, in: 0..len(list) - 1, and set list[i].field."
    return Fault("bad-assignment", message, hint, target)


def rule_changes_game(span: Span, where: str = "a rule") -> Fault:
    if where != "a rule":
        return Fault("bad-assignment", f"{where} cannot change the game", "Make the change in an action.", span)
    return Fault("bad-assignment", "a rule can set only its own names", "To change the game, make it an action.", span)
