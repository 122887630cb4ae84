"""What may be typed inside an expression or a step."""

from collections.abc import Iterable, Iterator
from itertools import chain

from dicewright.api.vocabulary import named_values
from dicewright.checking.expressions import Checker
from dicewright.core.display import as_name, is_name, show
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Character, KeyMap, Record, Value
from dicewright.editing.completion import surroundings
from dicewright.editing.completion.callees import ANY_MORE, Callee, active_place, callee_named, places_given
from dicewright.editing.completion.candidates import Candidate, spelled, word_notes
from dicewright.editing.completion.cursor import Cursor
from dicewright.editing.completion.scopes import kind_of, scope_at
from dicewright.editing.completion.surroundings import BracketLevel, OpenCall, Term, name_given, operand_at_end
from dicewright.editing.function_help import BUILTINS
from dicewright.editing.phrases import kind_in_words
from dicewright.editing.suggestions import Category
from dicewright.language import formulas, kinds
from dicewright.language.kinds import Kind
from dicewright.language.types import ChoiceType, Field

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")
_RELATIONS = (*_COMPARISONS, "=", "+=", "-=")
_TAKING_AN_ITEM = ("count", "index", "without")  # after a list
_CHANGING = ("create", "remove")


def code_candidates(cursor: Cursor, code: str) -> Iterable[Candidate]:
    levels = surroundings.levels(code)
    if not levels or surroundings.is_quoted(code):
        return ()
    before = levels[-1].before
    if before[-1:] == ["for"]:
        return ()  # a new name
    if before and surroundings.is_operand(before[-1]):
        return [Candidate(keyword, "keyword") for keyword in _keywords_after_operand(levels[-1])]
    offers = _CodeCompleter(scope_at(cursor, levels))
    if before[-1:] == ["."]:
        return offers.parts(operand_at_end(before[:-1]))
    starts_step = cursor.spots[-1].language == "steps" and len(levels) == 1 and before[-1:] in ([], [";"])
    return offers.step_starts() if starts_step else offers.operands(levels)


def _keywords_after_operand(level: BracketLevel) -> list[str]:
    before = level.before
    if before[-2:-1] == ["for"]:
        return ["in"]
    if "for" in before:
        return ["if", "for", "and", "or", "in"]
    awaited = ["then"] * (before.count("if") > before.count("then"))
    awaited += ["else"] * (before.count("then") > before.count("else"))
    return [*awaited, *["for"] * (level.opener == "["), "and", "or", "in", "not in"]


class _CodeCompleter:
    def __init__(self, scope: Checker) -> None:
        self.scope, self.rules, self.model = scope, scope.rules, scope.model
        self.notes = word_notes(scope.rules)

    # ---- After a dot

    def parts(self, holder: list[Term]) -> Iterable[Candidate]:
        if holder == ["game"] and "game" not in self.scope.variables:
            return _field_names(_declared(self.model.game))
        kind = kind_of(self.scope, holder)
        found: list[tuple[Value, str, str | None]] = []
        for sheet in self.model.kinds_within(kind.sheets):
            found += [*_declared(sheet.fields), (Text("name"), "text", "The sheet's name.")]
        if kind.dice:
            found += [(key, kind_in_words(part), None) for key, part in formulas.PARTS.items()]
        for key, part in chain((kind.fields or KeyMap()).items(), self.cells(kind)):
            is_row = key in self.notes and [self.notes[key][0]] == holder
            found.append((key, kind_in_words(part), self.notes[key][1] if is_row else None))
        return _field_names(found)

    def cells(self, kind: Kind) -> Iterator[tuple[Value, Kind]]:
        """A word gives those of its row."""
        for rows in self.rules.rows if kind.words else ():
            if all(map(rows.by_word.has, kind.words)):
                yield from (kinds.of_values(map(rows.by_word.get, kind.words)).fields or KeyMap()).items()

    # ---- Where a value or a step starts

    def step_starts(self) -> Iterator[Candidate]:
        yield from self.locals()
        yield from self.routines(actions=True)
        yield from [Candidate("game", "keyword")] if self.model.game else []
        yield from (each for each in self.functions() if each.label in _CHANGING)

    def operands(self, levels: list[BracketLevel]) -> Iterator[Candidate]:
        values, expected = self.expected(levels)
        call = surroundings.call_at(*levels[-2:]) if len(levels) > 1 else None
        callee = callee_named(self.rules, call.name) if call and not call.current else None
        if call and callee and any(map(name_given, call.given)):
            yield from self.argument_names(callee, call)
            yield from self.groups()
            return
        yield from (self.value(each) for each in values)
        yield from self.locals(expected)
        yield from self.groups() if callee and callee.groups else ()
        yield from self.argument_names(callee, call) if call and callee else ()
        yield from map(self.value, self.scope.cast or ())
        yield from self.routines(actions=True)
        yield from self.routines(actions=False)
        yield from self.settings()
        yield from self.functions()
        yield from (Candidate(keyword, "keyword") for keyword in ("if", "not", "true", "false", "none"))
        if not values:
            words = chain(self.model.words.values(), self.scope.templates)
            yield from (each for each in map(self.value, words) if each.label.isidentifier())

    def value(self, value: Value) -> Candidate:
        if isinstance(value, Character):
            return Candidate(spelled(value), "sheet", kinds.a_sheet(value.lineage))
        if not isinstance(value, Text):
            return Candidate(spelled(value), "keyword")
        label, scope = spelled(value), self.scope
        if label in scope.variables or label in self.model.options or label in self.model.tables:
            label = f"'{label}'"  # bare, it would mean that
        return Candidate(label, "word", *self.notes.get(value, ("", None)))

    def locals(self, expected: Kind = kinds.NOTHING) -> Iterator[Candidate]:
        """Those that might be what is expected come first."""
        variables = [(name, each.kind) for name, each in self.scope.variables.items() if not each.maybe_unset]
        for name, kind in sorted(variables, key=lambda variable: not _overlap(variable[1], expected)):
            if param := self.scope.routine.params.get(name):
                yield Candidate(name, "local", param.type.description, param.doc)
            else:
                yield Candidate(name, "local", kind_in_words(kind))

    def groups(self) -> Iterator[Candidate]:
        for name, use in self.scope.routine.groups.items():
            yield Candidate(name, "local", ", ".join(use.parameters.values()))

    def routines(self, actions: bool) -> Iterator[Candidate]:
        category: Category = "action" if actions else "rule"
        for name, each in () if actions and self.scope.no_actions else self.model.procedures.items():
            if each.is_action == actions:
                yield Candidate(name, category, f"{name}({', '.join(each.params)})", each.doc)

    def settings(self) -> Iterator[Candidate]:
        model = self.model
        yield from (Candidate(name, "ladder", f"{name}(total)", each.doc) for name, each in model.ladders.items())
        yield from (Candidate(name, "option", each.type.description, each.doc) for name, each in model.options.items())
        for name, table in model.tables.items():
            yield Candidate(name, "table", "a table" if isinstance(table.value, Record) else "a list", table.doc)
        for name, declared in model.types.items():
            if isinstance(declared.type, ChoiceType):
                yield Candidate(name, "type", "a list of choices", declared.doc)
        yield from [Candidate("game", "keyword", "", "What everyone shares.")] if model.game else []
        yield Candidate("characters", "keyword", "a list", "Everyone in the game.")

    def functions(self) -> Iterator[Candidate]:
        for name, builtin in BUILTINS.items():
            if not (name in _CHANGING and self.scope.no_actions):
                yield Candidate(name, "function", builtin.label, builtin.doc)

    def argument_names(self, callee: Callee, call: OpenCall) -> Iterator[Candidate]:
        given = set(map(name_given, (*call.given, *call.later)))
        given |= {member for name, use in callee.groups.items() if name in given for member in use.parameters.values()}
        free = callee.parameters[places_given(callee, call, self.scope.routine.groups) :]
        names = [(each.name, each.label, each.doc) for each in free if each.name != ANY_MORE]
        if callee.is_built_in and call.name == "create" and call.given:
            names = [("count", "how many", ""), ("name", "text", "")]
            names += [(as_name(show(key)), detail, doc or "") for key, detail, doc in _declared(self.made(call))]
        elif callee.is_built_in:
            names = [(name, label, doc) for name, label, doc in names if "=" in label and call.name != "record"]
        yield from (Candidate(f"{name}=", "argument", detail, doc) for name, detail, doc in names if name not in given)

    # ---- What is expected

    def expected(self, levels: list[BracketLevel]) -> tuple[list[Value], Kind]:
        """The values with names that fit, and the kind."""
        *outer, level = levels
        before = surroundings.split(level.before, ",", ";")[-1]
        if before[-1:] in (["then"], ["else"]) and "if" in before:
            before = before[: before.index("if")]
        call = surroundings.call_at(outer[-1], level) if outer else None
        if call and (not before or (name_given(before) and len(before) == 2)):
            return self.expected_argument(call)
        if before and before[-1] in _RELATIONS and before[-3:-2] != ["for"]:
            left = before[:-2] if before[-2:] == ["not", "in"] else before[:-1]
            values, kind = self.like(kind_of(self.scope, operand_at_end(left)))
            is_list_wanted = before[-1] == "in" or kind.is_only("list")
            return ([], kinds.list_of(kind.members() if kind.items else kind)) if is_list_wanted else (values, kind)
        if level.after and level.after[0] in _COMPARISONS:
            right = kind_of(self.scope, surroundings.operand_at_start(level.after[1:]))
            return self.like(right, of_members=level.after[0] == "in")
        if before or not outer:
            return [], kinds.NOTHING
        if level.opener == "[" and (holder := operand_at_end(outer[-1].before)):
            keys = kind_of(self.scope, holder).fields or KeyMap()
            return list(keys), kinds.of_values(keys)
        values, kind = self.expected(outer)
        return (values, kind) if values or level.opener != "[" else self.like(kind.members())

    def expected_argument(self, call: OpenCall) -> tuple[list[Value], Kind]:
        callee, cast = callee_named(self.rules, call.name), self.scope.cast or ()
        if callee and callee.is_built_in:
            return self.expected_by_function(call)
        if callee is None or (place := active_place(callee, call, self.scope.routine.groups)) is None:
            return [], kinds.NOTHING
        type = callee.parameters[place].type
        return ([], type.kind) if type.kind.items else (named_values(type, cast), type.kind)

    def expected_by_function(self, call: OpenCall) -> tuple[list[Value], Kind]:
        sheet_kinds: list[Value] = [Text(name) for name in self.model.sheet_kinds]
        if call.name == "every":
            return sheet_kinds, kinds.NOTHING
        if call.name == "create" and not call.given:
            return [*self.scope.templates, *sheet_kinds], kinds.CHARACTER
        if call.name == "create" and (field := self.made(call).get(Text(name_given(call.current) or ""))):
            return named_values(field.type, self.scope.cast or ()), field.type.kind
        if call.name in _TAKING_AN_ITEM and len(call.given) == 1:
            return self.like(kind_of(self.scope, call.given[0]), of_members=True)
        if call.name == "sort" and len(call.given) == 1:
            return list(kind_of(self.scope, call.given[0]).members().fields or ()), kinds.NOTHING
        return [], kinds.NOTHING

    def made(self, call: OpenCall) -> KeyMap[Field]:
        """The fields of the sheet that a call of `create` makes."""
        with_actions, self.scope.no_actions = self.scope.no_actions, None
        made = kind_of(self.scope, ["create", surroundings.Bracketed("(", call.given[0], ")")])
        self.scope.no_actions = with_actions
        return KeyMap(entry for kind in self.model.kinds_within(made.sheets) for entry in kind.fields.items())

    def like(self, kind: Kind, of_members: bool = False) -> tuple[list[Value], Kind]:
        kind = kind.members() if of_members else kind
        values: list[Value] = [*sorted(kind.words, key=_place_in_order)]
        values += [TRUE, FALSE] if kind.truths else []
        values += [
            sheet for sheet in self.scope.cast or () if any(kinds.extends(sheet.lineage, each) for each in kind.sheets)
        ]
        return values + [None] * kind.none, kind


def _place_in_order(word: Text) -> tuple[int, str]:
    return word.scale.places.get(word.key, 0) if word.scale else 0, word.shown


def _overlap(kind: Kind, expected: Kind) -> bool:
    if kind.items and expected.items:
        return _overlap(kind.items, expected.items)
    if kind.words and expected.words:
        return not kind.word_keys().isdisjoint(expected.word_keys())
    return not kind.unknown and bool((kind.sorts() & expected.sorts()) - {"none"})


def _declared(fields: KeyMap[Field]) -> list[tuple[Value, str, str | None]]:
    return [(key, field.type.description, field.doc) for key, field in fields.items()]


def _field_names(fields: Iterable[tuple[Value, str, str | None]]) -> Iterator[Candidate]:
    """A key that is no name can only be read in brackets."""
    for key, detail, doc in fields:
        name = as_name(show(key))
        if isinstance(key, Text) and is_name(f"_{name}") and not name[:1].isdigit():
            yield Candidate(name, "field", detail, doc)
