"""Commands that we print or document mean the same in sh, cmd and PowerShell. Each shell that is here is asked."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dicewright
from dicewright.core.quoting import command_word, expression_word

ROOT = Path(__file__).parents[2]
COMMON = ["2d6", "3,4", "-,0,+", "-1,0", "a,", "a b.yaml", r"my games\a.yaml", "a != 'b c'; d% > 1 & (2|3) # é"]
UNCOMMON = ['"Tom\'s" in x', "'$5' + `a`", "3d6!>5", r"\\server\a b", "a b\\"]
ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"


def shown_commands():
    """The arguments of each command in the manual, in the help, and in the comments of bundled and new files."""
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("interpreter/dicewright/cli/**/*.py")]
    files += [file for folder in ("rulesets", "examples", "interpreter") for file in (ROOT / folder).rglob("*.yaml")]
    text = "\n".join(file.read_text(encoding="utf-8") for file in sorted(files))
    text = re.sub(r"(?m)>>$", "", text)  # in a template, this ends what only the terminal shows
    lines = re.findall(r"(?m)(?:^ *\$ |^    |^ *#.*: +)dicewright (.*)$", text)
    return [re.sub(r"\$(file|base)\b", "mine.yaml", line) for line in lines]


def received(shell, lines):
    """The arguments that a program gets from each line."""
    Path("echo.py").write_text(ECHO)
    start = f'{"& " * (shell == "pwsh")}"{sys.executable}" -I -S echo.py'
    commands = [f"{start} {line}" for line in lines]
    if shell == "cmd":
        return [json.loads(subprocess.check_output(command, shell=True)) for command in commands]
    Path("lines.ps1").write_text("\n".join(commands), encoding="utf-8")
    flags = ["-NoProfile", "-File"] if shell == "pwsh" else []
    return [json.loads(line) for line in subprocess.check_output([shell, *flags, "lines.ps1"]).splitlines()]


@pytest.fixture(params=["sh", "cmd", "pwsh"])
def shell(request):
    if not shutil.which(request.param) or (request.param, os.name) == ("sh", "nt"):
        pytest.skip(f"{request.param} is not a shell of this system")
    return request.param


def test_a_word_arrives_as_it_was(shell):
    words = COMMON + (UNCOMMON if shell == ("cmd" if os.name == "nt" else "sh") else [])
    assert received(shell, map(command_word, words)) == [[word] for word in words]


def test_shown_commands_arrive_alike(shell):
    lines = shown_commands()
    plain = [line for line in lines if not re.search(r"[*?]", re.sub(r'"[^"]*"', "", line))]  # we expand wildcards
    assert received(shell, [" ".join(plain[at : at + 20]) for at in range(0, len(plain), 20)]) == [
        shlex.split(" ".join(plain[at : at + 20])) for at in range(0, len(plain), 20)
    ]


def test_shown_commands_use_only_what_every_shell_knows():
    lines = shown_commands()
    assert len(lines) > 100
    assert [line for line in lines if re.search(r"""['"<>|;&()$\\]""", re.sub(r'"[^"$`]*"', "", line))] == []


@pytest.mark.parametrize("expression", ['"a b" == "c"', "“a” == ‘a’", "['\"', \"it's\"]", 'len(["#"])'])
def test_an_expression_keeps_its_value(expression):
    (arrived,) = received("cmd" if os.name == "nt" else "sh", [expression_word(expression)])[0]
    assert dicewright.roll(arrived).value == dicewright.roll(expression).value


def test_texts_move_to_single_quotes():
    assert expression_word('x == "Weak Hit"') == "\"x == 'Weak Hit'\""


@pytest.mark.skipif(os.name != "nt", reason="only cmd leaves single quotes in place")
def test_outer_single_quotes_get_a_warning_in_cmd():
    done = subprocess.run(f"\"{sys.executable}\" -m dicewright roll '2d6 + 3'", shell=True, capture_output=True)
    assert b"only double quotes" in done.stderr


@pytest.mark.skipif(os.name != "nt", reason="other systems allow such names")
def test_a_name_that_windows_forbids(run):
    assert "Windows allows no ? in" in run("schema -o what?.json").err
