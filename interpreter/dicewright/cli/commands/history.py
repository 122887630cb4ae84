"""dicewright history"""

from typing import TYPE_CHECKING, Any

import click

from dicewright.api.games import history
from dicewright.cli import options, output
from dicewright.cli.parsing import WithExamples
from dicewright.views.terminal.rolls import play_lines

if TYPE_CHECKING:
    from dicewright.public import Play

_KEYS = ("number", "time", "expression", "value", "dice", "choices", "seed", "said", "changes")


@click.command(
    "history",
    cls=WithExamples,
    epilog="""
    dicewright history party.yaml
    dicewright history party.yaml --last 3
    """,
)
@options.game_file
@click.option("--last", type=options.COUNT, help="List only the last N plays.")
@options.everything
@options.as_json
def command(game: str, last: int | None, everything: bool, as_json: bool) -> None:
    """List the plays of a game file, with their dice."""
    plays, screen = history(game, last=last), output.screen()
    if as_json:
        output.write_json({"plays": [play_json(play) for play in plays]})
    elif plays:
        output.write(line for play in plays for line in play_lines(play, screen, everything))
    else:
        output.write_text(f"Nothing has been played in {game}.")


def play_json(play: "Play") -> dict[str, Any]:
    return {key: getattr(play, key) for key in _KEYS}
