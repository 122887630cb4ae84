import ast
import re
from pathlib import Path
from random import Random
from typing import get_args

import pytest

import dicewright
from cases import LANTERN, cases_in, check_problem, write_rules
from dicewright.core import limits
from dicewright.core.codes import Code
from programs import Writer

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@cases_in(HERE / "problems.yaml")
def test_one_problem(case, folder):
    write_rules(case)
    (problem,) = dicewright.validate("mine.yaml")
    check_problem(problem, case)
    if case.get("replay"):
        options = re.search(r"options=(\{.*?\})", problem.hint)
        Path("party.yaml").write_text("format: 1\nruleset: mine.yaml\ncharacters: {Ana: {}, Bo: {}}")
        game = dicewright.open_game("party.yaml", options=options and ast.literal_eval(options[1]))
        with pytest.raises(dicewright.DicewrightError) as caught:
            eval(problem.hint.split("use: ")[1], {"roll": game.roll})
        assert [(each.code, each.line) for each in caught.value.problems] == [(problem.code, problem.line)]


@cases_in(HERE / "clean.yaml")
def test_no_false_alarm(case, folder):
    write_rules(case)
    assert dicewright.validate("mine.yaml") == []


def test_what_was_only_sampled_is_said(folder):
    write_rules({"alone": "rules: {r: {params: {x: int}, result: 1 / (x * x + 1)}, s: {result: 1 / 1d6}}"})
    report = dicewright.validate("mine.yaml")
    assert report == []
    assert [note.split(":")[0] for note in report.unproved] == ["r"]


def test_a_fault_in_a_base_is_reported_there(folder):
    write_rules({"rules": "rules: {r: {result: nope}}"})
    Path("lantern.yaml").write_text(LANTERN.read_text().replace("natural + stat", "natural + stta"))
    assert {(problem.file, problem.line) for problem in dicewright.validate("mine.yaml")} == {
        ("lantern.yaml", 34),
        ("mine.yaml", 3),
    }


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("7-9", "7–9").replace('"{who} is down."', "“{who} is down.”").encode("cp1252"),
        lambda text: text.replace("-1..3", "−1..3").replace("level - grit", "level\xa0–\xa0grit").encode("utf-8-sig"),
        lambda text: (
            text.replace("== fine", "== FINE").replace("false", "False").replace("or below", "Or Below").encode()
        ),
    ],
)
def test_a_file_as_people_save_it(resave, folder):
    Path("mine.yaml").write_bytes(resave(LANTERN.read_text()))
    assert dicewright.validate("mine.yaml") == []
    assert dicewright.load("mine.yaml").roll("wounds(move(-1).level, long_spear)", dice=[4, 4]).value == 3


def misspellings(text):
    """Places that must be spelled just so: the format's own keys, and the names that are called or read."""
    keys = r"(?m)^ *(?:- )?(params|result|when|then|require|after|type|default|expect|triggers|fields|cases):"
    code = r"(?m)^ +(?:- )?(?:result|when|require|until|total): [^\"'\n>]*?\b([a-z_]{4,})(?=[(.]|$)|- \w+ = (\w{4,})\("
    return [match.span(match.lastindex) for pattern in (keys, code) for match in re.finditer(pattern, text)]


@pytest.mark.parametrize("name", dicewright.bundled())
def test_a_misspelling_is_reported_on_its_line(name, folder):
    text = (ROOT / "rulesets" / f"{name}.yaml").read_text(encoding="utf-8")
    text = re.sub(r"(?m)^( *)examples:\n(\1 .*\n)+", "", text)  # loading does not read them
    for start, end in Random(name).sample(misspellings(text), 8):
        Path("mine.yaml").write_text(f"{text[: end - 1]}q{text[end - 1 :]}", encoding="utf-8")
        with pytest.raises(dicewright.DicewrightError) as caught:
            dicewright.load("mine.yaml")
        assert [problem.line for problem in caught.value.problems] == [text.count("\n", 0, start) + 1], caught.value


PIECES = [
    *"()[]{},;:.\"'!=<>+-*/%#\n\t &|~",
    "d",
    "kh",
    " if ",
    " for ",
    " in ",
    "none",
    "0",
    "999999",
    "é",
    "- ",
    "  ",
]


def damaged(text, random):
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(text) + 1)
        borrowed = random.choice(re.findall(r"\w+|\S+", text) or [""])
        text = (
            text[:start] + random.choice([*PIECES, *["", borrowed] * 12]) + text[start + random.choice([0, 1, 4, 9]) :]
        )
    return text


def test_damaged_expressions_raise_nothing_else():
    outcomes = set()
    for seed in range(600):
        text = damaged(Writer(random := Random(seed), endless_dice=False).script(), random)
        try:
            outcomes.add(bool(dicewright.roll(text, seed=seed, explain=True).to_json()))
        except dicewright.DicewrightError as error:
            outcomes.add(error.problems[0].code)
    assert {True, "syntax", "unknown-name"} <= outcomes


def test_damaged_files_raise_nothing_else(folder):
    party = "format: 1\nruleset: lantern.yaml\noptions: {grit: 2}\ncharacters:\n  Ana:\n    stats: {Wit: 1}\n  Bo: {}\n"
    write_rules({})
    found = set()
    for seed in range(120):
        Path("mine.yaml").write_text(damaged(party if seed % 3 == 0 else LANTERN.read_text(), Random(seed)))
        found |= {problem.code for problem in dicewright.validate("mine.yaml")}
    assert {"yaml", "unknown-key", "unknown-name", "syntax"} <= found


def test_the_manual_lists_every_code_and_no_other():
    manual = (ROOT / "docs/validation.md").read_text(encoding="utf-8")
    assert set(re.findall(r"(?m)^\| `([a-z-]+)` \|", manual)) == set(get_args(Code))


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    stated = {name: int(figure.replace(",", "")) for figure, name in re.findall(r"\| ([\d,]+) \| `(\w+)` \|", manual)}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}
