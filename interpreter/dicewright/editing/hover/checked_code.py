"""The code at an offset: its syntax, the rule or example that it is in, and what the checker knows there."""

from bisect import bisect_left
from functools import cached_property

from dicewright.checking.procedures import declare, define
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.checking.scope import CheckLog
from dicewright.checking.scripts import scope_for
from dicewright.checking.statements import StatementChecker
from dicewright.core.display import as_name
from dicewright.core.problems import noting
from dicewright.core.spans import Span
from dicewright.editing.analyses import Analysis
from dicewright.editing.index.in_code import triggers_of
from dicewright.editing.passages import code_in, is_one_expression, whole_passage
from dicewright.editing.spots import Spot, spot_at
from dicewright.evaluation.world import World
from dicewright.game.sheets import read_world
from dicewright.language import kinds, types
from dicewright.language.kinds import Kind
from dicewright.loading.model import CHARACTER, Procedure
from dicewright.loading.nodes import Mapping, Scalar
from dicewright.syntax import tree as syntax
from dicewright.syntax.parser import Passage, parse_steps

_LONGEST_FORMULA = 100

_Place = tuple[str | None, int, int]  # a span of any parse of a file


def _place(span: Span) -> _Place:
    return span.source.name, span.start, span.end


class CodeSite:
    """`offset` is in the text of the analysis."""

    def __init__(self, analysis: Analysis, spot: Spot, offset: int) -> None:
        self.analysis, self.offset = analysis, offset
        self.spot = next((each for each in reversed(spot.lineage()) if is_one_expression(each)), spot)

    @staticmethod
    def at(analysis: Analysis, offset: int) -> "CodeSite | None":
        if not analysis.root or not analysis.role:
            return None
        return CodeSite(analysis, spot_at(analysis.root, analysis.role, offset), offset)

    @cached_property
    def passage(self) -> Passage | None:
        """Data counts if it may be a formula, as in a cell."""
        node, passages = self.spot.node, code_in(self.spot)
        if self.spot.language in ("data", "message") and isinstance(node, Scalar) and not passages:
            passages = list(filter(None, [whole_passage(self.spot)])) if len(node.text) < _LONGEST_FORMULA else []
        return next((each for each in passages if each.offsets[0] <= self.offset <= each.offsets[-1]), None)

    @cached_property
    def steps(self) -> tuple[syntax.Statement, ...]:
        """None of them if they do not parse."""
        with noting([]):
            steps = parse_steps(self.passage, []) if self.passage else ()
            return steps if code_in(self.spot) or all(map(_is_formula_part, syntax.walk(*steps))) else ()
        return ()

    @cached_property
    def enclosing(self) -> list[syntax.Statement]:
        """The nodes that hold the character at the offset, or else the one before it. The outermost is first."""
        nodes = list(syntax.walk(*self.steps))
        found = [each for each in nodes if each.span.start <= self.offset < each.span.end]
        return found or [each for each in nodes if each.span.end == self.offset]

    def written(self, start: int, end: int) -> str:
        """The code between two offsets, without YAML's escapes."""
        assert self.passage
        offsets = self.passage.offsets
        return self.passage.text[bisect_left(offsets, start) : bisect_left(offsets, end)]

    @property
    def is_in_example(self) -> bool:
        return self.analysis.role == "ruleset" and self.spot.path[:1] == ("examples",) and len(self.spot.path) > 2

    @cached_property
    def world(self) -> World | None:
        """An example has its own, unless that cannot be read."""
        rules = self.analysis.rules
        if not self.is_in_example or not rules:
            return self.analysis.world
        example = next((each.node for each in rules.model.examples if each.name == self.spot.path[1]), None)
        with noting([]):
            return read_world(rules, example, []) if example else None
        return None

    def example(self) -> Mapping | None:
        node = next((each.node for each in self.spot.lineage() if len(each.path) == 2), None)
        return node if self.is_in_example and isinstance(node, Mapping) else None

    @cached_property
    def procedures(self) -> list[Procedure]:
        """The one that this is in, or all that a trigger follows."""
        rules, path = self.analysis.rules, self.spot.path
        if not rules or self.analysis.role != "ruleset" or len(path) < 2:
            return []
        names = [as_name(str(path[1]))] if path[0] in ("rules", "actions", "random_tables") else []
        if path[0] == "triggers":
            names = [action.name for each in rules.model.triggers if each.name == path[1] for action in each.actions]
        return [rules.model.procedures[name] for name in names if name in rules.model.procedures]

    def kind_of(self, span: Span) -> Kind | None:
        """Of an expression, or of a local where it is set. Code that is checked more than once may be any of those."""
        found = self._kinds.get(_place(span))
        return kinds.join(found) if found else None

    @cached_property
    def _kinds(self) -> dict[_Place, list[Kind]]:
        """A checked ruleset does not keep them, so this one routine is checked again."""
        log, rules = CheckLog([]), self.analysis.rules
        log.kinds = []
        with noting([]):
            if rules and self.procedures:
                for procedure in self.procedures:
                    self._check_procedure(rules, procedure, log)
            elif self.world:
                self._check_alone(self.world, log)
        found: dict[_Place, list[Kind]] = {}
        for span, kind in log.kinds:
            found.setdefault(_place(span), []).append(kind)
        for step in self.steps:
            if isinstance(step, syntax.Assignment) and step.operator == "=" and _place(step.value.span) in found:
                found[_place(step.target.span)] = found[_place(step.value.span)]
        return found

    def _check_procedure(self, rules: Rules, procedure: Procedure, log: CheckLog) -> None:
        routine = declare(procedure)
        exposed = define(routine, rules, procedure, triggers_of(rules.model, procedure.name), log)
        if self.spot.path[2:] in (("caption",), ("outcome",)):
            scope = scope_for(rules, routine, log)
            if self.spot.path[2] == "outcome":
                scope.variables = exposed.at_end | {"result": scope.new_variable("result", routine.span, routine.kind)}
            StatementChecker(scope).check_all(self.steps)

    def _check_alone(self, world: World, log: CheckLog) -> None:
        path, span, model = self.spot.path, self.spot.node.span, world.rules.model
        name = as_name(str(path[1])) if path[:1] == ("sheets",) and len(path) > 1 else None
        sheet = model.sheet_kinds.get(CHARACTER if path[:1] == ("sheet",) else name or "")
        params = {"who": types.Field(types.CharacterType(sheet.lineage), span)} if sheet else {}
        cast = world.sheets if self.is_in_example else None
        checker = StatementChecker(scope_for(world.rules, Routine("", "script", params, span), log, cast))
        for step in self.steps:
            checker.statement(step, gives_value=step is self.steps[-1])


def _is_formula_part(node: syntax.Statement) -> bool:
    return isinstance(node, syntax.Dice | syntax.Chain | syntax.Unary | syntax.Literal)
