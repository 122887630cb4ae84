"""The top of a house rule's book."""

import re

from markupsafe import Markup

from dicewright.views.book import book


def test_house_rules_built_on_each_other_are_told_as_one(folder):
    (folder / "first.yaml").write_text(
        "format: 1\nextends: pbta\ndoc: A 10 is no longer enough.\n"
        "ladders: {outcome: {Weak Hit: 7-10, Strong Hit: 11+}}"
    )
    (folder / "second.yaml").write_text(
        "format: 1\nextends: first.yaml\ndoc: Misses are <b>rarer</b>.\n"
        "ladders: {outcome: {Miss: 5 or below, Weak Hit: 6-10}}"
    )
    book("second.yaml", "book.html")
    section = re.search(r'id="changes".*?</section>', (folder / "book.html").read_text(encoding="utf-8"), re.DOTALL)
    text = Markup(section[0].replace("><", "> <")).striptags()
    assert "Misses are <b>rarer</b>. A 10 is no longer enough." in text
    assert "Weak Hit range is now 6-10 (was 7-9)" in text
    assert " 0 41.7% → 27.8% 41.7% → 63.9% 16.7% → 8.3% " in text  # 15 and 10, 15 and 23, 6 and 3 ways in 36
    assert "--" not in text
