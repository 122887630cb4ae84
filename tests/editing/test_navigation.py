import re
from pathlib import Path

import pytest
import yaml

from dicewright.editing.definition import definition
from dicewright.editing.extents import Extent
from dicewright.editing.index import occurrence_at
from dicewright.editing.project import Project
from dicewright.editing.references import references
from marked_files import CURSOR, MAIN, marked, occurrences, text_at

CASES = yaml.safe_load(Path(__file__).with_name("navigation.yaml").read_text(encoding="utf-8"))
MARK = re.compile("«(!?)(.*?)»")


@pytest.mark.parametrize("name", CASES)
def test_definition_and_references(name):
    files = CASES[name] if isinstance(CASES[name], dict) else {MAIN: "format: 1\nname: main\n" + CASES[name]}
    everywhere, declared = [], []
    for path, text in files.items():
        text = text.replace(CURSOR, "")
        for match in MARK.finditer(text):
            start = len(MARK.sub(r"\2", text[: match.start()]))
            everywhere.append(extent := Extent(str(Path(path)), start, start + len(match[2])))
            declared += [extent] * bool(match[1])
    place = marked({path: MARK.sub(r"\2", text) for path, text in files.items()})
    assert references(*place) == sorted(everywhere)
    assert definition(*place) == declared


def test_a_bundled_base_and_the_files_that_are_named():
    house = "format: 1\nextends: pbta\ntables: {boats: boats.csv}\nrules: {mine: {result: outcome(7)}}\n"
    project = Project({"house.yaml": house, "boats.csv": "raft\nskiff\n", "game.yaml": "format: 1\nruleset: house\n"})
    [base] = definition(project, "house.yaml", house.index("pbta"))
    assert Path(base.path).name == "pbta.yaml"
    [ladder] = definition(project, "house.yaml", house.index("outcome"))
    assert (ladder.path, text_at(project, ladder)) == (base.path, "outcome")
    assert definition(project, "house.yaml", house.index(".csv")) == [("boats.csv", 0, 0)]
    assert definition(project, "game.yaml", 21) == [("house.yaml", 0, 0)]


def test_references_are_found_on_the_disk_and_in_buffers(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / ".hidden").mkdir()
    base = "format: 1\nname: base\noptions: {luck: {default: 1}}\n"
    (tmp_path / "base.yaml").write_text(base)
    for path in ("games/one.yaml", "games/two.yaml", ".hidden/three.yaml"):
        (tmp_path / path).write_text("format: 1\nruleset: ../base.yaml\noptions: {luck: 2}\n")
    project = Project({str(tmp_path / "games/two.yaml"): "format: 1\nruleset: ../base.yaml\n"}, disk=True)
    found = references(project, str(tmp_path / "base.yaml"), base.index("luck"), with_declarations=False)
    assert [Path(each.path).name for each in found] == ["one.yaml"]


def test_an_occurrence_is_found_in_the_recent_analysis():
    text = "format: 1\nrules:\n  hit: {result: 1}\n  top: {result: hit()}\n"
    project = Project({MAIN: text})
    before = project.analysis(MAIN)
    project.put(MAIN, moved := "# more\n" + text)
    found = occurrence_at(project, MAIN, moved.rindex("hit"))
    assert project.extent(found.span).start == moved.rindex("hit") and project.recent(MAIN) is before
    project.put(MAIN, text.replace("hit()", "hot()"))
    assert occurrence_at(project, MAIN, text.rindex("hit")) is None


def test_half_typed_files_have_occurrences_inside_them():
    whole = (Path(__file__).parents[2] / "examples/mechanics/ship.yaml").read_text(encoding="utf-8")
    count = 0
    for cut in range(0, len(whole), 23):
        for text in (whole[:cut], whole[:cut] + whole[cut + 5 :]):
            project = Project({MAIN: text})
            found = occurrences(project.analysis(MAIN))
            assert all(0 <= each.span.start < each.span.end <= len(text) for each in found)
            assert all(each.end <= len(text) for each in definition(project, MAIN, cut))
            count += len(found)
    assert count > 1000
    assert references(Project({MAIN: "a: b"}), MAIN, 0) == []
