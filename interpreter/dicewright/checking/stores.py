"""Checks assignments to a field or an item."""

from dicewright.checking import lookups, tree
from dicewright.checking.coercion import check_for_type, refuse_misfit
from dicewright.checking.expressions import binary_kind, formula_kind
from dicewright.checking.scope import Scope
from dicewright.checking.tree import Checked, Const, Holder, Local
from dicewright.core.catalogue import checking as faults
from dicewright.core.catalogue.formulas import formula_part_assigned
from dicewright.language import kinds, types
from dicewright.language.kinds import INF, Kind
from dicewright.language.names import AssignmentOperator, BinaryOperator
from dicewright.language.operands import no_such_key
from dicewright.syntax import tree as syntax

COMBINING: dict[AssignmentOperator, BinaryOperator] = {"+=": "+", "-=": "-"}


class _Path:
    """Follows the target of an assignment from its root, one look-up at a time."""

    def __init__(self, scope: Scope, kind: Kind, type: types.Type) -> None:
        self.scope, self.kind, self.type = scope, kind, type  # of the place that has been reached
        self.keys: list[tree.Node] = []
        self.holders: list[Holder] = []
        self.field_type: types.Type | None = None

    def follow(self, lookup: syntax.Lookup) -> None:
        owner, holder = self.kind, _holder(self.kind)
        if self.kind.sorts() - {"none"} == {"dice"}:
            raise formula_part_assigned(lookup.target.span.text).at(lookup.span)
        key, self.kind = lookups.check_key(self.scope, lookup, self.kind)
        if holder == "character" and isinstance(key, Const):
            possible = lookups.declarations(self.scope, owner, key.value)
            declared = {field.type for field in possible if field}
            if not declared:  # a character's name can be read, but not set
                fields = (field for kind in self.scope.model.kinds_within(owner.sheets) for field in kind.fields)
                raise no_such_key(key.value, dict.fromkeys(fields), lookup.target.span.text).at(lookup.key.span)
            self.type = declared.pop() if len(declared) == 1 else types.ANYTHING
            if not self.keys and all(possible) and self.type is not types.ANYTHING:
                self.field_type = self.type
        else:
            self.type = _type_inside(self.type, key) if holder == "list or record" else types.ANYTHING
        if holder == "either":
            self.scope.risk(["unknown-field"])
        self.keys.append(key)
        self.holders.append(holder)


def _holder(kind: Kind) -> Holder:
    if kind.sorts() - {"none"} == {"character"}:
        return "character"
    return "either" if kind.may_be("character") else "list or record"


def _type_inside(holder: types.Type, key: tree.Node) -> types.Type:
    """The declared type of a part of a list or record, as far as it is known before running."""
    inner = types.required_part(holder)
    if isinstance(key, Const):
        return inner.part(key.value)
    all_alike = isinstance(inner, types.RecordType) and inner.per
    return inner.part(next(iter(inner.kind.fields or ()), None) if all_alike else None)


def check_store(scope: Scope, statement: syntax.Assignment, gives_value: bool) -> Checked:
    steps: list[syntax.Lookup] = []
    base = statement.target
    while isinstance(base, syntax.Lookup) and not lookups.game_field(scope, base):
        steps.insert(0, base)
        base = base.target
    root = lookups.check_holder(scope, base)
    shared = lookups.game_field(scope, base)
    variable = scope.variable(base.name) if isinstance(base, syntax.Name) else None
    root_type = shared[1].type if shared else (variable and variable.type) or types.ANYTHING
    path = _Path(scope, root.kind, root_type)
    for lookup in steps:
        path.follow(lookup)

    root_may_change = bool(shared or (variable and not variable.in_loop))
    if not root_may_change and all(holder == "list or record" for holder in path.holders):
        raise faults.copy_of_an_item(base.span) if variable else faults.read_only(base.span)
    value = check_for_type(scope, statement.value, path.type)
    stored, operator = value, COMBINING.get(statement.operator)
    if operator and path.kind.dice:
        stored = Checked(tree.Block(()), formula_kind(scope, operator, path.kind, value.kind, statement.value.span))
    elif operator:
        combined = binary_kind(scope, operator, path.kind, value.kind, statement.target.span, statement.value.span)
        stored = Checked(tree.Block(()), combined)
    refuse_misfit(scope, stored, path.type, statement.target.span.text, "bad-value", statement.value.span)

    if variable and root_may_change and path.holders[0] != "character":  # the local's own value may change
        scope.routine.rebound.add(variable.slot)
        scope.variables[variable.symbol.name] = variable._replace(kind=root_type.kind)
    scope.routine.changes_game = True
    is_whole_field = not path.holders or path.holders[-1] == "character"
    blind = is_whole_field and not gives_value and _only_adds(operator, path.type, value.kind)
    place = root.node if root_may_change and isinstance(root.node, Local | tree.Shared) else None
    args = (value.node, *([] if place else [root.node]), *path.keys)
    holders, layout = tuple(path.holders), scope.rules.layout
    store = tree.Store(
        args, place, root_type, base.span.text, holders, layout, path.field_type, operator, blind, statement.span
    )
    return Checked(store, kinds.ANY)


def _only_adds(operator: BinaryOperator | None, type: types.Type, amount: Kind) -> bool:
    """Is this a += or -= that succeeds or fails whatever the field held?"""
    if isinstance(type, types.ListType):
        return operator == "+" and type.most == INF
    if operator is None or not isinstance(type, types.NumberType):
        return False
    low, high, _ = amount.interval()
    may_rise, may_fall = (high > 0, low < 0) if operator == "+" else (low < 0, high > 0)
    return (not may_rise or type.high == INF) and (not may_fall or type.low == -INF)
