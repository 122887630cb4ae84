"""Lays out the site's Python in /app: bytecode, data, and the bundled rulesets ready checked.

It runs under Pyodide, since bytecode and pickles must be made by the Python that will read them.
"""

import json
import py_compile
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

PROJECT, APP = Path("/project"), Path("/app")
STAGED = PROJECT / "web/staged"
TREES = {
    STAGED / "libraries": APP,
    PROJECT / "interpreter/dicewright": APP / "dicewright",
    PROJECT / "grammar": APP / "dicewright/grammar",
    PROJECT / "rulesets": APP / "dicewright/rulesets",
    PROJECT / "examples": APP / "examples",
}
LEFT_OUT = ("__pycache__", "bin", "cli", "lsp", "tests", "benchmarks", "*.so", "*.pyd", "*.c", "*.pyi", "*.history")


def sources() -> Iterator[tuple[Path, Path]]:
    for tree, home in TREES.items():
        for source in tree.rglob("*"):
            inner = source.relative_to(tree)
            if source.is_file() and not any(Path(part).match(each) for part in inner.parts for each in LEFT_OUT):
                yield source, home / (inner.with_suffix(".pyc") if source.suffix == ".py" else inner)


def copy_changed() -> None:
    wanted = dict(sources())
    for stray in {path for path in APP.rglob("*") if path.is_file()} - {*wanted.values(), *APP.glob("compiled/*")}:
        stray.unlink()
    for source, target in wanted.items():
        if not target.exists() or target.stat().st_mtime <= source.stat().st_mtime:
            target.parent.mkdir(parents=True, exist_ok=True)
            if source.suffix == ".py":
                unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH  # so that a build repeats byte for byte
                name = str(target.relative_to(APP).with_suffix(".py"))
                py_compile.compile(str(source), str(target), name, doraise=True, invalidation_mode=unchecked)
            else:
                shutil.copyfile(source, target)


def check_rulesets() -> None:
    sys.path.insert(0, str(APP))
    from dicewright.browser.dispatch import start
    from dicewright.browser.library import bundled
    from dicewright.host.cache import fingerprint

    stamp, current = STAGED / "fingerprint", fingerprint(APP / "dicewright")
    if not stamp.exists() or stamp.read_bytes() != current:
        shutil.rmtree(APP / "compiled", ignore_errors=True)
    desk = start(str(APP / "compiled")).desk
    listed = [each._asdict() for each in bundled(desk)]
    desk.cache.ship()
    (STAGED / "bundled.json").write_text(json.dumps(listed))
    stamp.write_bytes(current)


copy_changed()
check_rulesets()
