"""What `diff` tells of a house rule: its edits, its everyday cases, and the docs that it has left behind."""

import json
from fractions import Fraction
from itertools import product

import pytest

from dicewright import Workspace
from dicewright.views.terminal.diffs import diff_lines
from dicewright.views.terminal.screen import Screen

BASE = """format: 1
chapters:
  Checks:
    source: Page 3
    groups:
      effort: {spend: {type: 0..2, default: 0}}
    ladders:
      outcome:
        doc: A roll works from Mixed up.
        Miss: {range: 6 or below, level: 0}
        Mixed: {range: 7-9, level: 1}
        Hit: {range: 10+, level: 2}
    rules:
      reading:
        helper: true
        params: {total: int}
        result: {name: outcome(total).name, success: outcome(total).level > 0}
      check:
        doc: Two dice plus a rank.
        params: {rank: {type: 0..2, names: ranks}, effort: effort}
        result: reading(2d6 + rank + spend)
      best:
        doc: Whether either of two tries works.
        params: {rank: 0..2, effort: effort}
        result: check(rank, effort).success or check(rank, effort).success
options:
  dice_per_check: {type: 0.., default: 1, doc: The dice that are sold for one check.}
  price: {type: 1.., default: 5, doc: What a rank costs. The book says 5.}
types:
  moods: [calm, cross, furious, exhausted, jubilant, wistful]
tables:
  ranks: {Green: 0, Tried: 1, Master: 2}
  pools:
    doc: The two pools. Vigor comes first.
    Vigor: {doc: Strength.}
    Wits: {doc: Sense.}
  winds: [north, south]
  starting: {points: 11, coins: 3, friends: 2}
  feats:
    columns:
      cost: {type: 0.., per: pools, default: 0}
      bonus: {type: 0.., default: 0}
    Fury: {cost: {Vigor: 1}}
    Calm: {bonus: 1}
  weapons:
    doc: A knife does {= knife.harm} harm. Two hands hold a maul.
    knife: {harm: 2}
    maul: {harm: 3}
rules:
  harm:
    doc: The level plus the weapon's harm.
    params: {level: 0..2, weapon: {type: weapons, default: maul}}
    result: level + weapon.harm
  left: {params: {who: character, pool: pools}, result: "who.pools[pool]"}
sheet:
  fields:
    pools: {type: 0.., per: pools, default: 1}
  summary: "{who.pools.Vigor} left"
  creation:
    points:
      doc: Eleven points go into the pools, with 3 tries to choose.
      require: sum(values(who.pools)) == starting.points
sheets:
  ship: {fields: {hull: {type: 0.., default: 1}}}
templates:
  Guard: {pools: {Vigor: 2}}
examples:
  a six misses: {roll: check(0).name, dice: [3, 3], expect: Miss}
"""
GENTLER = "ladders: {outcome: {Miss: 5 or below, Mixed: 6-9}}"


def compared(house_rule, *question, **settings):
    files = Workspace({"base.yaml": BASE, "mine.yaml": f"format: 1\nextends: base.yaml\n{house_rule}"})
    return files.diff("base.yaml", "mine.yaml", *question, **settings)


def told(house_rule):
    return "\n".join(diff_lines(compared(house_rule, effects="everyday"), Screen()))


@pytest.mark.parametrize(
    ("house_rule", "text"),
    [
        ("tables: {pools: {Luck: {doc: Fortune.}}}", 'in the table "pools", Luck is new: Fortune.'),
        ("tables: {weapons: {knife: {harm: 4}}}", 'in the table "weapons", knife harm is now 4 (was 2)'),
        ("tables: {feats: {Fury: {cost: {Wits: 2}}}}", 'in the table "feats", Fury cost Wits is now 2 (was 0)'),
        (
            "tables: {feats: {columns: {bonus: {default: 2}}}}",
            'in the table "feats", column bonus default is now 2 (was 0)',
        ),
        ("tables: {winds: [east, north, south]}", 'in the table "winds", this item is new: east'),
        (
            "types: {moods: [calm, cross, sly, furious, exhausted, jubilant, wistful]}",
            'in the type "moods", this item is new: sly',
        ),
        ("options: {price: 7}", 'in the option "price", the value is now 7 (was 5)'),
        ("rename: {Vigor: Brawn}", "Vigor is renamed Brawn"),
        ("rename: {Miss: Flop}", "Miss is renamed Flop"),
        ("remove: ladders.outcome.Hit\nladders: {outcome: {Wow: {range: 10+, level: 2}}}", "Hit is renamed Wow"),
        (
            "groups: {effort: {spend: {default: 1}}}",
            'in the group of parameters "effort", spend default is now 1 (was 0)',
        ),
        ("rules: {best: {params: {spend: {default: 1}}}}", 'in the rule "best", spend default is now 1 (was 0)'),
        ("rules: {check: {caption: Trying}}", 'in the rule "check", caption is new: Trying'),
        ("rules: {harm: {doc: Ouch.}}", 'the rule "harm" now reads: Ouch.'),
        ("sheet: {summary: fine}", "in the sheet, summary is now fine (was {who.pools.Vigor} left)"),
        ("templates: {Guard: {pools: {Vigor: 3}}}", 'in the template "Guard", pools Vigor is now 3 (was 2)'),
        (
            "sheets: {ship: {fields: {hull: {default: 2}}}}",
            'in the kind of sheet "ship", hull default is now 2 (was 1)',
        ),
    ],
)
def test_one_change_is_one_edit(house_rule, text):
    assert [edit.text for edit in compared(house_rule, effects=False).edits] == [text]


def test_another_chapter_is_no_edit():
    table = "ranks: {Green: 0, Tried: 1, Master: 2}"
    moved = BASE.replace(f"  {table}\n", "").replace("    groups:", f"    tables: {{{table}}}\n    groups:")
    assert Workspace({"a.yaml": BASE, "b.yaml": moved}).diff("a.yaml", "b.yaml").edits == []


@pytest.mark.parametrize(
    "house_rule",
    [
        "rename: {Vigor: Brawn, Miss: Flop}",
        "remove: ladders.outcome.Hit\nladders: {outcome: {Wow: {range: 10+, level: 2}}}",
    ],
)
def test_a_rename_moves_no_odds(house_rule):
    found = compared(house_rule)
    assert (found.effects, list(found.everyday), found.examples, list(found.warnings)) == ([], [], [], [])
    assert compared(house_rule, "check(0).name").comparisons[0].distance == 0


def test_a_rename_may_be_undone_or_swept():
    files = Workspace({"base.yaml": BASE, "mine.yaml": "format: 1\nextends: base.yaml\nrename: {Vigor: Brawn}"})
    assert [edit.text for edit in files.diff("mine.yaml", "base.yaml").edits] == ["Brawn is renamed Vigor"]
    swept = files.diff("base.yaml", "mine.yaml", "pool", over={"pool": "pools"}).comparisons
    assert [(each.given["pool"], each.distance) for each in swept] == [("Brawn", 0), ("Wits", 0)]


def test_a_renamed_rung_is_compared_with_itself():
    found = compared("rename: {Miss: Flop}\nladders: {outcome: {Mixed: 7-10, Hit: 11+}}")
    shifts = found.everyday[0].comparisons[0].shifts
    assert [(name, (after - before) * 36) for name, before, after in shifts] == [("Flop", 0), ("Mixed", 3), ("Hit", -3)]
    assert found.examples == []


def test_a_ladder_is_shown_by_the_first_parameter_of_the_nearest_rule():
    found = compared(GENTLER)
    (cases,) = found.everyday
    assert (cases.rule, cases.field, cases.held, found.reached) == ("check", "success", {}, ["check", "best"])
    totals = [a + b for a, b in product(range(1, 7), repeat=2)]
    assert [(each.given, each.before[True], each.after[True]) for each in cases.comparisons] == [
        ({"rank": name}, *(Fraction(sum(total + rank >= least for total in totals), 36) for least in (7, 6)))
        for rank, name in enumerate(["Green", "Tried", "Master"])
    ]
    assert [effect.rule for effect in found.effects] == ["check", "best"]
    assert json.loads(json.dumps(found.to_json()))["everyday"][0]["comparisons"][0]["for"] == {"rank": "Green"}


@pytest.mark.parametrize(
    ("house_rule", "lines"),
    [
        (f"title: Kinder\ndoc: A 6 works.\n{GENTLER}", "base → mine\nKinder\nA 6 works.\n\nWhat changed"),
        ("rules: {harm: {doc: It is the level., result: level}}", "base → mine\nIt is the level.\n\nWhat changed"),
        ("tables: {weapons: {knife: {harm: 1}, axe: {harm: 9}}}", "harm (level 2)\n  weapon knife: was 4, now 3\n"),
        (
            "tables: {weapons: {maul: {harm: 1}}}",
            "harm (weapon maul)\n  level 0: was 3, now 1\n  level 1: was 4",
        ),
        ("rules: {harm: {result: level + d2}}", "level  before  after\n    0    3.00   1.50\n"),
        ("ladders: {outcome: {Mixed: 7-10, Hit: 11+}}", "Green   41.7% → 50.0%  16.7% → 8.3%\n"),
        ("groups: {effort: {spend: {default: 1}}}", "Green    58.3%  72.2%   +13.9\n"),
    ],
)
def test_how_it_reads(house_rule, lines):
    assert lines in told(house_rule)


@pytest.mark.parametrize(
    ("house_rule", "warnings"),
    [
        ("tables: {starting: {points: 14}}", ['the creation rule "points" still says "Eleven points"']),
        ("tables: {pools: {Luck: {}}}", ['the table "pools" still says "two pools"']),
        ("rules: {check: {result: reading(3d6 + rank + spend)}}", ['the rule "check" still says "Two dice"']),
        ("rules: {harm: {result: level * weapon.harm}}", ['the rule "harm" tells how it worked before the change']),
        (
            "remove: ladders.outcome.Mixed\nladders: {outcome: {Hit: 7+}}",
            ['the ladder "outcome" still names Mixed'],
        ),
        ("tables: {pools: {doc: Three., Luck: {}}}", []),
        ("tables: {weapons: {knife: {harm: 4}}}", []),
        ("tables: {weapons: {axe: {harm: 4}}}", []),
        ("tables: {starting: {coins: 4, friends: 1}}", []),
        ("options: {price: 7, dice_per_check: 2}", []),
        ("rules: {best: {result: check(rank).success}}", []),
        ("rules: {check: {caption: Trying}}", []),
        (GENTLER, []),
    ],
)
def test_a_stale_doc_draws_a_warning(house_rule, warnings):
    found = compared(house_rule, effects=False).warnings
    assert [(each.code, each.message) for each in found] == [
        ("stale-doc", f"the description of {text}") for text in warnings
    ]


def test_a_stale_doc_is_no_fault_of_the_house_rule():
    files = Workspace(
        {"base.yaml": BASE, "mine.yaml": "format: 1\nextends: base.yaml\ntables: {starting: {points: 14}}"}
    )
    assert list(files.validate("mine.yaml")) == []


def test_a_fixed_result_names_its_whole_case_and_a_misspelt_row_is_warned_of():
    files = {
        "base.yaml": """
            format: 1
            tables: {armors: {cloth: {stops: 0}, leather: {stops: 1}, plate: {stops: 3}}}
            rules:
              graze:
                params: {armor: armors, blow: {type: 0..9, default: 5}, bonus: {type: int, default: 0}}
                result: blow + bonus - armor.stops
        """,
        "mine.yaml": "format: 1\nextends: base.yaml\ntables: {armors: {plate: {stops: 2}, lether: {stops: 2}}}",
    }
    found = Workspace(files).diff("base.yaml", "mine.yaml")
    assert {cases.rule: cases.held for cases in found.everyday}["graze"] == {"blow": 5}
    assert [problem.code for problem in found.warnings] == ["unused-definition"]
