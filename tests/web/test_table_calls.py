"""The Table's half in Python."""

import subprocess
import sys
from pathlib import Path

import pytest

import dicewright
from page_calls import Page, Refused
from table_scenes import DUEL, PAIR

STRIKE = {"kind": "action", "action": "strike", "values": {"who": "Ana", "target": "Old_Tom"}}
MARKS = """
format: 1
types:
  wound: {fields: {hp_lost: int}}
sheet:
  fields: {marks: {type: list of wound, default: []}, is_out: {type: bool, default: false}}
actions:
  mark: {params: {who: character, marks: list of wound}, do: [who.marks = marks], result: who.marks}
"""


class Table(Page):
    def __init__(self, game=PAIR):
        super().__init__({"duel.yaml": DUEL, "pair.yaml": game})
        self.path = "pair.yaml"

    def ask(self, function, **arguments):
        return self.call(f"table.{function}", path=self.path, seconds=60, **arguments)

    def view(self, page=0):
        return self.ask("party.view", sheet=None, page=page)

    def step(self, move, replies=(), real_dice=False):
        move = {"kind": "line", "line": move} if isinstance(move, str) else move
        return self.ask("plays.play", move=move, seed=7, real_dice=real_dice, replies=list(replies))

    def play(self, move, *answers, real_dice=False):
        """As the page does. Gives the last step, and keeps the questions and replies."""
        self.questions, self.replies = [], []
        for answer in answers:
            self.questions.append(question := self.step(move, self.replies, real_dice)["question"])
            self.replies.append({"key": question["key"], "answer": answer})
        return self.step(move, self.replies, real_dice)


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize("rules", dicewright.bundled())
def test_each_bundled_game_starts_with_its_party_or_with_nobody(table, rules):
    table.path = table.call("table.games.start", rules=rules, with_party=True, seconds=60)
    view = table.view()
    assert (view["rules"], view["problems"]) == (rules, [])
    assert len([sheet for sheet in view["sheets"] if sheet["kind"]]) >= 2
    assert all(action["chapter"] for action in table.ask("menus.forms")["actions"])
    table.path = table.call("table.games.start", rules=rules, with_party=False, seconds=60)
    table.play({"kind": "create", "original": "character", "name": "Dr. No", "count": "1", "values": {}})
    assert [sheet["name"] for sheet in table.view()["sheets"] if sheet["kind"]] == ["Dr. No"]


def test_a_new_game_has_the_required_shared_fields_and_inherits_no_history(table):
    table.write("my rules/sea.yaml", "format: 1\ngame:\n  fields: {tide: [ebb, flood]}\n")
    table.write("sea-game.yaml.history", "")
    table.path = table.call("table.games.start", rules="my rules/sea.yaml", with_party=False, seconds=60)
    assert table.path == "sea-game-2.yaml"
    assert [(sheet["id"], sheet["summary"]) for sheet in table.view()["sheets"]] == [("game", ["tide ebb"])]


def test_helpers_are_not_offered(table):
    assert [action["name"] for action in table.ask("menus.forms")["actions"]] == ["strike"]


def test_nothing_is_saved_until_the_last_question_is_answered(table):
    question = table.play(STRIKE, ["3", "4"], real_dice=True)["question"]
    assert (question["title"], question["options"]) == ("Keep it?", ["yes", "no"])
    assert [die["face"] for die in question["so_far"][0]["dice"]] == ["3", "4"]
    assert table.files.keys() == {"duel.yaml", "pair.yaml"}
    told = table.play(STRIKE, "3 4", 0, real_dice=True)["told"]
    assert told["expression"] == "strike(Ana, Old_Tom)"
    assert told["sheets"] == [{"sheet": "Old Tom", "changes": ["wounds 0 → 7"]}]
    assert table.questions[0] | {"key": ""} == {
        **{"kind": "dice", "key": "", "turn": 0, "so_far": [], "title": "Ana, strike Old Tom"},
        **{"options": ["1", "2", "3", "4"], "request": "2d4", "number": 2, "problem": None},
    }


def test_the_dice_that_were_shown_with_a_choice_are_those_that_count(table):
    told = table.play(STRIKE, 0)["told"]
    shown = sum(int(die["face"]) for die in table.questions[0]["so_far"][0]["dice"])
    assert told["sheets"][0]["changes"] == [f"wounds 0 → {shown}"]


@pytest.mark.parametrize(("typed", "message"), [("7", "this needs 2 faces, not 1"), ("2 5", "a d4 cannot show 5")])
def test_a_wrong_face_is_explained_and_asked_for_again(table, typed, message):
    assert table.play("2d4", typed, "1 2", real_dice=True)["told"]["value"] == "3"
    assert table.questions[1]["problem"]["message"] == message


@pytest.mark.parametrize("answer", [[], ["4", "?"], ["4", "..."], ["..."]])
def test_dice_can_be_left_to_the_program(table, answer):
    dice = table.play("2d4", answer, real_dice=True)["told"]["lines"][0]["dice"]
    assert len(dice) == 2
    assert dice[0]["face"] == "4" or "4" not in answer


@pytest.mark.parametrize(
    ("line", "answers", "options", "faces", "outcome"),
    [
        ("3d6kh2", [["1", "5", "6"]], list("123456"), ["dropped 1", "5", "6"], "11"),
        ("2dF", [["-", "+"]], ["-", "0", "+"], ["-1", "+1"], "0"),
        ("d{2,2,7}", [["7"]], ["2", "7"], ["7"], "7"),
        ("d4!", [["4"], ["2"]], list("1234"), ["4!", "2"], "6"),
        ("d100", ["00"], [], ["100"], "100"),
        ("d(['calm sea', 'gale'])", [["calm sea"]], ["calm sea", "gale"], ["calm sea"], ""),
    ],
)
def test_each_kind_of_die_is_asked_for_and_drawn(table, line, answers, options, faces, outcome):
    (drawn,) = table.play(line, *answers, real_dice=True)["told"]["lines"]
    assert table.questions[0]["options"] == options
    assert ["dropped " * (not die["is_kept"]) + die["face"] for die in drawn["dice"]] == faces
    assert drawn["outcome"] == outcome


def test_a_deck_of_numbers_is_not_listed_with_each_draw(table):
    (drawn,) = table.play("d([2 * card for card in 1..20])", ["40"], real_dice=True)["told"]["lines"]
    assert (drawn["term"], table.questions[0]["request"], len(table.questions[0]["options"])) == ("1d{…}", "1d{…}", 20)


def test_a_result_that_stands_beside_its_dice_is_not_told_again(table):
    table.path = table.call("table.games.start", rules="tsoy-fudge", with_party=True, seconds=60)
    told = table.play("attempt Ana Melee", "+ 0 0", real_dice=True)["told"]
    assert ([line["outcome"] for line in told["lines"]], told["value"]) == (["3 Great"], None)


def test_a_card_has_the_first_numbers_and_a_list_as_one_part(table):
    table.write("duel.yaml", DUEL.replace("    rival:", "    hand: {type: list of int, default: []}\n    rival:"))
    table.play("Ana.hand = [18, 7]")
    assert table.view()["sheets"][0]["summary"] == ["wounds 0", "grit 4", "hand (18, 7)"]


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("[]", "none"),
        ("[Ana, Tom]", "Ana, Old Tom"),
        ("Ana.grit > 1", "yes"),
        ("-Ana.grit", "-4"),
        (
            "record(xp_won=2, fled=false, foes=[], friends=[Ana, Tom])",
            "XP won 2, not fled, foes none, friends (Ana, Old Tom)",
        ),
    ],
)
def test_a_result_is_told_in_words(table, line, result):
    assert table.play(line)["told"]["value"] == result


def test_a_change_is_told_in_words_and_a_list_only_once(table):
    table.write("duel.yaml", MARKS)
    table.write("pair.yaml", "format: 1\nruleset: duel.yaml\ncharacters:\n  Ana:\n")

    def told(line):
        play = table.play(line)["told"]
        changes = [change for sheet in play["sheets"] for change in sheet["changes"]]
        return [line["text"] for line in play["lines"]], changes, play["value"]

    assert told("mark Ana []") == (["Nothing changed."], [], None)
    assert told("mark Ana [record(hp_lost=1)]") == ([], ["marks none → HP lost 1"], None)
    assert told("Ana.marks[0].hp_lost = 2; Ana.is_out = true")[1] == ["marks #1 HP lost 1 → 2", "is out no → yes"]


def test_a_question_that_has_changed_meanwhile_is_asked_again(table):
    line = "Ana.wounds = choose(1..Ana.grit)"
    first = table.step(line)["question"]
    table.write("pair.yaml", PAIR.replace("grit: 4", "grit: 2"))
    again = table.step(line, [{"key": first["key"], "answer": 3}])["question"]
    assert (first["options"], again["options"], again["turn"]) == (list("1234"), list("12"), 0)


def test_a_line_is_read_as_at_the_prompt_and_a_look_up_is_not_kept(table):
    assert table.play("strike Ana Tom bonus=1", 1)["told"]["expression"] == "strike(Ana, Old_Tom, bonus=1)"
    assert table.play("Tom.wounds")["told"]["value"] == "1"
    assert len(table.view()["plays"]) == 1
    assert [each["text"] for each in table.ask("menus.complete", line="strike Ana O")] == ["Old_Tom"]


def test_sheets_are_made_from_templates_kinds_and_copies(table):
    originals = {each["label"]: each for each in table.ask("menus.forms")["originals"]}
    assert [field["name"] for field in originals["mount"]["needs"]] == ["rider"]
    before = table.view()["forms_key"]
    for label, name, count, values in [
        ("Goblin", "", "2", {}),
        ("Ana", "", "1", {}),
        ("mount", "Bess", "", {"rider": "Ana"}),
    ]:
        table.play(
            {"kind": "create", "original": originals[label]["id"], "name": name, "count": count, "values": values}
        )
    view = table.view()
    assert {sheet["name"] for sheet in view["sheets"]} == {"Ana", "Old Tom", "Goblin 1", "Goblin 2", "Ana 2", "Bess"}
    assert view["forms_key"] != before
    assert table.ask("plays.undo")["sheets"] == [{"sheet": "Bess", "changes": ["leaves"]}]


def test_a_new_sheet_takes_fields_of_any_name(table):
    table.write("duel.yaml", "format: 1\nsheet: {fields: {name: text, count: int, d6: int, 2: int}}")
    table.write("pair.yaml", "format: 1\nruleset: duel.yaml\n")
    values = {"name": "rat", "count": "30", "d6": "4", "2": "5"}
    assert [field["name"] for field in table.ask("menus.forms")["originals"][0]["needs"]] == list(values)
    table.play({"kind": "create", "original": "character", "name": "Swarm", "count": "2", "values": values})
    asked = "s = Swarm_2; join([s.name, s.count, s['d6'], s[2]], ' ')"
    assert table.play(asked)["told"]["value"] == "rat 30 4 5"


def test_the_story_comes_in_pages_and_a_long_play_is_cut(table):
    for turn in range(1, 23):
        table.play(f"Ana.turns = {turn}")
    latest, earlier = table.view(), table.view(page=1)
    assert [play["number"] for play in earlier["plays"] + latest["plays"]] == list(range(1, 23))
    assert (len(latest["plays"]), latest["has_earlier"], earlier["has_earlier"]) == (20, True, False)
    lines = table.play("[d6 for each in 1..500]")["told"]["lines"]
    assert (len(lines), lines[60]["text"]) == (121, "… and 380 more …")


def test_a_game_with_a_missing_sheet_shows_the_rest_and_can_be_undone(table):
    table.play("Ana.rival = Tom")
    table.write("pair.yaml", table.text("pair.yaml").replace("  Old Tom:\n", ""))
    view = table.view()
    assert [(problem["file"], problem["line"]) for problem in view["problems"]] == [("pair.yaml", 5)]
    assert ([sheet["name"] for sheet in view["sheets"]], len(view["plays"])) == (["Ana"], 1)
    assert table.ask("menus.forms")["kinds"]
    table.ask("plays.undo")
    assert table.view()["problems"] == []


def test_a_broken_ruleset_leaves_the_story(table):
    table.play("d6")
    table.write("duel.yaml", DUEL.replace("2d4", "2d"))
    view = table.view()
    assert (view["problems"][0]["file"], view["sheets"], len(view["plays"])) == ("duel.yaml", [], 1)


def test_a_damaged_history_does_not_stop_the_game(table):
    table.play("d1")
    table.write("pair.yaml.history", table.text("pair.yaml.history").replace('"value": 1', '"value": NaN') + "{oops")
    table.play("d1")
    assert [play["lines"][0]["text"] for play in table.view()["plays"]] == [
        "The record of this play cannot be read.",
        "1d1 [1] = 1",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_changing_the_rules_rewrites_only_their_name(encoding):
    text = PAIR.replace("\n", "\r\n")
    table = Table(text.encode(encoding))
    table.write("house/hard.yaml", "format: 1\nextends: ../duel.yaml\n")
    table.write("other.yaml", "format: 1\n")
    table.ask("games.change_rules", rules="house/hard.yaml")
    with pytest.raises(Refused):
        table.ask("games.change_rules", rules="other.yaml")
    assert table.files["pair.yaml"] == text.replace("duel.yaml", "house/hard.yaml").encode(encoding)
    assert table.view()["rules"] == "house/hard.yaml"


def command(*arguments):
    done = subprocess.run([sys.executable, "-m", "dicewright", *arguments], capture_output=True, check=True)
    return done.stdout.decode()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_game_goes_to_the_command_and_back_byte_for_byte(folder, line_end):
    original = PAIR.replace("\n", line_end).encode()
    table = Table(original)
    table.play(STRIKE, "3 4", 0, real_dice=True)
    after_one = dict(table.files)
    for name, data in table.files.items():
        Path(name).write_bytes(data)
    assert "wounds 0 → 7" in command("history", "pair.yaml")
    command("undo", "pair.yaml")
    assert Path("pair.yaml").read_bytes() == original

    command("play", "pair.yaml", "strike(Ana, Old_Tom)", "--dice", "3,4", "--choose", "yes")
    assert Path("pair.yaml").read_bytes() == after_one["pair.yaml"]
    elsewhere = Table(after_one["pair.yaml"])
    elsewhere.write("pair.yaml.history", history := Path("pair.yaml.history").read_bytes())
    assert elsewhere.view()["plays"] == table.view()["plays"]
    elsewhere.play("remove Tom")
    elsewhere.ask("plays.undo")
    assert elsewhere.files["pair.yaml.history"] == history
    elsewhere.ask("plays.undo")
    assert elsewhere.files == {"duel.yaml": DUEL.encode(), "pair.yaml": original}
