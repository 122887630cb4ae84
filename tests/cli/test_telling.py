"""How a play reads: captions, outcomes, hidden fields and summaries."""

import json
import pickle
import textwrap

import pytest
from wcwidth import wcswidth

import dicewright
from dicewright.core import limits
from dicewright.evaluation.narration import Narrator, Speaker
from dicewright.evaluation.run import GivenDice

ATTACK = "play night.yaml 'attack(Ana, Dr_Bo)' --dice 5,4,1,6"
TOLD = [
    "Ana, Melee 4     2d6 [5, 4]   13  Good",
    "Dr Bo, React 2   2d6 [1, 6]    9  Poor",
    "Ana hits Dr Bo for 4.",
    "Ana    spent.Vigor 0 → 1",
    "Dr Bo  damage 0 → 4",
]


@pytest.fixture(autouse=True)
def house(table):
    """Gives the game a house rule on top of inn.yaml, and perhaps other characters."""

    def write(rules="", characters="{Ana: {skill: 4}, Dr Bo: {skill: 2}}"):
        (table / "house.yaml").write_text(f"format: 1\nextends: inn.yaml\n{textwrap.dedent(rules)}", encoding="utf-8")
        (table / "night.yaml").write_text(f"format: 1\nruleset: house.yaml\ncharacters: {characters}\n", "utf-8")

    write()
    return write


def lines(done):
    assert done.status == 0, done.err
    return done.out.splitlines()


def captions(expression, dice):
    roll = dicewright.open_game("night.yaml").roll(expression, dice=dice)
    return [(step.caption, step.outcome) for step in roll.trace if step.kind == "dice"]


# ---- Plays


def test_a_play_tells_the_story(run):
    assert lines(run(ATTACK)) == TOLD


@pytest.mark.parametrize("flag", ["--all", "--explain"])
def test_the_bookkeeping_is_there_to_ask_for(run, flag):
    assert lines(run(ATTACK, flag))[-4:] == [
        "Ana    spent.Vigor 0 → 1, last none → (total 13)",
        "Dr Bo  damage 0 → 4, last none → (total 9)",
        "game   rolls 0 → 2",
        "margin 4",
    ]


def test_json_has_the_hidden_changes_and_the_plain_dice(run):
    document = run(ATTACK, "--json").json
    assert {"path": "game.rolls", "before": 0, "after": 2} in document["changes"]
    assert document["value"] == {"margin": 4}
    plain = {"kind": "dice", "text": "2d6 [5, 4] = 9", "source": None, "children": []}
    assert document["trace"][0] == plain | {"caption": "Ana, Melee 4", "dice": "2d6 [5, 4]", "outcome": "13  Good"}


@pytest.mark.parametrize(
    ("expression", "dice", "last_line"),
    [
        ("attack(Ana, Dr_Bo).margin", "5,4,1,6", "4"),  # asked for
        ("attack(Ana, Dr_Bo)", "1,1,6,6", "margin -8"),  # nothing was said
        ("attack(Ana, Dr_Bo); attack(Ana, Dr_Bo)", "5,4,1,6,1,1,6,6", "margin -8"),  # not by the last call
        ("attempt(Ana)", "5,4", "Ana, Melee 4   2d6 [5, 4]   13  Good"),  # the outcome is of this very record
        ("watch(Ana)", "5,4", "total 13"),  # a rule is called for its value
        ("Ana.damage += d6", "3", "Ana  damage 0 → 3"),
        ("game.rolls += d6", "3", "3"),
    ],
)
def test_when_the_value_is_shown(run, expression, dice, last_line):
    assert lines(run("play night.yaml", expression, "--dice", dice))[-1] == last_line


def test_a_play_of_bookkeeping_alone_says_so(run):
    assert lines(run("play night.yaml 'tally()'")) == ["Nothing changed but the bookkeeping."]


def test_without_a_caption_an_outcome_is_not_shown(run):
    assert lines(run("roll -r inn.yaml 'check(4)' --dice 5,4")) == ["2d6 [5, 4] = 9", "total 13"]


def test_a_series_has_captions_and_no_bookkeeping(run):
    assert lines(run("roll --game night.yaml 'attempt(Ana).total' -n 1 --dice 5,4")) == [
        " 13  Ana, Melee 4: 2d6 [5, 4] 13 Good"
    ]


def test_wide_names_align(run, house):
    house(characters="{龍馬: {skill: 4}, Bo: {}}")
    first, second, _, one, other = lines(run("play night.yaml 'attack(龍馬, Bo)' --dice 5,4,1,6"))
    assert wcswidth(first.partition("2d6")[0]) == wcswidth(second.partition("2d6")[0])
    assert wcswidth(one.partition("spent")[0]) == wcswidth(other.partition("damage")[0])


def test_a_name_may_hold_a_dot(run, house):
    house(characters="{St: {}, St.John: {}}")
    play = "play night.yaml 'who = characters[1]; attempt(who); who.damage = 1' --dice 1,1"
    assert lines(run(play))[1:] == ["St.John  damage 0 → 1"]
    assert lines(run("undo night.yaml"))[1:] == ["St.John  damage 1 → 0"]


def test_a_pickled_roll_keeps_its_story():
    roll = dicewright.open_game("night.yaml").roll("attack(Ana, Dr_Bo)", dice=[5, 4, 1, 6])
    copy = pickle.loads(pickle.dumps(roll))
    assert (copy.story, copy.story.steps[0].caption) == (roll.story, "Ana, Melee 4")


# ---- Captions


@pytest.mark.parametrize(
    ("rules", "expression", "dice", "expected"),
    [
        ("", "watch(Ana)", [5, 4], [("Ana, watch", "13  Good")]),
        (
            "rules: {spy_on: {params: {who: character, mark: character, with: pools}, result: d6}}",
            "spy_on(Ana, Dr_Bo, Wits) + d4",
            [1, 1],
            [("Ana, spy on Dr Bo Wits", None), (None, None)],
        ),
        (  # a written caption wins over one that is made up, and an outer outcome over an inner
            "rules: {guard: {params: {who: character}, result: watch(who), caption: Guard, outcome: done}}",
            "guard(Ana)",
            [5, 4],
            [("Guard", "done")],
        ),
        (  # dice with a caption of their own keep their outcome
            "actions: {attack: {caption: Attack, outcome: over}}",
            "attack(Ana, Dr_Bo)",
            [5, 4, 1, 6],
            [("Ana, Melee 4", "13  Good"), ("Dr Bo, React 2", "9  Poor")],
        ),
        (
            """
            actions: {attempt: {outcome: "got {result.total}"}}
            triggers: {bad_luck: {after: attempt, do: who.damage += d4}}
            """,
            "attempt(Ana)",
            [5, 4, 1],
            [("Ana, Melee 4", "got 13"), ("Ana, bad luck", None)],
        ),
        (  # a caption waits for the defaults
            """
            rules:
              leap: {params: {who: character, gap: {type: int, default_from: d4}}, result: d6, caption: "{gap} yards"}
            """,
            "leap(Ana)",
            [3, 1],
            [("Ana, leap", None), ("3 yards", None)],
        ),
        (
            "rules: {best: {result: '{d6, d8}kh1', caption: Best, outcome: 'keeps {result}'}}",
            "best()",
            [3, 7],
            [("Best", None), ("Best", None), ("Best", "keeps 7")],
        ),
        (
            "rules: {flip: {result: \"draw(['ace', 'king'])\", caption: Flip}}",
            "flip()",
            ["ace"],
            [("Flip", None)],
        ),
        (  # one that fails is left out
            "actions: {attempt: {caption: '{1 / who.damage}', outcome: '{1 / who.damage}'}}",
            "attempt(Ana)",
            [5, 4],
            [("Ana, attempt", "13  Good")],
        ),
        (  # each call of a rule by itself has its own
            """
            rules:
              down: {params: {n: int}, result: if n == 0 then 0 else d2 + down(n - 1), caption: "{twice(n)}"}
              twice: {params: {n: int}, result: 2 * n}
            """,
            "down(2)",
            [1, 1],
            [("4", None), ("2", None)],
        ),
    ],
)
def test_captions(house, rules, expression, dice, expected):
    house(rules)
    assert captions(expression, dice) == expected


def test_a_source_of_dice_hears_whose_they_are_before_it_draws():
    heard = []

    class Listener(GivenDice):
        narrator = Narrator()

        def announce(self, term, label):
            attribution = super().announce(term, label)
            heard.append((str(term), attribution and attribution.caption, self.used))
            return attribution

    dicewright.open_game("night.yaml").compile("attempt(Ana); d4")._roll(Listener([1, 2, 3]), (), None)
    assert heard == [("2d6", "Ana, Melee 4", 0), ("1d4", None, 2)]


def test_captions_that_take_too_long_fail_no_roll(house, monkeypatch):
    monkeypatch.setattr(Speaker, "most_steps", limits.NARRATION_STEPS // 100)
    house("actions: {attempt: {caption: '{len([a + b for a in 1..9000 for b in 1..9000])}'}}")
    assert captions("attempt(Ana); attempt(Ana)", [1, 1, 1, 1]) == [("Ana, attempt", None)] * 2


def test_a_caption_too_large_to_solve_is_tried_only_once(house, monkeypatch):
    monkeypatch.setattr(Speaker, "most_steps", limits.NARRATION_STEPS // 100)
    house("actions: {attempt: {caption: '{mean(faces(99d99)[50] * faces(90d99)[20])}'}}")
    assert captions("attempt(Ana); watch(Ana)", [1, 1, 1, 1]) == [("Ana, attempt", None), ("Ana, watch", None)]


def test_narration_is_no_part_of_what_it_describes(house):
    def traits():
        routine = dicewright.load("house.yaml")._world.rules.routines["attempt"]
        return routine.cost, routine.size, routine.depth, routine.risks, routine.uses()

    house("remove: [actions.attempt.caption]")
    silent = traits()
    house("actions: {attempt: {caption: '{[1 / x for x in 0..who.damage]}', outcome: '{game.round}'}}")
    assert traits() == silent


# ---- Loading


@pytest.mark.parametrize(
    ("rules", "code", "words"),
    [
        ("actions: {attempt: {caption: '{d6}'}}", "bad-dice", "a caption cannot roll dice"),
        ("actions: {attempt: {outcome: '{check(1)}'}}", "bad-dice", "an outcome cannot roll dice"),
        ("actions: {attempt: {caption: '{choose([1, 2])}'}}", "bad-call", "cannot ask for a choice"),
        ("actions: {attempt: {caption: '{tally()}'}}", "action-not-allowed", "tally"),
        ("actions: {attempt: {caption: '{roll}'}}", "unknown-name", "roll"),
        ("actions: {attempt: {outcome: '{result.totl}'}}", "unknown-field", "totl"),
        ("actions: {attempt: {caption: [a, b]}}", "needs-quotes", "without quotes"),
        ("sheet: {summary: '{who.damge}'}", "unknown-field", "damge"),
        ("sheet: {summary: [{if: 'true', then: who.damage = 1}]}", "bad-assignment", "a summary cannot change"),
        ("game: {summary: '{who}'}", "unknown-name", "who"),
        ("sheet: {fields: {skill: {hidden: maybe}}}", "bad-value", "true or false"),
        ("actions: {attempt: {params: {name: {hidden: true}}}}", "unknown-key", "hidden"),
    ],
)
def test_mistakes(house, rules, code, words):
    house(rules)
    (problem,) = [each for each in dicewright.validate("house.yaml") if each.severity == "error"]
    assert (problem.code, problem.line, words in problem.message) == (code, 3, True), problem


def test_a_value_that_only_the_outcome_reads_is_not_idle():
    assert list(dicewright.validate("inn.yaml")) == []


def test_a_house_rule_may_leave_inherited_messages_without_meaning(run, house):
    house("""
        remove: [tables.pools.Vigor, rules.check.let.grade, actions.attack]
    """)
    assert list(dicewright.validate("house.yaml")) == []
    assert lines(run("play night.yaml 'attempt(Ana); Ana.damage = 2' --dice 5,4"))[0] == "Ana, Melee 4   2d6 [5, 4] = 9"
    assert lines(run("show night.yaml"))[2] == "Ana    damage 2"


def test_a_house_rule_may_show_a_hidden_field(run, house):
    house("game: {fields: {rolls: {hidden: false}}}")
    assert lines(run("play night.yaml 'tally()'")) == ["game  rolls 0 → 1"]


# ---- History


def test_history_and_undo_read_as_the_play_did(run):
    run(ATTACK)
    assert lines(run("history night.yaml"))[1:] == [f"   {line}" for line in TOLD]
    assert lines(run("history night.yaml --all"))[-2:] == ["   game   rolls 0 → 2", "   margin 4"]
    assert lines(run("undo night.yaml"))[1:] == ["Ana    spent.Vigor 1 → 0", "Dr Bo  damage 4 → 0"]


def rewrite_story(table, **story):
    path = table / "night.yaml.history"
    line = {key: value for key, value in json.loads(path.read_bytes()).items() if key != "story"}
    path.write_text(json.dumps(line | story) + "\n")


def test_a_history_without_stories_hides_the_same_fields(run, table):
    run(ATTACK)
    rewrite_story(table)
    assert [line.strip() for line in lines(run("history night.yaml"))[1:-1]] == ["dice 5, 4, 1, 6", *TOLD[2:]]
    assert lines(run("undo night.yaml"))[1:] == ["Ana    spent.Vigor 1 → 0", "Dr Bo  damage 4 → 0"]


def test_such_a_history_is_listed_when_the_game_does_not_open(run, table):
    run(ATTACK)
    rewrite_story(table)
    (table / "inn.yaml").unlink()
    assert "   game   rolls 0 → 2" in lines(run("history night.yaml"))


@pytest.mark.parametrize("story", [7, {"steps": 7, "hidden": []}, {"steps": [7, {"caption": 7}], "hidden": {"Ana": 7}}])
def test_a_damaged_story_loses_no_play(run, table, story):
    run(ATTACK)
    rewrite_story(table, story=story)
    assert "damage 0 → 4" in run("history night.yaml").out


@pytest.mark.parametrize(("last", "numbers"), [(0, []), (2, [2, 3]), (9, [1, 2, 3]), (None, [1, 2, 3])])
def test_the_last_plays(last, numbers):
    game = dicewright.open_game("night.yaml")
    for _ in range(4):
        game.play("tally()")
    game.undo()
    assert [play.number for play in game.history(last=last)] == numbers


# ---- Show


def test_a_game_in_brief(run, house):
    house(characters="{Ana: {spent: {Vigor: 1}, damage: 2, last: {total: 3}}, Dr Bo: {}}")
    assert lines(run("show night.yaml"))[2:] == ["Ana    Vigor 3/4, damage 2", "Dr Bo  Vigor 4/4"]


def test_without_a_summary_it_gives_what_differs(run, house):
    house("remove: [sheet.summary]", "{Ana: {spent: {Wits: 1}, damage: 2, last: {total: 3}}, Bo: {}}\ngame: {round: 2}")
    assert lines(run("show night.yaml"))[2:] == ["Ana   damage 2, spent (Wits 1)", "Bo", "", "game  round 2"]


def test_twelve_long_sheets_fit_a_screen(run, house, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    gear = ", ".join(f"thing {n}" for n in range(50))
    party = ", ".join(f"Sailor {n}: {{gear: [{gear}], damage: 1}}" for n in range(12))
    house("remove: [sheet.summary]\nsheet: {fields: {gear: {type: list of text, default: []}}}", f"{{{party}}}")
    shown = lines(run("show night.yaml"))
    assert (len(shown), max(map(len, shown)) <= 80) == (2 + 12 * 2, True)
    assert shown[2].startswith("Sailor 0   damage 1, gear [thing 0,") and shown[3].endswith("...")
    assert "thing 49" in run("show night.yaml Sailor 0").out


@pytest.mark.parametrize(
    ("line", "field"), [("night.yaml Ana", "last"), ("night.yaml game", "rolls"), ("inn.yaml", "last")]
)
def test_hidden_fields_are_shown_only_with_all(run, line, field):
    assert [f"\n  {field} " in run(f"show {line} {flag}").out for flag in ("", "--all")] == [False, True]


def test_the_book_leaves_hidden_fields_out(run, table):
    run("book inn.yaml -o inn.html")
    page = (table / "inn.html").read_text(encoding="utf-8")
    assert ('id="sheet-damage"' in page, 'id="sheet-last"' in page) == (True, False)


FLEET = """
    sheets:
      ship:
        fields: {hull: {type: 0..6, default: 6}, wear: {type: int, default: 0, hidden: true}}
        summary: "hull {who.hull}/6"
      mount: {extends: character}
    templates: {Goblin: {damage: 1}}
"""
CREW = "{Ana: {notes: Owes the cook}}\nsheets: {ship: {Gull: {hull: 2}}, mount: {Dobbin: {damage: 1}}}"


def test_a_game_is_grouped_by_kind_with_its_notes(run, house):
    house(FLEET, CREW)
    assert run("show night.yaml").out.split("\n\n")[1:] == [
        "Character sheets\nAna     Vigor 4/4\n        Owes the cook",
        "Ship sheets\nGull    hull 2/6",
        "Mount sheets\nDobbin  Vigor 4/4, damage 1\n",
    ]
    assert lines(run("show night.yaml gull")) == ["Gull  (ship)", "  hull 2/6", "  hull  2"]
    assert run("show night.yaml --json").json["sheets"]["ship"] == {"Gull": {"hull": 2, "wear": 0}}


def test_a_field_of_any_kind_may_be_hidden(run, house, table):
    house(FLEET, CREW)
    assert lines(run("play night.yaml 'Gull.wear = 1; Gull.hull = 1'")) == ["Gull  hull 2 → 1"]
    run("book house.yaml -o house.html")
    page = (table / "house.html").read_text(encoding="utf-8")
    assert ("<var>hull</var>" in page, "<var>wear</var>" in page) == (True, False)


def test_sheets_that_come_and_go_get_a_line_each(run, house):
    house(FLEET, CREW)
    play = "play night.yaml 'Ana.damage = 1; Gull.hull = 0; remove(Gull); create(Goblin, count=2)'"
    told = ["Ana       damage 0 → 1", "Gull      leaves", "Goblin 1  arrives", "Goblin 2  arrives"]
    assert lines(run(play)) == told
    assert lines(run("history night.yaml"))[1:] == [f"   {line}" for line in told]
    undone = ["Ana       damage 1 → 0", "Gull      returns", "Goblin 1  leaves", "Goblin 2  leaves"]
    assert lines(run("undo night.yaml"))[1:] == undone


def test_an_undo_that_brings_back_a_lost_word_stands_and_says_so(run, folder):
    rules, game = "format: 1\nsheet: {fields: {best: [Vigor, Wits]}}\n", "characters: {Ana: {best: Vigor}}\n"
    (folder / "own.yaml").write_text(rules)
    (folder / "game.yaml").write_text(f"format: 1\nruleset: own.yaml\n{game}")
    run('play game.yaml "Ana.best = Wits"')
    (folder / "own.yaml").write_text(rules.replace("Vigor", "Brawn"))
    done = run("undo game.yaml")
    assert (folder / "game.yaml").read_text().endswith(game)
    assert "does not open" in done.err and "Vigor" in done.err
