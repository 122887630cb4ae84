"""A label is the text before a colon, and never part of an expression."""

import pytest

import dicewright
from dicewright.syntax.labels import split_label


@pytest.mark.parametrize(
    ("label", "expression"),
    [
        ("Bonus die", "3d6kh2"),
        ("+1", "2d6 + 1"),
        ("Ana's sword", "d6 == 1 and 'a' == 'a'"),
        ("2:1 odds", "d3 > 1"),
        ("1) Épée (sharp: very)", "d6[cut: deep]"),
        ("Worth it?", "'a: b'"),
        ("if flanked", "d6  # note: x"),
        ('The "big" one', "d12"),
        ("DC >= 15", "d20 >= 15"),
    ],
)
def test_a_label_is_taken_off(label, expression):
    assert split_label(f"{label}: {expression}") == (label, expression)
    (odds,) = dicewright.compare(f"{label}: {expression}")
    assert (odds.label, odds.expression, dict(odds)) == (label, expression, dict(dicewright.odds(expression)))


@pytest.mark.parametrize(
    "expression",
    [
        "'a: b'",
        '"a: b"',
        "“a: b”",
        "2d6[fire: hot]",
        "d6[Ana's: x] + d4[Bo's]",
        "d6 # note: 3",
        "if d2 == 1 then'a: 1'else'b'",
        "record(a='x: 1').a",
    ],
)
def test_what_runs_has_no_label(expression):
    (odds,) = dicewright.compare(expression)
    assert (odds.label, odds.expression, dict(odds)) == (None, expression, dict(dicewright.odds(expression)))


@pytest.mark.parametrize(
    "mistake", ["{a: 1}", "record(a: 1)", "d6 > 3 ? 1 : 0", "if d6 > 3: 1", "x = d6; x: 2", ": d6", "'a: 1' +"]
)
def test_a_mistake_keeps_its_error(mistake):
    with pytest.raises(dicewright.DicewrightError) as plain:
        dicewright.odds(mistake)
    with pytest.raises(dicewright.DicewrightError) as compared:
        dicewright.compare(mistake)
    assert compared.value.problems == plain.value.problems
