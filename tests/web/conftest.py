import subprocess
from functools import partial

import pytest

from outside_tools import needed
from probed_site import probed_site
from web_app import ROOT, built_site, serving, visiting


@pytest.fixture(scope="session")
def address():
    has_node = subprocess.run(["make", "--silent", "npm"], cwd=ROOT, capture_output=True).returncode == 0
    needed(has_node or None, "the web app is not built or tested: install Node.js 20 or newer, with npm")
    with serving(built_site()) as served_at:
        yield served_at


@pytest.fixture
def visit(browser, address):
    """`with visit() as page:` opens the site in a new profile."""
    return partial(visiting, browser, address)


@pytest.fixture(scope="session")
def probed(address, tmp_path_factory):
    return probed_site(tmp_path_factory.mktemp("probed"))
