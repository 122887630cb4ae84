"""The book's panels as a reader uses them. What they show is compared with `odds`, which takes another route."""

import json
from fractions import Fraction
from random import Random

import pytest

import dicewright
from dicewright.views.book import book

READ_ROWS = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
SHARE = "rules: {share: {params: {n: 0..3, more: 0..1}, result: 1d4 * 6 / n + more}}"


@pytest.fixture(scope="module", params=["tsoy-2d6", "tsoy-fudge"])
def edition(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.html"
    book(rules := dicewright.load(request.param), path)
    return path, rules


def panel_of(page, rule):
    return page.locator(f'.panel[aria-label$=" of {rule.replace("_", " ")}"]')


def settled(panel):
    panel.page.wait_for_selector(".panel[aria-busy]", state="detached")


def offered(panel):
    """Each control's values. The number of a named one stands first."""
    script = "all => all.map(select => [select.name, [...select.options].map(option => option.value)])"
    return dict(panel.locator("select").evaluate_all(script))


def choose(panel, **labels):
    for name, label in labels.items():
        panel.locator(f'select[name="{name}"]').select_option(str(label))
    settled(panel)


def call(rule, labels):
    def spelled(label):
        if label[0] in "-0123456789":
            return label.split(" (")[0]
        return {"yes": "true", "no": "false", "none": "none"}.get(label, json.dumps(label))

    return f"{rule}({', '.join(f'{name}={spelled(label)}' for name, label in labels.items())})"


def as_shown(value):
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def assert_near(text, chance):
    assert float(text.strip("<>%")) == pytest.approx(100 * chance, abs=0.1 if text[0] in "<>" else 0.0501)
    assert (text == "0%", text == "100%") == (chance == 0, chance == 1)


def field_of(table, odds):
    name = table.locator("caption").evaluate("caption => caption.firstChild.textContent")
    name = name.split(" by ")[0].strip().lower().replace(" ", "_")
    return {as_shown(value): chance for value, chance in (odds.field(name) if odds.fields else odds).items()}


def assert_charts(panel, odds):
    assert panel.locator(".chart").count()
    for chart in panel.locator(".chart").all():
        expected, left = field_of(chart, odds), 1
        rows = chart.locator("tbody tr").evaluate_all(READ_ROWS)
        bars = chart.locator("rect").evaluate_all("bars => bars.map(bar => parseFloat(bar.getAttribute('width')))")
        assert expected.keys() <= {row[0] for row in rows}
        for (outcome, _, chance, exact, *at_least), bar in zip(rows, bars, strict=True):
            right = expected.get(outcome, 0)
            assert_near(chance, right)
            assert Fraction(exact) == right if exact else right.denominator >= 10**7
            assert bar == pytest.approx(100 * right / max(expected.values()), abs=1)
            for text in at_least:
                assert_near(text, left)
            left -= right


def assert_overview(panel, rules, rule, labels):
    overview = panel.locator(".overview")
    (_, *columns), *rows = overview.locator("tr").evaluate_all(READ_ROWS)
    for first, *cells in rows:
        expected = field_of(overview, rules.odds(call(rule, labels | {next(iter(labels)): first})))
        for column, text in zip(columns, cells, strict=True):
            assert_near(text, expected.get(column, 0))


def test_all_of_a_panel_follows_its_controls(edition, opened):
    path, rules = edition
    random = Random(14)
    assert path.stat().st_size < 2_000_000
    with opened(path) as page:
        for rule in ("check", "opposed", "competitive", "chain"):
            panel = panel_of(page, rule)
            values = offered(panel)
            assert all(own == list("0123") for name, own in values.items() if name.endswith(("bonus", "penalty")))
            assert list(values) == [each.name for each in rules.find(f"rules.{rule}")[0].parameters]
            for _ in range(2):
                labels = {name: random.choice(own) for name, own in values.items()}
                choose(panel, **labels)
                assert_charts(panel, rules.odds(call(rule, labels)))
                assert_overview(panel, rules, rule, labels)
        assert page.evaluate("[...document.querySelectorAll('select')].every(select => select.labels.length)")


def test_damage_is_read_from_weapon_and_armor(edition, opened):
    path, rules = edition
    random = Random(14)
    with opened(path) as page:
        rule = "damage_by_size" if rules.name == "tsoy-2d6" else "damage"
        panel = panel_of(page, rule)
        values = offered(panel)
        assert "left out" not in panel.inner_text()
        assert values["weapon"] == [row["name"] for row in rules.find("tables.weapons")[0].rows]
        assert values["armor"] == [row["name"] for row in rules.find("tables.armors")[0].rows]
        for _ in range(5):
            labels = {name: random.choice(own) for name, own in values.items()}
            choose(panel, **labels)
            assert panel.locator(".result dd").inner_text() == str(rules.roll(call(rule, labels)).value)


def test_the_starting_case_shows_without_scripts(edition, opened):
    path, rules = edition
    with opened(path, scripts=False) as page:
        check = panel_of(page, "check")
        assert check.locator(".controls").is_hidden()
        assert "bonus is 0, penalty is 0" in check.locator(".setting").inner_text()
        assert_charts(check, rules.odds("check(2)"))
        assert_overview(check, rules, "check", {"skill": "2"})


@pytest.mark.parametrize("how", ["back", "reload", "back within the page"])
def test_controls_are_kept(ruleset, published, opened, how):
    path = published(SHARE)
    with opened(path) as page:
        share = panel_of(page, "share")
        if how == "back within the page":
            page.evaluate("location.hash = 'elsewhere'")
        choose(share, n=3, more=1)
        if how == "back":
            page.goto("about:blank")
        page.reload() if how == "reload" else page.go_back()
        share.locator(".setting", has_text="n is 3, more is 1").wait_for(state="attached")
        assert [select.input_value() for select in share.locator("select").all()] == ["3", "1"]
        assert_charts(share, ruleset(SHARE).odds("share(3, 1)"))


def test_a_printed_panel_names_its_setting(published, opened):
    with opened(published(SHARE)) as page:
        share = panel_of(page, "share")
        choose(share, more=1)
        assert share.locator(".controls").evaluate("controls => getComputedStyle(controls).position") == "static"
        page.emulate_media(media="print")
        assert share.locator(".controls").is_hidden() and "when more is 1" in share.inner_text()
        page.emulate_media(media="screen")


def test_values_for_which_a_rule_fails_say_so(ruleset, published, opened):
    with opened(published(SHARE)) as page:
        share = panel_of(page, "share")
        choose(share, n=0)
        assert "gives no answer here" in share.locator(".unsolved").inner_text()
        assert share.locator(".chart").is_hidden()
        choose(share, n=3)
        assert share.locator(".unsolved").is_hidden()
        assert_charts(share, ruleset(SHARE).odds("share(3, 1)"))


def test_markup_in_a_panel_stays_text(published, opened):
    text = "</script><!--<i id=live onclick=alert(1)>&amp;{{7}}é" + "w" * 15
    path = published(f"""
        tables: {{things: [plain, {json.dumps(text)}]}}
        rules:
          pick: {{params: {{thing: things}}, result: if 1d2 == 1 then thing else "<i id=live>"}}
          same: {{params: {{thing: things}}, result: thing}}
    """)
    with opened(path) as page:
        for rule in ("pick", "same"):
            choose(panel_of(page, rule), thing=text)
        assert [text, "", "50.0%"] in [row[:3] for row in page.locator(".chart tr").evaluate_all(READ_ROWS)]
        assert page.locator(".result dd").inner_text() == text
        assert page.locator("i, #live").count() == 0
