from pathlib import Path
from random import Random
from typing import get_args

from lark import Tree

from cases import cases_in, run_case
from dicewright.checking import calls
from dicewright.core.resources import package_text
from dicewright.language.functions import FUNCTIONS
from dicewright.syntax.grammar import NodeType, Token, lark_parser, parse, tables_text
from programs import Writer


@cases_in(*sorted(Path(__file__).parent.glob("*.yaml")))
def test_case(case, folder):
    run_case(case)


def test_the_grammar_has_no_conflicts():
    """Lark settles a conflict silently unless it is strict. The lexer's priorities are tested by the cases."""
    assert lark_parser(strict=True, lexer="basic", _plugins={"BasicLexer": lambda *args, **kwargs: None}).rules


def test_every_node_of_the_grammar_has_a_type():
    """The builder matches over these types, and mypy checks that it leaves none out."""
    made = set()
    for rule in lark_parser().rules:
        is_inlined = rule.options.expand1 and len(rule.expansion) == 1
        if rule.alias or not (is_inlined or rule.origin.name.startswith("_")):
            made.add(str(rule.alias or rule.origin.name))
    assert made == set(get_args(NodeType))


def test_the_shipped_tables_are_those_of_the_grammar():
    assert package_text("grammar", "expression.tables.json") == tables_text(), "run `make tables`"


def test_the_cached_tables_parse_as_lark_does():
    def theirs(part):
        if isinstance(part, Tree):
            return str(part.data), [theirs(inner) for inner in part.children]
        return part.type, part.start_pos, part.end_pos

    def ours(part):
        return tuple(part) if isinstance(part, Token) else (part.type, [ours(inner) for inner in part.children])

    lark = lark_parser()
    special = ["d%+D20KH[a b] # c", "x.y[0] -= 3dFro(<= -1)r1cs>2 + 1d6!=3;", "f(a, b=[], >= 1..2,) not in 'q' % .5"]
    special += ["3d8u + 4dF.1 + 6d10x5=10mi2>3f1 + (n)d6fire", "[1d6!for x in d%if 2d(6)>1and y]"]
    for text in [*special, *(Writer(Random(seed)).script() for seed in range(200))]:
        assert ours(parse(text)) == theirs(lark.parse(text)), text


def test_no_form_is_hidden_by_the_function_of_its_name():
    assert calls.special_forms().keys() & FUNCTIONS.keys() == set(calls._FUNCTIONS_WITH_FORMS)
