"""Plays an evening of 50 sheets at the table prompt, and prints the seconds that its slowest line took.

Each line is read, played, saved and printed. The prompt is open already, and nothing has been played before.
"""

import contextlib
import io
import json
import tempfile
import time
from pathlib import Path

from dicewright import history
from dicewright.cli.table import TablePrompt

SHEET = """  Sailor {number}:
    pools: {{Vigor: 3, Grace: 4, Force: 2, Wits: 2, Grit: 2, Charm: 2}}
    skills: {{Melee: 4, React: 3, Stealth: 3, Athletics: 2, Stay Up: 1, Sway: 1}}
    weapon: short sword
    armor: leather
"""
LINES = [f"attack Sailor {number} Sailor {51 - number} spend=1" for number in range(1, 11)]

with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
    sheets = "".join(SHEET.format(number=number) for number in range(1, 51))
    (file := Path(folder, "party.yaml")).write_text(f"format: 1\nruleset: tsoy-2d6\ncharacters:\n{sheets}")
    table, times = TablePrompt(str(file), [], 1), []
    for line in LINES:
        start = time.perf_counter()
        table.answer(line)
        times.append(time.perf_counter() - start)
    assert len(history(file)) == len(LINES)
print(json.dumps({"seconds": max(times), "answer": None}))
