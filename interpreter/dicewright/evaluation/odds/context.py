"""What all the transitions of one solver share: the game, the budget, and an account of all that is remembered."""

from collections.abc import Callable, Collection, Hashable
from typing import TYPE_CHECKING, Protocol, TypeVar

from dicewright.checking.state import State
from dicewright.core import limits
from dicewright.core.budget import Budget
from dicewright.core.catalogue.loops import not_followed_further
from dicewright.core.catalogue.too_large import too_many_values_held
from dicewright.core.caveats import EXPLOSION, TOLERANCE, Caveats
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.evaluation.effects import Location, cell_at, in_state, location_of
from dicewright.evaluation.odds.states import Boxes, Locations, Packed, States, Valuation, projection
from dicewright.evaluation.odds.trails import Failure, ItemOutcome, TermOutcome, trail_of
from dicewright.evaluation.run import WORK_IN_A_STEP, NeedsSpares, Run
from dicewright.language.dice.odds import solve_term
from dicewright.language.dice.pacing import ticking
from dicewright.language.dice.queries import Query
from dicewright.language.dice.terms import Term

if TYPE_CHECKING:
    from dicewright.language.dice.items import ItemQuery, ItemTerm

_Key = TypeVar("_Key", bound=Hashable)
_Item = TypeVar("_Item")
_KEYS_BETWEEN_PROBES = 509
_MEMO_SIZE = 20  # of an empty memo with its transition, in outcomes
_BITS_IN_AN_OUTCOME = 2_000
_SPARE_WORK = 100  # for each cell of a state that has grown
_ANSWER_WORK = 20  # of making a state of a hand, apart from its items

Branch = tuple[Span, bool]  # an arm, and whether its test holds. Lowering keeps both


class Memo(Protocol):
    def clear(self) -> None: ...


class _PlainRun(Run):
    """For the closures of steps that roll nothing. A long one pays as it goes."""

    quiet = True
    may_add_cells = False
    paid = 0

    def __init__(self, context: "Context") -> None:
        super().__init__()
        self.context = context

    def pause(self) -> None:
        super().pause()
        self.settle()

    def settle(self, extra: int = 0) -> None:
        taken = self.steps_taken
        steps, self.paid = taken - self.paid + extra, taken
        self.context.built += steps
        self.context.budget.spend(WORK_IN_A_STEP * steps)


class Context:
    """Cells of the state that are not `varying` keep their values in `state`, and are no part of any memo's key.

    A `tracing` solver has trails for weights: it finds what can happen and how, but not how often.
    """

    def __init__(self, state: State, varying: Collection[Location], depth: int | None, tracing: bool) -> None:
        self.state, self.varying, self.depth, self.tracing = list(state), varying, depth, tracing
        self.budget = Budget()
        self.run = _PlainRun(self)
        self.excused: Callable[[Fault], bool] = lambda fault: False  # the faults that only end their own outcome
        self.tolerance = TOLERANCE
        self.tries_every_option = False
        self.keeps_hands = tracing  # because someone will see them, even if only their totals are read
        self.has_excused = False
        self.may_speculate = False  # only if no fault is excused (speculation.py)
        self.is_taken: dict[Branch, bool] = {}  # of the branches that routes have come to
        self.descents = 0  # the recursive calls that are being solved
        self.boxes = Boxes(self)
        self.held = 0  # outcomes in the memos
        self.built = 0  # steps of plain closures, which bound the size of all that they have made
        self._terms: dict[tuple[Term, Query], States] = {}
        self._memos: list[Memo] = [self._terms, self.boxes]

    def add_spares(self, needed: NeedsSpares) -> None:
        """All that was planned or remembered is then out of date."""
        before = len(self.state)
        self.state = needed.layout.with_spares(self.state, needed.named)
        self.budget.spend(_SPARE_WORK * len(self.state))
        self.varying = {*self.varying, *map(location_of, range(before, len(self.state)))}
        self.forget()
        self._memos = [self._terms, self.boxes]

    def term(self, term: Term, query: Query) -> States:
        found = self._terms.get((term, query))
        if found is None:
            weights, total, cutoff = solve_term(term, query, self.depth, self.budget)
            if self.tracing:
                answers = ticking(sorted(weights), self.budget.tick)
                weights = {answer: trail_of(TermOutcome(term, query, answer)) for answer in answers}
                total, cutoff = 1, 0
            if query == "faces":
                self.budget.spend(_ANSWER_WORK * len(weights))
            states = ticking(self.boxes.pack(ticking(weights, self.budget.tick)), self.budget.tick)
            found = States(dict(zip(zip(states), weights.values(), strict=True)), total, Caveats.of(EXPLOSION, cutoff))
            self.keep(found)
            self._terms[term, query] = found
        return found

    def picks(self, term: "ItemTerm", query: "ItemQuery") -> States:
        """Its transition remembers it: a list is too long for a second key."""
        from dicewright.language.dice.item_odds import solve_items

        hands, total, _ = solve_items(term, query, self.budget)
        each = _ANSWER_WORK + term.count * (1 if term.is_deck else 3)
        if query == "sum" and term.symbols:
            each += min(term.count, len(term.places)) * (_ANSWER_WORK + 2 * len(term.symbols.shape.keys))
        self.budget.spend(each * len(hands))
        weights: dict[Valuation, int] = {}
        for hand, weight in ticking(hands.items(), self.budget.tick, each):
            answer = term.answer(query, hand)
            weights[self.boxes.pack([answer])] = trail_of(ItemOutcome(term, hand, answer)) if self.tracing else weight
        return States(weights, 1 if self.tracing else total)

    def reshaping(self, before: Locations, after: Locations) -> Callable[[Valuation], Valuation]:
        """From the values at some locations to those at others. One that is new is never read."""
        missing = tuple(location for location in after if location not in before)
        project, filler = projection(before + missing, after), tuple(map(self.resting, missing))
        return (lambda values: project(values + filler)) if missing else project

    def resting(self, location: Location) -> Packed:
        """A value for a location that is never read."""
        return self.boxes.pack([self.state[cell_at(location)]])[0] if in_state(location) else None

    def fail(self, fault: Fault, weight: int = 1) -> States:
        """End the solve, or give no outcome at all if the fault is excused."""
        if fault.code == "too-large":
            raise fault
        if not self.excused(fault):
            raise Failure(fault).after(weight)
        self.has_excused = True
        return States({})

    def cut_short(self, span: Span) -> None:
        """Tell whoever is searching for faults that some outcomes were not followed."""
        self.has_excused = True
        self.excused(not_followed_further(span))

    # ---- Memory

    def register(self, *memos: Memo) -> None:
        self._memos += memos
        self.held += _MEMO_SIZE

    def keep(self, outcomes: States) -> None:
        """Count what is about to be remembered, and forget everything rather than hold too much."""
        self.held += 2 + len(outcomes.weights) * (1 + outcomes.total.bit_length() // _BITS_IN_AN_OUTCOME)
        if self.held + len(self.boxes) > limits.ODDS_STATES:
            self.forget()

    def forget(self) -> None:
        self.held = 0
        for memo in self._memos:
            memo.clear()

    def pay_for_key(self, memo: dict[_Key, _Item]) -> None:
        """Called for each new key of a memo."""
        if not len(memo) % _KEYS_BETWEEN_PROBES:
            self.budget.pay_for_collisions(memo, _KEYS_BETWEEN_PROBES)

    def pay_for_large_box(self, size: int) -> None:
        self.budget.spend(size // 4)
        if self.boxes.large_size + size > limits.ODDS_VALUES:
            self.forget()
            if self.boxes.large_size > limits.ODDS_VALUES // 2:  # the states themselves hold it
                raise too_many_values_held()
