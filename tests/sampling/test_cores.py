"""Jobs on several cores give what one core gives, whatever becomes of the workers."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from dicewright.core.deadline import TimeIsUp, within
from dicewright.core.problems import Fault
from dicewright.host import cores
from dicewright.host.cores import on_all_cores, usable_cores
from worker_jobs import Relay, square


@pytest.fixture
def workers(monkeypatch):
    """Has a worker start at once, and gives the processes that were started."""
    started, popen = [], subprocess.Popen

    class Noted(popen):
        def __init__(self, *args, **kwargs):
            super().__init__(*args, **kwargs)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Noted)
    monkeypatch.setattr(cores, "usable_cores", lambda: 2)
    monkeypatch.setattr(cores, "PATIENCE", 0.01)
    monkeypatch.setattr(cores, "WORTH_WORKERS", 0)
    threads = set(threading.enumerate())
    yield started
    assert all(worker.returncode is not None for worker in started)
    assert set(threading.enumerate()) <= threads


def mapped(function, jobs, progress=None):
    with within(120), on_all_cores(function, jobs, progress) as results:
        return list(results)


def test_results_come_in_order_and_hold_the_callers_own_objects(workers, tmp_path):
    relay, parts = Relay(tmp_path), []
    results = mapped(relay, range(200), parts.append)
    assert [job for job, _, _ in results] == list(range(200))
    assert all(source is relay.source for _, source, _ in results)
    assert results[1][2] and len(workers) == 1
    assert parts == sorted(parts) and 0 < parts[-1] <= 1


def test_the_first_fault_is_raised_though_a_later_one_came_sooner(workers, tmp_path):
    relay = Relay(tmp_path, "fault")
    with pytest.raises(Fault) as raised:
        mapped(relay, range(8))
    assert (raised.value.code, raised.value.span) == ("limit", (relay.source, 1, 2))


def test_a_bug_in_a_worker_is_met_again_by_the_caller_though_a_later_one_came_sooner(workers, tmp_path):
    with pytest.raises(ZeroDivisionError, match="1"):
        mapped(Relay(tmp_path, "bug"), range(8))


@pytest.mark.parametrize("deed", ["die", "unpicklable"])
def test_what_a_worker_leaves_undone_is_done_here(workers, tmp_path, deed):
    results = mapped(Relay(tmp_path, deed), range(8))
    assert [(job, in_worker) for job, _, in_worker in results] == [(job, False) for job in range(8)]


def test_a_deadline_ends_the_wait_for_a_worker(workers, tmp_path):
    with on_all_cores(Relay(tmp_path, "hang"), range(2)) as results:
        next(results)
        with within(0.1), pytest.raises(TimeIsUp):
            next(results)


def test_an_interruption_ends_the_workers(workers, tmp_path):
    def interrupt(part):
        if (tmp_path / "worker").exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        mapped(Relay(tmp_path, "hang"), range(2), interrupt)
    assert len(workers) == 1


def test_what_the_progress_raises_does_not_wait_for_the_turn_of_its_job(workers, tmp_path):
    def give_up(part):
        if part == 1.5 / 3:  # the first job, and half of the third
            raise LookupError

    with pytest.raises(LookupError):
        mapped(Relay(tmp_path, "hang"), range(3), give_up)


@pytest.mark.parametrize("obstacle", ["no program", "embedded", "no pickle"])
def test_the_work_is_done_here_if_no_worker_can_start(workers, monkeypatch, tmp_path, obstacle):
    monkeypatch.setattr(cores, "PATIENCE", 0)
    if obstacle != "no pickle":
        monkeypatch.setattr(sys, "executable", str(tmp_path / ("python" if obstacle == "no program" else "blender")))
    function = (lambda job, progress: job * job) if obstacle == "no pickle" else square
    assert mapped(function, range(5)) == [0, 1, 4, 9, 16]
    assert not workers


def test_short_work_starts_no_worker(workers, monkeypatch):
    monkeypatch.setattr(cores, "WORTH_WORKERS", 1e6)
    assert mapped(square, range(5)) == [0, 1, 4, 9, 16]
    assert not workers


@pytest.mark.parametrize(("cap", "expected"), [("1", 1), ("0", 1), ("2", 2), ("64", 3), ("", 3), ("many", 3)])
def test_cores_are_those_of_the_affinity_up_to_the_cap(monkeypatch, cap, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 4, 5}, raising=False)
    monkeypatch.setenv("DICEWRIGHT_CORES", cap)
    assert usable_cores() == expected
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert usable_cores() == 1


UNGUARDED = """
import pathlib, sys
sys.path.append({tests!r})
from dicewright.host import cores
from worker_jobs import Relay
print("began", flush=True)
cores.usable_cores, cores.WORTH_WORKERS = lambda: 2, 0
with cores.on_all_cores(Relay(pathlib.Path(), {deed!r}), range(2)) as results:
    print([in_worker for _, _, in_worker in results])
"""


LEAVING_EARLY = """
import pathlib, sys, time
sys.path.append({tests!r})
from dicewright.host import cores
from worker_jobs import Relay
cores.usable_cores, cores.WORTH_WORKERS = lambda: 2, 0
with cores.on_all_cores(Relay(pathlib.Path(), "share"), range(2)) as results:
    next(results)
    while not pathlib.Path("shared").exists():
        time.sleep(0.01)
"""


def test_a_program_ends_though_another_process_holds_a_dead_workers_pipes(tmp_path):
    (tmp_path / "script.py").write_text(LEAVING_EARLY.format(tests=str(Path(__file__).parents[1])))
    try:
        done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True)
        assert (done.returncode, done.stderr, (tmp_path / "ended").exists()) == (0, b"", False)
    finally:
        (tmp_path / "let go").touch()


def script(folder, deed):
    (folder / "script.py").write_text(UNGUARDED.format(tests=str(Path(__file__).parents[1]), deed=deed))
    return subprocess.Popen([sys.executable, "script.py"], cwd=folder, stdout=subprocess.PIPE, text=True)


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    assert script(tmp_path, "return").communicate()[0] == "began\n[False, True]\n"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_worker_ends_when_its_parent_is_killed(tmp_path):
    def is_running(status):
        try:
            return "zombie" not in status.read_text()
        except OSError:
            return False

    with script(tmp_path, "hang") as parent:
        while not (tmp_path / "worker").exists() and parent.poll() is None:
            time.sleep(0.01)
        parent.kill()
    status = Path("/proc", (tmp_path / "worker").read_text(), "status")
    for _ in range(6000):
        if is_running(status):
            time.sleep(0.01)
    assert not is_running(status)
