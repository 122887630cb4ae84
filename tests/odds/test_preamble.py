"""Odds show what an action says before its first die."""

import pytest

import dicewright

RULES = """
format: 1
name: Trials
actions:
  trial:
    params: {who: text, sides: int}
    do:
      - say: "{who} steps up."
      - rolled = if sides > 0 then d(sides) else 0
      - say: "It comes to {rolled}."
    result: rolled
  offer:
    do:
      - say: "Two doors."
      - door = choose([1, 2])
      - say: "Door {door}."
    result: door + d2
"""


@pytest.mark.parametrize("method", [{}, {"samples": 10}, {"within": 30}])
@pytest.mark.parametrize(
    ("question", "messages"),
    [
        ("trial('Ana', 6)", ["Ana steps up."]),
        ("trial('Ana', 0); trial('Bo', 2)", ["Ana steps up.", "It comes to 0.", "Bo steps up."]),
        ("trial('Ana', d2 + 1)", []),
        ("trial('Ana', 0) + 2", []),
        ("offer()", ["Two doors."]),
    ],
)
def test_only_what_every_roll_opens_with(tmp_path, question, messages, method):
    (tmp_path / "trials.yaml").write_text(RULES)
    odds = dicewright.load(tmp_path / "trials.yaml").odds(question, **method)
    assert odds.said == odds.to_json()["said"] == messages
