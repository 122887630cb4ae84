"""The built site on localhost, and a browser's visit to it."""

import atexit
import gzip
import shutil
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from filelock import FileLock

from outside_tools import need_node

ROOT = Path(__file__).parents[1]
FOLDER = "/some/folder/"  # the site must work under any path
PATIENCE = 90_000  # milliseconds, for a slow and busy machine
MOST_COMPRESSED_BYTES = 12_000_000
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}


@cache
def built_site():
    """A copy of this process's own, which no later build can disturb."""
    need_node("the web app")
    copy = Path(tempfile.mkdtemp(prefix="dicewright-site-"))
    atexit.register(shutil.rmtree, copy, ignore_errors=True)
    (ROOT / "web/staged").mkdir(exist_ok=True)
    with FileLock(ROOT / "web/staged/lock"):
        subprocess.run(["make", "--silent", "web/dist"], cwd=ROOT, check=True)
        return shutil.copytree(ROOT / "web/dist", copy, dirs_exist_ok=True)


def compressed_bytes(site):
    """As a host would send it all, with gzip."""
    return sum(len(gzip.compress(path.read_bytes(), compresslevel=6)) for path in site.rglob("*") if path.is_file())


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(FOLDER[:-1]) if path.startswith(FOLDER) else "/nothing")

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Gives the site's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{FOLDER}"
        finally:
            server.shutdown()


@contextmanager
def visiting(browser, address, fragment="", script=None, **settings):
    """A page in a new profile. An error in the console, a dialog, or a request to another site fails the test."""
    from playwright.sync_api import expect

    troubles = []

    def note_request(request):
        if not request.url.startswith((address, "blob:", "data:")):
            troubles.append(request.url)

    expect.set_options(timeout=PATIENCE)
    with browser.new_context(**{"viewport": DESKTOP, **settings}) as context:
        context.set_default_timeout(PATIENCE)
        context.on("request", note_request)
        context.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        context.on("weberror", lambda error: troubles.append(str(error.error)))
        context.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(address + fragment)
        yield page
    assert not troubles, troubles


def go_to(page, screen):
    page.get_by_role("navigation", name="Screens").get_by_role("button", name=screen).click()


def assert_accessible(page):
    """By axe, in both themes and at both widths, at which nothing may scroll sideways."""
    from axe_playwright_python.sync_playwright import Axe

    size = page.viewport_size
    for viewport, scheme in ((PHONE, "dark"), (DESKTOP, "light")):
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=scheme)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    page.set_viewport_size(size)
