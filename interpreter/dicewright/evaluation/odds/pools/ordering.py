"""The orders in which a network's pools may be revealed, and the factors that each order makes of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from math import comb
from operator import or_
from typing import Any, Literal, NamedTuple

from dicewright.core.text import Text
from dicewright.core.values import Record, Value, is_number
from dicewright.evaluation.odds.context import Context
from dicewright.evaluation.odds.pools.circuit import Circuit, Gate
from dicewright.evaluation.odds.pools.network import FacePool, Factor, Network, Row, WeightedRows
from dicewright.language.dice.pacing import ticking

_MOST_FIELDS = 3  # by which cards are tried in order
_SQUARED_BITS_IN_A_UNIT = 100_000  # of a long binomial coefficient


class WalkOrder(NamedTuple):
    """Of the faces, by their `ranks`, and of the pools: all at each face, or one after another."""

    ranks: dict[Value, int]
    pools: Literal["together", "in turn", "last first"]


def _rank(value: Value) -> object:
    """Numbers and words go in their order, and lists of numbers as in a dictionary."""
    if type(value) is Text:
        return (1, value.scale.places[value.key] if value.scale else 0, value.key)
    if type(value) is tuple and all(map(is_number, value)):
        return (2, value)
    return (0, value) if is_number(value) else (3,)


def _field_rank(place: int, value: Value) -> object:
    return _rank(value.values[place] if type(value) is Record and place < len(value.values) else value)


def walk_orders(network: Network) -> Iterator[WalkOrder]:
    """The likeliest to be best come first."""
    faces = list(dict.fromkeys(face for pool in network.pools for face in pool.faces))
    cards = [face for pool in network.pools if pool.is_deck for face in pool.faces if type(face) is Record]
    fields = min(len(cards[0].values), _MOST_FIELDS) if cards else 0
    keys: list[Callable[[Value], Any]] = [*(partial(_field_rank, place) for place in range(fields)), _rank]
    shares_faces = len(faces) < sum(len(pool.faces) for pool in network.pools)
    ways: list[Literal["together", "in turn", "last first"]] = ["in turn"]
    if len(network.pools) > 1:
        ways = ["together", "in turn", "last first"] if shares_faces else ["in turn", "last first"]
    for pools in ways:
        for downwards in (True, False):
            for key in keys:
                in_order = sorted(faces, key=key)
                yield WalkOrder({face: -rank if downwards else rank for rank, face in enumerate(in_order)}, pools)


class Factors(NamedTuple):
    """A network in one order: each factor comes after all that its inputs depend on."""

    circuit: Circuit
    in_order: list[Factor]
    results: list[Gate]


class _Differencing:
    """Rebuilds gates in a new circuit, with each count as a difference of the numbers unseen."""

    def __init__(self, network: Network) -> None:
        self.circuit = Circuit(lambda: network.context.budget)
        self.gates: dict[Gate, Gate] = {}
        self.users: dict[Gate, int] = {}  # of the new gates that are needed

    def __call__(self, root: Gate) -> Gate:
        gates, waiting = self.gates, [root]
        while waiting:
            if (gate := waiting[-1]) in gates:
                waiting.pop()
            elif missing := [operand for operand in gate.operands if operand not in gates]:
                waiting += missing
            else:
                gates[gate] = self.circuit.rebuilt(gate, [gates[operand] for operand in gate.operands])
        return gates[root]

    def need(self, roots: Iterable[Gate]) -> None:
        users, waiting = self.users, list(roots)
        while waiting:
            gate = waiting.pop()
            users[gate] = users.get(gate, 0) + 1
            if users[gate] == 1:
                waiting += gate.operands


class _Walk:
    """Of one pool. `unseen[n]` is the number of picks that show none of the first n faces."""

    def __init__(self, pool: FacePool, order: WalkOrder, differencing: _Differencing) -> None:
        self.pool, self.differencing, circuit = pool, differencing, differencing.circuit
        self.places = sorted(range(len(pool.faces)), key=lambda place: order.ranks[pool.faces[place]])
        self.ranks = [order.ranks[pool.faces[place]] for place in self.places]
        size = differencing(pool.size)
        between = range(1, len(self.places)) if size is not circuit.zero else ()
        self.unseen = [size] * len(self.places) + [circuit.zero]
        for seen in between:
            self.unseen[seen] = circuit.variable(("unseen", pool.position, seen), 0, size.high)
        for seen, place in enumerate(self.places):
            count = circuit.difference(self.unseen[seen], self.unseen[seen + 1])
            differencing.gates[pool.counts[place]] = circuit.within(count, 0, pool.counts[place].high)

    def reveals(self, context: Context) -> list[tuple[int, Factor]]:
        """Each with the rank of its last face. Neighbouring faces that nothing tells apart are one."""
        pool, differencing, circuit = self.pool, self.differencing, self.differencing.circuit
        stops = [seen for seen in range(1, len(self.places)) if self.unseen[seen] in differencing.users]
        if self.unseen[0] is circuit.zero or not stops:
            return []
        copies = [differencing(pool.copies[place]) for place in self.places]
        made, later = [], circuit.total(copies[stops[-1] :])
        for start, stop in reversed(list(zip([0, *stops], stops, strict=False))):
            here = circuit.total(copies[start:stop])
            solve = partial(_reveal, context, pool.is_deck, not start, stop == stops[-1])
            inputs = (self.unseen[start], here, later)
            made.append((self.ranks[stop - 1], Factor(inputs, (self.unseen[stop],), solve, pool.position)))
            differencing.need(inputs)
            later = circuit.total([here, later])
        return made[::-1]


def _reveal(context: Context, is_deck: bool, is_first: bool, is_last: bool, values: Row) -> WeightedRows:
    """The ways to leave so many picks for the later faces. Over a whole walk they multiply to a multinomial weight."""
    unseen, here, later = values
    lefts = range(max(0, unseen - here), min(unseen, later) + 1) if is_deck else range(unseen + 1)
    bits = unseen * (here + later).bit_length()
    each = (min(bits, here + later) if is_deck else bits) ** 2 // _SQUARED_BITS_IN_A_UNIT
    if each:
        context.budget.spend(each * len(lefts))
    paced = ticking(lefts, context.budget.tick, each)
    if is_deck:
        ways = [comb(here, unseen - left) * (comb(later, left) if is_last else 1) for left in paced]
        total = comb(here + later, unseen) if is_first else 1
    else:
        ways = [comb(unseen, left) * here ** (unseen - left) * (later**left if is_last else 1) for left in paced]
        total = (here + later) ** unseen if is_first else 1
    return WeightedRows(list(zip(lefts)), ways, total)


def factors_in(order: WalkOrder, network: Network, results: Sequence[Gate]) -> Factors:
    differencing = _Differencing(network)
    walks = [_Walk(pool, order, differencing) for pool in network.pools]
    kernels = [
        kernel._replace(
            inputs=tuple(map(differencing, kernel.inputs)), outputs=tuple(map(differencing, kernel.outputs))
        )
        for kernel in network.kernels
        if kernel.outputs or differencing(kernel.inputs[0]) is not differencing.circuit.zero
    ]
    wanted = list(map(differencing, results))
    differencing.need([*wanted, *(gate for kernel in kernels for gate in kernel.inputs)])
    # Backwards, since a pool depends only on earlier ones
    reveals = [each for walk in reversed(walks) for each in walk.reveals(network.context)]
    match order.pools:
        case "together":
            reveals.sort(key=lambda each: (each[0], each[1].position))
        case "in turn":
            reveals.sort(key=lambda each: each[1].position)
    in_order = _arranged([factor for _, factor in reveals], kernels, differencing.users)
    return Factors(differencing.circuit, in_order, wanted)


def _arranged(reveals: list[Factor], kernels: list[Factor], users: dict[Gate, int]) -> list[Factor]:
    """A kernel comes as soon as it can, so that its inputs can be forgotten. A roll that is read once comes last."""
    factors = [*reveals, *kernels]
    masks = {gate: 1 << number for number, factor in enumerate(factors) for gate in factor.outputs}

    def mask_of(gates: Sequence[Gate]) -> int:
        """The factors on which some gates depend, as bits."""
        waiting = list(gates)
        while waiting:
            if (gate := waiting[-1]) in masks:
                waiting.pop()
            elif missing := [operand for operand in gate.operands if operand not in masks]:
                waiting += missing
            else:
                masks[gate] = reduce(or_, [masks[operand] for operand in gate.operands], 0)
        return reduce(or_, [masks[gate] for gate in gates], 0)

    needs = [mask_of(factor.inputs) for factor in factors]
    numbers = range(len(reveals), len(factors))
    eager = [n for n in numbers if needs[n] or sum(users.get(gate, 0) for gate in factors[n].outputs) > 1]
    in_order: list[int] = []
    done, waiting = 0, list(reversed(range(len(factors))))
    while waiting:
        if ready := [number for number in eager if not needs[number] & ~done]:
            eager = [number for number in eager if needs[number] & ~done]
            waiting += reversed(ready)
        if lacking := needs[waiting[-1]] & ~done:
            waiting.append((lacking & -lacking).bit_length() - 1)
        elif not done >> (number := waiting.pop()) & 1:
            done |= 1 << number
            in_order.append(number)
    return [factors[number] for number in in_order]
