"""A house rule's new names for inherited words.

A renamed word keeps the key by which it matches, and only shows differently. So nothing that is inherited has to
change, and no odds can move. The new name is led to that key wherever text comes in.
"""

import re
from functools import partial

from dicewright.core.catalogue import writing as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.text import Text, fold
from dicewright.core.values import Value
from dicewright.loading.nodes import (
    NOTE_KEYS,
    Entry,
    Mapping,
    Node,
    Scalar,
    Sequence,
    entries,
    is_broken,
)


class Renames:
    def __init__(self) -> None:
        self.shown: dict[str, str] = {}  # the latest name of each word, by its key
        self.former: dict[str, str] = {}  # the key, by each of the later names, folded
        self.old_names: list[Scalar] = []  # as the house rules wrote them
        self._patterns: list[tuple[re.Pattern[str], str]] = []

    def __bool__(self) -> bool:
        return bool(self.shown)

    def key_of(self, text: str) -> str:
        return self.former.get(fold(text), fold(text))

    def read(self, node: Node | None, inherited: Mapping, faults: list[Fault]) -> Mapping:
        """Gives what is inherited, with the new names in its docs."""
        if not entries(node):
            return inherited
        taken, first = set(_texts(inherited)) | self.former.keys(), len(self._patterns)
        for old, new in entries(node):
            if is_broken(new):
                continue
            if not isinstance(new, Scalar) or type(new.value) is not Text or not new.text.strip():
                faults.append(catalogue.bad_new_name(new.span))
            elif self.key_of(new.text) != self.key_of(old.text) and fold(new.text) in taken:
                faults.append(catalogue.new_name_taken(new.text, new.span))
            else:
                key = self.key_of(old.text)
                self._patterns.append((word_pattern(self.shown.get(key, old.text)), new.text.strip()))
                self.shown[key], self.former[fold(new.text)] = new.text.strip(), key
                self.old_names.append(old)
                taken.add(fold(new.text))
        renamed = self._with_docs(inherited, first)
        assert isinstance(renamed, Mapping)
        return renamed

    def in_prose(self, text: str, first: int = 0) -> str:
        """What stands in lower case stays so."""
        for pattern, new in self._patterns[first:]:
            text = pattern.sub(partial(_cased_like, new), text)
        return text

    def _with_docs(self, node: Node, first: int) -> Node:
        checkpoint()
        if not isinstance(node, Mapping):
            return node
        renamed = {}
        for name, (key, value) in node.entries.items():
            if name == "doc" and isinstance(value, Scalar) and not is_broken(value):
                pieces = re.split(r"(\{=[^}]*\})", value.text)
                pieces[::2] = [self.in_prose(piece, first) for piece in pieces[::2]]
                value = value if "".join(pieces) == value.text else Scalar("".join(pieces), value.style, value.span)
            renamed[name] = Entry(key, self._with_docs(value, first))
        return Mapping(renamed, node.flow, node.span)

    def with_former_keys(self, over: Mapping, base: Mapping) -> Mapping:
        """A layer in which a new name stands for the inherited key that it renamed."""
        if not self:
            return over
        inherited, changed = {fold(name): name for name in base.entries}, {}
        for name, (key, value) in over.entries.items():
            checkpoint()
            if fold(name) not in inherited and self.key_of(name) in inherited:
                name = inherited[self.key_of(name)]
                key = Scalar(name, key.style, key.span)
            below = base.get(inherited.get(fold(name), name))
            if isinstance(value, Mapping) and isinstance(below, Mapping):
                value = self.with_former_keys(value, below)
            changed[name] = Entry(key, value)
        return Mapping(changed, over.flow, over.span)

    def word(self, value: Value, words: dict[str, Text]) -> Value:
        """The word that a text means, if it has been renamed."""
        if type(value) is Text and (key := self.former.get(value.key, value.key)) in self.shown:
            return words.get(key, value)
        return value


def _cased_like(new: str, old: re.Match[str]) -> str:
    return new.lower() if old[0].islower() else new


def word_pattern(word: str) -> re.Pattern[str]:
    """A word that is declared with a capital may be an everyday one without, such as good."""
    words = fold(word).split() if word.islower() else re.split(r"[\s_-]+", word.strip())
    parts = r"[\s_-]+".join(map(re.escape, words))
    return re.compile(rf"(?<![\w-]){parts}(?![\w])", re.IGNORECASE if word.islower() else 0)


def _texts(root: Mapping) -> list[str]:
    """All that may be a word among the rows, rungs and choices, folded."""
    waiting = [value for section in ("tables", "ladders", "types") for _, value in entries(root, section)]
    found = [
        fold(key.text)
        for section in ("tables", "ladders")
        for _, table in entries(root, section)
        for key, _ in entries(table)
    ]
    while waiting:
        checkpoint()
        match node := waiting.pop():
            case Sequence():
                found += [fold(item.text) for item in node.items if isinstance(item, Scalar)]
            case Mapping():
                waiting += [value for key, value in node.entries.values() if key.text not in NOTE_KEYS]
    return found
