"""The closures that read and change the parts of values.

Lists and records are copies, so a change rebuilds them from the inside out. A character is a live reference: the
change starts afresh at the last one on its path, and lands in the state of the game.
"""

from collections.abc import Sequence

from dicewright.checking import tree
from dicewright.checking.state import Cell, State, cast_of
from dicewright.core.catalogue.checking import rule_changes_game
from dicewright.core.catalogue.running import store_in_a_copy
from dicewright.core.catalogue.sheet_kinds import already_gone
from dicewright.core.catalogue.values import Misfit
from dicewright.core.display import brief
from dicewright.core.problems import Fault
from dicewright.core.sizes import size_of
from dicewright.core.text import Text
from dicewright.core.values import FALSE, Character, Formula, Record, Value, identity, match_key
from dicewright.evaluation.run import Closure, Frame
from dicewright.language import formulas
from dicewright.language.operands import as_list, as_whole, look_up, no_such_key
from dicewright.language.operations import RUN, combining_cost
from dicewright.language.rows import rows_holding
from dicewright.language.types import find_character

_NAME = match_key(Text("name"))


def compile_get(node: tree.Get, args: list[Closure]) -> Closure:
    holder_of, key_of = args
    constant = node.args[1].value if isinstance(node.args[1], tree.Const) else None
    known = match_key(constant)

    def get(frame: Frame) -> Value:
        holder, key = holder_of(frame), constant if known else key_of(frame)
        try:
            if type(holder) is Record:
                return holder.at(known or match_key(key))
            if type(holder) is Character:
                return frame.state[holder.cells[known or match_key(key)]]
        except KeyError:
            pass
        try:
            holder = _named(frame.state, holder) if node.on_sheet else holder
            if type(holder) is Text and (rows := rows_holding(node.rows, [holder], key, holder.shown)):
                holder = rows.by_word.get(holder)
            return _read(frame.state, holder, key)
        except Fault as fault:
            raise fault.at(node.span) from None

    return get


def _named(state: State, holder: Value) -> Value:
    """A name that was bound from outside is text, until it is used as a character."""
    return find_character(cast_of(state), holder) or holder


def _read(state: State, holder: Value, key: Value) -> Value:
    if type(holder) is Formula:
        return formulas.part(holder, key)
    if type(holder) is not Character:
        return look_up(holder, key)
    return holder.name if match_key(key) == _NAME and _NAME not in holder.cells else state[_cell(holder, key)]


def _cell(character: Character, key: Value) -> Cell:
    if match_key(key) not in character.cells:
        raise no_such_key(key, (Text(str(field)) for field in character.cells), character.name.shown)
    return character.cells[match_key(key)]


def compile_store(node: tree.Store, args: list[Closure]) -> Closure:
    def store(frame: Frame) -> Value:
        value, *keys = [arg(frame) for arg in args]
        try:
            return _Place(node, frame, keys).store(value)
        except Fault as fault:
            raise fault.at(node.span) from None

    return store


class _Place:
    """Where a store lands: the part of `values[index]` that `path` leads to, which now holds `old`."""

    __slots__ = ("frame", "index", "name", "node", "old", "owner", "path", "type", "values")

    def __init__(self, node: tree.Store, frame: Frame, keys: list[Value]) -> None:
        self.node, self.frame, self.name, self.type = node, frame, node.root_name, node.root_type
        self.values: list[Value] | None = None  # if the root is no variable, and no character has been passed
        self.index = 0
        self.owner: Character | None = None
        if isinstance(node.root, tree.Local):
            self.values, self.index = frame, node.root.slot
        elif node.root:
            self.values, self.index = frame.state, node.root.cell
        self.old = keys.pop(0) if self.values is None else self.values[self.index]
        self.path: list[tuple[Value, Value]] = []  # each holder, with the key that goes into it
        for key, holder in zip(keys, node.holders, strict=True):
            if holder == "list or record" and type(self.old) is Character:
                raise rule_changes_game(node.span)
            self._follow(_named(frame.state, self.old) if holder == "either" else self.old, key)

    def _follow(self, holder: Value, key: Value) -> None:
        if type(holder) is Character:
            self.values, self.index, self.name = self.frame.state, _cell(holder, key), holder.name.shown
            self.old, self.path = self.values[self.index], [(holder, key)]
            self.type, self.owner = self.node.layout.declared(holder.lineage[-1])[key].type, holder
        else:
            self.old, self.type = look_up(holder, key), self.type.part(key)
            self.path.append((holder, key))

    def store(self, value: Value) -> Value:
        if self.values is None:
            raise store_in_a_copy(self.name)
        if self.owner and self.values[self.owner.presence] is FALSE:
            raise already_gone(self.name)
        run, operator = self.frame.run, self.node.operator
        if operator and (type(value) is Record or (operator == "-" and type(value) is tuple)):
            run.spend(combining_cost(self.old, value))
        if operator:
            value = RUN[formulas.OPERATIONS[operator] if type(self.old) is Formula else operator](self.old, value)
        if self.type.holds_dice:
            run.spend(formulas.reading_cost(value))
        try:
            stored = self.type.accept(value, cast_of(self.frame.state))
        except Misfit as misfit:
            raise misfit.fault("bad-value", self._text()) from None
        whole = _rebuilt(self.path, stored)
        if type(whole) is not int:
            run.spend(size_of(whole))
        self.values[self.index] = whole
        if run.explain and identity(stored) != identity(self.old):
            run.events.append(("change", self._text(), self.old, stored))
        return stored

    def _text(self) -> str:
        return self.name + "".join(f"[{key}]" if type(key) is int else f".{brief(key)}" for _, key in self.path)


def _rebuilt(path: Sequence[tuple[Value, Value]], part: Value) -> Value:
    """The outermost list or record on a path, with a new part at the path's end."""
    for holder, key in reversed(path):
        if type(holder) is Record:
            part = holder.replace(key, part)
        elif type(holder) is not Character:
            items, place = as_list(holder), as_whole(key)
            part = (*items[:place], part, *items[place + 1 :])
    return part
