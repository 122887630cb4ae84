"""The grids and the book, in a browser."""

from contextlib import contextmanager

from web_app import assert_accessible, go_to
from web_files import all_files, link_to, new_tab, press

# A call whose name is `held` does not reach its worker until `release()`. Meanwhile no watchdog ticks.
HOLDING = """{
  const post = Worker.prototype.postMessage;
  const repeat = setInterval;
  window.withheld = [];
  window.setInterval = (tick, pause) => repeat(() => withheld.length || tick(), pause);
  Worker.prototype.postMessage = function (request) {
    if (request.name === window.held) withheld.push(() => post.call(this, request));
    else post.call(this, request);
  };
  window.release = () => { window.held = null; for (const send of withheld.splice(0)) send(); };
}"""
CHANGE, READING = "tuning.changing.change", "tuning.showing.read"


@contextmanager
def holding(page, call):
    page.evaluate("(name) => { window.held = name; }", call)
    yield
    page.evaluate("release()")


def wait_until_held(page):
    page.wait_for_function("() => withheld.length > 0")


def open_rules(page, name):
    go_to(page, "Rules")
    page.locator(".rules-bar select").select_option(name)


def test_changes_to_a_bundled_game_make_a_house_rule_and_show_their_odds(visit):
    from playwright.sync_api import expect

    with visit(script=HOLDING) as page:

        def cell(label):
            return page.get_by_role("textbox", name=label, exact=True)

        open_rules(page, "pbta")
        with holding(page, CHANGE):
            cell("Weak Hit, range").fill("6-9")
            page.keyboard.press("Enter")
            expect(cell("Strong Hit, range")).to_be_focused()
            page.keyboard.type("11+")
            page.keyboard.press("Enter")
        expect(cell("Weak Hit, range")).to_have_value("6-10")
        expect(cell("Miss, range")).to_have_value("5 or below")
        expect(page.locator(".rules-bar select")).to_have_value("pbta-house-rule.yaml")
        effects = page.get_by_role("region", name="What it does to the odds")
        expect(effects).to_contain_text("41.7% → 27.8%")  # 6 or less on 2d6, and 5 or less

        cell("Miss, range").fill("10 or below")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert").filter(has_text="Not changed")).to_contain_text('no totals for "Weak Hit"')
        expect(cell("Miss, range")).to_have_value("5 or below")
        page.keyboard.type("most")
        page.keyboard.press("Enter")
        refusals = page.get_by_role("alert").filter(has_text="Not changed")
        expect(refusals).to_have_count(2)
        assert_accessible(page)
        refusals.first.get_by_role("button", name="Dismiss").click()
        expect(refusals).to_contain_text('"most" is not a range')

        page.get_by_role("button", name="Put back Weak Hit, range, which was 7-9").click()
        expect(cell("Strong Hit, range")).to_have_value("10+")
        expect(effects).to_be_hidden()
        page.get_by_role("button", name="Undo the last change in the grids").click()
        expect(cell("Strong Hit, range")).to_have_value("11+")

        page.get_by_role("button", name="New table").click()
        dialog = page.get_by_role("dialog")
        dialog.get_by_label("Name").fill("weather")
        dialog.get_by_label("Rows").fill("d6\tSky\n1-4\tSun\n5-6\t<b>Rain</b>")
        dialog.get_by_role("button", name="Make the table").click()
        expect(cell("row 2, result")).to_have_value("<b>Rain</b>")

        text = page.get_by_role("textbox", name="Text of")
        with holding(page, CHANGE):
            cell("row 1, result").fill("Hail")
            text.click()
            wait_until_held(page)
            page.keyboard.press("Control+End")
            page.keyboard.insert_text("# typed meanwhile")
        expect(text).to_contain_text("1-4: Hail")
        expect(text).to_contain_text("# typed meanwhile")

        weather = "format: 1\nrandom_tables:\n  weather: [Sun, Fog, Snow]"
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(weather)
        expect(cell("row 2, result")).to_have_value("Fog")
        with holding(page, READING):  # of the text, in which the second row is another
            page.keyboard.press("Control+a")
            page.keyboard.insert_text(weather.replace("Sun", "Hail, Sun"))
            expect(text).to_contain_text("Hail, Sun")
            page.get_by_role("button", name="Remove row 2").click()
        expect(refusals).to_contain_text("These rows had changed")
        expect(text).to_contain_text("[Hail, Sun, Fog, Snow]")

        text.press("Control+End")
        page.keyboard.insert_text("\n[")
        expect(page.get_by_text("These are the grids from before it")).to_be_visible()
        expect(cell("row 1, result")).to_be_disabled()

        open_rules(page, "fate")
        open_rules(page, "pbta-house-rule.yaml")
        expect(page.get_by_text("Mend it to see the grids")).to_be_visible()
        expect(effects).to_be_hidden()


def test_changes_that_are_being_checked_hold_nothing_up_and_land_once_after_a_reload(visit, address):
    from playwright.sync_api import expect

    with visit(script=HOLDING) as page:
        open_rules(page, "pbta")
        page.evaluate("(name) => { window.held = name; }", CHANGE)
        for label, typed in (("Weak Hit", "6-9"), ("Miss", "most"), ("Strong Hit", "11+")):
            page.get_by_role("textbox", name=f"{label}, range").fill(typed)
            page.keyboard.press("Enter")
        wait_until_held(page)
        go_to(page, "Odds")
        page.get_by_role("textbox", name="Question").fill("3d6 + 100")
        page.get_by_role("region", name="Answer").get_by_text("110.5").first.wait_for()

        page.context.add_init_script(f"window.held = '{CHANGE}'")
        page.reload()
        wait_until_held(page)
        other = new_tab(page.context, address)  # it takes up the same changes, and is first
        wait_until_held(other)
        other.evaluate("release()")
        other.get_by_text('was not made. "most" is not a range').wait_for()
        go_to(other, "Rules")
        expect(other.get_by_role("textbox", name="Weak Hit, range")).to_have_value("6-10")
        other.close()

        page.evaluate("release()")
        open_rules(page, "pbta-house-rule.yaml")
        page.get_by_role("textbox", name="Strong Hit, range").fill("12+")  # it waits for the three
        page.keyboard.press("Enter")
        expect(page.get_by_role("textbox", name="Weak Hit, range")).to_have_value("6-11")
        assert all_files(page).keys() == {"pbta-house-rule.yaml"}


def test_the_book_can_be_read_and_saved_and_its_panels_work(visit):
    from playwright.sync_api import expect

    with visit() as page:
        open_rules(page, "pbta")
        page.get_by_role("textbox", name="Weak Hit, range").fill("7-11")  # the click ends the typing
        page.get_by_role("button", name="Book", exact=True).click()
        book = page.frame_locator("iframe")
        expect(book.locator("table").first).to_contain_text("41.7% → 55.6%")  # 7 to 9 on 2d6, and 7 to 11
        panel = book.locator(".panel").filter(has=book.locator("select")).first
        before = panel.inner_text()
        panel.locator("select").first.select_option(index=0)
        expect(panel).not_to_have_text(before, use_inner_text=True)
        book.get_by_role("link", name="Monsters").first.click()
        expect(book.get_by_role("heading", name="Monsters").first).to_be_in_viewport()
        with page.expect_download() as saving:
            page.get_by_role("dialog").get_by_role("button", name="Download").click()
        assert 'class="panel' in saving.value.path().read_text("utf-8")
        with page.context.expect_page() as opening:
            page.get_by_role("button", name="Open in a tab").click()
        expect(opening.value.get_by_role("heading", name="What this house rule changes")).to_be_visible()


def test_a_link_s_rules_can_be_changed_and_their_book_gains_settings(visit):
    from playwright.sync_api import expect

    rule = "toss: {params: {a: 1..20, b: 1..20, c: 1..20}, result: d6 + a > b * c + edge}"
    files = {"wide.yaml": f"format: 1\noptions: {{edge: {{type: 0..3, default: 1}}}}\nrules:\n  {rule}\n".encode()}
    with visit(link_to({"screen": "rules", "rules": "wide.yaml"}, files)) as page:
        page.get_by_role("textbox", name="Edge", exact=True).fill("2")
        page.keyboard.press("Enter")
        expect(page.get_by_role("textbox", name="Text of")).to_contain_text("default: 2")
        press(page, "Book")
        book = page.frame_locator("iframe").locator("body")
        expect(book).to_contain_text("are left out")
        press(page, "Show all the odds")
        expect(book).not_to_contain_text("are left out")
