"""Text that cannot be read as an expression."""

from collections.abc import Sequence
from typing import NamedTuple

from dicewright.core import limits
from dicewright.core.advice import Advice
from dicewright.core.catalogue.limits import exceeded
from dicewright.core.problems import Fault, Rewrite
from dicewright.core.spans import Span
from dicewright.core.wording import shorten

Rewrites = Sequence[Rewrite]


class FixedWording(NamedTuple):
    """An entry whose words are fixed. The examples in its hint stand in backticks, by which a test finds them."""

    message: str
    hint: str
    advice: tuple[Advice, ...] = ()
    shows_rewrite: bool = False  # in place of the hint, when there is one

    def __call__(self, span: Span, rewrites: Rewrites = ()) -> Fault:
        hint = f"{rewrites[0].title}." if self.shows_rewrite and rewrites else self.hint.replace("`", "")
        return Fault("syntax", self.message, hint, span, rewrites=rewrites, advice=self.advice)


def rewrite(span: Span, replacement: str, purpose: str = "") -> Rewrite:
    title = f"Write {shorten(replacement, 120)}" if replacement.strip() else f"Remove {shorten(span.text)}"
    return Rewrite(f"{title} to {purpose}" if purpose else title, span, replacement)


# ---- The whole text

empty = FixedWording("the expression is empty", "Write something to work out, such as `2d6 + 3`.")
assignment_as_value = FixedWording(
    "a value is expected here, but this sets one",
    "To compare two values, write ==. To name a value in a rule, put it under let.",
)
steps_as_value = FixedWording(
    "only one value is expected here, but another follows the ;",
    "Write one expression. In a rule, name the earlier values under let.",
)
missing_colon = FixedWording(
    "a colon is missing after the first word", "Write the step as say: …, require: … or repeat: …."
)


def too_long(span: Span) -> Fault:
    return exceeded("characters in an expression", limits.EXPRESSION_LENGTH, "Split it into parts.").at(span)


def too_deep(span: Span) -> Fault:
    return exceeded("levels in an expression", limits.EXPRESSION_DEPTH, "Name its parts instead.").at(span)


def unclosed_brace_in_message(span: Span) -> Fault:
    hint = "Add the }, or write {{ for the brace itself."
    rewrites = [rewrite(span, "{{", "show the brace itself")]
    return Fault("syntax", "this { in the message is never closed", hint, span, rewrites=rewrites)


# ---- Lines from other rollers

output_word = FixedWording("output is not needed", "Leave it out, and write only the dice, as in `2d6`.")
output_name = FixedWording("named is not needed", "Leave it out. A note on a term goes in brackets, as in `2d6[fire]`.")
chat_command = FixedWording("a chat command is not needed", "Leave it out, and write only the dice, as in `2d6`.")
repeat_prefix = FixedWording(
    "x neither repeats nor multiplies",
    "To multiply, write *. For a list of rolls, write `[3d6 for each in 1..6]`.",
    ("repeat",),
)
attribute_sign = FixedWording(
    "@ does not look up a value here",
    "Write the number itself, or name it first: `str = 3; 1d20 + str`. A character's field is written `Ana.str`.",
)
position_sign = FixedWording(
    "@ does not pick a die here",
    "For the highest of three dice, write `3d6kh1`. For the second, `3d6kh2kl1`.",
    shows_rewrite=True,
)
bracketed_function = FixedWording(
    "square brackets make a list, and do not call a function",
    "Write `4d6kh3` for the highest three, `max(d6, d8)` for the higher roll, `count(8d6, >= 5)` to count dice, "
    "or `1d6!!` to explode.",
    shows_rewrite=True,
)

# ---- Dice

modifier_in_words = FixedWording(
    "modifiers are written short, right after the die",
    "Write `4d6dl1` to drop the lowest, `2d20kh1` to keep the highest, `2d6ro1` to reroll ones, or `2d6!` to explode.",
)
explosion_or_comparison = FixedWording(
    "dice rollers disagree on what a ! before = means",
    "Write `1d6!(== 3)` or `1d6!!(== 3)` to explode on a face, or `1d6! == 3` to compare the total.",
)
label_before_modifier = FixedWording("a label comes after the modifiers", "Write it as in `2d6kh1[fire]`.")
modifier_without_number = FixedWording(
    "this modifier needs a number",
    "Write it as in `2d6ro1`, `2d6rr<3` or `2d6min2`. A negative or computed number goes in parentheses: `4dFrr(-1)`.",
)
die_without_sides = FixedWording("this die needs its number of sides", "Write it as in `2d6`, `3dF` or `2d(sides)`.")
faces_without_braces = FixedWording(
    "the faces of a die go in braces", "Write it as in `1d{-1, 0, 2}`.", shows_rewrite=True
)
field_of_dice = FixedWording(
    "dice go in parentheses before a dot", "Write it as in `(2d{record(hit=1)}).hit`.", shows_rewrite=True
)
dice_side_by_side = FixedWording("nothing joins these two rolls", "To add them, write it as in `2d6 + d12`.")
spaced_modifier = FixedWording("a dice term holds no spaces", "Write the modifier right after the die, as in `4d6kh3`.")
bare_count = FixedWording("a computed number of dice goes in parentheses", "Write it as in `(n)d6`.")


def spaces_in_term(joined: str, span: Span) -> Fault:
    hint = f"Write {shorten(joined)}, or put an operator such as + between two separate things."
    return Fault("syntax", "a dice term holds no spaces", hint, span, rewrites=[rewrite(span, joined)])


# ---- Words and signs

capital_keyword = FixedWording("keywords are written in small letters", "Write and, or, not, in, if, then and else.")
versus = FixedWording("this word does not compare", "To meet a target or beat it, write >=.")
is_word = FixedWording("this word does not compare", "Write == for 'is', and != for 'is not'.")
implied_product = FixedWording("a sign is missing before this bracket", "To multiply, write *, as in `2 * (1d6 + 1)`.")
x_as_times = FixedWording("x does not multiply", "Write *.")
apostrophe = FixedWording("a name with an apostrophe needs quotes", 'Write it as in `"O\'Brien"`.')
unclosed_quote = FixedWording("this quote is never closed", "Add the closing quote.")
chained_comparison = FixedWording("comparisons cannot be chained", "Write `a < b and b < c`.")
reserved_name = FixedWording("this name reads as a die or a keyword", "Choose another name.")
chained_range = FixedWording("a range has only two ends", "Write it as in `1..5`.")
second_filter = FixedWording("a for takes one if", "Join the conditions with and.")
assignment_in_condition = FixedWording(
    "a single = sets a value, and cannot stand in a condition", "To compare, write ==."
)
misplaced_assignment = FixedWording(
    "a single = sets a value, and cannot stand here", "To compare, write ==. Join steps with ;."
)
swapped_comparison = FixedWording("the signs of this comparison are the wrong way round", "Write <= or >=.")
triple_equals = FixedWording("this comparison has one = too many", "Write == or !=.")
diamond = FixedWording("<> is not a comparison", "For 'is not', write !=.")
ampersand = FixedWording("& is not an operator", "Write the word and.")
bar = FixedWording("| is not an operator", "Write the word or.")
power_sign = FixedWording("there is no sign for powers", "Write it as in `power(2, 3)`.", shows_rewrite=True)
exclamation = FixedWording(
    "! is not an operator here", "For the opposite of a condition, write not. For 'is not', write !=."
)
if_as_operand = FixedWording(
    "an if inside a calculation needs parentheses", "Write it as in `1 + (if c then a else b)`."
)
condition_last = FixedWording("the condition of an if comes first", "Write `if c then a else b`.")
missing_then = FixedWording("this if has no then", "Write it as: `if c then a else b`.")
missing_else = FixedWording("this if has no else", "Write it as: `if c then a else b`.")


def swapped_assignment(sign: str, span: Span, both_signs: Span) -> Fault:
    hint = f"To change a value, write {sign}=. To set it, put a space after the =."
    rewrites = [rewrite(both_signs, f"{sign}=", "change the value"), rewrite(both_signs, f"= {sign}", "set it")]
    return Fault("syntax", f"={sign} is not an operator", hint, span, rewrites=rewrites)


# ---- Brackets

comma_in_parentheses = FixedWording(
    "parentheses hold only one value",
    "To keep or drop among several rolls, use braces: `{d6, d8}kh1`. A list goes in square brackets: `[1, 2]`.",
    shows_rewrite=True,
)
record_in_braces = FixedWording(
    "braces do not make a record inside an expression", "Write it as in `record(level=2)`.", shows_rewrite=True
)


def unclosed_bracket(opener: str, closer: str, span: Span, rewrites: Rewrites) -> Fault:
    return Fault("syntax", f"this {opener} is never closed", f"Add the missing {closer}.", span, rewrites=rewrites)


def closer_in_comment(opener: str, span: Span) -> Fault:
    hint = "A # starts a comment. Put a name or text that holds one in quotes."
    return Fault("syntax", f"this {opener} is never closed", hint, span)


def unopened_bracket(closer: str, span: Span, rewrites: Rewrites) -> Fault:
    hint = "Remove it, or add the bracket that opens it."
    return Fault("syntax", f"this {closer} closes nothing", hint, span, rewrites=rewrites)


# ---- When nothing more is known


def unfinished(last: str, span: Span) -> Fault:
    return Fault("syntax", f"the expression stops after {shorten(last)}", "Finish it, or remove that.", span)


def missing_value(found: str, span: Span) -> Fault:
    found = shorten(found)
    quoting = f' To use {found} as a word, put it in quotes: "{found}".' if found.isalpha() else ""
    return Fault("syntax", f"a value is expected here, not {found}", f"Add what is missing before it.{quoting}", span)


def _cannot_follow(found: str, previous: str, hint: str, span: Span, rewrites: Rewrites = ()) -> Fault:
    return Fault("syntax", f"{shorten(found)} cannot follow {shorten(previous)}", hint, span, rewrites=rewrites)


def unexpected_sign(found: str, previous: str, span: Span) -> Fault:
    return _cannot_follow(found, previous, "Remove it. Lists go in [ ], and steps are joined by ;.", span)


def word_after_roll(found: str, previous: str, span: Span, label: Rewrite) -> Fault:
    hint = f"Put an operator such as + before it. If it is only a note, make it a label: {shorten(label.replacement)}."
    return _cannot_follow(found, previous, hint, span, [label])


def word_after_name(found: str, previous: str, span: Span) -> Fault:
    hint = f"Put an operator or a comma before it. A name with a space is written {shorten(f'{previous}_{found}')}."
    return _cannot_follow(found, previous, hint, span)


def missing_operator(found: str, previous: str, span: Span) -> Fault:
    return _cannot_follow(found, previous, "Put an operator such as + or *, or a comma, before it.", span)
