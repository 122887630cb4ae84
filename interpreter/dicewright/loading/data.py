"""Reads data (cells, defaults and sheets) from YAML nodes. Data is never evaluated."""

from collections.abc import Callable

from dicewright.core.catalogue import declarations as catalogue
from dicewright.core.catalogue.writing import defined_twice
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.sizes import check_length
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import Key, Record, Value, match_key
from dicewright.core.wording import nearest
from dicewright.language import types
from dicewright.loading.nodes import Mapping, Node, Scalar, Sequence, entries, is_broken, remembering
from dicewright.loading.recovery import recovering, stop_if_flooded
from dicewright.loading.sizes import ValueBudget

_LONGEST_PATH = 300  # of what a value is called in a message


def key_of(node: Scalar) -> Value:
    return Text(node.text) if node.is_empty else scalar_value(node)


def scalar_value(node: Scalar) -> Value:
    checkpoint()
    if is_broken(node):
        raise AlreadyReported
    try:
        return Text(node.text.rstrip("\n")) if node.style else node.value
    except Fault as fault:
        raise fault.at(node.span) from None


def plain_data(node: Node) -> Value:
    """A value that has no declared type."""
    if isinstance(node, Scalar):
        return scalar_value(node)
    checkpoint()
    if isinstance(node, Sequence):
        return tuple(map(plain_data, node.items))
    return Record.of((key_of(key), plain_data(value)) for key, value in node.entries.values())


class DataReader:
    """Reads values of declared types. Every fault is noted at its own line, and then AlreadyReported is raised."""

    def __init__(
        self,
        faults: list[Fault],
        cast: types.Cast = (),
        budget: ValueBudget | None = None,
        renamed: Callable[[Value], Value] = lambda value: value,
    ) -> None:
        """`renamed` leads from either name of a renamed word to that word."""
        self.renamed = renamed
        self.faults = faults
        self.cast = cast
        self.budget = budget
        self._field_name = remembering(key_of)

    def read(self, node: Node, type: types.Type, what: str, default: Value = None) -> Value:
        """`default` supplies what a record leaves out, ahead of the defaults of its fields."""
        with recovering(self.faults):
            try:
                return self._read(node, type, what[:_LONGEST_PATH], default)
            except Fault as fault:
                raise catalogue.in_yaml(fault, node.span) from None
        raise AlreadyReported

    def _read(self, node: Node, type: types.Type, what: str, default: Value) -> Value:
        inner = types.required_part(type)
        left_empty = isinstance(node, Scalar) and node.is_empty and inner is type
        if isinstance(inner, types.RecordType) and (left_empty or isinstance(node, Mapping)):
            return self.record(node, inner, what, node.span, default)
        if isinstance(inner, types.ListType) and (left_empty or isinstance(node, Sequence)):
            return self._list(node.items if isinstance(node, Sequence) else [], inner, what)
        value = plain_data(node)
        if isinstance(node, Scalar) and not node.is_empty and _keeps_text(type, value):
            value = Text(node.text.rstrip("\n"))
        if isinstance(inner, types.ChoiceType) or (isinstance(inner, types.NumberType) and inner.names):
            value = self.renamed(value)
        return types.conform(type, value, what, self.cast)

    def _list(self, nodes: list[Node], type: types.ListType, what: str) -> Value:
        check_length(len(nodes))
        values = []
        for node in nodes:
            with recovering(self.faults):
                values.append(self.read(node, type.item, f"an item of {what}"))
        if len(values) < len(nodes):
            raise AlreadyReported
        if type.fewest <= len(values) <= type.most:
            return tuple(values)
        return types.conform(type, tuple(values), what, self.cast)

    def record(self, node: Node, type: types.RecordType, what: str, span: Span, default: Value = None) -> Record:
        """`span` is where a missing field is reported."""
        noted = len(self.faults)
        self._spend(len(type.fields), span)
        defaults = type.defaults.copy()
        if isinstance(default, Record):
            defaults.update((match_key(key), item) for key, item in default.items())
        given: dict[Key, Value] = {}
        mentioned: set[Key] = set()  # rightly or not, so they are not also reported as missing
        for key_node, value in entries(node):
            if (key := self._field_name(key_node)) not in type.fields:
                key = self.renamed(key)
            if (matching := match_key(key)) in given and self.renamed(Text(key_node.text)) != Text(key_node.text):
                self.faults.append(defined_twice(show(key), node.span, key_node.span))  # by its old name and its new
            mentioned.add(matching)
            if key in type.fields:
                with recovering(self.faults):
                    earlier = defaults.pop(matching, None)
                    given[matching] = self.read(value, type.fields[key].type, f"{what}.{show(key)}", earlier)
            else:
                mentioned.add(match_key(self._report_unknown(key, key_node.span, type, what)))
        values = defaults | given
        for matching, (key, field) in zip(type.matching, type.fields.items(), strict=True):
            if matching not in values and matching not in mentioned:
                stop_if_flooded(self.faults)
                self.faults.append(catalogue.missing_field(what, show(key), field.type.description, span))
        if len(self.faults) > noted or len(values) < len(type.fields):
            raise AlreadyReported
        if self.budget:
            self._spend(sum(map(self.budget.size, defaults.values())) - len(defaults), span)
        return type.shape.record(map(values.__getitem__, type.matching))

    def _report_unknown(self, key: Value, span: Span, type: types.RecordType, what: str) -> Value:
        """Gives the field that was probably meant."""
        stop_if_flooded(self.faults)
        self.faults.append(catalogue.in_yaml(type.stranger(key).fault("unknown-field", what), span))
        return Text(nearest(show(key), map(show, type.fields)) or "")

    def _spend(self, values: int, span: Span) -> None:
        if self.budget:
            self.budget.spend(values, span)


def _keeps_text(type: types.Type, value: Value) -> bool:
    """Where text or a name is expected, `1984` and `true` are that. So is `none`, unless it is allowed."""
    inner = types.required_part(type)
    wants_text = types.is_text(inner) or isinstance(inner, types.CharacterType)
    return wants_text and (value is not None or inner is type)
