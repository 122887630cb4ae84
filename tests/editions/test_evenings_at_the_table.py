"""An evening of each edition, typed into a real terminal.

A transcript has every line that is typed, and some of those that must come in between, in order.
"""

import shlex
import shutil
import sys
from pathlib import Path

import pytest

import dicewright
from terminals import screen_of

EXAMPLES = Path(__file__).parents[2] / "examples"

# 6 + 6 + Melee 4 is Amazing, which is level 4, and a mace is rated 3. Two ones cannot stay up against 7.
TWO_D6 = """
party> create Bandit count=2
Bandit 2 arrives
party> attack Bram Bandit
error: "Bandit" could be Bandit 1 or Bandit 2
party> attack Bram Bandit 1
Bram, Melee 4: 2d6? 1 1
Bandit 1, React 1: 2d6? 6 6
Bram misses Bandit 1.
party> undo
Undid play 2: attack(Bram, Bandit_1)
party> attack Bram Bandit 1
Bram, Melee 4: 2d6? 7 6
Bram, Melee 4: 2d6? 6 6
Bram, Melee 4 2d6 [6, 6] 16 Amazing
Bandit 1, React 1: 2d6? 1 2
Bram hits Bandit 1 for 7 (mace).
Bandit 1, Stay Up 0: 2d6? 1 1
Bandit 1 is bopped.
party> Bandit 1.damage
7
party> remove Bandit 1
Bandit 1 leaves
party> attack Bandit Ana
Bandit 2, Melee 3: 2d6? 1 2
Ana, React 3: 2d6?
Bandit 2 misses Ana.
party> remove Bandit
Bandit 2 leaves
"""
TWO_D6_PLAYS = [
    ("create(Bandit, count=2)", []),
    ("attack(Bram, Bandit_1)", [6, 6, 1, 2, 1, 1]),
    ("remove(Bandit_1)", []),
    ("attack(Bandit_2, Ana)", [1, 2]),
    ("remove(Bandit_2)", []),
]

# Melee 2 and three pluses make 5, against a total that counts as 0. A sword adds 1 to the harm.
FUDGE = """
party> create Pirate count=2
Pirate 2 arrives
party> contest Bram Melle Pirate 1
= Did you mean Melee?
party> contest Bram Melee Pirate 1
Bram, Melee 2: 3dF? - - -
Pirate 1, Melee 1: 3dF? + 0 0
party> undo
Undid play 2: contest(Bram, Melee, Pirate_1)
party> contest Bram Melee Pirate 1
Bram, Melee 2: 3dF? 0 0 2
Bram, Melee 2: 3dF? 000
Pirate 1, Melee 1: 3dF? +00
party> bring down the pain Bram "clear the deck" their_allies=Pirate 2
Now it is Bram against Pirate 1 and Pirate 2.
party> volley Bram Melee Pirate 1; settle
Bram, Melee 2: 3dF? +++
Pirate 1, Melee 1: 3dF? ---
Bram hits Pirate 1 with Melee for 6.
party> remove Pirate 1
Pirate 1 leaves
party> contest Ana Stealth Voss Awareness --dice -,-,0,0
Captain Voss, Awareness 2: 3dF?
party> remove Pirate
Pirate 2 leaves
"""
FUDGE_PLAYS = [
    ("create(Pirate, count=2)", []),
    ("contest(Bram, Melee, Pirate_1)", [0, 0, 0, 1, 0, 0]),
    ('bring_down_the_pain(Bram, "clear the deck", their_allies=[Pirate_2])', []),
    ("volley(Bram, Melee, Pirate_1); settle()", [1, 1, 1, -1, -1, -1]),
    ("remove(Pirate_1)", []),
    ("contest(Ana, Stealth, Captain_Voss, Awareness)", [-1, -1, 0, 0]),
    ("remove(Pirate_2)", []),
]


@pytest.mark.parametrize(
    ("edition", "transcript", "plays"),
    [("2d6", TWO_D6, TWO_D6_PLAYS), ("fudge", FUDGE, FUDGE_PLAYS)],
    ids=["2d6", "fudge"],
)
def test_an_evening(folder, edition, transcript, plays):
    """Each of the `plays` has the faces that were typed, which come before those that were left to the program."""
    file = Path(shutil.copy(EXAMPLES / f"party-{edition}.yaml", "party.yaml"))
    before, party = file.read_bytes(), list(dicewright.open_game(file).characters)
    screen = screen_of(f"{shlex.quote(sys.executable)} -m dicewright play party.yaml --ask --seed 1", transcript)
    shown = (" ".join(line.split()) for line in screen.splitlines())
    assert [line for line in transcript.strip().splitlines() if line not in shown] == [], screen
    assert screen.count("error:") == 1, screen
    recorded = zip(dicewright.history(file), plays, strict=True)
    assert [(play.expression, play.dice[: len(faces)]) for play, (_, faces) in recorded] == plays
    assert list(dicewright.open_game(file).characters) == party
    for _ in plays:
        dicewright.undo(file)
    assert file.read_bytes() == before
