"""A copy of the built site, with the remote functions and the bare page of tests/web/probe/ added to it."""

import gzip
import io
import json
import shutil
import subprocess
import zipfile
from contextlib import contextmanager
from pathlib import Path

from web_app import PATIENCE, ROOT, built_site, serving

PROBE = ROOT / "tests/web/probe"
ADDED = {
    "dicewright/browser/probe.py": PROBE / "probe.py",
    "cases.py": ROOT / "tests/cases.py",
    "lantern.yaml": ROOT / "tests/lantern.yaml",
}
PAGE = '<!doctype html><link rel="icon" href="icon.svg"><script type="module" src="assets/probe.js"></script>'


def engine_of(site):
    """The path of the package's archive, and the zip file inside it."""
    (path,) = site.glob("assets/engine-*")
    return path, io.BytesIO(gzip.decompress(path.read_bytes()))


def probed_site(folder):
    site = Path(shutil.copytree(built_site(), folder, dirs_exist_ok=True))
    path, archive = engine_of(site)
    with zipfile.ZipFile(archive, "a") as engine:
        for name, source in ADDED.items():
            engine.writestr(name, source.read_bytes())
    path.write_bytes(gzip.compress(archive.getvalue(), compresslevel=1))
    (worker,) = site.glob("assets/worker-*.js")
    options = ["--bundle", "--format=esm", "--log-level=error", f"--define:WORKER_SCRIPT={json.dumps(worker.name)}"]
    esbuild = ROOT / "web/node_modules/.bin/esbuild"
    subprocess.run([esbuild, PROBE / "page.ts", *options, f"--outfile={site}/assets/probe.js"], check=True)
    (site / "index.html").write_text(PAGE)
    return site


@contextmanager
def probing(browser, site):
    """The console may have errors, since these tests break things."""
    with serving(site) as address, browser.new_page() as page:
        page.set_default_timeout(PATIENCE)
        page.goto(address)
        page.wait_for_function("() => 'settled' in window")
        yield page


def call(page, function, /, **arguments):
    """Gives the `result` or the `error` of one of the probe's functions."""
    return page.evaluate("([name, given]) => settled(quick.call(name, given))", [f"probe.{function}", arguments])
