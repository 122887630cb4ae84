"""The solver against a list of every way the dice can fall, and against figures from icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from dice.reference import TooMany, answer, asks, every_fall, kept, query_of, roll, solve, term, term_texts
from dicewright.core.budget import Budget
from dicewright.core.problems import Fault
from dicewright.language.dice import modifiers
from dicewright.language.dice.odds import solve_term
from dicewright.language.dice.powers import convolution_power
from dicewright.language.dice.sums import convolve
from dicewright.language.dice.terms import make_term, roll_term

METHODS = """
    4d6 6d3 4d{1,2,900} 4d{1/2,1,3/2} 3d6ro<3 3d6rr<3min4 2d8!! 2d6! 2d4!p 1d12!(>=9) 4d6kh3 4d6kl2 6dFkl3
    4d{1,1,2,5}kh2 4d{1,2,900}kh2 4d{1/2,1,3/2}kl3 2d12!!kh1 3d4!!kh2 3d1kh2 3d1kh2min2 5d4dl1dh1 5d4dl2dh1
    5d4dl1dh2 4d6kh3dl1 4d5kh3min3 4d4kl3max2 3d4kh2ro1 2d6kh1! 3d4kh2!kl2 4d3dl1dh1!! 2d4!kh2 3d3!kl2 3d3!dl1
    2d4!(>=3)kh3 2d4!(>=3)dl1dh1 2d4!kh2ro1 2d3!kh2!kl1 2d4!(==1)kh2 2d4ro1!kh2 2d3!pro1min2kl2 2d3!pdl1 1d3!ro3!
    1d4min5!(>4) 3d4kh0 3d4dl5 2d3!kh0
    3d{0,1}kh2ro1max0
"""


def check(text, questions, depth, most=None):
    falls = every_fall(text, depth, most)
    for _, drawn, values, cut in falls[:: len(falls) // 40 + 1]:
        assert cut or kept(roll(text, drawn)) == values
    for ask in questions:
        expected = Counter()
        for chance, _, values, _ in falls:
            expected[answer(values, ask)] += chance
        chances, stated_cut = solve(text, ask, depth)
        assert chances == expected
        assert sum(chance for chance, _, _, cut in falls if cut) <= stated_cut <= ("!" in text)


@settings(max_examples=300, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(term_texts, asks, st.integers(0, 2))
def test_any_term(text, ask, depth):
    try:
        term(text)
    except Fault as fault:
        assume(fault.code != "endless-roll")
        raise
    try:
        check(text, [ask], depth, most=700)
    except TooMany:
        assume(False)


@pytest.mark.parametrize("text", METHODS.split())
def test_each_method(text):
    check(text, ["sum", "faces", ">= 3", "== 2"], depth=2)


def test_odds_are_those_of_rolling():
    rolled = Counter(sum(kept(roll("4d6kh3min2", faces))) for faces in product(range(1, 7), repeat=4))
    assert solve("4d6kh3min2")[0] == {value: Fraction(ways, 6**4) for value, ways in rolled.items()}


@pytest.mark.parametrize(
    ("text", "ask", "depth", "mean"),
    [
        ("1000d6", "sum", None, "3500"),
        ("100d100", "sum", None, "5050"),
        ("200d10", ">= 8", None, "60"),
        ("10d6!", "sum", 9, "423263225/10077696"),
        ("50d10kh25", "sum", None, f"1586862741448344107643675454659697662157057241753/{8 * 10**45}"),
        ("10d10!!kh5", "sum", 5, f"179564143043187992097724777290641475362742346447532802984261/{4 * 10**57}"),
    ],
)
def test_means_of_large_terms(text, ask, depth, mean):
    assert sum(value * chance for value, chance in solve(text, ask, depth)[0].items()) == Fraction(mean)


@pytest.mark.parametrize(
    ("text", "ask", "depth", "value", "chance"),
    [
        ("10d6!", "sum", 9, 42, Fraction(9015140585, 235092492288)),
        ("10d10!!kh5", "sum", 5, 40, Fraction(8263327297, 200000000000)),
        ("50d10kh25", "sum", None, 250, Fraction(25374596750169024312324130673809614031, 25 * 10**48)),
        ("100d20kh10", "sum", None, 200, Fraction(sum(comb(100, n) * 19**n for n in range(91)), 20**100)),
        ("22d6kl2", "faces", None, (6, 6), Fraction(1, 6**22)),
        ("2d1000000000000", "> 250000000000", None, 2, Fraction(9, 16)),
        ("0d1000000000000", "sum", None, 0, 1),
    ],
)
def test_chances_of_large_terms(text, ask, depth, value, chance):
    assert solve(text, ask, depth)[0][value] == chance


@pytest.mark.parametrize(
    ("text", "depth", "cut"),
    [
        ("3d6", None, 0),
        ("1d6!", 3, Fraction(1, 1296)),
        ("1d6!", 0, Fraction(1, 6)),
        ("1d6!", None, Fraction(1, 6**8)),
        ("1d10!", None, Fraction(1, 10**7)),
        ("3d6!!kh1", 1, 1 - Fraction(35, 36) ** 3),
        ("1d6ro1!", 1, Fraction(7, 36) / 6),
        ("1d6max5!", None, 0),
    ],
)
def test_the_chance_of_being_cut_short(text, depth, cut):
    assert solve(text, "sum", depth)[1] == cut


@pytest.mark.parametrize(
    ("text", "ask"),
    [
        ("2000d1000kh1000", "sum"),
        ("2000d1000dl10dh10", "sum"),
        ("1d1000000000", "sum"),
        (f"1d{2**70}!", "sum"),
        ("100000d100000", "sum"),
        ("1d100!(>1)", "sum"),
        ("100d100", "faces"),
        ("100000d6!kh50000", "sum"),
    ],
)
def test_what_is_too_large_is_refused(text, ask):
    with pytest.raises(Fault) as refusal:
        solve_term(term(text), query_of(ask), None, Budget())
    assert refusal.value.code == "too-large"
    assert "estimate" in refusal.value.advice


def pair_by_pair(a, b):
    sums = Counter()
    for (x, v), (y, w) in product(a.items(), b.items()):
        sums[x + y] += v * w
    return sums


def random_weights(random, size, gap, bits, step=1):
    values = random.sample(range(-size, size * (gap - 1)), size)
    return {value * step: random.getrandbits(bits) + 1 for value in values}


@pytest.mark.parametrize(
    ("size", "other_size", "gap", "bits", "step"),
    [
        (1, 1, 1, 5, 1),
        (30, 30, 1000, 20, 1),
        (150, 120, 1, 90, 1),
        (150, 120, 2, 9, 7),
        (200, 30, 1, 0, 1),
        (40, 40, 1, 1, Fraction(1, 6)),
        (50, 50, 1, 8000, 1),
    ],
)
def test_adding_two_rolls(size, other_size, gap, bits, step):
    random = Random(size)
    a, b = (random_weights(random, n, gap, bits, step) for n in (size, other_size))
    assert convolve(a, b, Budget()) == pair_by_pair(a, b)


@pytest.mark.parametrize(
    ("size", "gap", "bits", "count"), [(9, 1, 0, 12), (6, 2, 3, 9), (4, 500, 3, 5), (200, 1, 4, 3)]
)
def test_repeating_a_roll(size, gap, bits, count):
    die, expected = random_weights(Random(size), size, gap, bits), {0: 1}
    for _ in range(count):
        expected = pair_by_pair(expected, die)
    assert convolution_power(die, count, Budget()) == expected


def test_a_new_modifier_needs_only_its_class():
    class Unique(modifiers.PoolModifier):
        takes = "amount"

        def keeps(self, values):
            return [place for place, value in enumerate(values) if value not in values[:place]]

    made = make_term(3, 4, [modifiers.Form(Unique, "u").make(None), modifiers.MODIFIERS["min"].make(2)])
    rolled = Counter()
    for faces in product(range(1, 5), repeat=3):
        unread = list(faces)
        rolled[sum(kept(roll_term(made, lambda _, unread=unread: unread.pop())))] += Fraction(1, 64)
    weights, total, _ = solve_term(made, "sum", None, Budget())
    assert {value: Fraction(weight, total) for value, weight in weights.items()} == rolled


@pytest.mark.parametrize("text", ["0d6", "4d6", "3d1", "4d6kh2", "2d6!", "2d6!kh2", "3d4kh2ro1kl1", "3d{1/2,2,5}min1"])
def test_classes_of_faces(text):
    def classes(values):
        return tuple(sorted((value >= 4, value == 1) for value in values))

    expected, solved = Counter(), Counter()
    for chance, _, values, _ in every_fall(text, 2):
        expected[classes(values)] += chance
    weights, total, _ = solve_term(term(text), query_of(">= 4; == 1"), 2, Budget())
    for values, weight in weights.items():
        solved[classes(values)] += Fraction(weight, total)
    assert solved == expected
    assert len(weights) == len(expected)


def test_faces_with_no_short_common_denominator():
    faces = ",".join(f"1/{10**300 + n}" for n in range(5))
    for modifiers_text in ("", "kh2"):
        check(f"3d{{{faces}}}{modifiers_text}", ["sum"], depth=0)
