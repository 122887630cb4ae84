"""A game file after a play. It is opened again before it is given out, so no play leaves a file that will not open."""

from fractions import Fraction
from functools import cache, cached_property

from dicewright.core.catalogue import plays
from dicewright.core.display import show
from dicewright.core.problems import Fault, noting
from dicewright.core.text import Text
from dicewright.core.values import Character, KeyMap, Record, Value, identity, match_key
from dicewright.evaluation.world import World
from dicewright.game.comments import Comments
from dicewright.game.deltas import BLANK, Differ, Layout, as_data
from dicewright.game.differences import value_differences
from dicewright.game.editing import merged_keys
from dicewright.game.holders import GAME, Holder, holders_in, section_of
from dicewright.game.json_spelling import is_json
from dicewright.game.patching import Update, patch
from dicewright.game.sheets import read_world
from dicewright.game.spelling import as_decimal, inline
from dicewright.game.splicing import Stretch
from dicewright.language import types
from dicewright.language.types import find_character
from dicewright.loading.decoding import decode
from dicewright.loading.files import YamlFile
from dicewright.loading.mappings import key_value
from dicewright.loading.nodes import Mapping, Node, Scalar, entries
from dicewright.loading.reader import Document

Path = tuple[Value, ...]


def saved(file: YamlFile, world: World, state: list[Value]) -> tuple[YamlFile, World]:
    """The file with `state` in place of the world's own, and the world that it opens as under the same options."""
    document = _patched(file.document, world, after := World(world.rules, state))
    if document is file.document:
        return file, world
    assert isinstance(document.root, Mapping)
    name, text = str(file.path), document.root.span.source.text
    stored = decode(file.data, name)
    data = stored.encode(text)
    faults: list[Fault] = []
    with noting(faults):
        if decode(data, name).text == text:
            reopened = read_world(world.rules, document.root, faults, any_options=True)
            if sorted(map(_known_as, reopened.sheets)) != sorted(map(_known_as, after.sheets)):
                raise plays.unsafe_layout(name)
            return YamlFile(file.path, data, document.root, document), reopened.with_options(world.option_values())
    if faults and faults[0].code != "unreadable":
        raise plays.would_not_open(name, faults[0])
    raise plays.mistakable_encoding(name, stored.encoding)


class _PendingEdits:
    """The updates and removals that bring a file to a new state."""

    def __init__(self, document: Document, holders: list[Holder]) -> None:
        self.document, self.holders, self.differ = document, holders, Differ()
        self.as_json = is_json(document.root.span.source.text)
        self.updates: list[Update] = []
        self.removals: list[Path] = []
        self.sections: set[Path] = set()
        self._writes_inline = cache(self._has_inline_sheets)

    @cached_property
    def comments(self) -> Comments:
        return Comments(self.document)

    def change(self, holder: Path, key: Value, field: types.Field, old: Value, new: Value) -> None:
        """`holder` leads to a sheet, or to the shared fields."""
        if old is new or identity(old) == identity(new):
            return
        path = (*holder, key)
        if field.hidden and self._is_uncommented(holder, key):
            if not field.required and identity(new) == identity(field.default):
                self.removals.append(path)
                return
            if not self.as_json:
                self.updates.append(_on_one_line(path, _beyond(field.default, field.type, new)))
                return
        for keys, was, now in value_differences((), old, new, whole_lists=True):
            declared = field.type
            for inner in keys:
                declared = declared.part(inner)
            now = _named_as_before(self.differ.node_at(self.document.root, (*path, *keys)), declared, now)
            if self.as_json:
                was, now = _fractions_quoted(declared, was), _fractions_quoted(declared, now)
            self.updates.append(Update((*path, *keys), now, was))

    def add_sheet(self, kind: str, name: str, fields: list[tuple[Value, types.Field, Value]]) -> None:
        """With only what differs from the defaults."""
        self.sections.add(section := section_of(kind))
        path = (*section, Text(name))
        given = [
            (key, field, _beyond(field.default, field.type, value))
            for key, field, value in fields
            if field.required or identity(value) != identity(field.default)
        ]
        if self.as_json:
            sheet = Record.of((key, _fractions_quoted(field.type, value)) for key, field, value in given)
            self.updates.append(Update(path, sheet))
        elif self._writes_inline(kind):
            self.updates.append(_on_one_line(path, Record.of((key, value) for key, _, value in given)))
        elif not given:
            self.updates.append(Update(path, None, layout=BLANK))
        else:
            for key, field, value in given:
                is_inline = field.hidden or key in self._inline_fields
                self.updates.append(_on_one_line((*path, key), value) if is_inline else Update((*path, key), value))

    def _has_inline_sheets(self, kind: str) -> bool:
        """Going by the last sheet that has fields, if possible of this kind."""
        sheets = [holder for holder in self.holders if holder.kind and isinstance(holder.node, Mapping)]
        model = max(reversed(sheets), key=lambda each: (bool(entries(each.node)), each.kind == kind), default=None)
        return model is not None and isinstance(model.node, Mapping) and model.node.flow

    @cached_property
    def _inline_fields(self) -> KeyMap[None]:
        """Those that some sheet has between brackets."""
        written = (field for holder in self.holders for field in self.differ.children(holder.node).items())
        return KeyMap((key, None) for key, node in written if not isinstance(node, Scalar) and node.flow)

    def _is_uncommented(self, holder: Path, key: Value) -> bool:
        """Can the entry go, or be written afresh, with no comment lost and no merged value coming to light?"""
        node = self.differ.node_at(self.document.root, holder)
        if not isinstance(node, Mapping):
            return True
        pairs, own = self.document.pairs[node], self.differ.key_in(node, key)
        if own in merged_keys(self.document, self.differ, node):
            return False
        for name, value, _ in pairs:
            if isinstance(name.node, Scalar) and key_value(name.node) == own:
                return not self.comments.are_on(Stretch(name.start, value.end))
        return True


def _patched(document: Document, world: World, after: World) -> Document:
    rules, staying = world.rules, set(world.sheets).intersection(after.sheets)
    leaving = [who for who in world.sheets if who not in staying]
    holders = list(holders_in(rules, _root(document)))
    paths = {(holder.kind, holder.name): holder.path for holder in holders}
    _refuse_merged(document, [paths[_known_as(who)] for who in leaving])
    if any(find_character(after.sheets, who.name) for who in leaving):  # a newcomer takes the name, so make room first
        document, leaving = patch(document, [], [paths[_known_as(who)] for who in leaving]), []
    pending = _PendingEdits(document, holders)
    for who in (*after.sheets, None):
        fields = rules.layout.fields_of(who)
        if who and who not in staying:
            pending.add_sheet(*_known_as(who), [(key, field, after.state[cell]) for key, field, cell in fields])
            continue
        holder = paths[_known_as(who)] if who else GAME
        for key, field, cell in fields:
            pending.change(holder, key, field, world.state[cell], after.state[cell])
    removals = [*pending.removals, *(paths[_known_as(who)] for who in leaving)]
    return patch(document, pending.updates, removals, pending.sections)


def _refuse_merged(document: Document, sheets: list[Path]) -> None:
    """A sheet that `<<` brings in could go only if all its neighbours were written afresh."""
    differ, leaving = Differ(), set(sheets)
    for path in {sheet[:-1] for sheet in sheets}:
        section = differ.node_at(document.root, path)
        assert isinstance(section, Mapping)
        if any((*path, key) in leaving for key in merged_keys(document, differ, section)):
            raise plays.unsafe_layout(str(section.span.source.name))


def _root(document: Document) -> Mapping:
    assert isinstance(document.root, Mapping)
    return document.root


def _known_as(who: Character) -> tuple[str, str]:
    return who.kind, who.name.shown


def _on_one_line(path: Path, value: Value) -> Update:
    return Update(path, value, layout=Layout(inline(as_data(value))))


def _beyond(default: Value, declared: types.Type, value: Value) -> Value:
    """The value without those fields of its records that reading it would fill in."""
    declared = types.required_part(declared)
    if isinstance(value, tuple) and isinstance(declared, types.ListType):
        return tuple(_beyond(None, declared.item, item) for item in value)
    if not isinstance(value, Record) or not isinstance(declared, types.RecordType):
        return value
    kept = []
    for key, item in value.items():
        field = declared.fields[key]
        usual = default.get(key) if isinstance(default, Record) else field.default
        if (field.required and not isinstance(default, Record)) or identity(item) != identity(usual):
            kept.append((key, _beyond(usual, field.type, item)))
    return Record.of(kept)


def _named_as_before(node: Node | None, declared: types.Type, value: Value) -> Value:
    """A number that was written by its name is written by its new name."""
    declared = types.required_part(declared)
    if not isinstance(declared, types.NumberType) or not isinstance(node, Scalar):
        return value
    if match_key(node.value) not in map(match_key, declared.names):
        return value
    return next((name for name, number in declared.names.items() if number == value), value)


def _fractions_quoted(declared: types.Type, value: Value) -> Value:
    """JSON has no 1/3. Where a number is declared, the text "1/3" is read as one."""
    declared = types.required_part(declared)
    if isinstance(value, Record):
        return Record.of({key: _fractions_quoted(declared.part(key), item) for key, item in value.items()})
    if isinstance(value, tuple) and isinstance(declared, types.ListType):
        return tuple(_fractions_quoted(declared.item, item) for item in value)
    if isinstance(value, Fraction) and isinstance(declared, types.NumberType) and not as_decimal(value):
        return Text(show(value))
    return value
