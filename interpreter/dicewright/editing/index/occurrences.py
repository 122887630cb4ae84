"""What the index holds: each place where a name is declared or used."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from dicewright.checking.symbols import Section, Symbol
from dicewright.core.spans import Span

# How a name is written. In code it is a "name" that must be bare, a "word" that may be bare or in quotes, or a "key"
# after a dot. In YAML it is a whole "scalar" or a "part" of one. "text" is a scalar that only happens to match a word,
# so that a `rename` entry does not reach it.
Form = Literal["name", "word", "key", "scalar", "part", "text"]


class Identity(NamedTuple):
    """What is the same for all the occurrences of one thing, in every file that builds on the one that declares it.

    The `owner` tells things of one name apart: a parameter's rule or group, a local's place, a character's example.
    It is BUILT_IN for what no file declares. Fields of one name are one thing, whatever records they are in.
    """

    section: Section
    name: str
    owner: str = ""


BUILT_IN = "built in"


class Occurrence(NamedTuple):
    """`symbol.declared` is the declaration that is in force, where that is known. A span includes any quotes.

    A house rule's override is a declaration too. The name of a symbol among "files" is the path as it is written.
    """

    symbol: Symbol
    span: Span
    is_declaration: bool
    form: Form
    identity: Identity


class LooseText(NamedTuple):
    """Text that names nothing, although at run time it may match a name. `key` is folded."""

    key: str
    span: Span


class Index:
    """The occurrences in all that is in force in a ruleset or game, whichever file they stand in.

    One span may have several, as where a trigger reads a parameter of each of its actions.
    """

    def __init__(self, found: Iterable[Occurrence], loose_texts: Iterable[LooseText] = ()) -> None:
        self.loose_texts = list(loose_texts)
        distinct: dict[tuple[Span, Identity], Occurrence] = {}
        for each in found:  # a spreadsheet's heading is met in every row, and declares in the first
            known = distinct.get((each.span, each.identity))
            if not known or each.is_declaration or not known.is_declaration:
                distinct[each.span, each.identity] = each
        self.by_identity: dict[Identity, list[Occurrence]] = defaultdict(list)
        self.by_file: dict[str, list[Occurrence]] = defaultdict(list)  # by the names of the sources, in written order
        declared: dict[Identity, Span] = {}
        for each in distinct.values():
            if each.is_declaration:
                declared.setdefault(each.identity, each.span)
        for each in sorted(distinct.values(), key=lambda each: each.span.start):
            if each.symbol.declared is None and each.identity in declared:
                symbol = each.symbol._replace(declared=each.span if each.is_declaration else declared[each.identity])
                each = Occurrence(symbol, *each[1:])
            self.by_identity[each.identity].append(each)
            self.by_file[str(each.span.source.name)].append(each)

    def of(self, identity: Identity) -> list[Occurrence]:
        return self.by_identity.get(identity, [])

    def at(self, file: str, offset: int) -> list[Occurrence]:
        """Those of the last span that starts at or before the offset, if it touches the offset."""
        found = self.by_file.get(file, [])
        last = bisect_right(found, offset, key=lambda each: each.span.start)
        if not last:
            return []
        first = bisect_right(found, found[last - 1].span.start - 1, key=lambda each: each.span.start)
        return [each for each in found[first:last] if offset <= each.span.end]
