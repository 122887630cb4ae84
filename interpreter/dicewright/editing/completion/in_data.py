"""The keys that may be typed, and the values outside expressions."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from dicewright.api.vocabulary import named_values
from dicewright.core.display import as_name, show
from dicewright.core.resources import bundled_rulesets
from dicewright.core.text import Text, fold
from dicewright.core.values import Character, Value
from dicewright.editing.completion.candidates import Candidate, word_notes
from dicewright.editing.completion.cursor import MARK, Cursor
from dicewright.editing.completion.declarations import DraftReader
from dicewright.editing.completion.scopes import sheets_in
from dicewright.editing.drafts import loose_scalar
from dicewright.editing.spots import KeyPath, entry_at
from dicewright.language import types
from dicewright.language.types import Field, RecordType, Type
from dicewright.loading.code import STEP_KEYS
from dicewright.loading.fitting import referred
from dicewright.loading.layers import RIVALS
from dicewright.loading.model import CHARACTER
from dicewright.loading.nodes import NOTE_KEYS, TABLE_KEYWORDS, Mapping, entries
from dicewright.loading.shape import schema, text_at
from dicewright.loading.table_files import TABLE_SUFFIXES

_BUILT_IN_TYPES = {
    "int": "any whole number",
    "number": "any number, fractions too",
    "bool": "true or false",
    "text": "any text",
    "dice": "dice that are not yet rolled",
    "character": "someone in the game",
    "list of": "a list of any type",
}
_RIVALS = [*RIVALS, {"when", "otherwise"}, {"then", "otherwise"}]

# ---- Keys


def key_candidates(cursor: Cursor) -> Iterator[Candidate]:
    """For a cursor in a key. None that its mapping has already is among them."""
    written = [str(each.key) for each in cursor.drafts[-2].children if each is not cursor.draft]
    folded, path = set(map(fold, written)), cursor.spots[-2].path
    found = [*_data_keys(cursor, path), *_inherited_keys(cursor, path), *_keywords(cursor, written)]
    return (each for each in found if fold(each.label) not in folded)


def _keywords(cursor: Cursor, written: list[str]) -> Iterator[Candidate]:
    part = cursor.spots[-2].part
    described = part.get("properties", {})
    keys = [key for key in described if not any(key in pair and pair & set(written) for pair in _RIVALS)]
    if "x-assigns" in part:  # a step
        head = next((key for key in STEP_KEYS if key in written), None)
        keys = [*STEP_KEYS[head].needed, *STEP_KEYS[head].optional, *NOTE_KEYS] if head else list(STEP_KEYS)
    for key in sorted(keys, key=NOTE_KEYS.__contains__):
        whole = referred(described[key]["$ref"], schema(cursor.role)) if "$ref" in described[key] else {}
        yield Candidate(key, "key", "", (whole | described[key]).get("description"))


def _inherited_keys(cursor: Cursor, path: KeyPath) -> Iterator[Candidate]:
    model, keywords = cursor.rules.model, cursor.spots[-2].part.get("properties", ())
    if cursor.role == "game" or not model.bases or path[:1] == ("examples",):
        return
    if path == ("chapters",):
        yield from (Candidate(each.title, "key", "a chapter", each.doc) for each in model.chapters)
    if path == ("rename",):
        yield from _words(cursor, model.words.values())
    in_force = entry_at(model.written, path)
    for key, node in entries(cursor.inherited(path)):
        is_removed = in_force and isinstance(in_force.value, Mapping) and not entry_at(in_force.value, (key.text,))
        if key.text not in keywords and not is_removed:
            is_row = len(path) == 2 and path[0] in ("tables", "ladders")
            label = show(model.renamed(Text(key.text))) if is_row else key.text
            yield Candidate(label, "key", "inherited", text_at(node, "doc"))


def _data_keys(cursor: Cursor, path: KeyPath) -> Iterator[Candidate]:
    model = cursor.rules.model
    match _in_state(cursor, path):
        case ("options",):
            yield from (
                Candidate(name, "option", each.type.description, each.doc) for name, each in model.options.items()
            )
        case ("sheets",):
            others = (kind for kind in model.sheet_kinds.values() if kind.name != CHARACTER)
            yield from (Candidate(kind.name, "type", "a kind of sheet", kind.doc) for kind in others)
        case ("templates", _) if len(model.sheet_kinds) > 1:
            yield Candidate("sheet", "key", "", "The kind of sheet, if it is no character.")
    type = types.required_part(_type_at(cursor, path))
    for key, field in type.fields.items() if isinstance(type, RecordType) else ():
        detail = "" if field.type is types.ANYTHING else field.type.description
        yield Candidate(show(key), "field", detail, field.doc)


# ---- Values


def value_candidates(cursor: Cursor) -> Iterable[Candidate]:
    model, spot = cursor.rules.model, cursor.spots[-1]
    path = cursor.path[:-1] if cursor.path and isinstance(cursor.path[-1], int) else cursor.path
    if path in (("extends",), ("ruleset",)):
        bundled = [Candidate(name, "file", "bundled") for name in bundled_rulesets() if "/" not in cursor.draft.text]
        return [*bundled, *_files(cursor, (".yaml", ".yml"))]
    if path == ("format",):
        return [Candidate("1", "keyword")]
    if path == ("remove",):
        return _removable(cursor)
    match _in_state(cursor, path) or path:
        case ("triggers", _, "before" | "after"):
            actions = (each for each in model.procedures.values() if each.is_action)
            return [Candidate(each.name, "action", f"({', '.join(each.params)})", each.doc) for each in actions]
        case ("tables" | "random_tables", _) | ("tables" | "random_tables", _, "rows") if path == cursor.path:
            return _files(cursor, TABLE_SUFFIXES)
        case ("templates", _, "sheet") | ("sheets", _, "extends"):
            return [Candidate(name, "type", "a kind of sheet", each.doc) for name, each in model.sheet_kinds.items()]
    if spot.is_keyword and path[-1] in ("helper", "hidden"):
        return [Candidate("true", "keyword"), Candidate("false", "keyword")]
    if spot.is_keyword and path[-1] in ("per", "names"):
        return _declared_types(cursor, ("tables",) if path[-1] == "names" else ("types", "tables", "ladders"))
    if spot.language == "type":
        is_parameter = path[-2:-1] == ("params",)
        found = _declared_types(cursor, ("types", "tables", "ladders", "sheets", *["groups"] * is_parameter))
        return [*(Candidate(name, "type", detail) for name, detail in _BUILT_IN_TYPES.items()), *found]
    type = _type_at(cursor, cursor.path)
    if type is types.ANYTHING:
        return ()
    state = cursor.draft_at(path[:2] if path[0] == "examples" else ())
    values = named_values(type, sheets_in(state, cursor) if _in_state(cursor, path) else ())
    listed = {fold(each.text) for each in cursor.drafts[-2].children} if path != cursor.path else set()
    found = [*_words(cursor, values + [None] * (spot.is_keyword and path[-1] == "default"))]
    if types.required_part(type).kind.items:  # the brackets are still to be typed
        return [each if each.label == "none" else each._replace(label=f"[{each.label}]") for each in found]
    return sorted(found, key=lambda each: fold(each.label) in listed)


def _words(cursor: Cursor, values: Iterable[Value]) -> Iterator[Candidate]:
    notes = word_notes(cursor.rules)
    for value in values:
        if isinstance(value, Text):
            yield Candidate(value.shown, "word", *notes.get(value, ("", None)))
        else:
            yield Candidate(show(value), "sheet" if isinstance(value, Character) else "keyword")


def _declared_types(cursor: Cursor, sections: tuple[str, ...]) -> list[Candidate]:
    return [
        Candidate(key.text, "type", f"in {section}", text_at(node, "doc"))
        for section in sections
        for key, node in entries(cursor.rules.model.written, section)
        if cursor.path[:2] != ("types", key.text)
    ]


def _files(cursor: Cursor, suffixes: tuple[str, ...]) -> Iterator[Candidate]:
    own, typed = PurePath(cursor.word.path), cursor.draft.text.partition(MARK)[0]
    folder = typed[: typed.rfind("/") + 1]
    for name in cursor.project.host.names_in(own.parent / folder) or ():
        if name.lower().endswith(suffixes) and cursor.project.key(own.parent / folder / name) != cursor.word.path:
            yield Candidate(folder + name, "file")


def _removable(cursor: Cursor) -> Iterator[Candidate]:
    """The paths that are one key longer than what is typed up to its last dot."""
    *typed, _ = cursor.draft.text.partition(MARK)[0].split(".")
    for key, node in entries(cursor.inherited(tuple(typed))):
        if typed or isinstance(node, Mapping):
            yield Candidate(".".join([*typed, key.text]), "key", "inherited", text_at(node, "doc"))


# ---- The type of the data at a path


def _in_state(cursor: Cursor, path: KeyPath) -> KeyPath:
    """The path as it would be in a game file, if it leads to something that one could hold."""
    if cursor.role == "game" or path[:1] == ("templates",):
        return path
    return path[2:] if path[:1] == ("examples",) else ()


def _type_at(cursor: Cursor, path: KeyPath) -> Type:
    type, rest = _outermost_type(cursor, path)
    for step in rest:
        type = type.part(loose_scalar(str(step)).value)
    return type


def _outermost_type(cursor: Cursor, path: KeyPath) -> tuple[Type, KeyPath]:
    """With the rest of the path."""
    model, state = cursor.rules.model, _in_state(cursor, path)
    match state:
        case ("options", str(name), *_) if option := model.options.get(as_name(name)):
            return option.type, state[2:]
        case ("game", *_):
            return RecordType(model.game), state[1:]
        case ("characters", _, *_):
            return _sheet_type(cursor, CHARACTER), state[2:]
        case ("sheets", str(kind), _, *_):
            return _sheet_type(cursor, kind), state[3:]
        case ("templates", str(name), *_):
            named = cursor.draft_at(path[: len(path) - len(state) + 2]).get("sheet")
            known = model.templates.get(Text(name))
            return _sheet_type(cursor, named.text if named else known.kind if known else CHARACTER), state[2:]
    for spot in () if state else cursor.spots:
        if spot.is_keyword and spot.path[-1] == "default" and len(spot.path) <= len(path):
            rest = path[len(spot.path) :]
            return _default_type(cursor, spot.path[:-1], is_inside=bool(rest) or cursor.is_in_key), rest
    match () if state else path:
        case ("options", str()) if not cursor.is_in_key and isinstance(declaration := cursor.inherited(path), Mapping):
            return DraftReader(model).field(declaration).type, ()
        case ("tables" | "ladders", str(), str(row), *_) if row not in TABLE_KEYWORDS:
            return _row_type(cursor, path[:2]), path[3:]
    return types.ANYTHING, ()


def _sheet_type(cursor: Cursor, name: str) -> Type:
    kind = cursor.rules.model.sheet_kinds.get(as_name(name))
    return RecordType(kind.fields) if kind else types.ANYTHING


def _default_type(cursor: Cursor, path: KeyPath, is_inside: bool) -> Type:
    """With `per`, a default that is no mapping is that of each choice."""
    type = DraftReader(cursor.rules.model).field(cursor.over_inherited(path, cursor.draft_at(path).node())).type
    is_for_each = isinstance(type, RecordType) and type.per and not is_inside
    return type.part(next(iter(type.kind.fields or ()), None)) if is_for_each else type


def _row_type(cursor: Cursor, path: KeyPath) -> Type:
    """Without `columns`, a row has the keys of the first row that has any."""
    table, reader = cursor.draft_at(path), DraftReader(cursor.rules.model)
    own, known = table.get("columns"), cursor.inherited(path)
    at = (*path, "columns")
    columns = cursor.over_inherited(at, own.node()) if own else cursor.inherited(at)
    if declared := entries(columns):
        return RecordType({key.value: reader.field(node) for key, node in declared})
    others = (each for each in table.children if each not in cursor.drafts and each.form == "mapping")
    first = next((each.node() for each in others), None)
    cells = entries(next((node for _, node in entries(known) if isinstance(node, Mapping)), first))
    kept = (key for key, _ in cells if key.text not in NOTE_KEYS and (key.text != "range" or path[0] == "tables"))
    return RecordType({key.value: Field(types.ANYTHING, key.span) for key in kept})
