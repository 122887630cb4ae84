"""Runs translated routines.

A machine starts with empty caches and belongs to one run, so the work that it reports follows from the dice alone.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NoReturn, cast

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.state import State
from dicewright.core import limits
from dicewright.core.problems import Fault
from dicewright.core.sizes import size_of
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Character, Items, Value
from dicewright.evaluation.jit import RollFailed
from dicewright.evaluation.jit.caches import Caches, InlineCache, Names, SiteCache
from dicewright.evaluation.jit.sites import ClosureSite
from dicewright.evaluation.jit.translation import translation_of
from dicewright.evaluation.run import Run, new_frame
from dicewright.evaluation.unbounded import Watch
from dicewright.language.operands import as_list

_QUICK_STEPS = 40  # of translated code or from a cache, that count as one step of a closure
_SITE_WORK = 3  # of running a site's closure, beyond its own steps


def _fail() -> NoReturn:
    raise RollFailed


class Machine:
    """`state` is that of the game after the latest roll, and `work` what that roll counts against its series."""

    def __init__(self, run: Run, start: State) -> None:
        self.run, self.start, self.state = run, start, list(start)
        self.work = 0
        self._frame = new_frame(0, (), self.state, run)
        self._functions: dict[Routine, Callable[..., Value]] = {}
        self._caches = Caches(run)
        self._surroundings: Names = {
            "__builtins__": {each.__name__: each for each in (type, int, tuple, len, range, object)},
            "run": run,
            "state": self.state,
            "frame": self._frame,
            "TRUE": TRUE,
            "FALSE": FALSE,
            "Text": Text,
            "Character": Character,
            "unusual": (AttributeError, LookupError, TypeError),
            "as_list": as_list,
            "fail": _fail,
            "watch": self._watch,
            "size_of_character": cache(size_of),
        }

    def roll(self, routine: Routine, arguments: Sequence[Value]) -> Value:
        run = self.run
        run.restart()
        self.state[:], self._caches.work = self.start, 0
        try:
            value = (self._functions.get(routine) or self._function(routine))(*arguments)
        except (Fault, RecursionError):
            raise RollFailed from None
        if run.steps > run.most_steps or len(run.events) > limits.TRACE_LINES:
            raise RollFailed
        self.work = self._caches.work + run.steps // _QUICK_STEPS
        return value

    def _function(self, routine: Routine) -> Callable[..., Value]:
        if routine not in self._functions:
            translation = translation_of(routine)
            names = self._surroundings | translation.constants
            for name, site in translation.sites.items():
                if site.cached:
                    SiteCache(self._caches, names, name, site.meaning or site, self._runner(site), site.inputs)
                else:
                    names[name] = self._runner(site)
            for name in translation.regions:
                InlineCache(self._caches, names, name, (routine, name))
            for callee, name in translation.callees.items():
                names[name] = partial(self._link, names, name, callee)
            self._caches.work += len(names)
            exec(translation.code, names)
            self._functions[routine] = cast(Callable[..., Value], names["routine"])
        return self._functions[routine]

    def _link(self, names: Names, name: str, callee: Routine, *arguments: Value) -> Value:
        """The first call from a routine, which translates the callee."""
        names[name] = function = self._function(callee)
        return function(*arguments)

    def _runner(self, site: ClosureSite) -> Callable[..., Value]:
        run, frame, caches = self.run, self._frame, self._caches

        def run_site(*inputs: Value) -> Value:
            frame[:], before = inputs, run.steps
            value = site.closure(frame)
            caches.work += run.steps - before + _SITE_WORK
            return value

        return run_site

    def _watch(self, loop: tree.Repeat) -> Callable[[int, Items], None]:
        frame = new_frame(0, (), self.state, self.run)
        watch = Watch(frame, loop)

        def look(passes: int, variables: Items) -> None:
            frame[:], before = variables, self.run.steps
            watch.look(passes)
            self._caches.work += self.run.steps - before + _SITE_WORK

        return look
