"""dicewright lsp"""

import sys

import click

from dicewright.cli import catalogue
from dicewright.cli.parsing import WithExamples


@click.command("lsp", cls=WithExamples, epilog="dicewright lsp")
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing. Some editors add it.")
def command() -> None:
    """Run the language server, for editors.

    Your editor starts this, and talks to it on standard input and output. It then shows the problems of rulesets and
    game files as you type, completes names, and gives odds on hover.
    """
    if sys.stdin is None or sys.stdin.isatty():
        raise catalogue.server_at_a_terminal()
    from dicewright.lsp.process import serve

    serve()
