"""The table prompt with piped input."""

import io

import pytest

import dicewright
from dicewright.cli.prompt import completions_at
from dicewright.cli.table import TablePrompt

OWN_COMMANDS = """format: 1
extends: torch.yaml
actions:
  undo: {params: {who: {type: character, default: none}}, do: [say: unmade]}
  help: {params: {who: character, target: character}, do: [say: helped]}
  show: {params: {who: character}, do: [say: shown]}
"""


@pytest.fixture
def play(run, monkeypatch):
    def play(*lines, flags=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode()), "utf-8"))
        done = run(f"play party.yaml {flags}")
        assert done.status == 0
        return done

    return play


def played():
    return [(each.expression, each.dice) for each in dicewright.history("party.yaml")]


def wounds():
    return [sheet.wounds for sheet in dicewright.open_game("party.yaml").characters.values()]


def test_every_line_is_a_saved_play_and_the_history_has_the_real_call(play):
    done = play("strike Tom Ana spear --dice 4,4", "--dice 6 Tom.wounds -= d6 // 2")
    assert played() == [("strike(Old_Tom, Ana, long_spear)", [4, 4]), ("Old_Tom.wounds -= d6 // 2", [6])]
    assert (wounds(), done.err) == ([3, 1], "")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("Tom.wounds * 111", "444"),
        ("roll strike Ana Tom --dice 6,6", "Old Tom falls."),
        ("explain move 1 --dice 6,6", "Torch, page 3"),
        ("odds move k --for k=0,2 --vs move 0 edge", "35.65%"),
        ("odds strike Ana Tom; Tom.wounds > 4 --set grit=2", "41.67%"),
        ("show", "Old Tom"),
        ("show Tom", "Old Tom"),
        ("show move", "Two dice plus a stat."),
        ("help move", "Two dice plus a stat."),
        ("help", "take back the latest play"),
        ("actions", "strike WHO TARGET"),
        ("history", "Nothing has been played"),
    ],
)
def test_looking_things_up_saves_nothing(play, folder, line, answer):
    before = (folder / "party.yaml").read_bytes()
    done = play(line)
    assert (answer in done.out, "error" in done.err) == (True, False)
    assert (played(), (folder / "party.yaml").read_bytes()) == ([], before)


def test_a_mistake_does_not_end_it(play):
    wrong = [
        "no such thing",
        "1 +",
        "undo",
        "undo 2",
        "strike Ana",
        "d6 --dice 7",
        "d6 --nope",
        "show Zed",
        "odds",
        "[",
    ]
    done = play(*wrong, "", "# a note", "Ana.wounds = 1", "quit", "Ana.wounds = 2")
    assert (done.err.count("error:"), "itself went wrong" in done.err, wounds()) == (len(wrong), False, [1, 4])


def test_a_misspelt_command_is_named(play):
    assert "Did you mean undo?" in play("udno").err


def test_undo_is_seen_by_the_next_line(play):
    done = play("Ana.wounds = 2", "Ana.wounds = 3", "undo", "Ana.wounds * 111")
    assert (done.out.endswith("222\n"), done.err, len(played())) == (True, "", 1)


def test_it_asks_for_dice(play):
    done = play("strike Ana Tom", "3 7", "3 4", "d6 + d1000", "2", "", "d6", flags="--ask")
    (_, typed), (_, half_typed) = played()
    assert (typed, half_typed[0], len(half_typed)) == ([3, 4], 2, 2)
    assert all(text in done.err for text in ("Ana, strike", "2d6? 3 7", "A d6 cannot show 7.", "the input ended"))


def test_a_seed_repeats_the_evening_and_not_each_roll(play):
    first, second = (play("d1000000", "d1000000", flags="--seed 3").out.splitlines() for _ in "ab")
    assert first == second and first[0] != first[2]


@pytest.mark.parametrize("flag", ["--dice 1", "--choose a", "--json"])
def test_flags_that_need_one_play(run, flag):
    assert run(f"play party.yaml {flag}").status == 2


def test_a_ruleset_keeps_actions_with_the_names_of_commands(play, folder):
    (folder / "own.yaml").write_text(OWN_COMMANDS)
    (folder / "party.yaml").write_text((folder / "party.yaml").read_text().replace("torch", "own"))
    play("undo Ana", "undo()", "help Ana Tom", "play show Ana", "show(Ana)", "show Ana", "help", "d6", "undo")
    assert [call for call, _ in played()] == ["undo(Ana)", "undo()", "help(Ana, Old_Tom)", "show(Ana)", "show(Ana)"]


@pytest.mark.parametrize(
    ("name", "old", "new", "broken", "total"),
    [
        ("party.yaml", "wounds: 4", "wounds: 40", "wounds: -4", 41),
        ("torch.yaml", "default: 1}", "default: 2 }", "[", 6),
    ],
)
def test_an_edit_is_read_and_a_broken_one_stops_only_the_plays(folder, capsys, name, old, new, broken, total):
    file, table = folder / name, TablePrompt("party.yaml", [], None)
    text = file.read_text().replace("default: 1, doc: Wounds shrugged off. Raise it for heroes.}", "default: 1}")
    file.write_text(text.replace(old, broken))
    assert table.answer("Ana.wounds = 1") and table.answer("Ana.wounds = 1")
    assert (capsys.readouterr().err.count("was not run"), played()) == (2, [])
    file.write_text(text.replace(old, new))
    table.answer("Tom.wounds + grit")
    assert capsys.readouterr() == (f"{total}\n", f"({name} has changed, so it is read again)\n")


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("hi", ["history", "Hit", "highest"]),
        ("odds str", ["odds strike"]),
        ("odds strike Ana T", ["odds strike Ana Old_Tom"]),
        ("show O", ["show Old_Tom"]),
        ("help mo", ["help move"]),
    ],
)
def test_commands_are_completed_too(line, lines):
    found = completions_at(TablePrompt("party.yaml", [], None), line)
    assert [line[: each.start] + each.text for each in found] == lines
