"""The built extension in code-server, which is VS Code in a browser. It is slow to start, so all is one sitting."""

from real_editors import HOUSE_RULE, ODDS_OF_TEN, PROGRAMS, code_server, opened_window, write_settings

MESSAGE = ".notification-list-item"


def test_from_a_missing_program_to_a_finished_house_rule(browser, house_rule, tmp_path):
    foreign = house_rule.with_name("report.yaml")
    foreign.write_text("format: html\nrules: [short]\n")
    write_settings(tmp_path / "home", {})
    with code_server(tmp_path / "home") as address, opened_window(browser, address, foreign) as window:
        a_foreign_file_draws_no_message(window)
        window.sees(".explorer-item", house_rule.name).dblclick()
        the_missing_program_is_reported_and_then_found(window, house_rule.parent)
        window.sees(".view-line", HOUSE_RULE.splitlines()[1]).click()
        a_typed_mistake_is_shown_and_mended(window)
        a_hover_has_odds(window)
        suggestions_come_unasked_inside_a_string(window)


def a_foreign_file_draws_no_message(window):
    window.run("Developer: Show Running Extensions")
    window.sees(".runtime-extensions-editor .extension", "Dicewright")
    window.run("Notifications: Show Notifications")
    window.sees(".notifications-center")
    assert window.page.locator(MESSAGE).filter(has_text="dicewright").count() == 0
    window.keys.press("Escape")


def the_missing_program_is_reported_and_then_found(window, folder):
    message = window.sees(MESSAGE, "The dicewright program was not found")
    assert "pipx install ." in message.inner_text()
    message.get_by_role("button", name="Set the path").click()
    setting = window.sees(".setting-item-contents[data-key='dicewright.command'] input")
    setting.fill("tools/dicewright")
    message = window.sees(MESSAGE, 'There is no program at "tools/dicewright"')

    window.sees(".modal-editor-part").get_by_role("button", name="Close").click()
    (folder / "tools").mkdir()
    (folder / "tools/dicewright").symlink_to(PROGRAMS / "dicewright")
    message.get_by_role("button", name="Try again").click()


def a_typed_mistake_is_shown_and_mended(window):
    window.go_to(7, 25)
    window.keys.type(" + chek(1)")
    window.sees(".view-line", "check(3) + 1 + chek(1)")
    window.go_to(7, 29)
    window.sees(".squiggly-error")
    window.sees(".lightBulbWidget, .codicon-gutter-lightbulb, .codicon-gutter-lightbulb-auto-fix")
    window.keys.press("Control+.")
    window.sees(".action-widget .monaco-list-row.focused", "Write check")
    window.keys.press("Enter")
    window.sees(".view-line", "check(3) + 1 + check(1)")
    window.sees_no(".squiggly-error")


def a_hover_has_odds(window):
    window.go_to(7, 14)
    assert "Two dice and a skill." in window.hover(ODDS_OF_TEN).inner_text()
    window.keys.press("Escape")


def suggestions_come_unasked_inside_a_string(window):
    window.go_to(7, 36)
    window.keys.type(" + che")
    window.sees(".suggest-widget .monaco-list-row.focused", "check")
    window.keys.press("Tab")
    window.sees(".view-line", "check(1) + check")
