"""The grammar's tables are shared by every thread of a process."""

import os
import subprocess
import sys

RACE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from dicewright.syntax import grammar

read_tables, readings, together = grammar._ready_made, [], Barrier(4)
grammar._ready_made = lambda: readings.append(1) or read_tables()
sys.setswitchinterval(1e-5)

def parse(_):
    together.wait()
    return grammar.parse("x = [d6 + f(n, by=2) for n in 1..3 if not a.b]; if x[0] > 2 then {4d6kh3, 2}kl else 'no'")

with ThreadPoolExecutor(4) as pool:
    trees = list(pool.map(parse, range(4)))
print(len(readings), all(tree == trees[0] for tree in trees))
"""


def test_threads_on_an_empty_cache_share_one_reading(tmp_path):
    environment = os.environ | {"DICEWRIGHT_CACHE": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", RACE], env=environment, capture_output=True, text=True)
    assert done.stdout.split() == ["1", "True"], done.stderr
