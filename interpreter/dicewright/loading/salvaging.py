"""Reads past text that is not YAML, so that a half-typed line costs only its own entry.

This is panic-mode recovery. The entry that holds a fault is blanked in a copy of the text, the copy is read again, and
a broken node takes the entry's place. If the parser then stops beside the gap, at a line that is sound by itself, the
wrong lines were cut, and the next candidate is tried.

A section would be too much to lose. So its heading is mended in the copy, and what stands under it is read as usual.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dicewright.core.problems import Fault
from dicewright.core.spans import Source, Span
from dicewright.loading.cuts import DASH, KEY, Cut, Indented, blanked
from dicewright.loading.decoding import decode
from dicewright.loading.losses import Loss
from dicewright.loading.nodes import BROKEN, Entry, Mapping, Node, Scalar, Sequence
from dicewright.loading.reader import Document, Stopped, try_document

_MOST_TRIES = 24
_MOST_CHARACTERS = 1_500_000  # read in all the tries
_WORD = re.compile(r"""["']?([\w'’-]*)""")
_ALIAS = re.compile(r"\*([\w-]+)")


class _Try(NamedTuple):
    cuts: list[Cut]
    text: str
    outcome: Document | Stopped
    heading: Span | None = None  # the name of the section that was mended


def salvage_file(name: str, data: bytes) -> tuple[Document | None, list[Fault]]:
    """The document, which has all its faults. Or else none, and the faults up to one that cannot be read past."""
    source = Source(name, decode(data, name).text)
    latest, tries = _Try([], source.text, try_document(source, source.text)), iter(range(_most_tries(source)))
    found: list[Fault] = []
    cuts: list[Cut] = []
    headings: list[Span] = []
    while isinstance(latest.outcome, Stopped):
        fault = latest.outcome.fault()
        if not _copies_what_was_cut(source, fault, cuts):
            found.append(fault)
        better = _cut_out(source, latest.text, fault, tries)
        if better is None:
            return None, found or [fault]
        latest = better
        cuts += better.cuts
        headings += filter(None, [better.heading])
    document = latest.outcome
    if found and not isinstance(document.root, Mapping):
        return None, found[:1]
    repeated = [fault.span for fault in document.faults if fault.code == "repeated-key" and fault.span]
    document.losses = [
        loss for name in sorted(headings, key=lambda name: name.start) for loss in _restore(document.root, name)
    ]
    document.losses += [_stand_in(document.root, source, cut) for cut in sorted(cuts)]
    document.losses += _repeated_entries(source, repeated[: _most_tries(source)])
    document.faults = [*found, *document.faults]
    return document, []


def _most_tries(source: Source) -> int:
    return min(_MOST_TRIES, _MOST_CHARACTERS // (len(source.text) + 1))


def _cut_out(source: Source, text: str, fault: Fault, tries: Iterator[int]) -> _Try | None:
    if fault.code not in ("yaml", "needs-quotes") or not fault.span or len(text) > _MOST_CHARACTERS:
        return None
    if fault.span.text.startswith("%TAG") or not (indented := Indented(text)).lines:  # a directive is no entry
        return None
    if (heading := indented.broken_heading_at(fault.span.start)) and next(tries, None) is not None:
        rest = text[: heading.start()] + _mended(heading) + text[heading.end() :]
        return _Try([], rest, try_document(source, rest), Span(source, *heading.span(1)))
    tried = []
    for cuts in indented.candidates(fault.span.start):
        if cuts in tried:
            continue
        if next(tries, None) is None:
            break
        tried.append(cuts)
        outcome = try_document(source, rest := blanked(text, cuts))
        if isinstance(outcome, Document):
            return _Try(cuts, rest, outcome)
        if outcome.at is None:
            break
        neighbour = indented.neighbour_at(outcome.at, cuts[0])
        is_same = indented.number_at(outcome.at) == indented.number_at(fault.span.start)
        if not is_same and (neighbour is None or _is_faulty_alone(text, neighbour)):
            return _Try(cuts, rest, outcome)
    return None


def _is_faulty_alone(text: str, entry: Cut) -> bool:
    alone = " " * entry.head.column + text[entry.head.start : entry.end]
    return isinstance(try_document(Source(None, alone), alone), Stopped)


def _copies_what_was_cut(source: Source, fault: Fault, cuts: list[Cut]) -> bool:
    alias = _ALIAS.match(fault.span.text) if fault.span else None
    return bool(alias and any(f"&{alias[1]}" in source.text[head.start : end] for head, end in cuts))


def _repeated_entries(source: Source, keys: list[Span]) -> Iterator[Loss]:
    """The first of two entries with one key is read, and the second is lost."""
    indented = Indented(source.text if keys else "")
    for key in keys:
        head, end = indented.with_all_below(indented.number_at(key.start))
        if head.start == key.start:
            yield Loss(Span(source, key.end, end), was_cut=False)


# ---- Mending a heading


def _mended(heading: re.Match[str]) -> str:
    """It keeps its length. Where the colon must take the place of a letter, the name is no other key's."""
    name = heading[1]
    return f"{name}:".ljust(len(heading[0])) if heading[2] else f"_{name[1:-1]}:"


def _restore(holder: Node | None, name: Span) -> Iterator[Loss]:
    """Gives a mended heading its name again. It is lost if its mapping has that section already."""
    while isinstance(holder, Mapping | Sequence):
        key, value = _last_before(holder, name.end)
        if isinstance(holder, Mapping) and key and value and key.span.start == name.start and key.text != name.text:
            if name.text in holder.entries:
                del holder.entries[key.text]
                yield Loss(name.to(value.span), was_cut=True)
            else:
                restored = (name.text, Entry(Scalar(name.text, "", name), value))
                holder.entries = dict(restored if each[0] == key.text else each for each in holder.entries.items())
            return
        holder = value


# ---- Putting a broken node in the gap


def _stand_in(root: Node, source: Source, cut: Cut) -> Loss:
    whole = Span(source, cut.head.start, cut.end)
    entry, is_item = _broken_entry(whole), bool(DASH.match(cut.head.text))
    holder, heading = root, None
    while not isinstance(holder, Scalar):
        holder.span = Span(source, min(holder.span.start, whole.start), max(holder.span.end, whole.end))
        key, last = _last_before(holder, whole.start)
        if key and isinstance(holder, Mapping) and _is_left_empty(key, last, cut, is_item):
            last = Sequence([], False, whole) if is_item else Mapping({}, False, whole)
            holder.entries[key.text] = Entry(key, last)
        elif last is None or not _holds(last, key, cut, is_item):
            break
        holder, heading = last, key or heading
    if isinstance(holder, Sequence):
        place = sum(item.span.start < whole.start for item in holder.items)
        holder.items.insert(place, Scalar("", BROKEN, whole))
    elif isinstance(holder, Mapping) and entry.key.text not in holder.entries:
        written = list(holder.entries.items())
        written.insert(sum(key.span.start < whole.start for _, (key, _) in written), (entry.key.text, entry))
        holder.entries = dict(written)
    return Loss(whole, True, (holder.span.start, *([heading.span.start] if heading else [])))


def _broken_entry(whole: Span) -> Entry:
    """Without a colon, the first word is taken for the key."""
    source, start, end = whole
    key = KEY.match(source.text, start, end) or _WORD.match(source.text, start, end)
    assert key
    name = Scalar(key[1].strip("\"'") or source.text[start], "", Span(source, start, max(key.end(1), start + 1)))
    return Entry(name, Scalar("", BROKEN, Span(source, max(key.end(), name.span.end), end)))


def _last_before(holder: Mapping | Sequence, offset: int) -> tuple[Scalar | None, Node | None]:
    if isinstance(holder, Sequence):
        return None, next((item for item in reversed(holder.items) if item.span.start < offset), None)
    return next((entry for entry in reversed(holder.entries.values()) if entry.key.span.start < offset), (None, None))


def _column(node: Node) -> int:
    return node.span.source.position(node.span.start)[1] - 1


def _is_left_empty(key: Scalar, value: Node | None, cut: Cut, is_item: bool) -> bool:
    is_empty = isinstance(value, Scalar) and value.is_empty
    return is_empty and cut.head.column + is_item > _column(key)


def _holds(node: Node, key: Scalar | None, cut: Cut, is_item: bool) -> bool:
    """Does the cut lie in this node, which is the last to start before it?"""
    if isinstance(node, Scalar) or (key and node.span.start < key.span.start):  # the latter is an alias
        return False
    if node.flow:
        return node.span.start < cut.head.start < node.span.end
    is_further_in = cut.head.column + is_item > _column(key) if key else cut.head.column >= _column(node) - 1 + is_item
    return is_further_in or cut.head.start < node.span.end
