"""Warnings and advice reach the reader on every way out."""

import io
import shlex

import pytest

from dicewright.api import rollers
from dicewright.api.rulesets import no_ruleset
from dicewright.cli.advice import for_command_line
from dicewright.core.advice import Replay
from dicewright.core.problems import Fault

WAYS = [
    "roll 7d1",
    "roll 7d1 -n 3",
    "odds 7d1",
    "odds 7d1 --csv",
    "odds 7d1 + n --for n=1..3 -r torch.yaml -r kinder.yaml",
    "diff torch.yaml kinder.yaml 7d1 + n --for n=1..3",
    "play party.yaml Ana.wounds = 7d1",
]


@pytest.fixture
def warned(monkeypatch):
    """Each expression that is compiled gets one warning with advice."""
    prepare = rollers.prepare

    def warning(world, passage, names, faults):
        faults.append(Fault("other-meaning", "beware", severity="warning", advice=["sample"]))
        return prepare(world, passage, names, faults)

    monkeypatch.setattr(rollers, "prepare", warning)
    yield
    no_ruleset._compiled.clear()


@pytest.mark.parametrize("line", WAYS)
def test_a_warning_is_told_once_with_flags(run, warned, line):
    done = run(line)
    assert (done.status, done.err.count("warning: beware"), "beware" in done.out) == (0, 1, False)
    assert "--samples 10000" in done.err


@pytest.mark.parametrize("line", WAYS)
def test_a_warning_stands_once_in_the_json(run, warned, line):
    done = run(line, "--json")
    assert [(each["message"], each["hint"], each["fixes"]) for each in done.json["problems"]] == [
        ("beware", "You can estimate it with --samples 10000.", [])
    ]
    assert done.err == ""


def test_the_repl_warns_at_each_line(run, warned, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"7d1\nexplain 7d1\nodds 7d1\n")))
    assert run("repl").err.count("warning: beware") == 3


def test_a_replay_runs_as_it_stands(run):
    replay = Replay('Ana.wounds = len(["a b", "c"]) + 2d6; Ana.wounds * grit', "3,4", (("grit", "2"),), "Ana")
    program, *arguments = shlex.split(for_command_line(replay, "kinder.yaml").split("use: ")[1])
    assert (program, run("", *arguments).out.splitlines()[-1]) == ("dicewright", "18")
