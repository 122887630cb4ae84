"""Values as YAML text that reads back as the same values."""

import re
from fractions import Fraction
from typing import NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.text import Text
from dicewright.core.values import Record, Value, read_data
from dicewright.language.operands import as_list
from dicewright.loading.nodes import Scalar

_NEEDS_NO_QUOTES = re.compile(r"\w(?:[\w .'’()/+!-]{0,200}[\w.'’)+!])?")
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r", '"': '\\"', "\\": "\\\\"}


class Indents(NamedTuple):
    """How far a file sets keys, and the dashes of lists, in from the key above them."""

    keys: int = 2
    dashes: int = 2


class FlowSpelling:
    """How values are written between brackets. `margin` is the indentation of the line that one starts on."""

    is_yaml = True
    gap = " "  # after a comma
    indent: str | None = None  # of entries within their brackets, if each takes a line

    def value(self, value: Value, margin: str, old: Scalar | None = None) -> str:
        return in_place_of(old, value) if old else inline(value)

    def key(self, key: Value) -> str:
        """With its colon."""
        return f"{inline(key)}: "

    def filling(self, entries: list[str], margin: str) -> str:
        """All that stands between a pair of brackets."""
        if self.indent is None or not entries:
            return f",{self.gap}".join(entries)
        return ",".join(f"\n{margin}{self.indent}{entry}" for entry in entries) + f"\n{margin}"


def has_parts(value: Value) -> bool:
    return (type(value) is tuple and bool(value)) or (type(value) is Record and bool(value.keys()))


def inline(value: Value) -> str:
    """The value on one line, fit to stand anywhere, between brackets too."""
    checkpoint()
    if type(value) is Record:
        return "{" + ", ".join(f"{inline(key)}: {inline(item)}" for key, item in value.items()) + "}"
    if type(value) is tuple:
        return "[" + ", ".join(map(inline, value)) + "]"
    if type(value) is Text:
        text = value.shown
        bare = _NEEDS_NO_QUOTES.fullmatch(text) and text != "null" and type(read_data(text)) is Text
        return text if bare else _quoted(text)
    return show(value)


def in_place_of(old: Scalar, value: Value) -> str:
    """The value on one line, with the quotes or the decimal point of the one that it replaces."""
    if type(value) is Text and old.style == "'" and value.shown.isprintable():
        return "'" + value.shown.replace("'", "''") + "'"
    if type(value) is Text and old.style in ("'", '"'):
        return _quoted(value.shown)
    if type(value) is Fraction and "." in old.text and (decimal := as_decimal(value)):
        return decimal
    return inline(value)


def as_decimal(fraction: Fraction) -> str | None:
    """With a decimal point, if twelve places hold it exactly."""
    if 10**12 % fraction.denominator:
        return None
    whole, part = divmod(int(abs(fraction) * 10**12), 10**12)
    return f"{'-' if fraction < 0 else ''}{whole}.{part:012}".rstrip("0")


def under_key(value: Value, column: int, indents: Indents) -> str:
    """What follows the colon of a key in this column: a record or a list takes the lines below."""
    if not has_parts(value):
        return " " + inline(value)
    if type(value) is Record:
        return "".join(entry_line(key, item, column + indents.keys, indents) for key, item in value.items())
    return "".join(f"\n{' ' * (column + indents.dashes)}- {inline(item)}" for item in as_list(value))


def literal_lines(value: Value, column: int) -> str | None:
    """What follows `|-` for text of several lines, if a block can hold it as it is."""
    lines = value.shown.split("\n") if type(value) is Text else []
    is_plain = all(line.isprintable() and line == line.rstrip() for line in lines)
    if len(lines) < 2 or not is_plain or not lines[-1] or lines[0][:1] in ("", " "):
        return None
    return "".join(f"\n{' ' * column}{line}" if line else "\n" for line in lines)


def entry_line(key: Value, value: Value, column: int, indents: Indents) -> str:
    """A key and its value, after a line end."""
    return f"\n{' ' * column}{inline(key)}:{under_key(value, column, indents)}"


def _quoted(text: str) -> str:
    return '"' + "".join(_ESCAPES.get(c) or (c if c.isprintable() else _escaped(c)) for c in text) + '"'


def _escaped(character: str) -> str:
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
