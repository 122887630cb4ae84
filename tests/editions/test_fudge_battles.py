"""Sides and battles in the Fudge edition: their odds, what they say, sheets that go, and files of format 1."""

import json
import random
import shutil
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import dicewright

HERE = Path(__file__).parent
HANDS = list(product((-1, 0, 1), repeat=3))
DECK = {"Ana": {"player": "Ivy", "abilities": {"Melee": 2}}, "Bo": {}, "Cy": {}, "Di": {}}


def table(folder, ruleset="tsoy-fudge", **characters):
    (folder / "game.yaml").write_text(json.dumps({"format": 1, "ruleset": ruleset, "characters": characters}))
    return dicewright.open_game("game.yaml")


def level(rank, hand):
    return max(0, rank + sum(hand))


def test_a_round_with_dice_bought_when_behind(folder):
    """Whoever is behind buys one die if a plus would raise their level. Ana has a point to spend, and Bo has none."""
    expected = Counter()
    for hers, his, die in product(HANDS, HANDS, (-1, 0, 1)):
        buys = level(1, hers) < level(2, his) and level(1, sorted([*hers, 1])[1:]) > level(1, hers)
        margin = level(1, sorted([*hers, die])[1:] if buys else hers) - level(2, his)
        expected[int(buys), int(margin < 0), int(margin > 0)] += Fraction(1, 27 * 27 * 3)
    ana = {"pools": {"Vigor": 1}, "abilities": {"Melee": 1}}
    game = table(folder, Ana=ana, Bo={"abilities": {"Melee": 2}})
    odds = game.odds("spent = battle([Ana], [Bo], rounds=1).spent; [spent.us, len(Ana.harm), len(Bo.harm)]")
    assert {tuple(row): chance for row, chance in odds.items()} == expected


def test_a_round_of_two_against_one(folder):
    """Only box 6 is free, so any harm fells. Cy trades a volley with Ana, then defends against Bo with React 1."""
    harm = [{"level": box, "pool": "Reason"} for box in range(1, 6)]
    sheet = {"harm": harm, "abilities": {"Melee": 2, "React": 1}}

    def chance_of_winning(rank, against):
        return Fraction(sum(level(rank, a) > level(against, b) for a, b in product(HANDS, HANDS)), 27 * 27)

    first = chance_of_winning(2, 2)
    expected = first + (1 - first) * chance_of_winning(2, 1)
    game = table(folder, Ana=sheet, Bo=sheet, Cy=sheet)
    assert dict(game.odds("battle([Ana, Bo], [Cy], rounds=1).winner")) == {"us": expected, None: 1 - expected}
    assert dict(game.odds("battle([Cy], [Ana, Bo], rounds=1).winner")) == {"them": expected, None: 1 - expected}


def test_a_battle_of_two_with_no_tactics_is_a_fight(folder):
    ana = {"abilities": {"Melee": 3}, "pools": {"Vigor": 1}, "weapon": "greatsword"}
    game = table(folder, Ana=ana, Bo={"abilities": {"Melee": 2}, "pools": {"Vigor": 1}, "weapon": "sword"})
    battle = game.odds("battle([Ana], [Bo], buy=no_dice, give=when_broken, rounds=3).winner == us")
    assert dict(battle) == dict(game.odds("fight(Ana, Bo, rounds=3).winner == Ana"))


@pytest.mark.parametrize(
    ("play", "dice", "said"),
    [
        ("contest(Bo, Melee, Cy)", [0] * 6, "Bo and Cy tie, and a tie goes to Cy, who resists."),
        ("contest(Bo, Melee, Cy, competing=true)", [0] * 6, "Bo and Cy tie."),
        ("begin_conflict(Bo, Cy); volley(Bo, Melee, Cy); settle()", [0] * 6, "Bo and Cy tie, and either may change"),
        ("begin_conflict(Ana, Cy); volley(Ana, React, Cy, Melee); settle()", [1, 0, 0] * 2, "Ana and Cy tie"),
        ("begin_conflict(Ana, Cy); volley(Ana, Melee, Cy); settle()", [0] * 6, "Ana hits Cy with Melee for 2."),
        ("fight(Bo, Cy, rounds=0)", [], "Nobody wins the conflict of Bo against Cy."),
        ("Bo.secrets = [Mighty_Blow]; fight(Bo, Cy, rounds=0)", [], "Bo leaves Mighty Blow unused."),
        ("heal(Bo, Cy)", [0] * 3, "Bo heals none of Cy's harm."),
    ],
)
def test_what_is_said(play, dice, said, folder):
    assert said in " ".join(table(folder, **DECK).roll(play, dice=dice).said)


def test_a_game_saved_by_the_first_release_in_a_volley_goes_on(folder):
    """Both are at level 2. A plus for Ana's minus is 2 more, and Mighty Blow and her sword add 1 each."""
    shutil.copy(HERE / "saves/fudge-mid-volley.yaml", "game.yaml")
    game = dicewright.open_game("game.yaml")
    for before in ("0", "begin_conflict(Bram, Cole)", "join_conflict(Bram, Voss)"):
        assert game.roll(f"{before}; boost(Ana); settle(); Voss.harm[0].level", dice=[1]).value == 4
    assert game.play("give(Voss)").said == ["Voss gives.", "Ana wins: escape."]


@pytest.mark.parametrize("sides", ["", ", [Bo]", ", [Bo], [Di]"])
@pytest.mark.parametrize("volley", ["0", "volley(Ana, Melee, Cy)"])
@pytest.mark.parametrize("gone", ["remove(Cy)", "remove(Ana)", "remove(Ana); remove(Cy)"])
def test_a_removed_sheet_wedges_nothing(sides, volley, gone, folder):
    game = table(folder, **DECK, Ed={}, Flo={})
    game.play(f"begin_conflict(Ana, Cy{sides}); {volley}")
    game.play(gone)
    assert game.roll("[in_open_volley(who) for who in characters]").value.count(True) == 0
    game.play("begin_conflict(Ed, Flo); volley(Ed, Melee, Flo); settle(); end_conflict()", dice=[0] * 6)
    assert game.roll("[game.conflict, game.conflict_sides, game.open_volleys, game.volley]").value == [[], [], [], None]


def test_whoever_is_left_wins_when_the_foe_is_removed(folder):
    game = table(folder, **DECK)
    game.play("begin_conflict(Ana, Cy); volley(Ana, Melee, Cy); remove(Cy)")
    assert game.play("settle()").said == ["Ana wins."]


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_plays_keeps_the_books_straight(seed, folder):
    """A play works or is refused, and then everyone in a conflict is on exactly one side of one."""
    pick, game = random.Random(seed), table(folder, **DECK, Ed={}, Flo={})
    plays = ["begin_conflict({0}, {1})", "begin_conflict({0}, {1}, [{2}])", "join_conflict({0}, {1})", "give({0})"]
    plays += ["volley({0}, Melee, {1})"] * 4 + ["settle()", "settle({0})", "hurt({0}, 7)", "battle([{0}], [{1}])"]
    books = "x = flatten([c.us + c.them for c in all_conflicts()]); [x, x] == [game.conflict, unique(x)]"
    for number in range(60):
        try:
            game.play(pick.choice(plays).format(*pick.sample([*DECK, "Ed", "Flo"], 3)), seed=number)
        except dicewright.DicewrightError as error:
            assert [problem.code for problem in error.problems] == ["refused"]
        assert game.roll(books).value is True


def test_house_rules_of_format_1_keep_their_names(folder):
    """This one has a table of Secrets without the newer columns, and uses names that newer parameters might take."""
    (folder / "house.yaml").write_text("""
format: 1
extends: tsoy-fudge
remove: [tables.secrets, triggers.second_wind]
tables:
  secrets:
    columns:
      abilities: {type: list of abilities, default: []}
      cost: {type: 0.., per: pools, default: 0}
      scalable: {type: bool, default: false}
      bonus: extra_dice
      harm: {type: 0.., default: 0}
      lifts_limit: {type: bool, default: false}
      armor: {type: text, default: none}
    Brutal: {abilities: [Melee], harm: 2}
triggers:
  warm_up:
    before: fight
    do: a.xp += sum([secrets[s].harm for s in a.secrets])
  learn:
    after: [settle, end_conflict]
    do:
      - for: who
        in: characters
        do: who.xp += 1
""")
    game = table(folder, "house.yaml", Ana={"secrets": ["Brutal"], "abilities": {"Melee": 4}}, Bo={})
    assert game.roll("[fight(Ana, Bo).winner, Ana.xp]", dice=[0] * 6).value == ["Ana", 3]
