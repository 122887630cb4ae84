"""Chapters, helpers, a row's cells, groups of parameters, numbers in docs, and renamed words."""

import pytest

import dicewright
from dicewright.views.terminal.definitions import definition_lines
from dicewright.views.terminal.screen import Screen

BASE = """
format: 1
name: base
doc: Start with {= start} points among {= [pool for pool in pools]}.
options:
  start: {type: 1..20, default: 11}
chapters:
  Pools:
    doc: Vigor is the first of {= len(pools)}.
    source: Page 2
    tables:
      pools:
        Vigor: {refresh: rest, doc: Spend Vigor with vigor.}
        Wits: {refresh: talk}
    sheet:
      fields:
        pools: {type: 0..9, per: pools, default: 1}
        favourite: {type: pools, default: Vigor}
    actions:
      tire:
        params: {who: character, pool: {type: pools, default: Vigor}}
        do:
          - who.pools[pool] -= 1
          - say: "{who} spends {pool}, and has {who.pools.Vigor} Vigor."
    triggers:
      first: {after: tire, do: [game.log += "[1]"]}
  Checks:
    source: Page 3
    groups:
      effort:
        spend: {type: 0..2, default: 0}
        bonus: {type: 0..2, default: 0}
    ladders:
      outcome: {Miss: {range: 0-6, level: 0}, Hit: {range: 7-30, level: 1}}
    tables:
      weapons:
        knife: {harm: 1, pool: Wits}
        broadsword: {harm: 3, pool: Vigor}
      prices:
        knife: {coins: 2, harm: 9}
    game:
      fields:
        log: {type: list of int, default: []}
    sheet:
      fields:
        weapon: {type: weapons, default: knife}
    rules:
      reading: {helper: true, params: {total: int}, result: outcome(total).name}
      total:
        source: Page 9
        params: {skill: 0..4, effort: effort, extra: {type: 0..1, default: 0}}
        result: "[skill, spend, bonus, extra]"
      check: {params: {effort: effort}, result: reading(2d6 + spend + bonus)}
      contest:
        params: {effort: effort, their_effort: effort}
        result: "[total(1, effort, 1), total(2, effort=their_effort), total(3, their_effort, bonus=0)]"
    triggers:
      second: {after: tire, do: [game.log += "[2]"]}
""".replace('game.log += "[1]"', '"game.log += [1]"').replace('game.log += "[2]"', '"game.log += [2]"')
PARTY = "format: 1\nruleset: house.yaml\ncharacters:\n  Ana: {pools: {Vigor: 3}}\n"


def workspace(house="", base=BASE, party=PARTY):
    files = {"base.yaml": base, "house.yaml": f"format: 1\nextends: base.yaml\n{house}", "party.yaml": party}
    return dicewright.Workspace(files)


def definition(rules, name):
    (found,) = rules.find(name)
    return found


def test_chapters_keep_their_order_and_lend_their_source():
    rules = workspace().load("house.yaml")
    pools, checks = rules.chapters
    assert (pools.title, pools.doc) == ("Pools", "Vigor is the first of 2.")
    assert [each.name for each in pools.definitions] == ["pools", "pools", "favourite", "tire", "first"]
    assert [definition(rules, name).source for name in ("check", "total", "tire")] == ["Page 3", "Page 9", "Page 2"]
    assert [each.name for each in checks.definitions if each.helper] == ["reading"]
    assert workspace().open_game("party.yaml").roll("tire(Ana); game.log").value == [1, 2]


def test_a_house_rule_may_add_to_a_chapter_and_move_a_definition():
    house = "chapters: {pools: {rules: {rest: {result: 1}, check: {doc: Moved.}}}}\nrules: {loose: {result: 2}}"
    rules = workspace(house).load("house.yaml")
    assert [definition(rules, name).chapter for name in ("rest", "check", "loose")] == ["Pools", "Pools", None]
    assert "check" not in [each.name for each in rules.chapters[1].definitions]


@pytest.mark.parametrize(
    ("house", "text", "value"),
    [
        ("", "[Ana.weapon.harm, broadsword.pool.refresh, knife.coins, Hit.level]", [1, "rest", 2, 1]),
        ("", "[w.harm for w in weapons] + [w.harm for w in prices]", [1, 3, 9]),
        ("", "contest(1, 2, their_bonus=1)", [[1, 1, 2, 1], [2, 0, 1, 0], [3, 0, 0, 0]]),
        ("", "total(4, 2, 1, 1)", [4, 2, 1, 1]),
        ("groups: {effort: {spend: {default: 2}}}", "contest()[1]", [2, 2, 0, 0]),
        ("rules: {total: {params: {spend: {default: 1}}}}", "[total(0), total(0, 2, 1)]", [[0, 1, 0, 0], [0, 2, 1, 0]]),
        (
            "remove: rules.total.params.bonus\n"
            "rules: {total: {result: spend + extra}, contest: {result: 'total(1, effort)'}}",
            "[total(0, 1, 1), contest(2, 1)]",
            [2, 2],
        ),
        (
            "remove: rules.total\n"
            "rules: {total: {params: {n: int, spend: int, bonus: {default: 0}, extra: {default: 0}},"
            " result: 10 * spend + bonus}}",
            "contest(1, 2, 2, 1)",
            [12, 21, 20],
        ),
        ("types: {effort: 0..5}\nrules: {mine: {params: {e: effort}, result: e}}", "[mine(5), total(0, 1)[1]]", [5, 1]),
        ("rename: {Vigor: Brawn}", "[Ana.favourite, broadsword.pool, Vigor, Brawn, 'vigor']", ["Brawn"] * 5),
        (
            "rename: {Vigor: Brawn}",
            "[Ana.pools.Brawn, Ana.pools[Vigor], Ana.pools['brawn'], Brawn.refresh]",
            [3, 3, 3, "rest"],
        ),
        ("rename: {Vigor: Brawn}", "Ana.pools.Brawn += 1; [Ana.pools, Brawn < Wits]", [{"Brawn": 4, "Wits": 1}, True]),
        ("rename: {Vigor: Brawn}", "Ana.pools = record(Brawn=5); Ana.pools.Vigor", 5),
        (
            "rename: {Vigor: Brawn}\ntables: {pools: {Brawn: {refresh: sleep}}}",
            "[len(pools), Vigor.refresh]",
            [2, "sleep"],
        ),
        ("rename: {Vigor: Brawn}\ntables: {weapons: {club: {harm: 1, pool: Brawn}}}", "club.pool == Vigor", True),
        ("rename: {Vigor: Brawn}\nsheet: {fields: {worst: {type: pools, default: Brawn}}}", "Ana.worst", "Brawn"),
        (
            "rename: {Hit: Clean Hit, Miss: Whiff}",
            "[outcome(8).name, next(Whiff), Miss]",
            ["Clean Hit", "Clean Hit", "Whiff"],
        ),
    ],
)
def test_values(house, text, value):
    assert workspace(house).open_game("party.yaml").roll(text).to_json()["value"] == value


def test_a_word_from_outside_gives_its_cells():
    rules = workspace("rename: {knife: dagger}").load("house.yaml")
    assert [rules.roll("w.pool", bind={"w": name}).value for name in ("dagger", "broadsword")] == ["Wits", "Vigor"]


def test_docs_follow_the_data_and_the_options():
    rules = workspace("tables: {pools: {Luck: {refresh: pray}}}").load("house.yaml")
    assert rules.chapters[0].doc == "Vigor is the first of 3."
    base = workspace().load("base.yaml", options={"start": 14})
    assert base.doc == "Start with 14 points among Vigor and Wits."


@pytest.mark.parametrize(("start", "doc"), [(11, "Spend points, but not all."), (3, "Spend points.")])
def test_a_text_in_a_doc_keeps_its_spaces(start, doc):
    house = "doc: Spend{= ' points'}{= if start > 9 then ', but ' else ''}{= if start > 9 then 'not all' else ''}."
    assert workspace(house).load("house.yaml", options={"start": start}).doc == doc


def test_show_explains_an_old_name_in_inherited_code():
    rules = workspace("rename: {Vigor: Brawn, Hit: Strike}").load("house.yaml")
    lines = definition_lines(definition(rules, "tire"), rules.renames, "house.yaml", Screen())
    assert [line for line in lines if "is called" in line] == ["Vigor is called Brawn in this game."]


def test_a_new_name_is_in_docs_and_messages_and_moves_no_odds():
    files = workspace("rename: {Vigor: Brawn, Hit: Strike}")
    rules = files.load("house.yaml")
    assert rules.renames == {"Vigor": "Brawn", "Hit": "Strike"}
    assert rules.chapters[0].doc == "Brawn is the first of 2."
    assert definition(rules, "tables.pools").rows[0]["doc"] == "Spend Brawn with vigor."
    assert files.open_game("party.yaml").roll("tire(Ana)").said == ["Ana spends Brawn, and has 2 Brawn."]
    assert list(rules.odds("check()").values()) == list(files.load("base.yaml").odds("check()").values())


@pytest.mark.parametrize("written", ["Vigor", "Brawn", "brawn", "Might"])
def test_a_game_file_keeps_the_name_that_it_has(written):
    party = PARTY.replace("Vigor", written) + f"  Bo: {{favourite: {written}}}\n"
    middle = "format: 1\nextends: base.yaml\nrename: {Vigor: Brawn}"
    top = "format: 1\nextends: middle.yaml\nrename: {Brawn: Might}"
    files = dicewright.Workspace({"base.yaml": BASE, "middle.yaml": middle, "house.yaml": top, "party.yaml": party})
    game = files.open_game("party.yaml")
    game.play("tire(Ana, Might); tire(Bo, Bo.favourite)")
    assert f"Ana: {{pools: {{{written}: 2}}}}" in files.files["party.yaml"]
    assert game.characters["Bo"]["pools"]["Might"] == 0
    assert game.ruleset.renames == {"Vigor": "Might", "Brawn": "Might"}
    game.undo()
    assert files.files["party.yaml"] == party


def test_a_helper_is_judged_through_its_callers():
    assert workspace().validate("base.yaml") == []
    (problem,) = workspace("ladders: {outcome: {Hit: 7-15}}").validate("house.yaml")
    assert problem.code == "off-the-ladder"
    assert "check(spend=2, bonus=2)" in problem.message


@pytest.mark.parametrize(
    ("house", "code", "said"),
    [
        ("rules: {a: {result: 1}}\nchapters: {X: {rules: {a: {result: 2}}}}", "repeated-key", "already defined"),
        ("chapters: {X: {rule: {a: {result: 2}}}}", "unknown-key", "rules"),
        ("rules: {a: {params: {effort: effort}, result: effort + 1}}", "wrong-type", "spend and bonus"),
        ("rules: {a: {params: {effort: effort}, result: reading(effort)}}", "bad-call", "does not take the group"),
        ("rules: {a: {params: {their: effort, their_effort: effort}, result: 1}}", "name-taken", "a second time"),
        ("rules: {a: {params: {w: weapons}, result: w.hram}}", "unknown-field", "harm"),
        ("actions: {a: {params: {who: character}, do: [who.weapon.harm = 2]}}", "wrong-type", "names a row"),
        ("doc: It is {= strat}.", "unknown-name", "start"),
        ("doc: It is {= d6}.", "wrong-type", "cannot come from dice"),
        ("doc: It is {= 1 +}.", "syntax", ""),
        ("rename: {Vigour: Brawn}", "unknown-word", "Vigor"),
        ("rename: {Vigor: Wits}", "name-taken", "already a word"),
        ("rename: {Vigor: 3}", "bad-name", "must be a word"),
        ("tables: {weapons: {brodsword: {harm: 4, pool: Wits}}}", "unused-definition", "Did you mean broadsword?"),
    ],
)
def test_problems(house, code, said):
    (problem,) = workspace(house).validate("house.yaml")
    assert (problem.code, problem.file) == (code, "house.yaml")
    assert said in f"{problem.message} {problem.hint}"


@pytest.mark.parametrize(
    "house",
    [
        "tables: {weapons: {broadswords: {harm: 4, pool: Wits, doc: One in each hand.}}}",
        "tables: {weapons: {knife 2: {harm: 4, pool: Wits}, long broadsword: {harm: 4, pool: Wits}}}",
        "remove: tables.weapons.broadsword\ntables: {weapons: {brodsword: {harm: 4, pool: Wits}}}",
        "remove: options.start",
    ],
)
def test_no_warning(house):
    assert workspace(house).validate("house.yaml") == []


def test_a_helper_that_nothing_calls():
    (problem,) = workspace(base=BASE.replace("reading(2d6", "outcome(2d6")).validate("base.yaml")
    assert (problem.severity, problem.code) == ("warning", "unused-definition")
