"""Reads all the types, tables and ladders of a ruleset into its model."""

from weakref import proxy

from dicewright.core.problems import Fault
from dicewright.loading import code
from dicewright.loading.declared_types import TypeReader
from dicewright.loading.model import Model
from dicewright.loading.recovery import recovering
from dicewright.loading.registry import SECTIONS, Registry
from dicewright.loading.tables import TableReader


class Declarations:
    def __init__(self, model: Model, files: list[str], faults: list[Fault]) -> None:
        """`files` are the sources' names, bases first."""
        self.registry = Registry(model, faults)
        this = proxy(self)  # a cycle would keep the whole model until the collector came
        self.types: TypeReader = TypeReader(self.registry, lambda name: this.tables.table(name))
        self.tables: TableReader = TableReader(self.registry, self.types, files)

    def read_all(self) -> None:
        registry = self.registry
        self.tables.declare_keys()
        readers = {"types": self.types.named, "tables": self.tables.table, "ladders": self.tables.ladder}
        for section in SECTIONS:
            for name, entry in registry.written[section].items():
                with recovering(registry.faults):
                    code.read_name(entry.key)
                    readers[section](name)
        registry.model.unreadable |= {name for _, name in registry.failed}
