"""The occurrences in expressions, steps and messages.

It walks the syntax, and takes each name's meaning from the checker's references. A name that the checker never reached,
because of a fault near it, is resolved here by its spelling.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, get_args

from dicewright.checking.expressions import Checker
from dicewright.checking.fillings import docs_with_fillings
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.checking.scope import CheckLog
from dicewright.checking.scripts import check_script
from dicewright.checking.symbols import Section, Symbol
from dicewright.checking.tree import CreateOption
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name
from dicewright.core.problems import noting
from dicewright.core.spans import Span
from dicewright.core.text import FILLING, Text, fold
from dicewright.core.values import KeyMap
from dicewright.editing.index.occurrences import BUILT_IN, Form, Identity, LooseText, Occurrence
from dicewright.language.types import ANYTHING, Cast, Field, find_character
from dicewright.loading import code
from dicewright.loading.model import Model, Procedure, Template, Trigger
from dicewright.loading.nodes import Mapping, Node, Scalar, entries
from dicewright.syntax import tree as syntax
from dicewright.syntax.parser import parse_expression, parse_steps

_TEXTS: tuple[Section, ...] = ("words", "characters", "templates")
_KEYS: tuple[Section, ...] = ("sheet", "game", "fields", "words")


class _Surroundings(NamedTuple):
    """Of one routine's code. `locals` grows as the walk meets their declarations."""

    meanings: dict[Span, Symbol]
    locals: dict[str, Symbol]
    procedure: Procedure | None
    cast: Cast
    cast_owner: str


def triggers_of(model: Model, action: str) -> list[Trigger]:
    return [each for each in model.triggers if any(heard.name == action for heard in each.actions)]


def parameter_identity(procedure: Procedure, name: str) -> Identity:
    """A parameter that a group brings is that group's member, whatever stands before its name."""
    for use in procedure.groups.values():
        for member, parameter in use.parameters.items():
            if parameter == name:
                return Identity("locals", member, f"groups.{use.group}")
    return Identity("locals", name, procedure.name)


def group_identity(procedure: Procedure, name: str) -> Identity:
    """`their_effort: effort` is named after its group, and would bring other parameters if it were not."""
    group = procedure.groups[name].group
    is_named_after_it = name == group or name.endswith(f"_{group}")
    return Identity("groups", group) if is_named_after_it else Identity("locals", name, procedure.name)


class CodeIndexer:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.model = rules, rules.model
        self.found: list[Occurrence] = []
        self.open_keys: list[tuple[Text, Span, Form]] = []  # of holders that the checker knows nothing about
        self.loose_texts: list[LooseText] = []
        self._log = CheckLog([])

    def definitions(self) -> None:
        model, rules = self.model, self.rules
        for name, procedure in model.procedures.items():
            routine = rules.routines[name]
            written = [
                *(param.default_from for param in procedure.params.values()),
                *(value for value, _ in procedure.lets.values()),
                *procedure.steps,
                *(procedure.result, procedure.caption, procedure.outcome),
                *(part for trigger in triggers_of(model, name) for part in (trigger.when, *trigger.steps)),
            ]
            self._walk(written, [routine, routine.caption, routine.outcome], procedure)
        for trigger in model.triggers:
            if not any(action.name in model.procedures for action in trigger.actions):
                self._walk([trigger.when, *trigger.steps], [])
        constraints = [*(each for kind in model.sheet_kinds.values() for each in kind.always), *model.creation]
        checked = [*(each for kind in rules.always_by_kind.values() for each in kind), *rules.creation]
        pairs = zip([*constraints, *model.game_always], [*checked, *rules.game_always], strict=False)
        for constraint, routine in pairs:
            self._walk([constraint.condition], [routine])
        for kind, parts in model.summaries.items():
            self._walk(parts, rules.summaries.get(kind, ()))

    def unreadable(self, key: Scalar, node: Mapping) -> None:
        """Of a rule or action that was left out of the model, such as one that has no result yet."""
        params = {as_name(each.text): Field(ANYTHING, each.span) for each, _ in entries(node, "params")}
        lets = {
            as_name(each.text): (code.read_expression(value, []), each.span) for each, value in entries(node, "let")
        }
        result = code.read_expression(written, []) if (written := node.get("result")) else None
        steps = code.read_steps(node.get("do"), [])
        procedure = Procedure(as_name(key.text), False, params, lets, steps, result, key.span, None, None)
        self._walk([*(value for value, _ in lets.values()), *steps, result], [], procedure)

    def docs(self) -> None:
        """A base's are left to its own index, since a `rename` entry rewords them."""
        for doc in (*docs_with_fillings(self.model.written), *self.model.chapter_docs):
            file = str(doc.span.source.name)
            if file == self.model.own_file or not file.endswith((".yaml", ".yml")):
                for match in re.finditer(FILLING, doc.text):
                    with noting([]):
                        self.expression(parse_expression(code.passage(doc).part(*match.span(1)), []))

    def expression(self, expression: syntax.Expr) -> None:
        routine = Routine("an expression", "rule", {}, expression.span)
        with noting([]):
            Checker(self.rules, routine, self._log).check(expression)
        self._walk([expression], [routine])

    def script(self, node: Node, cast: Cast, templates: KeyMap[Template], cast_owner: str) -> None:
        with noting([]):
            if steps := parse_steps(code.passage(node), []):
                self._walk(steps, [check_script(self.rules, steps, (), cast, templates, [])], None, cast, cast_owner)

    def _walk(
        self,
        written: Iterable[syntax.Statement | None],
        routines: Iterable[Routine | None],
        procedure: Procedure | None = None,
        cast: Cast = (),
        cast_owner: str = "",
    ) -> None:
        # Of two references at one span, the later is what is written there, and the earlier is implied.
        references = (each for routine in routines if routine for each in routine.references)
        meanings = {span: symbol for symbol, span in references if not _is_made_up(symbol)}
        context = _Surroundings(meanings, {}, procedure, cast, cast_owner)
        if procedure:
            declared = {name: each.span for name, each in procedure.params.items()}
            declared |= {name: span for name, (_, span) in procedure.lets.items()}
            context.locals.update((name, Symbol("locals", name, span)) for name, span in declared.items())
        done: set[Span] = set()
        for part in syntax.walk(*written):
            checkpoint()
            if isinstance(part, syntax.Name | syntax.Literal):
                if part.span not in done:
                    self._value(part, context)
            elif isinstance(part, syntax.Lookup):
                if self._key(part, context):
                    done.add(part.key.span)
            elif isinstance(part, syntax.Call):
                self._call(part, context)
            elif isinstance(part, syntax.Comprehension):
                for clause in part.clauses:
                    self._bind(clause.name, "name", context)
            elif isinstance(part, syntax.For):
                self._bind(part.name, "scalar", context)
            elif isinstance(part, syntax.Assignment) and isinstance(target := part.target, syntax.Name):
                context.locals.setdefault(target.name, Symbol("locals", target.name, target.span))

    def _bind(self, name: syntax.Name, form: Form, context: _Surroundings) -> None:
        context.locals[name.name] = symbol = Symbol("locals", name.name, name.span)
        self._add(symbol, name.span, form, context)

    def _value(self, part: syntax.Name | syntax.Literal, context: _Surroundings) -> None:
        symbol, procedure = context.meanings.get(part.span), context.procedure
        if isinstance(part, syntax.Literal):
            if type(part.value) is Text:
                if not symbol or symbol.section == "locals":
                    sheet = find_character(context.cast, part.value)
                    symbol = Symbol("characters", sheet.name.key) if sheet else self._text_named(part.value)
                if symbol:
                    self._add(symbol, part.span, "word", context)
                else:
                    self.loose_texts.append(LooseText(part.value.key, part.span))
        elif procedure and part.name in procedure.groups and part.name not in context.locals:
            self._group(procedure, part)
        elif symbol := symbol or context.locals.get(part.name) or self._global_named(part.name):
            is_written = not procedure or part.span != procedure.span  # as a random table's total is not
            if is_written:
                self._add(symbol, part.span, "word" if symbol.section in _TEXTS else "name", context)

    def _group(self, procedure: Procedure, name: syntax.Name) -> None:
        symbol = Symbol("groups", procedure.groups[name.name].group)
        self.found.append(Occurrence(symbol, name.span, False, "name", group_identity(procedure, name.name)))

    def _global_named(self, name: str) -> Symbol | None:
        model = self.model
        if name in model.options or name in model.tables:
            return Symbol("options" if name in model.options else "tables", name)
        if text := self._text_named(Text(name)):
            return text
        return Symbol("types", name) if name in model.types else None

    def _text_named(self, text: Text) -> Symbol | None:
        if word := self.model.word(text):
            return Symbol("words", word.key)
        return Symbol("templates", text.key) if text in self.model.templates else None

    def _key(self, lookup: syntax.Lookup, context: _Surroundings) -> bool:
        """Whether the key names a field, and is no expression of its own."""
        key, symbol = lookup.key, context.meanings.get(lookup.key.span)
        form: Form = "key" if lookup.dotted else "word"
        if symbol and symbol.section in _KEYS and isinstance(key, syntax.Name | syntax.Literal):
            self._add(symbol, key.span, form, context)
            return True
        if not isinstance(key, syntax.Literal) or type(key.value) is not Text:
            return False
        if isinstance(lookup.target, syntax.Name) and lookup.target.name == "game" and key.value in self.model.game:
            self._add(Symbol("game", key.value.key), key.span, form, context)
        else:
            self.open_keys.append((key.value, key.span, form))
        return True

    def _call(self, call: syntax.Call, context: _Surroundings) -> None:
        model, name = self.model, call.name.name
        callee = model.procedures.get(name) if model.calls_its_own(call.name) else None
        if callee:
            section: Section = "actions" if callee.is_action else "rules"
            self._add(Symbol(section, name, callee.span), call.name.span, "name", context)
        elif symbol := context.meanings.get(call.name.span) or (name in model.ladders and Symbol("ladders", name)):
            self._add(symbol, call.name.span, "name", context)
        for named in filter(None, (argument.name for argument in call.arguments)):
            if callee and named.name in callee.groups:
                self._group(callee, named)
            elif callee and named.name in callee.params:
                symbol = Symbol("locals", named.name, callee.params[named.name].span)
                self.found.append(Occurrence(symbol, named.span, False, "name", parameter_identity(callee, named.name)))
            elif not callee and name == "record":
                key = model.renames.key_of(named.name)
                self.found.append(Occurrence(Symbol("fields", key), named.span, True, "name", Identity("fields", key)))
            elif not callee and name == "create" and named.name not in get_args(CreateOption):
                self._add(Symbol("sheet", fold(named.name)), named.span, "name", context)

    def _add(self, symbol: Symbol, span: Span, form: Form, context: _Surroundings) -> None:
        is_declaration = symbol.section == "locals" and symbol.declared == span
        self.found.append(Occurrence(symbol, span, is_declaration, form, _identity(symbol, context)))


def _is_made_up(symbol: Symbol) -> bool:
    """The checker's own locals have names that nobody could write."""
    return symbol.section == "locals" and " " in symbol.name


def _identity(symbol: Symbol, context: _Surroundings) -> Identity:
    (section, name, declared), procedure = symbol, context.procedure
    if section == "characters":
        return Identity(section, name, context.cast_owner if name else BUILT_IN)
    if section != "locals":
        return Identity(section, name, BUILT_IN if section == "functions" else "")
    if procedure and name in procedure.params and procedure.params[name].span == declared:
        return parameter_identity(procedure, name)
    if procedure and name in procedure.lets and procedure.lets[name][1] == declared:
        return Identity(section, name, procedure.name)
    if declared is None or fold(declared.text.strip("'\"")) != fold(name):  # `who` or `result`
        return Identity(section, name, BUILT_IN)
    return Identity(section, name, place_of(declared))


def place_of(span: Span) -> str:
    """The same in every analysis, by whatever path each reached the file."""
    return f"{span.place}:{span.start}"
