"""Plays of fate, blades and pbta, kept as data in plays/. Expected values are worked out from each game's rules.

A file is named after its ruleset, and maps each case's name to:

house     a house rule on that ruleset
characters, sheets, game    the game file
roll      steps, rolled with `dice`;  odds: steps to solve
value     the JSON value;  said: every message;  p: chances by value;  refused: text from the refusal
"""

from fractions import Fraction
from pathlib import Path

import pytest
import yaml

import dicewright

CASES = {
    f"{path.stem}: {name}": (path.stem, case)
    for path in sorted(Path(__file__).with_name("plays").glob("*.yaml"))
    for name, case in yaml.safe_load(path.read_bytes()).items()
}


def open_game(ruleset, case):
    state = {key: case[key] for key in ("characters", "sheets", "game") if key in case}
    files = {
        "house.yaml": f"format: 1\nextends: {ruleset}\n{case.get('house', '')}",
        "party.yaml": yaml.safe_dump({"format": 1, "ruleset": "house.yaml", **state}, sort_keys=False),
    }
    return dicewright.Workspace(files).open_game("party.yaml")


@pytest.mark.parametrize(("ruleset", "case"), CASES.values(), ids=CASES)
def test_play(ruleset, case):
    game = open_game(ruleset, case)
    if "odds" in case:
        assert dict(game.odds(case["odds"])) == {value: Fraction(chance) for value, chance in case["p"].items()}
    elif "refused" in case:
        with pytest.raises(dicewright.DicewrightError) as caught:
            game.play(case["roll"], dice=case.get("dice", []))
        (problem,) = caught.value.problems
        assert (problem.code, case["refused"] in problem.message) == ("refused", True), problem
    else:
        played = game.play(case["roll"], dice=case.get("dice", []))
        found = {"value": played.to_json()["value"], "said": played.said}
        expected = {key: case[key] for key in found if key in case}
        assert expected
        assert repr({key: found[key] for key in expected}) == repr(expected)  # so that true is not 1


@pytest.mark.parametrize(
    ("ruleset", "question", "answer"),
    [
        ("fate", "Ana.fate_points", 3),
        ("blades", "Scoundrel_Crew_1.coin", 2),
        ("pbta", "len(every(dungeon_monster))", 1),
    ],
)
def test_a_new_game_opens_with_every_suggestion_taken(ruleset, question, answer, folder):
    file = dicewright.new("party.yaml", game=ruleset)[0]
    text = file.read_text(encoding="utf-8")
    assert not [each.name for each in dicewright.load(ruleset).definitions if each.hidden and f" {each.name}:" in text]
    _, *lines = text.splitlines()  # the first names the schema
    file.write_text("\n".join(line.removeprefix("# ") for line in lines), encoding="utf-8")
    assert dicewright.open_game(file).roll(question).value == answer
