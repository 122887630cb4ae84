"""Programs that some tests need and that pip does not install."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.provider.mozilla.updateURL": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def needed(path, reason):
    """Without its program a test is skipped, and in CI it fails."""
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return path


def need_node(what):
    """The Makefile knows which version will do."""
    asked = subprocess.run(["make", "--silent", "npm"], cwd=Path(__file__).parents[1], capture_output=True)
    needed(asked.returncode == 0 or None, f"{what} is not built or tested: install Node.js 20 or newer, with npm")


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    needed(path, "the book, the web app and the VS Code extension are not tested in a browser: install chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def firefox(folder):
    """The installed one, by Marionette: Playwright drives only its own build. Its profile and log go in the folder.

    For all but localhost, its proxy is a port of ours that takes no calls.
    """
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    needed(path, "the web app is not tested in Firefox: install firefox-esr")
    needed(find_spec("marionette_driver"), "the web app is not tested in Firefox: pip install marionette-driver")
    from marionette_driver.marionette import Marionette

    with socket.socket() as dead_end, pytest.MonkeyPatch.context() as patch:
        patch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")  # or it ignores `services.settings.server`
        dead_end.bind(("127.0.0.1", 0))
        prefs = QUIET_FIREFOX | {"network.proxy.type": 1}
        for scheme in ("http", "ssl"):
            prefs |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": dead_end.getsockname()[1]}
        files = {"workspace": str(folder), "gecko_log": str(folder / "firefox.log")}
        browser = Marionette(bin=os.path.realpath(path), app="fxdesktop", port=0, headless=True, prefs=prefs, **files)
        try:
            browser.start_session()
            yield browser
        finally:
            browser.cleanup()
