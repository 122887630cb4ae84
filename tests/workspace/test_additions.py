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


ARMOURY = """
format: 1
tables:
  weapons: {knife: {harm: 1}, axe: {harm: 3}}
rules:
  blow: {params: {weapon: weapons}, result: weapon.harm}
"""


@pytest.mark.parametrize(
    "house",
    [
        "rules: {blow: {params: {weapon: text}}}",
        "tables: {blunt: {knife: {harm: 0}, axe: {harm: 0}}}\nrules: {blow: {params: {weapon: [knife, axe]}}}",
    ],
)
def test_a_base_reads_its_own_rows_however_a_house_rule_types_the_word(house):
    files = {"base.yaml": ARMOURY, "house.yaml": f"format: 1\nextends: base.yaml\n{house}"}
    assert dicewright.Workspace(files).load("house.yaml").roll("blow('axe')").value == 3


def test_a_later_trigger_lets_go_of_a_removed_action():
    game = game_with("fate", "remove: [actions.attack]")
    assert game.roll("attempt(Ana, Fight, 1).shifts", dice=[1, 1, 1, 0]).value == 2


def test_a_later_action_that_does_not_fit_is_left_out(tmp_path):
    (tmp_path / "house.yaml").write_text("format: 1\nextends: fate\nremove: [rules.adjective]")
    assert dicewright.load(tmp_path / "house.yaml").odds("check(0).effort").mean == 0
    assert {problem.code for problem in dicewright.validate(tmp_path / "house.yaml")} == {"left-out"}


def test_a_released_rule_that_does_not_fit_is_still_an_error():
    with pytest.raises(dicewright.DicewrightError, match="invoke_bonus"):
        game_with("fate", "remove: [options.invoke_bonus]")


def test_a_source_that_has_moved_to_its_chapter_may_still_be_removed():
    assert game_with("tsoy-2d6", "remove: [rules.check.source]").roll("check(1).total", dice=[3, 4]).value == 8


def test_a_released_trigger_lets_go_of_a_later_action_that_is_left_out():
    afresh = "actions: {act: {params: {who: character, action: action_list}, do: [who.stress += 1], result: 7}}"
    game = game_with("blades", f"remove: [actions.act, triggers.desperation_teaches]\n{afresh}")
    assert game.roll("act(Ana, Prowl) + Ana.stress").value == 8


@pytest.mark.parametrize(
    ("base", "actions", "others"),
    [
        ("fate", "attempt attack invoke create_advantage take_hit", "rules.standing"),
        ("tsoy-fudge", "bring_down_the_pain settle", "rules.verdict"),
        ("tsoy-fudge", "end_conflict exchange give fight settle", "triggers.transcendence"),
    ],
)
def test_a_released_action_goes_without_a_later_step_that_does_not_fit(base, actions, others):
    removed = [others, *(f"actions.{name}" for name in actions.split())]
    table = dicewright.Workspace({"house.yaml": f"format: 1\nextends: {base}\nremove: {removed}"})
    assert table.load("house.yaml").name == "house"
    assert any(problem.message.startswith("a step of") for problem in table.validate("house.yaml"))
