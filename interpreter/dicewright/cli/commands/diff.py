"""dicewright diff"""

import click

from dicewright.api.diffs import Diff, Effects, diff
from dicewright.cli import catalogue, options, output
from dicewright.cli.parsing import WithExpression
from dicewright.cli.progress import progress
from dicewright.views.terminal.diffs import diff_lines


@click.command(
    "diff",
    cls=WithExpression,
    epilog="""
    dicewright diff tsoy-2d6 mine.yaml
    dicewright diff tsoy-2d6 mine.yaml --all
    dicewright diff tsoy-2d6 mine.yaml "check(2).name"
    dicewright diff tsoy-2d6 tsoy-fudge "check(skill).success" --for skill=0..4 --plot skill.png
    """,
)
@click.argument("before", type=options.RULESET)
@click.argument("after", type=options.RULESET)
@options.optional_expression
@options.sweeps
@options.settings
@options.game
@click.option("--all", "everything", is_flag=True, help="Also search for the calls whose odds moved most.")
@options.depth
@options.plot
@options.as_json
def command(
    before: str,
    after: str,
    expression: str | None,
    sweeps: dict[str, str | None],
    settings: dict[str, str],
    game: str | None,
    everything: bool,
    depth: int | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """Show what a house rule changed, and how the everyday odds moved.

    BEFORE and AFTER are any two rulesets. With an expression, it compares only that.
    """
    effects: Effects = True if everything or as_json or plot is not None else "everyday"
    with progress() as report:
        found = diff(
            before, after, expression, over=sweeps, options=settings, game=game, depth=depth, effects=effects,
            progress=report,
        )  # fmt: skip
    if plot is not None:
        _draw(found, plot)
    if as_json:
        problems = {"examples": output.problems_json(found.examples), "problems": output.problems_json(found.warnings)}
        output.write_json(found.to_json() | problems)
        return
    output.write(diff_lines(found, output.screen(), everything))
    output.tell_problems(found.warnings)
    if plot is not None:
        output.aside(f"Wrote {plot}.")


def _draw(found: Diff, file: str) -> None:
    """The expression's odds, or with no expression the biggest move."""
    from dicewright.views.plot import plot

    moves = [effect.comparisons[0] for effect in found.effects if effect.comparisons]
    comparisons = found.comparisons or sorted(moves, key=lambda comparison: -comparison.distance)[:1]
    if not comparisons:
        raise catalogue.no_move_to_plot()
    plot([each.before for each in comparisons] + [each.after for each in comparisons], file)
