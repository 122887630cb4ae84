"""What only a real terminal shows."""

import os
import signal
import sys

import pytest

pexpect = pytest.importorskip("pexpect", reason="needs pexpect and a pseudo-terminal, which Windows lacks")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def hear_ctrl_c():
    """Tests that a shell runs in the background would pass on its order to ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def spawn(command):
    children = []

    def spawn(*arguments, **variables):
        environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | variables
        how = {"env": environment, "encoding": "utf-8", "timeout": 60, "preexec_fn": hear_ctrl_c}
        children.append(pexpect.spawn(command[0], [*command[1:], *arguments], **how))
        children[-1].delaybeforesend = None
        return children[-1]

    yield spawn
    for child in children:
        child.close(force=True)


def save_by_renaming(file, old, new):
    draft = file.with_name(f"{file.name}~")
    draft.write_text(file.read_text().replace(old, new))
    draft.replace(file)


def rest_and_status(child):
    rest = child.read()
    child.close()
    return rest, child.exitstatus


def test_the_repl(spawn, folder):
    child = spawn("repl", "-r", "kinder.yaml", NO_COLOR="1")

    def ask(keys, answer):
        child.expect_exact("\x1b[?2004h")  # the prompt has taken over the terminal
        child.send(keys)
        child.expect(answer)

    ask("x = 1234 * 2\r", "2468")
    ask("bogus\r", "error:")
    ask("half typed\x03", r"\x1b\[\?2004l")
    ask("weapons[long_s\t", "pear")
    child.send("].harm * x\r")
    child.expect("7404")
    ask("odds move(0).name\r", r"Mixed +55\.56%")
    ask("x + grit\r", "2469")
    save_by_renaming(folder / "torch.yaml", "default: 1", "default: 2")
    ask("\x1b[A", r"x \+ grit")
    child.send("\r")
    child.expect("2470")
    ask("\x04", pexpect.EOF)
    assert rest_and_status(child)[1] == 0


def test_watch_follows_saves_of_a_base(spawn, folder):
    child = spawn("validate", "kinder.yaml", "--watch", NO_COLOR="1")
    for verdict, change in [("ok", ("10+", "11+")), ("1 error", ("11+", "10+")), ("ok", None)]:
        child.expect(f"kinder.yaml: {verdict}")
        child.expect("Watching")
        if change:
            save_by_renaming(folder / "torch.yaml", *change)
    child.sendintr()
    rest, status = rest_and_status(child)
    assert ("Traceback" in rest, status) == (False, 0)


def test_long_work_shows_progress_and_ctrl_c_ends_it(spawn):
    child = spawn("odds", "400d6kh200", "--samples", "400000")
    child.expect(r"working: +\d+%")
    child.sendintr()
    rest, status = rest_and_status(child)
    assert ("stopped by Ctrl-C" in rest, "Traceback" in rest, status) == (True, False, 130)


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour(spawn, variables, coloured):
    assert ("\x1b[" in spawn("roll", "2d6", **variables).read()) == coloured


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [(["odds", "['龍', 'x'][1d2 - 1]"], "?      50.00%  ###"), (["play", "party.yaml", "Ana.wounds = 1"], "0 -> 1")],
)
def test_a_terminal_without_utf8(spawn, arguments, expected):
    assert expected in spawn(*arguments, PYTHONIOENCODING="ascii", NO_COLOR="1").read()


GAMBLE = "r = d6; Ana.wounds = if choose([false, true], ask='Reroll?') then d2 else 0"


def test_an_outcome_that_follows_a_choice_is_still_shown(spawn, table):
    rule = "{let: {x: d6}, result: 'x + choose([0, 1])', caption: Luck, outcome: 'makes {result}'}"
    (table / "luck.yaml").write_text(f"format: 1\nrules: {{luck: {rule}}}\n")
    child = spawn("roll", "-r", "luck.yaml", "luck()", "--dice", "5", NO_COLOR="1")
    child.expect_exact("Luck   1d6 [5] = 5\r\nChoose: [0, 1] ")
    child.sendline("1")
    assert "Luck   1d6 [5]   makes 6" in rest_and_status(child)[0]


def test_a_choice_is_asked_for_after_the_dice_so_far(spawn, run):
    child = spawn("play", "party.yaml", f"choose(1..9); {GAMBLE}", "--dice", "5,2", "--choose", "7", NO_COLOR="1")
    child.expect_exact("Choose: 7\r\n1d6 [5] = 5\r\nReroll? [false, true] ")
    child.sendline("perhaps")
    child.expect("Type one of the options")
    child.sendline("y")
    rest, status = rest_and_status(child)
    assert ("1d6" in rest, "1d2 [2] = 2\r\nAna  wounds 0 → 2" in rest, status) == (False, True, 0)
    assert "   Choose: 7\n   1d6 [5] = 5\n   Reroll? true\n" in run("history party.yaml").out


@pytest.mark.parametrize(("key", "expected"), [("c", 130), ("d", 1)])
def test_leaving_a_choice_saves_nothing(spawn, folder, key, expected):
    before = (folder / "party.yaml").read_bytes()
    child = spawn("play", "party.yaml", f"Ana.wounds = 1; {GAMBLE}")
    child.expect("Reroll")
    child.sendcontrol(key)
    rest, status = rest_and_status(child)
    assert ("Traceback" in rest, status, (folder / "party.yaml").read_bytes()) == (False, expected, before)


def test_the_repl_asks(spawn):
    child = spawn("repl", NO_COLOR="1")
    child.expect_exact("\x1b[?2004h")
    child.send("1111 * choose(1..9)\r")
    child.expect_exact("Choose: [1 to 9] ")
    child.sendline("7")
    assert child.expect(["7777", "error"]) == 0


def test_the_table_prompt_completes_asks_and_lets_go(spawn, folder, run):
    child = spawn("play", "party.yaml", "--ask", NO_COLOR="1")

    def type_keys(keys, answer):
        child.expect_exact("\x1b[?2004h")
        child.send(keys)
        child.expect_exact(answer)

    before = (folder / "party.yaml").read_bytes()
    type_keys("Ana.wounds = 1; strike Ana Tom\r", "2d6? ")
    child.sendintr()
    child.expect_exact("stopped by Ctrl-C")
    assert (folder / "party.yaml").read_bytes() == before
    type_keys("strike Tom Ana lo\t", "ng_spear")
    child.send("\r")
    child.expect_exact("2d6? ")
    save_by_renaming(folder / "party.yaml", "might: 2", "might: 1")
    child.sendline("4 4")
    child.expect_exact("wounds 0 → 3")
    type_keys("\x04", "\x1b[?2004l")
    assert rest_and_status(child)[1] == 0
    assert run("roll --game party.yaml [Ana.might,Ana.wounds]").out == "[1, 3]\n"


def test_dice_and_choices_are_asked_for_in_turn_and_nothing_is_shown_twice(spawn):
    child = spawn("play", "party.yaml", f"{GAMBLE}; 111 * r", "--ask", NO_COLOR="1")
    for question, answer in [("1d6? ", "5"), ("1d6 [5] = 5\r\nReroll? [false, true] ", "y"), ("y\r\n1d2? ", "2")]:
        child.expect_exact(question)
        child.sendline(answer)
    assert rest_and_status(child) == ("2\r\n1d2 [2] = 2\r\nAna  wounds 0 → 2\r\n555\r\n", 0)
