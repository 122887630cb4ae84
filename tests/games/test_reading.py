"""fate, blades and pbta as rulebooks."""

import pytest

import dicewright


@pytest.mark.parametrize("game", ["fate", "blades", "pbta"])
def test_all_that_players_see_has_a_chapter_a_doc_and_a_source(game):
    rules = dicewright.load(game)
    assert all(chapter.doc and chapter.source for chapter in rules.chapters)
    shown = [each for each in rules.definitions if not each.helper and each.section not in ("examples", "templates")]
    assert [each.name for each in shown if not (each.chapter and each.doc and each.source)] == []


@pytest.mark.parametrize(
    ("game", "change", "name", "words"),
    [
        ("fate", "options: {invoke_bonus: 3}", "invoke", "add 3 to the roll"),
        ("fate", "remove: [tables.tracks.mental, triggers.stress_clears]", "toughness", "in Physique gives"),
        ("fate", "remove: [tables.pyramid.Great]", "Characters", "rate 9 skills"),
        ("blades", "options: {push_cost: 1}", "act", "for 1 stress"),
        ("blades", "remove: [tables.action_list.Wreck]", "Scoundrels", "each of 11 actions"),
        ("pbta", "options: {level_cost: 5}", "level_up", "your level plus 5"),
    ],
)
def test_docs_follow_a_house_rule(game, change, name, words):
    rules = dicewright.Workspace({"house.yaml": f"format: 1\nextends: {game}\n{change}"}).load("house.yaml")
    docs = {each.name: each.doc for each in rules.definitions} | {each.title: each.doc for each in rules.chapters}
    assert words in docs[name]
