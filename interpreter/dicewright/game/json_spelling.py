"""Values as JSON, for a game file that is written in it, in that file's own layout."""

import json
import re
from fractions import Fraction

from dicewright.core.catalogue.plays import not_in_json
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.spans import Source
from dicewright.core.text import Text
from dicewright.core.values import Record, Value
from dicewright.game.spelling import FlowSpelling, as_decimal, has_parts
from dicewright.loading.nodes import Scalar

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_FIRST_INDENT = re.compile(r"\A\s*\{[ \t]*[\r\n]+([ \t]*)")
_OPENS_WITHIN_A_LINE = re.compile(r"[\[{][ \t]*[^\s\]}]")


def is_json(text: str) -> bool:
    try:
        json.loads(text, parse_int=str, parse_float=str)
    except ValueError:
        return False
    return True


class JsonSpelling(FlowSpelling):
    """If every list and object of the file has its entries on lines of their own, so have new ones."""

    is_yaml = False

    def __init__(self, source: Source) -> None:
        self.file = str(source.name)
        signs = _STRING.sub('""', source.text)
        indent = _FIRST_INDENT.match(signs)
        self.indent = indent[1] if indent and not _OPENS_WITHIN_A_LINE.search(signs) else None
        colon = re.search(r" ?: ?", signs)
        self.colon = colon[0] if colon else ": "
        comma = re.search(r",( ?)\S", signs)
        self.gap = comma[1] if comma else " " * self.colon.endswith(" ")

    def value(self, value: Value, margin: str, old: Scalar | None = None) -> str:
        checkpoint()
        if not has_parts(value):
            return self._single(value)
        inner = margin + (self.indent or "")
        if isinstance(value, Record):
            entries = [self.key(key) + self.value(item, inner) for key, item in value.items()]
            return "{" + self.filling(entries, margin) + "}"
        assert isinstance(value, tuple)
        return "[" + self.filling([self.value(item, inner) for item in value], margin) + "]"

    def key(self, key: Value) -> str:
        if not isinstance(key, Text):
            raise not_in_json(self.file, show(key), as_key=True)
        return _string(key.shown) + self.colon

    def _single(self, value: Value) -> str:
        if isinstance(value, Text):
            return _string(value.shown)
        if isinstance(value, Fraction):
            if decimal := as_decimal(value):
                return decimal
            raise not_in_json(self.file, show(value), as_key=False)
        if isinstance(value, Record):
            return "{}"
        return "null" if value is None else show(value)


def _string(text: str) -> str:
    """What cannot be seen is escaped, up to U+FFFF. Past it JSON escapes in pairs, which YAML does not read."""
    written = json.dumps(text, ensure_ascii=False)
    if written.isprintable():
        return written
    return "".join(c if c.isprintable() or ord(c) > 0xFFFF else f"\\u{ord(c):04x}" for c in written)
