import pytest

from dicewright.views.labels import as_label


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("xp", "XP"),
        ("hp_lost", "HP lost"),
        ("base_ac", "base AC"),
        ("level_up", "level up"),
        ("hit_by", "hit by"),
        ("us_vs_them", "us vs them"),
        ("range_ft", "range ft"),
        ("Mr Fox", "Mr Fox"),
        ("förs", "förs"),
        ("(n)d(m)kh", "(n)d(m)kh"),
        ("_", "_"),
    ],
)
def test_only_initials_get_capitals(name, label):
    assert as_label(name) == label
