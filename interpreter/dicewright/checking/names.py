"""Name resolution, and what to say of a name that means nothing."""

import re
from itertools import chain

from dicewright.checking.scope import FAILED, Scope, constant
from dicewright.checking.state import CHARACTERS
from dicewright.checking.tree import Checked, Const, Local, Shared
from dicewright.core.catalogue import names as faults
from dicewright.core.catalogue.sheet_kinds import not_made_yet
from dicewright.core.catalogue.writing import group_is_no_value
from dicewright.core.display import show, spell_word
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import Value, match_key, read_data
from dicewright.language import kinds
from dicewright.language.functions import FUNCTIONS
from dicewright.language.kinds import Kind
from dicewright.language.types import ChoiceType, find_character
from dicewright.syntax import tree as syntax


def resolve(scope: Scope, name: syntax.Name) -> Checked | None:
    """The first of: a local or parameter, an option or table, a sheet, a word, a type's choices, a template."""
    model, text, span = scope.model, name.name, name.span
    if variable := scope.variable(text):
        if variable.maybe_unset and not scope.lost_steps:
            raise faults.maybe_unset(text, span)
        scope.read_slots.add(variable.slot)
        return Checked(Local(variable.slot, scope.refer(variable.symbol, span)), variable.kind)
    if option := model.options.get(text):
        reference = scope.refer_to("options", text, span, option.span)
        return Checked(Shared(scope.rules.layout.options[text], reference), option.type.kind)
    if table := model.tables.get(text):
        reference = scope.refer_to("tables", text, span, table.span)
        return Checked(Const(table.value, reference), scope.rules.table_kinds[text])
    if text == "characters":
        return Checked(Shared(CHARACTERS, scope.refer_to("characters", "", span)), kinds.list_of(kinds.CHARACTER))
    if text in model.unreadable:
        return scope.unreadable()
    if named := character(scope, Text(text), span) or word(scope, Text(text), span):
        return named
    if (declared := model.types.get(text)) and isinstance(declared.type, ChoiceType):
        return constant(tuple(declared.type.choices), scope.refer_to("types", text, span, declared.span))
    if template := scope.templates.get(Text(text)):
        spelled = next(key for key in scope.templates if match_key(key) == match_key(Text(text)))
        return constant(spelled, scope.refer_to("templates", Text(text).key, span, template.span))
    return FAILED if scope.lost_steps else None


def peek(scope: Scope, name: syntax.Name) -> Checked | None:
    """What a name that is no local would mean, with no note that it was used so."""
    noted = len(scope.routine.references)
    found = resolve(scope, name)
    del scope.routine.references[noted:]
    return found


def character(scope: Scope, name: Value, span: Span) -> Checked | None:
    found = find_character(scope.cast or (), name)
    return constant(found, scope.refer_to("characters", found.name.key, span)) if found else None


def word(scope: Scope, name: Text, span: Span) -> Checked | None:
    found = scope.model.word(name)
    return constant(found, scope.refer_to("words", found.key, span)) if found else None


def quoted(scope: Scope, text: Text, span: Span) -> Checked:
    """Quoted text keeps its spelling. If it matches a word, it takes that word's place in its order."""
    found = scope.model.word(text)
    if found and found.key in scope.model.renames.shown:
        text = found
    return (
        constant(Text(text.shown, found.scale), scope.refer_to("words", found.key, span)) if found else constant(text)
    )


def unknown(scope: Scope, name: syntax.Name, expected: Kind = kinds.NOTHING) -> Fault:
    """The words of the kind that is `expected` here are suggested first."""
    model, text, span = scope.model, name.name, name.span
    if text in model.procedures or text in model.ladders or text in FUNCTIONS:
        return faults.not_called(text, span)
    if use := scope.routine.groups.get(text):
        return group_is_no_value(text, use.parameters.values(), span)
    if text == "game":
        return faults.game_is_no_value(span)
    if text in scope.hidden:
        return faults.out_of_reach(text, span, scope.hidden[text])
    if scope.may_have_created and scope.cast is not None and re.fullmatch(r"\w+_[0-9]+", text):
        return not_made_yet(text, span)
    if any(read_data(text) in kind.fields for kind in model.sheet_kinds.values()):
        return faults.field_without_owner(text, span, scope.local_names())
    if match := re.fullmatch(r"(\w+?)(d[0-9]+)", text[-200:]):
        return faults.computed_dice(text, span, match[2])
    if text == "who" and scope.cast is None:
        return faults.no_who(span, scope.local_names())
    if expected.character and scope.cast == ():
        return faults.no_game_for(text, span)
    people = map(show, scope.cast or ())
    if expected.words or (expected.character and scope.cast):
        likely = chain(sorted({word.shown for word in expected.words}), people if expected.character else ())
        return faults.not_an_expected_word(text, span, map(spell_word, likely), scope.local_names())
    if not model.name:
        return faults.no_ruleset_for(text, span, scope.local_names())
    words = map(spell_word, chain(people, map(show, model.words.values()), map(show, scope.templates)))
    everything = chain(scope.local_names(), ["game"], model.options, model.tables, words)
    return faults.no_such_name(text, span, everything, in_ruleset=scope.cast is None)
