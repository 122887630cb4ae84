"""Types into the largest bundled ruleset, through the real language server, and gives the rows about editing.

Each time runs from the writing of a message to the reading of its answer. The typed line is a new rule.
"""

import subprocess
import sys
import time
from itertools import chain
from pathlib import Path
from statistics import median, quantiles

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "tests"))

from raw_lsp import RawServer  # noqa: E402

TYPED = "check(3, bonus=1).level + max(2d6, 4d6kh3)"
ANSWER_SECONDS, PROBLEM_SECONDS = 0.05, 0.5
PAUSES = (0.04, 0.08, 0.15, 0.06, 0.3, 0.1, 0.45)  # so that keystrokes fall in every phase of a check
EDITS, EDITS_BEFORE = 1000, 300
NOISE_MEGABYTES = 5


class Typist:
    def __init__(self, server, folder):
        largest = max((ROOT / "rulesets").glob("*.yaml"), key=lambda file: file.stat().st_size)
        lines = largest.read_text(encoding="utf-8").split("\n")
        self.line = lines.index("    rules:", len(lines) // 2) + 3
        self.start = len(result := "        result: 1d8 + ")
        lines[self.line - 2 : self.line - 2] = ["      hovered: {result: 4d6kh3}", "      typed:", result]
        self.server, self.uri, self.version, self.typed = server, Path(folder, "typed.yaml").as_uri(), 0, 0
        server.start()
        server.open(self.uri, "\n".join(lines))
        server.problems(self.uri, 0)

    def place(self, column):
        return {"line": self.line, "character": self.start + column}

    def press(self):
        """The next character. When the line is whole, it is deleted."""
        text = TYPED[self.typed : self.typed + 1]
        start = self.typed if text else 0
        self.version += 1
        stretch = {"start": self.place(start), "end": self.place(self.typed)}
        self.server.change(self.uri, self.version, {"range": stretch, "text": text})
        self.typed = start + len(text)

    def ask(self, method, **more):
        return self.server.ask(f"textDocument/{method}", {"textDocument": {"uri": self.uri}, **more})["result"]

    def complete(self):
        return self.ask("completion", position=self.place(self.typed))["items"]

    def hover(self):
        assert self.ask("hover", position={"line": self.line - 2, "character": 25})

    def wait_for_problems(self):
        self.server.problems(self.uri, self.version)

    def megabytes(self):
        """The peak so far, where the system tells it, of the server and of its search for holes."""
        pid = self.server.process.pid
        children = (file.read_text().split() for file in Path(f"/proc/{pid}").glob("task/*/children"))
        return sum(map(peak_megabytes, [pid, *chain.from_iterable(children)]))


def peak_megabytes(pid):
    if (status := Path(f"/proc/{pid}/status")).exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def timed(*steps):
    start = time.perf_counter()
    for step in steps:
        step()
    return time.perf_counter() - start


def answers(typist, ask):
    """Mostly right after a keystroke, and now and then at rest."""
    times = []
    for number in range(len(TYPED) + 1):
        times.append(timed(typist.press, ask))
        time.sleep(PAUSES[number % len(PAUSES)])
    time.sleep(2)
    times += [timed(ask) for _ in range(5)]
    slow = quantiles(times, n=20)[-1]
    figure = f"{slow * 1000:.1f} ms (median {median(times) * 1000:.1f}, slowest {max(times) * 1000:.0f})"
    return figure, f"under {ANSWER_SECONDS} s", slow < ANSWER_SECONDS


def completion(typist):
    assert typist.complete()
    return answers(typist, typist.complete)


def hover(typist):
    return answers(typist, typist.hover)


def problems(typist):
    times = []
    for _ in range(15):
        time.sleep(0.3)
        times.append(timed(typist.press, typist.wait_for_problems))
    return f"{median(times) * 1000:.1f} ms", f"under {PROBLEM_SECONDS} s", median(times) < PROBLEM_SECONDS


def memory(typist):
    def edit(count):
        for _ in range(count):
            typist.press()
            typist.complete()
            time.sleep(0.02)
            if typist.typed == len(TYPED) and typist.version % 3 == 0:
                typist.wait_for_problems()
                typist.ask("semanticTokens/full")
                time.sleep(2)  # for the search for holes
        return typist.megabytes()

    before = edit(EDITS_BEFORE)
    growth = edit(EDITS) - before
    return f"{growth:+.1f} MB", f"under {NOISE_MEGABYTES} MB", growth < NOISE_MEGABYTES


def rows(folder, is_wanted):
    """Each row: its name, its figure, the server's memory, the target, and whether that is met."""
    for measure in (completion, hover, problems, memory):
        if is_wanted(name := f"editor: {measure.__name__}"):
            with RawServer() as server:
                figure, target, met = measure(typist := Typist(server, folder))
                yield name, figure, typist.megabytes(), target, met
