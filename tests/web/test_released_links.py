"""Links that the first release made. links.json is never edited."""

import json
from pathlib import Path

from web_app import visiting
from web_files import all_files

RELEASED = Path(__file__).parents[1] / "format-1"
LINKS = json.loads((RELEASED / "links.json").read_text())


def released(*names):
    return {name: (RELEASED / name).read_bytes() for name in names}


def test_links_of_the_first_release_open(browser, address):
    from playwright.sync_api import expect

    rules = released("house.yaml", "lantern.yaml")
    with visiting(browser, address, LINKS["odds"]) as page:
        expect(page.get_by_role("textbox", name="Question")).to_have_value("3d6 + 1")
        expect(page.get_by_role("combobox", name="Rules")).to_have_value("house.yaml")
        expect(page.get_by_role("region", name="Answer")).to_contain_text("11.5")
        assert all_files(page) == rules

        page.goto(address + LINKS["house rule"])
        expect(page.get_by_role("region", name="Rules", exact=True)).to_contain_text("extends: lantern.yaml")
        assert all_files(page) == rules

        page.goto(address + LINKS["game"])
        expect(page.get_by_role("region", name="Story")).to_contain_text("Old Tom falls.")
        assert all_files(page) == rules | released("party.yaml", "party.yaml.history")
