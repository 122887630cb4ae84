"""Where a roll's dice come from: a seed, or faces that the caller gives."""

from collections.abc import Iterable
from itertools import islice
from random import Random

from dicewright.core import limits
from dicewright.core.catalogue.api import bad_seed
from dicewright.core.catalogue.running import not_one_face
from dicewright.core.deadline import checkpoint
from dicewright.core.values import exact, is_number
from dicewright.evaluation.run import GivenDice, Run
from dicewright.evaluation.typed_faces import read_faces
from dicewright.language.dice.face_names import Face, has_letters

GivenFaces = Iterable[Face] | str | None


def generator_for(seed: object) -> Random:
    if type(seed) is not int:
        raise bad_seed(repr(seed))
    return Random(seed if seed >= 0 else str(seed))  # Random would take -1 for 1


def run_for(seed: object, dice: GivenFaces) -> Run:
    if dice is None:
        return Run(generator_for(seed).getrandbits)
    if isinstance(dice, str) or not isinstance(dice, Iterable):
        return GivenDice(read_faces(str(dice)))
    return GivenDice(map(_face, islice(dice, limits.REPEATS + 1)))


def _face(item: object) -> Face:
    checkpoint()
    if is_number(item):
        return exact(item)
    if isinstance(item, str) and has_letters(item):
        return item
    faces = read_faces(str(item))
    if len(faces) != 1:
        raise not_one_face(str(item))
    return faces[0]
