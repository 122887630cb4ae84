"""Reads types, written bare (`0..10`, `list of boats`, `[a, b]`) or in full (`{type: …, default: …}`)."""

import re
from collections.abc import Callable, Iterable
from itertools import chain

from dicewright.core import limits
from dicewright.core.catalogue import declarations as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name, show
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import TRUE, Key, KeyMap, Record, Truth, Value, is_number, match_key, read_number
from dicewright.language import types
from dicewright.language.types import Field
from dicewright.loading import code
from dicewright.loading.data import key_of, plain_data, scalar_value
from dicewright.loading.formulas import DICE
from dicewright.loading.model import Table
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, Sequence, entries, is_broken
from dicewright.loading.ranges import read_range
from dicewright.loading.recovery import recovering
from dicewright.loading.registry import DeclaringSection, Registry
from dicewright.loading.shape import lacking, notes
from dicewright.loading.sizes import TEXT_PER_VALUE

_LIST_OF = re.compile(r"(?i)list\s++of\s++(?=.)")
_NUMBER_ABOVE = re.compile(r"(?i)number\s++above\s++(\S++)")
_MOST_NUMBERS_PER = 1000  # in a range after `per`
_WITH_KEYS: tuple[DeclaringSection, ...] = ("tables", "ladders")


class TypeReader:
    """`what` is always the name of the field, parameter, option or column that has the type."""

    def __init__(self, registry: Registry, table: Callable[[str], Table]) -> None:
        self.registry, self.table = registry, table
        self.faults, self.budget = registry.faults, registry.budget
        self._key_types: dict[str, types.ChoiceType] = {}
        self._depths: dict[types.Type, int] = {}

    def named(self, name: str) -> Field:
        registry = self.registry
        if name in types.BUILT_IN or name in registry.written["tables"]:
            raise catalogue.type_name_taken(name, registry.written["types"][name].key.span)
        return registry.once("types", name, registry.model.types, self._read_named)

    def _read_named(self, name: str, entry: Entry) -> Field:
        return self.field(entry.value, entry.key.span, name)

    def fields(self, declared: list[Entry]) -> KeyMap[Field]:
        """A field that cannot be read takes anything, so that its uses add no faults."""
        fields: KeyMap[Field] = KeyMap()
        for key, node in declared:
            name = key_of(key)
            fields[name] = Field(types.ANYTHING, key.span, required=False)
            with recovering(self.faults):
                fields[name] = self.field(node, key.span, key.text)
        return fields

    def field(self, node: Node, span: Span, what: str, *, is_part: bool = False) -> Field:
        """`is_part` says that the node is only a part of a declaration, such as what follows `type:`."""
        self.budget.spend_on_names(0 if is_part else 1, span)
        try:
            if isinstance(node, Mapping):
                return self._in_full(node, span, what)
            if isinstance(node, Scalar) and not is_part and (type := type_allowing(node.text.strip())):
                self._refuse_value(node, type)
            return self._bare(node)._replace(span=span)
        except Fault as fault:
            raise fault.at(span) from None

    def _refuse_value(self, node: Scalar, type: str) -> None:
        text = node.text.strip()
        if not any(text in by_name for by_name in self.registry.written.values()):
            raise catalogue.value_for_declaration(text, type, node.span)

    # ---- In full

    def _in_full(self, node: Mapping, span: Span, what: str) -> Field:
        field = self._base(node, span, what)
        if names := node.get("names"):
            field = field._replace(type=self._with_names(field.type, names))
        if size := node.get("size"):
            field = field._replace(type=self._with_size(field.type, size))
        default = node.get("default")
        if per := node.get("per"):
            field = self._per(field, per, default, span, what)
        elif default:
            field = self._with_default(field, default, what)
        if default_from := node.get("default_from"):
            if default:
                raise catalogue.two_defaults(what, default_from.span)
            field = field._replace(required=False, default_from=code.read_expression(default_from, self.faults))
        if hidden := node.get("hidden"):
            field = field._replace(hidden=self.flag(hidden, f"hidden of {what}"))
        doc, source = notes(node)
        return field._replace(span=span, doc=doc or field.doc, source=source or field.source)

    def flag(self, node: Node, what: str) -> bool:
        return self.registry.data.read(node, types.BUILT_IN["bool"], what) is TRUE

    def _base(self, node: Mapping, span: Span, what: str) -> Field:
        """The type before `names`, `size`, `per` and the defaults."""
        declared, item, fields = node.get("type"), node.get("of"), node.get("fields")
        word = declared.text.lower() if isinstance(declared, Scalar) else None
        if item and (word == "list" or not declared):
            return self._list_of(self.field(item, span, what, is_part=True).type, span)
        if fields and (word == "record" or not declared):
            return self._record(self.fields(entries(fields)), span)
        if stray := item or fields:
            raise catalogue.parts_of_another_type(what, stray.span)
        if declared:
            spelled_out = declared.span == node.span  # by the merging of a house rule that gave a bare type
            return self.field(declared, span, what, is_part=not spelled_out)
        default = node.get("default")
        value = plain_data(default) if default else None
        if type(value) is int:
            return Field(types.BUILT_IN["int"], span)
        if type(value) is Truth:
            return Field(types.BUILT_IN["bool"], span)
        raise lacking(node, catalogue.no_type(what, span))

    def _with_names(self, type: types.Type, node: Node) -> types.Type:
        if is_broken(node):
            raise AlreadyReported
        name, tables = as_name(node.text) if isinstance(node, Scalar) else "", self.registry.written["tables"]
        if name not in tables:
            raise catalogue.unknown_table(name, tables, node.span)
        table = self.table(name).value
        self.budget.spend(self.budget.size(self.registry.keys["tables", name]), node.span)
        rows = list(table.items()) if isinstance(table, Record) else []
        names = {key: row for key, row in rows if is_number(row)}
        if not isinstance(type, types.NumberType) or not rows or len(names) < len(rows):
            raise catalogue.bad_names(node.span)
        return types.NumberType(type.low, type.high, whole=type.whole, above=type.above, names=names)

    def _with_size(self, type: types.Type, node: Node) -> types.Type:
        bounds = read_range(node.text, span=node.span) if isinstance(node, Scalar) else None
        if not bounds or bounds[1] < 0 or not isinstance(type, types.ListType):
            raise catalogue.bad_size(node.span)
        fewest, most = bounds
        return self._around(types.ListType(type.item, int(max(0, fewest)), most), [type.item], node.span)

    def _with_default(self, field: Field, node: Node, what: str) -> Field:
        if isinstance(node, Scalar) and scalar_value(node) is None:
            inner = types.required_part(field.type)
            optional = self._around(types.OptionalType(inner), [inner], node.span, levels=0)
            return field._replace(type=optional, required=False, default=None)
        default = self.registry.data.read(node, field.type, f"the default of {what}")
        return field._replace(required=False, default=default)

    def _per(self, each: Field, per: Node, default: Node | None, span: Span, what: str) -> Field:
        """The default is that of each choice, unless it gives values by choice."""
        by_choice = isinstance(default, Mapping) and not isinstance(each.type, types.RecordType)
        if default and not by_choice:
            each = self._with_default(each, default, what)
        field = self._record(KeyMap((key, each) for key in self._choices_per(per)), span, per=True)
        return self._with_default(field, default, what) if default and by_choice else field

    def _choices_per(self, node: Node) -> Iterable[Value]:
        type = self._bare(node).type
        self.budget.spend(0, node.span)
        if isinstance(type, types.NumberType) and type.whole and type.high - type.low < _MOST_NUMBERS_PER:
            return range(int(type.low), int(type.high) + 1)
        if not isinstance(type, types.ChoiceType):
            raise catalogue.bad_per(node.span)
        return type.choices

    # ---- Types that hold others

    def _list_of(self, item: types.Type, span: Span) -> Field:
        return Field(self._around(types.ListType(item), [item], span), span)

    def _record(self, fields: KeyMap[Field], span: Span, per: bool = False) -> Field:
        """A record has a default when all of its fields do."""
        size = self.budget.size
        self.budget.spend(sum(size(key) + size(field.default) - 1 for key, field in fields.items()), span)
        record = types.RecordType(fields, per=per)
        self._around(record, (field.type for field in fields.values()), span)
        if any(field.required for field in fields.values()):
            return Field(record, span)
        default = record.shape.record(field.default for field in fields.values())
        return Field(record, span, required=False, default=default)

    def _around(self, outer: types.Type, inner: Iterable[types.Type], span: Span, levels: int = 1) -> types.Type:
        """Count a type that was built around others against the limits. Its description repeats theirs."""
        self._depths[outer] = levels + max((self._depths.get(type, 0) for type in inner), default=0)
        if self._depths[outer] > limits.VALUE_NESTING:
            raise catalogue.type_nested_too_deeply()
        self.budget.spend(len(outer.description) // TEXT_PER_VALUE, span)
        return outer

    # ---- Bare

    def _bare(self, node: Node) -> Field:
        if is_broken(node) or isinstance(node, Mapping):
            raise AlreadyReported
        if isinstance(node, Sequence):
            return self._listed(node)
        try:
            return self._spelled(node.text.strip(), node.span)
        except Fault as fault:
            raise fault.at(node.span) from None

    def _listed(self, node: Sequence) -> Field:
        self.budget.spend_on_names(len(node.items), node.span)
        choices = [plain_data(item) for item in node.items]
        seen: set[Key] = set()
        for place, choice in enumerate(choices):
            checkpoint()
            if match_key(choice) in seen:
                raise catalogue.repeated_choice(show(choice), node.items[place].span, node.items[place - 1].span)
            seen.add(match_key(choice))
        if not choices:
            raise catalogue.no_choices(node.span)
        return Field(types.ChoiceType(self.registry.words.declare(choices)), node.span)

    def _spelled(self, text: str, span: Span) -> Field:
        start = lists = 0
        while list_of := _LIST_OF.match(text, start):
            start, lists = list_of.end(), lists + 1
            if lists > limits.VALUE_NESTING:
                raise catalogue.type_nested_too_deeply()
        field = self._listed_in_text(text[start:], span) or self._by_name(text[start:], span)
        for _ in range(lists):
            field = self._list_of(field.type, span)
        return field

    def _listed_in_text(self, text: str, span: Span) -> Field | None:
        """The choices of `list of [a, b]`, which YAML takes for text."""
        if not (text.startswith("[") and text.endswith("]")):
            return None
        self.budget.spend_on_names(text.count(",") + 1, span)
        choices = []
        for part in text[1:-1].split(","):
            checkpoint()
            choices.append(Text(part.strip()))
        return Field(types.ChoiceType(self.registry.words.declare(choices)), span)

    def _by_name(self, text: str, span: Span) -> Field:
        name, written = as_name(text), self.registry.written
        if name in self.registry.kinds and name not in types.BUILT_IN:
            is_own = self.registry.kinds[name].key.span.source is span.source
            if is_own or not any(name in by_name for by_name in written.values()):
                if name not in self.registry.lineages:
                    raise AlreadyReported
                return Field(types.CharacterType(self.registry.lineages[name]), span)
        if name not in types.BUILT_IN:
            if name in written["types"]:
                return self.named(name)
            for section in _WITH_KEYS:
                if name in written[section]:
                    return Field(self._key_type(section, name), span)
        if type_allowing(text):
            raise catalogue.value_for_type(text, span)
        if type := types.BUILT_IN.get(text.lower()) or _numbers(text, span):
            return Field(type, span)
        if text.lower() == "dice":  # not among the built-in names, which a file may not take
            return Field(DICE, span)
        if not text:
            raise catalogue.missing_type()
        raise catalogue.unknown_type(
            text, [*types.BUILT_IN, "dice"], chain(*written.values(), self.registry.kinds), span
        )

    def _key_type(self, section: DeclaringSection, name: str) -> types.ChoiceType:
        if is_broken(self.registry.written[section][name].value):
            raise AlreadyReported
        if name not in self._key_types:
            self._key_types[name] = types.ChoiceType(self.registry.keys.get((section, name), ()))
        return self._key_types[name]


def type_allowing(text: str) -> str | None:
    """If the text is a number, true or false: how to spell a type that allows it."""
    if text.lower() in ("true", "false"):
        return "bool"
    number = read_number(text)
    if number is None:
        return None
    if type(number) is not int:
        return "number"
    return "0.." if number >= 0 else "int"


def _numbers(text: str, span: Span) -> types.NumberType | None:
    """`0..10`, or with fractions allowed, `number 0..1` and `number above 0`."""
    if match := _NUMBER_ABOVE.fullmatch(text):
        low = read_number(match[1])
        return None if low is None else types.NumberType(low, whole=False, above=True)
    whole = not text.lower().startswith("number ")
    bounds = read_range(text if whole else text[len("number ") :], whole, span)
    return types.NumberType(*bounds, whole=whole) if bounds else None
