"""A field that names a sheet which was deleted by hand."""

import json
import subprocess
import sys

import pytest

from dicewright import DicewrightError
from saved_games import HEAD, RULES, Table, sheets


def problems(table):
    with pytest.raises(DicewrightError) as caught:
        table.workspace.open_game("g.yaml")
    return caught.value.problems


MENDED = {
    "an optional field": ("Ana: {friend: Zed}  # c", "Ana: {friend: none}  # c"),
    "a list": ("Ana: {allies: [Zed, Ana, zed]}", "Ana: {allies: [Ana]}"),
    "a list of lines": ("Ana:\n  allies:\n  - Ana  # me\n  - Zed", "Ana:\n  allies:\n  - Ana  # me"),
    "a record in a list": ("Ana: {debts: [{to: Zed}, {to: Ana, size: 02}]}", "Ana: {debts: [{to: Ana, size: 02}]}"),
    "hidden bookkeeping": ("Ana:\n  duel: {to: Zed, size: 2}", "Ana:\n  duel: none"),
    "several sheets": ("Ana: {friend: Zed}\n# c\nCy: {allies: [Zed]}", "Ana: {friend: none}\n# c\nCy: {allies: []}"),
    "an alias": ("Ana: &s {friend: Zed}\nCy: *s", "Ana: &s {friend: none}\nCy: {friend: none}"),
    "one of a series": ("Orc 2: {friend: Orc 1}", "Orc 2: {friend: none}"),
    "a slip": ("Brandon: {friend: Brandn}", "Brandon: {friend: Brandon}"),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("broken", "mended"), MENDED.values(), ids=MENDED)
def test_the_fix_mends_the_file(broken, mended, newline):
    table = Table(sheets(broken).replace("\n", newline), HEAD.replace("\n", newline))
    assert table.mend(problems(table)[0].fixes[0]).text == sheets(mended).replace("\n", newline)
    assert table.workspace.open_game("g.yaml").characters


def test_each_mention_is_an_error_at_its_line():
    table = Table(sheets("Ana:\n  friend: Zed\n  duel: {to: Zed}"))
    found = problems(table)
    assert [(each.code, each.line, each.column) for each in found] == [("bad-value", 5, 13), ("bad-value", 6, 16)]
    assert found[0].message == 'Ana.friend names "Zed", but this file has no sheet of that name'
    assert "bookkeeping" in found[1].hint
    assert table.workspace.validate("g.yaml")[:2] == found


def test_the_fix_keeps_json():
    game = {"format": 1, "ruleset": "crew.yaml", "characters": {"Ana": {"friend": "Zed"}}}
    table = Table(json.dumps(game), "")
    assert json.loads(table.mend(problems(table)[0].fixes[0]).text)["characters"] == {"Ana": {"friend": None}}


def test_history_and_undo_work_meanwhile():
    table = Table(sheets("Ana: {}\nZed: {}")).play("Ana.friend = Zed").play("Ana.wounds = 1").edit("  Zed: {}\n", "")
    assert [play.number for play in table.workspace.history("g.yaml")] == [1, 2]
    assert table.undo().text == sheets("Ana: {friend: Zed}")
    assert table.undo().text == sheets("Ana: {}")


def test_a_missing_sheet_does_not_hide_a_constraint_from_undo():
    table = Table(sheets("Ana: {friend: Zed, stats: {Might: 3}}\nZed:")).play("Ana.stats.Might = 1")
    assert '"balance"' in table.edit("  Zed:\n", "").edit("1}", "1, Wit: 3}").refusal().message


def test_the_sheets_can_still_be_read():
    ships = "sheets:\n  ship:\n    Gull: {crew: [Zed, Ana]}\n  mount:\n    Dobbin: {rider: Yan}\n"
    table = Table(sheets("Ana: {friend: Zed, wounds: 2}") + ships)
    view = table.workspace.view_game("g.yaml")
    assert view.problems == problems(table)
    assert [each.name for each in view.overview()] == ["Ana", "Gull", "Dobbin", "game"]
    assert (view.characters["Ana"].wounds, view.sheets["ship"]["Gull"].crew) == (2, ["Zed", "Ana"])
    assert view.sheets["mount"]["Dobbin"].rider == "Yan"
    assert (view.problems[2].fixes, view.problems[2].hint[:24]) == ((), "This field needs someone")


def test_any_other_error_is_raised_with_it():
    with pytest.raises(DicewrightError) as caught:
        Table(sheets("Ana: {friend: Zed, wounds: x}")).workspace.view_game("g.yaml")
    assert len(caught.value.problems) == 2


def test_a_template_may_name_the_missing():
    table = Table("templates:\n  Imp: {friend: Zed}\n")
    assert table.mend(problems(table)[0].fixes[0]).text == "templates:\n  Imp: {friend: none}\n"


def test_show_gives_the_sheets_and_then_the_problem(tmp_path):
    (tmp_path / "crew.yaml").write_text(RULES)
    (tmp_path / "g.yaml").write_text(HEAD + sheets("Ana: {friend: Zed}"))
    command = [sys.executable, "-m", "dicewright", "show", "g.yaml"]
    shown = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Ana  friend Zed" in shown.stdout
    assert "g.yaml:4:17" in shown.stderr
