"""A mean or a chance that was cut short says so."""

import pytest

from dicewright import Workspace

RULES = """format: 1
rules:
  tries:
    do:
      - n = 1
      - {until: d6 == 6, do: [n += 1]}
    result: n
  average: {result: mean(tries())}
"""


@pytest.mark.parametrize("verb", ["roll", "odds"])
def test_a_statistic_that_was_cut_short_warns(verb):
    ask = getattr(Workspace({"r.yaml": RULES}).load("r.yaml"), verb)
    for question, line, words in [
        ("mean(d6!) + d2", 1, "exploding die"),
        ("average() + d2", 8, "loop"),
        ("average() + d3", 8, "loop"),  # the solver remembers the rule by now
    ]:
        (warning,) = ask(question).warnings
        assert (warning.line, words in warning.message) == (line, True)
    assert list(ask("mean(2d6) + round(mean(d6!)) + d2").warnings) == []
