"""Remote functions that tests add to a copy of the site, as `probe.…`. `outcome` is also run natively, to compare."""

import os
import sys
import tempfile
import time
from ast import literal_eval
from contextlib import chdir, contextmanager
from importlib import import_module
from types import SimpleNamespace

import dicewright
from dicewright.analysis.examples import run_example
from dicewright.browser.remote import remote
from dicewright.core.budget import Budget

_hoard = []


@contextmanager
def _raises(sort):
    caught = SimpleNamespace()
    try:
        yield caught
    except sort as error:
        caught.value = error
    else:
        raise AssertionError("nothing was raised")


@remote
def case(request, written):
    """One of those that tests/cases.py runs. A failure is the call's crash."""
    sys.modules.setdefault("pytest", SimpleNamespace(raises=_raises))
    os.environ["DICEWRIGHT_CACHE"] = "/tmp/cache"
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        import_module("cases").run_case(literal_eval(written))


@remote
def outcome(request, code, files):
    """The `repr` of some Python, which has `files` as the workspace `w`; or else its problems."""
    try:
        return repr(eval(code, globals() | {"w": dicewright.Workspace(files)}))
    except dicewright.DicewrightError as error:
        return [[each.code, each.message, each.line, each.column] for each in error.problems]


@remote
def examples(request, name):
    """The faults of each example of a bundled ruleset. `validate` would spend far longer on the search for holes."""
    rules, budget = request.desk.ruleset(name)._world.rules, Budget()
    return {each.name: list(map(str, run_example(rules, each, budget))) for each in rules.model.examples}


@remote
def unimportable(request, names):
    failures = {}
    for name in names:
        try:
            import_module(name)
        except Exception as error:
            failures[name] = repr(error)
    return failures


@remote
def append(request, path, text, seconds=0):
    request.report("started")
    request.desk.files[path] = request.desk.files.get(path, b"") + text.encode()
    spin(request, seconds)


@remote
def spin(request, seconds, reporting=False):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        if reporting:
            request.report("working")


@remote
def die(request):
    os.abort()


@remote
def hoard(request, megabytes):
    """How many times this worker has been asked."""
    _hoard.append(bytearray(megabytes * 10**6))
    return len(_hoard)
