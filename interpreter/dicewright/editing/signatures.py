"""How the call that the cursor stands in is made."""

from itertools import pairwise
from typing import NamedTuple

from dicewright.editing.analyses import guarded
from dicewright.editing.completion.callees import active_place, callee_named
from dicewright.editing.completion.cursor import Cursor, cursor_at
from dicewright.editing.completion.scopes import scope_at
from dicewright.editing.completion.surroundings import call_at, levels
from dicewright.editing.project import Project


class ParameterHelp(NamedTuple):
    """It stands in its call's label from `start` to `end`."""

    name: str
    start: int
    end: int
    doc: str


class CallHelp(NamedTuple):
    """`active` is the place of the parameter that is being given, if there is one."""

    label: str
    doc: str
    parameters: list[ParameterHelp]
    active: int | None


def signature(project: Project, path: str, offset: int) -> CallHelp | None:
    """Of the innermost call of something that is known."""
    with guarded([]):
        cursor = cursor_at(project, path, offset)
        return _help(cursor) if cursor else None
    return None


def _help(cursor: Cursor) -> CallHelp | None:
    around = levels(cursor.code() or "")
    for outer, level in reversed([*pairwise(around)]):
        call = call_at(outer, level)
        if call and (callee := callee_named(cursor.rules, call.name)):
            start, parameters = len(call.name) + 1, []
            for each in callee.parameters:
                parameters.append(ParameterHelp(each.name, start, start + len(each.label), each.doc))
                start += len(each.label) + len(", ")
            label = f"{call.name}({', '.join(each.label for each in callee.parameters)})"
            groups = scope_at(cursor, around).routine.groups if callee.groups else {}
            return CallHelp(label, callee.doc, parameters, active_place(callee, call, groups))
    return None
