"""A house rule of the first release keeps its names, and its own forms of the base's actions."""

import json
from pathlib import Path

import pytest
import yaml

import dicewright

RELEASED = json.loads((Path(__file__).parents[2] / "rulesets/first-release.json").read_text(encoding="utf-8"))
OWN = {
    "rules": ("actions: {NAME: {params: {n: int}, result: n + 1}}", "NAME(6)"),
    "actions": ("actions: {NAME: {params: {n: int}, result: n + 1}}", "NAME(6)"),
    "types": ("tables: {NAME: [5, 7]}", "NAME[1]"),
    "tables": ("options: {NAME: {type: 0..9, default: 7}}", "NAME"),
    "sheet": ("sheet: {fields: {NAME: {type: 0..9, default: 7}}}", "Ana.NAME"),
    "game": ("game: {fields: {NAME: {type: 0..9, default: 7}}}", "game.NAME"),
}


def game_with(base, house):
    files = {
        "house.yaml": f"format: 1\nextends: {base}\n{house}",
        "game.yaml": "format: 1\nruleset: house.yaml\ncharacters: {Ana: {}, Bo: {}}",
    }
    return dicewright.Workspace(files).open_game("game.yaml")


@pytest.mark.parametrize("base", RELEASED)
def test_every_released_name_is_still_there(base):
    assert set(RELEASED[base]) <= {each.name for each in dicewright.load(base).definitions}


@pytest.mark.parametrize("base", RELEASED)
def test_a_house_rule_may_have_taken_any_later_name(base):
    later = [each for each in dicewright.load(base).definitions if each.name not in RELEASED[base]]
    assert later
    for sections in (("rules", "actions", "game"), ("types", "tables", "sheet")):
        house, asked = {}, []
        for each in (each for each in later if each.section in sections):
            written, question = (text.replace("NAME", each.name) for text in OWN[each.section])
            for section, entries in yaml.safe_load(written).items():
                inner = house.setdefault(section, {})
                inner.setdefault("fields", {}).update(entries["fields"]) if "fields" in entries else inner.update(
                    entries
                )
            asked.append(question)
        assert game_with(base, yaml.safe_dump(house)).roll(f"[{', '.join(asked)}]").value == [7] * len(asked)


def test_a_change_to_a_later_action_is_still_a_change():
    game = game_with("tsoy-2d6", "actions: {battle: {params: {rounds: {default: 0}}}}")
    assert game.roll("battle([Ana], [Bo]).rounds").value == 0
