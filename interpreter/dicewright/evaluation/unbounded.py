"""The closures of what may never end: loops with only `until`, and calls of a rule by itself."""

from collections.abc import Callable

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.core import limits
from dicewright.core.catalogue import loops as faults
from dicewright.core.catalogue.limits import nested_too_deeply
from dicewright.core.problems import Fault
from dicewright.core.values import Value
from dicewright.evaluation.run import Closure, Frame

FIRST_LOOK = 16  # passes before a loop is watched
_MANY_PASSES = 1_000


class Watch:
    """Notices a loop that comes back to where it was with no die or choice on the way (Brent's cycle detection)."""

    def __init__(self, frame: Frame, loop: tree.Repeat) -> None:
        self.frame, self.loop = frame, loop
        self.earlier: list[Value] | None = None
        self.events_seen = 0

    def snapshot(self) -> list[Value]:
        self.frame.run.spend((len(self.frame) + len(self.frame.state)) // 20)
        values = self.frame + self.frame.state
        for slot in self.loop.counters:
            values[slot] = None
        return values

    def look(self, passes: int) -> None:
        events = self.frame.run.events
        if self.earlier is not None:
            if any(event[0] in ("dice", "items", "choice") for event in events[self.events_seen :]):
                self.earlier = None
            elif self.snapshot() == self.earlier:
                raise faults.stuck_loop(self.loop.span)
        if passes.bit_count() == 1:
            self.earlier = self.snapshot()
        self.events_seen = len(events)


def compile_until(loop: tree.Repeat, until: Callable[[Frame], int], body: Closure) -> Closure:
    def repeat(frame: Frame) -> None:
        passes, watch = 0, Watch(frame, loop)
        try:
            while not until(frame):
                frame.run.spend(loop.cost)
                body(frame)
                if (passes := passes + 1) >= FIRST_LOOK:
                    watch.look(passes)
        except Fault as fault:
            if fault.code == "limit" and passes >= _MANY_PASSES:
                raise faults.still_going(fault, passes, loop.span) from None
            raise fault.at(loop.span) from None

    return repeat


def compile_recursion(routine: Routine, body_of: Callable[[Routine], Closure]) -> Closure:
    """The body of a routine that may be under way already, and may not be compiled yet."""

    def descend(frame: Frame) -> Value:
        run = frame.run
        run.depth += 1
        try:
            if run.depth > limits.RECURSION_DEPTH:
                raise faults.recursion_too_deep(routine.name)
            return body_of(routine)(frame)
        except RecursionError:
            raise nested_too_deeply() from None
        finally:
            run.depth -= 1

    return descend
