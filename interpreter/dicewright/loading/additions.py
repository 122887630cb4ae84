"""Keeps a house rule's own names its own, when a bundled base has since come to use them too.

A house rule that was written for the first release may define `battle`. It does not mean to change the `battle` that
its base has gained, so the base's is given another name. rulesets/first-release.json lists the names that are not new.
"""

import re
from collections.abc import Iterator
from functools import cache

from dicewright.core.display import as_name
from dicewright.core.resources import package_text
from dicewright.core.text import fold
from dicewright.loading.nodes import NOTE_KEYS, TABLE_KEYWORDS, Mapping, Node, entries

# The sections whose names would clash
_NAMESPACES = (
    (("rules",), ("actions",), ("ladders",), ("random_tables",)),
    (("options",), ("types",), ("tables",), ("ladders",)),
    (("triggers",),),
    (("sheet", "fields"),),
    (("game", "fields"),),
)


def clashes(name: str, base: Mapping, house_rule: Mapping) -> Iterator[str]:
    """The later names of the bundled ruleset, as it spells them, for which the house rule has its own meaning."""
    for sections in _NAMESPACES:
        own_by_name = {fold(key.text): (each, node) for each in sections for key, node in entries(house_rule, *each)}
        for section in sections:
            for key, inherited in entries(base, *section):
                if fold(key.text) in own_by_name and is_later(name, key.text):
                    own_section, own = own_by_name[fold(key.text)]
                    if own_section != section or _stands_alone(section, own, inherited):
                        yield key.text
    yield from _groups_taken(base, house_rule)


def _groups_taken(base: Mapping, house_rule: Mapping) -> Iterator[str]:
    """The groups whose name the house rule gives to a parameter of its own, where the base uses the group."""
    groups = {key.text for key, _ in entries(base, "groups")}
    for section in ("rules", "actions"):
        for routine, own in entries(house_rule, section):
            inherited = {key.text for key, _ in entries(base, section, routine.text, "params")}
            for key, declared in entries(own, "params"):
                if key.text in groups & inherited and declared.span.text != key.text:
                    yield key.text


def is_later(ruleset: str, name: str) -> bool:
    """Has the bundled ruleset gained this name since its first release?"""
    return name not in _released_names().get(ruleset, [name])


@cache
def _released_names() -> dict[str, list[str]]:
    import json

    names: dict[str, list[str]] = json.loads(package_text("rulesets", "first-release.json"))
    return names


def _stands_alone(section: tuple[str, ...], own: Node, inherited: Node) -> bool:
    """Is the house rule's definition one of its own, and not a change to the inherited one of that name?"""
    keys = set(own.entries) if isinstance(own, Mapping) else set()
    match section:
        case ("rules" | "actions",):
            declared = {as_name(key.text) for part in ("params", "let") for key, _ in entries(own, part)}
            parameters = {key.text for key, _ in entries(inherited, "params")}
            if keys.isdisjoint(("do", "result", "cases")):
                return False
            return (parameters - declared).isdisjoint(re.findall(r"(?<![.\w])\w+", _code_of(own)))
        case ("triggers",):
            return "do" in keys and not keys.isdisjoint(("before", "after"))
        case ("tables" | "ladders",):
            fits = isinstance(own, Mapping) and _columns_of(own) <= _columns_of(inherited)
            return not fits and _rows_of(own).isdisjoint(_rows_of(inherited))
        case ("options",):
            return {"type", "default"} <= keys
    return not isinstance(own, Mapping) or not keys.isdisjoint(("type", "fields", "of"))


def _rows_of(table: Node) -> set[str]:
    return {fold(key.text) for key, _ in entries(table)} - set(TABLE_KEYWORDS)


def _columns_of(table: Node) -> set[str]:
    return {key.text for _, row in entries(table) for key, _ in entries(row)} - set(NOTE_KEYS)


def _code_of(routine: Node) -> str:
    return " ".join(node.span.text for key, node in entries(routine) if key.text in ("let", "do", "result", "cases"))


def moved_aside(data: bytes, names: set[str]) -> bytes:
    """The base's file, with another name in the place of each of these."""
    text = data.decode("utf-8")
    for name in names:
        text = re.sub(rf"(?<![\w-]){re.escape(name)}(?![\w-])", f"{name}_of_base", text)
    return text.encode("utf-8")
