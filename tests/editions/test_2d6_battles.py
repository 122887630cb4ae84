"""`battle` against a model that shares no code with the ruleset, and what the 2003 edition says in play."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

import pytest

import dicewright


class Fighter(NamedTuple):
    """All have Melee 6, React 2 and a dagger. `failures` counts failed rolls to stay up."""

    damage: int
    failures: int
    vigor: int
    grace: int


def table(characters, rules=""):
    files = {
        "rules.yaml": f"format: 1\nextends: tsoy-2d6\n{rules}",
        "game.yaml": json.dumps({"format": 1, "ruleset": "rules.yaml", "characters": characters}),
    }
    for name, text in files.items():
        with open(name, "w", encoding="utf-8") as file:
            file.write(text)
    return dicewright.open_game("game.yaml")


@cache
def totals(skill, extra):
    rolls = list(product(range(1, 7), repeat=2 + abs(extra)))
    counts = Counter(skill + sum(sorted(roll, reverse=extra > 0)[:2]) for roll in rolls)
    return [(total, Fraction(count, len(rolls))) for total, count in counts.items()]


@cache
def after_attack(attacker, defender, buys_attack, buys_defense):
    vigor = attacker.vigor - (attacker.failures == 2)
    bought = buys_attack and vigor > 0
    mine = totals(6, bought - (attacker.failures > 0))
    attacker = attacker._replace(vigor=vigor - bought)
    theirs = [(0, 1)]
    if (grace := defender.grace - (defender.failures == 2)) >= 0:
        bought = buys_defense and grace > 0
        theirs = totals(2, bought - (defender.failures > 0))
        defender = defender._replace(grace=grace - bought)
    chances = Counter()
    for (total, p), (against, q) in product(mine, theirs):
        level = sum(total >= least for least in (9, 12, 14, 16, 18))
        if total <= against or level == 0:
            chances[attacker, defender] += p * q
            continue
        damage = defender.damage + level + 1
        for roll, r in totals(0, 0):
            failures = defender.failures + (roll < damage)
            chances[attacker, defender._replace(damage=damage, failures=failures)] += p * q * r
    return chances


def has_fallen(fighter):
    return fighter.failures == 3 or (fighter.failures == 2 and fighter.vigor == 0)


def model(start, rounds, buys, gives_at):
    """The first fighter against the others: chances of (winner, rounds, who fell, what each side spent)."""
    chances = Counter()

    def go_on(fighters, order, waiting, fought, chance):
        us, them = 0 in order, any(order)
        if not (us and them) or (not waiting and fought == rounds):
            winner = None if us == them else "us" if us else "them"
            spent = [a.vigor + a.grace - b.vigor - b.grace for a, b in zip(start, fighters, strict=True)]
            fallen = tuple(map(has_fallen, fighters))
            chances[winner, fought, *fallen, spent[0], sum(spent[1:])] += chance
            return
        if not waiting:
            waiting, fought = order, fought + 1
        who = waiting[0]
        foe = 0 if who else min(set(order) - {0})
        for (attacker, defender), p in after_attack(fighters[who], fighters[foe], *buys).items():
            now = tuple({who: attacker, foe: defender}.get(place, each) for place, each in enumerate(fighters))
            left = [
                each for each in order if each != foe or not (has_fallen(defender) or defender.failures >= gives_at)
            ]
            if has_fallen(attacker) and 0 in left and any(left):
                left.remove(who)
            go_on(now, left, [each for each in waiting[1:] if each in left], fought, chance * p)

    orders = Counter()
    for rolls in product(*(totals(2, -fighter.failures) for fighter in start)):
        chance = Fraction(1)
        for _, p in rolls:
            chance *= p
        orders[tuple(sorted(range(len(start)), key=[-total for total, _ in rolls].__getitem__))] += chance
    for order, chance in orders.items():
        go_on(start, order, [], 0, chance)
    return dict(chances)


@pytest.mark.parametrize(
    ("count", "rounds", "tactics", "buys", "gives_at"),
    [
        (2, 2, "", (True, True), 3),
        (2, 2, ", buy=to_defend", (False, True), 3),
        (3, 1, ", buy=to_attack", (True, False), 3),
        (3, 1, ", buy=no_dice, give=when_collapsed", (False, False), 2),
    ],
)
def test_a_small_battle(count, rounds, tactics, buys, gives_at, folder):
    start = (Fighter(6, 1, 2, 1), Fighter(7, 1, 1, 2), Fighter(0, 0, 0, 0))[:count]
    names = ["Ana", "Bo", "Cy"][:count]
    sheets = {
        name: {
            "damage": fighter.damage,
            "status": "bopped" if fighter.failures else "normal",
            "pools": {"Vigor": fighter.vigor, "Grace": fighter.grace},
            "skills": {"Melee": 6, "React": 2},
            "weapon": "dagger",
        }
        for name, fighter in zip(names, start, strict=True)
    }
    battle = f"b = battle([Ana], [{', '.join(names[1:])}], rounds={rounds}{tactics})"
    fell = ", ".join(f"{name} in b.fallen" for name in names)
    odds = table(sheets).odds(f"{battle}; [b.winner, b.rounds, {fell}, b.spent.us, b.spent.them]")
    assert {tuple(row): p for row, p in odds.items()} == model(start, rounds, buys, gives_at)


PARTY = {
    "Ana": {"skills": {"Melee": 4}, "weapon": "mace", "secrets": ["Fury"], "pools": {"Vigor": 1, "Grit": 1}},
    "Bo": {"skills": {"Melee": 4}},
}
UNUSED = "Ana leaves Fury unused, since it is not listed in {}."


@pytest.mark.parametrize(
    ("play", "dice", "said"),
    [
        ("attempt(Ana, Melee)", [4, 4], ["Ana succeeds at Melee, at level 2."]),
        ("attempt(Ana, Melee)", [2, 2], ["Ana fails at Melee."]),
        ("contest(Ana, Melee, Bo)", [4, 4, 4, 4], ["Ana and Bo tie, and neither succeeds."]),
        ("task(Ana, outrun, Bo)", [4, 5, 4, 5], ["Ana and Bo tie, and both succeed at level 1."]),
        ("contest(Ana, Melee, Bo)", [4, 4, 5, 5], ["Bo beats Ana, at level 3."]),
        ("contest(Ana, Melee, Bo)", [1, 2, 1, 1], ["Ana does better than Bo, but neither succeeds."]),
        ("attack(Ana, Bo)", [5, 4, 1, 2, 3, 3], ["Ana hits Bo for 5 (mace).", "Bo stays up."]),
        ("attack(Ana, Bo)", [5, 4, 1, 2, 1, 3], ["Ana hits Bo for 5 (mace).", "Bo is bopped."]),
        ("attack(Ana, Bo)", [3, 3, 5, 5], ["Ana misses Bo."]),
        ("fight(Ana, Bo, 0)", [1, 1, 2, 2], [UNUSED.format("using"), "Bo goes first.", "Nobody wins the fight."]),
        ("fight(Ana, Bo, 0, [Fury])", [1, 1, 2, 2], ["Bo goes first.", "Nobody wins the fight."]),
        (
            "battle([Ana], [], secrets=[])",
            [1, 1],
            [UNUSED.format("secrets"), "Ana goes first.", "The battle is won in 0 rounds by Ana."],
        ),
    ],
    ids=str,
)
def test_what_is_said(play, dice, said, folder):
    assert table(PARTY).roll(play, dice=dice).said == said


@pytest.mark.parametrize(
    "rules",
    [
        "remove: [tables.secrets.Fury, tables.pools.Grit, triggers.refresh_grit]\n"
        "tables: {skills: {Stay Up: {pool: Vigor}, Resist: {pool: Force}}}",
        "remove: [tables.secrets]\ntables:\n  secrets:\n    Living Morph: {}\n"
        "    columns:\n      skills: {type: list of skills, default: []}\n      bonus: extra_dice\n"
        "      cost: {type: 0.., per: pools, default: 0}",
        "types: {sides: [them, us]}\nrules: {later: {result: next(them)}}",
    ],
    ids=["fewer pools", "its own table of Secrets", "the same words"],
)
def test_a_house_rule_that_knows_nothing_of_battles(rules, folder):
    assert table({"Ana": {}}, rules).roll("battle([Ana], []).winner == us").value is True


@pytest.mark.parametrize("play", ["battle([Ana], [Rat]).winner == us", "fight(Ana, Rat, 9, [Fury]).winner == Ana"])
def test_a_house_rule_that_removes_the_hurt(play, folder):
    """Rat cannot hurt Ana, who wins with her first hit."""
    rules = "triggers: {mooks: {after: hurt, when: who.size < 1, do: remove(who)}}"
    game = table({"Ana": {"skills": {"Melee": 10}, "armor": "full plate"}, "Rat": {"size": 0.9}}, rules)
    assert game.roll(f"won = {play}; [won, len(characters)]", dice=[6, 6, 1, 1, 3, 3, 1, 1, 6, 6]).value == [True, 1]
