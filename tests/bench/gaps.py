"""Runs the hardest input that the limits let in, and prints the longest gap between two looks at the deadline, the CPU
time and the peak memory.

A deadline is kept, and progress told, only at such a look. So a row is marked if its gap, time or memory is too great,
and then says between which lines its gap lies. Each row is a fresh process. Arguments pick the rows whose names hold
them. With `--seconds`, a row that is cut short says how long its whole budget would have lasted at that rate.
"""

import argparse
import multiprocessing
import resource
import signal
import sys
from time import perf_counter, process_time

import hard_expressions
import hard_files
import hard_terms

from dicewright import DicewrightError
from dicewright.core import deadline, limits
from dicewright.core.budget import Budget
from dicewright.core.problems import Fault
from dicewright.evaluation.run import Run

MOST_GAP, MOST_SECONDS, MOST_MEGABYTES = 0.4, 60, 1000


class CutShort(BaseException):
    pass


class Stopwatch:
    """Notes the longest time between two looks at the deadline, and the lines that made them."""

    def __init__(self):
        self.start = self.last = process_time()
        self.line, self.gap, self.where = ("start", 0), 0, ()
        self.next_reading = 0

    def __call__(self):
        if perf_counter() > self.next_reading:  # reading the CPU's clock is slow, so not every look does
            self.read(sys._getframe(1))
            self.next_reading = perf_counter() + 0.001
        return 0

    def read(self, frame):
        now = process_time()
        while frame.f_code.co_filename.endswith(("deadline.py", "budget.py", "pacing.py", "run.py")):
            frame = frame.f_back
        line = frame.f_code.co_name, frame.f_lineno
        if now - self.last > self.gap:
            self.gap, self.where = now - self.last, (self.line, line)
        self.last, self.line = now, line


def share_spent(frame):
    """Of the outermost budget on the stack."""
    share = 0
    while frame:
        for local in list(frame.f_locals.values()):
            budget = getattr(local, "budget", local) if type(local).__name__ == "Context" else local
            if isinstance(budget, Budget):
                share = budget.spent / max(1, budget.work)
            elif type(run := getattr(local, "run", None) if isinstance(local, list) else None) is Run:
                share = run.steps / limits.STEPS
        frame = frame.f_back
    return share


def measure(name, prepare, most_seconds):
    def cut_short(_, frame):
        watch.read(frame)
        raise CutShort(share_spent(frame))

    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (3 * MOST_MEGABYTES << 20,) * 2)
    run = prepare()
    deadline.monotonic = watch = Stopwatch()
    signal.signal(signal.SIGPROF, cut_short)
    signal.setitimer(signal.ITIMER_PROF, most_seconds)
    foreseen = 0
    try:
        outcome = "not found" if (result := run()) is None else "done"
    except Fault as fault:
        result, outcome = fault, fault.code
    except DicewrightError as error:
        result, outcome = error, error.problems[0].message.rpartition("limit of ")[2]
    except CutShort as cut:
        result, foreseen = cut, most_seconds / cut.args[0] if cut.args[0] else 0
        outcome = f"cut short, of {foreseen:.0f} s" if foreseen else "cut short"
    signal.setitimer(signal.ITIMER_PROF, 0)
    watch.read(sys._getframe())
    del result  # only now, since freeing it is the caller's time
    seconds, megabytes = watch.last - watch.start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    megabytes /= 1024 if sys.platform == "darwin" else 1
    over = watch.gap > MOST_GAP or max(seconds, foreseen) > MOST_SECONDS or megabytes > MOST_MEGABYTES
    mark = "OVER " + " to ".join(f"{name}:{line}" for name, line in watch.where) if over else ""
    print(f"{name[:58]:60}{outcome[:28]:28}{watch.gap:6.2f} s{seconds:6.1f} s{megabytes:6.0f} MB  {mark}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wanted", nargs="*")
    parser.add_argument("--seconds", type=float, default=MOST_SECONDS + 1, help="of CPU for each row")
    arguments = parser.parse_args()
    print(f"{'':88}{'gap':>8}{'CPU':>8}{'peak':>9}", flush=True)
    for name, prepare in (*hard_terms.jobs(), *hard_expressions.jobs(), *hard_files.jobs()):
        if not arguments.wanted or any(part in name for part in arguments.wanted):
            process = multiprocessing.get_context("fork").Process(
                target=measure, args=(name, prepare, arguments.seconds)
            )
            process.start()
            process.join(10 + 4 * arguments.seconds)
            if process.is_alive():
                process.kill()
                print(f"{name[:58]:60}stopped  OVER", flush=True)


if __name__ == "__main__":
    main()
