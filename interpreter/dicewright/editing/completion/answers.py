"""Spells each candidate for its place in the YAML: with a colon, in quotes, or escaped."""

import json
import re
from collections.abc import Iterable, Iterator

from dicewright.editing.analyses import guarded
from dicewright.editing.completion.candidates import Candidate, doc_line
from dicewright.editing.completion.cursor import MARK, Cursor, cursor_at
from dicewright.editing.completion.in_code import code_candidates
from dicewright.editing.completion.in_data import key_candidates, value_candidates
from dicewright.editing.extents import Extent
from dicewright.editing.project import Project
from dicewright.editing.suggestions import Suggestion

_PLAIN = re.compile(r"(?!null$)-?[\w.][\w./+'()!?-]*( [\w./+'()!?-]+)*")  # needs no quotes, even inside brackets


def complete(project: Project, path: str, offset: int) -> list[Suggestion]:
    """The fittest first. They are not narrowed to what has been typed of the word, which editors do themselves."""
    by_label: dict[str, Suggestion] = {}
    with guarded([]):
        cursor = cursor_at(project, path, offset)
        for suggestion in _suggestions(cursor) if cursor else ():
            by_label.setdefault(suggestion.label, suggestion)
    return list(by_label.values())


def _suggestions(cursor: Cursor) -> Iterator[Suggestion]:
    in_key = cursor if cursor.is_in_key else cursor.as_first_key()
    keys = list(_keys(in_key)) if in_key else []
    code = cursor.code()
    if code is not None:
        is_step = cursor.spots[-1].language == "steps"
        yield from keys if code == MARK and is_step else ()
        yield from _in_code(cursor, code_candidates(cursor, code))
    elif keys or cursor.is_in_key:
        yield from keys
    else:
        yield from _values(cursor)


def _suggestion(cursor: Cursor, candidate: Candidate, text: str, extent: Extent) -> Suggestion:
    label, category, detail, doc = candidate
    return Suggestion(label, text, extent, category, detail, doc_line(cursor.rules, doc))


def _keys(cursor: Cursor) -> Iterator[Suggestion]:
    draft = cursor.draft
    extent, quote = _typed(cursor, draft.key_start, str(draft.key))
    if extent is None or (":" in str(draft.key) and not draft.has_colon):
        return
    colon = "" if draft.has_colon or quote else ": "
    for each in key_candidates(cursor):
        yield _suggestion(cursor, each, _as_data(each.label, quote) + colon, extent)


def _values(cursor: Cursor) -> Iterator[Suggestion]:
    draft = cursor.draft
    extent, quote = _typed(cursor, draft.start, draft.text)
    if extent and cursor.spots[-1].language == "type" and draft.text.lower().startswith("list of "):
        extent = cursor.word
    for each in value_candidates(cursor) if extent else ():
        is_list = each.label.startswith("[") and not quote
        text = f"[{_as_data(each.label[1:-1], '')}]" if is_list else _as_data(each.label, quote)
        yield _suggestion(cursor, each, text, extent or cursor.word)


def _typed(cursor: Cursor, start: int, text: str) -> tuple[Extent | None, str]:
    """The whole of a key or value, which may have several words, and the quote that it stands in."""
    source, word = cursor.draft.source, cursor.word
    quote = source[start] if source[start] in "'\"" else ""
    rest = text.partition(MARK)[2]
    rest = rest if source.startswith(rest, word.start + 1) and not re.search(r"[,\]}]", rest) else ""
    if "\n" in source[start : word.start]:
        return None, quote
    return Extent(word.path, start + len(quote), word.end + len(rest)), quote


def _as_data(text: str, quote: str) -> str:
    return _escaped(text, quote) if quote or _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def _escaped(text: str, quote: str) -> str:
    if quote == "'":
        return text.replace("'", "''")
    return json.dumps(text, ensure_ascii=False)[1:-1] if quote == '"' else text


def _in_code(cursor: Cursor, candidates: Iterable[Candidate]) -> Iterator[Suggestion]:
    """Nothing is offered in a number or a dice term."""
    draft, word = cursor.draft, cursor.word
    if cursor.project.text(word.path)[word.start : word.end][:1].isdigit():
        return
    is_named = re.match(r"\s*=(?!=)", draft.text.partition(MARK)[2])
    for each in candidates:
        text = _escaped(each.label.removesuffix("=") if is_named else each.label, draft.opener)
        if draft.start == word.start and text.startswith(("'", '"')):  # YAML would take these quotes for its own
            text = json.dumps(text, ensure_ascii=False) if draft.text == MARK else f"({text})"
        yield _suggestion(cursor, each, text, word)
