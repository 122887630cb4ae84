"""Calls without brackets: `attack Ana Bosun Tull spend=1`.

The text is cut into words, where quotes and brackets hold a word together. Then each parameter in turn takes the
longest run of words that names a value of its type. What names nothing is passed on, for the checker to judge.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dicewright.api.vocabulary import Signature, Vocabulary, named
from dicewright.core.catalogue.table import ambiguous_name, unclear_lists
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show, spell, spell_word
from dicewright.core.spans import Span
from dicewright.core.text import Text, fold
from dicewright.core.values import Value
from dicewright.language import types
from dicewright.language.types import Type

QUOTED = r""""[^"]*"|(?<!\w)'[^']*'|[“”„][^“”"]*[“”"]|(?<!\w)‘[^‘’']*[‘’']"""  # inside a word, it is an apostrophe

_PIECE = re.compile(rf"{QUOTED}|\w+|\S")
_KEYWORD = re.compile(r"([^\W\d]\w*)\s*=(?!=)")
_PLAIN = re.compile(r"\w[\w'’-]*\.?")
_OPERATOR = re.compile(r"[-+*/%<>=!×÷−≤≥≠]+|\.\.|and|or|in|then|else")
_UNFINISHED = re.compile(r".*([-+*/<>=×÷−≤≥≠]|\.\.)|and|or|in|not|if|then|else", re.S)
_LONGEST_NAME = 8  # words


def pieces(span: Span) -> Iterator[tuple[Span, int]]:
    """Each name, quoted text and sign before any comment, with the depth of the brackets around it."""
    depth = 0
    for match in _PIECE.finditer(span.source.text, span.start, span.end):
        checkpoint()
        if match[0] == "#":
            return
        depth -= depth > 0 and match[0] in (")", "]", "}")
        yield Span(span.source, *match.span()), depth
        depth += match[0] in ("(", "[", "{")


def words_of(span: Span) -> list[Span]:
    """A comma is a word of its own, and so is `name=`."""
    words: list[Span] = []
    may_join = False
    for piece, depth in pieces(span):
        if words and piece.start < words[-1].end:
            continue
        is_inside = depth > 0 or piece.text in (")", "]", "}")
        if words and (is_inside or (may_join and piece.start == words[-1].end and piece.text != ",")):
            words[-1] = words[-1].to(piece)
        elif keyword := _KEYWORD.match(span.source.text, piece.start, span.end):
            words.append(Span(span.source, *keyword.span()))
            may_join = False
        else:
            words.append(piece)
            may_join = piece.text != ","
    return words


def keyword_of(word: Span) -> str | None:
    match = _KEYWORD.fullmatch(word.text)
    return match[1] if match else None


def is_plain(word: Span) -> bool:
    return bool(_PLAIN.fullmatch(word.text))


def runs(words: list[Span], start: int) -> Iterator[tuple[Span, int]]:
    """The stretches of plain words from `start`, longest first, each with the place of the word after it."""
    end = start
    while end < min(len(words), start + _LONGEST_NAME) and is_plain(words[end]):
        end += 1
    return ((words[start].to(words[stop - 1]), stop) for stop in range(end, start, -1))


def the_one(span: Span, candidates: list[Value]) -> Value:
    if len(candidates) > 1:
        raise ambiguous_name(span, [(show(each), spelled_bare(each)) for each in candidates])
    return candidates[0]


def spelled_bare(value: Value) -> str:
    """As `spell`, but any text goes without quotes where it can."""
    return spell_word(value.shown) if isinstance(value, Text) else spell(value)


class BareArgument(NamedTuple):
    keyword: str | None
    text: str

    def __str__(self) -> str:
        return f"{self.keyword}={self.text}" if self.keyword else self.text


class ArgumentReader:
    def __init__(self, vocabulary: Vocabulary, words: list[Span]) -> None:
        self.vocabulary, self.words = vocabulary, words
        self.at = 0
        self._open_list: Span | None = None  # the start of a list of one item, which may have been meant to go on

    def arguments(self, signature: Signature) -> list[BareArgument]:
        found: list[BareArgument] = []
        in_order = list(signature.values())
        while self._has_more():
            word, later = self.words[self.at], in_order[len(found) :]
            if keyword := keyword_of(word):
                self.at, self._open_list = self.at + 1, None
                given = self._value(signature.get(keyword, types.ANYTHING), []) if self._has_argument() else ""
                found.append(BareArgument(keyword, given))
            elif self._is_switch(word.text, signature, later):
                self.at += 1
                found.append(BareArgument(word.text, "true"))
            else:
                found.append(BareArgument(None, self._value(later[0] if later else types.ANYTHING, later[1:])))
        return found

    def _is_switch(self, word: str, signature: Signature, later: list[Type]) -> bool:
        """The name of a parameter that is true or false stands for `name=true`, unless it can be a value here."""
        if not isinstance(types.required_part(signature.get(word, types.ANYTHING)), types.TruthType):
            return False
        fitting = self.vocabulary.fitting(later[0]) if later else []
        return word not in self.vocabulary.variables and not named(word, fitting)

    def _has_more(self) -> bool:
        while self._text(self.at) == ",":
            self.at += 1
        return self.at < len(self.words)

    def _has_argument(self) -> bool:
        return self._has_more() and not keyword_of(self.words[self.at])

    def _text(self, at: int) -> str:
        return self.words[at].text if at < len(self.words) else ""

    def _value(self, type: Type, later: list[Type]) -> str:
        """`later` are the types of the parameters that may follow it."""
        checkpoint()
        word, required = self.words[self.at], types.required_part(type)
        if word.text.startswith("[") and (listed := self._bracketed(required.part(0))):
            return listed
        if isinstance(required, types.ListType):
            return self._list(required.item, takes_all=not later or self._differ(required.item, later[0]))
        if name := self._name(type):
            return name
        is_name = word.text in self.vocabulary.variables or (type is not required and fold(word.text) == "none")
        if isinstance(required, types.TextType) and is_plain(word) and not is_name:
            return self._free_text(later)
        return self._expression()

    def _differ(self, one: Type, other: Type) -> bool:
        """No name fits both."""
        names = set(self.vocabulary.fitting(one))
        return bool(names) and names.isdisjoint(self.vocabulary.fitting(other))

    def _bracketed(self, item: Type) -> str | None:
        word = self.words[self.at]
        closings = [piece for piece, depth in pieces(word) if depth == 0 and piece.text == "]"]
        if not closings or closings[0].end != word.end or _OPERATOR.fullmatch(self._text(self.at + 1)):
            return None
        inner = ArgumentReader(self.vocabulary, words_of(Span(word.source, word.start + 1, word.end - 1)))
        if any(each.text == "for" or keyword_of(each) for each in inner.words):
            return None
        items = []
        while inner._has_more():
            items.append(inner._value(item, []))
        self.at += 1
        return f"[{', '.join(items)}]"

    def _list(self, item: Type, takes_all: bool) -> str:
        """Without brackets, and where the next parameter could take them, only commas with no space join its items."""
        items: list[str] = []
        first = self.words[self.at]
        while self._has_argument():
            start = self.at
            if not items and self._text(start) in self.vocabulary.variables:
                break
            name = self._name(item)
            if name is None and isinstance(item, types.TextType) and is_plain(self.words[start]):
                name = self._free_text([])
            if name is None and self._text(start).isdecimal() and item.kind.may_be("number"):
                name = self._expression()
            if name is None:
                break
            items.append(name)
            if not takes_all and not self._is_at_tight_comma():
                break
        if self._open_list and len(items) > 1 and takes_all:
            raise unclear_lists(self._open_list.to(self.words[self.at - 1]))
        self._open_list = first if len(items) == 1 and not takes_all else None
        return f"[{', '.join(items)}]" if items else self._expression()

    def _is_at_tight_comma(self) -> bool:
        at, words = self.at, self.words
        return self._text(at) == "," and at + 1 < len(words) and words[at].end == words[at + 1].start

    def _name(self, type: Type) -> str | None:
        """A whole name that fits, else a part of one, else the name of anything."""
        vocabulary, fitting = self.vocabulary, self.vocabulary.fitting(type)
        candidates = [each for each in runs(self.words, self.at) if not _continues(self._text(each[1]))]
        if types.is_text(type):
            return None
        whole = {fold(show(value)): value for value in fitting}
        if type is types.ANYTHING:
            whole |= vocabulary.constants
        for span, after in candidates:
            if span.text in vocabulary.variables:
                return None
            if self._is_numbered(span, after, whole):
                return self._take(spell_word(span.to(self.words[after]).text), after + 1)
            if fold(span.text) in whole:
                return self._take(spelled_bare(whole[fold(span.text)]), after)
            if found := named(span.text, fitting):
                return self._take(spelled_bare(the_one(span, found)), after)
        for span, after in candidates:
            if fold(span.text) in vocabulary.constants:
                return self._take(spelled_bare(vocabulary.constants[fold(span.text)]), after)
        return None

    def _is_numbered(self, span: Span, after: int, whole: dict[str, Value]) -> bool:
        """Once Goblin 2 has gone, `Goblin 2` must not be read as Goblin 1 and a number."""
        if fold(span.text) in whole or not self._text(after).isdecimal():
            return False
        if Text(span.text) in self.vocabulary.world.templates:
            return True
        return any(re.search(rf"(^| ){re.escape(fold(span.text))} \d+$", name) for name in whole)

    def _free_text(self, later: list[Type]) -> str:
        """It takes the words that no later parameter could want."""
        end = self.at + 1
        is_before_number = bool(later) and isinstance(types.required_part(later[0]), types.NumberType)
        while end < len(self.words) and is_plain(self.words[end]):
            if later and not (is_before_number and self._text(end)[0].isalpha() and not _is_die(self._text(end))):
                break
            end += 1
        return self._take(spell(Text(self.words[self.at].to(self.words[end - 1]).text)), end)

    def _expression(self) -> str:
        """One word, and those that operators join to it."""
        end = self.at + 1
        while end < len(self.words) and self._text(end) != "," and not keyword_of(self.words[end]):
            if not _OPERATOR.fullmatch(self._text(end)) and not _UNFINISHED.fullmatch(self._text(end - 1)):
                break
            end += 1
        return self._take(self.words[self.at].to(self.words[end - 1]).text, end)

    def _take(self, text: str, after: int) -> str:
        self.at = after
        return text


def _continues(word: str) -> bool:
    return bool(_OPERATOR.fullmatch(word))


def _is_die(word: str) -> bool:
    return bool(re.match(r"[dD](\d|[fF]$)", word))
