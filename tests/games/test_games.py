"""Games that work in different ways, each checked against a plain enumeration of its dice."""

from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import dicewright

HERE = Path(__file__).parent


def chances(outcome, *dice):
    """The odds of `outcome(*faces)`, from every way in which the dice can fall. A die is its sides or its faces."""
    ways = Counter(outcome(*faces) for faces in product(*(range(1, d + 1) if type(d) is int else d for d in dice)))
    return {value: Fraction(count, ways.total()) for value, count in ways.items()}


def mixed(parts):
    """The odds of picking one of several odds, each given with the chance of its being picked."""
    total = Counter()
    for chance, odds in parts:
        total.update({value: chance * p for value, p in odds.items()})
    return dict(total)


def odds(game, expression, **settings):
    ruleset = game if game in dicewright.bundled() else HERE / f"{game}.yaml"
    return dict(dicewright.load(ruleset).odds(expression, **settings))


@pytest.mark.parametrize("game", ["fate", "blades", "pbta", *sorted(HERE.glob("*.yaml"))], ids=lambda g: Path(g).stem)
def test_validates_with_its_examples(game):
    report = dicewright.validate(game)
    assert report == []
    assert report.examples


@pytest.mark.parametrize("game", ["fate", "blades", "pbta"])
def test_example_party_is_clean(game):
    assert dicewright.validate(HERE.parents[1] / f"examples/party-{game}.yaml") == []


@pytest.mark.parametrize(("skill", "difficulty"), [(2, 1), (0, 4), (8, -4)])
def test_fate(skill, difficulty):
    def name(*faces):
        shifts = sum(faces) + skill - difficulty
        return "Fail" if shifts < 0 else "Tie" if shifts == 0 else "Success" if shifts < 3 else "Success with Style"

    assert odds("fate", f"check({skill}, {difficulty}).name") == chances(name, *[(-1, 0, 1)] * 4)


@pytest.mark.parametrize("dice", range(6))
def test_blades(dice):
    def name(*faces):
        if dice and faces.count(6) > 1:
            return "Critical"
        read = max(faces) if dice else min(faces)
        return "Failure" if read <= 3 else "Partial" if read <= 5 else "Success"

    assert odds("blades", f"check({dice}).name") == chances(name, *[6] * (dice or 2))


def test_blades_with_ten_dice():
    found = odds("blades", "check(10).name")
    assert list(found) == ["Failure", "Partial", "Success", "Critical"]
    assert (found["Failure"], found["Success"]) == (Fraction(1, 2**10), Fraction(10 * 5**9, 6**10))


@pytest.mark.parametrize("stat", [-3, 1, 3])
def test_pbta(stat):
    def name(a, b):
        return "Miss" if a + b + stat < 7 else "Weak Hit" if a + b + stat < 10 else "Strong Hit"

    assert odds("pbta", f"check({stat}).name") == chances(name, 6, 6)


def test_success_pool():
    def attempt(a, after_a, b, after_b):
        dice = [a, b] + [after_a] * (a == 10) + [after_b] * (b == 10)
        hits, ones = sum(die >= 6 for die in dice), dice.count(1)
        return ("Botch" if ones and not hits else "Success" if hits > ones else "Failure", max(0, hits - ones))

    assert odds("success-pool", "r = attempt(2); [r.name, r.net]", depth=1) == chances(attempt, 10, 10, 10, 10)


def test_a_botch_in_a_large_pool():
    """No die succeeds, so none explodes: all show 1 to 5, but not all show 2 to 5."""
    assert odds("success-pool", "attempt(8).name")["Botch"] == Fraction(5**8 - 4**8, 10**8)


@pytest.mark.parametrize(("skill", "bonus"), [(49, 0), (50, 1), (4, -1), (73, 2)])
def test_percentile(skill, bonus):
    def degree(units, *tens):
        roll = (min if bonus >= 0 else max)(10 * ten + units or 100 for ten in tens)
        if roll >= (96 if skill < 50 else 100):
            return "Fumble"
        limits = {"Critical": 1, "Extreme": skill // 5, "Hard": skill // 2, "Regular": skill, "Failure": 100}
        return next(name for name, limit in limits.items() if roll <= limit)

    assert odds("percentile", f"test({skill}, {bonus})") == chances(degree, *[range(10)] * (2 + abs(bonus)))


def test_opposed_percentiles():
    mine, theirs = [1, 39, 30, 18, 11, 1], [5, 55, 20, 12, 7, 1]  # rolls of each degree, at skills of 60 and 40
    wins = sum(a * b for i, a in enumerate(mine) for b in theirs[: i + 1])
    assert odds("percentile", "wins(60, 40)")[True] == Fraction(wins, 100**2)


def test_matched_sets():
    def best(*faces):
        width, height = max((faces.count(face), face) for face in faces)
        return (width, height) if width > 1 else None

    question = "s = best_set(4); if s == none then none else [s.width, s.height]"
    assert odds("matched-sets", question) == chances(best, 10, 10, 10, 10)


@pytest.mark.parametrize(("edge", "pick"), [("advantage", max), ("disadvantage", min), ("normal", lambda a, b: a)])
def test_d20_attack(edge, pick):
    def dice(a, b):
        natural = pick(a, b)
        return 4 if natural == 20 else 2 if natural - 3 >= 12 else 0

    def damage(*faces):
        return max(0, sum(faces) - 3)

    expected = mixed((p, chances(damage, *[6] * count)) for count, p in chances(dice, 20, 20).items())
    assert odds("d20-attack", f"damage(-3, 12, greatsword, {edge})") == expected


def test_random_tables():
    purse = chances(lambda a, b: 5 if a + b < 7 else 20 if a + b < 12 else 100, 6, 6)
    gem = chances(lambda worth: worth, (10, 50, 100, 500))
    once = mixed([(Fraction(40, 95), {0: 1}), (Fraction(35, 95), purse), (Fraction(20, 95), gem)])
    twice = mixed((p, {first + second: q for second, q in once.items()}) for first, p in once.items())
    assert odds("random-tables", "treasure()") == mixed([(Fraction(95, 100), once), (Fraction(5, 100), twice)])
