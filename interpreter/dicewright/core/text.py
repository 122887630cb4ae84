"""Text, and the loose way in which the language matches it.

To Python, two texts are equal only if nothing could ever tell them apart, so any of them may key a memo. The
language's own `==`, and every look-up by name, compare their `key`s.
"""

import re
import unicodedata
from _thread import allocate_lock
from collections.abc import Iterable, Mapping
from typing import final
from weakref import WeakValueDictionary

DASHES = "‐‑‒–—―−"
_PLAIN = str.maketrans(dict.fromkeys(DASHES, "-") | dict.fromkeys("‘’", "'") | dict.fromkeys("“”", '"') | {"_": " "})
_JOINING_DASH = re.compile(r"(?<=\w)-(?=\w)|(?<=\S) -+(?= \S)")
FILLING = r"\{=([^{}]*)\}"  # in a doc: an expression, for its value to take its place


def fold(text: str) -> str:
    """The form in which texts match. Letter case is ignored, and a space, a `_` and a dash between words are alike.

    Any other dash is part of the text: `A-` is not `A`, and `-5` is not `5`.
    """
    spaced = " ".join(unicodedata.normalize("NFC", text).casefold().translate(_PLAIN).split())
    return (" ".join(_JOINING_DASH.sub(" ", spaced).split()) if "-" in spaced else spaced) or text


@final
class Scale:
    """An order that words stand in: the rungs of a ladder, the keys of a table, or a list of choices."""

    __slots__ = ("distinct", "former", "places", "ranks", "spellings")

    def __init__(self, words: Iterable["Text"], former: Mapping[str, str] | None = None) -> None:
        """`former` leads from the new names of renamed words, folded, to the keys that they keep."""
        in_order, self.former = list(words), former or {}
        keys = [self.former.get(word.key, word.key) for word in in_order]
        self.spellings = tuple(word.shown for word in in_order)
        self.places = {key: place for place, key in enumerate(keys)}
        self.ranks, self.distinct = self.places, self.spellings  # as they would be if no word came twice
        if len(self.places) < len(in_order):
            once = sorted(self.places.values())
            self.ranks = {keys[place]: rank for rank, place in enumerate(once)}
            self.distinct = tuple(self.spellings[place] for place in once)


@final
class Text:
    """Quoted text, or a word that a ruleset declares, which has a `scale`.

    Texts are interned, so they hash and compare by identity, at full speed.
    """

    __slots__ = ("__weakref__", "key", "scale", "shown")

    shown: str
    key: str
    scale: Scale | None

    def __new__(cls, shown: str, scale: Scale | None = None) -> "Text":
        text = _interned.get((shown, scale))
        if text is None:
            text = object.__new__(cls)
            text.shown, text.key, text.scale = shown, fold(shown), scale
            if scale and scale.former:
                text.key = scale.former.get(text.key, text.key)
            with _interning:
                text = _interned.setdefault((shown, scale), text)
        return text

    def __reduce__(self) -> tuple[object, ...]:
        return Text, (self.shown, self.scale)

    def __repr__(self) -> str:
        return f"Text({self.shown!r})"


_interned: WeakValueDictionary[tuple[str, Scale | None], Text] = WeakValueDictionary()
_interning = allocate_lock()


def common_scale(words: Iterable[Text]) -> Scale | None:
    """The first of the words' own scales that holds them all."""
    distinct = dict.fromkeys(words)
    scales = dict.fromkeys(word.scale for word in distinct)
    return next((scale for scale in scales if scale and all(word.key in scale.places for word in distinct)), None)
