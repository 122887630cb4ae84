"""An expression that is parsed and checked once, to roll and solve often."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from dicewright.api.boundary import to_value
from dicewright.api.calls import Timeout, api_call, error_for, mapping, whole_number
from dicewright.api.dice_sources import GivenFaces, run_for
from dicewright.api.methods import Aim, Method, Progress, checked_method
from dicewright.api.prompts import Choose
from dicewright.api.rolls import Roll
from dicewright.checking.routine import Routine
from dicewright.core import limits
from dicewright.core.advice import Replay
from dicewright.core.budget import Budget
from dicewright.core.catalogue import api as faults
from dicewright.core.deadline import seconds_left
from dicewright.core.problems import Fault, Problem, problems_of
from dicewright.core.spans import Source, Span
from dicewright.core.values import Value
from dicewright.evaluation.closures import body_of
from dicewright.evaluation.run import Frame, Run, new_seed
from dicewright.evaluation.scripts import prepare
from dicewright.evaluation.world import World
from dicewright.syntax.parser import Passage

if TYPE_CHECKING:
    from dicewright.api.choosers import Chooser
    from dicewright.api.distributions import Distribution
    from dicewright.evaluation.answers import Answer
    from dicewright.evaluation.series import Series

Bind = Mapping[str, Any] | None

_SHALLOW = 50  # a script of so few nodes, with no calls, cannot run out of Python's usual stack


class _Conditioned(NamedTuple):
    """A script that was checked together with the condition of `when`, if there is one."""

    script: Routine
    warnings: Sequence[Problem]
    condition: Span | None


class Expression:
    """Parsed and checked once, to roll often. `names` are those that `bind` must give values to."""

    def __init__(self, text: str, world: World, script: Routine, warnings: Sequence[Problem]) -> None:
        self.text, self.names, self.warnings = text, tuple(script.params), warnings
        self._world, self._script, self._body = world, script, body_of(script)
        self._blank = [None] * script.size
        self._is_shallow = script.depth == 1 and script.cost <= _SHALLOW and not self.names
        self._is_narrated = script.depth > 1 and (
            script.changes_game or bool(script.callees() & world.rules.captioning)
        )
        self._unconditioned = _Conditioned(script, warnings, None)
        self._latest_conditioned: _Conditioned | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return Expression, (self.text, self._world, self._script, self.warnings)

    def roll(
        self,
        *,
        seed: int | None = None,
        dice: GivenFaces = None,
        choose: Choose = None,
        bind: Bind = None,
        explain: bool = False,
        timeout: Timeout = None,
    ) -> Roll:
        is_plain = seed is None and dice is None and choose is None and bind is None and timeout is None
        if self._is_shallow and is_plain and not explain:
            try:  # setting up a call would take longer than the roll
                return self._roll(Run(), (), None)[0]
            except Fault as fault:
                raise error_for(fault) from None
        with api_call(timeout):
            roll, _ = self._roll_once(seed, dice, choose, bind, explain)
        return roll

    def _roll_once(
        self, seed: int | None, dice: GivenFaces, choose: Choose, bind: Bind, explain: bool
    ) -> tuple[Roll, Frame]:
        run = Run() if seed is None and dice is None else run_for(seed, dice)
        run.explain = explain
        chooser = self._chooser(choose, run)
        rolled = self._roll(run, self._arguments(bind), seed if dice is None else None)
        if chooser:
            chooser.finish()
        run.finish()
        return rolled

    def _chooser(self, choose: Choose, run: Run) -> "Chooser | None":
        if choose is None or (callable(choose) and not self._script.chooses):
            return None
        from dicewright.api.choosers import Chooser

        run.chooser = chooser = Chooser(choose, run)
        return chooser

    def _roll(self, run: Run, arguments: Sequence[Value], seed: int | None) -> tuple[Roll, Frame]:
        frame = Frame(self._blank)
        if arguments:
            frame[: len(arguments)] = arguments
        if self._is_narrated or run.narrator:
            from dicewright.evaluation.narration import Narrator

            run.narrator = Narrator()
        frame.run = run
        frame.state = state = list(self._world.state)
        roll = Roll(self._body(frame), run.events, seed, self._world, state, self.warnings)
        roll.explained = run.explain
        if self._script.last_step != "value":
            roll._is_told = _is_told(self._script, roll, run)
        if self._script.chooses or run.statistics:
            roll.warnings = [*self.warnings, *_warnings_of_roll(self._script, run)]
        return roll, frame

    def rolls(
        self,
        times: int,
        *,
        seed: int | None = None,
        dice: GivenFaces = None,
        choose: Choose = None,
        bind: Bind = None,
        explain: bool = False,
        timeout: Timeout = None,
    ) -> Iterator[Roll]:
        """Each roll starts from the same state. `seed` repeats the whole series, and `dice` are shared out in turn,
        as are the answers of `choose`.

        `timeout` is for all the rolls, without the time that the caller takes between them.
        """
        from dicewright.evaluation.series import Series

        with api_call(timeout):
            seed = new_seed() if seed is None else seed
            run, arguments = run_for(seed, dice), self._arguments(bind)
            run.explain = explain
            chooser = self._chooser(choose, run)
            times = whole_number("the number of rolls", times, 1, limits.REPEATS)
            series = Series(self._script, self._world.state, times, sampling=False)
        for _ in range(times):
            with api_call(timeout):  # it ends before each yield, so that it does not bind the caller's own code
                run.restart()
                roll, _ = self._roll(run, arguments, seed if dice is None else None)
                series.count_kept(run, roll._value)
                timeout = timeout and max(0.0, seconds_left())
            yield roll
        with api_call():
            if chooser:
                chooser.finish()
            run.finish()

    def odds(
        self,
        *,
        bind: Bind = None,
        when: str | None = None,
        best: Aim = None,
        depth: int | None = None,
        samples: int | None = None,
        within: float | None = None,
        seed: int | None = None,
        progress: Progress = None,
        timeout: Timeout = None,
    ) -> "Distribution":
        """Exact, unless `samples` asks for an estimate. `progress` is called often, with a number from 0 to 1."""
        with api_call(timeout):
            given = self._given(bind)
            method = checked_method(depth, samples, seed, progress, when, best, within)
            result = self._odds_in_time(given, method)
        return result

    def _odds_in_time(self, given: dict[str, Value], method: Method) -> "Distribution":
        budget = Budget(progress=method.progress)
        if method.end is None:
            return self._odds(self._world, given, method, budget)
        from dicewright.api import timing

        if not timing.can_be_estimated(method, self._script_when(method.when).script):
            return self._odds(self._world, given, method, budget)
        try:
            if method.samples is None:
                return self._odds(self._world, given, timing.for_solving(method), budget)
        except Fault as fault:
            if not timing.calls_for_estimate(fault):
                raise
        return self._odds(self._world, given, timing.for_sampling(method), budget)

    def _script_when(self, when: str | None) -> _Conditioned:
        """The script with a condition, which is checked in the same scope. The latest is remembered."""
        if when is None:
            return self._unconditioned
        latest = self._latest_conditioned
        if not (latest and latest.condition and latest.condition.text == when):
            source = Source("the condition", when)
            with api_call() as found:
                script = prepare(self._world, Passage(self.text), self.names, found, Passage(when, source))
            self._latest_conditioned = latest = _Conditioned(script, problems_of(found), Span(source, 0, len(when)))
        return latest

    def _odds(
        self, world: World, given: dict[str, Value], method: Method, budget: Budget, series: "Series | None" = None
    ) -> "Distribution":
        """`series` is that of a whole sweep."""
        from dicewright.api import distributions, solving

        script, warnings, condition = self._script_when(method.when)
        arguments = [given[name] for name in self.names]
        try:
            answer = solving.answer_by(method, world, script, arguments, budget, series)
        except Fault as fault:
            if condition and fault.span and fault.span.source is condition.source:  # a roll would not test it
                fault.advice = tuple(advice for advice in fault.advice if not isinstance(advice, Replay))
            raise
        samples, seed = (answer.odds.total, method.seed) if method.samples else (None, None)
        warnings = [*warnings, *_warnings_of_odds(script, answer, method)]
        chance = None
        if condition:
            answer, chance = solving.conditioned(answer, condition, method._replace(samples=samples))
        question = distributions.Question(
            self.text, world.name, given, samples, seed, warnings, method.when, method.best
        )
        said: list[str] = []
        if script.changes_game:
            from dicewright.evaluation.preamble import preamble

            said = preamble(script, arguments, world.state)
        particulars = distributions.Particulars(chance, answer.caveats, answer.decisions, said)
        return distributions.Distribution(answer.odds, question, particulars)

    def _arguments(self, bind: Bind) -> list[Value]:
        return list(self._given(bind).values())

    def _given(self, bind: Bind) -> dict[str, Value]:
        bind = mapping("bind", bind)
        if bind.keys() != set(self.names):
            raise faults.other_names_bound(self.names, list(bind))
        return {name: self._world.in_its_words(to_value(bind[name])) for name in self.names}

    def __repr__(self) -> str:
        return f"Expression({self.text!r})"


def _is_told(script: Routine, roll: Roll, run: Run) -> bool | None:
    """Whether an action has put its result into words. None after an assignment, whose change may show it."""
    if script.last_step == "change":
        return None
    return bool(run.narrator and run.narrator.has_told(roll._value, run.events))


def _warnings_of_roll(script: Routine, run: Run) -> Iterator[Problem]:
    if any(event[0] == "choice" and event[2] is None for event in run.events):
        from dicewright.core.catalogue.asking import first_option_taken

        yield first_option_taken().problem()
    if run.statistics:
        from dicewright.evaluation.statistics import warnings_of

        yield from problems_of(warnings_of(run, script))


def _warnings_of_odds(script: Routine, answer: "Answer", method: Method) -> Iterator[Problem]:
    if answer.warnings:
        yield from problems_of(answer.warnings)
    if method.samples and method.depth is not None and script.explodes:
        from dicewright.core.catalogue.timing import estimate_has_no_depth

        yield estimate_has_no_depth().problem()
