"""Puts the expressions of the checked tree into plain words.

Every phrase knows how tightly it binds, and is bracketed where it stands in a tighter one, so the words group as
the expression does. All text of the ruleset's passes through `Markup.format`, which escapes it.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, assert_never

from markupsafe import Markup, escape

from dicewright.analysis.specializing import connective_of, is_empty
from dicewright.api.boundary import to_python
from dicewright.checking import tree
from dicewright.checking.tree import Apply, Collect, Const, Get, Local, Node, Slot
from dicewright.core.display import show
from dicewright.core.text import Text, fold
from dicewright.core.values import TRUE, Formula, Record, Truth
from dicewright.language.functions import FUNCTIONS
from dicewright.language.operations import NOT_GIVEN
from dicewright.language.types import Field
from dicewright.views.book import vocabulary
from dicewright.views.book.names import Names, joined
from dicewright.views.labels import as_label, plain

LOOSE, EITHER, BOTH, CLAUSE, WORDY, SUM, PRODUCT, PATH, TIGHT = range(9)

_SPOKEN = {"each": "one", "an item": "one"}  # of variables whose names would stutter


class Phrase(NamedTuple):
    text: Markup
    binding: int

    def within(self, binding: int) -> Markup:
        return self.text if self.binding >= binding else Markup("({})").format(self.text)


def _phrase(binding: int, form: str, *parts: object) -> Phrase:
    return Phrase(Markup(form).format(*parts), binding)


def _is_list(node: Node) -> bool:
    if isinstance(node, Const):
        return isinstance(node.value, tuple)
    return isinstance(node, Collect) or (isinstance(node, Apply) and node.operation == "make list")


def items_of(node: Node) -> Sequence[Node] | None:
    """Of a list that is written out."""
    if isinstance(node, Const) and isinstance(node.value, tuple) and not node.reference:
        return list(map(Const, node.value))
    return node.args if isinstance(node, Apply) and node.operation == "make list" else None


def _section(node: Node) -> str | None:
    return node.reference.symbol.section if isinstance(node, Const) and node.reference else None


def _is_table(node: Node) -> bool:
    return isinstance(node, Const) and isinstance(node.value, Record) and node.reference is not None


def _is_field_name(key: Node) -> bool:
    """As against a word such as Melee, which a ruleset spells with a capital or names without a dot."""
    if not (isinstance(key, Const) and isinstance(key.value, Text)):
        return False
    return _section(key) == "sheet" or (_section(key) is None and not key.value.shown[:1].isupper())


def _is_default(argument: Node, param: Field) -> bool:
    if param.required or not isinstance(argument, Const) or argument.reference:
        return False
    value = argument.value
    return value == NOT_GIVEN or (type(value) is type(param.default) and value == param.default)


def _unsorted(node: Node) -> Node:
    """Without a sort that the checker added."""
    return node.args[0] if isinstance(node, Apply) and node.operation == "sort" and not node.reference else node


def _is_test(node: Node) -> bool:
    if isinstance(node, tree.Select):
        return connective_of(node) is not None
    return isinstance(node, Apply) and node.operation in (*vocabulary.TESTS, "not", "any", "all", "in", "not in")


class Phraser:
    """Words the expressions of one definition."""

    def __init__(self, names: Names, local_names: Mapping[Slot, str]) -> None:
        self.names, self.local_names = names, local_names

    def words(self, node: Node, binding: int = LOOSE) -> Markup:
        return self._phrase(node).within(binding)

    def condition(self, node: Node, holds: bool = True, binding: int = LOOSE) -> Markup:
        """A clause that is true when the node is, or else when it is not."""
        return self._clause(node, holds).within(binding)

    def variable(self, name: str) -> Markup:
        if name == "who":
            return Markup("the character")
        return Markup("<var>{}</var>").format(_SPOKEN.get(name, as_label(name)))

    def each(self, slot: Slot) -> Markup:
        """The variable of a loop, after "each"."""
        name = self.local_names.get(slot)
        return Markup("item") if name is None else Markup("character") if name == "who" else self.variable(name)

    def _phrase(self, node: Node) -> Phrase:
        if _is_test(node):
            return _phrase(LOOSE, "whether {}", self.condition(node))
        match node:
            case Const():
                return self._constant(node)
            case Local():
                name = node.reference.symbol.name if node.reference else self.local_names.get(node.slot, "it")
                return Phrase(self.variable(name), TIGHT)
            case tree.Shared():
                section, name, _ = node.reference.symbol
                if section == "game":
                    return _phrase(TIGHT, "the game’s {}", self.names.mention((section, name)))
                return _phrase(TIGHT, "the characters" if section == "characters" else "the sheets")
            case Apply():
                return self._apply(node)
            case tree.Chain():
                return self._chain(node)
            case tree.Select():
                return self._select(node)
            case Get():
                return self._lookup(*node.args)
            case tree.Call():
                arguments = self.arguments(node)
                return _phrase(PATH, "{} ({})" if arguments else "{}", self.callee(node), arguments)
            case tree.LadderLookup():
                ladder = self.names.mention(("ladders", fold(node.ladder.name)))
                return _phrase(PATH, "the rung of {} for {}", ladder, self.words(node.args[0], TIGHT))
            case tree.MakeRecord():
                fields = zip(node.shape.keys, node.args, strict=True)
                parts = (Markup("{} as {}").format(self.words(v, WORDY), self.variable(show(k))) for k, v in fields)
                return Phrase(joined(parts), LOOSE)
            case tree.Count():
                return self._count(self.words(node.args[0], PATH), node.comparator, node.args[1])
            case Collect():
                if isinstance(node.item, Local) and node.item.slot == node.slot:
                    return Phrase(self._over(node, "each"), CLAUSE)
                return _phrase(CLAUSE, "{} for {}", self.words(node.item, WORDY), self._over(node, "each"))
            case tree.Dice():
                return self._dice(node)
            case tree.Group():
                return self._modified(self._phrase(node.args[0]), node, node.args[1:])
            case tree.Emit():
                return _phrase(TIGHT, "{} for {}", self.words(node.args[0], PATH), node.label)
            case tree.Choose():
                options, ask = node.args
                items = items_of(options)
                among = joined((self.words(each, WORDY) for each in items), "or") if items else None
                form = "the player’s choice {} {}" + ("" if is_empty(ask) else ", when asked {}")
                return _phrase(LOOSE, form, "of" if items else "from", among or self.words(options), self.words(ask))
            case tree.Statistic(asked="mean"):
                return _phrase(WORDY, "the average of {}", self.words(node.subject, PATH))
            case tree.Statistic():
                return _phrase(LOOSE, "the chance that {}", self.condition(node.subject))
            case tree.ChangeCast():
                return self._cast_change(node)
            case tree.Coerce():
                return self._phrase(node.args[0])
            case tree.Fail():
                return _phrase(TIGHT, "not settled by the rules")
            case tree.Store() | tree.Assign() | tree.Block() | tree.For() | tree.Repeat():
                raise AssertionError("a statement is no part of an expression")
            case tree.Accumulate() | tree.Region():
                raise AssertionError("only the solver makes these")
            case _:
                assert_never(node)

    def _constant(self, node: Const) -> Phrase:
        value, symbol = node.value, node.reference.symbol if node.reference else None
        if symbol and symbol.section in ("tables", "ladders", "types", "options"):
            is_whole = isinstance(value, Record | tuple) and symbol.section != "options"
            mention = self.names.mention(
                (symbol.section, fold(symbol.name)), None if is_whole else plain(to_python(value), inner=True)
            )
            return _phrase(TIGHT, "the {}" if is_whole else "{}", mention)
        if isinstance(value, tuple):
            return self._list(list(map(Const, value)))
        if isinstance(value, Text) and value.scale is None and not symbol:
            return _phrase(TIGHT, "“{}”", value.shown)
        if isinstance(value, Formula):
            return _phrase(WORDY, "the dice <b>{}</b>", show(value))
        return _phrase(LOOSE if isinstance(value, Record) else TIGHT, "{}", plain(to_python(value)))

    def _list(self, items: Sequence[Node]) -> Phrase:
        if not items:
            return _phrase(TIGHT, "an empty list")
        listed = joined(self.words(item, WORDY) for item in items)
        return _phrase(PATH, "just {}", listed) if len(items) == 1 else _phrase(CLAUSE, "the list of {}", listed)

    # ---- Conditions

    def _clause(self, node: Node, holds: bool) -> Phrase:
        if isinstance(node, tree.Select) and (connective := connective_of(node)):
            word, binding = ("and", BOTH) if (connective == "and") == holds else ("or", EITHER)
            return Phrase(Markup(f" {word} ").join(self.condition(a.test, holds, CLAUSE) for a in node.arms), binding)
        if isinstance(node, tree.Call):
            form = ("{} holds" if holds else "{} does not hold") + (" ({})" if self.arguments(node) else "")
            return _phrase(CLAUSE, form, self.callee(node), self.arguments(node))
        if not (isinstance(node, Apply) and _is_test(node)):
            return _phrase(CLAUSE, "{} is {}", self.words(node, WORDY), "true" if holds else "false")
        first, last = node.args[0], node.args[-1]
        match node.operation:
            case "not":
                return self._clause(first, not holds)
            case "any" | "all":
                return self._quantified(node, holds)
            case "in" | "not in":
                holds = holds == (node.operation == "in")
                if items := items_of(last):
                    among = joined((self.words(each, WORDY) for each in items), "or" if holds else "nor")
                    denial = "" if holds else "neither " if len(items) > 1 else "not "
                    return _phrase(EITHER, "{} is {}{}", self.words(first, WORDY), denial, among)
                form = "{} includes {}" if holds else "{} does not include {}"
                if _section(last) or isinstance(last, Apply | tree.Shared):
                    form = "{1} is in {0}" if holds else "{1} is not in {0}"
                return _phrase(CLAUSE, form, self.words(last, WORDY), self.words(first, WORDY))
        test = vocabulary.TESTS[node.operation if holds else vocabulary.OPPOSITES[node.operation]]
        other = "empty" if items_of(last) == [] else self.words(last, WORDY)
        return _phrase(CLAUSE, "{} is {}{}", self.words(first, WORDY), test, other)

    def _quantified(self, node: Apply, holds: bool) -> Phrase:
        tested, is_every = node.args[0], (node.operation == "all") == holds
        if isinstance(tested, Collect) and len(node.args) == 1:
            over = self._over(tested, "every" if is_every else "some")
            return _phrase(LOOSE, "for {}, {}", over, self.condition(tested.item, holds))
        among = joined(self.words(each, PATH) for each in node.args)
        return _phrase(CLAUSE, "{} of {} is {}", "each" if is_every else "one", among, "true" if holds else "false")

    def _over(self, node: Collect, which: str) -> Markup:
        text = Markup("{} {} in {}").format(which, self.each(node.slot), self.words(node.source, WORDY))
        if node.condition is None:
            return text
        return Markup("{} for which {}").format(text, self.condition(node.condition, binding=EITHER))

    def _select(self, node: tree.Select) -> Phrase:
        arms = (
            Markup("{} if {}, ").format(
                self.words(arm.body, WORDY), self.condition(arm.test, arm.wanted is TRUE, EITHER)
            )
            for arm in node.arms
        )
        return _phrase(LOOSE, "{}otherwise {}", Markup().join(arms), self.words(node.otherwise))

    # ---- Arithmetic and functions

    def _chain(self, node: tree.Chain) -> Phrase:
        operands = [node.first, *(link.operand for link in node.links)]
        if any(map(_is_list, operands)) and all(link.operation == "+" for link in node.links):
            parts = (items[0] if (items := items_of(each)) and len(items) == 1 else each for each in operands)
            return Phrase(Markup(" followed by ").join(self.words(each, SUM) for each in parts), WORDY)
        binding = SUM if vocabulary.OPERATORS[node.links[0].operation] in ("plus", "minus") else PRODUCT
        text = self.words(node.first, binding + 1)
        for link in node.links:
            form = "({0} divided by {2}, rounded down)" if link.operation == "//" else "{} {} {}"
            text = Markup(form).format(
                text, vocabulary.OPERATORS[link.operation], self.words(link.operand, binding + 1)
            )
        return Phrase(text, binding)

    def _apply(self, node: Apply) -> Phrase:
        name, args = "sum" if node.operation == "sum of anything" else node.operation, node.args
        match name, args:
            case "make list", _:
                return self._list(args)
            case "format", _:
                return _phrase(TIGHT, "“{}”", Markup().join(map(self._said, args)))
            case "negative", (operand,):
                return _phrase(PATH, "−{}", self.words(operand, PATH))
            case "..", (low, high):
                return _phrase(WORDY, "{} to {}", self.words(low, SUM), self.words(high, SUM))
            case "make formula", _:
                return _phrase(WORDY, "the dice <b>{}</b>", as_label(node.span.text))
            case "of kind", (_, Const(kind)):
                return _phrase(
                    WORDY, "every {} in the game", as_label(show(kind[-1] if isinstance(kind, tuple) else kind))
                )
            case "sum", (Collect(source=Apply("summands", (formula,))),):
                return _phrase(WORDY, "a roll of {}", self.words(formula, PATH))
            case "sum", (Collect(item=item) as each,) if _is_test(item):
                return _phrase(LOOSE, "how often {}, over {}", self.condition(item), self._over(each, "each"))
            case "sort", (items, Collect(slot, source, None, Get((Local(owner), Const(Text() as field))))) if (
                owner == slot and self.words(source) == self.words(items)
            ):
                return _phrase(WORDY, "{} in order of their {}", self.words(items, PATH), as_label(field.shown))
            case "sum", (Collect() as each,):
                return _phrase(CLAUSE, "the sum of {}", self.words(each))
            case ("min" | "max", (Const() as bound, other)) | ("min" | "max", (other, Const() as bound)):
                form = "{}, but at most {}" if name == "min" else "{}, but at least {}"
                return _phrase(CLAUSE, form, self.words(other, WORDY), self.words(bound, PATH))
        if name in ("highest", "lowest"):
            args = tuple(map(_unsorted, args))
        if node.keywords:
            order = next(list(function.params) for known, function in FUNCTIONS.items() if known == name)
            args = tuple(args[node.keywords.index(each)] for each in order if each in node.keywords)
        forms = vocabulary.FUNCTIONS.get(name, [])
        parts = [self.words(each, SUM if name in ("min", "max") else PATH) for each in args]
        if len(args) <= len(forms) and forms[len(args) - 1]:
            return _phrase(WORDY, forms[len(args) - 1], *parts)
        return _phrase(WORDY, forms[0] if forms and forms[0] else f"the {escape(name)} of {{}}", joined(parts))

    def _said(self, part: Node) -> Markup:
        if isinstance(part, Const) and isinstance(part.value, Text):
            return escape(part.value.shown)
        return Markup("[{}]").format(self.words(part))

    def _count(self, items: Markup, comparator: str, target: Node) -> Phrase:
        wanted = "true" if isinstance(target, Const) and target.value is TRUE else self.words(target, PATH)
        return _phrase(WORDY, "how many of {} are {}{}", items, vocabulary.TESTS[comparator], wanted)

    # ---- Look-ups and calls

    def _lookup(self, holder: Node, key: Node) -> Phrase:
        is_per_word = isinstance(holder, Get) and _section(holder.args[1]) == "sheet" and not _is_field_name(key)
        if isinstance(key, Const) and type(key.value) is int and key.value >= 0 and not _is_table(holder):
            return _phrase(PATH, "item {} of {}", key.value + 1, self.words(holder, PATH))
        if _is_table(holder):
            return _phrase(PATH, "what {} table gives for {}", self.words(holder), self.words(key, TIGHT))
        if isinstance(key, Const) and _is_field_name(key):
            return self._field(holder, key)
        if _is_list(holder) or isinstance(key, tree.Chain):
            return _phrase(
                PATH, "the item at place {} (from 0) of {}", self.words(key, TIGHT), self.words(holder, PATH)
            )
        if is_per_word:
            shown = self.names.renamed(as_label(show(key.value))) if isinstance(key, Const) else self.words(key, TIGHT)
            return _phrase(PATH, "{} for {}", self.words(holder, PATH), shown)
        if isinstance(key, Const):
            return self._field(holder, key)
        return _phrase(PATH, "the entry for {} in {}", self.words(key, TIGHT), self.words(holder, PATH))

    def _field(self, holder: Node, key: Const) -> Phrase:
        """A field links to its declaration, and a column to its table."""
        name, reference = self.names.renamed(as_label(show(key.value))), key.reference
        if isinstance(holder, Get) and isinstance(table := holder.args[0], Const) and _is_table(table):
            holder, reference = holder.args[1], table.reference
        field = self.names.mention((reference.symbol.section, fold(reference.symbol.name)), name) if reference else name
        owner = self._phrase(holder)
        if owner.binding < TIGHT or owner.text.striptags().endswith("s"):
            return _phrase(PATH, "the {} of {}", field, owner.within(PATH))
        return _phrase(TIGHT, "{}{}’s {}", "the " * owner.text.startswith("<var>"), owner.text, field)

    def callee(self, node: tree.Call) -> Markup:
        found = self.names.called.get(node.routine.name)
        if found and found.section == "random_tables":
            return Markup("a roll on {}").format(self.names.link(found))
        return self.names.link(found) if found else escape(as_label(node.routine.name))

    def arguments(self, node: tree.Call) -> Markup:
        """Those that keep their defaults go unsaid."""
        params = list(node.routine.params.items())
        subject, same, given = [], [], []
        for slot, value in sorted(zip(node.slots, node.args, strict=True), key=lambda pair: pair[0]):
            name, param = params[slot]
            if _is_default(value, param):
                continue
            if name == "who" or len(params) == 1:
                subject.append(Markup("for {}").format(self.words(value, WORDY)))
            elif isinstance(value, Local) and value.reference and value.reference.symbol.name == name:
                same.append(self.variable(name))
            elif isinstance(value, Const) and isinstance(value.value, Truth):
                given.append(Markup("{} {}").format(self.variable(name), "true" if value.value is TRUE else "false"))
            else:
                given.append(Markup("{} as {}").format(self.words(value, WORDY), self.variable(name)))
        given += [Markup("the same {}").format(joined(same))] if same else []
        return Markup(", ").join([*subject, *([Markup("with {}").format(joined(given))] if given else [])])

    def _cast_change(self, node: tree.ChangeCast) -> Phrase:
        original, *values = node.args
        if node.operation != "create":
            return _phrase(WORDY, "the removal of {}", self.words(original, PATH))
        made = as_label(node.kind) if node.kind else Markup("copy of {}").format(self.words(original, PATH))
        fields = zip((key if isinstance(key, str) else show(key) for key in node.keys), values, strict=True)
        given = joined(Markup("{} as {}").format(self.words(v, WORDY), self.variable(name)) for name, v in fields)
        return _phrase(LOOSE, "a new {}, with {}" if given else "a new {}", made, given)

    # ---- Dice

    def _dice(self, node: tree.Dice) -> Phrase:
        number, sides, *rest = node.args
        count = self.words(number, TIGHT)
        if node.source == "deck":
            return _phrase(WORDY, "{} drawn at random from {}", count, self.words(sides, PATH))
        if node.is_fudge or (isinstance(sides, Const) and type(sides.value) is int):
            die = "F" if node.is_fudge else self.words(sides)
            is_fixed = isinstance(number, Const)
            term = _phrase(TIGHT if is_fixed else PATH, "<b>{}d{}</b>" if is_fixed else "{} <b>d{}</b>", count, die)
        else:
            dice = "die" if count == "1" else "dice"
            if items := items_of(sides):
                term = _phrase(WORDY, "{} {} with the faces {}", count, dice, joined(map(self.words, items)))
            elif node.source == "list" or _is_list(sides) or _section(sides):
                term = _phrase(WORDY, "{} {} whose faces are {}", count, dice, self.words(sides, PATH))
            else:
                term = _phrase(WORDY, "{} {} with sides given by {}", count, dice, self.words(sides, PATH))
        term = self._modified(term, node, rest)
        if isinstance(node.asked, str) and node.asked in vocabulary.TESTS:
            return self._count(term.within(PATH), node.asked, rest[-1])
        return term if node.asked == "sum" else _phrase(WORDY, "the dice of {}", term.text)

    def _modified(self, bare: Phrase, node: tree.Dice | tree.Group, arguments: Sequence[Node]) -> Phrase:
        parts, waiting = [], iter(arguments)
        for spelling, comparator, has_argument in node.modifiers:
            unstated = "at its highest" if spelling.startswith("!") else "1"
            amount = self.words(next(waiting), TIGHT) if has_argument else unstated
            parts.append(Markup(vocabulary.MODIFIERS[spelling]).format(vocabulary.TESTS[comparator or "=="] + amount))
        if node.label:
            parts.append(Markup("for {}").format(node.label))
        return _phrase(WORDY, "{}, {}", bare.text, Markup(", ").join(parts)) if parts else bare
