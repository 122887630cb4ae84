"""Hands a step that has no symbolic rule to the ordinary transitions, as a kernel of the network."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import NamedTuple, cast

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.tree import Assign, Local
from dicewright.core.problems import Fault
from dicewright.core.values import FALSE, TRUE, Items, Value
from dicewright.evaluation.effects import Bindings, EffectAnalysis, Location, in_state
from dicewright.evaluation.odds.pools.circuit import Circuit, Gate
from dicewright.evaluation.odds.pools.network import Network, Row, Unsupported, WeightedRows
from dicewright.evaluation.odds.pools.symbolic import (
    LARGEST,
    Integer,
    NoRule,
    OneOf,
    Opaque,
    Symbolic,
    as_one_of,
    condition_gate,
    is_truth,
    is_whole,
    one_of,
    value_gate,
)
from dicewright.evaluation.odds.rewriting import slots_read
from dicewright.evaluation.odds.states import Locations, unbox
from dicewright.evaluation.odds.trails import Failure
from dicewright.evaluation.odds.transition import Planner
from dicewright.language.kinds import ANY, TRUTH, Kind
from dicewright.language.operators import COMPARATORS

_FEW_CASES = 64  # of the inputs, which are all solved at once, to learn what can come out
_MOST_OPTIONS = 2_000


class Fragment:
    """A node as a routine of its own. Its outcomes are rows of its value, and then what it leaves in `written`."""

    def __init__(
        self,
        planner: Planner,
        routine: Routine,
        bindings: Bindings,
        analysis: EffectAnalysis,
        node: tree.Node,
        size: int,
    ) -> None:
        effects, self.context = analysis.of(node), planner.context
        outside = slots_read(routine.body) - slots_read(node) if effects.writes else Counter()
        slots = [slot for slot in effects.writes if slot in outside or (slot in effects.reads and not in_state(slot))]
        cells = sorted(filter(in_state, effects.writes))
        row = tree.Apply("make list", tuple(map(Local, (size, *slots))), routine.span)
        body, cost = tree.Block((Assign(size, node), row)), sum(1 for _ in tree.walk(node))
        alone = replace(routine, body=body, size=size + 1, cost=cost, circle=frozenset())
        self.transition = planner.fragment(alone, bindings, dict.fromkeys([0, *cells]))
        self.inputs: Locations = self.transition.inputs
        self.written: list[Location] = [*slots, *self.transition.outputs[:-1]]
        self.kind = _kind_of(node)

    def solve(self, values: Sequence[Value]) -> WeightedRows:
        try:
            weights, total, caveats = self.transition(self.context.boxes.pack(values))
        except Failure as failure:
            raise failure.fault from None
        if any(cause.kind != "explosion" for cause, _ in caveats):
            raise Unsupported  # those are reported as exact chances, and a network only bounds them
        rows = [(*cast(Items, unbox(state[-1])), *map(unbox, state[:-1])) for state in weights]
        return WeightedRows(rows, list(weights.values()), total, caveats)


def _kind_of(node: tree.Node) -> Kind:
    if isinstance(node, tree.Call):
        return node.routine.kind
    is_test = isinstance(node, tree.Apply) and node.operation in (*COMPARATORS, "in", "not in", "not", "any", "all")
    return TRUTH if is_test else ANY


class _Encoding(NamedTuple):
    """How one output of a kernel is held in a gate."""

    bounds: tuple[int, int]
    encode: Callable[[Value], object]
    decode: Callable[[Gate], Symbolic]


_ANYTHING = _Encoding((0, 0), lambda value: value, Opaque)
_CONDITION = _Encoding((0, 1), lambda value: value is TRUE, lambda gate: Integer(gate, is_truth=True))


def _encoding_of_kind(kind: Kind) -> _Encoding:
    if kind.sorts() == {"truth"}:
        return _CONDITION
    low, high, is_integer = kind.interval()
    if kind.sorts() == {"number"} and is_integer and -LARGEST < low < high < LARGEST:
        return _Encoding((int(low), int(high)), lambda value: value, Integer)
    return _ANYTHING


def _encoding_of_values(circuit: Circuit, values: Sequence[Value]) -> _Encoding:
    options = list(dict.fromkeys(values))
    if len(options) > 1 and all(map(is_truth, options)):
        return _CONDITION
    if len(options) > 1 and all(map(is_whole, options)):
        numbers = cast(list[int], options)
        return _Encoding((min(numbers), max(numbers)), lambda value: value, Integer)
    if not options or len(options) > _MOST_OPTIONS:
        return _ANYTHING
    place_of = {option: place for place, option in enumerate(options)}
    return _Encoding((0, len(options) - 1), place_of.__getitem__, lambda gate: one_of(circuit, options, gate))


def run_fragment(network: Network, fragment: Fragment, inputs: Sequence[Symbolic]) -> list[Symbolic]:
    """Its value, and what it leaves in each location that it writes."""
    circuit = network.circuit
    try:
        choices = [as_one_of(circuit, value, _FEW_CASES) for value in inputs]
    except NoRule:
        choices = []
    if len(choices) == len(inputs) and prod(len(choice.options) for choice in choices) <= _FEW_CASES:
        return _tabulated(network, fragment, choices)
    encodings = [_encoding_of_kind(fragment.kind), *[_ANYTHING] * len(fragment.written)]
    return _as_kernel(network, [value_gate(circuit, value) for value in inputs], encodings, fragment.solve)


def _as_kernel(
    network: Network, inputs: Sequence[Gate], encodings: Sequence[_Encoding], solve: Callable[[Row], WeightedRows]
) -> list[Symbolic]:
    def encoded(values: Row) -> WeightedRows:
        outcomes = solve(values)
        rows = [
            tuple([encoding.encode(value) for encoding, value in zip(encodings, row, strict=True)])
            for row in outcomes.rows
        ]
        return outcomes._replace(rows=rows)

    outputs = network.kernel(inputs, [encoding.bounds for encoding in encodings], encoded)
    return [encoding.decode(gate) for encoding, gate in zip(encodings, outputs, strict=True)]


def _tabulated(network: Network, fragment: Fragment, choices: Sequence[OneOf]) -> list[Symbolic]:
    circuit, cases = network.circuit, list[WeightedRows | Fault]()
    for values in product(*(choice.options for choice in choices)):
        try:
            cases.append(fragment.solve(values))
        except Fault as fault:
            if fault.code == "too-large":
                raise
            cases.append(fault)
    case = circuit.zero
    for choice in choices:
        case = circuit.linear([(len(choice.options), case), (1, choice.place)])
    solved = [each for each in cases if isinstance(each, WeightedRows)]
    if not solved and len(cases) == 1:
        raise network.fail(cast(Fault, cases[0]))
    if solved and all(len(each.rows) == 1 and not each.caveats for each in solved):
        succeeds = one_of(circuit, [TRUE if isinstance(each, WeightedRows) else FALSE for each in cases], case)
        network.require(condition_gate(circuit, succeeds), lambda place: cast(Fault, cases[place]), case)
        rows = [(each if isinstance(each, WeightedRows) else solved[0]).rows[0] for each in cases]
        return [one_of(circuit, column, case) for column in zip(*rows, strict=True)]

    def solve(values: Row) -> WeightedRows:
        if isinstance(found := cases[values[0]], Fault):
            raise found
        return found

    rows = [row for each in solved for row in each.rows]
    encodings = [
        _encoding_of_values(circuit, [row[place] for row in rows]) for place in range(1 + len(fragment.written))
    ]
    return _as_kernel(network, [case], encodings, solve)
