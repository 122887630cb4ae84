"""Faults of single values and operations. Most can be found by the checker from kinds, or while running."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from dicewright.core.advice import Advice
from dicewright.core.problems import Fault, Rewrite
from dicewright.core.spans import Span
from dicewright.core.values import Number, Sort
from dicewright.core.wording import Hint, guess, listed, plural, shorten, suggest

_RANGE = re.compile(r"""["']?[-+]?\d+(?: *(?:[-–—]|\.\.|to) *[-+]?\d+)?["']?""")
_NAME_A_FIELD = "Name the field that you mean, after a dot."
_IN_BRACKETS = "Write a list in brackets: [1, 2]."
_ROLL_THEM = "Roll them with roll(…), or take a part of them with .dice or .flat."
_ROUND_IT = "Round it with floor, ceil or round."


class Found(NamedTuple):
    """What stands where something else is needed: one value, or all that an expression might give."""

    description: str
    sorts: Collection[Sort]


def wrong_type(needed: str, found: Found, hint: str | None = None) -> Fault:
    if hint is None and "record" in found.sorts:
        hint = _NAME_A_FIELD
    elif hint is None and "dice" in found.sorts:
        hint = _ROLL_THEM
    elif hint is None and set(found.sorts) == {"none"}:
        hint = "Test for it first, with != none."
    message = f"{needed} is needed here, but this is {found.description}"
    return Fault("wrong-type", message, hint or "Check that this is the value that you mean.")


def not_a_number(found: Found) -> Fault:
    is_list = "list" in found.sorts and "record" not in found.sorts
    return wrong_type("a number", found, "Use sum(…) for its total, or [0] for its first item." if is_list else None)


def text_in_arithmetic(words: Collection[str]) -> Fault:
    """`words` are those that it might be, if they are known."""
    hint = "Name a field that holds a number, or look the word up in a table of numbers."
    if any(re.match(r"(?i)[0-9]*d[0-9f%]", word) for word in words):
        hint = "Data is never rolled by itself. Declare its type as dice, and write roll(…) around it."
    found = f'the text "{min(words)}"' if len(words) == 1 else "text"
    return Fault("text-in-arithmetic", f"a number is needed here, but this is {found}", hint)


def not_whole(number: Number) -> Fault:
    return wrong_type("a whole number", Found(str(number), ["number"]), _ROUND_IT)


def not_a_list(found: Found) -> Fault:
    return wrong_type("a list", found, _IN_BRACKETS)


def not_a_record(found: Found) -> Fault:
    return wrong_type("a record", found, "Write one as record(a=1, b=2).")


def not_a_condition(found: Found, word: str | None = None) -> Fault:
    """`word` is a bare word that stands alone, as in `x == Hit or Miss`."""
    hint = "Compare it with something, as in x > 0 or x != none."
    if word:
        hint = f"Compare in full each time, as in x == {word}. For one of several, write x in [a, b]."
    return wrong_type("true or false", found, hint)


def cannot_search(found: Found) -> Fault:
    return wrong_type("a list or table after in", found, _IN_BRACKETS)


def cannot_add(left: Found, right: Found) -> Fault:
    hint = "To add an item to a list, put it in brackets: list + [item]. For a list's total, use sum(list)."
    return Fault("wrong-type", f"+ cannot join {left.description} and {right.description}", hint)


def cannot_sum(items: Found) -> Fault:
    hint = "To add up lists inside a list, write sum(flatten(…))." if "list" in items.sorts else None
    return wrong_type("a list of numbers", Found(f"a list that holds {items.description}", ["list"]), hint)


def not_conditions(items: Found) -> Fault:
    found = Found(f"a list that holds {items.description}", ["list"])
    return wrong_type("a list of conditions", found, "Compare each item.")


def nothing_to_choose_among(found: Found) -> Fault:
    return wrong_type("a list or several values", found, "Write it as max(a, b) or max(list).")


def division_by_zero() -> Fault:
    return Fault("division-by-zero", "this divides by zero", "Guard it with an if, or use max(1, …) as the divisor.")


def cannot_compare(left: Found, right: Found) -> Fault:
    hint = _NAME_A_FIELD if "record" in (*left.sorts, *right.sorts) else "Compare like with like."
    hint = _ROLL_THEM if "dice" in (*left.sorts, *right.sorts) else hint
    return Fault("wrong-type", f"{left.description} cannot be compared with {right.description}", hint)


def unordered_words(first: str, second: str) -> Fault:
    message = f'neither of "{first}" and "{second}" comes before the other'
    return Fault("wrong-type", message, "Only words of one ladder, table or list of choices have an order.")


def impossible_word(word: str, choices: Iterable[str]) -> Fault:
    return Fault("unknown-word", f'this can never be "{word}"', suggest(word, choices))


# ---- Looking inside


def has_no_parts(part: str | None, found: Found, hint: str | None = None) -> Fault:
    return wrong_type(f"something with {part} in it" if part else "a list or table", found, hint)


def not_a_place(found: Found) -> Fault:
    return wrong_type("a place in the list", found, "Pick an item first, counting from 0: list[0].")


def no_such_item(length: int, place: Number) -> Fault:
    message = f"this list has {plural(length, 'item')}, so there is none at place {place}"
    return Fault("no-such-item", message, "Lists count from 0. first(list) and last(list) give the ends.")


def no_such_key(key: str, keys: Iterable[str], holder: str | None, *, is_number: bool = False) -> Fault:
    hint = suggest("" if is_number else key, keys)
    return Fault("unknown-field", f'{holder or "the table or record here"} has no "{key}"', hint)


def dot_for_brackets(holder: str, name: str, span: Span) -> Fault:
    """`span` is the whole look-up, `holder.name`, where `name` is a local."""
    meant = f"{holder}[{name}]"
    place = Span(span.source, span.end - len(name), span.end)
    hint = f"For the one that {name} names, write {meant}."
    rewrites = [Rewrite(f"Write {meant}", span, meant)] if span.text == f"{holder}.{name}" else []
    return Fault("unknown-field", f'{holder} has no "{name}"', hint, place, rewrites=rewrites)


def no_extreme() -> Fault:
    return Fault("no-such-item", "an empty list has no least or greatest item", "Add a fallback: max(list + [0]).")


# ---- Arguments of functions


def no_logarithm(number: Number, base: int) -> Fault:
    message = f"there is no logarithm of {number} in base {base}"
    return Fault("bad-argument", message, "Give a number above 0, and a base from 2.")


def negative_length(length: int) -> Fault:
    return Fault("bad-argument", f"a list cannot give {length} items", "Use max(0, …) around the number.")


def negative_repeats(times: int) -> Fault:
    return Fault("bad-argument", f"nothing can be repeated {times} times", "Use max(0, …) around the number.")


def sort_keys_differ(items: int, keys: int) -> Fault:
    message = f"there are {items} items to sort, but {keys} keys"
    return Fault("bad-argument", message, "Give by one key for each item.")


# ---- Ladders


def _off_the_ladder(ladder: str, total: Number, hint: str, rewrites: Sequence[Rewrite] = ()) -> Fault:
    return Fault("off-the-ladder", f'nothing on the ladder "{ladder}" covers {total}', hint, rewrites=rewrites)


def _open_ended(rung: str, written: Span, opened: str) -> list[Rewrite]:
    """A row of a list has no range that could be changed."""
    return [Rewrite(f"Make {shorten(rung)} {opened}", written, opened)] if _RANGE.fullmatch(written.text) else []


def below_the_ladder(
    ladder: str, total: Number, rung: str, low: Number | float, high: Number | float, span: Span
) -> Fault:
    opened = "any total" if high == float("inf") else f"{high} or below"
    rewrites = [] if high == float("inf") else _open_ended(rung, span, opened)
    return _off_the_ladder(ladder, total, f"{rung} starts at {low} ({span.place}). Write {opened}.", rewrites)


def above_the_ladder(
    ladder: str, total: Number, rung: str, low: Number | float, high: Number | float, span: Span
) -> Fault:
    fix = "Add a rung above it." if low == float("-inf") else f"Write {low}+, or add a rung."
    rewrites = [] if low == float("-inf") else _open_ended(rung, span, f"{low}+")
    return _off_the_ladder(ladder, total, f"{rung} ends at {high} ({span.place}). {fix}", rewrites)


def between_rungs(ladder: str, total: Number) -> Fault:
    return _off_the_ladder(ladder, total, f"It falls between two rungs. {_ROUND_IT}")


# ---- Declared types


class Misfit(Exception):
    """A value is outside its type. It becomes a fault once someone can say what the value was for.

    `path` leads to the part that does not fit, inside a list or record, from the inside out.
    """

    def __init__(self, complaint: str, hint: Hint | None, advice: Sequence[Advice] = ()) -> None:
        self.complaint, self.hint, self.advice = complaint, hint, advice
        self.path: list[str] = []

    def fault(self, code: Literal["bad-value", "bad-argument", "unknown-field"], what: str) -> Fault:
        return Fault(code, f"{what}{''.join(reversed(self.path))} {self.complaint}", self.hint, advice=self.advice)


def outside_type(expected: str, found: str, hint: Hint | None = None) -> Misfit:
    return Misfit(f"must be {expected}, not {found}", hint or f"Give {expected}.")


def not_a_named_number(expected: str, found: str, word: str, names: Iterable[str]) -> Misfit:
    return outside_type(expected, found, guess(word, names))


def not_a_choice(expected: str, found: str, word: str, choices: Iterable[str]) -> Misfit:
    return outside_type(expected, found, suggest(word, choices))


def not_true_or_false(expected: str, found: str) -> Misfit:
    return outside_type(expected, found, "Write true or false.")


def not_text(expected: str, found: str) -> Misfit:
    return outside_type(expected, found, "Put it in quotes.")


def not_in_brackets(expected: str, found: str, item: str) -> Misfit:
    return outside_type(expected, found, f"Write a list in brackets, even with one item: [{item}].")


def no_characters(expected: str, found: str) -> Misfit:
    return Misfit(f"must be {expected}, not {found}", None, ["open game"])


def lacks_field(field: str, expected: str) -> Misfit:
    return Misfit(f"lacks {field}", f"Add {field}: {expected}.")


def stray_field(field: str, homes: Sequence[str], fields: Iterable[str]) -> Misfit:
    """`homes` are the inner records that do have such a field."""
    return Misfit(f'has no "{field}"', f"It belongs under {listed(homes)}." if homes else suggest(field, fields))
