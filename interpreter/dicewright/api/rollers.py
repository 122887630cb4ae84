"""What rulesets and games have in common: rolling and solving expressions under some rules."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from dicewright.api.boundary import to_python
from dicewright.api.calls import Timeout, api_call, mapping
from dicewright.api.dice_sources import GivenFaces
from dicewright.api.expressions import Bind, Expression
from dicewright.api.methods import Aim, Progress, checked_method
from dicewright.api.prompts import Choose
from dicewright.api.rolls import Roll
from dicewright.checking.rules import no_rules
from dicewright.core.catalogue import api as faults
from dicewright.core.display import is_name
from dicewright.core.problems import problems_of
from dicewright.evaluation.run import new_seed
from dicewright.evaluation.scripts import prepare
from dicewright.evaluation.world import World
from dicewright.syntax.parser import Passage

if TYPE_CHECKING:
    from dicewright.api.distributions import Distribution

Over = Mapping[str, Iterable[Any] | str | None]

_REMEMBERED = 256  # expressions
_LONGEST_REMEMBERED = 500  # characters


class Roller:
    """Rolls and solves expressions under some rules. Nothing here changes a file."""

    def __init__(self, world: World) -> None:
        self._use(world)

    def _use(self, world: World) -> None:
        self._world = world
        self._compiled: dict[tuple[str, ...], Expression] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_compiled": {}}

    @property
    def options(self) -> dict[str, Any]:
        """Each option, with the value that it has here."""
        return {name: to_python(value) for name, value in self._world.option_values().items()}

    def compile(self, expression: str, names: Iterable[str] = (), *, timeout: Timeout = None) -> Expression:
        """`names` are left open, to be given by `bind` when it is rolled or solved."""
        with api_call(timeout) as found:
            if not isinstance(expression, str):
                raise faults.expression_not_text(repr(expression))
            open_names = tuple(names) if isinstance(names, Iterable) else (names,)
            for name in open_names:
                if not isinstance(name, str) or not is_name(name):
                    raise faults.not_a_name(str(name))
            compiled = self._compiled.get(key := (expression, *open_names))
            if compiled is None:
                script = prepare(self._world, Passage(expression), open_names, found)
                compiled = Expression(expression, self._world, script, problems_of(found))
                if len(self._compiled) >= _REMEMBERED:
                    self._compiled = {}
                if sum(map(len, key)) <= _LONGEST_REMEMBERED:
                    self._compiled[key] = compiled
        return compiled

    def _compiled_for(self, expression: str, names: dict[str, Any]) -> Expression:
        known = self._compiled.get((expression, *names)) if type(expression) is str else None
        return known or self.compile(expression, names)

    def roll(
        self,
        expression: str,
        *,
        seed: int | None = None,
        dice: GivenFaces = None,
        choose: Choose = None,
        bind: Bind = None,
        explain: bool = False,
        timeout: Timeout = None,
    ) -> Roll:
        """Roll once. `dice` supplies the faces, as numbers or as text such as "-,0,+".

        `choose` supplies the answers to choices, or a function that is asked for each.
        """
        with api_call(timeout):
            compiled = self._compiled_for(expression, mapping("bind", bind))
            roll, _ = compiled._roll_once(new_seed() if seed is None else seed, dice, choose, bind, explain)
        return roll

    def odds(
        self,
        expression: str,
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
        """The exact distribution, or an estimate from `samples` rolls. A die explodes at most `depth` times.

        `when` keeps the cases in which a condition holds. `best` makes each choice for the "max" or "min" mean.
        `within` so many seconds, it gives the exact odds if it can, and otherwise an estimate.
        """
        with api_call(timeout):
            compiled = self._compiled_for(expression, mapping("bind", bind))
            given = compiled._given(bind)
            result = compiled._odds_in_time(given, checked_method(depth, samples, seed, progress, when, best, within))
        return result

    def sweep(
        self,
        expression: str,
        over: Over,
        *,
        when: str | None = None,
        best: Aim = None,
        depth: int | None = None,
        samples: int | None = None,
        within: float | None = None,
        seed: int | None = None,
        progress: Progress = None,
        timeout: Timeout = None,
    ) -> "list[Distribution]":
        """The odds for every combination of values, the last name changing fastest.

        A name is an option, or a field of the game such as `Ana.armor`, or else is bound in the expression. Its values
        are a sequence, or text: a range, a list or a table's name. None stands for every value of an option or a
        field. A combination that is refused is an error here, and a blank in `compare`.
        """
        from dicewright.api.sweeps import sweep

        with api_call(timeout):
            method = checked_method(depth, samples, seed, progress, when, best, within)
            results = sweep(self._world, self.compile, expression, mapping("over", over), {}, method)
        return results

    def session(self, names_from: "Session | None" = None) -> "Session":
        """A place to roll in which names, and changes to the game, last from one expression to the next."""
        return Session(self._world, names_from.names if names_from else {})


def without_rules() -> Roller:
    return Roller(World(no_rules()))


class Session:
    """Remembers names and the state of the game between expressions, and saves nothing. An error changes nothing.

    Each line follows from the last, so give each thread a session of its own.
    """

    def __init__(self, world: World, names: dict[str, Any]) -> None:
        self._roller = Roller(world)
        self.names = dict(names)

    def roll(
        self,
        expression: str,
        *,
        seed: int | None = None,
        dice: GivenFaces = None,
        choose: Choose = None,
        explain: bool = False,
        timeout: Timeout = None,
    ) -> Roll:
        with api_call(timeout):
            compiled = self._roller.compile(expression, self.names)
            roll, frame = compiled._roll_once(new_seed() if seed is None else seed, dice, choose, self.names, explain)
            names = {name: to_python(frame[slot]) for name, slot in compiled._script.final_slots.items()}
        self.names, self._roller = names, Roller(World(compiled._world.rules, frame.state))
        return roll

    def odds(
        self,
        expression: str,
        *,
        when: str | None = None,
        best: Aim = None,
        depth: int | None = None,
        samples: int | None = None,
        within: float | None = None,
        seed: int | None = None,
        progress: Progress = None,
        timeout: Timeout = None,
    ) -> "Distribution":
        (result,) = self.sweep(
            expression,
            {},
            when=when,
            best=best,
            depth=depth,
            samples=samples,
            within=within,
            seed=seed,
            progress=progress,
            timeout=timeout,
        )
        return result

    def sweep(
        self,
        expression: str,
        over: Over,
        *,
        when: str | None = None,
        best: Aim = None,
        depth: int | None = None,
        samples: int | None = None,
        within: float | None = None,
        seed: int | None = None,
        progress: Progress = None,
        timeout: Timeout = None,
    ) -> "list[Distribution]":
        from dicewright.api.sweeps import sweep

        with api_call(timeout):
            roller, method = self._roller, checked_method(depth, samples, seed, progress, when, best, within)
            results = sweep(roller._world, roller.compile, expression, mapping("over", over), self.names, method)
        return results
