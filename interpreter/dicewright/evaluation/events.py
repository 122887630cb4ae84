"""What a run records as it goes. Each event is a tuple that starts with its tag, as those are the quickest to make."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from dicewright.checking.routine import Routine
from dicewright.checking.tree import Caption
from dicewright.core.spans import Span
from dicewright.core.text import Text
from dicewright.core.values import Items, Number, Value
from dicewright.language.dice.queries import Query
from dicewright.language.dice.terms import Die, Term
from dicewright.language.ladders import Ladder, Rung

if TYPE_CHECKING:
    from dicewright.language.dice.items import ItemTerm


class Choice(NamedTuple):
    """A decision that is put to a player."""

    options: Items
    ask: str | None
    span: Span


@dataclass(slots=True)
class Attribution:
    """Whose dice these are and what for, and later what they came to."""

    caption: str
    outcome: str | None = None


Event = (
    # Always:
    tuple[Literal["dice"], Term, list[Number], str | None, Query, Attribution | None]  # the faces drawn, the label
    # the places picked, the label, and any total:
    | tuple[Literal["items"], "ItemTerm", list[int], str | None, Value, Attribution | None]
    | tuple[Literal["group"], str, list[Die], str | None, Attribution | None]  # as written, its members, the label
    | tuple[Literal["number"], Value, str]  # with its label
    | tuple[Literal["say"], Text]
    | tuple[Literal["choice"], Choice, int | None]  # the place of the answer, or None if the first stood for one
    # With `explain`:
    | tuple[Literal["call"], Routine, list[Value]]  # the arguments
    | tuple[Literal["return"], Value]
    | tuple[Literal["test"], Caption, bool, dict[str, Value]]  # whether it fired, and its probes
    | tuple[Literal["end"]]  # of a case or trigger that fired
    | tuple[Literal["rung"], Ladder, Value, Rung]  # the total
    | tuple[Literal["set"], str, Value]
    | tuple[Literal["change"], str, Value, Value]  # the path, the old value and the new
)
