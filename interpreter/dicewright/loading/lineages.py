"""Which kinds of sheet a ruleset has, and what each extends. That is known before any type is read."""

from collections.abc import Mapping as ByName
from typing import Any

from dicewright.core import limits
from dicewright.core.catalogue import sheet_kinds as catalogue
from dicewright.core.display import as_name
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.language.kinds import Lineage
from dicewright.language.types import BUILT_IN
from dicewright.loading import code
from dicewright.loading.model import CHARACTER
from dicewright.loading.nodes import Entry, Mapping, Scalar, is_broken
from dicewright.loading.recovery import recovering


def read_lineages(
    kinds: dict[str, Entry], others: ByName[Any, dict[str, Entry]], faults: list[Fault]
) -> dict[str, Lineage]:
    """`others` are the types, tables and ladders, by section. A faulty kind is left out, with all that extend it."""
    lineages = {}
    for name, (key, _) in kinds.items():
        with recovering(faults):
            _check_name(code.read_name(key).name, key, others)
            lineages[name] = _lineage(name, kinds)
    return {name: each for name, each in lineages.items() if all(one in lineages or one == CHARACTER for one in each)}


def _check_name(name: str, key: Scalar, others: ByName[Any, dict[str, Entry]]) -> None:
    """Another file's type, table or ladder may have the name. Then each file means its own."""
    if name == CHARACTER:
        raise catalogue.kind_is_character(key.span)
    if name in BUILT_IN:
        raise catalogue.kind_name_taken(name, "a built-in type", key.span)
    for section, by_name in others.items():
        if name in by_name and by_name[name].key.span.source is key.span.source:
            raise catalogue.kind_name_taken(name, f"a {section.removesuffix('s')}", key.span)


def _lineage(name: str, kinds: dict[str, Entry]) -> Lineage:
    names = [name]
    while names[0] != CHARACTER and isinstance(node := kinds[names[0]].value, Mapping):
        if not isinstance(parent := node.get("extends"), Scalar) or is_broken(parent):
            break
        if (extended := as_name(parent.text)) != CHARACTER and extended not in kinds:
            if names == [name]:
                raise catalogue.no_such_kind(extended, [CHARACTER, *kinds], parent.span)
            raise AlreadyReported
        if extended in names or len(names) > limits.VALUE_NESTING:
            raise catalogue.kind_extends_itself(name, parent.span)
        names.insert(0, extended)
    return tuple(names)
