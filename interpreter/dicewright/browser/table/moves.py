"""From what was typed or tapped to the expression that is played, and that the history keeps."""

from collections.abc import Iterator, Mapping
from typing import Literal, TypedDict, assert_never, get_args

from dicewright.api.games import Game
from dicewright.api.literals import quoted, spelled
from dicewright.api.typed_lines import read_line
from dicewright.browser.forms import Entered, arguments, expression, field_argument, input_field, name_of
from dicewright.browser.table.menus import originals
from dicewright.browser.table.party import owners_by_id, sheet_values
from dicewright.checking.tree import CreateOption
from dicewright.core.display import is_name, show
from dicewright.core.text import Text
from dicewright.core.values import Value
from dicewright.evaluation.world import World
from dicewright.language import types
from dicewright.language.types import Field, Type


class LineMove(TypedDict):
    kind: Literal["line"]
    line: str


class ActionMove(TypedDict):
    """`values` has the required parameters, and those of the others that were changed."""

    kind: Literal["action"]
    action: str
    values: dict[str, Entered]


class EditMove(TypedDict):
    """`names` lead to a field, and on into its records."""

    kind: Literal["edit"]
    sheet: str
    names: list[str]
    value: Entered


class CreateMove(TypedDict):
    kind: Literal["create"]
    original: str
    name: str
    count: str
    values: dict[str, Entered]


Move = LineMove | ActionMove | EditMove | CreateMove


def expression_for(game: Game, move: Move) -> str:
    """A move may name what has just gone from the game. It is written all the same, for the checker to explain."""
    match move["kind"]:
        case "line":
            return read_line(game, move["line"].strip())
        case "action":
            return _call(game._world, move)
        case "edit":
            return _assignment(game._world, move)
        case "create":
            return _creation(game._world, move)
        case _:
            assert_never(move)


def _call(world: World, move: ActionMove) -> str:
    """The first required arguments stand without their names, as people would type them."""
    routine = world.rules.routines.get(move["action"])
    params = routine.params if routine else {}
    given = arguments(world, {Text(name): param for name, param in params.items()}, move["values"])
    named, leading = {name_of(key): written for key, written in given.items()}, []
    for name, param in params.items():
        if not param.required or name not in named:
            break
        leading.append(named.pop(name))
    return f"{move['action']}({', '.join([*leading, *(f'{name}={value}' for name, value in named.items())])})"


def _creation(world: World, move: CreateMove) -> str:
    options = [f"name={quoted(move['name'].strip())}"] if move["name"].strip() else []
    options += [f"count={move['count']}"] if move["count"].strip() not in ("", "1") else []
    kind = next((each.kind for each in originals(world) if each.id == move["original"]), None)
    fields = world.rules.model.sheet_kinds[kind].fields if kind else {}
    given = arguments(world, fields, move["values"]).items()
    written = [field_argument(world, key, part, get_args(CreateOption)) for key, part in given]
    return f"create({', '.join([move['original'], *options, *written])})"


def _assignment(world: World, move: EditMove) -> str:
    owner = owners_by_id(world).get(move["sheet"])
    fields = {key: field for key, field, _ in world.rules.layout.fields_of(owner)}
    saved: Entered = sheet_values(world, owner)
    target = move["sheet"]
    type: Type = types.ANYTHING
    for name in move["names"]:
        step, type = _step_into(world, fields, name)
        target, saved = target + step, saved.get(name) if isinstance(saved, dict) else None
        fields = _fields_of(type)
    assignments = "; ".join(_assignments(world, target, type, saved, move["value"]))
    return assignments or f"{target} = {expression(world, type, move['value'])}"


def _assignments(world: World, target: str, type: Type, old: Entered, new: Entered) -> Iterator[str]:
    """Only of the parts that differ, where the shape is the same."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, items in enumerate(zip(old, new, strict=True)):
            yield from _assignments(world, f"{target}[{place}]", type.part(0), *items)
    elif isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        fields = _fields_of(type)
        defaults = {name_of(key): input_field(world, show(key), field).initial for key, field in fields.items()}
        for name in new:
            step, part = _step_into(world, fields, name)
            yield from _assignments(world, target + step, part, old.get(name, defaults.get(name)), new[name])
    elif old != new:
        yield f"{target} = {expression(world, type, new)}"


def _step_into(world: World, fields: Mapping[Value, Field], name: str) -> tuple[str, Type]:
    """What leads to a field, such as `.Stay_Up` or `[2]`, and its type."""
    key = next((key for key in fields if name_of(key) == name), Text(name))
    step = f".{name}" if is_name(name) else f"[{spelled(world, key)}]"
    return step, fields[key].type if key in fields else types.ANYTHING


def _fields_of(type: Type) -> dict[Value, Field]:
    type = types.required_part(type)
    return dict(type.fields.items()) if isinstance(type, types.RecordType) else {}
