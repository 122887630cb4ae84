"""dicewright repl"""

import click

from dicewright.cli import options
from dicewright.cli.parsing import WithExamples


@click.command(
    "repl",
    cls=WithExamples,
    epilog="""
    dicewright repl
    dicewright repl -r mine.yaml
    dicewright repl --game party.yaml
    """,
)
@options.ruleset
@options.settings
@options.game
def command(ruleset: str | None, settings: dict[str, str], game: str | None) -> None:
    """Try rolls and odds at a prompt.

    Names last from line to line, a file is read again when you save it, and nothing is saved. Type help there.
    """
    from dicewright.cli.conversation import converse
    from dicewright.cli.repl import Repl, Setup

    converse(Repl(Setup(ruleset, settings, game)))
