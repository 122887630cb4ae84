"""What is far too large is refused early and at its place, and what fits is never refused on a forecast."""

from pathlib import Path

import pytest
import yaml

from dicewright import DicewrightError, Workspace, load
from dicewright.core import budget, limits
from dicewright.core.budget import Budget
from dicewright.evaluation.odds import watching

LARGE = Path(__file__).parents[1] / "bench/large.yaml"

# Each grows as if it would never stop, and then does.
DECEPTIVE = """
format: 1
rules:
  ends_early:
    do:
      - hand = []
      - {repeat: 100, until: len(hand) == 5, do: ["hand = hand + [d6]"]}
    result: hand[0] == hand[4]
  ends_surely:
    do:
      - hand = []
      - {until: len(hand) == 5, do: ["hand = hand + [d6]"]}
    result: hand[0] == hand[4]
  wraps:
    do:
      - x = 0
      - {repeat: 12, do: [x = (7 * x + d6) % 3001]}
    result: x
  starts_over:
    do:
      - x = 0
      - {for: i, in: 1..20, do: ["x = if i % 6 == 0 then 0 else 6 * x + d6"]}
    result: x
  lightens:
    do:
      - x = 0
      - {for: i, in: 1..200, do: ["x = if i <= 30 then x + d30 else x % 3"]}
    result: x
  pays_out:
    do:
      - x = 0
      - n = 0
      - {until: n == 3, do: [n += 1, "x = 100 * x + (if n == 3 then d90 else d12)"]}
    result: x % 7
  dies_out:
    do:
      - x = 0
      - {until: x < 0, do: ["x = if d40 > 1 then -1 else 3 * x + d3"]}
    result: x
  duel:
    do:
      - a = 25
      - b = 25
      - {repeat: 30, until: a <= 0 or b <= 0, do: [a -= d6 - 1, b -= d6 - 1]}
    result: a > b
  shares:
    params: {a: int, b: int}
    result: (a)d6 > b
"""
FITTING = [
    *(f"{name}()" for name in yaml.safe_load(DECEPTIVE)["rules"] if name != "shares"),
    "a = d40; b = d60; shares(a, b) and a + b > 3",
    "x = 200d6; y = 200d6; x + y",
    "d30 * d30 * d30 * d4",
    "[d4 for i in 1..7]",
    "sum([d(i) for i in 1..60])",
]


def refusal(world, question, **how):
    with pytest.raises(DicewrightError) as raised:
        world.odds(question, **how)
    (problem,) = raised.value.problems
    assert problem.code == "too-large"
    return problem


@pytest.mark.parametrize("question", FITTING)
def test_what_only_just_fits_is_answered(question, monkeypatch):
    def solve(work):
        compiled = Workspace({"r.yaml": DECEPTIVE}).load("r.yaml").compile(question)
        return compiled._world.odds(compiled._script, budget=(spent := Budget(work))), spent.spent

    held = [2_000]
    with monkeypatch.context() as blind:
        blind.setattr(watching, "_may_look", lambda context: False)
        blind.setattr(Budget, "hold", lambda _, count, bits=0: held.append(count * (2000 + bits) // 2000 + 1))
        expected, work = solve(limits.ODDS_WORK)
    monkeypatch.setattr(budget, "ODDS_STATES", max(*held, len(expected.weights)))
    for name in ("_SOME_STATES", "_MANY_STATES", "_FIRST_CHAIN"):
        monkeypatch.setattr(watching, name, 30)
    assert solve(21 * work // 20)[0] == expected


@pytest.mark.parametrize(
    ("question", "line", "said", "unsaid"),
    [
        ("melee(30)", "repeat: rounds", ["in melee,", "combination of", "smaller value for rounds"], "field"),
        ("free_for_all(60)", "until: a <= 0", ["in free_for_all,", "smaller numbers"], "passes or"),
        ("diary()", "until: 6 in rolls", ["value of rolls", "in place of rolls"], "field"),
        ("journey(14)", "for: day", ["in place of weather", "smaller value for days"], "field"),
        ("market(30)", "repeat: years", ["Round price", "smaller value for years"], "field"),
        ("hoard()", "gold: 6d100", ["in hoard,", "one field of the result, such as .gold"], "passes or"),
        ("[3d6 for i in 1..6]", "[3d6", ["in place of the whole list"], "field"),
        ("sum([d(i) for i in 1..2000])", "sum(", ["fewer passes or items"], "field"),
        ("x = d100000; sum([x % i for i in 1..2000])", "sum(", ["each value of x"], "field"),
        ("a = d200; b = d200; c = d200; a * b + b * c + a * c", "a = d200", ["combination of a and b"], "field"),
    ],
)
def test_a_refusal_is_early_and_stands_where_the_outcomes_multiply(question, line, said, unsaid):
    shares = [0]
    problem = refusal(load(LARGE), question, progress=shares.append)
    assert max(shares) < 1 / 8
    assert line in problem.source_line
    assert [words for words in said if words not in str(problem)] == []
    assert unsaid not in problem.hint
    assert "within=10" in problem.hint


def rules(text):
    return Workspace({"r.yaml": f"format: 1\nrules:\n{text}"}).load("r.yaml")


@pytest.mark.parametrize("result", ["99999d1000000", "1 + 90000d1000000"])
def test_dice_are_blamed_through_calls(result):
    world = rules(f"  outer: {{result: inner() + d6}}\n  inner:\n    result: {result}\n")
    problem = refusal(world, "outer()")
    assert (problem.file, problem.line) == ("r.yaml", 5)
    assert "in inner," in problem.message
    assert "fewer dice" in problem.hint


def test_the_fields_of_a_game_are_named():
    ruleset = """format: 1
sheet: {fields: {gold: {type: int, default: 0}}}
actions:
  trade:
    params: {a: character, b: character}
    do:
      - {repeat: 30, do: [a.gold = 3 * a.gold + d20, b.gold = 2 * b.gold + d20]}
"""
    game = "format: 1\nruleset: r.yaml\ncharacters: {Ana: {}, Bram: {}}\n"
    opened = Workspace({"r.yaml": ruleset, "g.yaml": game}).open_game("g.yaml")
    assert "Ana.gold and Bram.gold" in refusal(opened, "trade(Ana, Bram); Ana.gold > Bram.gold").hint


def test_no_estimate_is_advised_where_none_can_be_made():
    world = load(LARGE)
    assert "estimate" not in refusal(world, "choose([1, 2]) * 99999d1000000", best="max").hint
    assert "estimate" not in refusal(world, "mean(99999d1000000)").hint
