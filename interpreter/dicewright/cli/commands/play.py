"""dicewright play"""

import click

from dicewright.api.games import open_game
from dicewright.api.rolls import Roll
from dicewright.cli import options, output
from dicewright.cli.asking import Answers
from dicewright.cli.parsing import WithExpression


@click.command(
    "play",
    cls=WithExpression,
    epilog="""
    dicewright play party.yaml "hurt(Ana, 3)"
    dicewright play party.yaml "attempt(Ana, React)" --dice 4,5 --explain
    dicewright play party.yaml "Ana.damage = 0"
    """,
)
@options.game_file
@options.expression
@options.seed
@options.dice
@options.choose
@options.explain
@options.everything
@options.as_json
def command(
    game: str,
    expression: str,
    seed: int | None,
    dice: str | None,
    choose: str | None,
    explain: bool,
    everything: bool,
    as_json: bool,
) -> None:
    """Run actions on a game file, and save it.

    A play happens whole or not at all, and undo takes it back. To try one without saving, use roll --game.
    """
    answers = Answers(choose, may_ask=not as_json)
    roll = open_game(game).play(expression, seed=seed, dice=dice, choose=answers.choose, explain=explain)
    try:
        _tell(roll, answers, explain, everything, as_json, with_seed=seed is None and dice is None)
    except OSError as trouble:
        trouble.strerror = f"{trouble.strerror}, but the play itself was saved"
        raise


def _tell(roll: Roll, answers: Answers, explain: bool, everything: bool, as_json: bool, with_seed: bool) -> None:
    if as_json:
        output.write_json(roll.to_json() | {"problems": output.problems_json(roll.warnings)})
        return
    is_idle = roll.value is None and not roll.trace and not roll.changes
    output.write([_IDLE] if is_idle else answers.lines(roll, explain, everything))
    output.tell_problems(roll.warnings)
    if with_seed and roll.dice:
        output.aside(f"(seed {roll.seed})")


_IDLE = "Nothing changed."
