"""A ruleset's definitions as plain records, for listing, explaining and publishing it."""

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from dicewright.analysis.domains import edges, every_value
from dicewright.api.boundary import to_python
from dicewright.api.docs import filled
from dicewright.api.literals import spelled
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name, show, spell, spell_word
from dicewright.core.spans import Span
from dicewright.core.text import Text, fold
from dicewright.core.values import Number, Record, Value
from dicewright.evaluation.world import World
from dicewright.language import types
from dicewright.language.kinds import finite
from dicewright.language.ladders import describe_range
from dicewright.language.operands import as_list
from dicewright.language.types import Field
from dicewright.loading.cells import is_record
from dicewright.loading.groups import expanded
from dicewright.loading.model import CHARACTER, Model
from dicewright.loading.nodes import Mapping, Node, Scalar, Sequence, entries
from dicewright.loading.shape import notes

_MOST_VALUES = 200
SECTION_PATHS = {
    "options": ("options",),
    "types": ("types",),
    "tables": ("tables",),
    "ladders": ("ladders",),
    "random_tables": ("random_tables",),
    "groups": ("groups",),
    "rules": ("rules",),
    "sheet": ("sheet", "fields"),
    "always": ("sheet", "always"),
    "creation": ("sheet", "creation"),
    "sheets": ("sheets",),
    "templates": ("templates",),
    "game": ("game", "fields"),
    "game always": ("game", "always"),
    "actions": ("actions",),
    "triggers": ("triggers",),
    "examples": ("examples",),
}


class Parameter(NamedTuple):
    """A parameter, option, field or type. `type` is in words; `values` lists them all, if there are few."""

    name: str
    type: str
    required: bool
    default: Any
    values: list[Any] | None
    doc: str | None
    bounds: tuple[Number | None, Number | None] | None  # of a number; None at an open end


class _DefinitionItems(NamedTuple):
    """As released. A program may unpack these, so later fields are attributes of `Definition`."""

    section: str
    name: str
    doc: str | None
    source: str | None
    places: list[str]
    written: Any
    parameters: list[Parameter]
    rows: list[dict[str, Any]]
    call: str | None
    rolls: bool


class Definition(_DefinitionItems):
    """One definition, with house rules applied.

    `written` is its YAML as nested dicts, lists and texts, and `places` are the `file:line`s that it came from.
    An option, type or field has itself as its one parameter. A table or ladder has `rows`, each with its `name`.
    A random table's rows are named by their ranges and hold their cells as written, and its `written` has its `roll`.
    `call` is an expression to try, and `rolls` says whether a rule or action rolls dice.
    A `hidden` field is bookkeeping, and a `helper` is only for others to call: a list for people leaves both out.
    """

    hidden: bool = False
    helper: bool = False
    chapter: str | None = None


def definitions_of(world: World) -> list[Definition]:
    written = world.rules.model.written
    return [
        _definition(world, section, key, node)
        for section, path in SECTION_PATHS.items()
        for key, node in entries(written, *path)
    ]


def _definition(world: World, section: str, key: Scalar, node: Node) -> Definition:
    checkpoint()
    model, path, name = world.rules.model, SECTION_PATHS[section], as_name(key.text)
    doc, own_source = notes(node)
    source = model.source_of(own_source, *path, key.text)
    first_in_each_file = {span.source.name: span for span in reversed([key.span, *_spans(node)])}
    places = [span.place for span in first_in_each_file.values()]
    blank = Definition(section, key.text, doc, source, places, as_written(node), [], [], None, False)
    definition = _with_docs_filled(world, _with_details(world, blank))
    if chapter := model.chapter_at.get((*path, fold(key.text))):
        definition.chapter = chapter.title
    if section in ("types", "sheet", "game"):
        definition.hidden = _declared(model, section, name).hidden
    elif section in ("rules", "actions"):
        definition.helper = world.rules.routines[name].is_helper
    return definition


def _with_docs_filled(world: World, definition: Definition) -> Definition:
    parameters = [each._replace(doc=filled(world, each.doc)) for each in definition.parameters]
    rows = [row | {"doc": filled(world, row["doc"])} if type(row.get("doc")) is str else row for row in definition.rows]
    return definition._replace(doc=filled(world, definition.doc), parameters=parameters, rows=rows)


class Chapter(NamedTuple):
    """Its `definitions` stand in the order in which they were written."""

    title: str
    doc: str | None
    source: str | None
    definitions: list[Definition]


def chapters_of(world: World) -> list[Chapter]:
    by_place = {(*SECTION_PATHS[each.section], fold(each.name)): each for each in definitions_of(world)}
    return [
        Chapter(
            each.title, filled(world, each.doc), each.source, [by_place[at] for at in each.places if at in by_place]
        )
        for each in world.rules.model.chapters
    ]


def _spans(node: Node) -> Iterator[Span]:
    for key, value in entries(node):
        checkpoint()
        yield key.span
        yield from _spans(value)


def as_written(node: Node) -> Any:
    checkpoint()
    if isinstance(node, Mapping):
        return {key: as_written(value) for key, (_, value) in node.entries.items()}
    if isinstance(node, Sequence):
        return node.span.text if node.flow and ":" not in node.span.text else list(map(as_written, node.items))
    return node.text.strip()


def _with_members(world: World, routine: Definition) -> Any:
    """Its YAML, with the members of each group in the place of that."""
    root = world.rules.model.written
    if not world.rules.routines[as_name(routine.name)].groups:
        return routine.written
    node = next(node for key, node in entries(root, routine.section) if key.text == routine.name)
    members, _ = expanded(root, node.get("params") if isinstance(node, Mapping) else None)
    return routine.written | {"params": {key.text: as_written(value) for key, value in members}}


def _part(written: Any, key: str) -> Any:
    return (written.get(key) if isinstance(written, dict) else None) or {}


def _stand_ins(world: World, type: types.CharacterType) -> Iterator[str]:
    yield from map(spell, type.among(world.sheets))
    is_character = type.lineage == (CHARACTER,)
    yield from ("Ana", "Bo") if is_character else ()
    yield from (f"Npc{n}" if is_character else f"{type.lineage[-1].capitalize()}_{n + 1}" for n in count())


def _with_details(world: World, blank: Definition) -> Definition:
    model, name = world.rules.model, as_name(blank.name)
    match blank.section:
        case "options":
            field = model.options[name]._replace(default=world.state[world.rules.layout.options[name]])
            return blank._replace(name=name, parameters=[_parameter(name, field)], call=name)
        case "types" | "sheet" | "game":
            return blank._replace(parameters=[_parameter(blank.name, _declared(model, blank.section, name))])
        case "sheets":
            own = {fold(key) for key in _part(blank.written, "fields")}
            declared = [(show(key), each) for key, each in model.sheet_kinds[name].fields.items()]
            parameters = [_parameter(key, each) for key, each in declared if fold(key) in own and not each.hidden]
            return blank._replace(name=name, parameters=parameters)
        case "groups":
            return blank._replace(name=name, parameters=[_parameter(*each) for each in model.groups[name].items()])
        case "templates":
            return blank._replace(call=f"create({spell_word(blank.name)})")
        case "tables":
            table = model.tables[name]
            pairs = list(table.value.items() if type(table.value) is Record else enumerate(as_list(table.value)))
            rows = [_row(key, value, table.notes.get(key, (None, None))) for key, value in pairs]
            return blank._replace(
                name=name, rows=rows, call=f"{name}[{spelled(world, pairs[0][0])}]" if pairs else name
            )
        case "ladders":
            rungs = model.ladders[name].rungs
            ranges = [{"name": None, "range": describe_range(rung.low, rung.high)} for rung in rungs]
            rows = [head | _row(r.name, r.record, (r.doc, r.source)) for head, r in zip(ranges, rungs, strict=True)]
            middle = rungs[len(rungs) // 2]
            total = next((end for end in (middle.low, middle.high) if isinstance(end, int)), 0)
            return blank._replace(name=name, rows=rows, call=f"{name}({total})")
        case "random_tables":
            roll, written = model.random_tables[name]
            rows = [{"name": totals} | _cells_as_written(row) for totals, row in written]
            rolls = world.rules.routines[name].rolls
            return blank._replace(
                name=name, written=blank.written | {"roll": roll}, rows=rows, call=f"{name}()", rolls=rolls
            )
        case "rules" | "actions":
            routine = world.rules.routines[name]
            arguments: list[str] = []
            for field in (field for field in routine.params.values() if field.required):
                if isinstance(field.type, types.CharacterType):
                    arguments.append(next(each for each in _stand_ins(world, field.type) if each not in arguments))
                else:
                    arguments.append(spelled(world, typical(field.type)))
            names = [key for key, field in routine.params.items() if field.required]
            in_order = names == list(routine.params)[: len(names)]
            call = f"{name}({', '.join(arguments if in_order else map('{}={}'.format, names, arguments))})"
            parameters = [_parameter(key, field) for key, field in routine.params.items()]
            return blank._replace(
                name=name,
                parameters=parameters,
                call=call,
                rolls=routine.rolls,
                written=_with_members(world, blank),
            )
    return blank


def _cells_as_written(row: Node) -> dict[str, str]:
    """A column is renamed if a row's own name or notes have its key."""
    cells = {key.text: cell for key, cell in entries(row)} if is_record(row) else {"result": row}
    return {
        f"{column} column" if column in ("name", "doc", "source") else column: (
            cell.text.strip() if isinstance(cell, Scalar) else cell.span.text
        )
        for column, cell in cells.items()
    }


def _declared(model: Model, section: str, name: str) -> Field:
    """A type, or a field of the sheet or the game."""
    if section == "types":
        return model.types[name]
    fields = model.sheet if section == "sheet" else model.game
    return fields.get(Text(name)) or next(field for key, field in fields.items() if fold(show(key)) == fold(name))


def _parameter(name: str, field: Field) -> Parameter:
    values = None if field.type.kind.character else every_value(field.type, (), _MOST_VALUES)
    number, bounds = types.required_part(field.type), None
    if isinstance(number, types.NumberType):
        bounds = finite(number.low), finite(number.high)
    listed = None if values is None else to_python(values)
    return Parameter(name, field.type.description, field.required, to_python(field.default), listed, field.doc, bounds)


def _row(key: Value, value: Value, row_notes: tuple[str | None, str | None]) -> dict[str, Any]:
    checkpoint()
    cells = (
        {show(column): to_python(cell) for column, cell in value.items()}
        if type(value) is Record
        else {"value": to_python(value)}
    )
    extra = {name: note for name, note in zip(("doc", "source"), row_notes, strict=True) if note}
    cells = {
        "name column" if column == "name" and cell != show(key) else column: cell for column, cell in cells.items()
    }
    return {"name": to_python(key)} | cells | extra


def typical(type: types.Type) -> Value:
    if isinstance(type, types.ListType):
        return (typical(type.item),) * int(min(max(1, type.fewest), type.most)) if edges(type.item, ()) else ()
    if isinstance(type, types.RecordType):
        return type.shape.record(typical(field.type) for field in type.fields.values())
    values = edges(type, ()) or [None]
    return next((liked for liked in (2, 1) if liked in values), values[0])
