"""Chooses the transition for each lowered step, and which locations the states hold between steps."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple, assert_never

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.state import cast_of
from dicewright.checking.tree import Slot
from dicewright.core.values import Key, Value
from dicewright.evaluation.effects import Bindings, EffectAnalysis, Live, in_state
from dicewright.evaluation.odds import routes, steps, transformers
from dicewright.evaluation.odds.blame import StepSite
from dicewright.evaluation.odds.choices import ChoiceTransition
from dicewright.evaluation.odds.context import Context
from dicewright.evaluation.odds.loops import ForTransition, RepeatTransition
from dicewright.evaluation.odds.lowering import Freedom, Lowered
from dicewright.evaluation.odds.race import RaceTransition
from dicewright.evaluation.odds.regions import Sources
from dicewright.evaluation.odds.rewriting import without_unread_fields
from dicewright.evaluation.odds.states import Locations
from dicewright.evaluation.odds.transition import Transformer, Transition
from dicewright.evaluation.odds.watching import in_turn

_PLANNING_WORK = 200  # for each node of a routine
_Entry = Literal["from outside", "from inside"] | int  # into a circle of calls, or the levels to which it is unrolled


def needed_of_callee(live: Live, target: Slot, result: Slot) -> Live:
    """What a caller reads afterwards, in the callee's own locations: it leaves the caller's `target` in `result`."""
    needed = {location: demand for location, demand in live.items() if in_state(location)}
    return needed | {result: live[target]} if target in live else needed


class Program:
    """The transitions of whole routines, each made when it is first needed."""

    def __init__(self, context: Context, analysis: EffectAnalysis | None = None) -> None:
        self.context = context
        self.analysis = analysis or EffectAnalysis(cast_of(context.state))
        self.sources = Sources()
        self._lowered: dict[Routine, Lowered] = {}
        self._transitions: dict[object, Transition] = {}
        self._copies: dict[tuple[Routine, frozenset[Key]], Routine] = {}

    def pay_for_planning(self, routine: Routine) -> None:
        self.context.budget.spend_once(_PLANNING_WORK * routine.cost // 2)

    def lowered(self, routine: Routine, with_regions: bool = True) -> Lowered:
        if routine not in self._lowered:
            self.pay_for_planning(routine)
            self.context.built += _PLANNING_WORK * routine.cost + routine.span.end - routine.span.start
            freedom: Freedom = "as rolled" if self.context.tracing else "any"
            sources = self.sources if with_regions and freedom == "any" else None
            self._lowered[routine] = Lowered(routine, self.analysis.within(()), freedom, sources)
        return self._lowered[routine]

    def giving_only(self, routine: Routine, read: frozenset[Key]) -> Routine:
        """A copy of a routine that ends by making a record, of which only these fields are read."""
        *first, last = routine.body.steps if isinstance(routine.body, tree.Block) else (routine.body,)
        if routine.circle or not isinstance(last, tree.MakeRecord):
            return routine
        if (routine, read) not in self._copies:
            self.pay_for_planning(routine)
            trimmed = without_unread_fields(tree.Assign(0, last), {0: read})
            self._copies[routine, read] = replace(routine, body=tree.Block((*first, *tree.children(trimmed))))
        return self._copies[routine, read]

    def transition(
        self, routine: Routine, bindings: Bindings, live: Live, target: Slot, entry: _Entry = "from outside"
    ) -> tuple[Transition, Slot]:
        """`live` is what the caller reads afterwards, which has the routine's value at `target` if it reads that."""
        lowered = self.lowered(routine)
        needed = needed_of_callee(live, target, lowered.result)
        return self._transition(routine, bindings, needed, entry), lowered.result

    def _transition(self, routine: Routine, bindings: Bindings, needed: Live, entry: _Entry) -> Transition:
        key = routine, bindings, frozenset(needed.items()), entry
        if key not in self._transitions:
            self.pay_for_planning(routine)
            self._transitions[key] = self._plan(routine, bindings, needed, entry)
        return self._transitions[key]

    def _plan(self, routine: Routine, bindings: Bindings, needed: Live, entry: _Entry) -> Transition:
        lowered = self._lowered[routine]

        def body(onward: _Entry) -> Transition:
            return RoutinePlanner(self, routine, lowered.size, bindings, onward).transition(lowered.body, needed)

        def of_copy(copy: Routine) -> Transition:
            assert self.lowered(copy).result == lowered.result  # only what must finish adds slots before it
            return self._transition(copy, bindings, needed, entry)

        if self._may_be_pruned(routine):
            from dicewright.evaluation.odds.speculation import Speculation

            return Speculation(body("from outside"), lowered.body, of_copy)
        if not routine.circle:
            return body("from outside")
        from dicewright.evaluation.odds.recursion import Descent, Level, Recursion

        if entry == "from inside":
            return Descent(routine, lowered.body, body(entry))
        entered = partial(self._transition, routine, bindings, needed)
        if entry == "from outside":
            return Recursion(routine, lowered.body, entered("from inside"), entered)
        return Level(entered("from inside"), routine, lowered.body, body(entry - 1) if entry else None)

    def _may_be_pruned(self, routine: Routine) -> bool:
        """Not if it may be endless, since where that is cut short could depend on what its states hold."""
        if not (self.context.may_speculate and routine.role == "action" and routine.rolls):
            return False
        return not self.sources.contents(routine.body).must_finish


def _is_idle(step: tree.Node, live: Live) -> bool:
    """It cannot fail, and nothing reads what it gives."""
    return isinstance(step.value if isinstance(step, tree.Assign) and step.slot not in live else step, tree.Leaf)


class _Planned(NamedTuple):
    step: tree.Node
    live_before: Live
    live_after: Live


class RoutinePlanner:
    """For one routine, and one binding of its parameters to characters."""

    def __init__(
        self, program: Program, routine: Routine, size: int, bindings: Bindings, onward: _Entry = "from outside"
    ) -> None:
        """`onward` is how it calls the others of its circle."""
        self.routine, self.circle, self.onward = routine, routine.circle, onward
        self.program, self.context = program, program.context
        self.analysis = program.analysis.within(bindings)
        self.blank: list[Value] = [self.analysis.bound.get(slot) for slot in range(size)]
        self._joined: set[tree.Node] = set()  # blocks of two runs of plain steps, each with a memo of its own

    def locations(self, live: Live) -> Locations:
        self.context.budget.spend(len(live))
        return tuple(sorted(each for each in live if not in_state(each) or each in self.context.varying))

    def callee(self, routine: Routine, bindings: Bindings, live: Live, target: Slot) -> tuple[Transition, Slot]:
        entry = self.onward if routine.name in self.circle else "from outside"
        return self.program.transition(routine, bindings, live, target, entry)

    def fragment(self, routine: Routine, bindings: Bindings, live: Live) -> Transition:
        self.program.lowered(routine, with_regions=False)  # or a region could hand itself over for ever
        return self.program.transition(routine, bindings, live, 0)[0]

    def transition(self, node: tree.Node, live_after: Live) -> Transition:
        effects = self.analysis.of(node)
        live = {location: demand for location, demand in live_after.items() if location in effects.writes}
        if not effects.staged and node not in self._joined:
            return steps.PlainTransition(self, node, live)
        if isinstance(node, tree.Assign) and isinstance(node.value, tree.Dice):
            return steps.DiceTransition(self, node, node.value, live)
        if isinstance(node, tree.Assign) and isinstance(node.value, tree.Choose):
            return ChoiceTransition(self, node, node.value, live)
        if isinstance(node, tree.Assign) and isinstance(node.value, tree.Call):
            return steps.BlockTransition(self, node, live)
        if isinstance(node, tree.Leaf | tree.Strict | tree.Chain | tree.Collect | tree.Statistic | tree.Assign):
            raise AssertionError(f"lowering left chance inside {type(node).__name__}")
        match node:
            case tree.Region():
                return RaceTransition(self, node, live, self.program.sources)
            case tree.For():
                return ForTransition(self, node, live)
            case tree.Repeat(times=None):
                from dicewright.evaluation.odds.endless import EndlessTransition

                return EndlessTransition(self, node, live)
            case tree.Repeat():
                return RepeatTransition(self, node, live)
            case tree.Block() | tree.Select() | tree.Accumulate():
                return steps.BlockTransition(self, node, live)
            case _:
                assert_never(node)

    def route(self, step: tree.Node, live_after: Live, before: Locations, after: Locations) -> routes.Route:
        def branch(body: tree.Node) -> routes.Route:
            return self.route(self._trimmed(body, live_after), live_after, before, after)

        effects = self.analysis.of(step)
        if effects.staged and isinstance(step, tree.Select):
            return routes.branching(self, step, before, branch)
        if effects.staged and isinstance(step, tree.Assign) and isinstance(step.value, tree.Call):
            live = {location: demand for location, demand in live_after.items() if location in effects.writes}
            return routes.calling(self, step, step.value, live, before, after)
        return routes.direct(self.transition(step, live_after), before, after)

    def transformer(self, node: tree.Node, before: Locations, live: Live) -> Transformer:
        written = node.steps if isinstance(node, tree.Block) else (node,)
        if node in self._joined:
            first_run, last_run = written
            between = self.analysis.of(last_run).live_before(live)
            at_start = self.analysis.of(first_run).live_before(between)
            planned = [_Planned(first_run, at_start, between), _Planned(last_run, between, live)]
        else:
            planned = self._opened(self._backwards(written, live))
        first = self.locations(planned[0].live_before if planned else live)
        made = [] if first == before else [transformers.marginalising(before, first, self.context)]
        sites = [StepSite(self.routine, node, before) for _ in made]
        for step, live_before, live_after in planned:
            here, after = self.locations(live_before), self.locations(live_after)
            sites.append(StepSite(self.routine, step, here))
            if isinstance(step, tree.Accumulate):
                operand = self.transition(step.link.operand, {step.result: None})
                made.append(transformers.accumulating(step, operand, here, after))
            elif self.analysis.of(step).staged or self.context.tracing:
                made.append(transformers.through(self.route(step, live_after, here, after), len(after), self.context))
            else:
                made.append(
                    transformers.mapping(routes.direct(self.transition(step, live_after), here, after), len(after))
                )
        return in_turn(list(zip(made, sites, strict=True)), self.context)

    def _opened(self, planned: list[_Planned]) -> list[_Planned]:
        """If the first step that is staged is a block that takes in the whole state, it would only remember again what
        is remembered already. So its own steps take its place."""
        for place, (step, _, live_after) in enumerate(planned):
            if self.analysis.of(step).staged:
                if not isinstance(step, tree.Block) or self._lets_some_pass(step, live_after):
                    break
                inner = self._opened(self._backwards(step.steps, live_after))
                if place:  # the inner steps may read less than the block seemed to
                    planned[place - 1] = planned[place - 1]._replace(live_after=inner[0].live_before)
                return [*planned[:place], *self._joining(inner, planned[place + 1 :])]
        return planned

    def _joining(self, earlier: list[_Planned], later: list[_Planned]) -> list[_Planned]:
        """Two runs of plain steps that meet become one step, so that the states are gone through once for both."""
        if later:
            both = tree.Block((earlier[-1].step, later[0].step))
            if not self.analysis.of(both).staged and self._lets_some_pass(both, later[0].live_after):
                self._joined.add(both)
                return [*earlier[:-1], _Planned(both, earlier[-1].live_before, later[0].live_after), *later[1:]]
        return earlier + later

    def _lets_some_pass(self, step: tree.Node, live_after: Live) -> bool:
        effects = self.analysis.of(step)
        return bool(self.locations(dict.fromkeys(live_after.keys() - effects.reads.keys() - effects.writes)))

    def _trimmed(self, step: tree.Node, live: Live) -> tree.Node:
        """Without the fields of a record that are not read, even if a rule that rolls nothing makes it."""
        if not isinstance(step, tree.Assign) or not isinstance(step.value, tree.Call):
            return without_unread_fields(step, live)
        if (read := live.get(step.slot, frozenset())) is None or self.analysis.of(step).staged:
            return step
        routine = self.program.giving_only(step.value.routine, read)
        return step if routine is step.value.routine else replace(step, value=replace(step.value, routine=routine))

    def _backwards(self, written: tuple[tree.Node, ...], live: Live) -> list[_Planned]:
        """Liveness analysis, from the last step to the first. Each run of steps that roll nothing becomes one."""
        planned = []
        for staged, run in groupby(reversed(written), lambda step: self.analysis.of(step).staged):
            after_run, plain = live, []
            for each in run:
                self.context.budget.spend(len(live))
                if _is_idle(each, live):
                    continue
                step, after = self._trimmed(each, live), live
                live = self.analysis.of(step).live_before(after)
                if staged:
                    planned.append(_Planned(step, live, after))
                else:
                    plain.append(step)
            if plain:
                planned.append(_Planned(tree.Block(tuple(reversed(plain))), live, after_run))
        return planned[::-1]
