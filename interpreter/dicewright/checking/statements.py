"""Checks statements, following what is known of each local along every path (a forward data-flow analysis).

`stop` leaves no node of its own: it sets a hidden flag, and the statements that could follow it test that flag.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from dicewright.checking import lookups, names, tree
from dicewright.checking.branches import each_case
from dicewright.checking.coercion import check_argument
from dicewright.checking.conditions import assume, check_condition, is_plain_lookup
from dicewright.checking.expressions import check_source
from dicewright.checking.scope import Scope, Variable, Variables, join_variables
from dicewright.checking.stores import COMBINING, check_store
from dicewright.checking.tree import NONE, Arm, Assign, Block, Checked, Const, Local, Select, Slot
from dicewright.core.catalogue import checking as faults
from dicewright.core.catalogue.names import Hidden
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE
from dicewright.language import kinds, risks
from dicewright.language.kinds import Kind
from dicewright.syntax import tree as syntax

Statements = Sequence[syntax.Statement]


def changeable(variables: Variables, statements: Statements) -> dict[str, Span]:
    """The names whose values the statements may change, each with the first place where one does.

    Setting a character's field leaves the character who they are.
    """
    changed: dict[str, Span] = {}
    for part in syntax.walk(*statements):
        if isinstance(part, syntax.Assignment):
            root = part.target
            while isinstance(root, syntax.Lookup):
                root = root.target
            if isinstance(root, syntax.Name):
                variable = variables.get(root.name)
                if root is part.target or (variable and not variable.kind.is_only("character", "none")):
                    changed.setdefault(root.name, root.span)
    return changed


class StatementChecker:
    """For one action's or trigger's statements, or those of a typed expression."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.locals: dict[str, Variable] = {}  # a name has one slot, whichever branch sets it
        self.assignments: list[tuple[Slot, syntax.Name, Kind]] = []  # those that only set a local
        self.stop_flag: Slot | None = None
        self.stops: list[Variables] = []  # as they are at each `stop`
        self.reachable = True  # the end of the statements so far

    def check_all(self, statements: Statements) -> tree.Node:
        body = self.block(statements)
        self.scope.variables = join_variables(self.stops + [self.scope.variables] * self.reachable)
        return body if self.stop_flag is None else Block((Assign(self.stop_flag, Const(FALSE)), body))

    def block(self, statements: Statements) -> tree.Node:
        stretches: list[list[tree.Node]] = [[]]  # a new one starts after each statement that may stop
        for statement in statements:
            stops_before = len(self.stops)
            stretches[-1].append(self.statement(statement).node)
            if len(self.stops) > stops_before:
                stretches.append([])
        first, *later = stretches
        return Block((*first, *(self.unless_stopped(Block(tuple(each)), statements[0].span) for each in later if each)))

    def unless_stopped(self, body: tree.Node, span: Span) -> tree.Node:
        return body if self.stop_flag is None else tree.when(Local(self.stop_flag), FALSE, body, span)

    def statement(self, statement: syntax.Statement, gives_value: bool = False) -> Checked:
        self.scope.count(kinds.NONE, statement.span)
        try:
            if isinstance(statement, syntax.Assignment):
                return self.assignment(statement, gives_value)
            if isinstance(statement, syntax.Expr):
                return self.expression(statement)
            return Checked(self.control(statement), kinds.NONE)
        except Fault as fault:
            return self.scope.report(fault.at(statement.span))

    def expression(self, expression: syntax.Expr) -> Checked:
        scope = self.scope
        scope.lost_steps |= isinstance(expression, syntax.Unreadable)
        checked = scope.check(expression)
        if scope.cast is None and scope.routine.sound and not self.calls_an_action(expression):
            scope.report(faults.idle_expression(expression.span))
        return checked

    def calls_an_action(self, expression: syntax.Expr) -> bool:
        for name in (part.name for part in syntax.walk(expression) if isinstance(part, syntax.Call)):
            routine = self.scope.rules.routines.get(name.name) if self.scope.model.calls_its_own(name) else None
            if routine.role == "action" if routine else name.name in ("create", "remove"):
                return True
        return False

    # ---- Control

    def control(
        self,
        statement: syntax.Require | syntax.Say | syntax.If | syntax.Switch | syntax.For | syntax.Repeat | syntax.Stop,
    ) -> tree.Node:
        match statement:
            case syntax.Require():
                return self.require(statement)
            case syntax.Say(message):
                text = self.scope.check(message).node
                return tree.Emit((text,), None, pure=self.scope.routine.sound and _cannot_fail(self.scope, message))
            case syntax.If():
                return self.if_else(statement)
            case syntax.Switch():
                return self.switch(statement)
            case syntax.For():
                return self.for_each(statement)
            case syntax.Repeat():
                return self.repeat(statement)
            case syntax.Stop():
                self.stop_flag = self.scope.new_slot() if self.stop_flag is None else self.stop_flag
                self.stops.append(dict(self.scope.variables))
                self.reachable = False
                return Assign(self.stop_flag, Const(TRUE))
            case _:
                assert_never(statement)

    def condition(self, node: syntax.Expr) -> tree.Node:
        with self.scope.without_actions("a condition"):
            return check_condition(self.scope, node).node

    def require(self, statement: syntax.Require) -> tree.Node:
        condition, message = statement.condition, statement.message
        test = self.condition(condition)
        text = self.scope.check(message).node if message else Const(Text(f"{condition.span.text} does not hold"))
        assume(self.scope, condition, True)
        if isinstance(test, Const) and test.value is FALSE:
            self.reachable = False
        return tree.when(test, FALSE, tree.Fail("refused", (text,), statement.span), condition.span)

    def if_else(self, statement: syntax.If) -> tree.Node:
        test, ends, bodies = self.condition(statement.condition), list[Variables](), []
        for holds, body in ((True, statement.then), (False, statement.otherwise)):
            with self.scope.nested():
                assume(self.scope, statement.condition, holds)
                bodies.append(self.branch(body, ends))
        self.rejoin(ends)
        return Select((Arm(test, TRUE, bodies[0], statement.condition.span),), bodies[1])

    def switch(self, statement: syntax.Switch) -> tree.Node:
        may_match_none = all(case.when for case, _ in statement.cases)
        ends = [self.scope.variables] if may_match_none else []
        arms = [replace(arm, body=self.branch(body, ends)) for arm, body in each_case(self.scope, statement.cases)]
        self.rejoin(ends)
        return Select(tuple(arms), NONE)

    def branch(self, statements: Statements, ends: list[Variables]) -> tree.Node:
        """Check statements that may not run. If their end can be reached, the variables there are added to `ends`."""
        reachable, self.reachable = self.reachable, True
        body = self.block(statements)
        ends += [self.scope.variables] * self.reachable
        self.reachable = reachable
        return body

    def rejoin(self, ends: list[Variables]) -> None:
        self.reachable &= bool(ends)
        self.scope.variables = join_variables(ends or [self.scope.variables])

    # ---- Loops

    def widen(self, body: Statements, numbers: Container[str] = ()) -> None:
        """On a later pass, whatever the body changes may be anything that its type allows."""
        variables = self.scope.variables
        for name, span in changeable(variables, body).items():
            if name in numbers:
                variables[name] = variables[name]._replace(kind=kinds.number(whole=False))
                continue
            variable = variables.get(name) or self.local(name, span)._replace(maybe_unset=True)
            variables[name] = variable._replace(kind=variable.type.kind if variable.type else kinds.ANY)

    def for_each(self, loop: syntax.For) -> tree.Node:
        scope, name = self.scope, loop.name.name
        source, kind = check_source(scope, loop.source)
        before, ends, cost_before, stops_before = scope.variables, list[Variables](), scope.cost, len(self.stops)
        with scope.nested():
            self.widen(loop.body)
            item = scope.new_variable(name, loop.name.span, kind.members())
            scope.variables[name] = item._replace(in_loop=True)
            body = self.branch(loop.body, ends)
        scope.hidden[name] = Hidden("loop ended")
        for variables in (*ends, *self.stops[stops_before:]):  # the loop's variable ends with it
            del variables[name]
            if name in before:
                variables[name] = before[name]
        runs_at_least_once = kind.length()[0] > 0
        scope.variables = join_variables(ends if runs_at_least_once and ends else [before, *ends])
        if len(self.stops) > stops_before:
            body = self.unless_stopped(body, loop.span)
        return tree.For(item.slot, source, body, scope.cost - cost_before + 1, loop.span)

    def repeat(self, loop: syntax.Repeat) -> tree.Node:
        from dicewright.checking.counters import counters

        scope = self.scope
        times, kind = scope.check(loop.times) if loop.times else (None, kinds.number(0, 0))
        if not kind.may_be("number"):
            scope.report(faults.not_a_number_of_times(kind.found()).at(loop.span))
        scope.risk(risks.as_count(kind, "bad-argument"))
        before, ends, cost_before, stops_before = scope.variables, list[Variables](), scope.cost, len(self.stops)
        counted = {} if loop.times else counters(before, loop)
        scope.risk(risks.unless(bool(loop.times), "endless-loop"))
        with scope.nested():
            self.widen(loop.body, counted)
            until = self.condition(loop.until) if loop.until else Const(FALSE)
            body = self.branch(loop.body, ends)
        runs_at_least_once = kind.interval().low > 0 and not loop.until
        scope.variables = join_variables(ends if runs_at_least_once and ends else [before, *ends])
        if len(self.stops) > stops_before and self.stop_flag is not None:
            until = Select((Arm(Local(self.stop_flag), TRUE, Const(TRUE), loop.span),), until)
        unread = tuple(before[name].slot for name, is_read in counted.items() if not is_read)
        is_cap = bool(loop.times and loop.until)
        return tree.Repeat(times, until, body, scope.cost - cost_before + 1, loop.span, unread, is_cap)

    # ---- Assignments

    def local(self, name: str, declared: Span) -> Variable:
        if name not in self.locals:
            self.locals[name] = self.scope.new_variable(name, declared, kinds.ANY)
        return self.locals[name]

    def assignment(self, statement: syntax.Assignment, gives_value: bool) -> Checked:
        scope, target = self.scope, statement.target
        if isinstance(target, syntax.Lookup):
            stored = check_store(scope, statement, gives_value)
            return self.within_locals(stored, target.span) if scope.routine.role == "rule" else stored
        if not isinstance(target, syntax.Name):
            raise faults.not_assignable(target.span)
        variable, written = scope.variable(target.name), statement.value
        if operator := COMBINING.get(statement.operator):
            if not variable and names.peek(scope, target):
                raise faults.read_only(target.span)
            written = syntax.Chain((target, statement.value), (operator,), statement.span)
        if variable and variable.type:
            value = check_argument(scope, written, variable.type, target.name)
        else:
            value = scope.check(written)
        if not variable:
            variable = self.local(target.name, target.span)
        if target.name in self.locals and not self.calls_an_action(written):
            self.assignments.append((variable.slot, target, value.kind))
        scope.variables[target.name] = variable._replace(kind=value.kind, maybe_unset=False)
        scope.routine.rebound.add(variable.slot)
        return Checked(Assign(variable.slot, value.node, scope.refer(variable.symbol, target.span)), value.kind)

    def within_locals(self, stored: Checked, span: Span) -> Checked:
        """A rule's store. If its path turns out to pass a character, it fails there."""
        node, self.scope.routine.changes_game = stored.node, False
        if not isinstance(node, tree.Store) or not isinstance(node.root, Local) or "character" in node.holders:
            raise faults.rule_changes_game(span, self.scope.no_actions or "a rule")
        self.scope.risk(risks.unless("either" not in node.holders, "bad-assignment"))
        own: tree.Holder = "list or record"
        return stored._replace(node=replace(node, holders=(own,) * len(node.holders), blind=False))

    def idle_assignments(self) -> Iterator[Fault]:
        """Warnings of the locals that are set and never read. Ask once all that might read them has been checked."""
        warned = set(self.scope.read_slots)
        for slot, target, kind in self.assignments if self.scope.routine.sound else ():
            if slot not in warned:
                warned.add(slot)
                yield faults.idle_assignment(target.name, target.span, self.namesake(target.name, kind))

    def namesake(self, name: str, value: Kind) -> faults.Namesake:
        model = self.scope.model
        if name == "characters":
            return "cast"
        if name in model.options or name in model.tables:
            return "setting"
        if Text(name) in model.game:
            return "game field"
        if Text(name) in model.sheet:
            return "sheet field"
        return "character" if value.sorts() == {"character"} and self.scope.cast else "nothing"


def _cannot_fail(scope: Scope, part: syntax.Expr) -> bool:
    if isinstance(part, syntax.Message):
        return all(_cannot_fail(scope, inner) for inner in part.parts if not isinstance(inner, str))
    if isinstance(part, syntax.Lookup) and not lookups.game_field(scope, part):
        holder = scope.checked.get(part.target)
        is_character = holder is not None and holder.kind.is_only("character")
        return part.dotted and is_character and _cannot_fail(scope, part.target)
    return is_plain_lookup(scope.checked[part].node)
