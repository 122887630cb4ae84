"""Sheets that come and go are saved in the file's own style, and undone."""

import json
import pickle

import pytest

from dicewright import DicewrightError
from saved_games import HEAD, Table, sheets

ELF = "Elf 1:\n  coins: 1/3\n  stats:\n    Wit: 2\n  gear:\n    - bow\n  last: [1]"
SHIPS = "sheets:\n  ship:\n    Gull: {hull: 2}  # ours\n"
SPACED = "characters:\n  Ana:\n\n  Bo:\n\n  Cy:\n"
TEMPLATES = "templates:\n  Imp: {coins: 08}  # cheap\n"
CASES = {  # the file, the play, and the file after it
    "lines": (sheets("Ana:\n  wounds: 1"), "create(Elf)", sheets(f"Ana:\n  wounds: 1\n{ELF}")),
    "one line": (
        sheets("Ana: {wounds: 1}  # c"),
        "create(Elf)",
        sheets("Ana: {wounds: 1}  # c\nElf 1: {coins: 1/3, stats: {Wit: 2}, gear: [bow], last: [1]}"),
    ),
    "fields on one line": (
        sheets("Ana:\n  stats: {Might: 1}"),
        "create(Elf, coins=0, gear=[], last=[])",
        sheets("Ana:\n  stats: {Might: 1}\nElf 1:\n  stats: {Wit: 2}"),
    ),
    "all defaults": (sheets("Ana:"), "create(character, count=2)", sheets("Ana:\nCharacter 1:\nCharacter 2:")),
    "no section": ("", "create(Orc)", sheets("Orc 1:\n  wounds: 1")),
    "an empty section": ("characters:  # c\n", "create(Orc)", "characters:  # c\n  Orc 1:\n    wounds: 1\n"),
    "empty braces": ("characters: {}  # c\n", "create(Orc)", "characters:  # c\n  Orc 1:\n    wounds: 1\n"),
    "all in braces": ("characters: {Ana: {}}\n", "create(Orc)", "characters: {Ana: {}, Orc 1: {wounds: 1}}\n"),
    "a wide indent": (
        "characters:\n    Ana:\n",
        "create(Orc)",
        "characters:\n    Ana:\n    Orc 1:\n        wounds: 1\n",
    ),
    "below the last one's comments": (
        sheets("Ana:\n  coins: 1\n  # wounds: 2") + "\n# shared\ngame:\n",
        "create(Orc)",
        sheets("Ana:\n  coins: 1\n  # wounds: 2\nOrc 1:\n  wounds: 1") + "\n# shared\ngame:\n",
    ),
    "blank lines between": (SPACED, "create(character, name='Di')", SPACED + "\n  Di:\n"),
    "the first of those": (SPACED, "remove(Ana)", "characters:\n  Bo:\n\n  Cy:\n"),
    "one amid those": (SPACED, "remove(Bo)", "characters:\n  Ana:\n\n  Cy:\n"),
    "the last two of those": (SPACED, "remove([Bo, Cy])", "characters:\n  Ana:\n"),
    "blank lines between sections": ("\ngame:\n", "create(ship)", "\ngame:\n\nsheets:\n  ship:\n    Ship 1:\n"),
    "a first ship": (sheets("Ana: {}"), "create(ship)", sheets("Ana: {}") + "sheets:\n  ship:\n    Ship 1: {}\n"),
    "a second ship": (SHIPS, "create(Gull)", SHIPS + "    Gull 2: {hull: 2}\n"),
    "a second kind": (
        sheets("Ana:") + SHIPS,
        "create(mount, rider=Ana)",
        sheets("Ana:") + SHIPS + "  mount:\n    Mount 1: {rider: Ana}\n",
    ),
    "a template of the file": (TEMPLATES, "create(Imp)", TEMPLATES + sheets("Imp 1:\n  coins: 8")),
    "notes": (sheets("Ana:"), "Ana.notes = 'Owes: a lot'", sheets('Ana:\n  notes: "Owes: a lot"')),
    "a copy of lines of notes": (
        sheets("Ana:\n  notes: |\n    a\n    b"),
        "create(Ana)",
        sheets("Ana:\n  notes: |\n    a\n    b\nAna 2:\n  notes: |-\n    a\n    b"),
    ),
    "only its own comments go": (
        sheets("Ana:  # a\n# the foes\nBo:  # b\n  # b\n  coins: 1  # b\n  # b\n# c\nCy:"),
        "remove(Bo)",
        sheets("Ana:  # a\n# the foes\n# c\nCy:"),
    ),
    "the last sheet": ("characters:  # c\n  Ana: {}  # a\ngame:\n", "remove(Ana)", "characters:  # c\ngame:\n"),
    "the last ship": (SHIPS, "remove(Gull)", "sheets:\n  ship:\n"),
    "between braces": ("characters: {Ana: {}, Bo: {}}  # c\n", "remove(Ana)", "characters: {Bo: {}}  # c\n"),
    "those who name it": (
        sheets("Ana: {friend: Bo, allies: [Bo, Ana]}\nBo:"),
        "remove(Bo)",
        sheets("Ana: {friend: none, allies: [Ana]}"),
    ),
    "an anchor": (sheets("Ana: &s {coins: 1}\nBo: *s  # c"), "remove(Ana)", sheets("Bo: {coins: 1}  # c")),
    "a merged anchor": (
        sheets("Ana: &s\n  coins: 1\nBo:\n  <<: *s\n  wounds: 1"),
        "remove(Ana)",
        sheets("Bo:\n  <<: {coins: 1}\n  wounds: 1"),
    ),
    "an alias": (sheets("Ana: &s {coins: 1}\nBo: *s"), "remove(Bo)", sheets("Ana: &s {coins: 1}")),
    "a template's anchor": (
        "templates:\n  Imp: &s {coins: 1}\n" + sheets("Ana: *s\nBo: *s"),
        "remove(Ana); Bo.coins = 2",
        "templates:\n  Imp: &s {coins: 1}\n" + sheets("Bo: {coins: 2}"),
    ),
    "one for another": (sheets("Ana: {}"), "remove(Ana); create(Orc)", sheets("Orc 1: {wounds: 1}")),
    "a name used again": (
        sheets("Orc 1: {coins: 1}  # rich\nAna: {}"),
        "remove(Orc_1); create(Orc)",
        sheets("Ana: {}\nOrc 1: {wounds: 1}"),
    ),
    "come and gone": (sheets("Ana:"), "remove(create(Orc))", sheets("Ana:")),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("before", "play", "after"), CASES.values(), ids=CASES)
def test_a_save_and_its_undo(before, play, after, newline):
    before, after = before.replace("\n", newline), after.replace("\n", newline)
    table = Table(before, HEAD.replace("\n", newline))
    assert table.play(play).text == after
    assert table.undo().text == before
    table.play(play).edit("format: 1", "format: 1  # edited")
    assert table.undo().files["g.yaml"].endswith(f"# edited{newline}ruleset: crew.yaml{newline}{before}")


@pytest.mark.parametrize("layout", ["characters:\n  Ana:\n", "characters: {Ana: {}}\n"])
@pytest.mark.parametrize(
    "name", ["007", "true", "none", "null", "<<", "a: b", "#1", "Dr. Who", "[x]", "é", "- x", "1/2"]
)
def test_any_name_reads_back(layout, name):
    table = Table(layout)
    game = table.workspace.open_game("g.yaml")
    game.play("Ana.friend = create(Orc, name=n)", bind={"n": name})
    game.play("Ana.friend.coins = 2")
    found = table.workspace.open_game("g.yaml").characters
    assert (list(found), found["Ana"].friend, found[name].coins) == (["Ana", name], name, 2)
    game.play("remove(Ana.friend)")
    assert list(table.workspace.open_game("g.yaml").characters) == ["Ana"]


@pytest.mark.parametrize("indent", [None, 2])
def test_json_stays_json(indent):
    def written(**sections):
        return json.dumps({"format": 1, "ruleset": "crew.yaml", **sections}, indent=indent)

    table = Table(written(characters={"Ana": {"coins": 1}}), "").play("create(Elf); create(ship); remove(Ana)")
    elf = {"coins": "1/3", "stats": {"Wit": 2}, "gear": ["bow"], "last": [1]}
    assert table.text == written(characters={"Elf 1": elf}, sheets={"ship": {"Ship 1": {}}})
    table.files["g.yaml"] = written(characters={"Elf 1": elf, "Bo": {}}, sheets={"ship": {"Ship 1": {}}})
    assert table.undo().text == written(characters={"Ana": {"coins": 1}, "Bo": {}})


def test_a_refused_removal_changes_nothing():
    table = Table(text := sheets("Ana:") + "sheets:\n  mount:\n    Dobbin: {rider: Ana}\n")
    with pytest.raises(DicewrightError, match=r"Dobbin\.rider"):
        table.play("create(Orc); remove(Ana)")
    assert table.text == text


BO = "Bo:  # b\n  motto: 007  # c\n  # d"
EDITED = {  # the file, the play, the edit, and the file after the undo
    "one added in its place": (f"Ana:\n{BO}\nCy:", "remove(Bo)", ("  Cy:", "  Di:\n  Cy:"), f"Ana:\nDi:\n{BO}\nCy:"),
    "the one above grew": (
        f"Ana:\n{BO}\nCy:",
        "remove(Bo)",
        ("Ana:", "Ana:\n    coins: 1"),
        f"Ana:\n  coins: 1\n{BO}\nCy:",
    ),
    "both neighbours edited": (
        f"Ana:\n{BO}\nCy:",
        "remove(Bo)",
        (":\n  Cy:", ": {}\n  Cy: {}"),
        f"Ana: {{}}\n{BO}\nCy: {{}}",
    ),
    "an emptied section filled": (BO, "remove(Bo)", ("characters:", "characters:\n  Di:"), f"Di:\n{BO}"),
    "a newcomer's comment": ("Ana: {}", "create(Orc)", ("1}", "1}  # c"), "Ana: {}\n# c"),
    "comments alike": ("Ana: {}", "create(Orc, count=2)", ("1}", "1}  # c"), "Ana: {}\n# c\n# c"),
    "a newcomer deleted": ("Ana: {}", "create(Orc, count=2)", ("  Orc 1: {wounds: 1}\n", ""), "Ana: {}"),
    "one added after a newcomer": ("Ana: {}", "create(Orc)", ("1}", "1}\n  Di:"), "Ana: {}\nDi:"),
}


@pytest.mark.parametrize(("before", "play", "edit", "after"), EDITED.values(), ids=EDITED)
def test_an_edit_is_kept(before, play, edit, after):
    assert Table(sheets(before)).play(play).edit(*edit).undo().text == sheets(after)


def test_a_ship_added_by_hand_keeps_the_section_that_the_play_made():
    table = Table(sheets("Ana: {}")).play("create(ship)").edit("Ship 1: {}", "Ship 1: {}\n    Gull:")
    assert table.undo().text == sheets("Ana: {}") + "sheets:\n  ship:\n    Gull:\n"


CONFLICTS = {
    "a newcomer edited": ("Ana: {}", "create(Orc)", ("1}", "1, coins: 2}"), "Orc 1.coins was edited"),
    "a newcomer named": ("Ana: {}", "create(Orc)", ("Ana: {}", "Ana: {friend: Orc 1}"), 'Ana.friend names "Orc 1"'),
    "another of the name": ("Ana:\nBo: {coins: 1}", "remove(Bo)", ("Ana:", "Ana:\n  Bo:"), "it removed Bo"),
    "a ship of the name": ("Ana:\nBo:", "remove(Bo)", ("Ana:", "Ana:\nsheets: {ship: {Bo: {}}}"), "Bo"),
    "its friend deleted": ("Ana:\nBo: {friend: Ana}\nCy:", "remove(Bo)", ("  Ana:\n", ""), 'Bo.friend names "Ana"'),
}


@pytest.mark.parametrize(("before", "play", "edit", "words"), CONFLICTS.values(), ids=CONFLICTS)
def test_a_conflict_is_named(before, play, edit, words):
    assert words in Table(sheets(before)).play(play).edit(*edit).refusal().message


def test_changes_and_the_history_say_who_came_and_went():
    table = Table(sheets("Ana: {}") + SHIPS)
    game = table.workspace.open_game("g.yaml")
    roll = game.play("Gull.hull = 1; remove(Gull); create(Orc, name='Dr. X'); Ana.coins = 1")
    events = [("Ana.coins", "changed", None), ("Gull", "left", "ship"), ("Dr. X", "arrived", "character")]
    for changes in (roll.changes, pickle.loads(pickle.dumps(roll)).changes):
        assert [(each.path, each.event, each.kind) for each in changes] == events
    assert roll.changes[1] == ("Gull", {"hull": 2, "crew": []}, None)
    (play,) = game.history()
    assert [(each["path"], each.get("event", "changed"), each.get("kind")) for each in play.changes] == events
    assert [each[:2] for each in play.story.sheets] == [("Ana", "changed"), ("Gull", "left"), ("Dr. X", "arrived")]
    names = {kind: list(found) for kind, found in game.sheets.items()}
    assert names == {"character": ["Ana", "Dr. X"], "ship": [], "mount": []}


def test_sheets_that_are_shared_with_the_templates():
    templates = "templates: &all\n  Imp: {coins: 1}  # c\n  Elk: {}\n"
    assert Table(templates + "characters: *all\n").play("remove(characters[0])").text == templates + sheets("Elk: {}")
    table = Table(text := templates + sheets("<<: *all\nAna: {}  # d"))
    with pytest.raises(DicewrightError, match="laid out"):
        table.play("remove(characters[0])")
    assert table.text == text
    assert table.play("remove(Ana)").text == templates + sheets("<<: *all")
