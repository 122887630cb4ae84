"""Jobs for the tests of host/cores.py, in a module that a worker can import."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from dicewright.core.catalogue.limits import too_many_steps
from dicewright.core.deadline import checkpoint
from dicewright.core.spans import Source, Span

_HOLDING = """
import pathlib, sys, time
folder, end = pathlib.Path(sys.argv[1]), time.time() + 100
while not (folder / "let go").exists() and time.time() < end:
    time.sleep(0.05)
(folder / "ended").touch()
"""


@dataclass
class Relay:
    """The first job lasts until a worker has begun the second, in which the worker does `deed`.

    A worker fails only after the parent has, in a later job.
    """

    folder: Path
    deed: str = "return"

    def __post_init__(self):
        self.parent, self.source = os.getpid(), Source("rules.yaml", "0123456789")

    def __call__(self, job, progress):
        sign, in_worker = self.folder / "worker", os.getpid() != self.parent
        while job == 0 and not sign.exists():
            progress(0.5)
            checkpoint()
            time.sleep(0.01)
        if in_worker:
            (self.folder / "draft").write_text(str(os.getpid()))
            (self.folder / "draft").replace(sign)
            if self.deed == "die":
                os._exit(3)
            if self.deed == "share":  # a child that keeps the worker's pipes open
                subprocess.Popen([sys.executable, "-c", _HOLDING, str(self.folder)], stderr=subprocess.DEVNULL)
                (self.folder / "shared").touch()
            while self.deed in ("hang", "share"):
                time.sleep(1)
        if self.deed in ("fault", "bug") and job:
            if not in_worker:
                (self.folder / "failed").touch()
            while not (self.folder / "failed").exists():
                time.sleep(0.01)
        if self.deed == "fault" and job:
            raise too_many_steps().at(Span(self.source, job, job + 1))
        if self.deed == "bug" and job:
            raise ZeroDivisionError(job)
        if self.deed == "hang" and job:
            progress(0.5)
        if self.deed == "unpicklable":
            return job, lambda: None, in_worker
        return job, self.source, in_worker


def square(job, progress):
    return job * job
