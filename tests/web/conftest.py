from functools import partial

import pytest

from probed_site import probed_site
from web_app import built_site, serving, visiting


@pytest.fixture(scope="session")
def address():
    with serving(built_site()) as served_at:
        yield served_at


@pytest.fixture
def visit(browser, address):
    """`with visit() as page:` opens the site in a new profile."""
    return partial(visiting, browser, address)


@pytest.fixture(scope="session")
def probed(address, tmp_path_factory):
    return probed_site(tmp_path_factory.mktemp("probed"))
