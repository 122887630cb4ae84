"""The odds on a hover: a question made of the code under the pointer, and answered only if that is quick.

A rule is asked as a call of it, with its defaults and a typical value for each other parameter. An expression is
asked as a rule of its own, which has the parameters and `let` entries that it needs; any other local gets a typical
value. In an example it is asked after the steps before it. The answer lists every value that was chosen.
"""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from dicewright.analysis.domains import accepted
from dicewright.api.definitions import typical
from dicewright.checking.procedures import declare, define
from dicewright.checking.routine import Routine
from dicewright.checking.scope import CheckLog
from dicewright.core import deadline
from dicewright.core.budget import Budget
from dicewright.core.catalogue.values import Misfit
from dicewright.core.caveats import Caveats
from dicewright.core.chances import percent
from dicewright.core.display import as_name, brief, show
from dicewright.core.problems import noting
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import FALSE, Character, Value, is_number
from dicewright.core.wording import shorten
from dicewright.editing.analyses import Analysis
from dicewright.editing.hover.checked_code import CodeSite
from dicewright.editing.hover.contents import HoverOdds
from dicewright.editing.hover.odds_rows import mean_of, most_telling, rows_of
from dicewright.editing.index import index_of
from dicewright.evaluation.scripts import prepare
from dicewright.evaluation.world import World
from dicewright.game.sheets import read_world
from dicewright.language import types
from dicewright.language.comparisons import ascending
from dicewright.language.kinds import Kind
from dicewright.language.types import Field
from dicewright.loading.model import CHARACTER, Procedure
from dicewright.loading.nodes import Entry, Mapping, Scalar
from dicewright.syntax import tree as syntax
from dicewright.syntax.brackets import closing_bracket
from dicewright.syntax.parser import Passage

_WORK = 1_000_000
_MOST_REMEMBERED = 256
_MOST_OUTCOMES = 20_000
_MOST_DEFAULTS = 4  # that are named
_LONGEST_CALL = 60
_WIDE_RANGE = 12  # of a parameter whose typical value is its middle

_DESPITE_ERRORS = "The file has mistakes, so these odds may leave out something that you wrote."
_LETS_ARE_ROLLED = "The named values that it reads are rolled too, whatever conditions lead here."
_BEFORE_ANY_STEP = "Fields are taken as they start, before any step has changed them."


class _OddsQuestion(NamedTuple):
    world: World
    routine: Routine
    arguments: list[Value]
    text: str
    given: list[str]
    notes: tuple[str, ...] = ()
    depth: int | None = None


def odds_of_rule(site: CodeSite, name: str) -> HoverOdds | None:
    """Of a rule, an action or a random table. Raises TimeIsUp, as the next does."""
    example = site.spot.path[:2] if site.is_in_example else None
    return _remembered(site.analysis, (name, example), lambda: _call_of(site, name))


def odds_of_expression(site: CodeSite, node: syntax.Expr) -> HoverOdds | None:
    ask = _in_example if site.is_in_example and site.spot.language == "expression" else _in_rule
    return _remembered(site.analysis, node.span[1:], lambda: ask(site, site.world, node) if site.world else None)


def _answers(analysis: Analysis) -> dict[Hashable, HoverOdds | None]:
    return {}


def _remembered(analysis: Analysis, key: Hashable, ask: Callable[[], _OddsQuestion | None]) -> HoverOdds | None:
    """What fails, or is too much work, has no odds. What ran out of time may be in time when it is next asked."""
    answers, odds = analysis.derived(_answers), None
    with suppress(KeyError):
        return answers[key]
    with noting([]), suppress(Misfit):
        deadline.checkpoint()
        if question := ask():
            is_in_doubt = _reads_rules(question.routine) and any(each.severity == "error" for each in analysis.faults)
            odds = _answer(question._replace(notes=(*question.notes, *[_DESPITE_ERRORS] * is_in_doubt)))
    if len(answers) >= _MOST_REMEMBERED:
        answers.clear()
    answers[key] = odds
    return odds


def _reads_rules(routine: Routine) -> bool:
    return any(section not in ("locals", "functions") for section, _ in routine.uses())


def _answer(question: _OddsQuestion) -> HoverOdds | None:
    world, routine, arguments, text, given, notes, depth = question
    if not routine.sound or not routine.rolls:
        return None
    answer = world.solve(routine, arguments, depth, Budget(_WORK), find_example=False)
    if len(answer.odds.weights) > _MOST_OUTCOMES or list(answer.odds.weights) == [None]:
        return None
    field, odds = most_telling(answer.odds)
    of = shorten(text) if field is None else f"{_as_holder(text)}.{as_name(show(field))}"
    return HoverOdds(of, given, mean_of(odds), rows_of(odds), [*notes, *_caveat_notes(answer.caveats)])


def _as_holder(text: str) -> str:
    name, opening, _ = text.partition("(")
    is_call = opening and name.isidentifier() and closing_bracket(text, len(name)) == len(text) - 1
    return shorten(text) if is_call and len(text) <= _LONGEST_CALL else f"({shorten(text)})"


def _caveat_notes(caveats: Caveats) -> Iterator[str]:
    def at_most(kind: str) -> str:
        chance = min(Fraction(1), sum((chance for cause, chance in caveats if cause.kind == kind), Fraction(0)))
        return percent(chance) if chance else ""

    if chance := at_most("explosion"):
        yield f"Long explosions are cut short, in {_in_words(chance)} of rolls."
    if chance := at_most("endless"):
        yield f"What might go on for ever is cut short, in {_in_words(chance)} of rolls."
    if chance := at_most("repeat"):
        yield f"A repeat runs out before its until holds, in {_in_words(chance)} of rolls."
    if at_most("choice"):
        yield "At each choice, the first option is taken."


def _in_words(chance: str) -> str:
    return chance.replace("<", "under ") if chance[0] == "<" else f"up to {'100%' if chance[0] == '>' else chance}"


# ---- The questions


def _call_of(site: CodeSite, name: str) -> _OddsQuestion | None:
    routine = site.world.rules.routines.get(name) if site.world else None
    if not site.world or not routine or not routine.sound or not routine.rolls:
        return None
    required = {key: field for key, field in routine.params.items() if field.required}
    world, values, given = _typical_values(site.world, required)
    if site.is_in_example and world is not site.world:
        return None  # blank sheets stand in a new game, which is not the example's
    left = {} if name in world.rules.model.random_tables else routine.params
    defaults = [_said(key, field.default) for key, field in left.items() if not (field.required or field.default_from)]
    is_short = len(given) + len(defaults) == len(left) and len(defaults) <= _MOST_DEFAULTS
    given += defaults if is_short else ["defaults for the rest" if given else "its defaults"]
    script = prepare(world, Passage(f"{name}({', '.join(f'{key}={key}' for key in values)})"), values, [])
    return _OddsQuestion(world, script, list(values.values()), f"{name}({'…' * bool(left)})", given)


def _in_example(site: CodeSite, world: World, node: syntax.Expr) -> _OddsQuestion | None:
    bound = {each.name.name for outer in _around(site, node) for each in _clauses(outer)}
    if bound & _names_in(node):
        return None
    text, step = site.written(node.span.start, node.span.end), site.enclosing[0]
    is_plain = isinstance(node, syntax.Dice | syntax.Group) and not _names_in(node) and not _calls_in(node)
    before = site.steps[: site.steps.index(step)] if step in site.steps and not is_plain else ()
    earlier = "".join(f"{site.written(each.span.start, each.span.end)}\n;" for each in before)
    script = prepare(world, Passage(earlier + text), (), [])
    if before and not _may_roll(world, node):
        return None
    depth = example.get("depth") if (example := site.example()) else None
    followed = depth.value if isinstance(depth, Scalar) else None
    notes = ("The steps before it are taken first, however their dice fall.",) if before else ()
    return _OddsQuestion(world, script, [], text, [], notes, followed if type(followed) is int else None)


def _in_rule(site: CodeSite, world: World, node: syntax.Expr) -> _OddsQuestion | None:
    blank = Procedure("the expression", False, {}, {}, (), node, node.span, None, None)
    owner = site.procedures[0] if site.procedures else blank
    needs = _LocalNeeds(site, owner)
    if not _may_roll(world, node, owner) or not needs.gather(node):
        return None
    if needs.given and needs.rolls(world):
        return None  # a value that was chosen may have come from those very dice
    world, values, given = _typical_values(world, needs.params)
    asked = blank._replace(params=needs.params, lets=needs.lets, groups=owner.groups)
    define(routine := declare(asked), world.rules, asked, [], CheckLog([]))
    notes = (_LETS_ARE_ROLLED,) * needs.rolls(world)
    notes += (_BEFORE_ANY_STEP,) * (owner.is_action and _reads_fields(routine, world))
    text = site.written(node.span.start, node.span.end)
    return _OddsQuestion(world, routine, list(values.values()), text, [*given, *needs.given], notes)


def _reads_fields(routine: Routine, world: World) -> bool:
    """Itself, or through what it calls."""
    waiting, seen = [routine], set[str]()
    for each in waiting:
        if any(section in ("sheet", "game") for section, _ in each.uses()):
            return True
        waiting += [world.rules.routines[name] for name in each.callees() - seen]
        seen |= each.callees()
    return False


class _LocalNeeds:
    """The locals that an expression reads, as the parameters and `let` entries of a rule that gives it."""

    def __init__(self, site: CodeSite, owner: Procedure) -> None:
        self.site, self.owner = site, owner
        self.params: dict[str, Field] = {}
        self.lets: dict[str, tuple[syntax.Expr, Span]] = {}
        self.given: list[str] = []
        self.assigned = {
            each.target.name
            for each in syntax.walk(*owner.steps)
            if isinstance(each, syntax.Assignment) and isinstance(each.target, syntax.Name)
        }

    def gather(self, root: syntax.Expr) -> bool:
        """False if one of them has no value to give it."""
        index = index_of(self.site.analysis)
        for name in (each for each in syntax.walk(root) if isinstance(each, syntax.Name)):
            found = index.at(str(name.span.source.name), name.span.start)
            symbol = found[0].symbol if found else None
            if symbol and symbol.section == "groups" and (use := self.owner.groups.get(name.name)):
                for member in use.parameters.values():
                    self._parameter(member)
            elif symbol and symbol.section == "locals" and not self._local(name, symbol.declared, root):
                return False
        return True

    def _local(self, name: syntax.Name, declared: Span | None, root: syntax.Expr) -> bool:
        text, owner = name.name, self.owner
        is_in_file = declared is not None and declared.source.name == root.span.source.name
        if declared and is_in_file and root.span.start < declared.start < root.span.end:
            return True  # a comprehension's own
        if text in owner.params and owner.params[text].span == declared:
            self._parameter(text)
            self._narrow(text, name.span)
            return text not in self.lets
        is_let = text in owner.lets and owner.lets[text][1] == declared and text not in self.assigned
        if text in self.lets or text in self.params:
            return text in self.lets and is_let == (self.lets[text] is owner.lets.get(text))
        if is_let:
            self.lets[text] = owner.lets[text]
            written = owner.lets[text][0]
            return self.assigned.isdisjoint(_names_in(written)) and self.gather(written)  # a name has one value here
        kind = self.site.kind_of(name.span)
        if (value := _typical_of_kind(kind) if kind else None) is not None:
            self.lets[text] = syntax.Literal(value, name.span), name.span
            self.given.append(_said(text, value))
        return value is not None

    def _parameter(self, name: str) -> None:
        field = self.owner.params[name]
        is_open = field.required or field.default_from is not None
        self.params.setdefault(name, field._replace(required=is_open, default_from=None))

    def _narrow(self, name: str, span: Span) -> None:
        """A number that the conditions on the way rule out gives way to one that they allow."""
        field = self.params[name]
        if isinstance(field.type, types.NumberType) and (kind := self.site.kind_of(span)) and kind.numbers:
            usual = _typical(field.type) if field.required else field.default
            is_allowed = is_number(usual) and kind.numbers.low <= usual <= kind.numbers.high
            if not is_allowed and (allowed := accepted(field.type, [_typical_of_kind(kind)])):
                self.params[name] = field._replace(required=False, default=allowed[0])

    def rolls(self, world: World) -> bool:
        return any(_may_roll(world, value) for value, _ in self.lets.values())


def _around(site: CodeSite, node: syntax.Expr) -> list[syntax.Statement]:
    return site.enclosing[: site.enclosing.index(node)]


def _clauses(node: syntax.Statement) -> tuple[syntax.Clause, ...]:
    return node.clauses if isinstance(node, syntax.Comprehension) else ()


def _names_in(node: syntax.Expr) -> set[str]:
    return {each.name for each in syntax.walk(node) if isinstance(each, syntax.Name)}


def _calls_in(node: syntax.Expr) -> set[str]:
    return {each.name.name for each in syntax.walk(node) if isinstance(each, syntax.Call)}


def _may_roll(world: World, node: syntax.Expr, owner: Procedure | None = None) -> bool:
    """It rolls by itself, or reads one of the owner's `let` entries."""
    routines = world.rules.routines
    if any(name in ("roll", "draw") or (name in routines and routines[name].rolls) for name in _calls_in(node)):
        return True
    has_dice = any(isinstance(each, syntax.Dice) for each in syntax.walk(node))
    return has_dice or bool(owner and _names_in(node) & owner.lets.keys())


# ---- Typical values


def _said(name: str, value: Value) -> str:
    return f"{name} {brief(value, 30)}"


def _typical_values(world: World, params: dict[str, Field]) -> tuple[World, dict[str, Value], list[str]]:
    """The values, and each in words. Sheets are the world's own if it has enough, and otherwise blank."""
    wanted = {key: each.type for key, each in params.items() if isinstance(each.type, types.CharacterType)}
    sheets = _sheets_for(wanted, world)
    if are_blank := len(sheets) < len(wanted):
        world = _with_blank_sheets(world, wanted)
        sheets = _sheets_for(wanted, world)
    values: dict[str, Value] = {}
    given = []
    for name, field in params.items():
        values[name] = sheets.get(name) or (_typical(field.type) if field.required else field.default)
        given.append(f"a blank sheet as {name}" if are_blank and name in sheets else _said(name, values[name]))
    return world, values, given


def _sheets_for(wanted: dict[str, types.CharacterType], world: World) -> dict[str, Character]:
    found: dict[str, Character] = {}
    for name, type in wanted.items():
        if sheet := next((each for each in type.among(world.sheets) if each not in found.values()), None):
            found[name] = sheet
    return found


def _with_blank_sheets(world: World, wanted: dict[str, types.CharacterType]) -> World:
    span = world.rules.model.written.span
    root = Mapping({}, False, span)
    for name, type in wanted.items():
        holder, kind = root, type.lineage[-1]
        for key in ("characters", name) if kind == CHARACTER else ("sheets", kind, name):
            inner = holder.entries.setdefault(key, Entry(Scalar(key, "", span), Mapping({}, False, span))).value
            assert isinstance(inner, Mapping)
            holder = inner
    return read_world(world.rules, root, []).with_options(world.option_values())


def _typical(type: types.Type) -> Value:
    if isinstance(type, types.NumberType) and _WIDE_RANGE < type.high - type.low < math.inf:
        return next(iter(accepted(type, [math.floor((type.low + type.high) / 2)])), None)
    return typical(type)


def _typical_of_kind(kind: Kind) -> Value:
    """None if nothing says what would be typical."""
    if kind.numbers and kind.is_only("number", "none"):
        return _typical(types.NumberType(kind.numbers.low, kind.numbers.high))
    if kind.truths and kind.is_only("truth"):
        return FALSE if FALSE in kind.truths else next(iter(kind.truths))
    if kind.words and kind.has_only_known_words():
        words: list[Text] = sorted(kind.words, key=show)
        return words[ascending(words)[0]]
    return None
