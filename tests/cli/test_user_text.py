"""What users write stays text, on any screen."""

import csv
import os
import re
import subprocess

import pytest
from wcwidth import wcswidth

from dicewright import Problem
from dicewright.views.terminal.problems import problem_lines
from dicewright.views.terminal.screen import Screen

NOISY = r"\e[2J\a\x9b\u202e"


@pytest.mark.parametrize(
    "line",
    [
        "show noisy.yaml",
        "show noisy.yaml shout",
        "show noisy.yaml cries",
        "show loud.yaml",
        "show loud.yaml Ana",
        "show loud.yaml --all",
        "roll -r noisy.yaml 'echo()'",
        "roll -r noisy.yaml 'echo()' -n 2",
        "play loud.yaml \"Ana.cry = 'hush'\"",
        "roll -r noisy.yaml cries.one -n 2",
        "roll --game loud.yaml 'shout(Ana)' --explain",
        "play loud.yaml 'shout(Ana)'",
        "odds -r noisy.yaml cries.one",
        "odds -r noisy.yaml cries.one --csv",
        "odds -r noisy.yaml cries.one --markdown",
        "odds -r noisy.yaml 'cry == cry' --for cry=cries.one",
        "diff torch.yaml noisy.yaml",
        "roll -r noisy.yaml 'cries[cries.one]'",
    ],
)
def test_control_codes_are_spelt_out(run, folder, line):
    (folder / "noisy.yaml").write_text(f"""
        format: 1
        title: "{NOISY}"
        tables: {{cries: {{doc: "{NOISY}", one: "{NOISY}"}}}}
        rules: {{echo: {{caption: "{NOISY}", outcome: "{NOISY}", result: d6}}}}
        sheet: {{summary: "{{who.cry}}", fields: {{cry: {{type: text, default: "{NOISY}"}}}}}}
        actions: {{shout: {{source: "{NOISY}", params: {{who: character}}, do: [{{say: "{{who.cry}}"}}]}}}}
    """)
    (folder / "loud.yaml").write_text("format: 1\nruleset: noisy.yaml\ncharacters: {Ana: {}}\n")
    done = run(line)
    assert (done.out + done.err).replace("\n", "").isprintable()
    assert r"\x1b" in done.out + done.err


@pytest.mark.parametrize(
    ("expression", "cell"),
    [
        ("'=1+1'", "'=1+1"),
        ("' @x'", "' @x"),
        ("'+1'", "'+1"),
        ("'-5'", "'-5"),
        ("-5", "-5"),
        ("-7/2", "-3.5"),
        ("'a, \"b\"'", 'a, "b"'),
    ],
)
def test_csv_holds_no_formula(run, expression, cell):
    assert list(csv.reader(run("odds --csv", expression).out.splitlines()))[1][0] == cell


def test_markdown_holds_no_markup(run):
    assert r"| a\|b \*c\* \<i> \[d\] e_f | 100% |" in run("odds --markdown", "'a|b *c* <i> [d] e_f'").out


def test_wide_characters_keep_columns_in_line(run):
    lines = run("odds", "['龍龍龍龍', 'x'][1d2 - 1]").out.splitlines()[1:]
    assert len({wcswidth(line.partition("%")[0]) for line in lines}) == 1


@pytest.mark.parametrize("width", [40, 100])
@pytest.mark.parametrize("before", ["", "\t\t", "龍龍 e\u0301 ", "\x1b ", "x + " * 5000, "龍" * 300])
@pytest.mark.parametrize("after", ["", " + y" * 5000])
def test_the_marker_stands_under_the_fault(before, after, width):
    place = {"file": "a.yaml", "line": 12, "column": len(before) + 1, "length": 5}
    problem = Problem(severity="error", code="", message="m", source_line=f"{before}bogus{after}", **place)
    *_, source, marker = problem_lines([problem], Screen(width))
    assert wcswidth(source.partition("bogus")[0]) == marker.index("^")
    assert marker.count("^") == 5
    assert wcswidth(source) <= width


def test_a_hint_of_several_lines_is_indented(run):
    assert re.search(r"\n   = .*\n {5,}3d6 > 4 ", run("roll '3d6>4'").err)


@pytest.mark.parametrize("flags", [[], ["--csv"], ["--markdown"]])
def test_a_pipe_gets_utf8(command, flags):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*command, "odds", "if d2 == 1 then 'Провал' else 'é'", *flags], stdout=-1, env=environment)
    assert all(word in done.stdout.decode() for word in ("Провал", "é"))


def test_problems_and_the_prompt_use_utf8_in_pipes(command):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*command, "repl"], input="'Да'\nНет\n".encode(), capture_output=True, env=environment)
    assert (done.stdout.decode().strip(), '"Нет"' in done.stderr.decode()) == ("Да", True)
