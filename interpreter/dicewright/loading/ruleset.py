"""Builds the model of a ruleset from its layers, noting every fault on the way."""

import re
from collections.abc import Iterator
from itertools import islice

from dicewright.core.catalogue import shape as catalogue
from dicewright.core.catalogue import writing
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name, show
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.resources import bundled_rulesets
from dicewright.core.text import fold
from dicewright.core.wording import nearest
from dicewright.loading.chapters import merged_chapters
from dicewright.loading.declarations import Declarations
from dicewright.loading.definitions import Definitions
from dicewright.loading.layers import Layer, flatten
from dicewright.loading.losses import definition_around
from dicewright.loading.model import Example, Model
from dicewright.loading.nodes import TABLE_KEYWORDS, Mapping, Node, Scalar, entries
from dicewright.loading.recovery import stop_if_flooded
from dicewright.loading.renaming import Renames
from dicewright.loading.shape import items, text_at
from dicewright.loading.sizes import check_code_size

_MOST_COMPARED = 200  # new tables or ladders of one house rule, with the inherited ones
_LONGEST_COMPARED = 100  # of their names


def build_model(layers: list[Layer], faults: list[Fault]) -> Model:
    renames, top = Renames(), layers[-1]
    root = flatten(layers, renames, faults)
    model = Model(root, text_at(root, "name") or top.file.path.stem, text_at(root, "title"))
    model.credit, model.doc, model.source = (text_at(root, key) for key in ("credit", "doc", "source"))
    model.credits = tuple(dict.fromkeys(filter(None, (text_at(layer.file.root, "credit") for layer in layers))))
    cuts = [loss.span for layer in layers for loss in layer.file.document.losses if loss.was_cut]
    incomplete = [definition_around(root, cut) for cut in cuts]
    model.has_cuts = None in incomplete
    model.faulty.update(filter(None, incomplete))
    model.own_file = str(top.file.path)
    model.renames, model.chapters = renames, merged_chapters([layer.chapters for layer in layers])
    model.chapter_docs = [doc for layer in layers for doc in layer.chapter_docs]
    for chapter in model.chapters if renames else ():
        chapter.doc = chapter.doc and renames.in_prose(chapter.doc)
    model.bases = tuple(name if name in bundled_rulesets() else str(path) for name, path in top.bases)
    bundled = set(bundled_rulesets().values())
    model.bundled_files = frozenset(str(layer.file.path) for layer in layers if layer.file.path in bundled)
    declarations = Declarations(model, [str(layer.file.path) for layer in layers], faults)
    check_code_size(root)
    declarations.read_all()
    Definitions(model, declarations.types, faults).read_all()
    stop_if_flooded(faults)
    if declarations.registry.budget.is_exhausted:
        raise AlreadyReported  # too much is missing from the model for checking it to tell anything
    faults += _near_misses(root, str(top.file.path))
    faults += _misspelt_rows(layers)
    for old in () if model.partial or model.unreadable else renames.old_names:
        if renames.key_of(old.text) not in model.words and old.span.source.name == str(top.file.path):
            faults.append(writing.no_word_to_rename(old.text, map(show, model.words.values()), old.span))
    for key, node in entries(root, "examples"):
        checkpoint()
        if isinstance(node, Mapping) and ("examples", as_name(key.text)) not in incomplete:
            model.examples.append(Example(key.text, node, key.span, key.span.source.name != str(top.file.path)))
    return model


def _near_misses(root: Mapping, own_file: str) -> Iterator[Fault]:
    """A new ladder or table with nearly the name of an inherited one, and only its rows, was meant to change it."""
    for section in ("ladders", "tables"):
        written = entries(root, section)
        inherited = {key.text: node for key, node in written if key.span.source.name != own_file}
        own = (entry for entry in written if entry.key.text not in inherited)
        for key, node in islice(own, _MOST_COMPARED if inherited else 0):
            meant = nearest(key.text, inherited, cutoff=0.85) if len(key.text) <= _LONGEST_COMPARED else None
            if meant and not _is_mentioned_again(key) and _has_only_rows_of(node, inherited[meant]):
                yield catalogue.near_miss_of_inherited(key.text, meant, key.span)


def _misspelt_rows(layers: list[Layer]) -> Iterator[Fault]:
    """A new row with nearly the name of an inherited one, and no doc, was meant to change it."""
    if len(layers) < 2:
        return
    own, renames = layers[-1].file.root, Renames()
    inherited = flatten(layers[:-1], renames, [])
    renames.read(own.get("rename"), inherited, [])
    removed = {fold(node.text.rpartition(".")[2]) for node in items(own.get("remove")) if isinstance(node, Scalar)}
    for section in ("ladders", "tables"):
        bases = {fold(key.text): node for key, node in entries(inherited, section)}
        for table, node in entries(own, section):
            rows = {fold(key.text): key.text for key, _ in entries(bases.get(fold(table.text)))}
            mentioned = removed | {renames.key_of(key.text) for key, _ in entries(node)} | set(TABLE_KEYWORDS)
            untouched = [name for key, name in rows.items() if key not in mentioned]
            new = (entry for entry in entries(node) if renames.key_of(entry.key.text) not in rows)
            for key, row in islice(new, _MOST_COMPARED if untouched else 0):
                if fold(key.text) not in TABLE_KEYWORDS and not text_at(row, "doc"):
                    meant = nearest(key.text, untouched, cutoff=0.8)
                    if meant and _is_a_slip(fold(key.text), fold(meant)):
                        yield writing.near_miss_of_row(key.text, meant, table.text, key.span)


def _is_a_slip(written: str, meant: str) -> bool:
    """Names that differ in a number, or by a whole word, are two things: sword 2, long sword."""
    same_numbers = re.findall(r"\d+", written) == re.findall(r"\d+", meant)
    if not same_numbers or abs(len(written) - len(meant)) > 2:
        return False
    from difflib import SequenceMatcher

    edits = 0
    for tag, start, end, meant_start, meant_end in SequenceMatcher(None, written, meant).get_opcodes():
        if tag != "equal":
            edits += max(end - start, meant_end - meant_start)
    return edits <= 2


def _is_mentioned_again(key: Scalar) -> bool:
    name = re.escape(key.text)
    mentions = re.finditer(rf"{name}(?<=\b{name})\b", key.span.source.text)  # a literal start is found fast
    return len(list(islice(mentions, 2))) != 1


def _has_only_rows_of(table: Node, other: Node) -> bool:
    strangers = {fold(key.text) for key, _ in entries(table)}
    for key, _ in entries(other):
        checkpoint()
        strangers.discard(fold(key.text))
    return not strangers
