"""How an operation might fail on some values of a kind. No risks is a proof that it cannot, the limits apart.

Each function here mirrors one in operands.py or comparisons.py.
"""

from dicewright.core.codes import Code
from dicewright.core.text import common_scale
from dicewright.language.kinds import Kind

Risks = frozenset[Code]
SAFE: Risks = frozenset()


def unless(proved: bool, *codes: Code) -> Risks:
    return SAFE if proved else frozenset(codes)


def as_number(kind: Kind) -> Risks:
    of_text = unless("text" not in kind.sorts(), "text-in-arithmetic")
    return of_text | unless(kind.is_only("number", "truth", "text"), "wrong-type")


def as_whole(kind: Kind) -> Risks:
    return as_number(kind) | unless(kind.interval().whole, "wrong-type")


def as_count(kind: Kind, code: Code) -> Risks:
    """Of a number that must be whole, and 0 or more."""
    return as_whole(kind) | unless(kind.interval().low >= 0, code)


def as_list(kind: Kind) -> Risks:
    return unless(kind.is_only("list", "record"), "wrong-type")


def as_record(kind: Kind) -> Risks:
    return unless(kind.is_only("record"), "wrong-type")


def as_condition(kind: Kind) -> Risks:
    return unless(kind.is_only("truth"), "wrong-type")


def equality(a: Kind, b: Kind) -> Risks:
    sorts = (a.sorts() | b.sorts()) - {"none"}
    if a.is_only("none") or b.is_only("none") or sorts <= {"number", "truth"} or sorts <= {"text", "character"}:
        return SAFE
    if sorts == {"dice"}:
        return SAFE
    return equality(a.members(), b.members()) if sorts == {"list"} else frozenset({"wrong-type"})


def ordering(a: Kind, b: Kind) -> Risks:
    sorts = a.sorts() | b.sorts()
    if sorts == {"list"}:
        return ordering(a.members(), b.members())
    words = a.words | b.words
    in_one_order = a.has_only_known_words() and b.has_only_known_words() and _on_one_scale(Kind(words=words))
    return unless(sorts <= {"number", "truth"} or in_one_order, "wrong-type")


def _on_one_scale(kind: Kind) -> bool:
    return len({word.scale for word in kind.words}) == 1 and common_scale(kind.words) is not None


def sorting(items: Kind) -> Risks:
    """Words and characters always sort, by the alphabet if need be."""
    return SAFE if items.is_only("text", "character") else ordering(items, items)
