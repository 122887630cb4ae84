"""Where a roll's dice come from: a seed, faces that the caller gives, or a function that is asked for them."""

from collections.abc import Iterable
from itertools import islice
from random import Random
from types import EllipsisType

from dicewright.api.prompts import DiceAsker
from dicewright.core import limits
from dicewright.core.catalogue.api import bad_seed
from dicewright.core.catalogue.running import not_one_face
from dicewright.core.deadline import checkpoint
from dicewright.core.values import exact, is_number
from dicewright.evaluation.run import GivenDice, Run, new_seed
from dicewright.evaluation.typed_faces import ONE_OPEN, REST_OPEN, read_faces
from dicewright.language.dice.face_names import Face, has_letters

GivenFaces = Iterable[Face | EllipsisType | DiceAsker] | str | DiceAsker | None


def generator_for(seed: object) -> Random:
    if type(seed) is not int:
        raise bad_seed(repr(seed))
    return Random(seed if seed >= 0 else str(seed))  # Random would take -1 for 1


def run_for(seed: object, dice: GivenFaces) -> Run:
    if dice is None:
        return Run(generator_for(seed).getrandbits)
    faces, asker = faces_and_asker(dice)
    if asker is None and ONE_OPEN not in faces and REST_OPEN not in faces:
        return GivenDice(faces)
    from dicewright.api.dice_askers import real_dice

    return real_dice(faces, generator_for(new_seed() if seed is None else seed), asker)


def faces_and_asker(dice: object) -> tuple[list[Face], DiceAsker | None]:
    """A list may end with a function, which is asked once its faces run out."""
    if dice is None or callable(dice):
        return [], dice
    if isinstance(dice, str) or not isinstance(dice, Iterable):
        return read_faces(str(dice)), None
    items = list(islice(dice, limits.REPEATS + 1))
    asker = items.pop() if items and callable(items[-1]) else None
    return list(map(_face, items)), asker


def _face(item: object) -> Face:
    checkpoint()
    if item is ...:
        return REST_OPEN
    if is_number(item):
        return exact(item)
    if isinstance(item, str) and has_letters(item):
        return item
    faces = read_faces(str(item))
    if len(faces) != 1:
        raise not_one_face(str(item))
    return faces[0]
