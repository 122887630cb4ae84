"""Works out the `default_from` of each option and field, so that every later stage finds a plain default there."""

from collections.abc import MutableMapping
from typing import TypeVar

from dicewright.checking import ruleset
from dicewright.checking.coercion import check_argument
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.checking.scope import CheckLog
from dicewright.checking.scripts import scope_for
from dicewright.core.catalogue.defaults import default_by_chance, default_reads_the_game
from dicewright.core.display import show
from dicewright.core.problems import AlreadyReported, Fault, noting
from dicewright.core.text import fold
from dicewright.core.values import Value
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.effects import EffectAnalysis, in_state
from dicewright.evaluation.run import Run
from dicewright.language.types import Field, conform

_Key = TypeVar("_Key", str, Value)


def settle_defaults(rules: Rules, faults: list[Fault]) -> Rules:
    """If one has a fault, the rules are checked again, so that whatever uses that field is not run."""
    model, settler = rules.model, _Settler(rules, faults)
    settler.settle("options", model.options)
    for kind in model.sheet_kinds.values():
        settler.settle("sheet", kind.fields)
    settler.settle("game", model.game)
    if not settler.failed:
        return rules
    model.faulty |= settler.failed
    return ruleset.check_ruleset(model, [])


class _Settler:
    """All the defaults share the limits of one roll."""

    def __init__(self, rules: Rules, faults: list[Fault]) -> None:
        self.rules, self.log, self.run = rules, CheckLog(faults), Run()
        self.analysis = EffectAnalysis(())
        self.failed: set[tuple[str, str]] = set()

    def settle(self, section: str, fields: MutableMapping[_Key, Field]) -> None:
        for key, field in [(key, field) for key, field in fields.items() if field.default_from]:
            name = key if isinstance(key, str) else show(key)
            symbol = section, name if section == "options" else fold(name)
            fields[key] = field._replace(default_from=None)
            self.failed.add(symbol)
            with noting(self.log.faults):
                fields[key] = field._replace(default=self.value(name, field), default_from=None)
                self.failed.remove(symbol)

    def value(self, name: str, field: Field) -> Value:
        what, span = f"the default of {name}", field.default_from.span
        routine = Routine(what, "rule", {}, field.span)
        scope = scope_for(self.rules, routine, self.log)
        with scope.without_actions("a default"):
            routine.body = check_argument(scope, field.default_from, field.type, what).node
        if not routine.sound:
            raise AlreadyReported
        if routine.rolls or routine.chooses:
            raise default_by_chance(name, span)
        if any(map(in_state, self.analysis.of(routine.body).reads)):
            raise default_reads_the_game(name, span)
        try:
            value = run_routine(routine, (), self.rules.layout.defaults(), self.run)
            return conform(field.type, value, what)
        except Fault as fault:
            raise fault.at(span) from None
