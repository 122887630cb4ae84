"""The package declares everything that it imports, and does not lean on what its dependencies happen to bring."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]


def project_name(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_modules():
    for file in (ROOT / "interpreter").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_every_third_party_import_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [each for extra, listed in project["optional-dependencies"].items() if extra != "dev" for each in listed]
    declared = set(map(project_name, project["dependencies"] + extras))
    foreign = {name.partition(".")[0] for name in imported_modules()} - {*sys.stdlib_module_names, "dicewright"}
    providers = packages_distributions()
    assert "click" in foreign
    assert {name for name in foreign if declared.isdisjoint(map(project_name, providers.get(name, [])))} == set()


def test_the_schemas_refer_only_to_themselves():
    """jsonschema would fetch any other reference from the network."""
    texts = [path.read_text(encoding="utf-8") for path in (ROOT / "grammar").glob("*.schema.json")]
    references = [target for text in texts for target in re.findall(r'"\$(?:ref|dynamicRef|id)": *"(.*?)"', text)]
    assert {target[0] for target in references} == {"#"}
