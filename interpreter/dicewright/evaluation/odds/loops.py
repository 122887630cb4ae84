"""The transitions of `for` and `repeat`."""

from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from dicewright.checking import tree
from dicewright.core.catalogue.too_large import TooLarge
from dicewright.core.caveats import NO_CAVEATS, Cause, Caveats
from dicewright.core.problems import Fault
from dicewright.core.values import Items
from dicewright.evaluation import closures
from dicewright.evaluation.effects import Live
from dicewright.evaluation.odds.absorption import EDGES_IN_AN_OUTCOME, MatrixRow
from dicewright.evaluation.odds.blame import StepSite
from dicewright.evaluation.odds.states import Packed, States, Valuation, projection, states_of
from dicewright.evaluation.odds.trails import Failure
from dicewright.evaluation.odds.transformers import common_denominator, marginalising
from dicewright.evaluation.odds.transition import MISS_WORK, Planner, Transformer, Transition, in_lowest_terms
from dicewright.evaluation.odds.watching import ChainWatch, pass_by_pass
from dicewright.evaluation.run import Frame
from dicewright.language.dice.pacing import filling, ticking

if TYPE_CHECKING:
    from dicewright.evaluation.odds.lumping import Lumping

_LUMPED_STATES, _LUMPED_PASSES = 100, 6  # lumping pays if so many states come round again, with so many passes left
_BATCH = 5_000  # edges between two looks at the clock
_EDGES_BETWEEN_LOOKS = 100  # at the memory
_ENDS = MatrixRow([], ends=True)


class ForTransition(Transition):
    """Takes the whole distribution through each pass, so that a sum over the passes is a run of convolutions."""

    def __init__(self, planner: Planner, node: tree.For, live: Live) -> None:
        super().__init__(planner, node, live)
        self.loop, self.source = node, closures.compile_items(node)
        carried = planner.analysis.of(replace(node, source=tree.NONE)).live_before(live)
        locations = planner.locations(carried)
        self.start = projection(self.inputs, locations)
        self.one_pass = planner.transformer(node.body, (*locations, node.slot), carried)
        self.finish = marginalising(locations, self.outputs, self.context)
        self.site = StepSite(planner.routine, node, locations)

    def items(self, frame: Frame) -> Items:
        items = self.source(frame)
        try:
            frame.run.spend(len(items) * self.loop.cost)
        except Fault as fault:
            raise fault.at(self.loop.span) from None
        return items

    def solve(self, values: Valuation) -> States:
        items = self.context.boxes.pack(self.evaluate(self.items, self.frame(values, self.inputs)))
        passes: list[Transformer] = [partial(self.pass_with, item) for item in items]
        return self.finish(pass_by_pass(States({self.start(values): 1}), passes, self.site, self.context))

    def pass_with(self, item: Packed, states: States) -> States:
        self.context.budget.spend(MISS_WORK + 10 * len(states.weights))
        each = ticking(states.weights.items(), self.context.budget.tick)
        return self.one_pass(states._replace(weights={(*state, item): weight for state, weight in each}))


class MarkovChain:
    """A Markov chain, as far as it has been explored: its states by number, and the rows of its transition matrix."""

    def __init__(self) -> None:
        self.numbers: dict[Valuation, int] = {}
        self.states: list[Valuation] = []
        self.rows: dict[int, MatrixRow] = {}
        self.edges = 0
        self.lumped: tuple[Lumping, MarkovChain] | None = None  # of some states, with all that they can ever reach

    def number(self, state: Valuation) -> int:
        found = self.numbers.setdefault(state, len(self.states))
        if found == len(self.states):
            self.states.append(state)
        return found

    def size(self) -> int:
        return len(self.states) + self.edges // EDGES_IN_AN_OUTCOME


class LoopTransition(Transition):
    """Solves one pass from each state that it meets, once."""

    def __init__(self, planner: Planner, node: tree.Repeat, live: Live) -> None:
        super().__init__(planner, node, live)
        carried = planner.analysis.of(replace(node, times=None)).live_before(live)
        self.locations = locations = planner.locations(carried)
        self.start, self.finish = projection(self.inputs, locations), projection(locations, self.outputs)
        self.until = self.reader(closures.compile_test(node.until, node.span), [node.until], locations)
        self.one_pass = planner.transformer(node.body, locations, carried)
        self.chain = MarkovChain()
        self.site = StepSite(planner.routine, node, locations)
        self.watch: ChainWatch | None = None  # of the solve that is under way
        self.context.register(self)

    def solve(self, values: Valuation) -> States:
        chain, outer = self.chain, self.watch
        self.watch = watch = ChainWatch(self, chain, chain.number(self.start(values)))
        try:
            return self.follow(values, watch)
        except TooLarge as refusal:
            raise self.site.note(refusal, chain.states) from None
        finally:
            self.watch = outer

    def follow(self, values: Valuation, watch: ChainWatch) -> States:
        raise NotImplementedError

    def clear(self) -> None:
        self.chain = MarkovChain()  # a solve that is under way keeps the old one

    def rows_of(
        self, chain: MarkovChain, active: dict[int, int], ended: dict[Valuation, int]
    ) -> list[tuple[int, MatrixRow]]:
        """The weight and row of each state that goes on. The others are added to `ended`."""
        going = []
        for number, weight in ticking(active.items(), self.context.budget.tick):
            try:
                row = chain.rows.get(number) or self.explore(chain, number)
            except Failure as failure:
                raise failure.after(weight) from None
            if row.ends:
                self.end(chain.states[number], weight, ended)
            else:
                going.append((weight, row))
        return going

    def after_pass(self, state: Valuation) -> States | None:
        """None if the loop ends at this state."""
        budget = self.context.budget
        budget.spend(MISS_WORK)
        try:
            if self.until(state):
                return None
            return in_lowest_terms(self.one_pass(states_of(({state: 1}, 1, NO_CAVEATS))), budget)
        except Fault as fault:
            return self.context.fail(fault)

    def explore(self, chain: MarkovChain, number: int) -> MatrixRow:
        if self.watch and chain.edges >= self.watch.next_survey:
            self.watch.survey()
        budget, after = self.context.budget, self.after_pass(chain.states[number])
        if after is None:
            row = _ENDS
        else:
            outcomes, total, caveats = after
            numbers, states, targets = chain.numbers, chain.states, []
            chain.edges += len(outcomes)
            if chain.edges % _EDGES_BETWEEN_LOOKS < len(outcomes):
                budget.hold(len(states) + chain.size())
            fresh = len(states)
            for target, weight in filling(numbers, outcomes.items(), budget):
                if (found := numbers.setdefault(target, fresh)) == fresh:
                    states.append(target)
                    fresh += 1
                targets.append((found, weight))
            row = MatrixRow(targets, total, caveats)
            self.context.pay_for_key(numbers)
        chain.rows[number] = row
        return row

    def next_pass(self, going: list[tuple[int, MatrixRow]], scale: int) -> dict[int, int]:
        active: dict[int, int] = {}
        get, until_pause = active.get, _BATCH
        for weight, (targets, row_total, _, _) in going:
            if row_total != scale:
                weight *= scale // row_total
            for target, chance in targets:
                active[target] = get(target, 0) + weight * chance
            if (until_pause := until_pause - len(targets)) < 0:
                until_pause = _BATCH
                self.context.budget.tick()
        return active

    def end(self, state: Valuation, weight: int, ended: dict[Valuation, int]) -> None:
        key = self.finish(state)
        ended[key] = ended.get(key, 0) + weight


class Passes:
    """The distribution after some passes from one start: the powers of a sparse matrix."""

    def __init__(self, loop: LoopTransition, chain: MarkovChain, start: int) -> None:
        self.loop, self.chain = loop, chain
        self.active = {start: 1}
        self.ended: dict[Valuation, int] = {}
        self.total, self.caveats = 1, NO_CAVEATS

    def advance(self) -> None:
        budget, ended = self.loop.context.budget, self.ended
        going = self.loop.rows_of(self.chain, self.active, ended)
        budget.spend(MISS_WORK + len(ended))
        scale, more_caveats = common_denominator(self.total, going, budget)
        budget.spend(len(ended) * self.total.bit_length() * (30 + scale.bit_length()) // 100_000)
        self.active = self.loop.next_pass(going, scale)
        self.total, self.caveats = self.total * scale, self.caveats + more_caveats
        budget.hold(len(self.active) + len(ended), self.total.bit_length())
        for state in ended:
            ended[state] *= scale

    def go_on_in(self, classes: "Lumping", lumped: MarkovChain) -> None:
        self.chain, self.active = lumped, classes.merged(self.active.items())


class RepeatTransition(LoopTransition):
    def __init__(self, planner: Planner, node: tree.Repeat, live: Live) -> None:
        super().__init__(planner, node, live)
        self.times = closures.compile_times(node)
        self.cap = Cause("repeat", node.span) if node.is_cap and not self.context.tracing else None

    def follow(self, values: Valuation, watch: ChainWatch) -> States:
        chain, size_before = self.chain, self.chain.size()
        passes = Passes(self, chain, chain.number(self.start(values)))
        for left in reversed(range(self.evaluate(self.times, self.frame(values, self.inputs)))):
            watch.before_pass(passes, left + 1)
            passes.advance()
            if not passes.active:
                break
            if passes.chain is not chain:
                continue
            if chain.lumped and passes.active.keys() <= chain.lumped[0].standing_for.keys():
                passes.go_on_in(*chain.lumped)
            elif left >= _LUMPED_PASSES and self.goes_over_old_ground(passes):
                self.lump(passes, left)
        unfinished = 0
        for number, weight in filling(passes.ended, passes.active.items(), self.context.budget):
            self.end(chain.states[number], weight, passes.ended)
            if self.cap and not self.is_over(chain.states[number]):
                unfinished += weight
        self.context.held += chain.size() - size_before
        capped = Caveats.of(self.cap, Fraction(unfinished, passes.total)) if self.cap else NO_CAVEATS
        return States(passes.ended, passes.total, passes.caveats + capped)

    def goes_over_old_ground(self, passes: Passes) -> bool:
        return not self.context.tracing and len(passes.active.keys() & passes.chain.rows) >= _LUMPED_STATES

    def lump(self, passes: Passes, left: int) -> None:
        """Explores all that the passes that are left can reach, and lets them go on with one state of each class."""
        from dicewright.evaluation.odds.lumping import Lumping

        chain, budget = passes.chain, self.context.budget
        rows: dict[int, MatrixRow] = {}
        labels: dict[int, Hashable] = {}
        layer, seen = list(passes.active), set(passes.active)
        for _ in range(left):
            if not layer:
                break
            budget.spend(MISS_WORK + 10 * len(layer))
            next_layer = []
            for number in ticking(layer, budget.tick):
                row = chain.rows.get(number) or self.explore(chain, number)
                if row.ends:
                    labels[number] = "ended", self.finish(chain.states[number])
                    continue
                rows[number], labels[number] = row, self.finish(chain.states[number])  # the passes may run out here
                for target, _ in row.weights:
                    if target not in seen:
                        seen.add(target)
                        next_layer.append(target)
            layer = next_layer
        for number in ticking(layer, budget.tick):  # only the last pass arrives at these
            state = chain.states[number]
            labels[number] = self.cap and self.is_over(state), self.finish(state)
        classes, lumped = Lumping(rows, labels, budget), MarkovChain()
        lumped.states = chain.states
        for number in ticking(chain.rows.keys() & classes.standing_for.values(), budget.tick):
            row = chain.rows[number]
            lumped.rows[number] = MatrixRow(list(classes.merged(row.weights).items()), *row[1:])
        if not layer:
            chain.lumped = classes, lumped
        passes.go_on_in(classes, lumped)

    def is_over(self, state: Valuation) -> bool:
        """A roll does not test `until` after its last pass, so a fault here is none of its own."""
        try:
            return bool(self.until(state))
        except Fault as fault:
            if fault.code == "too-large":
                raise
            return False
