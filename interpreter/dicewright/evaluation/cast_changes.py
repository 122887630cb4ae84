"""The closures by which sheets join a game and leave it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import assert_never, get_args

from dicewright.checking import tree
from dicewright.checking.state import (
    ALLOCATED,
    CHARACTERS,
    SHEETS,
    TEMPLATES,
    State,
    cast_of,
    characters_among,
    sheets_of,
)
from dicewright.core import limits
from dicewright.core.catalogue import sheet_kinds as faults
from dicewright.core.display import as_name, brief, describe, is_name, show, spell
from dicewright.core.problems import Fault
from dicewright.core.sizes import size_of
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Character, KeyMap, Record, Value, identity, match_key
from dicewright.evaluation.run import Closure, Frame, NeedsSpares
from dicewright.language import types
from dicewright.language.operands import as_list, as_record, no_such_key
from dicewright.language.types import Roster, conform, find_character

_NUMBERED = re.compile(r"(.*\S)[ _-]([0-9]{1,9})")
_SHEET_STEPS = 20
_MOST_REMEMBERED = 10_000


def compile_cast_change(node: tree.ChangeCast, args: list[Closure]) -> Closure:
    def change_cast(frame: Frame) -> Value:
        values = [arg(frame) for arg in args]
        try:
            frame.run.spend(_SHEET_STEPS + len(cast_of(frame.state)))
            match node.operation:
                case "create":
                    return _create(node, frame, values[0], dict(zip(node.keys, values[1:], strict=True)))
                case "remove":
                    _remove(node, frame, values[0])
                case "check":
                    _check_names(node, frame)
                case _:
                    assert_never(node.operation)
        except Fault as fault:
            raise fault.at(node.span) from None
        return None

    return change_cast


# ---- Joining


def _create(
    node: tree.ChangeCast, frame: Frame, original: Value, given: dict[tree.CreateOption | Value, Value]
) -> Value:
    state, layout = frame.state, node.layout
    stem, kind, values = _copied(node, state, original)
    is_counted = "count" in given
    is_numbered = is_counted or "name" not in given
    if "name" in given:
        stem = _valid_name(given["name"])
    count = given.get("count", 1)
    if type(count) is not int or count < 0:
        raise faults.bad_count_of_sheets(brief(count))
    declared = layout.declared(kind)
    for key, value in given.items():
        if isinstance(key, str):
            continue
        if key not in declared:
            raise no_such_key(key, declared, f"a {kind}")
        values[key] = conform(declared[key].type, value, show(key), cast_of(state), "bad-argument")
    for key, field in declared.items():
        if field.required and key not in values:
            raise faults.new_sheet_lacks(stem, as_name(show(key)), _argument_for(key), field.type.description)
    filled = [TRUE, *(values.get(key, field.default) for key, field in declared.items())]
    if len(state) + count * len(filled) > limits.GAME_VALUES:
        raise faults.too_many_sheets(limits.GAME_VALUES)
    frame.run.spend(count * (_SHEET_STEPS + len(filled)))
    taken = {sheet.name.key for sheet in sheets_of(state)}
    numbers = None
    if is_numbered:
        first = _next_number(Text(stem).key, taken)
        numbers = range(first, first + count)
    elif Text(stem).key in taken:
        raise faults.sheet_name_taken(stem)
    made = _with_cells(node, frame, stem, kind, numbers)
    for sheet in made:
        state[sheet.presence : sheet.presence + len(filled)] = filled
    _set_sheets(state, (*sheets_of(state), *made))
    return tuple(made) if is_counted else made[0]


def _argument_for(key: Value) -> str:
    name = as_name(show(key))
    return f"{name}=…" if is_name(name) and name not in get_args(tree.CreateOption) else f"[{spell(key)}, …]"


def _copied(node: tree.ChangeCast, state: State, original: Value) -> tuple[str, str, KeyMap[Value]]:
    """The name without its number, the kind, and the values that the new sheet starts with."""
    if node.kind:
        return node.kind.replace("_", " ").capitalize(), node.kind, KeyMap()
    templates = as_record(state[TEMPLATES])
    if type(original) is Text and templates.has(original):
        kind, values = as_list(templates.get(original))
        name = next(key for key in templates.keys() if match_key(key) == match_key(original))  # noqa: SIM118
        return show(name), show(kind), KeyMap(as_record(values).items())
    if type(original) is Text:
        raise faults.no_such_template(brief(original, 200), map(show, templates.keys()))
    if type(original) is not Character:
        raise faults.not_a_sheet("create", describe(original))
    numbered = _NUMBERED.fullmatch(original.name.shown)
    copy = KeyMap((key, state[cell]) for key, _, cell in node.layout.fields_of(original))
    return numbered[1] if numbered else original.name.shown, original.kind, copy


def _valid_name(name: Value) -> str:
    text = " ".join(name.shown.split()) if type(name) is Text and name.shown.isprintable() else ""
    if not 0 < len(text) <= limits.SHEET_NAME:
        raise faults.bad_sheet_name(describe(name), limits.SHEET_NAME)
    return text


def _next_number(stem: str, taken: set[str]) -> int:
    """One more than the highest, so that nobody gets the number of one who fell before them."""
    matches = filter(None, (_NUMBERED.fullmatch(name) for name in taken if name.startswith(stem)))
    return 1 + max([int(stem in taken), *(int(match[2]) for match in matches if match[1] == stem)])


def _with_cells(node: tree.ChangeCast, frame: Frame, stem: str, kind: str, numbers: range | None) -> list[Character]:
    state, run, roster = frame.state, frame.run, Roster.of(cast_of(frame.state))

    def named(numbers: range) -> list[tuple[Text, str]]:
        return [(Text(f"{stem} {number}"), kind) for number in numbers]

    wanted = [(Text(stem), kind)] if numbers is None else named(numbers)
    missing = [each for each in wanted if each not in roster.spares]
    if missing and not run.may_add_cells:
        later = named(range(numbers.stop, 2 * numbers.stop)) if numbers else []
        raise NeedsSpares(node.layout, [*missing, *(each for each in later if each not in roster.spares)])
    if len(run.sheets_made) > _MOST_REMEMBERED:
        run.sheets_made.clear()
    spares = []
    for each in missing:  # the same sheet at each roll of a run, so that equal outcomes are one
        if (sheet := run.sheets_made.get((*each, len(state)))) is None:
            sheet = run.sheets_made[(*each, len(state))] = node.layout.new_sheet(*each, len(state))
        spares.append(sheet)
        state += node.layout.blank(sheet)
    state[ALLOCATED] = roster = roster.with_spares(spares) if spares else roster
    return [roster.spares[each] for each in wanted]


def _set_sheets(state: list[Value], sheets: tuple[Character, ...]) -> None:
    state[SHEETS], state[CHARACTERS] = sheets, characters_among(sheets)


# ---- Leaving


def _remove(node: tree.ChangeCast, frame: Frame, given: Value) -> None:
    state, leaving = frame.state, dict[Value, None]()
    for each in given if type(given) is tuple else [given]:
        if type(sheet := find_character(cast_of(state), each) or each) is not Character:
            raise faults.not_a_sheet("remove", describe(each))
        if state[sheet.presence] is FALSE and sheet not in leaving:
            raise faults.already_gone(sheet.name.shown)
        state[sheet.presence], leaving[sheet] = FALSE, None
    _set_sheets(state, tuple([sheet for sheet in sheets_of(state) if sheet not in leaving]))
    for owner, key, field, cell in node.layout.naming_fields(sheets_of(state)):
        frame.run.spend(_SHEET_STEPS + size_of(old := state[cell]))
        state[cell] = new = _without(field.type, old, leaving.__contains__)
        if frame.run.explain and identity(new) != identity(old):
            frame.run.events.append(("change", _place(owner, key), old, new))


def _without(declared: types.Type, value: Value, is_gone: Callable[[Value], bool]) -> Value:
    """Where it cannot be taken out, it stays, and the play is refused at its end."""
    inner = types.required_part(declared)
    if not declared.holds_sheets:
        return value
    if type(value) is Character:
        return None if inner is not declared and is_gone(value) else value
    if type(value) is Record:
        return value.shape.record([_without(inner.part(key), part, is_gone) for key, part in value.items()])
    if type(value) is tuple and isinstance(inner, types.ListType):
        kept = [
            _without(inner.item, item, is_gone) for item in value if not (type(item) is Character and is_gone(item))
        ]
        return tuple(kept) if len(kept) >= inner.fewest else value
    return value


def _check_names(node: tree.ChangeCast, frame: Frame) -> None:
    """Nothing that is saved may name a sheet that has left."""
    state, layout = frame.state, node.layout
    holders = [(_place(owner, key), cell, True) for owner, key, _, cell in layout.naming_fields(sheets_of(state))]
    holders += [(f"the option {name}", cell, False) for name, cell in layout.options.items()]
    for place, cell, is_field in [*holders, ("a template", TEMPLATES, False)]:
        frame.run.spend(size_of(state[cell]))
        for sheet in _sheets_in([state[cell]]):
            if state[sheet.presence] is FALSE:
                raise faults.still_named(sheet.name.shown, place, is_field)


def _sheets_in(values: Sequence[Value]) -> Iterator[Character]:
    for value in values:
        if type(value) is Character:
            yield value
        elif type(value) is tuple:
            yield from _sheets_in(value)
        elif type(value) is Record:
            yield from _sheets_in(value.values)


def _place(owner: Character | None, key: Value) -> str:
    return f"{owner.name.shown if owner else 'game'}.{show(key)}"
