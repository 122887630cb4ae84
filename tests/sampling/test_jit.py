"""Translated code and closures are one language: the same dice give the same value, state, steps and failures."""

import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import dicewright
import generated_cards
import generated_values
from dicewright.api.calls import api_call
from dicewright.core.display import spell
from dicewright.core.problems import Fault
from dicewright.core.values import Character
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.jit import RollFailed, caches, translation
from dicewright.evaluation.jit.machine import Machine
from dicewright.evaluation.run import Run
from dicewright.language import types
from dicewright.language.types import Roster
from generated_rules import ruleset_and_question
from programs import PARTY, WORDS, Writer, game

ROOT = Path(__file__).parents[2]


def comparable(value):
    """Each run makes its own object for a sheet that it creates, so sheets are compared by what they hold."""
    if isinstance(value, Character):
        return (Character, value.name, value.lineage, value.presence, value.cells)
    return tuple(map(comparable, value)) if type(value) in (tuple, Roster) else value


def compare(roller, text, rolls=25):
    """The number of rolls that did not fail, or None if the text is refused. Later rolls meet warm caches."""
    try:
        expression = roller.compile(text)
    except dicewright.DicewrightError:
        return None
    script, start = expression._script, expression._world.state
    slow_dice, quick_dice = Random(), Random()
    slow, quick = Run(slow_dice.getrandbits), Run(quick_dice.getrandbits)
    slow.quiet = quick.quiet = True
    machine, ended = Machine(quick, start), 0
    for seed in range(rolls):
        slow_dice.seed(seed)
        quick_dice.seed(seed)
        slow.restart()
        state = list(start)
        with api_call():
            try:
                value = run_routine(script, [], state, slow)
            except Fault:
                with pytest.raises(RollFailed):
                    machine.roll(script, [])
                slow.statistics = quick.statistics = None
                continue
            assert comparable(machine.roll(script, [])) == comparable(value), text
        assert comparable(tuple(machine.state)) == comparable(tuple(state)), text
        assert (quick.steps, quick.dice, len(quick.events)) == (slow.steps, slow.dice, len(slow.events)), text
        assert quick_dice.random() == slow_dice.random(), text
        ended += 1
    return ended


def ruleset(text):
    return dicewright.Workspace({"rules.yaml": text}).load("rules.yaml")


@settings(max_examples=400)
@given(st.randoms(use_true_random=True))
def test_expressions(random):
    writer = Writer(random, choices=3)
    text = random.choice([writer.script, writer.script, writer.pools, lambda: generated_cards.expression(random)])()
    assume(compare(dicewright, text) is not None)


@pytest.fixture(scope="module")
def wordy():
    return ruleset(WORDS), ruleset(generated_values.RULES)


@settings(max_examples=200)
@given(st.randoms(use_true_random=True))
def test_texts_records_and_formulas(wordy, random):
    compared = compare(wordy[0], Writer(random).texts()), compare(wordy[1], generated_values.expression(random))
    assume(compared != (None, None))


@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_actions_and_triggers(random):
    rules, question = game(random, choices=3)
    try:
        opened = dicewright.Workspace({"rules.yaml": rules, "party.yaml": PARTY}).open_game("party.yaml")
    except dicewright.DicewrightError:
        assume(False)
    assume(compare(opened, question) is not None)


@settings(max_examples=100)
@given(st.randoms(use_true_random=True))
def test_tables_loops_and_recursion(random):
    rules, question = ruleset_and_question(random)
    assume(compare(ruleset(rules), question) is not None)


def argument(random, type, cast):
    """As text. Most are rolled, so that one script calls with several."""
    type = types.required_part(type)
    if isinstance(type, types.NumberType):
        return f"{max(type.low, 0) + type.above} + d2 - 1"
    if isinstance(type, types.ListType):
        return f"[{', '.join(argument(random, type.item, cast) for _ in range(random.randint(0, 2)))}]"
    if isinstance(type, types.ChoiceType | types.CharacterType):
        choices = list(type.choices if isinstance(type, types.ChoiceType) else type.among(cast))
        return f"[{', '.join(map(spell, random.choices(choices or [None], k=2)))}][d2 - 1]"
    return "d2 == 1" if isinstance(type, types.TruthType) else "'Gwen'"


@pytest.mark.parametrize("name", ["party-2d6", "party-fudge", "party-blades", "fate", "pbta"])
def test_every_rule_and_action_that_is_bundled(name):
    is_game = name.startswith("party")
    roller = dicewright.open_game(ROOT / f"examples/{name}.yaml") if is_game else dicewright.load(name)
    world, random, ended = roller._world, Random(1), set()
    routines = list(world.rules.routines.values())
    if not is_game:
        text = f"format: 1\nruleset: {name}\ncharacters: {{Ana: {{}}, Bo: {{}}}}\n"
        roller = dicewright.Workspace({"game.yaml": text}).open_game("game.yaml")

    def call(routine):
        params = {name: each for name, each in routine.params.items() if each.required or random.random() < 0.2}
        given = [f"{name}={argument(random, each.type, roller._world.sheets)}" for name, each in params.items()]
        return f"{routine.name}({', '.join(given)})"

    for routine in routines * 3:
        before = [f"x = {call(each)}" for each in random.sample(routines, random.choice([0, 0, 1]))]
        if compare(roller, "; ".join([*before, call(routine)]), rolls=8):
            ended.add(routine)
    assert len(ended) > len(routines) / 2


FIGHTS = [
    ("tests/bench/ambush.yaml", "battle([Ana, Bram, Cole], [Goblin1, Goblin2, Goblin3, Goblin4, Goblin5, Goblin6])"),
    ("examples/party-2d6.yaml", "fight(Ana, Thistle)"),
    ("examples/party-fudge.yaml", "fight(Ana, Bram)"),
    ("tests/bench/ring.yaml", "brawl(Ana, Bo, 1)"),
]


@pytest.mark.parametrize("cramped", [False, True])
@pytest.mark.parametrize(("path", "text"), FIGHTS)
def test_whole_fights(path, text, cramped, monkeypatch):
    """Cramped caches are emptied, tried and given up all the time."""
    if cramped:
        for name, value in {
            "MOST_HELD": 900,
            "MISSES_BETWEEN_TRIALS": 5,
            "LOOKS_IN_A_TRIAL": 4,
            "FEWEST_HITS": 2,
        }.items():
            monkeypatch.setattr(caches, f"_{name}", value)
    assert compare(dicewright.open_game(ROOT / path), text, rolls=6) == 6


CORNERS = """
format: 1
options: {edge: {type: int, default: 1}}
tables: {by_number: {1: a, 2: b}}
sheet:
  fields:
    hp: {type: int, default: 3}
    bag: {type: list of int, default: [1, 2]}
    friend: {type: character, default: none}
game:
  fields:
    round: {type: int, default: 0}
    line: {type: list of character, default: []}
rules:
  filled: {params: {a: int, b: {type: int, default_from: a}}, result: "max(abs(a), 1) * max(abs(b), 1) + sign(b)"}
  swapped:
    params: {who: character, other: character}
    do: [{if: who.hp > 3, then: who = other}]
    result: max(abs(who.hp), 1) + sign(game.round) + sign(edge)
  vigor: {params: {who: character}, result: "max(abs(who.hp), 1) * sign(game.round + 1)"}
  named: {params: {who: character}, result: "join([who.name, who.name], '-') == 'Ana-Ana'"}
actions:
  wander:
    params: {sides: int}
    do:
      - n = 0
      - {until: d(sides) == 1, do: n += 1}
    result: n
  spin:
    do:
      - n = d2
      - {until: n == 1, do: n = 5 - n}
  hoard:
    do:
      - xs = [[1, 2], [3]]
      - xs[0][d2 - 1] += d3
      - {for: who, in: characters, do: "who.bag[d2 - 1] -= d2"}
    result: xs
"""


@pytest.mark.parametrize(
    "text",
    [
        "[filled(2), filled(2, d3), filled(d3)]",
        "Ana.hp = d6; Bo.hp = d6; swapped(Ana, Bo)",
        "who = [Ana, Bo][d2 - 1]; a = vigor(who); Ana.hp = d3; game.round = d2 - 2; [a, vigor(who)]",
        "[named(who) for who in characters]",
        "Ana.friend = if d2 == 1 then Bo else none; Ana.friend.hp += d2; Ana.friend.hp",
        "game.line = take(characters, d3 - 1); [who in game.line for who in characters + ['bo']]",
        "mixed = [['ana', 1], [Bo], []][d3 - 1]; [who in mixed for who in characters]",
        "wander(40)",
        "spin()",
        "hoard()",
        "[1, 2][d4 - 2]",
        "by_number[d3]",
        "x = d3 - 2; [7 // x, 7 % x, -7 // x]",
        "x = d2 * 4611686018427387904; [x + x, x * x - x, x / 3 == none]",
        "x = d3; mean(x + d2) + chance(d4 > x)",
        "xs = 1..200 + d2; [len(xs), xs[d6], sum([x for x in xs if x % 2 == 0])]",
        "sum([len([y for y in 1..90 if y > x]) for x in 1..d90])",
        pytest.param(
            "x = d99; " + " else ".join(f"if x == {n} then d{n}" for n in range(1, 91)) + " else 0", id="deep"
        ),
        pytest.param("[d2 " + " ".join(f"for x{n} in [1]" for n in range(22)) + "]", id="loops"),
        pytest.param("x = d2; " + " + ".join(["x"] * 2500), id="long"),
    ],
)
def test_corners(text):
    texts = {"rules.yaml": CORNERS, "game.yaml": "format: 1\nruleset: rules.yaml\ncharacters: {Ana: {}, Bo: {}}"}
    assert compare(dicewright.Workspace(texts).open_game("game.yaml"), text, rolls=60)


def test_the_limit_on_steps_is_the_same(monkeypatch):
    monkeypatch.setattr(Run, "most_steps", 30_000)
    assert 0 < compare(dicewright, "sum([len([y for y in 1..90 if y > x]) for x in 1..d150])", rolls=40) < 40


def test_no_text_of_a_ruleset_becomes_source(monkeypatch):
    sources = []

    def noting(source, *rest):
        sources.append(source)
        return compile(source, *rest)

    monkeypatch.setattr(translation, "compile", noting, raising=False)
    rules = ruleset(
        """
        format: 1
        tables: {zebra_rows: {"zebra')": 1, "zebra\\n": 2}}
        rules: {zebra_rule: {params: {zebra: text}, let: {zebra2: "zebra_rows[zebra]"}, result: {zebra3: zebra2 + d2}}}
        """
    )
    assert compare(rules, "zebra4 = zebra_rule(\"zebra')\").zebra3; zebra4 + 1[zebra] > 3 or 'zebra' == d(['a', 'b'])")
    assert len(sources) == 2
    assert not re.search("zebra|['\"]", "".join(sources))
