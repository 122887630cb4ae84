"""A checked ruleset."""

from dicewright.checking.state import StateLayout
from dicewright.checking.tree import Routine
from dicewright.language import kinds
from dicewright.language.kinds import Lineage
from dicewright.loading.model import Model


class Rules:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.layout = StateLayout(model)
        self.table_kinds = {name: kinds.of_value(table.value) for name, table in model.tables.items()}
        self.routines: dict[str, Routine] = {}
        self.always_by_kind: dict[str, list[Routine]] = {}
        self.creation: list[Routine] = []
        self.game_always: list[Routine] = []
        self.summaries: dict[str | None, list[Routine]] = {}  # the parts, by kind of sheet; None is the game
        self.captioning: set[str] = set()  # the routines whose dice may come to have a caption

    def always(self, lineage: Lineage) -> list[Routine]:
        return [constraint for kind in lineage for constraint in self.always_by_kind.get(kind, ())]
