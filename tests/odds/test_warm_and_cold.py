"""The cache changes nothing: not an answer, not a fault, and not the work that decides what is too large."""

import pickle
from fractions import Fraction
from pathlib import Path

from hypothesis import assume, given, settings
from hypothesis import strategies as st

import dicewright
from dicewright.checking import ruleset as checker
from dicewright.core.budget import Budget
from dicewright.core.problems import Fault
from dicewright.views.book.page import render
from programs import PARTY, Writer, game


def all_that_shows(roller, question):
    expression, budget = roller.compile(question), Budget()
    try:
        rolled = expression.roll(seed=1, explain=True).to_json()
    except dicewright.DicewrightError as error:
        rolled = error.problems
    try:
        expression._world.odds(expression._script, budget=budget, find_example=False)
        solved = expression.odds().to_json()
    except Fault as fault:
        solved = fault.code
    return rolled, solved, budget.spent


def cold_and_warm(monkeypatch, open_it):
    cold = open_it()
    with monkeypatch.context() as patch:
        patch.setattr(checker, "check_ruleset", None)  # so the second can only come from the cache
        return cold, open_it()


@settings(max_examples=40)
@given(random=st.randoms(use_true_random=True))
def test_actions(folder, monkeypatch, random):
    ruleset, question = game(random)
    Path("rules.yaml").write_text(ruleset)
    Path("party.yaml").write_text(PARTY)
    try:
        cold, warm = cold_and_warm(monkeypatch, lambda: dicewright.open_game("party.yaml"))
        cold.compile(question)
    except dicewright.DicewrightError:
        assume(False)
    assert all_that_shows(cold, question) == all_that_shows(warm, question)


@settings(max_examples=120)
@given(random=st.randoms(use_true_random=True))
def test_rules(folder, monkeypatch, random):
    writer = Writer(random, endless_dice=False)
    result = random.choice([writer.number, writer.items])(2)
    Path("rules.yaml").write_text(f'format: 1\nrules:\n  ask:\n    result: "{result}"\n')
    try:
        cold, warm = cold_and_warm(monkeypatch, lambda: dicewright.load("rules.yaml"))
    except dicewright.DicewrightError:
        assume(False)
    assert all_that_shows(cold, "ask()") == all_that_shows(warm, "ask()")


def test_a_short_cut_survives_the_cache(folder, monkeypatch):
    Path("rules.yaml").write_text("format: 1\nrules: {ask: {result: max(faces(30d20))}}\n")
    cold, warm = cold_and_warm(monkeypatch, lambda: dicewright.load("rules.yaml"))
    for rules in (cold, warm, pickle.loads(pickle.dumps(cold))):
        assert rules.odds("ask()")[20] == 1 - Fraction(19, 20) ** 30


def test_the_book_leaves_a_derived_default_unsaid(folder, monkeypatch):
    Path("rules.yaml").write_text(
        "format: 1\nrules:\n"
        "  inner: {params: {a: 1..6, b: {type: int, default_from: a + 1}}, result: a + b}\n"
        "  outer: {result: inner(2)}\n"
    )
    for rules in cold_and_warm(monkeypatch, lambda: dicewright.load("rules.yaml")):
        assert "inner</a> (with 2 as <var>a</var>)." in render(rules, with_panels=False)
