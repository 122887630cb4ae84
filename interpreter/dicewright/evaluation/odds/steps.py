"""The transitions of all steps but loops."""

from dataclasses import replace
from typing import cast

from dicewright.checking import tree
from dicewright.checking.terms import as_number_dice, fill_items, fill_term
from dicewright.core.caveats import NO_CAVEATS
from dicewright.core.problems import Fault
from dicewright.core.sizes import are_small_integers
from dicewright.core.values import Items, Record, Value
from dicewright.evaluation import closures
from dicewright.evaluation.effects import TOTAL, Live
from dicewright.evaluation.odds.states import States, Valuation, states_of
from dicewright.evaluation.odds.transition import Planner, Transition, values_at, work_of
from dicewright.evaluation.run import Frame
from dicewright.language.dice.pacing import ticking
from dicewright.language.operations import argument_cost

_BOX_WORK = 15


class PlainTransition(Transition):
    """Rolls nothing, so its closure says all."""

    def __init__(self, planner: Planner, node: tree.Node, live: Live) -> None:
        super().__init__(planner, node, live)
        self.closure, self.work = closures.compile_node(node), work_of(node)
        demands = (live[location] for location in self.outputs)
        self.partly_read = [(place, fields) for place, fields in enumerate(demands) if fields is not None]

    def solve(self, values: Valuation) -> States:
        if self.work:
            self.context.budget.spend(self.work)
        self.evaluate(self.closure, frame := self.frame(values, self.inputs))
        after = values_at(frame, self.outputs)
        for place, demand in self.partly_read:  # values that differ only in what nothing reads are one state
            if type(value := after[place]) is Record:
                after[place] = value.keeping(demand)
            elif (
                type(value) is tuple and demand == TOTAL and not self.context.keeps_hands and are_small_integers(value)
            ):
                after[place] = (sum(cast("tuple[int, ...]", value)),)
        return states_of(({self.context.boxes.pack(after): 1}, 1, NO_CAVEATS))


class DiceTransition(Transition):
    def __init__(self, planner: Planner, step: tree.Assign, dice: tree.Dice, live: Live) -> None:
        super().__init__(planner, step, live)
        is_hand = (dice.source, dice.asked) == ("numbers", "faces")
        self.is_only_added = is_hand and live.get(step.slot) == TOTAL and not self.context.keeps_hands
        self.dice, self.args = replace(dice, asked="sum") if self.is_only_added else dice, closures.compile_args(dice)

    def arguments(self, frame: Frame) -> list[Value]:
        values = [arg(frame) for arg in self.args]
        frame.run.spend(argument_cost("deep", values) * (1 + len(self.dice.modifiers)))
        return values

    def solve(self, values: Valuation) -> States:
        arguments = self.evaluate(self.arguments, self.frame(values, self.inputs))
        try:
            outcomes = self.outcomes(arguments)
        except Fault as fault:
            raise fault.at(self.dice.span) from None
        if self.is_only_added:  # a list of just the total stands for every hand that comes to it
            totals, pack = ticking(outcomes.weights.items(), self.context.budget.tick), self.context.boxes.pack
            self.context.budget.spend(_BOX_WORK * len(outcomes.weights))
            return outcomes._replace(weights={pack([cast(Items, total)]): weight for total, weight in totals})
        return outcomes if self.outputs else outcomes._replace(weights={(): sum(outcomes.weights.values())})

    def outcomes(self, arguments: list[Value]) -> States:
        if self.dice.source == "numbers":
            return self.context.term(*fill_term(self.dice, arguments))
        if numbers := as_number_dice(self.dice, arguments):
            return self.context.term(*fill_term(numbers, arguments[:2]))
        if not self.outputs and self.dice.asked != "sum":  # nothing reads it, so one hand stands for all
            return self.context.picks(*fill_items(replace(self.dice, modifiers=(), asked=()), arguments[:2]))
        term, query = fill_items(self.dice, arguments)
        return self.context.picks(term if self.dice.fields is None else term.keeping(self.dice.fields), query)


class BlockTransition(Transition):
    """Several steps, or one that branches or calls."""

    def __init__(self, planner: Planner, node: tree.Node, live: Live) -> None:
        super().__init__(planner, node, live)
        self.transformer = planner.transformer(node, self.inputs, live)

    def solve(self, values: Valuation) -> States:
        return self.transformer(states_of(({values: 1}, 1, NO_CAVEATS)))
