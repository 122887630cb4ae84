"""The Rules screen's editor, in a browser."""

from web_app import PHONE, assert_accessible, go_to


def text_of(page, name):
    return page.get_by_role("textbox", name=f"Text of {name}")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_house_rule_is_written_with_the_editors_help(visit):
    from playwright.sync_api import expect

    with visit() as page:
        keys = page.keyboard
        go_to(page, "Rules")
        bundled = text_of(page, "Powered")
        bundled.press("x")
        expect(page.get_by_text("An included game stays as it is").first).to_be_visible()
        button(page, "Start a house rule").click()
        page.get_by_role("dialog").get_by_label("Name").fill("Lucky")
        keys.press("Enter")

        own = text_of(page, "lucky.yaml")
        own.press("Control+a")
        keys.insert_text("format: 1\nextends: pbta\n# 🎲🎲\n")
        keys.type("rules:\nlucky:\nresult: chec")
        expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text("check(")
        keys.type("k(")
        expect(page.locator(".rules-tip mark")).to_contain_text("stat")
        keys.type("1).totl + d4")
        problems = page.get_by_role("list", name="Problems")
        problems.get_by_role("button", name="Line 6").filter(has_text="totl").click()
        expect(own).to_be_focused()
        assert page.evaluate("String(getSelection())") == "totl"
        assert_accessible(page)
        problems.get_by_role("button", name="Write total").click()
        expect(own).to_contain_text("    result: check(1).total + d4")
        expect(own.locator(".rules-dice")).to_have_text("d4")
        expect(page.get_by_text("The last problem is mended.")).to_have_count(1)

        keys.press("End")
        keys.press("ArrowLeft")
        keys.press("Control+i")
        expect(page.get_by_role("table", name="Odds of d4").get_by_role("row")).to_have_count(4)

        keys.press("Control+End")
        keys.insert_text("\nexamples:\n  low: {roll: lucky(), dice: [1, 1, 1], expect: 5}")
        expect(problems.get_by_role("button", name="Line 8")).to_be_visible()

        own.get_by_text("check", exact=True).click()
        keys.press("F12")
        expect(bundled).to_be_focused()
        button(page, "Back").click()
        expect(own).to_be_focused()

        own.get_by_text("lucky", exact=True).first.click()
        keys.press("F2")
        page.get_by_label("New name for lucky").fill("fortunate")
        keys.press("Enter")
        expect(own).to_contain_text("roll: fortunate()")
        button(page, "Undo").first.click()
        expect(own).to_contain_text("roll: lucky()")

        own.press("Escape")
        keys.press("Tab")
        expect(own).not_to_be_focused()

        page.set_viewport_size(PHONE)
        expect(own).to_be_hidden()
        button(page, "Text").click()
        button(page, "Contents").click()
        page.get_by_role("dialog").get_by_role("button", name="low").click()
        expect(own).to_be_focused()
