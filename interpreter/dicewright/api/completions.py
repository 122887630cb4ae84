"""What may be typed next in a line, as data for any prompt or editor."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dicewright.api.bare_calls import ArgumentReader, keyword_of, pieces, spelled_bare, words_of
from dicewright.api.rollers import Roller
from dicewright.api.typed_lines import callee_of, steps_of_line
from dicewright.api.vocabulary import Signature, Vocabulary
from dicewright.core import limits
from dicewright.core.display import as_name, show
from dicewright.core.problems import Fault
from dicewright.core.spans import Source, Span
from dicewright.core.text import fold
from dicewright.core.values import Record, Value
from dicewright.language import types
from dicewright.language.types import Type

_PATH = r"(?<![\w.])([^\W\d]\w*(?:\.\w+)*)"
_LONGEST_PATH = 200  # characters
_MOST_WORDS = 4  # of a name that is being typed with its spaces

Offer = tuple[str, str]  # what to type, and what it is


class Completion(NamedTuple):
    """`text` takes the place of the line from `start` on. `about` says what it is, in a few words."""

    text: str
    start: int
    about: str


def completions(roller: Roller, line: str, names: Iterable[str] = ()) -> list[Completion]:
    """For the end of the line. Where a parameter or a field is being given, only what fits it is offered."""
    if len(line) > limits.EXPRESSION_LENGTH:
        return []
    vocabulary = Vocabulary(roller, names)
    *earlier, last = [word.start() for word in re.finditer(r"\w+", f"{line}_")][-_MOST_WORDS:]
    for start in earlier:
        is_spaced_name = re.fullmatch(r"\w+( \w*)+", line[start:])
        if is_spaced_name and (found := _matching(_in_context(vocabulary, line[:start]) or (), line, start)):
            return found
    offers = _in_context(vocabulary, line[:last])
    found = _matching(offers or (), line, last)
    if found or line[:last].endswith(".") or (offers is not None and last == len(line)):
        return found
    return _matching(_everything(vocabulary, with_words=last < len(line)), line, last)


def sheet_completions(roller: Roller, line: str) -> list[Completion]:
    """For a line that is just the name of a sheet."""
    return _matching(map(_offer, Vocabulary(roller).sheets), line, 0)


def _matching(offers: Iterable[Offer], line: str, start: int) -> list[Completion]:
    """Those that start with what is typed, or else those with a later word that does."""
    typed = fold(line[start:]) + " " * line[start:].endswith((" ", "_"))
    folded = {text: (fold(text.strip("'\"")), about) for text, about in offers if text.isprintable()}
    found = [Completion(text, start, about) for text, (name, about) in folded.items() if name.startswith(typed)]
    return found or [Completion(text, start, about) for text, (name, about) in folded.items() if f" {typed}" in name]


def _in_context(vocabulary: Vocabulary, before: str) -> list[Offer] | None:
    """None where anything may stand."""
    if path := re.search(rf"{_PATH}(\.|\[|\s*(?:[-+=!]?=)\s*\[?)$", before[-_LONGEST_PATH:]):
        owner, *keys = path[1].split(".")
        if path[2] in (".", "["):
            return _parts(vocabulary, owner, keys)
        if type := vocabulary.type_at(path[1]):
            return _values(vocabulary, type)
    if call := _open_call(vocabulary, before):
        return _arguments(vocabulary, *call)
    return None


def _parts(vocabulary: Vocabulary, owner: str, keys: list[str]) -> list[Offer] | None:
    table = vocabulary.model.tables.get(owner)
    if table and not keys and isinstance(table.value, Record):
        return list(map(_offer, table.value.shape.keys))
    fields = vocabulary.fields_at(owner, keys).items()
    return [(as_name(show(key)), field.type.description) for key, field in fields] or None


def _open_call(vocabulary: Vocabulary, before: str) -> tuple[Signature, list[Span]] | None:
    """The innermost call that the line ends in, with or without brackets, and the words of its arguments so far."""
    source = Source(None, before)
    parts = [piece for piece, _ in pieces(Span(source, 0, len(before)))]
    opened: list[int] = []
    for at, piece in enumerate(parts):
        if piece.text in ("(", "[", "{"):
            opened.append(at)
        elif piece.text in (")", "]", "}") and opened:
            opened.pop()
    if at := next((at for at in reversed(opened) if parts[at].text == "("), 0):
        if parts[at - 1].end == parts[at].start and (callee := vocabulary.callees.get(fold(parts[at - 1].text))):
            return vocabulary.signature(callee), words_of(Span(source, parts[at].end, len(before)))
        return None
    if not parts or parts[-1].text == ";":
        return None
    words = words_of([*steps_of_line(before)][-1])
    words = words[1:] if keyword_of(words[0]) else words
    if found := callee_of(vocabulary, words):
        return vocabulary.signature(found[0]), words[found[1] :]
    return None


def _arguments(vocabulary: Vocabulary, signature: Signature, words: list[Span]) -> list[Offer] | None:
    is_in_list = bool(words) and words[-1].text.count("[") > words[-1].text.count("]")
    try:
        given = ArgumentReader(vocabulary, words[:-1] if is_in_list else words).arguments(signature)
    except Fault:
        return None
    if given and given[-1].keyword and not given[-1].text:
        return _values(vocabulary, signature.get(given[-1].keyword, types.ANYTHING))
    keywords = {argument.keyword for argument in given if argument.keyword}
    free = [
        (name, type) for name, type in list(signature.items())[len(given) - len(keywords) :] if name not in keywords
    ]
    if not free:
        return [] if signature else None
    values = [] if keywords else _values(vocabulary, free[0][1])
    return values + [(f"{name}=", type.description) for name, type in free[bool(values) :] if name and not is_in_list]


def _values(vocabulary: Vocabulary, type: Type) -> list[Offer]:
    return list(map(_offer, vocabulary.fitting(type)))


def _offer(value: Value) -> Offer:
    return spelled_bare(value), ""


def _everything(vocabulary: Vocabulary, with_words: bool) -> Iterator[Offer]:
    routines = sorted(vocabulary.world.rules.routines.values(), key=lambda routine: routine.role != "action")
    yield from ((routine.name, routine.role) for routine in routines)
    yield from map(_offer, vocabulary.sheets)
    yield from ((name, "") for name in vocabulary.variables)
    yield from [("game", "")] if vocabulary.model.game else []
    if with_words:
        yield from map(_offer, vocabulary.model.words.values())
        yield from ((name, "") for name in vocabulary.callees.values() if name not in vocabulary.world.rules.routines)
