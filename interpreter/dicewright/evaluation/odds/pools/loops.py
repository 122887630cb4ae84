"""Unrolls `for` and `repeat` over symbolic values."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from dicewright.checking import tree
from dicewright.checking.tree import Assign, Chain, Local, Slot
from dicewright.evaluation.odds.pools.bags import as_bag
from dicewright.evaluation.odds.pools.network import Unsupported
from dicewright.evaluation.odds.pools.symbolic import NoRule, Opaque, Symbolic, all_known, is_whole

if TYPE_CHECKING:
    from dicewright.evaluation.odds.pools.execution import Execution

_MOST_REPEATS = 30


def _nothing() -> None:
    return None


def for_each(execution: "Execution", loop: tree.For) -> Symbolic:
    circuit = execution.circuit
    source = execution.run(loop.source)
    try:
        bag = as_bag(circuit, source)
    except NoRule:
        (spare,) = execution.spare([source])
        return execution.as_kernel(execution.derived(loop, lambda: replace(loop, source=spare)))
    effects = execution.analysis.of(loop.body)
    totals = effects.writes & effects.reads.keys()
    if not bag.in_order and not (
        _only_adds_to(totals, loop.body) and all(is_whole(execution[each]) for each in totals)
    ):
        raise Unsupported
    for item, copies in bag.segments:
        for copy in range(1, copies.high + 1):
            execution[loop.slot] = item
            execution.branch(loop.body, circuit.at_least(copies, copy), partial(execution.run, loop.body), _nothing)
    for location in () if bag.in_order else effects.writes - totals:
        execution[location] = Opaque(None)  # it depends on which item came last
    return None


def _only_adds_to(totals: set[Slot], body: tree.Node) -> bool:
    """Does the body only add to these locals, or take from them? Then its passes may come in any order."""
    reads, additions = Counter[Slot](), Counter[Slot]()
    for part in tree.walk(body):
        match part:
            case Local(slot):
                reads[slot] += 1
            case Assign(slot, Chain(Local(first), links)) if first == slot:
                additions[slot] += all(link.operation in ("+", "-") for link in links)
            case Assign(slot) | tree.Store(root=Local(slot)):
                reads[slot] += 1
    return all(0 < additions[total] == reads[total] for total in totals)


def repeated(execution: "Execution", loop: tree.Repeat) -> Symbolic:
    effects = execution.analysis.of(loop.times or tree.NONE)
    if loop.times is None or loop.is_cap or effects.staged or not all_known(execution.touched(loop.times)):
        return execution.as_kernel(loop)
    times = execution.run(loop.times)
    if type(times) is not int or not 0 <= times <= _MOST_REPEATS:
        return execution.as_kernel(loop)

    def passes(left: int) -> None:
        def one_more() -> None:
            execution.run(loop.body)
            passes(left - 1)

        if left:
            execution.branch(loop, execution.condition(loop.until, loop.span), _nothing, one_more)

    passes(times)
    return None
