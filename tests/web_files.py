"""Moves files into and out of the web app, as a user does."""

import base64
import gzip
import io
import json
import zipfile
from contextlib import contextmanager
from pathlib import Path

# Stands in for the workers, for tests of the page alone. To it no file is ours, and none names another.
NO_PYTHON = """window.Worker = class {
  constructor() { setTimeout(() => this.onmessage({data: {type: "ready"}})); }
  terminate() {}
  postMessage({name, arguments: given}) {
    const paths = JSON.parse(given ?? "{}").paths;
    const result = {"library.own": [], "files.users": [], "files.needed": {present: paths, missing: []}}[name];
    const problem = {severity: "error", code: "engine", message: "there is no Python here", fixes: []};
    const outcome = JSON.stringify(result ? {result} : {problems: [problem]});
    if (name) setTimeout(() => this.onmessage({data: {type: "answer", outcome, written: [], compiled: []}}));
  }
}"""


@contextmanager
def without_python(browser, address, script="", **settings):
    """A page in a new profile, in which `script` runs first."""
    from playwright.sync_api import expect

    from web_app import DESKTOP, PATIENCE

    expect.set_options(timeout=PATIENCE)
    with browser.new_context(**{"viewport": DESKTOP, "service_workers": "block", **settings}) as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(f"{NO_PYTHON};{script}")
        yield new_tab(context, address)


def new_tab(context, address):
    page = context.new_page()
    page.goto(address)
    return page


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def files_dialog(page):
    if not page.get_by_role("dialog").count():
        press(page, "Files")
    return page.get_by_role("dialog")


def offer(page, files):
    with page.expect_file_chooser() as chooser:
        press(files_dialog(page), "Open files")
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])


def open_files(page, files):
    offer(page, files)
    page.get_by_role("dialog").wait_for(state="detached")


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path()).read_bytes()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def all_files(page):
    dialog = files_dialog(page)
    files = unzipped(downloaded(page, "Download all"))
    press(dialog, "Close")
    return files


def link_to(state, files):
    """By docs/links.md alone."""
    head = json.dumps({"state": state, "files": [[path, len(data)] for path, data in files.items()]})
    packed = gzip.compress(b"".join([head.encode(), b"\n", *files.values()]))
    return "#v1." + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def held_by(link):
    head, _, rest = gzip.decompress(base64.urlsafe_b64decode(link.partition("#v1.")[2] + "==")).partition(b"\n")
    head, contents = json.loads(head), io.BytesIO(rest)
    return head["state"], {path: contents.read(length) for path, length in head["files"]}
