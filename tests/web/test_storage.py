"""Keeping work: through reloads, crashes, other tabs, failing storage, a stopped server and a new version."""

import os
import shutil
from contextlib import ExitStack, suppress

import pytest

from web_app import PATIENCE, assert_accessible, built_site, go_to, serving, visiting
from web_files import (
    NO_PYTHON,
    all_files,
    downloaded,
    files_dialog,
    new_tab,
    offer,
    open_files,
    press,
    unzipped,
    without_python,
)

GAME = {"party.yaml": "format: 1\r\n# é\r\n".encode("utf-16"), "party.yaml.history": b"{}\n"}
NOT_KEPT = "Your work is not being kept."
FAILURES = {
    "does not let": "IDBFactory.prototype.open = unless(IDBFactory.prototype.open, () => fail('SecurityError'))",
    "is full": "IDBObjectStore.prototype.put = unless(IDBObjectStore.prototype.put, () => fail('QuotaExceededError'))",
    "not answering": """IDBFactory.prototype.open = unless(
        IDBFactory.prototype.open, () => Object.setPrototypeOf(new EventTarget(), IDBOpenDBRequest.prototype))""",
}
UNTIL_MENDED = """const fail = (name) => { throw new DOMException("", name); };
const unless = (real, broken) => function (...given) { return window.mended ? real.apply(this, given) : broken(); };"""
HOLD_THE_LOCK = """new Promise((held) => navigator.locks.request(
    `dicewright ${location.pathname} `, () => new Promise((release) => held(void (window.release = release)))))"""
INSTALLED = """(patience) => new Promise((done, fail) => {
    navigator.serviceWorker.ready.then(() => done());
    setTimeout(fail, patience);
})"""
PLAIN_HTTP = "delete Navigator.prototype.locks; delete Navigator.prototype.serviceWorker;"


def listed(page, path):
    return files_dialog(page).get_by_role("button", name=f"Download {path}", exact=True)


def test_work_outlasts_a_reload_and_a_crash_and_is_seen_by_other_tabs_but_not_other_sites(browser, address):
    from playwright.sync_api import Error, expect

    with without_python(browser, address) as page:
        other = new_tab(page.context, address)
        open_files(page, GAME)
        listed(other, "party.yaml").wait_for()
        other.close()
        expect(page).to_have_title("Rules · Dicewright")
        page.reload()
        expect(page).to_have_title("Rules · Dicewright")
        open_files(page, {"later.yaml": b"1"})
        with page.expect_event("crash"), suppress(Error):
            page.goto("chrome://crash")
        page = new_tab(page.context, address)
        assert all_files(page) == GAME | {"later.yaml": b"1"}

        page.route("**/neighbour/**", lambda route: route.continue_(url=route.request.url.replace("neighbour/", "")))
        page.goto(f"{address}neighbour/")
        open_files(page, {"theirs.yaml": b"2"})
        assert all_files(page) == {"theirs.yaml": b"2"}


@pytest.mark.parametrize("cause", FAILURES)
def test_failing_storage_is_told_of_and_recovered_from(browser, address, cause):
    from playwright.sync_api import expect

    with without_python(browser, address, UNTIL_MENDED + FAILURES[cause]) as page:
        open_files(page, GAME)
        expect(page.get_by_text(NOT_KEPT)).to_contain_text(cause)
        assert unzipped(downloaded(page, "Download my files")) == GAME
        with page.expect_event("dialog") as warning:
            page.close(run_before_unload=True)
        warning.value.dismiss()
        page.context.add_init_script("window.mended = true")
        page.evaluate("window.mended = true")
        expect(page.get_by_text(NOT_KEPT)).to_be_hidden()
        other = new_tab(page.context, address)
        assert all_files(other) == GAME


def test_tabs_that_change_one_file_at_once_keep_both_versions_even_without_locks(browser, address):
    with without_python(browser, address, PLAIN_HTTP + UNTIL_MENDED + FAILURES["is full"]) as late:
        early = new_tab(late.context, address)
        early.evaluate("window.mended = true")
        open_files(late, GAME)
        open_files(early, {"party.yaml": b"early"})
        late.evaluate("window.mended = true")
        late.get_by_text("this tab's version is now party-2.yaml").wait_for()
        listed(early, "party-2.yaml").wait_for()
        listed(late, "party.yaml").wait_for()
        copy = {path.replace("party", "party-2"): data for path, data in GAME.items()}
        assert all_files(early) == all_files(late) == {"party.yaml": b"early", **copy}


def test_plays_in_two_tabs_at_once_both_count(visit, address):
    from playwright.sync_api import expect

    with visit() as first:
        open_files(first, {"crew.yaml": b"format: 1\nruleset: blades\ncharacters:\n  Wren: {stress: 0}\n"})
        expect(first).to_have_title("Table · Dicewright")
        tabs = [first, new_tab(first.context, address)]
        for tab, stress in zip(tabs, (1, 2), strict=True):
            tab.get_by_role("textbox", name="Type a play or dice").fill(f"Wren.stress += {stress}")
        first.evaluate(HOLD_THE_LOCK)
        for tab in tabs:
            press(tab, "Play the line")
        first.evaluate("release()")
        for tab in tabs:
            expect(tab.get_by_role("region", name="Story").get_by_role("article")).to_have_count(2)
        files = all_files(first)
        assert files.keys() == {"crew.yaml", "crew.yaml.history"}
        assert b"stress: 3" in files["crew.yaml"]


def test_what_a_closing_page_could_not_store_is_stored_by_the_next(browser, address):
    with without_python(browser, address, UNTIL_MENDED + FAILURES["is full"]) as page:
        open_files(page, GAME)
        page.context.add_init_script("window.mended = true")
        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        assert all_files(page) == GAME


def test_a_file_is_never_overwritten_or_deleted_without_a_way_back(browser, address):
    with without_python(browser, address) as page:
        open_files(page, GAME)
        offer(page, {"party.yaml": b"theirs"})
        page.get_by_text("You already have a different party.yaml").wait_for()
        press(page, "Replace mine")
        page.get_by_role("dialog").wait_for(state="detached")
        assert all_files(page) == {"party.yaml": b"theirs"}
        press(files_dialog(page), "Delete party.yaml")
        press(page, "Undo")
        page.get_by_text("Brought back party.yaml").wait_for()
        page.reload()
        files_dialog(page).get_by_text("Deleted or replaced (1)").click()
        assert_accessible(page)
        press(page, "Bring back")
        page.get_by_text("Brought back party-2.yaml").wait_for()
        copy = {path.replace("party", "party-2"): data for path, data in GAME.items()}
        assert all_files(page) == {"party.yaml": b"theirs", **copy}


def test_only_the_last_few_small_files_that_were_deleted_are_stored(browser, address):
    from playwright.sync_api import expect

    files = {f"{number}.yaml": b"1" for number in range(11)} | {"large.csv": b"1\n" * 500_001}
    with without_python(browser, address) as page:
        open_files(page, files)
        for path in files:
            press(files_dialog(page), f"Delete {path}")
            page.get_by_text(f"Deleted {path}.").wait_for()
        page.get_by_text("Deleted or replaced (11)").wait_for()
        page.reload()
        files_dialog(page).get_by_text("Deleted or replaced (10)").click()
        names = [f"{number}.yamlBring back" for number in range(10, 0, -1)]
        expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(names)
        press(page, "Delete these for good…")
        press(page, "Yes, delete")
        expect(page.get_by_text("Deleted or replaced")).to_be_hidden()


@pytest.mark.usefixtures("address")
def test_the_site_works_offline_and_a_new_version_waits_for_a_reload(browser, tmp_path):
    site = shutil.copytree(built_site(), tmp_path / "site")
    version = "document.querySelector('meta[name=version]').content"
    with ExitStack() as server, visiting(browser, address := server.enter_context(serving(site))) as page:
        page.evaluate(INSTALLED, PATIENCE)
        old = page.evaluate(version)
        script = page.evaluate("document.querySelector('script').src").rpartition("/")[2]
        other = page.context.new_page()
        other.add_init_script(NO_PYTHON)
        other.goto(address)

        (site / "assets" / script).rename(site / "assets/main-NEW.js")
        for file in (site / "index.html", site / "service-worker.js"):
            file.write_text(file.read_text().replace(old, "new-version").replace(script, "main-NEW.js"))
            os.utime(file, (later := file.stat().st_mtime + 10, later))
        page.evaluate("navigator.serviceWorker.ready.then((registration) => void registration.update())")
        page.get_by_text("A new version of Dicewright is ready.").wait_for()
        assert page.evaluate(version) == old

        server.close()
        with page.expect_navigation():
            press(page, "Reload")
        assert page.evaluate(version) == "new-version"
        assert other.evaluate("(path) => fetch(path).then((response) => response.ok)", f"assets/{script}")
        open_files(page, {"house.yaml": b"format: 1\nextends: blades\n"})
        page.get_by_role("textbox").get_by_text("blades").first.wait_for()
        go_to(page, "Odds")
        page.get_by_role("textbox", name="Question").fill("3d6 + 100")
        page.get_by_role("region", name="Answer").get_by_text("110.5").first.wait_for()
