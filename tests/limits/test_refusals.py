"""What is short to write and would run for minutes, or fill the memory, is refused at a limit that is named."""

from fractions import Fraction
from functools import partial

import pytest

from dicewright import DicewrightError, Workspace, compile, odds, roll, sweep
from dicewright.core import limits
from dicewright.core.budget import Budget
from dicewright.core.problems import Fault
from dicewright.evaluation.run import Run

HEAD = "format: 1\nname: hard\n"
P = 2**61 - 1  # its multiples have one hash
NINES = "(power(10, 999) * 9)"
SLOW = "sum([sum(1..999) for i in 1..30]) > 0"


def refusal(call, *arguments, **named):
    with pytest.raises(DicewrightError) as raised:
        call(*arguments, **named)
    return raised.value.problems[0].message


def each(count, pattern, between=""):
    return between.join(pattern.replace("#", str(number)) for number in range(count))


def game(rules, characters):
    text = "format: 1\nruleset: r.yaml\ncharacters:\n" + each(characters, "  A#: {}\n")
    return Workspace({"r.yaml": HEAD + rules, "g.yaml": text}).open_game("g.yaml")


def solve_within(work, expression):
    compiled = compile(expression)
    return compiled._world.odds(compiled._script, budget=Budget(work))


@pytest.mark.parametrize(
    "expression",
    [
        "a = [1..100 for i in 1..90]; count([a < a for i in 1..400])",
        "a = record(b=[1..100 for i in 1..90]); count([a == a for i in 1..400])",
        "q = power(7, 590) / power(11, 470); count([q < q for i in 1..9000])",
        "q = power(7, 590) / power(11, 470); count([q // q > 0 for i in 1..9000])",
        "h = power(10, 999); count([{h, h, h}kh1 > 0 for i in 1..3000])",
        "h = power(10, 999); sum([0d6min(h) for i in 1..6000])",
        "h = 1 / power(10, 999); 1000d{h, 1}" + "dl1dh1" * 5,
        "h = 1 / power(10, 999); 1000d{h, 1}" + "dl1min0" * 5,
    ],
)
def test_steps_are_counted_by_the_size_of_values(expression, monkeypatch):
    monkeypatch.setattr(Run, "most_steps", 200_000)
    assert "steps in one roll" in refusal(roll, expression)


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        (partial(roll, "t = join(1..12000); [t for i in 1..99999]"), "1,000,000 values inside one list"),
        (partial(roll, "t = join(1..12000); join([t for i in 1..99])"), "100,000 characters in a text"),
        (partial(roll, "9999d([1 / i for i in 1..9999])", seed=1), "1,000 digits"),
        (partial(roll, f"unique([i * {P} for i in 1..99999])"), "2,000 different values with the same hash"),
        (partial(odds, f"d1000000 * {P}", samples=100_000, seed=1), "2,000 different values with the same hash"),
        (partial(odds, f"2d([1, {NINES}])"), "1,000 digits"),
        (partial(odds, f"3d([-1, -{NINES}])kh2"), "1,000 digits"),
        (partial(sweep, "d6 + a", {"a": "1..10000"}, samples=1_000_000), "steps in all the samples"),
        (lambda: list(compile("sum([i for i in 1..99999])").rolls(100_000)), "steps in a series"),
        (lambda: list(compile("d(1..9999)").rolls(5000)), "values and lines in a series"),
        (lambda: list(compile("x = 1..9999; 1").rolls(10_000, explain=True)), "values and lines in a series"),
    ],
)
def test_the_limit_is_named(call, limit):
    assert limit in refusal(call)


def test_long_lists_are_counted_while_a_solve_holds_them(monkeypatch):
    monkeypatch.setattr(limits, "ODDS_VALUES", 200_000)
    assert "200,000 values held at once" in refusal(odds, "len(1..(d500 + 9000))")


def test_the_rows_of_one_step_are_counted_together(monkeypatch):
    monkeypatch.setattr("dicewright.core.budget.ODDS_STATES", 10_000)
    assert "outcomes at once" in refusal(odds, "d(d400)")


@pytest.mark.parametrize(
    "expression",
    ["d4000 * #", "x = d4000; [x * #, d2]", "d([i * # for i in 1..4000])", "2d([i * i * # for i in 1..99])"],
)
def test_odds_count_colliding_hashes_as_work(expression):
    assert solve_within(2_000_000, expression.replace("#", str(P + 7))).total > 1
    with pytest.raises(Fault, match="steps of solving"):
        solve_within(2_000_000, expression.replace("#", str(P)))


def test_a_few_colliding_hashes_are_no_trouble():
    assert set(odds("[d{-1,-2} for i in 1..10]").values()) == {Fraction(1, 1024)}


def test_a_trace_leaves_out_a_total_of_too_many_digits():
    (line,) = roll("len(faces(5000d([1 / i for i in 1..99999])))", seed=1).trace
    assert line.text.endswith("]")


def test_the_mean_of_many_fractions():
    assert odds("1 / d300").mean == sum(Fraction(1, n) for n in range(1, 301)) / 300
    assert odds("1 / (power(10, 900) + d300)").mean is None


def test_aliases_of_a_long_rule():
    text = HEAD + "rules:\n  a: &a {result: " + each(45_000, "1", "+") + "}\n" + each(400, "  r#: *a\n")
    assert "characters of expressions" in refusal(Workspace({"r.yaml": text}).load, "r.yaml")


def test_keys_with_one_hash():
    text = HEAD + "tables:\n  t:\n" + "".join(f"    {n * P}: 1\n" for n in range(3000))
    assert "the same hash" in refusal(Workspace({"r.yaml": text}).load, "r.yaml")


def test_the_files_of_a_ruleset_count_together():
    bases = {f"{name}.yaml": HEAD + f"tables:\n  {name}: [1]\n" + "#" * 4_000_000 for name in "ab"}
    workspace = Workspace(bases | {"r.yaml": HEAD + "extends: [a.yaml, b.yaml]\n"})
    (problem,) = workspace.validate("r.yaml")
    assert "750,000 values in all the files" in problem.message
    assert (problem.line, problem.column) == (3, 19)


@pytest.mark.parametrize(
    "fields",
    [
        each(2001, "    f#: {type: int, default: 0}\n"),
        f"    f: {{type: list of int, default: [{each(2001, '#', ',')}]}}\n",
    ],
    ids=["many fields", "a long default"],
)
def test_a_game_counts_every_default(fields):
    assert "2,000,000 values in one game" in refusal(game, "sheet:\n  fields:\n" + fields, 1000)


def test_the_constraints_of_a_game_count_together(monkeypatch):
    monkeypatch.setattr(limits, "CONSTRAINT_STEPS", 500_000)
    rules = f"sheet:\n  always:\n    slow: '{SLOW}'\n"
    assert len(game(rules, 2).characters) == 2
    assert "500,000 steps of testing the constraints" in refusal(game, rules, 50)


def test_a_play_keeps_constraints_that_were_too_many_to_analyse(monkeypatch):
    monkeypatch.setattr("dicewright.evaluation.scripts._MOST_ANALYSED", 1)
    opened = game("sheet:\n  fields:\n    f: {type: int, default: 0}\n  always:\n    low: who.f < 5\n", 3)
    assert opened.roll("A2.f = 4; A2.f").value == 4
    assert "low" in refusal(opened.roll, "A2.f = 5")


def test_a_closure_in_a_solve_pays_before_it_ends():
    shares = []
    compiled = compile("sum([sum(1..999) for i in 1..3000])")
    with pytest.raises(Fault, match="steps of solving"):
        compiled._world.odds(compiled._script, budget=Budget(200_000, shares.append))
    assert len(shares) < 100
