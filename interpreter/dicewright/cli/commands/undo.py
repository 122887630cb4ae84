"""dicewright undo"""

import click

from dicewright.api.games import open_game, undo
from dicewright.cli import options, output
from dicewright.cli.commands.history import play_json
from dicewright.cli.parsing import WithExamples
from dicewright.core.problems import DicewrightError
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
        _tell_if_unfit(game)


def _tell_if_unfit(game: str) -> None:
    """The old text may hold a word that the ruleset has lost since."""
    try:
        open_game(game)
    except DicewrightError as error:
        output.aside("The play is undone, but the game does not open as it now stands.")
        output.tell_problems(error.problems)
