"""Changes made in grids, as the page asks for them."""

import base64
import random
import re
from pathlib import Path

import pytest

import dicewright
from page_calls import Page, Refused

MINE = "mine.yaml"
FERRY = """\
# A game of river crossings
format: 1
options:
  stamina: {type: 1..9, default: 4}  # tiring
chapters:
  Boats:
    tables:
      boats:
        columns:
          speed: -1..2
          note: {type: text, default: plain}
        raft: {speed: -1}  # slow
        skiff: {speed: 2}
      winds: [north, south]
      prices: {rope: 2, lamp: 5}
    ladders:
      crossing:
        Swamped: 5 or below  # wet
        Rough:   6-8
        Smooth:  9+
      books: {2-6: Miss, 7-9: Hit, 10-12: Miss}
random_tables:
  road:
    rows:
      1-2: Nothing
      3, 4: 2d4 wolves  # grey
      5-6: Toll
  sky:
    rows: {11-26: Fog, 31-66: Sun}
  names: [Ada, Bo, Cy]
rules:
  steer: {result: crossing(2d6 + raft.speed).name == Smooth}
"""
HOUSE = "format: 1\nextends: ferry.yaml\n"


def change(page, rules, section, name, kind="set", **given):
    asked = {"kind": kind, "section": section, "name": name, **given}
    tuned = page.call("tuning.changing.change", rules=rules, path=MINE, asked=asked)
    for path, data in tuned["files"].items():
        page.write(path, base64.b64decode(data))
    return next(grid for grid in tuned["shown"]["grids"] if (grid["section"], grid["name"]) == (section, name))


def cells(grid):
    return [row["cells"] for row in grid["rows"]]


def edits(page, before):
    return [each.text for each in dicewright.Workspace(page.files).diff(before, MINE, effects=False).edits]


def cell(section, name, row, column, value):
    return {"section": section, "name": name, "row": row, "column": column, "value": value}


def does(kind, section, name, **given):
    return {"kind": kind, "section": section, "name": name, **given}


def paste(section, name, text, replaces=False):
    return does("paste", section, name, text=text, replaces=replaces)


# Each change, what it replaces in the ruleset's own text, and what a house rule says for it
CHANGES = [
    (cell("options", "stamina", 0, "", "6"), {"default: 4": "default: 6"}, "options:\n  stamina: 6\n"),
    (
        cell("tables", "boats", 0, "speed", "0"),
        {"{speed: -1}": "{speed: 0}"},
        "tables:\n  boats:\n    raft: {speed: 0}\n",
    ),
    (
        cell("tables", "boats", 1, "note", "a: [b] #1"),
        {"{speed: 2}": '{speed: 2, note: "a: [b] #1"}'},
        'tables:\n  boats:\n    skiff: {note: "a: [b] #1"}\n',
    ),
    (cell("tables", "boats", 0, "#name", "punt"), {"raft": "punt"}, "rename:\n  raft: punt\n"),
    (cell("tables", "winds", 1, "", "east"), {"south": "east"}, "tables:\n  winds: [north, east]\n"),
    (does("remove", "tables", "prices", row=0), {"rope: 2, ": ""}, "remove: [tables.prices.rope]\n"),
    (
        does("add", "tables", "prices", cells={"#name": "old map", "": "9"}),
        {"lamp: 5": "lamp: 5, old map: 9"},
        "tables:\n  prices:\n    old map: 9\n",
    ),
    (
        cell("ladders", "crossing", 1, "#range", "5-9"),
        {"5 or below": "4 or below", "6-8": "5-9", "9+": "10+"},
        "ladders:\n  crossing:\n    Swamped: {range: 4 or below}\n    Rough: {range: 5-9}\n    Smooth: {range: 10+}\n",
    ),
    (
        does("remove", "ladders", "crossing", row=1),
        {"5 or below": "8 or below", "        Rough:   6-8\n": ""},
        "remove: [ladders.crossing.Rough]\nladders:\n  crossing:\n    Swamped: {range: 8 or below}\n",
    ),
    (
        does("add", "ladders", "crossing", cells={"#name": "Swift", "#range": "12+"}),
        {"9+\n": "9-11\n        Swift: 12+\n"},
        "ladders:\n  crossing:\n    Smooth: {range: 9-11}\n    Swift: 12+\n",
    ),
    (
        cell("ladders", "books", 1, "#range", "6-9"),
        {"2-6: Miss, 7-9": "2-5: Miss, 6-9"},
        "remove: [ladders.books.2-6, ladders.books.7-9]\nladders:\n  books:\n    2-5: Miss\n    6-9: Hit\n",
    ),
    (
        cell("random_tables", "road", 1, "#range", "2-4"),
        {"1-2:": "1:", "3, 4:": "2-4:"},
        "random_tables:\n  road:\n    rows:\n      1: Nothing\n      2-4: 2d4 wolves\n",
    ),
    (
        cell("random_tables", "sky", 1, "#range", "41-66"),
        {"11-26: Fog, 31-66": "11-36: Fog, 41-66"},
        "remove: [random_tables.sky.rows.31-66]\n"
        "random_tables:\n  sky:\n    rows:\n      11-36: Fog\n      41-66: Sun\n",
    ),
    (
        cell("random_tables", "names", 1, "", "Di"),
        {"Bo, Cy": "Di, Cy"},
        "random_tables:\n  names:\n    rows:\n      2: Di\n",
    ),
    (
        does("remove", "random_tables", "names", row=0),
        {"Ada, ": ""},
        "random_tables:\n  names:\n    rows: [Bo, Cy]\n",
    ),
    *(
        (
            paste("tables", "boats", text),
            {"{speed: 2}\n": "{speed: 1}\n        barge: {speed: 0}\n"},
            "tables:\n  boats:\n    skiff: {speed: 1}\n    barge: {speed: 0}\n",
        )
        for text in ("skiff\t1\nbarge\t0\n", "Boat,Note,Speed\r\nskiff,,1\r\nbarge,,0")
    ),
    (
        paste("random_tables", "road", "d6\tWhat\n5-6\tRain, hard"),
        {"Toll": '"Rain, hard"'},
        'random_tables:\n  road:\n    rows:\n      5-6: "Rain, hard"\n',
    ),
]


@pytest.mark.parametrize(("asked", "replaced", "said"), CHANGES)
def test_a_change_is_made_in_place_or_said_once_in_a_house_rule(asked, replaced, said):
    own, expected = Page({MINE: FERRY}), FERRY
    for old, new in replaced.items():
        expected = expected.replace(old, new)
    shown = change(own, MINE, **asked)
    assert own.text(MINE) == expected
    house = Page({"ferry.yaml": FERRY, MINE: HOUSE})
    assert cells(change(house, MINE, **asked)) == cells(shown)
    assert house.text(MINE) == HOUSE + said
    if asked["section"] != "options":
        change(house, MINE, asked["section"], asked["name"], "put back")
        assert house.text(MINE) == HOUSE


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        (cell("options", "stamina", 0, "", "10"), "1 to 9"),
        (cell("tables", "boats", 0, "speed", None), "cannot be left empty"),
        (cell("tables", "boats", 0, "#name", "Skiff"), "already"),
        (cell("tables", "boats", 0, "#name", "doc"), "own meaning"),
        (cell("tables", "boats", 0, "speed", "1") | {"label": "yacht"}, "no longer there"),
        (cell("ladders", "crossing", 0, "#range", "8 or below"), 'no totals for "Rough"'),
        (cell("ladders", "crossing", 0, "#range", "soon"), "not a range"),
        (does("add", "ladders", "crossing", cells={"#name": "Calm", "#range": "7"}), "in two"),
        (does("remove", "tables", "boats", row=0), "raft"),
        (paste("tables", "boats", "a\t1\tb\tc"), "4 columns"),
        (paste("tables", "boats", "name,speed,sails\na,1,2"), '"sails"'),
        (paste("tables", "boats", " \n"), "no rows"),
    ],
)
def test_a_refused_change_says_why(asked, why):
    page = Page({MINE: FERRY})
    with pytest.raises(Refused, match=re.escape(why)):
        change(page, MINE, **asked)
    assert page.text(MINE) == FERRY


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_the_encoding_and_line_ends_stay(encoding):
    text = FERRY.replace("river", "rivière").replace("\n", "\r\n")
    page = Page({MINE: text.encode(encoding)})
    change(page, MINE, "tables", "boats", "add", cells={"#name": "péniche", "speed": "0"})
    assert page.files[MINE] == text.replace("2}\r\n", "2}\r\n        péniche: {speed: 0}\r\n").encode(encoding)


@pytest.mark.parametrize("text", ["007", "true", "null", "~", "{x}", "*a", 'it\'s "so"', "a\\n", "- b", "é: 🎲", " x "])
def test_a_text_stays_as_it_was_typed(text):
    page = Page({MINE: FERRY})
    assert cells(change(page, MINE, **cell("tables", "boats", 0, "note", text)))[0][2] == text


@pytest.mark.parametrize(
    ("section", "text", "has_headings", "rows"),
    [
        ("tables", "Name\tHit Points\nrat\t2\nbear\t19", True, [["rat", "2"], ["bear", "19"]]),
        ("tables", "rat,2\nbear,19", False, [["rat", "2"], ["bear", "19"]]),
        ("random_tables", "2d4\tResult\n2-5\tRain\n6-8\t1d4 crows", True, [["2-5", "Rain"], ["6-8", "1d4 crows"]]),
        ("random_tables", "1-2\tRain\n3\tSun", False, [["1-2", "Rain"], ["3", "Sun"]]),
        ("random_tables", "Rain\nSun", False, [["Rain"], ["Sun"]]),
    ],
)
def test_pasted_rows_make_a_new_table(section, text, has_headings, rows):
    page = Page({MINE: FERRY})
    assert cells(change(page, MINE, section, "fresh", "create", text=text, has_headings=has_headings)) == rows


def test_a_removed_rung_comes_back_with_its_totals():
    page = Page({"ferry.yaml": FERRY, MINE: HOUSE})
    [gone] = change(page, MINE, "ladders", "crossing", "remove", row=1)["gone"]
    assert gone["cells"] == ["Rough", "6-8"]
    change(page, MINE, "ladders", "crossing", "bring back", row=gone["place"])
    assert page.text(MINE) == HOUSE


def test_a_renamed_row_takes_its_new_name_along_when_it_is_removed():
    page = Page({"ferry.yaml": FERRY, MINE: HOUSE})
    change(page, MINE, **cell("tables", "prices", 0, "#name", "cord"))
    change(page, MINE, "tables", "prices", "remove", row=0)
    assert page.text(MINE) == HOUSE + "remove: [tables.prices.rope]\n"


SEA = 'd6,Result\r\n1-3,"Calm, grey"\r\n4-5,1d4 sails\r\n6,Storm'
GEAR = "Our gear;;\nName;Cost (gp);Note\nrope;2;\nlamp;5;dim\n"


@pytest.mark.parametrize(
    ("asked", "old", "new"),
    [
        (cell("random_tables", "sea", 1, "#range", "3-5"), '1-3,"Calm, grey"\r\n4-5', '1-2,"Calm, grey"\r\n3-5'),
        (cell("random_tables", "sea", 1, "", 'A "ship"'), "1d4 sails", '"A ""ship"""'),
        (cell("tables", "gear", 1, "cost_gp", "7"), "lamp;5", "lamp;7"),
        (cell("tables", "gear", 0, "#name", "cord"), "rope", "cord"),
        (does("remove", "tables", "gear", row=0), "rope;2;\n", ""),
        (paste("tables", "gear", "map\t9\ta;b"), "dim\n", 'dim\nmap;9;"a;b"\n'),
    ],
)
def test_a_table_in_a_spreadsheet_is_changed_there(asked, old, new):
    ruleset = "format: 1\ntables: {gear: gear.csv}\nrandom_tables: {sea: sea.csv}\n"
    before = {MINE: ruleset, "sea.csv": SEA, "gear.csv": GEAR}
    change(page := Page(before), MINE, **asked)
    assert {path: page.text(path) for path in page.files} == {p: text.replace(old, new) for p, text in before.items()}


def test_a_table_on_a_markdown_page_must_be_changed_there():
    page = Page({MINE: "format: 1\nrandom_tables: {sea: sea.md}\n", "sea.md": "|d2|Sea|\n|-|-|\n|1|Calm|\n|2|Storm|"})
    with pytest.raises(Refused, match=r"kept in sea\.md"):
        change(page, MINE, **cell("random_tables", "sea", 0, "", "Fog"))


def other_value(control, value, dice):
    if control["widget"] == "switch":
        return "false" if value == "true" else "true"
    if control["widget"] == "choice":
        return dice.choice([each["value"] for each in control["options"] if each["value"] != value])
    if control["widget"] == "number":
        return str(int(value) + (-1 if int(value) == control["high"] else 1))
    return None


@pytest.mark.parametrize(("rules", "is_copy"), [*((each, False) for each in dicewright.bundled()), ("pbta", True)])
def test_any_change_is_just_that_and_can_be_put_back(rules, is_copy):
    dice = random.Random(f"{rules} {is_copy}")
    text = (
        Path(dicewright.load(rules).files[0]).read_text("utf-8")
        if is_copy
        else f"format: 1\nextends: {rules}  # mine\n"
    )
    page = Page({MINE: text})
    choices = [
        (grid, place, column, row["cells"][at], other)
        for grid in page.call("tuning.showing.read", rules=rules)["grids"]
        for place, row in enumerate(grid["rows"])
        for at, column in enumerate(grid["columns"])
        if (other := other_value(column["control"], row["cells"][at], dice))
    ]
    grid, place, column, value, other = dice.choice(choices)
    change(page, MINE, **cell(grid["section"], grid["name"], place, column["name"], other))
    [told] = edits(page, rules)
    assert grid["name"] in told
    assert other in told
    assert re.findall("# .*", page.text(MINE)) == re.findall("# .*", text)
    change(page, MINE, **cell(grid["section"], grid["name"], place, column["name"], value))
    assert edits(page, rules) == []
    assert is_copy or page.text(MINE) == text


def test_a_bundled_game_gets_a_house_rule_whose_odds_are_compared():
    page = Page()
    grid = change(page, "pbta", **cell("ladders", "outcome", 1, "#range", "6-9"))
    assert [row["was"] for row in grid["rows"]] == [{"1": "6 or below"}, {"1": "7-9"}, {}]
    assert page.text(MINE) == (
        "format: 1\nextends: pbta\nladders:\n  outcome:\n    Miss: {range: 5 or below}\n    Weak Hit: {range: 6-9}\n"
    )
    effects = page.call("tuning.effects.compare", rules=MINE, opened={})
    shifts = [shift for chart in effects["charts"] for shift in chart["shifts"]]
    assert [15 / 36, 10 / 36] in [shift["lengths"] for shift in shifts]  # a Miss on 2d6, at 6 and at 5


def test_a_ruleset_with_no_base_is_compared_with_how_it_was():
    page = Page({MINE: FERRY.replace("6-8", "6-7").replace("9+", "8+")})
    effects = page.call("tuning.effects.compare", rules=MINE, opened={MINE: base64.b64encode(FERRY.encode()).decode()})
    [[shift]] = [chart["shifts"] for chart in effects["charts"]]
    assert (shift["before"], shift["after"], shift["change"]) == ("16.7%", "27.8%", "+11.1")  # 10+ and 9+ on 2d6


def test_the_book_comes_first_with_fewer_settings_and_a_game_has_sheets():
    wide = "format: 1\nrules:\n  toss: {params: {a: 1..20, b: 1..20, c: 1..20}, result: d6 + a > b * c}\n"
    page = Page(
        {MINE: f"{wide}  flip: {{result: d2}}\n", "game.yaml": "format: 1\nruleset: pbta\ncharacters:\n  Ida:\n"}
    )
    whole = page.call("book.whole", rules=MINE)
    draft, *progress = page.reports
    assert 'class="panel' in draft
    assert ("are left out" in draft, "are left out" in whole) == (True, False)
    assert 0 == progress[0] < progress[1] < 0.01  # one rule of the two is done, but hardly any of the work
    assert "Ida" in page.call("book.sheets", game="game.yaml")


def test_initials_in_a_label_are_capitals_as_on_the_sheets():
    grids = Page({}).call("tuning.showing.read", rules="pbta")["grids"]
    assert [grid["columns"][0]["label"] for grid in grids if grid["name"] == "xp_on_miss"] == ["XP on miss"]
