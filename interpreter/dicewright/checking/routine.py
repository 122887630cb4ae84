"""A routine: a checked tree with its parameters, and what the checker has found out about it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from dicewright.checking.symbols import Reference, Section
from dicewright.checking.tree import NONE, Call, Node, Slot, walk
from dicewright.core.codes import Code
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.language.kinds import ANY, Interval, Kind
from dicewright.language.types import Field
from dicewright.loading.groups import GroupUse


class Compiled:
    """Where evaluation keeps a routine's closure, and what evaluation/jit makes of it. It is pickled empty."""

    body: Any = None
    translation: Any = None
    purity: Any = None

    def __reduce__(self) -> tuple[object, ...]:
        return Compiled, ()


@dataclass(eq=False, slots=True)
class Routine:
    """A rule, an action with its triggers, a constraint, or a typed expression. Its parameters are its first locals."""

    name: str
    role: Literal["rule", "action", "constraint", "script"]
    params: dict[str, Field]
    span: Span
    source: str | None = None
    body: Node = NONE
    kind: Kind = ANY
    size: int = 0  # of its frame
    cost: int = 1  # of running each of its nodes once
    depth: int = 1  # of the calls that it starts
    rolls: bool = False  # it, or something that it calls, rolls dice
    explodes: bool = False  # and some of them may explode, so that odds are cut short
    chooses: bool = False  # it, or something that it calls, asks a player to choose
    circle: frozenset[str] = frozenset()  # the rules that it calls and that call it, with itself, if there are any
    changes_game: bool = False  # it calls an action, or assigns to a field
    is_helper: bool = False  # only others call it
    groups: dict[str, GroupUse] = field(default_factory=dict)  # among its parameters
    changes_cast: bool = False  # it, or something that it calls, creates or removes sheets
    sound: bool = True  # it, and all that it calls, was checked without a fault
    rebound: set[Slot] = field(default_factory=set)  # the locals that are assigned to
    references: list[Reference] = field(default_factory=list)  # all, with those whose nodes were folded away
    compiled: Compiled = field(default_factory=Compiled, init=False)  # a copy with another body gets its own
    # Messages about its dice, which run apart from it, on a copy of its frame (narration.py):
    caption: "Routine | None" = None
    outcome: "Routine | None" = None
    # Of a typed expression:
    last_step: Literal["value", "action", "change"] = "value"  # only a value is something that was asked for
    final_slots: dict[str, Slot] = field(default_factory=dict)  # of its names when it ends
    idle_steps: list[Fault] = field(default_factory=list)  # warnings, in case it is played and its names are lost
    # For the validator:
    risks: set[Code] = field(default_factory=set)  # the faults that the kinds could not rule out in its own body
    cases: dict[Span, bool] = field(default_factory=dict)  # whether each might fire
    ladder_totals: list[tuple[str, Interval]] = field(default_factory=list)  # what it may look up on each ladder

    @property
    def section(self) -> Section:
        return "actions" if self.role == "action" else "rules"

    def callees(self) -> set[str]:
        return {name for section, name in self.uses() if section in ("rules", "actions")}

    def uses(self) -> set[tuple[str, str]]:
        """The section and name of everything that it mentions, but for the fields of records."""
        return {(symbol.section, symbol.name) for symbol, _ in self.references if symbol.section != "fields"}


def walk_with_callees(root: Node) -> Iterator[Node]:
    """The nodes of a tree, and of every routine that it may come to call."""
    waiting, seen = [root], set[Routine]()
    while waiting:
        checkpoint()
        for part in walk(waiting.pop()):
            yield part
            if isinstance(part, Call) and part.routine not in seen:
                seen.add(part.routine)
                waiting.append(part.routine.body)
