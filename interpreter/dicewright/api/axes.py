"""What a sweep varies, and over which values: a name in the expression, an option, or a field of the game."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, combinations, islice
from typing import NamedTuple

from dicewright.analysis.domains import every_value
from dicewright.api.boundary import to_value
from dicewright.api.expressions import Expression
from dicewright.core import limits
from dicewright.core.budget import Budget
from dicewright.core.catalogue import sweeps as faults
from dicewright.core.catalogue.api import nothing_to_sweep
from dicewright.core.catalogue.values import Misfit
from dicewright.core.problems import DicewrightError
from dicewright.core.values import Items, Record, Value
from dicewright.evaluation.world import World
from dicewright.game.fields import FieldPath, field_path, with_fields
from dicewright.game.options import find_option
from dicewright.language.kinds import INF
from dicewright.language.operands import as_list
from dicewright.language.types import Type, conform
from dicewright.loading.formulas import read_formula
from dicewright.loading.ranges import read_range, written_bounds
from dicewright.syntax import tree as syntax
from dicewright.syntax.parser import Passage, parse_expression

Compile = Callable[[str, Sequence[str]], Expression]

_BRACED = re.compile(r"\{([^{}]*)\}")
_SPACED_NUMBERS = re.compile(r"[-+]?(0|[1-9][0-9]*+)([\s;]++[-+]?(0|[1-9][0-9]*+))++")


class SweepAxis(NamedTuple):
    """With neither an `option` nor a `field`, the name is bound in the expression, and has no `type`."""

    name: str
    values: Items
    type: Type | None
    option: str | None
    field: FieldPath | None


def is_bound(world: World, name: str) -> bool:
    return not find_option(world.rules, name) and "." not in name and "[" not in name


def axes_of(world: World, compile: Compile, over: Mapping[str, object]) -> list[SweepAxis]:
    axes = [_axis(world, compile, name, given) for name, given in over.items()]
    for one, other in combinations([axis.field for axis in axes if axis.field], 2):
        if one.overlaps(other):
            raise faults.field_swept_twice(one.name, other.name)
    return axes


def world_at(world: World, settings: Sequence[tuple[SweepAxis, Value]], budget: Budget) -> World:
    """With some options and fields set. Their types, or a constraint, may refuse."""
    options, fields = {}, []
    for axis, value in settings:
        stored = conform(axis.type, value, axis.name, world.sheets) if axis.type else value
        if axis.option:
            options[axis.option] = stored
        elif axis.field:
            fields.append((axis.field, stored))
    world = world.with_options(options) if options else world
    return with_fields(world, fields, budget) if fields else world


def _axis(world: World, compile: Compile, name: str, given: object) -> SweepAxis:
    option, field, declared = find_option(world.rules, name), None, None
    if option:
        declared = world.rules.model.options[option].type
    elif not is_bound(world, name):
        if not world.sheets and not name.startswith("game"):
            raise faults.nobody_to_sweep(name)
        field = field_path(world, name, compile(name, ())._script)
        declared = field.type
    if given is None:
        values = every_value(declared, world.sheets, limits.SWEEP) if declared else None
    elif isinstance(given, str):
        values = _written(compile, given)
    elif isinstance(given, Iterable):
        values = as_list(to_value(list(islice(given, limits.LIST_LENGTH + 1))))
    else:
        values = as_list(to_value(given))
    if not values:
        raise nothing_to_sweep(name)
    return SweepAxis(name, tuple(_as_stored(world, declared, value) for value in values), declared, option, field)


def _as_stored(world: World, declared: Type | None, value: Value) -> Value:
    """A value that does not fit stays as it is, to be refused in its own cells."""
    try:
        return declared.accept(value, world.sheets) if declared else world.in_its_words(value)
    except Misfit:
        return value


def _written(compile: Compile, text: str) -> Items:
    """Ranges, values with commas between them, or the name of a table or a list. Braces round them add nothing up."""
    text = text.strip()
    if braced := _BRACED.fullmatch(text):
        text = braced[1].strip()
    if ranges := _ranges(text):
        return as_list(to_value(list(islice(chain(*ranges), limits.LIST_LENGTH + 1))))
    try:
        compiled = compile(f"[{text}]", ())
    except DicewrightError as error:
        if error.problems[0].code == "syntax":
            raise faults.swept_values_unread(text) from None
        raise
    if compiled._script.rolls:
        return _with_formulas(compile, text)
    values = as_list(compiled.roll()._value)
    return as_list(values[0]) if len(values) == 1 and isinstance(values[0], tuple | Record) else values


def _ranges(text: str) -> list[range]:
    """Whole numbers as people write them: `1-3`, `1 to 3, 5` or `1 2 3`. But `1..3, 4..6` is two lists."""
    match read_range(text):
        case (int(low), int(high)):
            return [range(low, high + 1)]
        case (int(low), high) if high == INF:
            raise faults.open_range_swept(text, f"{low}..{low + 5}")
        case (low, int(high)) if low == -INF:
            raise faults.open_range_swept(text, f"{0 if high > 0 else high - 5}..{high}")
    pieces = text.replace(";", " ").split() if _SPACED_NUMBERS.fullmatch(text) else text.split(",")
    if len(pieces) > limits.SWEEP or all(".." in piece for piece in pieces):
        return []
    ranges = []
    for piece in pieces:
        match (0, 0) if piece.strip() == "00" else written_bounds(piece):  # among others, it is not 100
            case (int(low), int(high)) if low <= high:
                ranges.append(range(low, high + 1))
            case _:
                return []
    return ranges


def _with_formulas(compile: Compile, text: str) -> Items:
    """Dice among the values stay unrolled."""
    written = parse_expression(Passage(f"[{text}]"), [])
    if not isinstance(written, syntax.ListOf):
        raise faults.swept_values_roll(text)
    values: list[Value] = []
    for item in written.items:
        compiled = compile(item.span.text, ())
        try:
            values.append(read_formula(item.span.text) if compiled._script.rolls else compiled.roll()._value)
        except Misfit:
            raise faults.swept_values_roll(text) from None
    return tuple(values)
