"""`compare`, and what it shares with `sweep`: fields, blanks and cores."""

import pickle
from fractions import Fraction

import pytest

import dicewright
from dicewright import DicewrightError, compare
from dicewright.api import sweeps
from dicewright.host import cores, workers

FILES = {
    "keep.yaml": """
format: 1
name: keep
options: {edge: {type: 0..1, default: 0}}
tables: {armors: {none at all: {stops: 0}, mail: {stops: 2}}}
sheet:
  fields:
    armor: {type: armors, default: none at all}
    most: {type: 0..5, default: 2}
    spent: {type: 0..5, default: 0}
    skills: {type: 0..3, per: [climb, swim], default: 0}
    bite: {type: dice, default: 1d4}
    pet: {fields: {size: int}, default: none}
  always:
    nothing is overspent: who.spent <= who.most
game:
  fields: {round: {type: 1..3, default: 1}, marks: {type: list of int, default: [0, 0]}}
rules:
  climb:
    params: {height: 1..3}
    do:
      - require: height != 2
        else: Not that one.
    result: d(height)
""",
    "party.yaml": "format: 1\nruleset: keep.yaml\ncharacters: {Ana: {}, Old Tom: {}}\n",
}


@pytest.fixture(scope="module")
def game():
    return dicewright.Workspace(FILES).open_game("party.yaml")


def means(table):
    return [cell.odds and cell.odds.mean for cell in table.cells]


@pytest.mark.parametrize(
    ("expression", "over", "expected"),
    [
        ("armors[Ana.armor].stops", {"Ana.armor": "armors"}, [0, 2]),
        ("armors[Ana.armor].stops", {"Ana.armor": None}, [0, 2]),
        ("armors[Ana.armor].stops", {"Ana.armor": ["Mail", "plate"]}, [2, None]),
        ("Ana.skills.swim + 10 * Ana.skills.climb", {"Ana.skills.swim": "3..4", "Ana.skills[climb]": [1]}, [13, None]),
        ("'Old Tom'.most - Ana.most", {"'Old Tom'.most": "0,5"}, [-2, 3]),
        ("game.round + edge + n", {"game.round": "3..4", "edge": "1..2", "n": [10]}, [14, None, None, None]),
        ("sum(game.marks)", {"game.marks[1]": "4,5"}, [4, 5]),
        ("roll(Ana.bite)", {"Ana.bite": "1d3,2d6+1,4"}, [2, 8, 4]),
        ("roll(f + f.dice)", {"f": "d3,2d6+1"}, [4, 15]),
        ("Ana.spent", {"Ana.spent": "2..3", "Ana.most": "2..3"}, [2, 2, None, 3]),  # tested once both are set
        ("Ana.spent += n; Ana.spent", {"n": "2,3,6"}, [2, None, None]),
        ("climb(n)", {"n": "0..3"}, [None, 1, None, 2]),
        ("climb(n + d2 * 2 - 2)", {"n": "1,3"}, [Fraction(3, 2), None]),  # one fall is enough
    ],
)
def test_cells(game, expression, over, expected):
    table = compare(expression, over, under=game)
    assert means(table) == expected
    assert [odds.mean for odds in table] == [mean for mean in expected if mean is not None]
    assert [warning.severity for warning in table.warnings] == ["warning"] * (None in expected)
    assert all((cell.refusal is None) != (cell.odds is None) for cell in table.cells)
    if None in expected:
        with pytest.raises(DicewrightError):
            game.sweep(expression, over)
    else:
        assert [odds.mean for odds in game.sweep(expression, over)] == expected


@pytest.mark.parametrize(
    ("questions", "over", "says"),
    [
        ("climb(n)", {"n": "2,4"}, "Not that one"),
        ("6 / n", {"n": "0..1"}, "zero.*for n=0"),
        (["d6", "Hard: climb(d1 + 1)"], {}, 'Not that one.*in "Hard"'),
        (["d6", "d8"], {"n": "1"}, 'does not use "n"'),
        (["n", "n + 1"], {"n": "1..5001"}, "combinations"),
        ("d6", {"Ana.armour": "mail"}, "Did you mean armor"),
        ("d6", {"Ana.name": "1"}, "not a field"),
        ("d6", {"armors.mail": "1"}, "not a field"),
        ("d6", {"Ana.pet.size": "1"}, "empty"),
        ("d6", {"game.marks[2]": "1"}, "too short"),
        ("d6", {"game.marks[-1]": "1"}, "too short"),
        ("d6", {"Ana.skills": None, "Ana.skills.swim": "1"}, "same field"),
        ("roll(f)", {"f": "d6 > 3, 2"}, "cannot be rolled"),
        ("Sword:", {}, "no expression follows"),
        ([], {}, "nothing to compare"),
        ([3], {}, "an expression is text"),
        (None, {}, "an expression is text"),
    ],
)
def test_errors(game, questions, over, says):
    with pytest.raises(DicewrightError, match=says):
        compare(questions, over, under=game)


@pytest.mark.parametrize("under", ["tsoy-2d6", [], [None], {"a": 1}])
def test_only_rules_are_asked(under):
    with pytest.raises(DicewrightError, match="not a ruleset"):
        compare("d6", under=under)


def test_results_go_by_ruleset_then_question_then_sweep(game):
    session = game.session()
    session.roll("game.round = 3")
    table = compare({"Flat": "game.round", "a: b": "game.round + n"}, {"n": [10, 20]}, under=[game, session])
    assert means(table) == [1, 1, 11, 21, 3, 3, 13, 23]
    assert table.cells[-1][:3] == ("a: b", "keep (2)", {"n": 20})
    last = table.to_json()["results"][-1]
    assert (last["expression"], last["label"], last["for"]) == ("game.round + n", "a: b", {"n": 20})
    assert [cell[:3] for cell in pickle.loads(pickle.dumps(table)).cells] == [cell[:3] for cell in table.cells]


def test_one_ruleset_may_refuse_all_of_its_cells():
    rulesets = [dicewright.load(name) for name in ("tsoy-fudge", "tsoy-2d6")]
    assert means(compare("check(n).total", {"n": [9]}, under=rulesets)) == [None, 16]


def test_estimates_share_their_seed():
    first, second = compare(["d1000", "d1000 + 1"], samples=20)
    assert first.seed == second.seed and second.mean == first.mean + 1


def test_numbers_in_text_sort_as_numbers():
    texts = ["2 wolves", "10 wolves", "a 007 b", "a 9", "A 10", "a wolf", "b"]
    shuffled = ", ".join(f"'{text}'" for text in sorted(texts))
    assert list(dicewright.odds(f"[{shuffled}][d7 - 1]")) == texts


@pytest.mark.parametrize("method", [{}, {"samples": 30, "seed": 5}])
def test_workers_give_what_one_core_gives(game, monkeypatch, method):
    """This process waits until a worker has answered some cells, so that one is sure to take part."""

    def asked():
        questions = ["Up: climb(n) + Ana.spent", "Who: [Ana, 'Old Tom', mail][d3 - 1]"]
        table = compare(questions, {"Ana.spent": "0..3", "n": "0..19"}, under=game, timeout=120, **method)
        return table.to_json(), [cell.refusal for cell in table.cells]

    monkeypatch.setattr(cores, "usable_cores", lambda: 1)
    alone, crews, here = asked(), [], []
    start, solve = workers.start_crew, sweeps._CellSolver.odds

    def slowly(self, given, budget):
        here.append(given)
        while crews and not crews[0].done:
            budget.tick()
        return solve(self, given, budget)

    monkeypatch.setattr(workers, "start_crew", lambda *args: crews.append(start(*args)) or crews[0])
    monkeypatch.setattr(sweeps._CellSolver, "odds", slowly)
    monkeypatch.setattr(cores, "usable_cores", lambda: 2)
    monkeypatch.setattr(cores, "PATIENCE", 0)
    monkeypatch.setattr(cores, "WORTH_WORKERS", 0)
    assert asked() == alone
    assert len(here) < 160


@pytest.mark.parametrize(
    ("written", "values"),
    [
        *((text, [1, 2, 3]) for text in ("1..3", "1-3", "1 to 3", "1, 2, 3", "1 2 3", "1; 2; 3")),
        *((text, [1, 2, 3]) for text in ("{1..3}", " { 1, 2, 3 } ", "[1, 2, 3]", "{1..2 + 1}")),
        *((text, [1, 2, 5]) for text in ("1-2, 5", "1..2, 5", "{1 to 2, 5}")),
        ("-1 0 +1", [-1, 0, 1]),
        ("00, 10", [0, 10]),
        ("5 - 1, 2", [4, 2]),
        ("{1, 2}, {3, 4}", [3, 7]),
        ("[1..3]", [[1, 2, 3]]),
        ("1..2, 4..5", [[1, 2], [4, 5]]),
    ],
)
def test_values_as_people_write_them(written, values):
    assert [cell.given["n"] for cell in compare("n", {"n": written}).cells] == values


@pytest.mark.parametrize(
    ("written", "cause", "fix"),
    [
        *((text, "only one end", "1..6") for text in ("1..", "1+", "{1..}", "1 or more")),
        ("..3", "only one end", "0..3"),
        ("up to -1", "only one end", "-6..-1"),
        *((text, "not a range or a list", "0, 2, 4") for text in ("1 to", "0..10 by 2", "{1..3")),
    ],
)
def test_values_that_cannot_be_swept(written, cause, fix):
    with pytest.raises(DicewrightError, match=cause) as refusal:
        compare("n", {"n": written})
    assert fix in refusal.value.problems[0].hint
