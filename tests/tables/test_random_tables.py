from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dicewright
from cases import cases_in, run_case
from dicewright.views.book import book

EXAMPLE = Path(__file__).parents[2] / "examples/mechanics/random-tables.yaml"


def workspace(table, **others):
    return dicewright.Workspace({"r.yaml": f"format: 1\nrandom_tables:\n  t: {table}\n"} | others)


@cases_in(Path(__file__).with_name("rows.yaml"))
def test_case(case, folder):
    run_case(case)


@given(st.lists(st.sampled_from([2, 3, 6]), min_size=1, max_size=3), st.sampled_from("+-*"), st.data())
def test_a_table_is_whole_just_when_every_roll_has_a_row(sides, sign, data):
    rolls = Counter(eval(sign.join(map(str, faces))) for faces in product(*(range(1, n + 1) for n in sides)))
    left_out = data.draw(st.sets(st.sampled_from(sorted(rolls)), max_size=1))
    rows = {total: f"r{total % 3}" for total in [*rolls, 999] if total not in left_out}
    files = workspace({"roll": f" {sign} ".join(f"d{n}" for n in sides), "rows": rows})
    assert [problem.code for problem in files.validate("r.yaml")] == ["ladder-gap"] * len(left_out)
    if not left_out:
        expected = Counter()
        for total, ways in rolls.items():
            expected[rows[total]] += Fraction(ways, rolls.total())
        assert dict(files.load("r.yaml").odds("t()")) == expected


def test_a_long_table_gives_each_row_its_own_text():
    forms = ["{n} rats", "1d2 of {n}", "{n} and {{d2}}", "{{d2}} or {{d2 + 2}}, {n}", "{{{{{n} {{d2}}", "1d2+{n}"]
    rules = workspace([forms[n % 6].format(n=n) for n in range(600)]).load("r.yaml")
    for n in range(600):
        expected = [f"{n} rats", f"2 of {n}", f"{n} and 2", f"2 or 4, {n}", f"{{{n} 2", n + 2][n % 6]
        assert rules.roll(f"t({n + 1})", dice=[2] * forms[n % 6].count("d2")).value == expected


def test_rolling_twice_more():
    odds = workspace("{rows: {1-5: 1, 6: '{t() + t()}'}}").load("r.yaml").odds("t()")
    assert [odds[1], odds[2]] == pytest.approx([5 / 6, 25 / 216], abs=1e-5)


@pytest.mark.parametrize(
    ("table", "code", "words"),
    [
        ("{roll: 'max(d6, d6) + 1', rows: {2-6: a}}", "off-the-ladder", "covers 7"),
        ("{rows: {11-65: a, 66: '{6 / (d2 - 1)}'}}", "division-by-zero", "t("),
        ("{roll: d66, rows: {1-10: a, 11-66: b}}", "unused-rung", "d(66)"),
        ("[1d4 +1 arrows]", "other-meaning", "{1d4} +1"),
    ],
)
def test_validation_finds(table, code, words):
    (problem,) = workspace(table).validate("r.yaml")
    assert problem.code == code
    assert words in str(problem)


@pytest.mark.parametrize(
    "table",
    [
        "{rows: {1-2: a, 5-6: b}}",
        "{rows: {1-4: a, 4-6: b}}",
        "{roll: d8, rows: {1-4: a, 5-6: b}}",
        "[1d4 +1 arrows]",
        "[{number: 1}, {number: 2}, {numbr: 3}]",
    ],
)
def test_the_fix_mends_the_table(table):
    files = workspace(table)
    ((fix,),) = (problem.fixes for problem in files.validate("r.yaml"))
    lines = files.files["r.yaml"].split("\n")
    lines[2] = lines[2][: fix.column - 1] + fix.replacement + lines[2][fix.end_column - 1 :]
    files.files["r.yaml"] = "\n".join(lines)
    assert list(files.validate("r.yaml")) == []


def test_diff_names_the_row_and_follows_it_into_rules():
    files = workspace("[a, b]\nrules: {r: {result: t() == a}}")
    files.files["h.yaml"] = "format: 1\nextends: r.yaml\nrandom_tables: {t: {rows: {2: a}}}"
    found = files.diff("r.yaml", "h.yaml")
    assert [edit.text for edit in found.edits] == ['in the random table "t", row 2 is now a (was b)']
    moved = {each.expression: each.distance for effect in found.effects for each in effect.comparisons}
    assert moved == {"t()": Fraction(1, 2), "r()": Fraction(1, 2)}


def test_the_example_is_clean():
    assert list(dicewright.validate(EXAMPLE)) == []


def test_the_book_prints_tables_loops_and_choices(folder):
    result = "if choose([true, false], ask='Go?') then t() else n"
    rule = {"do": ["n = 0", {"until": "n > 2", "do": ["n += d2"]}], "result": result}
    book(workspace(f"{{rows: {{1-3: <Fog>, 4: 2d4 rats}}}}\nrules: {{r: {rule}}}").load("r.yaml"), "book.html")
    page = Path("book.html").read_text(encoding="utf-8")
    for text in (
        '<th scope="col">d4</th>',
        '<th scope="row">1-3</th><td>&lt;Fog&gt;</td>',
        "75.0%",
        'a roll on <a href="#random-tables-t">t</a>',
        "Again and again, until <var>n</var> is more than 2, add <b>1d2</b> to <var>n</var>.",
        "the player’s choice of yes or no, when asked “Go?”",
    ):
        assert text in page
