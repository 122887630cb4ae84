"""What the book says, read from its HTML."""

import html
import re
from pathlib import Path

import pytest

import dicewright
from dicewright.views.book import book

EXAMPLES = Path(__file__).parents[2] / "examples"


def words(path):
    return text_of(path.read_text(encoding="utf-8"))


def text_of(page):
    page = re.sub(r"<(script|style).*?</\1>", "", page, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(t[dh]|option|li|p)>", " ", page))).split())


PHRASES = {
    "a - (b - 1)": "a minus (b minus 1)",
    "(a + b) // 2 * 3": "((a plus b) divided by 2, rounded down) times 3",
    "not (a > 1 or b != 2)": "whether a is at most 1 and b is 2",
    "not (a > 1 and (b < 2 or a == b))": "whether a is at most 1 or (b is at least 2 and a is not b)",
    "max(a, b) + 1": "(the higher of a and b) plus 1",
    "max(a, b + 1)": "the higher of a and b plus 1",
    "max(a, b, 3)": "the highest of a, b and 3",
    "max(0, a - b)": "a minus b, but at least 0",
    "floor(a / 2)": "(a divided by 2) rounded down",
    "log(a)": "the doublings from 1 to a, rounded down",
    "a in [1, 3]": "whether a is 1 or 3",
    "a not in [1, 3]": "whether a is neither 1 nor 3",
    "4d6rr<3kh3": "4d6, rerolling any for as long as it is less than 3, keeping the highest 3",
    "count(6d10, >= 8)": "how many of 6d10 are at least 8",
    "1d6! + 3dF": "(1d6, rolling another die for each that is at its highest) plus 3dF",
    "{1d8, 1d6}kh1": "the sum of (the list of 1d8 and 1d6, keeping the highest 1)",
    "2d{1, 1, 5}": "2 dice with the faces 1, 1 and 5",
    "sum([n * n for n in 1..3 if n != b])": "the sum of n times n for each n in 1 to 3 for which n is not b",
    "any([n == a for n in 1..2])": "whether for some n in 1 to 2, n is a",
    "not all([n == a for n in 1..2])": "whether for some n in 1 to 2, n is not a",
    "gear[long_spear].harm": "long spear’s harm",
    "highest(n=a, list=[1, 2])": "the highest a of (the list of 1 and 2)",
    "[4, 5][0] + [4, 5][a - 1]": "item 1 of (the list of 4 and 5) plus the item at place (a minus 1) (from 0) of"
    " (the list of 4 and 5)",
    "chance(1d6 > a)": "the chance that 1d6 is more than a",
    "draw(1..5, a)": "a drawn at random from (1 to 5)",
    "roll('2d6+1')": "a roll of (the dice 2d6+1)",
}


@pytest.mark.parametrize(("expression", "phrase"), PHRASES.items())
def test_expressions_are_put_into_words(published, expression, phrase):
    rule = f'r: {{params: {{a: 1..1, b: 2..2}}, result: "{expression}"}}'
    assert f"The result is {phrase}." in words(
        published(f"tables: {{gear: {{long spear: {{harm: 3}}}}}}\nrules:\n  {rule}")
    )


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
        "a whole number from 0 to 3, for each of Might and Wit; Might 0, Wit 0 unless given.",
        "It must be that the character’s wounds is less than 9.",
        "harm: a whole number from 0 to 9; the character’s wounds unless given.",
        "This is allowed only if the character’s wounds is 0.",
        "Until the character’s wounds is more than 4, and at most 3 times: Carry out camp for the character."
        " Add 2 to the character’s wounds. Stop here.",
        "If harm is more than 1, add harm to the character’s wounds. Source: page 9"
        " Otherwise, set the character’s wounds to 1.",
        "After camp or strike, if the character’s wounds is more than 0: If the character’s wounds is 1, stop here."
        " Take 1 from",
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


def part(path, anchor):
    """The HTML of a topic or a chapter."""
    return re.search(rf'<(article|section|li) id="{anchor}".*?</\1>', path.read_text(encoding="utf-8"), re.S)[0]


def headings(path):
    page = path.read_text(encoding="utf-8").partition("<main>")[2]
    return re.findall(r'<(?:h2|h3><span) class="title">([^<]*)', page)


ARMOR = """
    options:
      stops_equal: {type: bool, default: SETTING, doc: Armor stops a blow that equals it.}
      least: {type: int, default: 1}
    sheet: {fields: {wounds: {type: 0.., default: 0}}}
    rules:
      through:
        params: {blow: 0..5, rating: 0..5}
        let: {generous: stops_equal, matches: rating == blow}
        cases:
          - when: rating > blow or (matches and generous)
            then: 0
          - when: not stops_equal
            then: blow + least
          - otherwise: 77
    actions:
      rest:
        params: {who: character}
        do: [{stop: not stops_equal}, who.wounds = 88]
    triggers:
      itch: {after: rest, when: stops_equal, do: who.wounds += 99}
"""


def test_an_option_that_is_off_leaves_no_trace_in_the_steps(published):
    text = words(published(ARMOR.replace("SETTING", "false")))
    assert "If rating is more than blow, the result is 0. Otherwise, the result is blow plus 1." in text
    assert "Stops equal is off. If it were on: Armor stops a blow that equals it. Used by through and rest." in text
    assert not re.search("matches|generous|77|88|99|Itch", text)


def test_an_option_that_is_on_is_resolved(published):
    text = words(published(ARMOR.replace("SETTING", "true")))
    assert "If rating is more than blow or matches is true, the result is 0. Otherwise, the result is 77." in text
    assert "Set the character’s wounds to 88." in text and "Stop here" not in text
    assert "After rest, add 99 to the character’s wounds." in text


def test_options_given_when_loading_are_the_books(ruleset, folder):
    ruleset(ARMOR.replace("SETTING", "false"))
    book(dicewright.load(folder / "mine.yaml", options={"least": 4}), "book.html")
    assert "the result is blow plus 4." in words(folder / "book.html")


def test_a_name_that_is_set_twice_keeps_both_steps(published):
    text = words(
        published("""
        options: {start: {type: int, default: 5}}
        rules:
          r: {params: {n: 1..3}, do: [x = start, {if: n > 1, then: x += n}, n = start], result: x + n}
    """)
    )
    assert "Let x be 5. If n is more than 1, add n to x. Let n be 5. The result is x plus n." in text


CHAPTERS = """
    credit: By Ada.
    chapters:
      Pools:
        doc: What you draw on.
        source: Page 1
        tables:
          pools: {doc: There are {= len(pools)}., Vigor: {doc: Strength.}, Wits: {doc: Sense.}}
        sheet:
          fields:
            spent: {type: 0.., per: pools, default: 0}
            scratch: {type: int, default: 0, hidden: true}
        actions:
          scene: {params: {who: character}}
          fill: {helper: true, doc: Fills it up., params: {who: character}, do: who.spent.Vigor = 0}
        triggers:
          refresh_vigor: {doc: A meal refreshes Vigor., after: scene, do: fill(who)}
      Checks:
        rules:
          check: {doc: Two dice and a skill., source: † Our own., params: {skill: 0..5}, result: 2d6 + skill}
        triggers:
          tiring: {doc: Scenes tire., before: scene, do: who.spent.Wits += 1}
""".replace("There are {= len(pools)}.", '"There are {= len(pools)}."')


def test_it_follows_the_chapters(published):
    path = published(CHAPTERS)
    assert headings(path) == ["Pools", "Pools", "Scene", "Checks", "Check", "Tiring"]
    scene = text_of(part(path, "actions-scene"))
    assert "Before this Tiring. Scenes tire. After this Refresh vigor. A meal refreshes Vigor." in scene
    assert "There are 2." in words(path) and words(path).count("Page 1") == 2  # the chapter's, and its helper's
    assert "† marks" in words(path) and "† marks" not in words(published(CHAPTERS.replace("† ", "")))


def test_helpers_and_hidden_fields_are_left_out_of_the_text(published):
    path = published(CHAPTERS)
    unfolded = re.sub(r"<details.*?</details>", "", path.read_text(encoding="utf-8"), flags=re.S)
    assert not re.search(r"(?i)\bfill|scratch", text_of(unfolded))
    assert "Carry out fill for the character. fill: Fills it up.".lower() in words(path).lower()
    assert "Set the character’s spent for Vigor to 0." in words(path)


def test_a_word_links_to_the_rules_that_use_it_through_helpers(published):
    rows = part(published(CHAPTERS), "tables-pools").split("<li>")[1:]
    assert [re.findall(r'href="#([^"]*)', row) for row in rows] == [["triggers-refresh-vigor"], ["triggers-tiring"]]


def test_a_house_rules_loose_definitions_stand_with_their_kin(ruleset, published):
    ruleset(CHAPTERS, "base")
    path = published("""
        extends: base.yaml
        tables: {edges: {keen: 1}, gossip: {rumor: 1}}
        rules: {lucky: {result: check(1) + edges.keen}}
        triggers: {nap: {after: scene, do: fill(who)}}
    """)
    assert headings(path)[3:] == ["Checks", "Check", "Tiring", "Lucky", "Edges", "More rules", "Gossip"]
    assert 'id="triggers-nap"' in part(path, "actions-scene")


def test_every_credit_is_kept_and_renamed_words_are_new(ruleset, published):
    ruleset(CHAPTERS, "base")
    ruleset("extends: base.yaml\ncredit: By Ben.\nrename: {Vigor: Brawn}", "middle")
    ruleset("extends: middle.yaml", "bare")
    path = published("extends: bare.yaml\ncredit: By Cy.")
    assert "By Ada. By Ben. By Cy." in words(path)
    pools = text_of(part(path, "chapter-1"))
    assert "Brawn: Strength. See refresh Brawn." in pools and "A meal refreshes Brawn." in pools
    assert "vigor" not in pools.lower()
    assert "Set the character’s spent for Brawn to 0." in words(path)


def test_no_list_is_cut_short(published):
    choices = [f"w{n}x" for n in range(15)]
    listed = ", ".join(choices)
    text = words(published(f"sheet: {{fields: {{a: {{type: list, of: {{type: [{listed}]}}, default: []}}}}}}"))
    assert f"{', '.join(choices[:-1])} or {choices[-1]}" in text


def test_an_example_is_a_real_roll(published):
    path = published(CHAPTERS)
    told = re.search(r"with skill (\d): 2d6 \[(\d), (\d)\] = \d+ Result: (\d+)", words(path))
    *terms, result = map(int, told.groups())
    assert sum(terms) == result
    assert "Example, for Ana: Ana: spent Wits 0 → 1" in words(path)
    first = path.read_bytes()
    assert published(CHAPTERS).read_bytes() == first


def test_an_example_may_follow_another_and_a_rule_that_never_works_has_none(published):
    path = published("""
        sheet: {fields: {aiming: {type: bool, default: false}}}
        actions:
          aim: {params: {who: character}, do: who.aiming = true}
          shoot: {params: {who: character}, do: [{require: who.aiming}, who.aiming = false]}
          spin: {params: {who: character}, do: [{until: who.aiming, do: [{say: Round we go.}]}]}
          never: {params: {who: character}, do: [{require: who.aiming and not who.aiming}]}
    """)
    assert "Example, for Ana, after the example of aim: Ana: aiming yes → no" in words(path)
    assert "Example" not in part(path, "actions-never") + part(path, "actions-spin")


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("mechanics/*.yaml")), ids=lambda path: path.stem)
def test_every_mechanic_has_a_book_with_an_example_and_no_broken_link(path, folder):
    book(path, "book.html")
    page = (folder / "book.html").read_text(encoding="utf-8")
    anchors = re.findall(r' id="([^"]*)"', page)
    assert len(anchors) == len(set(anchors)) and set(re.findall(r'href="#([^"]*)"', page)) <= set(anchors)
    assert 'class="example"' in page


def test_a_limit_says_the_house_rules_number_and_not_its_own_name(ruleset, published):
    base = """
        tables: {starting: {points: 11}}
        sheet:
          fields: {pool: {type: int, default: 0}}
          creation:
            eleven points: {doc: "You have {= starting.points} points.", require: who.pool == starting.points}
    """
    ruleset(base, "base")
    text = text_of(published("extends: base.yaml\ntables: {starting: {points: 14}}").read_text(encoding="utf-8"))
    assert "You have 14 points." in text and "the character’s pool is 14." in text and "eleven" not in text.lower()


def test_arithmetic_on_options_settles_a_branch_and_a_term_of_zero_goes(published):
    path = published("""
        options: {n: {type: int, default: 1}, harsh: {type: bool, default: false}}
        rules: {r: {params: {k: 0..3}, result: if n + 1 > 5 then 777 else k - (if harsh then 1 else 0) + 2}}
    """)
    assert "The result is k plus 2." in words(path) and "777" not in words(path)
