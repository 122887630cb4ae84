"""Solves a rule for many arguments at once, where it is a function of independent rolls, as a contest is.

Each call that rolls, and whose arguments are only the rule's parameters, is a *factor*. A factor is solved once for
each setting of the parameters that it reads, and settings with equal distributions are one class. What is left of the
rule rolls nothing, and is run once for each combination of outcomes. An answer is the push-forward of the product
measure.

In a rule that rolls nothing, a factor is a call that sums up several parameters, as two sizes give one difference.
"""

import dataclasses
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from dicewright.checking import tree
from dicewright.checking.routine import Routine, walk_with_callees
from dicewright.checking.tree import Node, Slot
from dicewright.core.budget import Budget
from dicewright.core.pmf import Pmf
from dicewright.core.problems import Fault
from dicewright.core.values import Value
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.run import Run
from dicewright.evaluation.world import World

_RUN_WORK = 60  # of starting a run
_STEP_WORK = 3
_PAIR_WORK = 2  # of adding one combination of outcomes to an answer
_MOST_COMBINATIONS = 2_000  # beyond which the solver, which merges states as it goes, does better
_RUNS_AT_MOST_ONCE = tree.Strict | tree.Block | tree.Assign | tree.Chain | tree.Select  # each of its children


class _QuietRun(Run):
    quiet = True


def evaluated(world: World, routine: Routine, arguments: Sequence[Value], budget: Budget) -> Value:
    """The value of a routine that neither rolls nor chooses, paid for from a solver's budget."""
    run = _QuietRun()
    run.most_steps = min(run.most_steps, budget.left // _STEP_WORK)  # a run that is stopped so overspends the budget
    try:
        return run_routine(routine, arguments, list(world.state), run)
    finally:
        budget.spend(_RUN_WORK + _STEP_WORK * run.steps)


class _Numbering:
    """Gives each distinct value a number, which is much quicker to hash."""

    def __init__(self) -> None:
        self.values: list[Value] = []
        self._numbers: dict[Value, int] = {}

    def of(self, value: Value) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number


class _Marginal(NamedTuple):
    outcomes: tuple[int, ...]
    weights: tuple[int, ...]


class _IndependentRoll(NamedTuple):
    routine: Routine
    reads: list[Slot]
    classes: dict[tuple[int, ...], int]  # by the arguments that it reads


class _Unsuited(Exception):
    pass


class FactoredRule:
    def __init__(self, world: World, rule: Routine, calls: list[Node]) -> None:
        self._world, self._size = world, rule.size
        self._factors = [
            _IndependentRoll(dataclasses.replace(rule, body=tree.Block((call,))), _slots_read(call), {})
            for call in calls
        ]
        stand_ins: dict[Node, Node] = {call: tree.Local(rule.size + place) for place, call in enumerate(calls)}
        body = _substituted(rule.body, stand_ins)
        self._rest = dataclasses.replace(rule, body=body, size=rule.size + len(calls))
        self._rest_reads = [slot for slot in _slots_read(body) if slot < len(rule.params)]
        self._numbering = _Numbering()
        self._marginals: list[_Marginal] = []
        self._class_of: dict[_Marginal, int] = {}
        self._results: dict[tuple[int, ...], dict[tuple[int, ...], int]] = {}
        self._answers: dict[tuple[tuple[int, ...], tuple[int, ...]], Pmf[Value]] = {}

    def odds(self, arguments: Sequence[Value], places: Sequence[int], budget: Budget) -> Pmf[Value] | None:
        """`places` number the arguments: a parameter's equal numbers are equal values. Equal classes share a result.

        None leaves it to the solver: a part may fail that the rule itself would never come to.
        """
        try:
            return self._odds(arguments, places, budget)
        except (Fault, _Unsuited):
            return None

    def _odds(self, arguments: Sequence[Value], places: Sequence[int], budget: Budget) -> Pmf[Value]:
        classes = tuple([self._class(factor, arguments, places, budget) for factor in self._factors])
        key = classes, tuple([places[slot] for slot in self._rest_reads])
        if key not in self._answers:
            marginals = [self._marginals[each] for each in classes]
            self._answers[key] = self._pushed_forward(marginals, arguments, key[1], budget)
        return self._answers[key]

    def _class(
        self, factor: _IndependentRoll, arguments: Sequence[Value], places: Sequence[int], budget: Budget
    ) -> int:
        key = tuple([places[slot] for slot in factor.reads])
        if key not in factor.classes:
            answer = self._world.solve(factor.routine, arguments, budget=budget, find_example=False)
            if answer.caveats or answer.odds.cutoff:
                raise _Unsuited
            weights = answer.odds.weights
            divisor = math.gcd(*weights.values())
            pairs = sorted((self._numbering.of(value), weight // divisor) for value, weight in weights.items())
            marginal = _Marginal(*zip(*pairs, strict=True))
            if self._class_of.setdefault(marginal, len(self._marginals)) == len(self._marginals):
                self._marginals.append(marginal)
            factor.classes[key] = self._class_of[marginal]
        return factor.classes[key]

    def _pushed_forward(
        self, marginals: list[_Marginal], arguments: Sequence[Value], others: tuple[int, ...], budget: Budget
    ) -> Pmf[Value]:
        if (combinations := math.prod(len(each.outcomes) for each in marginals)) > _MOST_COMBINATIONS:
            raise _Unsuited
        budget.spend(_PAIR_WORK * combinations)
        results, values = self._results.setdefault(others, {}), self._numbering.values
        frame = [*arguments, *[None] * (self._size - len(arguments))]
        joint = map(math.prod, product(*(each.weights for each in marginals)))
        weights: dict[int, int] = {}
        for outcomes, weight in zip(product(*(each.outcomes for each in marginals)), joint, strict=True):
            if (result := results.get(outcomes)) is None:
                value = evaluated(self._world, self._rest, [*frame, *(values[each] for each in outcomes)], budget)
                result = results[outcomes] = self._numbering.of(value)
            weights[result] = weights.get(result, 0) + weight
        return Pmf({values[result]: weight for result, weight in weights.items()}, sum(weights.values()))


def factored(world: World, rule: Routine) -> FactoredRule | None:
    """None if that would save no work, or if it has dice outside its factors, recursion, a choice or a `repeat`."""
    if rule.circle or rule.chooses or rule.explodes or any(each.default_from for each in rule.params.values()):
        return None
    for part in walk_with_callees(rule.body):
        if isinstance(part, tree.Repeat | tree.Statistic) or (isinstance(part, tree.Call) and part.routine.circle):
            return None
    fixed = set(range(len(rule.params))) - rule.rebound

    def is_factor(call: tree.Call) -> bool:
        reads = _slots_read(call)
        return fixed.issuperset(reads) and (call.routine.rolls if rule.rolls else 1 < len(reads) < len(rule.params))

    calls = list(_factors(rule.body, is_factor))
    rest = _substituted(rule.body, dict.fromkeys(calls, tree.NONE))
    is_a_tree = len(set(calls)) == len(calls)
    hidden = {slot for call in calls for slot in _slots_read(call)} - set(_slots_read(rest))
    is_worthwhile = len(calls) > 1 if rule.rolls else len(hidden) > 1
    if not is_worthwhile or not is_a_tree or any(isinstance(part, tree.Dice) for part in walk_with_callees(rest)):
        return None
    return FactoredRule(world, rule, calls)


def _factors(node: Node, is_factor: Callable[[tree.Call], bool]) -> Iterator[Node]:
    """A factor takes in the look-ups of its fields, which leave it fewer outcomes."""
    call = node
    while isinstance(call, tree.Get) and isinstance(call.args[1], tree.Const):
        call = call.args[0]
    if isinstance(call, tree.Call) and is_factor(call):
        yield node
    elif isinstance(node, _RUNS_AT_MOST_ONCE):
        for child in tree.children(node):
            yield from _factors(child, is_factor)


def _slots_read(node: Node) -> list[Slot]:
    return sorted({part.slot for part in tree.walk(node) if isinstance(part, tree.Local)})


def _substituted(node: Node, stand_ins: dict[Node, Node]) -> Node:
    def inside(child: Node) -> Node:
        return _substituted(child, stand_ins)

    replace = dataclasses.replace
    if node in stand_ins:
        return stand_ins[node]
    if isinstance(node, tree.Strict):
        return replace(node, args=tuple(map(inside, node.args)))
    if isinstance(node, tree.Block):
        return tree.Block(tuple(map(inside, node.steps)))
    if isinstance(node, tree.Assign):
        return replace(node, value=inside(node.value))
    if isinstance(node, tree.Chain):
        links = tuple(replace(link, operand=inside(link.operand)) for link in node.links)
        return replace(node, first=inside(node.first), links=links)
    if isinstance(node, tree.Select):
        arms = tuple(replace(arm, test=inside(arm.test), body=inside(arm.body)) for arm in node.arms)
        return tree.Select(arms, inside(node.otherwise))
    return node
