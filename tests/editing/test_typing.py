"""Types lines of a bundled ruleset one keystroke at a time, with the rest of the file around them."""

import re
from pathlib import Path
from random import Random

import pytest
import yaml

from dicewright.core.resources import bundled_rulesets
from dicewright.editing.completion import complete
from dicewright.editing.definition import definition
from dicewright.editing.fixes import quick_fixes
from dicewright.editing.highlighting import highlights
from dicewright.editing.hover import hover
from dicewright.editing.outline import outline
from dicewright.editing.problems import problems
from dicewright.editing.project import Project
from dicewright.editing.references import references
from dicewright.editing.rename import renameable
from dicewright.editing.signatures import signature
from marked_files import MAIN

TEXT = Path(bundled_rulesets()["pbta"]).read_text(encoding="utf-8")
LONGEST_LINE = 50


def routines():
    """Each rule and action with its stretch of the text, by PyYAML."""
    [chapters] = [value for key, value in yaml.compose(TEXT).value if key.value == "chapters"]
    sections = [node for _, each in chapters.value for key, node in each.value if key.value in ("rules", "actions")]
    return {key.value: (key.start_mark.index, node.end_mark.index) for each in sections for key, node in each.value}


def lines_to_type():
    """Each as its routine, its start after the indentation, and its end."""
    return [
        (name, *line.span())
        for name, (start, end) in routines().items()
        for line in re.compile(r"(?<=  )\S.*").finditer(TEXT, start, end)
        if line.start() > start and len(line[0]) <= LONGEST_LINE
    ]


def type_line(name, start, end):
    project, (first, last) = Project({MAIN: TEXT}), routines()[name]
    others = set(project.analysis(MAIN).rules.routines) - {name}
    for cursor in range(start, end + 1):
        project.put(MAIN, text := TEXT[:cursor] + TEXT[end:])
        for feature in (complete, signature, definition, references, renameable):
            feature(project, MAIN, cursor)
        hover(project, MAIN, cursor, seconds=0)
        found, typed = problems(project, MAIN), TEXT[start:cursor]
        quick_fixes(project, MAIN, cursor, cursor)
        assert outline(project, MAIN) and highlights(project, MAIN), typed
        assert others <= project.analysis(MAIN).rules.routines.keys(), typed
        unreadable = [each for each in found if each.code in ("yaml", "needs-quotes")]
        assert len(unreadable) <= 1, typed
        outside = [each for each in found if not first <= each.extent.start <= last - (end - cursor)]
        assert [each for each in outside if each.code not in OF_ITS_USERS or each in unreadable] == [], typed
    assert (text, found) == (TEXT, [])


# What the users of a routine may rightly draw while its parameters or its result are unfinished
OF_ITS_USERS = ("bad-call", "bad-argument", "unknown-name", "unknown-field", "unknown-word", "wrong-type")


@pytest.mark.parametrize("seed", range(3))
def test_typing_a_line_disturbs_only_its_own_definition(seed):
    type_line(*Random(seed).choice(lines_to_type()))
