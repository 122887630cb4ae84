"""Lays out the site's Python in staged/: bytecode, data, and the bundled rulesets ready checked.

It runs under Pyodide, since bytecode and pickles must be made by the Python that will read them.
"""

import fnmatch
import json
import marshal
import os
import re
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER

PROJECT, APP = "/project", "/app"
STAGED = f"{PROJECT}/web/staged"
TREES = {
    "interpreter/dicewright": "dicewright",
    "grammar": "dicewright/grammar",
    "rulesets": "dicewright/rulesets",
    "examples": "examples",
}


def any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns.split())))


# Each matches a path from the folder that is imported from. tests/web/test_engine.py checks that nothing is missed.
NEVER_SHIPPED = any_of("*__pycache__ *.so *.pyd *.c *.pyi *.typed *.history *.lock */.*")
FOR_A_DESKTOP = any_of(
    """dicewright/cli dicewright/lsp dicewright/__main__.py dicewright/host/workers.py
    dicewright/views/plot/drawing.py dicewright/views/plot/marks.py"""
)
UNUSED_LIBRARIES = any_of(
    """bin *.dist-info */tests */benchmarks */cli */cli.py */__main__.py __*hello* _pyrepl _pydatetime.py _pydecimal.py
    _pyio.py antigravity.py argparse.py bdb.py cProfile.py cmd.py compileall.py configparser.py ctypes doctest.py
    email/mime filecmp.py fileinput.py ftplib.py getopt.py getpass.py http/cookie*.py http/server.py imaplib.py
    mailbox.py modulefinder.py multiprocessing netrc.py optparse.py pdb.py pickletools.py plistlib.py poplib.py
    profile.py pstats.py pty.py pyclbr.py pydoc* sched.py shelve.py smtplib.py socketserver.py sqlite3 symtable.py
    tabnanny.py tarfile.py this.py timeit.py tomllib trace.py unittest wave.py wsgiref xml xmlrpc zipapp.py zoneinfo
    encodings/big5* encodings/cp[!14]* encodings/cp1[!2]* encodings/cp424* encodings/euc* encodings/gb* encodings/hp*
    encodings/hz* encodings/iso* encodings/johab* encodings/koi* encodings/kz* encodings/mac* encodings/palmos*
    encodings/ptcp* encodings/shift* encodings/tis* wcwidth/table_grapheme_overrides/_known*"""
)


def files_under(folder: str, home: str, left_out: re.Pattern[str]) -> Iterator[tuple[os.DirEntry[str], str]]:
    """Each with the path that it has in the site."""
    for entry in os.scandir(folder):
        path = os.path.join(home, entry.name)
        if NEVER_SHIPPED.match(path) or left_out.match(path):
            continue
        if entry.is_dir():
            yield from files_under(entry.path, path, left_out)
        else:
            yield entry, path


def shipped_name(path: str) -> str:
    return f"{path}c" if path.endswith(".py") else path


def shipped_content(source: str, path: str, optimize: int) -> bytes:
    """Bytecode has no time in its header, so that a build repeats byte for byte."""
    with open(source, "rb") as file:
        data = file.read()
    if not path.endswith(".py"):
        return data
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(data, path, "exec", dont_inherit=True, optimize=optimize))


def stage_libraries() -> None:
    """Writes the standard library and ours as one archive, without docstrings."""
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    with ZipFile("/lib/python{}{}.zip".format(*sys.version_info)) as standard:
        standard.extractall("/standard")
    found = [each for tree in ("/standard", f"{STAGED}/libraries") for each in files_under(tree, "", UNUSED_LIBRARIES)]
    with ZipFile(f"{STAGED}/libraries.zip.draft", "w") as archive:
        for source, path in sorted(found, key=lambda each: each[1]):
            content = shipped_content(source.path, path, optimize=2)
            archive.writestr(ZipInfo(shipped_name(path)), content, ZIP_DEFLATED, compresslevel=9)


def stage_engine() -> None:
    copy_changed()
    check_rulesets()


def copy_changed() -> None:
    staged = {path: entry.stat().st_mtime for entry, path in files_under(APP, "", any_of("compiled"))}
    for tree, home in TREES.items():
        for source, path in files_under(f"{PROJECT}/{tree}", home, FOR_A_DESKTOP):
            if staged.pop(shipped_name(path), 0) <= source.stat().st_mtime:
                write(f"{APP}/{shipped_name(path)}", shipped_content(source.path, path, optimize=0))
    for stray in staged:
        os.remove(f"{APP}/{stray}")


def write(path: str, content: bytes) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(draft := f"{path}.draft", "wb") as file:
        file.write(content)
    os.replace(draft, path)


def check_rulesets() -> None:
    sys.path.insert(0, APP)
    from pathlib import Path

    from dicewright.browser.dispatch import start
    from dicewright.browser.library import bundled
    from dicewright.host.cache import fingerprint

    stamp, current = Path(STAGED, "fingerprint"), fingerprint(Path(APP, "dicewright"))
    if not stamp.exists() or stamp.read_bytes() != current:
        stamp.unlink(missing_ok=True)
        for entry in Path(APP).glob("compiled/*"):
            entry.unlink()
    responder = start(f"{APP}/compiled")
    desk = responder.desk
    first = responder.answer("odds.answers.first_answer", "{}", lambda _: None)
    write(f"{STAGED}/first-answer.json", first.outcome.encode())
    listed = [each._asdict() for each in bundled(desk)]
    desk.cache.ship()
    write(f"{STAGED}/bundled.json", json.dumps(listed).encode())
    stamp.write_bytes(current)
