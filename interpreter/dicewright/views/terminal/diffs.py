"""What changed between two rulesets, and how far it moved the odds."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from dicewright.api.diffs import Comparison, Diff, Effect
from dicewright.core.chances import decimal_text, percent
from dicewright.core.wording import listed
from dicewright.views.changes import MOST_CASES, MOVE_HEADINGS, CasesTable, cases_table, is_fixed, points, was_and_now
from dicewright.views.terminal.notes import caveats
from dicewright.views.terminal.outcomes import Result, View, answered, by_field, is_yes_or_no
from dicewright.views.terminal.screen import Screen
from dicewright.views.terminal.tables import Paragraph, TextTable, paragraphs, text_lines
from dicewright.views.terminal.values import given_text, result_text

_MOST_ROWS = 40
_MOST_QUESTIONS = 3
_MOST_TABLES = 4
_MOST_NAMED = 8

ShiftRow = tuple[Any, Fraction, Fraction]


def diff_lines(diff: Diff, screen: Screen, everything: bool = False) -> list[str]:
    heading = screen.text(f"{diff.before} → {diff.after}", "bold")
    if diff.comparisons:
        return paragraphs([[heading], text_lines(_question_blocks(diff.comparisons), screen)])
    if not diff.edits:
        return paragraphs([[heading], ["The two have the same rules."]])
    opening = [heading, *(line for words in (diff.title, diff.doc) if words for line in screen.wrap(words))]
    edits = _list_lines("What changed", [edit.text for edit in diff.edits], screen)
    everyday = diff.everyday if everything else diff.everyday[:_MOST_TABLES]
    tables = [_cases_lines(cases_table(cases, None if everything else MOST_CASES), screen) for cases in everyday]
    examples = _list_lines("Examples that now come out differently", [each.message for each in diff.examples], screen)
    if everything:
        return paragraphs([opening, edits, *tables, *_extremes(diff, screen), examples])
    return paragraphs([opening, edits, *tables, examples, _beyond_lines(diff, screen)])


def _list_lines(heading: str, items: Sequence[str], screen: Screen) -> list[str]:
    lines = [line for item in items for line in screen.wrap(item, "  - ")]
    return [screen.text(heading, "bold"), *lines] if lines else []


def _cases_lines(table: CasesTable, screen: Screen) -> list[str]:
    title = table.rule + table.subject
    if table.header:
        return text_lines([TextTable(table.header, table.rows, title, notes=table.notes)], screen)
    lines = [line for row in table.rows for line in screen.wrap(": ".join(filter(None, row)), "  ", "    ")]
    return [*screen.wrap(title, style="accent"), *lines, *(line for note in table.notes for line in screen.wrap(note))]


def _beyond_lines(diff: Diff, screen: Screen) -> list[str]:
    """What the everyday cases leave out."""
    shown = {cases.rule for cases in diff.everyday[:_MOST_TABLES]}
    others = [name for name in diff.reached if name not in shown]
    sentences = []
    if not diff.reached:
        sentences.append(_no_reach(diff))
    elif not diff.everyday:
        sentences.append("No everyday case moves, of those that need no character sheet.")
    if others and len(others) <= _MOST_NAMED:
        sentences.append(f"The change {'also ' * bool(shown)}reaches {listed(others, 'and')}.")
    elif others:
        sentences.append(f"The change reaches {'other' if shown else 'many'} rules and actions{' too' * bool(shown)}.")
    if diff.reached or diff.examples:
        sentences.append("Add --all for the extremes.")
    return screen.wrap(" ".join(sentences))


def _no_reach(diff: Diff) -> str:
    only_words = all(edit.kind in ("renamed", "reworded") for edit in diff.edits)
    return "No odds move." if only_words else "No result moves in the rules and actions that both have."


def _extremes(diff: Diff, screen: Screen) -> list[list[str]]:
    moved = [_effect_lines(effect, screen) for effect in diff.effects if effect.comparisons]
    heading = [screen.text("Where the odds moved most, in percentage points", "bold")] if moved else []
    still: dict[str, list[str]] = {}
    for effect in (effect for effect in diff.effects if not effect.comparisons):
        still.setdefault(effect.coverage, []).append(effect.rule)
    notes = [f"{listed(rules, 'and', len(rules))}: {coverage}" for coverage, rules in still.items()]
    return [
        heading,
        *moved,
        _list_lines("Also reached by the change", notes, screen) if diff.effects else [_no_reach(diff)],
    ]


def _effect_lines(effect: Effect, screen: Screen) -> list[str]:
    """For each question, the value that gained most and the one that lost most."""
    lines = screen.wrap(f"{effect.rule}: {effect.coverage}", "", "    ", "accent")
    for comparison in effect.comparisons[:_MOST_QUESTIONS]:
        if is_fixed(comparison):
            lines += screen.wrap(f"{comparison.expression}: {was_and_now(comparison)}", "  ", "    ")
            continue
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
    return [comparisons[0].expression, *blocks, *caveats(answered(sides), View().switches)]


def _question_table(comparisons: Sequence[Comparison], heading: str) -> Paragraph:
    rows, notes, swept = [], [], list(comparisons[0].given)
    if all(map(is_fixed, comparisons)):
        if not swept:
            return f"{heading}: {was_and_now(comparisons[0])}".removeprefix("value: ")
        rows = [[*map(result_text, (*each.given.values(), *each.before, *each.after))] for each in comparisons]
        return TextTable([*swept, "was", "now"], rows, "" if heading == "value" else heading, len(swept))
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
    return TextTable([*swept, heading, *MOVE_HEADINGS], rows, heads=len(swept) + 1, notes=notes)


def _shifts(comparison: Comparison) -> list[ShiftRow]:
    """The chance of false says nothing that the chance of true does not."""
    if is_yes_or_no(comparison):
        return [(True, comparison.before.get(True, Fraction(0)), comparison.after.get(True, Fraction(0)))]
    return comparison.shifts


def _cells(shift: ShiftRow) -> list[str]:
    value, before, after = shift
    return [result_text(value), percent(before), percent(after), points(after - before)]
