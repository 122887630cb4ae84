"""Fields that name a sheet which the file does not have, as when one was deleted by hand."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from dicewright.checking.rules import Rules
from dicewright.checking.state import CHARACTERS, SHEETS, characters_among
from dicewright.core.catalogue import dangling as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import KeyMap, Record, Value, match_key
from dicewright.evaluation.world import World
from dicewright.game.deltas import Differ
from dicewright.game.holders import Holder, fields_by_kind, holders_in, section_of, templates_in
from dicewright.game.line_edits import common_ends
from dicewright.game.patching import Update, patch
from dicewright.game.reverting import ABSENT, Absent, Data
from dicewright.game.sheets import read_world
from dicewright.language import types
from dicewright.language.kinds import extends
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, Sequence, entries
from dicewright.loading.reader import parse_document

_Forgetting = tuple[Span, str]
_MOST_FIXES = 5  # missing names. Each fix costs a reading of the whole file


class Mention(NamedTuple):
    """A name in a field. `type` is what the name should be of."""

    holder: Holder
    key: Value
    field: types.Field
    node: Scalar
    type: types.CharacterType


def dangling(rules: Rules, root: Mapping) -> Iterator[Mention]:
    holders, differ = [*holders_in(rules, root), *templates_in(rules, root)], Differ()
    under_any_heading = (entry for _, section in entries(root, "sheets") for entry in entries(section))
    known = {match_key(Text(key.text)) for key, _ in (*entries(root, "characters"), *under_any_heading)}
    for holder in holders:
        for key, node in differ.children(holder.node).items():
            if field := holder.fields.get(key):
                for name, declared in _names(node, field.type, differ):
                    if match_key(Text(name.text)) not in known:
                        yield Mention(holder, key, field, name, declared)


def _names(node: Node, declared: types.Type, differ: Differ) -> Iterator[tuple[Scalar, types.CharacterType]]:
    checkpoint()
    declared = types.required_part(declared)
    if isinstance(node, Scalar) and isinstance(declared, types.CharacterType) and node.value is not None:
        yield node, declared
    elif isinstance(node, Sequence) and isinstance(declared, types.ListType):
        for item in node.items:
            yield from _names(item, declared.item, differ)
    elif isinstance(declared, types.RecordType):
        for key, child in differ.children(node).items():
            yield from _names(child, declared.part(key), differ)


def with_stand_ins(rules: Rules, root: Mapping) -> tuple[Mapping, list[str]]:
    """The tree with a sheet for each missing name, so that the others can be read, and those names.

    A stand-in is blank, or a copy of another sheet if its kind has fields that must be given.
    """
    narrowest_last = sorted(dangling(rules, root), key=lambda mention: len(mention.type.lineage))
    missing = KeyMap((Text(mention.node.text), mention) for mention in narrowest_last)
    models = {holder.kind: holder.node for holder in holders_in(rules, root)}
    added: dict[str, dict[str, Entry]] = {}
    for mention in missing.values():
        kind, name = mention.type.lineage[-1], mention.node
        blank = Scalar("", "", name.span)
        needs_fields = any(field.required for field in fields_by_kind(rules)[kind].values())
        added.setdefault(kind, {})[name.text] = Entry(name, models.get(kind, blank) if needs_fields else blank)
    for kind, sheets in added.items():
        root = _with_entries(root, section_of(kind), sheets, root.span)
    return root, [mention.node.text for mention in missing.values()]


def world_despite_missing(rules: Rules, root: Mapping, faults: list[Fault]) -> World | None:
    """One to read and not to play, in which the missing have just left the game. None if nobody is missing."""
    tree, names = with_stand_ins(rules, root)
    if not names:
        return None
    world, missing = read_world(rules, tree, faults, constrained=False), set(names)
    state, present = list(world.state), tuple(who for who in world.sheets if who.name.shown not in missing)
    state[SHEETS], state[CHARACTERS] = present, characters_among(present)
    return World(rules, state)


def _with_entries(node: Node | None, path: tuple[Value, ...], added: dict[str, Entry], span: Span) -> Mapping:
    own = node.entries if isinstance(node, Mapping) else {}
    if path:
        key = next((key for key in own if match_key(Text(key)) == match_key(path[0])), show(path[0]))
        inner = _with_entries(own[key].value if key in own else None, path[1:], added, span)
        added = {key: Entry(Scalar(key, "", span), inner)}
    return Mapping(own | added, False, span)


def explained(rules: Rules, root: Mapping, faults: list[Fault]) -> list[Fault]:
    """The faults, with those about a missing sheet in words of their own, and with the edit that forgets it."""
    mentions = list(dangling(rules, root))
    at_span = {mention.node.span: mention for mention in reversed(mentions)}
    kinds = rules.model.sheet_kinds
    sheets = [(holder.name, kinds[holder.kind].lineage) for holder in holders_in(rules, root) if holder.kind]
    edits: dict[object, _Forgetting | None] = {}
    result = []
    for fault in faults:
        if fault.code == "bad-value" and fault.span and (mention := at_span.get(fault.span)):
            name = mention.node.text
            if (key := match_key(Text(name))) not in edits and len(edits) < _MOST_FIXES:
                edits[key] = _forgetting(root, [each for each in mentions if match_key(Text(each.node.text)) == key])
            edit = edits.get(key)
            field = f"{mention.holder.name}.{show(mention.key)}"
            can_go = _without(mention, {mention.node}) is not ABSENT
            names = (other for other, lineage in sheets if extends(lineage, mention.type.lineage))
            fault = catalogue.no_such_sheet(field, name, names, fault.span, mention.field.hidden, can_go, edit)
        result.append(fault)
    return result


def _forgetting(root: Mapping, mentions: list[Mention]) -> _Forgetting | None:
    """One edit that takes a name out of every field that can do without it."""
    source, nodes = root.span.source, {mention.node for mention in mentions}
    updates = {}
    for mention in mentions:
        path = (*mention.holder.path, mention.key)
        if path not in updates and not isinstance(value := _without(mention, nodes), Absent):
            updates[path] = Update(path, value)
    with suppress(Fault):
        old, new = source.text, patch(parse_document(source), updates.values()).root.span.source.text
        head, tail = common_ends(old, new)
        if old != new:
            return Span(source, head, len(old) - tail), new[head : len(new) - tail]
    return None


def _without(mention: Mention, names: set[Scalar]) -> Data:
    """The field's value without the names, or ABSENT if it needs one."""
    differ = Differ()
    return _pruned(differ.children(mention.holder.node)[mention.key], mention.field.type, names, differ)


def _pruned(node: Node, declared: types.Type, names: set[Scalar], differ: Differ) -> Data:
    """A list loses the item, and what is optional becomes none, however deep in it the name is."""
    lost = None if isinstance(declared, types.OptionalType) else ABSENT
    inner = types.required_part(declared)
    if isinstance(node, Sequence) and isinstance(inner, types.ListType):
        items = (_pruned(item, inner.item, names, differ) for item in node.items)
        kept = tuple(item for item in items if not isinstance(item, Absent))
        return kept if len(kept) >= inner.fewest else lost
    if isinstance(node, Mapping):
        fields = {key: _pruned(child, inner.part(key), names, differ) for key, child in differ.children(node).items()}
        whole = {key: item for key, item in fields.items() if not isinstance(item, Absent)}
        return Record.of(whole) if len(whole) == len(fields) else lost
    return lost if node in names else differ.data(node)
