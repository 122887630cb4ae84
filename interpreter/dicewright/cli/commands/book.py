"""dicewright book"""

import click

from dicewright.api.rulesets import load
from dicewright.cli import options, output
from dicewright.cli.parsing import WithExamples


@click.command(
    "book",
    cls=WithExamples,
    epilog="""
    dicewright book tsoy-fudge -o rules.html
    dicewright book mine.yaml -o mine.html --set xp_per_advance=10
    dicewright book party.yaml -o sheets.html
    dicewright book tsoy-2d6 --blank -o sheet.html
    """,
)
@click.argument("ruleset", metavar="RULESET|GAME", type=options.RULESET)
@click.option("-o", "--output", "file", required=True, type=options.NEW_FILE, metavar="FILE", help="The page to write.")
@click.option("--blank", is_flag=True, help="Write an empty sheet of each kind, to print and fill in.")
@options.settings
@options.as_json
def command(ruleset: str, file: str, blank: bool, settings: dict[str, str], as_json: bool) -> None:
    """Write a ruleset as a web page, or a game's sheets.

    The page is one file that needs no network, to open on a phone or to print.
    """
    from dicewright.api.games import is_game_file, open_game
    from dicewright.views.book import book

    subject = open_game(ruleset, options=settings) if is_game_file(ruleset) else load(ruleset, options=settings)
    book(subject, file, blank=blank)
    if as_json:
        output.write_json({"files": [file]})
    else:
        output.write_text(f"Wrote {file}.")
