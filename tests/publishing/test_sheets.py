"""Sheets to print, from `book` on a game or with `blank`."""

import html
import json
import re
import textwrap
from pathlib import Path

import pytest

import dicewright
from dicewright.views.book import book

PARTIES = sorted((Path(__file__).parents[2] / "examples").glob("party-*.yaml"))
RULES = """
    credit: By Ada.
    options: {most_wounds: {type: int, default: 3}, unchanged: {type: bool, default: false}}
    tables:
      pools: [Vigor, Wits]
      knacks: {Nimble: {doc: "You climb {= most_wounds} walls."}}
    sheet:
      fields:
        pools: {type: 0.., per: pools, default: 0}
        spent: {type: 0..3, per: pools, default: 0}
        stress: {type: 0..9, default: 2}
        mood: {type: [calm, wild], default: calm}
        knacks: {type: list of knacks, default: []}
        bookkeeping: {type: int, default: 777, hidden: true}
    sheets:
      ship: {fields: {hull: {type: 0..6, default: 6}}}
"""
GAME = """
    options: {most_wounds: 5}
    characters:
      Ana: {pools: {Vigor: 14}, stress: 4, mood: wild, knacks: [Nimble], notes: Owes the cook}
    sheets: {ship: {Gull: {hull: 1}}}
"""


@pytest.fixture
def game(ruleset, folder):
    """Saves a game with a house rule two levels above its rules."""

    def make(rules=RULES, text=GAME, house=""):
        ruleset(rules, "base")
        ruleset("extends: base.yaml", "middle")
        ruleset(f"extends: middle.yaml\n{house}")
        path = folder / "game.yaml"
        path.write_text("format: 1\nruleset: mine.yaml\n" + textwrap.dedent(text), encoding="utf-8")
        return path

    return make


def sheets_in(subject, **more):
    """The words of each. A row of boxes reads as its label."""
    book(subject, "sheets.html", **more)
    page = re.sub(r'<span class="track"[^>]*label="(.*?)">', r"\1", Path("sheets.html").read_text(encoding="utf-8"))
    page = page.replace("<strong>", "(").replace("</strong>", ")")
    parts = re.findall(r"<article.*?</article>", page, re.S)
    return [" ".join(html.unescape(re.sub(r"<[^>]*>", " ", part)).split()) for part in parts]


def pages_of(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_a_game_gives_its_sheets(game):
    ana, gull = sheets_in(game(house="rename: {Vigor: Brawn}\ncredit: By Bo."))
    for said in [
        "Pools Spent Brawn 14 0 of 3 marked Wits 0",
        "Stress 4 of 9 marked",
        "Mood calm (wild)",
        "Knacks Nimble You climb 5 walls.",
        "Notes Owes the cook",
        "In this game, most wounds is 5. By Ada. By Bo.",
    ]:
        assert said in ana
    assert "777" not in ana and "ookkeeping" not in ana and "Vigor" not in ana
    assert "Ship Gull Hull 1 of 6 marked" in gull


@pytest.mark.parametrize("source", ["game.yaml", "mine.yaml"])
def test_a_blank_sheet_of_each_kind(game, source):
    game()
    character, ship = sheets_in(source, blank=True)
    assert "Stress 0 of 9 marked Usually 2." in character and "Mood calm wild" in character
    assert "Ana" not in character and "Name Hull 0 of 6 marked" in ship


def test_a_game_with_no_sheets_gets_blank_ones(game):
    assert sheets_in(dicewright.open_game(game(text="characters: {}"))) == sheets_in("mine.yaml", blank=True)


def test_a_ruleset_with_no_sheet_says_so(ruleset, folder):
    with pytest.raises(dicewright.DicewrightError, match="there is no sheet to print"):
        book(ruleset("rules: {r: {result: 1d6}}"), "sheets.html", blank=True)
    assert not (folder / "sheets.html").exists()


@pytest.mark.parametrize("party", PARTIES, ids=lambda path: path.stem)
def test_each_sheet_of_a_party_prints_on_one_page(party, folder, opened):
    count = sum(map(len, dicewright.open_game(party).sheets.values()))
    assert len(sheets_in(party)) == count
    with opened(folder / "sheets.html", scripts=False) as page:
        assert pages_of(page, "A4") == pages_of(page, "Letter") == count


@pytest.mark.parametrize("count", [36, 50, 62, 90, 140])
def test_a_long_sheet_is_set_smaller(game, folder, opened, count):
    declared = [
        "{type: 0..10, default: 3, doc: Counted in boxes.}",
        "{type: text, default: none}",
        "{type: int, default: 0}",
    ]
    fields = ", ".join(f"field_{n}: {declared[n % 3]}" for n in range(count))
    sheets_in(game(f"sheet: {{fields: {{{fields}}}}}", "characters: {Ana: {}}"))
    with opened(folder / "sheets.html") as page:
        assert pages_of(page, "Letter") == 1


def test_markup_on_a_sheet_stays_text(game, folder, opened):
    text = "</style><!--<i id=live onclick=alert(1)>&amp;{{7}}" + "w" * 40
    quoted = json.dumps(text)
    rules = f"credit: {quoted}\nsheet: {{fields: {{motto: {{type: text, doc: {quoted}}}, gear: list of text}}}}"
    sheet = f"{{motto: {quoted}, gear: [{quoted}], notes: {quoted}}}"
    sheets_in(game(rules, f"characters: {{{quoted}: {sheet}}}"))
    with opened(folder / "sheets.html") as page:
        assert page.locator("article").inner_text().count(text) == 6
        assert page.locator("i, #live, script").count() == 0
