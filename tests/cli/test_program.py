"""The command as a whole: help, completion, the files that it writes, and how it ends."""

import re
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click
import pytest

import dicewright
from dicewright.cli.program import program

CONTEXT = click.Context(program)
COMMANDS = program.list_commands(CONTEXT)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_that_parse(run, name):
    examples = re.findall(rf"(?m)^  dicewright {name}(.*)$", run(f"{name} --help").out)
    assert examples
    for example in examples:
        program.get_command(CONTEXT, name).make_context(name, shlex.split(example))


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_names_every_flag(name):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    options = [param for param in program.get_command(CONTEXT, name).params if isinstance(param, click.Option)]
    assert f"`{name}" in manual
    assert [flag for option in options for flag in option.opts if not re.search(rf"[` ]{flag}[` ]", manual)] == []


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"repl", "lsp"}))
def test_any_error_is_one_json_document(run, name):
    for rest in ("--nonsense", "nowhere/at/all.yaml nowhere --set"):
        done = run(f"{name} --json {rest}")
        assert (done.status, done.json["ok"], done.err) == (2, False, "")


def test_version_and_no_command(run):
    assert run("--version").out == f"dicewright {version('dicewright')}\n"
    assert run("").out == run("--help").out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("va", ["validate"]),
        ("roll -1d6 --see", ["--seed"]),
        ("odds -r tsoy", ["tsoy-2d6", "tsoy-fudge"]),
        ("diff torch.yaml kin", ["kinder.yaml"]),
        ("show torch.yaml mo", ["move"]),
    ],
)
def test_shell_completion(run, monkeypatch, typed, offered):
    monkeypatch.setenv("_DICEWRIGHT_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"dicewright {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert run("").out.split() == [f"plain,{word}" for word in offered]


def test_the_seed_shown_repeats_the_rolls(run):
    first = run("roll 20d20 -n 3")
    again = run("roll 20d20 -n 3 --seed", re.fullmatch(r"\(seed (\d+)\)\n", first.err)[1])
    assert (again.out, again.err) == (first.out, "")


def test_left_over_dice_print_no_rolls(run):
    assert run("roll 1d6 -n 2 --dice 1,2,3")[:2] == (1, "")


def test_creation_is_checked(run):
    done = run("validate party.yaml --creation 'Old Tom'")
    assert done.status == 1
    assert "starts unhurt" in done.err


def test_show_covers_the_bundled_rulesets(run):
    assert [each["name"] for each in run("show --json").json["rulesets"]] == dicewright.bundled()
    for name in dicewright.bundled():
        assert run(f"show {name} --json").json["name"] == name
        for line in re.findall(r"Try: dicewright (.*)", run(f"show {name}").out):
            assert run(line).status == 0, line


@pytest.mark.parametrize(
    ("line", "file", "holds"),
    [
        ("odds 2d6 --plot a.svg", "a.svg", "2d6"),
        ("diff torch.yaml kinder.yaml --plot a.svg", "a.svg", "kinder"),
        ("book torch.yaml -o a.html", "a.html", "long spear"),
        ("schema game -o a.json", "a.json", '"characters"'),
    ],
)
def test_files_are_written(run, folder, line, file, holds):
    assert run(line, "--json").json
    assert holds in (folder / file).read_text(encoding="utf-8")


def test_the_schema_overwrites_no_ruleset(run, folder):
    before = (folder / "torch.yaml").read_bytes()
    assert run("schema -o torch.yaml").status == 1
    assert (folder / "torch.yaml").read_bytes() == before


def test_show_gives_a_default_that_is_worked_out(run):
    formula = "[who for who in characters if who.status != dead]"
    assert f"{formula} unless set." in " ".join(run("show tsoy-2d6 initiative").out.split())
    assert run("show tsoy-2d6 initiative --json").json["definitions"][0]["parameters"][0]["default_from"] == formula


def test_wildcards_are_expanded_for_shells_that_do_not(run, folder):
    (folder / "a [1]").mkdir()
    for name in ("b.yaml", "a.yaml"):
        (folder / "a [1]" / name).write_text("format: 1\n")
    verdicts = run("validate 'a [1]/*.yaml' t?rch.yaml").out.splitlines()
    assert [Path(line.partition(":")[0]).name for line in verdicts] == ["a.yaml", "b.yaml", "torch.yaml"]
    assert 'there is no ruleset "z*.yaml"' in run("validate z*.yaml").err
    assert run("roll -r k*.yaml --game p*.yaml 2 * 3").out == "6\n"
    done = run("show 'a [1]/*.yaml'")
    assert (done.status, "fits 2 files" in done.err) == (2, True)


def test_a_tilde_is_the_home_folder(run, folder, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    assert run("new ~/mine.yaml --extends ~/torch.yaml").status == 0
    assert (run("validate ~/mine.yaml").status, (folder / "mine.yaml").exists()) == (0, True)


def test_a_fault_of_our_own_is_a_short_message(run, monkeypatch):
    monkeypatch.setattr(dicewright.Expression, "rolls", lambda *given, **named: 1 / 0)
    done = run("roll 1d6")
    assert (done.status, len(done.err.splitlines())) == (1, 2)
    assert run("roll 1d6 --json").json["problems"][0]["code"] == "internal"


@pytest.mark.parametrize("line", ["roll 1d6 -n 100000", "odds d9000 --csv"])
def test_a_closed_pipe_ends_quietly(command, line):
    with subprocess.Popen([*command, *line.split()], stdout=-1, stderr=-1) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
def test_output_that_cannot_be_written(command):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*command, "roll", "1d6", "--json"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 2)
    assert "could not be written" in done.stderr


def test_a_plain_roll_loads_little():
    script = "import sys; from dicewright.cli.program import main; main(['roll', '2d6+3']); print(*sys.modules)"
    loaded = set(subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split())
    assert {name for name in loaded if ".commands." in name} == {"dicewright.cli.commands.roll"}
    assert not loaded & {"jsonschema", "wcwidth", "prompt_toolkit", "watchfiles", "jinja2", "matplotlib", "filelock"}
    assert not loaded & {"markdown_it", "dicewright.loading.shape", "dicewright.loading.layers"}
    assert not loaded & {"dicewright.host", "pathlib", "pickle", "platformdirs", "difflib", "lark"}


def test_twenty_plays_at_once_all_count(command, run):
    plays = [subprocess.Popen([*command, "play", "party.yaml", "Ana.wounds += 1"]) for _ in range(20)]
    assert [play.wait() for play in plays] == [0] * 20
    assert run("roll --game party.yaml Ana.wounds").out == "20\n"
    assert [play["value"] for play in run("history party.yaml --json").json["plays"]] == list(range(1, 21))
