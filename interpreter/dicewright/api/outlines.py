"""What each definition does in this game, read from the checked rules, and what it makes use of."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from dicewright.analysis.specializing import NOTHING, is_empty, specialized
from dicewright.api.definitions import Definition
from dicewright.api.docs import filled
from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.symbols import Reference, Symbol
from dicewright.checking.tree import Node, Slot
from dicewright.core.display import as_name, show
from dicewright.core.spans import Span
from dicewright.core.text import Text, fold
from dicewright.core.values import FALSE, TRUE, Record, Value
from dicewright.evaluation.world import World
from dicewright.language import types
from dicewright.language.types import Field
from dicewright.loading import nodes
from dicewright.loading.model import CHARACTER
from dicewright.loading.nodes import entries
from dicewright.loading.shape import items, notes

Address = tuple[str, str]  # a section, which may be "words", and a folded name


class StepNote(NamedTuple):
    """The `doc` and `source` of the step or case that is written in the span."""

    span: Span
    doc: str | None
    source: str | None


@dataclass
class Outline:
    """The nodes are specialized to the game's options. Most sections fill in only their `fields`."""

    fields: dict[str, Field] = field(default_factory=dict)  # its parameters, or itself, by folded name
    defaults: dict[str, Node] = field(default_factory=dict)  # of the parameters that follow from others
    conditions: list[Node] = field(default_factory=list)  # a trigger's `when`, or what constraints require
    steps: Node = NOTHING
    result: Node | None = None
    follows: list[str] = field(default_factory=list)  # the actions of a trigger
    is_before: bool = False
    is_dead: bool = False  # a trigger that the options turn off
    is_list: bool = False  # a table whose rows have no names
    locals: dict[Slot, str] = field(default_factory=dict)
    notes: list[StepNote] = field(default_factory=list)
    uses: dict[Address, None] = field(default_factory=dict)  # in the order of first mention


def address_of(definition: Definition) -> Address:
    return definition.section, fold(definition.name)


def outlines_of(world: World, definitions: Iterable[Definition]) -> dict[Address, Outline]:
    written = {
        (section, fold(key.text)): node
        for section in ("rules", "actions", "triggers")
        for key, node in entries(world.rules.model.written, section)
    }
    found = {address_of(each): _outline(world, each) for each in definitions}
    for address in found.keys() & written.keys():
        found[address].notes = list(_step_notes(world, written[address]))
    return found


def _outline(world: World, definition: Definition) -> Outline:
    rules, model, name = world.rules, world.rules.model, as_name(definition.name)
    match definition.section:
        case "rules" | "actions":
            return _routine(world, rules.routines[name])
        case "random_tables":
            return Outline(uses=_uses(world, [rules.routines[name].body]))
        case "tables":
            return Outline(is_list=isinstance(model.tables[name].value, tuple))
        case "triggers":
            return _trigger(world, name)
        case "always" | "creation" | "game always":
            among = {"always": rules.always_by_kind.get(CHARACTER, []), "creation": rules.creation}
            candidates = among.get(definition.section, rules.game_always)
            return _constraints(world, [each for each in candidates if fold(each.name) == fold(name)])
        case "sheets":
            outline = _constraints(world, rules.always_by_kind[name])
            outline.fields = _by_name(model.sheet_kinds[name].fields)
            return outline
        case "options" | "types":
            return Outline({fold(name): (model.options if definition.section == "options" else model.types)[name]})
        case "sheet" | "game":
            return Outline(_by_name(model.sheet if definition.section == "sheet" else model.game))
    return Outline()


def _by_name(fields: Mapping[Value, Field]) -> dict[str, Field]:
    return {fold(show(key)): each for key, each in fields.items()}


def _trigger_arm(step: Node) -> tree.Arm | None:
    arm = step.arms[0] if isinstance(step, tree.Select) else None
    return arm if arm and arm.caption and arm.caption.subject == "trigger" else None


def _steps_of(routine: Routine) -> tuple[Node, ...]:
    return routine.body.steps if isinstance(routine.body, tree.Block) else (routine.body,)


def _routine(world: World, routine: Routine) -> Outline:
    """Its own part of the body that checking/procedures.py put together."""
    *steps, result = (step for step in _steps_of(routine) if not _trigger_arm(step))
    if isinstance(result, tree.Local) and result.reference is None and isinstance(steps[-1], tree.Assign):
        result = steps[-1].value  # it was put by for the triggers
        del steps[-1]
    derived = [name for name, param in routine.params.items() if param.default_from]
    fill_ins = [
        next(part for part in tree.walk(step) if isinstance(part, tree.Assign)) for step in steps[: len(derived)]
    ]
    parts = [*(each.value for each in fill_ins), tree.Block(tuple(steps[len(derived) :])), result]
    *defaults, body, value = live = specialized(world, parts, len(routine.params))
    return Outline(
        fields={fold(name): param for name, param in routine.params.items()},
        defaults=dict(zip(derived, defaults, strict=True)),
        steps=body,
        result=None if routine.role == "action" and is_empty(value) else value,
        locals=_locals(parts),
        uses=_uses(world, live) | _options(parts) | _tables_offered(world, routine),
    )


def _trigger(world: World, name: str) -> Outline:
    trigger = next(each for each in world.rules.model.triggers if fold(each.name) == fold(name))
    follows = list(dict.fromkeys(action.name for action in trigger.actions))
    if not follows:
        return Outline(is_dead=True)
    action = world.rules.routines[follows[0]]
    arms = filter(None, map(_trigger_arm, _steps_of(action)))
    arm = next(each for each in arms if each.caption and each.caption.name == trigger.name)
    parts = [arm.test, arm.body]
    test, body = live = specialized(world, parts, len(action.params))
    known = test.value if isinstance(test, tree.Const) else None
    return Outline(
        conditions=[] if known is TRUE else [test],
        steps=body,
        follows=follows,
        is_before=trigger.before,
        is_dead=known is FALSE or is_empty(body),
        locals=_locals(parts),
        uses=_uses(world, live) | _options(parts),
    )


def _constraints(world: World, constraints: list[Routine]) -> Outline:
    parts = [each.body for each in constraints]
    live = [specialized(world, [each.body], len(each.params))[0] for each in constraints]
    holds = [each for each in live if not (isinstance(each, tree.Const) and each.value is TRUE)]
    return Outline(conditions=holds, locals=_locals(parts), uses=_uses(world, live) | _options(parts))


def _in_order(parts: Iterable[Node]) -> Iterator[Node]:
    waiting = list(parts)[::-1]
    while waiting:
        yield (node := waiting.pop())
        waiting += list(tree.children(node))[::-1]
        if isinstance(node, tree.Store) and node.root:
            waiting.append(node.root)


def _locals(parts: Iterable[Node]) -> dict[Slot, str]:
    found = (node for node in _in_order(parts) if isinstance(node, tree.Local))
    return {node.slot: node.reference.symbol.name for node in found if node.reference}


def _options(parts: Iterable[Node]) -> dict[Address, None]:
    symbols = (node.reference.symbol for node in _in_order(parts) if isinstance(node, tree.Shared))
    return {("options", fold(symbol.name)): None for symbol in symbols if symbol.section == "options"}


def _uses(world: World, parts: Iterable[Node]) -> dict[Address, None]:
    found: dict[Address, None] = {}
    model = world.rules.model
    for node in _in_order(parts):
        if isinstance(node, tree.Const | tree.Shared | tree.Call | tree.LadderLookup) and node.reference:
            section, name, _ = node.reference.symbol
            is_random_table = section == "rules" and name in model.random_tables
            if section != "words":
                found["random_tables" if is_random_table else section, fold(name)] = None
        words = (model.word(value) for value in _named_values(node) if isinstance(value, Text))
        found |= {("words", fold(word.shown)): None for word in words if word}
    return found


def _named_values(node: Node) -> Iterable[Value]:
    """Those that are written here, as against all that a table holds."""
    match node:
        case tree.Const(tuple(values), None):
            return values
        case tree.Const(value, Reference(Symbol("words"))):
            return [value]
        case tree.Get((tree.Get((_, tree.Const(_, Reference(Symbol("sheet"))))), tree.Const(key))):
            return [key]  # who.skills.Melee
        case tree.Store():
            return [key.value for key in node.args[1:] if isinstance(key, tree.Const) and not key.reference]
    return []


def _tables_offered(world: World, routine: Routine) -> dict[Address, None]:
    """Those whose rows a parameter may name."""
    inner = (types.required_part(param.type) for param in routine.params.values())
    members = [each.item if isinstance(each, types.ListType) else each for each in inner]
    offered = [list(each.choices) for each in members if isinstance(each, types.ChoiceType)]
    offered += [list(each.names) for each in members if isinstance(each, types.NumberType) and each.names]
    return {
        ("tables", fold(name)): None
        for name, table in world.rules.model.tables.items()
        if isinstance(table.value, Record) and list(table.value.keys()) in offered
    }


def _step_notes(world: World, written: nodes.Node) -> Iterator[StepNote]:
    if not isinstance(written, nodes.Mapping):
        return
    for key in ("do", "cases", "then", "else", "otherwise"):
        for step in items(written.get(key)):
            doc, source = notes(step)
            is_record = key in ("then", "otherwise") and step is written.get(key)
            if (doc or source) and not is_record:
                yield StepNote(step.span, filled(world, doc), source)
            yield from _step_notes(world, step)
