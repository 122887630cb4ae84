"""Finds and starts the real editors. `make editors` installs them; those on the PATH will do too."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import TimeoutError as NotInTime
from playwright.sync_api import expect

from outside_tools import need_node, needed

ROOT = Path(__file__).parents[1]
PROGRAMS = Path(sys.executable).parent
PATIENCE = 120  # seconds, spent only by a test that fails

HOUSE_RULE = """\
format: 1
name: lucky
extends: base.yaml
rules:
  lucky:
    doc: A check with a lucky charm.
    result: check(3) + 1
"""
BASE = """\
format: 1
name: base
rules:
  check:
    doc: Two dice and a skill.
    params: {skill: 0..5}
    result: 2d6 + skill
"""
ODDS_OF_TEN = re.compile(r"10\s+16\.67%")  # of check(3): six throws in 36
QUIET_SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "workbench.enableExperiments": False,
    "workbench.settings.enableNaturalLanguageSearch": False,
    "json.schemaDownload.enable": False,
    "npm.fetchOnlinePackageInfo": False,
    "chat.disableAIFeatures": True,
    "git.enabled": False,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "editor.minimap.enabled": False,
    "editor.wordBasedSuggestions": "off",  # so that every suggestion is the server's
    "files.autoSave": "off",
}


def find_editor(name):
    found = shutil.which(name, path=ROOT / ".venv/editors/bin") or shutil.which(name)
    return needed(found, f"the language server is not tested in {name}: run `make editors`")


def manual_lines(language):
    """What the manual tells the user of an editor to paste."""
    [lines] = re.findall(rf"^```{language}\n(.*?)^```$", (ROOT / "docs/editors.md").read_text("utf-8"), re.S | re.M)
    return lines


def new_user(home, path):
    """The environment of someone with an empty home folder and these folders on the PATH."""
    home.mkdir(exist_ok=True)
    kept = {name: value for name, value in os.environ.items() if name.startswith(("PYTHON", "DICEWRIGHT_"))}
    return kept | {"HOME": str(home), "PATH": os.pathsep.join(map(str, path)), "LANG": "C.UTF-8"}


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


@contextmanager
def code_server(home):
    """The address of a VS Code with our extension. It asks nothing of other hosts. Its PATH has no `dicewright`."""
    program = find_editor("code-server")
    need_node("the VS Code extension")
    subprocess.run(["make", "--silent", "vsix"], cwd=ROOT, check=True)
    tools = home / "tools"
    tools.mkdir(parents=True)
    for tool in ("bash", "sh", "dirname", "uname", "readlink", "ps"):  # for its start-up script
        if found := shutil.which(tool):
            (tools / tool).symlink_to(found)
    (tools / "node").symlink_to(shutil.which("node", path=Path(program).parent) or shutil.which("node"))
    environment = new_user(home, [tools]) | {"EXTENSIONS_GALLERY": "{}"}
    command = [program, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    command += ["--disable-telemetry", "--disable-update-check"]
    shutil.copy(ROOT / "dist/dicewright.vsix", home)
    subprocess.run([*command, "--install-extension", home / "dicewright.vsix"], env=environment, check=True)

    log = home / "code-server.log"
    command += ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-proxy", "--disable-workspace-trust"]
    with log.open("wb") as output:
        server = subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )

    def address():
        assert server.poll() is None, log.read_text()
        return re.search(r"listening on (http://127\.0\.0\.1:\d+/)", log.read_text())

    try:
        yield wait_for(address)[1]
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def write_settings(home, settings):
    (home / "data/User").mkdir(parents=True, exist_ok=True)
    (home / "data/User/settings.json").write_text(json.dumps(QUIET_SETTINGS | settings))


class Window:
    """A VS Code window, worked by its keys."""

    def __init__(self, page):
        self.page, self.keys = page, page.keyboard

    def sees(self, selector, text=""):
        found = self.page.locator(selector).filter(has_text=text, visible=True).first
        found.wait_for()
        return found

    def sees_no(self, selector):
        expect(self.page.locator(selector).filter(visible=True)).to_have_count(0, timeout=PATIENCE * 1000)

    def pick(self, typed, row):
        """From the box at the top, which takes a file's name, `:line:column` or `>command`."""
        self.keys.press("F1")
        self.sees(".quick-input-box input").fill(typed)
        self.sees(".quick-input-list .monaco-list-row.focused", row)
        self.keys.press("Enter")

    def go_to(self, line, column):
        self.pick(f":{line}:{column}", f"line {line}")
        self.sees(".statusbar-item", f"Ln {line}, Col {column}")

    def run(self, command):
        self.pick(f">{command}", command)

    def hover(self, text):
        """At the cursor. It asks again, as a server that is busy leaves out the odds."""
        found = self.page.locator(".monaco-hover").filter(has_text=text, visible=True).first

        def has_come():
            for key in ("Escape", "Control+k", "Control+i"):
                self.keys.press(key)
            with suppress(NotInTime):
                found.wait_for(timeout=3000)
                return found

        return wait_for(has_come)


@contextmanager
def opened_window(browser, address, file, **options):
    """On a file, in its folder. A request to another host is stopped, and fails the test."""
    strays = []

    def stop(route):
        strays.append(route.request.url)
        route.abort()

    with browser.new_context(service_workers="block", **options) as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), stop)
        page = context.new_page()
        payload = json.dumps([["openFile", f"vscode-remote://{urlsplit(address).netloc}{file}"]])
        page.goto(f"{address}?{urlencode({'folder': file.parent, 'payload': payload})}")
        window = Window(page)
        try:
            window.sees(".view-line").click()
            yield window
        except Exception as failure:
            page.screenshot(path=(picture := file.parent.parent / "failure.png"))
            failure.add_note(f"The window is pictured in {picture}")
            raise
    assert not strays
