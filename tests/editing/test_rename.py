import random
import re
from pathlib import Path

import pytest
import yaml

from dicewright import DicewrightError, Workspace
from dicewright.editing.index import BUILT_IN
from dicewright.editing.project import Project
from dicewright.editing.rename import rename, renameable
from marked_files import CURSOR, MAIN, apply, marked, occurrences, text_at

ROOT = Path(__file__).parents[2]
CASES = yaml.safe_load(Path(__file__).with_name("renames.yaml").read_text(encoding="utf-8"))
CHANGE = re.compile("«(.*?)→(.*?)»", re.S)


@pytest.mark.parametrize("name", CASES)
def test_rename(name):
    case = CASES[name]
    files = case["files"] if isinstance(case["files"], dict) else {MAIN: "format: 1\nname: main\n" + case["files"]}
    place = marked({path: CHANGE.sub(r"\1", text) for path, text in files.items()})
    if "refused" in case:
        with pytest.raises(DicewrightError, match=re.escape(case["refused"])):
            rename(*place, case["to"])
        return
    apply(place.project, rename(*place, case["to"]))
    expected = {path: CHANGE.sub(r"\2", text).replace(CURSOR, "") for path, text in files.items()}
    assert {path: place.project.text(path) for path in files} == expected


def test_what_is_offered_for_editing():
    place = marked("format: 1\ntypes: {t: [Long Sword]}\nrules: {a: {result: long_‸sword}}\n")
    target = renameable(*place)
    assert (text_at(place.project, target.extent), target.name) == ("long_sword", "Long Sword")
    assert renameable(place.project, MAIN, 0) is None
    with pytest.raises(DicewrightError, match="never edited"):
        renameable(*marked("format: 1\nextends: pbta\nrules: {a: {result: out‸come(7)}}\n"))


RULES = """format: 1
tables: {pools: [Vigor, Wits]}
sheet: {fields: {hp: {default: 5}, best: {type: pools, default: Wits}}}
"""
GAME = "format: 1\nruleset: house.yaml\ncharacters:\n  Ana:\n    hp: 4\n    best: Vigor\n  Bo: {best: Vigor}\n"


@pytest.mark.parametrize(
    ("path", "old", "new", "play", "is_undone"),
    [
        ("game.yaml", "Vigor", "Brawn", "Ana.hp = 1", True),
        (MAIN, "Vigor", "Brawn", "Ana.best = Wits", False),
        (MAIN, "best", "finest", "Ana.hp = 1", True),
        (MAIN, "hp", "health", "Ana.hp = 1", False),
        ("game.yaml", "Ana", "Anna", "Ana.hp = 1", False),
    ],
)
def test_undo_after_a_rename_works_or_says_why_not(path, old, new, play, is_undone):
    table = Workspace({MAIN: RULES, "house.yaml": "format: 1\nextends: main.yaml\n", "game.yaml": GAME})
    table.open_game("game.yaml").play(play)
    project = Project(table.files)
    edits = rename(project, path, project.text(path).index(old), new)
    assert all(edit.extent.path.endswith(".yaml") for edit in edits)
    apply(project, edits)
    renamed = Workspace(project.host.texts)
    if is_undone:
        renamed.undo("game.yaml")
        assert renamed.files["game.yaml"] == GAME.replace(old, new)
    else:
        with pytest.raises(DicewrightError) as refusal:
            renamed.undo("game.yaml")
        assert refusal.value.problems[0].code == "cannot-undo"
        assert renamed.files["game.yaml"] == project.text("game.yaml")


def copy_of(name):
    """A ruleset as main.yaml, with the example files that build on it."""
    if (mechanic := ROOT / f"examples/mechanics/{name}.yaml").exists():
        tables = {path.name: path.read_text(encoding="utf-8") for path in mechanic.parent.glob("*.csv")}
        return {MAIN: mechanic.read_text(encoding="utf-8"), **tables}
    files = {MAIN: (ROOT / f"rulesets/{name}.yaml").read_text(encoding="utf-8")}
    for path in sorted((ROOT / "examples").rglob("*.yaml")):
        text, count = re.subn(rf"(?m)^(extends|ruleset): {name}$", rf"\1: {MAIN}", path.read_text(encoding="utf-8"))
        files |= {path.name: text} if count else {}
    return files


MECHANICS = sorted(path.stem for path in (ROOT / "examples/mechanics").glob("*.yaml"))
SORTS_TRIED = dict.fromkeys(MECHANICS, 3) | {
    "ship": 20,
    "mooks": 20,
    "pushed-pool": 20,
    "pbta": 4,
    "fate": 1,
    "blades": 1,
}


@pytest.mark.parametrize(("name", "most"), SORTS_TRIED.items())
def test_renaming_a_name_of_each_sort_keeps_the_examples_passing(name, most):
    files, chance = copy_of(name), random.Random(name)
    project = Project(files)

    def own_names():
        found = occurrences(project.analysis(MAIN))
        return [each for each in found if each.is_declaration and each.identity[1:] != ("name", "")]

    sections = sorted({each.identity.section for each in own_names() if each.identity.owner != BUILT_IN})
    for number, section in enumerate(chance.sample(sections, min(most, len(sections)))):
        chosen = chance.choice([each for each in own_names() if each.identity.section == section])
        new = f"Zed's Own {number}" if section == "words" else f"zed_{number}"
        apply(project, rename(project, MAIN, chosen.span.start, new))
        assert new in project.text(MAIN)
    renamed = Workspace(project.host.texts)
    for path in (path for path in files if path.endswith(".yaml")):
        assert [problem for problem in renamed.validate(path) if problem.severity == "error"] == []
