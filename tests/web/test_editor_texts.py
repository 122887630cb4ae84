"""How the editor stores a text and follows a change from outside. Its TypeScript is run in Node."""

import codecs
import json
import random
import re
import subprocess

import pytest

from dicewright.loading.decoding import decode
from web_app import ROOT, built_site

SCRIPT = """
import { readFileSync } from "node:fs";
import { ChangeSet } from "@codemirror/state";
import { difference } from "./src/rules/editor/difference";
import { changed, split, toBytes } from "./src/rules/editor/storage";

const answers = JSON.parse(readFileSync(0, "utf8")).map(([stored, wanted]) => {
  const before = split(stored);
  const changes = difference(before.doc.toString(), wanted);
  return [changes, [...toBytes(changed(before, ChangeSet.of(changes, before.doc.length)))]];
});
console.log(JSON.stringify(answers));
"""
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]


@pytest.fixture(scope="module")
def edit(tmp_path_factory):
    """From pairs of a file's bytes and a wanted text, to the changes that are made and the new bytes."""
    built_site()
    bundle = tmp_path_factory.mktemp("editor") / "texts.cjs"
    command = [ROOT / "web/node_modules/.bin/esbuild", "--bundle", "--platform=node", f"--outfile={bundle}"]
    subprocess.run(command, input=SCRIPT, text=True, cwd=ROOT / "web", check=True)

    def run(*pairs):
        files = [(decode(data, "file"), wanted) for data, wanted in pairs]
        given = [[{"text": f.text, "encoding": f.encoding, "marked": bool(f.mark)}, wanted] for f, wanted in files]
        done = subprocess.run(["node", bundle], input=json.dumps(given).encode(), stdout=subprocess.PIPE, check=True)
        return [(changes, bytes(data)) for changes, data in json.loads(done.stdout)]

    return run


def test_an_edit_keeps_the_encoding_and_the_line_ends(edit):
    old, new = "title: é 🎲\na: 1\n", "title: é 🎳\nb: 2\na: 1\n"
    ways = [(end, encoding) for end in ("\n", "\r\n", "\r") for encoding in ENCODINGS]
    found = edit(*((old.replace("\n", end).encode(encoding), new) for end, encoding in ways))
    assert [data for _, data in found] == [new.replace("\n", end).encode(encoding) for end, encoding in ways]


def test_mixed_line_ends_stay_and_cp1252_lasts_while_it_can(edit):
    old = "épée €".encode("cp1252")
    cases = [
        (b"a\r\nb\nc\rd", "a\nbb\nc\nd", b"a\r\nbb\nc\rd"),
        (b"a\rb\nc", "a\n\nc", b"a\r\r\nc"),
        (old, "épées €", "épées €".encode("cp1252")),
        (old, "épée 🗡", "épée 🗡".encode()),
        (old, "Ã©", "Ã©".encode()),
        (b"a", "\ufeffa", codecs.BOM_UTF8 * 2 + b"a"),
    ]
    assert [data for _, data in edit(*(case[:2] for case in cases))] == [case[2] for case in cases]


def test_what_lies_between_two_changes_is_left_alone(edit):
    [(changes, _)] = edit((b"a: 1\nb: 2\nc: 3\n", "a: 7\nb: 2\nc: 38\n"))
    assert changes == [{"from": 3, "to": 4, "insert": "7"}, {"from": 14, "to": 14, "insert": "8"}]


def test_any_change_reads_back_as_the_wanted_text(edit):
    chance = random.Random(1)

    def text(*ends):
        return "".join(chance.choices(["a", "b", "🎲", "🎳", "📲", *ends], k=chance.randrange(16)))

    pairs = [(text("\n", "\r\n", "\r").encode(), text("\n", "\n", "\n")) for _ in range(2000)]
    assert [re.sub("\r\n?", "\n", data.decode()) for _, data in edit(*pairs)] == [wanted for _, wanted in pairs]
