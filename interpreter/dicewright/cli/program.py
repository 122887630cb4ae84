"""The entry point: finds the command, runs it, and reports how it ended."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import click

from dicewright.cli import catalogue, output
from dicewright.cli.parsing import WithExamples

_COMMANDS = (
    "roll",
    "odds",
    "validate",
    "diff",
    "play",
    "undo",
    "history",
    "show",
    "new",
    "book",
    "repl",
    "schema",
    "lsp",
)
_ALIASES = {"eval": "roll"}


class _Commands(WithExamples, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = _ALIASES.get(cmd_name, cmd_name)
        if name in _COMMANDS:
            return import_module(f"dicewright.cli.commands.{name}").command
        if ctx.resilient_parsing or name.startswith("-"):
            return None
        raise catalogue.unknown_command(name, _COMMANDS)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="COMMAND ...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""
    dicewright roll 4d6kh3
    dicewright odds "2d6 + 3 >= 10"
    dicewright show
    dicewright new mine.yaml --extends tsoy-2d6
    dicewright diff tsoy-2d6 mine.yaml
    dicewright odds --help
    """,
)
@click.version_option(package_name="dicewright", message="%(prog)s %(version)s")
@click.pass_context
def program(ctx: click.Context) -> None:
    """Roll, solve, validate, compare and play tabletop rules written in YAML."""
    if ctx.invoked_subcommand is None:
        output.write([ctx.get_help()])


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and give its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    output.open_streams()
    try:
        return _run(arguments)
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except (Exception, KeyboardInterrupt) as trouble:
        return _report(trouble, "--json" in arguments)


def _run(arguments: list[str]) -> int:
    """Not through click's own `main`, which prints on Ctrl-C, and expands `*` and `%` in expressions on Windows."""
    if instruction := os.environ.get("_DICEWRIGHT_COMPLETE"):
        from click.shell_completion import shell_complete

        return shell_complete(program, {}, "dicewright", "_DICEWRIGHT_COMPLETE", instruction)
    with program.make_context("dicewright", arguments) as ctx:
        program.invoke(ctx)
    return 0


def _report(trouble: BaseException, as_json: bool) -> int:
    from dicewright.cli.failures import account_of, is_closed_pipe

    problems, status = account_of(trouble)
    try:
        if as_json:
            output.write_json({"ok": False, "problems": output.problems_json(problems)})
        sys.stdout.flush()
    except OSError:
        as_json = False
        with suppress(OSError, ValueError):  # or Python would try the same bytes again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if not as_json and not is_closed_pipe(trouble):
        output.tell_problems(problems)
    return status
