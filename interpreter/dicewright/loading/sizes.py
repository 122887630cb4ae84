"""Bounds on a whole ruleset. Aliases, defaults and `per` let a short file stand for a huge one."""

from collections.abc import Callable, Iterator

from dicewright.core import limits
from dicewright.core.catalogue.declarations import too_much_data
from dicewright.core.catalogue.shape import too_much_code
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import Record, Value
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, Sequence, entries

BYTES_IN_A_VALUE = 10  # of a file that is long, and holds few values
TEXT_PER_VALUE = 100  # a long text counts as several values, so that copies of it meet a limit too
_VALUES_PER_NAME = 5  # a row, rung, choice, field or word takes as much memory as this many cells

_PROCEDURE_CODE = ("let", "do", "result", "cases")
_KEYS_OF_CODE = {
    "rules": _PROCEDURE_CODE,
    "actions": _PROCEDURE_CODE,
    "triggers": ("when", "do"),
    "examples": ("roll", "odds"),
}
_CONSTRAINTS = (("sheet", "always"), ("sheet", "creation"), ("game", "always"))


def check_code_size(root: Mapping) -> None:
    """Refuse a ruleset with too many characters of expressions, before any is parsed."""
    total = 0
    for name, code in _code_in(root):
        total += _written_length(code)
        if total > limits.RULESET_CODE:
            raise too_much_code(name.span)


def _code_in(root: Mapping) -> Iterator[Entry]:
    """Each node that holds expressions, with the key of its definition."""
    for section, keys in _KEYS_OF_CODE.items():
        for name, definition in entries(root, section):
            checkpoint()
            yield from (Entry(name, value) for key, value in entries(definition) if key.text in keys)
    for path in (*_CONSTRAINTS, *(("sheets", key.text, "always") for key, _ in entries(root, "sheets"))):
        for name, constraint in entries(root, *path):
            condition = constraint.get("require") if isinstance(constraint, Mapping) else constraint
            if condition:
                yield Entry(name, condition)
    for _, definitions in entries(root):
        for name, definition in entries(definitions):
            yield from (Entry(name, code) for code in _computed_defaults(definition))


def _computed_defaults(node: Node) -> Iterator[Node]:
    checkpoint()
    for key, value in entries(node):
        if key.text == "default_from" and not (isinstance(value, Mapping) and value.get("type")):
            yield value
        elif isinstance(value, Mapping):
            yield from _computed_defaults(value)


def _written_length(node: Node) -> int:
    """With aliases written out. What stands in brackets may be parsed just as it is written."""
    checkpoint()
    length = node.span.end - node.span.start
    if isinstance(node, Scalar):
        return length
    parts = node.items if isinstance(node, Sequence) else [entry.value for entry in node.entries.values()]
    inside = sum(map(_written_length, parts))
    return max(length, inside) if node.flow else inside


class ValueBudget:
    """Counts the values that a ruleset's types and tables, or a game's sheets, stand for with defaults filled in."""

    def __init__(self, most: int | None = None, refusal: Callable[[Span], Fault] = too_much_data) -> None:
        self.most, self.refusal = most or limits.RULESET_VALUES, refusal
        self.spent = 0
        self._sizes: dict[int, tuple[Value, int]] = {}  # by id. Holding the value keeps its id from being reused

    @property
    def is_exhausted(self) -> bool:
        return self.spent > self.most

    def spend(self, values: int, span: Span) -> None:
        if self.is_exhausted:
            raise AlreadyReported
        self.spent += values
        if self.is_exhausted:
            raise self.refusal(span)

    def spend_on_names(self, count: int, span: Span) -> None:
        self.spend(_VALUES_PER_NAME * count, span)

    def size(self, value: Value) -> int:
        """How many values this one holds, itself included. A shared part counts each time, but is walked once."""
        checkpoint()
        if type(value) is Text:
            return 1 + len(show(value)) // TEXT_PER_VALUE
        if type(value) is not Record and type(value) is not tuple:
            return 1
        if id(value) not in self._sizes:
            parts = (part for _, part in value.items()) if type(value) is Record else value
            self._sizes[id(value)] = value, 1 + sum(map(self.size, parts))
        return self._sizes[id(value)][1]
