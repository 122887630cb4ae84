"""A roll in which people roll some of the dice, and the program the others.

Faces come from those that were given, and then from whoever is asked. `?` leaves one die to the program, and a closing
`...` all the rest, except on a die or deck that has such a face of its own.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import filterfalse
from typing import TYPE_CHECKING, Literal, NamedTuple

from dicewright.core.catalogue import running as faults
from dicewright.core.catalogue.table import other_number_of_faces, rest_not_last
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.core.values import Number
from dicewright.evaluation.events import Attribution
from dicewright.evaluation.narration import Narrator
from dicewright.evaluation.run import Run
from dicewright.evaluation.typed_faces import ONE_OPEN, REST_OPEN, numbers_shown
from dicewright.language.dice.face_names import Face
from dicewright.language.dice.modifiers import Explosion
from dicewright.language.dice.pacing import ticking
from dicewright.language.dice.parts import Die, Faces
from dicewright.language.dice.terms import Term

if TYPE_CHECKING:
    from dicewright.language.dice.items import ItemTerm

Cause = Literal["explosion", "reroll"]

# Raises at a wrong face. It is told the place of the first among those that were given, or None for an answer.
_Check = Callable[[Sequence[Face | None], int | None], object]

_MOST_TRIES = 100  # at one question, so that a function which is always wrong ends in an error


class Wanted(NamedTuple):
    """A `number` of faces for a term that has shown `so_far`. `fault` is what was wrong with the last answer."""

    term: "Term | ItemTerm"
    number: int
    so_far: list[Face]
    cause: Cause | None
    caption: str | None
    label: str | None
    fault: Fault | None


class RealDice(Run):
    """`ask` gives faces, or none to leave them to the program."""

    def __init__(
        self, faces: Iterable[Face], bits: Callable[[int], int], ask: Callable[[Wanted], list[Face]] | None
    ) -> None:
        super().__init__(bits)
        self._given, self._ask = list(faces), ask
        self._used = 0
        self._rolls_the_rest = False
        self._answered: deque[Face | None] = deque()  # for the dice of this term that are still to be drawn
        self._term: Term | ItemTerm | None = None
        self._so_far: list[Number] = []
        self._caption: str | None = None
        self._label: str | None = None
        if ask:
            self.narrator = Narrator()

    def announce(self, term: "Term | ItemTerm", label: str | None) -> Attribution | None:
        attribution = super().announce(term, label)
        self._term, self._label, self._so_far = term, label, []
        self._caption = attribution.caption if attribution else None
        return attribution

    def draw(self, faces: Faces, count: int) -> list[Number]:
        if isinstance(faces, tuple):
            self.spend(len(faces))

        def read(typed: Sequence[Face | None], first: int | None) -> list[Number]:
            placed = [(first and first + at, face) for at, face in enumerate(typed) if face is not None]
            return numbers_shown(placed, faces)

        first = self._used + 1
        typed = self._take(count, lambda face: False, read)
        shown, rolled = iter(read(typed, first)), iter(super().draw(faces, typed.count(None)))
        drawn = [next(rolled if face is None else shown) for face in typed]
        self._so_far += drawn if self._ask else ()
        return drawn

    def pick(self, term: "ItemTerm") -> list[int]:
        """The cards that are named are set aside before the others are drawn."""

        def read(typed: Sequence[Face | None], first: int | None) -> list[int]:
            return term.places_named([face for face in typed if face is not None], first or 1)

        first = self._used + 1
        typed = self._take(term.count, lambda face: bool(term.names.places_of(face)), read)
        named = read(typed, first)
        left = list(filterfalse(set(named if term.is_deck else ()).__contains__, range(len(term.items))))
        self.spend(len(left) // 10)
        rolled = []
        for taken in ticking(range(typed.count(None)), checkpoint):
            start = taken if term.is_deck else 0
            at = int(super().draw(range(start, len(left)), 1)[0])
            rolled.append(left[at])
            left[at] = left[start] if term.is_deck else left[at]
        shown, others = iter(named), iter(rolled)
        return [next(others if face is None else shown) for face in typed]

    def _take(self, count: int, is_own: Callable[[Face], bool], check: _Check) -> list[Face | None]:
        """The next faces, with None for each that the program is to roll."""
        typed = self._opened(self._given[self._used : self._used + count], is_own, len(self._given) - self._used)
        self._used += count
        if len(typed) < count and self._ask and not self._answered and not self._rolls_the_rest:
            self._answered += self._asked(self._ask, typed, is_own, check)
        while self._answered and len(typed) < count:
            typed.append(self._answered.popleft())
        if len(typed) < count and not self._rolls_the_rest:
            check(typed, self._used - count + 1)
            raise faults.too_few_faces(self._used, len(self._given))
        return typed + [None] * (count - len(typed))

    def _opened(self, faces: list[Face], is_own: Callable[[Face], bool], left: int) -> list[Face | None]:
        """`left` counts these faces and all that follow them."""
        if REST_OPEN in faces and not is_own(REST_OPEN):
            if faces.index(REST_OPEN) != left - 1:
                raise rest_not_last()
            faces, self._rolls_the_rest = faces[:-1], True
        return [None if face == ONE_OPEN and not is_own(face) else face for face in faces]

    def _asked(
        self,
        ask: Callable[[Wanted], list[Face]],
        typed: list[Face | None],
        is_own: Callable[[Face], bool],
        check: _Check,
    ) -> list[Face | None]:
        """All of a term's own dice are asked for at once, and then each that a modifier adds."""
        term = self._term
        assert term is not None
        check(typed, None)
        so_far: list[Face] = [*self._so_far, *(ONE_OPEN if face is None else face for face in typed)]
        count = max(1, term.count - len(so_far))
        self.spend(len(so_far))
        cause = _cause(term, self._so_far) if len(so_far) >= term.count and isinstance(term, Term) else None
        fault = None
        for _ in range(_MOST_TRIES):
            faces = ask(Wanted(term, count, so_far, cause, self._caption, self._label, fault))
            self._rolls_the_rest = False
            try:
                answer: list[Face | None] = self._opened(faces, is_own, len(faces)) if faces else [None] * count
                if len(answer) > count or (len(answer) < count and not self._rolls_the_rest):
                    raise other_number_of_faces(count, len(answer), isinstance(term, Term))
                check([*typed, *answer], None)
            except Fault as wrong:
                fault = wrong
            else:
                return answer
        assert fault
        raise fault

    def finish(self) -> None:
        left = self._given[self._used :]
        if left and left != [REST_OPEN]:
            raise faults.too_many_faces(self._used, len(self._given) - (left[-1] == REST_OPEN))


def _cause(term: Term, drawn: Sequence[Number]) -> Cause:
    """The modifier that wants another die is the first for which the faces so far are too few."""
    supply = iter(drawn)

    def draw(faces: Faces) -> Number:
        checkpoint()
        face = next(supply, None)
        if face is None:
            raise _NoMoreFaces
        return face

    dice = [Die(draw(term.faces)) for _ in range(term.count)]
    for modifier in term.modifiers:
        try:
            dice = modifier.apply(dice, term.faces, draw)
        except _NoMoreFaces:
            break
    return "explosion" if isinstance(modifier, Explosion) else "reroll"


class _NoMoreFaces(Exception):
    pass
