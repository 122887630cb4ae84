"""What is in reach at the cursor. The checker goes through that one definition, and is stopped where the cursor is."""

from contextlib import suppress

from dicewright.checking.expressions import Checker
from dicewright.checking.procedures import ProcedureChecker, declare
from dicewright.checking.scope import CheckLog, Variable
from dicewright.checking.statements import StatementChecker
from dicewright.core.display import as_name
from dicewright.core.problems import noting
from dicewright.core.text import Text
from dicewright.core.values import Character
from dicewright.editing.completion.cursor import MARK, Cursor
from dicewright.editing.completion.declarations import DraftReader
from dicewright.editing.completion.surroundings import BracketLevel, Term, clauses_in_reach, split, written
from dicewright.editing.drafts import Draft, loose_mapping, loose_scalar
from dicewright.language import kinds
from dicewright.language.kinds import Kind
from dicewright.language.types import Cast, CharacterType, Field
from dicewright.loading import code
from dicewright.loading.model import CHARACTER, Procedure, Trigger
from dicewright.loading.nodes import Entry, Mapping, Node, Sequence, entries
from dicewright.loading.shape import items
from dicewright.syntax import tree as syntax
from dicewright.syntax.parser import Passage, parse_expression

_HERE = "where_the_cursor_is"  # the name that the checker meets
_NOWHERE = loose_scalar("").span
_BLANK = Procedure("", True, {}, {}, (), None, _NOWHERE, None, None)
_NEEDED_BESIDE = {"when": ("then",)} | {head: keys.needed for head, keys in code.STEP_KEYS.items()}
_BEARING_ON = {  # each key of a rule or action
    "let": ("params", "let"),
    "do": ("params", "let", "do"),
    "result": ("params", "let", "do", "result"),
    "cases": ("params", "let", "do", "cases"),
    "outcome": ("params", "let", "do", "result", "cases"),
}


class _Reached(Exception):
    pass


class _CursorChecker(ProcedureChecker):
    """On meeting the cursor's name, it leaves what is in reach in the scope `found`."""

    found: Checker

    def variable(self, name: str) -> Variable | None:
        if name != _HERE:
            return super().variable(name)
        lets = {each: self.variable(each) for each in self.usable_lets()}
        self.found.variables = dict(self.variables)
        self.found.variables |= {each: let for each, let in lets.items() if let}
        self.found.no_actions = self.no_actions
        raise _Reached

    def usable_lets(self) -> list[str]:
        """Not the one that is being written, nor any that needs it."""
        barred = {name for name, variable in self.lets.items() if variable is None}
        needs = {
            name: {part.name for part in syntax.walk(value) if isinstance(part, syntax.Name)}
            for name, (value, _) in self.procedure.lets.items()
        }
        while more := {name for name in needs if name not in barred and needs[name] & barred}:
            self.log.spend(len(needs), _NOWHERE)
            barred |= more
        return [name for name in self.let_names if name not in barred]


def scope_at(cursor: Cursor, levels: list[BracketLevel]) -> Checker:
    """It is the caller's own, so checking more in it changes nothing else."""
    *earlier_steps, _ = split(levels[0].before, ";")
    steps = "; ".join([*map(written, earlier_steps), _HERE])
    procedure = _procedure(cursor, steps)
    probe = _CursorChecker(cursor.rules, declare(procedure), CheckLog([]), procedure)
    probe.cast = _cast(cursor)
    scope = probe.found = Checker(cursor.rules, declare(procedure), CheckLog([]), probe.cast)
    scope.no_actions = "this"
    with suppress(_Reached), noting([]):
        _walk(probe, cursor, steps)
    for name, source in (clause for level in levels for clause in clauses_in_reach(level)):
        scope.variables[name] = scope.new_variable(name, _NOWHERE, kind_of(scope, source).members())
    return scope


def kind_of(scope: Checker, terms: list[Term]) -> Kind:
    with noting([]):
        return scope.check(parse_expression(Passage(written(terms)), [])).kind if terms else kinds.ANY
    return kinds.ANY


def _procedure(cursor: Cursor, steps: str) -> Procedure:
    """The rule or action whose parameters the cursor sees, or else one that stands for its place."""
    model = cursor.rules.model
    match cursor.path:
        case (*_, "doc") if cursor.spots[-1].language != "expression":
            return _BLANK
        case ("rules" | "actions" as section, str(name), _, *_):
            own = _mended(cursor, cursor.draft_at((section, name)), steps)
            parts = {key.text: value for key, value in entries(cursor.over_inherited((section, name), own))}
            return _read(cursor, parts, section == "actions") or _BLANK
        case ("triggers", _, _, *_):
            actions = (model.procedures.get(name.name) for name in _trigger(cursor, steps).actions)
            return next(filter(None, actions), _BLANK)
        case ("sheet", "always" | "creation" | "summary", *_):
            return _about(cursor, CHARACTER)
        case ("sheets", str(kind), "always" | "summary", *_):
            return _about(cursor, as_name(kind))
    return _BLANK


def _read(cursor: Cursor, parts: dict[str, Node], is_action: bool) -> Procedure | None:
    """Only what can bear on the cursor is read."""
    kept = {key: parts[key] for key in _BEARING_ON.get(str(cursor.path[2]), ("params",)) if key in parts}
    if "result" in kept:
        kept.pop("cases", None)
    elif "cases" not in kept:
        kept.setdefault("result", loose_scalar("none"))
    return DraftReader(cursor.rules.model).procedure(Entry(loose_scalar("draft"), loose_mapping(kept)), is_action)


def _about(cursor: Cursor, name: str) -> Procedure:
    kind = cursor.rules.model.sheet_kinds.get(name)
    return _BLANK._replace(params={"who": Field(CharacterType(kind.lineage), _NOWHERE)}) if kind else _BLANK


def _trigger(cursor: Cursor, steps: str) -> Trigger:
    node = cursor.over_inherited(cursor.path[:2], _mended(cursor, cursor.draft_at(cursor.path[:2]), steps))
    node = node if isinstance(node, Mapping) else loose_mapping({})
    before, after, when = node.get("before"), node.get("after"), node.get("when")
    actions = tuple(syntax.Name(as_name(each.span.text), _NOWHERE) for each in items(before or after))
    condition = code.read_expression(when, []) if when else None
    return Trigger("", bool(before), actions, condition, code.read_steps(node.get("do"), []), _NOWHERE, None, None)


def _walk(probe: _CursorChecker, cursor: Cursor, steps: str) -> None:
    probe.parameters()
    match cursor.path:
        case (*_, "doc") if cursor.spots[-1].language != "expression":
            pass
        case ("rules" | "actions", _, key, *_) if key != "caption":
            result = probe.action([]) if probe.procedure.is_action else probe.rule()
            probe.variables = probe.at_end
            if key == "outcome":
                probe.variables["result"] = probe.new_variable("result", _NOWHERE, result.kind)
        case ("triggers", _, _, *_):
            trigger, action = _trigger(cursor, steps), cursor.rules.routines.get(probe.procedure.name)
            given = probe.new_variable("result", _NOWHERE, action.kind if action else kinds.ANY)
            probe.trigger(trigger, probe.params | ({} if trigger.before else {"result": given}))
        case ("examples", _, "roll" | "odds"):
            StatementChecker(probe).check_all(code.read_steps(loose_scalar(steps), []))
        case ("sheet" | "game", "summary", int(), _, *_) | ("sheets", _, "summary", int(), _, *_):
            step = cursor.draft_at(cursor.path[: cursor.path.index("summary") + 2])
            with probe.without_actions("a summary"):
                StatementChecker(probe).check_all(code.read_steps(_mended(cursor, step, steps), []))
    with probe.without_actions("this"):
        probe.variable(_HERE)


def _mended(cursor: Cursor, draft: Draft, steps: str) -> Node:
    """With the cursor's name in the place of its expression, and with the keys that its steps still lack."""
    if draft is cursor.draft:
        language = cursor.spots[-1].language
        return loose_scalar({"message": f"{{{_HERE}}}", "steps": steps}.get(language, _HERE))
    inner = cursor.drafts[cursor.drafts.index(draft) + 1]
    mended = _mended(cursor, inner, steps)
    if inner.key is None:
        earlier = draft.children[: draft.children.index(inner)]
        return Sequence([*(each.node() for each in earlier), mended], False, _NOWHERE)
    whole = (each for each in draft.children if each.has_colon)
    values = {str(each.key): mended if each is inner else each.node() for each in whole} | {inner.key: mended}
    if draft.key is None:
        for key in [key for head in values for key in _NEEDED_BESIDE.get(head, ())]:
            values.setdefault(key, loose_scalar("none"))
    return loose_mapping(values)


def sheets_in(state: Draft, cursor: Cursor) -> Cast:
    """Those that a game file or an example has."""
    declared, others = cursor.rules.model.sheet_kinds, state.get("sheets")
    groups = [(CHARACTER, state.get("characters"))]
    groups += [(as_name(str(each.key)), each) for each in others.children] if others else []
    return tuple(
        Character(Text(sheet.key), declared[kind].lineage, 0, {})
        for kind, group in groups
        if group and kind in declared
        for sheet in group.children
        if sheet.key and MARK not in sheet.key
    )


def _cast(cursor: Cursor) -> Cast | None:
    is_in_example = cursor.path[:1] == ("examples",) and cursor.path[2:] in (("roll",), ("odds",))
    return sheets_in(cursor.draft_at(cursor.path[:2]), cursor) if is_in_example else None
