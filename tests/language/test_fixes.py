"""The checker's fixes, once applied, run and give what was meant."""

import pytest

import dicewright
from cases import LANTERN

FILES = {"lantern.yaml": LANTERN.read_text(encoding="utf-8")}
FILES["party.yaml"] = "format: 1\nruleset: lantern.yaml\ncharacters: {Old Tom: {wounds: 2}}"


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("flor(7/2)", 3),
        ("n = 3; nd1", 3),
        ("sum(3d1) + 1", 4),
        ("weapons(knife).harm", 1),
        ("weapons[long_spaer].harm", 3),
        ("weapons.knife.hram", 1),
        ("weapons.long_spaer.harm", 3),
        ("w = knife; weapons.w.harm", 1),
        ("wounds(1, weapn=knife)", 1),
        ("wounds(1, 'long spaer')", 3),
        ("outcome(9).name == 'Mixd'", True),
        ("Old_Tmo.wounds", 2),
        ("Old_Tom.wonds", 2),
        ("who = Old_Tom; state", "fine"),
        ("Zzyzx", "Zzyzx"),
    ],
)
def test_the_first_fix(typed, value):
    game = dicewright.Workspace(FILES).open_game("party.yaml")
    with pytest.raises(dicewright.DicewrightError) as caught:
        game.roll(typed)
    fix = caught.value.problems[0].fixes[0]
    assert game.roll(typed[: fix.column - 1] + fix.replacement + typed[fix.end_column - 1 :]).value == value
