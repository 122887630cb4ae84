"""From the name of an operation to the code that does it, and to what it costs."""

from bisect import bisect
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Literal

from dicewright.core.catalogue import values as faults
from dicewright.core.display import show
from dicewright.core.sizes import WORD_SIZED, size_of
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Character, Items, Record, Shape, Value
from dicewright.core.wording import listed
from dicewright.language import formulas
from dicewright.language.dice.terms import make_term
from dicewright.language.functions import FUNCTIONS, Fold, reductions
from dicewright.language.functions.lists import highest, lowest, sort
from dicewright.language.names import Intrinsic, Operation
from dicewright.language.operands import as_list, as_number, as_whole
from dicewright.language.operators import BINARY, COMPARATORS, UNARY

NOT_GIVEN = Record(Shape((), "not given"), ())  # the argument of a parameter whose default is still to be worked out


def as_prose(*parts: Value) -> str:
    """The parts of a message, or the value of a doc's `{= …}`, as they read in a sentence."""
    reductions.check_text(size_of(parts) - len(parts))
    texts = [_in_words(part) for part in parts]
    reductions.check_text(sum(map(len, texts)))
    return "".join(texts)


def _format(*parts: Value) -> Value:
    return Text(as_prose(*parts).strip())


def _in_words(value: Value) -> str:
    if type(value) is tuple and value and all(type(item) in (Text, Character) for item in value):
        return listed(map(show, value), "and", len(value))
    return show(value)


def _repeat_count(value: Value) -> Value:
    if (times := as_whole(value)) < 0:
        raise faults.negative_repeats(times)
    return times


def _in_any_order(items: Value) -> Value:
    """One order for all lists of the same items, of whatever sorts."""
    return tuple(sorted(items, key=hash)) if type(items) is tuple else items


def _insert_in_any_order(so_far: Value, item: Value) -> Value:
    items = as_list(so_far)
    place = bisect(items, hash(item), key=hash)
    return (*items[:place], item, *items[place:])


def _with(so_far: Value, item: Value) -> Items:
    return (*as_list(so_far), item)


_INTRINSICS: dict[Intrinsic, Callable[..., Value]] = {
    "make list": lambda *items: items,
    "format": _format,
    "is not given": lambda argument: TRUE if argument == NOT_GIVEN else FALSE,
    "repeat count": _repeat_count,
    "one for each die": lambda count: (None,) * make_term(as_number(count), 1).count,
    "in any order": _in_any_order,
    "of kind": lambda sheets, kind: tuple([sheet for sheet in sheets if kind.shown in sheet.lineage]),
    **formulas.INTRINSICS,
    "sum of anything": reductions.total,
    "with every field": reductions.with_every_field,
    "add any item": reductions.add_any_item,
    "zero for none": lambda total: 0 if total is None else total,
    "add item": reductions.add_item,
    "lesser": partial(reductions.better, -1),
    "greater": partial(reductions.better, 1),
    "only item": reductions.only_item,
    "either": reductions.either,
    "both": reductions.both,
    "increment": lambda so_far, item: so_far + 1,
    "append": _with,
    "insert in order": lambda so_far, item: sort(_with(so_far, item)),
    "insert in any order": _insert_in_any_order,
    "insert if high": lambda so_far, item, n=1: highest(_with(so_far, item), n),
    "insert if low": lambda so_far, item, n=1: lowest(_with(so_far, item), n),
    "join highest": lambda some, more, n: highest(some + more, n),
    "join lowest": lambda some, more, n: lowest(some + more, n),
}

RUN: dict[Operation, Callable[..., Value]] = {
    **{name: operator.run for name, operator in BINARY.items()},
    **{name: operator.run for name, operator in UNARY.items()},
    **{name: function.run for name, function in FUNCTIONS.items()},
    **{name: run for name, run in _INTRINSICS.items()},  # noqa: C416  (it widens the type of the keys)
}

FOLDS: dict[Operation, Fold] = {name: function.fold for name, function in FUNCTIONS.items() if function.fold}
FOLDS["sum of anything"] = Fold(None, "add any item", "zero for none", commutative=True)
FOLDS["in any order"] = Fold((), "insert in any order", commutative=True)

# ---- Costs

# How much of its arguments an operation looks at: the top of each list, all that is inside, or all of it many times.
# "adding" is "deep", with more for each item that is a record.
Reads = Literal["shallow", "deep", "sorting", "adding"]
_DEEP: tuple[Operation, ...] = (*COMPARATORS, "in", "not in", "sum", "min", "max", "index", "join", "unique", "without")
_DEEP += ("format", "merge")
_SORTING: tuple[Operation, ...] = ("sort", "highest", "lowest", "in any order", "sets", "runs")


def reads(operation: Operation) -> Reads:
    if operation == "sum of anything":
        return "adding"
    return "sorting" if operation in _SORTING else "deep" if operation in _DEEP else "shallow"


_OVERHEADS: dict[Operation, int] = {"log": 40, "merge": 40, "power": 20, "make formula": 60, "sets": 10, "runs": 10}


_COMBINING_STEPS = 12


def overhead(operation: Operation) -> int:
    """The steps that a slow operation takes however small its arguments are."""
    return _OVERHEADS.get(operation, 0)


def fraction_steps(value: Fraction) -> int:
    """What a fraction adds to an operation that reads it."""
    return 5 + (value.numerator.bit_length() + value.denominator.bit_length()) // 100


def argument_cost(how: Reads, arguments: Sequence[Value]) -> int:
    """The steps that an operation takes to go through its arguments."""
    cost = 0
    for argument in arguments:
        if type(argument) is int:
            continue
        if type(argument) is tuple and (how == "shallow" or set(map(type, argument)) == {int}):
            cost += len(argument)
        elif type(argument) is tuple and how == "sorting":
            cost += size_of(argument) * len(argument).bit_length()
        elif type(argument) is tuple and how == "adding":
            cost += size_of(argument) + sum(4 + len(item.values) for item in argument if type(item) is Record)
        elif type(argument) is Record and how == "shallow":
            cost += len(argument.values)
        else:
            cost += size_of(argument)
    return cost


def combining_cost(left: Value, right: Value) -> int:
    """The steps that it takes to go through two records that are added, or two lists of which one is taken away."""
    return _COMBINING_STEPS + 2 * (size_of(left) + size_of(right))


def result_cost(result: Value) -> int:
    """The steps that it takes to build and measure a result. Refuses one that is too large."""
    if type(result) is int and -WORD_SIZED < result < WORD_SIZED:
        return 0
    if type(result) is tuple:
        return len(result) + size_of(result) // 4
    if type(result) is Record:
        return size_of(result) // 4
    if type(result) is Text:
        return len(result.shown)
    return 4 * size_of(result) + (5 if type(result) is Fraction else 0)
