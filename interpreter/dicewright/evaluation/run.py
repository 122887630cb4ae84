"""One roll in progress: where its dice come from, what it may still spend, and what has happened so far."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from dicewright.core import limits
from dicewright.core.catalogue import running as faults
from dicewright.core.catalogue.dice import too_many_dice
from dicewright.core.catalogue.limits import too_many_steps, trace_too_long
from dicewright.core.deadline import checkpoint
from dicewright.core.spans import Span
from dicewright.core.values import Character, Number, Value
from dicewright.evaluation.events import Attribution, Choice, Event
from dicewright.evaluation.typed_faces import numbers_shown
from dicewright.language.dice.face_names import Face
from dicewright.language.dice.pacing import ticking
from dicewright.language.dice.parts import Faces, sides_of
from dicewright.language.dice.terms import Term

if TYPE_CHECKING:
    from dicewright.checking.state import StateLayout
    from dicewright.core.text import Text
    from dicewright.evaluation.narration import Narrator
    from dicewright.language.dice.items import ItemTerm

WORK_IN_A_STEP = 2  # in the units of a Budget

_STRIDE = 10_000  # steps between two looks at the clock and the limits

_unseeded = Random()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unseeded.seed)


def new_seed() -> int:
    return _unseeded.getrandbits(31)


class NeedsSpares(Exception):
    """From a run that may not add cells to its state. Its owner starts again, with room for these names and kinds."""

    def __init__(self, layout: "StateLayout", named: list[tuple["Text", str]]) -> None:
        self.layout, self.named = layout, named


class Run:
    """Dice and messages are always recorded in `events`; with `explain`, so is every call, case and change."""

    explain = False
    quiet = False  # nobody hears messages
    reached: set[Span] | None = None  # the rungs and cases that were used, if someone wants to know
    chooser: Callable[[Choice], int | None] | None = None  # gives the place of an option, or None to take the first
    narrator: "Narrator | None" = None  # follows the calls, if people will read the roll
    statistics: object = None  # what `mean` and `chance` remember
    may_add_cells = True  # for a sheet that is created
    depth = 0  # of the recursive calls that are under way
    most_steps = limits.STEPS
    told = 0  # the events that a player has been shown, before a question
    steps = 0
    dice = 0
    bulk = 0  # the size of the long numbers, lists and texts that its events hold
    next_pause = _STRIDE

    def __init__(self, bits: Callable[[int], int] = _unseeded.getrandbits) -> None:
        self.bits = bits
        self.events: list[Event] = []

    @cached_property
    def sheets_made(self) -> dict[object, Character]:
        return {}

    def restart(self) -> None:
        """Begin another roll, with dice from the same source."""
        self.events, self.next_pause = [], _STRIDE
        self.told = self.steps = self.dice = self.bulk = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.next_pause:
            if self.steps > self.most_steps:
                raise too_many_steps()
            self.next_pause = min(self.steps + _STRIDE, self.most_steps)
            self.pause()

    def keep(self, size: int) -> None:
        """Pay for something large that is about to be recorded."""
        self.bulk += size
        self.spend(size)

    @property
    def steps_taken(self) -> int:
        """Without those that were refused."""
        return self.steps if self.steps < self.next_pause else self.next_pause

    def pause(self) -> None:
        """Called every few milliseconds of a long roll."""
        checkpoint()
        if len(self.events) > limits.TRACE_LINES:
            raise trace_too_long()

    def passes(self, items: Sequence[Value], cost: int) -> Iterable[Value]:
        """The items of a loop. It pays first, so that one which cannot finish is refused at once."""
        self.spend(len(items) * cost)
        return items if len(items) * cost <= _STRIDE else self._paced(items, max(1, _STRIDE // cost))

    def _paced(self, items: Sequence[Value], batch: int) -> Iterator[Value]:
        for start in range(0, len(items), batch):
            self.pause()
            yield from items[start : start + batch]

    def announce(self, term: "Term | ItemTerm", label: str | None) -> Attribution | None:
        """Called before the first die of each term is drawn, if there is a narrator.

        A source of dice that must know what is coming overrides this, and starts with a `Narrator` of its own.
        """
        return self.narrator.attribution() if self.narrator else None

    def draw(self, faces: Faces, count: int) -> list[Number]:
        self.dice += count
        if self.dice > limits.DICE:
            raise too_many_dice()
        sides, bits = sides_of(faces), self.bits
        width = (sides - 1).bit_length()
        drawn = []
        while count:
            place = bits(width)
            if place < sides:  # rejection sampling keeps every face equally likely
                drawn.append(faces[place])
                count -= 1
        return drawn

    def pick(self, term: "ItemTerm") -> list[int]:
        """The places in its list of the items that come up. A deck is shuffled only as far as it is drawn."""
        size = len(term.items)
        if not term.is_deck:
            return list(map(int, self.draw(range(size), term.count)))
        places = []
        moved: dict[int, int] = {}  # the swaps of a Fisher-Yates shuffle
        for taken in ticking(range(term.count), checkpoint):
            at = int(self.draw(range(taken, size), 1)[0])
            places.append(moved.get(at, at))
            moved[at] = moved.get(taken, taken)
        return places

    def finish(self) -> None:
        """Called when the roll is over."""


class GivenDice(Run):
    """A roll whose faces are supplied."""

    def __init__(self, faces: Iterable[Face]) -> None:
        super().__init__()
        self.given = list(faces)
        self.used = 0

    def draw(self, faces: Faces, count: int) -> list[Number]:
        drawn = numbers_shown(list(enumerate(self.given[self.used : self.used + count], self.used + 1)), faces)
        if isinstance(faces, tuple):
            self.spend(len(faces))
        self._use(count)
        return drawn

    def pick(self, term: "ItemTerm") -> list[int]:
        places = term.places_named(self.given[self.used : self.used + term.count], self.used + 1)
        self._use(term.count)
        return places

    def _use(self, count: int) -> None:
        self.used += count
        if self.used > len(self.given):
            raise faults.too_few_faces(self.used, len(self.given))

    def finish(self) -> None:
        if self.used < len(self.given):
            raise faults.too_many_faces(self.used, len(self.given))


class Frame(list[Value]):
    """The locals of one call, by their slots, with the run and the state of the game that all calls share."""

    __slots__ = ("run", "state")

    run: Run
    state: list[Value]


Closure = Callable[[Frame], Value]


def new_frame(size: int, arguments: Sequence[Value], state: list[Value], run: Run) -> Frame:
    frame = Frame(arguments)
    frame += [None] * (size - len(arguments))
    frame.run, frame.state = run, state
    return frame
