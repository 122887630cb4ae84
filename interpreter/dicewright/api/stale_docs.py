"""Finds the inherited docs that still describe what a house rule has changed.

A false alarm costs more than a miss, so there are only three signs. The doc gives a number or a count that has
changed, beside a word for what is counted. It names a row that is gone. Or it tells how a rule works, and that has
been rewritten.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dicewright.api.amendments import Amendment, flat
from dicewright.api.definitions import SECTION_PATHS
from dicewright.api.edits import Place, Redline, title_of
from dicewright.core.catalogue import stale_docs as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.text import FILLING, fold
from dicewright.loading.nodes import Node, Scalar, entries
from dicewright.loading.renaming import word_pattern

_NUMBER_WORDS = (  # "one" is too often no number: "for one check"
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 2)}
_NUMBER = re.compile(r"\d+")
_ONLY_A_PURPOSE = re.compile(r"(What|Whether|Which|Who|Whom|How|When|Where)\b[^.]*\.?")
_LOGIC = ("result", "cases", "let", "do", "when", "require")
_TOO_COMMON = ("0", "1", "2")  # to be known by itself in a definition's own doc
_FILLERS = {"the", "per", "and", "for", "value", "default", "range", "type", "params"}
_MOST_SIGNS = 200


class _Doc(NamedTuple):
    place: Place
    path: tuple[str, ...]  # inside the definition
    node: Scalar
    text: str  # without what is filled in
    words: list[str]  # with numbers in digits


class _Number(NamedTuple):
    """One that has changed. `about` has the stems of the words for what it is."""

    place: Place
    path: tuple[str, ...]
    old: str
    about: set[str]
    is_count: bool = False


def stale_docs(redline: Redline) -> Iterator[Fault]:
    numbers = list(_changed_numbers(redline))[:_MOST_SIGNS]
    gone = list(_gone_rows(redline))[:_MOST_SIGNS]
    for doc in _inherited_docs(redline) if redline.amendments or gone else ():
        checkpoint()
        section, name = doc.place[0], redline.new.definitions[doc.place].name
        title, keys = title_of(section, name), (*SECTION_PATHS[section], name, *doc.path)
        said = [phrase for number in numbers if (phrase := _mention(redline, doc, number))]
        named = [row for place, row in gone if _names(doc, place, row)]
        if said:
            yield catalogue.doc_gives_old_number(title, said[0], keys, doc.node.span)
        elif named:
            yield catalogue.doc_names_what_is_gone(title, named[0], keys, doc.node.span)
        elif _tells_old_workings(doc, redline.amendments.get(doc.place, [])):
            yield catalogue.doc_tells_old_workings(title, keys, doc.node.span)


def _inherited_docs(redline: Redline) -> Iterator[_Doc]:
    for place in redline.shared:
        earlier = {path: _origin(node) for path, node in _docs_in(redline.old.nodes[place])}
        for path, node in _docs_in(redline.new.nodes[place]):
            if earlier.get(path) == _origin(node) and node.span.source.name != redline.new.model.own_file:
                text = " ".join(re.sub(FILLING, "?", node.text).split())
                if place[0] == "options":  # the rest tends to say what the source has, and why this is an option
                    text = text.partition(". ")[0]
                words = [_DIGITS.get(word, word) for word in re.findall(r"\d+|[^\W\d_]+|[.;?]", text.lower())]
                yield _Doc(place, path, node, text, words)


def _origin(node: Scalar) -> tuple[int, str]:
    return node.span.start, node.span.text


def _docs_in(node: Node, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Scalar]]:
    for key, value in entries(node):
        checkpoint()
        if key.text == "doc" and isinstance(value, Scalar):
            yield path, value
        else:
            yield from _docs_in(value, (*path, key.text))


def _stems(*names: str) -> set[str]:
    return {word[:4] for name in names for word in fold(name).split() if len(word) > 1 and word not in _FILLERS}


def _lost_numbers(amendment: Amendment) -> list[str]:
    was, now = (Counter(_NUMBER.findall(flat(side))) for side in (amendment.old, amendment.new))
    return list(was - now)


def _changed_numbers(redline: Redline) -> Iterator[_Number]:
    for place, found in redline.amendments.items():
        for each in found:
            if each.old is not None and each.new is not None:
                is_table = place[0] in ("tables", "ladders")
                about = _stems(*each.path) if is_table else _stems(place[1], *each.path)
                about |= {"dice", "die", "d"} if re.search(r"[\d)]d[\dF]", flat(each.old)) else set()
                yield from (_Number(place, each.path, number, about) for number in _lost_numbers(each))
        old, new = (
            len(side.rows or (side.parameters[0].values or () if place[0] == "types" else ()))
            for side in (redline.old.definitions[place], redline.new.definitions[place])
        )
        if old != new and old > 1:
            yield _Number(place, (), str(old), _stems(place[1]), is_count=True)


def _mention(redline: Redline, doc: _Doc, number: _Number) -> str | None:
    """The number as the doc has it, if that is what it means there."""
    if number.old not in doc.words:
        return None
    is_own = doc.place == number.place and tuple(map(fold, doc.path)) == tuple(map(fold, number.path[: len(doc.path)]))
    is_about_it = is_own and (doc.path or doc.place[0] not in ("tables", "ladders")) and not number.is_count
    if not (is_own or number.is_count or _reads(redline, doc.place, number)):
        return None
    for at in (at for at, word in enumerate(doc.words) if word == number.old):
        beside = doc.words[at + 1 : at + 3]
        if number.is_count:
            is_meant = any(fold(word) == number.place[1] for word in beside) and (is_own or doc.words[at - 1] == "the")
        else:
            beside += doc.words[max(0, at - 3) : at] if number.old not in _TOO_COMMON else []
            is_meant = not number.about.isdisjoint(_stems(*beside) | set(beside))
            is_meant |= bool(is_about_it) and number.old not in _TOO_COMMON
        if is_meant:
            spellings = "|".join([number.old, *(word for word, digits in _DIGITS.items() if digits == number.old)])
            found = re.search(rf"(?<![^\W\d_])(?<!\d)({spellings})(d\w+)?\b( [\w-]+)?( dice)?", doc.text, re.IGNORECASE)
            return found[0] if found else number.old
    return None


def _reads(redline: Redline, reader: Place, number: _Number) -> bool:
    """Whether a definition's code names the table or option, and the row, that the number stands in."""
    words = re.findall(r"[^\W_]+", str(redline.new.definitions[reader].written).lower())
    code = f" {' '.join(words)} "
    names = [number.place[1], *number.path[:1]] if number.place[0] == "tables" else [number.place[1]]
    return number.place[0] in ("tables", "options") and all(f" {fold(name)} " in code for name in names)


def _gone_rows(redline: Redline) -> Iterator[tuple[Place, str]]:
    """With the rungs that were replaced, and not renamed."""
    model = redline.new.model
    for place, found in redline.amendments.items():
        if place[0] in ("tables", "ladders"):
            rows = [each.path[0] for each in found if each.new is None and len(each.path) == 1]
            yield from ((place, row) for row in rows if fold(row) not in model.words and not row.isdigit())
    yield from ((("", ""), was.shown) for was, now in redline.sides.renamed.items() if was.key != now.key)


def _names(doc: _Doc, place: Place, row: str) -> bool:
    """Outside its own table, a word in lower case or at the start of a sentence may be an everyday one."""
    starts = [found.start() for found in word_pattern(row).finditer(doc.text)]
    if doc.place == place:
        return bool(starts)
    return not row.islower() and any(start and not doc.text[:start].endswith(". ") for start in starts)


def _tells_old_workings(doc: _Doc, found: list[Amendment]) -> bool:
    """What is only added leaves the doc true, and a changed number is told by itself."""
    if doc.path or doc.place[0] not in ("rules", "actions", "triggers", "always", "creation", "game always"):
        return False
    logic = [each for each in found if each.old is not None and (not each.path or each.path[0] in _LOGIC)]
    rewritten = [each for each in logic if _NUMBER.sub("", flat(each.old)) != _NUMBER.sub("", flat(each.new or ""))]
    is_minor = all(each.item == "step" for each in rewritten) and doc.place[0] == "actions"
    return bool(rewritten) and not is_minor and not _ONLY_A_PURPOSE.fullmatch(doc.text)
