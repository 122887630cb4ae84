from pathlib import Path
from textwrap import indent

import pytest

import dicewright
from cases import LANTERN, cases_in
from dicewright.core.deadline import TimeIsUp, within
from dicewright.editing import problems as problems_module
from dicewright.editing import project as project_module
from dicewright.editing.completion import complete
from dicewright.editing.fixes import quick_fixes
from dicewright.editing.problems import deep_problems, lasting_problems, problems
from dicewright.editing.project import Project
from dicewright.editing.roles import role_of
from marked_files import MAIN, apply, marked, text_at

HERE = Path(__file__).parent
HOLE = "format: 1\nladders:\n  fate: {Miss: 1-3, Hit: 4-5}\nrules:\n  go: {result: fate(d6)}\n"
newlines = pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])


def found(project, path=MAIN, find=problems):
    return [(each.code, text_at(project, each.extent)) for each in find(project, path)]


@newlines
@cases_in(HERE / "half_typed.yaml")
def test_a_half_typed_line_costs_only_its_entry(case, newline):
    before = "format: 1  # 🎲\nrules:\n  first: {result: early + mid()}\n"
    text = f'{before}{case["text"]}\n  last:\n    doc: "The end"\n    result: tardy\n'.replace("\n", newline)
    project = Project({MAIN: text})
    expected = [("unknown-name", "early"), *case["faults"], ("unknown-name", "tardy")]
    expected = expected[: -1 if case.get("drops_last") else None]
    reported = problems(project, MAIN)
    assert [each.code for each in reported] == [code for code, _ in expected]
    assert all(text.startswith(start, each.extent.start) for each, (_, start) in zip(reported, expected, strict=True))
    analysis = project.analysis(MAIN)
    assert "mid" in analysis.rules.routines or not case.get("keeps")
    assert "last" in analysis.root.get("rules").entries or case.get("drops_last")
    assert deep_problems(project, MAIN) == []
    workspace = dicewright.Workspace({MAIN: text})
    assert [each.code for each in workspace.validate(MAIN)] == [code for code, _ in expected]
    with pytest.raises(dicewright.DicewrightError):
        workspace.load(MAIN)


@pytest.mark.parametrize(
    "text",
    [
        "extends: [lantern.yaml\nladders:\n  outcome:\n    Hit: {level: 3}\n",
        "extends: lantern.yaml\ntypes: {a: [b\nrules:\n  a: {result: down}\n",
        "chapters:\n  A:\n    rules: {a: {result: 1}}\n  B:\n    rules: {b: \n  C:\n    rules: {c: {result: a()}}\n",
        "tables:\n  arms: {axe: 1\nrules:\n  a: {params: {b: arms}, result: 1}\n  c: {result: a(axe)}\n",
        "ladders:\n  a:\n    Low: 1-2\n    Mid 3-4\n    High: 5-6\n",
    ],
)
def test_nothing_that_follows_from_a_lost_entry_is_reported(text):
    project = Project({MAIN: "format: 1\n" + text, "lantern.yaml": LANTERN.read_text()})
    assert [code for code, _ in found(project)] == ["yaml"]


@newlines
@pytest.mark.parametrize("ending", ["", " # so", ': "', ": '", ": {", ": [", ": {}", ': ""', ": x", ":x", ': "ab'])
@pytest.mark.parametrize("in_a_chapter", [False, True])
def test_a_broken_heading_loses_nothing_under_it(ending, in_a_chapter, newline):
    body = """types:
  mood: [calm]
rules:
  # the first
  one: {doc: "One", result: slip}
  two:
    result: one()
sheet:
  fields:
    hp: {type: mood, default: calm}
actions:
  go:
    params: {who: character}
    result: '[who.hp, two()]'
"""
    whole = "format: 1\n" + ("chapters:\n  A:\n" + indent(body, "    ") if in_a_chapter else body)
    for heading in ("types", "rules", "sheet", "fields", "actions", *["chapters"] * in_a_chapter):
        text = whole.replace(f"{heading}:", heading + ending).replace("\n", newline)
        project = Project({MAIN: text})
        assert sorted(code for code, _ in found(project)) == ["unknown-name", "yaml"], heading
        assert list(project.analysis(MAIN).rules.routines) == ["one", "two", "go"]
        assert "two" in [each.label for each in complete(project, MAIN, text.index("slip"))]


def test_a_broken_heading_does_not_replace_a_sound_one():
    project = Project({MAIN: "format: 1\nrules:\n  a: {result: b()}\nrules\n  b: {result: 1}\n"})
    assert [code for code, _ in found(project)] == ["yaml"]
    assert list(project.analysis(MAIN).rules.routines) == ["a"]


@pytest.mark.parametrize(
    ("line", "typed", "deep"),
    [
        ("do: [x = 2]", "do: [x = 2]", ["off-the-ladder", "example"]),
        ("do: [x = 2]", "d", ["off-the-ladder", "example"]),
        ("top: {result: two()}", "top: {", ["off-the-ladder", "example"]),
        ("dice: [1]", "di", ["off-the-ladder", "example"]),
        ("go: {result: fate(d6)}", "go: {result: fate(d6)", ["example"]),
        ("Hit: 4-5", "Hit 4-6", []),
        ("triggers:", " triggers:", []),
    ],
)
def test_deep_problems_skip_only_what_a_lost_line_may_change(line, typed, deep):
    text = """format: 1
ladders:
  fate:
    Miss: 1-3
    Hit: 4-5
rules:
  go: {result: fate(d6)}
  two:
    params: {x: {type: 0..2, default: 0}}
    do: [x = 2]
    result: 4 / x
  top: {result: two()}
actions:
  rest: {result: 1}
triggers:
  tell: {after: rest, do: [say: Rested.]}
examples:
  wrong: {roll: 1 + 1, expect: 3}
  right: {roll: top(), expect: 2}
  rolled:
    roll: d100
    dice: [1]
    expect: 1
"""
    assert [code for code, _ in found(Project({MAIN: text.replace(line, typed)}), find=deep_problems)] == deep


def test_a_half_typed_game_is_checked_but_never_played():
    game = "format: 1\nruleset: lantern.yaml\ncharacters:\n  Ana: {wounds: 1\n  Bo: {wonds: 1}\n  Cy:\n"
    files = {MAIN: game, "lantern.yaml": LANTERN.read_text()}
    assert found(Project(files)) == [("yaml", "{"), ("unknown-field", "wonds")]
    workspace = dicewright.Workspace(files | {MAIN: game.replace("wonds", "wounds")})
    assert [each.code for each in workspace.validate(MAIN)] == ["yaml"]
    before = dict(workspace.files)
    with pytest.raises(dicewright.DicewrightError):
        workspace.open_game(MAIN).play("Cy.wounds = 1")
    assert workspace.files == before


def test_a_file_with_a_fault_on_every_line_is_given_up():
    text = "format: 1\nrules:\n" + "".join(f"  r{number}: a: b\n" for number in range(500))
    assert 1 < len(problems(Project({MAIN: text}), MAIN)) < 30


@pytest.mark.parametrize(
    ("text", "named", "file", "real"),
    [
        ("extends: [sound.yaml, base]", "base", "base.yaml", "oops"),
        ("extends: [middle.yaml, sound.yaml]", "middle.yaml", "base.yaml", "oops"),
        ("ruleset: middle.yaml", "middle.yaml", "base.yaml", "oops"),
        ("chapters: {A: {tables: {arms: arms.csv}}}", "arms.csv", "arms.csv", "axe"),
    ],
)
def test_a_problem_of_another_file_stands_where_that_is_named(text, named, file, real):
    files = {
        "sound.yaml": "",
        "base.yaml": "rules: {a: {result: oops}}",
        "middle.yaml": "extends: base.yaml",
        MAIN: text,
    }
    project = Project({path: f"format: 1\n{each}\n" for path, each in files.items()})
    project.put("arms.csv", "\ufeffname,harm\naxe,1\naxe,2\n")
    [problem] = problems(project, MAIN)
    [(extent, message)] = problem.related
    assert (text_at(project, problem.extent), extent.path, text_at(project, extent)) == (named, file, real)
    assert problem.message.startswith(f"in {file}:") and problem.message.endswith(message)


def test_a_fault_of_a_whole_base_stands_at_its_name_without_advice_for_python():
    project = Project({MAIN: "format: 1\nextends: base.yaml\n", "base.yaml": ""})
    [problem] = problems(project, MAIN)
    assert (text_at(project, problem.extent), problem.hint) == ("base.yaml", "Its first line should be format: 1.")


@pytest.mark.parametrize("opening", ["\ufeff", "\ufeff# 🎲\r\n", "# \ud83d\n"], ids=["BOM", "BOM and emoji", "half"])
def test_odd_characters_shift_no_place(opening):
    project = Project({MAIN: opening + "format: 1\nrules: {a: {result: oops}}"})
    assert found(project) == [("unknown-name", "oops")]
    assert len(project.analysis(MAIN).source.text) == len(project.text(MAIN))


def test_deep_problems_come_apart_and_keep_the_deadline():
    project = Project({MAIN: HOLE + "examples:\n  sum: {roll: 1 + 1, expect: 3}\n"})
    assert problems(project, MAIN) == []
    analysis = project.analysis(MAIN)
    project.analysis = lambda path: analysis
    with pytest.raises(TimeIsUp), within(-1):
        deep_problems(project, MAIN)
    assert [each.code for each in deep_problems(project, MAIN)] == ["off-the-ladder", "example"]


@pytest.mark.parametrize("trouble", [RecursionError, MemoryError])
def test_running_out_is_a_problem(trouble, monkeypatch):
    def give_up(*_):
        raise trouble

    monkeypatch.setattr(problems_module, "deep_faults", give_up)
    assert found(Project({MAIN: HOLE}), find=deep_problems) == [("limit", "format: 1")]
    monkeypatch.setattr(project_module, "check_rules", give_up)
    assert found(Project({MAIN: "# A\n" + HOLE})) == [("limit", "format: 1")]


def test_what_is_remembered_does_not_grow():
    project, sizes = Project({"lantern.yaml": LANTERN.read_text()}), set()
    for number in range(100, 110):
        project.put(MAIN, f"format: 1\nextends: lantern.yaml\nrules: {{a: {{result: d{number}}}}}")
        sizes.add(len(project.analysis(MAIN).memo.kept))
    assert len(sizes) == 1


# ---- Quick fixes


@newlines
@pytest.mark.parametrize(
    ("wrong", "rights"),
    [
        ("rules: {a: {result: mo‸ev(1)}}", ["rules: {a: {result: move(1)}}"]),
        ("rules: {a: {result: 'grti‸ + 1'}}", ["rules: {a: {result: 'grit + 1'}}"]),
        ("rules: {a: {result: knife.ha‸mr}}", ["rules: {a: {result: knife.harm}}"]),
        ("rules: {a: {result: move(st‸ta=1)}}", ["rules: {a: {result: move(stat=1)}}"]),
        ("rules: {a: {re‸slut: 1}}", ["rules: {a: {result: 1}}"]),
        ("triggers: {a: {after: ca‸pm, do: stop}}", ["triggers: {a: {after: camp, do: stop}}"]),
        ("doc: ‸Note: this", ['doc: "Note: this"']),
        ("ladders: {outcome: {Hit: ‸11+}}", ["ladders: {outcome: {Mixed: {range: 7-10}, Hit: 11+}}"]),
        ("rules: {a: {result: d6‸r1}}", ["rules: {a: {result: d6ro1}}", "rules: {a: {result: d6rr1}}"]),
    ],
)
def test_a_fix_mends_its_problem(wrong, rights, newline):
    opening = "format: 1  # 🎲\nextends: lantern.yaml\n".replace("\n", newline)
    for number, right in enumerate(rights):
        project, path, offset = marked({MAIN: opening + wrong, "lantern.yaml": LANTERN.read_text()})
        apply(project, quick_fixes(project, path, offset, offset)[number].edits)
        assert (project.text(path), found(project)) == (opening + right, [])


def test_a_hole_has_its_fix_once_it_has_been_found():
    project, path, offset = marked(HOLE.replace("fate(", "fa‸te("))
    assert quick_fixes(project, path, offset, offset) == []
    [hole] = deep_problems(project, path)
    [fix] = quick_fixes(project, path, hole.extent.start, hole.extent.end)
    apply(project, fix.edits)
    assert (project.text(path), deep_problems(project, path)) == (HOLE.replace("4-5", "4+"), [])


# ---- Which files are ours


@pytest.mark.parametrize(
    "text",
    [
        "name: CI\non: [push]\njobs:\n  test:\n    steps:\n      - run: make\n",
        "version: '3'\nname: app\nservices:\n  db: {image: postgres}\n",
        "openapi: 3.0.0\ninfo: {title: A}\ncomponents:\n  schemas:\n    Id:\n      format: int64\n",
        "alias: Lights\ntriggers:\n  - trigger: sun\nactions:\n  - action: light.turn_on\n",
        "extends: default\nrules:\n  line-length: {max: 120}\n",
        "format: json\nname: lint\nrules:\n  no-tabs: error\n",
        "format: jb-book\nroot: intro\nchapters:\n  - file: one\n",
        "options:\n  port: {type: int, default: 80}\n",
        "format: 2\nenvironments: {}\npipelines: {}\nagents: []\n",
        "ruleset: strict\n",
        '{"name": "app", "format": "esm", "scripts": {"format": "1"}}',
        "- format: 1\n",
        "",
    ],
)
def test_other_files_are_left_alone(text):
    project = Project({MAIN: text})
    assert (role_of(text), problems(project, MAIN), deep_problems(project, MAIN)) == (None, [], [])


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("format: 1", "ruleset"),
        ("\ufeffformat: 1\r\nrul", "ruleset"),
        ("---\n  format: 1\n  rules:\n", "ruleset"),
        ("fromat: 1\nname: a\n", "ruleset"),
        ("rules:\n  a:\n    result: d6\n", "ruleset"),
        ("extends: fate\noptions: {a: 1}\n", "ruleset"),
        ("format: one\nladders: {a: {B: 1}}\n", "ruleset"),
        ('{"format": 1, "rules": {"a": {"result": "d6', "ruleset"),
        ('{\n  "format": 1,\n  "ruleset": "fate"\n}', "game"),
        ("ruleset: mine.yaml\ncharacters:\n", "game"),
        ("format: 1\ncharacters: {Ana: {}}\n", "game"),
    ],
)
def test_our_files_are_known_half_written(text, role):
    assert role_of(text) == role


def test_a_file_stays_ours_while_its_first_line_is_retyped():
    project = Project()
    for line in ("format: 1", "format:", "form", "", "f"):
        project.put(MAIN, line + "\noptions:\n  a: {type: int, default: 1}\n")
        assert project.analysis(MAIN).role == "ruleset"
    project.put(MAIN, "on: push\njobs: {}\n")
    assert project.analysis(MAIN).role is None


@pytest.mark.parametrize(
    ("typed", "section"),
    [
        ("rules:\nhit:\n  doc: Strikes.\n\n  result: d6\nmiss: {result: 0}\n# Notes\ndoc: Mine\n", "rules"),
        ("options:\r\nluck: {default: 2}\r\n", "options"),
        ("tables:\ncolours:\n- red\n- blue\n", "tables"),
        ("sheet:\n  fields:\n  luck: {default: 2}", "fields"),
    ],
)
def test_a_stray_key_below_an_empty_section_is_indented(typed, section):
    project = Project({MAIN: "format: 1\nname: t\n" + typed})
    found = problems(project, MAIN)
    assert {each.hint for each in found} == {f"Indent it under {section}."}
    apply(project, found[-1].fixes[0].edits)
    assert problems(project, MAIN) == []


def test_so_is_one_that_the_base_has():
    project = Project({MAIN: "format: 1\nextends: tsoy-2d6\nrules:\ncheck: {doc: Mine.}\n"})
    [found] = problems(project, MAIN)
    apply(project, found.fixes[0].edits)
    assert problems(project, MAIN) == []


def test_two_problems_that_would_read_the_same_are_one():
    base = "format: 1\nname: b\nrules: {a: {result: {x: 1}}, b: {result: a().x + a().x}}\n"
    project = Project({MAIN: "format: 1\nextends: b.yaml\nrules: {a: {result: 1}}\n", "b.yaml": base})
    assert len(project.analysis(MAIN).faults) == 2 and len(problems(project, MAIN)) == 1


def test_problems_of_an_older_text_move_with_it_or_go():
    text = "format: 1\nrules:\n  a: {result: first_slip}\n  b: {result: second_slip}\n"
    project = Project({MAIN: text})
    older = project.analysis(MAIN)
    project.put(MAIN, text.replace("first_slip", "1 + 2"))
    assert [text_at(project, each.extent) for each in lasting_problems(project, older)] == ["second_slip"]
