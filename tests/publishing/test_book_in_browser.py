"""The book as a reader meets it."""

import json
import os
import re

import pytest

from dicewright.views.book import book

PRINTED_WIDTH = 657  # of an A4 page inside its margins, in CSS pixels

# A word that is broken in the middle stands on two lines.
BROKEN_WORDS = """() => {
  const [walker, range, broken] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range(), []];
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.checkVisibility()) continue;
    for (const word of walker.currentNode.data.matchAll(/[A-Za-z0-9]{2,}/g)) {
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""
UNFOLD = "document.querySelectorAll('details').forEach((fold) => { fold.open = true; })"


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    """The path of a ruleset's book, which is made once."""
    folder = tmp_path_factory.mktemp("books")

    def made(ruleset):
        path = folder / f"{ruleset}.html"
        if not path.exists():
            book(ruleset, path)
        return path

    return made


@pytest.fixture(params=["tsoy-2d6", "tsoy-fudge"])
def edition(request, books):
    return books(request.param)


@pytest.fixture
def axe():
    if not os.environ.get("CI"):
        pytest.importorskip("axe_playwright_python", reason="accessibility is not checked: pip install '.[dev]'")
    from axe_playwright_python.sync_playwright import Axe

    return Axe()


def search(page, text):
    page.get_by_label("Search the rules").fill(text)
    return page.locator("#found li")


def test_every_link_leads_somewhere(edition, opened):
    with opened(edition) as page:
        assert not page.evaluate("[...document.links].filter(a => !document.getElementById(a.hash.slice(1))).length")


def test_a_player_finds_what_refreshes_vigor(edition, opened):
    with opened(edition) as page:
        first = search(page, "What refreshes Vigor?").first
        assert "Vigor" in first.locator("span").inner_text()
        page.keyboard.press("Enter")
        assert re.search("meal|exert", page.locator(":target .doc").first.inner_text())
        page.go_back()
        assert page.get_by_label("Search the rules").input_value() == "What refreshes Vigor?" and first.is_visible()


def test_a_pool_leads_to_what_refreshes_it(edition, opened):
    with opened(edition, scripts=False) as page:
        page.locator("#tables-pools li", has_text="Vigor:").get_by_role("link", name="refresh").click()
        assert re.search("meal|exert", page.locator(":target .doc").first.inner_text())


SMALL = """
    tables: {gear: {Épée: {harm: 2}, club: {harm: 1}}}
    rules:
      armor: {doc: It stops blows., result: inner()}
      wound: {doc: Armor lessens it., result: 2}
      inner: {helper: true, doc: A secret sum., result: 1}
"""


@pytest.mark.parametrize(
    ("typed", "titles"),
    [
        ("armour", ["Armor", "Wound"]),
        ("ARM less", ["Wound"]),
        ("epee", ["Gear"]),
        ("how do I stop a blow", ["Armor"]),
        ("secret", []),
        ("<b>(.*", ["Armor"]),  # only its letter counts, as the start of "blows"
    ],
)
def test_search_finds_every_word_and_puts_titles_first(published, opened, typed, titles):
    with opened(published(SMALL)) as page:
        assert search(page, typed).locator("a").all_inner_texts() == titles
        assert page.locator("#count").inner_text() == f"{len(titles) or 'Nothing'} found."
        assert search(page, "").count() == 0


def test_the_keyboard_reaches_the_steps_and_a_helper(published, opened):
    with opened(published(SMALL)) as page:
        page.keyboard.press("Tab")
        page.keyboard.type("armor\n")
        steps = page.locator("#rules-armor .steps")
        assert steps.is_hidden() and page.locator("#rules-inner").is_hidden()
        for key in ("Tab", "Enter", "Tab", "Enter"):
            page.keyboard.press(key)
        page.locator("#rules-inner").wait_for()
        assert steps.is_visible() and "The result is 1." in page.locator(":target").inner_text()


def test_it_reads_without_scripts(published, opened):
    with opened(published(SMALL), scripts=False) as page:
        assert page.locator("#search").is_hidden()
        page.locator("#rules-wound .exactly summary").click()
        assert "The result is 2." in page.locator("#rules-wound").inner_text()


def test_on_a_phone_nothing_covers_the_way_back_or_breaks_a_word(edition, opened):
    with opened(edition) as page:
        page.evaluate(UNFOLD)  # `opened` checks that nothing is wider than the phone
        assert page.evaluate(BROKEN_WORDS) == []
        page.locator("#rules-check select").first.evaluate("menu => menu.scrollIntoView(false)")
        page.locator(".back").click()
        assert page.get_by_label("Search the rules").bounding_box()["y"] < 200


def test_an_edition_prints_in_about_fifteen_pages(edition, opened):
    with opened(edition) as page:
        assert 10 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) <= 18
        phone = page.viewport_size
        page.set_viewport_size({"width": PRINTED_WIDTH, "height": 1_000})
        page.emulate_media(media="print")
        assert page.evaluate("document.documentElement.scrollWidth") <= PRINTED_WIDTH  # or the page would be shrunk
        assert page.evaluate(BROKEN_WORDS) == []
        assert page.locator("#search").is_hidden() and page.locator("#rules-check .example").is_visible()
        page.emulate_media(media="screen")
        page.set_viewport_size(phone)


def assert_accessible(page, axe):
    page.evaluate(UNFOLD)
    assert search(page, "roll").count()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        # With `preload`, axe would fetch the style sheets again, which the page forbids.
        results = axe.run(page, options={"resultTypes": ["violations"], "preload": False})
        assert not results.violations_count, results.generate_report()[:4_000]


def test_a_bundled_game_is_accessible(books, opened, axe):
    with opened(books("pbta")) as page:
        assert_accessible(page, axe)


def test_a_house_rule_is_accessible(ruleset, published, opened, axe):
    rules = "rules: {move: {doc: A roll., params: {skill: 0..3}, result: grade(2d6 + skill).name}}"
    ruleset(f"ladders: {{grade: {{Miss: 6 or below, Hit: 7+}}}}\n{rules}", "base")
    with opened(published("extends: base.yaml\nladders: {grade: {Miss: 5 or below, Hit: 6+}}")) as page:
        assert_accessible(page, axe)


def test_markup_in_a_ruleset_stays_text(ruleset, published, opened):
    text = "</script></title><!--<i id=live onclick=alert(1)>&amp;{{7}}" + "w" * 15
    quoted, other = json.dumps(text), json.dumps(text + "2")
    ruleset("tables: {old: {a: 1}}", "base")
    path = published(f"""
        extends: base.yaml
        title: {quoted}
        credit: {quoted}
        doc: "`<i id=live>` \\e[31m {"long" * 50}"
        options: {{motto: {{type: text, default: {quoted}, doc: {quoted}}}}}
        tables: {{things: {{{quoted}: {{{quoted}: {quoted}}}, {other}: {{{quoted}: b}}}}}}
        rules:
          pick:
            source: {quoted}
            params: {{thing: things}}
            result: if 1d2[<i id=live>] == 1 then thing else "<i id=live>"
        sheet: {{always: {{{quoted}: "true"}}}}
        actions: {{shout: {{do: [{{say: {quoted}, doc: {quoted}}}]}}}}
    """)
    with opened(path) as page:
        assert page.title() == page.locator("h1").inner_text() == text
        assert page.locator("i, #live").count() == 0
    assert "\x1b" not in path.read_text(encoding="utf-8")
