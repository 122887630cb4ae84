"""How the call that the cursor stands in is made."""

from typing import NamedTuple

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
    return None
