"""Advice to run something in another way. It is data, because each shell has its own words for it.

The wording here is the Python API's. The command line words the same advice with its flags (cli/advice.py).
"""

from typing import Literal, NamedTuple, assert_never


class Replay(NamedTuple):
    """A roll that shows a fault. Without an `expression`, it is the one that was asked about.

    `dice` and `answers` have commas between them, and `options` are names with their values as text.
    `cast` names the characters that a game must hold for it.
    """

    expression: str | None
    dice: str
    options: tuple[tuple[str, str], ...] = ()
    cast: str = ""
    answers: str = ""


Advice = (
    Literal[
        "sample",  # estimate the odds
        "estimate",  # the same, where it may also be done in a given time
        "limit depth",  # cut explosions short
        "repeat",  # roll several times
        "answer",  # give the answers to choices
        "open game",
        "load ruleset",
        "swap files",  # a game file was given as a ruleset
        "list definitions",
        "start ruleset",
        "start game",
    ]
    | Replay
)


def for_python(advice: Advice) -> str:
    match advice:
        case "sample":
            return "You can estimate it with samples=10000."
        case "estimate":
            return "You can estimate it with within=10 (seconds) or samples=10000."
        case "limit depth":
            return "You can stop the explosions sooner with depth=20."
        case "repeat":
            return "To roll it several times, use compile(…).rolls(times)."
        case "answer":
            return "Give the answers in order, with choose=[…]."
        case "open game":
            return "Characters come from a game file: use open_game."
        case "load ruleset":
            return "A game's own names need its ruleset: use load."
        case "swap files":
            return "Give a game file to open_game, and a ruleset to load."
        case "list definitions":
            return "A ruleset's definitions list what there is."
        case "start ruleset":
            return "new(path) writes a file to start from."
        case "start game":
            return "new(path, game=ruleset) starts a game file."
        case Replay():
            return _replay_in_python(advice)
        case _:
            assert_never(advice)


def _replay_in_python(replay: Replay) -> str:
    given = [f"{name}={text!r}" for name, text in (("dice", replay.dice), ("choose", replay.answers)) if text]
    settings = ", ".join([*given, "explain=True"])
    if replay.expression is None:
        return f"To watch it happen, roll it with {settings}."
    setting = f"in a game with {replay.cast}, " if replay.cast else ""
    setting += f"with options={dict(replay.options)!r}, " if replay.options else ""
    return f"To watch it happen, {setting}use: roll({replay.expression!r}, {settings})"
