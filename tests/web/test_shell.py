from web_app import assert_accessible, go_to


def test_each_screen_has_its_title_and_the_theme_can_be_changed(visit):
    from playwright.sync_api import expect

    with visit(color_scheme="light") as page:
        for screen in ("Table", "Rules", "Odds"):
            go_to(page, screen)
            expect(page).to_have_title(f"{screen} · Dicewright")
        assert_accessible(page)
        page.get_by_role("button", name="About").click()
        expect(page.get_by_role("dialog")).to_contain_text("Clinton R. Nixon")
        assert page.request.get(page.get_by_role("dialog").get_by_role("link").evaluate("link => link.href")).ok
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Use dark colours").click()
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
