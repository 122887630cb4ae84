"""Common mistakes, known by the text around the place where parsing stopped. The first that matches is reported.

In a pattern, ▸ stands for that place. Each fix replaces the group `old`, and is expanded as by `re.sub`.
"""

from typing import NamedTuple

from dicewright.core.catalogue import syntax as catalogue
from dicewright.core.catalogue.syntax import FixedWording

HERE = "▸"


class Substitution(NamedTuple):
    """It is offered only if its own pattern, which may ask for more than the mistake's, matches too."""

    pattern: str
    template: str
    purpose: str = ""


class Mistake(NamedTuple):
    entry: FixedWording
    pattern: str
    fixes: tuple[Substitution, ...] = ()


def _mistake(entry: FixedWording, pattern: str, *fixes: Substitution | str) -> Mistake:
    """A fix that is only a template uses the mistake's own pattern."""
    return Mistake(entry, pattern, tuple(Substitution(pattern, fix) if isinstance(fix, str) else fix for fix in fixes))


DICE = r"(?i:d([0-9]+|[f%]|\(.*\)|\{.*\}))\S*"  # from the d of a term to its end
_START = r"(?<![\w.!%)\]}])"  # of an operand
_END = r"(?![\w.!%(\[{])"
_PLAIN = r"[0-9]*[dD][0-9]+"  # dice with no modifiers
_POOL = rf"(?P<pool>{_PLAIN})"
_KEYWORD = "if|then|else|for|in|and|or|not"
_MODIFIER = r"(?i:[kd][hl]?[0-9]*|(r[or][<>=]*|min|max)[0-9]+|!(!|p)?)"

_OTHER_ROLLERS = (
    _mistake(catalogue.output_word, r"(?i)^\s*(?P<old>output\s+▸)", ""),
    _mistake(catalogue.output_name, r'(?P<old>\s*▸named\s*"[^"]*")', ""),
    _mistake(catalogue.chat_command, r"^\s*(?P<old>▸[/!.](gm|[bgps])?r(oll)?\s+)", ""),
    _mistake(
        catalogue.repeat_prefix,
        r"(?i)^\s*[0-9]+\s*▸x\s*[0-9]*d[0-9f%]",
        Substitution(
            r"(?P<old>(?P<n>[0-9]+)\s*▸.\s*(?P<roll>[^;#…]+))$", r"[\g<roll> for each in 1..\g<n>]", "list the rolls"
        ),
        Substitution(r"(?P<old>\s*▸.\s*)", " * ", "multiply"),
    ),
    _mistake(
        catalogue.position_sign,
        r"[0-9}]\s*▸@",
        Substitution(rf"{_START}(?P<old>1\s*▸@\s*{_POOL}){_END}", r"\g<pool>kh1", "keep the highest die"),
        Substitution(
            rf"{_START}(?P<old>(?P<n>[2-9])\s*▸@\s*{_POOL}){_END}", r"\g<pool>dh(\g<n> - 1)kh1", "keep that die"
        ),
    ),
    _mistake(catalogue.attribute_sign, "▸@"),
    _mistake(
        catalogue.bracketed_function,
        r"\[\s*(highest|lowest|middle|count|explode|absolute|maximum|sort|reverse)\s+▸|▸d\[explode\s",
        Substitution(rf"(?P<old>\[highest ▸(?P<n>[0-9]+) of {_POOL}\])", r"\g<pool>kh\g<n>", "keep the highest dice"),
        Substitution(rf"(?P<old>\[lowest ▸(?P<n>[0-9]+) of {_POOL}\])", r"\g<pool>kl\g<n>", "keep the lowest dice"),
        Substitution(r"(?P<old>\[middle ▸1 of (?P<pool>3d[0-9]+)\])", r"\g<pool>dh1dl1", "keep the middle die"),
        Substitution(
            r"(?P<old>\[highest ▸of (?P<a>[^][]+) and (?P<b>[^][]+)\])", r"max(\g<a>, \g<b>)", "take the higher"
        ),
        Substitution(
            r"(?P<old>\[lowest ▸of (?P<a>[^][]+) and (?P<b>[^][]+)\])", r"min(\g<a>, \g<b>)", "take the lower"
        ),
        Substitution(rf"(?P<old>\[count ▸(?P<n>[0-9]+) in {_POOL}\])", r"count(\g<pool>, \g<n>)", "count those dice"),
        Substitution(
            rf"(?P<old>\[count ▸\{{(?P<faces>[0-9, ]+)\}} in {_POOL}\])",
            r"count([x in [\g<faces>] for x in faces(\g<pool>)])",
            "count those dice",
        ),
        Substitution(
            rf"(?P<old>\[count ▸\{{(?P<faces>[0-9]+\.\.[0-9]+)\}} in {_POOL}\])",
            r"count([x in \g<faces> for x in faces(\g<pool>)])",
            "count those dice",
        ),
        Substitution(r"(?P<old>\[explode ▸(?P<die>1?d[0-9]+)\])", r"\g<die>!!", "explode into the same die"),
        Substitution(r"(?P<old>▸d\[explode 1?(?P<die>d[0-9]+)\])", r"\g<die>!!", "explode each into the same die"),
        Substitution(r"(?P<old>\[absolute ▸(?P<a>[^][]+)\])", r"abs(\g<a>)", "drop the sign"),
    ),
)

_DICE = (
    _mistake(
        catalogue.faces_without_braces,
        r"(?<![^\W\d])▸[dD]\[|(?<![^\W\d])[dD][\[(][^][()]*▸,",
        Substitution(r"(?P<old>▸[dD]\[(?P<faces>[^][]*,[^][]*)\])", r"d{\g<faces>}"),
        Substitution(r"(?P<old>▸[dD]\[(?P<faces>[-0-9 ]+\.\.[-0-9 ]+)\])", r"d(\g<faces>)"),
        Substitution(r"(?P<old>[dD][\[(](?P<first>[^][()]*)▸(?P<rest>[^][()]*)[\])])", r"d{\g<first>\g<rest>}"),
    ),
    _mistake(
        catalogue.modifier_in_words,
        rf"(?i){DICE}\s*▸(drop|keep|reroll|explod|(with\s+)?(adv|dis))",
        Substitution(
            r"(?i)(?P<old>\s*▸(?P<do>d|k)(rop|eep) (the )?(?P<end>h|l)(igh|ow)est ?(?P<n>[0-9]*))",
            r"\g<do>\g<end>\g<n>",
        ),
        Substitution(rf"(?i){_START}(?P<old>1?d20\s*▸(with\s+)?adv(antage)?)\b", "2d20kh1"),
        Substitution(rf"(?i){_START}(?P<old>1?d20\s*▸(with\s+)?dis(adv(antage)?)?)\b", "2d20kl1"),
    ),
    _mistake(catalogue.modifier_in_words, rf"(?i){DICE}(dro▸p|rero▸ll)"),
    _mistake(
        catalogue.explosion_or_comparison,
        "!▸=",
        Substitution(r"(?P<old>▸=(?P<n>[0-9]+))", r"(== \g<n>)", "explode on that face"),
        Substitution(r"(?P<old>▸=+\s*)", " == ", "compare the total"),
    ),
    _mistake(
        catalogue.label_before_modifier,
        rf"{DICE}\]▸(?i:[kdrm!])",
        Substitution(rf"(?P<old>(?P<label>\[[^][]*\])▸(?P<all>{_MODIFIER}+)){_END}", r"\g<all>\g<label>"),
    ),
    _mistake(
        catalogue.field_of_dice,
        r"(?<![^\W\d])[dD](\([\w.\[\]]+\)|\{[^{}]*\})▸\.[^\W\d]",
        Substitution(
            rf"{_START}(?P<old>(?P<term>([0-9]*|\([\w.]+\))[dD](\([\w.\[\]]+\)|\{{[^{{}}]*\}}))▸)", r"(\g<term>)"
        ),
    ),
    _mistake(catalogue.modifier_without_number, r"(?i)[0-9f%)}](r[or][<>=]*|min|max)▸"),
    _mistake(catalogue.die_without_sides, r"(?i)(?<![^\W\d])[0-9)]▸d(?![0-9%({f])"),
    _mistake(catalogue.dice_side_by_side, rf"{DICE}(?P<old>\s+▸)(?i:[0-9]*d([468]|1[02]|20|100|[%f])){_END}", " + "),
    _mistake(
        catalogue.spaced_modifier,
        rf"{DICE}\s+▸(?i:!|[kd][hl]?|r[or]|min|max)(?![^\W\d])",
        Substitution(rf"(?P<old>\s+▸)(?!(?i:d)[0-9]){_MODIFIER}+{_END}", ""),
    ),
)

_WORDS_AND_SIGNS = (
    _mistake(catalogue.versus, r"(?i)(?P<old>\s*▸(vs\.?(\s*[ad]c)?|dc)(?![^\W\d])\s*)", " >= "),
    _mistake(catalogue.is_word, r"(?P<old>▸is\s+not)\b", "!="),
    _mistake(catalogue.is_word, r"(?P<old>▸(is|equals))\b", "=="),
    _mistake(catalogue.implied_product, r"[0-9)](?P<old>\s*▸)\(", " * "),
    _mistake(catalogue.apostrophe, r"(?P<old>(?P<a>[^\W\d]\w*)▸(?P<b>['’]\w+))", r'"\g<a>\g<b>"'),
    _mistake(
        catalogue.chained_comparison,
        r"[<>=]\s*[^<>=(\[]+▸([<>]|[=!]=)",
        Substitution(r"^(?!.*\bnot\b).*[<>=]\s*(?P<b>(?![dD][0-9fF])[^\W\d][\w.]*)(?P<old>\s*▸)[<>]", r" and \g<b> "),
    ),
    _mistake(catalogue.reserved_name, rf"[(,]\s*(d[0-9f]\w*)?\s*▸({_KEYWORD})?\s*=(?!=)"),
    _mistake(catalogue.chained_range, r"\.\.[^.]+▸\.\."),
    _mistake(catalogue.second_filter, r"\bfor\b.*\bif\b.*▸if\b", Substitution(r"^(?!.*\bor\b).*(?P<old>▸if)", "and")),
    _mistake(catalogue.x_as_times, r"[\w)]\s+(?P<old>▸x)\s+[\w(]", "*"),
    _mistake(catalogue.x_as_times, r"[0-9)]\s*(?P<old>▸x)[0-9(]", "*"),
    _mistake(catalogue.swapped_comparison, r"(?P<old>=▸(?P<sign>[<>]))", r"\g<sign>="),
    _mistake(catalogue.swapped_comparison, r"(?P<old>\s*▸=(?P<sign>[<>])\s*)", r" \g<sign>= "),
    _mistake(catalogue.triple_equals, r"[=!]=(?P<old>▸=)", ""),
    _mistake(catalogue.assignment_in_condition, r"\bif\b.*?(?P<old>\s*▸=\s*)", " == "),
    _mistake(catalogue.misplaced_assignment, r"(?P<old>\s*▸=\s*)", " == "),
    _mistake(catalogue.diamond, r"(?P<old>\s*<▸>\s*)", " != "),
    _mistake(catalogue.ampersand, r"(?P<old>\s*▸&+\s*)", " and "),
    _mistake(catalogue.bar, r"(?P<old>\s*▸\|+\s*)", " or "),
    _mistake(
        catalogue.power_sign,
        r"▸\^|\*▸\*",
        Substitution(
            rf"{_START}(?P<old>(?P<a>\w+)\s*(▸\^|\*▸\*)\s*(?P<b>-?\w+)){_END}(?!\s*(\^|\*\*))", r"power(\g<a>, \g<b>)"
        ),
    ),
    _mistake(catalogue.exclamation, "▸!", Substitution(r"(?P<old>▸!\s*)(?!=)", "not ")),
    _mistake(catalogue.if_as_operand, r"(\b(and|or|not|in)|[-+*/%<>=])\s*▸if\b"),
    _mistake(catalogue.condition_last, r"^(?!.*\bfor\b.*▸).*[\w)\]\"']\s*▸if\b"),
    _mistake(
        catalogue.bare_count,
        r"(?i)(?<!\w)(?![0-9]|d[0-9f])\w+\s+▸d[0-9f%({]",
        Substitution(rf"{_START}(?P<old>(?P<n>[^\W\d][\w.]*)\s+▸)", r"(\g<n>)"),
    ),
)

MISTAKES = (
    _mistake(catalogue.missing_colon, r"^\s*(say|require|repeat|stop)\s+▸"),
    *_OTHER_ROLLERS,
    *_DICE,
    *_WORDS_AND_SIGNS,
)
