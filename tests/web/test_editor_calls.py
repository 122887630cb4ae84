"""The editor's Python half. EditorPositions are checked by cutting the text as the browser holds it."""

import codecs
import itertools

import pytest

from dicewright.browser.editor.positions import EditorPositions
from dicewright.evaluation import opening
from page_calls import Page, Refused

GAME = """format: 1
name: mine
title: "Dice 🎲🎲 and dragons"
rules:
  swing:
    doc: A blow 🗡.
    params: {skill: {type: 0..3, default: 1, doc: How good 🎲 you are.}}
    result: 2d6 + skill
  twice: {doc: 🎲🎲, result: swing(1) + swing(2)}
"""
HOUSE = "format: 1\nextends: mine.yaml\nrules:\n  thrice: {doc: 🎲, result: twice() + swing(3)}\n"
STORINGS = {
    "plain": str.encode,
    "CRLF and a mark": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


def units(text):
    return len(text.replace("\r\n", "\n").encode("utf-16-le")) // 2


def at(text, word):
    return units(text[: text.index(word)])


def cut(text, range):
    return text.encode("utf-16-le")[2 * range["start"] : 2 * range["end"]].decode("utf-16-le")


def applied(text, edits):
    data = text.encode("utf-16-le")
    for edit in sorted(edits, key=lambda edit: -edit["range"]["start"]):
        new = edit["text"].replace("\r\n", "\n").encode("utf-16-le")
        data = data[: 2 * edit["range"]["start"]] + new + data[2 * edit["range"]["end"] :]
    return data.decode("utf-16-le")


@pytest.fixture(params=STORINGS)
def stored(request):
    return STORINGS[request.param]


def test_positions_agree_with_counting_units():
    for pieces in itertools.product(["a", "é", "🎲", "\r\n", "\n"], repeat=4):
        positions = EditorPositions("".join(pieces))
        for head in ("".join(pieces[:count]) for count in range(5)):
            assert (positions.position(len(head)), positions.offset(units(head))) == (units(head), len(head))


def test_a_problem_stands_at_its_word_and_its_fix_mends_it(stored):
    text = GAME.replace("swing(2)", "swign(2)")
    found = Page({"mine.yaml": stored(text)}).call("editor.checks.problems", file="mine.yaml", deep=False)
    [problem] = found["problems"]
    assert cut(text, problem["range"]) == "swign"
    assert applied(text, problem["fixes"][0]["edits"]) == GAME


def test_a_problem_of_a_base_leads_there():
    text = GAME.replace("swing(2)", "swign(2)")
    found = Page({"mine.yaml": text, "house.yaml": HOUSE}).call("editor.checks.problems", file="house.yaml", deep=False)
    [problem] = found["problems"]
    assert cut(HOUSE, problem["range"]) == problem["origin"]["file"] == "mine.yaml"
    assert cut(text, problem["origin"]) == "swign"


def test_a_failing_example_is_found_only_by_the_deep_check():
    page = Page({"mine.yaml": GAME + "examples:\n  sum: {roll: swing(1), dice: [1, 1], expect: 4}\n"})
    counts = [page.call("editor.checks.problems", file="mine.yaml", deep=deep)["total"] for deep in (False, True)]
    assert counts == [0, 1]


def test_colours_and_the_outline(stored):
    found = Page({"mine.yaml": stored(GAME)}).call("editor.checks.structure", file="mine.yaml")
    coloured = [(cut(GAME, {"start": start, "end": end}), sort) for start, end, sort in found["colours"]]
    assert coloured.count(("swing", "rule")) == 2
    assert ("skill", "parameter") in coloured
    assert [cut(GAME, each["range"]) for each in found["outline"][0]["children"]] == ["swing", "twice"]


def test_completion_signature_and_hover(stored):
    page = Page({"mine.yaml": stored(GAME)})
    offered = page.call("editor.assistance.completions", file="mine.yaml", position=at(GAME, "ing(2)"))
    assert [cut(GAME, each["range"]) for each in offered if each["label"] == "swing"] == ["swing"]
    call = page.call("editor.assistance.call_help", file="mine.yaml", position=at(GAME, "2)}"))
    assert (call["before"], call["active"][:5], call["after"]) == ("swing(", "skill", ")")
    asked = {"file": "mine.yaml", "position": at(GAME, "swing(2)"), "is_requested": True}
    hover = page.call("editor.assistance.explanation", **asked)
    assert (hover["range"]["start"], hover["is_name"]) == (at(GAME, "swing(2)"), True)
    assert float(hover["content"]["odds"]["mean"]) == 7 + 2


def test_definition_uses_and_rename_cross_files(stored):
    texts = {"mine.yaml": GAME, "house.yaml": HOUSE}
    page = Page({path: stored(text) for path, text in texts.items()})
    here = {"file": "house.yaml", "position": at(HOUSE, "swing")}
    [found] = page.call("editor.navigation.definitions", **here)
    assert (found["range"]["file"], found["range"]["start"], found["line"]) == ("mine.yaml", at(GAME, "swing"), 5)
    assert [each["line"] for each in page.call("editor.navigation.uses", **here)] == [4, 5, 9, 9]
    edits = page.call("editor.navigation.renaming", **here, name="strike")
    for path, text in texts.items():
        own = [edit for edit in edits if edit["range"]["file"] == path]
        assert applied(text, own) == text.replace("swing", "strike")
    with pytest.raises(Refused, match="twice"):
        page.call("editor.navigation.renaming", **here, name="twice")


def test_an_inherited_rule_is_copied(stored):
    page = Page({"mine.yaml": stored(GAME), "house.yaml": stored(HOUSE)})
    [fix] = page.call("editor.navigation.fixes", file="house.yaml", position=at(HOUSE, "swing"))
    page.write("house.yaml", stored(text := applied(HOUSE, fix["edits"])))
    assert "2d6 + skill" in text
    assert page.call("editor.checks.problems", file="house.yaml", deep=False)["total"] == 0


def test_a_bundled_base_goes_by_its_name():
    text = "format: 1\nextends: pbta\n"
    [found] = Page({"h.yaml": text}).call("editor.navigation.definitions", file="h.yaml", position=at(text, "pbta"))
    assert found["range"]["file"] == "pbta"


def test_the_assisting_worker_never_checks(monkeypatch):
    checker, assistant = Page({"mine.yaml": GAME}), Page({"mine.yaml": GAME})
    reply = checker.responder.answer("editor.checks.problems", '{"file": "mine.yaml", "deep": false}', print)
    assistant.responder.receive([], reply.compiled)
    monkeypatch.delattr(opening, "check_rules")
    assistant.call("editor.assistance.take_over", file="mine.yaml", with_index=True)
    assert len(assistant.call("editor.assistance.same_name", file="mine.yaml", position=at(GAME, "swing"))) == 3
    assistant.write("mine.yaml", text := GAME + "  more:\n    result: tw\n")
    offered = assistant.call("editor.assistance.completions", file="mine.yaml", position=units(text) - 1)
    assert "twice" in [each["label"] for each in offered]
    assert assistant.call("editor.assistance.same_name", file="mine.yaml", position=at(GAME, "swing")) == []


@pytest.mark.parametrize("base", [None, "pbta", "folder/mine.yaml"])
def test_a_starter_is_sound_and_names_no_command(base):
    page = Page({"folder/mine.yaml": GAME})
    page.write("new.yaml", text := page.call("editor.texts.starter", name="Mine: <<all>> $mine", base=base))
    assert page.call("editor.checks.problems", file="new.yaml", deep=True) == {
        "role": "ruleset",
        "problems": [],
        "total": 0,
    }
    assert not [word for word in ("dicewright", "--", "validate", "schema") if word in text]


def test_a_text_comes_with_its_encoding_and_a_document_is_refused():
    page = Page({"old.csv": "épée\r\n".encode("cp1252"), "rules.yaml": b"%PDF-1.4"})
    assert page.call("editor.texts.stored", file="old.csv") == {
        "text": "épée\r\n",
        "encoding": "cp1252",
        "marked": False,
    }
    with pytest.raises(Refused, match="PDF"):
        page.call("editor.texts.stored", file="rules.yaml")
