import weakref

import pytest

from dicewright.core.collector import without_collector
from dicewright.editing.extents import carried
from dicewright.editing.project import Project
from dicewright.editing.spots import spot_at
from dicewright.editing.warming import prepare
from marked_files import marked, text_at

BASE = "format: 1\nname: base\nrules:\n  hit: {result: d6}\n"
HOUSE = "format: 1\nextends: base.yaml\nrules:\n  twice: {result: hit() + hit()}\n"
GAME = "format: 1\nruleset: house.yaml\ncharacters: {Ana: {}}\n"


def test_an_analysis_lasts_until_a_file_that_it_read_changes():
    project = Project({"base.yaml": BASE, "house.yaml": HOUSE, "game.yaml": GAME, "other.yaml": "a: 1"})
    game = project.analysis("game.yaml")
    assert (game.role, game.faults, len(game.world.cast)) == ("game", [], 1)
    project.put("other.yaml", "a: 2")
    assert project.analysis("./game.yaml") is game
    project.put("base.yaml", BASE.replace("hit", "miss"))
    assert project.recent("game.yaml") is game
    assert {fault.code for fault in project.analysis("game.yaml").faults} == {"unknown-name"}


def test_a_span_of_an_old_analysis_moves_with_the_text():
    project = Project({"base.yaml": BASE})
    span = project.analysis("base.yaml").rules.routines["hit"].span
    project.put("base.yaml", "# 🎲\n" + BASE)
    assert text_at(project, project.extent(span)) == "hit"


@pytest.mark.parametrize(("offset", "expected"), [(0, 0), (2, 2), (3, None), (4, 6), (6, 8)])
def test_offsets_are_carried_round_a_change(offset, expected):
    assert carried(offset, "ab12ef", "ab----ef") == expected


@pytest.mark.parametrize(
    ("text", "path", "language"),
    [
        ("rules: {a: {result: d‸6}}", "rules a result", "expression"),
        ("chapters: {One: {rules: {a: {result: {b: d‸6}}}}}", "rules a result b", "expression"),
        ("actions: {a: {do: [{require: x, else: n‸o}]}}", "actions a do 0 else", "message"),
        ("actions: {a: {do: [{if: x, then: y, else: n‸o}]}}", "actions a do 0 else", "steps"),
        ("options: {a: {type: in‸t}}", "options a type", "type"),
        ("triggers: {a: {after: [b, c‸]}}", "triggers a after 1", "name"),
        ("sheet: {summary: [hur‸t]}", "sheet summary 0", "message"),
        ("tables: {a: {b: {doc‸: 3}}}", "tables a b doc", "data"),
    ],
)
def test_each_value_has_its_language(text, path, language):
    project, file, offset = marked(f"format: 1\nname: n\n{text}")
    spot = spot_at(project.analysis(file).root, "ruleset", offset)
    assert (" ".join(map(str, spot.path)), spot.language) == (path, language)


def test_an_analysis_is_freed_without_the_collector():
    """The language server counts on it: a collection would hold up its answers."""
    project = Project({"house.yaml": "format: 1\nextends: pbta\nrules: {a: {result: nothing(d6)}}\nb: [\n"})
    with without_collector(our_threads=True):
        analysis = project.analysis("house.yaml")
        prepare(project, analysis)
        model = weakref.ref(analysis.rules.model)
        project.drop("house.yaml")
        del analysis
        assert model() is None
