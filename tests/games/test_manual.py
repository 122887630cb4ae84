"""The manual's tables: they are complete, and their examples give what they say."""

import re
from pathlib import Path

import pytest

import dicewright
from dicewright.checking.calls import special_forms
from dicewright.language.dice.modifiers import MODIFIERS
from dicewright.language.functions import FUNCTIONS, RESERVED
from dicewright.loading.ranges import read_range
from fixes import fixed, problems_of

DOCS = Path(__file__).parents[2] / "docs"


def rows(page, column):
    """The rows of a page's tables that have this column, each as its cells by their headings."""
    found = []
    for table in re.findall(r"(?:^\|.*\n)+", (DOCS / page).read_text(encoding="utf-8"), re.M):
        headings, _, *lines = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
        found += [dict(zip(headings, line, strict=True)) for line in lines if column in headings]
    assert found
    return found


def code(cell):
    return re.findall(r"`([^`]+)`", cell)


@pytest.mark.parametrize(
    "row", [row for row in rows("language.md", "Gives") if row["Example"]], ids=lambda row: row["Example"]
)
def test_example_gives_its_value(row):
    (example,), (value,) = code(row["Example"]), code(row["Gives"])
    assert repr(dicewright.roll(example, dice=row.get("Dice")).value) == repr(dicewright.roll(value).value)


def test_every_function_is_listed_and_starred_unless_reserved():
    cells = " ".join(row["Function"] for row in rows("language.md", "Function"))
    starred = {name: bool(star) for name, star in re.findall(r"`(\w+)\([^`]*`( \*)?", cells)}
    assert starred == {name: name not in RESERVED for name in FUNCTIONS.keys() | special_forms().keys()}


def test_every_modifier_is_listed():
    assert {name for row in rows("language.md", "Modifier") for name in code(row["Modifier"])} == set(MODIFIERS)


@pytest.mark.parametrize("row", rows("language.md", "Refused"), ids=lambda row: row["Refused"])
def test_ambiguous_form_is_refused_with_its_rewrites(row):
    for form in code(row["Refused"]):
        (problem,) = problems_of(form)
        assert problem.code == "ambiguous-dice"
        assert [fix.replacement for fix in problem.fixes] == code(row["Write one of"])
    for rewrite in code(row["Write one of"]):
        assert not dicewright.roll(rewrite, seed=1).warnings


@pytest.mark.parametrize("row", rows("language.md", "Warned of"), ids=lambda row: row["Warned of"])
def test_warning_gives_both_spellings(row):
    form, ours, theirs = code("".join(row.values()))
    (warning,) = problems_of(form)
    assert warning.code == "other-meaning"
    assert [warning.fixes[0].replacement, warning.fixes[-1].replacement] == [ours, theirs]
    assert problems_of(ours) == problems_of(theirs) == []
    assert odds_of(form) == odds_of(ours) != odds_of(theirs)


def odds_of(text):
    """None if it is refused."""
    try:
        return {repr(value): chance for value, chance in dicewright.odds(text, depth=2).items()}
    except dicewright.DicewrightError as error:
        assert error.problems[0].code != "too-large"
        return None


def translations():
    for row in rows("other-rollers.md", "Dicewright"):
        roller, cell = next(iter(row.items()))
        for theirs, ours in zip(code(cell), code(row["Dicewright"]), strict=True):
            yield pytest.param(theirs, ours, "**" in cell.replace(theirs, ""), "†" in cell, id=f"{roller}: {theirs}")


@pytest.mark.parametrize(("theirs", "ours", "is_bold", "warns"), list(translations()))
def test_foreign_notation_is_what_its_row_says(theirs, ours, is_bold, warns):
    assert not dicewright.roll(ours, seed=1).warnings
    problems = problems_of(theirs)
    assert any(problem.code == "other-meaning" for problem in problems) == warns
    if theirs == ours:
        assert not is_bold
        return
    meant, here = odds_of(ours), odds_of(theirs)
    assert (here not in (None, meant)) == is_bold
    # Of the fixes that leave nothing else to mend, one is the translation.
    mended = [fixed(theirs, fix) for problem in problems for fix in problem.fixes]
    whole = [text for text in mended if not problems_of(text)]
    assert not whole or ours in whole or meant in map(odds_of, whole)


def test_spellings_of_a_range_agree():
    for row in rows("rulesets.md", "Range"):
        bounds = {read_range(text.strip('"')) for text in code(row["Range"] + row["Also written"])}
        assert len(bounds) == 1
        assert None not in bounds
