"""Finds the symbolic rule of a node whose arguments have been worked out."""

from collections.abc import Callable, Sequence
from functools import partial

from dicewright.checking import tree
from dicewright.core.catalogue.values import Misfit
from dicewright.core.problems import Fault
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Value
from dicewright.evaluation.odds.pools import bags, places, reductions, sources
from dicewright.evaluation.odds.pools.network import Network
from dicewright.evaluation.odds.pools.scalars import SCALAR_RULES
from dicewright.evaluation.odds.pools.symbolic import (
    Bag,
    Fields,
    Integer,
    NoRule,
    Segment,
    Symbolic,
    all_known,
    record_of,
)
from dicewright.language.names import Operation
from dicewright.language.operators import COMPARATORS
from dicewright.language.types import Cast, ListType, NumberType, conform, required_part

_LIST_RULES: dict[Operation, Callable[..., Symbolic]] = {
    "make list": lambda network, *items: bags.listed(network.circuit, items),
    "..": bags.through,
    "sort": bags.sort,
    "in any order": bags.in_any_order,
    "reverse": bags.reverse,
    "unique": bags.unique,
    "without": bags.without,
    "flatten": bags.flatten,
    "take": places.take,
    "skip": places.skip,
    "highest": places.highest,
    "lowest": places.lowest,
    "first": places.first,
    "last": places.last,
    "sum": reductions.total,
    "sum of anything": reductions.total,
    "len": reductions.length,
    "any": partial(reductions.any_is, True),
    "all": partial(reductions.any_is, False),
    "in": partial(reductions.contains, True),
    "not in": partial(reductions.contains, False),
    "sets": reductions.sets,
    "runs": reductions.runs,
}
_RULES_OF_TWO_LISTS: dict[Operation, Callable[..., Symbolic]] = {
    "+": bags.joined,
    "-": bags.difference,
    **{comparator: partial(reductions.compared, comparator) for comparator in COMPARATORS},
}
_NEVER_NONE = (Integer, Fields, Bag)


def operated(network: Network, operation: Operation, arguments: Sequence[Symbolic]) -> Symbolic:
    sorts = set(map(type, arguments))
    if operation == "is not given" and sorts <= {*_NEVER_NONE}:
        return FALSE
    if operation in ("==", "!=") and None in arguments and not sorts.isdisjoint(_NEVER_NONE):
        return FALSE if operation == "==" else TRUE
    if operation in ("min", "max") and len(arguments) == 1:
        return places.extreme(operation == "max", network, arguments[0])
    if operation in _RULES_OF_TWO_LISTS and not sorts.isdisjoint((Bag, tuple)):
        return _RULES_OF_TWO_LISTS[operation](network, *arguments)
    if operation in SCALAR_RULES:
        return SCALAR_RULES[operation](network.circuit, *arguments)
    if operation in _LIST_RULES:
        return _LIST_RULES[operation](network, *arguments)
    raise NoRule


def ruled(network: Network, node: tree.Strict, arguments: Sequence[Symbolic], cast: Cast) -> Symbolic:
    match node, arguments:
        case tree.Apply(operation, keywords=()), _:
            return operated(network, operation, arguments)
        case tree.Apply("sort" | "highest" | "lowest" | "take" | "skip" as operation, keywords=("list", _)), _:
            return operated(network, operation, arguments)
        case tree.Count(comparator), (items, target):
            return reductions.count(network, comparator, items, target)
        case tree.MakeRecord(shape), _:
            return record_of(shape, arguments)
        case tree.Get(), (Bag() as bag, key):
            return places.item_at(network, bag, key)
        case tree.Get(), (Fields() as fields, Text() as key):
            places_by_key = fields.shape.record(range(len(fields.values)))
            if places_by_key.has(key) and type(place := places_by_key.get(key)) is int:
                return fields.values[place]
        case tree.Coerce(), (value,):
            return _coerced(network, node, value, cast)
        case tree.Dice(), _:
            return sources.rolled(network, node, arguments)
    raise NoRule


def _coerced(network: Network, node: tree.Coerce, value: Symbolic, cast: Cast) -> Symbolic:
    circuit, declared = network.circuit, required_part(node.type)

    def refusal(misfit: Value) -> Fault:
        try:
            conform(node.type, misfit, node.what, cast, "bad-argument")
        except Fault as fault:
            return fault
        raise AssertionError("it fits")

    if isinstance(declared, NumberType) and type(value) is Integer and not value.is_truth:
        gate = value.gate
        fitting = [number for number in range(gate.low, gate.high + 1)[:1_000] if declared.holds(number, number)]
        if declared.holds(gate.low, gate.high):
            return value
        if fitting and gate.high - gate.low < 1_000:
            too_high = circuit.at_least(gate, fitting[-1] + 1)
            network.require(
                circuit.least([circuit.at_least(gate, fitting[0]), circuit.negation(too_high)]), refusal, gate
            )
            return value
    if not isinstance(declared, ListType) or type(value) is not Bag or not all_known(items := bags.items_of(value)):
        raise NoRule
    try:
        stored = [declared.item.accept(item, cast) for item in items]
    except Misfit:
        raise NoRule from None
    length = value.length
    too_long = circuit.at_least(length, int(min(declared.most, length.high)) + 1)
    fits = circuit.least([circuit.at_least(length, declared.fewest), circuit.negation(too_long)])
    network.require(fits, lambda size: refusal(tuple(items[:1]) * size), length)
    if stored == items:
        return value
    segments = [Segment(item, copies) for item, (_, copies) in zip(stored, value.segments, strict=True)]
    return Bag(segments, length, value.in_order)
