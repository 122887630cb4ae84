"""All that a program, a script or a file can depend on by name is listed in public_names.txt.

A line there is a promise to every later release. Add one deliberately, and never change or remove one, except to give
a function a further argument that has a default.
"""

import ast
import inspect
import json
import pickle
import shutil
from pathlib import Path
from typing import get_args

import click
import pytest

import dicewright
from dicewright.cli.program import main, program
from dicewright.core.codes import Code
from dicewright.language.names import LATER_NAMES, FunctionName

ROOT = Path(__file__).parents[2]
LISTED = Path(__file__).with_name("public_names.txt").read_text(encoding="utf-8").splitlines()

JSON_COMMANDS = [
    ["roll", "d6", "-n", "2", "--explain"],
    ["odds", "d2! + choose([0, 1])", "--best", "max"],
    ["odds", "d6", "--samples", "10"],
    ["validate", "typo.yaml"],
    ["diff", "small.yaml", "larger.yaml"],
    ["play", "party.yaml", "hurt(Ana, 3); create(Ana)", "--seed", "1"],
    ["history", "party.yaml"],
    ["undo", "party.yaml"],
    ["show"],
    ["show", "small.yaml"],
    ["show", "party.yaml"],
    ["new", "new.yaml"],
]
USERS_OWN = {"value", "written", "rows", "default", "for", "held", "known"}  # what they hold is named by a ruleset
USERS_OWN |= {"before", "after", "options", "game", "characters", "sheets", "summaries"}


def listed(kind):
    return {line.removeprefix(f"{kind} ") for line in LISTED if line.startswith(f"{kind} ")}


def arguments_of(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values() if each.name != "self"]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def members_of(cls):
    """Those of our own classes, with the attributes that their methods set."""
    for base in cls.__mro__:
        if base.__module__.startswith("dicewright."):
            yield from [*vars(base), *inspect.get_annotations(base)]
            for node in ast.walk(ast.parse(inspect.getsource(base))):
                if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "self":
                    yield from [node.attr] if isinstance(node.ctx, ast.Store) else []


def python_names():
    yield "Workspace" + arguments_of(dicewright.Workspace)
    for name in dicewright.__all__:
        public = getattr(dicewright, name)
        if not inspect.isclass(public):
            yield name + arguments_of(public)
            continue
        yield f"{name} = ({', '.join(public._fields)})" if issubclass(public, tuple) else name
        for member in set(members_of(public)) - set(getattr(public, "_fields", ())):
            if not member.startswith("_"):
                method = getattr(public, member, None)
                yield f"{name}.{member}" + (arguments_of(method) if callable(method) else "")


def flags():
    context = click.Context(program)
    for name in program.list_commands(context):
        options = [each for each in program.get_command(context, name).params if isinstance(each, click.Option)]
        yield from (f"{name} {flag}" for option in options for flag in option.opts)


def schema_keys(schema, place):
    if isinstance(schema, list):
        for alternative in schema:
            yield from schema_keys(alternative, place)
    elif isinstance(schema, dict):
        yield from (f"{place}.{key}" for key in schema.get("properties", ()))
        for keyword, inner in schema.items():
            if keyword in ("properties", "$defs"):
                for key, part in inner.items():
                    yield from schema_keys(part, key if keyword == "$defs" else f"{place}.{key}")
            else:
                yield from schema_keys(inner, place)


def json_keys(data, place):
    if isinstance(data, list):
        for item in data:
            yield from json_keys(item, place)
    elif isinstance(data, dict):
        for key, inner in data.items():
            yield f"{place}.{key}"
            if key not in USERS_OWN:
                yield from json_keys(inner, f"{place}.{key}")


NAMES = {
    "python": python_names,
    "flag": flags,
    "code": lambda: get_args(Code),
    "function": lambda: [*get_args(FunctionName), *LATER_NAMES],
    "key": lambda: [key for kind in ("ruleset", "game") for key in schema_keys(dicewright.schema(kind), kind)],
}


@pytest.mark.parametrize("kind", NAMES)
def test_the_public_names_are_those_listed(kind):
    assert set(NAMES[kind]()) == listed(kind)


def test_the_json_keys_are_those_listed(folder, capsys):
    shutil.copy(ROOT / "examples/party-2d6.yaml", "party.yaml")
    rules = "format: 1\nrules:\n  hit: {params: {n: 0..2}, result: d4 + n}\n"
    Path("small.yaml").write_text(rules)
    Path("larger.yaml").write_text(rules.replace("d4", "d6"))
    Path("typo.yaml").write_text(rules.replace("rules", "rule"))
    found = set()
    for arguments in JSON_COMMANDS:
        main([*arguments, "--json"])
        found.update(json_keys(json.loads(capsys.readouterr().out), arguments[0]))
    assert found == listed("json")


def test_a_tuple_keeps_its_later_fields_beside_its_items(folder):
    shutil.copy(ROOT / "examples/party-2d6.yaml", "party.yaml")
    game = dicewright.open_game("party.yaml")
    change = game.roll("create(Ana, name='Bo')").changes[-1]
    (definition,) = game.ruleset.find("rules.check")
    diff = dicewright.diff("tsoy-2d6", ROOT / "examples/house-rules/gentle-ladder.yaml", effects=False)
    for result, items, later in [(change, 3, "kind"), (definition, 10, "chapter"), (diff, 6, "title")]:
        assert len(result) == items and result == tuple(result)
        assert repr(result).startswith(f"{type(result).__name__}(") and type(result).__name__ in dicewright.__all__
        assert getattr(pickle.loads(pickle.dumps(result)), later) == getattr(result, later) is not None
