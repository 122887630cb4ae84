"""Reads the faces that people type for real dice and cards."""

import re
from collections.abc import Sequence

from dicewright.core.catalogue.running import impossible_face, not_a_face
from dicewright.core.catalogue.table import impossible_answer
from dicewright.core.values import Number, read_number
from dicewright.language.dice.face_names import Face, has_letters, number_of
from dicewright.language.dice.parts import Faces
from dicewright.language.dice.terms import Term

ONE_OPEN, REST_OPEN = "?", "..."  # dice that are left to the program

_PIECE = r"""'([^']+)'(?![^\s,;\]])|"([^"]+)"(?![^\s,;\]])|([^\s,;\[\]][^,;\[\]\r\n]*)"""
_PERCENTILE = range(1, 101)


def read_faces(written: str) -> list[Face]:
    """Faces as people give them: `3,4,6`, `-,0,+` for Fudge dice, or `ace, ten of cups, 'Calm, grey'`.

    Spaces part numbers, but not words. What a word means is not known until its die is rolled, and nor is `00`.
    """
    faces: list[Face] = []
    for single_quoted, double_quoted, bare in re.findall(_PIECE, written):
        if has_letters(bare):
            faces.append(bare.strip())
        elif bare:
            faces += map(_number_or_sign, re.sub(r"(?<=\d)\.\.\.$", f" {REST_OPEN}", bare.strip()).split())
        else:
            faces.append(single_quoted or double_quoted)
    return faces


def _number_or_sign(word: str) -> Face:
    number = read_number(word)
    return word if number is None or word == "00" else number


def numbers_shown(typed: Sequence[tuple[int | None, Face]], faces: Faces) -> list[Number]:
    """What typed faces mean on a die of numbers. Each comes with its place, if it has one, for messages."""
    numbers = [_number_shown(face, faces) for _, face in typed]
    possible = faces if isinstance(faces, range) else set(faces)
    for (place, _), number in zip(typed, numbers, strict=True):
        if (isinstance(faces, range) and not isinstance(number, int)) or number not in possible:
            die = die_name(faces)
            raise impossible_answer(str(number), die) if place is None else impossible_face(place, number, die)
    return numbers


def die_name(faces: Faces) -> str:
    return str(Term(1, faces)).removeprefix("1")


def _number_shown(face: Face, faces: Faces) -> Number:
    if face == "00" and faces == _PERCENTILE:
        return 100
    number = number_of(face)
    if number is None:
        raise not_a_face(str(face))
    return number
