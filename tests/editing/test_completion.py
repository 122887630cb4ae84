import pickle
import random
from pathlib import Path

import pytest
import yaml

from dicewright.core.resources import bundled_rulesets
from dicewright.editing.completion import complete
from dicewright.editing.extents import TextEdit, edited
from dicewright.editing.project import Project
from dicewright.editing.signatures import signature
from marked_files import CURSOR, MAIN, marked

HERE = Path(__file__).parent
FERRY = (HERE / "ferry.yaml").read_text(encoding="utf-8")
CASES = yaml.safe_load((HERE / "completions.yaml").read_text(encoding="utf-8"))
HEADS = {"text": "format: 1\nextends: ferry.yaml\n", "game": "format: 1\nruleset: ferry.yaml\n", "whole": ""}


def text_of(case):
    return next(head + case[key] + "\n" for key, head in HEADS.items() if key in case)


def in_house_rule(text):
    return marked({MAIN: HEADS["text"] + text, "ferry.yaml": FERRY})


@pytest.mark.parametrize("is_stale", [False, True], ids=["analysed", "stale with CRLF"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: text_of(case).split("\n", 2)[-1])
def test_cases(case, is_stale):
    text = text_of(case).replace("\n", "\r\n" if is_stale else "\n")
    project, path, offset = marked({MAIN: text, "ferry.yaml": FERRY})
    if is_stale and "whole" not in case:
        project.put(path, HEADS["game" if "game" in case else "text"])
        project.analysis(path)
        project.put(path, text.replace(CURSOR, ""))
    found = {each.label: each for each in complete(project, path, offset)}
    labels = list(found)
    assert labels == case.get("exactly", labels)
    assert labels[: len(case.get("first", ()))] == case.get("first", [])
    assert set(case.get("has", ())) <= set(labels)
    assert not set(case.get("lacks", ())) & set(labels)
    if "gives" in case:
        taken = found[case.get("pick", labels[0])]
        lines = edited(project.text(path), [TextEdit(taken.extent, taken.text)]).splitlines()
        assert lines[text.count("\n", 0, offset)] == case["gives"]


def test_suggestions_say_what_they_are():
    found = {each.label: each[3:] for each in complete(*in_house_rule("rules:\n  new:\n    result: steer(1, ‸"))}
    assert found["raft"] == ("word", "boats", "Some logs.")
    assert found["steer"] == ("rule", "steer(skill, boat, fog)", "Tires after 4 strain.")
    assert found["boat="] == ("argument", "boat: boats", "What is steered.")
    assert found["stamina"] == ("option", "a whole number from 1 to 9", "The strain that tires a rower out.")


def test_a_renamed_rung_is_offered_by_its_new_name():
    found = complete(*in_house_rule("rename: {Rough: Choppy}\nladders:\n  crossing:\n    Swamped: {doc: x}\n    ‸"))
    assert [each.label for each in found][:2] == ["Choppy", "Smooth"]


def test_what_is_removed_is_not_offered():
    assert [each.label for each in complete(*in_house_rule("remove: rules.row\nrules:\n  ‸"))] == ["steer"]


@pytest.mark.parametrize("opener", ["(", "[", "{", "{a: ", "max("])
def test_brackets_are_read_no_deeper_than_a_file_may_go(opener):
    project, path, _ = in_house_rule("‸")
    project.analysis(path)
    deep = opener * 20_000
    project.put(path, text := f"{project.text(path)}rules:\n  new:\n    let:\n      x: {deep}\n    result: ")
    assert "steer" in [each.label for each in complete(project, path, len(text))]
    assert complete(project, path, text.index(deep) + len(deep)) == []
    assert signature(project, path, text.index(deep) + len(deep)) is None


STEER = "steer(skill: 0..3, boat: boats, fog: bool = false)"


@pytest.mark.parametrize(
    ("typed", "label", "active"),
    [
        ("steer(‸", STEER, "skill: 0..3"),
        ("steer(max(1, 2), ‸)", STEER, "boat: boats"),
        ("steer(1, fog=‸", STEER, "fog: bool = false"),
        ("steer(fog=true, skill=1, ‸", STEER, "boat: boats"),
        ("steer((1 + [1, ‸", STEER, "skill: 0..3"),
        ("steer(1, raft, true, ‸", STEER, None),
        ("steer(max(1, 2, ‸", "max(…)", "…"),
        ("highest([1], 2‸)", "highest(list, n=1)", "n=1"),
        ("join([1], ', ‸')", 'join(list, between=", ")', 'between=", "'),
        ("crossing(‸", "crossing(total: number)", "total: number"),
        ("row(effort, ‸", "row(push: 0..2 = 0, luck: bool = false, at: tide = low_water)", "at: tide = low_water"),
    ],
)
def test_signatures(typed, label, active):
    found = signature(*in_house_rule(f"rules:\n  new:\n    params: {{effort: effort}}\n    result: {typed}"))
    shown = [found.label[each.start : each.end] for each in found.parameters]
    assert (found.label, None if found.active is None else shown[found.active]) == (label, active)


@pytest.mark.parametrize(
    "text", ["doc: max(‸", "rules:\n  new:\n    result: max(1)‸", "rules:\n  new:\n    result: no(‸"]
)
def test_no_signature_outside_a_known_call(text):
    assert signature(*in_house_rule(text)) is None


@pytest.fixture(scope="module")
def largest():
    text = Path(bundled_rulesets()["tsoy-fudge"]).read_text(encoding="utf-8")
    project = Project({MAIN: text})
    return project, text, project.analysis(MAIN).rules


def test_each_name_that_the_checker_resolved_is_offered_in_its_place(largest):
    project, text, rules = largest
    project.put(MAIN, text)
    spans = {span for each in rules.routines.values() for symbol, span in each.references if symbol.declared != span}
    uses = sorted((span.start, span.text) for span in spans if span.text.isidentifier())
    for start, name in random.Random(1).sample(uses, 150):
        is_assigned = text[start + len(name) :].startswith(" = ") and text[start - 1] != "."
        offered = {each.label.removesuffix("=") for each in complete(project, MAIN, start)}
        assert is_assigned or name in offered, (start, name)


def test_half_typed_lines_give_sound_extents_and_change_no_rules(largest):
    project, text, rules = largest
    before, chance = pickle.dumps(rules), random.Random(2)
    for _ in range(200):
        offset = chance.randrange(len(text))
        typed = text[:offset] + chance.choice(["", "", *"([{\"'.,:#\n"])
        project.put(MAIN, typed + text[text.index("\n", offset) :])
        signature(project, MAIN, len(typed))
        for each in complete(project, MAIN, len(typed)):
            assert each.extent.start <= len(typed) <= each.extent.end
            assert "\n" not in project.text(MAIN)[each.extent.start : each.extent.end]
    assert pickle.dumps(rules) == before


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("tables:\n  arms: ‸", ["Loot.CSV", "arms.md"]),
        ("tables:\n  arms:\n    columns: {harm: int}\n    rows: ar‸", ["Loot.CSV", "arms.md"]),
        ("chapters:\n  A:\n    random_tables: {loot: more/‸}", ["more/gems.csv"]),
        ("tables:\n  arms: [axe, ‸]", []),
    ],
)
def test_the_files_of_tables(text, labels):
    files = dict.fromkeys(["Loot.CSV", "arms.md", "other.yaml", "more/gems.csv"], "")
    assert sorted(each.label for each in complete(*marked({MAIN: f"format: 1\n{text}\n", **files}))) == labels
