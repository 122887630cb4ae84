"""The repl with piped input."""

import io

import pytest


@pytest.fixture
def repl(run, monkeypatch):
    def repl(flags, *lines):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode("latin-1")), "utf-8"))
        done = run(f"repl {flags}")
        assert done.status == 0
        return done

    return repl


def test_a_name_holds_one_roll_across_lines_and_rulesets(repl):
    lines = repl("", "x = 10d100", "use kinder.yaml", "x", "names").out.splitlines()
    assert lines[2:] == ["Using kinder.yaml.", lines[1], f"x = {lines[1]}"]


def test_an_error_never_ends_it(repl):
    wrong = ["1 +", "\xff", "use nowhere", "use gap.yaml", "set grit=9", "set grit", "odds", "odds 1 --nope", "show x"]
    done = repl("-r torch.yaml", *wrong, "", "# a note", "grit", "quit", "2")
    assert (done.err.count("error:"), done.out) == (len(wrong), "1\n")


def test_a_command_word_can_be_a_name(repl):
    assert repl("", "odds = 3", "odds + 1", ":odds odds").out.startswith("3\n4\nvalue")


def test_odds_see_names_or_take_flags(repl):
    out = repl("-r torch.yaml", "n = 2", "odds move(n).success", "set grit=2", "odds 1d4 > grit + k --for k=0,1").out
    assert all(line in out for line in ("true   83.33%", "0  50.00%", "1  25.00%"))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("1d4 <= n + Ana.wounds --fractions", "3/4"),
        ("1d4 <= n + Ana.wounds - k --for k=0,2", "2  25.00%"),
        ("1d4 <= n + Ana.wounds --for n=0,1", "0  50.00%"),
        ("1d4 <= n + grit --fractions --set grit=2", "3/4"),
    ],
)
def test_odds_with_flags_see_names_and_the_game_as_it_stands(repl, question, answer):
    done = repl("--game party.yaml --set grit=0", "n = 1", "Ana.wounds = 2", f"odds {question}")
    assert (answer in done.out, done.err) == (True, "")


def test_a_game_moves_on_and_is_not_saved(repl, folder):
    before = (folder / "party.yaml").read_bytes()
    assert repl("", "use party.yaml", "Ana.wounds += 2", "Ana.wounds * 10").out.endswith("\n20\n")
    assert (folder / "party.yaml").read_bytes() == before


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("odds move(2).success -r torch.yaml", "83.33%"),
        ("odds -r torch.yaml --fractions move(2).success", "5/6"),
        ("odds --for k=1,2 1d4 <= k", "2  50.00%"),
        ("odds Ana's: 1d4 <= k --vs Bo's luck: 1d2 <= k --title Two dice --for k=1", "k   Ana's  Bo's luck"),
        ("odds ['a -r b --csv'][0]", "a -r b --csv"),
        ("roll -r torch.yaml grit --set grit=2", "2\n"),
        ("2d6 --dice 3,4", "7\n"),
        ("r = 2; 5 -r + 1", "4\n"),
        ("r = 2; if true then 5 -r else 0", "3\n"),
    ],
)
def test_flags_stand_on_either_side(repl, line, answer):
    done = repl("", line)
    assert (answer in done.out, done.err) == (True, "")


@pytest.mark.parametrize("typed", [r"my\torch.yaml", r'"my games\torch.yaml"', r"Tom's\torch.yaml"])
def test_a_path_keeps_its_backslashes(repl, folder, typed):
    file = folder / typed.strip('"')
    file.parent.mkdir(exist_ok=True)
    file.write_bytes((folder / "torch.yaml").read_bytes())
    done = repl("", f"odds grit + 40 -r {typed}", f"grit + 50 --ruleset={typed}", f"use {typed}", "grit + 60")
    assert ([number in done.out for number in ("41", "51", "61")], done.err) == ([True] * 3, "")


def test_calls_need_no_brackets_and_can_be_taken_back(repl):
    lines = ["n = 1", "strike Ana Tom spear --dice 6,...", "Tom.wounds = n", "n + 1", "undo", "history", "undo", "undo"]
    done = repl("--game party.yaml", *lines, "Tom.wounds * 111", "undo")
    assert "Undid: Old_Tom.wounds = n\n1. n = 1\n2. strike(Ana, Old_Tom, long_spear)\n" in done.out
    assert (done.out.endswith("Undid: n = 1\n444\n"), done.err.count("error:")) == (True, 1)


def test_a_sheet_is_shown_as_it_stands(repl):
    assert repl("--game party.yaml", "Tom.wounds = 77", "show Tom").out.split()[-2:] == ["wounds", "77"]
