"""A state keeps of a list or record only what is read later, here or in a rule that it is passed to."""

import json
from itertools import product

import pytest

import dicewright
from odds.test_odds_match_rolling import compare

HAND = {"hand": "list of int"}
ROLL = {"roll": {"fields": {"total": "int", "dice": "list of int"}}}
RULES = {
    "kept": {"params": {"n": "int"}, "result": "if n > 1 then faces(3d3kh2) else faces(2d2)"},
    "added": {"params": HAND, "result": "sum(hand)"},
    "twice": {"params": HAND, "result": "added(hand) * 1d2 + sum(hand)"},
    "top": {"params": HAND, "result": "sum(hand) + hand[1]"},
    "ignored": {"params": HAND, "result": "1d2"},
    "changed": {"params": HAND, "do": ["other = hand", "other[0] = 5"], "result": "sum(other)"},
    "down": {"params": HAND | {"n": "int"}, "result": "if n == 0 then max(hand) else sum(hand) + down(hand, n - 1)"},
    "reading": {"params": HAND, "let": {"total": "sum(hand)"}, "result": {"total": "total", "dice": "hand"}},
    "risky": {"params": HAND, "result": {"total": "sum(hand)", "dice": "[6 // (hand[0] - 1)]"}},
    "total_of": {"params": ROLL, "result": "roll.total"},
    "low_of": {"params": ROLL, "result": "roll.dice[0]"},
}
HANDS = ["faces(3d3)", "faces(3d3kl2)", "faces(2dF)", "kept(1d2)", "faces(2d2) + [1d3]", "[1d2 - 1, 1d3]"]
READS = [
    "sum(x) * sum(x)",
    "[sum(x), len(x)]",
    "[added(x), twice(x)]",
    "top(x) - sum(x)",
    "ignored(x) + sum(x) + added(x)",
    "changed(x) + sum(x)",
    "down(x, 2) + sum(x)",
    "reading(x).total + added(x)",
    "r = reading(x); [r.total, r.dice, sum(x)]",
    "r = reading(x); [total_of(r), r.total, 1d2]",
    "r = reading(x); [low_of(r), r.total, 1d2]",
    "risky(x).total + sum(x)",
    "(if 1d2 == 1 then sum(x) else x[0]) + sum(x)",
]


@pytest.fixture(scope="module")
def rules():
    return dicewright.Workspace({"mine.yaml": json.dumps({"format": 1, "rules": RULES})}).load("mine.yaml")


@pytest.mark.parametrize(("hand", "read"), list(product(HANDS, READS)))
def test_odds_match_rolling(rules, hand, read):
    assert compare(rules, f"x = {hand}; {read}")


def test_a_large_hand_that_is_only_added_up(rules):
    assert dict(rules.odds("x = faces(40d20); added(x) + sum(x) - added(x)")) == dict(dicewright.odds("40d20"))


def test_a_strategy_shows_real_hands(rules):
    odds = rules.odds("x = faces(2d2); if choose([0, 1]) == 1 then sum(x) + added(x) else 5", best="max")
    hands = {decision.known[0][1] for decision in odds._particulars.decisions}
    assert hands == {(1, 1), (1, 2), (2, 2)}
