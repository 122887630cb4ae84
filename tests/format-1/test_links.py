"""Links that the first release made. links.json is never edited."""

import json
import shutil
from pathlib import Path

from outside_tools import needed
from web_app import built_site, serving, visiting
from web_files import all_files

HERE = Path(__file__).parent
LINKS = json.loads((HERE / "links.json").read_text())


def released(*names):
    return {name: (HERE / name).read_bytes() for name in names}


def test_links_of_the_first_release_open(browser):
    from playwright.sync_api import expect

    needed(shutil.which("npm"), "the web app is not built or tested: install npm")
    rules = released("house.yaml", "lantern.yaml")
    with serving(built_site()) as address, visiting(browser, address, LINKS["odds"]) as page:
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
