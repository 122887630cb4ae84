"""The interpreter's advice, in the words of the command line."""

from typing import assert_never

from dicewright.core.advice import Advice, Replay
from dicewright.core.quoting import command_word, expression_word


def for_command_line(advice: Advice, ruleset: str | None = None) -> str:
    """`ruleset` is the one that a replay needs, where the user did not name it with a flag already."""
    match advice:
        case "sample":
            return "You can estimate it with --samples 10000."
        case "estimate":
            return "You can estimate it with --within 10 (seconds) or --samples 10000."
        case "limit depth":
            return "You can stop the explosions sooner with --depth 20."
        case "repeat":
            return "To roll it several times, add -n and the number."
        case "answer":
            return "Give the answers in order with --choose, and commas between them."
        case "open game":
            return "Characters come from a game file: add --game FILE."
        case "load ruleset":
            return "A game's own names need its ruleset: add -r NAME."
        case "swap files":
            return "Give a game file with --game, and a ruleset with -r."
        case "list definitions":
            return "See what there is with: dicewright show RULESET"
        case "start ruleset":
            return "dicewright new FILE writes one to start from."
        case "start game":
            return "Start one with: dicewright new party.yaml --game RULESET"
        case Replay():
            return _replay(advice, ruleset)
        case _:
            assert_never(advice)


def _replay(replay: Replay, ruleset: str | None) -> str:
    flags = [f"--set {command_word(f'{name}={value}')}" for name, value in replay.options]
    if replay.dice:
        flags.append(f"--dice {command_word(replay.dice)}")
    if replay.answers:
        flags.append(f"--choose {command_word(replay.answers)}")
    flags.append("--explain")
    if replay.expression is None:
        return f"To watch it happen, roll it with {' '.join(flags)}."
    command = ["dicewright roll"]
    if ruleset is not None:
        command.append(f"-r {command_word(ruleset)}")
    if replay.cast:
        command.append("--game party.yaml")
    command += [expression_word(replay.expression), *flags]
    setting = f"in a game with {replay.cast}, " if replay.cast else ""
    return f"To watch it happen, {setting}use: {' '.join(command)}"
