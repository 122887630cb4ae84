"""An action that is solved without the branches that it has not yet taken gives what rolling it does."""

import json
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import dicewright
from dicewright.core.budget import Budget
from dicewright.evaluation.odds import speculation
from odds.test_odds_match_rolling import compare, compare_game

PARTY = "format: 1\nruleset: rules.yaml\ncharacters: {Ana: {}, Bo: {}}\n"
FIELDS = ["wounds", "luck", "fear"]


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(speculation, "_FIRST_TRY", 2)
    monkeypatch.setattr(speculation, "_PATIENCE", 2)
    monkeypatch.setattr(speculation, "_FEWEST_CELLS", 0)
    monkeypatch.setattr(speculation, "_MOST_WRITTEN", 1)


def game_of(blow, upset, passes):
    """A `bout` is a run of blows. An `upset` is for a rare branch to call."""
    pair = {"who": "character", "foe": "character"}
    everything = "[" + ", ".join(f"{who}.{field}" for who in pair for field in FIELDS) + "]"
    bout = ["n = 0", {"repeat": passes, "do": ["n += blow(who, foe)"]}]
    actions = {
        "upset": {"params": pair, "do": upset},
        "blow": {"params": pair, "do": ["shown = 0", *blow], "result": "shown"},
        "bout": {"params": pair, "do": bout, "result": f"[n] + {everything}"},
    }
    character = {"fields": {field: {"type": "int", "default": 0} for field in FIELDS}}
    ruleset = json.dumps({"format": 1, "sheet": character, "actions": actions})
    return dicewright.Workspace({"rules.yaml": ruleset, "party.yaml": PARTY}).open_game("party.yaml")


@settings(max_examples=50)
@given(random=st.randoms(use_true_random=True))
def test_branches_that_are_taken_late_or_never(eager, random):
    def field():
        return f"{random.choice(['who', 'foe'])}.{random.choice(FIELDS)}"

    def change():
        return f"{field()} {random.choice(['=', '+=', '+='])} {random.choice(['1', field(), f'1 - {field()}'])}"

    def rarely():
        test = f"{random.choice(['who.wounds', 'who.wounds', field()])} + shown > {random.randint(2, 11)}"
        upset = ["upset(who, foe)", *random.choice([[], ["shown = 0"], [{"stop": "shown > 1"}]])]
        return random.choice(
            [
                {"if": test, "then": upset},
                {"if": test, "then": upset, "else": [change()]},
                {"if": f"not ({test})", "then": [change()], "else": upset},
                {"if": test, "then": ["upset(foe, who)", {"require": "who.wounds < 8", "else": "Too much."}]},
            ]
        )

    blow = ["shown = d2", *random.sample(["who.wounds += shown", rarely(), rarely(), change()], 4)]
    game = game_of(blow, [change() for _ in range(3)], 5)
    for question in ("bout(Ana, Bo)", "Ana.wounds = 2; bout(Ana, Bo)[0]", "bout(Bo, Bo)"):
        assert compare(game, question)


@settings(max_examples=40)
@given(random=st.randoms(use_true_random=True))
def test_actions(eager, random):
    assume(compare_game(random))


def test_a_branch_that_is_never_taken_costs_little(monkeypatch):
    blow = [
        "shown = 2d20kh1 + min(who.wounds, 1)",
        {"if": "shown > 21", "then": ["upset(who, foe)"]},
        "shown = min(0, shown - d20 + 20)",
        "who.wounds += d4",
    ]
    upset = [f"{who}.{field} += who.wounds + 1" for who in ("who", "foe") for field in FIELDS]
    answers, work = [], []
    for first in (speculation._FIRST_TRY, 10**9):
        monkeypatch.setattr(speculation, "_FIRST_TRY", first)
        expression, budget = game_of(blow, upset, 3).compile("Bo.luck = d100; bout(Ana, Bo)"), Budget()
        weights, total, _ = expression._world.odds(expression._script, budget=budget)
        answers.append({value: Fraction(weight, total) for value, weight in weights.items()})
        work.append(budget.spent)
    assert answers[0] == answers[1]
    assert work[0] < 0.75 * work[1]
