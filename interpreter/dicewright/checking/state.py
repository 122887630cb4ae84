"""The layout of the state of a game. No other module works out where anything stands in it.

The state is one flat list of immutable values, so a play works on a copy and the solver keys on a few of its cells:
the lists of sheets and the templates, then the options, then the shared fields, then each sheet. A sheet has a cell
that says whether it is in the game, and then its fields. One that is created goes at the end, and none ever gives up
its cells.
"""

from collections.abc import Iterable, Sequence
from typing import cast

from dicewright.core.display import as_name, show
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Character, KeyMap, Record, Value, match_key
from dicewright.language.types import Cast, Field, Roster
from dicewright.loading.model import CHARACTER, Model, Template

Cell = int  # a place in the state
State = Sequence[Value]

ALLOCATED: Cell = 0  # every sheet that has cells. It is no value of the language, and no step is said to change it
SHEETS: Cell = 1  # those that are in the game
CHARACTERS: Cell = 2  # those of them that can stand where a character can
TEMPLATES: Cell = 3  # by name: a list of the kind's name and a record of some fields


class StateLayout:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.options: dict[str, Cell] = {name: cell for cell, name in enumerate(model.options, TEMPLATES + 1)}
        first_shared = TEMPLATES + 1 + len(model.options)
        self.shared: KeyMap[Cell] = KeyMap((key, cell) for cell, key in enumerate(model.game, first_shared))
        self._first_sheet = first_shared + len(model.game)

    def declared(self, kind: str) -> KeyMap[Field]:
        return self._model.sheet_kinds[kind].fields

    def new_sheet(self, name: Text, kind: str, first: Cell) -> Character:
        cells = {match_key(key): cell for cell, key in enumerate(self.declared(kind), first + 1)}
        return Character(name, self._model.sheet_kinds[kind].lineage, first, cells)

    def make_cast(self, named: Iterable[tuple[Text, str]]) -> Cast:
        """Of names, each with its kind."""
        sheets, first = [], self._first_sheet
        for name, kind in named:
            sheets.append(self.new_sheet(name, kind, first))
            first += 1 + len(self.declared(kind))
        return Roster.of(sheets)

    def defaults(self, sheets: Cast = (), templates: KeyMap[Template] | None = None) -> list[Value]:
        """The state in which everything has its default."""
        model = self._model
        by_name = Record.of(
            (name, (Text(each.kind), each.values)) for name, each in (templates or model.templates).items()
        )
        state: list[Value] = [sheets, tuple(sheets), characters_among(sheets), by_name]
        state += [field.default for field in (*model.options.values(), *model.game.values())]
        for sheet in sheets:
            state += self.blank(sheet, TRUE)
        return state

    def blank(self, sheet: Character, is_present: Value = FALSE) -> list[Value]:
        return [is_present, *(field.default for field in self.declared(sheet.kind).values())]

    def with_spares(self, state: State, named: Iterable[tuple[Text, str]]) -> list[Value]:
        """The state with cells for more sheets, which are not in the game."""
        longer, spares = list(state), []
        for name, kind in named:
            spares.append(self.new_sheet(name, kind, len(longer)))
            longer += self.blank(spares[-1])
        longer[ALLOCATED] = Roster.of(cast_of(state)).with_spares(spares)
        return longer

    def fields_of(self, owner: Character | None) -> list[tuple[Value, Field, Cell]]:
        """The key, declaration and cell of each field of a sheet, or of the game itself."""
        if owner is None:
            return [(key, field, self.shared[key]) for key, field in self._model.game.items()]
        fields = zip(self.declared(owner.kind).items(), owner.cells.values(), strict=True)
        return [(key, field, cell) for (key, field), cell in fields]

    def cell_names(self, state: State) -> dict[Cell, str]:
        """For people."""
        names = {SHEETS: "the sheets", CHARACTERS: "characters"}
        for owner in (*cast_of(state), None):
            holder = show(owner) if owner else "game"
            names |= {cell: f"{holder}.{as_name(show(key))}" for key, _, cell in self.fields_of(owner)}
            names |= {owner.presence: f"whether {holder} is there"} if owner else {}
        return names

    def naming_fields(self, sheets: Cast) -> list[tuple[Character | None, Value, Field, Cell]]:
        """The fields that may name a sheet, each with its owner."""
        return [
            (owner, *each) for owner in (None, *sheets) for each in self.fields_of(owner) if each[1].type.holds_sheets
        ]


def cast_of(state: State) -> Cast:
    """Every sheet that has cells. Only those that were in the game when the question was put are known by name."""
    return cast(Cast, state[ALLOCATED])


def sheets_of(state: State) -> Cast:
    return cast(Cast, state[SHEETS])


def characters_among(sheets: Cast) -> Cast:
    return tuple([sheet for sheet in sheets if sheet.lineage[0] == CHARACTER])
