"""The walk face by face gives the odds that rolling every sequence of faces gives, in every order that it may take."""

from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import dicewright
from dicewright.core.budget import Budget
from dicewright.evaluation.odds import race
from dicewright.evaluation.odds.pools import ordering, portfolio
from generated_pools import PARTY, RULES, PoolWriter
from odds.test_odds_match_rolling import compare, compare_game
from programs import Writer

NEVER, ALWAYS = (), ((-(10**9), 10**7),)


@contextmanager
def walking(turns, random=None):
    """Gives a list with an item for each region that the walk solved."""
    solved, states = [], portfolio.Portfolio._states
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(race, "TURNS", turns)
        patch.setattr(portfolio.Portfolio, "_states", lambda *given: solved.append(1) or states(*given))
        if random:
            patch.setattr(portfolio, "walk_orders", lambda net: [random.choice(list(ordering.walk_orders(net)))])
        yield solved


@pytest.fixture(scope="module")
def table():
    return dicewright.Workspace({"rules.yaml": RULES, "party.yaml": PARTY}).open_game("party.yaml")


def answer(expression):
    expression._world._idle_solvers.clear()
    try:
        odds = expression.odds(depth=2)
    except dicewright.DicewrightError as error:
        assert error.problems[0].code != "too-large"
        return "fails"
    return {value: Fraction(weight, odds._total) for value, weight in odds._weights.items()}


def test_pools_against_rolling(table):
    compared = 0
    for random in map(Random, range(400)):
        with walking(ALWAYS, random) as solved:
            compared += compare(table, PoolWriter(random).question()) and bool(solved)
    assert compared > 200


def test_larger_pools_against_the_ordinary_steps(table):
    compared = 0
    for random in map(Random, range(1000, 1150)):
        expression = table.compile(text := PoolWriter(random, size=3).question())
        with walking(NEVER):
            expected = answer(expression)
        with walking(ALWAYS, random) as solved:
            assert answer(expression) == expected, text
        with walking(((40, 300), (400, 3_000), (4_000, 30_000))):  # each is stopped halfway, and goes on
            assert answer(expression) == expected, text
        compared += bool(solved)
    assert compared > 90


@settings(max_examples=120)
@given(st.randoms(use_true_random=True))
def test_any_expression(random):
    writer = Writer(random)
    with walking(ALWAYS, random):
        assume(compare(dicewright, random.choice([writer.script, writer.pools])()))


@settings(max_examples=40)
@given(st.randoms(use_true_random=True))
def test_actions_and_triggers(random):
    with walking(ALWAYS, random):
        assume(compare_game(random))


@pytest.mark.parametrize("least", [1, 4, 6])
def test_a_pool_that_is_rolled_until_it_is_good_enough(table, least):
    scores = [max(a, b) + c - 1 for a, b, c in product((1, 2), repeat=3)]
    passing = [pair for pair in product(scores, repeat=2) if sum(pair) >= least] if least > 2 else [(2,)]
    expected = Counter((max(pair), pair[0] > 1) for pair in passing)
    odds = table.odds(f"stubborn({least})")
    assert {tuple(value): chance * len(passing) for value, chance in odds.items()} == expected


def test_many_like_rolls_are_one_term():
    assert dicewright.odds("max([d100 for i in 1..500])").at_most(99) == Fraction(99, 100) ** 500
    assert dicewright.odds("sum([3d6 for i in 1..n])", bind={"n": 1000})[3001] == Fraction(3000, 6**3000)


def test_a_walk_that_loses_makes_no_question_too_large():
    def solve(turns, budget):
        question = dicewright.compile("max([d100 + 0 for i in 1..60])")
        question._world._idle_solvers.clear()
        with walking(turns) as solved:
            question._world.odds(question._script, budget=budget)
        assert not solved

    solve(NEVER, alone := Budget())
    told = []
    solve(((-(10**9), alone.spent // 3),), Budget(alone.spent + 1000, told.append))
    assert told == sorted(told)


def test_long_binomials_are_paid_for_before_they_are_worked_out(monkeypatch):
    monkeypatch.setattr(ordering, "comb", None)
    with walking(ALWAYS), pytest.raises(dicewright.DicewrightError, match="too large"):
        dicewright.odds("sum([d2 + 0 for i in 1..30000])")


def test_the_hands_of_poker():
    deck = ", ".join(f"{{rank: {rank}, suit: {suit}}}" for rank in range(2, 15) for suit in range(4))
    rules = dicewright.Workspace({"deck.yaml": f"format: 1\ntables:\n  deck: [{deck}]"}).load("deck.yaml")
    odds = rules.odds("hand = draw(deck, 5); [each.size for each in sets([card.rank for card in hand])]")
    hands = {tuple(sizes): chance * comb(52, 5) for sizes, chance in odds.items()}
    assert hands == {(): 1_317_888, (2,): 1_098_240, (2, 2): 123_552, (3,): 54_912, (3, 2): 3_744, (4,): 624}


@pytest.mark.parametrize(
    ("text", "code", "place"),
    [
        ("s = sets(20d30); s[0].size / (len(s) - 1) + 1 / len(s)", "no-such-item", "s[0]"),
        ("h = faces(16d12); 1 / (max(h) - h[0]) + max([x for x in h if x > 1])", "division-by-zero", "max(h) - h[0]"),
    ],
)
def test_the_fault_is_the_first_that_a_roll_would_meet(text, code, place):
    with pytest.raises(dicewright.DicewrightError) as caught:
        dicewright.odds(text)
    (problem,) = caught.value.problems
    assert problem.code == code
    assert problem.column - 1 in range(text.index(place) - 1, text.index(place) + len(place))
