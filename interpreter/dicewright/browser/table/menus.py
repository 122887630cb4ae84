"""What can be done in a game, as forms: its actions, the fields of its sheets, and what new sheets are made from."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from dicewright.api.calls import api_call
from dicewright.api.completions import Completion, completions
from dicewright.api.docs import filled
from dicewright.api.literals import quoted, spelled
from dicewright.browser.forms import InputField, input_field
from dicewright.browser.remote import Request, remote
from dicewright.core.display import is_name, show, spell_word
from dicewright.core.problems import DicewrightError
from dicewright.core.text import Text, fold
from dicewright.core.values import KeyMap, Value
from dicewright.evaluation.world import World
from dicewright.language.types import CharacterType, Field, find_character, required_part
from dicewright.loading.model import Procedure
from dicewright.views.labels import as_label

_MOST_COMPLETIONS = 12


class ActionForm(NamedTuple):
    """`for_sheets` names the parameters that take one sheet."""

    name: str
    label: str
    doc: str | None
    chapter: str | None
    fields: list[InputField]
    for_sheets: list[str]


class KindForm(NamedTuple):
    """With no `kind`, the shared fields. `notes` names the built-in field for them, which is not among `fields`."""

    kind: str | None
    fields: list[InputField]
    notes: str | None


class SheetOrigin(NamedTuple):
    """What `create` can start from, as an expression, with the fields that must then be given."""

    id: str
    label: str
    source: Literal["template", "kind", "copy"]
    kind: str
    needs: list[InputField]


class TableForms(NamedTuple):
    actions: list[ActionForm]
    kinds: list[KindForm]
    originals: list[SheetOrigin]


@remote
def forms(request: Request, path: str, seconds: float) -> TableForms:
    with api_call(seconds):
        try:
            world = request.desk.game(path)._world
        except DicewrightError:
            world = request.desk.workspace.view_game(path)._world
        model = world.rules.model
        actions = [_action(world, each) for each in model.procedures.values() if each.is_action and not each.is_helper]
        kinds = [_kind(world, kind.name, kind.fields) for kind in model.sheet_kinds.values()]
        found = TableForms(actions, [*kinds, _kind(world, None, model.game)], originals(world))
    return found


@remote
def complete(request: Request, path: str, line: str, seconds: float) -> list[Completion]:
    with api_call(seconds):
        found = completions(request.desk.game(path), line)
    return found[:_MOST_COMPLETIONS]


def _action(world: World, action: Procedure) -> ActionForm:
    params = world.rules.routines[action.name].params
    chapter = world.rules.model.chapter_at.get(("actions", fold(action.name)))
    return ActionForm(
        action.name,
        as_label(action.name),
        filled(world, action.doc),
        chapter.title if chapter else None,
        [input_field(world, name, field) for name, field in params.items()],
        [name for name, field in params.items() if isinstance(required_part(field.type), CharacterType)],
    )


def _kind(world: World, kind: str | None, fields: Mapping[Value, Field]) -> KindForm:
    declared = [input_field(world, show(key), field) for key, field in fields.items() if not field.is_built_in]
    return KindForm(kind, declared, next((show(key) for key, field in fields.items() if field.is_built_in), None))


def originals(world: World) -> list[SheetOrigin]:
    kinds = world.rules.model.sheet_kinds

    def needs(kind: str, keys: Iterable[Value]) -> list[InputField]:
        given = KeyMap((key, True) for key in keys)
        lacking = ((key, field) for key, field in kinds[kind].fields.items() if field.required and key not in given)
        return [input_field(world, show(key), field) for key, field in lacking]

    templates = [
        SheetOrigin(_template_id(world, show(name)), show(name), "template", kind, needs(kind, values.shape.keys))
        for name, (kind, values, _) in world.templates.items()
    ]
    blanks = [SheetOrigin(kind, as_label(kind), "kind", kind, needs(kind, ())) for kind in kinds]
    copies = [SheetOrigin(spelled(world, who), show(who), "copy", who.kind, []) for who in world.sheets]
    return [*templates, *blanks, *copies]


def _template_id(world: World, name: str) -> str:
    """A template is the last thing that a bare name can mean."""
    bare, model = spell_word(name), world.rules.model
    taken = (*model.tables, *model.options, *model.types, *model.sheet_kinds, "game", "characters")
    return (
        bare if is_name(bare) and bare not in taken and not find_character(world.sheets, Text(name)) else quoted(name)
    )
