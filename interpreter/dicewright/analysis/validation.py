"""Everything that can be found wrong with a ruleset or a game file, in one run."""

from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from dicewright.analysis.examples import run_example
from dicewright.analysis.holes import survey
from dicewright.analysis.unreached import unreached
from dicewright.checking.rules import Rules
from dicewright.core.budget import Budget
from dicewright.core.catalogue.validation import creation_needs_a_game, no_such_character
from dicewright.core.display import show
from dicewright.core.problems import Fault, noting
from dicewright.core.text import Text
from dicewright.evaluation.opening import Opened
from dicewright.game.constraints import ConstraintTester
from dicewright.game.sheets import parse_game_file, read_world, ruleset_of, written_sheets
from dicewright.language.types import find_character
from dicewright.loading.files import is_game, parse_file
from dicewright.loading.filesystem import FileSystem
from dicewright.loading.losses import without_consequences


class Findings(NamedTuple):
    faults: list[Fault]
    paths: list[PurePath]
    unproved: list[str]
    examples: list[str]


Opener = Callable[[PurePath], Opened]


def validate_file(files: FileSystem, open_rules: Opener, path: PurePath, creation: str | None) -> Findings:
    findings = Findings([], [path], [], [])
    with noting(findings.faults):
        file = parse_file(path, files.read(path), findings.faults, salvage=True)
        findings.faults.clear()  # it is read again
        if is_game(file.root):
            with noting(findings.faults):
                _game(files, open_rules, path, creation, findings)
            findings.faults[:] = without_consequences(findings.faults, file.document.losses)
        elif creation is not None:
            raise creation_needs_a_game(path.name, str(path))
        else:
            _ruleset(open_rules(path), findings)
    return findings


def _ruleset(opened: Opened, findings: Findings) -> None:
    rules = opened.rules
    findings.faults.extend(opened.faults)
    findings.paths[:] = opened.paths
    if rules is not None and not rules.model.has_cuts:
        findings.examples.extend(example.name for example in rules.model.examples if not example.inherited)
        findings.unproved.extend(deep_faults(rules, findings.faults))


def deep_faults(rules: Rules, faults: list[Fault]) -> list[str]:
    """Adds the holes, what is never reached, and the examples that fail. Gives what could not be proved sound."""
    if rules.model.has_cuts:
        return []
    found = survey(rules)
    faults.extend((*found.holes, *unreached(rules, found)))
    budget = Budget()
    for example in rules.model.examples:
        if not example.inherited:
            faults.extend(run_example(rules, example, budget))
    return list(found.unproved)


def _game(files: FileSystem, open_rules: Opener, path: PurePath, creation: str | None, findings: Findings) -> None:
    document = parse_game_file(path, files.read(path), findings.faults, salvage=True)
    opened = open_rules(ruleset_of(files, document))
    rules = opened.rules
    errors = [fault for fault in opened.faults if fault.severity == "error"]
    findings.faults.extend(errors)
    findings.paths.extend(opened.paths)
    if rules is None or errors:
        return
    world = read_world(rules, document.root, findings.faults)
    if creation is not None:
        written = (entry for _, entry in written_sheets(rules.model, document.root, []))
        sheets = dict(zip(world.sheets, written, strict=True))
        who = find_character(world.cast, Text(creation))
        if who is None:
            raise no_such_character(creation, map(show, world.cast), str(path))
        tester = ConstraintTester(world, Budget())
        for constraint in rules.creation:
            findings.faults.extend(tester.test(constraint, who, sheets[who]))
