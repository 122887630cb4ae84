"""Plays an evening of 50 sheets at the table prompt, and prints the seconds that its slowest line took.

Each line is read, played, saved and printed. The prompt is open already, and nothing has been played before.
"""

import contextlib
import io
import json
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import dicewright
from dicewright.cli.program import main

SHEET = """  Sailor {number}:
    pools: {{Vigor: 3, Grace: 4, Force: 2, Wits: 2, Grit: 2, Charm: 2}}
    skills: {{Melee: 4, React: 3, Stealth: 3, Athletics: 2, Stay Up: 1, Sway: 1}}
    weapon: short sword
    armor: leather
"""
LINES = [f"attack Sailor {number} Sailor {51 - number} spend=1" for number in range(1, 11)]
times = []


def timed_lines():
    for line in LINES:
        start = time.perf_counter()
        yield line.encode()
        times.append(time.perf_counter() - start)


with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
    sheets = "".join(SHEET.format(number=number) for number in range(1, 51))
    (file := Path(folder, "party.yaml")).write_text(f"format: 1\nruleset: tsoy-2d6\ncharacters:\n{sheets}")
    sys.stdin = SimpleNamespace(buffer=timed_lines(), isatty=lambda: False)
    assert main(["play", str(file), "--seed", "1"]) == 0
    assert len(dicewright.history(file)) == len(LINES)
print(json.dumps({"seconds": max(times), "answer": None}))
