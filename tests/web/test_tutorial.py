"""The tutorial's path through the web app. Its figures are counted on two dice: 10 and 15 of 36 reach 9 and 8."""

from web_app import ROOT, go_to

PATH = (ROOT / "docs/tutorial.md").read_text("utf-8").partition("## In a browser")[2].partition("\n## ")[0]


def told(text):
    assert text in PATH
    return text


def test_the_tutorial_can_be_followed(visit):
    from playwright.sync_api import expect

    with visit() as page:
        answer = page.get_by_role("region", name="Answer")
        page.get_by_role("textbox", name="Question", exact=True).fill(told("2d6 + 3"))
        expect(answer.get_by_role("row", name=f"10 {told('16.67%')}")).to_be_visible()
        page.get_by_role("combobox", name="Rules", exact=True).select_option("tsoy-2d6")
        page.get_by_role("textbox", name="Question", exact=True).fill(told("check(0)"))
        expect(answer.get_by_role("row", name=f"Failure {told('72.22%')}")).to_be_visible()

        go_to(page, "Rules")
        page.get_by_role("combobox", name="Open file").select_option("tsoy-2d6")
        page.get_by_role("textbox", name="Failure, range", exact=True).fill(told("7 or below"))
        page.keyboard.press("Enter")
        expect(page.get_by_role("region", name="What it does to the odds")).to_contain_text(told("27.8% → 41.7%"))
        expect(page.get_by_role("textbox", name="Mediocre, range", exact=True)).to_have_value(told("8-11"))

        go_to(page, "Table")
        page.get_by_role("button", name=told("2003 edition")).click()
        page.get_by_role("button", name=told("tsoy-2d6-party")).click()
        dialog = page.get_by_role("dialog")
        dialog.get_by_role("combobox", name="Rules", exact=True).select_option(told("tsoy-2d6-house-rule.yaml"))
        expect(dialog.get_by_role("combobox", name="Rules", exact=True)).to_have_value("tsoy-2d6-house-rule.yaml")
        page.keyboard.press("Escape")
        page.get_by_placeholder("A play").fill(told("attack Ana Bram"))
        page.keyboard.press("Enter")
        story = page.get_by_role("region", name="Table")
        expect(story).to_contain_text("Ana, Melee 4")
        expect(page.get_by_role("button", name=told("Undo"))).to_be_enabled()
