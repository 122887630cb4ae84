"""The Odds screen's Python half. Expected chances are counted here, or are the command's, which it must agree with."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from click.testing import CliRunner

from dicewright.api.sweeps import answer_sweeps
from dicewright.cli.commands.odds import command
from odds_calls import answer, asking, attempt, count_time, question
from page_calls import Page, Refused
from web_app import ROOT

EXAMPLES = json.loads((ROOT / "web/src/odds/examples.json").read_text(encoding="utf-8"))
TWO_DICE = Counter(map(sum, product(range(1, 7), repeat=2)))
TOO_LARGE = "a = d200; b = d200; c = d200; a * b + b * c + a * c"
FILES = {
    "duel.yaml": """\
format: 1
options:
  edge: {type: 0..3, default: 0}
  die: {type: dice, default: d6}
  lucky: {type: list of 1..6, default: [6]}
  cry: {type: text, default: Ha}
tables:
  weapons: {knife: 1, long sword: 3}
sheet:
  fields:
    might: {type: 0..5, default: 1}
rules:
  strike:
    params: {skill: 0..4, weapon: {type: weapons, default: knife}, wild: {type: bool, default: false}}
    result: roll(die) + skill + edge + weapons[weapon] + (if wild then 1 else 0)
  heave:
    params: {who: character}
    result: d4 + who.might
""",
    "party.yaml": "format: 1\nruleset: duel.yaml\ncharacters:\n  Ana: {might: 3}\n",
}


@pytest.fixture(scope="module")
def page():
    return Page(FILES)


@pytest.fixture(autouse=True)
def _counted_time(monkeypatch):
    count_time(monkeypatch)


def figures(found):
    return {each["label"]: each["text"] for each in found["figures"]}


def plotted(found):
    (panel,) = found["chart"]["panels"]
    return {each["name"]: dict(zip(panel["ticks"], each["values"], strict=True)) for each in panel["series"]}


@pytest.mark.parametrize("example", EXAMPLES["inquiries"], ids=lambda example: example["title"])
def test_each_example_has_an_exact_answer_and_a_chart(page, example):
    sweeps = {each["name"]: each["values"] for each in example.get("sweeps", ())}
    settings = {name: example[name] for name in ("when", "best", "running") if name in example}
    found = attempt(page, *example["questions"], sweeps=sweeps, **settings)
    assert not found["problems"]
    assert found["answer"]["chart"]["panels"]
    assert not found["answer"]["estimated"]


def test_the_notation_that_is_taught_is_right(page):
    assert [text for text, _ in EXAMPLES["notation"] if attempt(page, text)["problems"]] == []


def test_the_first_answer_is_that_of_its_question(page):
    first = page.call("odds.answers.first_answer")
    assert first["answer"] == answer(page, first["text"])


@pytest.mark.parametrize(("running", "counts"), [(None, int.__eq__), ("at least", int.__ge__), ("at most", int.__le__)])
def test_the_chart_and_the_table_have_the_chances(page, running, counts):
    wanted = {
        str(mark): Fraction(sum(n for total, n in TWO_DICE.items() if counts(total, mark)), 36) for mark in TWO_DICE
    }
    found = answer(page, "2d6", running=running, fractions=True)
    (series,), (table,) = plotted(found).values(), found["tables"]
    assert series == {mark: float(chance) for mark, chance in wanted.items()}
    column = table["header"].index(running or "exactly")
    assert {row[0]: Fraction(row[column]) for row in table["rows"]} == wanted
    assert figures(found) == {"Mean": "7", "Spread": "2.42", "Median": "7", "Range": "2 to 12"}


def test_thousands_of_outcomes_are_bounded_and_their_running_totals_stay_exact(page):
    found = answer(page, "d5000", running="at least", every=True)
    (series,), (table,) = plotted(found).values(), found["tables"]
    assert 100 < len(series) <= 151
    assert series == {mark: (5001 - int(mark)) / 5000 for mark in series}
    assert table["notes"] == ["These are the first 2,000 of 5,000 rows. The CSV has them all."]
    assert answer(page, "d5000")["folded"]
    assert attempt(page, "d30000", effort="at once")["beyond"] == "time"


def test_a_record_shows_one_field_with_words_in_their_order(page):
    found = answer(page, question("check(2)", "tsoy-2d6"), running="at least")
    assert (found["field"], found["fields"][:2]) == ("name", ["total", "level"])
    at_least = [("Failure", 1), ("Mediocre", 21 / 36), ("Good", 6 / 36), ("Great", 1 / 36)]
    assert list(plotted(found)[""].items()) == at_least
    beside = answer(page, question("check(2)", "tsoy-2d6"), "d6", field="total")
    assert list(figures(beside).values()) == ["9.00", "3.50"]


def test_each_question_has_its_own_rules_and_options(page):
    plain, edged = question("strike(0)", "duel.yaml"), question("strike(0)", "duel.yaml", edge="2")
    found = answer(page, plain, "Flat: d4", "", edged, plain, question("heave(Ana)", "party.yaml"))
    assert figures(found) == {
        "Mean of strike(0), duel.yaml": "4.50",
        "Mean of strike(0), duel.yaml with edge=2": "6.50",
        "Mean of Flat, just dice": "2.50",
        "Mean of strike(0) (2), duel.yaml": "4.50",
        "Mean of heave(Ana), party.yaml": "5.50",
    }
    assert answer(page, edged)["chart"]["title"] == "Odds of strike(0) in duel with edge=2"


def test_an_answer_follows_its_files():
    page, asked = Page(FILES), question("strike(0)", "duel.yaml", edge="1")
    assert figures(answer(page, asked))["Mean"] == "5.50"
    page.write("duel.yaml", FILES["duel.yaml"].replace("knife: 1", "knife: 2"))
    assert figures(answer(page, asked))["Mean"] == "6.50"


def test_a_sweep_leaves_refused_cells_blank_and_unused_names_out(page):
    found = attempt(page, question("strike(n)", "duel.yaml"), sweeps={"n": "3..5", "unused": "1..9"})
    assert plotted(found["answer"]) == {"": {"3": 7.5, "4": 8.5, "5": None}}
    assert found["answer"]["swept"] == ["n"]
    assert [each["problem"]["severity"] for each in found["problems"]] == ["warning"]
    by_field = answer(page, question("heave(Ana)", "party.yaml"), sweeps={"Ana.might": ""})
    assert plotted(by_field) == {"": {str(might): might + 2.5 for might in range(6)}}


@pytest.mark.parametrize(
    ("text", "settings", "said"),
    [
        ("d6!", {}, "exploding die was cut short is at most"),
        ("choose([1, 2])", {}, "For the best play, press “Best play”."),
        ("d6", {"best": "max"}, "so the best play changes nothing"),
        ("r = d6; if choose([false, true]) then d6 else r", {"best": "max"}, "true when r is 3 or less"),
        ("r = d4; r", {"when": "r > 1"}, "when r > 1, which has a chance of 75.00%"),
        ("d500", {}, "“Show all” lists each of the 500 values"),
        ("n * d100", {"sweeps": {"n": "1, 2"}}, "“Show all” gives the chance of each"),
    ],
)
def test_notes_are_the_commands_but_name_no_flag(page, text, settings, said):
    written = json.dumps(answer(page, text, **settings), ensure_ascii=False)
    assert said in written
    assert "--" not in written


@pytest.mark.parametrize(
    ("questions", "settings", "place", "marked", "unknown"),
    [
        (["d6", "Sum:  2d6 +"], {}, 1, "+", None),
        (["", "d20 + bonus"], {}, 1, "bonus", "bonus"),
        (["maxx(d6, d6)"], {}, 0, "maxx", None),
        (["d6", "Odd: 1 / (d2 - 1)"], {}, 1, "d2 - 1", None),
        (["r = d6; r"], {"when": "s > 2"}, "when", "s", None),
        (["d6 + n"], {"sweeps": {"n": "nothing"}}, "sweeps", "nothing", None),
    ],
)
def test_a_problem_has_its_place_in_what_was_typed(page, questions, settings, place, marked, unknown):
    (found,) = attempt(page, *questions, **settings)["problems"]
    problem = found["problem"]
    typed = questions[place] if isinstance(place, int) else problem["source_line"]
    assert (found["place"], found["unknown"]) == (place, unknown)
    assert typed[problem["column"] - 1 :][: problem["length"]] == marked


def test_what_is_too_large_is_estimated_with_a_margin_that_holds_the_truth(page):
    assert attempt(page, TOO_LARGE)["beyond"] == "size"
    found = answer(page, "2000d1000kh1000 * 0 + d6", "d4", effort="rough", fractions=True)
    mean = found["figures"][0]
    assert found["estimated"]
    assert abs(float(mean["text"]) - 3.5) < 3 * float(mean["margin"].removeprefix("± "))
    assert found["figures"][1] == {"label": "Mean of d4", "text": "2.50", "margin": ""}
    assert found["chart"]["title"].startswith("Estimated odds")


def test_a_sweep_past_the_limit_is_refused_outright(page):
    found = attempt(page, "a + b", sweeps={"a": "1..200", "b": "1..200"})
    assert (found["beyond"], found["problems"][0]["place"]) == (None, "sweeps")


def test_the_csv_is_the_commands(page):
    questions = ["=Risky: if d4 > n then '=1+1' else 'no'", "d2 + n"]
    printed = CliRunner().invoke(command, [questions[0], "--vs", questions[1], "--for", "n=1..2", "--csv"]).stdout
    assert page.call("odds.answers.csv", **asking(*questions, sweeps={"n": "1..2"})) == printed
    assert "'=Risky,1,'=1+1,0.75," in printed


@pytest.mark.parametrize("effort", ["at once", "rough", "exact", "close"])
def test_a_depth_cuts_explosions_short(page, effort):
    for depth, totals in ((0, [1, 2]), (1, [1, 1, 3, 4])):
        found = answer(page, "d2!", depth=depth, effort=effort)
        chances = {str(total): count / len(totals) for total, count in Counter(totals).items()}
        assert {tick: chance for tick, chance in next(iter(plotted(found).values())).items() if chance} == chances
        assert (found["explodes"], found["cut"], found["estimated"]) == (True, True, False)
    assert not any(answer(page, "d2", depth=1, effort=effort)[key] for key in ("explodes", "cut"))


@pytest.mark.parametrize(
    ("text", "said", "parts"),
    [
        ('output 2d6\noutput 3d4+1 named "My output 2"', "2 outputs", ["2d6", "My output 2: 3d4+1"]),
        ('\\ output twice \\ output d6 output d8 named "a: b"', "2 outputs", ["d6", "d8"]),
        ("output [highest 1 of 2d6]\r\noutput d6 / 2", "write //", ["[highest 1 of 2d6]", "d6 / 2"]),
        ("X: d6\noutput X + X", "variables, loops", []),
        ("loop N over {1..3} {\n  output Nd6\n}", "variables, loops", []),
        ("output 2d6", "output is not needed", []),
        ("Sword: 2d6\nAxe: d12", "", ["Sword: 2d6", "Axe: d12"]),
        ("max(d4, d6) vs. d8", "", ["max(d4, d6)", "d8"]),
        ("2d6, 3d4", "", ["2d6", "3d4"]),
        ("a = d6\na + 1", "", []),
    ],
)
def test_several_questions_in_one_box(page, text, said, parts):
    (found,) = attempt(page, "d4", text)["problems"]
    assert (found["place"], found["parts"]) == (1, parts)
    assert said in f"{found['problem']['message']} {found['problem']['hint']}"


def test_the_menu_offers_what_needs_sheets_only_in_a_game(page):
    def calls(rules):
        return [each["call"] for each in page.call("odds.controls.menu", rules=rules, options={})["askable"]]

    assert calls("duel.yaml") == ["strike(2)"]
    assert calls("party.yaml") == ["strike(2)", "heave(Ana)"]


def test_controls_are_read_from_the_text(page):
    form = page.call("odds.controls.call_form", question=question("A: 1 + strike(n, weapon='Long Sword')", "duel.yaml"))
    skill, weapon, wild = form["parameters"]
    assert (skill["value"], skill["field"]["control"]["widget"], skill["sweep"]["values"]) == (
        "n",
        "expression",
        "0..4",
    )
    assert weapon["value"] == weapon["field"]["control"]["options"][1]["value"]
    assert (wild["value"], wild["given"]) == ("false", False)


@pytest.mark.parametrize(
    ("text", "name", "entered", "written"),
    [
        ("A: strike(1) > 5", "skill", "3", "A: strike(3) > 5"),
        ("strike((1 + 1))", "skill", "3", "strike(3)"),
        ("strike(1)", "wild", "true", "strike(1, wild=true)"),
        ("strike(1, wild=true)", "wild", "false", "strike(1)"),
        ("strike(1, long_sword, true)", "weapon", "knife", "strike(1, knife, true)"),
        ("strike(1, long_sword)", "weapon", "knife", "strike(1)"),
        ("strike(skill=1, wild=(d2 == 1))", "skill", "2", "strike(skill=2, wild=(d2 == 1))"),
        ("strike((1 + 1) * 2)", "wild", "true", "strike((1 + 1) * 2, wild=true)"),
        ("(strike(1)) * 2", "skill", "2", "(strike(2)) * 2"),
    ],
)
def test_a_control_rewrites_only_its_argument(page, text, name, entered, written):
    given = {"question": question(text, "duel.yaml"), "name": name, "entered": entered, "is_code": False}
    assert page.call("odds.controls.with_argument", **given) == written


@pytest.mark.parametrize(("name", "entered"), [("edge", "2"), ("die", "2d4"), ("lucky", ["1", "5"]), ("cry", "no: #1")])
def test_an_option_comes_back_as_it_was_entered(page, name, entered):
    options = {name: page.call("odds.controls.setting", rules="duel.yaml", name=name, entered=entered)}
    listed = page.call("odds.controls.menu", rules="duel.yaml", options=options)["options"]
    assert [each["value"] for each in listed if each["given"]] == [entered]


def test_an_option_is_dropped_at_its_default_and_refused_outside_its_type(page):
    assert page.call("odds.controls.setting", rules="duel.yaml", name="edge", entered="0") is None
    with pytest.raises(Refused, match="from 0 to 3"):
        page.call("odds.controls.setting", rules="duel.yaml", name="edge", entered="9")


def test_an_estimate_is_the_same_in_every_view_and_is_never_taken_for_exact(page):
    first = answer(page, "d8 + d4", effort="rough")
    again = answer(page, "d8 + d4", effort="rough", running="at most")
    assert first["estimated"]
    assert (first["figures"], first["notes"]) == (again["figures"], again["notes"])
    assert figures(answer(page, "d8 + d4"))["Mean"] == "7.00"
    assert not answer(page, "d8 + d4")["estimated"]


def test_a_question_is_not_solved_again_when_one_beside_it_changes(page, monkeypatch):
    solved = []

    def noting(sweeps, *settings, **named):
        solved.extend(sweep.expression.text for sweep in sweeps)
        return answer_sweeps(sweeps, *settings, **named)

    monkeypatch.setattr("dicewright.browser.odds.questions.answer_sweeps", noting)
    means = [list(figures(answer(page, "7d7", other)).values()) for other in ("d3", "d5")]
    assert (solved, means) == (["7d7", "d3", "d5"], [["28.00", "2.00"], ["28.00", "3.00"]])


def test_the_legend_rounds_a_mean_as_the_table_does(page):
    assert list(plotted(answer(page, "Low: 2d20kl", "Flat: d2000"))) == [
        "Low, mean 7.18",
        "Flat, mean 1,000.50",
    ]  # 7.175


@pytest.mark.parametrize(
    ("rules", "text", "wanted"),
    [
        (None, "Best: 2 + ma", [("max", "ma")]),
        ("party.yaml", "hea", [("heave", "hea")]),
        ("party.yaml", "heave(An", [("Ana", "An")]),
        ("party.yaml", "d6 + Ana.", [("might", ""), ("notes", "")]),
        ("duel.yaml", "strike(1, lo", [("long_sword", "lo")]),
        ("duel.yaml", "strike(1, wi", [("wild=", "wi")]),
        *((None, text, []) for text in ("", "d", "2d6", "4d6kh", "2.", "d6 ", "max", "'ma", 'if d6 > 3 then "so ma')),
    ],
)
def test_a_begun_name_is_finished(page, rules, text, wanted):
    found = page.call("odds.suggestions.suggest", question={"text": text, "rules": rules, "options": {}})
    assert [(each["text"], each["typed"]) for each in found] == wanted


def test_a_rough_estimate_is_shown_however_many_outcomes_it_saw(page, monkeypatch):
    monkeypatch.setattr("dicewright.browser.odds.answers._MOST_OUTCOMES_AT_ONCE", 1)
    assert answer(page, f"{TOO_LARGE} + 1", effort="rough")["estimated"]
