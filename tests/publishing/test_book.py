"""What the book says, read from its HTML."""

import html
import re

import pytest

import dicewright
from dicewright.views.book import book


def words(path):
    page = re.sub(r"<(script|style).*?</\1>", "", path.read_text(encoding="utf-8"), flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(t[dh]|option)>", " ", page))).split())


PHRASES = {
    "a - (b - 1)": "a − (b − 1)",
    "(a + b) // 2 * 3": "((a + b) ÷ 2, rounded down) × 3",
    "not (a > 1 or b != 2)": "whether not (a is more than 1 or b is not 2)",
    "max(a, b) + 1": "(the higher of a and b) + 1",
    "max(a, b + 1)": "the higher of a and b + 1",
    "floor(a / 2)": "(a ÷ 2) rounded down",
    "4d6rr<3kh3": "4d6 rerolling any for as long as it is less than 3, keeping the highest 3",
    "count(6d10, >= 8)": "how many of 6d10 are at least 8",
    "1d6! + 3dF": "(1d6 rolling another die for each that is at its highest) + 3dF",
    "{1d8, 1d6}kh1": "the total of [1d8, 1d6] keeping the highest 1",
    "2d{1, 1, 5}": "2 dice with the faces [1, 1, 5]",
    "sum([n * n for n in 1..3 if n != b])": "the sum of [n × n, for each n in 1 to 3 where n is not b]",
    "any([n == a for n in [1, 2]])": "for some n in [1, 2], n is a",
    "gear[long_spear].harm": "the harm of long spear in gear",
    "highest(n=a, list=[1, 2])": "highest (n: a, list: [1, 2])",
}


def test_expressions_are_put_into_words(published):
    rules = [f'r{n}: {{params: {{a: 1..1, b: 2..2}}, result: "{text}"}}' for n, text in enumerate(PHRASES)]
    text = words(published("tables: {gear: {long spear: {harm: 3}}}\nrules:\n  " + "\n  ".join(rules)))
    for phrase in PHRASES.values():
        assert f"The result is {phrase}." in text


def test_steps_and_triggers_are_put_into_words(published):
    path = published("""
        sheet:
          fields: {wounds: {type: 0.., default: 0}, stats: {type: 0..3, per: [Might, Wit], default: 0}}
          always: {alive: who.wounds < 9}
        actions:
          camp: {params: {who: character}}
          strike:
            params: {who: character, harm: {type: 0..9, default_from: who.wounds}}
            do:
              - require: who.wounds == 0
                else: "{who} is hurt."
              - repeat: 3
                until: who.wounds > 4
                do: [camp(who), who.wounds += 2, stop]
              - cases:
                  - {when: harm > 1, then: who.wounds += harm, source: page 9}
                  - otherwise: who.wounds = 1
        triggers:
          mend: {after: [camp, strike], when: who.wounds > 0, do: [{stop: who.wounds == 1}, who.wounds -= 1]}
    """)
    for sentence in [
        "a whole number from 0 to 3, for each of Might, Wit; 0 for each unless given.",
        "It must hold that who’s wounds is less than 9.",
        "harm: a whole number from 0 to 9; who’s wounds unless given.",
        "Allowed only if who’s wounds is 0. If not: “[who] is hurt.”",
        "Until who’s wounds is more than 4, and at most 3 times: Do camp (who). Add 2 to who’s wounds. Stop here.",
        "If harm is more than 1: Source: page 9 Add harm to who’s wounds. Otherwise: Set who’s wounds to 1.",
        "Triggers: mend (after).",
        "After camp or strike, if who’s wounds is more than 0: Stop here if who’s wounds is 1. Take 1 from",
    ]:
        assert sentence in words(path)


def test_a_house_rule_says_what_it_changed(ruleset, published):
    ruleset(
        "credit: By Ada.\nladders: {grade: {Miss: 6 or below, Hit: 7+}}\nrules: {move: {result: grade(2d6).name}}", "a"
    )
    text = words(published("extends: a.yaml\nladders: {grade: {Miss: 5 or below, Hit: 6+}}"))
    assert "By Ada." in text and "Grade house rule" in text and "6 or below" in text
    assert "Miss 41.7% 27.8% −13.9" in text  # 15 and 10 ways in 36


@pytest.mark.parametrize("name", [name for name in dicewright.bundled() if not name.startswith("tsoy")])
def test_bundled_games_need_no_code(name, folder):
    book(name, "book.html")
    page = (folder / "book.html").read_text(encoding="utf-8")
    assert "<select" in page and "<code>" not in page
