"""The book as a reader meets it."""

import json

from dicewright.views.book import book


def test_every_link_leads_somewhere(folder, opened):
    book("tsoy-fudge", path := folder / "book.html")
    with opened(path) as page:
        assert not page.evaluate("[...document.links].filter(a => !document.getElementById(a.hash.slice(1))).length")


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
