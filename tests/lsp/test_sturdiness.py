"""Nothing stops the server or holds it up, and it ends when it should."""

import json
import subprocess
import sys
import time
from itertools import count

import pytest

from dicewright.cli.program import main
from dicewright.core.deadline import Cancelled, TimeIsUp, checkpoint, seconds_left, supervised, within
from raw_lsp import PATIENCE, RawServer, framed

RULES = "format: 1\nname: a\nrules:\n  first: {result: 1d6}\n"
START = {"line": 0, "character": 0}
FEATURES = "completion signatureHelp hover definition documentHighlight prepareRename documentSymbol"

# The deep checks and the outline never end, a definition raises, and no hover has any time for odds.
# The analysis of a text that says "outrun" lasts until that text has changed.
TROUBLED = """
import os, time
from dicewright.cli import main
from dicewright.core.deadline import checkpoint
from dicewright.editing.hover import hover
from dicewright.editing.project import Project
from dicewright.lsp import navigation, proving, structure

def linger(steps):
    for _ in range(steps):
        time.sleep(0.005)
        checkpoint()

def fail(*arguments):
    print("noise", flush=True)
    os.write(1, b"noise")
    raise ValueError("a planted fault")

def outrun(project, key, *more, analyse=Project._analyse):
    analysis = analyse(project, key, *more)
    while "outrun" in analysis.source.text and analysis.source.text == project.text(key):
        linger(1)
    return analysis

Project._analyse = outrun
hover.__defaults__ = (-1,)
structure.outline = lambda *arguments: linger(10**9)
endless = "proving.deep_problems = lambda *_: any(time.sleep(0.005) or checkpoint() for _ in range(10**9))"
prelude = "import time; from dicewright.core.deadline import checkpoint; "
proving._START = proving._START.replace("proving.serve()", f"{prelude}{endless}; proving.serve()")
navigation.definition = fail
main()
"""


@pytest.fixture(scope="module")
def server():
    with RawServer() as server:
        assert server.ask("textDocument/hover", {})["error"]["code"] == -32002
        server.start()
        yield server
        assert server.ask("shutdown")["result"] is None
        assert server.ask("shutdown")["error"]["code"] == -32600
        server.notify("exit")
        assert server.process.wait(PATIENCE) == 0


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    log = tmp_path_factory.mktemp("log") / "log"
    with (
        log.open("wb") as stream,
        RawServer([sys.executable, "-c", TROUBLED, "lsp", "--stdio"], stderr=stream) as server,
    ):
        server.log = log
        server.start()
        yield server
        server.process.stdin.close()
        assert server.process.wait(PATIENCE) == 1


def about(uri, line=3, character=3):
    return {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}


def request(**parts):
    return json.dumps({"jsonrpc": "2.0", "id": "x", **parts}).encode()


@pytest.mark.parametrize(
    ("body", "number", "code"),
    [
        (b"", None, -32700),
        (b"{\xff", None, -32700),
        (b"[" * 100_000, None, -32700),
        (b"[1]", None, -32600),
        (request(id=[], method="shutdown"), None, -32600),
        (request(jsonrpc="1.0", method="shutdown"), "x", -32600),
        (request(method=5), "x", -32600),
        (request(method="initialize", params={"capabilities": {}}), "x", -32600),
        (request(method="no/such"), "x", -32601),
        (request(method="textDocument/didClose", params={}), "x", -32601),
        (request(method="textDocument/hover"), "x", -32602),
        (request(method="textDocument/hover", params=about("untitled:a", -1)), "x", -32602),
    ],
    ids=lambda value: str(value)[:60],
)
def test_a_malformed_request_is_refused(server, body, number, code):
    server.write(b"stray words\r\n\r\n" + framed(body).replace(b"Content-Length", b"content-length"))
    assert server.reply(number)["error"]["code"] == code


def test_stray_notifications_and_replies_are_passed_over(server):
    server.notify("no/such", {"a b": 1})
    server.notify("textDocument/didOpen", {})
    server.notify("$/cancelRequest", {"id": 999})
    server.change("untitled:never", 1, {"text": ""})
    server.write(framed(request(result=1)) + framed(b'{"jsonrpc": "2.0"}'))
    assert server.ask("textDocument/hover", about("untitled:never"))["result"] is None


@pytest.mark.parametrize(
    ("uri", "text"),
    [
        ("untitled:empty", ""),
        ("untitled:binary", RULES + "\0\1\2"),
        ("untitled:half", RULES + "  second: {doc: \ud83c, result: \udfb2}\n"),
        ("untitled:huge", RULES + "#" * 12_000_000),
        ("file:///no%00such/%ff\ud83c.yaml", RULES),
    ],
    ids=["empty", "binary", "surrogates", "huge", "no such path"],
)
def test_any_text_and_any_position_get_an_answer(server, uri, text):
    server.open(uri, text)
    for feature in FEATURES.split():
        for place in ((3, 3), (4, 2**31 - 1), (2**31 - 1, 0)):
            assert "result" in server.ask(f"textDocument/{feature}", about(uri, *place))
    server.change(uri, 1, {"range": {"start": {"line": 99, "character": 0}, "end": START}, "text": RULES})
    assert server.problems(uri, 1) == []
    server.notify("textDocument/didClose", about(uri))


def test_a_feature_that_raises_is_logged_and_gives_nothing(troubled):
    troubled.open("untitled:raising", RULES)
    assert troubled.ask("textDocument/definition", about("untitled:raising"))["result"] is None
    assert "ValueError: a planted fault" in troubled.log.read_text()


def test_endless_work_is_cancelled_by_the_client_or_by_an_edit(troubled):
    troubled.open(uri := "untitled:endless", RULES)
    troubled.problems(uri, 0)
    number = troubled.send("textDocument/documentSymbol", about(uri))
    troubled.notify("$/cancelRequest", {"id": number})
    assert troubled.reply(number)["error"]["code"] == -32800
    assert troubled.ask("textDocument/documentHighlight", about(uri))["result"]
    number = troubled.send("textDocument/documentSymbol", about(uri))
    assert troubled.ask("textDocument/hover", about(uri))["result"]
    troubled.change(uri, 1, {"text": RULES.replace("1d6", "nothing")})
    assert troubled.reply(number)["error"]["code"] == -32801
    assert [each["code"] for each in troubled.problems(uri, 1)] == ["unknown-name"]


def again_and_again():
    """Numbers from 1, for as long as it takes."""
    deadline = time.monotonic() + PATIENCE
    for number in count(1):
        yield number
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def test_steady_typing_starves_nothing_and_misplaces_nothing(troubled):
    def published():
        return {version: each for (file, version), each in troubled.published.items() if file == uri and version}

    troubled.open(uri := "untitled:steady", RULES)
    troubled.problems(uri, 0)
    for version in again_and_again():
        text = RULES + "  second: {doc: outrun, result: 1}\n" + "\n" * version + "  third: {result: nothing}\n"
        troubled.change(uri, version, {"text": text})
        shown = troubled.ask("textDocument/hover", about(uri, 4))["result"]
        if shown and published():
            break
    assert "outrun" in shown["contents"]["value"]
    for version, problems in published().items():
        assert [each["range"]["start"] for each in problems] == [{"line": 5 + version, "character": 18}]
    troubled.notify("textDocument/didClose", about(uri))


def test_odds_that_came_too_late_are_there_for_a_later_hover(troubled):
    troubled.open(uri := "untitled:late", RULES)
    for _ in again_and_again():
        shown = troubled.ask("textDocument/hover", about(uri))["result"]["contents"]["value"]
        if "%" in shown:
            break
    assert shown.count("16.67%") == 6


def test_a_supervisor_cancels_through_a_deadline():
    def cancel():
        raise Cancelled

    with supervised(cancel), within(100), pytest.raises(Cancelled):
        checkpoint()
    with within(-1), supervised(lambda: None), pytest.raises(TimeIsUp):
        assert seconds_left() < 0
        checkpoint()


def test_at_a_terminal_it_says_what_it_is_for(monkeypatch, capsys):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    assert main(["lsp"]) == 2
    assert "which an editor starts" in capsys.readouterr().err


def test_no_other_command_loads_the_server():
    """The help loads every command's module, and import-linter keeps the layers below from importing either."""
    script = """import sys
from dicewright.cli.program import main
for line in ("--help", "lsp --help", "roll 2d6", "odds 2d6", "show", "schema"):
    assert main(line.split()) == 0
print(*sys.modules, file=sys.stderr)"""
    loaded = set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stderr.decode().split()
    )
    assert "dicewright.cli.commands.lsp" in loaded
    assert not loaded & {"pygls", "lsprotocol", "dicewright.lsp", "dicewright.editing"}
