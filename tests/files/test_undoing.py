"""An undo takes back what its play changed, and keeps every edit that does not conflict with it."""

import json
import re
from pathlib import Path

import pytest

from dicewright import Workspace
from saved_games import HEAD, Table, sheets

CLOCKS = "game:\n  clocks:\n    - {name: A}  # a\n    - {name: B}  # b\n"
KEPT = {  # the file, the play, the edit, and the file after the undo
    "another sheet": (
        "Ana:  # c\nBo: {wounds: 1}",
        "Ana.wounds = 2",
        ("1}", "5}  # d"),
        "Ana:  # c\nBo: {wounds: 5}  # d",
    ),
    "the same line": ("Ana: {wounds: 08, coins: 1}", "Ana.wounds = 2", ("1}", "5}"), "Ana: {wounds: 08, coins: 5}"),
    "a key added beside": ("Ana: {}", "Ana.wounds = 2", ("2}", "2, coins: 1}"), "Ana: {coins: 1}"),
    "a line added below": ("Ana:", "Ana.wounds = 2", ("2\n", "2\n    coins: 1\n"), "Ana:\n  coins: 1"),
    "the same record": ("Ana: {}", "Ana.stats.Wit = 2", ("Wit: 2", "Wit: 2, Might: 1"), "Ana: {stats: {Might: 1}}"),
    "a comment on a changed line": (
        "Ana:\n  wounds: 1",
        "Ana.wounds = 2",
        (": 2", ": 2  # c"),
        "Ana:\n  wounds: 1  # c",
    ),
    "a comment on an added line": ("Ana:\nBo:", "Ana.wounds = 2", (": 2", ": 2  # c"), "Ana:\n  # c\nBo:"),
    "a comment below one": ("Ana:", "Ana.wounds = 2", (": 2", ": 2  # c\n      # d"), "Ana:\n  # c\n    # d"),
    "taken back by hand": ("Ana: {}", "Ana.wounds = 2", ("2}", "0}"), "Ana: {wounds: 0}"),
    "a name respelled": ("Ana: {}\nBo:", "Ana.friend = Bo", ("Bo}", "bo}"), "Ana: {}\nBo:"),
    "a fraction respelled": ("Ana: {coins: 1}", "Ana.coins = 1/2", ("1/2", "0.5"), "Ana: {coins: 1}"),
    "text like a number": ("Ana: {motto: 007}", "Ana.motto = 'x'", ("x}", "x}  # c"), "Ana: {motto: 007}  # c"),
    "an item added": ("Ana: {gear: [a]}", "Ana.gear += ['b']", ("b]", "b, c]"), "Ana: {gear: [a, c]}"),
    "an item deleted": ("Ana: {gear: [a, b, c]}", "Ana.gear -= ['c']", ("a, ", ""), "Ana: {gear: [b, c]}"),
    "an item put back": ("Ana: {gear: [a, b]}", "Ana.gear -= ['a']", ("b]", "b, a]"), "Ana: {gear: [b, a]}"),
    "an item's comment": (
        "Ana:\n  gear:\n  - a\n  - b  # old\n  - c",
        "Ana.gear -= ['b']; Ana.wounds = 1",
        ("wounds: 1", "wounds: 1  # c"),
        "Ana:\n  gear:\n  - a\n  - b  # old\n  - c\n  # c",
    ),
    "an emptied list": (
        "Ana:\n  gear:\n  - a  # old\n  # mid\n  - b",
        "Ana.gear = []",
        ("[]", "[]  # c"),
        "Ana:\n  gear:  # c\n  - a  # old\n  - b\n  # mid",
    ),
    "an order with comments": (
        "Ana:\n  gear:\n  - a\n  - b",
        "Ana.gear = ['b', 'a']",
        ("- a\n", "- a  # c\n    - d\n"),
        "Ana:\n  gear:\n  - a  # c\n  - b\n  - d",
    ),
    "a list left out": ("Ana: {}", "Ana.marks[0] = 1", ("0]", "1]"), "Ana: {marks: [0, 0, 1]}"),
    "an order": ("Ana: {gear: [a, b]}", "Ana.gear = ['b', 'a']", ("a]", "a, c]"), "Ana: {gear: [a, b, c]}"),
    "an alias": (
        "Ana: &s {wounds: 1}\nBo: *s\nCy:",
        "Bo.wounds = 2",
        ("Cy:", "Di:"),
        "Ana: &s {wounds: 1}\nBo: *s\nDi:",
    ),
    "a merge key": (
        "Ana: &s {coins: 1}\nBo:\n  <<: *s  # c",
        "Bo.wounds = 2",
        ("s: 2", "s: 2  # d"),
        "Ana: &s {coins: 1}\nBo:\n  <<: *s  # c\n  # d",
    ),
    "a hidden field's place": (
        "Ana: {wounds: 1, last: [1], coins: 1}",
        "Ana.last = []",
        ("coins: 1", "coins: 2"),
        "Ana: {wounds: 1, last: [1], coins: 2}",
    ),
    "an error elsewhere": (
        "Ana: {}\nBo: {friend: Cy}\nCy:",
        "Ana.wounds = 1",
        ("Cy:", "Di:"),
        "Ana: {}\nBo: {friend: Cy}\nDi:",
    ),
}


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("before", "play", "edit", "after"), KEPT.values(), ids=KEPT)
def test_an_edit_is_kept(before, play, edit, after, newline, released):
    table = Table(sheets(before).replace("\n", newline), HEAD.replace("\n", newline)).play(play)
    table.edit(*(text.replace("\n", newline) for text in edit))
    if released:
        table.as_released()
    assert table.undo().text == sheets(after).replace("\n", newline)
    assert "g.yaml.history" not in table.files


@pytest.mark.parametrize("released", [False, True])
def test_a_record_is_followed_to_its_new_place(released):
    table = Table(CLOCKS).play("game.clocks[1].filled = 2")
    table.edit("    - {name: A}  # a\n", "").edit("name: B", "name: Bell")
    if released:
        table.as_released()
    assert table.undo().text == "game:\n  clocks:\n    - {name: Bell}  # b\n"


CONFLICTS = {
    "a value": ("Ana: {}", "Ana.wounds = 2", ("2}", "3}"), "Ana.wounds was edited"),
    "a line deleted": ("Ana: {wounds: 1}", "Ana.wounds = 2", ("wounds: 2", ""), "Ana.wounds was edited"),
    "in a record": ("Ana: {}", "Ana.stats.Wit = 2", ("2}", "3}"), "Ana.stats.Wit was edited"),
    "an added item": ("Ana: {gear: [a]}", "Ana.gear += ['b']", ("b]", "c]"), "Ana.gear[1] was edited"),
    "two orders": ("Ana: {gear: [a, b, c]}", "Ana.gear = ['c', 'a', 'b']", ("a, b", "b, a"), "Ana.gear was edited"),
    "numbers": ("Ana: {marks: [1, 2, 3]}", "Ana.marks = [2, 3, 4]", ("[2", "[9"), "Ana.marks[0] was edited"),
    "a sheet deleted": ("Ana:\nBo: {}", "Bo.wounds = 2", ("Bo: {wounds: 2}", ""), "Bo.wounds, and Bo has since been"),
    "a constraint": ("Ana: {stats: {Might: 3}}", "Ana.stats.Might = 1", ("1}", "1, Wit: 3}"), '"balance"'),
    "a missing sheet": ("Ana: {friend: Bo}\nBo:", "Ana.friend = none", ("Bo:", ""), "Bo"),
    "broken YAML": ("Ana: {}\nBo: {}", "Ana.wounds = 2", ("Bo: {}", "Bo: {"), "does not open"),
    "no ruleset": ("Ana: {}", "Ana.wounds = 2", ("crew.yaml", "lost.yaml"), "lost.yaml"),
}


@pytest.mark.parametrize(("before", "play", "edit", "words"), CONFLICTS.values(), ids=CONFLICTS)
def test_a_conflict_is_named_and_changes_nothing(before, play, edit, words):
    assert words in Table(sheets(before)).play(play).edit(*edit).refusal().message


def test_the_fix_of_a_conflict_lets_the_undo_through():
    table = Table(sheets("Ana: {wounds: 1}")).play("Ana.wounds = 2").edit("2}", "3}  # c")
    problem = table.refusal()
    assert (problem.line, problem.hint.split(". ")[0]) == (4, "The play left it as 2, and now it is 3")
    assert table.mend(problem.fixes[0]).undo().text == sheets("Ana: {wounds: 1}  # c")


def test_an_edited_ruleset():
    table = Table(sheets("Ana: {coins: 1}")).play("Ana.wounds = 2")
    table.edit("coins", "gold", "crew.yaml").edit("coins", "gold")
    assert table.undo().text == sheets("Ana: {gold: 1}")
    table.play("Ana.gold = 2").edit("gold", "coins", "crew.yaml").edit("gold", "coins")
    assert "Ana.gold, which has since been deleted or renamed" in table.refusal().message
    assert "does not fit the ruleset" in table.as_released().refusal().message


def test_a_field_that_was_added_and_then_renamed_is_not_passed_over():
    table = Table(sheets("Ana: {}")).play("Ana.coins = 2").edit("coins", "gold", "crew.yaml").edit("coins", "gold")
    assert "Ana.coins" in table.refusal().message


def test_a_file_that_was_indented_anew_and_saved_by_windows():
    table = Table(sheets("Ana:\n  gear:\n    - a  # old\n  coins: 1")).play("Ana.gear = []; Ana.wounds = 1")
    wide = re.sub(r"(?m)^ +", lambda spaces: spaces[0] * 2, table.files["g.yaml"])
    table.files["g.yaml"] = wide.replace("\n", "\r\n").encode("utf-16")
    expected = HEAD + "characters:\n    Ana:\n        gear:\n          - a  # old\n        coins: 1\n"
    assert table.undo().files["g.yaml"] == expected.replace("\n", "\r\n").encode("utf-16")


@pytest.mark.parametrize("indent", [None, 2])
def test_json_stays_json(indent):
    def written(**sheet):
        return json.dumps({"format": 1, "ruleset": "crew.yaml", "characters": {"Ana": sheet}}, indent=indent)

    table = Table(written(motto="a", coins="1/3"), "").play("Ana.coins = 2/3; Ana.wounds = 1")
    table.files["g.yaml"] = written(motto="b", coins="2/3", wounds=1, gear=["x"])
    assert table.undo().text == written(motto="b", coins="1/3", gear=["x"])


def test_the_history_of_the_release():
    folder = Path(__file__).parent.parent / "format-1"
    workspace = Workspace({path.name: path.read_text() for path in folder.glob("*.yaml*")})
    workspace.files["party.yaml"] = workspace.files["party.yaml"].replace("Dawn", "Dusk").replace("scout", "spy")
    assert [workspace.undo("party.yaml").number for _ in range(2)] == [2, 1]
    first = json.loads((folder / "party.yaml.history").read_text().splitlines()[0])["before"]
    assert workspace.files["party.yaml"] == first.replace("Dawn", "Dusk").replace("scout", "spy")


HIDDEN = {
    "a list": ("Ana:", "Ana.last = [1, 2]", "Ana:\n  last: [1, 2]"),
    "a record": (
        "Ana:\n  coins: 1",
        "Ana.memo.b = 2; Ana.gear = ['x']",
        "Ana:\n  coins: 1\n  gear:\n    - x\n  memo: {b: 2}",
    ),
    "one that took lines": ("Ana:\n  last:\n    - 1\n    - 2\nBo:", "Ana.last = [3]", "Ana:\n  last: [3]\nBo:"),
    "back at its default": ("Ana:\n  last: [1]\n  coins: 1", "Ana.last = []", "Ana:\n  coins: 1"),
    "the last line": ("Ana:  # c\n  memo: {a: 1}\nBo:", "Ana.memo.a = 0", "Ana:  # c\nBo:"),
    "between braces": ("Ana: {last: [1]}  # c", "Ana.last = []", "Ana: {}  # c"),
    "one goes as another comes": ("Ana:\n  last: [1]", "Ana.last = []; Ana.wounds = 1", "Ana:\n  wounds: 1"),
    "a comment beside": ("Ana:\n  last: [1]  # c", "Ana.last = []", "Ana:\n  last: []  # c"),
    "a comment above": ("Ana:\n  # c\n  last: [1]", "Ana.last = []", "Ana:\n  # c\n  last: []"),
    "a comment inside": ("Ana:\n  last:\n    - 1  # c", "Ana.last += [2]", "Ana:\n  last:\n    - 1  # c\n    - 2"),
    "a merged value": (
        "Ana: &s {last: [1]}\nBo: {<<: *s}",
        "Bo.last = []",
        "Ana: &s {last: [1]}\nBo: {<<: *s, last: []}",
    ),
    "an alias": ("Ana: &s {last: [1]}\nBo: *s", "Ana.last = []", "Ana: &s {}\nBo: {last: [1]}"),
}


@pytest.mark.parametrize(("before", "play", "after"), HIDDEN.values(), ids=HIDDEN)
def test_a_hidden_field_takes_one_line_at_most(before, play, after):
    table = Table(sheets(before)).play(play)
    assert table.text == sheets(after)
    assert table.undo().text == sheets(before)
