from itertools import count, takewhile

from page_calls import Page

PARTY = "format: 1\nruleset: r.yaml\ncharacters: {Ana: {}}\n"
RULES = "format: 1\ngame: {fields: {clock: {type: int, default: 0}}}\nrules: {one: {result: 1}}\n"


def test_a_play_that_the_page_drops_leaves_no_trace():
    page = Page({"party.yaml": PARTY, "r.yaml": RULES})
    desk = page.responder.desk
    desk.game("party.yaml").play("game.clock = 3")
    page.responder.receive([("party.yaml", PARTY.encode()), ("party.yaml.history", None)], [])
    assert desk.game("party.yaml").roll("game.clock").value == 0


def test_every_step_of_warming_works():
    page = Page()
    assert list(takewhile(lambda number: page.call("warming.step", number=number), count()))
