"""Says where the outcomes of a refused question multiply, and in which names."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from dicewright.checking import tree
from dicewright.checking.routine import Routine, walk_with_callees
from dicewright.checking.tree import Slot
from dicewright.core.catalogue.too_large import Crowd, Sort, TooLarge, Varying
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.evaluation.effects import cell_at, in_state
from dicewright.evaluation.odds.states import Locations, Packed, Valuation, unbox

_SAMPLE = 3_000  # states


class StepSite(NamedTuple):
    """A lowered step of a routine, and the locations of the states that come to it."""

    routine: Routine
    step: tree.Node
    locations: Locations

    def note(self, refusal: TooLarge, states: Collection[Valuation], outcomes: int = 0) -> TooLarge:
        """Called by each step that a refusal passes, from the innermost. `states` may be a sample of the `outcomes`."""
        outcomes, earlier = outcomes or len(states), refusal.crowd
        if earlier and (refusal.is_local or earlier.outcomes >= outcomes):
            return refusal
        rule = None if self.routine.role == "script" else self.routine.name
        if refusal.is_local and refusal.span and not earlier:
            refusal.crowd = Crowd(refusal.span, None, "dice")
        elif span := next(_spans(self.step), None):
            names = _names(self.routine)
            crowd = Crowd(span, rule, "other", outcomes, self._varying(states, names))
            refusal.crowd = self._of_loop(crowd, names)
        return refusal

    def _of_loop(self, crowd: Crowd, names: dict[Slot, str]) -> Crowd:
        if not isinstance(self.step, tree.For | tree.Repeat):
            return crowd
        bound = self.step.source if isinstance(self.step, tree.For) else self.step.times
        if bound is None:
            return crowd._replace(step="endless loop")
        read = [names.get(part.slot) for part in tree.walk(bound) if isinstance(part, tree.Local)]
        is_counted = isinstance(self.step, tree.Repeat) or not isinstance(bound, tree.Local)
        parameters = [name for name in read if name in self.routine.params and is_counted and crowd.rule]
        return crowd._replace(step="loop", parameter=parameters[0] if len(parameters) == 1 else None)

    def _varying(self, states: Collection[Valuation], names: dict[Slot, str]) -> tuple[Varying, ...]:
        """Those with the most values come first."""
        sample = islice(states, 0, None, 1 + len(states) // _SAMPLE)
        found = [
            Varying(cell_at(location) if in_state(location) else names.get(location), len(values), _sort_of(values))
            for location, values in zip(self.locations, map(set, zip(*sample, strict=True)), strict=False)
            if len(values) > 1
        ]
        return tuple(sorted(found, key=lambda each: -each.values))


def crowd_of(refusal: TooLarge, script: Routine) -> Crowd:
    """Where no step has claimed the refusal, it stands at its dice, or else at the whole question."""
    if refusal.crowd and refusal.crowd.step != "dice":
        return refusal.crowd
    called = [part.routine for part in walk_with_callees(script.body) if isinstance(part, tree.Call)]
    for routine in dict.fromkeys([script, *called]):
        if any(isinstance(part, tree.Dice) and part.span == refusal.span for part in tree.walk(routine.body)):
            return Crowd(refusal.span or script.span, None if routine is script else routine.name, "dice")
    return Crowd(refusal.span or script.span, None, "other")


def _spans(step: tree.Node) -> Iterator[Span]:
    """Its own first, and then those of its parts."""
    if isinstance(step, tree.Accumulate):
        yield step.link.span
    elif isinstance(step, tree.Select):
        yield from (arm.span for arm in step.arms)
    elif isinstance(step, tree.Chain):
        yield from (link.span for link in step.links)
    elif isinstance(span := getattr(step, "span", None), Span):
        yield span
    parts = list(tree.children(step))
    for part in reversed(parts) if isinstance(step, tree.Block) else parts:  # a block's last step is what was written
        yield from _spans(part)


def _names(routine: Routine) -> dict[Slot, str]:
    names = dict(enumerate(routine.params))
    for part in tree.walk(routine.body):
        if isinstance(part, tree.Local | tree.Assign) and part.reference:
            names[part.slot] = part.reference.symbol.name
    return names


def _sort_of(values: set[Packed]) -> Sort:
    types = {type(unbox(value)) for value in values}
    return "list" if tuple in types else "text" if Text in types else "fraction" if Fraction in types else "other"
