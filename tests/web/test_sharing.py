"""Files and links, going in and out."""

import random
import struct
import subprocess
import sys

from web_app import ROOT, assert_accessible, go_to
from web_files import (
    all_files,
    downloaded,
    files_dialog,
    held_by,
    link_to,
    new_tab,
    offer,
    open_files,
    press,
    unzipped,
    without_python,
    zipped,
)

RELEASED = ROOT / "tests/format-1"
GAME = {name: (RELEASED / name).read_bytes() for name in ("party.yaml", "party.yaml.history")}
RULES = {name: (RELEASED / name).read_bytes() for name in ("house.yaml", "lantern.yaml")}
SHOWING_HOUSE = {"screen": "rules", "rules": "house.yaml"}


def shared_link(page):
    return page.get_by_role("textbox", name="Link").input_value()


def test_a_game_goes_in_and_out_unchanged_and_a_link_takes_only_what_it_needs(visit, tmp_path):
    from playwright.sync_api import expect

    everything = GAME | RULES | {"secret.yaml": b"format: 1\nextends: blades\n"}
    with visit() as page:
        open_files(page, {"all.zip": zipped(everything | {"__MACOSX/._party.yaml": b"x", "map.png": b"x"})})
        expect(page).to_have_title("Table · Dicewright")
        page.get_by_text("kind of file: map.png").wait_for()
        assert all_files(page) == everything

        press(page, "Share")
        state, files = held_by(shared_link(page))
        assert (state["game"], "odds" in state) == ("party.yaml", False)
        assert files == RULES | {"party.yaml": GAME["party.yaml"]}
        page.get_by_role("checkbox", name="Include the history").check()
        page.get_by_text("may be cut off by chat apps").wait_for()
        assert held_by(shared_link(page))[1] == RULES | GAME
        assert_accessible(page)
        press(page, "Close")

        for old, new in (("house.yaml", "rules/ours"), ("party.yaml", "crew")):
            press(files_dialog(page), f"Rename {old}")
            page.get_by_role("textbox", name=f"New name for {old}").fill(new)
            page.keyboard.press("Enter")
            page.get_by_text(f"Renamed {old} to {new}.yaml").wait_for()
        expect(page.get_by_text("Opened party.yaml")).to_have_count(0)
        assert unzipped(downloaded(page, "Download crew.yaml")).keys() == {"crew.yaml", "crew.yaml.history"}
        for path, data in unzipped(downloaded(page, "Download them together")).items():
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_bytes(data)
    undo = subprocess.run([sys.executable, "-m", "dicewright", "undo", "crew.yaml"], cwd=tmp_path, capture_output=True)
    assert undo.stdout.startswith(b"Undid play"), undo.stderr


def test_a_folder_can_be_picked_and_a_file_dropped(browser, address, tmp_path):
    (folder := tmp_path / "camp").mkdir()
    for name, data in (RULES | {".DS_Store": b""}).items():
        (folder / name).write_bytes(data)
    with without_python(browser, address) as page:
        with page.expect_file_chooser() as chooser:
            press(files_dialog(page), "Open a folder")
        chooser.value.set_files(folder)
        page.get_by_role("dialog").wait_for(state="detached")
        drag = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
        session = page.context.new_cdp_session(page)
        (folder / "more.yaml").write_bytes(b"more")
        for step in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 400, "data": drag})
        page.get_by_text("more.yaml").first.wait_for(state="attached")
        assert all_files(page) == {f"camp/{name}": data for name, data in (RULES | {"more.yaml": b"more"}).items()}


def test_odd_files_are_refused_whole(browser, address):
    from playwright.sync_api import expect

    bomb = zipped({"a.yaml": bytes(20_000_000)})
    refusals = [
        ("a.zip", zipped({"fine.yaml": b"", "../up.yaml": b""}), "leads out of its folder"),
        ("a.zip", zipped({"/top.yaml": b""}), "leads out of its folder"),
        ("a.zip", zipped({"a.yaml": b"", "A.yaml": b""}), "Two of these files"),
        ("a.zip", zipped({f"{number}.yaml": b"" for number in range(301)}), "more than 300 files"),
        ("a.zip", bomb, "is over 5 MB"),
        ("a.zip", bomb.replace(struct.pack("<I", 20_000_000), struct.pack("<I", 50_000)), "damaged or cut off"),
        ("a.zip", zipped(GAME)[:-30], "damaged or cut off"),
        ("rules.docx", b"PK", "cannot open rules.docx"),
    ]
    with without_python(browser, address) as page:
        for name, data, message in refusals:
            offer(page, {name: data})
            expect(page.get_by_role("dialog")).to_contain_text(message)
            expect(page.get_by_role("dialog")).to_contain_text("No files yet")
            press(page, "Close")


def test_a_link_overwrites_nothing_and_its_copy_goes_beside_ones_own(browser, address):
    from playwright.sync_api import expect

    mine = {"house.yaml": b"mine"}
    with without_python(browser, address) as page:
        open_files(page, mine)
        expect(page).to_have_title("Rules · Dicewright")
        go_to(page, "Table")
        page.goto(address + link_to(SHOWING_HOUSE, RULES))
        expect(page).to_have_title("Rules · Dicewright")
        assert all_files(page) == RULES
        open_files(page, {"edit.yaml": b"1"})
        press(page, "Back to my own work")
        press(page, "Lose my changes")
        expect(page).to_have_title("Table · Dicewright")
        assert all_files(page) == mine

        page.goto(address + link_to(SHOWING_HOUSE, RULES) + ").")
        press(page, "Keep a copy")
        page.get_by_text("Kept as shared/house.yaml").wait_for()
        assert all_files(page) == mine | {f"shared/{path}": data for path, data in RULES.items()}
        press(page, "Share")
        assert held_by(shared_link(page))[0]["rules"] == "shared/house.yaml"
        press(page, "Close")

        open_files(page, {"large.yaml": random.Random(1).randbytes(50_000)})
        page.get_by_text("Opened large.yaml").wait_for(state="attached")
        press(page, "Share")
        page.get_by_text("too large for a link").wait_for()


def test_keeping_a_links_question_loses_none_of_ones_own(browser, address):
    from playwright.sync_api import expect

    with without_python(browser, address, permissions=["clipboard-read", "clipboard-write"]) as page:
        question = page.get_by_role("textbox", name="Question", exact=True)
        question.fill("This tab: d4")
        other = new_tab(page.context, address)
        other.get_by_role("textbox", name="Question", exact=True).fill("A closed tab: d6")
        other.close()
        page.goto(address + link_to({"screen": "odds", "odds": {"questions": [{"text": "Theirs: d8"}]}}, {}))
        press(page, "Keep a copy")
        page.get_by_text("Your own question is under").wait_for()
        expect(question).to_have_value("Theirs: d8")
        page.get_by_text("Earlier questions (2)").click()
        for text in ("This tab: d4", "A closed tab: d6", "Theirs: d8"):
            press(page, text)
            expect(question).to_have_value(text)
        press(page, "Forget This tab: d4")
        page.get_by_text("Earlier questions (1)").wait_for()

        press(page, "Share")
        press(page, "Copy link")
        page.get_by_text("Copied").wait_for()
        state, _ = held_by(page.evaluate("navigator.clipboard.readText()"))
        assert (state.keys(), state["odds"]["questions"][0]["text"]) == ({"screen", "odds"}, "Theirs: d8")


def test_a_bad_link_says_what_is_wrong(browser, address):
    good = link_to(SHOWING_HOUSE, RULES)
    faults = [
        (good[:-40], "damaged or cut off"),
        (link_to({}, {"a.yaml": bytes(20_000_000)}), "holds more than"),
        (good[:-9] + ("A" if good[-9] != "A" else "B") + good[-8:], "damaged or cut off"),
        (good.replace("#v1", "#v2"), "newer Dicewright"),
        (link_to(None, {}), "damaged or cut off"),
        (link_to({}, {"../a.yaml": b""}), "not safe"),
        ("#v1.", "damaged or cut off"),
        (link_to({}, {"run.exe": b""}), "not safe"),
    ]
    with without_python(browser, address) as page:
        for fragment, message in faults:
            page.goto(address + fragment)
            page.get_by_text(message).wait_for()
            assert page.url == address + (fragment if "newer" in message else "")
