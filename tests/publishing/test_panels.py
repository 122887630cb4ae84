"""What the book's panels offer and hold, read from the HTML."""

import base64
import html
import json
import re
import zlib
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dicewright.analysis.factoring import factored
from dicewright.core.chances import percent
from dicewright.core.wording import listed
from dicewright.views.book.odds import _percent


def words(path):
    page = re.sub(r"<(script|style).*?</\1>", "", path.read_text(encoding="utf-8"), flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(t[dh]|option)>", " ", page))).split())


def choices(path):
    selects = re.findall(r'<select [^>]*name="([^"]+)">(.*?)</select>', path.read_text(encoding="utf-8"), re.S)
    return {html.unescape(name): re.findall(r">([^<>]+)</option>", options) for name, options in selects}


def stored(path):
    """For each setting of the only panel: its first table as chances, its results, or why it has none."""
    (packed,) = re.findall(r'octet-stream">(.*?)</script>', path.read_text(encoding="utf-8"))
    data = json.loads(zlib.decompress(base64.b64decode(packed)))
    rows, found = list(zip(*data["columns"], strict=True)), {}
    for setting, cell in zip(product(*choices(path).values()), data["cells"], strict=True):
        reading = data["readings"][cell]
        if isinstance(reading, str) or not reading[1]:
            found[setting] = reading if isinstance(reading, str) else reading[0]
        else:
            own = [rows[place] for place in data["tables"][reading[1][0]][1]]
            found[setting] = {row[0]: Fraction(row[2]) for row in own if row[2] != "0"}
    return found


@pytest.mark.parametrize(
    ("type", "values"),
    [
        ("-1..3", range(-1, 4)),
        ("1..", range(1, 9)),
        ("number above 0", ["1/8", "1/4", "1/2", 1, 2, 4, 8]),
        ("int", range(-5, 16)),
        ("{type: 0.., default: 0}", range(4)),
        ("{type: 0.., default: 1}", range(8)),
        ("{type: int, default: 50}", range(47, 54)),
        ("1..100", [1, *range(5, 101, 5)]),
        ("{type: 1..2, default: none}", ["none", 1, 2]),
        ("{type: 0..2, names: ranks}", ["0 (Green)", 1, "2 (Master)"]),
        ("bool", ["no", "yes"]),
    ],
)
def test_a_control_has_a_short_range(published, type, values):
    path = published(
        f"tables: {{ranks: {{Green: 0, Master: 2}}}}\nrules: {{r: {{params: {{n: {type}}}, result: 1d2}}}}"
    )
    assert choices(path) == {"n": list(map(str, values))}


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("{result: faces(60d60)}", "takes too long"),
        ("{result: 1 / (1d6 - 1)}", "The rule gives no answer here"),
        ("{params: {xs: list of int}, result: 1d6 + sum(xs)}", "Held fixed: xs is [2]."),
        ("{params: {n: {type: int, default_from: '3'}}, result: 1d6 + n}", "Held fixed: n follows from the others."),
        ("{result: 10d6 > 10}", "no <0.1% yes >99.9%"),
        ("{result: 1d1000}", "50 to 99 5.0% 1/20 95.1%"),
        ("{result: faces(4d6)}", "97 others"),
        ("{result: 1d6!}", "an exploding die was cut short"),
        ("{result: 'choose([1, 2]) + 1d2'}", "The first option of each choice is taken."),
        ("{params: {n: 0..3}, result: 6 / (n - 2)}", "When n is 0:"),
    ],
)
def test_awkward_rules(published, rule, said):
    assert said in words(published(f"rules: {{r: {rule}}}"))


def test_a_rule_that_rolls_nothing_has_controls_and_a_helper_has_none(published):
    path = published("""
        tables: {weapons: {knife: {harm: 1}, maul: {harm: 3}}}
        rules:
          less: {helper: true, params: {blow: 0..9, by: 0..9}, result: "max(0, blow - by)"}
          harm: {params: {weapon: weapons, armor: 0..2}, result: "less(weapon.harm, armor)"}
    """)
    assert stored(path) == {
        (weapon, str(armor)): [str(max(0, harm - armor))]
        for weapon, harm in (("knife", 1), ("maul", 3))
        for armor in range(3)
    }


def test_too_many_combinations_are_cut_and_named(published):
    words_ = ", ".join(f"w{n}" for n in range(150))
    params = "a: 0..20, b: 0..20, c: 0..20, e: {type: [" + words_ + "], default: w0}"
    path = published(f"rules: {{r: {{params: {{{params}}}, result: a + b + c}}}}")
    cells, offered = stored(path), choices(path)
    assert all(result == [str(sum(map(int, setting[:3])))] for setting, result in cells.items())
    assert len(cells) <= 150_000 and len(offered["e"]) == 150 and all("2" in offered[name] for name in "abc")
    short = listed([name for name in "abc" if len(offered[name]) < 21], "and")
    assert f"too many combinations for this page, so some values of {short} are left out" in words(path)


# Rules in `a`, `b` and `x`, with the same in Python. `p`, `q` and `r` are the faces of three d4.
CONTESTS = {
    "die(a) - die(b) + x": (True, lambda a, b, x, p, q, r: p + a - q - b + x),
    "die(a - b) * die(x)": (True, lambda a, b, x, p, q, r: (p + a - b) * (q + x)),
    "die(a) * die(a) + a": (True, lambda a, b, x, p, q, r: (p + a) * (q + a) + a),
    "pair(a).low * pair(b).high": (True, lambda a, b, x, p, q, r: (p + a) * (q + b + 1)),
    "if die(a) > 2 then die(b) else die(x)": (True, lambda a, b, x, p, q, r: q + b if p + a > 2 else r + x),
    "if a == 0 then die(b) else share(a)": (True, lambda a, b, x, p, q, r: p + b if a == 0 else Fraction(q, a)),
    "die(a) + die(b) + 1d4": (False, lambda a, b, x, p, q, r: p + a + q + b + r),
    "die(a) + sum([die(b) for n in 1..2])": (False, lambda a, b, x, p, q, r: p + a + q + r + 2 * b),
    "die(die(a)) - die(b)": (True, lambda a, b, x, p, q, r: p + q + a - r - b),
}


@pytest.mark.parametrize("result", CONTESTS)
def test_independent_rolls_are_solved_apart_and_rightly(ruleset, published, result):
    text = f"""
        rules:
          die: {{helper: true, params: {{n: int}}, result: 1d4 + n}}
          share: {{helper: true, params: {{n: int}}, result: 1d4 / n}}
          pair: {{helper: true, params: {{n: int}}, let: {{low: die(n)}}, result: {{low: low, high: low + 1}}}}
          contest: {{params: {{a: 0..2, b: 0..2, x: 0..1}}, result: "{result}"}}
    """
    is_factored, peer = CONTESTS[result]
    world = ruleset(text)._world
    assert (factored(world, world.rules.routines["contest"]) is not None) == is_factored
    cells = stored(published(text))
    assert len(cells) == 18
    for setting, chances in cells.items():
        ways = Counter(peer(*map(int, setting), *faces) for faces in product(range(1, 5), repeat=3))
        assert chances == {str(value): Fraction(count, 64) for value, count in ways.items()}


def test_parameters_that_a_call_sums_up_are_all_offered(ruleset, published):
    text = """
        rules:
          gap: {helper: true, params: {a: int, b: int}, result: a - b}
          harm: {params: {blow: 0..3, a: 0..3, b: 0..3}, result: "max(0, blow * gap(a, b))"}
    """
    world = ruleset(text)._world
    assert factored(world, world.rules.routines["harm"])
    assert stored(published(text)) == {
        (str(blow), str(a), str(b)): [str(max(0, blow * (a - b)))] for blow, a, b in product(range(4), repeat=3)
    }


def test_a_roll_that_is_named_is_one_roll(published):
    path = published("""
        rules:
          die: {helper: true, params: {n: int}, result: 1d2 + n}
          contest: {params: {a: 0..1}, let: {mine: die(a), theirs: die(0)}, result: mine * mine - theirs}
    """)
    quarter = Fraction(1, 4)
    assert stored(path)["1",] == {"2": quarter, "3": quarter, "7": quarter, "8": quarter}


def test_the_quick_percentage_is_the_careful_one():
    for total in (1, 7, 2_000, 4_000, 6_007):
        for weight in range(total + 1):
            assert _percent(weight, total) == percent(Fraction(weight, total), 1)


SHEETED = """
    options: {edge: {type: int, default: 1}}
    sheet:
      fields:
        might: {type: 0..2, default: 1}
        hurt: {type: 0..2, default: 0}
        skills: {type: 0..1, per: [Aim, Ride], default: 0}
        gear: {type: list of text, default: []}
        unread: int
        friend: character
      always: {nobody is hurt beyond their might: who.hurt <= who.might}
    rules:
"""


def test_a_character_has_a_control_for_each_field_that_is_read(published):
    path = published(
        SHEETED + "      shoot: {params: {who: character}, result: 1d2 + who.might - who.hurt + who.skills.Aim + edge}"
    )
    assert list(choices(path)) == ["who’s might", "who’s hurt", "who’s skills (Aim)"]
    for setting, chances in stored(path).items():
        might, hurt, aim = map(int, setting)
        if hurt > might:
            assert "nobody is hurt beyond their might" in chances
        else:
            assert chances == {str(face + might - hurt + aim + 1): Fraction(1, 2) for face in (1, 2)}


def test_two_characters_have_their_own_controls(published):
    rule = (
        "{params: {who: character, foe: character, skill: [Aim, Ride]}, result: 'who.skills[skill] - foe.skills.Aim'}"
    )
    path = published(f"{SHEETED}      lead: {rule}")
    assert list(choices(path)) == ["skill", "who’s skills (each)", "foe’s skills (each)"]
    assert all(result == [str(int(mine) - int(theirs))] for (_, mine, theirs), result in stored(path).items())


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("{params: {who: character}, result: 1d2 + len(who.gear)}", "Held fixed: who’s gear is []."),
        ("{params: {who: character}, result: 1d2 + who.friend.might}", "The odds depend on the characters (who)"),
        ("{params: {side: list of character}, result: 1d2}", "The odds depend on the characters (side)"),
    ],
)
def test_what_no_control_can_set_is_named(published, rule, said):
    assert said in words(published(f"{SHEETED}      r: {rule}"))
