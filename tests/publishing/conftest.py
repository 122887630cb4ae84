import textwrap
from contextlib import contextmanager

import pytest

import dicewright
from dicewright.views.book import book


@pytest.fixture
def ruleset(folder):
    """Saves some YAML as a ruleset, and loads it."""

    def make(text, name="mine"):
        path = folder / f"{name}.yaml"
        path.write_text("format: 1\n" + textwrap.dedent(text), encoding="utf-8")
        return dicewright.load(path)

    return make


@pytest.fixture
def published(ruleset, folder):
    """The path of the book of some YAML."""

    def make(text):
        book(ruleset(text), folder / "book.html")
        return folder / "book.html"

    return make


@pytest.fixture
def opened(browser):
    """Opens a book at a phone's width. Any request, error or dialog fails the test."""

    @contextmanager
    def open_book(path, scripts=True):
        troubles = []
        with browser.new_context(viewport={"width": 320, "height": 640}, java_script_enabled=scripts) as context:
            context.set_offline(True)
            page = context.new_page()
            page.on("request", lambda request: request.url == path.as_uri() or troubles.append(request.url))
            for event in ("console", "pageerror"):
                page.on(event, lambda trouble: troubles.append(str(trouble)))
            page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
            page.goto(path.as_uri())
            yield page
            assert page.evaluate("document.documentElement.scrollWidth") <= 320
        assert not troubles

    return open_book
