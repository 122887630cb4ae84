"""House rules that were written for the first release of the 2003 edition keep their meaning."""

import json
from pathlib import Path

import pytest
import yaml

import dicewright

CASES = yaml.safe_load(Path(__file__).with_name("house-rules-2d6.yaml").read_text(encoding="utf-8"))
PARTY = {
    "Ana": {"skills": {"Melee": 4}, "weapon": "mace", "secrets": ["Fury"], "pools": {"Vigor": 2, "Grit": 2}},
    "Bo": {"skills": {"React": 2}, "armor": "leather"},
}


@pytest.mark.parametrize("case", CASES.values(), ids=list(CASES))
def test_a_house_rule_of_the_first_release(case, tmp_path):
    rules = {"format": 1, "extends": "tsoy-2d6", **case["rules"]}
    (tmp_path / "rules.yaml").write_text(yaml.safe_dump(rules, sort_keys=False))
    (tmp_path / "game.yaml").write_text(json.dumps({"format": 1, "ruleset": "rules.yaml", "characters": PARTY}))
    game = dicewright.open_game(tmp_path / "game.yaml")
    assert game.roll(case["roll"], dice=case.get("dice")).value == case["value"]


@pytest.mark.parametrize(("lowest", "codes"), [(2, set()), (3, {"off-the-ladder"})])
def test_a_ladder_may_stop_at_the_lowest_total(lowest, codes, tmp_path):
    ladder = f"success: {{Failure: {lowest}-8, Transcendent: 22}}"
    (tmp_path / "rules.yaml").write_text(f"format: 1\nextends: tsoy-2d6\nladders:\n  {ladder}\n")
    assert {problem.code for problem in dicewright.validate(tmp_path / "rules.yaml")} == codes
