"""A game as it stands: its sheets in brief, the values of one of them, and a page of its story."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from dicewright.api.calls import api_call
from dicewright.api.game_views import GameView
from dicewright.api.literals import spelled
from dicewright.api.overviews import SheetView
from dicewright.browser.desk import Desk
from dicewright.browser.forms import Entered, entered, name_of
from dicewright.browser.remote import Request, remote
from dicewright.browser.table.stories import ToldPlay, told_play
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.problems import DicewrightError, Problem
from dicewright.core.resources import bundled_rulesets
from dicewright.core.values import Character, Record, Value, is_number
from dicewright.core.wording import shorten
from dicewright.evaluation.world import World
from dicewright.game.stories import GAME
from dicewright.language import types
from dicewright.views.labels import as_label, plain

_PLAYS_A_PAGE = 20
_MOST_PARTS = 24  # of a summary
_LONGEST_PART = 200  # characters
_FIRST_FIELDS = 6  # on a card that has no summary
_LONGEST_FIELD = 60
_MOST_PHRASES = 12
_LONGEST_PHRASE = 60


class SheetCard(NamedTuple):
    """`id` is the sheet as an expression, or `game` for the shared fields, which have no `kind`.

    `phrases` are texts that stand on it, which a parameter of text is likely to name.
    """

    id: str
    name: str
    kind: str | None
    summary: list[str]
    notes: str
    phrases: list[str]


class TableView(NamedTuple):
    """A game with `problems` cannot be played, and has as much of the rest as could be read.

    `forms_key` changes whenever the game's forms may have. `values` are those of the sheet that was asked for.
    """

    problems: list[Problem]
    plays: list[ToldPlay]
    has_earlier: bool
    rules: str | None = None
    forms_key: str = ""
    sheets: tuple[SheetCard, ...] = ()
    values: dict[str, Entered] | None = None


@remote
def view(request: Request, path: str, sheet: str | None, page: int, seconds: float) -> TableView:
    """Pages count back from the latest plays, which are on page 0."""
    with api_call(seconds):
        game, problems = _opened(request.desk, path)
        newest_first = request.desk.workspace.history(path, last=(page + 1) * _PLAYS_A_PAGE + 1)[::-1]
        plays = newest_first[page * _PLAYS_A_PAGE :]
        found = TableView(problems, list(map(told_play, plays[:_PLAYS_A_PAGE][::-1])), len(plays) > _PLAYS_A_PAGE)
        if game:
            world, owners = game._world, owners_by_id(game._world)
            cards = zip(owners, game.overview(), strict=True)
            found = found._replace(
                rules=_rules_name(game),
                forms_key=_forms_key(request.desk, game),
                sheets=tuple(
                    _card(id, each, _phrases(world, owners[id])) for id, each in cards if each.kind or each.fields
                ),
                values=sheet_values(world, owners[sheet]) if sheet in owners else None,
            )
    return found


def owners_by_id(world: World) -> dict[str, Character | None]:
    """Each sheet, and last None for the game itself."""
    return {**{spelled(world, who): who for who in world.sheets}, GAME: None}


def _opened(desk: Desk, path: str) -> tuple[GameView | None, list[Problem]]:
    try:
        return desk.game(path), []
    except DicewrightError as error:
        if any(problem.code == "timeout" for problem in error.problems):
            raise
        problems = error.problems
    try:
        return desk.workspace.view_game(path), problems
    except DicewrightError:
        return None, problems


def _rules_name(game: GameView) -> str:
    file = PurePath(game.ruleset.files[0])
    bundled = (name for name, path in bundled_rulesets().items() if path == file)
    return next(bundled, None) or game.ruleset._host.real_path(file).as_posix()


def _forms_key(desk: Desk, game: GameView) -> str:
    world = game._world
    own_rules = [desk.host.own_bytes(PurePath(file)) for file in game.ruleset.files]
    cast = [(show(who), who.kind) for who in world.sheets]
    templates = [(show(name), each.kind, show(each.values)) for name, each in world.templates.items()]
    return str(hash((*own_rules, repr((game.ruleset.files, game.options, cast, templates)))))


def _card(id: str, sheet: SheetView, phrases: list[str]) -> SheetCard:
    summary = [shorten(part, _LONGEST_PART) for part in _summary(sheet)[:_MOST_PARTS]]
    return SheetCard(id, sheet.name, sheet.kind, summary, (sheet.notes or "")[:_LONGEST_PART], phrases)


def _summary(sheet: SheetView) -> list[str]:
    """Where the rules give none: the first few numbers and words, and each field that is not at its default."""
    if sheet.summary is not None:
        return sheet.summary
    visible = ((name, value) for name, value in sheet.fields.items() if name not in (*sheet.hidden, "notes"))
    simple = [(name, value) for name, value in visible if is_number(value) or (isinstance(value, str) and value)]
    shown = dict([*simple[:_FIRST_FIELDS], *sheet.particulars.items()])
    ordered = sorted(shown.items(), key=lambda entry: isinstance(entry[1], dict | list))
    parts = (as_label(name) + ("" if value is True else f" {plain(value, inner=True)}") for name, value in ordered)
    return [shorten(part, _LONGEST_FIELD) for part in parts]


def sheet_values(world: World, owner: Character | None) -> dict[str, Entered]:
    fields = world.rules.layout.fields_of(owner)
    return {name_of(key): entered(world, field.type, world.state[cell]) for key, field, cell in fields}


def _phrases(world: World, owner: Character | None) -> list[str]:
    fields = world.rules.layout.fields_of(owner)
    shown = ((field, world.state[cell]) for _, field, cell in fields if not field.hidden and not field.is_built_in)
    texts = (text for field, value in shown for text in _texts(field.type, value))
    return list(dict.fromkeys(text for text in texts if 0 < len(text) <= _LONGEST_PHRASE))[:_MOST_PHRASES]


@lru_cache(maxsize=1024)
def _holds_text(type: types.Type) -> bool:
    type = types.required_part(type)
    if isinstance(type, types.RecordType):
        return any(_holds_text(field.type) for field in type.fields.values())
    return _holds_text(type.item) if isinstance(type, types.ListType) else types.is_text(type)


def _texts(type: types.Type, value: Value) -> Iterator[str]:
    if value is None or not _holds_text(type):
        return
    checkpoint()
    if types.is_text(type):
        yield show(value)
    elif isinstance(value, tuple):
        for item in value:
            yield from _texts(type.part(0), item)
    elif isinstance(value, Record):
        for key, part in value.items():
            yield from _texts(type.part(key), part)
