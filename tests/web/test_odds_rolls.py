"""The Odds screen's Roll."""

import pytest

from odds_calls import asking, count_time
from page_calls import Page


@pytest.fixture
def page(monkeypatch):
    count_time(monkeypatch)
    return Page()


def rolled(page, *questions, seed=1, replies=(), asks=True, **settings):
    inquiry = asking(*questions, **settings)["inquiry"]
    return page.call("odds.rolls.roll", inquiry=inquiry, seed=seed, replies=replies, asks=asks)


def test_a_roll_shows_its_dice_and_which_were_dropped(page):
    (stat,) = rolled(page, "Stat: 4d6kh3 + n", sweeps={"n": "10..12"})
    dice = stat["lines"][0]["dice"]
    kept = [int(die["face"]) for die in dice if die["is_kept"]]
    assert (stat["name"], len(dice), len(kept), stat["value"]) == ("Stat, n=10", 4, 3, str(sum(kept) + 10))


def test_a_roll_waits_at_each_choice_and_keeps_its_dice(page):
    questions = "d1000", "d1000 + choose([1000, 2000], ask='Add?') + choose([0, 5000])"
    plain, first = rolled(page, *questions)
    assert (first["value"], first["choice"]["title"], first["choice"]["options"]) == ("", "Add?", ["1000", "2000"])
    face, replies = int(first["lines"][0]["dice"][0]["face"]), [{"key": first["choice"]["key"], "answer": 1}]
    _, hurried = rolled(page, *questions, replies=[[], replies], asks=False)
    assert hurried["value"] == str(face + 2000)
    assert [line["text"] for line in hurried["lines"][1:]] == ["Add? 2000", "Choose: 0"]
    _, second = rolled(page, *questions, replies=[[], replies])
    again, last = rolled(page, *questions, replies=[[], [*replies, {"key": second["choice"]["key"], "answer": 1}]])
    assert (again, last["value"], last["choice"]) == (plain, str(face + 7000), None)
