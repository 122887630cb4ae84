"""dicewright show"""

from typing import Any

import click

from dicewright.api.boundary import to_json, to_value
from dicewright.api.definitions import Definition
from dicewright.api.game_views import GameView
from dicewright.api.games import is_game_file, view_game
from dicewright.api.overviews import SheetView
from dicewright.api.rulesets import Ruleset, bundled, load
from dicewright.cli import catalogue, options, output
from dicewright.cli.parsing import WithExamples
from dicewright.core.problems import DicewrightError
from dicewright.core.text import fold
from dicewright.views.defaults import default_from
from dicewright.views.terminal.definitions import bundled_lines, definition_lines, ruleset_lines
from dicewright.views.terminal.sheets import overview_lines, sheet_lines
from dicewright.views.terminal.tables import paragraphs

_DEFINITION_KEYS = ("section", "name", "doc", "source", "places", "call", "written", "hidden")
_PARAMETER_KEYS = ("name", "type", "required", "default", "doc")


def _complete_name(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    try:
        return [each.name for each in load(ctx.params["file"]).definitions if each.name.startswith(start)]
    except DicewrightError:
        return []


@click.command(
    "show",
    cls=WithExamples,
    epilog="""
    dicewright show
    dicewright show tsoy-2d6
    dicewright show tsoy-2d6 check
    dicewright show party.yaml
    dicewright show party.yaml Ana
    """,
)
@click.argument("file", required=False, metavar="[RULESET|GAME]", type=options.RULESET)
@click.argument("words", nargs=-1, metavar="[NAME]", shell_complete=_complete_name)
@options.everything
@options.as_json
def command(file: str | None, words: tuple[str, ...], everything: bool, as_json: bool) -> None:
    """List rulesets, their contents, or a game's sheets.

    With a NAME, it shows that definition in full, or that sheet. With --all, every sheet is shown whole.
    """
    name = " ".join(words) or None
    if file is None:
        _show_bundled(as_json)
    elif is_game_file(file):
        show_game(game := view_game(file), name, as_json, everything)
        output.tell_problems([] if as_json else game.problems)
    else:
        show_ruleset(load(file), file, name, as_json, everything)


def _show_bundled(as_json: bool) -> None:
    rulesets = {name: load(name) for name in bundled()}
    if as_json:
        output.write_json({"rulesets": [{"name": name, "title": each.title} for name, each in rulesets.items()]})
    else:
        output.write(bundled_lines(rulesets, output.screen()))


def show_ruleset(
    ruleset: Ruleset, reference: str, name: str | None, as_json: bool = False, everything: bool = False
) -> None:
    definitions, screen = ruleset.definitions if name is None else ruleset.find(name), output.screen()
    if as_json:
        about = {key: getattr(ruleset, key) for key in ("name", "title", "doc", "credit", "extends")}
        output.write_json(about | {"definitions": list(map(_definition_json, definitions))})
    elif name is None:
        output.write(ruleset_lines(ruleset, reference, screen, everything))
    else:
        output.write(paragraphs(definition_lines(each, ruleset.renames, reference, screen) for each in definitions))


def show_game(game: GameView, name: str | None, as_json: bool = False, everything: bool = False) -> None:
    views = game.overview()
    named = next((view for view in views if name is not None and fold(view.name) == fold(name)), None)
    if name is not None and named is None:
        raise catalogue.no_character_to_show(name, [view.name for view in views if view.kind])
    if as_json:
        output.write_json(_game_json(game, [named] if named else views))
        return
    screen = output.screen()
    if named:
        output.write(sheet_lines(named, screen, everything))
        return
    heading = f"A game of {game.ruleset.name}{'' if len(views) > 1 else ', with no characters yet'}."
    whole = [sheet_lines(view, screen, everything) for view in views if view.kind or view.fields] if everything else []
    output.write(paragraphs([[screen.text(heading)], *(whole or [overview_lines(views, screen)])]))


def _game_json(game: GameView, views: list[SheetView]) -> dict[str, Any]:
    characters = {view.name: _plain(view.fields) for view in views if view.kind == "character"}
    others: dict[str, dict[str, Any]] = {}
    for view in views:
        if view.kind and view.kind != "character":
            others.setdefault(view.kind, {})[view.name] = _plain(view.fields)
    return {
        "ruleset": game.ruleset.name,
        "options": _plain(game.options),
        "game": _plain(game.shared),
        "characters": characters,
        "sheets": others,
        "summaries": {view.name: view.summary for view in views if view.summary is not None},
        "problems": output.problems_json(game.problems),
    }


def _definition_json(definition: Definition) -> dict[str, Any]:
    parameters = []
    for each in definition.parameters:
        declared = {key: _plain(getattr(each, key)) for key in _PARAMETER_KEYS}
        parameters.append(declared | {"default_from": default_from(definition, each.name)})
    about = {key: getattr(definition, key) for key in _DEFINITION_KEYS}
    return about | {"parameters": parameters, "rows": list(map(_plain, definition.rows))}


def _plain(value: Any) -> Any:
    return to_json(to_value(value))
