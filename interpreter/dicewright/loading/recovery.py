"""Error recovery: a fault costs only the part that it is in, until there are more faults than anyone would read."""

from types import TracebackType

from dicewright.core import limits
from dicewright.core.catalogue.shape import too_many_problems
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import AlreadyReported, Fault


def is_flooded(faults: list[Fault]) -> bool:
    """Warnings alone never stop a file from being read."""
    return len(faults) >= limits.PROBLEMS and faults[-1].severity == "error"


def note(faults: list[Fault], fault: Fault) -> None:
    """Add a fault, unless there are too many already."""
    if not is_flooded(faults):
        faults.append(fault)


def stop_if_flooded(faults: list[Fault]) -> None:
    checkpoint()
    if is_flooded(faults):
        if faults[-1].code != "limit":
            faults.append(too_many_problems())
        raise AlreadyReported


class recovering:
    """`with recovering(faults):` notes a fault of the block and carries on after it, as `noting` does.

    Before the block it keeps to the deadline, and raises AlreadyReported if there are too many faults.
    """

    __slots__ = ("faults",)

    def __init__(self, faults: list[Fault]) -> None:
        self.faults = faults

    def __enter__(self) -> None:
        stop_if_flooded(self.faults)

    def __exit__(self, kind: object, raised: BaseException | None, traceback: TracebackType | None) -> bool:
        if isinstance(raised, Fault):
            self.faults.append(raised.detached())
        return isinstance(raised, Fault | AlreadyReported)
