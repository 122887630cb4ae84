"""Whatever a form offers or holds means the same value once it is played."""

from itertools import cycle

import pytest

from page_calls import Page, Refused

RULES = """
format: 1
options:
  luck: {type: 0..3, default: 1}
tables:
  tools: {rope: {weight: 1}, luck: {weight: 0}, tools: {weight: 2}}
types:
  odd_word: [plain, long spear, "A-", d6, "if", "it's", 'say "no"', "both ' and \\"", game, characters, Ana, Épée]
ladders:
  rank: {Poor: ..0, Fair: 1, Good: 2..}
sheet:
  fields:
    count: {type: -2..5, default: 0}
    size: {type: number, default: 1}
    word: {type: odd_word, default: plain}
    tool: {type: tools, default: rope}
    pips: {type: [4, 6, 8], default: 4}
    awake: {type: bool, default: true}
    motto: {type: text, default: ""}
    bite: {type: dice, default: 1d4}
    friend: {type: character, default: none}
    maybe: {type: int, default: none}
    sure: {type: bool, default: none}
    pack: {type: list of tools, default: []}
    marks: {per: odd_word, type: int, default: 0}
    slots: {per: [1, 2], type: int, default: 0}
    tricks: {default: [], type: list, of: {per: odd_word, type: int, default: 0}}
    debts:
      default: []
      type: list
      of: {fields: {owed to: text, coins: {type: int, default: 1}, due: {type: int, default: none}}}
actions:
  note:
    params:
      marks: {per: odd_word, type: int, default: 0}
      slots: {per: -1..1, type: dice, default: 1d4}
      counts: {type: list of int, default: []}
      orders: {default: [], type: list, of: {fields: {"First Aid (basic)": odd_word, "2": character, "if": text}}}
    result: record(marks=marks, slots=slots, counts=counts, orders=orders)
"""
NAMES = ["Ana", "Old Tom", "Dr. No", "game", "luck", "d6", "O'Neil", "plain"]
GAME = "format: 1\nruleset: rules.yaml\ncharacters:\n" + "".join(f'  "{name}":\n' for name in NAMES)
IN_GAME = {"path": "game.yaml", "seconds": 60}


@pytest.fixture(scope="module")
def page():
    return Page({"rules.yaml": RULES})


@pytest.fixture(autouse=True)
def fresh_game(page):
    page.write("game.yaml", GAME)


def control(page, name):
    fields = page.call("table.menus.forms", **IN_GAME)["kinds"][0]["fields"]
    return next(field["control"] for field in fields if field["name"] == name)


def edit(page, names, value, sheet="Ana"):
    move = {"kind": "edit", "sheet": sheet, "names": names, "value": value}
    page.call("table.plays.play", move=move, seed=1, real_dice=False, replies=[], **IN_GAME)


def note(page, **values):
    """Gives the arguments as the action got them."""
    move = {"kind": "action", "action": "note", "values": values}
    page.call("table.plays.play", move=move, seed=1, real_dice=False, replies=[], **IN_GAME)
    return page.responder.desk.workspace.history("game.yaml")[-1].value


def parameter(page, name):
    (action,) = page.call("table.menus.forms", **IN_GAME)["actions"]
    return next(field["control"] for field in action["fields"] if field["name"] == name)


def saved(page, name="Ana"):
    return page.responder.desk.workspace.open_game("game.yaml").characters[name]


def held(page):
    return page.call("table.party.view", sheet="Ana", page=0, **IN_GAME)["values"]


@pytest.mark.parametrize(("name", "count"), [("word", 12), ("tool", 3), ("pips", 3), ("friend", len(NAMES))])
def test_each_option_of_a_menu_means_what_it_says(page, name, count):
    options = control(page, name)["options"]
    assert len(options) == count
    for option in options:
        edit(page, [name], option["value"])
        assert str(saved(page)[name]) == option["label"]
        assert held(page)[name] == option["value"]


def test_each_sheet_can_be_edited_whatever_its_name(page):
    cards = page.call("table.party.view", sheet=None, page=0, **IN_GAME)["sheets"]
    assert [card["name"] for card in cards] == NAMES
    for card in cards:
        edit(page, ["count"], "3", card["id"])
        assert saved(page, card["name"])["count"] == 3


@pytest.mark.parametrize(("name", "count"), [("marks", 12), ("slots", 2)])
def test_each_part_of_a_record_can_be_edited_whatever_its_key(page, name, count):
    for number, part in enumerate(control(page, name)["fields"], 1):
        edit(page, [name, part["name"]], str(number))
    assert list(saved(page)[name].values()) == list(range(1, count + 1))


@pytest.mark.parametrize(
    "text", ["it's", 'a "b"', """'a' and "b"'""", "two\nlines", "{who} 2d6; #", "“curly” ‘ones’", " x ", "12", "a\\n"]
)
def test_text_stays_as_it_was_typed(page, text):
    edit(page, ["motto"], text)
    assert saved(page)["motto"] == held(page)["motto"] == text


@pytest.mark.parametrize(
    ("name", "entered", "value"),
    [
        ("count", "-2", -2),
        ("size", "1/8", 0.125),
        ("awake", "false", False),
        ("bite", "2d6+1", "2d6+1"),
        ("maybe", "0", 0),
        ("sure", "false", False),
        ("pack", ["rope", "'luck'", "rope"], ["rope", "luck", "rope"]),
        ("debts", [{"owed_to": "Bo", "coins": "2", "due": None}], [{"owed to": "Bo", "coins": 2, "due": None}]),
    ],
)
def test_each_type_goes_there_and_back(page, name, entered, value):
    edit(page, [name], entered)
    assert saved(page)[name] == value
    assert held(page)[name] == entered


@pytest.mark.parametrize(("name", "entered"), [("maybe", "3"), ("sure", "true"), ("friend", "Old_Tom")])
def test_an_optional_field_can_be_emptied(page, name, entered):
    assert control(page, name)["optional"]
    edit(page, [name], entered)
    edit(page, [name], None)
    assert saved(page)[name] is None


def test_a_record_joins_and_leaves_a_list_whatever_its_keys(page):
    names = [part["name"] for part in control(page, "tricks")["item"]["fields"]]
    counted, blank = {name: str(at) for at, name in enumerate(names)}, dict.fromkeys(names, "0")
    edit(page, ["tricks"], [blank, counted])
    assert [list(trick.values()) for trick in saved(page)["tricks"]] == [[0] * 12, list(range(12))]
    edit(page, ["tricks"], [counted])
    assert held(page)["tricks"] == [counted]


def test_a_record_reaches_an_action_whatever_its_keys(page):
    parts = parameter(page, "marks")["fields"]
    given = note(page, marks={part["name"]: str(at) for at, part in enumerate(parts)}, slots={"-1": "2d6", "1": "3"})
    assert given["marks"] == {part["label"]: at for at, part in enumerate(parts)}
    assert list(given["slots"].values()) == ["2d6", "1d4", "3"]


def test_each_word_and_sheet_reaches_an_action_inside_a_record(page):
    word, sheet, text = parameter(page, "orders")["item"]["fields"]
    pairs = list(zip(word["control"]["options"], cycle(sheet["control"]["options"])))
    orders = [
        {word["name"]: one["value"], sheet["name"]: who["value"], text["name"]: one["label"]} for one, who in pairs
    ]
    given = [list(order.values()) for order in note(page, orders=orders)["orders"]]
    assert given == [[one["label"], who["label"], one["label"]] for one, who in pairs]


@pytest.mark.parametrize("typed", ["1,500", "1,", "1 # or 2", " "])
def test_a_box_for_a_number_gives_one_number_or_is_refused(page, typed):
    with pytest.raises(Refused, match="must be a whole number"):
        note(page, counts=[typed])


def test_an_edit_within_a_list_plays_only_what_differs(page):
    edit(page, ["debts"], [{"owed_to": "Bo", "coins": None}])
    edit(page, ["debts"], [{"owed_to": "Bo", "coins": "2", "due": None}])
    assert page.responder.desk.workspace.history("game.yaml")[-1].expression == "Ana.debts[0].coins = 2"


@pytest.mark.parametrize(("name", "entered"), [("count", "6"), ("count", None), ("count", "a lot"), ("bite", "2d")])
def test_what_does_not_fit_is_refused(page, name, entered):
    with pytest.raises(Refused):
        edit(page, [name], entered)
    assert page.text("game.yaml") == GAME
