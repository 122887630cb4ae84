"""Applying a problem's fix, or doing as its hint says, mends the file and gives the meaning that was intended."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import dicewright
from cases import LANTERN, cases_in
from dicewright.core.catalogue.yaml_edits import as_scalar, quoted
from dicewright.core.spans import Source
from dicewright.loading.reader import parse_yaml

HERE = Path(__file__).parent
HOUSE_RULE = "format: 1  # 😀\nextends: lantern.yaml\n"
newlines = pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])


@pytest.fixture(autouse=True)
def base(folder):
    shutil.copy(LANTERN, "lantern.yaml")


def errors(text):
    Path("mine.yaml").write_bytes(text.encode())
    try:
        dicewright.load("mine.yaml")
    except dicewright.DicewrightError as error:
        return error.problems
    return []


def only_problem(text):
    (problem,) = errors(text) or dicewright.validate("mine.yaml")
    return problem


def applied(fix, text):
    assert fix.file == "mine.yaml"
    starts = [0, *(end.end() for end in re.finditer("\n", text))]
    start, end = starts[fix.line - 1] + fix.column - 1, starts[fix.end_line - 1] + fix.end_column - 1
    return text[:start] + fix.replacement + text[end:]


@newlines
@cases_in(HERE / "fixes.yaml")
def test_fixes(case, newline):
    rights = [case["right"]] if isinstance(case["right"], str) else case["right"]
    wrong, *rights = (f"{HOUSE_RULE}{text}\n".replace("\n", newline) for text in (case["wrong"], *rights))
    problem = only_problem(wrong)
    assert [applied(fix, wrong) for fix in problem.fixes] == rights
    for right in rights[: case.get("loads")]:
        assert errors(right) == []
    if "hint" in case:
        assert case["hint"] in problem.hint
        assert case["hint"] in rights[0]


@cases_in(HERE / "hints.yaml")
def test_examples_in_hints(case):
    hint = only_problem(HOUSE_RULE + case["wrong"]).hint
    for text in case["says"]:
        assert text in hint
        assert errors(HOUSE_RULE + case["follow"] % text) == []
        if "roll" in case:
            assert dicewright.load("mine.yaml").roll(case["roll"]).value == case["value"]


@pytest.mark.parametrize(
    "text",
    [
        "doc: Note: " + "word " * 1000,
        "types:\n  t: {fields: {a: int, b: int}\n  u: int",
        'types: {t: {type: text, default: "a, doc: d}}',
        "ladders: {l: {A: 1-10, B: 3-4}}",
        "types: {t: [&x a, b, *x]}",
        "rules: {r: {result: x = d6; x + x}}",
    ],
    ids=lambda text: text[:30],
)
def test_no_fix_where_the_edit_is_unclear(text):
    assert only_problem(HOUSE_RULE + text).fixes == ()


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]) | st.sampled_from("\"'\\ #:,{}\t\n"), max_size=12))
def test_quoting_keeps_any_text(text):
    for spelt in (quoted(text), as_scalar(text)):
        written = f"a: {spelt}\nb: [{spelt}]"
        assert yaml.load(written, yaml.BaseLoader) == {"a": text, "b": [text]}
        assert parse_yaml(Source("f", written))[0].get("a").text == text


# ---- Slips made at random in a whole ruleset


def swap_letters(match):
    word = match[0]
    return word[0] + word[2] + word[1] + word[3:]


SLIPS = {  # where a slip can be made, and what is written there instead
    "tight colon": (r"(?<=[a-z]): (?=\S)(?!a lantern)", lambda match: ":"),
    "tight dash": (r"(?<=  )- (?!who)", lambda match: "-"),
    "tab": (r"(?m)^(?:    )+(?=[a-z-])", lambda match: match[0].replace("    ", "\t")),
    "no quotes": (r'(?<=: )"([^"\n]*)"', lambda match: match[1]),
    "unclosed quote": (r'(?m)(?<=\.)"$', lambda match: ""),
    "missing comma": (r"(?<=[\w\]]),(?= (?:default|level|per|hands):)", lambda match: ""),
    "misspelt key": (
        r"\b(?:params|default|result|fields|options|triggers|after|expect|columns|range|otherwise)(?=:)",
        swap_letters,
    ),
    "misspelt type": (r"(?<=: )(?:character|condition|weapons|text)(?=[,}])", swap_letters),
    "misspelt choice": (r"(?<=default: )(?:knife|fine)", swap_letters),
    "backwards range": (r"(-?\d)\.\.(\d)", lambda match: f"{match[2]}..{match[1]}"),
    "gap": (r"(?<=range: )(?:7|10)", lambda match: str(int(match[0]) + 1)),
    "overlap": (r"(?<=range: )(?:7|10)", lambda match: str(int(match[0]) - 1)),
}


def with_emoji(text):
    """The ruleset with emoji ahead of many of the places where slips are made."""
    text = re.sub(r"\{(?=type: .*default: [^,]*$|range:)", "{source: 🎲😀, ", text, flags=re.M)
    return text.replace("title: Lantern", 'title: "🏮 Note: a lantern"').replace(" is down.", " is 💀.")


@newlines
@pytest.mark.parametrize("slip", SLIPS)
def test_a_fix_undoes_a_slip(slip, newline):
    intended = with_emoji(LANTERN.read_text(encoding="utf-8"))
    meaning = yaml.load(intended, yaml.BaseLoader)
    pattern, mistake = SLIPS[slip]
    places = list(re.finditer(pattern, intended))
    assert places
    for place in Random(slip + newline).sample(places, min(len(places), 8)):
        wrong = (intended[: place.start()] + mistake(place) + intended[place.end() :]).replace("\n", newline)
        problems = errors(wrong)
        fixes = [problem.fixes[0] for problem in problems if problem.fixes]
        mended = applied(fixes[0], wrong) if fixes else wrong  # between braces, `key:{` needs no space
        assert yaml.load(mended, yaml.BaseLoader) == meaning, (place, problems)
        assert errors(mended) == []
