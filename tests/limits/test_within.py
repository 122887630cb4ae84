"""A question with a time is answered exactly if it can be, and otherwise by an estimate that is marked as one."""

import csv
from fractions import Fraction

import pytest
from click.testing import CliRunner

from dicewright import DicewrightError, compare, compile, odds, sweep
from dicewright.api import solving
from dicewright.cli.commands.odds import command
from dicewright.core.deadline import TimeIsUp
from dicewright.evaluation.world import World
from dicewright.views.terminal.notes import notes_on
from dicewright.views.terminal.outcomes import View, results_of

HUGE = "99d1000000 % 2"  # is refused at once
SOME_HUGE = "(99d(if n == 2 then 1000000 else 2)) % 2"
AMPLE = 600
FAIR = {0: Fraction(1, 2), 1: Fraction(1, 2)}


@pytest.fixture(autouse=True)
def few_samples(monkeypatch):
    monkeypatch.setattr("dicewright.core.limits.REPEATS", 400)


@pytest.fixture
def slow_solver(monkeypatch):
    def solve(*arguments, **named):
        raise TimeIsUp

    monkeypatch.setattr(World, "solve", solve)
    monkeypatch.setattr(World, "best", solve)


def problem(call, *arguments, **named):
    with pytest.raises(DicewrightError) as raised:
        call(*arguments, **named)
    return raised.value.problems[0]


def test_what_comes_in_time_is_exact():
    found = odds("d2 - 1", within=AMPLE, seed=1)
    assert (dict(found), found.samples, found.seed) == (FAIR, None, None)


def test_a_refusal_becomes_an_estimate_that_its_seed_repeats():
    found = odds(HUGE, within=AMPLE, seed=1)
    assert (found.samples, found.seed, found.to_json()["samples"]) == (400, 1, 400)
    assert abs(found[0] - FAIR[0]) < 0.1
    assert dict(odds(HUGE, samples=found.samples, seed=found.seed)) == dict(found)


def test_a_slow_solve_becomes_an_estimate(slow_solver):
    assert compile("d6 + a", ["a"]).odds(bind={"a": 1}, within=AMPLE).samples == 400


def test_one_sample_is_made_with_no_time_left(monkeypatch):
    monkeypatch.setattr(solving, "now", lambda: float("1e18"))
    found = odds(HUGE, within=0)
    assert found.samples == sum(found.weights) >= 1


def test_the_limits_on_a_series_give_way_to_the_clock(monkeypatch):
    monkeypatch.setattr("dicewright.core.limits.SAMPLE_STEPS", 2_000)
    assert problem(odds, HUGE, samples=300).code == "limit"
    assert odds(HUGE, samples=300, within=AMPLE).samples == 300
    assert [each.samples for each in sweep("d6 + n", {"n": "1..2"}, samples=300, within=AMPLE)] == [300, 300]


def test_the_limit_on_a_sweep_gives_way_too(monkeypatch):
    monkeypatch.setattr("dicewright.core.limits.SWEEP_WORK", 10)
    assert [each.mean for each in sweep("d3 + n", {"n": "1..2"}, within=AMPLE)] == [3, 4]


def test_only_the_cells_that_need_it_are_estimates():
    table = compare(SOME_HUGE, {"n": "1..3"}, within=AMPLE)
    assert [(each.given, each.samples) for each in table] == [({"n": 1}, None), ({"n": 2}, 400), ({"n": 3}, None)]
    assert dict(table[0]) == dict(table[2]) == FAIR
    assert "Estimated: n 2. The others are exact." in notes_on(results_of(table), View(None, False, False, False))
    rows = csv.DictReader(
        CliRunner().invoke(command, [SOME_HUGE, "--for=n=1..3", "--within=600", "--csv"]).stdout.splitlines()
    )
    assert {(row["n"], bool(row["low"]), bool(row["high"])) for row in rows} == {
        ("1", False, False),
        ("2", True, True),
        ("3", False, False),
    }


def test_a_fault_is_not_hidden_by_an_estimate():
    assert "zero" in problem(odds, "1 / (d9999 - 1)", within=AMPLE).message


def test_a_condition_counts_the_rolls_that_were_made():
    assert "none of 400 rolls" in problem(odds, f"x = {HUGE}; x", when="x == 2", within=AMPLE).message
    found = odds(f"x = {HUGE}; x", when="x == 1", within=AMPLE)
    assert (dict(found), found.samples) == ({1: 1}, 400)


@pytest.mark.parametrize("call", [odds, lambda *given, **named: sweep(*given, {}, **named)[0]])
def test_the_best_play_is_never_estimated(call, slow_solver):
    assert "cannot be estimated" in problem(call, "choose([1, 2]) * d6", best="max", within=AMPLE).message
    assert call("d6", best="max", within=AMPLE).samples == 400


def test_an_estimate_owns_up_to_a_depth_that_it_passed(slow_solver):
    (warning,) = odds("d6!", depth=1, within=AMPLE).warnings
    assert "depth was not used" in warning.message


@pytest.mark.parametrize("within", [-1, float("nan"), float("inf"), 10**400, "2", True], ids=lambda x: str(x)[:9])
def test_an_absurd_time_is_refused(within):
    assert "number of seconds" in problem(odds, "d6", within=within).message
