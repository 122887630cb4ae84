"""Neovim and Helix, set up by the very lines of the manual."""

import json
import subprocess
import tomllib
from contextlib import closing
from pathlib import Path

import pexpect

from real_editors import BASE, HOUSE_RULE, ODDS_OF_TEN, PATIENCE, PROGRAMS, find_editor, manual_lines, new_user


def test_neovim(house_rule, tmp_path):
    (tmp_path / "init.lua").write_text(manual_lines("lua"))
    script = Path(__file__).with_name("neovim.lua")
    done = subprocess.run(
        [find_editor("nvim"), "--headless", "-n", "-u", tmp_path / "init.lua", house_rule, "-l", script],
        env=new_user(tmp_path / "home", [PROGRAMS]) | {"PATIENCE": str(PATIENCE)},
        cwd=house_rule.parent,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=3 * PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert seen["underlined"] == ["chek"]
    assert seen["fixed"] == "  charm: {doc: 🎲🍀 é, result: check(1)}"
    assert "Two dice and a skill." in seen["hover"]
    assert ODDS_OF_TEN.search(seen["hover"])
    assert seen["definition"] == ["base.yaml", 4, "check"]
    assert house_rule.with_name("base.yaml").read_text("utf-8") == BASE.replace("check:", "trial:")
    assert house_rule.read_text("utf-8") == f"{HOUSE_RULE}{seen['fixed']}\n".replace("check(", "trial(")
    assert seen["completed"].startswith("  third: {doc: 🎲, result: 1 + trial")


def test_the_lines_for_helix_name_our_server():
    settings = tomllib.loads(manual_lines("toml"))
    [language] = settings["language"]
    assert settings["language-server"][language["language-servers"][0]] == {"command": "dicewright", "args": ["lsp"]}


def test_helix(house_rule, tmp_path):
    program, home = find_editor("hx"), tmp_path / "home"
    (home / ".config/helix").mkdir(parents=True)
    (home / ".config/helix/languages.toml").write_text(manual_lines("toml"))
    house_rule.write_text(HOUSE_RULE.replace("check(3)", "chek(3)"))
    environment = new_user(home, [PROGRAMS]) | {"TERM": "xterm-256color"}
    place = f"{house_rule}:7:14"
    with closing(pexpect.spawn(program, [place], env=environment, cwd=home, timeout=PATIENCE)) as helix:
        helix.expect_exact("●".encode())  # a problem, in the gutter
        helix.send(" a")
        helix.expect_exact(b"Write check")
        helix.send("\r:x\r")
        helix.expect(pexpect.EOF)
    assert house_rule.read_text() == HOUSE_RULE
