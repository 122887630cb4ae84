"""Passing a group of parameters on whole."""

from dataclasses import replace

from dicewright.checking.routine import Routine
from dicewright.checking.scope import Scope
from dicewright.core.catalogue.writing import group_not_taken
from dicewright.loading.groups import GroupUse, parameter_prefix
from dicewright.syntax import tree as syntax


def with_groups_spread(scope: Scope, call: syntax.Call, callee: Routine) -> syntax.Call:
    """Each group that is passed becomes its members, by name. One that the call gives itself is left out."""
    named = {argument.name.name for argument in call.arguments if argument.name}
    params, spread = list(callee.params), list[syntax.Argument]()
    place, is_past_a_group, is_past_a_name = 0, False, False
    for argument in call.arguments:
        is_past_a_name |= argument.name is not None
        if (given := _group_in(scope, argument.value)) is None:
            if is_past_a_group and not is_past_a_name and place < len(params):
                argument = replace(argument, name=syntax.Name(params[place], argument.span))
            spread.append(argument)
            place += 1
            continue
        taken = callee.groups.get(argument.name.name) if argument.name else _use_at(callee, params[place:], given.group)
        if not taken and not argument.name and is_written_afresh(scope, call, callee):
            taken = _by_place(given, params[place:])
        taken = taken or _spelled_out(callee, argument, given, params[place:])
        if taken is None or taken.group != given.group:
            raise group_not_taken(callee.name, given.group, argument.span)
        for member, parameter in taken.parameters.items():
            if parameter not in named and member in given.parameters:
                own = syntax.Name(given.parameters[member], argument.value.span)
                spread.append(syntax.Argument(own, argument.span, syntax.Name(parameter, argument.span)))
        place, is_past_a_group = max([place - 1, *map(params.index, taken.parameters.values())]) + 1, True
    return replace(call, arguments=tuple(spread))


def is_written_afresh(scope: Scope, call: syntax.Call, callee: Routine) -> bool:
    """Does a bundled ruleset call what a house rule has put in the place of its own?"""
    bundled = scope.model.bundled_files
    return call.span.source.name in bundled and callee.span.source.name not in bundled


def _by_place(given: GroupUse, later: list[str]) -> GroupUse | None:
    """For a callee that has a place for each member, and names of its own for some."""
    places = dict(zip(given.parameters, later, strict=False))
    is_in_order = all(name == member for member, name in places.items() if member in later)
    return GroupUse(given.group, places) if is_in_order and len(places) == len(given.parameters) else None


def _group_in(scope: Scope, value: syntax.Expr) -> GroupUse | None:
    if not isinstance(value, syntax.Name) or scope.variable(value.name):
        return None
    return scope.routine.groups.get(value.name)


def _spelled_out(callee: Routine, argument: syntax.Argument, given: GroupUse, later: list[str]) -> GroupUse | None:
    """For a callee that declares the members one by one, as a house rule that wrote it afresh does."""
    wanted = {
        member: parameter_prefix(argument.name.name, given.group) + member if argument.name else member
        for member in given.parameters
    }
    if not argument.name and not any(name in later for name in wanted.values()):  # the next use, such as their_spend
        first = next(iter(wanted), "")
        prefix = next((name.removesuffix(first) for name in later if name.endswith(f"_{first}")), "")
        wanted = {member: prefix + member for member in wanted}
    found = {member: name for member, name in wanted.items() if name in (callee.params if argument.name else later)}
    return GroupUse(given.group, found) if found else None


def _use_at(callee: Routine, later: list[str], group: str) -> GroupUse | None:
    """The first use of the group among the parameters that are not yet given. Any before it keep their defaults."""
    uses = (use for use in callee.groups.values() if use.group == group)
    return next((use for use in uses if all(parameter in later for parameter in use.parameters.values())), None)
