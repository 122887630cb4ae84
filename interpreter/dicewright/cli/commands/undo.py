"""dicewright undo"""

import click

from dicewright.api.games import undo
from dicewright.cli import options, output
from dicewright.cli.commands.history import play_json
from dicewright.cli.parsing import WithExamples
from dicewright.views.terminal.rolls import undo_lines


@click.command("undo", cls=WithExamples, epilog="dicewright undo party.yaml")
@options.game_file
@options.everything
@options.as_json
def command(game: str, everything: bool, as_json: bool) -> None:
    """Take back the latest play of a game file.

    Repeat it to go further back. Your own edits since are kept, and one that conflicts with the play is named.
    """
    play = undo(game)
    if as_json:
        output.write_json({"undone": play_json(play)})
    else:
        output.write(undo_lines(play, output.screen(), everything))
