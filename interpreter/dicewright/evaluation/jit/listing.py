"""The Python source of one function, as it is being written.

Nothing of a ruleset's text goes into it. Its names are a letter and a number, and every value but a small whole number
is bound to such a name from outside.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from dicewright.checking.routine import Routine
from dicewright.evaluation.jit.sites import ClosureSite

_SMALL = 1 << 30
_DEEPEST = 80  # Python takes 100 levels of indentation,
_MOST_LOOPS = 15  # and 20 of loops and `try`


class TooDeep(Exception):
    """The routine is left to its closures."""


class Listing:
    """In the source, `v3` is a local, `t3` a temporary, and `n` the steps that are not yet added to the run's."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.constants: dict[str, object] = {}
        self.sites: dict[str, ClosureSite] = {}
        self.regions: list[str] = []
        self.callees: dict[Routine, str] = {}
        self._names = self._depth = self._loops = 0

    def name(self, letter: str = "t") -> str:
        self._names += 1
        return f"{letter}{self._names}"

    def constant(self, value: object) -> str:
        if value is None or (type(value) is int and -_SMALL < value < _SMALL):
            return f"({value})"
        self.constants[name := self.name("k")] = value
        return name

    def callee(self, routine: Routine) -> str:
        if routine not in self.callees:
            self.callees[routine] = self.name("r")
        return self.callees[routine]

    def write(self, line: str) -> None:
        self.lines.append(" " * self._depth + line)

    def temporary(self, expression: str) -> str:
        self.write(f"{(name := self.name())} = {expression}")
        return name

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        is_loop = header.startswith(("for ", "while "))
        self.write(f"{header}:")
        self._depth, self._loops, length = self._depth + 1, self._loops + is_loop, len(self.lines)
        if self._depth > _DEEPEST or self._loops > _MOST_LOOPS:
            raise TooDeep
        yield
        if len(self.lines) == length:
            self.write("pass")
        self._depth, self._loops = self._depth - 1, self._loops - is_loop

    def run_site(self, site: ClosureSite, inputs: Sequence[str], target: str | None = None) -> str:
        """`s3_known` looks in the cache of `s3`. Both give a value, and the steps that are still to be counted."""
        self.sites[name := self.name("s")] = site
        target, key = target or self.name(), _key_of(inputs)
        if site.cached:
            self.write(f"{target}, c = {name}_known({key}) or {name}({key}); n += c")
        else:
            self.write(f"{target} = {name}({', '.join(inputs)})")
        return target

    @contextmanager
    def region(self, inputs: Sequence[str]) -> Iterator[str]:
        """Gives the name that the code inside must set. If an input is the field of no character, no key matches."""
        self.regions.append(name := self.name("s"))
        result = self.name()
        self.write(f"try: key = {_key_of(inputs)}")
        self.write("except unusual: key = object()")
        self.write(f"if entry := {name}_known(key): {result}, c = entry; n += c")
        with self.block("else"):
            self.write("before = run.steps + n")
            yield result
            self.write(f"{name}(key, {result}, run.steps + n - before)")


def _key_of(inputs: Sequence[str]) -> str:
    return inputs[0] if len(inputs) == 1 else tuple_of(inputs)


def tuple_of(names: Sequence[str]) -> str:
    return f"({''.join(f'{name}, ' for name in names)})"
