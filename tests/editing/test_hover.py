import random
import re
from fractions import Fraction
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

from dicewright.core.pmf import Pmf
from dicewright.core.text import Text
from dicewright.editing.extents import Extent
from dicewright.editing.hover import as_markdown, as_plain_text, hover
from dicewright.editing.hover.contents import Hover, HoverOdds, OddsRow
from dicewright.editing.hover.odds_rows import MOST_ROWS, rows_of
from dicewright.editing.project import Project
from marked_files import MAIN, marked

DATA = yaml.safe_load((Path(__file__).parent / "hovers.yaml").read_text(encoding="utf-8"))
RULESETS = sorted((Path(__file__).parents[2] / "rulesets").glob("*.yaml"))
HEADERS = {
    "whole": "",
    "text": "format: 1\nname: t\n",
    "house": "format: 1\nextends: base.yaml\n",
    "game": "format: 1\nruleset: base.yaml\n",
}
NO_HURRY = 60


def case_of(text, sort="text"):
    return marked({MAIN: HEADERS[sort] + text, "base.yaml": DATA["base"]})


@pytest.mark.parametrize("name", DATA["cases"])
def test_hover(name):
    case = DATA["cases"][name]
    [sort] = HEADERS.keys() & case.keys()
    project, path, offset = case_of(case[sort], sort)
    found = hover(project, path, offset, NO_HURRY)
    if case.get("nothing"):
        assert found is None
        return
    text = as_plain_text(found)
    assert found.extent.start <= offset <= found.extent.end
    assert [each for each in case.get("says", ()) if each not in text] == [], text
    assert [each for each in case.get("lacks", ()) if each in text] == [], text
    if odds := case.get("odds"):
        assert found.odds[:3] == (odds["of"], odds.get("given", []), odds.get("mean"))
        assert [row[:2] for row in found.odds.rows] == [(str(value), chance) for value, chance in odds["rows"].items()]


def test_odds_that_are_late_are_skipped_and_asked_again():
    place = case_of("rules: {‸r: {doc: Rolls., result: 2d6}}")
    late = hover(*place, seconds=-1)
    assert (late.doc, late.odds) == ("Rolls.", None)
    assert hover(*place, NO_HURRY).odds.mean == "7"
    assert hover(*place, seconds=-1).odds.mean == "7"


@pytest.mark.parametrize(
    ("text", "old", "new", "mean"),
    [
        ("rules:\n  r:\n    result: ‸2d6\n", "2d6", "2d66", None),
        ("rules:\n  r:\n    result: ‸2d6", "2d6", "2d6!", None),
        ("rules:\n  r:\n    result: ‸2d6\n", "2d6", "12d6", None),
        ("rules:\n  r:\n    result: d2 ‸+ 1\n", "1\n\0", "1\n      * 3\n", None),
        ("rules:\n  ‸r:\n    result: 2d6\n", "2d6", "3d6", None),
        ("rules:\n  r: {result: ‸s()}\n  s: {result: 2d6}\n", "2d6", "3d6", None),
        ("rules:\n  r: {result: ‸2d6}\n  s: {result: 77}\n", "77", "78", "7"),
    ],
)
def test_no_odds_are_given_of_what_may_have_changed(text, old, new, mean):
    project, path, offset = case_of(text)
    assert hover(project, path, offset, NO_HURRY).odds
    project.put(path, (project.text(path) + "\0").replace(old, new).rstrip("\0"))
    found = hover(project, path, offset, NO_HURRY)
    assert (found.odds.mean if found and found.odds else None) == mean


def test_a_change_to_the_base_is_not_missed():
    project, path, offset = case_of("options: {stamina: 3}\nrules: {r: {result: ‸tire()}}", "house")
    option = project.text(path).index("stamina")
    assert (hover(project, path, offset, NO_HURRY).odds.mean, hover(project, path, option).base) == ("4.5", "4")
    project.put("base.yaml", DATA["base"].replace("default: 4", "default: 5").replace("d2 + stamina", "d4 + stamina"))
    assert (hover(project, path, offset, NO_HURRY).odds, hover(project, path, option).base) == (None, "5")
    project.analysis(path)
    assert hover(project, path, offset, NO_HURRY).odds.mean == "5.5"


def test_bases_of_one_name_in_two_folders_are_told_apart():
    house = HEADERS["house"] + "options: {stamina: 3}"
    bases = {"a/base.yaml": DATA["base"], "b/base.yaml": DATA["base"].replace("default: 4", "default: 5")}
    project = Project({"a/house.yaml": house, "b/house.yaml": house, **bases})
    assert [hover(project, f"{folder}/house.yaml", house.index("stamina")).base for folder in "ab"] == ["4", "5"]


def test_a_file_that_is_not_ours_has_none():
    assert hover(*marked("jobs:\n  ‸doc: 2d6\n")) is None


def test_every_row_has_the_chance_of_the_values_that_it_names():
    dice = random.Random(15)
    for _ in range(300):
        reach, step = dice.choice((15, 40, 1000, 10**9)), dice.choice((1, 1, 1, Fraction(1, 7)))
        values = [dice.randint(-reach, reach) * step for _ in range(dice.randint(1, 60))]
        weights = {int(each) if each == int(each) else each: dice.choice((1, 2, 50, 5000)) for each in values}
        total = sum(weights.values())
        rows = rows_of(Pmf(weights, total))
        assert len(rows) <= MOST_ROWS and sum(row.chance for row in rows) == pytest.approx(1)
        for label, _, chance in rows:
            ends = [Fraction(each) for each in re.findall(r"[-0-9/]+", label)]
            low, high = min(weights) if "less" in label else ends[0], max(weights) if "more" in label else ends[-1]
            assert chance == sum(weight for value, weight in weights.items() if low <= value <= high) / total


def test_unlikely_words_are_counted_together():
    rows = rows_of(Pmf({Text(f"w{n:02}"): n for n in range(1, 21)}, 210))
    assert [row.value for row in rows] == [*(f"w{n}" for n in range(10, 21)), "9 others"]
    assert rows[-1].chance == 45 / 210


@pytest.mark.parametrize(
    "text",
    [
        "[a](http://x.example) ![b](y.png)",
        "<img src=x> <b>bold</b> &amp; <http://x.example>",
        "# Big",
        "1. one",
        "- item",
        "> quote",
        "---",
        "*a* _b_ **c** ~~d~~ snake_case",
        "`code` ``` and ` \\",
        "[ref]: http://x.example",
        "a\n\n    b\n```\n<hr>",
    ],
)
def test_an_authors_text_stays_text(text):
    odds = HoverOdds(text, [text], None, [OddsRow(text, "100%", 1.0)], [])
    found = Hover(Extent("", 0, 0), text, f"row of {text}", text, ((text, text),), odds, text, text, text)
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(as_markdown(found))
    inline = [part for block in blocks for part in block.children or ()]
    assert [each.type for each in blocks].count("list_item_open") == 1
    assert {each.type.split("_")[0] for each in blocks} == {"fence", "paragraph", "inline", "bullet", "list"}
    assert {each.type for each in inline} <= {"text", "code_inline", "strong_open", "strong_close"}
    assert [each.type for each in inline].count("strong_open") == 2
    assert "".join(each.content for each in inline).count(" ".join(text.split())) >= 8


@pytest.mark.parametrize("ruleset", RULESETS, ids=lambda path: path.stem)
def test_the_bundled_rules_that_roll_have_odds(ruleset):
    project = Project({MAIN: ruleset.read_text(encoding="utf-8")})
    routines = project.analysis(MAIN).rules.routines.values()
    rules = [each for each in routines if each.role == "rule" and each.rolls and not each.is_helper]
    assert rules and [each.name for each in rules if not hover(project, MAIN, each.span.start, NO_HURRY).odds] == []


def test_any_offset_of_a_damaged_file_is_answered():
    dice, answered = random.Random(15), 0
    for _ in range(25):
        text, at = DATA["base"], dice.randrange(25, len(DATA["base"]))
        text = text[:at] + dice.choice(["", "{", "[", '"', ": ", "\n", "(", "*a"]) + text[at + dice.randrange(4) :]
        project = Project({MAIN: text})
        for offset in (-1, len(text), len(text) + 1, *dice.sample(range(len(text)), 60)):
            if found := hover(project, MAIN, offset, NO_HURRY):
                answered += 1
                assert found.extent.start <= offset <= found.extent.end and as_markdown(found)
    assert answered > 300
