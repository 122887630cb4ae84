"""Several questions, under several rulesets and over a sweep, as one table in which a refused cell is blank."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from dicewright.api.boundary import to_python
from dicewright.api.calls import Timeout, api_call, mapping
from dicewright.api.distributions import Distribution
from dicewright.api.methods import Aim, Method, Progress, checked_method
from dicewright.api.rollers import Over, Roller, Session
from dicewright.api.rulesets import no_ruleset
from dicewright.core.catalogue import sweeps as faults
from dicewright.core.catalogue.api import expression_not_text
from dicewright.core.problems import Fault, Problem
from dicewright.syntax.labels import split_label

if TYPE_CHECKING:
    from dicewright.api.sweeps import PlannedSweep

Questions = str | Iterable[str] | Mapping[str, str]
Under = Roller | Session | Iterable[Roller | Session] | Mapping[str, Roller | Session] | None


class TableCell(NamedTuple):
    """A blank has no `odds`, and a `refusal` that says why.

    `question` is the label, or else the expression. No two questions of a table are called alike, nor two rulesets.
    """

    question: str
    ruleset: str
    given: dict[str, Any]
    odds: Distribution | None
    refusal: Problem | None = None


class OddsTable(list[Distribution]):
    """The distributions by ruleset, then by question, then by sweep. `cells` has them again, with the blanks."""

    def __init__(self, cells: Iterable[TableCell] = (), warnings: Iterable[Problem] = ()) -> None:
        self.cells = list(cells)
        super().__init__(cell.odds for cell in self.cells if cell.odds is not None)
        self.warnings = list(dict.fromkeys([*(warning for odds in self for warning in odds.warnings), *warnings]))

    def to_json(self) -> dict[str, Any]:
        return {"results": [odds.to_json() for odds in self], "problems": [each.to_json() for each in self.warnings]}


def compare(
    questions: Questions,
    over: Over | None = None,
    *,
    under: Under = None,
    when: str | None = None,
    best: Aim = None,
    depth: int | None = None,
    samples: int | None = None,
    within: float | None = None,
    seed: int | None = None,
    progress: Progress = None,
    timeout: Timeout = None,
) -> OddsTable:
    """The odds of each question, `under` each ruleset, game or session, for every combination of the values `over`.

    A question may start with a label and a colon. A combination that the rules refuse is left blank, with one warning
    for all, unless every one is refused.
    """
    from dicewright.api.sweeps import answer_sweeps

    with api_call(timeout):
        method, swept = checked_method(depth, samples, seed, progress, when, best, within), mapping("over", over)
        planned = _planned(_labelled(questions), _named(under), swept, method)
        answers = answer_sweeps([sweep for _, _, sweep in planned], method, leaves_blanks=bool(swept))
        table = tabulated(planned, answers)
    return table


def tabulated(
    planned: "Sequence[tuple[str, str, PlannedSweep]]", answers: Sequence[Sequence[Distribution | Fault]]
) -> OddsTable:
    """Each sweep comes after the names of its question and its ruleset, and has an answer for each cell."""
    refusals = [answer for own in answers for answer in own if isinstance(answer, Fault)]
    if len(refusals) == sum(map(len, answers)):
        raise refusals[0]
    cells = []
    for (question, ruleset, sweep), own in zip(planned, answers, strict=True):
        for place, answer in enumerate(own):
            given = {name: to_python(value) for name, value in sweep.given(place).items()}
            if isinstance(answer, Fault):
                cells.append(TableCell(question, ruleset, given, None, answer.problem()))
            else:
                cells.append(TableCell(question, ruleset, given, answer))
    return OddsTable(cells, [faults.blank_cells(refusals).problem()] if refusals else [])


def told_apart(names: Iterable[str]) -> list[str]:
    """A name that comes again gets a number: `d6`, `d6 (2)`."""
    times: Counter[str] = Counter()
    distinct: dict[str, None] = {}
    for name in names:
        numbered = name
        while numbered in distinct:
            times[name] += 1
            numbered = f"{name} ({times[name] + 1})".lstrip()
        distinct[numbered] = None
    return list(distinct)


def _planned(
    questions: Sequence[tuple[str | None, str]],
    rollers: Mapping[str, Roller | Session],
    over: Mapping[str, object],
    method: Method,
) -> "list[tuple[str, str, PlannedSweep]]":
    """Each sweep, after the names of its question and its ruleset. All are checked before any is solved."""
    from dicewright.api.sweeps import plan_sweeps

    names = told_apart(label or " ".join(expression.split()) for label, expression in questions)
    expressions = [expression for _, expression in questions]
    planned = []
    for ruleset, source in rollers.items():
        roller, bound = (source._roller, source.names) if isinstance(source, Session) else (source, {})
        sweeps = plan_sweeps(roller._world, roller.compile, expressions, over, bound, method)
        for name, (label, _), sweep in zip(names, questions, sweeps, strict=True):
            known_as = name if len(names) > 1 else None, ruleset if len(rollers) > 1 else None
            planned.append((name, ruleset, sweep._replace(label=label, known_as=known_as)))
    return planned


def _labelled(questions: object) -> list[tuple[str | None, str]]:
    """Each expression, after its label."""
    found: list[tuple[str | None, str]]
    if isinstance(questions, Mapping):
        found = [(label, _text(expression)) for label, expression in mapping("questions", questions).items()]
    elif isinstance(questions, Iterable) and not isinstance(questions, str):
        found = [split_label(_text(question)) for question in questions]
    else:
        found = [split_label(_text(questions))]
    if not found:
        raise faults.no_questions()
    for label, expression in found:
        if label and not expression.strip():
            raise faults.label_without_expression(label)
    return found


def _text(question: object) -> str:
    if not isinstance(question, str):
        raise expression_not_text(repr(question))
    return question


def _named(under: object) -> dict[str, Roller | Session]:
    names = list(mapping("under", under)) if isinstance(under, Mapping) else None
    if isinstance(under, Iterable) and not isinstance(under, str):
        given = list(under.values() if isinstance(under, Mapping) else under)
    else:
        given = [no_ruleset if under is None else under]
    for each in given or [under]:
        if not isinstance(each, Roller | Session):
            raise faults.not_rules(repr(each))
    return dict(zip(names or told_apart(map(ruleset_name, given)), given, strict=True))


def ruleset_name(source: Roller | Session) -> str:
    return (source._roller if isinstance(source, Session) else source)._world.name or ""
