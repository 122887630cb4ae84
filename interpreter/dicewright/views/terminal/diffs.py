"""What changed between two rulesets, and how far it moved the odds."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from dicewright.api.diffs import Comparison, Diff, Effect
from dicewright.core.chances import decimal_text, percent
from dicewright.core.wording import listed
from dicewright.views.terminal.notes import caveats
from dicewright.views.terminal.outcomes import Result, View, answered, by_field, is_yes_or_no
from dicewright.views.terminal.screen import Screen
from dicewright.views.terminal.tables import Paragraph, TextTable, paragraphs, text_lines
from dicewright.views.terminal.values import given_text, result_text

_MOVES = ("before", "after", "points")
_MOST_ROWS = 40
_MOST_QUESTIONS = 3

ShiftRow = tuple[Any, Fraction, Fraction]


def diff_lines(diff: Diff, screen: Screen) -> list[str]:
    parts = [[screen.text(f"{diff.before} → {diff.after}", "bold")]]
    if diff.comparisons:
        return paragraphs([*parts, text_lines(_question_blocks(diff.comparisons), screen)])
    if not diff.edits:
        return paragraphs([*parts, ["The two have the same rules."]])
    parts.append(_list_lines("What changed", [edit.text for edit in diff.edits], screen))
    moved = [effect for effect in diff.effects if effect.comparisons]
    if moved:
        parts.append([screen.text("Where the odds moved most, in percentage points", "bold")])
        parts += [_effect_lines(effect, screen) for effect in moved]
    still: dict[str, list[str]] = {}
    for effect in (effect for effect in diff.effects if not effect.comparisons):
        still.setdefault(effect.coverage, []).append(effect.rule)
    notes = [f"{listed(rules, 'and', len(rules))}: {coverage}" for coverage, rules in still.items()]
    parts.append(_list_lines("Also reached by the change", notes, screen))
    if not diff.effects:
        parts.append(["The changes reach no rule that both have."])
    examples = [problem.message for problem in diff.examples]
    return paragraphs([*parts, _list_lines("Examples that now come out differently", examples, screen)])


def _list_lines(heading: str, items: Sequence[str], screen: Screen) -> list[str]:
    lines = [line for item in items for line in screen.wrap(item, "  - ")]
    return [screen.text(heading, "bold"), *lines] if lines else []


def _effect_lines(effect: Effect, screen: Screen) -> list[str]:
    """For each question, the value that gained most and the one that lost most."""
    lines = screen.wrap(f"{effect.rule}: {effect.coverage}", "", "    ", "accent")
    for comparison in effect.comparisons[:_MOST_QUESTIONS]:
        shifts = sorted(_shifts(comparison), key=lambda shift: shift[1] - shift[2])
        ends = [shifts[0], shifts[-1]] if len(shifts) > 1 else shifts
        lines.append(f"  {screen.text(comparison.expression)}")
        lines += [screen.text("    {}: {} → {} ({})".format(*_cells(shift))) for shift in ends]
    return lines


def _question_blocks(comparisons: Sequence[Comparison]) -> list[Paragraph]:
    """A table for each field of a record, with the rows of every swept value."""
    sides = [
        Result({"ruleset": side}, odds.given, odds) for each in comparisons for side, odds in each._asdict().items()
    ]
    blocks: list[Paragraph] = []
    still, lacking = [], []
    for field, part in by_field(sides, View()):
        before, after = (answered(each for each in part if each.side == side) for side in Comparison._fields)
        pairs = [*map(Comparison, before, after)]
        if len(pairs) < len(comparisons):
            lacking.append(field)
        elif field and not any(pair.distance for pair in pairs):
            still.append(field)
        else:
            blocks.append(_question_table(pairs, field or "value"))
    notes = {"No move in": still, "Only one side gives": lacking}
    blocks += [f"{start} {listed(fields)}." for start, fields in notes.items() if fields]
    return [comparisons[0].expression, *blocks, *caveats(answered(sides))]


def _question_table(comparisons: Sequence[Comparison], heading: str) -> TextTable:
    rows, notes, swept = [], [], list(comparisons[0].given)
    for comparison in comparisons:
        shifts, given = _shifts(comparison), [result_text(value) for value in comparison.given.values()]
        where = f"{given_text(comparison.given)}: " if swept else ""
        if len(shifts) > _MOST_ROWS:
            notes.append(f"{where}the {_MOST_ROWS} biggest moves of {len(shifts):,} are shown. --json has them all.")
            ranked = sorted(range(len(shifts)), key=lambda at: -abs(shifts[at][2] - shifts[at][1]))
            shifts = [shifts[at] for at in sorted(ranked[:_MOST_ROWS])]
        rows += [[*given, *_cells(shift)] for shift in shifts]
        before, after = comparison.before.mean, comparison.after.mean
        if before is not None and after is not None:
            notes.append(f"{where}mean {decimal_text(before)} → {decimal_text(after)}")
    return TextTable([*swept, heading, *_MOVES], rows, heads=len(swept) + 1, notes=notes)


def _shifts(comparison: Comparison) -> list[ShiftRow]:
    """The chance of false says nothing that the chance of true does not."""
    if is_yes_or_no(comparison):
        return [(True, comparison.before.get(True, Fraction(0)), comparison.after.get(True, Fraction(0)))]
    return comparison.shifts


def _cells(shift: ShiftRow) -> list[str]:
    value, before, after = shift
    move = percent(abs(after - before)).removesuffix("%")
    return [result_text(value), percent(before), percent(after), "+" * (after > before) + "-" * (after < before) + move]
