"""A game file and its history stay whole and in step, whatever goes wrong."""

import errno
import gc
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from dicewright import DicewrightError, open_game, undo
from dicewright import history as plays
from dicewright.core import limits
from dicewright.core.problems import Fault
from dicewright.game import history
from dicewright.host import storage
from dicewright.host.disk import DISK
from dicewright.host.journal import Journal
from dicewright.host.stamps import new_stamp
from dicewright.host.storage import locked, replace_file

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "party.yaml"
    path.write_bytes(b"0")
    return path


@pytest.fixture
def log(game):
    return game.with_name("party.yaml.history")


OUTCOME = {"expression": "é\udc80", "dice": [3], "seed": 1, "value": "7/2", "said": [], "changes": []}


def play(game, after=None, before=None):
    """Adds one to the number in the file. Gives the play, or None if it was not recorded."""
    store = DISK.store(game)
    with store.locked():
        before = before or game.read_bytes()
        after = after or b"%d" % (int(before) + 1)
        revision = history.record_play(store.lines(), before, after, OUTCOME, new_stamp())
        recorded = store.commit(revision)
    fields = json.loads(revision.line)
    return history.Play(fields["number"], fields["time"], **OUTCOME) if recorded else None


def numbers(game):
    return [each.number for each in plays(game)]


def files(game):
    return {path.name: path.read_bytes() for path in game.parent.iterdir()}


def refusal(action, *arguments):
    with pytest.raises((Fault, DicewrightError)) as caught:
        action(*arguments)
    problem = caught.value if isinstance(caught.value, Fault) else caught.value.problems[0]
    return f"{problem.code}: {problem.message}"


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def test_plays_are_listed_and_undone_one_by_one(game):
    made = [play(game), play(game, b"1"), play(game)]
    assert plays(game) == made
    assert numbers(game) == [1, 2, 3]
    assert [undo(game), undo(game)] == [made[2], made[1]]
    assert play(game).number == 2
    undo(game)
    undo(game)
    assert files(game) == {"party.yaml": b"0"}
    assert "cannot-undo: there is nothing" in refusal(undo, game)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be", "cp1252"])
def test_undo_restores_the_exact_bytes(game, encoding):
    before = "a: “é”\r\n".encode(encoding) * 20_000
    game.write_bytes(before)
    play(game, b"1")
    undo(game)
    assert game.read_bytes() == before


def test_format_1_stays_readable(game, log):
    log.write_text(
        '{"format": 1, "id": "0123456789abcdef", "number": 4, "time": "2025-01-01T20:00:00+00:00", '
        '"expression": "x", "dice": [], "seed": null, "value": 1, "said": ["hi"], "changes": [], '
        '"before_sha256": "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b", '
        '"after_sha256": "5feceb66ffc86f38d952786c6d696c79c2dbc239dd4e91b46729d73a27fb57e9", '
        '"encoding": "utf-8", "before": "1"}\n'
    )
    assert undo(game).said == ["hi"]
    assert game.read_bytes() == b"1"


def test_an_edit_is_never_lost(game):
    play(game)
    game.write_bytes(b"edited")
    kept = files(game)
    assert "edited" in refusal(undo, game)
    with pytest.raises(Fault, match="changed it"):
        play(game, b"2", before=b"1")
    assert files(game) == kept


def test_twenty_plays_at_once_all_count(game):
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(play, [game] * 20))
    assert game.read_bytes() == b"20"
    assert numbers(game) == list(range(1, 21))
    assert set(files(game)) == {"party.yaml", "party.yaml.history"}


@posix
def test_links_share_the_lock_and_the_wait_ends(game, monkeypatch):
    link = game.with_name("link.yaml")
    link.symlink_to(game)
    monkeypatch.setattr(storage, "LOCK_SECONDS", 0)
    with locked(game):
        assert "locked" in refusal(play, link)


@posix
def test_a_link_permissions_and_the_owner_survive(game, log):
    link = game.with_name("link.yaml")
    link.symlink_to(game)
    if os.geteuid() == 0:
        os.chown(game, 1234, 1234)
    for mode in (0o664, 0o600):
        game.chmod(mode)
        old = game.stat()
        play(link)
        replace_file(link, b"5")
        assert link.is_symlink()
        for new in (game.stat(), log.stat()):
            assert (new.st_mode, new.st_uid, new.st_gid) == (old.st_mode, old.st_uid, old.st_gid)


@posix
def test_a_linked_game_finds_its_ruleset_beside_the_real_file(tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "real/mine.yaml").write_text("format: 1\nname: beside\n")
    (tmp_path / "real/party.yaml").write_text("format: 1\nruleset: mine.yaml\n")
    (tmp_path / "link.yaml").symlink_to(tmp_path / "real/party.yaml")
    assert open_game(tmp_path / "link.yaml").ruleset.name == "beside"


def test_a_read_only_file_is_refused(game):
    game.chmod(0o444)
    assert "read-only" in refusal(play, game)
    assert "read-only" in refusal(replace_file, game, b"1")
    assert files(game) == {"party.yaml": b"0"}


def test_a_missing_file_is_named(game):
    for action in (play, plays, undo):
        assert "unreadable" in refusal(action, game.with_name("absent.yaml"))


@pytest.mark.parametrize("action", [play, undo, lambda game: replace_file(game, b"9")])
@pytest.mark.parametrize(
    ("call", "code", "words"),
    [("open", errno.EACCES, "read-only"), ("fsync", errno.ENOSPC, "full"), ("replace", errno.EIO, "cannot be saved")],
)
def test_a_failure_changes_nothing(game, monkeypatch, action, call, code, words):
    play(game)
    kept = files(game)
    with monkeypatch.context() as patch:
        patch.setattr(os, call, failing(OSError(code, os.strerror(code))))
        assert words in refusal(action, game)
    assert files(game) == kept


def test_a_disk_that_fills_at_the_history_changes_nothing(game, monkeypatch):
    monkeypatch.setattr(Journal, "_keep_private", failing(OSError(errno.ENOSPC, "")))
    assert "full" in refusal(play, game)
    assert files(game) == {"party.yaml": b"0"}


@pytest.mark.parametrize("action", [play, undo])
@pytest.mark.parametrize("step", range(1, 5))
def test_ctrl_c_at_any_step(game, monkeypatch, action, step):
    if os.name == "nt" and step > (2 if action is play else 3):
        pytest.skip("Windows cannot sync a folder, so a save has fewer steps")
    play(game)
    calls = iter(range(1, 99))

    def interrupt(_):
        if next(calls) == step:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        action(game)
    assert len(plays(game)) == int(game.read_bytes())
    assert set(files(game)) == {"party.yaml", "party.yaml.history"}


KILLED = """
import os, sys
from pathlib import Path
import dicewright
from dicewright.game import history
from dicewright.host.disk import DISK
from dicewright.host.stamps import new_stamp

game, action, landed = Path(sys.argv[1]), sys.argv[2], sys.argv[3] == "True"
rename = os.replace
os.replace = lambda *names: (landed and rename(*names), os._exit(9))
if action == "undo":
    dicewright.undo(game)
with (store := DISK.store(game)).locked():
    outcome = dict(expression="", dice=[], seed=None, value=0, said=[], changes=[])
    store.commit(history.record_play(store.lines(), b"1", b"2", outcome, new_stamp()))
"""


@pytest.mark.parametrize("landed", [False, True])
@pytest.mark.parametrize(("action", "result"), [("play", 2), ("undo", 0)])
def test_a_kill_beside_the_rename(game, action, result, landed):
    play(game)
    assert subprocess.run([sys.executable, "-c", KILLED, game, action, str(landed)]).returncode == 9
    count = result if landed else 1
    assert int(game.read_bytes()) == len(plays(game)) == count
    assert play(game).number == count + 1
    assert set(files(game)) == {"party.yaml", "party.yaml.history"}
    for _ in range(count + 1):
        undo(game)
    assert (game.read_bytes(), plays(game)) == (b"0", [])


@pytest.mark.parametrize(
    "damage",
    [b'{"format": 1, "numb', b"words\n", bytes(range(256)), b'{"format": 1, "said": 3}\n', b'{"a":' * 9999],
    ids=["cut short", "words", "binary", "incomplete", "nested"],
)
def test_damage_loses_no_other_play(game, log, damage):
    gc.collect()  # else an earlier test's finalizers might run where the nesting has used up the stack
    play(game)
    log.write_bytes(log.read_bytes() + damage)
    play(game)
    assert numbers(game) == [1, 2]
    undo(game)
    undo(game)
    assert (game.read_bytes(), plays(game)) == (b"0", [])


@pytest.mark.parametrize("made", [1, 2])
@pytest.mark.parametrize("lost", [2, 50, 200])
def test_undo_names_a_line_that_was_cut_off(game, log, made, lost):
    for _ in range(made):
        play(game)
    log.write_bytes(log.read_bytes()[:-lost])
    kept = files(game)
    assert "party.yaml.history is cut off" in refusal(undo, game)
    assert files(game) == kept
    assert play(game) == undo(game)
    assert int(game.read_bytes()) == made


def test_a_blank_line_is_no_damage(game, log):
    play(game)
    log.write_bytes(log.read_bytes() + b"\r\n")
    game.write_bytes(b"7")
    assert "edited" in refusal(undo, game)


def test_a_file_that_is_too_large_to_open_can_be_undone(game):
    made = play(game, b"#" * (limits.FILE_BYTES + 9))
    assert plays(game) == [made]
    undo(game)
    assert files(game) == {"party.yaml": b"0"}


def test_a_damaged_text_is_not_restored(game, log):
    play(game)
    log.write_bytes(log.read_bytes().replace(b'"before": "0"', b'"before": "7"'))
    assert "damaged" in refusal(undo, game)


def test_a_newer_format_is_kept_and_passed_over(game, log):
    play(game)
    newer = json.dumps({"format": history.FORMAT + 1, "number": 2}).encode() + b"\n"
    log.write_bytes(log.read_bytes() + newer)
    play(game)
    assert numbers(game) == [1, 3]
    undo(game)
    assert "newer" in refusal(undo, game)
    assert log.read_bytes().endswith(newer)


@pytest.mark.parametrize("make", [os.mkdir, pytest.param(getattr(os, "mkfifo", None), marks=posix)])
def test_something_else_in_the_history_s_place(game, log, make):
    make(log)
    assert play(game) is None
    assert (game.read_bytes(), plays(game)) == (b"1", [])


def test_an_unwritable_history(game, monkeypatch):
    play(game)
    monkeypatch.setattr(Journal, "append", failing(PermissionError(errno.EACCES, "")))
    assert "history cannot be changed" in refusal(undo, game)
    assert play(game) is None
    assert (game.read_bytes(), numbers(game)) == (b"2", [1])


def test_a_play_reads_only_the_end_of_the_history(game, log, monkeypatch):
    play(game)
    log.write_bytes(log.read_bytes() * 1000)
    read, loads = [], json.loads
    monkeypatch.setattr(json, "loads", lambda line: read.append(line) or loads(line))
    play(game)
    assert len(read) == 2  # the last line, and the new one that this test reads back
