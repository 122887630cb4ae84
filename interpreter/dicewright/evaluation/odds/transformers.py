"""Transformers push a whole distribution of states through one step, merging the states that come out equal."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Protocol, TypeGuard, cast

from dicewright.checking import tree
from dicewright.core.budget import Budget
from dicewright.core.caveats import NO_CAVEATS, Caveats
from dicewright.core.problems import Fault
from dicewright.core.sizes import size_of
from dicewright.core.values import Number, Record
from dicewright.evaluation.closures import link_operation
from dicewright.evaluation.odds.context import Context
from dicewright.evaluation.odds.routes import Leg, Route
from dicewright.evaluation.odds.states import Box, Locations, Packed, States, Valuation, projection, states_of, unbox
from dicewright.evaluation.odds.trails import Failure
from dicewright.evaluation.odds.transition import Transformer, Transition
from dicewright.language.dice.pacing import filling, ticking
from dicewright.language.dice.sums import convolve
from dicewright.language.names import Operation
from dicewright.language.operators import COMPARATORS

# The operations that are a sum or a difference, with the sign of the second operand. A comparison is a difference
# that is then compared with 0.
_SIGNS: dict[Operation, int] = {"+": 1, "add item": 1, "add any item": 1, "-": -1, **dict.fromkeys(COMPARATORS, -1)}
_PAIR_WORK = 5
_DIVISION_WORK = 35  # of making a fraction and hashing it
_CERTAIN_WORK = 6  # of taking a state to its one successor
_SHORT_ROW = 3  # outcomes, which take no more room than the state that they follow
_ROW_BITS, _STATE_BITS = 3_750, 12_500  # the room of an outcome in each, on the scale of the bits of a total
_FEW_PAIRS = 200  # are not worth a convolution
_LOCATION_BITS = 130  # what one more value in a state costs in memory, as bits of weight
_BATCH = 2_000  # outcomes between two looks at the clock and the memory


class Successors(Protocol):
    """The distribution that follows one state."""

    @property
    def weights(self) -> Sequence[object] | dict[Valuation, int]: ...
    @property
    def total(self) -> int: ...
    @property
    def caveats(self) -> Caveats: ...


def common_denominator(total: int, rows: Sequence[tuple[int, Successors]], budget: Budget) -> tuple[int, Caveats]:
    """Prepares to go from weighted states to the rows that follow them, and pays for it.

    Gives the total that the rows share, and the caveats that they add.
    """
    totals, size = set(), len(rows)
    weight_of: dict[Caveats, int] = {}
    for weight, row in rows:
        totals.add(row.total)
        size += len(row.weights)
        if row.caveats:
            weight_of[row.caveats] = weight_of.get(row.caveats, 0) + weight
    scale = lcm(*totals)
    bits, more_bits = total.bit_length(), scale.bit_length()
    each = 3 + bits // 1_500 + bits * more_bits // 60_000  # to look up, and to add and multiply long weights
    budget.spend(each * size)
    if not weight_of:
        return scale, NO_CAVEATS
    return scale, sum((each * Fraction(weight, total) for each, weight in weight_of.items()), NO_CAVEATS)


def _room(row: Successors) -> int:
    """The memory that a row takes, counted in states. A step holds all of its rows, even if the memos are forgotten."""
    return len(row.weights) * (_ROW_BITS + row.total.bit_length()) // _STATE_BITS


def through(route: Route, width: int, context: Context) -> Transformer:
    """`width` is that of the states that come out."""

    def from_certain(state: Valuation) -> States:
        leg = route
        while type(leg) is not Leg:
            leg = leg.known.get(leg.project(state)) or leg.decide(state)
        transition, arguments, enter, leave, keeps_nothing_else = leg
        row = transition.memo.get(values := enter(state + arguments)) or transition.remember(values)
        if keeps_nothing_else:
            return row
        outcomes, total, caveats = row
        budget = context.budget
        budget.spend(_CERTAIN_WORK + 3 * len(outcomes))
        weights = {}
        for changes, chance in outcomes.items() if len(outcomes) < _BATCH else ticking(outcomes.items(), budget.tick):
            weights[leave(state + changes)] = chance
        return states_of((weights, total, caveats))

    def transform(states: States) -> States:
        weights, total, caveats = states
        if len(weights) == 1 and total == 1 and not caveats:
            ((state, weight),) = weights.items()
            if weight == 1:
                return from_certain(state)
        budget, rows, leaves, made = context.budget, [], [], 0
        try:
            for state, weight in ticking(weights.items(), budget.tick):
                leg = route
                while type(leg) is not Leg:
                    leg = leg.known.get(leg.project(state)) or leg.decide(state)
                transition, arguments, enter, leave, _ = leg
                if (row := transition.memo.get(values := enter(state + arguments))) is None:
                    row = transition.remember(values)
                    if len(row.weights) > _SHORT_ROW:
                        budget.hold(made := made + _room(row))
                rows.append((weight, row))
                leaves.append(leave)
        except Failure as failure:
            raise failure.after(weight) from None

        scale, more_caveats = common_denominator(total, rows, budget)
        merged: dict[Valuation, int] = {}
        get, tick, until_pause = merged.get, budget.tick, _BATCH
        for state, (weight, (outcomes, row_total, _)), leave in zip(weights, rows, leaves, strict=True):
            if row_total != scale:
                weight *= scale // row_total
            for changes, chance in outcomes.items() if len(outcomes) < _BATCH else ticking(outcomes.items(), tick):
                key = leave(state + changes)
                merged[key] = get(key, 0) + weight * chance
            if (until_pause := until_pause - len(outcomes)) < 0:
                bits = (total * scale).bit_length()
                until_pause = _BATCH // (1 + bits // 5_000)
                budget.hold(len(merged) + _BATCH, bits + _LOCATION_BITS * width)
                budget.pay_for_collisions(merged, max(until_pause, len(outcomes)))
        return States(merged, total * scale, caveats + more_caveats)

    return transform


def mapping(leg: Leg, width: int) -> Transformer:
    """For a step that rolls nothing. It gives each state one successor, so no weight is scaled."""
    transition, _, enter, leave, _ = leg
    context, known, remember = transition.context, transition.memo.get, transition.remember
    in_general = through(leg, width, context)

    def transform(states: States) -> States:
        weights, total, caveats = states
        if not 1 < len(weights) <= _BATCH:
            return in_general(states)
        context.budget.spend(len(weights) * (_CERTAIN_WORK + total.bit_length() // 750))
        merged: dict[Valuation, int] = {}
        for state, weight in weights.items():
            for changes in (known(values := enter(state)) or remember(values)).weights:  # none, if a fault is excused
                key = leave(state + changes)
                merged[key] = merged.get(key, 0) + weight
        return states_of((merged, total, caveats))

    return transform


def accumulating(step: tree.Accumulate, operand: Transition, before: Locations, after: Locations) -> Transformer:
    """Pairs the running values with the operand's directly, without first making a state of each pair."""
    others = tuple(location for location in before if location != step.slot)
    others_of, place = projection(before, others), before.index(step.slot)
    inputs_of, splice = projection(others, operand.inputs), projection((*others, step.slot), after)
    context, combine = operand.context, _Combiner(operand.context, step.link, len(after))

    def transform(states: States) -> States:
        weights, total, caveats = states
        groups: dict[Valuation, dict[Packed, int]] = {}  # the running values, by all else in their states
        for state, weight in ticking(weights.items(), context.budget.tick):
            groups.setdefault(others_of(state), {})[state[place]] = weight
        rows, made = [], 0
        for rest, running in ticking(groups.items(), context.budget.tick):
            try:
                if (row := operand.memo.get(values := inputs_of(rest))) is None:
                    row = operand.remember(values)
                    context.budget.hold(made := made + _room(row))
                rows.append((sum(running.values()), row))
            except Failure as failure:
                raise failure.after(next(iter(running.values()))) from None
        scale, more_caveats = common_denominator(total, rows, context.budget)
        merged: dict[Valuation, int] = {}
        bits = (total * scale).bit_length()
        for (rest, running), (_, row) in zip(groups.items(), rows, strict=True):
            factor = scale // row.total
            each = ticking(row.weights.items(), context.budget.tick)
            operands = {value: weight * factor for (value,), weight in each}
            for value, weight in filling(merged, combine(running, operands, bits).items(), context.budget):
                key = splice((*rest, value))
                merged[key] = merged.get(key, 0) + weight
            context.budget.hold(len(merged), bits + _LOCATION_BITS * len(after))
        return States(merged, total * scale, caveats + more_caveats)

    return transform


class _Combiner:
    """The distribution of an operation on two independent values: a convolution if it is a sum, else pair by pair."""

    def __init__(self, context: Context, link: tree.Link, state_width: int) -> None:
        self.context, self.link, self.state_width = context, link, state_width
        self.run = link_operation(link)
        self.sign = 0 if context.tracing else _SIGNS.get(link.operation, 0)

    def __call__(self, left: dict[Packed, int], right: dict[Packed, int], bits: int) -> dict[Packed, int]:
        budget = self.context.budget
        if self.sign and len(left) * len(right) > _FEW_PAIRS and _are_integers(left) and _are_integers(right):
            signed = {self.sign * value: weight for value, weight in ticking(right.items(), budget.tick)}
            sums: dict[Packed, int] = dict(ticking(convolve(left, signed, budget).items(), budget.tick))
            return self._pair_by_pair(sums, {0: 1}, bits) if self.link.operation in COMPARATORS else sums
        return self._pair_by_pair(left, right, bits)

    def _pair_by_pair(self, left: dict[Packed, int], right: dict[Packed, int], bits: int) -> dict[Packed, int]:
        context, budget, boxes, run = self.context, self.context.budget, self.context.boxes, self.run
        size = max(map(_size, ticking((*left, *right), budget.tick)), default=0)
        each = _PAIR_WORK + 3 * size + bits * bits // 240_000 + _DIVISION_WORK * (self.link.operation == "/")
        budget.spend(len(left) * len(right) * each)
        room = bits + _LOCATION_BITS * (size + self.state_width)
        operands = [(unbox(value), weight) for value, weight in ticking(right.items(), budget.tick)]
        batch = 1 + 5 * _BATCH // each
        batches = [operands[start : start + batch] for start in range(0, len(operands), batch)]
        combined: dict[Packed, int] = {}
        pairs = 0  # since the last pause
        for packed, weight in left.items():
            so_far = unbox(packed)
            for some in batches:
                for operand, chance in some:
                    try:
                        value = run(so_far, operand)
                        key = boxes[value] if type(value) is tuple or type(value) is Record else value
                    except Fault as fault:
                        context.fail(fault.at(self.link.span), weight * chance)
                    else:
                        combined[key] = combined.get(key, 0) + weight * chance
                if (pairs := pairs + len(some)) >= batch // 4:
                    budget.hold(len(combined), room)
                    budget.pay_for_collisions(combined, pairs)
                    pairs = 0
        budget.hold(len(combined), room)
        return combined


def least_pair_work(link: tree.Link) -> int:
    return 0 if link.operation in _SIGNS else _PAIR_WORK


def _size(value: Packed) -> int:
    if isinstance(value, Box):
        return value.size
    return value.bit_length() // 64 if type(value) is int else size_of(value) + 5 * (type(value) is Fraction)


def _are_integers(weights: dict[Packed, int]) -> TypeGuard[dict[Number, int]]:
    """Are the values integers, and small enough that no sum of two passes the limit on digits?"""
    values = cast(dict[int, int], weights)
    return set(map(type, values)) <= {int} and max(map(int.bit_length, values), default=0) < 1_000


def marginalising(before: Locations, after: Locations, context: Context) -> Transformer:
    """Changes which locations the states hold. A new one is never read."""
    reshape = context.reshaping(before, after)

    def transform(states: States) -> States:
        merged: dict[Valuation, int] = {}
        for state, weight in filling(merged, states.weights.items(), context.budget):
            key = reshape(state)
            merged[key] = merged.get(key, 0) + weight
        return States(merged, states.total, states.caveats)

    return transform
