"""Builds the body of one rule, or of one action with its triggers."""

from collections.abc import Iterable
from itertools import chain

from dicewright.checking import tree
from dicewright.checking.coercion import check_argument
from dicewright.checking.conditions import assume, caption, check_condition
from dicewright.checking.expressions import Checker
from dicewright.checking.narration import Exposed
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.checking.scope import CheckLog, Variable, Variables
from dicewright.checking.statements import StatementChecker, Statements, changeable
from dicewright.checking.symbols import Reference
from dicewright.checking.tree import NONE, Arm, Assign, Block, Checked, Const, Local, Select
from dicewright.core.catalogue import names as faults
from dicewright.core.catalogue.names import Hidden
from dicewright.core.values import TRUE
from dicewright.language import kinds, types
from dicewright.loading.model import ANY_TRIGGER, Procedure, Trigger
from dicewright.syntax import tree as syntax


def declare(procedure: Procedure) -> Routine:
    """A routine that can be called, though it has no body yet."""
    routine = Routine(procedure.name, "action" if procedure.is_action else "rule", procedure.params, procedure.span)
    routine.source, routine.is_helper, routine.groups = procedure.source, procedure.is_helper, procedure.groups
    routine.sound = all(param.type is not types.ANYTHING for param in procedure.params.values())
    return routine


def define(routine: Routine, rules: Rules, procedure: Procedure, triggers: list[Trigger], log: CheckLog) -> Exposed:
    routine.sound &= (routine.section, routine.name) not in rules.model.faulty
    checker = ProcedureChecker(rules, routine, log, procedure)
    checker.parameters()
    result = checker.action(triggers) if procedure.is_action else checker.rule()
    routine.body, routine.kind, routine.cost = Block((*checker.body, result.node)), result.kind, checker.cost
    return Exposed(checker.params, checker.at_end)


class ProcedureChecker(Checker):
    """A `let` entry is checked when it is first needed, which puts it after those that it needs."""

    def __init__(self, rules: Rules, routine: Routine, log: CheckLog, procedure: Procedure) -> None:
        super().__init__(rules, routine, log)
        self.procedure = procedure
        self.body: list[tree.Node] = []
        self.params: Variables = {}
        self.at_end: Variables = {}
        self.let_names: dict[str, None] = {}
        self.lets: dict[str, Variable | None] = {}  # None while it is being checked

    def parameters(self) -> None:
        params = self.procedure.params
        variables = [self.new_variable(name, param.span, param.type.kind) for name, param in params.items()]
        self.hidden = dict.fromkeys(params, Hidden("later parameter"))
        for variable, (name, param) in zip(variables, params.items(), strict=True):
            if param.default_from:
                with self.without_actions("a default"):
                    default = check_argument(self, param.default_from, param.type, f"the default of {name}")
                is_missing = tree.Apply("is not given", (Local(variable.slot),), param.span)
                fill_in = Assign(variable.slot, default.node, Reference(variable.symbol, param.span))
                self.body.append(tree.when(is_missing, TRUE, fill_in, param.span))
                self.routine.rebound.add(variable.slot)
            self.variables[name] = variable
        self.params = dict(self.variables)

    def expose(self, variables: Variables) -> None:
        """Keep the variables for `outcome`. One that only it mentions is not idle."""
        self.at_end = dict(variables)
        for part in syntax.walk(self.procedure.outcome):
            if isinstance(part, syntax.Name) and part.name in variables:
                self.read_slots.add(variables[part.name].slot)

    # ---- Rules

    def rule(self) -> Checked:
        for name, (_, span) in self.procedure.lets.items():
            if name in self.params:
                self.report(faults.let_hides_parameter(name, span))
            else:
                self.let_names[name] = None
        self.no_actions = "a rule"
        for name in self.let_names:
            self.check_let(name)
        statements = StatementChecker(self)
        if self.procedure.steps:
            self.variables |= {name: variable for name, variable in self.lets.items() if variable}
            self.body.append(statements.check_all(self.procedure.steps))
        result = self.check(self.procedure.result) if self.procedure.result else self.unreadable()
        self.expose({name: variable for name, variable in self.lets.items() if variable} | self.variables)
        self.log.faults += statements.idle_assignments()
        for name, variable in self.lets.items() if self.routine.sound else ():
            if variable and variable.slot not in self.read_slots:
                self.report(faults.unused_let(name, self.procedure.lets[name][1]))
        return result

    def check_let(self, name: str) -> None:
        if name in self.lets:
            return
        self.lets[name] = None
        written, span = self.procedure.lets[name]
        with self.nested():
            self.variables = dict(self.params)
            value = self.check(written)
        self.lets[name] = variable = self.new_variable(name, span, value.kind)
        self.body.append(Assign(variable.slot, value.node, Reference(variable.symbol, span)))

    def variable(self, name: str) -> Variable | None:
        if name in self.variables or name not in self.let_names:
            return self.variables.get(name)
        self.check_let(name)
        if self.lets[name] is None:
            unfinished = [each for each, variable in self.lets.items() if variable is None]
            raise faults.circular_lets([*unfinished[unfinished.index(name) :], name])
        return self.lets[name]

    def local_names(self) -> Iterable[str]:
        return chain(self.variables, self.let_names)

    # ---- Actions

    def action(self, triggers: list[Trigger]) -> Checked:
        procedure = self.procedure
        self.routine.sound &= ANY_TRIGGER not in self.model.faulty
        typed = {name: variable._replace(type=procedure.params[name].type) for name, variable in self.params.items()}
        for trigger in triggers:
            if trigger.before:
                self.trigger(trigger, typed)
        self.variables = dict(self.params)
        statements = StatementChecker(self)
        self.body += [*self.copies(procedure.steps), statements.check_all(procedure.steps)]
        with self.without_actions("a result"):
            value, kind = self.check(procedure.result) if procedure.result else Checked(NONE, kinds.NONE)
        self.expose(self.variables)
        self.log.faults += statements.idle_assignments()
        if all(trigger.before for trigger in triggers):
            return Checked(value, kind)
        result = self.new_variable("result", procedure.span, kind)
        self.body.append(Assign(result.slot, value))
        for trigger in triggers:
            if not trigger.before:
                self.trigger(trigger, self.params | {"result": result})
        return Checked(Local(result.slot), kind)

    def copies(self, statements: Statements) -> list[tree.Node]:
        """Give the statements their own copy of each parameter that they change, so that triggers see what was passed.

        A typed one is a `before` trigger's, whose changes the action is meant to see.
        """
        made: list[tree.Node] = []
        for name in changeable(self.variables, statements):
            if (variable := self.variables.get(name)) and not variable.type:
                self.variables[name] = copy = variable._replace(slot=self.new_slot())
                made.append(Assign(copy.slot, Local(variable.slot)))
        return made

    def trigger(self, trigger: Trigger, variables: Variables) -> None:
        self.enter_trigger(trigger, variables)
        with self.without_actions("a condition"):
            test = check_condition(self, trigger.when).node if trigger.when else Const(TRUE)
        captioned = caption(self, "trigger", trigger.name, trigger.when, trigger.source, trigger.span)
        assume(self, trigger.when, True)
        statements = StatementChecker(self)
        body = Block((*self.copies(trigger.steps), statements.check_all(trigger.steps)))
        self.log.faults += statements.idle_assignments()
        self.body.append(Select((Arm(test, TRUE, body, (trigger.when or trigger).span, captioned),), NONE))
        self.lost_steps = False

    def enter_trigger(self, trigger: Trigger, variables: Variables) -> None:
        """A trigger sees only the parameters that all of its actions have."""
        actions = [each for action in trigger.actions if (each := self.model.procedures.get(action.name))]
        self.log.spend(5 * sum(len(each.params) + 1 for each in actions), trigger.span)
        shared = {name for name in variables if name == "result" or all(name in each.params for each in actions)}
        self.variables = {name: variable for name, variable in variables.items() if name in shared}
        self.hidden = {
            name: Hidden("not shared", each.name) for each in actions for name in each.params if name not in shared
        }
        self.hidden["result"] = Hidden("no result yet")
        self.lost_steps = False
        self.refer_to("triggers", trigger.name, trigger.span, trigger.span)
