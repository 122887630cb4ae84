"""House rules written for the first release of the Fudge edition keep their meaning, and docs follow a house rule."""

import json
import re
from pathlib import Path

import pytest
import yaml

import dicewright

CASES = yaml.safe_load((Path(__file__).parent / "saves/fudge-house-rules.yaml").read_text(encoding="utf-8"))


def house_rule(changes, characters=None):
    game = {"format": 1, "ruleset": "mine.yaml", "characters": characters or {"Ana": {}, "Bo": {}}}
    mine = yaml.safe_dump({"format": 1, "extends": "tsoy-fudge", **changes}, sort_keys=False, width=1000)
    return dicewright.Workspace({"mine.yaml": mine, "game.yaml": json.dumps(game)})


def docs(ruleset):
    notes = [each.doc for each in (*ruleset.chapters, *ruleset.definitions)]
    notes += [parameter.doc for each in ruleset.definitions for parameter in each.parameters or ()]
    return "\n".join(filter(None, notes))


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_released_house_rule_keeps_its_meaning(case):
    game = house_rule(case["changes"], case.get("characters")).open_game("game.yaml")
    assert game.roll(case["roll"], dice=case.get("dice")).value == case["expect"]
    assert "?" not in docs(game.ruleset)


def test_the_book_follows_the_tables(folder):
    files = house_rule({"tables": {"pools": {"Luck": {}}, "starting": {"pool points": 14}}})
    dicewright.book(files.load("mine.yaml"), "book.html")
    text = re.sub(r"<[^>]*>", "", (folder / "book.html").read_text(encoding="utf-8"))
    assert "Split 14 points among Vigor, Instinct, Reason and Luck" in text
    assert re.findall(r".{,40}(?:[Ee]leven|three pools).{,40}", text) == []


def test_a_renamed_pool_leaves_no_trace():
    game = house_rule({"rename": {"Vigor": "Brawn"}}).open_game("game.yaml")
    assert "Brawn is refreshed by exertion" in docs(game.ruleset)
    assert "Vigor" not in docs(game.ruleset)
    said = game.roll("scene(Ana, [exertion], Bo); hurt(Ana, 1)").said
    assert list(said) == ["Ana's Brawn is refreshed.", "Ana marks box 1 with Brawn harm: Light."]


def test_what_players_read_has_no_code():
    ruleset = dicewright.load("tsoy-fudge")
    shown = [each for each in ruleset.definitions if not (each.helper or each.hidden)]
    assert [each.doc for each in (*ruleset.chapters, *shown) if set(each.doc or "") & set("`_[]{}")] == []


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("training_cost(Competent, Master)", {"advances": 2 + 3, "xp": 25}),
        ("training_cost(Adept, Adept)", {"advances": 0, "xp": 0}),
        ("key_rewards(Vow)", {"earns": [1, 2, 5], "buyoff": 10}),
    ],
)
def test_rules_to_look_up(expression, expected):
    assert dicewright.load("tsoy-fudge").roll(expression).value == expected
