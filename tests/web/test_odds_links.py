"""What the Odds screen makes of its part of a link. A link that was once made must always open."""

import json
import subprocess

from dicewright.core.limits import EXPLOSION_DEPTH
from web_app import ROOT, built_site

READER = """
import { buildSync } from "esbuild";
import { readFileSync } from "node:fs";
const define = { "FIRST_ANSWER.text": '"example"' };
const [{ text }] = buildSync({ entryPoints: ["src/odds/shape.ts"], format: "esm", write: false, define }).outputFiles;
const { readAsked } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(readAsked)));
"""
BLANK = {"text": "", "rules": None, "options": {}}
USUAL = {
    "questions": [BLANK | {"text": "example"}],
    "sweeps": [],
    "when": None,
    "best": None,
    "depth": None,
    "running": None,
    "fractions": False,
    "every": False,
    "field": None,
}
RELEASED = {
    "questions": [{"text": "Ours: check(n)", "rules": "blades", "options": {"push_cost": "1", "__proto__": "2"}}],
    "sweeps": [{"name": "n", "values": "0..4"}],
    "when": "n > 0",
    "best": "min",
    "running": "at most",
    "fractions": True,
    "every": True,
    "field": "name",
}
READ_AS = [
    (RELEASED, USUAL | RELEASED),
    (RELEASED | {"from a later release": 1}, USUAL | RELEASED),
    *(({"depth": depth}, USUAL | {"depth": depth}) for depth in (0, EXPLOSION_DEPTH)),
    *(({"depth": junk}, USUAL) for junk in (-1, 1.5, EXPLOSION_DEPTH + 1, "2", True)),
    *((junk, USUAL) for junk in (None, 5, "d6", [], {}, dict.fromkeys(USUAL, -1), {"questions": []})),
    ({"questions": [None] * 500}, USUAL | {"questions": [BLANK] * 8}),
    ({"questions": [{"text": "1" * 5_001, "rules": 3, "options": {"a": "1"}}]}, USUAL | {"questions": [BLANK]}),
    ({"questions": [{"rules": "a", "options": {"b": [1]}}]}, USUAL | {"questions": [BLANK | {"rules": "a"}]}),
    ({"sweeps": [{"name": {}}] * 9}, USUAL | {"sweeps": [{"name": "", "values": ""}] * 2}),
]


def test_anything_is_read_as_a_bounded_inquiry():
    stored, wanted = zip(*READ_AS, strict=True)
    built_site()
    node = ["node", "--input-type=module", "--eval", READER]
    printed = subprocess.check_output(node, input=json.dumps(stored), cwd=ROOT / "web", text=True)
    assert json.loads(printed) == list(wanted)
