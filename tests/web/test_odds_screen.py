import re
from pathlib import Path
from xml.etree import ElementTree

from odds_calls import attempt, count_time
from page_calls import Page
from web_app import assert_accessible, go_to

LONG = "7d95"
# On any machine, this question is too long to answer at once, has its rough estimate, and is never solved.
NEVER_SOLVED = """([text, estimates]) => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    if (request.name !== "odds.answers.attempt" || !request.arguments.includes(text)) return post.call(this, request);
    const { effort, showing } = JSON.parse(request.arguments);
    const result = effort === "rough" ? estimates[showing.running] : { answer: null, problems: [], beyond: "time" };
    const answer = { type: "answer", outcome: JSON.stringify({ result }), written: [], compiled: [], bytes: 0 };
    const data = effort === "exact" ? { type: "report", data: "0.5" } : answer;
    setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })));
  };
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def row(page, *cells):
    return page.get_by_role("row", name=" ".join(cells), exact=True)


def saved(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return Path(download.value.path()).read_bytes()


def test_the_first_answer_needs_no_python(browser, address):
    from playwright.sync_api import expect

    with browser.new_context(service_workers="block") as context:
        context.add_init_script("window.Worker = class { postMessage() {} terminate() {} }")
        page = context.new_page()
        page.goto(address)
        expect(row(page, "18", "1.62%", "1.62%")).to_be_visible()  # 21 of the 1,296 falls
        expect(page.get_by_role("img", name="Chart: Odds of 4d6kh3")).to_contain_text("1.62%")
        box(page, "Question").fill("2d6")
        expect(page.get_by_text("Earlier answer. Getting ready…")).to_be_visible()


def test_typing_mending_comparing_and_saving(visit):
    from playwright.sync_api import expect

    with visit() as page:
        answer = page.get_by_role("region", name="Answer")
        box(page, "Question").fill("🎲 <b>Best: maxx(d4, d4)")
        expect(answer).to_contain_text("This is the earlier answer.")
        expect(button(page, "Save the table as CSV")).to_be_disabled()
        button(page, "Write max").click()
        expect(box(page, "Question")).to_have_value("🎲 <b>Best: max(d4, d4)")
        expect(row(page, "4", "43.75%", "43.75%")).to_be_visible()
        expect(answer).not_to_contain_text("earlier answer", ignore_case=True)

        button(page, "Compare").click()
        expect(box(page, "Question 2")).to_be_focused()
        page.keyboard.type("d4")
        button(page, "At least").click()
        button(page, "Fractions").click()
        expect(row(page, "3", "3/4", "1/2")).to_be_visible()
        assert "d4,3,1/4,1/2\n" in saved(page, "Save the table as CSV").decode()
        assert saved(page, "Save the chart as PNG").startswith(b"\x89PNG")
        drawing = saved(page, "Save the chart as SVG")
        texts = [each.text for each in ElementTree.fromstring(drawing).iterfind(".//{*}text")]
        assert {"Odds of 🎲 <b>Best and d4", "🎲 <b>Best", "d4", "chance of at least this"} <= set(texts)
        assert b"var(--odds" not in drawing

        box(page, "Question 1").fill(f"{'W' * 40}: d4")
        expect(answer).to_contain_text("Mean of WWW")
        assert_accessible(page)

        button(page, "A dice pool").click()
        button(page, "At most").click()  # which does not make the example a question of one's own
        button(page, "When to reroll").click()
        expect(row(page, "Reroll?", "true when first is 5 or less; otherwise false")).to_be_visible()
        button(page, "Roll").click()
        expect(page.get_by_role("region", name="The roll")).to_contain_text(re.compile(r"d10\s*\d+"))
        expect(page.get_by_role("group", name="Reroll?")).to_be_focused()
        page.get_by_text("Earlier questions (1)").click()
        assert_accessible(page)
        button(page, "yes").click()
        expect(page.get_by_role("region", name="The roll")).to_contain_text(re.compile(r"Reroll\? true\s*1d10.*Result"))
        button(page, "Back to my question").click()
        expect(box(page, "Question 2")).to_have_value("d4")

        button(page, "Remove question 1").click()
        box(page, "Question").fill("r = d8; r >= goal")
        button(page, "Try goal from 1 to 6").click()
        button(page, "Condition").click()
        box(page, "Condition").fill("r > 4")
        expect(row(page, "6", "3/4")).to_be_visible()

        button(page, "Advantage").click()
        box(page, "Question 1").fill('output d2! named "Coin"\noutput d4')
        button(page, "Compare these 2").click()
        expect(box(page, "Question 1")).to_have_value("Coin: d2!")
        expect(box(page, "Question 3")).to_have_value("Advantage: 2d20kh")
        button(page, "Limit explosions").click()
        expect(answer).to_contain_text("cut short is at most 12.50%")  # three twos in a row
        button(page, "Go deeper").click()
        expect(box(page, "Depth of explosions")).to_have_value("4")
        box(page, "Depth of explosions").fill("0")
        expect(answer).to_contain_text("cut short is at most 50.00%")


def test_controls_write_the_question_and_a_long_one_can_be_stopped(visit, monkeypatch):
    from playwright.sync_api import expect

    count_time(monkeypatch)
    estimates = {view or "null": attempt(Page(), LONG, effort="rough", running=view) for view in (None, "at most")}
    with visit() as page:
        answer = page.get_by_role("region", name="Answer")
        page.get_by_role("combobox", name="Rules", exact=True).select_option("tsoy-2d6")
        page.get_by_role("combobox", name="Rule", exact=True).select_option("check")
        button(page, "More skill").click(click_count=2)
        button(page, "More bonus").click()
        expect(box(page, "Question")).to_have_value("check(4, bonus=1)")
        button(page, "Less bonus").click()
        button(page, "Sweep skill").click()
        expect(box(page, "Question")).to_have_value("check(skill)")
        button(page, "success").click()
        expect(row(page, "2", "58.33%")).to_be_visible()  # 7 or more on two dice
        assert_accessible(page)
        button(page, "Sweep skill").click()
        expect(box(page, "Name in the sweep")).to_be_hidden()

        box(page, "Question").fill(" + 1")
        page.keyboard.press("Home")
        page.keyboard.type("🎲: chec")
        page.get_by_role("listbox", name="Names").get_by_role("option", name="check rule").wait_for()
        page.keyboard.press("ArrowDown")
        assert_accessible(page)
        page.keyboard.press("Enter")
        page.keyboard.type("(2).total")
        expect(box(page, "Question")).to_have_value("🎲: check(2).total + 1")

        page.evaluate(NEVER_SOLVED, [LONG, estimates])
        box(page, "Question").fill(LONG)
        expect(answer).to_contain_text("An estimate, while the exact odds are worked out")
        expect(answer.get_by_role("progressbar")).to_have_attribute("value", "0.5")
        go_to(page, "Table")
        go_to(page, "Odds")
        button(page, "Stop").click()
        expect(answer).to_contain_text("Stopped. This is an estimate.")
        button(page, "At most").click()
        expect(answer.get_by_role("columnheader", name="at most")).to_be_visible()
        expect(answer).to_contain_text("With 95% confidence")
        box(page, "Question").fill("d2")
        expect(row(page, "1", "50.00%", "50.00%")).to_be_visible()
        expect(answer).not_to_contain_text("estimate")
