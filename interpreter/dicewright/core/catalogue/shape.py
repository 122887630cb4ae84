"""Keys and values that do not fit the format: what the schema finds, and what a definition or a step lacks."""

import re
from collections.abc import Iterable, Sequence

from dicewright.core import limits
from dicewright.core.catalogue.limits import exceeded
from dicewright.core.catalogue.yaml_edits import (
    LONGEST_SHOWN,
    as_scalar,
    insert,
    one_line,
    put_in_quotes,
    under_key,
    write,
)
from dicewright.core.codes import Code
from dicewright.core.problems import Fault, Rewrite
from dicewright.core.spans import Span
from dicewright.core.wording import Guess, Hint, listed, shorten

_FORMS = {"object": "entries written as name: value", "array": "a list", "string": "a single value"}
_HOW_TO_WRITE = {
    "object": "Put each entry on an indented line of its own, with a colon and a space after its name.",
    "array": "Put each item on a line of its own, starting with a dash and a space.",
    "string": 'If it holds brackets, braces or a colon, put it in quotes: "…".',
}

# ---- Limits


def too_many_problems() -> Fault:
    return exceeded("problems, so reading stops", limits.PROBLEMS, "Mend these, and then the rest will show.")


def too_much_code(span: Span) -> Fault:
    hint = "Each *name counts as all that it copies. Call one rule from the others, in place of copying it."
    return exceeded("characters of expressions in one ruleset", limits.RULESET_CODE, hint).at(span)


# ---- Forms of values


def _called(key: str | None) -> str:
    return "this item" if key is None else f'"{shorten(key)}"'


def empty_value(key: str | None, span: Span) -> Fault:
    return Fault("shape", f"{_called(key)} is empty", "Fill it in, or remove it.", span)


def wrong_form(key: str | None, forms: Sequence[str], span: Span, hint: str | None, home: str | None) -> Fault:
    """`forms` are JSON Schema's names. `hint` is the schema's own, and `home` the key that the value may go under."""
    message = f"{_called(key)} must hold {listed(_FORMS[form] for form in forms)}"
    return Fault(
        "shape", message, hint or _HOW_TO_WRITE[forms[0]], span, rewrites=under_key(home, span) if home else ()
    )


def _tight_colon(code: Code, colon: Span) -> Fault:
    rewrite = insert("Add the space", colon, colon.end, " ")
    return Fault(code, "a colon needs a space after it", "Add the space.", colon, rewrites=[rewrite])


def entry_with_tight_colon(colon: Span) -> Fault:
    return _tight_colon("shape", colon)


def _quoting(span: Span) -> list[Rewrite]:
    """Lines can be joined in quotes only if they are inside brackets, and hold no comment."""
    if span.end - span.start > limits.EXPRESSION_LENGTH:
        return []
    text = span.text
    can_join = text == one_line(text) or (text.startswith(("[", "{")) and not re.search(r"\s#", text))
    return [put_in_quotes(span, text)] if can_join else []


def not_one_value(span: Span) -> Fault:
    message = "without quotes, YAML reads this as a list or as entries, not as one value"
    rewrites = _quoting(span)
    if rewrites and len(rewrites[0].replacement) <= LONGEST_SHOWN:
        hint = f"Quote this: {rewrites[0].replacement}"
    else:
        hint = "Quote this, as one piece of text."
    return Fault("needs-quotes", message, hint, span, rewrites=rewrites)


# ---- Unknown keys. `holder` is what has the key: "a rule"


def _unknown_key(holder: str, key: str, hint: Hint, span: Span, rewrites: Sequence[Rewrite] = ()) -> Fault:
    return Fault("unknown-key", f'{holder} has no key "{shorten(key)}"', hint, span, rewrites=rewrites)


def _it_may_have(allowed: Iterable[str]) -> str:
    return f"It may have {listed(allowed, 'and', 20)}."


def misspelt_key(holder: str, key: str, meant: str, span: Span) -> Fault:
    return _unknown_key(holder, key, Guess(key, meant), span)


def misplaced_key(holder: str, key: str, homes: Iterable[str], allowed: Iterable[str], span: Span) -> Fault:
    return _unknown_key(
        holder, key, f"It belongs in {listed(homes)}: check the indentation. {_it_may_have(allowed)}", span
    )


def key_cut_from_value(holder: str, key: str, span: Span, value: Span | None) -> Fault:
    """`value` is all that was meant as one value, where that is clear."""
    hint = "A colon inside a value confuses YAML. Quote the whole value."
    return _unknown_key(holder, key, hint, span, _quoting(value) if value else ())


def key_below_empty_section(holder: str, key: str, section: str, span: Span, lines: Span) -> Fault:
    """`lines` are all that belongs in the section, from its first key."""
    written = lines.text.rstrip()
    indented = "  " + re.sub(r"(?<=[\r\n])(?=[^\r\n])", "  ", written)
    rewrite = Rewrite(f"Indent it under {section}", lines._replace(end=lines.start + len(written)), indented)
    return _unknown_key(holder, key, f"Indent it under {section}.", span, [rewrite])


def unknown_key(holder: str, key: str, allowed: Iterable[str], span: Span) -> Fault:
    return _unknown_key(holder, key, _it_may_have(allowed), span)


def unknown_key_with_advice(holder: str, key: str, advice: str, span: Span, colon: Span | None) -> Fault:
    """The advice is the schema's own. `colon` is given if = was meant in its place."""
    return _unknown_key(holder, key, advice, span, [Rewrite("Set it with =", colon, " = ")] if colon else ())


# ---- Names


def bad_name(text: str, span: Span) -> Fault:
    hint = "Use letters, digits and _, starting with a letter. It must not read as a keyword or a die."
    return Fault("bad-name", f'"{text[:LONGEST_SHOWN]}" cannot be used as a name', hint, span)


def name_taken(name: str, by: str, span: Span) -> Fault:
    return Fault("name-taken", f'"{shorten(name)}" is already the name of {by}', "Choose another name.", span)


def near_miss_of_inherited(name: str, meant: str, span: Span) -> Fault:
    message = f'nothing uses "{name}", and it does not change the inherited "{meant}"'
    rewrite = write(span, as_scalar(meant))
    return Fault("unused-definition", message, f"Did you mean {meant}?", span, severity="warning", rewrites=[rewrite])


# ---- Rules, triggers and constraints


def result_and_cases(name: str, span: Span) -> Fault:
    hint = "Keep one: cases stands in place of result."
    return Fault("shape", f'"{shorten(name)}" has both result and cases', hint, span)


def rule_without_result(name: str, span: Span) -> Fault:
    hint = "Add result or cases. To change an inherited rule, spell its name as the base does."
    return Fault("shape", f'the rule "{shorten(name)}" gives no result', hint, span)


def trigger_without_moment(name: str, span: Span) -> Fault:
    hint = "Write after: or before:, with the action that it listens to."
    return Fault("shape", f'the trigger "{shorten(name)}" needs one moment to run', hint, span)


def trigger_without_steps(name: str, span: Span) -> Fault:
    return Fault("shape", f'the trigger "{shorten(name)}" does nothing', "Add do:, with the steps under it.", span)


def constraint_without_condition(name: str, span: Span) -> Fault:
    return Fault("shape", f'"{shorten(name)}" requires nothing', "Add require: and a condition.", span)


# ---- Cases and steps


def incomplete_case(span: Span) -> Fault:
    hint = "Write when and then in one item, or otherwise in an item of its own."
    return Fault("shape", "a case needs when and then, or otherwise alone", hint, span)


def no_cases(span: Span) -> Fault:
    return Fault("shape", "there are no cases here", "Add one, with when and then.", span)


def step_of_no_kind(heads: Iterable[str], span: Span) -> Fault:
    hint = f"Start it with {listed(heads)}. Keys such as then and else line up under the first, with no dash."
    return Fault("shape", "this step does not say what kind of step it is", hint, span)


def step_with_tight_colon(colon: Span) -> Fault:
    return _tight_colon("syntax", colon)


def _stray_in_step(key: str, head: str, hint: str, span: Span, rewrites: Sequence[Rewrite] = ()) -> Fault:
    return Fault("unknown-key", f'"{shorten(key)}" does not go with "{head}"', hint, span, rewrites=rewrites)


def two_steps_in_one(key: str, head: str, span: Span) -> Fault:
    dash = Span(span.source, max(0, span.start - 2), span.start)
    indent = span.source.position(span.start)[1] - 1
    starts_line = indent >= 2 and not span.source.text[span.start - indent : span.start].strip(" ")
    rewrites = [Rewrite("Start a new step", dash, "- ")] if starts_line else []
    return _stray_in_step(key, head, "Start a new step with a dash.", span, rewrites)


def key_of_another_step(key: str, head: str, allowed: Sequence[str], span: Span) -> Fault:
    hint = f'"{head}" goes with {listed(allowed, "and")}.' if allowed else "Remove it."
    return _stray_in_step(key, head, hint, span)


def step_lacks_key(head: str, key: str, span: Span) -> Fault:
    return Fault("shape", f'this "{head}" has no "{key}"', f"Add {key}, lined up under it.", span)
