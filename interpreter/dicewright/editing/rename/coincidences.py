"""Refuses a rename where the rules may depend on how a name is spelled, which shows only when they run.

All text matches by its spelling, whatever it names. So a name may meet some loose text, a character, a key of a
built-in record, or what `join` puts together; and texts with no order of their own are sorted by the alphabet. The
checker's kinds say what can reach each `join` and each sort. A value that may be anything is taken to be no text.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from dicewright.checking.rules import Rules
from dicewright.checking.ruleset import check_ruleset, code_of
from dicewright.checking.symbols import Section
from dicewright.core.catalogue import renaming as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.spans import Span
from dicewright.core.text import Text, common_scale, fold
from dicewright.editing.analyses import Analysis
from dicewright.editing.index import BUILT_IN, Identity, index_of
from dicewright.language import kinds
from dicewright.language.functions.pools import RUN_OF_FACES, SET_OF_FACES
from dicewright.language.kinds import Kind
from dicewright.syntax import tree as syntax

LONGEST_NAME = 100

_BUILT_IN_RECORDS = {"sets": SET_OF_FACES, "runs": RUN_OF_FACES}
_SORTING = ("sort", "highest", "lowest", "faces", "sets")
_SERIAL = re.compile(r" \d+$")  # of a sheet that is named after its template


class _SortCall(NamedTuple):
    span: Span
    keys: Kind


class _JoinCall(NamedTuple):
    """Where the list is not written out, its one kind of piece `repeats`."""

    span: Span
    pieces: list[Kind]
    between: Kind
    repeats: bool


_sites_of: WeakKeyDictionary[Rules, list[_SortCall | _JoinCall]] = WeakKeyDictionary()  # a ruleset's games share them


def refuse_coincidences(
    member: Analysis, renamed: set[Identity], old: str, new: str, keys: Collection[Section]
) -> None:
    """`keys` are the sections whose names can be texts when the rules run."""
    sections = {each.section for each in renamed}
    is_character = "characters" in sections and member.role == "game"  # the trial runs those of the examples
    if member.rules and (is_character or not sections.isdisjoint(keys)):
        check = _Coincidences(member, member.rules, old, new, keys)
        check.loose_texts(sections)
        if is_character:
            check.namesakes(keys)
        else:
            check.namesakes(["characters"])
            check.built_in_keys()
        for site in _sites(member.rules):
            if isinstance(site, _SortCall):
                check.sort(site, sections)
            else:
                check.join(site, sections)


def letters(written: str) -> str:
    """Without the quotes, escapes and spaces that a name may have."""
    return re.sub(r"\W", "", fold(written))


class _Coincidences:
    def __init__(self, member: Analysis, rules: Rules, old: str, new: str, keys: Collection[Section]) -> None:
        self.index, self.model, self.old, self.new = index_of(member), rules.model, old, new
        self.both = {fold(old), fold(new)}
        self.names: dict[Section, dict[str, Span]] = defaultdict(dict)
        for (section, name, owner), found in self.index.by_identity.items():
            if section in keys or (section == "characters" and owner == member.path):
                self.names[section][name] = found[0].symbol.declared or found[0].span
        for shown, key in self.model.renames.former.items():
            if key in self.names["words"]:
                self.names["words"][shown] = self.names["words"][key]
        self.texts = {each.key for each in self.index.loose_texts}.union(*self.names.values())
        parts = [letters(old), letters(new)]
        short = (text for text in self.texts if len(text) <= LONGEST_NAME)
        self.longer_texts = {text for text in short if any(part in letters(text) for part in parts)}

    def loose_texts(self, sections: set[Section]) -> None:
        """As in `'harm' in weapon`, or `who.name == 'Ana'`. The trial finds those that come to be words."""
        for key, span in self.index.loose_texts:
            is_sheet_of_template = "templates" in sections and _SERIAL.sub("", key) in self.both
            if is_sheet_of_template or (key in self.both and sections != {"words"}):
                raise catalogue.text_may_be_name(self.old, self.new, span)

    def namesakes(self, rivals: Collection[Section]) -> None:
        """A character equals any text that is spelled as its name is."""
        for name in (self.old, self.new):
            for section in rivals:
                if span := self.names[section].get(fold(name)):
                    raise catalogue.character_has_namesake(self.old, self.new, name, span)

    def built_in_keys(self) -> None:
        """Such a record can be merged with one of the ruleset's, added to it, or take its place."""
        makers = [(ladder.span, "name") for ladder in self.model.ladders.values()]
        for function, shape in _BUILT_IN_RECORDS.items():
            for call in self.index.of(Identity("functions", function, BUILT_IN)):
                makers += [(call.span, show(key)) for key in shape.keys]
        for span, key in makers:
            if key in self.both:
                raise catalogue.key_is_built_in(self.old, self.new, key, span)

    def sort(self, site: _SortCall, sections: set[Section]) -> None:
        keys = site.keys
        is_ordered = keys.has_only_known_words() and common_scale(keys.words)
        if not is_ordered and self._may_be_renamed(keys, sections):
            first, last = min(self.both), max(self.both)
            if passed := [text for text in self._texts_in(keys) if first < text < last]:
                raise catalogue.rename_changes_order(self.old, self.new, min(passed), site.span)

    def join(self, site: _JoinCall, sections: set[Section]) -> None:
        """It may spell the name, or some other name of which this is a piece."""
        suspects, pieces = set(self.both), []
        for piece in site.pieces:
            is_renamed = self._may_be_renamed(piece, sections)
            pieces.append(self._spellings(piece, self.both if is_renamed else set()))
            if is_renamed:
                suspects |= self.longer_texts
        between = self._spellings(site.between, set())
        for text in sorted(suspects):
            if _can_spell(letters(text), pieces, between, site.repeats):
                raise catalogue.name_may_be_joined(self.old, self.new, text, site.span)

    def _may_be_renamed(self, kind: Kind, sections: set[Section]) -> bool:
        if kind.any_text or (kind.character and not sections.isdisjoint(("characters", "templates"))):
            return True
        return any(fold(self.old) in (word.key, fold(word.shown)) for word in kind.words)

    def _texts_in(self, kind: Kind) -> set[str]:
        if kind.any_text:
            return self.texts
        sheets = [*self.names["characters"], *self.names["templates"]] if kind.character else []
        return {*kind.word_keys(), *(fold(word.shown) for word in kind.words), *sheets}

    def _spellings(self, kind: Kind, extra: set[str]) -> "_Spellings":
        return _Spellings({letters(text) for text in self._texts_in(kind) | extra}, bool(kind.numbers))


class _Spellings(NamedTuple):
    texts: set[str]
    any_number: bool

    def ends(self, text: str, starts: set[int]) -> set[int]:
        """Where one can end in the text, from one of the starts. The whole is no piece: it is renamed like any use."""
        checkpoint()
        parts = ((text[start:end], end) for start in starts for end in range(start, len(text) + 1))
        return {end for part, end in parts if part != text and self.has(part)}

    def has(self, part: str) -> bool:
        return part in self.texts or (self.any_number and part.isdigit())


def _can_spell(text: str, pieces: list[_Spellings], between: _Spellings, repeats: bool) -> bool:
    reached = pieces[0].ends(text, {0})
    for piece in pieces[1:]:
        reached = piece.ends(text, between.ends(text, reached))
    latest = reached if repeats else set()
    while latest := pieces[0].ends(text, between.ends(text, latest)) - reached:
        reached |= latest
    return len(text) in reached


def _sites(rules: Rules) -> list[_SortCall | _JoinCall]:
    """A checked ruleset does not keep its kinds, so it is checked again."""
    if rules not in _sites_of:
        calls = [each for each in _calls(rules) if each.name.name in (*_SORTING, "join")]
        noted: list[tuple[Span, Kind]] = []
        if calls:
            check_ruleset(rules.model, [], noted)
        at: dict[Span, Kind] = defaultdict(Kind)
        for span, kind in noted:
            at[span] = kinds.join([at[span], kind]) if span in at else kind
        _sites_of[rules] = [_join(each, at) if each.name.name == "join" else _sort(each, at) for each in calls]
    return _sites_of[rules]


def _calls(rules: Rules) -> Iterator[syntax.Call]:
    """Of functions, but for those that only word a message."""
    model = rules.model
    constraints = [each for kind in model.sheet_kinds.values() for each in kind.always]
    written: list[syntax.Statement | None] = [
        each.condition for each in (*constraints, *model.creation, *model.game_always)
    ]
    written += [part for each in model.procedures.values() for part in code_of(each, [])]
    written += [part for each in model.triggers for part in (each.when, *each.steps)]
    parts = list(syntax.walk(*written))
    said = {id(part) for each in parts if isinstance(each, syntax.Say) for part in syntax.walk(each)}
    for call in (each for each in parts if isinstance(each, syntax.Call) and id(each) not in said):
        is_rule = call.name.name in model.procedures and model.calls_its_own(call.name)
        if not is_rule:
            yield call


def _argument(call: syntax.Call, place: int, name: str) -> syntax.Expr | None:
    for number, each in enumerate(call.arguments):
        if each.name.name == name if each.name else number == place:
            return each.value
    return None


def _sort(call: syntax.Call, at: dict[Span, Kind]) -> _SortCall:
    if call.name.name == "sort" and (by := _argument(call, 1, "by")):
        return _SortCall(call.span, at[by.span].items or at[by.span])  # a list of keys, or a field
    items = at[call.span].members()
    if call.name.name == "sets" and items.fields:
        items = items.fields[Text("face")]
    return _SortCall(call.span, items)


def _join(call: syntax.Call, at: dict[Span, Kind]) -> _JoinCall:
    items, separator = _argument(call, 0, "list"), _argument(call, 1, "between")
    between = at[separator.span] if separator else kinds.of_value(Text(", "))
    if isinstance(items, syntax.ListOf) and items.items:
        return _JoinCall(call.span, [at[each.span] for each in items.items], between, repeats=False)
    return _JoinCall(call.span, [at[items.span].members() if items else kinds.NOTHING], between, repeats=True)
