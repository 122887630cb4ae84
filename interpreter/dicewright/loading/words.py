"""Words: the texts that a ruleset declares. Expressions may name them bare, and they stand in an order."""

from collections.abc import Iterable

from dicewright.core.deadline import checkpoint
from dicewright.core.text import Scale, Text
from dicewright.core.values import Record, Value
from dicewright.loading.model import Model


class Words:
    """All that is declared here enters `model.words`, where the first spelling of a word wins."""

    def __init__(self, model: Model) -> None:
        self.known, self.renames = model.words, model.renames

    def declare(self, values: Iterable[Value]) -> tuple[Value, ...]:
        """Make words of the texts among the values, in an order of their own."""
        values = tuple(map(self._renamed, values) if self.renames else values)
        scale = Scale((value for value in values if type(value) is Text), self.renames.former)
        return tuple(self._word(value, scale) if type(value) is Text else value for value in values)

    def _renamed(self, value: Value) -> Value:
        shown = self.renames.shown.get(self.renames.former.get(value.key, value.key)) if type(value) is Text else None
        return Text(shown) if shown else value

    def _word(self, text: Text, scale: Scale) -> Text:
        checkpoint()
        word = Text(text.shown, scale)
        self.known.setdefault(word.key, word)
        return word

    def cell(self, value: Value) -> Value:
        """A cell with its texts declared as words, each spelled as it stands."""
        checkpoint()
        if type(value) is Record:
            if self.renames:
                return Record.of((self.renames.word(key, self.known), self.cell(part)) for key, part in value.items())
            return value.shape.record(map(self.cell, value.values))
        if type(value) is tuple:
            return tuple(map(self.cell, value))
        if type(value) is Text and not value.scale:
            if type(renamed := self.renames.word(value, self.known)) is Text and renamed is not value:
                return renamed
            word = self.known.get(value.key)
            return Text(value.shown, word.scale) if word else self.declare([value])[0]
        return value
