"""A problem is a record: what is wrong, where, and how to mend it.

Inside the interpreter a problem travels as a `Fault`, which may learn its place on the way up. Every fault is made by
an entry of the catalogue (core/catalogue). The API turns faults into the public `Problem` and `DicewrightError`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from dicewright.core.advice import Advice, Replay, for_python
from dicewright.core.codes import Code, Severity
from dicewright.core.spans import Span
from dicewright.core.wording import Guess, Hint


class Fix(NamedTuple):
    """An edit that mends a problem: `replacement` takes the place of a stretch of the file, or of the expression.

    Lines and columns count from 1, and the end is the place just after the stretch.
    """

    title: str
    replacement: str
    file: str | None
    line: int
    column: int
    end_line: int
    end_column: int


class Rewrite(NamedTuple):
    """A `Fix` as the interpreter holds it. The title is a short command: `Write 1d6ro1 to reroll once`."""

    title: str
    span: Span
    replacement: str

    def fix(self) -> Fix:
        source, start, end = self.span
        return Fix(self.title, self.replacement, source.name, *source.position(start), *source.position(end))


@dataclass(frozen=True, kw_only=True)
class Problem:
    """One error or warning. `file` is None for a typed expression; lines and columns count from 1."""

    severity: str
    code: str
    message: str
    hint: str | None = None
    file: str | None = None
    line: int | None = None
    column: int | None = None
    length: int = 0
    source_line: str | None = None
    fixes: tuple[Fix, ...] = ()
    _plain_hint: str | None = field(default=None, repr=False, compare=False)  # the hint without its advice
    _advice: tuple[Advice, ...] = field(default=(), repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        keys = ("severity", "code", "file", "line", "column", "message", "hint")
        return {key: getattr(self, key) for key in keys} | {"fixes": [fix._asdict() for fix in self.fixes]}

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part) if self.file else ""
        return f"{place + ': ' if place else ''}{self.message}{'. ' + self.hint if self.hint else ''}"


def reworded(problem: Problem, wording: Callable[[Advice], str]) -> Problem:
    """The problem with its advice in one shell's words."""
    if not problem._advice:
        return problem
    hint = problem._plain_hint or ""
    for advice in problem._advice:
        hint += ("\n" if isinstance(advice, Replay) and advice.expression else " ") + wording(advice)
    return replace(problem, hint=hint.strip())


class DicewrightError(Exception):
    """The input is wrong or refused. `problems` says why."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Fault(Exception):
    """A problem on its way up.

    The message is a plain sentence without a capital or full stop. The hint is whole sentences, and gives the fix.
    Where the fix is an edit, it is also among the `rewrites`. A hint that is a `Guess` brings its own rewrite.
    """

    def __init__(
        self,
        code: Code,
        message: str,
        hint: Hint | None = None,
        span: Span | None = None,
        *,
        file: str | None = None,
        severity: Severity = "error",
        rewrites: Sequence[Rewrite] = (),
        advice: Sequence[Advice] = (),
    ) -> None:
        super().__init__(code, message)
        self.code: Code = code
        self.message = message
        self.hint = hint
        self.span = span
        self.file = file  # for a fault of a whole file, which has no span
        self.severity: Severity = severity
        self.rewrites = tuple(rewrites)
        self.advice = tuple(advice)

    def at(self, span: Span | None) -> Self:
        """Give the fault a place, unless it has a closer one already."""
        if self.span is None:
            self.span = span
        return self

    def detached(self) -> Self:
        """For keeping. The frames that it passed through would keep all their data alive, in a cycle."""
        self.__context__ = None
        return self.with_traceback(None)

    def problem(self) -> Problem:
        hint = None if self.hint is None else str(self.hint)
        fixes = tuple(rewrite.fix() for rewrite in self.all_rewrites())
        problem = Problem(
            severity=self.severity,
            code=self.code,
            message=self.message,
            hint=hint,
            fixes=fixes,
            _plain_hint=hint,
            _advice=self.advice,
            **self._place(),
        )
        return reworded(problem, for_python)

    def all_rewrites(self) -> list[Rewrite]:
        return [*self.rewrites, *self._respelling()]

    def _place(self) -> dict[str, Any]:
        if not self.span:
            return {"file": self.file}
        source = self.span.source
        line, column = source.position(self.span.start)
        text = source.line(line)
        length = max(1, min(self.span.end - self.span.start, len(text) - column + 1))
        return {"file": source.name, "line": line, "column": column, "length": length, "source_line": text}

    def _respelling(self) -> Iterator[Rewrite]:
        """A guess is an edit only if the fault stands at the very name that was misspelt, in quotes or not."""
        if isinstance(self.hint, Guess) and self.span:
            written, meant = self.hint.written, self.hint.meant
            for margin in (0, 1):
                inner = Span(self.span.source, self.span.start + margin, self.span.end - margin)
                if inner.text == written and (not margin or (self.span.text[0] in "\"'" and "'" not in meant)):
                    yield Rewrite(f"Write {meant}", inner, meant)


class AlreadyReported(Exception):
    """Reading stops here, at something whose fault has been noted."""


@contextmanager
def noting(faults: list[Fault]) -> Iterator[None]:
    """Note a fault and carry on after the block."""
    try:
        yield
    except Fault as fault:
        faults.append(fault.detached())
    except AlreadyReported:
        pass


def problems_of(faults: Iterable[Fault]) -> list[Problem]:
    """The faults as problems: each once, errors first, in the order of their files and lines."""
    unique: dict[object, Problem] = {}
    for fault in faults:
        problem = fault.problem()
        unique.setdefault((problem.file, problem.line, problem.column, problem.code, problem.message), problem)
    return sorted(unique.values(), key=lambda p: (p.severity != "error", p.file or "", p.line or 0, p.column or 0))


def refuse(faults: Iterable[Fault]) -> None:
    """Raise all the errors among the faults together, if there are any."""
    errors = problems_of(fault for fault in faults if fault.severity == "error")
    if errors:
        raise DicewrightError(errors) from None
