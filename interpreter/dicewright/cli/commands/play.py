"""dicewright play"""

import click

from dicewright.api.games import Game, open_game
from dicewright.api.rolls import Roll
from dicewright.cli import catalogue, options, output
from dicewright.cli.asking import Answers
from dicewright.cli.parsing import WithExpression


@click.command(
    "play",
    cls=WithExpression,
    epilog="""
    dicewright play party.yaml --ask
    dicewright play party.yaml "hurt(Ana, 3)"
    dicewright play party.yaml "attempt(Ana, React)" --dice 4,5 --explain
    dicewright play party.yaml "Ana.damage = 0"
    """,
)
@options.game_file
@options.optional_expression
@options.seed
@options.dice
@options.ask
@options.choose
@options.explain
@options.everything
@options.as_json
def command(
    game: str,
    expression: str | None,
    seed: int | None,
    dice: str | None,
    ask: bool,
    choose: str | None,
    explain: bool,
    everything: bool,
    as_json: bool,
) -> None:
    """Run actions on a game file, and save it.

    A play happens whole or not at all, and undo takes it back. To try one without saving, use roll --game.
    With no expression, it opens a prompt at which every line is a play.
    """
    if expression is None:
        for flag, is_given in {"--dice": dice is not None, "--choose": choose is not None, "--json": as_json}.items():
            if is_given:
                raise catalogue.needs_one_play(flag)
        _open_prompt(game, {"--ask": ask, "--explain": explain, "--all": everything}, seed)
        return
    at_prompt: Game | None = click.get_current_context().obj
    answers = Answers(dice, ask, choose, may_ask=not as_json)
    opened = at_prompt or open_game(game)
    roll = opened.play(expression, seed=seed, dice=answers.dice, choose=answers.choose, explain=explain)
    try:
        with_seed = seed is None and answers.dice is None and not at_prompt
        _tell(roll, answers, explain, everything, as_json, with_seed)
    except OSError as trouble:
        trouble.strerror = f"{trouble.strerror}, but the play itself was saved"
        raise


def _open_prompt(game: str, switches: dict[str, bool], seed: int | None) -> None:
    from dicewright.cli.table import open_table

    open_table(game, [flag for flag, is_on in switches.items() if is_on], seed)


def _tell(roll: Roll, answers: Answers, explain: bool, everything: bool, as_json: bool, with_seed: bool) -> None:
    if as_json:
        output.write_json(roll.to_json() | {"problems": output.problems_json(roll.warnings)})
        return
    is_idle = roll.value is None and not roll.trace and not roll.changes
    output.write(["Nothing changed."] if is_idle else answers.lines(roll, explain, everything))
    output.tell_problems(roll.warnings)
    if with_seed and roll.dice:
        output.aside(f"(seed {roll.seed})")
