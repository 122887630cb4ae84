"""What a workspace can reach, and what it leaves alone."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

import dicewright
from dicewright import Workspace
from dicewright.core.resources import PACKAGE

STAGES = ["core", "language", "syntax", "loading", "checking", "evaluation", "game", "analysis"]


@pytest.fixture
def on_disk(folder, texts):
    for name, text in texts.items():
        Path(name).write_bytes(text.encode())
    return folder


def disk_contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("key", ["extends", "ruleset"])
@pytest.mark.parametrize(
    "way",
    ["notes.yaml", "notes", "note.yaml", "{}/notes.yaml", "{}/note.yaml", "../{.name}/notes.yaml", "./a/../notes"],
)
def test_the_disk_is_out_of_reach(on_disk, key, way):
    reference = way.format(on_disk)
    (problem,) = Workspace({"x": f"format: 1\n{key}: '{reference}'\n"}).validate("x")
    assert problem.message == f'there is no ruleset "{reference}"'
    assert "Did you mean" not in problem.hint


@pytest.mark.parametrize("call", ["load", "open_game", "history", "undo"])
def test_so_is_a_file_that_is_named_outright(on_disk, refusal, call):
    problem = refusal(getattr(Workspace({}), call), "notes.yaml" if call == "load" else "party.yaml")
    assert (problem.code, "Did you mean" in problem.hint) == ("unreadable", False)


def test_a_book_takes_the_bases_from_the_workspace(on_disk, texts):
    files = {
        "notes.yaml": texts["notes.yaml"] + "title: From memory\n",
        "mine.yaml": "format: 1\nextends: notes.yaml\n",
    }
    dicewright.book(Workspace(files).load("mine.yaml"), "book.html")
    assert "From memory" in Path("book.html").read_text(encoding="utf-8")


WATCHED = """
import sys, dicewright

def work(name):
    rules = "format: 1\\nextends: blades\\noptions: {push_cost: 1}\\n"
    game = f"format: 1\\nruleset: {name}\\ncharacters: {{Ana: {{}}}}\\n"
    workspace = dicewright.Workspace({name: rules, "g.yaml": game, "bad.yaml": "format: 1\\nextends: ../absent\\n"})
    assert workspace.validate(name).ok and not workspace.validate("bad.yaml").ok
    workspace.open_game("g.yaml").play("Ana.stress += d4")
    workspace.diff("blades", name, "Ana.stress", game="g.yaml")
    assert workspace.history("g.yaml") == [workspace.undo("g.yaml")]

work("first.yaml")  # this imports all that is needed
sys.addaudithook(lambda event, arguments: event.startswith(("open", "os.", "glob", "socket")) and print(arguments[0]))
work("second.yaml")
"""


def test_nothing_is_opened_but_the_bundled_rulesets(folder):
    environment = os.environ | {"DICEWRIGHT_CACHE": "cache"}
    done = subprocess.run([sys.executable, "-c", WATCHED], capture_output=True, text=True, env=environment, check=True)
    assert {Path(line).name for line in done.stdout.splitlines()} == {"blades.yaml"}
    assert len(list(Path("cache").iterdir())) == 1  # the parser's tables


def test_the_stages_have_no_means_to_reach_a_file():
    """import-linter keeps out the modules that have. A pure path cannot touch the disk."""
    found = set()
    for file in (file for stage in STAGES for file in Path(PACKAGE, stage).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            imports_means = isinstance(node, ast.alias) and node.name in ("Path", "pathlib", "data_folder", "PACKAGE")
            called = node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else None
            if imports_means or called in ("open", "print", "input"):
                found.add(file.relative_to(PACKAGE).as_posix())
    assert found == {"core/resources.py"}


def test_paths_are_followed_between_folders(texts):
    party = texts["party.yaml"].replace("notes.yaml", r"..\rules\notes")
    workspace = Workspace({"./rules/notes.yaml": texts["notes.yaml"], Path("games/party.yaml"): party})
    workspace.open_game("games/./party.yaml").play("Ana.wounds = 1")
    assert [Path(name) for name in workspace.files][1:] == [Path("games/party.yaml"), Path("games/party.yaml.history")]


def test_its_own_names_are_suggested(texts, refusal):
    assert refusal(Workspace(texts).load, "note.yaml").hint == "Did you mean notes.yaml?"
    assert refusal(Workspace(texts).open_game, "pary.yaml").hint == "Did you mean party.yaml?"


@pytest.mark.parametrize("files", [None, "a.yaml", {1: ""}, {"a.yaml": None}, {"a.yaml": ["format: 1"]}])
def test_what_is_not_files(files, refusal):
    assert refusal(Workspace, files).code == "bad-value"


@pytest.mark.parametrize(
    ("text", "code"),
    [(3, "bad-value"), ("a: \ud800", "unreadable"), ("#" * 5_000_001, "limit")],
    ids=["number", "surrogate", "large"],
)
def test_what_is_put_in_later(text, code):
    workspace = Workspace({})
    workspace.files["a.yaml"] = text
    assert [problem.code for problem in workspace.validate("a.yaml")] == [code]


def test_the_caller_s_mapping_is_left_alone(texts):
    kept = dict(texts)
    Workspace(texts).open_game("party.yaml").play("Ana.wounds = 1")
    assert texts == kept


def test_a_text_stands_in_for_a_file_by_any_path(on_disk, texts):
    assert dicewright.open_game("party.yaml").options == {"most": 1000}
    editor = Workspace({str(on_disk / "notes.yaml"): texts["notes.yaml"].replace("1000", "3")}, disk=True)
    assert editor.open_game("party.yaml").options == {"most": 3}
    editor.files.clear()
    assert editor.open_game("party.yaml").options == {"most": 1000}


def test_a_text_in_a_folder_that_the_disk_lacks(on_disk, texts):
    party = texts["party.yaml"].replace("notes.yaml", "../../notes.yaml")
    assert Workspace({"new/games/party.yaml": party}, disk=True).validate("new/games/party.yaml") == []
    dicewright.new("new/games/party.yaml", game="notes.yaml")
    assert list(dicewright.open_game("new/games/party.yaml").characters) == ["Ana", "Bo"]


def test_a_play_over_the_disk_leaves_the_disk_alone(on_disk, texts):
    dicewright.open_game("party.yaml").play("Ana.wounds = 1")
    kept, editor = disk_contents(), Workspace({}, disk=True)
    editor.open_game("party.yaml").play("Ana.wounds += 1")
    assert [editor.undo("party.yaml").value for _ in range(2)] == [2, 1]
    assert (editor.files["party.yaml"], editor.history("party.yaml")) == (texts["party.yaml"], [])
    assert disk_contents() == kept


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_game_and_its_history_go_both_ways(on_disk, texts, encoding):
    original = texts["party.yaml"].replace("scout", "émigré").replace("\n", "\r\n").encode(encoding)
    Path("party.yaml").write_bytes(original)
    dicewright.open_game("party.yaml").play("Ana.wounds = 1")
    workspace = Workspace(kept := disk_contents())
    game = workspace.open_game("party.yaml")
    game.play("Ana.wounds = 9")
    game.undo()
    assert workspace.files == kept
    game.play("Ana.wounds = 2")
    for name, data in workspace.files.items():
        Path(name).write_bytes(data)
    assert [dicewright.undo("party.yaml").value for _ in range(2)] == [2, 1]
    assert Path("party.yaml").read_bytes() == original


def test_a_diff_in_a_game(texts):
    workspace = Workspace(texts | {"mine.yaml": "format: 1\nextends: notes.yaml\noptions: {most: 2}\n"})
    (comparison,) = workspace.diff("notes.yaml", "mine.yaml", "most - Ana.wounds", game="party.yaml").comparisons
    assert (dict(comparison.before), dict(comparison.after)) == ({1000: 1}, {2: 1})
