"""Samples in chunks: one answer for a seed on any number of cores, within the limits, or until a time is up."""

from collections import Counter
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import dicewright
from dicewright.api import estimates
from dicewright.core import limits
from dicewright.evaluation.series import Series
from dicewright.host import cores, workers

BENCH = Path(__file__).parents[1] / "bench"
BATTLE = "battle([Ana, Bram, Cole], [Goblin1, Goblin2, Goblin3, Goblin4, Goblin5, Goblin6])"


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(estimates, "CHUNK_STEPS", 10_000)


def on_one_core_and_on_workers(monkeypatch, ask):
    """The second time, this process leaves every chunk but the first to two workers."""
    monkeypatch.setattr(cores, "usable_cores", lambda: 1)
    alone, take, crews = ask(), workers.Crew.take, set()

    def take_only_what_was_returned(crew, turn):
        crews.add(crew)
        crew._turn = turn
        return take(crew, turn) if turn in crew._returned else None

    monkeypatch.setattr(cores, "usable_cores", lambda: 3)
    monkeypatch.setattr(cores, "PATIENCE", 0)
    monkeypatch.setattr(cores, "WORTH_WORKERS", 0)
    monkeypatch.setattr(workers.Crew, "take", take_only_what_was_returned)
    shared = ask()
    assert sum(crew.done for crew in crews) > 0
    return alone, shared


def test_a_seed_gives_one_answer_on_any_number_of_cores(monkeypatch, small_chunks):
    game = dicewright.open_game(BENCH.parents[1] / "examples/party-2d6.yaml")
    question = "[fight(Ana, Bram, choose([3, 4])).winner, Bram.status]"
    alone, shared = on_one_core_and_on_workers(
        monkeypatch, lambda: game.odds(question, samples=60, seed=5, timeout=200)
    )
    assert alone.to_json() == shared.to_json()
    assert [caveat.times for caveat in shared.caveats] == [1]


def test_a_fault_is_the_same_on_any_number_of_cores(monkeypatch, small_chunks):
    def ask():
        with pytest.raises(dicewright.DicewrightError) as raised:
            dicewright.odds("x = d100000; if x < 40 then [1][x] else 0", samples=30_000, seed=1, timeout=200)
        return raised.value.problems

    alone, shared = on_one_core_and_on_workers(monkeypatch, ask)
    assert alone == shared
    assert alone[0].column == 29


def test_the_first_chunk_has_the_dice_of_the_seed():
    """A d8 takes three bits, and rejects none."""
    bits = Random(7).getrandbits
    counts = Counter(bits(3) + 1 for _ in range(10_000))
    assert dicewright.odds("d8", samples=10_000, seed=7).weights == [counts[face] for face in range(1, 9)]


def test_chunks_have_dice_of_their_own(small_chunks):
    one, other = (dicewright.odds("d1000000000000", samples=3_000, seed=seed) for seed in (1, -1))
    assert len({*one, *other}) == 6_000


def test_fewer_samples_are_the_first_of_more(small_chunks):
    fewer, more = (dicewright.odds("d1000000000000", samples=count, seed=1) for count in (1_234, 2_000))
    assert len(fewer) == 1_234 and set(fewer) < set(more)


def test_an_estimate_in_chunks_is_near_the_truth(small_chunks):
    """Within four standard errors."""
    assert abs(dicewright.odds("2d6 == 7", samples=20_000, seed=1)[True] - Fraction(1, 6)) < 0.0106


def estimate(text, times, **given):
    expression = dicewright.compile(text)
    return estimates.estimate(expression._world, expression._script, [], times, 1, **given).odds


@pytest.mark.parametrize("seconds", [0, 2, 30])
def test_when_the_time_is_up_it_gives_the_samples_so_far(monkeypatch, small_chunks, seconds):
    clock = iter(range(10**9))
    for module in (estimates, estimates.deadline):
        monkeypatch.setattr(module, "monotonic", lambda: next(clock) / 2)
    found = estimate("d100", 1_000_000, seconds=seconds)
    assert 0 < found.total < 1_000_000
    assert found == estimate("d100", found.total)


def test_against_the_clock_it_keeps_the_outcomes_that_fit(monkeypatch):
    monkeypatch.setattr(limits, "ODDS_STATES", 50)
    assert len(estimate("d1000000", 1_000, seconds=1e6).weights) == 50
    with pytest.raises(dicewright.DicewrightError, match="outcomes at once"):
        dicewright.odds("d1000000", samples=1_000)


def test_the_limit_on_steps_holds_over_all_the_chunks(monkeypatch, small_chunks):
    """The first chunk is cheap with this seed, so nothing foresees it."""
    monkeypatch.setattr(limits, "SAMPLE_STEPS", 1_000_000)
    with pytest.raises(dicewright.DicewrightError, match="steps in all the samples"):
        dicewright.odds("if d2000 == 1 then 90000d2 else 0", samples=20_000, seed=1)


def test_the_limit_allows_fifteen_thousand_fights_of_three_against_six():
    """A series is refused as soon as its first rolls show that it must be."""
    expression = dicewright.open_game(BENCH / "ambush.yaml").compile(BATTLE)
    world, script = expression._world, expression._script
    series = Series(script, world.state, 15_000, sampling=True)
    assert estimates.estimate(world, script, [], 100, 1, series=series).odds.total == 100
    assert series.steps / 100 * 15_000 < limits.SAMPLE_STEPS


def test_a_loop_that_waits_for_a_die_of_words_is_not_stuck():
    text = "format: 1\nrules: {wait: {do: [{until: \"d(['a'] + ['b' for n in 1..30]) == 'a'\", do: x = 1}], result: 1}}"
    rules = dicewright.Workspace({"rules.yaml": text}).load("rules.yaml")
    assert rules.odds("wait()", samples=50, seed=1) == {1: 1}
    assert {roll.value for roll in rules.compile("wait()").rolls(50, seed=1)} == {1}
