"""Conditions on odds, and answers to choices, through the API."""

import json
import pickle
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import dicewright
from dicewright import DicewrightError
from dicewright.cli.repl import Repl, Setup

GAMBLE = "first = d6; if choose([false, true], ask='Reroll?') then d6 else first"
RULES = """\
format: 1
sheet:
  fields:
    gold: {type: 0..99, default: 0}
    luck: {type: 0..9, default: 0}
"""
PARTY = "format: 1\nruleset: rules.yaml\ncharacters:\n  Ana: {gold: 0, luck: 0}\n"
BET = "r = d6; Ana.gold += if choose([false, true]) then d6 else r"


def problem_of(call, *arguments, **settings):
    with pytest.raises(DicewrightError) as raised:
        call(*arguments, **settings)
    (problem,) = raised.value.problems
    return problem


@pytest.fixture
def game(folder):
    (folder / "rules.yaml").write_text(RULES)
    (folder / "party.yaml").write_text(PARTY)
    return dicewright.open_game("party.yaml")


# ---- Conditions


@pytest.mark.parametrize(
    ("expression", "when", "result", "holds"),
    [
        ("a = d6; b = d6; c = d6; a + b + c", "a > b", lambda *d: sum(d), lambda a, b, c: a > b),
        ("p = faces(3d6); max(p)", "count(p, 1) > 0", lambda *d: max(d), lambda *d: 1 in d),
        ("p = faces(3d6); count(p, 6)", "sum(p) >= 12", lambda *d: d.count(6), lambda *d: sum(d) >= 12),
        ("a = d6; a += 2d6", "a < 6", lambda *d: sum(d), lambda *d: sum(d) < 6),
    ],
)
def test_a_condition_agrees_with_counting(expression, when, result, holds):
    counts = Counter(result(*dice) for dice in product(range(1, 7), repeat=3) if holds(*dice))
    odds = dicewright.odds(expression, when=when)
    assert dict(odds) == {value: Fraction(count, counts.total()) for value, count in counts.items()}
    assert odds.chance == pickle.loads(pickle.dumps(odds)).chance == Fraction(counts.total(), 216)


def test_a_compiled_expression_takes_one_condition_after_another():
    compiled = dicewright.compile("r = d6; r")
    assert [compiled.odds(when=when).mean for when in ("r > 4", "r < 2", None)] == [5.5, 1, 3.5]


def test_a_condition_sees_the_game_as_it_ends(game):
    odds = game.odds("Ana.gold += d4; Ana.luck += d2; Ana.luck", when="Ana.gold + Ana.luck == 2")
    assert (dict(odds), odds.chance) == ({1: 1}, Fraction(1, 8))


def test_a_field_keeps_the_condition():
    assert dicewright.odds("r = d6; record(n=r)", when="r > 4").field("n").chance == Fraction(1, 3)


def test_a_swept_name_may_be_only_in_the_condition():
    swept = dicewright.sweep("r = d4; r", {"least": [1, 4]}, when="r >= least")
    assert [(odds.chance, odds.mean) for odds in swept] == [(1, 2.5), (0.25, 4)]


def test_an_estimate_rests_on_the_samples_that_met_the_condition():
    odds = dicewright.odds("r = d20; d2", when="r == 1", samples=2000, seed=1)
    low, high = odds.interval(1)
    assert odds.chance == Fraction(sum(odds.weights), 2000) and 0.03 < odds.chance < 0.07
    assert high - low > 0.15  # 2,000 samples would give 0.044


def test_the_cutoff_is_among_the_cases_that_count():
    """Half of all rolls reach 3, and one in eight is a 2, 2, 2 that would have gone on."""
    odds = dicewright.odds("r = d2!; r", when="r >= 3", depth=2)
    assert (odds[6], odds.cutoff) == (Fraction(1, 4), Fraction(1, 4))


def test_a_mistake_stands_in_the_condition():
    problem = problem_of(dicewright.odds, "roll = d6; roll", when="1 < rol")
    assert (problem.file, problem.source_line, problem.column) == ("the condition", "1 < rol", 5)
    assert [(fix.file, fix.replacement) for fix in problem.fixes] == [("the condition", "roll")]


@pytest.mark.parametrize(
    ("expression", "settings", "said"),
    [
        ("r = d6; r", {"when": "r > 6"}, "never holds"),
        ("r = d6!; r", {"when": "r > 20", "depth": 1}, "as far as the dice were followed"),
        ("r = choose([1, 2]); r", {"when": "r == 2"}, "if each first option is taken"),
        ("r = d6; r", {"when": "r > 6", "samples": 10}, "none of 10 rolls"),
        ("r = d6; r", {"when": "r"}, "true or false"),
        ("r = d2; r", {"when": "[true, 5][r - 1]"}, "true or false"),
        ("d6", {"when": True}, "a condition is text"),
        ("d6", {"best": "most"}, '"max" or "min"'),
        ("d6", {"best": "max", "samples": 10}, "cannot be sampled"),
    ],
)
def test_questions_that_have_no_answer(expression, settings, said):
    problem = problem_of(dicewright.odds, expression, **settings)
    assert said in problem.message and "watch it happen" not in problem.hint


def test_dice_in_a_condition_are_warned_of():
    assert [warning.code for warning in dicewright.odds("2d6", when="2d6 > 7").warnings] == ["other-meaning"]


@pytest.mark.parametrize("settings", [{}, {"samples": 50}])
def test_odds_own_up_to_a_first_option(settings):
    assert [(each.kind, each.times) for each in dicewright.odds(GAMBLE, **settings).caveats] == [("choice", 1)]


# ---- Answers


@pytest.mark.parametrize(
    ("options", "answer", "value"),
    [
        ("[false, true]", "YES", True),
        ("[true, false]", "n", False),
        ("[1, true]", [True], True),
        ("[true, 1]", [1], 1),
        ("[3, 2, 1]", "1", 1),
        ("[1, 1/2]", "0.5", Fraction(1, 2)),
        ("[1, -1]", "−1", -1),
        ("['run', 'Stand Firm']", "stand_firm", "Stand Firm"),
        ("['go', 'Go']", "Go", "Go"),
        ("['run', 'hide']", "2", "hide"),
        ("['2', '1']", "1", "1"),
        ("['a', 'b, c']", "'b, c'", "b, c"),
        ("['a', \"don't\"]", "don't", "don't"),
        ("[[1, 2], [3, 4]]", "[3,4]", [3, 4]),
        ("[record(a=1, b=2), record(a=2, b=1)]", "(a 2, b 1)", {"a": 2, "b": 1}),
        ("[1, none]", "none", None),
        ("[1, none]", lambda prompt: None, None),
    ],
)
def test_an_answer_finds_its_option(options, answer, value):
    roll = dicewright.roll(f"choose({options})", choose=answer)
    assert (repr(roll.value), roll.warnings) == (repr(value), [])
    for recorded in (roll.choices, json.loads(json.dumps(roll.to_json()))["choices"]):
        assert repr(dicewright.roll(f"choose({options})", choose=recorded).value) == repr(value)


@pytest.mark.parametrize(
    ("expression", "choose", "said"),
    [
        (GAMBLE, "maybe", 'answer number 1 is "maybe", which is not an option of "Reroll?"'),
        ("choose([5, 6])", "2", "not an option"),
        (GAMBLE, lambda prompt: 7, "not an option"),
        (GAMBLE, "no,no", "asks for 1 choice, but is given 2 answers"),
        ("1", "yes", "asks for 0 choices"),
        (GAMBLE, True, "choose cannot be True"),
    ],
)
def test_wrong_answers(expression, choose, said):
    assert said in problem_of(dicewright.compile(expression).roll, choose=choose).message


def test_the_first_option_stands_in_when_answers_run_out():
    rolls = list(dicewright.compile("choose(1..3)").rolls(3, choose="3,2"))
    assert [(roll.value, len(roll.warnings)) for roll in rolls] == [(3, 0), (2, 0), (1, 1)]


@pytest.mark.parametrize("explain", [False, True])
def test_a_function_is_told_what_happened_since_it_was_last_asked(explain):
    told = []

    def ask(prompt):
        told.append([step.text for step in prompt.trace])
        return prompt.options[-1]

    rolled = dicewright.roll("[choose([0, d6]) for n in 1..3]", dice=[4, 5, 6], choose=[0, ask], explain=explain)
    assert rolled.value == pickle.loads(pickle.dumps(rolled)).choices == [0, 5, 6]
    assert told == [["1d6 [4] = 4", "Choose: 0", "1d6 [5] = 5"], ["1d6 [6] = 6"]]


def test_a_history_has_the_answers(game):
    game.play(BET, dice=[1, 5], choose="yes")
    game.play("Ana.luck = 1")
    assert [play.choices for play in game.history()] == [[True], []]


def test_another_play_goes_on_while_someone_thinks(game):
    prompts = []

    def think(prompt):
        prompts.append(prompt)
        dicewright.open_game("party.yaml").play("Ana.gold += 10", timeout=5)
        return True

    game.play(BET, dice=iter([1, 5]), choose=think)
    assert (len(prompts), game.characters["Ana"].gold, len(game.history())) == (1, 15, 2)


def test_a_prompt_that_another_play_changed_is_asked_again(game):
    offered = []

    def think(prompt):
        offered.append(prompt.options)
        if len(offered) == 1:
            dicewright.open_game("party.yaml").play("Ana.luck = 2", timeout=5)
        return prompt.options[-1]

    game.play("Ana.gold = choose(0..Ana.luck)", choose=think)
    assert (offered, game.characters["Ana"]) == ([[0], [0, 1, 2]], {"gold": 2, "luck": 2})


def test_the_dice_that_were_shown_are_those_that_are_saved(game):
    seen = []
    roll = game.play("r = d1000000; choose([r])", choose=lambda prompt: seen.extend(prompt.options))
    assert seen == [roll.value] == game.history()[0].dice


def test_stopping_at_a_prompt_saves_nothing(game, folder):
    def stop(prompt):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        game.play(f"Ana.luck = 1; {BET}", choose=stop)
    assert ((folder / "party.yaml").read_text(), game.history()) == (PARTY, [])


@pytest.mark.parametrize(
    ("example", "codes"),
    [
        ("roll: 'choose([1, 2]) + choose([0, d6])', dice: [4], choose: [2, 4], expect: 6", []),
        ("roll: 'choose([false, true])', choose: true, expect: true", []),
        ("roll: 'choose([1, 2])', choose: 2, expect: 1", ["example"]),
        ("roll: 'choose([1, 2])', choose: 3, fails: true", ["example"]),
        ("roll: 'choose([1, 2])', choose: [1, 1], expect: 1", ["example"]),
        ("odds: 'choose([1, 2])', choose: 2, expect: {2: 1}", ["example"]),
    ],
)
def test_an_example_gives_answers(example, codes):
    files = dicewright.Workspace({"r.yaml": f"format: 1\nexamples:\n  one: {{{example}}}\n"})
    assert [problem.code for problem in files.validate("r.yaml")] == codes


@pytest.mark.parametrize(
    "line",
    [
        "r = d6; r --when r > 2 and 'a' == 'a' --json",
        "--when \"r > 2 and 'a' == 'a'\" r = d6; r --json",
        "--json r = d6; r --when r > 2 and 'a' == 'a'",
    ],
)
def test_a_condition_at_the_prompt_needs_no_quotes(line, capsys):
    Repl(Setup(None, {}, None)).answer(f"odds {line}")
    (result,) = json.loads(capsys.readouterr().out)["results"]
    assert (result["when"], result["mean"]) == ("r > 2 and 'a' == 'a'", "9/2")
