"""dicewright odds"""

import sys
import time
from collections.abc import Sequence

import click

from dicewright.api.methods import Aim
from dicewright.api.odds_tables import compare, ruleset_name, told_apart
from dicewright.api.rollers import Roller, Session
from dicewright.cli import options, output
from dicewright.cli.parsing import WithExpression
from dicewright.cli.progress import progress
from dicewright.cli.rollers import rollers_for
from dicewright.views.terminal.notes import notes_on
from dicewright.views.terminal.odds import odds_blocks
from dicewright.views.terminal.outcomes import View, results_of
from dicewright.views.terminal.spreadsheets import csv_lines
from dicewright.views.terminal.tables import markdown_lines, text_lines


@click.command(
    "odds",
    cls=WithExpression,
    epilog="""
    dicewright odds 4d6kh3
    dicewright odds "2d6 + bonus >= target" --for bonus=0..3 --for target=7..10
    dicewright odds -r tsoy-2d6 "check(skill).name" --for skill=0..10
    dicewright odds -r tsoy-2d6 -r tsoy-fudge "check(2).success"
    dicewright odds -r tsoy-2d6 "Skill: check(n + 1).success" --vs "Die: check(n, 1).success" --for n=0..4
    dicewright odds "r = 2d6; r" --when "r >= 7"
    dicewright odds "r = d6; if choose([false, true]) then d6 else r" --best max
    dicewright odds 4d6kh3 --plot odds.png
    """,
)
@options.expression
@click.option(
    "--vs",
    "others",
    multiple=True,
    metavar="EXPRESSION",
    help='Set another question beside it. Any may start with a label: "Best two: 3d6kh2".',
)
@options.rulesets
@options.settings
@options.game
@options.sweeps
@click.option(
    "--when",
    multiple=True,
    metavar="CONDITION",
    callback=options.one_condition,
    help="Count only the cases in which this holds at the end.",
)
@click.option(
    "--best", type=click.Choice(["max", "min"]), help="Make each choice so that the mean is greatest, or least."
)
@click.option("--at-least", is_flag=True, help="Show the chance of each value or more.")
@click.option("--at-most", is_flag=True, help="Show the chance of each value or less.")
@click.option("--fractions", is_flag=True, help="Show exact fractions.")
@click.option("--whole", is_flag=True, help="Show records whole, and not field by field.")
@click.option("--all", "every", is_flag=True, help="List every value, however many there are.")
@options.depth
@click.option("--samples", type=options.COUNT, help="Estimate from N rolls, when exact odds are out of reach.")
@click.option("--within", type=options.SECONDS, help="Answer in this time: exactly, or else with an estimate.")
@options.seed
@click.option("--csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.option("--markdown", is_flag=True, help="Print Markdown tables.")
@options.plot
@options.title
@options.as_json
def command(
    expression: str,
    others: Sequence[str],
    rulesets: Sequence[str],
    settings: dict[str, str],
    game: str | None,
    sweeps: dict[str, str | None],
    when: str | None,
    best: Aim,
    at_least: bool,
    at_most: bool,
    fractions: bool,
    whole: bool,
    every: bool,
    depth: int | None,
    samples: int | None,
    within: float | None,
    seed: int | None,
    csv: bool,
    markdown: bool,
    plot: str | None,
    title: str | None,
    as_json: bool,
) -> None:
    """Work out the exact chance of every result.

    One --for gives a row for each of its values, and two make a grid. A cell that the rules refuse is left blank.
    The spread is the standard deviation.
    """
    options.only_one({"--at-least": at_least, "--at-most": at_most})
    options.only_one({"--csv": csv, "--markdown": markdown})
    options.only_one({"--best": best is not None, "--samples": samples is not None})
    began = time.monotonic()
    if plot is not None:
        from dicewright.views.plot import plot as draw  # here, so that the time it takes counts
    solvers_for = click.get_current_context().obj or rollers_for  # the repl gives its own, which know its names
    under = _by_name(solvers_for(rulesets, settings, game), rulesets)
    with progress() as report:
        table = compare(
            [expression, *others],
            sweeps,
            under=under,
            when=when,
            best=best,
            depth=depth,
            samples=samples,
            within=within and max(0, within - (time.monotonic() - began)),
            seed=seed,
            progress=report,
        )
    if plot is not None:
        draw(table, plot, title=title)
    if as_json:
        output.write_json(table.to_json() | {"problems": output.problems_json(table.warnings)})
        return
    results = results_of(table)
    view = View("at least" if at_least else "at most" if at_most else None, fractions, whole, every)
    screen = output.screen()
    if csv:
        output.write(csv_lines(results, view, screen))
        output.tell(text_lines(notes_on(results, view), output.screen(sys.stderr)))
    else:
        output.write((markdown_lines if markdown else text_lines)(odds_blocks(results, view, title), screen))
    output.tell_problems(table.warnings)
    if plot is not None:
        output.aside(f"Wrote {plot}.")


def _by_name(rollers: Sequence[Roller | Session], files: Sequence[str]) -> dict[str, Roller | Session]:
    """Rulesets that have one name are called by their files."""
    names = list(map(ruleset_name, rollers))
    return dict(zip(told_apart(names if len(set(names)) == len(names) else files), rollers, strict=True))
