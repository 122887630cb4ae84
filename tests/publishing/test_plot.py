import subprocess
import sys
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import dicewright
from dicewright import odds, sweep
from dicewright.views.plot import plot
from dicewright.views.plot.layout import lay_out

GAME = """
    ladders:
      grade: {Poor: {range: 3 or below, level: 0}, Fair: {range: 4-6, level: 1}, Best: {range: 7+, level: 2}}
    rules:
      move:
        params: {n: int}
        let: {total: 1dSIDES + n}
        result: {total: total, level: grade(total).level, name: grade(total).name, fixed: 1}
"""


@pytest.fixture
def games(ruleset):
    return [ruleset(GAME.replace("SIDES", sides), f"d{sides}") for sides in "26"]


def drawn(distributions, **more):
    """The texts in the picture."""
    plot(distributions, "odds.svg", **more)
    return [node.text for node in ElementTree.parse("odds.svg").iterfind(".//{*}text")]


def test_one_distribution(folder):
    assert {"Odds of 2d6", "result", "chance", "16.7%", "2.8%", "mean 7.00"} <= set(drawn(odds("2d6")))
    first = (folder / "odds.svg").read_bytes()
    plot(odds("2d6"), "odds.svg")
    assert (folder / "odds.svg").read_bytes() == first


def test_records_are_split_by_field_and_rulesets_are_overlaid(games):
    texts = drawn(game.odds("move(1)") for game in games)
    assert {"Odds of move(1) in d2 and d6", "name", "total", "d2", "d6", "33.3%"} <= set(texts)
    assert "Fields not shown: level and fixed." in texts


def test_rungs_are_stacked_in_ladder_order(games):
    distributions = games[0].sweep("move(n).name", {"n": [6, 0, 3]})
    (panel,) = lay_out(distributions, None).panels
    assert (panel.kind, panel.across.ticks) == ("stacks", ["0", "3", "6"])
    assert [series[:2] for series in panel.series] == [("Poor", [1, 0, 0]), ("Fair", [0, 1, 0]), ("Best", [0, 0, 1])]
    assert {"Poor", "Best", "n"} <= set(drawn(distributions))


@pytest.mark.parametrize(("last", "kind"), [(2, "lines"), (9, "grid")])
def test_two_sweeps(folder, last, kind):
    distributions = sweep("1d20 + b > a", {"b": range(last + 1), "a": range(9, 20)})
    (panel,) = lay_out(distributions, None).panels
    assert panel.kind == kind
    assert panel.series[2][:2] == ("b = 2", [Fraction(22 - a, 20) for a in range(9, 20)])
    assert {"chance of true", "b = 2"} <= set(drawn(distributions))


def test_a_sweep_of_numbers_shows_means(folder):
    assert {"mean result", "3.50", "10.50"} <= set(drawn(sweep("(n)d6", {"n": "1..3"})))


def test_pairs_get_a_panel_each(games):
    picture = lay_out([game.odds(text) for text in ("move(0).name", "move(2).total") for game in games], None)
    assert [(panel.title, len(panel.series)) for panel in picture.panels] == [("move(0).name", 2), ("move(2).total", 2)]


def test_questions_share_a_chart_under_their_labels(folder):
    table = dicewright.compare(["Skill: d4 + n >= 4", "d4 >= 4", "Total: d4 + n"], {"n": "0..1"})
    chances, means = lay_out(table, None).panels
    quarter = Fraction(1, 4)
    assert [series[:2] for series in chances.series] == [("Skill", [quarter, 2 * quarter]), ("d4 >= 4", [quarter] * 2)]
    assert (means.title, means.series[0].values) == ("Total", [10 * quarter, 14 * quarter])
    assert {"Skill", "d4 >= 4", "Total", "Worth it?"} <= set(drawn(table, title="Worth it?"))


@pytest.mark.parametrize(
    ("result", "more", "kind"),
    [("r > 1", 1, "lines"), ("r", 1, "lines"), ("r", 9, "grid"), ("['a', 'b'][r - 1]", 1, "stacks")],
)
def test_a_blank_is_a_gap(folder, result, more, kind):
    over = {"n": [0, 1, 2, *range(-9, 0)], "k": range(more)}
    table = dicewright.compare(f"r = d2; {result}", over, when="n + 0 * k != 1")
    (panel,) = lay_out(table, None).panels
    assert panel.kind == kind
    assert [tick for tick, value in zip(panel.across.ticks, panel.series[0].values, strict=True) if value is None] == [
        "1"
    ]
    assert "left blank" in " ".join(drawn(table))


def test_many_questions_are_stacked():
    (panel,) = lay_out(dicewright.compare({f"Q{n}": f"d10 <= {n}" for n in range(1, 10)}), None).panels
    assert (panel.kind, panel.across.ticks[-1]) == ("stacks", "Q9")
    assert panel.series[1][:2] == ("true", [Fraction(n, 10) for n in range(1, 10)])


def test_grids_that_are_compared_have_one_scale():
    table = dicewright.compare(["a * b", "a * b + 10"], {"a": "1..5", "b": "1..6"})
    assert [panel.shades for panel in lay_out(table, None).panels] == [(1, 40), (1, 40)]


def test_long_names_keep_the_ends_that_tell_them_apart(folder):
    texts = drawn(dicewright.compare([f"d6{' + 0' * 60} + {last}" for last in (11, 22)]))
    assert all(f"{last}, mean {last + 3}.50" in " ".join(texts) for last in (11, 22))


def test_a_plot_that_runs_out_of_time_writes_nothing(folder):
    with pytest.raises(dicewright.DicewrightError) as caught:
        plot(odds("2d6"), "odds.svg", timeout=0)
    assert caught.value.problems[0].code == "timeout" and not (folder / "odds.svg").exists()


def test_many_outcomes_are_grouped():
    (panel,) = lay_out([odds("1d5000")], None).panels
    assert panel.measure == "chance in each range of 100"
    assert panel.series[0].values == [Fraction(1, 50)] * 50


def test_an_estimate_says_so(folder):
    assert "Estimated from 200 rolls" in " ".join(drawn(odds("1d6", samples=200, seed=1)))


ODD_VALUES = ["5", "1d6 / 1d7", "power(10, 400) * 1d2", "if 1d2 == 1 then true else 1"]
ODD_RECORDS = ["record([3, d2])", "if d2 == 1 then record(a=1) else record(A=2)", "record([true, d2], [1, d2])"]


@pytest.mark.parametrize(
    "text", ["5", "1d6 / 1d7", "power(10, 400) * 1d2", "if 1d2 == 1 then true else 1", *ODD_RECORDS]
)
def test_odd_values(folder, text):
    assert "chance" in " ".join(drawn(odds(text)))


@pytest.mark.filterwarnings("error")
def test_text_stays_text(ruleset, folder):
    import matplotlib

    text, settings = r"$\frac{$ <b>&amp; 骰", matplotlib.rcParams.copy()
    sides = [ruleset("", name).odds(f"if 1d2 == 1 then '{text}' else 'a\x01\ufffe'") for name in ("_$a$", "b")]
    texts = drawn(sides, title=text + "\udc80")
    assert {text, text + "\ufffd", "a\ufffd\ufffd", "_$a$"} <= set(texts)
    plot(sides, "odds.PNG")
    assert (folder / "odds.PNG").read_bytes().startswith(b"\x89PNG")
    assert matplotlib.rcParams.copy() == settings and "matplotlib.pyplot" not in sys.modules


@pytest.mark.parametrize("given", [[], None, "2d6"])
def test_only_odds_are_plotted(folder, given):
    with pytest.raises(dicewright.DicewrightError, match="no odds to plot"):
        plot(given, "odds.svg")


def test_matplotlib_is_optional_and_nothing_heavy_loads_early(folder):
    script = """
import sys, dicewright, dicewright.views.book
from dicewright.views.plot import plot
assert not {"matplotlib", "jinja2"} & sys.modules.keys()
sys.modules["matplotlib"] = None
try:
    plot(dicewright.odds("1d6"), "odds.png")
except dicewright.DicewrightError as error:
    print(error)
"""
    assert 'pip install ".[plot]"' in subprocess.check_output([sys.executable, "-c", script], text=True)
