"""The closure of `mean` and `chance`, which solve their argument in the middle of a roll or of another solve."""

from fractions import Fraction

from dicewright.checking import tree
from dicewright.checking.routine import Routine, walk_with_callees
from dicewright.checking.state import cast_of
from dicewright.core.budget import Budget
from dicewright.core.catalogue import choices as faults
from dicewright.core.catalogue.limits import nested_too_deeply
from dicewright.core.catalogue.loops import statistic_cut_short
from dicewright.core.catalogue.too_large import TooLarge, statistic_too_large
from dicewright.core.caveats import EXPLOSION
from dicewright.core.problems import Fault
from dicewright.core.sizes import size_of
from dicewright.core.values import Number, Truth, Value, exact, is_number
from dicewright.evaluation.effects import EffectAnalysis, in_state
from dicewright.evaluation.odds.solver import Solver
from dicewright.evaluation.odds.trails import Failure
from dicewright.evaluation.odds.transition import values_at
from dicewright.evaluation.run import WORK_IN_A_STEP, Closure, Frame, Run
from dicewright.language import types
from dicewright.language.dice.pacing import ticking
from dicewright.language.operands import as_number, found

_REMEMBERED = 10_000  # answers of one run
_DEEPEST = 40  # solves inside each other


class Statistics:
    """What one run remembers, and shares with the solves inside it."""

    def __init__(self) -> None:
        self.subjects: dict[tree.Statistic, _Subject] = {}
        self.answers: dict[tuple[Value | tree.Statistic, ...], Number] = {}
        self.cut_short: dict[tree.Statistic, bool] = {}  # those that were, and whether by an explosion
        self.depth = 0


class _Subject:
    """The argument, as a routine whose parameters are all the locals around it."""

    def __init__(self, node: tree.Statistic, frame: Frame) -> None:
        effects = EffectAnalysis(cast_of(frame.state)).of(node.subject)
        self.node, self.reads = node, tuple(effects.reads)
        self.varying = frozenset(filter(in_state, (*effects.reads, *effects.writes)))
        params = dict.fromkeys(map(str, range(len(frame))), types.Field(types.ANYTHING, node.span))
        cost = sum(1 for _ in tree.walk(node.subject))
        self.routine = Routine(node.asked, "script", params, node.span, None, node.subject, size=len(frame))
        self.routine.cost, self.routine.rebound = cost, set(range(len(frame)))

    def solve(self, frame: Frame, shared: Statistics) -> Number:
        run, solver = frame.run, Solver(frame.state, self.varying)
        solver.context.run.statistics = shared
        solver.context.budget = budget = Budget(WORK_IN_A_STEP * (run.most_steps - run.steps))
        try:
            odds, caveats, *_ = solver.solve(self.routine, frame)
        except Failure as failure:
            raise failure.fault from None
        except TooLarge:
            raise statistic_too_large(self.node.asked, self.node.span) from None
        finally:
            solver.context.forget()
        run.spend((budget.spent + len(frame.state)) // WORK_IN_A_STEP)
        if odds.cutoff:
            shared.cut_short[self.node] = any(cause == EXPLOSION for cause, _ in caveats)
        each = ticking(odds.weights.items(), budget.tick)
        return exact(Fraction(sum(self.worth(value) * weight for value, weight in each), odds.total))

    def worth(self, value: Value) -> Number:
        if self.node.asked == "chance" and type(value) is not Truth:
            raise faults.no_chance_of(found(value).description)
        if not is_number(value) and type(value) is not Truth:
            raise faults.no_mean_of(found(value).description)
        return as_number(value)


def _statistics_of(run: Run) -> Statistics:
    if not isinstance(run.statistics, Statistics):
        run.statistics = Statistics()
    if len(run.statistics.answers) > _REMEMBERED:
        run.statistics.answers.clear()
    return run.statistics


def warnings_of(run: Run, routine: Routine) -> tuple[Fault, ...]:
    """For the statistics that the routine uses unrounded, of those that the run has cut short."""
    cut_short = _statistics_of(run).cut_short
    by_span = {node.span: by_explosion for node, by_explosion in cut_short.items()}  # the solver's nodes are copies
    nodes = list(walk_with_callees(routine.body)) if by_span else []
    rounded = {node.args[0] for node in nodes if isinstance(node, tree.Apply) and node.operation == "round"}
    used = (node for node in nodes if isinstance(node, tree.Statistic) and node not in rounded)
    found = {node.span: node.asked for node in used if node.span in by_span}
    return tuple(statistic_cut_short(asked, by_span[span], span) for span, asked in found.items())


def compile_statistic(node: tree.Statistic) -> Closure:
    def statistic(frame: Frame) -> Value:
        shared = _statistics_of(frame.run)
        shared.depth += 1
        try:
            if shared.depth > _DEEPEST:
                raise nested_too_deeply()
            if node not in shared.subjects:
                shared.subjects[node] = _Subject(node, frame)
            subject = shared.subjects[node]
            inputs = tuple(values_at(frame, subject.reads))
            frame.run.spend(size_of(inputs))
            if (key := (node, *inputs)) not in shared.answers:
                shared.answers[key] = subject.solve(frame, shared)
            return shared.answers[key]
        except Fault as fault:
            raise fault.at(node.span) from None
        finally:
            shared.depth -= 1

    return statistic
