"""Builds the model of a ruleset from its layers, noting every fault on the way."""

import re
from collections.abc import Iterator
from itertools import islice

from dicewright.core.catalogue import shape as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.resources import bundled_rulesets
from dicewright.core.text import fold
from dicewright.core.wording import nearest
from dicewright.loading.declarations import Declarations
from dicewright.loading.definitions import Definitions
from dicewright.loading.layers import Layer, flatten
from dicewright.loading.model import Example, Model
from dicewright.loading.nodes import Mapping, Node, Scalar
from dicewright.loading.recovery import stop_if_flooded
from dicewright.loading.shape import entries, text_at
from dicewright.loading.sizes import check_code_size

_MOST_COMPARED = 200  # new tables or ladders of one house rule, with the inherited ones
_LONGEST_COMPARED = 100  # of their names


def build_model(layers: list[Layer], faults: list[Fault]) -> Model:
    root, top = flatten(layers, faults), layers[-1]
    model = Model(root, text_at(root, "name") or top.file.path.stem, text_at(root, "title"))
    model.credit, model.doc, model.source = (text_at(root, key) for key in ("credit", "doc", "source"))
    model.own_file = str(top.file.path)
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
    for key, node in entries(root, "examples"):
        checkpoint()
        if isinstance(node, Mapping):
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
