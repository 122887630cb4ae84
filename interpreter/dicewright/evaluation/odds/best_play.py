"""The odds under the play that makes the mean of a score greatest.

If play can reach ever more positions, only the nearest are explored, and to pass beyond them is the worst result. Their
number is doubled until that makes no difference, and until the best play all but surely stays well inside them.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from dicewright.checking.routine import Routine
from dicewright.checking.state import State, cast_of
from dicewright.core.budget import Budget
from dicewright.core.catalogue import loops as faults
from dicewright.core.caveats import TOLERANCE
from dicewright.core.collector import without_collector
from dicewright.core.graphs import ways_to
from dicewright.core.pmf import Pmf
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.values import Number, Value
from dicewright.evaluation.answers import Answer, Decision
from dicewright.evaluation.effects import EffectAnalysis, Location, cells_written, location_of
from dicewright.evaluation.odds.absorption import LONGEST_SEARCH, Absorption, rescaled
from dicewright.evaluation.odds.context import Context
from dicewright.evaluation.odds.points import Fork
from dicewright.evaluation.odds.policies import Policy
from dicewright.evaluation.odds.positions import Positions
from dicewright.evaluation.odds.questions import with_example
from dicewright.evaluation.odds.solver import Solver
from dicewright.evaluation.odds.states import unbox
from dicewright.evaluation.odds.trails import Failure
from dicewright.evaluation.outcomes import merged
from dicewright.evaluation.run import NeedsSpares

Score = Callable[[Value], Number]
_FIRST_SIZE = 4_000  # positions


def play_best(
    routine: Routine,
    arguments: Sequence[Value],
    state: State,
    score: Score,
    depth: int | None,
    budget: Budget,
    cell_names: dict[Location, str],
    tolerance: Fraction,
) -> Answer:
    varying = cells_written(routine, EffectAnalysis(cast_of(state)))
    context = Context(state, varying, depth, tracing=False)
    context.budget, context.tolerance, context.keeps_hands = budget, tolerance, True
    try:
        with without_collector():
            while True:
                try:
                    return _Deepening(Positions(context, routine, arguments), routine, score, cell_names).answer()
                except NeedsSpares as needed:
                    context.add_spares(needed)
                    cell_names = {
                        location_of(cell): name for cell, name in needed.layout.cell_names(context.state).items()
                    }
    except Failure as failure:
        fault = failure.fault
    except Fault as refusal:
        if refusal.code in ("too-large", "limit"):
            raise refusal.with_traceback(None) from None  # its frames would keep every position alive
        fault = refusal
    finally:
        context.forget()
    if fault.span is None:  # the score was at fault, and no roll
        raise fault
    tracer = Solver(state, varying, depth, tracing=True)
    tracer.context.tries_every_option = True
    raise with_example(fault, tracer, routine, arguments, budget)


class _Deepening:
    def __init__(self, positions: Positions, routine: Routine, score: Score, cell_names: dict[Location, str]) -> None:
        self.positions, self.span, self.score, self.cell_names = positions, routine.span, score, cell_names
        self.budget = positions.context.budget

    def answer(self) -> Answer:
        positions, size, earlier = self.positions, _FIRST_SIZE, None
        while True:
            try:
                positions.explore(size)
            except Failure as failure:
                if earlier is not None and failure.fault.code == "limit":
                    raise faults.no_best_play(self.first_loop(range(size // 2))) from None
                raise
            moves = self.ways_out()
            if positions.is_closed:
                return self.outcome(self.best_policy(moves), size)[0]
            if positions.results:
                policy = self.best_policy(moves)
                answer, lost = self.outcome(policy, size // 2)
                mean = policy.worth[0]
                has_settled = earlier is not None and abs(mean - earlier) < TOLERANCE * (1 + abs(mean))
                if has_settled and lost < positions.context.tolerance:
                    return answer
                earlier = mean
            elif size > LONGEST_SEARCH and self.first_loop(range(size)) != self.span:
                raise faults.no_end_in_sight(size, self.first_loop(range(size)))
            size *= 2

    def first_loop(self, numbers: Iterable[int]) -> Span:
        """The place to blame: the first head of a loop among these positions, or else the whole question."""
        points = (self.positions.found[number].point for number in numbers)
        return next((point.loop for point in points if isinstance(point, Fork) and point.loop), self.span)

    def ways_out(self) -> dict[int, int]:
        """A next position on a way to an end or to the frontier, for every position."""
        rows, found = self.positions.rows, self.positions.found
        self.budget.spend(20 * len(found))
        exits = [*self.positions.results, *range(len(rows), len(found))]
        moves = ways_to(exits, {number: row.targets() for number, row in enumerate(rows)})
        if trapped := [number for number in range(len(rows)) if number not in moves]:
            raise faults.stuck_loop(self.first_loop(reversed(trapped)))
        return moves

    def best_policy(self, moves: dict[int, int]) -> Policy:
        positions = self.positions
        worth = {number: Fraction(self.score(result)) for number, result in positions.results.items()}
        worth |= dict.fromkeys(range(len(positions.rows), len(positions.found)), min(worth.values()) - 1)
        return Policy(positions.rows, positions.choices, worth, moves, self.budget)

    def outcome(self, policy: Policy, horizon: int) -> tuple[Answer, Fraction]:
        """With the chance of passing the horizon, from where play is not followed."""
        positions, budget = self.positions, self.budget
        reached, rows = [0], {0: policy.row(0)}
        for number in reached:
            budget.spend(10 * len(rows[number].weights))
            for target in rows[number].targets():
                if target not in rows and target < horizon:
                    rows[target] = policy.row(target)
                    reached.append(target)
        ends = {number: positions.found[number].values for number in reached if number in positions.results}
        ended = Absorption(0, rows, budget).outcomes(ends)
        lost = ended.total - sum(ended.weights.values())
        weights, total, caveats = rescaled(ended, lost, self.first_loop(reached))
        odds = Pmf(
            merged([(unbox(key[-1]), weight) for key, weight in weights.items()], budget.tick), total, caveats.cutoff
        )
        decisions = tuple(
            Decision(choice, positions.known_at(number, self.cell_names), tuple(policy.best_options(number)))
            for number in sorted(reached)
            if (choice := positions.choices.get(number))
        )
        return Answer(odds, caveats, decisions), Fraction(lost, ended.total)
