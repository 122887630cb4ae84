"""Runs every example in the README and the docs. Each page runs from top to bottom in a folder of its own.

```console   lines that start with `$ ` are run by a shell; the rest is their output, where `...` stands for anything
             (a command whose output has prompts, such as `party> `, is typed to in a terminal, and shown in full)
```pycon     a doctest
```yaml      with a first line `# NAME.yaml`, it is saved under that name; else it must stand in a bundled file
```sh        installing and testing, which .ci/run does
```lua       and ```toml, for an editor: tests/editors gives them to it
```text      not an example
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from terminals import has_prompts, screen_of

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.S | re.M)


def tidy(text):
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def run_console(block):
    environment = os.environ | {"COLUMNS": "100", "NO_COLOR": "1", "PYTHONUTF8": "1"}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        if has_prompts(expected):
            screen = screen_of(command, expected, environment)
            assert screen == tidy(expected), f"$ {command}\n{screen}"
            continue
        done = subprocess.run(
            command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", env=environment
        )
        pattern = ".*".join(map(re.escape, re.split(r"\s*\.\.\.\s*", tidy(expected))))
        assert re.fullmatch(pattern, tidy(done.stdout), re.S), f"$ {command}\n{done.stdout}"
        assert done.returncode == 0 or "error" in expected or "warning" in expected, f"$ {command}\n{done.stdout}"


def use_yaml(block):
    if name := re.match(r"# (\S+\.yaml)\n", block):
        Path(name[1]).write_text(block[name.end() :], encoding="utf-8")
        return
    files = [*(ROOT / "rulesets").glob("*.yaml"), *(ROOT / "examples").rglob("*.yaml"), *Path().glob("*.yaml")]
    lines = " ".join(block.split())
    assert any(lines in " ".join(file.read_text(encoding="utf-8").split()) for file in files), block


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, folder):
    shutil.copytree(ROOT / "examples", "examples")
    names = {}
    for _, language, indented in BLOCK.findall(page.read_text(encoding="utf-8")):
        block = textwrap.dedent(indented)
        assert language in ("console", "pycon", "yaml", "sh", "lua", "toml", "text"), block
        if language == "console":
            run_console(block)
        elif language == "yaml":
            use_yaml(block)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
            names = test.globs


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
