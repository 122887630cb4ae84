"""dicewright roll"""

from collections.abc import Iterable
from typing import Any

import click

from dicewright.api.rolls import Roll
from dicewright.cli import options, output
from dicewright.cli.asking import Answers
from dicewright.cli.parsing import WithExpression
from dicewright.cli.rollers import rollers_for
from dicewright.core.problems import Problem
from dicewright.views.terminal.rolls import brief_line


@click.command(
    "roll",
    cls=WithExpression,
    epilog="""
    dicewright roll 2d6 + 3
    dicewright roll 4d6kh3 -n 6
    dicewright roll -r tsoy-2d6 "check(3, bonus=1)" --explain
    dicewright roll -r tsoy-fudge "check(2)" --dice -,0,+
    """,
)
@options.expression
@options.ruleset
@options.settings
@options.game
@click.option("-n", "times", type=options.COUNT, help="Roll N times.")
@options.seed
@options.dice
@options.ask
@options.choose
@options.explain
@options.everything
@options.as_json
def command(
    expression: str,
    ruleset: str | None,
    settings: dict[str, str],
    game: str | None,
    times: int | None,
    seed: int | None,
    dice: str | None,
    ask: bool,
    choose: str | None,
    explain: bool,
    everything: bool,
    as_json: bool,
) -> None:
    """Roll an expression, and show each die.

    Dropped dice show as ~2~. Put the expression in double quotes if it has brackets, *, <, > or ;. This command is
    also called eval.
    """
    rollers = click.get_current_context().obj or rollers_for  # the table prompt gives the game that it has open
    (roller,) = rollers([] if ruleset is None else [ruleset], settings, game)
    compiled = roller.compile(expression)
    answers = Answers(dice, ask, choose, may_ask=times is None and not as_json)
    series = compiled.rolls(times or 1, seed=seed, dice=answers.dice, choose=answers.choose, explain=explain)
    may_have_left_overs = ask or dice is not None or choose is not None  # which are found only at the end
    rolls = list(series) if times is None or may_have_left_overs else series
    if as_json:
        output.write_json(_series_json(rolls, explain) if times else _roll_json(next(iter(rolls))))
        return
    screen, asides = output.screen(), {}
    warnings: dict[Problem, None] = {}
    for at, roll in enumerate(rolls):
        output.write(
            [brief_line(roll, screen, everything)]
            if times and not explain
            else [""] * (at > 0) + answers.lines(roll, explain, everything)
        )
        warnings.update(dict.fromkeys(roll.warnings))
        if seed is None and roll.seed is not None and roll.dice:
            asides["seed"] = f"seed {roll.seed}"
        if game and roll.changes:
            asides["copy"] = "nothing was saved"
    output.tell_problems(warnings)
    if asides:
        output.aside(f"({'; '.join(asides.values())})")


def _roll_json(roll: Roll) -> dict[str, Any]:
    return roll.to_json() | {"problems": output.problems_json(roll.warnings)}


def _series_json(rolls: Iterable[Roll], explain: bool) -> dict[str, Any]:
    """The dice are one list, so that `--dice` can take them back, and so are the choices."""
    series: dict[str, Any] = {"value": [], "dice": [], "choices": [], "seed": None, "rolls": []}
    warnings: dict[Problem, None] = {}
    for roll in rolls:
        warnings.update(dict.fromkeys(roll.warnings))
        each = roll.to_json()
        series["seed"] = each.pop("seed")
        series["value"].append(each["value"])
        series["dice"] += each["dice"]
        series["choices"] += each["choices"]
        series["rolls"].append({key: part for key, part in each.items() if explain or key != "trace"})
    return series | {"problems": output.problems_json(warnings)}
