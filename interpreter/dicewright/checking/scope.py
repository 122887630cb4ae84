"""What the checker knows while it walks one routine: the locals that are in reach, and what it has found so far."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.checking.symbols import Reference, Section, Symbol
from dicewright.checking.tree import Block, Checked, Const, Slot
from dicewright.core import limits
from dicewright.core.catalogue.limits import too_much_to_check
from dicewright.core.catalogue.names import Hidden
from dicewright.core.codes import Code
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.spans import Span
from dicewright.core.values import Value
from dicewright.language import kinds
from dicewright.language.kinds import Kind
from dicewright.language.types import Cast, Type
from dicewright.syntax import tree as syntax

FAILED = Checked(Block(()), kinds.ANY)
_NODE_WORK = 60  # of checking one node, against 1 for each part of its kind


class Variable(NamedTuple):
    slot: Slot
    kind: Kind
    symbol: Symbol
    maybe_unset: bool = False
    in_loop: bool = False  # the variable of a `for`
    type: Type | None = None  # of a parameter that a trigger may rebind


Variables = dict[str, Variable]


def join_variables(branches: list[Variables]) -> Variables:
    """The variables after whichever of these branches ran."""
    joined = {}
    for name in dict.fromkeys(name for branch in branches for name in branch):
        found = [branch[name] for branch in branches if name in branch]
        unset = len(found) < len(branches) or any(variable.maybe_unset for variable in found)
        joined[name] = found[0]._replace(kind=kinds.join(variable.kind for variable in found), maybe_unset=unset)
    return joined


class CheckLog:
    """The faults of one ruleset or typed expression, and the work that checking it may still take."""

    def __init__(self, faults: list[Fault]) -> None:
        self.faults = faults
        self.work_left = limits.CHECK_WORK
        self.kinds: list[tuple[Span, Kind]] | None = None  # of each expression and new local, if an editor wants them

    def spend(self, work: int, span: Span) -> None:
        checkpoint()
        self.work_left -= work
        if self.work_left < 0:
            self.faults.append(too_much_to_check().at(span))
            raise AlreadyReported


class Scope:
    def __init__(self, rules: Rules, routine: Routine, log: CheckLog, cast: Cast | None = None) -> None:
        """`cast` is given for a typed expression or an example, where characters have names."""
        self.rules, self.model, self.routine, self.log, self.cast = rules, rules.model, routine, log, cast
        self.templates = rules.model.templates  # a game may have more
        self.variables: Variables = {}
        self.no_actions: str | None = None  # where we are, if actions may not be called here: "a rule"
        self.checked: dict[syntax.Statement, Checked] = {}
        self.may_have_created = False  # a sheet, in the steps so far
        self.lost_steps = False  # a step could not be read, so any name may have been set
        self.hidden: dict[str, Hidden] = {}  # names that exist but not here, each with the reason
        self.read_slots: set[Slot] = set()
        self.cost = 0  # the nodes so far
        self.effects = 0  # the nodes so far that roll, ask or change something, and so must keep their order

    def check(self, node: syntax.Expr) -> Checked:
        raise NotImplementedError

    def count(self, kind: Kind, span: Span) -> None:
        """Count one more node, and pay for having checked it."""
        self.cost += 1
        if self.log.kinds is not None:
            self.log.kinds.append((span, kind))
        self.log.spend(_NODE_WORK + kind.parts + len(kind.words), span)

    def report(self, fault: Fault) -> Checked:
        if not (self.model.partial and fault.code in ("unknown-name", "unknown-field")):
            self.log.faults.append(fault.detached())
        self.routine.sound &= fault.severity != "error"
        return FAILED

    def unreadable(self) -> Checked:
        self.routine.sound = False
        return FAILED

    def risk(self, codes: Iterable[Code]) -> None:
        """Note faults that the kinds do not rule out here, for the validator to search for."""
        self.routine.risks.update(codes)

    def refer(self, symbol: Symbol, span: Span) -> Reference:
        self.routine.references.append(reference := Reference(symbol, span))
        self.routine.sound &= (symbol.section, symbol.name) not in self.model.faulty
        return reference

    def refer_to(self, section: Section, name: str, span: Span, declared: Span | None = None) -> Reference:
        return self.refer(Symbol(section, name, declared), span)

    def new_slot(self) -> Slot:
        self.routine.size += 1
        return self.routine.size - 1

    def new_variable(self, name: str, declared: Span, kind: Kind) -> Variable:
        if self.log.kinds is not None:
            self.log.kinds.append((declared, kind))
        return Variable(self.new_slot(), kind, Symbol("locals", name, declared))

    def variable(self, name: str) -> Variable | None:
        return self.variables.get(name)

    def local_names(self) -> Iterable[str]:
        return self.variables

    @contextmanager
    def nested(self) -> Iterator[None]:
        """What is learned or bound inside does not last."""
        self.log.spend(10 * len(self.variables), self.routine.span)
        saved, self.variables = self.variables, dict(self.variables)
        try:
            yield
        finally:
            self.variables = saved

    @contextmanager
    def without_actions(self, where: str) -> Iterator[None]:
        saved, self.no_actions = self.no_actions, self.no_actions or where
        try:
            yield
        finally:
            self.no_actions = saved


def constant(value: Value, reference: Reference | None = None) -> Checked:
    return Checked(Const(value, reference), kinds.of_value(value))
