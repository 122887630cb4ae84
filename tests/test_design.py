"""The invariants of docs/architecture.md that can be read off the source."""

import ast
import re
from collections import defaultdict
from pathlib import Path
from typing import get_args

import dicewright
from dicewright.checking import tree
from dicewright.language.names import Operation
from dicewright.language.operations import RUN

PACKAGE = Path(dicewright.__file__).parent
MODULES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")
}


def test_every_fault_is_made_by_the_catalogue():
    makers = {
        name
        for name, module in MODULES.items()
        for node in ast.walk(module)
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("Fault", "Misfit", "exceeded")
    }
    assert makers and {name for name in makers if not name.startswith("core/catalogue/")} == {"cli/catalogue.py"}


def test_only_the_command_line_names_its_flags():
    naming = {
        name
        for name, module in MODULES.items()
        for node in ast.walk(module)
        if isinstance(node, ast.Constant) and re.search(r"(?<![\w-])--[a-z]{3,}|add -[rn] ", str(node.value))
    }
    assert naming and {name for name in naming if not name.startswith(("cli/", "views/terminal/"))} == set()


def test_no_two_classes_share_a_name():
    """But for a piece of syntax and what is made of it, and for the public record and the interpreter's."""
    homes = defaultdict(set)
    for name, module in MODULES.items():
        for node in module.body:
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].add(name)
    counterparts = [{"syntax/tree.py", "checking/tree.py"}, {"api/boundary.py", "core/values.py"}]
    counterparts.append({"syntax/tree.py", "language/dice/modifiers.py"})
    assert {name: files for name, files in homes.items() if len(files) > 1 and files not in counterparts} == {}


def test_every_operation_has_its_code():
    def names(literal):
        return {name for part in get_args(literal) for name in ({part} if isinstance(part, str) else names(part))}

    assert names(Operation) == RUN.keys()


def test_every_reference_has_its_span_and_symbol():
    rules = dicewright.load("tsoy-2d6")._world.rules
    sections = set()
    for routine in rules.routines.values():
        for node in tree.walk(routine.body):
            if isinstance(node, tree.Shared | tree.Call | tree.LadderLookup):
                assert node.reference in routine.references
        for (section, name, declared), span in routine.references:
            sections.add(section)
            if section in ("options", "tables", "ladders", "rules", "actions"):
                is_implied = section in ("tables", "ladders") and span.source.text[span.start - 1] == "."
                assert declared.text == name
                assert span.text == ("" if is_implied else name)
    assert sections >= {"locals", "options", "tables", "ladders", "rules", "actions", "sheet", "game", "words"}
