"""The quick look at a file's shape passes nothing that jsonschema would fault, and all of our own files."""

from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
import yaml
from jsonschema import Draft202012Validator

from dicewright.loading.fitting import surely_fits
from dicewright.loading.shape import schema

ROOT = Path(__file__).parents[2]
FILES = [(ROOT / "rulesets/pbta.yaml", "ruleset"), (ROOT / "examples/party-2d6.yaml", "game")]
ODD_VALUES = [None, "x", [], ["x"], [[]], [{"x": "y"}], {}, {"x": "y"}, {"x": {"y": []}}]
UNDERSTOOD = {"type", "$ref", "properties", "additionalProperties", "items", "if", "then"}


def read(path):
    return yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)


def places(holder):
    for key in range(len(holder)) if isinstance(holder, list) else holder if isinstance(holder, dict) else ():
        yield holder, key
        yield from places(holder[key])


def keywords(part):
    for keyword, value in part.items() if isinstance(part, dict) else ():
        yield keyword
        for inner in value.values() if keyword in ("properties", "$defs") else [value] * (keyword in UNDERSTOOD):
            yield from keywords(inner)


@pytest.mark.parametrize("name", ["ruleset", "game"])
def test_the_schemas_use_no_other_keywords(name):
    assert set(keywords(schema(name))) & Draft202012Validator.VALIDATORS.keys() <= UNDERSTOOD | {"required"}


def test_the_bundled_rulesets_fit():
    for path in (ROOT / "rulesets").glob("*.yaml"):
        assert surely_fits(read(path), schema("ruleset"), schema("ruleset")), path


@pytest.mark.parametrize(("path", "name"), FILES)
def test_what_fits_has_no_error(path, name):
    random, original, whole, verdicts = Random(1), read(path), schema(name), set()
    for _ in range(150):
        holder, key = random.choice(list(places(changed := deepcopy(original))))
        holder["stray" if isinstance(holder, dict) and random.random() < 0.3 else key] = random.choice(ODD_VALUES)
        verdicts.add(fits := surely_fits(changed, whole, whole))
        if fits:
            assert {error.validator for error in Draft202012Validator(whole).iter_errors(changed)} <= {"required"}
    assert verdicts == {True, False}
