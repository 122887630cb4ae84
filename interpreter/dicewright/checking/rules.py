"""A checked ruleset."""

from dicewright.checking.routine import Routine
from dicewright.checking.state import StateLayout
from dicewright.core.spans import Source, Span
from dicewright.core.values import Record
from dicewright.language import kinds
from dicewright.language.kinds import Lineage
from dicewright.language.rows import Rows
from dicewright.loading.model import CHARACTER, Model, SheetKind
from dicewright.loading.nodes import Mapping


class Rules:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.layout = StateLayout(model)
        self.table_kinds = {name: kinds.of_value(table.value) for name, table in model.tables.items()}
        tables = [Rows("tables", name, each.value) for name, each in model.tables.items() if type(each.value) is Record]
        tables += [
            Rows("ladders", name, Record.of((r.name, r.record) for r in each.rungs))
            for name, each in model.ladders.items()
        ]
        self.rows = tuple(each for each in tables if Record in map(type, each.by_word.values[:1]))
        self.fillings: dict[str, Routine] = {}  # of docs, by their expressions
        self.routines: dict[str, Routine] = {}
        self.always_by_kind: dict[str, list[Routine]] = {}
        self.creation: list[Routine] = []
        self.game_always: list[Routine] = []
        self.summaries: dict[str | None, list[Routine]] = {}  # the parts, by kind of sheet; None is the game
        self.captioning: set[str] = set()  # the routines whose dice may come to have a caption

    def always(self, lineage: Lineage) -> list[Routine]:
        return [constraint for kind in lineage for constraint in self.always_by_kind.get(kind, ())]


def no_rules() -> Rules:
    nowhere = Span(Source(None, ""), 0, 0)
    model = Model(Mapping({}, False, nowhere))
    model.sheet_kinds[CHARACTER] = SheetKind((CHARACTER,), model.sheet, model.always, nowhere)
    return Rules(model)
