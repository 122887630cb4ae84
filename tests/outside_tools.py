"""Programs that some tests need and that pip does not install."""

import os
import shutil
from contextlib import contextmanager

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def needed(path, reason):
    """Without its program a test is skipped, and in CI it fails."""
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return path


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    needed(path, "the book and the VS Code extension are not tested in a browser: install chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()
