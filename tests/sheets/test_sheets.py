"""Kinds of sheet, templates, and sheets that come and go."""

from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
import yaml

import dicewright
from odds.test_odds_match_rolling import compare

HERE = Path(__file__).parent
CASES = yaml.safe_load((HERE / "sheets.yaml").read_text(encoding="utf-8"))
FILES = {name: (HERE / name).read_text(encoding="utf-8") for name in ("fleet.yaml", "party.yaml")}


@pytest.fixture(scope="module")
def party():
    return dicewright.Workspace(FILES).open_game("party.yaml")


def problems(call, *arguments):
    with pytest.raises(dicewright.DicewrightError) as caught:
        call(*arguments)
    return caught.value.problems


@pytest.mark.parametrize("text", CASES["gives"])
def test_a_roll_odds_and_samples_give(party, text):
    expected = CASES["gives"][text]
    assert party.roll(text).to_json()["value"] == expected
    for how in ({}, {"samples": 20}):
        assert [each["value"] for each in party.odds(text, **how).to_json()["outcomes"]] == [expected]


@pytest.mark.parametrize("text", CASES["fails"])
def test_a_roll_odds_and_samples_fail(party, text):
    code, said = CASES["fails"][text]
    for call in (party.roll, party.odds, lambda text: party.odds(text, samples=5)):
        (problem,) = problems(call, text)
        assert problem.code == code
        assert said in f"{problem.message} {problem.hint}"


def test_a_count_that_could_be_the_field_draws_a_warning(party):
    def warnings(text):
        return [problem.code for problem in party.roll(f"s = create(swarm, Name=bat, Count=9); {text}").warnings]

    assert warnings("create(s, count=2)") == ["other-meaning"]
    assert warnings("create(s, count=2, ['count', 5])") == warnings("create(Goblin, count=2)") == []


def test_odds_match_rolling(party):
    steps = ["ambush()", "strike(Bo)", "strike(last(characters))", "strike(d(characters))", "ram(Gull)"]
    steps += ["create(d([Orc, Goblin]))", "x = create(Sloop, hull=1); ram(x)", "create(d(characters))"]
    steps += ["Ana.friend = last(characters)", "[strike(each) for each in create(Orc, count=d2)]"]
    ends = ["characters", "[each.wounds for each in characters]", "[afloat(), Ana.friend, Gull.crew]"]
    compared = 0
    for random in map(Random, range(60)):
        compared += compare(party, "; ".join([*random.choices(steps, k=random.randint(1, 3)), random.choice(ends)]))
    assert compared > 50


def test_any_number_may_arrive(party):
    odds = party.odds("horde(); len(characters) - 4")
    assert all(abs(odds[count] - Fraction(1, 2 ** (count + 1))) < Fraction(1, 10**5) for count in range(10))


def test_best_play_may_create(party):
    text = "made = create(choose([Goblin, Orc])); strike(made); choose([0, 1]) + (made in characters)"
    assert party.odds(text, best="max").mean == Fraction(3, 2)


def test_a_session_knows_a_new_sheet_from_the_next_line_on(party):
    session = party.session()
    session.roll("create(Orc); remove(Bo)")
    assert session.roll("[Orc_1.wounds, len(characters)]").value == [4, 4]
    assert problems(session.roll, "Bo.wounds")[0].code == "unknown-name"


@pytest.mark.parametrize(
    ("file", "old", "new", "code", "line"),
    [
        ("fleet.yaml", "extends: mount", "extends: mont", "unknown-name", "extends: mont"),
        ("fleet.yaml", "extends: mount", "extends: griffin", "cycle", "extends: griffin"),
        ("fleet.yaml", "  griffin:", "  character:", "name-taken", "  character:"),
        ("fleet.yaml", "templates:", "tables: {ship: [1]}\ntemplates:", "name-taken", "  ship:"),
        ("fleet.yaml", "Goblin: {wounds: 3}", "Goblin: {wounds: 30}", "bad-value", "Goblin:"),
        ("fleet.yaml", "Goblin: {wounds: 3}", "Goblin: {hull: 3}", "unknown-field", "Goblin:"),
        ("fleet.yaml", "{sheet: mount}", "{sheet: horse}", "unknown-name", "Pony:"),
        ("fleet.yaml", "result: sum([each.hull", "result: sum([create(ship).hull", "action-not-allowed", "result: sum"),
        ("party.yaml", "  mount:", "  mounts:", "unknown-name", "mounts:"),
        ("party.yaml", "  mount:", "  character:", "name-taken", "  character:"),
        ("party.yaml", "Dobbin:", "bo:", "repeated-key", "bo:"),
        ("party.yaml", "{rider: Ana}", "{rider: Gull}", "bad-value", "Dobbin:"),
        ("party.yaml", "{rider: Ana}", "{}", "missing-field", "Dobbin:"),
        ("party.yaml", "crew: [Ana, Bo]", "crew: [Ana, Bo, Dobbin, Goblin 2]", "constraint", "Gull:"),
        ("party.yaml", "Sloop: {hull: 5}", "Sloop: {sheet: mount}", "name-taken", "Sloop:"),
    ],
)
def test_a_faulty_file(file, old, new, code, line):
    files = FILES | {file: FILES[file].replace(old, new, 1)}
    first = problems(dicewright.Workspace(files).open_game, "party.yaml")[0]
    assert (first.code, first.file) == (code, file)
    assert line in files[file].splitlines()[first.line - 1]


def test_validate_tries_each_kind():
    assert dicewright.Workspace(FILES).validate("fleet.yaml") == []
    holed = FILES["fleet.yaml"].replace("result: target.hull", "result: 6 / target.hull")
    (problem,) = dicewright.Workspace({"fleet.yaml": holed}).validate("fleet.yaml")
    assert problem.code == "division-by-zero"
    assert "ram(target=Ship_1)" in problem.message


def test_a_house_rule_keeps_the_names_that_it_took():
    house = """
format: 1
tables: {ship: [raft, yawl]}
sheet: {fields: {notes: {type: 0..3, default: 1}, boat: {type: ship, default: raft}}}
rules: {every: {params: {n: int}, result: n}, remove: {result: 2}}
actions: {create: {result: 3}}
"""
    game = "format: 1\nruleset: house.yaml\ncharacters: {Ana: {}}"
    opened = dicewright.Workspace({"house.yaml": house, "game.yaml": game}).open_game("game.yaml")
    assert opened.roll("[every(1), remove(), create(), Ana.notes, Ana.boat]").value == [1, 2, 3, 1, "raft"]
