"""Checks look-ups: `holder.field` and `holder[key]`."""

from collections.abc import Iterable

from dicewright.checking import names, tree
from dicewright.checking.coercion import check_expecting
from dicewright.checking.scope import Scope, constant
from dicewright.checking.tree import Checked, Const
from dicewright.core.catalogue import checking as faults
from dicewright.core.catalogue.formulas import formula_has_no_such_part
from dicewright.core.catalogue.sheet_kinds import template_is_no_sheet
from dicewright.core.catalogue.values import dot_for_brackets, has_no_parts, not_a_place
from dicewright.core.display import as_name, show
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.text import Text, fold
from dicewright.core.values import KeyMap, Value
from dicewright.language import formulas, kinds, risks
from dicewright.language.kinds import Kind
from dicewright.language.operands import no_such_key
from dicewright.language.risks import Risks
from dicewright.language.rows import Rows, is_a_column, rows_holding
from dicewright.language.types import Field
from dicewright.syntax import tree as syntax

NAME = Text("name")
_ALL_RISKS: Risks = frozenset({"wrong-type", "no-such-item", "unknown-field"})


def check_lookup(scope: Scope, node: syntax.Lookup) -> Checked:
    if field := game_field(scope, node):
        key, declared = field
        reference = scope.refer_to("game", fold(show(key)), node.key.span, declared.span)
        return Checked(tree.Shared(scope.rules.layout.shared[key], reference), declared.type.kind)
    holder = check_holder(scope, node.target)
    holder = _row_of(scope, node, holder) or holder
    if _may_be_a_row(scope, node, holder.kind):
        holder = Checked(holder.node, kinds.ANY)
    key_node, kind = check_key(scope, node, holder.kind)
    rows = scope.rules.rows if node.dotted and holder.kind.unknown else ()
    return Checked(tree.Get((holder.node, key_node), holder.kind.may_be("character"), node.span, rows), kind)


def _row_of(scope: Scope, node: syntax.Lookup, word: Checked) -> Checked | None:
    """The row of a table, if a word of that table stands before the dot."""
    kind = word.kind
    if not (node.dotted and isinstance(node.key, syntax.Literal) and kind.words and kind.is_only("text", "none")):
        return None
    scope.log.spend(len(kind.words) * len(scope.rules.rows), node.span)
    column = scope.model.renamed(node.key.value) if scope.model.renames else node.key.value
    written = node.target.span.text
    try:
        rows = rows_holding(scope.rules.rows, kind.words, column, written)
    except Fault:  # a table that a house rule adds cannot change what its base meant
        own = [each for each in scope.rules.rows if _declared_at(scope, each).source.name == node.span.source.name]
        if not (rows := rows_holding(own, kind.words, column, written)):
            raise
    if rows is None:
        return None
    implied = Span(node.span.source, node.key.span.start, node.key.span.start)  # the table's name is not written
    table = Const(rows.by_word, scope.refer_to(rows.section, rows.name, implied, _declared_at(scope, rows)))
    scope.risk(risks.unless(kind.has_only_known_words(), "wrong-type" if kind.none else "unknown-field"))
    row = kinds.of_values(map(rows.by_word.get, kind.words))
    return Checked(tree.Get((table, word.node), False, node.target.span), row)


def _declared_at(scope: Scope, rows: Rows) -> Span:
    return (scope.model.tables[rows.name] if rows.section == "tables" else scope.model.ladders[rows.name]).span


def _may_be_a_row(scope: Scope, node: syntax.Lookup, holder: Kind) -> bool:
    """Any text may turn out to be a word of a table that has this column."""
    is_any_text = holder.may_be("text") and holder.is_only("text", "none") and not holder.words
    if not (is_any_text and node.dotted and isinstance(node.key, syntax.Literal)):
        return False
    scope.log.spend(len(scope.rules.rows), node.span)
    return is_a_column(scope.rules.rows, node.key.value)


def game_field(scope: Scope, node: syntax.Expr) -> tuple[Value, Field] | None:
    """The key and the declaration of the shared field that this is, if it is one."""
    match node:
        case syntax.Lookup(syntax.Name("game"), syntax.Literal(key)) if not scope.variable("game"):
            if key not in scope.model.game:
                raise _no_such_field(node, key, scope.model.game, "the game")
            return key, scope.model.game[key]
    return None


def check_holder(scope: Scope, node: syntax.Expr) -> Checked:
    """What stands before a dot or bracket. A name that needs quotes is a character there too: 'Dr. No'.wounds."""
    return (isinstance(node, syntax.Literal) and names.character(scope, node.value, node.span)) or scope.check(node)


def check_key(scope: Scope, node: syntax.Lookup, holder: Kind) -> Checked:
    """The node of the key, with the kind of what it finds."""
    key = _key(scope, node, holder)
    if holder.unknown or not holder.sorts():
        scope.risk(_ALL_RISKS)
        return Checked(key.node, kinds.ANY)
    if holder.dice:
        return _formula_part(scope, node, holder, key)
    if not holder.may_be("record", "character") and (node.dotted or not holder.may_be("list")):
        raise _has_no_parts(scope, node, holder).at(node.target.span)
    if holder.is_only("list") and not key.kind.may_be("number"):
        raise not_a_place(key.kind.found()).at(node.key.span)
    scope.risk(_risks(holder, key))
    if holder.open_fields:
        known = [holder.items or kinds.NOTHING, *_fields(scope, holder).values()]
        return Checked(key.node, kinds.join([kinds.ANY_NUMBER, *known]))
    if isinstance(key.node, Const) and holder.items is None:
        return _known_field(scope, node, holder, key.node)
    fields = _fields(scope, holder)
    keys = key.kind.words if key.kind.has_only_known_words() else fields
    return Checked(key.node, kinds.join([holder.items or kinds.NOTHING, *(fields[k] for k in keys if k in fields)]))


def _formula_part(scope: Scope, node: syntax.Lookup, holder: Kind, key: Checked) -> Checked:
    if not isinstance(key.node, Const) or holder.may_be("list", "record", "character"):
        scope.risk(_ALL_RISKS)
        return Checked(key.node, kinds.ANY)
    if key.node.value not in formulas.PARTS:
        raise formula_has_no_such_part(show(key.node.value)).at(node.key.span)
    scope.risk(risks.unless(holder.is_only("dice"), "wrong-type"))
    return Checked(key.node, formulas.PARTS[key.node.value])


def _key(scope: Scope, node: syntax.Lookup, holder: Kind) -> Checked:
    if node.dotted and isinstance(node.key, syntax.Literal):
        key = node.key.value
        is_new_name = type(key) is Text and key.key in scope.model.renames.former and not holder.character
        return constant(scope.model.renamed(key) if is_new_name and key not in (holder.fields or ()) else key)
    if isinstance(node.key, syntax.Name) and holder.fields and Text(node.key.name) in holder.fields:
        means_something_else = scope.variable(node.key.name) or names.peek(scope, node.key)
        if not means_something_else:
            return constant(Text(node.key.name))
    return check_expecting(scope, node.key, holder.members() if holder.fields else kinds.NOTHING)


def _fields(scope: Scope, holder: Kind) -> KeyMap[Kind]:
    """The kind of each field that a record or a character of this kind may have."""
    if not holder.character:
        return holder.fields or KeyMap()
    fields: KeyMap[Kind] = KeyMap(holder.fields or ())
    for each in scope.model.kinds_within(holder.sheets):
        sheet: KeyMap[Kind] = KeyMap([(NAME, kinds.TEXT), *((key, f.type.kind) for key, f in each.fields.items())])
        scope.log.spend(5 * len(sheet), scope.routine.span)
        for key, kind in sheet.items():
            fields[key] = kinds.join([kind, fields.get(key, kind)])
    return fields


def declarations(scope: Scope, holder: Kind, key: Value) -> list[Field | None]:
    """That of a field, in each kind of sheet that the holder may be."""
    return [kind.fields.get(key) for kind in scope.model.kinds_within(holder.sheets)] if holder.sheets else []


def _known_field(scope: Scope, node: syntax.Lookup, holder: Kind, key: Const) -> Checked:
    possible = declarations(scope, holder, key.value)
    declared = next(filter(None, possible), None)
    if declared:
        scope.risk(risks.unless(all(possible) or key.value == NAME, "unknown-field"))
        reference = scope.refer_to("sheet", fold(show(key.value)), node.key.span, declared.span)
        if holder.fields is None and all(each and each.type is declared.type for each in possible):
            return Checked(Const(key.value, reference), declared.type.kind)
    fields = _fields(scope, holder)
    if key.value in fields:
        if isinstance(key.value, Text) and not key.reference and not declared:
            names.word(scope, key.value, node.key.span)  # `boats.skiff` mentions the word
            if type(spelled := fields.spelling(key.value)) is Text and not spelled.scale:
                scope.refer_to("fields", key.value.key, node.key.span)
        return Checked(key, fields[key.value])
    written = node.key.span.text
    if node.dotted and not holder.character and scope.variable(written):
        raise dot_for_brackets(node.target.span.text, written, node.span)
    raise _no_such_field(node, key.value, fields, node.target.span.text)


def _no_such_field(node: syntax.Lookup, key: Value, fields: Iterable[Value], holder: str) -> Fault:
    """After a dot, the fields are suggested as names."""
    spelled = (Text(as_name(show(each))) for each in fields) if node.dotted else fields
    return no_such_key(key, spelled, holder).at(node.key.span)


def _risks(holder: Kind, key: Checked) -> Risks:
    found = risks.unless(holder.is_only("list", "record", "character"), "wrong-type")
    if holder.items is not None:
        low, high, whole = key.kind.interval()
        found |= risks.unless(key.kind.is_only("number") and whole, "wrong-type")
        found |= risks.unless(low >= 0 and high < holder.sizes[0], "no-such-item")
    if holder.character:  # a known key that no sheet has is an error, unless a list or record might have it
        is_sure = isinstance(key.node, Const) and holder.fields is None and holder.items is None
        found |= risks.unless(is_sure, "unknown-field")
    if holder.fields is not None:
        is_known = isinstance(key.node, Const) or key.kind.has_only_known_words()
        keys = [key.node.value] if isinstance(key.node, Const) else key.kind.words
        is_sure = is_known and not holder.ragged and all(each in holder.fields for each in keys)
        found |= risks.unless(is_sure, "unknown-field")
    return found


def _has_no_parts(scope: Scope, node: syntax.Lookup, holder: Kind) -> Fault:
    field, found = node.key.span.text if node.dotted else None, holder.found()
    if isinstance(node.target, syntax.Name) and len(holder.words) == 1 and Text(node.target.name) in scope.templates:
        return template_is_no_sheet(node.target.name, node.target.span)
    for name, table in scope.rules.table_kinds.items() if field and holder.words else ():
        if table.fields and all(word in table.fields for word in holder.words):
            return faults.row_not_looked_up(field or "", found, name, node.target.span)
    if isinstance(node.target, syntax.Call) and (called := scope.model.procedures.get(node.target.name.name)):
        return faults.result_has_no_parts(field, found, called.name, (called.result or called).span)
    if field and holder.may_be("list"):
        return faults.field_of_a_list(field, found, node.target.span.text)
    return has_no_parts(field, found)
