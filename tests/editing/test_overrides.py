import json
import re

import pytest

import dicewright
from cases import LANTERN
from dicewright.editing.fixes import quick_fixes
from dicewright.editing.inheritance import SECTIONS
from dicewright.editing.overrides import overridable, override
from dicewright.editing.problems import deep_problems, problems
from dicewright.editing.project import Project
from marked_files import MAIN, apply, marked

OPENING = "format: 1\nextends: base.yaml\n"
BASE = """format: 1
options:
  grit: {type: 0..3, default: 1}  # per hit
chapters:
  Fights:
    groups:
      effort: {spend: {type: 0..2, default: 0}}
    rules:
      hit:  # the usual roll
        params: {effort: effort}
        # one die
        result: d6 + spend
      miss: {result: "max(0, 1)"}
"""
BODY = "    params: {effort: effort}\n    # one die\n    result: d6 + spend\n"
HIT = "  hit:  # the usual roll\n" + BODY
MISS = '  miss: {result: "max(0, 1)"}\n'


def edits_between(before, project):
    workspace = dicewright.Workspace({**project.host.texts, "before.yaml": before})
    return workspace.diff("before.yaml", MAIN, effects=False).edits


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(
    ("text", "copies"),
    [
        ("rules:\n  own: {result: h‸it()}  # 🎲\n", ["rules:\n  own: {result: hit()}  # 🎲\n" + HIT]),
        (
            "rules:\n  hi‸t:\n  own: {result: 1}\n",
            [f"rules:\n  hit:\n{BODY}  own: {{result: 1}}\n"],
        ),
        ("rules:\n  miss:‸\n", ["rules:\n" + MISS]),
        ("ru‸les:\n", ["rules:\n" + HIT, "rules:\n" + MISS]),
        ("ru‸les:\n  hit: {doc: Mine.}\n", ["rules:\n  hit: {doc: Mine.}\n" + MISS]),
        ("ru‸les: {hit: {doc: Mine.}}\n", ['rules: {hit: {doc: Mine.}, miss: {result: "max(0, 1)"}}\n']),
        (
            "rules:\n  own: {result: gr‸it}\n",
            ["rules:\n  own: {result: grit}\noptions:\n  grit: {type: 0..3, default: 1}  # per hit\n"],
        ),
        (
            "chapters:\n  Fights:\n    op‸tions:\n",
            ["chapters:\n  Fights:\n    options:\n      grit: {type: 0..3, default: 1}  # per hit\n"],
        ),
        ("rules:\n  hit: {doc: Mine.}\n  own: {result: h‸it()}\n", []),
        ("rules:\n  own: {result: d‸6}\n", []),
    ],
)
def test_a_copy_is_offered_and_lands_in_its_section(text, copies, newline):
    files = {MAIN: (OPENING + text).replace("\n", newline), "base.yaml": BASE}
    project, path, offset = marked(files)
    before, made = project.text(path), []
    for fix in quick_fixes(project, path, offset, offset):
        apply(project, fix.edits)
        made.append(project.text(path))
        assert edits_between(re.sub(r"  (hit|miss):\s*\n", "", before), project) == []
        project.put(path, before)
    assert made == [(OPENING + each).replace("\n", newline) for each in copies]


@pytest.mark.parametrize(
    "text",
    [
        "format: 1\nextends: lantern.yaml",
        "format: 1\nextends: middle.yaml\nrename: {knife: dagger}\nremove: [rules.move.source]\n",
        '{"format": 1, "extends": "middle.yaml"}',
    ],
    ids=["plain", "two bases", "JSON"],
)
def test_copying_everything_changes_nothing(text):
    middle = """format: 1
extends: lantern.yaml
options: {grit: 2}
ladders: {outcome: {Hit: {level: 1}}}
random_tables:
  weather: [rain, sun]
rules:
  move: {doc: &said A knife helps.}
  wounds: {doc: *said}
"""
    project = Project({MAIN: text, "middle.yaml": middle, "lantern.yaml": LANTERN.read_text()})
    sections = [".".join(each) for each in SECTIONS]
    if text.startswith("{"):
        sections.remove("examples")  # JSON cannot hold a chance of 1/6
    names = [(section, name) for section in sections for name in overridable(project, MAIN, section)]
    for section, name in names:
        apply(project, override(project, MAIN, section, name))
    assert len(names) >= 16 and all(name in project.text(MAIN) for _, name in names)
    if text.startswith("{"):  # `diff` tells text in quotes from text without
        assert "rules" in json.loads(project.text(MAIN)) and problems(project, MAIN) == []
    else:
        assert edits_between(text, project) == []


def test_a_copy_of_what_a_bundled_base_has_gained_is_still_a_change_to_it():
    project = Project({MAIN: "format: 1\nextends: tsoy-2d6\n"})
    inherited = set(project.analysis(MAIN).rules.routines)
    apply(project, override(project, MAIN, "rules", "reading"))
    assert "result:" in project.text(MAIN) and set(project.analysis(MAIN).rules.routines) == inherited
    assert problems(project, MAIN) == []


@pytest.mark.parametrize(
    ("text", "name", "says"),
    [
        ("format: 1\n", "hit", "inherits nothing"),
        (OPENING, "hti", "Did you mean hit?"),
        (OPENING + "rules: {hit: {doc: a}}", "hit", "already"),
        (OPENING + "doc: 'half\n", "hit", "Mend it first"),
    ],
)
def test_a_refusal_says_why(text, name, says):
    with pytest.raises(dicewright.DicewrightError) as caught:
        override(Project({MAIN: text, "base.yaml": BASE}), MAIN, "rules", name)
    assert says in str(caught.value)


@pytest.mark.parametrize(
    ("written", "rows", "copy"),
    [
        ("tables: {t: t.csv}", 'name,Hit Points,note\naxe,"1,200","a, b"\n', 'axe: {hit_points: 1200, note: "a, b"}'),
        ("tables: {t: t.csv}", "name\naxe\nbow\n", "t: [axe, bow]"),
        ("tables: {t: {columns: {harm: dice}, rows: t.csv}}", "name,harm\naxe,2d6\n", "axe: {harm: 2d6}"),
        ("random_tables: {t: t.csv}", "2d6,result\n2-6,rain\n7-12,sun\n", "7-12: sun"),
        ("random_tables: {t: t.csv}", "result\nrain\nsun\n", "2: sun"),
        ("tables: {t: t.csv}", "name,harm,cost\naxe,1,\nbow,2,3\n", "bow: {harm: 2, cost: 3}"),
        ("tables: {t: t.csv}", "name,harm\n" + "".join(f"w{n},1\n" for n in range(2000)), None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_table_in_a_file_is_copied_as_its_rows(written, rows, copy):
    project = Project({MAIN: OPENING, "base.yaml": f"format: 1\n{written}\n", "t.csv": rows})
    section = written.partition(":")[0]
    assert overridable(project, MAIN, section) == ["t"] * bool(copy)
    if copy:
        apply(project, override(project, MAIN, section, "t"))
        assert copy in project.text(MAIN) and problems(project, MAIN) == []
        workspace, question = dicewright.Workspace(project.host.texts), "t" if section == "tables" else "t()"
        assert workspace.load(MAIN).odds(question) == workspace.load("base.yaml").odds(question)


def test_rows_that_yaml_would_read_otherwise_are_not_copied():
    base = "format: 1\ntables: {t: {columns: {harm: {type: int, default: 1}}, rows: t.csv}}\n"
    project = Project({MAIN: OPENING, "base.yaml": base, "t.csv": "name,harm\naxe,\nbow,2\n"})
    with pytest.raises(dicewright.DicewrightError, match="without changing its meaning"):
        override(project, MAIN, "tables", "t")


def test_a_copy_of_an_example_is_run_under_the_house_rule():
    base = "format: 1\nrules: {a: {result: 1}}\nexamples:\n  one: {roll: a(), expect: 1}\n"
    project, path, offset = marked({MAIN: OPENING + "rules: {a: {result: 2}}\nexam‸ples:\n", "base.yaml": base})
    assert deep_problems(project, path) == []
    [fix] = quick_fixes(project, path, offset, offset)
    apply(project, fix.edits)
    assert [each.code for each in deep_problems(project, path)] == ["example"]
