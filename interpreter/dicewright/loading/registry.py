"""The named types, tables and ladders of a ruleset. They refer to each other, so each is read when first needed."""

from collections.abc import Callable
from typing import Literal, TypeVar

from dicewright.core.catalogue.declarations import defined_by_itself
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.values import Value
from dicewright.loading.data import DataReader
from dicewright.loading.lineages import read_lineages
from dicewright.loading.model import Model
from dicewright.loading.nodes import Entry, entries
from dicewright.loading.recovery import recovering
from dicewright.loading.sizes import ValueBudget
from dicewright.loading.words import Words

DeclaringSection = Literal["types", "tables", "ladders"]
SECTIONS: tuple[DeclaringSection, ...] = ("types", "tables", "ladders")  # in the order in which they are read

_Declared = TypeVar("_Declared")


class Registry:
    """What the readers of declarations share.

    `keys` has the keys of each table and the rungs of each ladder. They are known before anything else is read,
    so a table's columns may have the table itself as their type.
    """

    def __init__(self, model: Model, faults: list[Fault]) -> None:
        self.model, self.faults = model, faults
        self.words = Words(model)
        self.budget = ValueBudget()
        self.data = DataReader(faults, budget=self.budget, renamed=model.renamed)
        self.written: dict[DeclaringSection, dict[str, Entry]] = {section: {} for section in SECTIONS}
        for section, by_name in self.written.items():
            for entry in entries(model.written, section):
                checkpoint()
                by_name[as_name(entry.key.text)] = entry
        self.kinds = {as_name(entry.key.text): entry for entry in entries(model.written, "sheets")}
        self.lineages = read_lineages(self.kinds, self.written, faults)
        self.keys: dict[tuple[DeclaringSection, str], tuple[Value, ...]] = {}
        self.failed: set[tuple[DeclaringSection, str]] = set()
        self._under_way: set[tuple[DeclaringSection, str]] = set()

    def once(
        self, section: DeclaringSection, name: str, done: dict[str, _Declared], read: Callable[[str, Entry], _Declared]
    ) -> _Declared:
        """The declaration from `done`, where it is put the first time. Its faults are noted only then."""
        entry, declaration = self.written[section][name], (section, name)
        if declaration in self._under_way:
            raise defined_by_itself(name, entry.key.span)
        if name not in done and declaration not in self.failed:
            with recovering(self.faults):
                self._under_way.add(declaration)
                done[name] = read(name, entry)
            self._under_way.remove(declaration)
        if name not in done:
            self.failed.add(declaration)
            raise AlreadyReported
        return done[name]
