"""“At least” and “at most” across rulesets whose ladders differ. Each rolls a d4, so the chances are counted by eye."""

from fractions import Fraction

import pytest

from dicewright import Workspace, compare
from dicewright.views.plot.layout import lay_out
from dicewright.views.terminal.odds import outcome_tables
from dicewright.views.terminal.outcomes import View, results_of

BASE = "format: 1\nladders: {rung: {Miss: 1 or below, Graze: 2-3, Hit: 4+}}\n"
OTHERS = {
    "above": "format: 1\nladders: {rung: {Miss: 1 or below, Graze: 2, Hit: 3, Crit: 4+}}\n",
    "below": "format: 1\nladders: {rung: {Botch: 1 or below, Miss: 2, Graze: 3, Hit: 4+}}\n",
    "between": "format: 1\nladders: {rung: {Miss: 1 or below, Graze: 2, Cut: 3, Hit: 4+}}\n",
    "renamed": "format: 1\nextends: base.yaml\nrename: {Graze: Nick}\n",
    "instead": "format: 1\nladders: {rung: {Miss: 2 or below, Nick: 3, Hit: 4+}}\n",
}


@pytest.mark.parametrize(
    ("other", "word", "at_least", "at_most"),
    [
        ("above", "Crit", "0", "1"),
        ("below", "Botch", "1", "0"),
        ("between", "Cut", "1/4", "3/4"),
        ("renamed", "Nick", "3/4", "3/4"),
        ("instead", "Nick", "?", "?"),  # it may be above a Graze, or below
    ],
)
def test_a_word_that_the_base_lacks(other, word, at_least, at_most):
    workspace = Workspace({"base.yaml": BASE, "other.yaml": OTHERS[other]})
    odds = compare("rung(d4).name", under={name: workspace.load(f"{name}.yaml") for name in ("base", "other")})
    for running, wanted in (("at least", at_least), ("at most", at_most)):
        (table,) = outcome_tables(results_of(odds), View(running, fractions=True))
        assert {row[0]: row[1] for row in table.rows}[word] == wanted
        assert len(table.notes) == (wanted == "?")
        _, (panel,), notes = lay_out(odds, None, running)
        assert len(notes) == (wanted == "?")
        assert panel.series[0].values[panel.across.ticks.index(word)] == (None if wanted == "?" else Fraction(wanted))
