"""Values as text: as people read them, and as they are typed in an expression."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import assert_never

from dicewright.core.text import Text, fold
from dicewright.core.values import Character, Formula, Record, Truth, Value, sort_of
from dicewright.core.wording import shorten

_KEYWORDS = {"if", "then", "else", "and", "or", "not", "in", "for"}
_DICE = r"(?i)d(\d+|f)((k[hl]?|d[hl]?|ro?|min|max|c[sf]|e|xo?)\d*)*"


def show(value: Value) -> str:
    """A value as people read it."""
    return value.shown if type(value) is Text else "".join(_pieces(value, typed=False))


def spell(value: Value) -> str:
    """A value as it is typed in an expression."""
    return "".join(_pieces(value, typed=True))


def brief(value: Value, most: int = 60, *, typed: bool = False) -> str:
    """The start of `show`, or of `spell`, on one line. It takes little time however large the value is."""
    text = ""
    for piece in _pieces(value, typed):
        text += piece[: 20 * most]
        if len(text) > 2 * most:
            return shorten(text.ljust(most + 1) + "...", most)
    return shorten(text, most)


def describe(value: Value) -> str:
    """A value with its sort, for messages: `the text "soft"`."""
    sort = sort_of(value)
    if sort in ("truth", "none"):
        return show(value)
    noun = value.kind.replace("_", " ") if type(value) is Character else sort
    return f'the text "{brief(value)}"' if sort == "text" else f"the {noun} {brief(value)}"


def _pieces(value: Value, typed: bool) -> Iterator[str]:
    match value:
        case int() | Truth():
            yield str(value)
        case Text():
            yield value.shown if not typed else spell_word(value.shown) if value.scale else _in_quotes(value.shown)
        case Character():
            yield spell_word(value.name.shown) if typed else value.name.shown
        case tuple():
            yield "["
            for place, item in enumerate(value):
                yield ", " if place else ""
                yield from _pieces(item, typed)
            yield "]"
        case Record():
            yield "record(" if typed else "("
            for place, (key, item) in enumerate(value.items()):
                yield ", " if place else ""
                if typed and not is_name(as_name(show(key))):
                    yield from _pieces((key, item), typed)
                    continue
                yield f"{as_name(show(key))}=" if typed else f"{show(key)} "
                yield from _pieces(item, typed)
            yield ")"
        case Formula():
            yield value.shown
        case None:
            yield "none"
        case Fraction():
            yield str(value)
        case _:
            assert_never(value)


def spell_word(word: str) -> str:
    """A declared word or a character's name: bare where it can be."""
    bare = re.sub(r"[ -]", "_", word)
    return bare if is_name(bare) and fold(bare) == fold(word) else _in_quotes(word)


def _in_quotes(text: str) -> str:
    return f"'{text}'" if "'" not in text else f'"{text}"'


def as_name(text: str) -> str:
    """A key as it is written in expressions."""
    return re.sub(r"(?<=\w)[ -](?=\w)", "_", text.strip())


def _is_constant_or_dice(text: str) -> bool:
    return text.casefold() in ("true", "false", "none") or bool(text[0] in "dD" and re.fullmatch(_DICE, text))


def is_name(text: str) -> bool:
    """Can this stand bare in an expression? Keywords and dice cannot."""
    return text.isidentifier() and text not in _KEYWORDS and not _is_constant_or_dice(text)
