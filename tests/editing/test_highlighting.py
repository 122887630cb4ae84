from itertools import pairwise
from pathlib import Path

import pytest

from dicewright.editing.highlighting import highlights
from dicewright.editing.project import Project
from dicewright.syntax.grammar import Token, parse, tokens_despite_errors
from marked_files import MAIN, text_at

HEAD = """format: 1
options: {edge: {default: 1}}
tables: {boats: {raft: {speed: 1}}}
ladders: {luck: {Bad: 1-2, Good: 3+}}
actions: {rest: }
rules:
  other: {result: 1}
"""


def colours(text):
    project = Project({MAIN: HEAD + text})
    return " ".join(f"{text_at(project, extent)}:{sort}" for extent, sort in highlights(project, MAIN, len(HEAD)))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("4d6kh3 + 2", "4d6kh3:dice +:operator 2:number"),
        ("2d6rr<3 + d6!", "2d6rr<3:dice +:operator d6!:dice"),
        ("(dex)dF[fire]", "dex:parameter dF:dice [fire]:string"),
        ("d6>3", "d6:dice >:operator 3:number"),
        ("if true then 'a' else x", "if:keyword true:keyword then:keyword 'a':string else:keyword x:local"),
        ("luck(abs(other())).name", "luck:ladder abs:function other:rule name:field"),
        ("boats[raft].speed * edge", "boats:table raft:word speed:field *:operator edge:option"),
        ("[n for n in 1..2]", "n:local for:keyword n:local in:keyword 1:number ..:operator 2:number"),
        ("{1d6, 1d8}", "1d6:dice 1d8:dice"),
        ("2d6 + * luck(edge", "2d6:dice +:operator *:operator luck:ladder edge:option"),
        ("1 ? then d4", "1:number then:keyword d4:dice"),
        (">-\r\n      'a🎲\r\n      b' + d4\r\n", "'a🎲:string b':string +:operator d4:dice"),
        ('"\\"a\\" + d4"', '\\"a\\":string +:operator d4:dice'),
    ],
)
def test_an_expression(code, expected):
    rule = f"  r:\n    params: {{dex: int}}\n    let: {{x: 1}}\n    result: {code}\n"
    assert colours(rule) == f"int:type 1:number {expected}"


def test_types():
    found = colours("types: {a: list of boats, b: -1..2, c: [Oars, Sail]}")
    assert found == "list:keyword of:keyword boats:table -1:number ..:operator 2:number Oars:word Sail:word"


def test_only_the_braces_of_messages_and_docs():
    steps = "      - say: 'd6 {{d8}} {edge} or {d4 +'\n      - stop\n"
    found = colours("triggers:\n  t:\n    doc: 2d6 is {= edge} {edge}\n    after: rest\n    do:\n" + steps)
    assert found == "edge:option rest:action edge:option d4:dice +:operator stop:keyword"


def test_a_file_that_is_not_ours_has_none():
    assert highlights(Project({MAIN: "jobs: {r: {result: 2d6}}"}), MAIN) == []


def test_a_bundled_ruleset_in_whole_and_in_part():
    project = Project({MAIN: (Path(__file__).parents[2] / "rulesets" / "pbta.yaml").read_text(encoding="utf-8")})
    whole = highlights(project, MAIN)
    assert len(whole) > 500 and all(a.extent.end <= b.extent.start for a, b in pairwise(whole))
    assert all(len(text_at(project, each.extent).splitlines()) == 1 for each in whole)
    for start in range(0, len(project.text(MAIN)), 997):
        inside = [each for each in whole if each.extent.start < start + 500 and start < each.extent.end]
        assert highlights(project, MAIN, start, start + 500) == inside


@pytest.mark.parametrize("text", ["dex + d6ro1kh(d)", "x = {d4, 2dF}kl1[a]; x.d6 not in 1..3 # why", "f(>= 2, a=.5)"])
def test_the_tokens_are_the_parsers(text):
    def leaves(node):
        return [node] if isinstance(node, Token) else [leaf for child in node.children for leaf in leaves(child)]

    assert list(tokens_despite_errors(text)) == leaves(parse(text))
