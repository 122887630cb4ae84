"""A `repeat` whose states are lumped gives what following every state does."""

import json
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import dicewright
from chains import random_moves
from dicewright.core.budget import Budget
from dicewright.evaluation.odds import loops
from odds.test_odds_match_rolling import compare, compare_game


@pytest.fixture
def always_lumping(monkeypatch):
    monkeypatch.setattr(loops, "_LUMPED_STATES", 0)
    monkeypatch.setattr(loops, "_LUMPED_PASSES", 1)


def load(**sections):
    return dicewright.Workspace({"mine.yaml": json.dumps({"format": 1, **sections})}).load("mine.yaml")


def walking(moves, ceiling):
    """A walk with a load that grows, and that changes its way until it passes the ceiling."""
    one_pass = [f"at = moves[at][(d(len(moves[at])) + min(load, {ceiling})) % 2]", "load += at % 3"]
    steps = ["load = 0", {"repeat": "passes", "until": f"at >= {len(moves)}", "do": one_pass}]
    rule = {"params": {"at": "int", "passes": "0..50"}, "do": steps, "result": "at"}
    return load(tables={"moves": moves}, rules={"walk": rule})


def followed(moves, ceiling, start, passes):
    chances = {(start, 0): Fraction(1)}
    for _ in range(passes):
        after = Counter()
        for (at, load), chance in chances.items():
            if at >= len(moves):
                after[at, load] += chance
                continue
            for face in range(1, len(moves[at]) + 1):
                to = moves[at][(face + min(load, ceiling)) % 2]
                after[to, load + to % 3] += chance / len(moves[at])
        chances = after
    ends = Counter()
    for (at, _), chance in chances.items():
        ends[at] += chance
    return ends


@settings(max_examples=60)
@given(random=st.randoms(use_true_random=True))
def test_walks(always_lumping, random):
    """One solver answers for several starts, so each meets the rows that the others explored."""
    size, ceiling = random.randint(1, 6), random.randint(0, 4)
    moves = [[*targets, random.randrange(size)] for targets in random_moves(random, size, 3)]
    rules = walking(moves, ceiling)
    for _ in range(4):
        start, passes = random.randrange(size), random.randint(0, 14)
        assert dict(rules.odds("walk(s, n)", bind={"s": start, "n": passes})) == followed(moves, ceiling, start, passes)
    assert compare(rules, "walk(0, 3)")


@pytest.mark.parametrize(
    ("moves", "start"),
    [
        ([[2, 3], [5, 3], [3, 7, 2, 4], [4, 0, 3, 3], [7, 3]], 1),
        ([[1, 7, 8, 2, 1], [0, 4, 4, 3], [4, 2], [1, 8, 7, 1], [2, 4], [2, 7, 3]], 0),
    ],
)
def test_states_that_go_on_alike_stay_apart_if_the_passes_may_run_out_in_them(always_lumping, moves, start):
    assert dict(walking(moves, 2).odds(f"walk({start}, 13)")) == followed(moves, 2, start, 13)


@settings(max_examples=40)
@given(random=st.randoms(use_true_random=True))
def test_actions(always_lumping, random):
    assume(compare_game(random))


def test_nothing_beyond_the_last_pass_is_explored(always_lumping):
    steps = ["n = 0", {"repeat": "passes", "do": ["x = 1 / (5 - n)", "n += d2 - 1"]}]
    rules = load(rules={"climb": {"params": {"passes": "int"}, "do": steps, "result": "n"}})
    assert rules.odds("climb(5)")[5] == Fraction(1, 32)
    with pytest.raises(dicewright.DicewrightError, match="zero"):
        rules.odds("climb(6)")


def test_the_chance_of_running_out_of_passes_is_kept(monkeypatch):
    blow = ["n += d20", "hits += if d6 < n then 1 else 0"]
    steps = [
        "n = 0",
        "hits = 0",
        {"repeat": 40, "until": "hits == 3", "do": [{"if": "d4 == 1", "then": blow}]},
    ]
    answers, work = [], []
    for least in (loops._LUMPED_STATES, 10**9):
        monkeypatch.setattr(loops, "_LUMPED_STATES", least)
        expression, budget = load(rules={"r": {"do": steps, "result": "hits == 3"}}).compile("r()"), Budget()
        answer = expression._world.solve(expression._script, budget=budget)
        chances = {value: Fraction(weight, answer.odds.total) for value, weight in answer.odds.weights.items()}
        answers.append((chances, [chance for _, chance in answer.caveats]))
        work.append(budget.spent)
    assert answers[0] == answers[1]
    assert answers[0][1] == [min(answers[0][0].values())]
    assert work[0] < work[1]
