"""Controls for the first call of a rule in a question, and for the options of its rules.

The text is the only record: the controls are read from it, and each change rewrites one argument of it.
"""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count
from typing import NamedTuple

from dicewright.api.boundary import to_json
from dicewright.api.calls import api_call
from dicewright.api.definitions import Definition, definitions_of, typical
from dicewright.api.rollers import Roller
from dicewright.browser import forms
from dicewright.browser.forms import Entered, InputField
from dicewright.browser.odds.questions import TypedQuestion, TypedSweep, unlabelled
from dicewright.browser.odds.rollers import roller_for
from dicewright.browser.remote import Request, remote
from dicewright.checking.routine import Routine
from dicewright.core.catalogue.values import Misfit
from dicewright.core.display import show, spell
from dicewright.core.problems import DicewrightError, Fault
from dicewright.core.text import fold
from dicewright.core.values import Record
from dicewright.evaluation.world import World
from dicewright.language.types import Field, conform
from dicewright.syntax import tree
from dicewright.syntax.parser import Passage, parse_steps
from dicewright.views.labels import as_label

_LOADING = 2  # seconds
_READING = 0.3
_MOST_SWEPT = 12
_HEADINGS = {"rules": "Rules", "actions": "Actions", "random_tables": "Random tables"}


class Askable(NamedTuple):
    """`call` is an expression to start from."""

    heading: str
    name: str
    label: str
    doc: str | None
    call: str


class FilledField(NamedTuple):
    """`sweep` tries its values, if some suggest themselves. `start` is the value to go back to after that."""

    field: InputField
    value: Entered
    given: bool
    start: Entered
    sweep: TypedSweep | None


class RulesMenu(NamedTuple):
    askable: list[Askable]
    options: list[FilledField]


class CallForm(NamedTuple):
    name: str
    label: str
    parameters: list[FilledField]


@remote
def menu(request: Request, rules: str, options: dict[str, str]) -> RulesMenu:
    """What rolls comes first. An action is there only if the game has the sheets that it needs."""
    plain = world = roller_for(request.desk, rules, {}, _LOADING)._world
    with suppress(DicewrightError):  # the answer says what is wrong with them
        world = roller_for(request.desk, rules, options, _LOADING)._world
    with api_call(_LOADING):
        definitions = definitions_of(plain)
    offered = [each for each in definitions if each.section in _HEADINGS and _can_be_asked(plain, each)]
    offered.sort(key=lambda each: (not each.rolls, list(_HEADINGS).index(each.section)))
    askable = [
        Askable(
            _HEADINGS[each.section] if each.rolls else "Without dice",
            each.name,
            as_label(each.name),
            each.doc,
            each.call or "",
        )
        for each in offered
    ]
    settings, values = [], world.option_values()
    for name, declared in plain.rules.model.options.items():
        field = forms.input_field(plain, name, declared)._replace(name=name)
        value = forms.entered(world, declared.type, values[name])
        settings.append(FilledField(field, value, name in options, field.initial, _sweep(name, field, value)))
    return RulesMenu(askable, settings)


@remote
def setting(request: Request, rules: str, name: str, entered: Entered) -> str | None:
    """An option's value as text that `load` takes, or None if it is the one that the rules have anyway."""
    roller = roller_for(request.desk, rules, {}, _LOADING)
    world, declared = roller._world, roller._world.rules.model.options[name].type
    written = roller.roll(forms.expression(world, declared, entered), timeout=_READING)._value
    value = conform(declared, written, name, world.sheets)
    if value == world.option_values()[name]:
        return None
    return json.dumps(to_json(value), ensure_ascii=False) if isinstance(value, tuple | Record) else show(value)


@remote
def call_form(request: Request, question: TypedQuestion) -> CallForm | None:
    """It raises if the text is half typed."""
    roller = roller_for(request.desk, question["rules"], {}, _LOADING)
    if not (found := _first_call(roller._world, question["text"])):
        return None
    call, routine = found
    arguments = _arguments(call, routine)
    with api_call(_LOADING):
        filled = [_filled(roller, name, field, arguments.get(name)) for name, field in routine.params.items()]
    return CallForm(
        routine.name, as_label(routine.name), [each for each in filled if each.given or not each.field.hidden]
    )


@remote
def with_argument(request: Request, question: TypedQuestion, name: str, entered: Entered, is_code: bool) -> str:
    """The text with one argument changed. `is_code` says that it is an expression, whatever the parameter's type."""
    world, text = roller_for(request.desk, question["rules"], {}, _LOADING)._world, question["text"]
    found = _first_call(world, text)
    if not found or name not in found[1].params:
        return text
    call, routine = found
    declared, argument = routine.params[name], _arguments(call, routine).get(name)
    field = forms.input_field(world, name, declared)
    is_default = not declared.required and (entered == field.initial or not (entered or field.control.optional))
    if is_default and argument is None:
        return text
    if is_default and argument and (argument.name or argument is call.arguments[-1]):
        return _with_arguments(text, call, [each.span.text for each in call.arguments if each is not argument])
    written = str(entered) if is_code and entered else forms.expression(world, declared.type, entered)
    if argument is None:
        return _with_arguments(text, call, [*(each.span.text for each in call.arguments), f"{name}={written}"])
    changed = f"{argument.name.name}={written}" if argument.name else written
    return _with_arguments(text, call, [changed if each is argument else each.span.text for each in call.arguments])


def _can_be_asked(world: World, definition: Definition) -> bool:
    routine = world.rules.routines.get(definition.name)
    needs_sheets = routine and any(field.required and field.type.holds_sheets for field in routine.params.values())
    return not definition.helper and bool(world.sheets or not (needs_sheets or definition.section == "actions"))


def _first_call(world: World, text: str) -> tuple[tree.Call, Routine] | None:
    expression = unlabelled(text)[1]
    routines = {fold(name): routine for name, routine in world.rules.routines.items()}
    for part in tree.walk(*parse_steps(Passage(expression), [])) if expression.strip() else ():
        if isinstance(part, tree.Call) and (routine := routines.get(fold(part.name.name))):
            return part, routine
    return None


def _arguments(call: tree.Call, routine: Routine) -> dict[str, tree.Argument]:
    names = {fold(name): name for name in routine.params}
    in_order = dict(zip(routine.params, (each for each in call.arguments if not each.name), strict=False))
    return in_order | {names.get(fold(each.name.name), ""): each for each in call.arguments if each.name}


def _with_arguments(text: str, call: tree.Call, arguments: list[str]) -> str:
    return f"{text[: call.name.span.end]}({', '.join(arguments)}){text[call.span.end :]}"


def _filled(roller: Roller, name: str, declared: Field, argument: tree.Argument | None) -> FilledField:
    """An argument that is no plain value of its type is shown as it was typed."""
    world = roller._world
    field = forms.input_field(world, name, declared)._replace(name=name)
    value, typed = field.initial, None
    if argument:
        typed = argument.span.text.partition("=")[2].strip() if argument.name else argument.span.text
        with suppress(DicewrightError, Fault, Misfit):
            if not (compiled := roller.compile(typed, timeout=_READING))._script.rolls:
                given = declared.type.accept(compiled.roll(timeout=_READING)._value, world.sheets)
                value, typed = forms.entered(world, declared.type, given), None
    sweep = _sweep(next(_free_names(world, name)), field, value)
    start = field.initial
    if declared.required and sweep:
        start = field.control.options[0].value if field.control.widget == "choice" else spell(typical(declared.type))
    if typed is None:
        return FilledField(field, value, argument is not None, start, sweep)
    as_typed = field._replace(control=field.control._replace(widget="expression"))
    return FilledField(as_typed, typed, True, start, sweep)


def _free_names(world: World, wanted: str) -> Iterator[str]:
    model = world.rules.model
    taken = {*map(fold, [*model.options, *model.tables, *model.ladders, *world.rules.routines])}
    taken |= {fold(show(word)) for word in model.words.values()} | {fold(show(who)) for who in world.sheets}
    names = chain([wanted, f"each_{wanted}"], (f"{wanted}_{number}" for number in count(2)))
    return (name for name in names if fold(name) not in taken)


def _sweep(name: str, field: InputField, value: Entered) -> TypedSweep | None:
    control = field.control
    if control.widget == "switch":
        return TypedSweep(name=name, values="false, true")
    if control.widget == "choice" and control.options:
        return TypedSweep(name=name, values=", ".join(item.value for item in control.options[: 2 * _MOST_SWEPT]))
    if control.widget != "number":
        return None
    low, high = (
        (-math.inf if control.low is None else control.low),
        (math.inf if control.high is None else control.high),
    )
    if high - low > _MOST_SWEPT:
        near = int(value) if isinstance(value, str) and value.removeprefix("-").isdecimal() else 0
        low = max(low, min(near - 3, high - 6))
        high = low + 6
    return TypedSweep(name=name, values=f"{math.ceil(low)}..{math.floor(high)}")
