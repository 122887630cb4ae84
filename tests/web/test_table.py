"""The Table screen in a browser."""

import re

from web_app import PHONE, assert_accessible, go_to

ODD = """
format: 1
sheet:
  fields: {luck: {type: number, default: 1/3}, bites: {type: list of dice, default: []}}
actions:
  ponder:
    params: {deeply: {type: bool, default_from: 1 < 2}}
    result: deeply
"""
# A play waits for the files' lock, so it is under way for just as long as the test likes.
HOLD_PLAYS = """() => {
  const request = navigator.locks.request.bind(navigator.locks);
  const gate = new Promise((open) => (window.releasePlays = open));
  navigator.locks.request = (name, ...rest) => gate.then(() => request(name, rest.at(-1)));
}"""


class Seat:
    """Someone at the table."""

    def __init__(self, page):
        go_to(page, "Table")
        self.page, self.screen = page, page.get_by_role("region", name="Table", exact=True)
        self.dialog = page.get_by_role("dialog").last
        self.party = page.get_by_role("region", name="Party")
        self.story = page.get_by_role("region", name="Story")
        self.plays = self.story.get_by_role("article")

    def button(self, name):
        return self.screen.get_by_role("button", name=name, exact=True)

    def answer(self, *names):
        for name in names:
            self.dialog.get_by_role("button", name=name, exact=True).click()

    def card(self, name):
        return self.party.get_by_role("button", name=re.compile(f"^{name}"))

    def type(self, line):
        self.screen.get_by_label("Type a play or dice").fill(line)
        self.page.keyboard.press("Enter")


def test_a_scene_is_played_on_a_phone(visit):
    from playwright.sync_api import expect

    with visit(viewport=PHONE) as page:
        seat = Seat(page)
        assert_accessible(page)
        page.get_by_role("button", name="Blades in the Dark").click()
        expect(seat.button("Actions")).to_be_enabled()

        page.get_by_role("switch", name="Real dice").check()
        seat.card("Moth").click()
        seat.answer("act", "Play")
        expect(seat.dialog.get_by_role("alert")).to_contain_text("Choose “action” first.")
        expect(seat.dialog.get_by_role("radio", name="Moth")).to_be_checked()
        seat.dialog.get_by_role("radio", name="Prowl").check()
        seat.dialog.get_by_text("More position").click()
        seat.dialog.get_by_role("switch", name="push").check()
        assert_accessible(page)
        seat.answer("Play")
        seat.dialog.get_by_label("Type the faces").fill("7 1 1")
        page.keyboard.press("Enter")
        expect(seat.dialog.get_by_role("alert")).to_contain_text("A d6 cannot show 7.")
        assert_accessible(page)
        seat.answer("2", "Take back a face", "1", "5", "3")
        expect(seat.plays).to_contain_text(["Moth does it, with a consequence."])
        expect(seat.plays).to_contain_text(["1 dropped, 5, 3,"])
        expect(seat.card("Moth")).to_contain_text("stress 2/9")
        expect(seat.card("Moth").locator(".changed")).to_have_text(["stress 2/9"])
        expect(seat.card("Moth")).to_be_focused()
        expect(page.get_by_role("status").filter(has_text="Moth: stress 0 to 2.")).to_have_count(1)

        seat.button("Again: act(Moth, Prowl, push=true)").click()
        seat.answer("6")
        page.mouse.click(180, 20)
        seat.answer("Close")
        expect(seat.story).to_contain_text("The play was stopped. Nothing changed.")
        seat.type("d6; Moth.stress = d4 + 4")
        seat.dialog.get_by_role("button", name="6").evaluate(
            "(face) => { face.click(); face.closest('dialog').close() }"
        )
        expect(seat.screen.get_by_label("Type a play or dice")).to_have_value("d6; Moth.stress = d4 + 4")
        seat.type("Moth.stress = choose([5, 7], ask='How bad?')")
        expect(seat.dialog.get_by_role("group")).to_contain_text("How bad?")
        seat.answer("7")
        expect(seat.card("Moth")).to_contain_text("stress 7/9")
        expect(seat.plays).to_have_count(2)

        seat.card("Moth").click()
        seat.answer("lead group action", "Play")
        expect(seat.dialog.get_by_role("alert")).to_contain_text("Give at least 1 for “team”.")
        seat.answer("Close")

        seat.type("tick Alarm")
        expect(seat.story.get_by_text("There is no clock called Alarm.", exact=True)).to_be_visible()

        seat.button("Undo").click()
        expect(seat.plays.last).to_contain_text(re.compile(r"Undid .* stress 7\s→\s2"))
        expect(seat.card("Moth")).to_contain_text("stress 2/9")
        seat.type("resist Mth Prowess")
        expect(seat.story).to_contain_text("Did you mean Moth?")
        expect(seat.screen.get_by_label("Type a play or dice")).to_have_value("resist Mth Prowess")
        assert_accessible(page)


def test_sheets_are_added_edited_and_removed(visit):
    from playwright.sync_api import expect

    with visit() as page:
        seat = Seat(page)
        page.get_by_role("button", name="Powered by the Apocalypse").click()
        seat.button("Add").click()
        seat.answer("More how many", "Add")
        expect(seat.card("Goblin")).to_have_count(2)

        seat.button("Sheet: Hild").click()
        seat.dialog.get_by_role("button", name="More XP").evaluate(
            "(more) => { more.click(); more.click(); more.click() }"
        )
        seat.dialog.get_by_role("textbox", name="level").fill("0")
        page.keyboard.press("Enter")
        expect(seat.dialog.get_by_role("alert")).to_contain_text("must be a whole number from 1 up, not 0")
        expect(seat.dialog.get_by_role("textbox", name="level")).to_have_value("1")
        seat.answer("Pike once more")
        expect(seat.dialog.get_by_role("button", name="Pike ×2")).to_be_visible()
        expect(page.locator(".table-change").last).to_contain_text("Pike, Pike")
        assert_accessible(page)
        seat.dialog.get_by_label("Notes").fill(notes := """<b>Pike's</b> "friend\"""")
        page.keyboard.press("Escape")
        expect(seat.card("Hild")).to_contain_text(notes)
        expect(seat.plays).to_contain_text(["XP 0 → 1", "XP 1 → 2", "XP 2 → 3", "Pike → (Pike, Pike)", "notes"])

        seat.button("Sheet: Goblin 1").click()
        seat.answer("Remove Goblin 1")
        expect(seat.card("Goblin")).to_have_count(1)
        expect(seat.party).to_be_focused()

        seat.button("pbta-party").click()
        seat.dialog.get_by_label("Rules", exact=True).select_option("fate")
        expect(seat.dialog).to_contain_text("does not fit those rules")
        seat.answer("Start empty")
        expect(seat.party).to_contain_text("Nobody is here yet")
        seat.button("Undo").click()
        expect(seat.story).to_contain_text("Nothing was undone.")
        seat.button("blades-game").click()
        seat.answer("pbta-party")
        expect(seat.card("Hild")).to_contain_text("XP 3")
        expect(seat.button("pbta-party")).to_be_focused()

        seat.card("Hild").press("Enter")
        seat.dialog.get_by_label("Find an action").fill("take forward")
        page.keyboard.press("Enter")
        expect(seat.button("Play")).to_be_focused()
        page.keyboard.down("Enter")
        expect(seat.plays.last).to_contain_text("forward 0 → 1")
        seat.button("Undo").focus()
        page.keyboard.down("Enter")  # still held
        page.keyboard.up("Enter")
        seat.button("Again: take_forward(Hild)").dblclick()
        seat.type("Hild.forward += 10")
        expect(seat.plays.last).to_contain_text("forward 2 → 12")

        seat.button("pbta-party").click()
        seat.answer("Edit the file")
        editor = page.get_by_role("textbox").filter(has_text="ruleset: pbta")
        editor.fill("format: 1\nruleset: pbta\ncharacters:\n  Hild: {bonded_with: [Pike]}\n")
        go_to(page, "Table")
        expect(seat.party.get_by_role("alert")).to_contain_text(re.compile("Nothing can be played.*Pike"))
        expect(seat.card("Hild")).to_be_visible()
        assert_accessible(page)
        seat.button("Open the file").click()

        editor.fill("format: 1\nruleset: odd.yaml\ncharacters:\n  Hild:\n")
        page.get_by_role("button", name="Files").click()
        odd = {"name": "odd.yaml", "mimeType": "text/yaml", "buffer": ODD.encode()}
        page.locator("input[type=file]").first.set_input_files(odd)
        expect(page.get_by_role("textbox").filter(has_text="ponder")).to_be_visible()
        page.keyboard.press("Escape")
        go_to(page, "Table")
        seat.button("Sheet: Hild").click()
        seat.answer("More luck", "Add to bites", "Add to bites", "Remove bites 2")
        expect(seat.dialog.get_by_role("group", name="bites")).to_be_focused()
        seat.answer("Close")
        expect(seat.plays.last).to_contain_text("bites (0, 0) → 0")
        expect(seat.card("Hild")).to_contain_text("luck 4/3 bites 0")
        seat.button("ponder").click()
        seat.dialog.get_by_text("More deeply").click()
        expect(seat.dialog.get_by_role("option", selected=True)).to_have_text("as usual")
        page.evaluate(HOLD_PLAYS)
        seat.answer("Play", "Stop", "Close")
        page.evaluate("releasePlays()")
        expect(seat.story).to_contain_text("The play was stopped.")
        seat.button("Undo").click()
        expect(seat.plays.last).to_contain_text("Undid Hild.bites")
