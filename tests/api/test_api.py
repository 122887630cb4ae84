import os
import shutil
from fractions import Fraction
from itertools import product, repeat
from pathlib import Path

import pytest

import dicewright
from cases import LANTERN, write_rules
from dicewright.core.chances import percent

PARTY = """format: 1
ruleset: lantern.yaml
characters:
  Ana: &fresh {motto: onward}  # the scout
  Bo: *fresh
"""


@pytest.fixture
def party(folder):
    shutil.copy(LANTERN, folder)
    Path("party.yaml").write_text(PARTY)
    return dicewright.open_game("party.yaml")


def test_a_distribution():
    odds = dicewright.odds("2d6")
    assert dict(odds) == {n: Fraction(6 - abs(n - 7), 36) for n in range(2, 13)}
    assert (odds.mean, odds.variance, odds.median, odds.cutoff) == (7, Fraction(35, 6), 7, 0)
    assert (odds.at_least(10), odds.at_most(3), odds.get(13)) == (Fraction(1, 6), Fraction(1, 12), None)
    assert dicewright.odds("1d6!", depth=3).cutoff == Fraction(1, 6**4)


def test_true_is_not_one():
    odds = dicewright.odds("[true, 1, 1][1d3 - 1]")
    assert [(repr(value), chance) for value, chance in odds.items()] == [
        ("True", Fraction(1, 3)),
        ("1", Fraction(2, 3)),
    ]


def test_records_are_one_outcome_in_any_order():
    odds = dicewright.odds("if 1d2 == 1 then record(a=1, b=[2]) else record(b=[2], a=1)")
    assert odds[{"b": [2], "a": 1}] == 1


def test_a_record_keeps_both_of_the_keys_that_python_takes_for_one():
    assert dicewright.roll("record([true, 5], [1, [6]], [0, 7])").value == {"true": 5, 1: [6], 0: 7}
    assert dicewright.roll("record([true, 5], [2, 6])").value == {True: 5, 2: 6}


def test_each_ladder_keeps_its_own_order(folder):
    write_rules({"alone": "ladders: {up: {Zed: 1, Alpha: 2}, down: {Alpha: 1, Zed: 2}}"})
    rules = dicewright.load("mine.yaml")
    assert [list(rules.odds(f"{name}(1d2).name")) for name in ("up", "down")] == [["Zed", "Alpha"], ["Alpha", "Zed"]]


@pytest.mark.parametrize(
    ("chance", "places", "text"),
    [(Fraction(1, 6**1000), 2, "<0.01%"), (Fraction(999, 1000), 0, ">99%"), (Fraction(1, 8), 0, "13%"), (1, 2, "100%")],
)
def test_a_percentage_is_never_falsely_certain(chance, places, text):
    assert percent(chance, places) == text


def test_a_seed_or_its_dice_repeat_a_roll():
    first = dicewright.roll("10d6!kh5 + 1d{1/2, 3}")
    assert dicewright.roll("10d6!kh5 + 1d{1/2, 3}", seed=first.seed).dice == first.dice
    assert dicewright.roll("10d6!kh5 + 1d{1/2, 3}", dice=first.dice).value == first.value


def test_dice_are_fair():
    sampled = dicewright.odds("1d5", samples=20_000, seed=1)
    chi_squared = sum((chance * 20_000 - 4000) ** 2 / 4000 for chance in sampled.values())
    assert len(sampled) == 5
    assert chi_squared < 18.5  # the 99.9th percentile, for four degrees of freedom


def test_a_sweep_over_an_option_and_a_table():
    results = dicewright.load(LANTERN).sweep("wounds(1, w)", {"grit": None, "w": "weapons"})
    expected = product(range(4), [("knife", 1), ("long spear", 3)])
    assert [(each.given, each.mean) for each in results] == [
        ({"grit": grit, "w": name}, max(0, harm + 1 - grit)) for grit, (name, harm) in expected
    ]


def test_a_diff_finds_the_largest_move_and_the_changed_example(folder):
    write_rules({"rules": "ladders: {outcome: {Mixed: 7-8, Hit: 9+}}"})
    diff = dicewright.diff("lantern.yaml", "mine.yaml")
    assert [edit.text.split(", ")[1] for edit in diff.edits] == [
        "Mixed range is now 7-8 (was 7-9)",
        "Hit range is now 9+ (was 10+)",
    ]
    move, strike = diff.effects
    naturals = {False: [a + b for a, b in product(range(1, 7), repeat=2)]}
    naturals[True] = [sum(dice) - min(dice) for dice in product(range(1, 7), repeat=3)]
    moves = [Fraction(rolls.count(9 - stat), len(rolls)) for rolls in naturals.values() for stat in range(-1, 4)]
    assert move.comparisons[0].distance == max(moves)
    assert "all 10" in move.coverage
    assert (strike.rule, strike.comparisons) == ("strike", [])
    assert ["chance of a hit" in problem.message for problem in diff.examples] == [True]


def test_a_play_saves_only_what_changed(party):
    roll = party.play("strike(Ana, Bo); Ana.motto = 'Onward'", dice=[6, 6])
    assert roll.changes == [("Ana.motto", "onward", "Onward"), ("Bo.wounds", 0, 2)]
    assert "# the scout" in Path("party.yaml").read_text()
    sheets = dicewright.open_game("party.yaml").characters
    assert [(sheet.motto, sheet.wounds) for sheet in sheets.values()] == [("Onward", 0), ("onward", 2)]
    assert party.undo().dice == [6, 6]
    assert Path("party.yaml").read_text() == PARTY


def test_a_play_reads_the_file_as_it_now_stands(party):
    dicewright.open_game("party.yaml").play("Bo.wounds += 1")
    assert party.play("Bo.wounds += 1").value == 2


def test_rolling_a_game_changes_nothing(party):
    assert [party.roll("Ana.wounds += 1").value for _ in range(2)] == [1, 1]
    assert Path("party.yaml").read_text() == PARTY


@pytest.mark.parametrize(("key", "name"), [("3", "3"), ("-2", "-2"), ("0.5", "1/2"), ("true", "true"), ("'3'", "3")])
def test_each_of_the_fields_can_be_asked_for_whatever_its_key(key, name):
    odds = dicewright.odds(f"record(a=1, [{key}, d2])")
    assert odds.fields == ["a", name]
    assert odds.field(name) == {1: Fraction(1, 2), 2: Fraction(1, 2)}


def test_a_session_remembers(party):
    session = party.session()
    session.roll("x = Ana; n = 1d6; x.wounds = n", dice=[4])
    assert dict(session.odds("x.wounds + n")) == {8: 1}


@pytest.mark.parametrize(
    "call",
    [
        lambda: dicewright.roll(None),
        lambda: dicewright.roll("x", bind=5),
        lambda: dicewright.roll("x", bind={"x": object()}),
        lambda: dicewright.roll("1d6", seed="a"),
        lambda: dicewright.roll("1d6", dice=repeat(1)),
        lambda: dicewright.odds("1d6", depth=-1),
        lambda: dicewright.odds("1d6", progress=5),
        lambda: dicewright.odds("1d6").field("total"),
        lambda: dicewright.compile("x", ["x"]).roll(),
        lambda: dicewright.sweep("1d6", {"unused": [1]}),
        lambda: dicewright.load(None),
        lambda: dicewright.load(LANTERN, options={"grit": 9}),
        lambda: dicewright.open_game(LANTERN),
    ],
)
def test_bad_arguments_raise_our_own_error(call):
    with pytest.raises(dicewright.DicewrightError):
        call()


def test_the_cache_changes_no_answer(folder, monkeypatch):
    def answer():
        return dicewright.load("mine.yaml").roll("wounds(1, knife)").value

    monkeypatch.setenv("DICEWRIGHT_CACHE", "cache")
    write_rules({})
    assert [answer(), answer()] == [1, 1]
    stamp = os.stat("lantern.yaml")
    Path("lantern.yaml").write_text(LANTERN.read_text().replace("knife: {harm: 1}", "knife: {harm: 4}"))
    os.utime("lantern.yaml", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert answer() == 4
    entries = list(Path("cache").iterdir())
    for entry in entries:
        entry.write_bytes(entry.read_bytes()[:-9])
    assert entries
    assert answer() == 4
    monkeypatch.setenv("DICEWRIGHT_CACHE", "mine.yaml/not a folder")
    assert answer() == 4


def test_the_manual_names_the_whole_api():
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in dicewright.__all__ if f"`{name}" not in manual] == []


def test_at_least_follows_the_ladder_that_holds_every_word():
    """The rule takes its Critical, two sixes, from another ladder than its other words."""
    odds = dicewright.load("blades").odds("check(2).name")
    assert (odds.at_least("Critical"), odds.at_most("Critical")) == (Fraction(1, 36), 1)
    assert (odds.at_least("Success"), odds.at_most("Failure")) == (Fraction(11, 36), Fraction(9, 36))
