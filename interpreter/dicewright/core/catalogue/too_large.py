"""Refusals of questions that are too large to solve exactly, with what multiplies in them and what may help."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from dicewright.core import limits
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.wording import listed

_NAMES_SHOWN = 4
_MANY_VALUES = 100

Sort = Literal["list", "text", "fraction", "other"]


class Varying(NamedTuple):
    """Something that differs between outcomes: a local by its name if it has one, or a cell of the game."""

    name: str | int | None
    values: int  # that were seen
    sort: Sort


class Crowd(NamedTuple):
    """The outcomes at a step where they multiply. `parameter` is the rule's, and says how often a loop goes round."""

    span: Span
    rule: str | None
    step: Literal["dice", "loop", "endless loop", "other"]
    outcomes: int = 1  # at least
    varying: tuple[Varying, ...] = ()
    parameter: str | None = None


class TooLarge(Fault):
    """It learns its `crowd` on the way up. If it `is_local`, the nearest step is to blame, or else the fullest."""

    limit = ""
    is_local = True
    crowd: Crowd | None = None


def _too_large(limit: str, is_local: bool = True) -> TooLarge:
    message = f"this is too large to solve exactly: it passes the limit of {limit}"
    refusal = TooLarge("too-large", message, "Ask about less.", advice=["estimate"])
    refusal.limit, refusal.is_local = limit, is_local
    return refusal


def too_much_work(work: int, is_local: bool = True) -> TooLarge:
    return _too_large(f"{work:,} steps of solving", is_local)


def too_many_outcomes() -> TooLarge:
    return _too_large(f"{limits.ODDS_STATES:,} outcomes at once (fewer when their fractions are long)")


def too_many_values_held() -> TooLarge:
    return _too_large(f"{limits.ODDS_VALUES:,} values held at once in long lists and records", is_local=False)


def explained(refusal: TooLarge, crowd: Crowd, cell_names: Mapping[int, str], fields: Sequence[str]) -> Fault:
    """`fields` are those of the question's result, if that is a record."""
    where = f"in {crowd.rule}, " if crowd.rule else ""
    message = f"this is too large to solve exactly: {where}it passes the limit of {refusal.limit}"
    varying = [
        each._replace(name=cell_names.get(each.name)) if isinstance(each.name, int) else each for each in crowd.varying
    ]
    hint = " ".join([*_what_multiplies(crowd, varying), *_remedies(crowd, fields)])
    return Fault("too-large", message, hint or None, crowd.span, advice=refusal.advice)


def statistic_too_large(asked: str, span: Span) -> Fault:
    message = f"this {asked} is too large to work out: it passes the limit of {limits.STEPS:,} steps in one roll"
    return Fault("too-large", message, f"A {asked} is always solved exactly, so give it something smaller.", span)


def _what_multiplies(crowd: Crowd, varying: Sequence[Varying]) -> Iterator[str]:
    if crowd.outcomes < 2 or not varying:
        return
    place = "in this loop" if "loop" in crowd.step else "here"
    names = list(dict.fromkeys(str(each.name) for each in varying if each.name))
    digits = len(str(crowd.outcomes))
    count = crowd.outcomes - crowd.outcomes % 10 ** max(0, digits - 2)
    which = ""
    if len(names) > 1:
        which = f", one for each combination of {listed(names, 'and', _NAMES_SHOWN)}"
    elif names and len(varying) == 1:
        which = f", one for each value of {names[0]}"
    yield f"The outcomes multiply {place}: there are {count:,} or more{which}."


def _remedies(crowd: Crowd, fields: Sequence[str]) -> Iterator[str]:
    if len(fields) > 1:
        yield f"Ask for one field of the result, such as .{fields[0]}."
    widest = next((each for each in crowd.varying[:1] if each.values > _MANY_VALUES), None)
    if widest and isinstance(widest.name, int):  # how a sheet keeps its fields is no part of the question
        widest = None
    if widest and widest.sort == "list":
        yield f"Keep a count, a total or the last item in place of {widest.name or 'the whole list'} if you can."
    elif widest and widest.sort == "fraction":
        yield f"Round {widest.name or 'the fractions'}, so that close values become one."
    elif widest and widest.sort == "text":
        yield "Ask about a number or a word in place of the whole text."
    if crowd.parameter:
        yield f"Give {crowd.rule} a smaller value for {crowd.parameter}."
    elif crowd.step == "loop":
        yield "Use fewer passes or items."
    elif crowd.step == "dice":
        yield "Use fewer dice, or dice with fewer sides."
    elif not (len(fields) > 1 or (widest and widest.sort != "other")):
        yield "Use smaller numbers, or fewer of them."
