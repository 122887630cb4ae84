"""Work that is cut into pieces, so that it can be interrupted, gives what Python's own operations give."""

import math
from fractions import Fraction
from random import Random

import pytest

from dice.reference import query_of, term
from dicewright.core.budget import Budget
from dicewright.core.deadline import TimeIsUp, within
from dicewright.language.dice import integers, polynomials
from dicewright.language.dice.odds import solve_term
from dicewright.language.dice.pacing import ascending, ticking
from dicewright.language.dice.terms import roll_term
from dicewright.language.dice.witnesses import faces_giving


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(integers, "PIECE_WORK", 1)
    monkeypatch.setattr(integers, "_SHORT_BITS", 200)
    monkeypatch.setattr(integers, "_LEHMER_BITS", 16)
    monkeypatch.setattr(integers, "_BINOMIAL_FACTORS", 3)


@pytest.mark.usefixtures("small_pieces")
def test_arithmetic_in_pieces():
    random, budget = Random(0), Budget()
    for _ in range(150):
        a, b, common = (
            random.choice([random.getrandbits(n), 2**n - 1, 2**n]) + 1 for n in random.sample(range(3000), 3)
        )
        assert integers.multiply(a, b, budget) == a * b
        assert integers.multiply(a, a, budget) == a * a
        assert integers.multiply(a, 0, budget) == 0
        assert b * integers.as_factor(-a, 2, budget) == -a * b
        assert integers.divide(a * common, b, budget) == divmod(a * common, b)
        assert integers.cancel(a * common, b * common, budget) == Fraction(a, b).as_integer_ratio()
        assert integers.lcm(a * common, b * common, budget) == math.lcm(a * common, b * common)
    for n in range(30):
        assert integers.power(10**30 + 1, n, budget) == (10**30 + 1) ** n
        assert integers.binomial(29, n, budget) == math.comb(29, n)


def test_a_product_of_long_numbers():
    bits = 1_000_000
    assert integers.multiply(2**bits - 1, 2**bits - 1, Budget()) == 2 ** (2 * bits) - 2 ** (bits + 1) + 1


@pytest.mark.parametrize("size", [0, 1, 500, 501, 1700])
def test_passes_and_sorts_in_pieces(size):
    random, ticks = Random(size), []
    items = [(Fraction(random.randrange(50), 2), place) for place in range(size)]
    assert list(ticking(items, lambda: ticks.append(1))) == items
    assert bool(ticks) == (size > 500)
    assert ascending(items, lambda item: item[0], lambda: None) == sorted(items)


@pytest.mark.parametrize("longest", [1, 7, 10**30])
def test_a_sort_in_runs_parts_the_nearest_fractions_and_keeps_ties_in_order(longest, monkeypatch):
    monkeypatch.setattr("dicewright.language.dice.pacing._RANKS_SORTED_AT_ONCE", 300)
    random = Random(longest)
    numbers = [Fraction(random.randint(-3, 3), max(1, longest - random.randrange(6))) for _ in range(1000)]
    items = [(number, place) for place, number in enumerate(numbers)]
    assert ascending(items, lambda item: item[0], lambda: None) == sorted(items)


def test_being_watched_changes_neither_the_odds_nor_the_work(monkeypatch):
    monkeypatch.setattr(polynomials, "_DIGITS_BETWEEN_TICKS", 100)
    die = term("6d{" + ",".join(map(str, Random(0).choices(range(200), k=600))) + "}")
    alone, watched = Budget(), Budget(progress=lambda done: None)
    assert solve_term(die, "sum", None, alone) == solve_term(die, "sum", None, watched)
    assert alone.spent == watched.spent


@pytest.mark.parametrize(
    "work",
    [
        lambda: solve_term(term("2d100000kh1"), query_of(">= 3"), None, Budget()),
        lambda: roll_term(term("1000d6kh3"), lambda faces: 1),
        lambda: faces_giving(term("3d6"), "sum", 10),
    ],
)
def test_a_deadline_stops_the_work(work):
    with within(-1), pytest.raises(TimeIsUp):
        work()
