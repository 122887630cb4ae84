"""Dice that are partly typed and partly rolled, and dice that are asked for."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import dicewright

CARDS = "draw(['ace', 'king', 'queen of cups'], 3)"


def answering(*answers):
    """A function for `dice`, with the prompts that it has had."""
    left = list(answers)

    def ask(prompt):
        ask.prompts.append(prompt)
        return left.pop(0)

    ask.prompts = []
    return ask


@pytest.mark.parametrize("dice", ["3,?,5,...", "3 ? 5...", [3, "?", 5, "..."], [3, "?", 5, ...]])
def test_open_faces_are_rolled_and_the_others_kept(dice):
    rolls = [dicewright.roll("2d6 + 3d6", dice=dice, seed=seed) for seed in range(60)]
    assert [{roll.dice[at] for roll in rolls} for at in range(5)] == [{3}, {*range(1, 7)}, {5}, *[{*range(1, 7)}] * 2]
    assert all(roll.value == sum(roll.dice) and roll.seed is None for roll in rolls)


@pytest.mark.parametrize("expression", ["4d6!ro1 + 3dF", CARDS, "faces(3d{'x', 'y'})", "draw(1..30, 20)"])
@pytest.mark.parametrize("dice", ["...", lambda prompt: None, lambda prompt: "..."])
def test_what_is_left_to_a_seed_is_what_that_seed_rolls(expression, dice):
    for seed in range(5):
        assert dicewright.roll(expression, dice=dice, seed=seed).dice == dicewright.roll(expression, seed=seed).dice


def test_a_series_shares_out_open_faces():
    series = [[roll.value for roll in dicewright.compile("d1000").rolls(3, dice="?,7,...", seed=1)] for _ in "ab"]
    assert series[0] == series[1] and series[0][1] == 7


def test_an_open_card_is_never_one_that_is_named():
    hands = Counter(tuple(dicewright.roll(CARDS, dice="?,?,ace", seed=seed).value) for seed in range(200))
    assert set(hands) == {("king", "queen of cups", "ace"), ("queen of cups", "king", "ace")}
    assert min(hands.values()) > 70


@pytest.mark.parametrize("face", ["?", "..."])
def test_a_die_keeps_a_face_that_looks_like_an_open_one(face):
    assert {dicewright.roll(f"d{{'{face}', 'x'}}", dice=face, seed=seed).value for seed in range(20)} == {face}


@pytest.mark.parametrize(
    ("dice", "message"),
    [
        ("...,3", '"..." must come after the last face'),
        ("?", "this needs at least 2 faces, but is given 1"),
        ("?,?,?,...", "this uses 2 faces, but is given 3"),
        ("?,7", "face number 2 is 7, which a d6 cannot show"),
    ],
)
def test_wrong_open_faces(dice, message):
    with pytest.raises(dicewright.DicewrightError) as caught:
        dicewright.roll("2d6", dice=dice)
    assert caught.value.problems[0].message == message


def test_a_term_is_asked_for_whole_and_then_each_die_that_it_adds():
    ask = answering("6 1 2", 6, [3], "4")
    assert dicewright.roll("3d6!ro1[fire]", dice=ask).value == 6 + 6 + 3 + 4 + 2
    assert [(each.number, each.so_far, each.cause) for each in ask.prompts] == [
        (3, [], None),
        (1, [6, 1, 2], "explosion"),
        (1, [6, 1, 2, 6], "explosion"),
        (1, [6, 1, 2, 6, 3], "reroll"),
    ]
    assert {(each.term, each.die, each.label) for each in ask.prompts} == {("3d6!ro1", "d6", "fire")}


def test_given_faces_come_first():
    ask = answering("5")
    assert dicewright.roll("d4 + 2d6", dice=[1, 2, ask]).dice == [1, 2, 5]
    assert [(each.number, each.so_far, len(each.trace)) for each in ask.prompts] == [(1, [2], 1)]


@pytest.mark.parametrize(
    ("expression", "answer", "faces"),
    [
        ("3dF", "+ - 0", [1, -1, 0]),
        ("3dF", "+-0", [1, -1, 0]),
        ("2dF", "-0", [-1, 0]),
        ("d%", "00", [100]),
        (CARDS, "King, queen of cups, ?", ["king", "queen of cups", "ace"]),
        (CARDS, "king ace ...", ["king", "ace", "queen of cups"]),
    ],
)
def test_answers_as_people_type_them(expression, answer, faces):
    assert dicewright.roll(expression, dice=answering(answer)).dice == faces


def test_a_wrong_answer_is_asked_again():
    ask = answering("7", "7 1", "1 2 3", "x, y", "9 ...", "3 4", "2")
    assert dicewright.roll("2d6 + d4", dice=ask).dice == [3, 4, 2]
    assert [each.problem and each.problem.message for each in ask.prompts] == [
        None,
        "this needs 2 faces, not 1",
        "a d6 cannot show 7",
        "this needs 2 faces, not 3",
        '"x" is not the face of a die',
        "a d6 cannot show 9",
        None,
    ]


def test_a_function_that_is_always_wrong_ends_in_an_error():
    with pytest.raises(dicewright.DicewrightError, match="a d6 cannot show 7"):
        dicewright.roll("d6", dice=lambda prompt: 7)


@pytest.fixture
def party(folder):
    (folder / "rules.yaml").write_text(
        "format: 1\nsheet: {fields: {wounds: {type: int, default: 0}, dice: {type: 1..3, default: 1}}}\n"
        "actions: {fall: {params: {who: character}, do: [who.wounds += (who.dice)d6]}}\n"
    )
    (file := folder / "party.yaml").write_text("format: 1\nruleset: rules.yaml\ncharacters:\n  Ana: {}\n  Bo: {}\n")
    return file


def test_others_play_and_edit_while_it_waits(party):
    def ask(prompt):
        asked.append(prompt.caption)
        with ThreadPoolExecutor() as other:
            other.submit(dicewright.open_game(party).play, "Ana.wounds = 10", timeout=20).result()
        party.write_text(party.read_text() + "# the bridge is out\n")
        return 4

    asked = []
    dicewright.open_game(party).play("fall(Ana)", dice=ask)
    assert (asked, dicewright.open_game(party).characters["Ana"].wounds) == (["Ana, fall"], 14)
    assert "the bridge is out" in party.read_text()


def test_an_edit_that_changes_the_dice_has_them_asked_for_again(party):
    def ask(prompt):
        party.write_text(party.read_text().replace("Ana: {}", "Ana: {dice: 2}"))
        return iter([6] * prompt.number)

    assert dicewright.open_game(party).play("fall(Ana)", dice=ask).dice == [6, 6]


def test_the_history_has_the_real_faces(party):
    game = dicewright.open_game(party)
    rolls = [game.play("fall(Ana); fall(Bo)", dice=dice) for dice in ("?,...", answering("", "2"))]
    assert [play.dice for play in game.history()] == [roll.dice for roll in rolls]
    assert game.characters["Ana"].wounds == sum(roll.dice[0] for roll in rolls)
